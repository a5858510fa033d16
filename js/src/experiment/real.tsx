import { useRef, useState } from "preact/hooks";
import type { Send } from "../connection";
import type { RealForm, RealMessage } from "../protocol";
import { keepFocusFrom } from "../shell";

// A set keeps its name until it has gone in, so a second press only sends the same set again.
const blank = () => ({ entry: Math.random().toString(36).slice(2), hits: "", trials: "" });

/** Where trials that were made by hand are typed in, corrected and taken back. */
export function RealTrials({ form, send }: { form: RealForm; send: Send<RealMessage> }) {
  const { words, entries } = form;
  const [draft, setDraft] = useState(blank);
  const first = useRef<HTMLInputElement>(null);
  const isKept = entries.some(({ entry }) => entry === draft.entry);

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    const { entry, hits, trials } = draft;
    if (await send({ type: "real", entry, hits: Number(hits), trials: Number(trials) }))
      setDraft((now) => (now === draft ? blank() : now));
  }

  const field = (name: "hits" | "trials", least: number) => (
    <label>
      {words[name]}
      <input
        ref={name === "hits" ? first : undefined}
        type="number"
        inputMode="numeric"
        required
        min={least}
        max={100000}
        value={draft[name]}
        onInput={(event) => setDraft({ ...draft, [name]: event.currentTarget.value })}
      />
    </label>
  );

  return (
    <details class="tw-real">
      <summary>{words.heading}</summary>
      <form onSubmit={submit}>
        {field("hits", 0)}
        {field("trials", 1)}
        <button
          type="submit"
          class="tw-primary"
          onClick={(event) => event.detail > 1 && event.preventDefault()}
        >
          {isKept ? words.save : words.add}
        </button>
        {isKept && (
          <button
            type="button"
            onClick={(event) => {
              keepFocusFrom(event);
              setDraft(blank());
            }}
          >
            {words.cancel}
          </button>
        )}
      </form>
      <ul>
        {entries.map(({ entry, hits, trials, label }) => (
          <li key={entry}>
            <b>{label}</b>
            <button
              type="button"
              aria-label={`${words.correct}: ${label}`}
              onClick={() => {
                setDraft({ entry, hits: String(hits), trials: String(trials) });
                first.current?.focus();
              }}
            >
              {words.correct}
            </button>
            <button
              type="button"
              aria-label={`${words.take_back}: ${label}`}
              onClick={(event) => {
                if (event.detail > 1) return; // the next set has moved under the pointer
                keepFocusFrom(event);
                void send({ type: "real", entry, hits: 0, trials: 0 });
              }}
            >
              {words.take_back}
            </button>
          </li>
        ))}
      </ul>
    </details>
  );
}
