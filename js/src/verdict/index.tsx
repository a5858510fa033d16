import { useRef } from "preact/hooks";
import { paint } from "../nodes";
import { Outcome } from "../prediction/outcome";
import type { VerdictMessage, VerdictScene } from "../protocol";
import { type ViewProps, widget } from "../shell";
import { withClass } from "../stage/panel";

function Verdict({ scene, send }: ViewProps<VerdictScene, VerdictMessage>) {
  const outcome = useRef<HTMLDivElement>(null);

  function reveal() {
    // The button is about to go, and with the focus on the page the next key would be Jupyter's.
    outcome.current?.focus({ preventScroll: true });
    void send({ type: "reveal" });
  }

  return (
    <div class="tw-prediction tw-verdict">
      <h3>{paint(scene.title)}</h3>
      {!scene.result && (
        <div class="tw-answer-buttons">
          <button type="button" class="tw-primary" disabled={!scene.canReveal} onClick={reveal}>
            {scene.reveal}
          </button>
          <span class="tw-muted">{scene.note}</span>
        </div>
      )}
      <Outcome result={scene.result} box={outcome} />
    </div>
  );
}

export default widget(withClass(Verdict));
