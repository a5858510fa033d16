import { useLayoutEffect, useRef } from "preact/hooks";
import { NameBox } from "../classes/name_box";
import type { Send } from "../connection";
import { ignoreSecondClick } from "../prediction/outcome";
import type { RequestRow, RoomMessage, RoomWords, StudentRow, StudentsPanel } from "../protocol";
import { keepFocusFrom } from "../shell";

interface Props {
  students: StudentsPanel;
  words: RoomWords;
  send: Send<RoomMessage>;
}

const SETTLING_MS = 800;

/** A row that has just come, moved or changed its buttons takes no click: that was aimed at something else. */
function useSettlingRows() {
  const root = useRef<HTMLDivElement>(null);
  const seen = useRef<WeakMap<Element, { look: string; timer: number }>>(null);
  useLayoutEffect(() => {
    const room = root.current?.parentElement?.getBoundingClientRect();
    if (!root.current || !room) return;
    const isFirst = !seen.current;
    seen.current ??= new WeakMap();
    for (const row of root.current.querySelectorAll("li")) {
      const { x, y } = row.getBoundingClientRect();
      const look = [Math.round(x - room.x), Math.round(y - room.y), row.dataset.removed].join();
      const before = seen.current.get(row);
      if (look === before?.look) continue;
      clearTimeout(before?.timer);
      if (!isFirst) row.style.pointerEvents = "none";
      const timer = setTimeout(() => row.style.removeProperty("pointer-events"), SETTLING_MS);
      seen.current.set(row, { look, timer });
    }
  });
  return root;
}

export function Students(props: Props) {
  const { students, words, send } = props;
  const root = useSettlingRows();
  return (
    <div class="tw-students" ref={root} onClickCapture={ignoreSecondClick}>
      {students.requests.length > 0 && <Requests requests={students.requests} words={words} send={send} />}
      <p class="tw-muted">{students.rows.length ? words.remove_help : words.nobody_yet}</p>
      <ul>
        {students.rows.map((row) => (
          <Student key={row.name} row={row} {...props} />
        ))}
      </ul>
      <NameBox
        label={words.new_student}
        button={words.add}
        onName={(name) => send({ type: "add", name, to: "" })}
      />
    </div>
  );
}

/** Those who ask to be let in, with nobody else's name. */
export function OnlyRequests(props: Parameters<typeof Requests>[0]) {
  const root = useSettlingRows();
  return (
    <div class="tw-students" ref={root} onClickCapture={ignoreSecondClick}>
      {props.requests.length > 0 && <Requests {...props} />}
    </div>
  );
}

/** The next request takes the place of one that is decided, so a class is let in without moving the mouse. */
function Requests({ requests, words, send }: Omit<Props, "students"> & { requests: RequestRow[] }) {
  function decide(event: MouseEvent, number: number, allow: boolean) {
    keepFocusFrom(event);
    void send({ type: "decide", number, allow });
  }
  function moveTo(event: MouseEvent, name: string) {
    keepFocusFrom(event);
    void send({ type: "move", name });
  }
  return (
    <div class="tw-requests">
      <p>{words.requests_help}</p>
      <ul>
        {requests.map(({ name, number, caution, otherClass, move }) => (
          <li key={number}>
            <b class="tw-request-number">{number}</b>
            <span>
              <b>{name}</b>
              {caution && <small>{caution}</small>}
              {move && (
                <button type="button" class="tw-primary" onClick={(event) => moveTo(event, otherClass)}>
                  {move}
                </button>
              )}
            </span>
            {[true, false].map((allow) => (
              <button
                key={allow}
                type="button"
                class={allow && !caution ? "tw-primary" : undefined}
                aria-label={`${allow ? words.allow : words.refuse}: ${name}, ${number}`}
                onClick={(event) => decide(event, number, allow)}
              >
                {allow ? words.allow : words.refuse}
              </button>
            ))}
          </li>
        ))}
      </ul>
    </div>
  );
}

function Student({ row, students, words, send }: Props & { row: StudentRow }) {
  const { name } = row;

  async function rename(event: Event) {
    const box = event.currentTarget as HTMLInputElement;
    if (document.activeElement === box) keepFocusFrom(event);
    if (!(await send({ type: "rename", name, to: box.value }))) box.value = name;
  }

  function remove(event: MouseEvent) {
    keepFocusFrom(event);
    void send({ type: "remove", name, to: "" });
  }

  function undo(event: MouseEvent) {
    keepFocusFrom(event);
    void send({ type: "add", name, to: "" });
  }

  if (row.isRemoved) {
    return (
      <li data-removed>
        <s>{name}</s>
        <span class="tw-muted">{words.removed}</span>
        <button type="button" aria-label={`${words.undo}: ${name}`} onClick={undo}>
          {words.undo}
        </button>
      </li>
    );
  }
  return (
    <li>
      <input
        type="text"
        aria-label={`${words.student_name}: ${name}`}
        defaultValue={name}
        onChange={rename}
      />
      {!row.isHere && <span class="tw-muted">{row.hasJoined ? words.away : words.not_joined}</span>}
      {students.seats.length > 0 && row.hasJoined && (
        <select
          aria-label={`${words.student_seat}: ${name}`}
          value={row.seat}
          onChange={(event) => send({ type: "seat", name, to: event.currentTarget.value })}
        >
          {students.seats.map(({ value, label }) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      )}
      <button type="button" aria-label={`${words.remove}: ${name}`} onClick={remove}>
        {words.remove}
      </button>
    </li>
  );
}
