import type { PredictionBlank, PredictionScene } from "../protocol";

// All the boxes make one guess, "(a) 3/7; (b) 1/2", which is what Python's quizzes/blanks.py reads.
function join(blanks: PredictionBlank[], parts: string[]) {
  return parts.some(Boolean) ? blanks.map(({ letter }, at) => `${letter} ${parts[at]}`).join("; ") : "";
}

function split(blanks: PredictionBlank[], guess: string) {
  const parts = guess.split(/(?:^|; )\([a-z]\) /).slice(1);
  return blanks.map(({ typed, correct }, at) => (correct ? typed : (parts[at] ?? "")));
}

/** The guess, with the answers that were right at the last try. */
export function withKept(blanks: PredictionBlank[], guess: string) {
  return join(blanks, split(blanks, guess));
}

interface Props {
  scene: PredictionScene;
  guess: string;
  change: (guess: string) => void;
}

export function Blanks({ scene, guess, change }: Props) {
  const { blanks, words } = scene;
  const parts = split(blanks, guess);

  function type(place: number, text: string) {
    const typed = parts.map((part, at) => (at === place ? text : part));
    change(join(blanks, typed));
  }

  // Enter goes on to a box that is still empty, and locks in only once there is none.
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
    const boxes = [...(event.currentTarget as HTMLElement).querySelectorAll("input")];
    const at = boxes.indexOf(event.target as HTMLInputElement);
    const empty = [...boxes.slice(at + 1), ...boxes.slice(0, at)].find((box) => !box.value.trim());
    if (!empty) return;
    event.preventDefault();
    empty.focus();
  }

  return (
    <fieldset aria-label={words.guess} onKeyDown={onKeyDown}>
      <span>
        <b>{words.guess}</b> <span class="tw-muted">{scene.forms}</span>
      </span>
      <div class="tw-blanks">
        {blanks.map(({ letter, correct }, at) => (
          <label key={letter} data-correct={correct}>
            <b>{letter}</b>
            <input
              name="guess"
              type="text"
              autocomplete="off"
              autocapitalize="off"
              maxLength={scene.longest.guess}
              readOnly={correct === true}
              value={parts[at]}
              onInput={(event) => type(at, event.currentTarget.value)}
            />
            <b>{correct === null ? "" : correct ? "✓" : "✗"}</b>
          </label>
        ))}
      </div>
    </fieldset>
  );
}
