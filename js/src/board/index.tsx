import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { widget } from "../shell";
import { useMotion } from "./motion";
import { OddsGrid } from "./odds";
import { Panels } from "./panels";
import { Players } from "./players";
import type { BoardProps } from "./props";
import { Tabletop } from "./tabletop";
import { MoveList, Timeline } from "./timeline";
import { Toolbar } from "./toolbar";
import "./board.css";

function Board({ scene, send }: BoardProps) {
  const root = useRef<HTMLDivElement>(null);
  const [frame, showingMs] = useMotion(scene, root);
  const [pointed, setPointed] = useState<string | null>(null);
  const [pinned, setPinned] = useState<string | null>(null);
  const preview = pointed && frame.landings[pointed] ? pointed : pinned;
  const { revision, botDue, settings } = scene;
  const act = (action: string) => send({ type: "act", action, revision });

  // The view asks for each bot move, so the kernel never waits and needs no thread.
  useEffect(() => {
    if (!botDue) return;
    const timer = setTimeout(() => send({ type: "bot", revision }), showingMs + settings.pace * 1000);
    return () => clearTimeout(timer);
  }, [botDue, revision, showingMs, settings.pace, send]);

  // Focus follows the game, to a question and back to the caps, unless the user is busy elsewhere.
  const wasPlaying = useRef(false);
  const asked = useRef<string | undefined>(undefined);
  wasPlaying.current = !!root.current?.querySelector(":is(.tw-table, .tw-actions) :focus");
  const question = frame.buttons.find(({ action }) => action !== "stop")?.action;
  useLayoutEffect(() => {
    const find = (selector: string) => root.current?.querySelector<HTMLElement>(selector);
    const isNewQuestion = question && question !== asked.current;
    asked.current = question;
    const target = isNewQuestion ? find(".tw-actions button") : !find(":focus") && find("[data-slot]");
    if (wasPlaying.current && target) target.focus({ preventScroll: true });
  });

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const target = event.target as Element;
    const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (by && !target.matches("input, select")) {
      send({ type: "step", by: Math.max(-scene.timeline.last, Math.min(by, scene.timeline.last)) });
    } else if (/^[a-z]$/i.test(event.key) && !event.repeat && !target.matches("select")) {
      const slot = event.key.toUpperCase();
      const cap = root.current?.querySelector<HTMLElement>(`[data-slot="${slot}"][aria-disabled="false"]`);
      cap?.focus({ preventScroll: true });
      if (cap) act(slot);
    }
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: shortcuts for the buttons inside
    <div class="tw-board" ref={root} tabIndex={-1} onKeyDown={onKeyDown} data-step={scene.timeline.step}>
      <div class="tw-status">
        <p role="status">
          <span class="tw-said">{frame.said}</span> <b class="tw-prompt">{frame.prompt}</b>
        </p>
        <div class="tw-row tw-actions">
          {frame.buttons.map(({ action, label }, index) => (
            <button
              key={action}
              type="button"
              class={index === 0 ? "tw-primary" : undefined}
              data-action={action}
              onClick={(event) => event.detail <= 1 && act(action)}
              onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
            >
              {label}
            </button>
          ))}
        </div>
      </div>
      <Tabletop frame={frame} preview={preview} onPreview={setPointed} onAct={act} />
      <div class="tw-side">
        <Players players={frame.players} />
        <Panels scene={scene} send={send}>
          <OddsGrid
            scene={scene}
            frame={frame}
            send={send}
            preview={preview}
            pinned={pinned}
            onPin={setPinned}
          />
        </Panels>
      </div>
      <div class="tw-controls">
        <Timeline scene={scene} send={send} />
        <Toolbar scene={scene} send={send} />
      </div>
      <MoveList scene={scene} send={send} />
    </div>
  );
}

export default widget(Board);
