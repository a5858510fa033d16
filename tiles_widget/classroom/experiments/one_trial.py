"""The latest trial of an experiment, thing by thing, so that it can be watched as it is drawn."""

from collections.abc import Iterator
from typing import Any

from tiles_widget.drawing.svg import Node, el
from tiles_widget.probability.draws.stages import is_a_stage
from tiles_widget.probability.questions.expressions import EVERY_TILE, Fact, Quantity
from tiles_widget.probability.questions.sources import Source
from tiles_widget.probability.questions.wording import value_text
from tiles_widget.probability.trials.sampling import Trial
from tiles_widget.probability.trials.seeded import Trials
from tiles_widget.text import number, say

_MOST_SHOWN = 30
_SECONDS_EACH, _SECONDS_IN_ALL = 0.45, 3


def latest_in_words(trials: Trials, lang: str) -> str:
    question, trial = trials.question, trials.played(trials.count - 1)
    told = _things(trials, trial, lang)
    fact_is_the_value = question.kind == "mean" and question.quantity.op == "fact" and len(told) == 1
    key = "experiment.latest_fact" if fact_is_the_value else "experiment.latest"
    return say(key, lang, facts=", ".join(told), value=value_text(trial.value, lang))


def latest_as_drawn(trials: Trials, lang: str, *, slowly: bool) -> Node:
    """`slowly` makes the things appear one after another. The key starts that afresh for each trial."""
    trial = trials.played(trials.count - 1)
    things = [el("span", thing, class_="tw-thing") for thing in _things(trials, trial, lang)]
    shown = [*things, el("b", say("experiment.result", lang, value=value_text(trial.value, lang)))]
    apart = min(_SECONDS_EACH, _SECONDS_IN_ALL / len(shown))
    if slowly:
        for place, (_tag, attributes, _children) in enumerate(shown):
            attributes["style"] = f"animation:tw-drawn 0.3s {place * apart:.2f}s backwards"
    heading = el("span", say("experiment.trial", lang, count=number(trials.count, lang)))
    return el(
        "p", heading, *shown, class_="tw-trial", aria_hidden="true", key=f"{trials.origin[1]} {trials.count}"
    )


def _things(trials: Trials, trial: Trial, lang: str) -> list[str]:
    told = [_came_up(fact, trial.facts[fact], lang) for fact in sorted(trial.facts, key=str)]
    asked = (trials.question.quantity, *trials.question.setting.conditions)
    for source in dict.fromkeys(source for each in asked for source in _sources_used(each, trial)):
        drawn: list[Any] = trial.drawn[source]
        if source.manner == "until":
            drawn = [False] * min(int(drawn[0]) - 1, _MOST_SHOWN + 1) + [True]
        told += [
            value_text(thing, lang) for thing in drawn[: _MOST_SHOWN + 1] + drawn[_MOST_SHOWN + 1 :][-1:]
        ]
    return told if len(told) <= _MOST_SHOWN else [*told[: _MOST_SHOWN - 2], "…", told[-1]]


def _sources_used(part: Any, trial: Trial) -> Iterator[Source]:
    """Of two urns, only the one that was picked is drawn from."""
    if not isinstance(part, Quantity):
        return
    if part.op == "drawn":
        yield part.parts[0].source
        return
    parts = part.parts
    if is_a_stage(part):
        condition, this, that = parts
        parts = condition, this if condition.values(trial.columns)[0] else that
    for each in parts:
        yield from _sources_used(each, trial)


def _came_up(fact: Fact, value: Any, lang: str) -> str:
    if fact == EVERY_TILE:
        return " ".join(str(tile) for tile in value)
    if fact.name == "tile":
        return f"{fact.stage} = {value}"
    key = f"events.short_not_{fact.name}" if value is False else f"events.short_{fact.name}"
    which_move = say("ask.level_int", lang, stage=fact.stage)
    return f"{which_move}: {say(key, lang, value=value_text(value, lang))}"
