import type { ComponentChildren } from "preact";
import { Classes } from "../classes/classes";
import { Deck } from "../deck/deck";
import { useMyView } from "../deck/my_view";
import type { RoomMessage, RoomScene } from "../protocol";
import { ProjectorButton, type ViewProps } from "../shell";
import { GameStage } from "../stage/game";
import { Stage } from "../stage/stage";
import { Join } from "./join";
import { Students } from "./students";
import { NameIt, WhichClass } from "./which_class";

const TABS = ["join", "now", "students", "class"] as const;

type Props = ViewProps<RoomScene, RoomMessage> & { children?: ComponentChildren };

/** `children` go at the start of its top row. */
export function Room({ scene, send, children }: Props) {
  const { words, stage, join, students, deck } = scene;
  const myView = useMyView(scene, send);
  const notices = scene.notices.map((notice) => (
    <p class="tw-notice" key={notice}>
      {notice}
    </p>
  ));
  if (!scene.isOpen)
    return (
      <div class="tw-room">
        {notices}
        <div>{children}</div>
      </div>
    );
  const which = scene.which && <WhichClass which={scene.which} words={words} send={send} />;
  if (deck && scene.tab === "now") {
    return (
      <>
        {which}
        {myView.isBlocked && <p class="tw-notice">{scene.deckWords.my_view_blocked}</p>}
        <Deck scene={scene} deck={deck} send={send}>
          {children}
          <button type="button" onClick={() => send({ type: "tab", tab: "students" })}>
            {words.tab_students}
          </button>
          <button type="button" onClick={myView.open}>
            {scene.deckWords.my_view}
          </button>
        </Deck>
      </>
    );
  }
  return (
    <div class="tw-room">
      <div class="tw-room-bar">
        {children}
        {TABS.map((tab) => (
          <button
            key={tab}
            data-tab={tab}
            type="button"
            aria-pressed={tab === scene.tab}
            onClick={() => send({ type: "tab", tab })}
          >
            {tab === "class"
              ? scene.classTab
              : tab === "now" && deck
                ? words.tab_lesson
                : words[`tab_${tab}`]}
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
      {which}
      {scene.needsName && <NameIt words={words} send={send} />}
      {scene.tab === "join" && notices}
      {join && scene.tab === "join" && <Join join={join} words={words} isEmpty={scene.isEmpty} send={send} />}
      {stage?.board && <GameStage stage={stage} board={stage.board} send={send} />}
      {stage && !stage.board && <Stage stage={stage} joining={scene.joining} send={send} />}
      {scene.tab === "now" && !stage && <p>{words.nothing_yet}</p>}
      {students && scene.tab === "students" && <Students students={students} words={words} send={send} />}
      {scene.classes && <Classes classes={scene.classes} send={send} />}
    </div>
  );
}
