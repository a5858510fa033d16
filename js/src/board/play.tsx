// What it takes to play, on the notebook's board, the room's projector and a phone alike.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Frame, MovingFrame } from "../protocol";
import { useMotion } from "./motion";

export function usePlay(scene: MovingFrame & { revision: number }, act: (action: string) => void) {
  const root = useRef<HTMLDivElement>(null);
  const [frame, showingMs] = useMotion(scene, root);
  const [pointed, setPointed] = useState<string | null>(null);
  const [pinned, setPinned] = useState<string | null>(null);
  const preview = pointed && frame.landings[pointed] ? pointed : pinned;

  // Focus follows the game, to a question and back to the caps, unless the user is busy elsewhere.
  const wasPlaying = useRef(false);
  const asked = useRef<string | undefined>(undefined);
  wasPlaying.current = !!root.current?.querySelector(":is(.tw-table, .tw-actions) :focus");
  const question = frame.buttons.find(({ action }) => action !== "stop")?.action;
  useLayoutEffect(() => {
    const find = (selector: string) => root.current?.querySelector<HTMLElement>(selector);
    const isNewQuestion = question && question !== asked.current;
    asked.current = question;
    const target = isNewQuestion ? find(".tw-actions button") : !find(":focus") && find("[data-slot]");
    if (wasPlaying.current && target) target.focus({ preventScroll: true });
  });

  function liftByLetter(event: KeyboardEvent) {
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey && !event.repeat;
    if (!isPlain || !/^[a-z]$/i.test(event.key) || (event.target as Element).matches("select")) return;
    const slot = event.key.toUpperCase();
    const cap = root.current?.querySelector<HTMLElement>(`[data-slot="${slot}"][aria-disabled="false"]`);
    cap?.focus({ preventScroll: true });
    if (cap) act(slot);
  }

  return { root, frame, showingMs, preview, pinned, setPointed, setPinned, liftByLetter };
}

export function Status({ frame, act }: { frame: Frame; act(action: string): void }) {
  return (
    <div class="tw-status">
      <p role="status">
        <span class="tw-said">{frame.said}</span> <b class="tw-prompt">{frame.prompt}</b>
      </p>
      <div class="tw-row tw-actions">
        {frame.buttons.map(({ action, label }, index) => (
          <button
            key={action}
            type="button"
            class={index === 0 ? "tw-primary" : undefined}
            data-action={action}
            onClick={(event) => event.detail <= 1 && act(action)}
            onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
          >
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}
