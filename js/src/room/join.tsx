import { useEffect, useState } from "preact/hooks";
import type { Send } from "../connection";
import { paint } from "../nodes";
import type { AddressMessage, JoinPanel, RoomWords } from "../protocol";

const PATIENCE_MS = 60_000;

interface Props {
  join: JoinPanel;
  words: RoomWords;
  isEmpty: boolean;
  send: Send<AddressMessage>;
}

export function Join({ join, words, isEmpty, send }: Props) {
  // The advice unfolds by itself when a minute has brought nobody.
  const [isAdvised, setAdvised] = useState(false);
  useEffect(() => {
    setAdvised(false);
    const timer = isEmpty ? setTimeout(() => setAdvised(true), PATIENCE_MS) : undefined;
    return () => clearTimeout(timer);
  }, [isEmpty]);

  return (
    <div class="tw-join">
      {paint(join.qr)}
      <div>
        <p class="tw-class-name">
          <b>{join.className}</b>
        </p>
        <h3>{words.scan}</h3>
        <p>
          {words.or_type} <b class="tw-address">{join.address}</b>
        </p>
        <p>
          {words.code} <b class="tw-code">{join.code}</b>
        </p>
        <details open={isAdvised} onToggle={(event) => setAdvised(event.currentTarget.open)}>
          <summary>{words.nobody_connects}</summary>
          <ol>
            {join.others.length > 0 && (
              <li>
                {words.other_addresses}
                {join.others.map((address) => (
                  <button key={address} type="button" onClick={() => send({ type: "address", address })}>
                    {address}
                  </button>
                ))}
              </li>
            )}
            {join.advice.map((advice) => (
              <li key={advice}>{advice}</li>
            ))}
          </ol>
        </details>
      </div>
    </div>
  );
}
