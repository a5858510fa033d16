import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Send } from "../connection";
import type { Draft, DraftMessage } from "../protocol";

/** What is in the boxes. Python hears of each change, and its echo never overwrites newer typing. */
export function useDraft(kept: Draft, send: Send<DraftMessage>, question: string) {
  const [draft, setDraft] = useState(kept);
  const state = useRef({ latest: kept, isUnsent: false, inFlight: 0 }).current;

  async function flush() {
    if (!state.isUnsent) return;
    state.isUnsent = false;
    state.inFlight += 1;
    const wasHeard = await send({ type: "draft", ...state.latest });
    if (!wasHeard) putAside(question, state.latest);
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

  useLayoutEffect(() => {
    const unheard = takeBack(question);
    if (unheard) change(unheard);
  }, []);

  return { draft, change, flush, forget };
}

// What is typed while the kernel is down waits in this tab, until the question's cell has run again.
const PREFIX = "tiles_widget.draft/";

function putAside(question: string, draft: Draft) {
  try {
    sessionStorage.setItem(PREFIX + question, JSON.stringify(draft));
  } catch {
    // With no storage, it at least stays in the box.
  }
}

function takeBack(question: string): Draft | null {
  try {
    const stored = sessionStorage.getItem(PREFIX + question);
    sessionStorage.removeItem(PREFIX + question);
    return stored ? JSON.parse(stored) : null;
  } catch {
    return null;
  }
}
