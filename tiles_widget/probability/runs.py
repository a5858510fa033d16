"""Long runs: something tried so many times, or until it happens."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from tiles_widget.support.checks import is_number, whole
from tiles_widget.support.errors import BadArgument, OutOfReach, WrongType, shown

from .answers import Answer, Question
from .distributions import Distribution
from .draws.bags import MAX_DRAWS, MAX_SUCCESSES, Bag, Draws, draws_of, in_whole_numbers, read
from .draws.rewriting import parts_within, told_apart, with_sources
from .draws.stages import deciders
from .outcomes import outcomes
from .questions.contents import Contents
from .questions.expressions import Event, Quantity, as_event
from .questions.operations import exact
from .questions.sources import Manner, Source
from .setting import Setting, at_the_start


def repeat(what: Any, times: int) -> Draws:
    """Independent tries at something, each from the same start. Whatever a try draws goes back.

    A try at the tiles or the moves starts from all that the belief which is asked knows, with the unseen
    tiles dealt afresh. An answer keeps its own position.

    Args:
        what: An event or a quantity, an answer such as `game.belief().p(...)`, or the chance of a success.
            An event counts as 1 or 0.
        times: How many tries, up to 1,000.

    Returns:
        The tries, with their `.total`, `.mean` and `.count(...)`.

    Example:
        >>> yellows = tw.repeat(tw.move(1).yellow, 3).total
        >>> tw.distribution(yellows)
        {0: 8/27, 1: 4/9, 2: 2/9, 3: 1/27}
    """
    size = whole("times", times, 1, MAX_DRAWS)
    return draws_of(_run(what, "replacing", size))


def until(event: Any, count: int = 1) -> Quantity:
    """How many independent tries it takes for something to happen, counting the try that succeeds.

    Each try starts afresh, as in `repeat`, so whatever it draws goes back. A bag's `until` keeps it out.

    Args:
        event: An event, an answer such as `game.belief().p(...)`, or the chance of a success.
        count: How many successes to wait for, up to 100.

    Returns:
        The quantity. It has no largest value, and is still worked out exactly.

    Example:
        >>> wait = tw.until(tw.die(6).draw() == 6)
        >>> print(tw.mean(wait), tw.p(wait <= 3))
        6 91/216
    """
    return read(_run(event, "until", whole("count", count, 1, MAX_SUCCESSES)), "tries")


def asked_in(setting: Setting, *quantities: Quantity) -> tuple[Setting, Sequence[Quantity]]:
    """A question as one observer asks it: runs start from what they know, and draws are told apart."""
    asked: Sequence[Quantity] = (*quantities, *setting.conditions)
    sources = {source for each in asked for source in each.sources}
    if not sources:
        return setting, quantities
    _check_one_meaning(setting, quantities, sources)
    # A run that is among a belief's conditions has been started before, and is still the same run.
    if runs := {id(source.as_written): source for source in sources if source.as_written}:
        started = {key: _started_from(setting.of_the_game, run) for key, run in runs.items()}
        asked = with_sources(asked, lambda source: started.get(id(source.as_written), source))
    asked = told_apart(asked)
    return setting._replace(conditions=tuple(asked[len(quantities) :])), asked[: len(quantities)]


def _check_one_meaning(setting: Setting, quantities: Sequence[Quantity], sources: set[Source]) -> None:
    for run in sorted((source for source in sources if source.repeated), key=lambda source: source.serial):
        its_setting, repeated, _ = run.repeated
        if run.as_written:
            # Such news could bear on the one deal, or on the deal of each try.
            for news in setting.conditions:
                if news.facts and news.sources:
                    raise BadArgument("bags.run_and_news", what=news)
                if run in news.sources and any(each.facts for each in quantities):
                    raise BadArgument("bags.run_as_news", what=news)
        elif setting.die and not its_setting.die and its_setting.is_about_the_game([repeated]):
            raise BadArgument("bags.run_of_an_answer", what=repeated)
        for part in parts_within([repeated]):
            if shared := [each for each in deciders(part) if each.sources & sources]:
                raise BadArgument("bags.run_and_choice", what=shared[0])


def _run(what: Any, manner: Manner, size: int) -> Source:
    question = _question(what)
    if manner == "until":
        as_event(question.quantity)
    run = Source(None, manner, size, question)
    has_a_position = isinstance(what, Answer | Distribution)
    is_of_the_game = question.quantity.facts or any(each.as_written for each in question.quantity.sources)
    if is_of_the_game and not has_a_position:
        return replace(run, as_written=question)
    return _with_results(run, question)


def _started_from(setting: Setting, source: Source) -> Source:
    setting, [quantity] = asked_in(setting, source.as_written.quantity)
    return _with_results(source, Question.about(setting, quantity))


def _with_results(run: Source, question: Question) -> Source:
    try:
        cases = outcomes(question.setting, question.quantity)
        results = Contents("try", in_whole_numbers(cases.chances_of(question.quantity)))
    except OutOfReach:
        return replace(run, contents=None, repeated=question)
    if run.manner == "until" and not results.weights.get(True):
        raise BadArgument("bags.never", what=question.quantity)
    return replace(run, contents=results, repeated=question)


def _question(what: Any) -> Question:
    if isinstance(what, Answer) and what.question:
        if what.question.kind not in ("p", "mean"):
            raise WrongType("bags.repeat_what", value=shown(what))
        return what.question
    if isinstance(what, Distribution):
        return Question.about(what.setting, what.quantity)
    if isinstance(what, Bag):
        what = what.draw()
    elif is_number(what) and 0 <= what <= 1:
        what = _success(Fraction(exact(what)))
    elif callable(what) and not isinstance(what, Quantity):
        what = as_event(what)
    if not isinstance(what, Quantity):
        raise WrongType("bags.repeat_what", value=shown(what))
    return Question.about(at_the_start(), *told_apart([what]))


def _success(chance: Fraction) -> Event:
    spinner = Contents("spinner", in_whole_numbers({True: chance, False: 1 - chance}))
    return (Bag(spinner).draw() == 1).worded("success")  # type: ignore[no-any-return]
