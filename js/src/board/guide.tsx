import type { GuidePage } from "../protocol";
import type { BoardProps } from "./props";

export function Guide({ guide, scene, send }: BoardProps & { guide: GuidePage }) {
  return (
    <div class="tw-guide">
      <p aria-live="polite">
        <b>{guide.place}</b> {guide.words}
      </p>
      <div class="tw-row">
        <button
          type="button"
          class="tw-primary"
          onClick={() => send({ type: "guide", page: guide.page + 1 })}
        >
          {guide.next}
        </button>
        <button type="button" onClick={() => send({ type: "guide", page: null })}>
          {scene.words.close}
        </button>
      </div>
    </div>
  );
}
