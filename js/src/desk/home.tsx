import { useEffect, useRef, useState } from "preact/hooks";
import type { Send } from "../connection";
import type { DeskChoice, DeskHome, DeskMessage, ToolMessage } from "../protocol";

const TOOLS = ["guide", "sheets", "key", "hand_out", "copy"] as const;

export type Chosen = Pick<ToolMessage, "className" | "lesson">;

interface Props {
  home: DeskHome;
  lang: string;
  send: Send<DeskMessage>;
  chosen: Chosen;
  choose(chosen: Chosen): void;
}

/** No class is chosen for her, since the last one is the likeliest mistake. */
export function Home({ home, lang, send, chosen, choose }: Props) {
  const { words, classes, lessons, resumable } = home;
  const root = useRef<HTMLFormElement>(null);
  const { className, lesson } = chosen;
  const isListed = classes.some(({ value }) => value === className);
  // A name that is being typed may pass through that of a listed class.
  const [isTyping, setTyping] = useState(!isListed);
  const setLesson = (lesson: string) => choose({ className, lesson });
  const [isBusy, setBusy] = useState(false);

  useEffect(() => {
    if (document.activeElement?.closest(".cm-editor")) return;
    const form = root.current;
    const first = form?.querySelector<HTMLElement>("[name=class]") ?? form?.querySelector("input");
    first?.focus({ preventScroll: true });
  }, []);
  useEffect(() => void (home.link && setLesson(home.link)), [home.link]);

  async function use(tool: ToolMessage["tool"], what = chosen) {
    if (isBusy) return;
    // A browser allows this only straight after a press.
    const shell = tool === "start" && what.className.trim() ? root.current?.closest(".tw") : null;
    const filling = shell?.requestFullscreen?.().catch(() => {});
    setBusy(true);
    const wasDone = await send({ type: "tool", tool, className: what.className, lesson: what.lesson });
    setBusy(false);
    await filling;
    if (!wasDone && document.fullscreenElement) void document.exitFullscreen();
  }

  function start(event: SubmitEvent) {
    event.preventDefault();
    void use("start");
  }

  return (
    <form class="tw-desk" ref={root} onSubmit={start} aria-busy={isBusy}>
      <header>
        <h2>{words.title}</h2>
        {home.languages
          .filter(({ code }) => code !== lang)
          .map(({ code, name }) => (
            <button key={code} type="button" lang={code} onClick={() => send({ type: "home", lang: code })}>
              {name}
            </button>
          ))}
      </header>
      {home.notices.map((notice) => (
        <p class="tw-notice" key={notice}>
          {notice}
        </p>
      ))}
      {resumable && (
        <button type="button" class="tw-go-on" onClick={() => use("start", resumable)}>
          {resumable.label} ›
        </button>
      )}
      <div class="tw-desk-columns">
        <fieldset>
          <legend>{words.which_class}</legend>
          <input
            type="text"
            name="new_class"
            autocomplete="off"
            aria-label={words.new_class}
            placeholder={words.new_class}
            maxLength={home.longestName}
            value={isTyping ? className : ""}
            onInput={(event) => {
              setTyping(true);
              choose({ className: event.currentTarget.value, lesson });
            }}
          />
          <Choices
            name="class"
            choices={classes}
            value={isTyping ? "" : className}
            onPick={(name) => {
              setTyping(false);
              choose({ className: name, lesson });
            }}
          />
        </fieldset>
        <fieldset>
          <legend>{words.which_lesson}</legend>
          <Choices name="lesson" choices={lessons} value={lesson} onPick={setLesson} />
        </fieldset>
      </div>
      <div class="tw-deck-row">
        <button type="submit" class="tw-primary tw-start">
          {isBusy ? words.opening : words.start}
        </button>
        {TOOLS.map((tool) => (
          <button
            key={tool}
            type="button"
            aria-disabled={isBusy}
            onClick={(event) => event.detail <= 1 && use(tool)}
          >
            {words[tool]}
          </button>
        ))}
      </div>
      <p role="status" class={home.done ? "tw-note" : undefined}>
        {home.done}{" "}
        {home.link && (
          <a href={home.link.split("/").map(encodeURIComponent).join("/")} target="_blank" rel="noreferrer">
            {home.link}
          </a>
        )}
      </p>
      <p class="tw-muted">{words.runs_it}</p>
    </form>
  );
}

function Choices(props: { name: string; choices: DeskChoice[]; value: string; onPick(value: string): void }) {
  return (
    <div>
      {props.choices.map(({ value, label, about }) => (
        <label key={value}>
          <input
            type="radio"
            name={props.name}
            checked={value === props.value}
            onChange={() => props.onPick(value)}
          />
          <span>
            {label} <small class="tw-muted">{about}</small>
          </span>
        </label>
      ))}
    </div>
  );
}
