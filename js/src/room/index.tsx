import { Game } from "../board/shared";
import { Classes } from "../classes/classes";
import { paint } from "../nodes";
import type { RoomMessage, RoomScene, SharedBoard } from "../protocol";
import { ProjectorButton, type ViewProps, widget } from "../shell";
import { Buttons, Heading, orders, Stage, type StageProps } from "../stage/stage";
import { Join } from "./join";
import { Students } from "./students";
import { NameIt, WhichClass } from "./which_class";

const TABS = ["join", "now", "students", "class"] as const;

function Room({ scene, send }: ViewProps<RoomScene, RoomMessage>) {
  const { words, stage, join, students } = scene;
  const notices = scene.notices.map((notice) => (
    <p class="tw-notice" key={notice}>
      {notice}
    </p>
  ));
  if (!scene.isOpen) return <div class="tw-room">{notices}</div>;
  return (
    <div class="tw-room">
      <div class="tw-room-bar">
        {TABS.map((tab) => (
          <button
            key={tab}
            data-tab={tab}
            type="button"
            aria-pressed={tab === scene.tab}
            onClick={() => send({ type: "tab", tab })}
          >
            {tab === "class" ? scene.classTab : words[`tab_${tab}`]}
          </button>
        ))}
        <b role="status">{scene.count}</b>
        {scene.asking && scene.tab !== "students" && (
          <button type="button" class="tw-primary" onClick={() => send({ type: "tab", tab: "students" })}>
            {scene.asking}
          </button>
        )}
        <label>
          <input
            type="checkbox"
            checked={scene.isLocked}
            onChange={(event) => send({ type: "lock", locked: event.currentTarget.checked })}
          />
          {words.lock}
        </label>
        <ProjectorButton scene={scene} />
      </div>
      {scene.which && <WhichClass which={scene.which} words={words} send={send} />}
      {scene.needsName && <NameIt words={words} send={send} />}
      {scene.tab === "join" && notices}
      {join && <Join join={join} words={words} isEmpty={scene.isEmpty} send={send} />}
      {stage?.board && <GameStage stage={stage} board={stage.board} send={send} />}
      {stage && !stage.board && <Stage stage={stage} joining={scene.joining} send={send} />}
      {scene.tab === "now" && !stage && <p>{words.nothing_yet}</p>}
      {students && <Students students={students} words={words} send={send} />}
      {scene.classes && <Classes classes={scene.classes} send={send} />}
    </div>
  );
}

function GameStage(props: StageProps & { board: SharedBoard }) {
  const { stage, board } = props;
  const order = orders(props);
  return (
    <Game key={stage.activity} board={board} act={(action) => order("act", action)}>
      <div class="tw-stage">
        <Heading stage={stage} />
        <Buttons stage={stage} order={order} />
        {stage.content.map(paint)}
      </div>
    </Game>
  );
}

export default widget(Room);
