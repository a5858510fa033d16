// What it takes to play, on the notebook's board, the room's projector and a phone alike.
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Frame } from "../protocol";
import { Snug } from "./snug";
import { type Playable, useSuspense } from "./suspense";

const SETTLING_MS = 700;
const SEEING_MS = 200; // a press that comes sooner after a skip was made blind
const MOVES = ".tw-table *, [data-action]";

/** `frame` is the scene to draw, and `handlers` go on the board's own element. */
export function usePlay<Scene extends Playable>(scene: Scene, act: (action: string) => void) {
  const root = useRef<HTMLDivElement>(null);
  const { shown: frame, isWaiting, isShuffling, skip } = useSuspense(scene, root);
  const [pointed, setPointed] = useState<string | null>(null);
  const [pinned, setPinned] = useState<string | null>(null);
  const preview = isWaiting ? null : pointed && frame.landings[pointed] ? pointed : pinned;

  // A click or a key skips ahead. Other controls then work as ever, but a move would be a blind one.
  const skippedAt = useRef(-Infinity);
  function skipAhead(event: Event, isMove: boolean, isRepeat: boolean) {
    const isBlind = isWaiting || (isRepeat && event.timeStamp - skippedAt.current < SEEING_MS);
    if (isWaiting && !isRepeat) {
      skippedAt.current = event.timeStamp;
      skip();
    }
    if (!isBlind || !isMove) return;
    event.preventDefault();
    event.stopPropagation();
  }

  const handlers = {
    onClickCapture(event: MouseEvent) {
      skipAhead(event, (event.target as Element).matches(MOVES), event.detail > 1);
    },
    onKeyDownCapture(event: KeyboardEvent) {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      const presses = [" ", "Enter"].includes(event.key) && !event.shiftKey;
      const isOnAMove = (event.target as Element).matches(`.tw-board, ${MOVES}`);
      skipAhead(event, isLetter(event) || (presses && isOnAMove), event.repeat);
    },
    // A cap stays pointed at while the pointer goes to what is said about it.
    onPointerLeave: () => setPointed(null),
    onClick: (event: MouseEvent) => (event.target as Element).closest(".tw-table") || setPointed(null),
  };

  /** The second half of a double click is no move, unless the first half only skipped ahead. */
  function isDeliberate(event: MouseEvent) {
    const followsASkip = event.detail === 2 && event.timeStamp - skippedAt.current < SETTLING_MS;
    return event.detail <= 1 || followsASkip;
  }

  // Focus goes to a new question. Otherwise it rests on the board, where letters and arrows work and a
  // second Enter does nothing.
  const hadFocus = useRef<Element | null | undefined>(null);
  const asked = useRef<string | undefined>(undefined);
  hadFocus.current = root.current?.matches(":focus") ? root.current : root.current?.querySelector(":focus");
  const wasPlaying = hadFocus.current?.matches(".tw-board, .tw-table *, .tw-actions *");
  const question = frame.buttons.find(({ action }) => action !== "stop" && action !== "new_game")?.action;
  useLayoutEffect(() => {
    const board = root.current;
    const isNewQuestion = question && question !== asked.current;
    asked.current = question;
    if (!board || !hadFocus.current) return;
    const isOnAFinishedTable = frame.ending && hadFocus.current.matches(".tw-table *");
    if (isNewQuestion && wasPlaying) board.querySelector<HTMLElement>(".tw-actions button")?.focus(STAY);
    else if (!board.matches(":focus-within") || isOnAFinishedTable) board.focus(STAY);
  });

  function liftByLetter(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || !isLetter(event)) return;
    const slot = event.key.toUpperCase();
    const cap = root.current?.querySelector<HTMLElement>(`[data-slot="${slot}"][aria-disabled="false"]`);
    cap?.focus(STAY);
    if (cap) act(slot);
  }

  const table = { frame, preview, onPreview: setPointed, isDeliberate };
  return { root, frame, isWaiting, isShuffling, handlers, table, preview, pinned, setPinned, liftByLetter };
}

const STAY = { preventScroll: true };

const isLetter = (event: KeyboardEvent) =>
  /^[a-z]$/i.test(event.key) &&
  !(event.target as Element).matches("select, input:not([type=checkbox], [type=range])");

interface StatusProps {
  frame: Frame;
  isWaiting: boolean;
  act(action: string): void;
  children?: ComponentChildren;
}

export function Status({ frame, isWaiting, act, children }: StatusProps) {
  // A button that takes the place of one just pressed is not ready at once, or a second press would land on it.
  const [pressed, setPressed] = useState<string | null>(null);
  useEffect(() => {
    const timer = pressed ? setTimeout(() => setPressed(null), SETTLING_MS) : undefined;
    return () => clearTimeout(timer);
  }, [pressed]);
  const isSettling = (action: string) => pressed === "take" && ["new_game", "next_round"].includes(action);

  function press(event: MouseEvent, action: string) {
    if (event.detail > 1 || isSettling(action)) return;
    setPressed(action);
    act(action);
  }

  return (
    <div class="tw-status">
      <Snug class="tw-sentence">
        {frame.round && <span class="tw-round">{frame.round}</span>}
        <p role="status">
          <span class="tw-said">{frame.said}</span> <b class="tw-prompt">{frame.prompt}</b>
        </p>
      </Snug>
      <div class="tw-row tw-actions">
        {frame.buttons.map(({ action, label }, index) => (
          <button
            key={action}
            type="button"
            class={index === 0 ? "tw-primary" : undefined}
            data-action={action}
            aria-disabled={isWaiting || isSettling(action)}
            onClick={(event) => press(event, action)}
            onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
          >
            {label}
          </button>
        ))}
        {children}
      </div>
    </div>
  );
}
