import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { SharedBoard } from "../protocol";
import { OddsTable } from "./odds";
import { Status, usePlay } from "./play";
import { Players } from "./players";
import { SoundButton } from "./sound";
import { Tabletop } from "./tabletop";

interface Props {
  board: SharedBoard;
  act(action: string): void;
  children?: ComponentChildren;
}

/** The board of a room's game, on the projector and on the phones. `children` go beside the tabletop. */
export function Game({ board, act, children }: Props) {
  const play = usePlay(board, act);
  const { root, frame, isWaiting, preview, pinned, setPinned, liftByLetter } = play;
  // They may tell how the move came out.
  const beside = useRef(children);
  if (!isWaiting) beside.current = children;
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: shortcuts for the buttons inside
    <div
      class="tw-board tw-shared"
      ref={root}
      tabIndex={-1}
      onKeyDown={liftByLetter}
      {...play.handlers}
      data-is-waiting={isWaiting}
      data-turn={board.revision}
    >
      <Status frame={frame} isWaiting={isWaiting} act={act} />
      <Tabletop {...play.table} onAct={act} />
      <div class="tw-side">
        {beside.current}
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
      <Players players={frame.players} />
      <div class="tw-controls">
        <SoundButton label={board.sound} />
      </div>
    </div>
  );
}
