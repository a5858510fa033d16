import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Node, paint } from "../nodes";
import type { ListedMove } from "../protocol";
import { Icon } from "../shell";
import type { BoardProps } from "./props";
import { BotControls } from "./toolbar";

export function Timeline({ scene, send }: BoardProps) {
  const { step, last, label } = scene.timeline;
  const [dragged, setDragged] = useState<number | null>(null);
  const wanted = useRef<number | null>(null);

  // A drag fires faster than the kernel answers, so only the newest position waits its turn.
  async function drag(to: number) {
    const idle = wanted.current === null;
    wanted.current = to;
    setDragged(to);
    if (!idle) return;
    for (let sent = -1; sent !== wanted.current; ) {
      sent = wanted.current;
      if (!(await send({ type: "goto", step: sent }))) break;
    }
    wanted.current = null;
    setDragged(null);
  }

  const stepper = (by: number, word: "back" | "forward", path: string, atEnd: boolean) => (
    <button
      type="button"
      class="tw-icon"
      title={scene.words[word]}
      aria-label={scene.words[word]}
      aria-disabled={atEnd}
      onClick={() => send({ type: "step", by })}
    >
      <Icon path={path} />
    </button>
  );

  return (
    <div class="tw-row tw-timeline">
      {stepper(-1, "back", "M15 4l-8 8 8 8", step === 0)}
      {stepper(1, "forward", "M9 4l8 8-8 8", step === last)}
      <div class="tw-slider">
        <span class="tw-step">{label}</span>
        <input
          type="range"
          min={0}
          max={last}
          value={dragged ?? step}
          aria-label={scene.words.timeline}
          aria-valuetext={label}
          onInput={(event) => drag(event.currentTarget.valueAsNumber)}
        />
      </div>
      {scene.hasBots && <BotControls scene={scene} send={send} />}
    </div>
  );
}

export function MoveList({ scene, send }: BoardProps) {
  const { step, moves } = scene.timeline;
  const list = useRef<HTMLOListElement>(null);

  useEffect(() => {
    const strip = list.current;
    if (!strip) return;
    // It fires at once, and again when the width changes. scrollIntoView would scroll the notebook too.
    const observer = new ResizeObserver(() => {
      const current = strip.querySelector<HTMLElement>(`[data-step="${step}"]`);
      if (current) strip.scrollLeft = current.offsetLeft - strip.clientWidth / 2;
    });
    observer.observe(strip);
    return () => observer.disconnect();
  }, [step]);

  return (
    <ol class="tw-moves" ref={list} aria-label={scene.words.moves}>
      {moves.map((move) => (
        <Move
          key={move.step}
          {...move}
          icon={scene.players[move.seat]?.mark}
          now={Math.sign(move.step - step)}
          send={send}
        />
      ))}
    </ol>
  );
}

/** `now` is 0 for the step on view, and 1 for one ahead of it. A click changes only two of the list. */
function Move({
  step,
  short,
  label,
  forks,
  icon,
  now,
  send,
}: ListedMove & Pick<BoardProps, "send"> & { icon?: Node; now: number }) {
  return useMemo(
    () => (
      <li data-step={step} data-ahead={now > 0}>
        <button
          type="button"
          tabIndex={now === 0 ? 0 : -1}
          title={label}
          aria-label={label}
          aria-current={now === 0}
          onClick={() => send({ type: "goto", step })}
        >
          {icon && paint(icon)}
          {short}
        </button>
        {forks.map((fork) => (
          <button
            key={fork.line}
            type="button"
            class="tw-fork"
            tabIndex={now === 0 ? 0 : -1}
            title={fork.label}
            aria-label={fork.label}
            onClick={() => send({ type: "follow", line: fork.line, step })}
          >
            ↳{fork.short}
          </button>
        ))}
      </li>
    ),
    [step, short, label, JSON.stringify(forks), icon, now, send],
  );
}
