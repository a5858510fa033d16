import { useEffect } from "preact/hooks";
import { widget } from "../shell";
import { OddsGrid } from "./odds";
import { Panels } from "./panels";
import { Status, usePlay } from "./play";
import { Players } from "./players";
import type { BoardProps } from "./props";
import { Tabletop } from "./tabletop";
import { MoveList, Timeline } from "./timeline";
import { Toolbar } from "./toolbar";
import "./board.css";

function Board({ scene, send }: BoardProps) {
  const { revision, botDue, settings } = scene;
  const act = (action: string) => send({ type: "act", action, revision });
  const { root, frame, showingMs, preview, pinned, setPointed, setPinned, liftByLetter } = usePlay(
    scene,
    act,
  );

  // The view asks for each bot move, so the kernel never waits and needs no thread.
  useEffect(() => {
    if (!botDue) return;
    const timer = setTimeout(() => send({ type: "bot", revision }), showingMs + settings.pace * 1000);
    return () => clearTimeout(timer);
  }, [botDue, revision, showingMs, settings.pace, send]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const target = event.target as Element;
    const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (by && !target.matches("input, select")) {
      send({ type: "step", by: Math.max(-scene.timeline.last, Math.min(by, scene.timeline.last)) });
    } else {
      liftByLetter(event);
    }
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: shortcuts for the buttons inside
    <div class="tw-board" ref={root} tabIndex={-1} onKeyDown={onKeyDown} data-step={scene.timeline.step}>
      <Status frame={frame} act={act} />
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
