import type { InitializeProps } from "@anywidget/types";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Traits } from "../connection";
import { mirrorFiles } from "../journal/storage";
import { Actions, JournalNotes, useKeptFocus } from "../journal/view";
import { mustChoose, NameForm } from "../name_form";
import type { LessonMessage, LessonScene } from "../protocol";
import { ProjectorButton, type ViewProps, widget } from "../shell";
import { Screen } from "./screen";
import { StepBar, wayOf } from "./steps";

function Lesson({ scene, send, visit = "" }: ViewProps<LessonScene, LessonMessage>) {
  const { choice, screen, steps, name } = scene;
  const root = useRef<HTMLDivElement>(null);
  useKeptFocus(root);
  useLayoutEffect(() => {
    const lesson = root.current;
    if (lesson?.matches(":focus-within") && lesson.getBoundingClientRect().top < 0) lesson.scrollIntoView();
  }, [screen?.index]);

  // Keys do not skip a question, and on a board the arrows step through the game.
  function onKeyDown(event: KeyboardEvent) {
    const way = (event.target as Element).closest(".tw-board, .tw-design") ? null : wayOf(event);
    const to = way && steps && !(way === "next" && steps.skips) ? steps[way] : null;
    if (to !== null) void send({ type: "go", screen: to });
  }

  const needsName = mustChoose(choice, visit);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: shortcuts for the buttons inside
    <div class="tw-lesson" ref={root} tabIndex={-1} onKeyDown={onKeyDown}>
      {needsName && (
        <div class="tw-journal">
          <h3>{scene.lessonTitle}</h3>
          <NameForm choice={choice} send={send} />
        </div>
      )}
      {!needsName && screen && steps && (
        <>
          <div class="tw-lesson-head">
            <b class="tw-student">{name}</b>
            <span class="tw-muted">{scene.total > 0 && scene.progress}</span>
            <ProjectorButton scene={scene} />
          </div>
          <StepBar steps={steps} send={send} />
          <Screen key={name} screen={screen} send={send} owner={name} canGoBack />
          <div class="tw-journal" data-is-due={screen.kind === "ending"}>
            <Actions scene={scene} send={send} />
            <JournalNotes scene={scene} send={send} />
          </div>
        </>
      )}
    </div>
  );
}

export default {
  ...widget(Lesson),
  initialize: ({ model }: InitializeProps<Traits>) => mirrorFiles(model),
};
