// One screen of a lesson. It is the same in a notebook, on a phone and on the projector.
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Board } from "../board";
import type { BoardProps } from "../board/props";
import type { Send } from "../connection";
import { Designer, type DesignProps } from "../design";
import { Experiment } from "../experiment/view";
import { paint } from "../nodes";
import { Prediction } from "../prediction/view";
import type { ExperimentScene, LessonEnding, PredictionScene, ScreenScene, WalkMessage } from "../protocol";

export const MARKS = { right: "✓", mended: "✓", wrong: "✗", skipped: "»", waiting: "…", open: "○" };
const WORDY = 200; // characters

interface Props {
  screen: ScreenScene;
  send: Send<WalkMessage>;
  /** Whose work it is, so that what one student has typed is never another's. */
  owner?: string;
  /** Whether the ending's rows lead back to their questions. */
  canGoBack?: boolean;
  children?: ComponentChildren;
}

export function Screen({ screen, send, owner, canGoBack, children }: Props) {
  const { index, kind, heading, text, picture, note, activity, ending } = screen;
  return (
    <div class="tw-screen" data-kind={kind} data-screen={index} data-is-wordy={text.length > WORDY}>
      {(heading || text) && (
        <div class="tw-screen-words">
          {heading && <h2>{heading}</h2>}
          {text && <div class="tw-text" dangerouslySetInnerHTML={{ __html: text }} />}
        </div>
      )}
      {note && <p class="tw-note">{note}</p>}
      {picture && <div class="tw-result" dangerouslySetInnerHTML={{ __html: picture }} />}
      {!!activity && <Activity key={index} screen={screen} send={send} owner={owner} />}
      {ending && (
        <Ending ending={ending} go={canGoBack ? (to) => send({ type: "go", screen: to }) : undefined} />
      )}
      {children}
    </div>
  );
}

function Activity({ screen, send, owner = "" }: Props) {
  const { index, kind, activity } = screen;
  const sendOn: Send<object> = useMemo(
    () =>
      ({ quiet, unasked, ...message }) =>
        send({ type: "work", screen: index, message, quiet, unasked }),
    [index, send],
  );
  if (kind === "board") return <Board scene={activity as BoardProps["scene"]} send={sendOn} />;
  if (kind === "design") return <Designer scene={activity as DesignProps["scene"]} send={sendOn} />;
  if (kind === "experiment") return <Experiment scene={activity as ExperimentScene} send={sendOn} />;
  return <Prediction scene={activity as PredictionScene} send={sendOn} owner={owner} />;
}

function Ending({ ending, go }: { ending: LessonEnding; go?: (screen: number) => void }) {
  return (
    <div class="tw-summary">
      <p>
        <b>{ending.summary}</b>
      </p>
      <ul>
        {ending.rows.map(({ screen, question, mark, said }) => (
          <li key={screen} data-mark={mark}>
            <b aria-hidden="true">{MARKS[mark]}</b>
            <span>{paint(question)}</span>
            {go ? (
              <button type="button" onClick={() => go(screen)}>
                {said}
              </button>
            ) : (
              <i>{said}</i>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
