import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { encoded } from "../files";
import { ignoreSecondClick } from "../prediction/outcome";
import type { SetupScene, SetupSeat } from "../protocol";
import { Icon } from "../shell";
import type { BoardProps } from "./props";

/** Nothing changes until Start is pressed, or a file is chosen. */
export function Setup({ setup, scene, send, onClose }: BoardProps & { setup: SetupScene; onClose(): void }) {
  const { revision } = scene;
  const { words, seatNames } = setup;
  const [seats, setSeats] = useState(setup.seats);
  const [rounds, setRounds] = useState(String(setup.rounds));
  const [fair, setFair] = useState(setup.isFair);
  const [trouble, setTrouble] = useState("");
  const form = useRef<HTMLFormElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const isSending = useRef(false);
  useLayoutEffect(() => form.current?.focus({ preventScroll: true }), [seats.length]);

  async function closeAfter(sending: () => Promise<boolean>) {
    if (isSending.current) return;
    isSending.current = true;
    const wasTaken = await sending().catch(() => false);
    isSending.current = false;
    if (wasTaken) onClose();
  }

  function start(event: SubmitEvent) {
    event.preventDefault();
    void closeAfter(() => send({ type: "start", seats, rounds: Number(rounds), fair }));
  }

  function open(input: HTMLInputElement) {
    const [file] = input.files ?? [];
    setTrouble(file && file.size > setup.mostBytes ? words.too_large : "");
    if (file && file.size <= setup.mostBytes)
      void closeAfter(async () => send({ type: "open", ...(await encoded(file)) }));
    input.value = "";
  }

  const change = (place: number, part: Partial<SetupSeat>) =>
    setSeats(seats.map((seat, other) => (other === place ? { ...seat, ...part } : seat)));

  return (
    <form
      class="tw-setup"
      ref={form}
      tabIndex={-1}
      onSubmit={start}
      onKeyDown={(event) => event.key === "Escape" && onClose()}
      onClickCapture={ignoreSecondClick}
    >
      <h4>{words.title}</h4>
      {seats.map((seat, place) => (
        <div class="tw-row" key={seatNames[place]}>
          <select
            aria-label={seatNames[place]}
            value={seat.kind}
            onChange={(event) => change(place, { kind: event.currentTarget.value })}
          >
            {setup.choices.map(({ value, label }) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
          {seat.kind === "person" && (
            <input
              type="text"
              aria-label={`${words.name}: ${seatNames[place]}`}
              placeholder={words.name}
              maxLength={setup.longestName}
              value={seat.name}
              onInput={(event) => change(place, { name: event.currentTarget.value })}
            />
          )}
          <button
            type="button"
            class="tw-icon"
            title={words.remove}
            aria-label={`${words.remove}: ${seatNames[place]}`}
            disabled={seats.length === 1}
            onClick={() => setSeats(seats.filter((other) => other !== seat))}
          >
            <Icon path="M5 5l14 14M19 5L5 19" />
          </button>
        </div>
      ))}
      <div class="tw-setup-line">
        <button
          type="button"
          disabled={seats.length === seatNames.length}
          onClick={() => setSeats([...seats, { kind: "person", name: "" }])}
        >
          {words.add}
        </button>
        <label>
          {words.rounds}{" "}
          <input
            type="number"
            required
            min={1}
            max={setup.mostRounds}
            value={rounds}
            onInput={(event) => setRounds(event.currentTarget.value)}
          />
        </label>
      </div>
      {setup.mayChooseOdds &&
        [false, true].map((isFair) => (
          <label class="tw-setup-choice" key={isFair}>
            <input type="radio" name="fair" checked={fair === isFair} onChange={() => setFair(isFair)} />
            {isFair ? words.fair : words.with_odds}
          </label>
        ))}
      <div class="tw-setup-line">
        <button type="submit" class="tw-primary">
          {words.start}
        </button>
        <button type="button" onClick={onClose}>
          {words.cancel}
        </button>
      </div>
      <hr />
      <div class="tw-setup-line">
        <button type="button" onClick={() => picker.current?.click()}>
          {words.open}
        </button>
        {scene.hasLastGame && (
          <button
            type="button"
            onClick={() => closeAfter(() => send({ type: "act", action: "last_game", revision }))}
          >
            {scene.words.last_game}
          </button>
        )}
        <input type="file" hidden ref={picker} onChange={(event) => open(event.currentTarget)} />
      </div>
      {trouble && <p role="alert">{trouble}</p>}
    </form>
  );
}
