import { useEffect, useMemo, useState } from "preact/hooks";
import { widget } from "../shell";
import { Guide } from "./guide";
import { Lines } from "./lines";
import { SHUFFLE_MS } from "./motion";
import { OddsGrid } from "./odds";
import { Panels } from "./panels";
import { Status, usePlay } from "./play";
import { isCrowded, Players } from "./players";
import type { BoardProps } from "./props";
import { Setup } from "./setup";
import { Skill, SkillButton, useReturnToSkillButton } from "./skill";
import { Tabletop } from "./tabletop";
import { MoveList, Timeline } from "./timeline";
import { Toolbar } from "./toolbar";

// More steps than any game has. The game's own count may be out of date, as a bot can be moving.
const ALL_THE_WAY = 1_000_000;

export function Board({ scene: newest, send }: BoardProps) {
  const { revision, botDue } = newest;
  const act = (action: string) => send({ type: "act", action, revision, quiet: true });
  const play = usePlay(newest, act);
  const { root, frame: scene, isWaiting, isShuffling, preview, pinned, setPinned, liftByLetter } = play;
  const { settings, guide, reason, skill } = scene;
  const { timeline } = newest;
  const [isSettingUp, setSettingUp] = useState(false);
  useReturnToSkillButton(root, !!skill);

  // The view asks for each bot move, so the kernel never waits and needs no thread.
  useEffect(() => {
    if (!botDue || isSettingUp || isWaiting) return;
    const waitMs = (isShuffling ? SHUFFLE_MS : 0) + settings.pace * 1000;
    const timer = setTimeout(() => send({ type: "bot", revision }), waitMs);
    return () => clearTimeout(timer);
  }, [botDue, isSettingUp, revision, isWaiting, isShuffling, settings.pace, send]);

  // The table grows when the odds go, and whoever pressed the button must still see all of it.
  useEffect(() => {
    if (root.current?.matches(":focus-within")) root.current.scrollIntoView({ block: "nearest" });
  }, [settings.show_odds, isSettingUp]);

  // A phone has no set-up, so there New game deals at once.
  const newGame = () => (scene.setup ? setSettingUp(true) : act("new_game"));
  const toolbar = useMemo(
    () => <Toolbar scene={scene} send={send} onSetUp={newGame} />,
    [settings, scene.words, scene.shell, !guide, send, scene.setup ? 0 : revision],
  );

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey || isSettingUp || skill) return;
    if (event.defaultPrevented) return;
    if (event.key === "Escape" && reason) {
      const { slot, about, value } = reason;
      void send({ type: "why", slot, about, value });
    }
    const by = { ArrowLeft: -1, ArrowRight: 1, Home: -ALL_THE_WAY, End: ALL_THE_WAY }[event.key];
    if (by && !(event.target as Element).matches("select, input:not([type=checkbox])"))
      send({ type: "step", by });
    else liftByLetter(event);
  }

  // After a click on a tool, Enter must still answer the game's question, and not press that tool again.
  function giveKeysBack(event: MouseEvent) {
    const board = root.current;
    if (!board || !event.detail || !(event.target as Element).closest("button")) return;
    const asked = board.querySelector<HTMLElement>("[data-action=take], [data-action=next_round]");
    (asked ?? board).focus({ preventScroll: true });
  }

  function askAboutSpace(space: number) {
    if (!preview) return;
    setPinned(preview);
    void send({ type: "why", slot: preview, about: "space", value: space });
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: shortcuts for the buttons inside
    <div
      class="tw-board"
      ref={root}
      tabIndex={-1}
      onKeyDown={onKeyDown}
      {...play.handlers}
      data-is-waiting={isWaiting}
      data-step={timeline.step}
      data-has-odds={settings.show_odds || isSettingUp}
      data-is-crowded={isCrowded(scene.players) && !isSettingUp}
      data-is-setting-up={isSettingUp}
      data-shows-skill={!!skill}
    >
      {!isSettingUp && (
        <Status frame={scene} isWaiting={isWaiting} act={act}>
          {scene.hasLastGame && !scene.wasPlayed && (
            <button type="button" onClick={(event) => event.detail <= 1 && act("last_game")}>
              {scene.words.last_game}
            </button>
          )}
          {scene.canStudy && (
            <button type="button" onClick={(event) => event.detail <= 1 && act("study")}>
              {scene.words.study}
            </button>
          )}
          {scene.ending && <SkillButton scene={scene} send={send} />}
        </Status>
      )}
      <Tabletop
        {...play.table}
        pointers={guide?.marks}
        onAct={isSettingUp ? () => {} : act}
        onSpace={askAboutSpace}
      />
      {isSettingUp && scene.setup ? (
        <Setup setup={scene.setup} scene={scene} send={send} onClose={() => setSettingUp(false)} />
      ) : (
        <>
          <div class="tw-side">
            <Panels scene={scene} send={send} wantsOdds={reason?.words}>
              <OddsGrid scene={scene} send={send} preview={preview} pinned={pinned} onPin={setPinned} />
            </Panels>
          </div>
          <Players players={scene.players} />
          {guide && <Guide guide={guide} scene={scene} send={send} />}
          {/* biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: it only hears its buttons */}
          <div class="tw-controls" onClick={giveKeysBack}>
            <Timeline scene={scene} send={send} />
            <MoveList scene={scene} send={send} />
            {settings.show_odds && <Lines scene={scene} send={send} />}
            {toolbar}
          </div>
        </>
      )}
      {skill && <Skill skill={skill} scene={scene} send={send} />}
    </div>
  );
}

export default widget(Board);
