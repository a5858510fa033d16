import { useLayoutEffect, useRef } from "preact/hooks";
import type { MarksDetail } from "../protocol";
import { AboutStudent, AnswerChoices, Counts } from "./last_word";
import type { Props } from "./props";

export function Questions({ scene, send }: Props) {
  return (
    <section class="tw-marks-panel">
      <p class="tw-muted">{scene.words.choose}</p>
      {scene.columns.map(({ id, number, question, right, share, counts }) => (
        <button
          key={id}
          type="button"
          class="tw-marks-question"
          title={question}
          data-counts={counts}
          onClick={() => send({ type: "choose", kind: "question", which: id })}
        >
          <b>{number}</b>
          <span>{question}</span>
          <progress value={share} aria-hidden="true" />
          <span>{right}</span>
        </button>
      ))}
    </section>
  );
}

export function Detail({ scene, send, detail }: Props & { detail: MarksDetail }) {
  // On a narrow screen the panel lies below the grid, where a choice would seem to do nothing.
  const panel = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    panel.current?.scrollTo(0, 0);
    if (detail.kind !== "term" && panel.current?.closest(".tw")?.matches(":focus-within")) {
      panel.current.querySelector("h4")?.scrollIntoView({ block: "nearest" });
    }
  }, [detail.kind, detail.id]);

  return (
    <section class="tw-marks-panel" ref={panel} aria-label={detail.title}>
      {detail.kind !== "term" && (
        <>
          <button type="button" onClick={() => send({ type: "choose", kind: "nothing", which: "" })}>
            {scene.lesson === null ? scene.words.whole_term : scene.words.all_questions}
          </button>
          <h4>{detail.title}</h4>
        </>
      )}
      <p class="tw-muted">{detail.summary}</p>
      {detail.kind === "question" && <Counts scene={scene} send={send} question={detail.id} />}
      {detail.comment !== undefined && (
        <AboutStudent key={`${scene.lesson} ${detail.id}`} scene={scene} send={send} detail={detail} />
      )}
      {detail.sections.map(({ heading, lines }) => (
        <div key={heading}>
          <h5>{heading}</h5>
          <ul>
            {lines.map(({ mark, lead, text, notes, answer }, index) => (
              <li key={index}>
                {mark && <i data-mark={mark} role="img" aria-label={scene.legend[mark]} />}
                <div>
                  <b>{lead}</b> {text}
                  {notes.map((note, place) => (
                    <p key={place} class="tw-muted">
                      {note}
                    </p>
                  ))}
                  {answer && scene.showNames && (
                    <AnswerChoices
                      scene={scene}
                      send={send}
                      student={detail.id}
                      answer={answer}
                      label={lead}
                    />
                  )}
                </div>
              </li>
            ))}
          </ul>
        </div>
      ))}
    </section>
  );
}
