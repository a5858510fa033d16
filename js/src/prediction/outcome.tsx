import type { RefObject } from "preact";
import { paint } from "../nodes";
import type { PredictionResult } from "../protocol";

interface Props {
  result: PredictionResult | null;
  box: RefObject<HTMLDivElement | null>;
}

/** It is on the page even while empty, so that a screen reader speaks what arrives in it. */
export function Outcome({ result, box }: Props) {
  return (
    <>
      <div class="tw-outcome" role="status" tabIndex={-1} ref={box} data-correct={result?.correct}>
        {result && <b>{result.verdict}</b>}
        {result?.lines.map((line, index) => (
          <p key={index}>{paint(line)}</p>
        ))}
      </div>
      {result?.why && <div class="tw-why">{paint(result.why)}</div>}
    </>
  );
}

/** The first click may move things about, and the second would land on whatever is there now. */
export function ignoreSecondClick(event: MouseEvent) {
  if (event.detail > 1 && (event.target as Element).closest("button, .tw-choice")) {
    event.preventDefault();
    event.stopPropagation();
  }
}
