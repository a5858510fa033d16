import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { paint } from "../nodes";
import type { BoardProps } from "./props";

interface Props extends BoardProps {
  /** The odds come to the front whenever this is something new. */
  wantsOdds?: string;
  children: ComponentChildren;
}

/** The odds, and tabs for the questions and the coach. A panel opens when it first appears. */
export function Panels({ scene, send, wantsOdds, children }: Props) {
  const { panels, words } = scene;
  const [chosen, setChosen] = useState("");
  const known = useRef<string[]>([]);
  const added = panels.find(({ key }) => !known.current.includes(key));
  known.current = panels.map(({ key }) => key);
  if (added) setChosen(added.key);
  const hasReason = !!wantsOdds;
  useLayoutEffect(() => void (hasReason && setChosen("")), [hasReason]);
  if (!scene.settings.show_odds) return <>{children}</>;

  const others = panels.filter(({ key }) => key !== "watch");
  const tabs = [{ key: "", title: words.show_odds }, { key: "watch", title: words.watch }, ...others];
  const open = tabs.find(({ key }) => key === (added?.key ?? chosen));
  const content = panels.find(({ key }) => key === open?.key)?.content;

  function jump(event: Event) {
    const step = (event.target as Element).closest<HTMLElement>("[data-goto]")?.dataset.goto;
    if (step) send({ type: "goto", step: Number(step) });
  }

  return (
    <>
      <div class="tw-row tw-tabs">
        {tabs.map(({ key, title }) => (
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
      <div class="tw-pane" style={{ "--rows": scene.odds?.rows.length }}>
        {open?.key ? (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the clicks come from buttons inside
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls must be reachable by keyboard
          <section class="tw-panel" tabIndex={0} aria-label={open.title} data-panel={open.key} onClick={jump}>
            {content && paint(content)}
            {open.key === "watch" && <ReadyQuestions scene={scene} send={send} isEmpty={!content} />}
          </section>
        ) : (
          children
        )}
      </div>
    </>
  );
}

function ReadyQuestions({ scene, send, isEmpty }: BoardProps & { isEmpty: boolean }) {
  return (
    <div class="tw-ready">
      {isEmpty && <p class="tw-muted">{scene.words.pick_a_question}</p>}
      {scene.ready.map(({ key, label, pinned }) => (
        <label key={key}>
          <input
            type="checkbox"
            checked={pinned}
            onChange={() => send({ type: "pin", key, pinned: !pinned })}
          />
          {label}
        </label>
      ))}
    </div>
  );
}
