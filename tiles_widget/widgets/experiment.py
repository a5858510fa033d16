"""Experiment beside theory: seeded trials of a question, against its exact answer."""

from fractions import Fraction
from typing import Any

from tiles_widget.drawing.results.charts import CHART_HEIGHT, CHART_WIDTH, trials_chart
from tiles_widget.drawing.results.workbench import context
from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import Node
from tiles_widget.engine.chance import checked_seed
from tiles_widget.game.game import Game
from tiles_widget.probability.answers import Answer, question_id
from tiles_widget.probability.belief import Belief
from tiles_widget.probability.expressions import EVERY_TILE, Askable, Event, Quantity
from tiles_widget.probability.trials import Trials
from tiles_widget.probability.wording import value_text
from tiles_widget.support.errors import WrongType, shown
from tiles_widget.text import number, percent, say
from tiles_widget.text.numbers import all_forms

from .live import LiveWidget

_BATCHES = (1, 10, 100, 10_000)


class Experiment(LiveWidget):
    _bundle = "experiment"

    def __init__(self, trials: Trials, lang: str | None) -> None:
        self._run = trials
        super().__init__(lang)

    @property
    def trials(self) -> int:
        return self._run.count

    @property
    def hits(self) -> int | Fraction:
        """In how many trials the event happened. For a mean, the sum of the values that came up."""
        return self._run.total

    @property
    def frequency(self) -> Fraction | None:
        """`hits` over `trials`, or None before the first trial."""
        return Fraction(self.hits, self.trials) if self.trials else None

    @property
    def exact(self) -> Answer:
        return self._run.exact

    @property
    def question_id(self) -> str:
        return question_id(self.exact, self._run.question)

    def run(self, trials: int) -> None:
        """Add this many trials."""
        with self._lock:
            self._run.run(trials)
            self._redraw()

    def restart(self) -> None:
        with self._lock:
            self._run.restart()
            self._redraw()

    def _handle(self, message: dict[str, Any]) -> None:
        if message.get("type") == "run":
            self.run(message.get("count", 1))
        elif message.get("type") == "restart":
            self.restart()

    def _draw(self) -> dict[str, Any]:
        lang, question, sentences = self.lang, self._run.question, self._sentences()
        sizes = [(count, number(count, lang)) for count in _BATCHES]
        return {
            "title": question.text(lang),
            "context": context(question.setting, lang, question.quantity),
            "batches": [{"count": n, "label": say("experiment.run", lang, count=size)} for n, size in sizes],
            "restart": say("experiment.restart", lang),
            "chart": trials_chart(self._run, lang, say("experiment.chart", lang)),
            **sentences,
        }

    def _sentences(self) -> dict[str, str]:
        lang, run, kind = self.lang, self._run, self._run.question.kind
        exact = say("experiment.exact", lang, value=all_forms(run.exact, lang, kind == "p"))
        if self.frequency is None:
            return {"result": say("experiment.none_yet", lang), "exact": exact, "band": "", "latest": ""}
        low, high = run.band(run.count)
        inside = low <= run.average(run.count) <= high
        value, start, end = (
            percent(x, lang, 1 if high - low > 0.01 else 2) if kind == "p" else number(x, lang, 2)
            for x in (self.frequency, low, high)
        )
        counts = {"hits": number(self.hits, lang), "count": number(run.count, lang)}
        counts["share"] = say(f"experiment.share_{kind}", lang)
        return {
            "result": say(f"experiment.result_{kind}", lang, value=value, **counts),
            "exact": exact,
            "band": say(
                f"experiment.{'inside' if inside else 'outside'}", lang, low=start, high=end, **counts
            ),
            "latest": self._latest(),
        }

    def _latest(self) -> str:
        lang, (facts, value) = self.lang, self._run.trial(self.trials - 1)
        words = []
        for fact in sorted(facts, key=str):
            came = facts[fact]
            if fact.name == "tile":
                words.append(" ".join(map(str, came)) if fact == EVERY_TILE else f"{fact.stage} = {came}")
            else:
                key = f"short_{'not_' * (came is False)}{fact.name}"
                what = say(f"events.{key}", lang, value=value_text(came, lang))
                words.append(f"{say('ask.level_int', lang, stage=fact.stage)}: {what}")
        plain = self._run.question.kind == "mean" and self._run.question.quantity.op == "fact"
        key = "experiment.latest_fact" if plain and len(words) == 1 else "experiment.latest"
        return say(key, lang, facts=", ".join(words), value=value_text(value, lang))

    def _still(self) -> Node:
        sheet, scene = Sheet(CHART_WIDTH), self._draw()
        sheet.write(scene["title"], 18, bold=True)
        for name in ("context", "result", "exact", "band"):
            sheet.write(scene[name])
        sheet.place([scene["chart"]], CHART_HEIGHT, "")
        return sheet.card()


def experiment(
    question: "Answer | Askable",
    game: Game | Belief | None = None,
    *,
    trials: int = 0,
    seed: int | str | None = None,
    lang: str | None = None,
) -> Experiment:
    """Try an event in a game or belief, or any answer from `p()` or `mean()`, again and again.

    With no game it is tried at the start of one. With no seed, everyone gets trials of their own.
    """
    answer: Any = question
    if callable(question) or isinstance(question, Quantity):
        game = Game() if game is None else game
        belief = game.belief() if isinstance(game, Game) else game
        if not isinstance(belief, Belief):
            raise WrongType("experiment.what", value=shown(game))
        is_mean = isinstance(question, Quantity) and not isinstance(question, Event)
        answer, game = (belief.mean if is_mean else belief.p)(question), None
    asked = answer.question if isinstance(answer, Answer) else None
    if asked is None or asked.kind == "variance" or game is not None:
        raise WrongType("experiment.what", value=shown(question if game is None else game))
    run = Trials(asked, checked_seed(seed))
    run.run(trials)
    return Experiment(run, lang or asked.setting.lang)
