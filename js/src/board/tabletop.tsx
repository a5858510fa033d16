import { useMemo } from "preact/hooks";
import { paint } from "../nodes";
import type { Frame } from "../protocol";

interface Props {
  frame: Frame;
  preview: string | null;
  onPreview(slot: string | null): void;
  onAct(action: string): void;
}

const slotOf = (event: Event) => (event.target as Element).closest<SVGElement>("[data-slot]");

/** The ring, the caps and the pieces. Python draws them; this adds the clicks and the landing marks. */
export function Tabletop({ frame, preview, onPreview, onAct }: Props) {
  const [, attributes, children] = frame.tabletop;
  const painted = useMemo(() => children.map(paint), [children]);
  const marks = preview && frame.landings[preview]?.marks;

  function lift(event: Event) {
    const slot = slotOf(event);
    if (slot?.dataset.slot && slot.getAttribute("aria-disabled") !== "true") onAct(slot.dataset.slot);
  }
  const point = (event: Event) => onPreview(slotOf(event)?.dataset.slot ?? null);

  return (
    // biome-ignore lint/a11y/noSvgWithoutTitle: its role and label are among the attributes
    <svg
      {...attributes}
      class="tw-table"
      onClick={(event) => event.detail <= 1 && lift(event)}
      onKeyDown={(event) =>
        !event.repeat && !event.shiftKey && [" ", "Enter"].includes(event.key) && lift(event)
      }
      onPointerOver={point}
      onPointerLeave={() => onPreview(null)}
      onFocusIn={point}
      onFocusOut={() => onPreview(null)}
    >
      {painted}
      {marks && paint(marks)}
    </svg>
  );
}
