"""What a pool shows: how many gave each answer, or each student's trials beside the class's."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from tiles_widget.classroom.markbook.tally import (
    LARGEST_PLAIN_DENOMINATOR,
    Group,
    Value,
    grouped,
    in_language,
    value_of,
)
from tiles_widget.classroom.quizzes.quiz import Quiz
from tiles_widget.classroom.quizzes.quiz_answers import as_decimal
from tiles_widget.drawing.mathematics import plain_text
from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import ACCENT, MUTED, WARM, Node
from tiles_widget.support.names import tidy
from tiles_widget.text import number, percent, say
from tiles_widget.text.numbers import all_forms, brief

from .class_chart import (
    MOST_BARS,
    AnswerBar,
    NamedAnswer,
    Row,
    place_answer_bars,
    place_class_chart,
    place_named_answers,
)
from .results import Student
from .totals import ClassResults

_MOST_NAMES = 300


class Revealed(NamedTuple):
    """What is hidden must leave no trace in the picture: not in its order, its scale or its alt text."""

    names: bool
    exact: bool
    right: bool


def picture(
    title: str,
    assumes: str,
    results: ClassResults,
    quiz: Quiz | None,
    revealed: Revealed,
    lang: str,
    width: int,
) -> Node:
    sheet = Sheet(width)
    sheet.write(title, 19, bold=True)
    sheet.write(assumes, 14, MUTED)
    if results.has_guesses:
        _write_guesses(sheet, results, quiz, revealed, lang)
    elif whole := results.whole:
        _write_trials(sheet, results.students, whole, revealed, lang)
    else:
        sheet.write(say("pool.nothing_yet", lang), fill=MUTED)
    if revealed.names and any(student.name_is_guessed for student in results.students):
        sheet.write(say("pool.legend_guessed", lang), 13, MUTED)
    return sheet.card()


def _write_guesses(
    sheet: Sheet, results: ClassResults, quiz: Quiz | None, revealed: Revealed, lang: str
) -> None:
    students, tries = results.students, [each.piece.tries[0] for each in results.counted]
    shows_marks = revealed.right and all(student.correct is not None for student in students)
    is_chance = any(student.is_chance for student in students)
    label = partial(_answer_label, quiz=quiz, is_chance=is_chance, lang=lang)
    heading = [say("pool.class_answers", lang, students=len(students))]
    if shows_marks:
        right = sum(given.correct for given in tries)
        heading.append(say("pool.class_right", lang, right=right, students=len(students)))
    sheet.write(" ".join(heading), 18, ACCENT, bold=True)
    groups = grouped(tries, quiz, lang, shows_marks=shows_marks)
    place_answer_bars(sheet, _bars(groups, label, shows_marks, lang))
    if revealed.exact and (exact := _exact_answer(students, quiz, is_chance, lang)):
        sheet.write(say("pool.exact", lang, value=exact), 18, WARM, bold=True)
    if revealed.names:
        named = [
            NamedAnswer(
                _name(student),
                label(value_of(given, quiz, lang, shows_marks=shows_marks)),
                given.correct if shows_marks else None,
            )
            for student, given in zip(students[:_MOST_NAMES], tries, strict=False)
        ]
        place_named_answers(sheet, named)
        if len(students) > _MOST_NAMES:
            sheet.write(say("pool.more_names", lang, count=len(students) - _MOST_NAMES), 13, MUTED)


def _bars(
    groups: Sequence[Group], label: Callable[[Value], str], shows_marks: bool, lang: str
) -> list[AnswerBar]:
    """The rarest answers share the last bar."""
    total = sum(len(group.tries) for group in groups)
    rows = [(label(group.value), group.tries) for group in groups[:MOST_BARS]]
    if len(groups) > MOST_BARS:
        rest = groups[MOST_BARS - 1 :]
        others = [given for group in rest for given in group.tries]
        rows[-1] = say("pool.other_answers", lang, count=len(rest)), others
    bars = []
    for words, tries in rows:
        right = sum(given.correct for given in tries) if shows_marks else None
        caption = f"{len(tries)} ({percent(Fraction(len(tries), total), lang, 0)})"
        bars.append(AnswerBar(words, len(tries), right, caption))
    return bars


def _answer_label(value: Value, quiz: Quiz | None, is_chance: bool, lang: str) -> str:
    for choice in quiz.choices if quiz else ():
        if choice.spelling == str(value):
            return plain_text(choice.label(lang))
    if isinstance(value, str):
        return in_language(tidy(value[:400]) or "?", lang)
    decimal = as_decimal(value)
    # 33/100 was typed as 0.33, but 1/4 is more often a fraction.
    is_decimal = decimal.places is not None and 10**decimal.places // value.denominator < 100
    if is_decimal and not (abs(value) < 1 and value.denominator <= LARGEST_PLAIN_DENOMINATOR):
        written = decimal.label(lang)
    else:
        written = brief(value, lang)
    return f"{written} ({percent(value, lang)})" if is_chance else written


def _exact_answer(students: Sequence[Student], quiz: Quiz | None, is_chance: bool, lang: str) -> str:
    if quiz:
        return plain_text(quiz.shown_answer(lang))
    if exact := [student.exact for student in students if student.exact is not None]:
        return all_forms(exact[0], lang, is_chance)
    return next((in_language(student.answer, lang) for student in students if student.correct), "")


def _write_trials(
    sheet: Sheet, students: Sequence[Student], whole: Student, revealed: Revealed, lang: str
) -> None:
    def written(value: Fraction) -> str:
        return percent(value, lang) if whole.is_chance else number(value, lang, 2)

    def row(name: str, student: Student) -> Row:
        total = student.total or Fraction(0)
        detail = f"{number(total, lang, 2)} / {number(student.trials, lang)}"
        return Row(name, detail, total / student.trials, student.exact if revealed.exact else None)

    class_row = row(say("pool.whole_class", lang), whole)
    counts = {"total": number(whole.total or 0, lang, 2), "trials": number(whole.trials, lang)}
    key = f"pool.class_{whole.kind if whole.is_chance else 'mean'}"
    result = say(key, lang, students=len(students), value=written(class_row.value), **counts)
    sheet.write(result, 18, ACCENT, bold=True)
    if whole.real_trials:
        sheet.write(say("real.pooled", lang, count=number(whole.real_trials, lang)))
    if class_row.exact is not None:
        sheet.write(_exact_frequency(whole, class_row.exact, lang), 18, WARM, bold=True)
    rows = [row(_name(student) if revealed.names else "·", student) for student in students]
    if not revealed.names:  # the order of arrival would tell who is who
        rows.sort(key=lambda row: row.value)
    legend = say("pool.legend" if revealed.exact else "pool.legend_dots", lang)
    place_class_chart(sheet, [class_row, *rows], written, legend)


def _exact_frequency(whole: Student, exact: Fraction, lang: str) -> str:
    if whole.kind == "game":
        return say("pool.exact_game", lang, value=percent(exact, lang))
    return say("pool.exact", lang, value=all_forms(exact, lang, whole.is_chance))


def _name(student: Student) -> str:
    return f"? {student.name}" if student.name_is_guessed else student.name
