import { useRef, useState } from "preact/hooks";
import { copyFrom } from "../files";
import type { MakeCodeMessage, ShareScene } from "../protocol";
import { type ViewProps, widget } from "../shell";

function Share({ scene, send }: ViewProps<ShareScene, MakeCodeMessage>) {
  const { words, code } = scene;
  // While the kernel has yet to hear of a new name, the code on view is stale.
  const [typed, setTyped] = useState<string | null>(null);
  const [unheard, setUnheard] = useState(0);
  const [copied, setCopied] = useState<string | null>(null);
  const box = useRef<HTMLTextAreaElement>(null);
  const name = typed !== null && (unheard > 0 || typed.trim() === scene.name) ? typed : scene.name;

  async function rename(name: string) {
    setTyped(name);
    setUnheard((count) => count + 1);
    await send({ type: "name", name });
    setUnheard((count) => count - 1);
  }

  function make(event: Event) {
    event.preventDefault();
    send({ type: "make", name });
  }

  async function copy() {
    if (await copyFrom(box.current)) setCopied(code);
  }

  return (
    <div class="tw-share">
      <form onSubmit={make}>
        <label>
          {words.name}
          <input
            value={name}
            maxLength={scene.longestName}
            onInput={(event) => rename(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="tw-primary">
          {words.make}
        </button>
      </form>
      {code && (
        <div>
          <label>
            {words.code}
            <textarea ref={box} readOnly rows={2} value={code} />
          </label>
          <button type="button" aria-live="polite" disabled={unheard > 0} onClick={copy}>
            {copied === code && !unheard ? words.copied : words.copy}
          </button>
        </div>
      )}
      <p role="status">{scene.holds}</p>
    </div>
  );
}

export default widget(Share);
