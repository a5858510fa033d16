import { useRef } from "preact/hooks";
import type { Send } from "./connection";
import type { NameChoice, SignInMessage } from "./protocol";

/** A kernel outlives a visit, and whoever opens its notebook next may be another student. */
export function mustChoose(choice: NameChoice | null, visit: string): choice is NameChoice {
  return !!choice && !choice.visits.includes(visit);
}

export function signIn(send: Send<SignInMessage>, name: string) {
  return send({ type: "sign_in", name });
}

export function NameForm({ choice, send }: { choice: NameChoice; send: Send<SignInMessage> }) {
  const { words, students } = choice;
  const box = useRef<HTMLInputElement>(null);

  function submit(event: Event) {
    event.preventDefault();
    if (box.current?.value.trim()) void signIn(send, box.current.value);
  }

  // Shift+Enter runs the cell again, which would throw the typed name away.
  const onKeyDown = (event: KeyboardEvent) => event.key === "Enter" && event.shiftKey && submit(event);

  return (
    <form class="tw-name-form" onSubmit={submit}>
      {students.length > 0 && <p>{words.pick_name}</p>}
      <div class="tw-journal-row">
        {students.map((name) => (
          // The second half of a double click on Change student would land on one of these.
          <button key={name} type="button" onClick={(event) => event.detail < 2 && signIn(send, name)}>
            {name}
          </button>
        ))}
      </div>
      <p>{students.length ? words.or_type_name : words.ask_name}</p>
      <div class="tw-journal-row">
        <input
          ref={box}
          name="name"
          aria-label={words.name}
          placeholder={words.name}
          autocomplete="off"
          maxLength={choice.longestName}
          onKeyDown={onKeyDown}
        />
        <button type="submit" class="tw-primary">
          {words.start}
        </button>
      </div>
    </form>
  );
}
