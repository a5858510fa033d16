import type { ComponentChildren } from "preact";
import type { SharedBoard } from "../protocol";
import { OddsTable } from "./odds";
import { Status, usePlay } from "./play";
import { Players } from "./players";
import { Tabletop } from "./tabletop";

interface Props {
  board: SharedBoard;
  act(action: string): void;
  children?: ComponentChildren;
}

/** The board of a room's game, on the projector and on the phones. `children` go beside the tabletop. */
export function Game({ board, act, children }: Props) {
  const { root, frame, preview, pinned, setPointed, setPinned, liftByLetter } = usePlay(board, act);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: shortcuts for the buttons inside
    <div
      class="tw-board tw-shared"
      ref={root}
      tabIndex={-1}
      onKeyDown={liftByLetter}
      data-turn={board.revision}
    >
      <Status frame={frame} act={act} />
      <Tabletop frame={frame} preview={preview} onPreview={setPointed} onAct={act} />
      <div class="tw-side">
        <Players players={frame.players} />
        {children}
        {frame.odds && (
          <div class="tw-odds">
            <OddsTable
              frame={frame}
              pinLabel={board.pin}
              preview={preview}
              pinned={pinned}
              onPin={setPinned}
            />
          </div>
        )}
      </div>
    </div>
  );
}
