import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Send } from "../connection";
import type { Draft, DraftMessage } from "../protocol";

/** What is in the boxes. Python hears of each change, and its echo never overwrites newer typing. */
export function useDraft(kept: Draft, send: Send<DraftMessage>) {
  const [draft, setDraft] = useState(kept);
  const state = useRef({ latest: kept, isUnsent: false, inFlight: 0 }).current;

  async function flush() {
    if (!state.isUnsent) return;
    state.isUnsent = false;
    state.inFlight += 1;
    await send({ type: "draft", ...state.latest });
    state.inFlight -= 1;
    if (!state.inFlight) void flush();
  }

  // Each message is a write to disk, so keys that come while one is on its way go together in the next.
  function change(part: Partial<Draft>) {
    state.latest = { ...state.latest, ...part };
    state.isUnsent = true;
    setDraft(state.latest);
    if (!state.inFlight) void flush();
  }

  /** Empties the box of a guess that has been marked, unless the student has typed on since. */
  function forget(guess: string) {
    if (state.latest.guess === guess) change({ guess: "" });
  }

  useLayoutEffect(() => {
    if (state.inFlight || state.isUnsent) return;
    state.latest = kept;
    setDraft(kept);
  }, [kept]);

  return { draft, change, flush, forget };
}
