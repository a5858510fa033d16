"""A printable worksheet for each student, and the teacher's key."""

import os
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any

from tiles_widget.drawing.svg import Node, el
from tiles_widget.engine.chance import checked_seed, key_of
from tiles_widget.probability.answers import Answer
from tiles_widget.support.checks import checked_name, is_list, listed, whole
from tiles_widget.support.errors import WrongType, shown
from tiles_widget.support.languages import checked_language
from tiles_widget.text import number, say
from tiles_widget.text.numbers import all_forms

from .figures import figure
from .printing import Printout, document, save
from .problems import LESSONS, Version, versions

MAX_STUDENTS = 100


def worksheets(
    lesson: int,
    students: int | Iterable[str] = 30,
    *,
    seed: int | str | None = None,
    path: str | os.PathLike[str] | None = None,
    lang: str | None = None,
) -> Printout:
    """Write a different page of problems for each student, and the answers in a second file.

    Args:
        lesson: Which lesson, from 1 to 6.
        students: How many sheets, or a list of names. Up to 100.
        seed: A whole number or a text. The same seed gives the same sheets again, in either language.
        path: The file to write, or a folder for it. No file is ever replaced.
        lang: "en" or "pt-BR". Left out, it follows `tw.set_language`.

    Returns:
        Links to both files, with how to print them. Its `path` is the sheets, and `key_path` the answers.

    Example:
        >>> tw.worksheets(3, ["Ana", "Bruno"], seed="7B").key_path.name
        'worksheets-3-key.html'
    """
    lesson, names = whole("lesson", lesson, 1, len(LESSONS)), _checked_names(students)
    seed, lang = checked_seed(seed), checked_language(lang)
    title = say("print.lesson", lang, lesson=lesson, title=say(f"problems.title_{lesson}", lang))
    # It matches sheets to their key. The seed itself would let a student print the key.
    mark = f"{key_of(seed, 'worksheets') % 16**4:04X}"
    pages, rows = [], []
    for place, (name, version) in enumerate(zip(names, versions(lesson, len(names), seed), strict=True), 1):
        pages.append(_page(lesson, title, f"{mark}-{place}", name, version, lang))
        rows.append([f"{mark}-{place} {name}", *(_answer(answer, lang) for answer in version.answers)])
    heading = say("print.key", lang, title=title)
    key = document(heading, [_key(heading, rows, seed, lang)], lang)
    return save(path, say("print.sheets_file", lang, lesson=lesson), lang, document(title, pages, lang), key)


def _checked_names(students: Any) -> list[str]:
    if not is_list(students) and not isinstance(students, str | Mapping):
        return [""] * whole("students", students, 1, MAX_STUDENTS)
    names = listed("students", students, 1, MAX_STUDENTS)
    for name in names:
        if not isinstance(name, str):
            raise WrongType("print.name", value=shown(name))
    return [checked_name(name.strip()) for name in names]


def _page(lesson: int, title: str, mark: str, name: str, version: Version, lang: str) -> Node:
    fields = {field: _in_words(value, lang) for field, value in version.facts.items()}
    story, blank = say(f"problems.story_{lesson}", lang, **fields), say("print.answer", lang)
    questions = [say(f"problems.ask_{lesson}_{n + 1}", lang, **fields) for n in range(len(version.answers))]
    return el(
        "section",
        el("header", el("h1", title), el("small", say("print.version", lang, mark=mark))),
        el("p", say("print.student", lang, name=name or "_" * 50)),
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


def _answer(value: Fraction | int | bool, lang: str) -> str:
    if isinstance(value, bool):
        return say("print.yes" if value else "print.no", lang)
    question = value.question if isinstance(value, Answer) else None
    return all_forms(Fraction(value), lang, question is not None and question.kind == "p")


def _key(heading: str, rows: list[list[str]], seed: int | str, lang: str) -> Node:
    columns = [say("print.sheet", lang), *map(str, range(1, len(rows[0])))]
    table = el(
        "table",
        el("thead", el("tr", *(el("th", column) for column in columns))),
        el("tbody", *(el("tr", el("th", who), *(el("td", a) for a in answers)) for who, *answers in rows)),
    )
    return el("section", el("h1", heading), el("p", say("print.seed", lang, seed=repr(seed))), table)
