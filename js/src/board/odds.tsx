import { useEffect, useState } from "preact/hooks";
import type { BoardReason, Frame, WhyMessage } from "../protocol";
import { Icon } from "../shell";
import type { BoardProps } from "./props";
import { Snug } from "./snug";

interface Pinning {
  frame: Frame;
  preview: string | null;
  pinned: string | null;
  onPin(slot: string | null): void;
}

/** Where there are none, as on a phone in a room, the chances are plain text. */
interface Reasons {
  shown: BoardReason | null;
  hint: string;
  /** What to do next, or why that could not be done. */
  urgent: string;
  close: string;
  ask(asked: Omit<WhyMessage, "type">): void;
}

// A custom property would do, but changing one restyles all that is inside the cell as well.
const tint = (shade: number) =>
  shade === 1 ? "var(--tw-accent)" : `color-mix(in srgb, #17a096 ${shade * 90}%, var(--tw-panel))`;

export function OddsGrid({ scene, send, preview, pinned, onPin }: BoardProps & Omit<Pinning, "frame">) {
  const { words, settings, memories, odds } = scene;
  // While it is on, a click on a chance supposes it, and asks for no reason.
  const [isAsked, setAsked] = useState(false);
  const isSupposing = isAsked || scene.supposed;
  // It is said under the grid, since a notice above the board would push the board down.
  const [refusal, setRefusal] = useState("");
  useEffect(() => setRefusal(""), [odds, isSupposing]);
  if (!odds)
    return (
      <p class="tw-fair">
        {settings.xray ? words.unfair_game : words.fair_game} {scene.hiddenNote}
      </p>
    );
  const reasons: Reasons = {
    shown: scene.reason,
    hint: words.why,
    urgent: refusal || (isSupposing && !scene.supposed ? words.what_if_help : ""),
    close: words.close,
    ask: ({ slot, about, value }) =>
      send(
        isSupposing && about === "tile"
          ? { type: "what_if", slot, value }
          : { type: "why", slot, about, value },
        setRefusal,
      ),
  };

  function toggleWhatIf() {
    setAsked(!isSupposing);
    if (scene.supposed || scene.reason) void send({ type: "what_if", slot: "", value: 0 });
  }
  return (
    <div class="tw-odds" data-is-supposed={scene.supposed}>
      <div class="tw-row">
        <b class="tw-count">{odds.count}</b>
        <button type="button" aria-pressed={isSupposing} onClick={toggleWhatIf}>
          {words.what_if}
        </button>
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
      <OddsTable
        frame={scene}
        pinLabel={words.pin}
        reasons={reasons}
        preview={preview}
        pinned={pinned}
        onPin={onPin}
      />
    </div>
  );
}

export function OddsTable(props: Pinning & { pinLabel: string; reasons?: Reasons }) {
  const { frame, pinLabel, reasons, preview, pinned, onPin } = props;
  const { odds, landings } = frame;
  if (!odds) return null;
  const shown = reasons?.shown;
  const landing = preview ? landings[preview] : undefined;

  // A button in each cell would double the time that the grid takes to lay out.
  function askWhy(event: Event) {
    const cell = (event.target as Element).closest<HTMLElement>("[data-value]");
    const slot = cell?.parentElement?.dataset.row;
    if (slot) reasons?.ask({ slot, about: "tile", value: Number(cell.dataset.value) });
  }

  function onKeyDown(event: KeyboardEvent) {
    if ([" ", "Enter"].includes(event.key) && !event.shiftKey) askWhy(event);
    else moveBetweenCells(event);
  }

  return (
    <>
      <div class="tw-grid" style={{ "--rows": odds.rows.length, "--columns": odds.numbers.length }}>
        <table
          role={reasons && "grid"}
          aria-label={odds.title}
          onClick={(event) => event.detail <= 1 && askWhy(event)}
          onKeyDown={onKeyDown}
        >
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
          <tbody style={{ fontSize: `min(1.1em, 1.12 * var(--side) / ${odds.characters})` }}>
            {odds.rows.map(({ slot, cells }, row) => (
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
                {cells.map(({ text, shade, change }, column) => {
                  const value = Number(odds.numbers[column]);
                  const isOpen = shown?.about === "tile" && shown.slot === slot && shown.value === value;
                  return (
                    <td
                      key={value}
                      tabIndex={reasons && (row + column === 0 ? 0 : -1)}
                      data-value={value}
                      data-shade={shade}
                      data-change={change}
                      data-is-open={reasons && isOpen}
                      style={{ backgroundColor: tint(shade) }}
                    >
                      {text}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <Snug class="tw-caption">
        <Caption {...props} />
      </Snug>
      <p class="tw-spoken" aria-live="polite">
        {shown?.words || landing?.spoken}
      </p>
    </>
  );
}

const ARROWS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

/** The cells are one stop for Tab. Among them the arrows move the focus, and do not step the game. */
function moveBetweenCells(event: KeyboardEvent) {
  const [cell, arrow] = [event.target, ARROWS[event.key]];
  if (!arrow || !(cell instanceof HTMLTableCellElement) || event.altKey) return;
  event.preventDefault();
  const row = cell.closest("table")?.rows[(cell.parentElement as HTMLTableRowElement).rowIndex + arrow[0]];
  const next = row?.cells[Math.max(1, Math.min(cell.cellIndex + arrow[1], row.cells.length - 1))];
  if (next?.dataset.value) next.focus();
}

/** One thing at a time: a reason, where a cap may lead, what has just changed, or what is remembered. */
function Caption({ frame, reasons, preview, onPin }: Pinning & { reasons?: Reasons }) {
  const landing = preview ? frame.landings[preview] : undefined;
  if (reasons?.shown?.words) {
    const { words, ...asked } = reasons.shown;
    return (
      <p class="tw-evidence tw-reason">
        <span>{words}</span>
        <button type="button" class="tw-icon" aria-label={reasons.close} onClick={() => reasons.ask(asked)}>
          <Icon path="M5 5l14 14M19 5L5 19" />
        </button>
      </p>
    );
  }
  if (reasons?.urgent && !landing) return <p class="tw-evidence">{reasons.urgent}</p>;
  if (!landing || !preview) {
    const { changed, evidence } = frame.odds ?? {};
    return (
      <p class="tw-evidence tw-muted">
        {[evidence?.replace(/\.$/, ""), changed || reasons?.hint].filter(Boolean).join(". ")}
      </p>
    );
  }

  function ask(slot: string, about: "yellow" | "chip") {
    onPin(slot);
    reasons?.ask({ slot, about, value: 0 });
  }
  return (
    <p class="tw-evidence">
      {landing.parts.map(({ words, about }) =>
        about && reasons ? (
          <button key={about} type="button" onClick={() => ask(preview, about)}>
            {words}
          </button>
        ) : (
          words
        ),
      )}
    </p>
  );
}
