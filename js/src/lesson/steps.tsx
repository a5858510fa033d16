import { useState } from "preact/hooks";
import type { Send } from "../connection";
import type { GoMessage, StepChoice, Steps } from "../protocol";

/** Back, the place in the lesson, and Next. It stands above the screen, so that its buttons never move. */
export function StepBar({ steps, send }: { steps: Steps; send: Send<GoMessage> }) {
  // A disabled button would drop the focus, and the next key would be one of Jupyter's shortcuts.
  const go = (screen: number | null) => screen !== null && send({ type: "go", screen });
  const [warnedAt, setWarnedAt] = useState(-1);
  const isWarned = steps.skips && warnedAt === steps.at;

  function next(event: MouseEvent) {
    if (event.detail > 1) return;
    const screen = (event.currentTarget as Element).closest("nav")?.parentElement;
    const given = screen?.querySelector<HTMLInputElement>("[name=guess]:checked, [name=guess][type=text]");
    const warns = steps.skips && !!given?.value.trim() && !isWarned;
    setWarnedAt(warns ? steps.at : -1);
    if (!warns) void go(steps.next);
  }

  return (
    <nav class="tw-steps" style={{ "--share": steps.share }}>
      <button type="button" aria-disabled={steps.back === null} onClick={() => go(steps.back)}>
        {steps.backLabel}
      </button>
      <Places label={steps.screens} places={steps.reached} at={steps.at} go={go} />
      <button
        type="button"
        class={steps.skips ? "tw-next" : "tw-next tw-primary"}
        aria-disabled={steps.next === null}
        onClick={next}
      >
        {steps.nextLabel}
      </button>
      {isWarned && (
        <p class="tw-notice" role="alert">
          {steps.unlocked}
        </p>
      )}
    </nav>
  );
}

export function Places(props: { label: string; places: StepChoice[]; at: number; go(screen: number): void }) {
  const { label, places, at, go } = props;
  return (
    <select aria-label={label} value={at} onChange={(event) => go(Number(event.currentTarget.value))}>
      {places.map(({ screen, label }) => (
        <option key={screen} value={screen}>
          {label}
        </option>
      ))}
    </select>
  );
}

/** Which way a key turns the screens, if it does. A presenter's clicker sends Page Down and Page Up. */
export function wayOf(event: KeyboardEvent): "next" | "back" | null {
  if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey || event.repeat) return null;
  if (event.key.startsWith("Page")) return event.key === "PageDown" ? "next" : "back";
  if ((event.target as Element).matches("input:not([type=checkbox]), select, textarea")) return null;
  return event.key === "ArrowRight" ? "next" : event.key === "ArrowLeft" ? "back" : null;
}
