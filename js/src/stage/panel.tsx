import type { ComponentType } from "preact";
import type { AskClassMessage, Command } from "../protocol";
import { keepFocusFrom, type ViewProps } from "../shell";
import { Stage } from "./stage";

/** While a room is open a view gains "Ask the class", and once that is pressed it gives way to the stage. */
export function withClass<Scene, Message>(View: ComponentType<ViewProps<Scene, Message>>) {
  return function WithClass({ scene, send }: ViewProps<Scene, Message | AskClassMessage | Command>) {
    const { room } = scene;
    const notice = room?.notice && <p class="tw-notice">{room.notice}</p>;
    const className = room && <p class="tw-class-name">{room.className}</p>;
    if (room?.stage) {
      return (
        <>
          {className}
          <Stage stage={room.stage} joining={room.joining} scene={scene} send={send} />
          {notice}
        </>
      );
    }

    function ask(event: MouseEvent) {
      keepFocusFrom(event);
      void send({ type: "ask_class" });
    }
    return (
      <>
        {room?.ask && (
          <div class="tw-ask-row">
            <button type="button" class="tw-primary tw-ask-class" onClick={ask}>
              {room.ask}
            </button>
            {className}
          </div>
        )}
        <View scene={scene} send={send} />
      </>
    );
  };
}
