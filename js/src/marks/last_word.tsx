import { useState } from "preact/hooks";
import type { MarksAnswer, MarksDetail } from "../protocol";
import type { Props } from "./props";

// No name is empty or starts with a space.
const NOBODY = " ";

export function Counts({ scene, send, question }: Props & { question: string }) {
  return (
    <label class="tw-marks-choices">
      <input
        type="checkbox"
        checked={scene.columns.find((column) => column.id === question)?.counts}
        onChange={(event) => send({ type: "counts", question, counts: event.currentTarget.checked })}
      />
      {scene.words.counts}
    </label>
  );
}

/** The teacher's comment on a student, and what else she can do about all of that student's work. */
export function AboutStudent({ scene, send, detail }: Props & { detail: MarksDetail }) {
  const { words, lesson } = scene;
  const about = { lesson, student: detail.id, question: "" };
  const [draft, setDraft] = useState<string | null>(null);
  const [newName, setNewName] = useState<string | null>(null);

  async function save() {
    if (draft !== null && (await send({ type: "comment", ...about, to: draft })))
      setDraft((latest) => (latest === draft ? null : latest));
  }

  async function rename(event: Event) {
    event.preventDefault();
    if (newName === detail.id || (await send({ type: "rename", ...about, to: newName ?? "" })))
      setNewName(null);
  }

  return (
    <div>
      <textarea
        rows={2}
        aria-label={words.comment}
        placeholder={words.comment}
        maxLength={scene.longestComment}
        value={draft ?? detail.comment}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onBlur={save}
        // Shift+Enter replaces the widget, and what is unsent would go with it.
        onKeyDown={(event) => event.key === "Enter" && save()}
      />
      {newName === null ? (
        <div class="tw-marks-choices">
          {(draft !== null || detail.comment) && (
            <button type="button" aria-disabled={draft === null} onClick={save}>
              {draft === null ? words.saved : words.save}
            </button>
          )}
          <button type="button" onClick={() => send({ type: "download", what: "page" })}>
            {words.page}
          </button>
          {detail.canRename && (
            <button type="button" onClick={() => setNewName(detail.id)}>
              {words.rename}
            </button>
          )}
          {lesson !== null && (
            <Move
              key={detail.id}
              scene={scene}
              send={send}
              student={detail.id}
              question=""
              label={words.move_all}
            />
          )}
        </div>
      ) : (
        <form class="tw-marks-choices" onSubmit={rename}>
          <input
            aria-label={words.new_name}
            value={newName}
            onInput={(event) => setNewName(event.currentTarget.value)}
          />
          <button type="submit">{words.rename}</button>
          <button type="button" onClick={() => setNewName(null)}>
            {words.cancel}
          </button>
        </form>
      )}
    </div>
  );
}

export function AnswerChoices(props: Props & { student: string; answer: MarksAnswer; label: string }) {
  const { scene, send, student, answer, label } = props;
  const { question, own, override } = answer;
  return (
    <div class="tw-marks-choices">
      <select
        aria-label={`${label} ${scene.words.mark}`}
        value={override}
        onChange={(event) =>
          send({ type: "mark", lesson: scene.lesson, student, question, to: event.currentTarget.value })
        }
      >
        <option value="">{scene.legend[own]}</option>
        {["right", "wrong"]
          .filter((mark) => mark !== own || mark === override)
          .map((mark) => (
            <option key={mark} value={mark}>
              {scene.legend[mark]} ({scene.words.changed})
            </option>
          ))}
      </select>
      {answer.canMove && <Move key={student} {...props} question={question} label={scene.words.move_one} />}
    </div>
  );
}

function Move(props: Props & { student: string; question: string; label: string }) {
  const { scene, send, student, question, label } = props;
  const [inDoubt, setInDoubt] = useState("");
  const withWork = new Set(scene.rows.map((row) => row.name));
  function move(to: string) {
    setInDoubt("");
    void send({ type: "move", lesson: scene.lesson, student, question, to });
  }
  function choose(event: Event) {
    const menu = event.currentTarget as HTMLSelectElement;
    const to = menu.value.trim();
    menu.value = "";
    if (withWork.has(to)) setInDoubt(to);
    else move(to);
  }
  const options = (hasWork: boolean) =>
    scene.matchChoices
      .filter((name) => name !== student && withWork.has(name) === hasWork)
      .map((name) => (
        <option key={name} value={name}>
          {name}
        </option>
      ));
  return (
    <>
      <select aria-label={label} onChange={choose}>
        <option value="">{label}</option>
        {options(false)}
        <optgroup label={scene.words.in_place_of}>{options(true)}</optgroup>
        <option value={NOBODY}>{scene.words.take_out}</option>
      </select>
      {inDoubt && (
        <p class="tw-marks-note" role="alert">
          <span>
            <b>{inDoubt}</b> {scene.words.has_work}
          </span>
          <button type="button" onClick={() => move(inDoubt)}>
            {scene.words.move_anyway}
          </button>
          <button type="button" onClick={() => setInDoubt("")}>
            {scene.words.cancel}
          </button>
        </p>
      )}
    </>
  );
}
