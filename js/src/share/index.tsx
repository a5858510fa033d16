import { useRef, useState } from "preact/hooks";
import type { MakeCodeMessage, ShareScene } from "../protocol";
import { type ViewProps, widget } from "../shell";
import "./share.css";

function Share({ scene, send }: ViewProps<ShareScene, MakeCodeMessage>) {
  const { words, code } = scene;
  const [name, setName] = useState(scene.name);
  const [copied, setCopied] = useState<string | null>(null);
  const box = useRef<HTMLTextAreaElement>(null);

  function make(event: Event) {
    event.preventDefault();
    send({ type: "make", name });
  }

  async function copy() {
    box.current?.select();
    // A school's own server is often plain http, where there is no clipboard API.
    const written = await navigator.clipboard?.writeText(code).then(
      () => true,
      () => false,
    );
    if (written || document.execCommand("copy")) setCopied(code);
  }

  return (
    <div class="tw-share">
      <form onSubmit={make}>
        <label>
          {words.name}
          <input
            value={name}
            maxLength={scene.longestName}
            onInput={(event) => setName(event.currentTarget.value)}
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
          <button type="button" aria-live="polite" onClick={copy}>
            {copied === code ? words.copied : words.copy}
          </button>
        </div>
      )}
      <p role="status">{scene.holds}</p>
    </div>
  );
}

export default widget(Share);
