"""What an experiment shows: its sentences and its chart, live or as a still."""

from fractions import Fraction
from math import sqrt
from typing import Any, Literal, NamedTuple, TypedDict

from tiles_widget.drawing.results.charts import CHART_HEIGHT, CHART_WIDTH, invitation, trials_chart
from tiles_widget.drawing.results.workbench import context
from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import Node
from tiles_widget.probability.trials.samples import Intervals, largest_size, sample_of
from tiles_widget.probability.trials.seeded import Trials
from tiles_widget.text import number, percent, say
from tiles_widget.text.numbers import all_forms

from .one_trial import latest_as_drawn, latest_in_words
from .sample_charts import intervals_chart, values_chart

INTERVALS_SHOWN = 100
_BATCH_SIZES = (1, 10, 100, 10_000)
PHONE_BATCHES = (1, 10, 100)
SAMPLE_SIZES = (1, 2, 5, 10, 20, 30, 50, 100, 200, 500, 1000)
_LEVELS = (0.5, 0.8, 0.9, 0.95, 0.99)
_NARROW_BAND = 0.01
_USUAL_ERRORS = 3.75  # hardly any sample is further than this from the truth

Chart = Literal["values", "average", "intervals"]


class Look(NamedTuple):
    """How an experiment is being looked at. An event has only the chart of its average."""

    chart: Chart = "values"
    level: float = 0.95
    watches_a_trial: bool = False
    sizes: frozenset[int] = frozenset()  # of the samples that have been tried


class BatchButton(TypedDict):
    count: int
    label: str


class MenuOption(TypedDict):
    value: str
    label: str


class ExperimentMenu(TypedDict):
    name: Literal["chart", "size", "level"]
    label: str
    value: str
    options: list[MenuOption]


class ChooseMessage(TypedDict):
    type: Literal["choose"]
    name: Literal["chart", "size", "level"]
    value: str


class RunMessage(TypedDict):
    type: Literal["run"]
    count: int


class RestartMessage(TypedDict):
    type: Literal["restart"]


ExperimentMessage = RunMessage | RestartMessage | ChooseMessage


class ExperimentScene(TypedDict):
    """`band` says whether the result is a likely one. `latest` and `drawn` are the last trial."""

    title: str
    context: str
    batches: list[BatchButton]
    restart: str
    menus: list[ExperimentMenu]
    chart: Node
    narrowChart: Node
    result: str
    exact: str
    band: str
    latest: str
    drawn: Node | None


def experiment_scene(
    trials: Trials, lang: str, *, show_exact: bool = True, look: Look | None = None
) -> ExperimentScene:
    """Without a `look` there are no menus. Before the first trial it gives nothing away."""
    question = trials.question
    sizes = sorted({min(size, trials.most_at_once) for size in _BATCH_SIZES})
    wide, narrow = invitation(say("experiment.invitation", lang))
    scene: ExperimentScene = {
        "title": _title(trials, lang),
        "context": context(question.setting, lang, question.quantity),
        "batches": [batch(size, lang) for size in sizes],
        "restart": say("experiment.restart", lang),
        "menus": _menus(trials, look, lang, show_exact) if look else [],
        "chart": wide,
        "narrowChart": narrow,
        "result": say("experiment.none_yet", lang),
        "exact": "",
        "band": "",
        "latest": "",
        "drawn": None,
    }
    if not trials.count:
        return scene
    look = look or Look()
    scene["result"], scene["band"] = _result_and_band(trials, lang)
    scene["latest"] = latest_in_words(trials, lang)
    scene["drawn"] = latest_as_drawn(trials, lang, slowly=look.watches_a_trial)
    if trials.exact is None:
        scene["band"] = say("experiment.no_exact", lang)
    elif show_exact:
        scene["exact"] = say(
            "experiment.exact" if question.kind == "p" else "experiment.exact_mean",
            lang,
            value=all_forms(trials.exact, lang, question.kind == "p"),
        )
    else:
        scene["band"] = say("experiment.exact_later", lang)
    _add_chart(scene, trials, look, lang, show_exact)
    return scene


def _title(trials: Trials, lang: str) -> str:
    """The trials are of the quantity itself, which may well be a mean already."""
    question = trials.question
    return (
        question._replace(kind="trials")
        if question.kind == "mean" and question.quantity.sources
        else question
    ).text(lang)


def charts_of(trials: Trials, show_exact: bool) -> list[Chart]:
    if trials.question.kind == "p":
        return ["average"]
    has_truth = show_exact and trials.exact is not None and trials.variance is not None
    return (
        ["values", "average", "intervals"]
        if has_truth and sample_of(trials.question)
        else ["values", "average"]
    )


def _chart_on_view(trials: Trials, look: Look, show_exact: bool) -> Chart:
    charts = charts_of(trials, show_exact)
    return look.chart if look.chart in charts else charts[0]


def _add_chart(scene: ExperimentScene, trials: Trials, look: Look, lang: str, show_exact: bool) -> None:
    chart = _chart_on_view(trials, look, show_exact)
    if chart == "values":
        sample = sample_of(trials.question)
        reach = _USUAL_ERRORS * _widest_error(trials, look) if sample and sample.measure == "mean" else 0
        label = say("experiment.chart_values", lang)
        scene["chart"], scene["narrowChart"] = values_chart(
            trials, lang, label, show_exact=show_exact, reach=reach
        )
        if show_exact and trials.variance is not None:
            scene["band"] = _spread(trials, trials.variance, lang)
    elif chart == "average":
        has_theory = show_exact and trials.band(1) is not None
        label = say("experiment.chart" if has_theory else "experiment.chart_so_far", lang)
        scene["chart"], scene["narrowChart"] = trials_chart(trials, lang, label, show_exact=has_theory)
    else:
        _add_intervals(scene, trials, Intervals(trials, look.level), _widest_error(trials, look), lang)


def _widest_error(trials: Trials, look: Look) -> float:
    """The standard error at the smallest size tried. On that scale, larger samples are seen to narrow."""
    sample = sample_of(trials.question)
    if not sample or trials.variance is None or len(look.sizes) < 2:
        return 0
    size = sample.source.size
    error = sqrt(trials.variance) / (1 if sample.measure == "mean" else size)
    return error * sqrt(size / min(look.sizes))


def _spread(trials: Trials, variance: float, lang: str) -> str:
    mean = float(trials.total / trials.count)
    seen = sum(count * (float(value) - mean) ** 2 for value, count in trials.tally.items()) / trials.count
    words = say(
        "experiment.spread", lang, seen=_four_digits(seen**0.5, lang), exact=_four_digits(variance**0.5, lang)
    )
    return words if trials.distribution else f"{words} {say('experiment.no_distribution', lang)}"


def _four_digits(value: float, lang: str) -> str:
    return number(Fraction(f"{value:.4g}"), lang, 12)


def _add_intervals(
    scene: ExperimentScene, trials: Trials, method: Intervals, error: float, lang: str
) -> None:
    intervals = [method.around(value) for value in trials.values[-INTERVALS_SHOWN:]]
    missed = len(intervals) - sum(map(method.catches, intervals))
    of_what = "share" if method.is_of_a_share else "mean"
    level = percent(Fraction(str(method.level)), lang, 2)
    scene["result"] = say("experiment.missed", lang, missed=missed, count=len(intervals))
    scene["exact"] = say(
        f"experiment.true_{of_what}", lang, value=all_forms(method.truth, lang, method.is_of_a_share)
    )
    reach = (method.errors + _USUAL_ERRORS - 1) * error
    scene["chart"], scene["narrowChart"] = intervals_chart(
        method, intervals, INTERVALS_SHOWN, lang, scene["result"], reach
    )
    scene["band"] = say(
        f"experiment.intervals_{of_what}", lang, level=level, errors=number(method.errors, lang, 2)
    )
    if (coverage := method.coverage) is not None:
        scene["band"] += " " + say("experiment.coverage", lang, coverage=percent(round(coverage, 12), lang))


def _menus(trials: Trials, look: Look, lang: str, show_exact: bool) -> list[ExperimentMenu]:
    def menu(
        name: Literal["chart", "size", "level"], value: object, labels: dict[Any, str]
    ) -> ExperimentMenu:
        options: list[MenuOption] = [{"value": str(each), "label": label} for each, label in labels.items()]
        return {
            "name": name,
            "label": say(f"experiment.menu_{name}", lang),
            "value": str(value),
            "options": options,
        }

    charts, on_view, menus = charts_of(trials, show_exact), _chart_on_view(trials, look, show_exact), []
    if len(charts) > 1:
        menus.append(
            menu("chart", on_view, {chart: say(f"experiment.show_{chart}", lang) for chart in charts})
        )
    if sample := sample_of(trials.question):
        sizes = {sample.source.size, *(size for size in SAMPLE_SIZES if size <= largest_size(sample.source))}
        menus.append(
            menu(
                "size", sample.source.size, {size: number(size, lang) for size in sorted(sizes | look.sizes)}
            )
        )
    if on_view == "intervals":
        levels = {level: percent(Fraction(str(level)), lang, 2) for level in sorted({*_LEVELS, look.level})}
        menus.append(menu("level", look.level, levels))
    return menus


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
    kind, band = trials.question.kind, trials.band(trials.count)
    is_fine = band is not None and band[1] - band[0] <= _NARROW_BAND

    def written(value: float | Fraction) -> str:
        return (
            percent(value, lang, 2 if is_fine else 1)
            if kind == "p"
            else number(value, lang, 4 if is_fine else 2)
        )

    counts = {
        "hits": number(trials.total, lang),
        "count": number(trials.count, lang),
        "share": say(f"experiment.share_{kind}", lang),
    }
    result = say(
        f"experiment.result_{kind}", lang, value=written(Fraction(trials.total, trials.count)), **counts
    )
    if band is None:
        return result, ""
    low, high = band
    verdict = "experiment.inside" if low <= trials.average(trials.count) <= high else "experiment.outside"
    return result, say(verdict, lang, low=written(low), high=written(high), **counts)
