"""What a pool shows: how many gave each answer, or each student's trials beside the class's."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from tiles_widget.classroom.codes import Entry
from tiles_widget.classroom.markbook.class_chart import (
    MOST_BARS,
    WIDTH,
    AnswerBar,
    NamedAnswer,
    Row,
    place_answer_bars,
    place_class_chart,
    place_named_answers,
)
from tiles_widget.classroom.quizzes.quiz import Quiz
from tiles_widget.classroom.quizzes.quiz_answers import as_decimal, folded
from tiles_widget.drawing.mathematics import plain_text
from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import ACCENT, MUTED, WARM, Node
from tiles_widget.text import number, percent, say
from tiles_widget.text.numbers import all_forms

from .class_results import ClassResults, Counted, in_language

_MOST_NAMES = 300
_LARGEST_PLAIN_DENOMINATOR = 12


class Revealed(NamedTuple):
    """What is hidden must leave no trace in the picture: not in its order, its scale or its alt text."""

    names: bool
    exact: bool
    right: bool


def picture(
    title: str, assumes: str, results: ClassResults, quiz: Quiz | None, revealed: Revealed, lang: str
) -> Node:
    sheet = Sheet(WIDTH)
    sheet.write(title, 19, bold=True)
    sheet.write(assumes, 14, MUTED)
    if results.has_guesses:
        _write_guesses(sheet, results, quiz, revealed, lang)
    elif whole := results.whole:
        _write_trials(sheet, results.counted, whole, revealed, lang)
    else:
        sheet.write(say("pool.nothing_yet", lang), fill=MUTED)
    if revealed.names and any(each.handed.name_is_guessed for each in results.counted):
        sheet.write(say("pool.legend_guessed", lang), 13, MUTED)
    return sheet.card()


def _write_guesses(
    sheet: Sheet, results: ClassResults, quiz: Quiz | None, revealed: Revealed, lang: str
) -> None:
    counted = results.counted
    is_chance = counted[0].result.entry.is_chance
    labels = {each.answer: _answer_label(each, quiz, is_chance, lang) for each in counted}
    if not revealed.right and not (quiz and quiz.choices):
        # Only a right text is spelt as the teacher wrote it, so its capitals would give it away.
        labels |= {each.answer: folded(labels[each.answer]) for each in counted if each.result.words}
    shows_marks = revealed.right and all(each.result.is_marked for each in counted)
    heading = [say("pool.class_answers", lang, students=len(counted))]
    if shows_marks:
        right = sum(each.result.entry.correct for each in counted)
        heading.append(say("pool.class_right", lang, right=right, students=len(counted)))
    sheet.write(" ".join(heading), 18, ACCENT, bold=True)
    place_answer_bars(sheet, _bars(counted, labels, quiz, shows_marks, lang))
    if revealed.exact and (exact := _exact_answer(results, labels, quiz, lang)):
        sheet.write(say("pool.exact", lang, value=exact), 18, WARM, bold=True)
    if revealed.names:
        named = [
            NamedAnswer(_name(each), labels[each.answer], each.result.entry.correct if shows_marks else None)
            for each in counted[:_MOST_NAMES]
        ]
        place_named_answers(sheet, named)
        if len(counted) > _MOST_NAMES:
            sheet.write(say("pool.more_names", lang, count=len(counted) - _MOST_NAMES), 13, MUTED)


def _bars(
    counted: Sequence[Counted], labels: dict[str, str], quiz: Quiz | None, shows_marks: bool, lang: str
) -> list[AnswerBar]:
    """Choices keep their own order. Other answers go by how many gave them, and then by size."""
    choices = {choice.spelling: plain_text(choice.label(lang)) for choice in quiz.choices} if quiz else {}
    given = Counter(each.answer for each in sorted(counted, key=_by_size))
    right = Counter(each.answer for each in counted if each.result.entry.correct)
    answers = [*choices, *(answer for answer, _ in given.most_common() if answer not in choices)]
    groups = [((labels | choices)[answer], [answer]) for answer in answers[:MOST_BARS]]
    if len(answers) > MOST_BARS:
        rest = answers[MOST_BARS - 1 :]
        groups[-1] = (say("pool.other_answers", lang, count=len(rest)), rest)
    bars = []
    for label, group in groups:
        count, right_count = (sum(tally[answer] for answer in group) for tally in (given, right))
        caption = f"{count} ({percent(Fraction(count, len(counted)), lang, 0)})"
        bars.append(AnswerBar(label, count, right_count if shows_marks else None, caption))
    return bars


def _by_size(each: Counted) -> tuple[str, Fraction]:
    return folded(each.result.words), each.result.entry.frequency


def _answer_label(each: Counted, quiz: Quiz | None, is_chance: bool, lang: str) -> str:
    for choice in quiz.choices if quiz else ():
        if choice.spelling == each.answer:
            return plain_text(choice.label(lang))
    if each.result.words:
        return in_language(each.result.words, lang)
    value = each.result.entry.total
    decimal = as_decimal(value)
    # 33/100 was typed as 0.33, but 1/4 is more often a fraction.
    is_decimal = decimal.places is not None and 10**decimal.places // value.denominator < 100
    if is_decimal and not (abs(value) < 1 and value.denominator <= _LARGEST_PLAIN_DENOMINATOR):
        written = decimal.label(lang)
    else:
        written = str(value)
    return f"{written} ({percent(value, lang)})" if is_chance else written


def _exact_answer(results: ClassResults, labels: dict[str, str], quiz: Quiz | None, lang: str) -> str:
    if quiz:
        return plain_text(quiz.shown_answer(lang))
    if results.exact is not None:
        return all_forms(results.exact, lang, results.counted[0].result.entry.is_chance)
    return next((labels[each.answer] for each in results.counted if each.result.entry.correct), "")


def _write_trials(
    sheet: Sheet, counted: Sequence[Counted], whole: Entry, revealed: Revealed, lang: str
) -> None:
    def written(value: Fraction) -> str:
        return percent(value, lang) if whole.is_chance else number(value, lang, 2)

    def row(name: str, entry: Entry) -> Row:
        detail = f"{number(entry.total, lang, 2)} / {number(entry.trials, lang)}"
        return Row(name, detail, entry.frequency, entry.exact if revealed.exact else None)

    counts = {"total": number(whole.total, lang, 2), "trials": number(whole.trials, lang)}
    key = f"pool.class_{whole.kind if whole.is_chance else 'mean'}"
    result = say(key, lang, students=len(counted), value=written(whole.frequency), **counts)
    sheet.write(result, 18, ACCENT, bold=True)
    if revealed.exact:
        sheet.write(_exact_frequency(whole, lang), 18, WARM, bold=True)
    if revealed.names:
        rows = [row(_name(each), each.result.entry) for each in counted]
    else:  # in order of result, since the order of arrival would tell who is who
        rows = [row("·", each.result.entry) for each in sorted(counted, key=_by_size)]
    legend = say("pool.legend" if revealed.exact else "pool.legend_dots", lang)
    place_class_chart(sheet, [row(say("pool.whole_class", lang), whole), *rows], written, legend)


def _exact_frequency(whole: Entry, lang: str) -> str:
    if whole.kind == "game":
        return say("pool.exact_game", lang, value=percent(whole.exact, lang))
    return say("pool.exact", lang, value=all_forms(whole.exact, lang, whole.is_chance))


def _name(each: Counted) -> str:
    return f"? {each.name}" if each.handed.name_is_guessed else each.name
