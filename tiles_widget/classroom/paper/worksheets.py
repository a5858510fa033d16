"""A printable worksheet for each student, and the teacher's key."""

import os
from collections.abc import Iterable
from typing import Any

from tiles_widget.classroom.markbook.reading.rosters import read_roster
from tiles_widget.classroom.quizzes.quiz import Asking, Quiz
from tiles_widget.drawing.printing import Printout, document, save
from tiles_widget.drawing.svg import Node, el
from tiles_widget.engine.chance import checked_seed, key_of
from tiles_widget.support.checks import is_list, is_number, listed, whole
from tiles_widget.support.errors import BadArgument
from tiles_widget.support.languages import checked_language
from tiles_widget.text import say

from . import mixed_sheets, quiz_sheets
from .figures import figure
from .mixed import MixedTest, checked_topics
from .mixed_sheets import name_line
from .problems import LESSONS, Version, versions

MAX_STUDENTS = 100
MAX_QUESTIONS = 100
_PROBLEMS = 6
Place = str | os.PathLike[str] | None


def worksheets(
    lesson: int | str | Asking | Iterable[int | str] | Iterable[Asking],
    students: int | Iterable[str] | os.PathLike[str] = 30,
    *,
    problems: int | None = None,
    seed: int | str | None = None,
    path: str | os.PathLike[str] | None = None,
    lang: str | None = None,
) -> Printout:
    """Write a sheet of problems for each student, and the answers in a second file.

    Each student has numbers of her own. Several lessons or topics make a mixed test, whose key has the
    working. A quiz of your own is the same on every sheet.

    Args:
        lesson: A lesson's number, a topic, a list of those, or a list of up to 100 of your own predictions.
            The topics are "venn", "tables", "trees", "cards", "counting", "birthdays", "waiting", "binomial"
            and "expectation".
        students: How many sheets, up to 100, or a class list: names, a table, a file or pasted lines.
        problems: How many a mixed test has, up to 24. Each has two or three parts, and three fill a page.
            Left out, it is 3 for one lesson or topic, and otherwise 6, or one for each if that is more.
        seed: A whole number or a text. The same seed gives the same sheets again, in either language.
        path: The file to write, or a folder for it, such as "7B/". No file is ever replaced.
        lang: "en" or "pt-BR". Left out, it is the predictions' language, or follows `tw.set_language`.

    Returns:
        Links to both files, with how to print them. Its `path` is the sheets, and `key_path` the answers.

    Example:
        >>> tw.worksheets(3, ["Ana", "Bruno"], seed="7B").key_path.name
        'worksheets-3-key.html'
        >>> tw.worksheets([1, 7, "venn"], ["Ana", "Bruno"], problems=3).path.name
        'test.html'
        >>> tw.worksheets([tw.predict(720, "How many deals are there?")], 30).path.name
        'quiz.html'
    """
    asked: list[Any] = listed("lesson", lesson, 1, MAX_QUESTIONS) if is_list(lesson) else [lesson]
    if all(isinstance(each, Asking) for each in asked):
        if problems is not None:
            raise BadArgument("print.own_length")
        lang = checked_language(asked[0].lang if lang is None else lang)
        return _quiz_sheets([each.quiz for each in asked], _checked_names(students), path, lang)
    topics, names = checked_topics(asked), _checked_names(students)
    seed, lang = checked_seed(seed), checked_language(lang)
    alone = int(topics[0]) if is_number(lesson) else None
    if alone and alone <= len(LESSONS) and problems is None:
        return _lesson_sheets(alone, names, seed, path, lang)
    test, places = MixedTest(topics, problems, seed, lang), dict(enumerate(names, 1))
    name = say("print.sheets_file", lang, lesson=alone) if alone else say("tests.file", lang)
    key = mixed_sheets.key(test, places, say("print.seed", lang, seed=repr(seed)))
    return save(path, name, lang, mixed_sheets.sheets(test, places), key)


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
        el("section", el("header", el("h1", title)), name_line(name, lang), questions, class_="quiz")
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
        answers = (version.shown_answer(each + 1, lang) for each in range(_PROBLEMS))
        rows.append(el("tr", who, *(el("td", answer) for answer in answers)))
    heading = say("print.key", lang, title=title)
    key = document(heading, [_key(heading, rows, seed, lang)], lang)
    return save(path, say("print.sheets_file", lang, lesson=lesson), lang, document(title, pages, lang), key)


def _page(lesson: int, title: str, mark: str, name: str, version: Version, lang: str) -> Node:
    fields = version.fields(lang)
    story, blank = say(f"problems.story_{lesson}", lang, **fields), say("print.answer", lang)
    questions = [say(f"problems.ask_{lesson}_{n + 1}", lang, **fields) for n in range(len(version.answers))]
    return el(
        "section",
        el("header", el("h1", title), el("small", say("print.version", lang, mark=mark))),
        name_line(name, lang),
        el("p", story),
        figure(version.facts, story, lang),
        el("ol", *(el("li", question, el("span", f"{blank} {'_' * 16}")) for question in questions)),
        class_="sheet",
    )


def _key(heading: str, rows: list[Node], seed: int | str, lang: str) -> Node:
    columns = [say("print.sheet", lang), *map(str, range(1, _PROBLEMS + 1))]
    table = el(
        "table",
        el("thead", el("tr", *(el("th", column) for column in columns))),
        el("tbody", *rows),
    )
    return el("section", el("h1", heading), el("p", say("print.seed", lang, seed=repr(seed))), table)
