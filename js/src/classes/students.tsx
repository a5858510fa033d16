import { useRef, useState } from "preact/hooks";
import { encoded } from "../files";
import { Preview } from "../inbox/preview";
import type { ClassesScene, ClassesWords, PreviewMessage, StudentsRequest, StudentsScene } from "../protocol";
import { keepFocusFrom } from "../shell";
import { NameBox } from "./name_box";

type Ask = (request: StudentsRequest | PreviewMessage) => Promise<boolean>;

interface Props {
  classes: ClassesScene;
  students: StudentsScene;
  ask: Ask;
}

/** The chosen class's students, and the box in which more are added. */
export function Students({ classes, students, ask }: Props) {
  const { words } = classes;
  const [typed, setTyped] = useState("");
  const [isTooLarge, setTooLarge] = useState(false);
  const picker = useRef<HTMLInputElement>(null);

  // A message that is too long would cut the connection to the kernel.
  function fits(content: Blob) {
    setTooLarge(content.size > classes.mostBytes);
    return content.size <= classes.mostBytes;
  }

  function paste(event: Event) {
    keepFocusFrom(event);
    if (fits(new Blob([typed]))) void ask({ type: "paste", name: "", value: typed });
  }

  async function choose(input: HTMLInputElement) {
    const file = input.files?.[0];
    input.value = "";
    if (file && fits(file)) await ask({ type: "file", name: file.name, value: (await encoded(file)).base64 });
  }

  // What was typed stays until it has been added, so that a slip can be mended.
  async function correct(message: PreviewMessage) {
    if ((await ask(message)) && message.action === "use") setTyped("");
  }

  return (
    <div class="tw-class-students">
      {students.preview ? (
        <Preview preview={students.preview} send={correct} />
      ) : (
        <>
          <label>
            {words.paste_names}
            <textarea
              rows={3}
              spellcheck={false}
              value={typed}
              onInput={(event) => setTyped(event.currentTarget.value)}
            />
          </label>
          <div class="tw-class-row">
            <button type="button" class="tw-primary" disabled={!typed.trim()} onClick={paste}>
              {words.read_names}
            </button>
            <input ref={picker} type="file" hidden onChange={(event) => choose(event.currentTarget)} />
            <button type="button" onClick={() => picker.current?.click()}>
              {words.choose_list}
            </button>
          </div>
        </>
      )}
      <p role="status">{isTooLarge ? words.list_too_large : students.notice}</p>
      <div class="tw-class-row">
        {students.names.map((name) => (
          <Student key={name} name={name} words={words} ask={ask} />
        ))}
      </div>
    </div>
  );
}

function Student({ name, words, ask }: { name: string; words: ClassesWords; ask: Ask }) {
  const [isOpen, setOpen] = useState(false);

  function remove(event: Event) {
    keepFocusFrom(event);
    void ask({ type: "remove", name, value: "" });
  }

  return (
    <>
      <button type="button" class="tw-class-student" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {name}
      </button>
      {isOpen && (
        <div class="tw-class-row tw-class-edit">
          <NameBox
            label={words.student_name}
            button={words.rename}
            name={name}
            onName={(value) => ask({ type: "rename", name, value })}
          />
          <button type="button" onClick={remove}>
            {words.remove}
          </button>
        </div>
      )}
    </>
  );
}
