import type { RenderProps } from "@anywidget/types";
import { type ComponentType, render } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Send, type Traits, useConnection } from "./connection";
import { keepFocus, keepKeys, settleInto } from "./host";
import { mustChoose, NameForm } from "./name_form";
import type { Cover, InRoom, LiveScene, NameChoice, SignInMessage, SkipBeforeMessage } from "./protocol";

/** A view that needs no more than this runs on a phone as well as in a notebook. */
export interface PlainProps<Scene, Message> {
  scene: Scene;
  send: Send<Message>;
}

export type ViewProps<Scene, Message> = PlainProps<Scene & LiveScene & InRoom, Message> & { visit?: string };

type ShellMessage = SkipBeforeMessage | SignInMessage;

// With no name chosen, a view may not even ask for a bot's move.
const sendNothing = async () => false;

/** Turns a component into a widget. Use it as `export default widget(View)`. */
export function widget<Scene, Message>(View: ComponentType<ViewProps<Scene, Message>>) {
  type Props = RenderProps<Traits>;

  function Shell({ model }: Pick<Props, "model">) {
    const { scene, send, visit, notice, isWaiting } = useConnection<Scene, Message | ShellMessage>(model);
    const { nameChoice } = scene;
    const needsName = mustChoose(nameChoice, visit);
    // A teacher needs no name to put a question to the class.
    const isIdle = needsName && !scene.room;
    const noticeBox = useRef<HTMLDivElement>(null);
    // It answers a click, which may have been far down a widget whose top is scrolled away.
    useEffect(() => {
      const box = noticeBox.current;
      if (notice && box?.parentElement?.matches(":focus-within")) box.scrollIntoView({ block: "nearest" });
    }, [notice]);
    return (
      // biome-ignore lint/a11y/noStaticElementInteractions: it only keeps its children's events from Jupyter
      <div class="tw" lang={scene.lang} tabIndex={-1} onKeyDown={keepKeys} onMouseDown={keepFocus}>
        <div class="tw-notice" role="alert" ref={noticeBox} data-is-waiting={isWaiting}>
          {notice || scene.warning}
        </div>
        {needsName && !(scene.room?.stage && !nameChoice.name) && (
          <NameFirst choice={nameChoice} send={send} />
        )}
        {!(needsName && nameChoice.name) && (
          // A new name makes a new view, with nothing that the last student typed.
          <div class="tw-view" key={nameChoice?.name} inert={isIdle}>
            {scene.cover ? (
              <Covered cover={scene.cover} send={send} />
            ) : (
              <View scene={scene} send={isIdle ? sendNothing : send} visit={visit} />
            )}
          </div>
        )}
      </div>
    );
  }

  return {
    render({ model, el }: Props) {
      render(<Shell model={model} />, el);
      const leave = settleInto(el);
      return () => {
        leave();
        render(null, el);
      };
    },
  };
}

function NameFirst({ choice, send }: { choice: NameChoice; send: Send<SignInMessage> }) {
  const [isOpen, setIsOpen] = useState(false);
  const sendAndStay: Send<SignInMessage> = (message) => {
    root.current?.closest<HTMLElement>(".tw")?.focus({ preventScroll: true });
    return send(message);
  };
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => root.current?.querySelector("input")?.focus({ preventScroll: true }), [isOpen]);
  return (
    <div class="tw-name-first" ref={root}>
      {isOpen ? (
        <NameForm choice={choice} send={sendAndStay} />
      ) : (
        <button type="button" onClick={() => setIsOpen(true)}>
          {choice.words.give_name}
        </button>
      )}
    </div>
  );
}

function Covered({ cover, send }: { cover: Cover; send: Send<SkipBeforeMessage> }) {
  function skip(event: MouseEvent) {
    keepFocusFrom(event);
    send({ type: "skip_before" });
  }
  return (
    <div class="tw-cover">
      <b>{cover.words}</b>
      <ul class="tw-muted">
        {cover.questions.map((question) => (
          <li key={question}>{question}</li>
        ))}
      </ul>
      <button type="button" onClick={skip}>
        {cover.skip}
      </button>
    </div>
  );
}

/** For a button that is about to go. With the focus on the page, the next key would be Jupyter's. */
export function keepFocusFrom(event: Event) {
  (event.currentTarget as Element).closest<HTMLElement>(".tw")?.focus({ preventScroll: true });
}

/** Puts the widget on the whole screen, in large type. Each view places this in its own toolbar. */
export function ProjectorButton({ scene }: { scene: Partial<LiveScene> }) {
  function toggle(event: Event) {
    const root = (event.currentTarget as Element).closest(".tw");
    void (document.fullscreenElement ? document.exitFullscreen() : root?.requestFullscreen());
  }
  const label = scene.shell?.projector; // a view inside a lesson has none
  return label && document.fullscreenEnabled ? (
    <button type="button" class="tw-icon" title={label} aria-label={label} onClick={toggle}>
      <Icon path="M3 9V3h6M15 3h6v6M21 15v6h-6M9 21H3v-6" />
    </button>
  ) : null;
}

export function Icon({ path }: { path: string }) {
  return (
    <svg viewBox="0 0 24 24" aria-hidden="true">
      <path d={path} />
    </svg>
  );
}
