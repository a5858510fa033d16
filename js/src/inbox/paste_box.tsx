import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface Props {
  label: string;
  add: (text: string) => Promise<boolean>;
}

interface PasteProps extends Props {
  kept: string;
  replace: (text: string) => Promise<boolean>;
}

/** All that has been pasted. What was typed stays in the box until the kernel has it. */
export function PasteBox({ label, kept, replace, add }: PasteProps) {
  const [typed, setTyped] = useState<string | null>(null);
  const [adding, setAdding] = useState(0);
  const box = useRef<HTMLTextAreaElement>(null);
  const state = useRef({ latest: "", isUnsent: false, inFlight: 0, wasRefused: false }).current;

  async function flush() {
    if (!state.isUnsent) return;
    state.isUnsent = false;
    state.inFlight += 1;
    const text = state.latest;
    const wasTaken = await replace(text);
    state.wasRefused = !wasTaken;
    state.inFlight -= 1;
    if (state.isUnsent) void flush();
    else if (wasTaken && text === state.latest) setTyped(null);
  }

  // Keys that come while one message is on its way go together in the next.
  function change(text: string) {
    Object.assign(state, { latest: text, isUnsent: true });
    setTyped(text);
    if (!state.inFlight) void flush();
  }

  // Left to the browser, a paste would land at the caret, which a click leaves in the middle of a code.
  async function append(event: Event, data: DataTransfer | null) {
    const text = data?.getData("text/plain");
    if (!text) return;
    event.preventDefault();
    void flush();
    setAdding((count) => count + 1);
    const wasTaken = !state.wasRefused && (await add(text));
    setAdding((count) => count - 1);
    if (!wasTaken) change(`${box.current?.value ?? ""}\n${text}`.trimStart());
    box.current?.scrollTo(0, box.current.scrollHeight);
  }

  useBeforeRun(flush);
  return (
    <label>
      {label}
      <textarea
        ref={box}
        rows={2}
        spellcheck={false}
        readOnly={adding > 0}
        value={typed ?? kept}
        onPaste={(event) => append(event, event.clipboardData)}
        onDrop={(event) => append(event, event.dataTransfer)}
        onInput={(event) => change(event.currentTarget.value)}
        onBlur={flush}
      />
    </label>
  );
}

/** With names off, a paste is added and never shown. Typing is added on Enter. */
export function AddBox({ label, add }: Props) {
  const box = useRef<HTMLTextAreaElement>(null);
  const lengthBefore = useRef(0);
  const [wasRefused, setWasRefused] = useState(false);

  async function flush() {
    const area = box.current;
    if (!area?.value.trim()) return;
    const text = area.value;
    area.value = "";
    lengthBefore.current = 0;
    const wasTaken = await add(text);
    setWasRefused(!wasTaken);
    if (wasTaken) return;
    // It is not thrown away, but comes back as dots.
    area.value = text + area.value;
    lengthBefore.current = area.value.length;
  }

  function input(event: InputEvent) {
    const text = box.current?.value ?? "";
    const isPaste = !event.isComposing && text.length > lengthBefore.current + 1;
    lengthBefore.current = text.length;
    if (!text) setWasRefused(false);
    if (isPaste || text.endsWith("\n")) void flush();
  }

  useBeforeRun(flush);
  return (
    <label>
      {label}
      <textarea
        ref={box}
        rows={2}
        spellcheck={false}
        class={wasRefused ? "tw-masked" : ""}
        onInput={input}
        onBlur={() => wasRefused || flush()}
      />
    </label>
  );
}

/** Shift+Enter replaces the widget, so whatever is unsent must go first. */
function useBeforeRun(flush: () => unknown) {
  useLayoutEffect(() => {
    function beforeRun(event: KeyboardEvent) {
      if (event.key === "Enter" && (event.shiftKey || event.ctrlKey || event.metaKey || event.altKey))
        flush();
    }
    window.addEventListener("keydown", beforeRun, true);
    return () => window.removeEventListener("keydown", beforeRun, true);
  });
}
