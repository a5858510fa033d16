"""Equal answers in groups, for the pool's bars, the room's bars and the marks' wrong answers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from math import trunc
from typing import NamedTuple

from tiles_widget.classroom.quizzes.guesses import MAX_DIGITS, likely_readings, readings
from tiles_widget.classroom.quizzes.numerals import Guess
from tiles_widget.classroom.quizzes.quiz import Quiz
from tiles_widget.classroom.quizzes.quiz_answers import as_decimal, folded
from tiles_widget.drawing.mathematics import plain_text
from tiles_widget.hosting.work import Try
from tiles_widget.support.errors import TilesError
from tiles_widget.text import say
from tiles_widget.text.numbers import rounded

LARGEST_PLAIN_DENOMINATOR = 12
_ROUNDED_PLACES = range(2, 13)  # 0.30 may be a rounding of 0.296, but 0.3 is an answer of its own
_FRACTION = re.compile(rf"-?[0-9]{{1,{MAX_DIGITS}}}(/[1-9][0-9]{{0,{MAX_DIGITS}}})?")
_YES_AND_NO = ("yes", "no")
Value = Fraction | str


class Group(NamedTuple):
    """Tries that give one answer. `value` is its commonest form, and `typed` is how most wrote that."""

    value: Value
    typed: str
    tries: list[Try]


def grouped(tries: Iterable[Try], quiz: Quiz | None, lang: str, *, shows_marks: bool) -> list[Group]:
    """Group equal answers: a question's choices in their order, or else the commonest first.

    A decimal goes with the number that it is a rounding of. Where marks are shown, a right answer never goes
    with a wrong one. Until then nothing here depends on the marks, since a split would tell of them.

    >>> tries = [Try("0.33", "33/100"), Try("1/2", "1/2"), Try("33.3%", "333/1000"), Try("1/3", "1/3")]
    >>> [(group.typed, len(group.tries)) for group in grouped(tries, None, "en", shows_marks=False)]
    [('1/3', 3), ('1/2', 1)]
    """
    by_choice: dict[str, list[Try]] = {choice.spelling: [] for choice in quiz.choices} if quiz else {}
    by_mark: dict[bool, dict[Value, list[Try]]] = defaultdict(lambda: defaultdict(list))
    for given, count in Counter(tries).items():
        if given.guess in by_choice:
            by_choice[given.guess] += [given] * count
        else:
            value = value_of(given, quiz, lang, shows_marks=shows_marks)
            by_mark[shows_marks and given.correct][value] += [given] * count
    groups = [_group(forms, by_value) for by_value in by_mark.values() for forms in _equal_forms(by_value)]
    groups.sort(key=_commonest_then_smallest)
    return [*(Group(choice, choice, chosen) for choice, chosen in by_choice.items()), *groups]


def value_of(given: Try, quiz: Quiz | None, lang: str, *, shows_marks: bool) -> Value:
    """What a try says, as a number or as words.

    Marking spells a right text as the teacher did, and reads a number that has two senses in the right one.
    So until marks are shown, both are read again from what was typed.
    """
    marked = number_in(given.guess)
    if shows_marks or (quiz and quiz.choices):
        return given.guess if marked is None else marked
    if marked is None:
        return given.guess if given.guess in _YES_AND_NO else folded(given.typed)
    if quiz:
        with suppress(TilesError):
            return readings(given.typed, lang, quiz.takes_a_chance, plain_text(quiz.title(lang)))[0].value
    return next((guess.value for guess in likely_readings(given.typed, lang)), marked)


def number_in(guess: str) -> Fraction | None:
    return Fraction(guess) if _FRACTION.fullmatch(guess) else None


def in_language(words: str, lang: str) -> str:
    """A journal spells yes and no in English."""
    return say(f"print.{words}", lang) if words in _YES_AND_NO else words


def _commonest_then_smallest(group: Group) -> tuple[int, str, Fraction]:
    if isinstance(group.value, str):
        return -len(group.tries), group.value.casefold(), Fraction(0)
    return -len(group.tries), "", group.value


def _equal_forms(by_value: Mapping[Value, Sequence[Try]]) -> list[list[Value]]:
    """The values that are one answer, the most precise first. A rounding of two answers goes with neither."""
    places = {value: _places(value, tries) for value, tries in by_value.items()}
    precisions = {each for each in places.values() if each}
    forms: dict[Value, list[Value]] = {}
    near: dict[Value, set[Fraction]] = defaultdict(set)  # by a decimal, the answers that it may stand for
    for value in sorted(places, key=lambda value: -(places[value] or _ROUNDED_PLACES.stop)):
        if isinstance(value, str):
            forms.setdefault(value.replace(" ", ""), []).append(value)
            continue
        meant = [each for each in near[value] if places[value] and Guess(value, places[value]).matches(each)]
        meant = [each for each in meant if not places[each]] or meant
        if len(meant) == 1:
            forms[meant[0]].append(value)
            continue
        forms[value] = [value]
        for precision in precisions:
            near[rounded(value, precision)].add(value)
            near[Fraction(trunc(value * 10**precision), 10**precision)].add(value)
    return list(forms.values())


def _places(value: Value, tries: Sequence[Try]) -> int | None:
    """How many decimal places it has, if it may be a rounding. Whoever writes 1/4 means just that."""
    if isinstance(value, str):
        return None
    is_plain = value.denominator <= LARGEST_PLAIN_DENOMINATOR and any("/" in given.typed for given in tries)
    places = as_decimal(value).places
    return places if places in _ROUNDED_PLACES and not is_plain else None


def _group(forms: Sequence[Value], by_value: Mapping[Value, Sequence[Try]]) -> Group:
    value = max(forms, key=lambda form: len(by_value[form]))
    [(typed, _count)] = Counter(given.typed for given in by_value[value]).most_common(1)
    return Group(value, typed, [given for form in forms for given in by_value[form]])
