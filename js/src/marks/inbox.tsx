import { useEffect, useRef, useState } from "preact/hooks";
import { encoded } from "../files";
import type { MarksInbox } from "../protocol";
import type { Props } from "./props";

const TYPING_PAUSE_MS = 250;

export function Inbox({ scene, send, inbox }: Props & { inbox: MarksInbox }) {
  const { words } = scene;
  const [startsOpen] = useState(!scene.rows.length);
  const [trouble, setTrouble] = useState("");
  const picker = useRef<HTMLInputElement>(null);
  // What was typed stays in the box until the kernel has it, so that no paste is lost.
  const [typed, setTyped] = useState<string | null>(null);
  const latest = useRef(typed);
  latest.current = typed;

  // A message that is too long would cut the connection to the kernel.
  function fits(bytes: number) {
    setTrouble(bytes > inbox.mostBytes ? words.too_large : "");
    return bytes <= inbox.mostBytes;
  }

  async function sendTyped() {
    const text = latest.current;
    if (text === null || !fits(new Blob([text]).size)) return;
    if ((await send({ type: "paste", text })) && latest.current === text) setTyped(null);
  }

  useEffect(() => {
    const timer = setTimeout(sendTyped, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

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
        <label>
          {words.paste}
          <textarea
            rows={2}
            spellcheck={false}
            value={typed ?? inbox.text}
            onInput={(event) => setTyped(event.currentTarget.value)}
            onBlur={sendTyped}
            onKeyDown={(event) => event.key === "Enter" && event.shiftKey && sendTyped()}
          />
        </label>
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
