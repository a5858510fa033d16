import { useEffect, useRef, useState } from "preact/hooks";
import { type Node, paint } from "../nodes";
import type { Frame } from "../protocol";

interface Props {
  frame: Frame;
  preview: string | null;
  /** Marks of the caller's own, to lay on top. */
  pointers?: Node;
  onPreview(slot: string | null): void;
  isDeliberate(click: MouseEvent): boolean;
  onAct(action: string): void;
  onSpace?(space: number): void;
}

const RESTING_MS = 120;

const slotOf = (event: Event) => (event.target as Element).closest<SVGElement>("[data-slot]");

/** The ring, the caps and the pieces. Python draws them; this adds the clicks and the landing marks. */
export function Tabletop({ frame, preview, pointers, onPreview, isDeliberate, onAct, onSpace }: Props) {
  const [, attributes, [ring, ...pieces]] = frame.tabletop;
  const landing = preview ? frame.landings[preview] : undefined;
  const marks = landing && frame.landingMarks[landing.marks];

  function press(event: Event) {
    const slot = slotOf(event);
    const space = (event.target as Element).closest<SVGElement>("[data-space]")?.dataset.space;
    if (slot?.dataset.slot && slot.getAttribute("aria-disabled") !== "true") onAct(slot.dataset.slot);
    else if (space) onSpace?.(Number(space));
  }

  // The marks stay while the pointer crosses the felt and other caps, so that it can reach one of them.
  const resting = useRef(0);
  function point(event: Event) {
    const slot = slotOf(event)?.dataset.slot;
    clearTimeout(resting.current);
    if (!slot || slot === preview) return;
    const mayBePassing = landing && (event as PointerEvent).pointerType === "mouse";
    if (mayBePassing) resting.current = setTimeout(() => onPreview(slot), RESTING_MS);
    else onPreview(slot);
  }

  return (
    <div class="tw-tabletop">
      {/* The ring never changes, so it has a layer of its own, which is not painted again. */}
      <svg
        class="tw-ring"
        viewBox={String(attributes.viewBox)}
        font-family={String(attributes["font-family"])}
        aria-hidden="true"
      >
        {ring && paint(ring)}
      </svg>
      {/* biome-ignore lint/a11y/noSvgWithoutTitle: its role and label are among the attributes */}
      <svg
        {...attributes}
        class="tw-table"
        onClick={(event) => isDeliberate(event) && press(event)}
        onKeyDown={(event) =>
          !event.repeat && !event.shiftKey && [" ", "Enter"].includes(event.key) && press(event)
        }
        onPointerOver={point}
        onPointerMove={point}
        onPointerLeave={() => clearTimeout(resting.current)}
        onFocusIn={point}
        onFocusOut={(event) => event.currentTarget.closest(".tw-board:hover") || onPreview(null)}
      >
        {pieces.map(paint)}
        {pointers && paint(pointers)}
        {marks && paint(marks)}
      </svg>
      {frame.ending && <Ending ending={frame.ending} />}
    </div>
  );
}

/** The result, until a click on its button, or Escape anywhere on the board, puts it away. */
function Ending({ ending }: { ending: Node }) {
  const box = useRef<HTMLDivElement>(null);
  const [isAway, setAway] = useState(false);
  useEffect(() => {
    const board = box.current?.closest<HTMLElement>(".tw-board");
    function putAway(event: Event) {
      const target = event.target as Element;
      const isEscape = (event as KeyboardEvent).key === "Escape" && !target.closest(".tw-skill, .tw-setup");
      if (event.type === "click" ? !target.closest(".tw-game-over button") : !isEscape) return;
      if (box.current?.matches(":focus-within")) board?.focus({ preventScroll: true });
      setAway(true);
    }
    for (const name of ["click", "keydown"]) board?.addEventListener(name, putAway);
    return () => {
      for (const name of ["click", "keydown"]) board?.removeEventListener(name, putAway);
    };
  }, []);
  return <div ref={box}>{!isAway && paint(ending)}</div>;
}
