import { useEffect, useRef, useState } from "preact/hooks";
import type { Send } from "../connection";
import type { DeskChoice, DeskHome, DeskMessage, ToolMessage } from "../protocol";
import { type Test, TestChoices, testKey } from "./test";

const TOOLS = ["guide", "sheets", "key", "hand_out", "copy"] as const;
const TEST_TOOLS = ["sheets", "key"] as const;

export interface Chosen extends Pick<ToolMessage, "className" | "lesson"> {
  isTest: boolean;
  test: Test;
}

export const NOTHING_CHOSEN: Chosen = {
  className: "",
  lesson: "1",
  isTest: false,
  test: { topics: [], problems: "", paper: "1" },
};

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
  const { className, lesson, isTest, test } = chosen;
  const isListed = classes.some(({ value }) => value === className);
  // A name that is being typed may pass through that of a listed class.
  const [isTyping, setTyping] = useState(!isListed);
  const setLesson = (lesson: string) => choose({ ...chosen, lesson });
  const [isBusy, setBusy] = useState(false);

  useEffect(() => {
    if (document.activeElement?.closest(".cm-editor")) return;
    const form = root.current;
    const first = form?.querySelector<HTMLElement>("[name=class]") ?? form?.querySelector("input");
    first?.focus({ preventScroll: true });
  }, []);
  useEffect(() => void (home.link && setLesson(home.link)), [home.link]);

  async function use(
    tool: ToolMessage["tool"],
    what = { className, lesson: isTest ? testKey(test) : lesson },
  ) {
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
    // Enter on a tick would start a test that is only half chosen.
    if (!isTest || !document.activeElement?.matches("input")) void use("start");
  }

  const tools = isTest
    ? TEST_TOOLS.map((tool) => [tool, words[`test_${tool}`]] as const)
    : TOOLS.map((tool) => [tool, words[tool]] as const);

  return (
    <form class="tw-desk" ref={root} onSubmit={start} aria-busy={isBusy}>
      <header>
        <h2>{isTest ? words.test_title : words.title}</h2>
        <button type="button" onClick={() => choose({ ...chosen, isTest: !isTest })}>
          {isTest ? words.title : words.test_title}
        </button>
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
              choose({ ...chosen, className: event.currentTarget.value });
            }}
          />
          <Choices
            name="class"
            choices={classes}
            value={isTyping ? "" : className}
            onPick={(name) => {
              setTyping(false);
              choose({ ...chosen, className: name });
            }}
          />
        </fieldset>
        {isTest ? (
          <TestChoices home={home} test={test} change={(test) => choose({ ...chosen, test })} />
        ) : (
          <fieldset>
            <legend>{words.which_lesson}</legend>
            <Choices name="lesson" choices={lessons} value={lesson} onPick={setLesson} />
          </fieldset>
        )}
      </div>
      <div class="tw-deck-row">
        <button type="submit" class="tw-primary tw-start">
          {isBusy ? (isTest ? words.test_busy : words.opening) : isTest ? words.test_start : words.start}
        </button>
        {tools.map(([tool, label]) => (
          <button
            key={tool}
            type="button"
            aria-disabled={isBusy}
            onClick={(event) => event.detail <= 1 && use(tool)}
          >
            {label}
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
      <p class="tw-muted">{isTest ? words.test_help : words.runs_it}</p>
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
