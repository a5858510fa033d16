import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { paint } from "../nodes";
import type { ChooseMessage, ExperimentMessage, ExperimentScene } from "../protocol";
import type { PlainProps } from "../shell";
import { usePlaying } from "./playing";
import { RealTrials } from "./real";

interface Props extends PlainProps<ExperimentScene, ExperimentMessage | ChooseMessage> {
  children?: ComponentChildren;
}

/** `children` go at the end of the row of buttons. */
export function Experiment({ scene, send, children }: Props) {
  const { playing, step, waits, onView, onLift } = usePlaying(scene);
  // A trial that is watched alone reaches the chart when it is over.
  const settled = useRef(scene);
  if (!playing) settled.current = scene;
  const isHeld = !!playing && scene.shown.length === 1;
  const { chart, narrowChart } = isHeld ? settled.current : scene;
  return (
    <div class="tw-experiment">
      <h3>{scene.title}</h3>
      <p class="tw-muted">{scene.context}</p>
      <div class="tw-batches">
        {scene.batches.map(({ count, label }) => (
          <button key={count} type="button" class="tw-primary" onClick={() => send({ type: "run", count })}>
            {label}
          </button>
        ))}
        {scene.restart && (
          <button type="button" onClick={() => send({ type: "restart" })}>
            {scene.restart}
          </button>
        )}
        {children}
      </div>
      {scene.menus.length > 0 && (
        <div class="tw-menus">
          {scene.menus.map(({ name, label, value, options }) => (
            <label key={name}>
              {label}
              <select
                value={value}
                onChange={(event) => send({ type: "choose", name, value: event.currentTarget.value })}
              >
                {options.map((option) => (
                  <option key={option.value} value={option.value}>
                    {option.label}
                  </option>
                ))}
              </select>
            </label>
          ))}
        </div>
      )}
      <p class="tw-figures">
        {playing && <b aria-hidden="true">{playing.before}</b>}
        <b role="status" class={playing ? "tw-spoken" : undefined}>
          {playing && waits ? playing.before : scene.result}
        </b>{" "}
        <b class="tw-exact">{scene.exact}</b>
      </p>
      <div class="tw-beside-chart">
        <div
          class="tw-bench"
          style={playing ? `--tempo:${playing.beat}s` : ""}
          data-waits={waits}
          onChange={onLift}
        >
          {paint(onView.picture)}
        </div>
        <div>
          <div
            class="tw-either tw-trials-chart"
            style={playing && !isHeld ? `--reach:${playing.reach}` : ""}
            data-is-growing={step > 0}
          >
            <div>{paint(chart)}</div>
            <div>{paint(narrowChart)}</div>
          </div>
        </div>
      </div>
      <p class="tw-latest tw-spoken">{playing && waits ? "" : scene.latest}</p>
      {scene.realShare && <p class="tw-real-share">{scene.realShare}</p>}
      <p class="tw-muted">{settled.current.band}</p>
      {scene.real && <RealTrials form={scene.real} send={send} />}
    </div>
  );
}
