import { useState } from "preact/hooks";
import { paint } from "../nodes";
import type { HandsPanel } from "../protocol";
import type { Order } from "./stage";

/** For those with no phone, the teacher counts hands and taps them in. */
export function Hands({ hands, order }: { hands: HandsPanel; order: Order }) {
  const [other, setOther] = useState("");

  async function add(event: SubmitEvent) {
    event.preventDefault();
    const answer = other.trim();
    setOther("");
    if (answer && !(await order("add_hands", answer, 1))) setOther(answer);
  }

  return (
    <div class="tw-hands">
      <p class="tw-muted">{hands.help}</p>
      {hands.rows.map(({ value, label, count, more, fewer }) => (
        <div class="tw-hands-row" key={value}>
          <button type="button" aria-label={fewer} onClick={() => order("add_hands", value, -1)}>
            −
          </button>
          <input
            key={count}
            type="number"
            min={0}
            aria-label={value}
            defaultValue={count}
            onFocus={(event) => event.currentTarget.select()}
            onChange={(event) => order("set_hands", value, Number(event.currentTarget.value))}
          />
          <button type="button" aria-label={more} onClick={() => order("add_hands", value, 1)}>
            +
          </button>
          <b>{paint(label)}</b>
        </div>
      ))}
      {hands.other && (
        <form class="tw-hands-row" onSubmit={add}>
          <input
            type="text"
            aria-label={hands.other}
            placeholder={hands.other}
            value={other}
            onInput={(event) => setOther(event.currentTarget.value)}
          />
          <button type="submit">{hands.add}</button>
        </form>
      )}
    </div>
  );
}
