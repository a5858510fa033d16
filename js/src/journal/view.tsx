import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { copyFrom, download } from "../files";
import { mustChoose, NameForm, signIn } from "../name_form";
import type { HandInPanel, JournalMessage, JournalScene, JournalWords } from "../protocol";
import type { ViewProps } from "../shell";

type Props = ViewProps<JournalScene, JournalMessage>;

/** A control goes away with the focus in it, and the next key would be one of Jupyter's shortcuts. */
export function useKeptFocus(root: RefObject<HTMLElement | null>) {
  const hadFocus = useRef(false);
  hadFocus.current = !!root.current?.querySelector(":focus");
  useLayoutEffect(() => {
    const first = root.current?.querySelector<HTMLElement>("[name=name]") ?? root.current;
    if (hadFocus.current && !root.current?.querySelector(":focus")) first?.focus({ preventScroll: true });
  });
}

export function Journal({ scene, send, visit = "" }: Props) {
  const { choice } = scene;
  const root = useRef<HTMLDivElement>(null);
  useKeptFocus(root);
  return (
    <div class="tw-journal" ref={root} tabIndex={-1}>
      {mustChoose(choice, visit) ? (
        <>
          <h3>{scene.title}</h3>
          <NameForm choice={choice} send={send} />
        </>
      ) : (
        <Work scene={scene} send={send} />
      )}
    </div>
  );
}

function Work({ scene, send }: Props) {
  const { words } = scene;
  return (
    <>
      <div class="tw-journal-head">
        <h3>
          {scene.title} <span class="tw-student">{scene.name}</span>
        </h3>
        {scene.total > 0 && !scene.isForClass && (
          <label>
            <progress value={scene.done} max={scene.total} />
            <span role="status">{scene.progress}</span>
          </label>
        )}
      </div>
      {scene.isForClass ? (
        <p class="tw-muted">{words.of_the_class}</p>
      ) : (
        <Actions scene={scene} send={send} />
      )}
      <JournalNotes scene={scene} send={send} />
    </>
  );
}

export function JournalNotes({ scene, send }: Props) {
  const { words } = scene;
  return (
    <>
      {scene.notices.map((notice) => (
        <p key={notice} class="tw-notice">
          {notice}
        </p>
      ))}
      {scene.unnamed && (
        <div class="tw-journal-row tw-notice">
          <p>{scene.unnamed}</p>
          <button type="button" onClick={() => send({ type: "claim" })}>
            {words.claim}
          </button>
        </div>
      )}
      {scene.handIn && <HandIn panel={scene.handIn} words={words} />}
    </>
  );
}

export function Actions({ scene, send }: Props) {
  const { words } = scene;
  const [isAsking, setIsAsking] = useState(false);
  const keep = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => keep.current?.focus({ preventScroll: true }), [isAsking]);

  async function startAfresh(event: MouseEvent) {
    if (event.detail > 1) return;
    await send({ type: "afresh" });
    setIsAsking(false);
  }

  return (
    <>
      <div class="tw-journal-row">
        <button type="button" class="tw-primary" onClick={() => send({ type: "hand_in" })}>
          {words.hand_in}
        </button>
        <button type="button" onClick={() => signIn(send, "")}>
          {words.someone_else}
        </button>
        <button type="button" aria-expanded={isAsking} onClick={() => setIsAsking(true)}>
          {words.afresh}
        </button>
      </div>
      {isAsking && (
        <div class="tw-journal-row tw-notice">
          <p>{words.afresh_sure}</p>
          <button type="button" ref={keep} onClick={() => setIsAsking(false)}>
            {words.afresh_no}
          </button>
          <button type="button" onClick={startAfresh}>
            {words.afresh_yes}
          </button>
        </div>
      )}
    </>
  );
}

function HandIn({ panel, words }: { panel: HandInPanel; words: JournalWords }) {
  const box = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<string | null>(null);
  return (
    <div class="tw-hand-in">
      {panel.unanswered && <b>{panel.unanswered}</b>}
      <p>{words.how_to_hand_in}</p>
      <div class="tw-journal-row">
        <button type="button" onClick={() => download(panel.fileName, panel.content, "application/json")}>
          {words.download}
        </button>
        <button
          type="button"
          aria-live="polite"
          onClick={async () => (await copyFrom(box.current)) && setCopied(panel.code)}
        >
          {copied === panel.code ? words.copied : words.copy}
        </button>
      </div>
      <textarea ref={box} readOnly rows={2} aria-label={words.code} value={panel.code} />
    </div>
  );
}
