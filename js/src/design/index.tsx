import { useEffect, useMemo, useRef } from "preact/hooks";
import { Board } from "../board";
import type { Send } from "../connection";
import type { BoardMessage, DesignMessage, DesignScene, ForTheBoard } from "../protocol";
import { keepFocusFrom, ProjectorButton, type ViewProps, widget } from "../shell";
import { Editor } from "./editor";

export type DesignProps = ViewProps<DesignScene, DesignMessage | (BoardMessage & ForTheBoard)>;

export function Designer({ scene, send }: DesignProps) {
  const { editor, board, words } = scene;
  const root = useRef<HTMLDivElement>(null);
  const sendToBoard: Send<BoardMessage> = useMemo(
    () => (message) => send({ ...message, forBoard: true }),
    [send],
  );

  // The button that was pressed has gone, so the keyboard goes on from what took its place.
  useEffect(() => {
    if (!root.current?.closest(".tw")?.matches(":focus")) return;
    root.current.querySelector<HTMLElement>(".tw-board, .tw-design-play")?.focus({ preventScroll: true });
    root.current.scrollIntoView({ block: "nearest" });
  }, [!board]);

  function goBack(event: MouseEvent) {
    keepFocusFrom(event);
    void send({ type: "back" });
  }

  return (
    <div class="tw-design" ref={root}>
      {editor && (
        <Editor scene={editor} words={words} send={send}>
          <ProjectorButton scene={scene} />
        </Editor>
      )}
      {board && (
        <>
          <button type="button" class="tw-design-back" onClick={goBack}>
            {words.back}
          </button>
          <Board scene={{ ...scene, ...board }} send={sendToBoard} />
        </>
      )}
    </div>
  );
}

export default widget(Designer);
