"""The textbook working for the chance of an event about counts or a wait, with or without a condition."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from math import inf
from operator import and_
from typing import Any

from tiles_widget.probability.answers import Question, chance_of_conditions
from tiles_widget.probability.draws.bags import MAX_DRAWS, read
from tiles_widget.probability.draws.rewriting import parts_within
from tiles_widget.probability.outcomes import outcomes
from tiles_widget.probability.questions.expressions import Quantity
from tiles_widget.probability.questions.grammar import joined
from tiles_widget.probability.questions.sources import Reading
from tiles_widget.probability.questions.wording import in_notation
from tiles_widget.probability.setting import Setting
from tiles_widget.support.errors import BadArgument
from tiles_widget.text import say

from .notation import MOST_TERMS, Notation, sign
from .run_reasons import chance_of_a_hit

_MOST_KINDS = 6
_MOST_FACTORS = 6
_MOST_CASES = 4  # that are each written out
_LONGEST_NAMES = 30  # letters, past which two events are called A and B

Counts = tuple[int, ...]  # a value for each count in an event
_NAMES = ("A", "B"), ("E", "F"), ("S", "T")  # the first that the problem does not use


def working(question: Question) -> list[str]:
    """Empty where no formula fits."""
    setting, event, _ = question
    asked = (event, *setting.conditions)
    if any(each.facts or each.may_fail or not each.is_event for each in asked):
        return []
    notation = Notation.of(setting, event)
    try:
        return _of_a_quotient(question, notation) if setting.conditions else _of(setting, event, notation)
    except BadArgument:  # out of reach, or too long once it is joined to its condition
        return []


def quotient(question: Question) -> str:
    """The last step of a conditional probability, in the notation of the rest."""
    notation = Notation.of(question.setting, question.quantity)
    known = chance_of_conditions(question.setting)
    (setting, event, _), lang = question, notation.lang
    worked = notation.quotient(question.answer() * known, known)
    if not event.sources or not all(each.is_event for each in setting.conditions):
        return say("explain.quotient", lang, sum=worked)
    condition = reduce(and_, setting.conditions)
    one, other = in_notation(event, lang, True), in_notation(condition, lang, True)
    naming = ""
    if len(one + other) > _LONGEST_NAMES:
        sources = (event & condition).sources
        taken = " ".join([one, other, *(source.text(lang) for source in sources)])
        one, other = next(
            (pair for pair in _NAMES if not re.search(rf"\b({'|'.join(pair)})\b", taken)), _NAMES[-1]
        )
        naming = say("reasons.naming", lang, one=one, what=event, other=other, known=condition) + " "
    rule = f"P({one} | {other}) = P({one} ∩ {other}) ÷ P({other})"
    return f"{naming}{rule} {sign(question.answer() * known, known)} {worked}."


def only_reading(event: Quantity) -> Quantity | None:
    """The count, the total or the like, if the event depends on just one."""
    parts = parts_read(event)
    return parts[0] if len(parts) == 1 and not event.facts and not parts[0].is_event else None


def is_at_least_one(question: Question) -> bool:
    setting, event, _ = question
    count = only_reading(event)
    if setting.conditions or count is None or not are_counts([count]) or count.parts[0].source.size == 1:
        return False
    columns = outcomes(setting, count, event).possible().columns
    cases = set(zip(count.values(columns), event.values(columns), strict=True))
    return len(cases) > 2 and [value for value, fits in cases if not fits] == [0]


def parts_read(event: Quantity) -> list[Quantity]:
    return list({part.parts[0]: part for part in parts_within([event]) if part.op == "drawn"}.values())


def _of(setting: Setting, event: Quantity, notation: Notation) -> list[str]:
    parts = parts_read(event)
    if len(parts) == 1 and parts[0].parts[0].measure == "tries":
        return _of_a_wait(setting, event, parts[0].parts[0], notation)
    return _of_counts(setting, event, parts, notation) if are_counts(parts) else []


def _of_a_quotient(question: Question, notation: Notation) -> list[str]:
    setting, event, _ = question
    plain, lang = setting._replace(conditions=()), notation.lang
    condition = reduce(and_, setting.conditions)
    is_implied = Question(plain, event & condition).answer() == Question(plain, event).answer()
    of_condition = _of(plain, condition, notation)
    of_both = _of(plain, event if is_implied else event & condition, notation)
    if not of_condition or not of_both:
        return []
    if len(of_both) > 1 and of_both[0] in of_condition:  # how the draws are made is said once
        del of_both[0]
    return [
        say("reasons.condition", lang, known=setting.known(lang)),
        *of_condition,
        say("reasons.both_implied" if is_implied else "reasons.both", lang, what=event),
        *of_both,
        quotient(question),
    ]


# Counts.


def are_counts(parts: Sequence[Quantity]) -> bool:
    """Whether they count different things among the same draws."""
    readings: list[Reading] = [part.parts[0] for part in parts]
    if not 0 < len(readings) <= _MOST_KINDS or len({reading.source for reading in readings}) > 1:
        return False
    if readings[0].source.contents is None or readings[0].measure == "tries":
        return False
    if not all(0 < (chance_of_a_hit(reading) or 0) < 1 for reading in readings):
        return False
    if len(readings) == 1:
        return True
    things = [thing for reading in readings for thing in reading.detail or ()]
    return all(reading.measure == "count" for reading in readings) and len(set(things)) == len(things)


def _of_counts(setting: Setting, event: Quantity, parts: list[Quantity], notation: Notation) -> list[str]:
    lang, readings = notation.lang, [part.parts[0] for part in parts]
    fitting: dict[Counts, Fraction] = {}
    others: dict[Counts, Fraction] = {}
    for (*values, fits), chance in sorted(outcomes(setting, *parts, event).chances(*parts, event).items()):
        (fitting if fits else others)[tuple(map(int, values))] = chance
    if not fitting or not others:
        return []
    by_complement = len(others) < len(fitting) and len(others) <= MOST_TERMS
    added = others if by_complement else fitting
    are_equal = len(added) > 1 and len(set(added.values())) == 1 and len(readings) > 1
    in_full = len(added) <= _MOST_CASES and not are_equal
    cases = list(added.items())[: _MOST_CASES if in_full else 1]
    sentences = list(dict.fromkeys(each for case in cases for each in _formula(parts, *case, notation)))
    if are_equal:
        each = cases[0][1]
        total = f"{len(added)} × {notation.factor(each)} {notation.equals(len(added) * each, each)}"
        sentences.append(say("reasons.equal_cases", lang, count=len(added), sum=total))
    elif len(added) > 1:
        total = notation.sum_of(list(added.values()), among=[*fitting.values(), *others.values()])
        key = "add_these" if in_full else "add_others" if by_complement else "add"
        sentences.append(say(f"reasons.{key}", lang, sum=total))
    if not by_complement:
        return sentences
    opening = say("reasons.complement", lang, opposite=~event)
    return [opening, *sentences, taken_from_one(sum(others.values(), Fraction(0)), notation)]


def taken_from_one(chance: Fraction, notation: Notation) -> str:
    difference, result = f"1 − {notation.written(chance)}", notation.equals(1 - chance, chance)
    # A chance very near to 1 is itself written as a difference.
    worked = difference if result.endswith(f"({difference})") else f"{difference} {result}"
    return say("reasons.from_one", notation.lang, sum=worked)


def _formula(parts: list[Quantity], counts: Counts, chance: Fraction, notation: Notation) -> list[str]:
    """What is counted, and then the chance of just these counts."""
    readings: list[Reading] = [part.parts[0] for part in parts]
    source, lang = readings[0].source, notation.lang
    chances = [chance_of_a_hit(reading) or Fraction(0) for reading in readings]
    if source.manner == "keeping" and source.contents:
        held = [int(each * source.contents.size) for each in chances]
        return _of_a_hand(readings, counts, held, source.contents.size, notation.equals(chance), lang)
    worked = notation.equals(chance, *chances) + notation.roughly(chance)
    draws, rest = source.size, source.size - sum(counts)
    powers = [notation.power(each, count) for each, count in zip(chances, counts, strict=True)]
    powers += [notation.power(1 - sum(chances), rest)] if sum(chances) < 1 else []
    product = " × ".join(powers)
    if len(readings) > 1:
        orders = f"{draws}! ÷ ({' × '.join(f'{count}!' for count in (*counts, rest) if count)})"
        kinds = [
            say("reasons.kind_of_try", lang, count=count, things=reading.things(lang))
            for reading, count in zip(readings, counts, strict=True)
        ]
        fields = {"kinds": joined("events.and", kinds, lang), "orders": orders, "product": product}
        return [say("reasons.multinomial", lang, draws=draws, worked=worked, **fields)]
    tries = say("bags.why_tries", lang, what=parts[0], draws=draws, chance=notation.stated(chances[0]))
    if counts == (0,):
        return [tries, say("reasons.all_fail", lang, product=powers[-1], worked=worked)]
    return [
        tries,
        say("bags.why_binomial", lang, draws=draws, hits=counts[0], product=product, worked=worked),
    ]


def _of_a_hand(
    readings: list[Reading], counts: Counts, held: list[int], size: int, worked: str, lang: str | None
) -> list[str]:
    draws = readings[0].source.size
    misses, others = draws - sum(counts), size - sum(held)
    if counts == (0,) and draws <= _MOST_FACTORS:
        product = " × ".join(f"{others - drawn}/{size - drawn}" for drawn in range(draws))
        return [say("reasons.all_others", lang, others=others, product=product, worked=worked)]
    hands = say("bags.why_hands", lang, draws=draws, size=size)
    choices = [
        say("reasons.kind", lang, count=count, held=among, things=reading.things(lang, 2))
        for reading, count, among in zip(readings, counts, held, strict=True)
        if count
    ]
    factors = [f"C({among}, {count})" for count, among in zip(counts, held, strict=True) if count]
    if misses:
        choices.append(say("reasons.other_kinds", lang, count=misses, held=others))
        factors.append(f"C({others}, {misses})")
    product = f"{' × '.join(factors)} ÷ C({size}, {draws})"
    chosen = joined("events.and", choices, lang)
    return [hands, say("reasons.hand", lang, choices=chosen, product=product, worked=worked)]


# Waits.


def _span(event: Quantity) -> tuple[int, Any] | None:
    """The first and the last length of a wait that fit, if all between them do."""
    if event.op == "&":
        left, right = map(_span, event.parts)
        return (max(left[0], right[0]), min(left[1], right[1])) if left and right else None
    if event.op == "~" and (denied := _span(event.parts[0])):
        first, last = denied
        if last == inf:
            return 1, first - 1
        return (max(last + 1, 1), inf) if first == 1 else None
    if event.op not in ("==", "<", "<=", ">", ">="):
        return None
    wait, tries = event.parts
    if wait.op != "drawn" or not isinstance(tries, int):
        return None
    first = {"==": tries, ">": tries + 1, ">=": tries}.get(event.op, 1)
    return max(first, 1), {"==": tries, "<": tries - 1, "<=": tries}.get(event.op, inf)


def _of_a_wait(setting: Setting, event: Quantity, wait: Reading, notation: Notation) -> list[str]:
    span, chance, lang = _span(event), chance_of_a_hit(wait), notation.lang
    if span is None or span[0] > span[1] or not 0 < Question(setting, event).answer() < 1:
        return []
    first, last = span
    if chance is None or wait.source.size > 1:
        return _of_a_longer_wait(setting, event, wait, span, notation)
    if first == last:
        key, failures = "bags.why_exactly", first - 1
    elif last == inf:
        key, failures = "bags.why_longer", first - 1
    elif first == 1:
        key, failures = "bags.why_within", last
    else:
        key, failures = "reasons.wait_between", first - 1
    fields = {
        "count": failures,
        "all_fail": notation.power(1 - chance, failures),
        "chance": notation.factor(chance),
        "worked": notation.equals(Question(setting, event).answer(), chance),
    }
    if last != inf:
        fields |= {"last": last, "more_fail": notation.power(1 - chance, last)}
    each_try = say("bags.why_wait", lang, chance=notation.stated(chance), miss=notation.stated(1 - chance))
    return [each_try, say(key, lang, **fields)]


def _of_a_longer_wait(
    setting: Setting, event: Quantity, wait: Reading, span: tuple[int, Any], notation: Notation
) -> list[str]:
    """For several successes, or with nothing put back."""
    (first, last), source, lang = span, wait.source, notation.lang
    needed, contents, answer = source.size, source.contents, Question(setting, event).answer()
    assert contents
    size, held, keeps = contents.size, contents.count_of(source.wanted), source.manner == "keeping_until"
    if first == last:
        chance, before = Fraction(held, size), first - 1
        if not keeps:
            powers = notation.power(chance, needed), notation.power(1 - chance, first - needed)
            worked = f"C({before}, {needed - 1}) × {' × '.join(powers)}"
        elif needed == 1 and first <= _MOST_FACTORS:
            worked = " × ".join(
                [*(f"{size - held - n}/{size - n}" for n in range(before)), f"{held}/{size - before}"]
            )
        else:
            worked = f"C({held}, {needed - 1}) × C({size - held}, {first - needed}) ÷ C({size}, {before})"
            worked += f" × {held - needed + 1}/{size - before}"
        key = "reasons.wait_for_one" if needed == 1 else "reasons.wait_for_several"
        worked += f" {notation.equals(answer, chance)}"
        return [say(key, lang, last=first, before=before, count=needed - 1, sum=worked)]
    draws = first - 1 if last == inf else last
    if (first > needed and last != inf) or draws > MAX_DRAWS:
        return []
    earlier = replace(source, manner="keeping" if keeps else "replacing", size=draws)
    count = read(earlier, "total") if source.repeated else read(earlier, "count", source.wanted)
    same = count < needed if last == inf else count >= needed
    return [say("reasons.wait_as_a_count", lang, what=same), *_of(setting, same, notation)]
