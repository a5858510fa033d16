import { Game } from "../board/shared";
import { paint } from "../nodes";
import type { SharedBoard } from "../protocol";
import { Buttons, Heading, orders, type StageProps } from "./stage";

export function GameStage(props: StageProps & { board: SharedBoard }) {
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
