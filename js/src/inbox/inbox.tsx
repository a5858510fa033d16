import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Send } from "../connection";
import { encoded } from "../files";
import type { EarlierMessage, InboxMessage, InboxScene } from "../protocol";
import { keepFocusFrom } from "../shell";
import { AddBox, PasteBox } from "./paste_box";
import { Preview } from "./preview";

interface Props {
  inbox: InboxScene;
  send: Send<InboxMessage>;
  /** More buttons, for the same row. */
  children?: ComponentChildren;
}

/** Where the teacher pastes work or chooses files, in the pool and in the marks. */
export function Inbox({ inbox, send, children }: Props) {
  const { words, label, text } = inbox;
  const [trouble, setTrouble] = useState("");
  const picker = useRef<HTMLInputElement>(null);

  // A message that is too long would cut the connection to the kernel.
  function fits(bytes: number) {
    setTrouble(bytes > inbox.mostBytes ? words.too_large : "");
    return bytes <= inbox.mostBytes;
  }

  async function sendText(type: "paste" | "add", text: string) {
    return fits(new Blob([text]).size) && send({ type, text });
  }

  const add = (text: string) => sendText("add", text);

  async function sendFiles(input: HTMLInputElement) {
    const chosen = [...(input.files ?? [])];
    input.value = "";
    if (!fits(chosen.reduce((bytes, file) => bytes + file.size, 0))) return;
    try {
      await send({ type: "files", files: await Promise.all(chosen.map(encoded)) });
    } catch {
      setTrouble(words.unreadable_file);
    }
  }

  function button(label: string, message: InboxMessage) {
    function press(event: MouseEvent) {
      if (event.detail > 1) return;
      keepFocusFrom(event);
      void send(message);
    }
    return (
      <button type="button" onClick={press}>
        {label}
      </button>
    );
  }

  const open = (key: string): InboxMessage => ({ type: "preview", key, action: "open", value: "", on: true });
  const earlier = (action: EarlierMessage["action"], key = ""): InboxMessage => ({
    type: "earlier",
    action,
    key,
  });
  const line = (text: string, label: string, message: InboxMessage) => (
    <p class="tw-inbox-files">
      <span class="tw-muted">{text}</span>
      {button(label, message)}
    </p>
  );

  return (
    <div class="tw-inbox">
      <div>
        {text === null ? (
          <AddBox label={label} add={add} />
        ) : (
          <PasteBox label={label} kept={text} replace={(text) => sendText("paste", text)} add={add} />
        )}
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={(event) => sendFiles(event.currentTarget)}
        />
        <button type="button" onClick={() => picker.current?.click()}>
          {words.choose_files}
        </button>
        {inbox.canPutAside && button(words.start_another, earlier("aside"))}
        {children}
      </div>
      {inbox.files && line(inbox.files, words.forget_files, { type: "forget" })}
      {inbox.tables.map(({ key, text }) => line(text, words.change, open(key)))}
      {inbox.aside.map(({ key, text }) => line(text, words.go_back, earlier("back", key)))}
      {inbox.asksWhichClass && (
        <p class="tw-inbox-files tw-inbox-question" role="alert">
          <b>{words.which_class}</b>
          {button(words.same, earlier("same"))}
          {button(words.another, earlier("another"))}
        </p>
      )}
      {inbox.covered && (
        <p class="tw-inbox-files tw-inbox-question" role="alert">
          <b>{words.covered}</b>
          {button(words.uncover, open(inbox.covered))}
        </p>
      )}
      {inbox.preview && <Preview preview={inbox.preview} send={send} />}
      <p class="tw-notice" role="alert">
        {trouble}
      </p>
    </div>
  );
}
