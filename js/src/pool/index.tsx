import { useEffect, useRef, useState } from "preact/hooks";
import { paint } from "../nodes";
import type { PoolMessage, PoolScene } from "../protocol";
import { ProjectorButton, type ViewProps, widget } from "../shell";
import "./pool.css";

const TYPING_PAUSE_MS = 250;

function Pool({ scene, send }: ViewProps<PoolScene, PoolMessage>) {
  const { words, problems, csv } = scene;
  // What was typed stays in the box until the kernel has it, so that no paste is lost.
  const [typed, setTyped] = useState<string | null>(null);
  const latest = useRef(typed);
  latest.current = typed;

  useEffect(() => {
    if (typed === null) return;
    const timer = setTimeout(async () => {
      if ((await send({ type: "text", text: typed })) && latest.current === typed) setTyped(null);
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, send]);

  function download() {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([csv ?? ""], { type: "text/csv" }));
    link.download = words.csv_name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  return (
    <div class="tw-pool">
      <div class="tw-paste">
        <label>
          {words.paste}
          <textarea
            rows={3}
            spellcheck={false}
            value={typed ?? scene.text}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
        </label>
        <button type="button" aria-pressed={scene.showNames} onClick={() => send({ type: "names" })}>
          {words.names}
        </button>
        <button type="button" disabled={!csv} onClick={download}>
          {words.download}
        </button>
        <ProjectorButton scene={scene} />
      </div>
      {scene.topics.length > 1 && (
        <select
          aria-label={words.topic}
          value={scene.topics.findIndex((topic) => topic.shown)}
          onChange={(event) => send({ type: "topic", index: event.currentTarget.selectedIndex })}
        >
          {scene.topics.map((topic, index) => (
            <option key={topic.label} value={index}>
              {topic.label}
            </option>
          ))}
        </select>
      )}
      <div role="status">
        {problems.length > 0 && <b>{words.left_out}</b>}
        <ul>
          {problems.map((problem) => (
            <li key={problem}>{problem}</li>
          ))}
        </ul>
      </div>
      {paint(scene.picture)}
    </div>
  );
}

export default widget(Pool);
