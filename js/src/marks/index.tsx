import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Classes } from "../classes/classes";
import { Inbox } from "../inbox/inbox";
import { ignoreSecondClick } from "../prediction/outcome";
import type { MarksMessage, MarksScene } from "../protocol";
import { ProjectorButton, widget } from "../shell";
import { Detail, Questions } from "./detail";
import { Grid, Legend } from "./grid";
import type { Props } from "./props";

const REFRESH_MS = 2000;
const PATIENCE_MS = 30_000;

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

  // Phones and other notebooks write to the record, and nothing tells this kernel of that.
  useEffect(() => {
    if (!scene.isLive) return;
    let askedAt = 0;
    const timer = setInterval(async () => {
      if (document.hidden || !root.current?.offsetWidth || Date.now() - askedAt < PATIENCE_MS) return;
      askedAt = Date.now();
      if (await send({ type: "refresh", unasked: true })) askedAt = 0;
    }, REFRESH_MS);
    return () => clearInterval(timer);
  }, [scene.isLive, send]);

  return (
    <div class="tw-markbook" ref={root} tabIndex={-1} onClickCapture={ignoreSecondClick}>
      <Toolbar scene={scene} send={send} />
      {scene.classes && (
        <div class="tw-marks-classes">
          {scene.offer ? (
            <Offer scene={scene} send={send} />
          ) : (
            <Classes classes={scene.classes} send={send} />
          )}
        </div>
      )}
      <AddHandIns key={scene.className} scene={scene} send={send} />
      {scene.added && (
        <p class="tw-marks-note">
          {scene.added}
          {scene.canTakeBack && (
            <button type="button" onClick={() => send({ type: "take_back" })}>
              {scene.words.undo}
            </button>
          )}
        </p>
      )}
      {scene.cameBack && (
        <p class="tw-marks-note">
          {scene.words.came_back}
          <button type="button" onClick={() => send({ type: "earlier", action: "aside", key: "" })}>
            {scene.inbox.words.start_another}
          </button>
        </p>
      )}
      {scene.moves.map(({ id, text }) => (
        <p key={id} class="tw-marks-note">
          {text}
          <button type="button" onClick={() => send({ type: "undo", move: id })}>
            {scene.words.undo}
          </button>
        </p>
      ))}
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
  const { words, lessons, lesson, className } = scene;
  const download = (what: "csv" | "excel" | "pages", label: string) =>
    scene.rows.length > 0 && (
      <button type="button" onClick={() => send({ type: "download", what })}>
        {label}
      </button>
    );
  return (
    <div class="tw-marks-bar">
      {className && <h3>{className}</h3>}
      {lessons.length > (className ? 0 : 1) ? (
        <select
          aria-label={words.lesson}
          value={lessons.findIndex(({ title }) => title === lesson)}
          onChange={(event) =>
            send({ type: "lesson", title: lessons[Number(event.currentTarget.value)]?.title ?? null })
          }
        >
          <option value={-1}>{words.all_lessons}</option>
          {lessons.map(({ title, name }, index) => (
            <option key={title} value={index}>
              {name}
            </option>
          ))}
        </select>
      ) : (
        !className && <h3>{scene.title}</h3>
      )}
      <p class="tw-muted" role="status">
        {scene.summary}
      </p>
      <button
        type="button"
        aria-pressed={scene.showNames}
        onClick={() => send({ type: "names", show: !scene.showNames })}
      >
        {words.names}
      </button>
      <span class="tw-marks-desk">
        {scene.hasClasses && (
          <button
            type="button"
            aria-pressed={!!scene.classes}
            onClick={() =>
              send({ type: "classes", show: !scene.classes || !(className || scene.rows.length) })
            }
          >
            {className ? words.classes : words.choose_class}
          </button>
        )}
        {download("excel", words.excel)}
        {lesson !== null && download("csv", words.download)}
        {download("pages", words.pages)}
      </span>
      <ProjectorButton scene={scene} />
    </div>
  );
}

function Offer({ scene, send }: Props) {
  return (
    <p class="tw-marks-note">
      <b>{scene.offer?.question}</b>
      <button type="button" class="tw-primary" onClick={() => send({ type: "put" })}>
        {scene.offer?.put}
      </button>
      <button type="button" onClick={() => send({ type: "open" })}>
        {scene.offer?.open}
      </button>
      <button type="button" onClick={() => send({ type: "classes", show: true })}>
        {scene.words.cancel}
      </button>
    </p>
  );
}

function AddHandIns({ scene, send }: Props) {
  const [startsOpen] = useState(!scene.columns.length);
  return (
    <details class="tw-marks-inbox" open={startsOpen}>
      <summary>{scene.words.add}</summary>
      <Inbox inbox={scene.inbox} send={send} />
      <details class="tw-marks-additions" hidden={!scene.additions.length}>
        <summary>{scene.words.additions}</summary>
        {scene.additions.map(({ id, text, isOut }) => (
          <p key={id} class="tw-marks-note">
            <span class="tw-muted">{text}</span>
            <button type="button" onClick={() => send({ type: "addition", addition: id, isOut: !isOut })}>
              {isOut ? scene.words.put_back : scene.words.take_addition_out}
            </button>
          </p>
        ))}
      </details>
    </details>
  );
}

function Strays({ scene, send }: Props) {
  return (
    <details class="tw-marks-strays" open>
      <summary>{scene.straysHeading}</summary>
      {scene.strays.map(({ name, lesson, where, matched, suggestion, offer }) => (
        <div key={name}>
          <label>
            <span>
              {name} {where && <small class="tw-muted">{where}</small>}
            </span>
            <select
              value={matched}
              onChange={(event) => send({ type: "match", name, lesson, to: event.currentTarget.value })}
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
            <button type="button" onClick={() => send({ type: "match", name, lesson, to: suggestion })}>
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
    <details class="tw-marks-problems" open={scene.lesson !== null}>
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
