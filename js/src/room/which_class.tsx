import { NameBox } from "../classes/name_box";
import type { Send } from "../connection";
import { ignoreSecondClick } from "../prediction/outcome";
import type { RoomWords, WhichClassMessage, WhichClassPanel } from "../protocol";
import { keepFocusFrom } from "../shell";

interface Props {
  which: WhichClassPanel;
  words: RoomWords;
  send: Send<WhichClassMessage>;
}

function ClassName({ words, send }: Omit<Props, "which">) {
  return (
    <NameBox
      label={words.class_name}
      button={words.name_class}
      onName={(name) => send({ type: "which", answer: "name", name })}
    />
  );
}

export function NameIt({ words, send }: Omit<Props, "which">) {
  return (
    <div class="tw-which-class">
      <b>{words.name_it}</b>
      <ClassName words={words} send={send} />
      <p>{words.name_it_help}</p>
    </div>
  );
}

/** "The same class, or another?", and then a name for the other. */
export function WhichClass({ which, words, send }: Props) {
  const button = (label: string, answer: WhichClassMessage["answer"]) => (
    <button
      type="button"
      class={which.same ? "tw-primary" : undefined}
      onClick={(event) => {
        keepFocusFrom(event);
        void send({ type: "which", answer, name: "" });
      }}
    >
      {label}
    </button>
  );
  return (
    <div class="tw-which-class" onClickCapture={ignoreSecondClick}>
      <b>{which.question}</b>
      {which.same ? button(which.same, "same") : <ClassName words={words} send={send} />}
      {which.same ? button(words.another_class, "another") : button(words.not_now, "unnamed")}
      <p role="status">{which.note}</p>
    </div>
  );
}
