import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Game } from "../board/shared";
import type { Send } from "../connection";
import { Experiment } from "../experiment/view";
import { Screen } from "../lesson/screen";
import { StepBar } from "../lesson/steps";
import { paint } from "../nodes";
import { Prediction } from "../prediction/view";
import type {
  Draft,
  PhoneScene,
  PhoneWords,
  PredictionMessage,
  PredictionScene,
  ScreenScene,
  SeatPanel,
  SharedBoard,
  WalkMessage,
} from "../protocol";
import type { Link } from "./link";
import { recall, remember } from "./storage";

interface Props {
  scene: PhoneScene;
  link: Link;
}

const MOST_DRAFTS = 30;

const addressed = ({ activity, turn }: PhoneScene) => ({ activity, turn });

export function Activity(props: Props) {
  const { screen, steps, question, experiment } = props.scene;
  if (!screen) return steps ? <OwnSteps {...props} /> : <OfTheClass {...props} />;
  if (!question && !experiment) return <OwnScreen screen={screen} {...props} />;
  return (
    <Screen screen={screen} send={async () => false}>
      <OfTheClass {...props} />
    </Screen>
  );
}

function OwnSteps({ scene, link }: Props) {
  const { steps } = scene;
  return (
    steps && (
      <StepBar
        steps={steps}
        send={({ screen }) => link.respond({ type: "go", ...addressed(scene), screen })}
      />
    )
  );
}

function OwnScreen({ screen, ...props }: Props & { screen: ScreenScene }) {
  const { scene, link } = props;
  const { activity, turn, name } = scene;
  const [draft, keep] = useLocalDraft(scene, screen.index);
  useLayoutEffect(() => scrollTo(0, 0), [screen.index]);

  const send: Send<WalkMessage> = useMemo(
    () => async (sent) => {
      if (sent.type === "go") return link.respond({ type: "go", activity, turn, screen: sent.screen });
      const { message } = sent;
      if (message.type === "draft") return keep(message as unknown as Draft);
      return link.respond({ type: "work", activity, turn, screen: sent.screen, message });
    },
    [activity, turn, keep],
  );

  const isAsking = screen.kind === "question" || screen.kind === "verdict";
  const shown = isAsking ? { ...screen, activity: { ...(screen.activity as object), draft } } : screen;
  return (
    <>
      <OwnSteps {...props} />
      <Screen key={name} screen={shown} send={send} owner={name} canGoBack={!!scene.steps} />
    </>
  );
}

/** What is typed stays on the phone until it is locked in. */
function useLocalDraft({ room, name, activity, turn }: PhoneScene, screen = -1) {
  const place = JSON.stringify([room, name, activity, turn, screen]);
  return useMemo(() => {
    const kept = () => recall<[string, Draft][]>("drafts", []);
    function keep({ guess, reason }: Draft) {
      const others = kept().filter(([other]) => other !== place);
      remember("drafts", [...others, [place, { guess, reason }]].slice(-MOST_DRAFTS));
      return true;
    }
    return [kept().find(([other]) => other === place)?.[1] ?? { guess: "", reason: "" }, keep] as const;
  }, [place]);
}

function OfTheClass(props: Props) {
  const { scene, link } = props;
  const { question, experiment, board, seat, activity, turn } = scene;
  useLayoutEffect(() => scrollTo(0, 0), [activity, seat?.forecast]);
  if (question) return <Question key={`${activity} ${turn}`} question={question} {...props} />;
  if (board && seat) return <Playing key={activity} board={board} seat={seat} {...props} />;
  if (!experiment) return null;
  return (
    <Experiment
      key={`${activity} ${turn} ${scene.name}`}
      scene={experiment}
      send={async (message) =>
        message.type === "real"
          ? link.respond({ ...message, ...addressed(scene) })
          : message.type === "run" &&
            link.respond({ type: "trials", ...addressed(scene), count: message.count })
      }
    />
  );
}

function Question({ scene, link, question }: Props & { question: PredictionScene }) {
  const [draft, keep] = useLocalDraft(scene);

  async function send(message: PredictionMessage) {
    if (message.type === "skip") return false;
    const { guess, reason } = message;
    if (message.type === "commit")
      return link.respond({ type: "answer", ...addressed(scene), guess, reason });
    return keep(message);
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
