import { useEffect, useState } from "preact/hooks";
import type { Send } from "../connection";
import type { DesignFigures, DesignWords, MeasureMessage } from "../protocol";

interface Props {
  figures: DesignFigures;
  code: string;
  words: DesignWords;
  send: Send<MeasureMessage>;
}

export function Figures({ figures: { levels, rows, verdict, note, askInMs }, code, words, send }: Props) {
  const [isAsking, setAsking] = useState(false);
  const [failedFor, setFailedFor] = useState<string | null>(null);

  // The view asks for each step after painting, and one at a time, so an edit never queues behind many.
  useEffect(() => {
    if (askInMs === null || isAsking || failedFor === code) return;
    const timer = setTimeout(async () => {
      setAsking(true);
      if (!(await send({ type: "measure" }))) setFailedFor(code);
      // A pause, so that this render is not merged with the one before.
      setTimeout(() => setAsking(false));
    }, askInMs);
    return () => clearTimeout(timer);
  }, [askInMs, isAsking, failedFor, code, send]);

  return (
    <div class="tw-design-figures" aria-busy={askInMs !== null}>
      <table>
        <thead>
          <tr>
            <th scope="col">
              <span class="tw-spoken">{words.figure}</span>
            </th>
            {levels.map((level) => (
              <th key={level} scope="col">
                {level}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, meaning, cells }) => (
            <tr key={name}>
              <th scope="row">
                {name} <small class="tw-muted">{meaning}</small>
              </th>
              {cells.map(({ ours, usual }, column) => (
                <td key={levels[column]} colSpan={levels.length / cells.length}>
                  <b>{ours}</b>
                  <small class="tw-muted" title={words.usual}>
                    <span class="tw-spoken">{words.usual}: </span>
                    {usual}
                  </small>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="tw-design-verdict" aria-live="polite">
        {verdict}
      </p>
      <p class="tw-muted tw-design-status">
        {askInMs !== null && <progress aria-hidden="true" />}
        {note}
      </p>
    </div>
  );
}
