"""A mixed test on paper. `names` has each student's, by the place of her sheet."""

import re
from collections.abc import Mapping

from tiles_widget.drawing.printing import document
from tiles_widget.drawing.svg import Node, el
from tiles_widget.text import say

from .mixed import ON_A_PAGE, MixedTest, Problem

# A browser may break a line inside these: after a minus or a slash, or at the space in C(5, 2).
_NUMBER = re.compile(r"([CP]\(\d+, \d+\)|-?\d[\d.,]*(?:/\d+| × 10[⁻⁰¹²³⁴-⁹]+)|-\d[\d.,]*)")


def name_line(name: str, lang: str) -> Node:
    return el("p", say("print.student", lang, name=name or "_" * 50))


def _unbroken(words: str) -> list[Node | str]:
    parts = enumerate(_NUMBER.split(words))
    return [el("span", part, class_="whole") if at % 2 else part for at, part in parts]


def sheets(test: MixedTest, names: Mapping[int, str]) -> bytes:
    """Every page has the student's name, since pages come apart."""
    pages, lang = [], test.lang
    for place, name in names.items():
        problems = [_problem(number, each) for number, each in enumerate(test.sheet(place), 1)]
        starts = range(0, len(problems), ON_A_PAGE)
        for page, start in enumerate(starts, 1):
            mark = say("print.version", lang, mark=f"{test.mark}-{place}")
            about = say("tests.page", lang, sheet=mark, page=page, pages=len(starts))
            header = el("header", el("h1", test.title), el("small", about if len(starts) > 1 else mark))
            advice = el("p", el("small", say("tests.advice", lang)))
            top = [header, name_line(name, lang), *([advice] if page == 1 else [])]
            pages.append(el("section", *top, *problems[start : start + ON_A_PAGE], class_="test"))
    return document(test.title, pages, lang)


def _problem(number: int, problem: Problem) -> Node:
    story, *asks = problem.wording()
    blank = el("span", f"{say('print.answer', problem.lang)} {'_' * 16}")
    parts = el("ol", *(el("li", el("div", *_unbroken(ask)), blank) for ask in asks), type="a")
    return el("article", el("p", el("b", f"{number}. "), *_unbroken(story)), *problem.table(), parts)


def key(test: MixedTest, names: Mapping[int, str], how_to_repeat: str) -> bytes:
    """First the answers alone, which are all that marking needs, and then each student's working."""
    lang, rows, working = test.lang, [], []
    for place, name in names.items():
        who = el("span", f"{test.mark}-{place}", class_="whole"), f" {name}"
        answers, lines = [], []
        for number, problem in enumerate(test.sheet(place), 1):
            own = []
            for label, part in problem.labels(number).items():
                answer = problem.answer(part)
                own.append(el("span", el("b", f"{label} "), *_unbroken(answer)))
                sentences = _unbroken(" ".join(problem.working(part)))
                lines.append(el("p", el("b", f"{label}. ", *_unbroken(answer)), *sentences))
            answers.append(el("div", *own))
        rows.append(el("tr", el("th", *who), el("td", *answers)))
        working.append(el("div", el("h2", *who), *lines, class_="working"))
    heading = say("print.key", lang, title=test.title)
    about = [el("p", test.covers)] if len(test.topics) > 1 else []
    table = el("table", el("tbody", *rows), class_="answers")
    first = el("section", el("h1", heading), *about, el("p", how_to_repeat), table)
    return document(heading, [first, el("section", el("h1", say("tests.working", lang)), *working)], lang)
