"""A printable worksheet for each student, and the teacher's key."""

import os
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from tiles_widget.classroom.markbook.reading.rosters import read_roster
from tiles_widget.classroom.quizzes.quiz import Asking, Quiz
from tiles_widget.drawing.printing import Printout, document, save
from tiles_widget.drawing.svg import Node, el
from tiles_widget.engine.chance import checked_seed, key_of
from tiles_widget.probability.answers import Answer
from tiles_widget.support.checks import is_list, is_number, listed, whole
from tiles_widget.support.errors import BadArgument, WrongType, shown
from tiles_widget.support.languages import checked_language
from tiles_widget.text import number, say
from tiles_widget.text.numbers import all_forms, percent

from . import quiz_sheets
from .figures import figure
from .problems import LESSONS, Version, versions

MAX_STUDENTS = 100
MAX_QUESTIONS = 100
_PROBLEMS = 6
Place = str | os.PathLike[str] | None


def worksheets(
    lesson: int | Asking | Iterable[Asking],
    students: int | Iterable[str] | os.PathLike[str] = 30,
    *,
    seed: int | str | None = None,
    path: str | os.PathLike[str] | None = None,
    lang: str | None = None,
) -> Printout:
    """Write a sheet of problems for each student, and the answers in a second file.

    A lesson's sheets all differ. A quiz of your own is the same on every sheet.

    Args:
        lesson: Which lesson, from 1 to 8, or a list of up to 100 of your own predictions.
        students: How many sheets, up to 100, or a class list: names, a table, a file or pasted lines.
        seed: A whole number or a text. The same seed gives a lesson's sheets again, in either language.
        path: The file to write, or a folder for it, such as "7B/". No file is ever replaced.
        lang: "en" or "pt-BR". Left out, it is the predictions' language, or follows `tw.set_language`.

    Returns:
        Links to both files, with how to print them. Its `path` is the sheets, and `key_path` the answers.

    Example:
        >>> tw.worksheets(3, ["Ana", "Bruno"], seed="7B").key_path.name
        'worksheets-3-key.html'
        >>> tw.worksheets([tw.predict(720, "How many deals are there?")], 30).path.name
        'quiz.html'
    """
    if is_number(lesson):
        lesson = whole("lesson", lesson, 1, len(LESSONS))
        return _lesson_sheets(
            lesson, _checked_names(students), checked_seed(seed), path, checked_language(lang)
        )
    asked = _checked_predictions(lesson)
    lang = checked_language(asked[0].lang if lang is None else lang)
    return _quiz_sheets([each.quiz for each in asked], _checked_names(students), path, lang)


def _checked_predictions(given: Any) -> list[Asking]:
    asked = listed("lesson", given, 1, MAX_QUESTIONS) if is_list(given) else [given]
    for each in asked:
        if not isinstance(each, Asking):
            raise WrongType("print.what", value=shown(each), lessons=len(LESSONS))
    return asked


def _checked_names(students: Any) -> list[str]:
    if is_number(students):
        return [""] * whole("students", students, 1, MAX_STUDENTS)
    names = read_roster(students)
    if len(names) > MAX_STUDENTS:
        raise BadArgument("print.too_many", count=len(names), most=MAX_STUDENTS)
    return names


def _quiz_sheets(quizzes: list[Quiz], names: list[str], path: Place, lang: str) -> Printout:
    title, questions = say("print.quiz", lang), quiz_sheets.questions(quizzes, lang)
    pages = [
        el("section", el("header", el("h1", title)), _name_line(name, lang), questions, class_="quiz")
        for name in names
    ]
    heading = say("print.key", lang, title=title)
    key = document(heading, [el("section", el("h1", heading), quiz_sheets.key_table(quizzes, lang))], lang)
    return save(path, say("print.quiz_file", lang), lang, document(title, pages, lang), key)


def _lesson_sheets(lesson: int, names: list[str], seed: int | str, path: Place, lang: str) -> Printout:
    title = say("print.lesson", lang, lesson=lesson, title=say(f"problems.title_{lesson}", lang))
    # It matches sheets to their key. The seed itself would let a student print the key.
    mark = f"{key_of(seed, 'worksheets') % 16**4:04X}"
    pages, rows = [], []
    for place, (name, version) in enumerate(zip(names, versions(lesson, len(names), seed), strict=True), 1):
        pages.append(_page(lesson, title, f"{mark}-{place}", name, version, lang))
        who = el("th", el("span", f"{mark}-{place}", class_="whole"), f" {name}")
        rows.append(el("tr", who, *(el("td", answer) for answer in _answers(version, lang))))
    heading = say("print.key", lang, title=title)
    key = document(heading, [_key(heading, rows, seed, lang)], lang)
    return save(path, say("print.sheets_file", lang, lesson=lesson), lang, document(title, pages, lang), key)


def _name_line(name: str, lang: str) -> Node:
    return el("p", say("print.student", lang, name=name or "_" * 50))


def _page(lesson: int, title: str, mark: str, name: str, version: Version, lang: str) -> Node:
    fields = {field: _in_words(value, lang) for field, value in version.facts.items()}
    story, blank = say(f"problems.story_{lesson}", lang, **fields), say("print.answer", lang)
    questions = [say(f"problems.ask_{lesson}_{n + 1}", lang, **fields) for n in range(len(version.answers))]
    return el(
        "section",
        el("header", el("h1", title), el("small", say("print.version", lang, mark=mark))),
        _name_line(name, lang),
        el("p", story),
        figure(version.facts, story, lang),
        el("ol", *(el("li", question, el("span", f"{blank} {'_' * 16}")) for question in questions)),
        class_="sheet",
    )


def _in_words(value: Any, lang: str) -> str:
    if isinstance(value, int):
        return number(value, lang)
    if isinstance(value, str):
        return value
    items = [str(item) for item in (value.values() if isinstance(value, dict) else value)]
    if len(items) < 2:
        return "".join(items)
    return say("print.and", lang, first=", ".join(items[:-1]), last=items[-1])


def _answers(version: Version, lang: str) -> list[str]:
    return [
        percent(Fraction(value, 100), lang) if place in version.in_percent else _answer(value, lang)
        for place, value in enumerate(version.answers, 1)
    ]


def _answer(value: Fraction | int | bool, lang: str) -> str:
    if isinstance(value, bool):
        return say("print.yes" if value else "print.no", lang)
    question = value.question if isinstance(value, Answer) else None
    return all_forms(Fraction(value), lang, question is not None and question.kind == "p")


def _key(heading: str, rows: list[Node], seed: int | str, lang: str) -> Node:
    columns = [say("print.sheet", lang), *map(str, range(1, _PROBLEMS + 1))]
    table = el(
        "table",
        el("thead", el("tr", *(el("th", column) for column in columns))),
        el("tbody", *rows),
    )
    return el("section", el("h1", heading), el("p", say("print.seed", lang, seed=repr(seed))), table)
