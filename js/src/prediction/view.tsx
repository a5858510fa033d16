import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { paint } from "../nodes";
import type { LiveScene, PredictionMessage, PredictionScene } from "../protocol";
import type { PlainProps } from "../shell";
import { Blanks, withKept } from "./blanks";
import { useDraft } from "./draft";
import { ignoreSecondClick, Outcome } from "./outcome";

type Scene = PredictionScene & Partial<Pick<LiveScene, "nameChoice">>;

export function Prediction({
  scene,
  send,
  owner,
}: PlainProps<Scene, PredictionMessage> & { owner?: string }) {
  const { words, result } = scene;
  const root = useRef<HTMLDivElement>(null);
  const outcome = useRef<HTMLDivElement>(null);
  const sending = useRef(false);
  const wasSent = useRef(false);
  const { draft, change, flush, forget } = useDraft(
    scene.draft,
    send,
    JSON.stringify([scene.title, scene.context, owner ?? scene.nameChoice?.name]),
  );
  const [triedToRun, setTriedToRun] = useState(false);

  async function commit(event: SubmitEvent) {
    event.preventDefault();
    if (sending.current) return;
    sending.current = true;
    wasSent.current = true;
    void flush();
    // A draft from another language may match no button, and what cannot be seen is not locked in.
    const isUnseen = scene.choices.length > 0 && !scene.choices.some(({ value }) => value === draft.guess);
    const guess = scene.blanks.length ? withKept(scene.blanks, draft.guess) : draft.guess;
    const wasTaken = await send({ type: "commit", ...draft, guess: isUnseen ? "" : guess });
    sending.current = false;
    if (!wasTaken) return;
    forget(draft.guess);
    // A choice that was tried is switched off, and cannot keep the focus.
    if (scene.choices.length) outcome.current?.focus({ preventScroll: true });
  }

  function skip() {
    root.current?.focus({ preventScroll: true });
    void send({ type: "skip" });
  }

  function bringBack() {
    root.current?.focus({ preventScroll: true });
    void send({ type: "bring_back", ...draft });
  }

  // The form goes away with the focus in it, and the next key would be one of Jupyter's shortcuts.
  const revealed = !!result;
  useLayoutEffect(() => {
    if (revealed && wasSent.current) outcome.current?.focus({ preventScroll: true });
  }, [revealed]);

  // Running the cell makes a new question. A journal brings the work back; with none, it leaves the screen.
  useEffect(() => {
    function beforeRun(event: KeyboardEvent) {
      const runsCell = event.shiftKey || event.ctrlKey || event.metaKey || event.altKey;
      const shell = root.current?.closest(".tw");
      if (event.key !== "Enter" || !runsCell || !shell || !event.composedPath().includes(shell)) return;
      void flush();
      if (scene.isKept) {
        // Enter in a box would also lock in what is there.
        root.current?.focus({ preventScroll: true });
        return;
      }
      event.preventDefault();
      event.stopPropagation();
      setTriedToRun(true);
    }
    // Notebook 7 takes its shortcuts on their way down from the document, so only the window is earlier.
    window.addEventListener("keydown", beforeRun, true);
    return () => window.removeEventListener("keydown", beforeRun, true);
  }, [scene.isKept]);

  // The verdict on blanks brings the same diagram, filled in.
  const isFilledIn = scene.blanks.length > 0 && !!result?.why;

  return (
    <div class="tw-prediction" tabIndex={-1} ref={root} onClickCapture={ignoreSecondClick}>
      <h3>{paint(scene.title)}</h3>
      {scene.context && <p class="tw-muted">{scene.context}</p>}
      {scene.picture && !isFilledIn && <div class="tw-question-picture">{paint(scene.picture)}</div>}
      {!result && (
        <form onSubmit={commit} onFocusOut={flush}>
          {scene.blanks.length ? (
            <Blanks scene={scene} guess={draft.guess} change={(guess) => change({ guess })} />
          ) : scene.choices.length ? (
            <fieldset aria-label={words.guess}>
              {scene.choices.map(({ value, label, tried }) => (
                <label class="tw-choice" key={value}>
                  <input
                    name="guess"
                    type="radio"
                    value={value}
                    aria-label={value}
                    checked={draft.guess === value}
                    disabled={tried}
                    onChange={() => change({ guess: value })}
                  />
                  <span>{paint(label)}</span>
                </label>
              ))}
            </fieldset>
          ) : (
            <label>
              <span>
                <b>{words.guess}</b> <span class="tw-muted">{scene.forms}</span>
              </span>
              <input
                name="guess"
                type="text"
                autocomplete="off"
                maxLength={scene.longest.guess}
                value={draft.guess}
                onInput={(event) => change({ guess: event.currentTarget.value })}
              />
            </label>
          )}
          {scene.askWhy && (
            <label>
              <b>{words.reason}</b>
              <input
                name="reason"
                type="text"
                autocomplete="off"
                maxLength={scene.longest.reason}
                value={draft.reason}
                onInput={(event) => change({ reason: event.currentTarget.value })}
              />
            </label>
          )}
          <div class="tw-answer-buttons">
            <button type="submit" class="tw-primary">
              {words.commit}
            </button>
            {scene.canSkip && (
              <button type="button" onClick={skip}>
                {words.skip}
              </button>
            )}
            {scene.canBringBack && (
              <button type="button" onClick={bringBack}>
                {words.bring_back}
              </button>
            )}
            {scene.note && <span class="tw-muted">{scene.note}</span>}
          </div>
        </form>
      )}
      <Outcome result={result ?? scene.retry} box={outcome} />
      {triedToRun && (
        <p class="tw-muted" role="status">
          {words.stay}
        </p>
      )}
    </div>
  );
}
