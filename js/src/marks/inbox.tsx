import { useRef, useState } from "preact/hooks";
import { encoded } from "../files";
import { PasteBox } from "../pool/paste_box";
import type { MarksInbox } from "../protocol";
import type { Props } from "./props";

export function Inbox({ scene, send, inbox }: Props & { inbox: MarksInbox }) {
  const { words } = scene;
  const [startsOpen] = useState(!scene.rows.length);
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

  return (
    <details class="tw-marks-inbox" open={startsOpen}>
      <summary>{words.add}</summary>
      <div>
        <PasteBox
          label={words.paste}
          kept={inbox.text}
          replace={(text) => sendText("paste", text)}
          add={(text) => sendText("add", text)}
        />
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
        {inbox.files && (
          <button type="button" onClick={() => send({ type: "forget" })}>
            {words.forget_files}
          </button>
        )}
      </div>
      <p class="tw-muted">{inbox.files}</p>
      <p class="tw-notice" role="alert">
        {trouble}
      </p>
    </details>
  );
}
