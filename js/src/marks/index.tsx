import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Inbox } from "../inbox/inbox";
import type { InboxScene, MarksMessage, MarksScene } from "../protocol";
import { ProjectorButton, widget } from "../shell";
import { Detail, Questions } from "./detail";
import { Grid, Legend } from "./grid";
import type { Props } from "./props";

function Marks({ scene, send }: Props) {
  // A control goes away with the focus in it, and the next key would be one of Jupyter's shortcuts.
  const root = useRef<HTMLDivElement>(null);
  const hadFocus = useRef(false);
  hadFocus.current = !!root.current?.querySelector(":focus");
  useLayoutEffect(() => {
    if (hadFocus.current && !root.current?.querySelector(":focus")) {
      root.current?.focus({ preventScroll: true });
    }
  });

  return (
    <div class="tw-markbook" ref={root} tabIndex={-1}>
      <Toolbar scene={scene} send={send} />
      {scene.inbox && <AddHandIns scene={scene} send={send} inbox={scene.inbox} />}
      {scene.missing && <p class="tw-marks-missing">{scene.missing}</p>}
      {scene.rows.length > 0 && (
        <div class="tw-marks-body">
          <div class="tw-marks-class">
            <Grid scene={scene} send={send} />
            <Legend scene={scene} />
          </div>
          {scene.detail ? (
            <Detail scene={scene} send={send} detail={scene.detail} />
          ) : (
            <Questions scene={scene} send={send} />
          )}
        </div>
      )}
      {scene.strays.length > 0 && <Strays scene={scene} send={send} />}
      {scene.problemsHeading && <Problems scene={scene} />}
    </div>
  );
}

function Toolbar({ scene, send }: Props) {
  const { words } = scene;
  return (
    <div class="tw-marks-bar">
      {scene.lessons.length > 1 ? (
        <select
          aria-label={words.lesson}
          value={scene.title}
          onChange={(event) => send({ type: "lesson", title: event.currentTarget.value })}
        >
          {scene.lessons.map((title) => (
            <option key={title} value={title}>
              {title}
            </option>
          ))}
        </select>
      ) : (
        <h3>{scene.title}</h3>
      )}
      <p class="tw-muted" role="status">
        {scene.summary}
      </p>
      <button
        type="button"
        aria-pressed={scene.showNames}
        onClick={(event) => event.detail <= 1 && send({ type: "names", show: !scene.showNames })}
      >
        {words.names}
      </button>
      <button
        type="button"
        disabled={!scene.columns.length}
        onClick={(event) => event.detail <= 1 && send({ type: "download" })}
      >
        {words.download}
      </button>
      <ProjectorButton scene={scene} />
    </div>
  );
}

function AddHandIns({ scene, send, inbox }: Props & { inbox: InboxScene }) {
  const [startsOpen] = useState(!scene.rows.length);
  return (
    <details class="tw-marks-inbox" open={startsOpen}>
      <summary>{scene.words.add}</summary>
      <Inbox inbox={inbox} send={send} />
    </details>
  );
}

function Strays({ scene, send }: Props) {
  return (
    <details class="tw-marks-strays" open>
      <summary>{scene.straysHeading}</summary>
      {scene.strays.map(({ name, matched, suggestion, offer }) => (
        <div key={name}>
          <label>
            <span>{name}</span>
            <select
              value={matched}
              onChange={(event) => send({ type: "match", name, to: event.currentTarget.value })}
            >
              <option value="">{scene.words.not_matched}</option>
              {scene.matchChoices
                .filter((choice) => choice !== name)
                .map((choice) => (
                  <option key={choice} value={choice}>
                    {choice}
                  </option>
                ))}
            </select>
          </label>
          {offer && (
            <button type="button" onClick={() => send({ type: "match", name, to: suggestion })}>
              {offer}
            </button>
          )}
        </div>
      ))}
    </details>
  );
}

function Problems({ scene }: Pick<Props, "scene">) {
  if (!scene.problems.length) return <p class="tw-muted">{scene.problemsHeading}</p>;
  return (
    <details class="tw-marks-problems" open>
      <summary>{scene.problemsHeading}</summary>
      <ul>
        {scene.problems.map((problem, index) => (
          <li key={index}>{problem}</li>
        ))}
      </ul>
    </details>
  );
}

export default widget<MarksScene, MarksMessage>(Marks);
