"""What an experiment shows: its sentences and its chart, live or as a still."""

from fractions import Fraction
from math import log, sqrt
from typing import Any, Literal, NamedTuple, TypedDict

from tiles_widget.drawing.results.charts import CHART_HEIGHT, CHART_WIDTH, invitation, trials_chart
from tiles_widget.drawing.results.workbench import context
from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import Node
from tiles_widget.probability.trials.samples import Intervals, largest_size, sample_of
from tiles_widget.probability.trials.seeded import Trials
from tiles_widget.text import number, percent, say, words
from tiles_widget.text.numbers import all_forms

from .one_trial import latest_in_words, trial_picture
from .real_trials import RealTrials
from .sample_charts import intervals_chart, values_chart

INTERVALS_SHOWN = 100
_BATCH_SIZES = (1, 10, 100, 10_000)
PHONE_BATCHES = (1, 10, 100)
SAMPLE_SIZES = (1, 2, 5, 10, 20, 30, 50, 100, 200, 500, 1000)
_LEVELS = (0.5, 0.8, 0.9, 0.95, 0.99)
_NARROW_BAND = 0.01
_USUAL_ERRORS = 3.75  # hardly any sample is further than this from the truth
_SLOW_BEAT, _SLOW_TRIAL = 1.0, 3.0  # the most seconds for one draw, and for a trial that is run alone
# The seconds for each trial of a batch that is shown: its first few, and its last.
_FIRST_BATCH, _LATER_BATCH = (1.4, 0.8, 0.45, 0.3, 0.2, 0.15), (0.3, 0.2, 0.15)
_FIRST_TRIALS, _FEW_BEATS = 10, 8

Chart = Literal["values", "average", "intervals"]


class Look(NamedTuple):
    """How an experiment is being looked at. An event has only the chart of its average."""

    chart: Chart = "values"
    level: float = 0.95
    watched: int = 0  # how many trials the latest press ran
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


class RealMessage(TypedDict):
    """A set of real trials. The same `entry` again corrects it, or with 0 trials removes it."""

    type: Literal["real"]
    entry: str
    hits: int
    trials: int


ExperimentMessage = RunMessage | RestartMessage | ChooseMessage | RealMessage


class TrialShown(TypedDict):
    """One trial's apparatus, whose moves take a `beat` each and `seconds` in all.

    Meanwhile the result is still `before`, and the chart's line is drawn as far as `reach`, from 0 to 1.
    One that `waits` has cups for the student to lift.
    """

    picture: Node
    beat: float
    seconds: float
    waits: bool
    before: str
    reach: float


class RealWords(TypedDict):
    heading: str
    hits: str
    trials: str
    add: str
    save: str
    correct: str
    take_back: str
    cancel: str


class RealEntry(TypedDict):
    entry: str
    hits: int
    trials: int
    label: str


class RealForm(TypedDict):
    words: RealWords
    entries: list[RealEntry]


class ExperimentScene(TypedDict):
    """`band` says whether the result is a likely one, and `latest` is the last trial in words.

    The view rests on the last of `shown`. It plays them all when `run` changes, unless that is empty.
    """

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
    shown: list[TrialShown]
    run: str
    real: RealForm | None
    realShare: str


def experiment_scene(
    trials: Trials,
    real: RealTrials,
    lang: str,
    *,
    show_exact: bool = True,
    look: Look = Look(),  # noqa: B008  (it cannot change)
    has_menus: bool = False,
) -> ExperimentScene:
    """Before the first trial it gives nothing away."""
    question = trials.question
    sizes = sorted({min(size, trials.most_at_once) for size in _BATCH_SIZES})
    wide, narrow = invitation(say("experiment.invitation", lang))
    scene: ExperimentScene = {
        "title": _title(trials, lang),
        "context": context(question.setting, lang, question.quantity),
        "batches": [batch(size, lang) for size in sizes],
        "restart": say("experiment.restart", lang),
        "menus": _menus(trials, look, lang, show_exact) if has_menus else [],
        "chart": wide,
        "narrowChart": narrow,
        "result": say("experiment.none_yet", lang),
        "exact": "",
        "band": "",
        "latest": "",
        "shown": trials_shown(trials, real, look.watched, lang),
        "run": f"{trials.origin[1]} {trials.count}" if look.watched else "",
        "real": real_form(real, lang) if question.kind == "p" else None,
        "realShare": "",
    }
    if not (count := trials.count + real.count):
        return scene
    scene["result"], scene["band"] = _result_and_band(trials, trials.total + real.hits, count, lang)
    if trials.count:
        scene["latest"] = latest_in_words(trials, lang)
    if real.count:
        figures = {"hits": number(real.hits, lang), "count": number(real.count, lang)}
        scene["realShare"] = say(
            "real.share", lang, value=percent(Fraction(real.hits, real.count), lang), **figures
        )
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
    _add_chart(scene, trials, real, look, lang, show_exact)
    return scene


def trials_shown(trials: Trials, real: RealTrials, watched: int, lang: str) -> list[TrialShown]:
    """Of the latest `watched` trials, the first few, each faster than the one before, and the last."""
    done = trials.count - watched
    times = (_SLOW_TRIAL,) if watched == 1 else _FIRST_BATCH if done < _FIRST_TRIALS else _LATER_BATCH
    latest = trial_picture(trials, trials.count - 1, real.count, lang)
    # Long trials could not be followed at speed, and each that is shown is played out again and sent.
    is_quick = latest[1] <= _FEW_BEATS and trials.most_at_once >= PHONE_BATCHES[-1]
    places = [*range(done, trials.count - 1)[: len(times) - 1 if is_quick else 0], trials.count - 1]
    first, last = real.running[0][1] if real.count else 1, real.count + trials.count
    total = trials.total + real.hits - sum(trials.values[done:])
    shown: list[TrialShown] = []
    for step, (place, most) in enumerate(zip(places, times, strict=False)):
        picture, beats, has_cups = (
            latest if place == places[-1] else trial_picture(trials, place, real.count, lang)
        )
        count, beat = (
            real.count + done + step,
            min(_SLOW_BEAT, most / (beats + 1)),
        )  # one more, to see how it ended
        shown.append(
            {
                "picture": picture,
                "beat": round(beat, 3),
                "seconds": round(beat * (beats + 1), 3),
                "waits": has_cups and watched == 1,
                "before": _result(trials, total, count, lang) if count else say("experiment.none_yet", lang),
                "reach": round(log(count / first) / log(last / first), 3) if count > first else 0,
            }
        )
        total += trials.values[place] if watched else 0
    return shown


def real_form(real: RealTrials, lang: str) -> RealForm:
    entries: list[RealEntry] = [
        {
            "entry": key,
            "hits": hits,
            "trials": count,
            "label": say("real.entry", lang, hits=number(hits, lang), count=number(count, lang)),
        }
        for key, (hits, count) in real.entries.items()
    ]
    return {"words": words(RealWords, "real.", lang), "entries": entries}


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


def _add_chart(
    scene: ExperimentScene, trials: Trials, real: RealTrials, look: Look, lang: str, show_exact: bool
) -> None:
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
        scene["chart"], scene["narrowChart"] = trials_chart(
            trials, lang, label, show_exact=has_theory, real=real.running
        )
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
    spread = say(
        "experiment.spread", lang, seen=_four_digits(seen**0.5, lang), exact=_four_digits(variance**0.5, lang)
    )
    return spread if trials.distribution else f"{spread} {say('experiment.no_distribution', lang)}"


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
    for line in (scene["context"], scene["result"], scene["realShare"], scene["exact"], scene["band"]):
        sheet.write(line)
    sheet.place([scene["chart"]], CHART_HEIGHT, "")
    return sheet.card()


def batch(size: int, lang: str) -> BatchButton:
    return {"count": size, "label": say("experiment.run", lang, count=number(size, lang))}


def _written(trials: Trials, value: float | Fraction, lang: str, is_fine: bool) -> str:
    if trials.question.kind == "p":
        return percent(value, lang, 2 if is_fine else 1)
    return number(value, lang, 4 if is_fine else 2)


def _result(trials: Trials, total: int | Fraction, count: int, lang: str, is_fine: bool = False) -> str:
    value = _written(trials, Fraction(total, count), lang, is_fine)
    key = f"experiment.result_{trials.question.kind}"
    return say(key, lang, value=value, hits=number(total, lang), count=number(count, lang))


def _result_and_band(trials: Trials, total: int | Fraction, count: int, lang: str) -> tuple[str, str]:
    band = trials.band(count)
    if band is None:
        return _result(trials, total, count, lang), ""
    is_fine = band[1] - band[0] <= _NARROW_BAND
    low, high = (_written(trials, edge, lang, is_fine) for edge in band)
    verdict = "experiment.inside" if band[0] <= float(total) / count <= band[1] else "experiment.outside"
    share = say(f"experiment.share_{trials.question.kind}", lang)
    likely = say(verdict, lang, low=low, high=high, count=number(count, lang), share=share)
    return _result(trials, total, count, lang, is_fine), likely
