// The teacher's own window. This page draws it, so it needs no line of its own to the kernel.
import { render } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Send } from "../connection";
import { MARKS } from "../lesson/screen";
import { wayOf } from "../lesson/steps";
import { paint } from "../nodes";
import type { LiveScene, RoomMessage, RoomScene, TeacherScene } from "../protocol";
import { OnlyRequests } from "../room/students";
import { type DeckProps, PauseButton, Turning } from "./deck";
import { PaceForm, QuickForm } from "./forms";

/** Gives the way to open it, and whether the browser refused. */
export function useMyView(scene: RoomScene & LiveScene, send: Send<RoomMessage>) {
  const [popup, setPopup] = useState<Window | null>(null);
  const [isBlocked, setBlocked] = useState(false);

  function open(event: MouseEvent) {
    if (popup && !popup.closed) return popup.focus();
    const opened = window.open("", "", "popup,width=1000,height=700");
    setBlocked(!opened);
    if (opened) furnish(opened.document, event.currentTarget as Element, scene);
    setPopup(opened);
  }

  useEffect(() => {
    if (!popup) return;
    const close = () => popup.close();
    const forget = () => setPopup(null);
    addEventListener("pagehide", close);
    popup.addEventListener("pagehide", forget);
    return () => {
      removeEventListener("pagehide", close);
      close();
      void send({ type: "my_view", on: false, unasked: true });
    };
  }, [popup]);

  useLayoutEffect(() => {
    if (popup && !popup.closed) render(<MyView scene={scene} send={send} />, popup.document.body);
  }, [popup, scene]);

  return { open, isBlocked };
}

function furnish(page: Document, button: Element, scene: RoomScene & LiveScene) {
  page.title = scene.deckWords.my_view;
  page.documentElement.lang = scene.lang;
  const isDark = getComputedStyle(button).colorScheme === "dark";
  page.documentElement.setAttribute("data-jp-theme-light", String(!isDark));
  const sheets = (button.getRootNode() as Document).querySelectorAll("style");
  page.head.append(...[...sheets].filter((each) => each.textContent?.includes(".tw-deck")).map(copy));
  page.body.style.margin = "0";
}

const copy = (sheet: Element) => sheet.cloneNode(true);

/** It opens on top of the projector's window, so it shows nothing until she has moved it. */
function MyView({ scene, send }: Omit<DeckProps, "deck">) {
  const { deck, teacher, deckWords: words } = scene;
  const [isShown, setShown] = useState(false);
  const [error, setError] = useState("");
  const root = useRef<HTMLDivElement>(null);
  const sendHere: Send<RoomMessage> = (message) => {
    setError("");
    return send(message, setError);
  };

  function show() {
    root.current?.focus();
    setShown(true);
    void send({ type: "my_view", on: true });
  }

  function onKeyDown(event: KeyboardEvent) {
    const way = (event.target as Element).closest("form") ? null : wayOf(event);
    if (!way || !deck) return;
    event.preventDefault();
    void sendHere({ type: way, stamp: deck.stamp });
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: shortcuts for the buttons inside
    <div class="tw tw-my-view" ref={root} tabIndex={-1} onKeyDown={onKeyDown}>
      <div class="tw-notice" role="alert">
        {error || scene.warning}
      </div>
      {isShown && deck && teacher ? (
        <Panels scene={scene} deck={deck} teacher={teacher} send={sendHere} />
      ) : (
        <div class="tw-cover">
          <b>{words.my_view_help}</b>
          <button type="button" class="tw-primary" onClick={show}>
            {words.my_view_show}
          </button>
        </div>
      )}
    </div>
  );
}

function Panels({ teacher, ...props }: DeckProps & { teacher: TeacherScene }) {
  const { scene, send } = props;
  const { deckWords: words } = scene;
  const [form, setForm] = useState<"pace" | "quick" | null>(null);
  const close = () => setForm(null);
  return (
    <>
      <Turning {...props}>
        <PauseButton {...props} />
        <button type="button" onClick={() => setForm("pace")}>
          {words.own_pace}
        </button>
        <button type="button" onClick={() => setForm("quick")}>
          {words.quick}
        </button>
      </Turning>
      {form === "pace" && <PaceForm {...props} onDone={close} />}
      {form === "quick" && <QuickForm {...props} onDone={close} />}
      <div class="tw-my-columns">
        <section>
          <h3>{teacher.now}</h3>
          {teacher.answer.length > 0 && (
            <div class="tw-answer">
              {teacher.answer.map((line) => (
                <p key={line}>{paint(line)}</p>
              ))}
            </div>
          )}
          {teacher.notes && <h4>{words.notes}</h4>}
          <div class="tw-text" dangerouslySetInnerHTML={{ __html: teacher.notes }} />
          {teacher.upNext && (
            <p class="tw-note">
              <b>{words.up_next}</b> {teacher.upNext}
            </p>
          )}
          {teacher.reasons.length > 0 && <h4>{words.reasons}</h4>}
          {teacher.reasons.map(({ key, name, question, answer, reason, isQuoted }) => (
            <p key={key} class="tw-given-reason">
              <span>
                <b>
                  {question && `${question}. `}
                  {answer}:
                </b>{" "}
                “{reason}” <span class="tw-muted">{name}</span>
              </span>
              <button
                type="button"
                aria-pressed={isQuoted}
                onClick={() => send({ type: "quote", key, on: !isQuoted })}
              >
                {isQuoted ? words.unquote : words.quote}
              </button>
            </p>
          ))}
        </section>
        <section>
          <OnlyRequests requests={scene.requests} words={scene.words} send={send} />
          <h3>{scene.count}</h3>
          <WhoIsWhere teacher={teacher} />
        </section>
      </div>
    </>
  );
}

function WhoIsWhere({ teacher }: { teacher: TeacherScene }) {
  return (
    <table class="tw-who">
      <thead>
        <tr>
          <td colSpan={2} />
          {teacher.questions.map((label, place) => (
            <th key={place} scope="col">
              {label}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {teacher.students.map(({ name, isHere, where, marks, trouble }) => (
          <tr key={name} class={isHere ? undefined : "tw-muted"} data-is-stuck={!!trouble}>
            <th scope="row">{name}</th>
            <td>
              {where} {trouble && <b>{trouble}</b>}
            </td>
            {marks.map((mark, place) => (
              <td key={place} data-mark={mark}>
                {mark === "open" ? "·" : MARKS[mark]}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
