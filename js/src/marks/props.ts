import type { MarksMessage, MarksScene } from "../protocol";
import type { ViewProps } from "../shell";

export type Props = ViewProps<MarksScene, MarksMessage>;
