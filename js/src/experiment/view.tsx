import type { ComponentChildren } from "preact";
import { paint } from "../nodes";
import type { ChooseMessage, ExperimentMessage, ExperimentScene } from "../protocol";
import type { PlainProps } from "../shell";

interface Props extends PlainProps<ExperimentScene, ExperimentMessage | ChooseMessage> {
  children?: ComponentChildren;
}

/** `children` go at the end of the row of buttons. */
export function Experiment({ scene, send, children }: Props) {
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
        <b role="status">{scene.result}</b> <b class="tw-exact">{scene.exact}</b>
      </p>
      <div class="tw-either tw-trials-chart">
        <div>{paint(scene.chart)}</div>
        <div>{paint(scene.narrowChart)}</div>
      </div>
      {scene.drawn && paint(scene.drawn)}
      <p class="tw-latest tw-spoken">{scene.latest}</p>
      <p class="tw-muted">{scene.band}</p>
    </div>
  );
}
