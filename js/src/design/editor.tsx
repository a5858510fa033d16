import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { paint } from "../nodes";
import type { DesignButtonMessage, DesignMenu, DesignMessage, DesignWords, EditorScene } from "../protocol";
import { Icon, keepFocusFrom, type PlainProps } from "../shell";
import { Comparison } from "./comparison";
import { Figures } from "./figures";
import { Ring } from "./ring";

interface Props extends PlainProps<EditorScene, DesignMessage> {
  words: DesignWords;
  children?: ComponentChildren;
}

/** `children` go at the end of the row of buttons. */
export function Editor({ scene, words, send, children }: Props) {
  const [renewals, setRenewals] = useState(0);
  const [isComparing, setComparing] = useState(false);
  const hasAsked = useRef(false);
  const comparison = useRef<HTMLDivElement>(null);

  // Not `disabled`, which would drop the focus and give the next key to Jupyter.
  const pressing = (type: DesignButtonMessage["type"], isEnabled: boolean) => ({
    "aria-disabled": !isEnabled,
    onClick: () => isEnabled && send({ type }),
  });

  const iconButton = (
    type: "undo" | "redo" | "add_tile" | "remove_tile",
    isEnabled: boolean,
    path: string,
  ) => (
    <button
      type="button"
      class="tw-icon"
      title={words[type]}
      aria-label={words[type]}
      {...pressing(type, isEnabled)}
    >
      <Icon path={path} />
    </button>
  );

  const select = ({ name, label, choices, chosen }: DesignMenu) => (
    <select
      key={name}
      aria-label={label}
      onChange={(event) => send({ type: "menu", name, choice: event.currentTarget.selectedIndex })}
      value={choices[chosen]}
    >
      {choices.map((choice) => (
        <option key={choice} value={choice}>
          {choice}
        </option>
      ))}
    </select>
  );

  function measureAgain() {
    setRenewals(renewals + 1); // the figures start afresh, even if asking for them had failed
    void send({ type: "again" });
  }

  async function compare() {
    if (scene.problem || isComparing) return;
    hasAsked.current = true;
    setComparing(true);
    await send({ type: "compare" });
    setComparing(false);
  }

  // The wait and then the table show below the menus, which may be off the screen.
  useEffect(() => {
    if (hasAsked.current) comparison.current?.scrollIntoView({ block: "nearest" });
  }, [isComparing]);

  function play(event: MouseEvent) {
    if (scene.problem) return;
    keepFocusFrom(event);
    void send({ type: "play" });
  }

  return (
    <div class="tw-design-editor">
      <div class="tw-design-table">
        <fieldset class="tw-design-row" aria-label={words.tools}>
          {scene.tools.map(({ key, label, icon, isChosen }) => (
            <button
              key={key}
              type="button"
              class={icon ? "tw-design-chip" : undefined}
              title={icon ? label : undefined}
              aria-label={label}
              aria-pressed={isChosen}
              onClick={() => send({ type: "tool", key })}
            >
              {icon ? paint(icon) : label}
            </button>
          ))}
        </fieldset>
        <p class="tw-design-hint" aria-live="polite">
          {scene.hint}
        </p>
        <Ring scene={scene} label={words.ring} onSpace={(space) => send({ type: "space", space })} />
      </div>
      <div class="tw-design-side">
        <div class="tw-design-row">
          <button
            type="button"
            class="tw-primary tw-design-play"
            aria-disabled={!!scene.problem}
            onClick={play}
          >
            {words.play}
          </button>
          {iconButton("undo", scene.canUndo, "M8 4L3 9l5 5M3 9h11a6 6 0 0 1 0 12h-3")}
          {iconButton("redo", scene.canRedo, "M16 4l5 5-5 5M21 9H10a6 6 0 0 0 0 12h3")}
          <button type="button" {...pressing("reset", scene.canReset)}>
            {words.reset}
          </button>
          {children}
        </div>
        <div class="tw-design-row tw-design-measuring">
          <button type="button" onClick={measureAgain}>
            {words.again}
          </button>
          <button type="button" aria-disabled={!!scene.problem || isComparing} onClick={compare}>
            {words.compare}
          </button>
          <button type="button" {...pressing("solve", !scene.problem)}>
            {words.solve}
          </button>
        </div>
        <div class="tw-design-outcome">
          {scene.problem ? (
            <p class="tw-design-problem" role="alert">
              {scene.problem}
            </p>
          ) : (
            <Figures key={renewals} figures={scene.figures} code={scene.code} words={words} send={send} />
          )}
        </div>
        <fieldset class="tw-design-row tw-design-tiles">
          <legend>{words.tiles}</legend>
          {scene.tiles.map(select)}
          {iconButton("remove_tile", scene.canRemoveTile, "M4 12h16")}
          {iconButton("add_tile", scene.canAddTile, "M4 12h16M12 4v16")}
        </fieldset>
      </div>
      <div class="tw-design-menus">
        {scene.menus.map((menu) => (
          // biome-ignore lint/a11y/noLabelWithoutControl: `select` makes it
          <label key={menu.name} data-is-changed={menu.isChanged}>
            <span>{menu.label}</span>
            {select(menu)}
          </label>
        ))}
      </div>
      {scene.code && <Code code={scene.code} words={words} />}
      <p class="tw-design-measured-on tw-muted">{scene.figures.measuredOn}</p>
      <div class="tw-design-comparison" ref={comparison} aria-live="polite">
        {isComparing ? words.comparing : scene.comparison && <Comparison comparison={scene.comparison} />}
      </div>
    </div>
  );
}

function Code({ code, words }: { code: string; words: DesignWords }) {
  const line = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState("");

  async function copy() {
    if (line.current) getSelection()?.selectAllChildren(line.current);
    // A school's own server is often plain http, where there is no clipboard API.
    const written = await navigator.clipboard?.writeText(code).then(
      () => true,
      () => false,
    );
    if (written || document.execCommand("copy")) setCopied(code);
  }

  return (
    <div class="tw-design-code">
      <code ref={line}>{code}</code>
      <button type="button" onClick={copy}>
        {copied === code ? words.copied : words.copy}
      </button>
    </div>
  );
}
