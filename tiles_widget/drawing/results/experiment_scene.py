"""What an experiment shows: its sentences and its chart, live or as a still."""

from fractions import Fraction
from typing import Any, TypedDict

from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import Node
from tiles_widget.probability.expressions import EVERY_TILE, Fact
from tiles_widget.probability.trials import Trials
from tiles_widget.probability.wording import value_text
from tiles_widget.text import number, percent, say
from tiles_widget.text.numbers import all_forms

from .charts import CHART_HEIGHT, CHART_WIDTH, trials_chart
from .workbench import context

_BATCH_SIZES = (1, 10, 100, 10_000)
_NARROW_BAND = 0.01


class BatchButton(TypedDict):
    count: int
    label: str


class ExperimentScene(TypedDict):
    """`band` says whether the result is a likely one, and `latest` what came up in the last trial."""

    title: str
    context: str
    batches: list[BatchButton]
    restart: str
    chart: Node
    result: str
    exact: str
    band: str
    latest: str


def experiment_scene(trials: Trials, lang: str, *, show_exact: bool = True) -> ExperimentScene:
    question = trials.question
    result, band, latest = say("experiment.none_yet", lang), "", ""
    if trials.count:
        result, band = _result_and_band(trials, lang)
        latest = _latest(trials, lang)
    exact = say("experiment.exact", lang, value=all_forms(trials.exact, lang, question.kind == "p"))
    chart_label = say("experiment.chart" if show_exact else "experiment.chart_so_far", lang)
    if not show_exact:
        exact, band = "", say("experiment.exact_later", lang)
    return {
        "title": question.text(lang),
        "context": context(question.setting, lang, question.quantity),
        "batches": [batch(size, lang) for size in _BATCH_SIZES],
        "restart": say("experiment.restart", lang),
        "chart": trials_chart(trials, lang, chart_label, show_exact=show_exact),
        "result": result,
        "exact": exact,
        "band": band,
        "latest": latest,
    }


def experiment_still(scene: ExperimentScene) -> Node:
    sheet = Sheet(CHART_WIDTH)
    sheet.write(scene["title"], 18, bold=True)
    for words in (scene["context"], scene["result"], scene["exact"], scene["band"]):
        sheet.write(words)
    sheet.place([scene["chart"]], CHART_HEIGHT, "")
    return sheet.card()


def batch(size: int, lang: str) -> BatchButton:
    return {"count": size, "label": say("experiment.run", lang, count=number(size, lang))}


def _result_and_band(trials: Trials, lang: str) -> tuple[str, str]:
    kind = trials.question.kind
    low, high = trials.band(trials.count)

    def written(value: float | Fraction) -> str:
        if kind == "p":
            return percent(value, lang, 1 if high - low > _NARROW_BAND else 2)
        return number(value, lang, 2)

    counts = {
        "hits": number(trials.total, lang),
        "count": number(trials.count, lang),
        "share": say(f"experiment.share_{kind}", lang),
    }
    frequency = Fraction(trials.total, trials.count)
    verdict = "experiment.inside" if low <= trials.average(trials.count) <= high else "experiment.outside"
    return (
        say(f"experiment.result_{kind}", lang, value=written(frequency), **counts),
        say(verdict, lang, low=written(low), high=written(high), **counts),
    )


def _latest(trials: Trials, lang: str) -> str:
    question = trials.question
    facts, value = trials.trial(trials.count - 1)
    told = [_came_up(fact, facts[fact], lang) for fact in sorted(facts, key=str)]
    fact_is_the_value = question.kind == "mean" and question.quantity.op == "fact" and len(told) == 1
    key = "experiment.latest_fact" if fact_is_the_value else "experiment.latest"
    return say(key, lang, facts=", ".join(told), value=value_text(value, lang))


def _came_up(fact: Fact, value: Any, lang: str) -> str:
    if fact == EVERY_TILE:
        return " ".join(str(tile) for tile in value)
    if fact.name == "tile":
        return f"{fact.stage} = {value}"
    key = f"events.short_not_{fact.name}" if value is False else f"events.short_{fact.name}"
    which_move = say("ask.level_int", lang, stage=fact.stage)
    return f"{which_move}: {say(key, lang, value=value_text(value, lang))}"
