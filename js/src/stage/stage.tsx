// What the projector shows of the class's activity. Python draws it, and says which buttons it has.
import type { ComponentChildren } from "preact";
import type { Send } from "../connection";
import { RealTrials } from "../experiment/real";
import { paint } from "../nodes";
import { ignoreSecondClick } from "../prediction/outcome";
import type { Command, LiveScene, StageScene } from "../protocol";
import { keepFocusFrom, ProjectorButton } from "../shell";
import { Fit } from "./fit";
import { Hands } from "./hands";

export interface StageProps {
  stage: StageScene;
  send: Send<Command>;
}

export type Order = (name: string, value?: string, count?: number) => Promise<boolean>;

export function orders({ stage, send }: StageProps): Order {
  const { activity, turn } = stage;
  return (name, value = "", count = 0) => send({ type: "command", activity, turn, name, value, count });
}

/** `scene` is given where the stage is the whole widget, and so needs the projector's button. */
export function Stage(props: StageProps & { joining: string; scene?: LiveScene }) {
  const { stage, joining, scene } = props;
  const order = orders(props);
  return (
    <div class="tw-stage">
      <Buttons stage={stage} order={order}>
        {scene && <ProjectorButton scene={scene} />}
      </Buttons>
      <Fit showing={showingOf(stage)}>
        <StageBody {...props} />
      </Fit>
      {joining && <p class="tw-muted">{joining}</p>}
    </div>
  );
}

/** Something that changes when the teacher shows something else, and not as answers come in. */
export function showingOf({ activity, turn, buttons }: StageScene) {
  return JSON.stringify([activity, turn, buttons]);
}

export function StageBody(props: StageProps) {
  const { stage } = props;
  return (
    <div class="tw-stage-body">
      <Heading stage={stage} />
      <div class="tw-stage-content">
        {stage.hands && <Hands hands={stage.hands} order={orders(props)} />}
        {stage.content.map(paint)}
        {stage.real && (
          <RealTrials
            key={`${stage.activity} ${stage.turn}`}
            form={stage.real}
            send={({ entry, hits, trials }) => orders(props)("real", `${entry} ${hits}`, trials)}
          />
        )}
      </div>
    </div>
  );
}

export function Heading({ stage }: { stage: StageScene }) {
  return (
    <>
      {stage.title && <h3>{paint(stage.title)}</h3>}
      {stage.context && <p class="tw-muted">{stage.context}</p>}
      <div class="tw-responses" data-is-open={stage.share !== null}>
        <b role="status">{stage.count}</b>
        {stage.share !== null && <span class="tw-bar" style={{ "--share": stage.share }} />}
      </div>
    </>
  );
}

export function Buttons(props: { stage: StageScene; order: Order; children?: ComponentChildren }) {
  const { stage, order, children } = props;
  const menu = stage.forecast;
  return (
    <div class="tw-stage-buttons">
      {stage.buttons.map(({ label, name, value, count, primary, pressed }) => (
        <button
          key={label}
          type="button"
          class={primary ? "tw-primary" : undefined}
          aria-pressed={pressed ?? undefined}
          onClickCapture={name === "run" ? undefined : ignoreSecondClick}
          onClick={(event) => {
            if (event.defaultPrevented) return;
            if (pressed === null && name !== "run") keepFocusFrom(event);
            void order(name, value, count);
          }}
        >
          {label}
        </button>
      ))}
      {menu && (
        <label>
          {menu.label}{" "}
          <select value={menu.value} onChange={(event) => order("forecast", event.currentTarget.value)}>
            {menu.choices.map(({ value, label }) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </label>
      )}
      {children}
    </div>
  );
}
