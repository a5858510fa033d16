import { useLayoutEffect, useRef } from "preact/hooks";
import { paint } from "../nodes";
import type { CommitMessage, PredictionScene } from "../protocol";
import { type ViewProps, widget } from "../shell";
import "./prediction.css";

function Prediction({ scene, send }: ViewProps<PredictionScene, CommitMessage>) {
  const { words, result } = scene;
  const outcome = useRef<HTMLDivElement>(null);
  const sending = useRef(false);
  const wasSent = useRef(false);

  async function commit(event: SubmitEvent) {
    event.preventDefault();
    if (sending.current) return;
    sending.current = true;
    wasSent.current = true;
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const typed = (name: string) => String(form.get(name) ?? "");
    await send({ type: "commit", guess: typed("guess"), reason: typed("reason") });
    sending.current = false;
  }

  // The form goes away with the focus in it, and the next key would be one of Jupyter's shortcuts.
  const revealed = !!result;
  useLayoutEffect(() => {
    if (revealed && wasSent.current) outcome.current?.focus({ preventScroll: true });
  }, [revealed]);

  return (
    <div class="tw-prediction">
      <h3>{scene.title}</h3>
      {scene.context && <p class="tw-muted">{scene.context}</p>}
      {!result && (
        <form onSubmit={commit}>
          <label>
            <span>
              <b>{words.guess}</b> <span class="tw-muted">{words.forms}</span>
            </span>
            <input name="guess" type="text" autocomplete="off" maxLength={scene.longest.guess} />
          </label>
          {scene.askWhy && (
            <label>
              <b>{words.reason}</b>
              <input name="reason" type="text" autocomplete="off" maxLength={scene.longest.reason} />
            </label>
          )}
          <button type="submit" class="tw-primary">
            {words.commit}
          </button>
        </form>
      )}
      <div class="tw-outcome" role="status" tabIndex={-1} ref={outcome} data-correct={result?.correct}>
        {result && <b>{result.verdict}</b>}
        {result?.lines.map((line) => (
          <p key={line}>{line}</p>
        ))}
      </div>
      {result?.why && paint(result.why)}
    </div>
  );
}

export default widget(Prediction);
