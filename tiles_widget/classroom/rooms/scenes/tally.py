"""How many gave each answer. Until the answer is revealed, nothing here depends on which is right."""

from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from tiles_widget.classroom.markbook.pooling.class_results import in_language
from tiles_widget.classroom.rooms.activities.question import ClassQuestion
from tiles_widget.drawing.mathematics import typeset
from tiles_widget.drawing.svg import Node, el
from tiles_widget.hosting.work import Try
from tiles_widget.text import percent, say
from tiles_widget.text.numbers import rounded

_MOST_ROWS = 8
_LONGEST_LABEL = 14
_ROUNDED_PLACES = range(2, 9)


class Row(NamedTuple):
    """`tries` has those who gave it, for each of the turns that are shown."""

    label: Node | str
    tries: list[list[Try]]


def everyone_in(question: ClassQuestion, turn: int) -> list[Try]:
    """A try for each phone and for each hand."""
    by_hand = [hands.given for hands in question.hands[turn].values() for _ in range(hands.raised)]
    return [*question.counted(turn).values(), *by_hand]


def rows(question: ClassQuestion, turns: list[int], lang: str) -> list[Row]:
    """The choices in their order, or else the commonest answers and then all the others together."""
    by_turn = [everyone_in(question, turn) for turn in turns]
    everyone = [given for tries in by_turn for given in tries]

    def row(label: Node | str, guesses: set[str]) -> Row:
        return Row(label, [[given for given in tries if given.guess in guesses] for tries in by_turn])

    if question.quiz.choices:
        return [row(typeset(choice.label(lang)), {choice.spelling}) for choice in question.quiz.choices]
    is_a_number = isinstance(question.quiz.answer.value, Fraction)
    given_by = Counter(given.guess for given in everyone)
    alike = _with_roundings(list(given_by)) if is_a_number else {guess: {guess} for guess in given_by}
    ranked = sorted(alike, key=lambda guess: (-sum(given_by[each] for each in alike[guess]), guess))
    shown = ranked if len(ranked) <= _MOST_ROWS else ranked[: _MOST_ROWS - 1]
    found = [row(_label(question, guess, everyone, lang), alike[guess]) for guess in shown]
    if others := {each for guess in ranked[len(shown) :] for each in alike[guess]}:
        found.append(row(say("room.other_answers", lang), others))
    return found


def _with_roundings(guesses: list[str]) -> dict[str, set[str]]:
    """A decimal goes with the one fraction that it is a rounding of, if somebody gave that.

    >>> sorted(_with_roundings(["1/3", "33/100", "3/10"])["1/3"])
    ['1/3', '33/100']
    """
    values = {}
    for guess in guesses:
        with suppress(ValueError, ZeroDivisionError):
            values[guess] = Fraction(guess)
    rounding_of: dict[Fraction, set[str]] = defaultdict(set)
    for guess, value in values.items():
        if rounded(value, _ROUNDED_PLACES[-1]) != value:
            for places in _ROUNDED_PLACES:
                # 0.30 may be a rounding of 0.296, but 0.3 is an answer of its own.
                if rounded(value, places) != rounded(value, 1):
                    rounding_of[rounded(value, places)].add(guess)
    alike: dict[str, set[str]] = defaultdict(set)
    for guess in guesses:
        fractions = rounding_of.get(values[guess], set()) if guess in values else set()
        alike[min(fractions) if len(fractions) == 1 else guess].add(guess)
    return alike


def _label(question: ClassQuestion, guess: str, everyone: list[Try], lang: str) -> str:
    """As most of the class wrote it. A student's text is never read as mathematics."""
    if isinstance(question.quiz.answer.value, bool):
        return in_language(guess, lang)
    [(typed, _count)] = Counter(given.typed for given in everyone if given.guess == guess).most_common(1)
    is_a_number = isinstance(question.quiz.answer.value, Fraction)
    return guess if is_a_number and len(typed) > _LONGEST_LABEL else typed


def tally(question: ClassQuestion, turns: list[int], lang: str) -> Node:
    """A table with a column of bars for each turn, all on one scale."""
    found = rows(question, turns, lang)
    totals = [sum(len(row.tries[column]) for row in found) for column in range(len(turns))]
    if not any(totals):
        return el("p", say("room.no_answers", lang), class_="tw-muted")
    is_revealed = question.stage == "answer"
    body = []
    for label, tries in found:
        given = [each for column in tries for each in column]
        right = sum(each.correct for each in given) if is_revealed else 0
        is_right = is_revealed and _is_right(question, label, given, lang)
        mark = " ✓" if is_right else f" ({right} ✓)" if right else None
        cells = [_bar(len(column), total, lang) for column, total in zip(tries, totals, strict=True)]
        head = el("th", el("span", label, mark), scope="row")
        body.append(el("tr", head, *cells, class_="tw-right" if is_right else None))
    headings = [el("th", say("room.asking", lang, count=turn), scope="col") for turn in turns]
    top = el("thead", el("tr", el("td"), *headings)) if question.turn > 1 else None
    return el("table", top, el("tbody", *body), class_="tw-tally")


def _is_right(question: ClassQuestion, label: Node | str, given: list[Try], lang: str) -> bool:
    if right_choice := question.quiz.right_choice:  # even if nobody chose it
        return label == typeset(right_choice.label(lang))
    return all(each.correct for each in given)


def _bar(count: int, total: int, lang: str) -> Node:
    share = Fraction(count, total or 1)
    bar = el("span", class_="tw-bar", style=f"--share:{float(share):.3f}")
    figures = el("b", str(count)), " ", el("span", f"({percent(share, lang, 0)})", class_="tw-muted")
    return el("td", el("div", bar, el("span", *figures)))
