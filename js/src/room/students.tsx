import { useState } from "preact/hooks";
import type { Send } from "../connection";
import { ignoreSecondClick } from "../prediction/outcome";
import type { RoomMessage, RoomWords, StudentRow, StudentsPanel } from "../protocol";
import { keepFocusFrom } from "../shell";

const ENDINGS = ["afresh", "delete"] as const;

interface Props {
  students: StudentsPanel;
  words: RoomWords;
  send: Send<RoomMessage>;
}

export function Students(props: Props) {
  const { students, words, send } = props;
  const [asking, setAsking] = useState<(typeof ENDINGS)[number] | null>(null);
  const pressed = (action: () => unknown) => (event: MouseEvent) => {
    keepFocusFrom(event);
    action();
  };
  return (
    <div class="tw-students" onClickCapture={ignoreSecondClick}>
      <p class="tw-muted">{students.rows.length ? words.remove_help : words.nobody_yet}</p>
      <ul>
        {students.rows.map((row) => (
          <Student key={row.name} row={row} {...props} />
        ))}
      </ul>
      {students.absent && <p>{students.absent}</p>}
      {students.rows.some((row) => !row.isHere && !row.isFree) && (
        <button type="button" onClick={pressed(() => send({ type: "release" }))}>
          {words.release}
        </button>
      )}
      <p class="tw-muted">{students.kept}</p>
      {asking ? (
        <p>
          <b>{words[`confirm_${asking}`]}</b>{" "}
          <button type="button" onClick={pressed(() => send({ type: asking }))}>
            {words[`yes_${asking}`]}
          </button>{" "}
          <button type="button" onClick={pressed(() => setAsking(null))}>
            {words.cancel}
          </button>
        </p>
      ) : (
        <p class="tw-stage-buttons">
          {ENDINGS.map((ending) => (
            <button key={ending} type="button" onClick={pressed(() => setAsking(ending))}>
              {words[ending]}
            </button>
          ))}
        </p>
      )}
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

  return (
    <li>
      <input
        type="text"
        aria-label={`${words.student_name}: ${name}`}
        defaultValue={name}
        onChange={rename}
      />
      {!row.isHere && <span class="tw-muted">{row.isFree ? words.name_is_free : words.away}</span>}
      {students.seats.length > 0 && (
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
