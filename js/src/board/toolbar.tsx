import { useState } from "preact/hooks";
import { Icon, ProjectorButton } from "../shell";
import type { BoardProps } from "./props";

export function Toolbar({ scene, send }: BoardProps) {
  const { words, settings, paces, revision } = scene;
  const [confirming, setConfirming] = useState(false);

  const toggle = (name: "show_odds" | "xray" | "coach") => (
    <button
      key={name}
      type="button"
      disabled={name === "coach" && !settings.show_odds}
      aria-pressed={settings[name]}
      onClick={() => send({ type: "set", [name]: !settings[name] })}
    >
      {words[name]}
    </button>
  );

  function newGame(event: MouseEvent) {
    if (event.detail > 1) return;
    const sure = confirming || scene.timeline.last === 0;
    setConfirming(!sure);
    if (sure) send({ type: "act", action: "new_game", revision });
  }

  const pause = settings.paused ? words.resume : words.pause;
  return (
    <div class="tw-row tw-toolbar">
      {scene.hasBots && (
        <>
          <button
            type="button"
            class="tw-icon"
            title={pause}
            aria-label={pause}
            onClick={() => send({ type: "set", paused: !settings.paused })}
          >
            <Icon path={settings.paused ? "M7 4l13 8-13 8z" : "M8 5v14M16 5v14"} />
          </button>
          <select
            aria-label={words.pace}
            title={words.pace}
            value={settings.pace}
            onChange={(event) => send({ type: "set", pace: Number(event.currentTarget.value) })}
          >
            {paces.map((pace) => (
              <option key={pace.value} value={pace.value}>
                {pace.label}
              </option>
            ))}
          </select>
        </>
      )}
      {!settings.locked && (["show_odds", "coach", "xray"] as const).map(toggle)}
      <button type="button" onClick={newGame} onBlur={() => setConfirming(false)}>
        {confirming ? words.confirm_new_game : words.new_game}
      </button>
      <ProjectorButton scene={scene} />
    </div>
  );
}
