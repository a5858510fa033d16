import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { download } from "../files";
import type { MarksMessage, MarksScene } from "../protocol";
import { ProjectorButton, widget } from "../shell";
import { Detail, Questions } from "./detail";
import { Grid, Legend } from "./grid";
import { Inbox } from "./inbox";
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
      {scene.inbox && <Inbox scene={scene} send={send} inbox={scene.inbox} />}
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
  const { words, csv } = scene;
  // Every view is sent the file, and only the one that asked saves it.
  const [wantsFile, setWantsFile] = useState(false);
  useEffect(() => {
    if (!wantsFile || csv === null) return;
    download(words.csv_name, csv, "text/csv");
    setWantsFile(false);
  }, [wantsFile, csv, words.csv_name]);

  async function askForFile(event: MouseEvent) {
    if (event.detail <= 1) setWantsFile(await send({ type: "download" }));
  }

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
      <button type="button" disabled={!scene.columns.length} onClick={askForFile}>
        {words.download}
      </button>
      <ProjectorButton scene={scene} />
    </div>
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
