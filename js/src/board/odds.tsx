import type { Frame } from "../protocol";
import type { BoardProps } from "./props";
import "./odds.css";

interface Pinning {
  frame: Frame;
  preview: string | null;
  pinned: string | null;
  onPin(slot: string | null): void;
}

export function OddsGrid({ scene, frame, send, preview, pinned, onPin }: BoardProps & Pinning) {
  const { words, settings, memories } = scene;
  const { odds } = frame;
  if (!odds) return <p class="tw-fair">{settings.xray ? words.unfair_game : words.fair_game}</p>;
  return (
    <div class="tw-odds">
      <div class="tw-row">
        <b class="tw-count">{odds.count}</b>
        <select
          aria-label={words.memory}
          value={memories.findIndex((memory) => memory.value === settings.memory)}
          onChange={(event) =>
            send({ type: "set", memory: memories[event.currentTarget.selectedIndex]?.value })
          }
        >
          {memories.map((memory, index) => (
            <option key={memory.label} value={index}>
              {memory.label}
            </option>
          ))}
        </select>
        <button
          type="button"
          class="tw-icon"
          title={words.as_percent}
          aria-label={words.as_percent}
          aria-pressed={settings.as_percent}
          onClick={() => send({ type: "set", as_percent: !settings.as_percent })}
        >
          %
        </button>
      </div>
      <OddsTable frame={frame} pinLabel={words.pin} preview={preview} pinned={pinned} onPin={onPin} />
    </div>
  );
}

export function OddsTable({ frame, pinLabel, preview, pinned, onPin }: Pinning & { pinLabel: string }) {
  const { odds, landings } = frame;
  if (!odds) return null;
  const landing = preview ? landings[preview] : undefined;
  return (
    <>
      <table aria-label={odds.title} style={{ "--characters": odds.characters }}>
        <thead>
          <tr>
            <td />
            {odds.numbers.map((number) => (
              <th key={number} scope="col">
                <span>{number}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {odds.rows.map(({ slot, cells }) => (
            <tr key={slot} data-row={slot} data-previewed={slot === preview && !!landing}>
              <th scope="row">
                {/* A tap here does what hovering over the cap does. */}
                <button
                  type="button"
                  title={pinLabel}
                  disabled={!landings[slot]}
                  aria-pressed={slot === pinned && !!landings[slot]}
                  onClick={() => onPin(slot === pinned ? null : slot)}
                >
                  {slot}
                </button>
              </th>
              {cells.map(({ text, shade }, column) => (
                <td key={odds.numbers[column]} data-shade={shade} style={{ "--shade": shade }}>
                  {text}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class={landing ? "tw-evidence" : "tw-evidence tw-muted"}>{landing?.summary ?? odds.evidence}</p>
      <p class="tw-spoken" aria-live="polite">
        {landing?.spoken}
      </p>
    </>
  );
}
