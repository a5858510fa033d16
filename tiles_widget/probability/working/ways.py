"""The working for a number of arrangements or selections."""

from dataclasses import replace
from fractions import Fraction
from functools import reduce
from math import comb, prod
from operator import and_

from tiles_widget.probability.answers import Question
from tiles_widget.probability.arrangements import (
    KINDS,
    Counting,
    all_ways,
    are_equally_likely,
    evened,
    held_by,
)
from tiles_widget.probability.draws.bags import read
from tiles_widget.probability.draws.rewriting import readings_in, rewritten
from tiles_widget.probability.outcomes import outcomes
from tiles_widget.probability.questions.contents import Contents
from tiles_widget.probability.questions.expressions import Quantity
from tiles_widget.probability.questions.grammar import joined
from tiles_widget.probability.questions.sources import Source
from tiles_widget.probability.setting import Setting
from tiles_widget.text import number, say
from tiles_widget.text.numbers import brief, raised

from .formulas import are_counts, parts_read
from .notation import Notation, product_of, sign

_MOST_CASES, _MOST_PLACES = 5, 12


def of_ways(question: Question) -> list[str]:
    counting, lang = KINDS[question.kind], question.setting.lang
    question = question._replace(quantity=evened(question.quantity, counting))
    event, [source] = question.quantity, question.quantity.sources
    if event.op == "any":
        return [_of_all(source, counting, lang)]
    if not are_equally_likely(source, counting):
        return [
            _of_all(source, counting, lang),
            say("ways.listed", lang, what=event, count=_whole(question.answer(), lang)),
        ]
    for method in (_by_kinds, _as_a_block, _with_no_repeats, _place_by_place):
        if sentences := method(question, source, counting):
            return sentences
    total, chance = all_ways(source, counting), Question(question.setting, event).answer()
    if event.op == "~" and (others := of_ways(question._replace(quantity=event.parts[0]))):
        answer = question.answer()
        worked = f"{_whole(total, lang)} − {_whole(total - answer, lang)} {_is(answer, lang)}"
        return list(
            dict.fromkeys([_of_all(source, counting, lang), *others, say("ways.take_away", lang, sum=worked)])
        )
    worked = f"{_whole(total, lang)} × {Notation(lang).factor(chance)} {_is(question.answer(), lang, chance)}"
    return [_of_all(source, counting, lang), say("ways.share", lang, what=event, sum=worked)]


def _whole(count: int | Fraction, lang: str | None) -> str:
    return number(count, lang) if sign(count) == "=" else f"({brief(count, lang)})"


def _is(count: int | Fraction, lang: str | None, *figures: Fraction) -> str:
    return f"{sign(count, *figures)} {_whole(count, lang).strip('()')}"


def _orders(held: list[int]) -> str:
    repeats = [f"{count}!" for count in held if count > 1]
    return f"{sum(held)}!" + (
        f" ÷ ({' × '.join(repeats)})" if repeats[1:] else f" ÷ {repeats[0]}" if repeats else ""
    )


def _of_all(source: Source, counting: Counting, lang: str | None) -> str:
    held, draws = held_by(source, counting), source.size
    things, result = len(held), _is(all_ways(source, counting), lang)
    if not counting.order and set(held) == {1}:
        key, worked = "choose", f"C({things}, {draws}) = {things}! ÷ ({draws}! × {things - draws}!)"
    elif set(held) == {1}:
        factors = product_of([str(things - drawn) for drawn in range(draws)])
        key, worked = "in_order", f"{things}! = {factors}" if things == draws else factors
    elif min(held) >= draws and counting.order:
        key, worked = "again", f"{things}{raised(draws)}"
    elif min(held) >= draws:
        key, worked = "again_no_order", f"C({draws} + {things - 1}, {draws})"
    elif sum(held) == draws and counting.order:
        key, worked = "repeats", _orders(held)
    else:
        return say("ways.by_mixes", lang, count=result[2:])
    return say(
        f"ways.{key}",
        lang,
        things=number(things, lang),
        draws=draws,
        dividers=things - 1,
        sum=f"{worked} {result}",
    )


def _by_kinds(question: Question, source: Source, counting: Counting) -> list[str]:
    """A team with so many of one kind."""
    (setting, event, _), lang = question, question.setting.lang
    counted = parts_read(event)
    if (
        counting.order
        or not source.contents
        or not are_counts(counted)
        or set(held_by(source, counting)) != {1}
    ):
        return []
    cases = [values for *values, fits in outcomes(setting, *counted, event).chances(*counted, event) if fits]
    if not 0 < len(cases) <= _MOST_CASES:
        return []
    held = [source.contents.count_of(each.parts[0].detail) for each in counted]
    others, sentences, counts = source.contents.size - sum(held), [], []
    for case in cases:
        pairs = list(zip(held, case, strict=True))
        choices = [
            say("reasons.kind", lang, count=count, held=among, things=each.parts[0].things(lang, 2))
            for each, (among, count) in zip(counted, pairs, strict=True)
        ]
        if rest := source.size - sum(case):
            pairs.append((others, rest))
            choices.append(say("reasons.other_kinds", lang, count=rest, held=others))
        counts.append(prod(comb(*pair) for pair in pairs))
        formula = " × ".join(f"C({among}, {count})" for among, count in pairs)
        sentences.append(
            say(
                "reasons.hand",
                lang,
                choices=joined("events.and", choices, lang),
                product=formula,
                worked=_is(counts[-1], lang),
            )
        )
    added = f"{' + '.join(_whole(count, lang) for count in counts)} {_is(sum(counts), lang)}"
    return [*sentences, say("ways.add", lang, sum=added)] if counts[1:] else sentences


def _as_a_block(question: Question, source: Source, counting: Counting) -> list[str]:
    """Things that stay together, in a row of all that the bag holds."""
    label, contents, lang = question.quantity.label, source.contents, question.setting.lang
    if (
        getattr(label, "key", "") != "events.together"
        or not contents
        or source.size != contents.size
        or source.manner != "keeping"
    ):
        return []
    things = label.fields["things"]  # type: ignore[union-attr]
    inside, outside = (_held(contents, things.values, is_in, counting) for is_in in (True, False))
    if not inside:
        return []
    worked = (
        f"{_bracketed(_orders([*outside, 1]))} × {_bracketed(_orders(inside))} {_is(question.answer(), lang)}"
    )
    return [say("ways.block", lang, things=things, count=sum(outside) + 1, size=sum(inside), sum=worked)]


def _held(contents: Contents, block: tuple[object, ...], is_in: bool, counting: Counting) -> list[int]:
    held = [count for thing, count in contents.weights.items() if (thing in block) == is_in and count]
    return held if counting.alike else [1] * sum(held)


def _bracketed(formula: str) -> str:
    return f"({formula})" if " " in formula else formula


def _with_no_repeats(question: Question, source: Source, counting: Counting) -> list[str]:
    if getattr(question.quantity.label, "key", "") != "events.all_different" or source.manner == "keeping":
        return []
    kept = replace(source, manner="keeping")
    if not question.answer() or all_ways(kept, counting) != question.answer():  # some things share a label
        return []
    return [_of_all(kept, counting, question.setting.lang)]


def _place_by_place(question: Question, source: Source, counting: Counting) -> list[str]:
    """Where each condition is about one place, fill the places with the fewest choices first."""
    setting, lang, held = question.setting, question.setting.lang, held_by(source, counting)
    conditions = _joined_by_and(question.quantity)
    places = [readings_in([each]) for each in conditions]
    is_plain = (
        counting.order and (set(held) == {1} or source.manner != "keeping") and source.size <= _MOST_PLACES
    )
    if not is_plain or any(len(each) > 1 or each[0].measure != "item" for each in places):
        return []
    if len({each[0] for each in places}) < len(places) or not question.answer():
        return []
    first, *others = sorted(conditions, key=lambda each: Question(setting, each).answer())
    if sentences := _filled(setting, [first, *others], source, len(held)):
        return sentences
    # The next place's choices depend on whether the first took one of them, as 0 does in an even number.
    place = readings_in([first])[0]
    [takes_one] = rewritten(
        others[:1], before=lambda part: read(*place) if getattr(part, "op", "") == "drawn" else None
    )
    cases = [[first & each, *others] for each in (~takes_one, takes_one)]
    worked = [_filled(setting, case, source, len(held)) for case in cases]
    if not all(worked):
        return []
    counts = [Question(setting, reduce(and_, case), question.kind).answer() for case in cases]
    added = f"{' + '.join(_whole(count, lang) for count in counts)} {_is(question.answer(), lang)}"
    return [say("ways.two_cases", lang), *map(" ".join, worked), say("ways.add", lang, sum=added)]


def _filled(setting: Setting, conditions: list[Quantity], source: Source, things: int) -> list[str]:
    """Nothing, if the number of choices for a place depends on what went before."""
    keeps, lang, sentences = source.manner == "keeping", setting.lang, []
    choices: list[Fraction] = []
    for condition in conditions:
        count = (things - keeps * len(choices)) * Question(setting, condition).answer()
        if count.denominator > 1 or not count:
            return []
        choices.append(count)
        sentences.append(say("ways.place", lang, what=condition, count=count))
        setting = setting.given(condition)
    choices += [Fraction(things - keeps * filled) for filled in range(len(choices), source.size)]
    worked = f"{' × '.join(number(count, lang) for count in choices)} {_is(prod(choices), lang)}"
    key = "other_places" if source.size > len(conditions) else "multiply"
    return [*sentences, say(f"ways.{key}", lang, sum=worked)]


def _joined_by_and(event: Quantity) -> list[Quantity]:
    return [each for part in event.parts for each in _joined_by_and(part)] if event.op == "&" else [event]
