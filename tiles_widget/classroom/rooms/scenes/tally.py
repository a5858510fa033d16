"""How many gave each answer. Until the answer is revealed, nothing here depends on which is right."""

from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from tiles_widget.classroom.markbook.tally import Group, grouped, in_language
from tiles_widget.classroom.quizzes.blanks import letter
from tiles_widget.classroom.quizzes.guesses import result_of
from tiles_widget.classroom.quizzes.quiz import Quiz
from tiles_widget.classroom.quizzes.quiz_results import each_blank
from tiles_widget.classroom.rooms.activities.question import ClassQuestion
from tiles_widget.drawing.mathematics import typeset
from tiles_widget.drawing.svg import Node, el
from tiles_widget.hosting.work import Try
from tiles_widget.text import percent, say
from tiles_widget.text.numbers import brief

_MOST_ROWS, _MOST_FOR_A_BLANK = 8, 3
_LONGEST_LABEL = 14


class Row(NamedTuple):
    """`tries` has those who gave it, for each of the turns that are shown."""

    label: Node | str
    tries: list[list[Try]]


def everyone_in(question: ClassQuestion, turn: int) -> list[Try]:
    """A try for each phone and for each hand."""
    by_hand = [hands.given for hands in question.hands[turn].values() for _ in range(hands.raised)]
    return [*question.counted(turn).values(), *by_hand]


def rows(quiz: Quiz, by_turn: list[list[Try]], lang: str, is_revealed: bool, most: int) -> list[Row]:
    """The choices in their order, or else the commonest answers and then all the others together."""
    groups = grouped(chain(*by_turn), quiz, lang, shows_marks=is_revealed)

    def row(label: Node | str, *together: Group) -> Row:
        members = {given for group in together for given in group.tries}
        return Row(label, [[given for given in tries if given in members] for tries in by_turn])

    if quiz.choices:
        return [
            row(typeset(choice.label(lang)), group)
            for choice, group in zip(quiz.choices, groups, strict=False)
        ]
    shown = groups if len(groups) <= most else groups[: most - 1]
    found = [row(_label(quiz, group, lang), group) for group in shown]
    if others := groups[len(shown) :]:
        found.append(row(say("room.other_answers", lang), *others))
    return found


def _label(quiz: Quiz, group: Group, lang: str) -> str:
    """As most of the class wrote it, or what that comes to. A student's text is never set as mathematics."""
    if isinstance(quiz.answer.value, bool):
        return in_language(str(group.value), lang)
    if not isinstance(quiz.answer.value, Fraction) or isinstance(group.value, str):
        return group.typed
    if result := result_of(group.typed, lang):
        return result.removeprefix("= ")
    return brief(group.value, lang) if len(group.typed) > _LONGEST_LABEL else group.typed


def tally(question: ClassQuestion, turns: list[int], lang: str) -> Node:
    """A question with blanks has a small table for each."""
    quiz, by_turn = question.quiz, [everyone_in(question, turn) for turn in turns]
    if not any(by_turn):
        return el("p", say("room.no_answers", lang), class_="tw-muted")
    if not quiz.blanks:
        return _table(question, quiz, dict(zip(turns, by_turn, strict=True)), lang, _MOST_ROWS)
    marked = [each_blank(quiz, given, lang) for given in by_turn[-1]]
    tables = []
    for place, blank in enumerate(quiz.blanks):
        tries = {turns[-1]: [each[place] for each in marked if each]}
        tables.append(
            el("div", el("b", letter(place)), _table(question, blank, tries, lang, _MOST_FOR_A_BLANK))
        )
    return el("div", *tables, class_="tw-blank-tallies")


def _table(question: ClassQuestion, quiz: Quiz, turns: dict[int, list[Try]], lang: str, most: int) -> Node:
    """A column of bars for each turn, all on one scale."""
    is_revealed = question.stage == "answer"
    found = rows(quiz, list(turns.values()), lang, is_revealed, most)
    totals = [len(tries) for tries in turns.values()]
    body = []
    for label, tries in found:
        given = [each for column in tries for each in column]
        right = sum(each.correct for each in given) if is_revealed else 0
        is_right = is_revealed and _is_right(quiz, label, given, lang)
        mark = " ✓" if is_right else f" ({right} ✓)" if right else None
        cells = [_bar(len(column), total, lang) for column, total in zip(tries, totals, strict=True)]
        head = el("th", el("span", label, mark), scope="row")
        body.append(el("tr", head, *cells, class_="tw-right" if is_right else None))
    headings = [el("th", say("room.asking", lang, count=turn), scope="col") for turn in turns]
    top = el("thead", el("tr", el("td"), *headings)) if question.turn > 1 and quiz is question.quiz else None
    return el("table", top, el("tbody", *body), class_="tw-tally")


def _is_right(quiz: Quiz, label: Node | str, given: list[Try], lang: str) -> bool:
    if right_choice := quiz.right_choice:  # even if nobody chose it
        return label == typeset(right_choice.label(lang))
    return all(each.correct for each in given)


def _bar(count: int, total: int, lang: str) -> Node:
    share = Fraction(count, total or 1)
    bar = el("span", class_="tw-bar", style=f"--share:{float(share):.3f}")
    figures = el("b", str(count)), " ", el("span", f"({percent(share, lang, 0)})", class_="tw-muted")
    return el("td", el("div", bar, el("span", *figures)))
