"""The working for draws that are all different, all the same, or in a pattern such as two pairs."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import comb, factorial, prod

from tiles_widget.probability.answers import Question
from tiles_widget.probability.draws.rewriting import readings_in
from tiles_widget.probability.outcomes import outcomes
from tiles_widget.probability.questions.expressions import Quantity
from tiles_widget.probability.questions.grammar import joined
from tiles_widget.probability.questions.sources import ALIKE, Source
from tiles_widget.text import number, say
from tiles_widget.text.numbers import raised

from .formulas import parts_read, taken_from_one
from .notation import Notation, product_of

_SETS = {1: "singles", 2: "pairs"}
_MOST_IN_A_PATTERN, _MOST_PATTERNS, _MOST_GROUPS = 8, 4, 6


def of_alike(question: Question, *, only_equal_groups: bool) -> list[str]:
    """Empty where no formula fits."""
    setting, event, _ = question
    readings = readings_in([event])
    source, part = readings[0].source, readings[0].detail
    if setting.conditions or not source.contents or any(each.measure not in ALIKE for each in readings):
        return []
    if any((each.source, each.detail) != (source, part) for each in readings):
        return []
    groups = [held for held in source.contents.part(part).weights.values() if held]
    if only_equal_groups and len(set(groups)) > 1:
        return []
    notation, read, draws = Notation.of(setting, event), parts_read(event), source.size
    cases = outcomes(setting, *read, event).chances(*read, event)

    def is_just(fits: bool, different: int, most_alike: int) -> bool:
        pattern = [different if each.parts[0].measure == "different" else most_alike for each in read]
        return [values for *values, holds in cases if holds == fits] == [pattern]

    if (
        draws > len(groups)
        and len({holds for *_, holds in cases}) == 1
        and _means_all_different(event, draws)
    ):
        return [
            say("patterns.too_many", notation.lang, draws=draws, groups=len(groups), answer=question.answer())
        ]
    for fits in (True, False):
        chance = question.answer() if fits else 1 - question.answer()
        sentences = _all_different(source, groups, chance, notation) if is_just(fits, draws, 1) else []
        sentences = _all_same(source, groups, chance, notation) if is_just(fits, 1, draws) else sentences
        if sentences and fits:
            return sentences
        if sentences:
            opening = say("reasons.complement", notation.lang, opposite=~event)
            return [opening, *sentences, taken_from_one(chance, notation)]
    return _by_patterns(question, source, groups, notation) if len(set(groups)) == 1 else []


def _fits(event: Quantity, different: int, most_alike: int) -> bool:
    columns = {
        each: [different if each.measure == "different" else most_alike] for each in readings_in([event])
    }
    return bool(event.values(columns)[0])


def _means_all_different(event: Quantity, draws: int) -> bool:
    return _fits(event, draws, 1) != _fits(event, draws - 1, 2)


def _all_different(source: Source, groups: list[int], chance: Fraction, notation: Notation) -> list[str]:
    lang, draws, size, keeps = notation.lang, source.size, sum(groups), source.manner == "keeping"
    if len(set(groups)) == 1:
        factors = [f"{size - drawn * groups[0]}/{size - drawn * keeps}" for drawn in range(draws)]
        return [say("patterns.all_different", lang, sum=f"{product_of(factors)} {notation.equals(chance)}")]
    if draws != len(groups) or draws > _MOST_GROUPS:
        return []
    factors = [f"{held}/{size - drawn * keeps}" for drawn, held in enumerate(groups)]
    return [
        say(
            "patterns.one_of_each",
            lang,
            draws=draws,
            sum=f"{draws}! × {product_of(factors)} {notation.equals(chance)}",
        )
    ]


def _all_same(source: Source, groups: list[int], chance: Fraction, notation: Notation) -> list[str]:
    lang, draws, size, is_even = notation.lang, source.size, sum(groups), len(set(groups)) == 1
    if not is_even and len(groups) > _MOST_GROUPS:
        return []
    if source.manner == "keeping":
        terms = [f"C({held}, {draws})" for held in groups if held >= draws]
        ways = (
            f"{len(terms)} × {terms[0]}" if is_even else f"({' + '.join(terms)})" if terms[1:] else terms[0]
        )
        worked = f"{ways} ÷ C({size}, {draws}) {notation.equals(chance)}"
        key = "patterns.same_hand" if is_even else "patterns.same_of_each"
        return [
            say("bags.why_hands", lang, draws=draws, size=size),
            say(key, lang, groups=len(groups), draws=draws, held=groups[0], sum=worked),
        ]
    terms = [notation.power(Fraction(held, size), draws) for held in groups]
    added = f"{number(len(terms), lang)} × {terms[0]}" if is_even else " + ".join(terms)
    return [say("patterns.same_rolls", lang, draws=draws, sum=f"{added} {notation.equals(chance)}")]


def _by_patterns(question: Question, source: Source, groups: list[int], notation: Notation) -> list[str]:
    lang, draws, size, keeps = notation.lang, source.size, sum(groups), source.manner == "keeping"
    if draws > _MOST_IN_A_PATTERN:
        return []
    possible = [each for each in _patterns(draws, groups[0] if keeps else draws) if len(each) <= len(groups)]
    fitting = [each for each in possible if _fits(question.quantity, len(each), each[0])]
    by_complement = len(possible) - len(fitting) < len(fitting) - 1
    counted = [each for each in possible if (each in fitting) != by_complement]
    if not 0 < len(counted) <= _MOST_PATTERNS:
        return []
    everything = f"C({size}, {draws})" if keeps else f"{len(groups)}{raised(draws)}"
    sentences = [say("reasons.complement", lang, opposite=~question.quantity)] if by_complement else []
    sentences.append(
        say("bags.why_hands" if keeps else "patterns.rolls", lang, draws=draws, size=size, all=everything)
    )
    counts = []
    for pattern in counted:
        formula, ways = _ways_of(pattern, len(groups), groups[0] if keeps else None)
        sets = [
            say(f"patterns.{_SETS.get(alike, 'sets')}", lang, count=count, alike=alike)
            for alike, count in Counter(pattern).items()
        ]
        key = "patterns.hand" if keeps else "patterns.throw"
        sentences.append(
            say(key, lang, pattern=joined("events.and", sets, lang), sum=f"{formula} = {number(ways, lang)}")
        )
        counts.append(number(ways, lang))
    chance = 1 - question.answer() if by_complement else question.answer()
    total = f"({' + '.join(counts)})" if counts[1:] else counts[0]
    sentences.append(say("patterns.divide", lang, sum=f"{total} ÷ {everything} {notation.equals(chance)}"))
    return [*sentences, taken_from_one(chance, notation)] if by_complement else sentences


def _patterns(draws: int, largest: int) -> Iterator[tuple[int, ...]]:
    """How many there are of each different thing, the most first.

    >>> list(_patterns(4, 3))
    [(3, 1), (2, 2), (2, 1, 1), (1, 1, 1, 1)]
    """
    if not draws:
        yield ()
    for first in range(min(draws, largest), 0, -1):
        yield from ((first, *rest) for rest in _patterns(draws - first, first))


def _ways_of(pattern: tuple[int, ...], groups: int, held: int | None) -> tuple[str, int]:
    """Choose the groups. Then choose among the `held` things of each, or with None the order of the draws."""
    factors, ways = [], 1
    for alike, count in Counter(pattern).items():
        factors.append(f"C({groups}, {count})")
        ways *= comb(groups, count) * (comb(held, alike) ** count if held else 1)
        factors += [f"C({held}, {alike}){raised(count) if count > 1 else ''}"] if held else []
        groups -= count
    if held:
        return " × ".join(factors), ways
    repeats = [f"{alike}!" for alike in pattern if alike > 1]
    orders = f"{sum(pattern)}!" + (
        f" ÷ ({' × '.join(repeats)})" if repeats[1:] else f" ÷ {repeats[0]}" if repeats else ""
    )
    return " × ".join([*factors, orders]), ways * factorial(sum(pattern)) // prod(map(factorial, pattern))
