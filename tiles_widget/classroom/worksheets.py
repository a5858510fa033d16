"""A printable worksheet for each student, and the teacher's key."""

import os
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from tiles_widget.drawing.board.pieces import STAR, placed
from tiles_widget.drawing.svg import Node, el
from tiles_widget.engine.chance import checked_seed, key_of
from tiles_widget.engine.rules import SLOTS
from tiles_widget.probability.answers import Answer
from tiles_widget.support.checks import checked_name, listed, whole
from tiles_widget.support.errors import WrongType, shown
from tiles_widget.support.languages import checked_language
from tiles_widget.text import number, say
from tiles_widget.text.numbers import all_forms

from .printing import Printout, box, document, drawing, label, save
from .problems import LESSONS, TRACK, Version, versions

MAX_STUDENTS = 100


def worksheets(
    lesson: int,
    students: int | Iterable[str] = 30,
    *,
    seed: int | str | None = None,
    path: str | os.PathLike[str] | None = None,
    lang: str | None = None,
) -> Printout:
    """Write a different page of problems on lesson 1 to 6 for each student, and a key in a second file.

    `students` is a count or a list of names, up to 100. `path` is a file or a folder; nothing is replaced.
    """
    lesson, names = whole("lesson", lesson, 1, len(LESSONS)), _checked_names(students)
    seed, lang = checked_seed(seed), checked_language(lang)
    title = say("print.lesson", lang, lesson=lesson, title=say(f"problems.title_{lesson}", lang))
    # It matches sheets to their key. The seed itself would let a student print the key.
    mark = f"{key_of(seed, 'worksheets') % 16**4:04X}"
    sheets = list(enumerate(zip(names, versions(lesson, len(names), seed), strict=True), 1))
    pages = [_page(lesson, title, f"{mark}-{n}", name, version, lang) for n, (name, version) in sheets]
    rows = [[f"{mark}-{n} {name}", *(_answer(a, lang) for a in v.answers)] for n, (name, v) in sheets]
    heading = say("print.key", lang, title=title)
    key = document(heading, [_key(heading, rows, seed, lang)], lang)
    return save(path, say("print.sheets_file", lang, lesson=lesson), lang, document(title, pages, lang), key)


def _checked_names(students: Any) -> list[str]:
    if not isinstance(students, Iterable):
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
        _picture(version.facts, story, lang),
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


def _picture(facts: dict[str, Any], story: str, lang: str) -> Node:
    nodes: list[Node] = []
    if "yellow" in facts:
        for space in range(TRACK + 1):
            x = 1 + 9.6 * space
            nodes += [box(x, 2, 9.6, 10), label(x + 4.8, 15, space, 3.6)]
            if space in facts["yellow"]:
                nodes.append(placed(x + 4.8, 7, el("path", d=STAR, stroke_width=5), scale=0.08))
        return drawing(185, 18, story, [*nodes, el("circle", cx=5.8, cy=7, r=2, fill="#000")])
    if "seen" in facts:
        for index, slot in enumerate(SLOTS[: len(facts["tiles"])]):
            x, face = 9 + 18 * index, facts["seen"].get(slot, "?")
            nodes += [el("circle", cx=x, cy=7, r=6.5), label(x, 7, face, 6), label(x, 16.5, slot, 3.6)]
        return drawing(18 * len(facts["tiles"]), 19, story, nodes)
    if "digits" in facts:
        for index in range(4):
            x = 1 + 14 * index
            nodes += [box(x, 1, 14, 12), label(x + 7, 16, number(10 ** (3 - index), lang), 3.6)]
        return drawing(58, 19, story, nodes)
    for share in range(40, 86, 5):
        x = 8 + 3.6 * (share - 40)
        nodes += [el("path", d=f"M{x:g} 7v4"), label(x, 14, f"{share}%", 3.6)]
    return drawing(178, 17, story, [*nodes, el("path", d="M8 9H170")])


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
