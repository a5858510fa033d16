import type { ChooseMessage, ExperimentMessage, ExperimentScene } from "../protocol";
import { ProjectorButton, type ViewProps, widget } from "../shell";
import { withClass } from "../stage/panel";
import { Experiment } from "./view";

function InNotebook({ scene, send }: ViewProps<ExperimentScene, ExperimentMessage | ChooseMessage>) {
  return (
    <Experiment scene={scene} send={send}>
      <ProjectorButton scene={scene} />
    </Experiment>
  );
}

export default widget(withClass(InNotebook));
