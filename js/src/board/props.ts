import type { BoardMessage, BoardScene } from "../protocol";
import type { ViewProps } from "../shell";

/** What every part of the board is given. The view knows no rule: it paints a scene and reports clicks. */
export type BoardProps = ViewProps<BoardScene, BoardMessage>;
