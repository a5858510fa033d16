// A lesson on the projector. It has no name on it, and nothing in it scrolls.
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Send } from "../connection";
import { useKeptFocus } from "../journal/view";
import { Screen } from "../lesson/screen";
import { Places, wayOf } from "../lesson/steps";
import type { DeckScene, LiveScene, RoomMessage, RoomScene, WalkMessage } from "../protocol";
import { Join } from "../room/join";
import { OnlyRequests } from "../room/students";
import { ProjectorButton } from "../shell";
import { Fit } from "../stage/fit";
import { GameStage } from "../stage/game";
import { Buttons, orders, StageBody, showingOf } from "../stage/stage";
import { PaceForm, QuickForm } from "./forms";

export interface DeckProps {
  scene: RoomScene & LiveScene;
  deck: DeckScene;
  send: Send<RoomMessage>;
}

type Over = "code" | "pace" | "quick" | "requests" | null;

/** `children` are more buttons for its top row. */
export function Deck({ children, ...props }: DeckProps & { children: ComponentChildren }) {
  const { scene, deck, send } = props;
  const { stage, screen, join, deckWords: words } = scene;
  const root = useRef<HTMLDivElement>(null);
  const [over, setOver] = useState<Over>(null);
  useKeptFocus(root);
  useEffect(() => root.current?.focus({ preventScroll: true }), []);
  useEffect(() => setOver(null), [deck.stamp]);
  useEffect(() => void (over === "requests" && !scene.asking && setOver(null)), [scene.asking]);
  const sendWork = send as Send<WalkMessage>;

  function onKeyDown(event: KeyboardEvent) {
    const way = over === "pace" || over === "quick" ? null : wayOf(event);
    if (event.key === "Escape") setOver(null);
    if (!way) return;
    event.preventDefault();
    event.stopPropagation();
    if (over) setOver(null);
    else void send({ type: way, stamp: deck.stamp });
  }
  // After a click on any part of the widget, a clicker must still work.
  useEffect(() => {
    const shell = root.current?.closest<HTMLElement>(".tw");
    shell?.addEventListener("keydown", onKeyDown, true);
    return () => shell?.removeEventListener("keydown", onKeyDown, true);
  });

  const toggle = (what: Over, label: string) => (
    <button type="button" aria-pressed={over === what} onClick={() => setOver(over === what ? null : what)}>
      {label}
    </button>
  );
  const close = () => setOver(null);
  const showsCode = over === "code" || (deck.isAtTheDoor && !over);

  return (
    <div class="tw-deck" ref={root} tabIndex={-1} data-stamp={deck.stamp}>
      <div class="tw-deck-row tw-deck-top">
        {children}
        <PauseButton {...props} />
        {toggle("pace", words.own_pace)}
        {toggle("quick", words.quick)}
        <b role="status">
          {scene.asking ? toggle("requests", scene.asking) : deck.isPaused ? words.paused : scene.count}
        </b>
        {deck.corner.length > 0 && (
          <button
            type="button"
            class="tw-corner"
            title={words.show_code}
            onClick={() => setOver(over === "code" ? null : "code")}
          >
            {deck.corner[0]} <b>{deck.corner[1]}</b>
          </button>
        )}
        <ProjectorButton scene={scene} />
      </div>
      <Fit showing={`${deck.stamp} ${over} ${stage && showingOf(stage)} ${deck.quotes.length}`}>
        {over === "pace" && <PaceForm {...props} onDone={close} />}
        {over === "quick" && <QuickForm {...props} onDone={close} />}
        {over === "requests" && <OnlyRequests requests={scene.requests} words={scene.words} send={send} />}
        {showsCode && (
          <div class="tw-door-screen">
            {scene.notices.map((notice) => (
              <p class="tw-notice" key={notice}>
                {notice}
              </p>
            ))}
            <h2>{deck.title}</h2>
            {join && <Join join={join} words={scene.words} isEmpty={scene.isEmpty} send={send} />}
          </div>
        )}
        <div hidden={!!over}>
          {deck.quotes.map(({ answer, reason }) => (
            <blockquote key={answer + reason}>
              <b>{answer}:</b> “{reason}”
            </blockquote>
          ))}
          {screen && <Screen screen={screen} send={sendWork} />}
          {stage?.board && <GameStage stage={stage} board={stage.board} send={send} />}
          {stage && !stage.board && <StageBody stage={stage} send={send} />}
          {deck.spread.length > 0 && <Spread deck={deck} />}
        </div>
      </Fit>
      <Turning {...props}>
        {stage && !stage.board && <Buttons stage={stage} order={orders({ stage, send })} />}
      </Turning>
    </div>
  );
}

export function PauseButton({ scene, deck, send }: DeckProps) {
  return (
    <button
      type="button"
      aria-pressed={deck.isPaused}
      onClick={() => send({ type: "pause", on: !deck.isPaused })}
    >
      {scene.deckWords.pause}
    </button>
  );
}

/** Back and Next, with `children` between them. */
export function Turning({ scene, deck, send, children }: DeckProps & { children?: ComponentChildren }) {
  const { stamp } = deck;

  // With the focus left in the list, a clicker's arrows would jump from screen to screen.
  function jump(screen: number) {
    (document.activeElement?.closest(".tw-deck") as HTMLElement | null)?.focus({ preventScroll: true });
    void send({ type: "jump", screen });
  }

  return (
    <div class="tw-deck-row tw-turning">
      <button
        type="button"
        aria-disabled={deck.spread.length > 0}
        onClick={() => send({ type: "back", stamp })}
      >
        {scene.deckWords.back}
      </button>
      <Places label={scene.deckWords.screens} places={deck.places} at={deck.at} go={jump} />
      <div>{children}</div>
      <button
        type="button"
        class="tw-primary tw-next"
        aria-disabled={!deck.next}
        onClick={(event) =>
          event.detail <= 1 && (deck.spread.length ? jump(deck.at) : send({ type: "next", stamp }))
        }
      >
        {deck.next || "✓"}
      </button>
    </div>
  );
}

function Spread({ deck }: { deck: DeckScene }) {
  const most = Math.max(1, ...deck.spread.map(({ count }) => count));
  return (
    <ol class="tw-spread">
      {deck.spread.map(({ label, count }) => (
        <li key={label} style={{ "--share": count / most }}>
          <b>{count || ""}</b>
          <span />
          {label}
        </li>
      ))}
    </ol>
  );
}
