import { useEffect, useRef, useState } from "preact/hooks";
import type { ExperimentScene, TrialShown } from "../protocol";

const LIFT_MS = 900; // from lifting one cup to seeing under the others

const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Steps through the trials of the latest press. What was run before this view opened is not played. */
export function usePlaying({ run, shown }: ExperimentScene) {
  const opening = useRef(run);
  if (!run) opening.current = "";
  const isNew = !!run && run !== opening.current;
  const [place, setPlace] = useState({ run, step: 0 });
  const [lifted, setLifted] = useState("");
  const last = shown[shown.length - 1] as TrialShown;
  const waits = isNew && last.waits;
  const step = !isNew || (isStill() && !waits) ? shown.length : place.run === run ? place.step : 0;
  const playing = shown[step];

  useEffect(() => {
    if (!run) setPlace({ run, step: 0 }); // another sample size may reach the same count
    if (!playing || (waits && lifted !== run)) return;
    const ms = isStill() ? 0 : waits ? LIFT_MS : 1000 * playing.seconds;
    const timer = setTimeout(() => setPlace({ run, step: step + 1 }), ms);
    return () => clearTimeout(timer);
  }, [run, step, lifted]);

  return { playing, step, waits, onView: playing ?? last, onLift: () => setLifted(run) };
}
