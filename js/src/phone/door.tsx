import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Door as DoorScene, PhoneWords } from "../protocol";
import type { Link } from "./link";

interface Props {
  door: DoorScene;
  words: PhoneWords;
  link: Link;
}

const plain = (name: string) => name.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

export function Door(props: Props) {
  const { door, words, link } = props;
  return (
    <>
      {door.number ? <p class="tw-door-number">{door.number}</p> : <Asking key={door.asks} {...props} />}
      {door.canGoBack && (
        <button type="button" class="tw-back" onClick={() => link.say({ type: "back" })}>
          {words.back}
        </button>
      )}
    </>
  );
}

/** Only the student knows whether what this phone gave is hers, or the one's who lent it. */
export function NotMe({ words, link }: Omit<Props, "door">) {
  return (
    <details class="tw-not-me">
      <summary>{words.not_me}</summary>
      <div class="tw-door">
        <button type="button" onClick={() => link.say({ type: "not_me", borrowed: false })}>
          {words.wrong_name}
        </button>
        <p class="tw-muted">{words.wrong_name_help}</p>
        <button type="button" onClick={() => link.say({ type: "not_me", borrowed: true })}>
          {words.borrowed}
        </button>
        <p class="tw-muted">{words.borrowed_help}</p>
      </div>
    </details>
  );
}

function Asking({ door, words, link }: Props) {
  const [typed, setTyped] = useState("");
  const box = useRef<HTMLInputElement>(null);
  const isCode = door.asks === "code";
  useLayoutEffect(() => box.current?.focus(), []);

  const join = (name: string) => link.say({ type: "join", name });

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void (isCode ? link.enter(typed) : join(typed));
  }

  function list(heading: string, all: string[]) {
    const names = all.filter((name) => plain(name).includes(plain(typed)));
    return (
      <>
        {names.length > 0 && <p class="tw-muted">{heading}</p>}
        {names.map((name) => (
          <button key={name} type="button" onClick={(event) => event.detail <= 1 && join(name)}>
            {name}
          </button>
        ))}
      </>
    );
  }

  return (
    <form class="tw-door" onSubmit={submit}>
      <label>
        <b>{isCode ? words.code : words.name}</b>
        <input
          ref={box}
          name={door.asks}
          type="text"
          required
          autocomplete="off"
          autocapitalize={isCode ? "characters" : "words"}
          spellcheck={false}
          maxLength={100}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </label>
      {isCode && <p class="tw-muted">{words.code_help}</p>}
      <button type="submit" class="tw-primary">
        {isCode ? words.enter : words.join}
      </button>
      {list(words.pick, door.names)}
      {list(words.pick_taken, door.taken)}
    </form>
  );
}
