import { Inbox } from "../inbox/inbox";
import { paint } from "../nodes";
import type { PoolMessage, PoolScene, ShowMessage } from "../protocol";
import { ProjectorButton, type ViewProps, widget } from "../shell";

const MOST_PROBLEMS_OPEN = 3;

function Pool({ scene, send }: ViewProps<PoolScene, PoolMessage>) {
  const { words, problems, doubts } = scene;

  function reveal(type: ShowMessage["type"], label: string, isShown: boolean) {
    return (
      <button type="button" aria-pressed={isShown} onClick={(event) => event.detail > 1 || send({ type })}>
        {label}
      </button>
    );
  }

  return (
    <div class="tw-pool">
      <Inbox inbox={scene.inbox} send={send}>
        {reveal("names", words.names, scene.showNames)}
        {reveal("exact", words.show_exact, scene.showExact)}
        {scene.showRight !== null && reveal("right", words.show_right, scene.showRight)}
        <button
          type="button"
          disabled={!scene.canDownload}
          onClick={(event) => event.detail > 1 || send({ type: "download" })}
        >
          {words.download}
        </button>
        <ProjectorButton scene={scene} />
      </Inbox>
      {scene.topics.length > 1 && (
        <select
          aria-label={words.topic}
          value={scene.topics.findIndex((topic) => topic.shown)}
          onChange={(event) => send({ type: "topic", index: event.currentTarget.selectedIndex })}
        >
          {scene.topics.map((topic, index) => (
            <option key={index} value={index}>
              {topic.label}
            </option>
          ))}
        </select>
      )}
      <div role="status">
        {problems.length > 0 && (
          <details open={problems.length <= MOST_PROBLEMS_OPEN}>
            <summary>{scene.leftOut}</summary>
            <Lines lines={problems} />
          </details>
        )}
        <Lines lines={doubts} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: on a phone it scrolls, and keys must reach that */}
      <div class="tw-chart" tabIndex={0}>
        {paint(scene.picture)}
      </div>
    </div>
  );
}

function Lines({ lines }: { lines: string[] }) {
  return (
    <ul>
      {lines.map((line, index) => (
        <li key={index}>{line}</li>
      ))}
    </ul>
  );
}

export default widget(Pool);
