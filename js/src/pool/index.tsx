import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Inbox } from "../inbox/inbox";
import { paint } from "../nodes";
import type { PoolMessage, PoolScene, ShowMessage } from "../protocol";
import { ProjectorButton, type ViewProps, widget } from "../shell";

const MOST_PROBLEMS_OPEN = 3;
const LEAST_WIDE = 720;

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
      <Chart scene={scene} />
    </div>
  );
}

/** Where the wide picture's type would be too small, the narrow one takes its place. */
function Chart({ scene }: { scene: PoolScene }) {
  const box = useRef<HTMLDivElement>(null);
  const [isNarrow, setNarrow] = useState(false);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setNarrow((box.current?.clientWidth || Infinity) < LEAST_WIDE));
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={box} class={isNarrow ? "tw-chart-narrow" : "tw-chart"}>
      {paint(isNarrow ? scene.narrowPicture : scene.picture)}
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
