"""How many gave each answer. Until the answer is revealed, nothing here depends on which is right."""

from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from tiles_widget.classroom.markbook.tally import Group, grouped, in_language
from tiles_widget.classroom.rooms.activities.question import ClassQuestion
from tiles_widget.drawing.mathematics import typeset
from tiles_widget.drawing.svg import Node, el
from tiles_widget.hosting.work import Try
from tiles_widget.text import percent, say

_MOST_ROWS = 8
_LONGEST_LABEL = 14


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
    quiz, by_turn = question.quiz, [everyone_in(question, turn) for turn in turns]
    groups = grouped(chain(*by_turn), quiz, lang, shows_marks=question.stage == "answer")

    def row(label: Node | str, *together: Group) -> Row:
        members = {given for group in together for given in group.tries}
        return Row(label, [[given for given in tries if given in members] for tries in by_turn])

    if quiz.choices:
        return [
            row(typeset(choice.label(lang)), group)
            for choice, group in zip(quiz.choices, groups, strict=False)
        ]
    shown = groups if len(groups) <= _MOST_ROWS else groups[: _MOST_ROWS - 1]
    found = [row(_label(question, group, lang), group) for group in shown]
    if others := groups[len(shown) :]:
        found.append(row(say("room.other_answers", lang), *others))
    return found


def _label(question: ClassQuestion, group: Group, lang: str) -> str:
    """As most of the class wrote it. A student's text is never read as mathematics."""
    if isinstance(question.quiz.answer.value, bool):
        return in_language(str(group.value), lang)
    is_a_number = isinstance(question.quiz.answer.value, Fraction)
    return str(group.value) if is_a_number and len(group.typed) > _LONGEST_LABEL else group.typed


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
