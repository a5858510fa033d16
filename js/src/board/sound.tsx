// Quiet sounds, made in the browser. They are off until switched on, and the browser remembers the choice.
import { useEffect, useState } from "preact/hooks";
import { Icon } from "../shell";

const KEY = "tiles_widget.sound";
const VOLUME = 0.08;
// Each note is its pitch in hertz, then when it starts and how long it lasts, in milliseconds.
const NOTES = {
  slide: [[150, 0, 220]],
  turn: [[660, 0, 110]],
  space: [[330, 0, 50]],
  take: [
    [660, 0, 120],
    [880, 90, 200],
  ],
  shuffle: [220, 180, 240, 170, 230, 190].map((pitch, index) => [pitch, index * 160, 70]),
  win: [523, 659, 784, 1047].map((pitch, index) => [pitch, index * 120, 320]),
};

export type Cue = [sound: keyof typeof NOTES, afterMs: number];

let audio: AudioContext | undefined;
let unsaved = false; // the choice, where the browser refuses to store it

function isOn() {
  try {
    return (localStorage.getItem(KEY) ?? String(unsaved)) === "true";
  } catch {
    return unsaved;
  }
}

/** Gives the way to silence what is left. */
export function play(cues: Cue[]): () => void {
  if (!cues.length || !isOn()) return () => {};
  audio ??= new AudioContext();
  // A browser is silent until the page has been clicked. Notes kept till then would all sound at once.
  if (audio.state === "suspended" && navigator.userActivation?.hasBeenActive === false) return () => {};
  void audio.resume();
  const output = new GainNode(audio);
  output.connect(audio.destination);
  for (const [sound, afterMs] of cues)
    for (const [frequency, from = 0, lasts = 0] of NOTES[sound]) {
      const start = audio.currentTime + (afterMs + from) / 1000;
      const [tone, loudness] = [
        new OscillatorNode(audio, { type: "triangle", frequency }),
        new GainNode(audio),
      ];
      loudness.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + 0.008);
      loudness.gain.exponentialRampToValueAtTime(0.0001, start + lasts / 1000);
      tone.connect(loudness).connect(output);
      tone.start(start);
      tone.stop(start + lasts / 1000);
    }
  return () => output.disconnect();
}

export function SoundButton({ label }: { label: string }) {
  const [isPressed, setPressed] = useState(isOn);
  // Every board on the page, and in other tabs, follows the one choice.
  useEffect(() => {
    const follow = () => setPressed(isOn());
    for (const name of [KEY, "storage"]) addEventListener(name, follow);
    return () => {
      for (const name of [KEY, "storage"]) removeEventListener(name, follow);
    };
  }, []);

  function toggle() {
    try {
      localStorage.setItem(KEY, String(!isPressed));
    } catch {
      unsaved = !isPressed;
    }
    dispatchEvent(new Event(KEY));
    play([["turn", 0]]);
  }

  return (
    <button
      type="button"
      class="tw-icon tw-sound"
      title={label}
      aria-label={label}
      aria-pressed={isPressed}
      onClick={toggle}
    >
      <Icon
        path={`M2 10v4h3l5 5V5l-5 5z${isPressed ? "M15 9q2 3 0 6M19 5q5 7 0 14" : "M16 9l6 6M22 9l-6 6"}`}
      />
    </button>
  );
}
