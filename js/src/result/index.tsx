import type { ResultScene } from "../protocol";
import { type ViewProps, widget } from "../shell";

function Result({ scene }: ViewProps<ResultScene, never>) {
  return <div class="tw-result tw-scrolls" dangerouslySetInnerHTML={{ __html: scene.html }} />;
}

export default widget(Result);
