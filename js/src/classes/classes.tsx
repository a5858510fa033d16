import { useRef, useState } from "preact/hooks";
import type { Send } from "../connection";
import { encoded } from "../files";
import { ignoreSecondClick } from "../prediction/outcome";
import type { ClassesScene, ClassMessage, ClassRow } from "../protocol";
import { keepFocusFrom } from "../shell";
import { NameBox } from "./name_box";
import { Students } from "./students";

interface Props {
  classes: ClassesScene;
  send: Send<ClassMessage>;
}

export function Classes(props: Props) {
  const { classes, send } = props;
  const { words, rows } = classes;
  const [isTooLarge, setTooLarge] = useState(false);
  const [opened, setOpened] = useState("");
  const picker = useRef<HTMLInputElement>(null);
  const list = (isArchived: boolean) => (
    <ul>
      {rows
        .filter((row) => row.isArchived === isArchived)
        .map((row) => (
          <Class key={row.name} row={row} opened={opened} setOpened={setOpened} {...props} />
        ))}
    </ul>
  );

  async function open(event: Event) {
    const box = event.currentTarget as HTMLInputElement;
    const file = box.files?.[0];
    setTooLarge(!!file && file.size > classes.mostBytes);
    if (file && file.size <= classes.mostBytes)
      await send({ type: "class", action: "open", name: "", to: (await encoded(file)).base64 });
    box.value = "";
  }

  return (
    <div class="tw-classes" onClickCapture={ignoreSecondClick}>
      {list(false)}
      <NameBox
        label={words.new_class}
        button={words.make}
        longest={classes.longestName}
        onName={(name) => send({ type: "class", action: "make", name })}
      />
      {rows.some((row) => row.isArchived) && (
        <details>
          <summary>{words.archived}</summary>
          {list(true)}
        </details>
      )}
      <div class="tw-class-row">
        <input ref={picker} type="file" hidden aria-label={words.open_file} onChange={open} />
        <button type="button" onClick={() => picker.current?.click()}>
          {words.open_file}
        </button>
      </div>
      {[...classes.notices, ...(isTooLarge ? [words.too_large] : [])].map((notice) => (
        <p key={notice} role="status">
          {notice}
        </p>
      ))}
      <p class="tw-muted">{classes.kept}</p>
    </div>
  );
}

/** Only the class that is `opened` shows its buttons, so that nobody presses another's by mistake. */
function Class(props: Props & { row: ClassRow; opened: string; setOpened: (name: string) => void }) {
  const { row, classes, send, opened, setOpened } = props;
  const { words } = classes;
  const [panel, setPanel] = useState<"nothing" | "more" | "delete">("nothing");
  const shown = opened === row.name ? panel : "nothing";
  function setShown(wanted: typeof panel) {
    setPanel(wanted);
    setOpened(row.name);
  }
  const ask = (action: ClassMessage["action"], to = "") =>
    send({ type: "class", action, name: row.name, to });
  const button = (label: string, action: () => unknown) => (
    <button
      type="button"
      onClick={(event) => {
        keepFocusFrom(event);
        action();
      }}
    >
      {label}
    </button>
  );
  const students = row.isChosen ? classes.students : null;
  const archiving = row.isArchived ? "bring_back" : "archive";
  return (
    <li>
      <div class="tw-class-row">
        <button
          type="button"
          class="tw-class-button"
          aria-pressed={row.isChosen}
          onClick={() => ask("choose")}
        >
          {row.name}
        </button>
        <span class="tw-muted">{row.about}</span>
        {row.isChosen && (
          <button
            type="button"
            aria-expanded={!!students}
            onClick={() => ask(students ? "hide_students" : "students")}
          >
            {words.show_students}
          </button>
        )}
        <button
          type="button"
          aria-label={`${words.more}: ${row.name}`}
          aria-expanded={shown !== "nothing"}
          onClick={() => setShown(shown === "nothing" ? "more" : "nothing")}
        >
          {words.more}
        </button>
      </div>
      {shown === "more" && (
        <div class="tw-class-row">
          <NameBox
            label={words.class_name}
            button={words.rename}
            name={row.name}
            longest={classes.longestName}
            onName={(to) => ask("rename", to)}
          />
          {button(words.save, () => ask("save"))}
          {button(words[archiving], () => ask(archiving))}
          {button(words.delete, () => setShown("delete"))}
        </div>
      )}
      {shown === "delete" && (
        <div class="tw-class-row">
          <b>{words.confirm_delete}</b>
          {button(words.yes_delete, () => ask("delete"))}
          {button(words.cancel, () => setShown("more"))}
        </div>
      )}
      {students && (
        <Students
          classes={classes}
          students={students}
          ask={(request) => send({ type: "class", action: "students", name: row.name, request })}
        />
      )}
    </li>
  );
}
