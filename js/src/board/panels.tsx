import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { paint } from "../nodes";
import type { BoardProps } from "./props";
import "./panels.css";

/** The odds, and tabs for whatever else Python pins beside the board. */
export function Panels({ scene, send, children }: BoardProps & { children: ComponentChildren }) {
  const { panels } = scene;
  const [chosen, setChosen] = useState<string | null>(null);
  const known = useRef<string[]>([]);
  const added = panels.find(({ key }) => !known.current.includes(key));
  known.current = panels.map(({ key }) => key);
  if (added) setChosen(added.key);
  const open = added ?? panels.find(({ key }) => key === chosen);

  function jump(event: Event) {
    const step = (event.target as Element).closest<HTMLElement>("[data-goto]")?.dataset.goto;
    if (step) send({ type: "goto", step: Number(step) });
  }

  return (
    <>
      {panels.length > 0 && (
        <div class="tw-row tw-tabs">
          {[{ key: "", title: scene.words.show_odds }, ...panels].map(({ key, title }) => (
            <button
              key={key}
              type="button"
              aria-current={key === (open?.key ?? "")}
              onClick={() => setChosen(key)}
            >
              {title}
            </button>
          ))}
        </div>
      )}
      {open ? (
        // biome-ignore lint/a11y/useKeyWithClickEvents: the clicks come from buttons inside
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
        <section class="tw-panel" tabIndex={0} aria-label={open.title} data-panel={open.key} onClick={jump}>
          {paint(open.content)}
        </section>
      ) : (
        children
      )}
    </>
  );
}
