import { useEffect, useState } from "preact/hooks";
import { Icon } from "../shell";
import type { BoardProps } from "./props";

/** The way back to the game as it was played, the list of variations, and the way to delete one. */
export function Lines({ scene, send }: BoardProps) {
  const { lines, words, revision } = scene;
  const { line } = scene.timeline;
  const [isSure, setSure] = useState(false);
  useEffect(() => setSure(false), [revision]);

  function remove(event: MouseEvent) {
    if (!line || event.detail > 1) return;
    if (isSure) void send({ type: "delete_line", line, revision });
    setSure(!isSure);
  }

  // Its room is kept from the start, so that nothing moves when a second line comes.
  if (!lines.length) return <p class="tw-no-lines">{words.no_lines}</p>;
  return (
    <div class="tw-row tw-lines">
      <button
        type="button"
        aria-pressed={!line}
        onClick={() => send({ type: "follow", line: 0, step: null })}
      >
        {lines[0]?.label}
      </button>
      <select
        aria-label={words.lines}
        value={line}
        onChange={(event) => send({ type: "follow", line: Number(event.currentTarget.value), step: null })}
      >
        {lines.map(({ label }, number) => (
          <option key={label} value={number}>
            {number ? label : words.lines}
          </option>
        ))}
      </select>
      <button
        type="button"
        class={isSure ? "tw-delete" : "tw-delete tw-icon"}
        title={words.delete_line}
        aria-label={isSure ? undefined : words.delete_line}
        aria-disabled={!line}
        onClick={remove}
      >
        {isSure ? words.delete_sure : <Icon path="M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14" />}
      </button>
    </div>
  );
}
