import { Icon, ProjectorButton } from "../shell";
import type { BoardProps } from "./props";
import { SoundButton } from "./sound";

export function Toolbar({ scene, send, onSetUp }: BoardProps & { onSetUp(): void }) {
  const { words, settings } = scene;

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

  return (
    <div class="tw-row tw-toolbar">
      {!settings.locked && (["show_odds", "coach", "xray"] as const).map(toggle)}
      <button type="button" onClick={onSetUp}>
        {words.new_game}
      </button>
      {scene.setup && (
        <button type="button" onClick={(event) => event.detail <= 1 && send({ type: "save" })}>
          {words.save}
        </button>
      )}
      <button
        type="button"
        class="tw-icon"
        title={words.guide}
        aria-label={words.guide}
        aria-pressed={!!scene.guide}
        onClick={() => send({ type: "guide", page: scene.guide ? null : 0 })}
      >
        <Icon path="M7 8a5 5 0 1 1 7 4.6c-1.4 .7-2 1.4-2 3M12 21v.01" />
      </button>
      <SoundButton label={scene.sound} />
      <ProjectorButton scene={scene} />
    </div>
  );
}

export function BotControls({ scene, send }: BoardProps) {
  const { words, settings, paces } = scene;
  const pause = settings.paused ? words.resume : words.pause;
  return (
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
  );
}
