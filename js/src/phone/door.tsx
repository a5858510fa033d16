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
  return <Asking key={props.door.asks} {...props} />;
}

function Asking({ door, words, link }: Props) {
  const [typed, setTyped] = useState("");
  const box = useRef<HTMLInputElement>(null);
  const isCode = door.asks === "code";
  useLayoutEffect(() => box.current?.focus(), []);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    void (isCode ? link.enter(typed) : link.join(typed));
  }

  const names = door.names.filter((name) => plain(name).includes(plain(typed)));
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
      {names.length > 0 && <p class="tw-muted">{words.pick}</p>}
      {names.map((name) => (
        <button key={name} type="button" onClick={(event) => event.detail <= 1 && link.join(name)}>
          {name}
        </button>
      ))}
    </form>
  );
}
