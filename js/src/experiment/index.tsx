import { paint } from "../nodes";
import type { ExperimentMessage, ExperimentScene } from "../protocol";
import { ProjectorButton, type ViewProps, widget } from "../shell";
import "./experiment.css";

function Experiment({ scene, send }: ViewProps<ExperimentScene, ExperimentMessage>) {
  return (
    <div class="tw-experiment">
      <h3>{scene.title}</h3>
      <p class="tw-muted">{scene.context}</p>
      <div class="tw-batches">
        {scene.batches.map(({ count, label }) => (
          <button key={count} type="button" class="tw-primary" onClick={() => send({ type: "run", count })}>
            {label}
          </button>
        ))}
        <button type="button" onClick={() => send({ type: "restart" })}>
          {scene.restart}
        </button>
        <ProjectorButton scene={scene} />
      </div>
      <p class="tw-figures">
        <b role="status">{scene.result}</b> <b class="tw-exact">{scene.exact}</b>
      </p>
      {paint(scene.chart)}
      <p class="tw-latest">{scene.latest}</p>
      <p class="tw-muted">{scene.band}</p>
    </div>
  );
}

export default widget(Experiment);
