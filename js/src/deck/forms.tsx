import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Places } from "../lesson/steps";
import type { DeckProps } from "./deck";

type Props = DeckProps & { onDone(): void };

function Form(props: Props & { submit: string; act(): Promise<boolean>; children: ComponentChildren }) {
  const { scene, submit, act, onDone, children } = props;
  const form = useRef<HTMLFormElement>(null);
  const isSending = useRef(false);
  useEffect(() => form.current?.querySelector<HTMLElement>("input, select")?.focus(), []);

  async function onSubmit(event: SubmitEvent) {
    event.preventDefault();
    if (isSending.current) return;
    isSending.current = true;
    if (await act()) onDone();
    isSending.current = false;
  }

  return (
    <form class="tw-deck-form" ref={form} onSubmit={onSubmit}>
      {children}
      <div class="tw-deck-row">
        <button type="submit" class="tw-primary">
          {submit}
        </button>
        <button type="button" onClick={onDone}>
          {scene.deckWords.cancel}
        </button>
      </div>
    </form>
  );
}

export function PaceForm(props: Props) {
  const { scene, deck, send } = props;
  const { deckWords: words } = scene;
  const end = deck.places.length - 1;
  const [first, setFirst] = useState(deck.at === end ? 0 : deck.at + Number(deck.at === deck.end));
  const [last, setLast] = useState(deck.at === deck.end ? end : deck.end);
  const act = () => send({ type: "own_pace", first, last: Math.max(first, last) });
  return (
    <Form {...props} submit={words.open} act={act}>
      <h2>{words.own_pace}</h2>
      <p>{words.own_pace_help}</p>
      <div class="tw-deck-row">
        {words.first}
        <Places label={words.first} places={deck.places} at={first} go={setFirst} />
        {words.last}
        <Places
          label={words.last}
          places={deck.places.slice(first)}
          at={Math.max(first, last)}
          go={setLast}
        />
        <button
          type="button"
          onClick={() => {
            setFirst(0);
            setLast(end);
          }}
        >
          {words.whole_lesson}
        </button>
      </div>
    </Form>
  );
}

export function QuickForm(props: Props) {
  const { deckWords: words } = props.scene;
  const [typed, setTyped] = useState({ question: "", choices: "", answer: "" });
  const box = (name: keyof typeof typed) => ({
    name,
    value: typed[name],
    autocomplete: "off",
    onInput: (event: Event) =>
      setTyped({ ...typed, [name]: (event.currentTarget as HTMLInputElement).value }),
  });
  return (
    <Form {...props} submit={words.quick_ask} act={() => props.send({ type: "quick", ...typed })}>
      <label>
        <b>{words.quick_question}</b>
        <input type="text" required {...box("question")} />
      </label>
      <label>
        {words.quick_choices}
        <textarea rows={3} {...box("choices")} />
      </label>
      <label>
        {words.quick_answer}
        <input type="text" class="tw-masked" spellcheck={false} {...box("answer")} />
      </label>
    </Form>
  );
}
