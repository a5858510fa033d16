import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Game } from "../board/shared";
import { Experiment } from "../experiment/view";
import { paint } from "../nodes";
import { Prediction } from "../prediction/view";
import type {
  Draft,
  PhoneScene,
  PhoneWords,
  PredictionMessage,
  PredictionScene,
  SeatPanel,
  SharedBoard,
} from "../protocol";
import type { Link } from "./link";
import { recall, remember } from "./storage";

interface Props {
  scene: PhoneScene;
  link: Link;
}

const addressed = ({ activity, turn }: PhoneScene) => ({ activity, turn });

export function Activity(props: Props) {
  const { scene, link } = props;
  const { question, experiment, board, seat, activity, turn } = scene;
  useLayoutEffect(() => scrollTo(0, 0), [activity, seat?.forecast]);
  if (question) return <Question key={`${activity} ${turn}`} question={question} {...props} />;
  if (board && seat) return <Playing key={activity} board={board} seat={seat} {...props} />;
  if (!experiment) return null;
  return (
    <Experiment
      scene={experiment}
      send={async (message) =>
        message.type === "run" && link.respond({ type: "trials", ...addressed(scene), count: message.count })
      }
    />
  );
}

function Question({ scene, link, question }: Props & { question: PredictionScene }) {
  // What is typed stays on the phone until it is locked in. One draft is enough, as there is one question.
  const place = `${scene.room} ${scene.activity} ${scene.turn}`;
  const draft = useMemo(() => {
    const kept = recall<{ place: string; draft: Draft } | null>("draft", null);
    return kept?.place === place ? kept.draft : question.draft;
  }, [place]);

  async function send(message: PredictionMessage) {
    if (message.type === "skip") return false;
    const { guess, reason } = message;
    if (message.type === "commit")
      return link.respond({ type: "answer", ...addressed(scene), guess, reason });
    remember("draft", { place, draft: { guess, reason } });
    return true;
  }

  const result = scene.result ? { ...scene.result, why: scene.why ?? null } : null;
  return <Prediction scene={{ ...question, draft, result, isKept: true }} send={send} />;
}

function Playing({ scene, link, board, seat }: Props & { board: SharedBoard; seat: SeatPanel }) {
  const vote = (action: string) => link.respond({ type: "vote", ...addressed(scene), action });
  const forecast = (percent: number) => link.respond({ type: "forecast", ...addressed(scene), percent });
  return (
    <>
      {seat.forecast ? (
        <Forecast key={scene.turn} question={seat.forecast} words={scene.words} onSend={forecast} />
      ) : (
        <p class="tw-seat" role="status" data-is-called={!!seat.note}>
          {seat.note || !seat.score.length ? seat.team : seat.score[0]} <b>{seat.note}</b>
        </p>
      )}
      {scene.calibration && paint(scene.calibration)}
      <Game board={board} act={vote}>
        {seat.score.slice(seat.note || seat.forecast ? 0 : 1).map((line) => (
          <p key={line} class="tw-score">
            {line}
          </p>
        ))}
      </Game>
    </>
  );
}

function Forecast(props: { question: string; words: PhoneWords; onSend(percent: number): void }) {
  const { question, words, onSend } = props;
  const [percent, setPercent] = useState(50);

  function submit(event: SubmitEvent) {
    event.preventDefault();
    onSend(percent);
  }

  return (
    <form class="tw-forecast" onSubmit={submit}>
      <b>{question}</b>
      <input
        type="range"
        min={0}
        max={100}
        aria-label={words.chance}
        value={percent}
        onInput={(event) => setPercent(event.currentTarget.valueAsNumber)}
      />
      <div>
        <span class="tw-muted">{words.never}</span>
        <output>{percent}%</output>
        <span class="tw-muted">{words.surely}</span>
      </div>
      <button type="submit" class="tw-primary">
        {words.send}
      </button>
      <small class="tw-muted">{words.honesty}</small>
    </form>
  );
}
