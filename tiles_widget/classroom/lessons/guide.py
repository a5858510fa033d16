"""The teacher's guide, made from the lesson alone: each screen, with its answers and her notes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from html.parser import HTMLParser

from tiles_widget.classroom.experiments.activity import ExperimentActivity
from tiles_widget.classroom.quizzes.quiz import Quiz
from tiles_widget.classroom.quizzes.quiz_results import answer_lines, tolerance
from tiles_widget.drawing.mathematics import spelt, typeset
from tiles_widget.drawing.svg import Node, el, markup
from tiles_widget.hosting.widget import static_file
from tiles_widget.support.errors import TilesError
from tiles_widget.text import say
from tiles_widget.text.numbers import all_forms, brief

from .lesson import Lesson, Screen

# It follows the widgets' own sheet, which has the colours and lays out texts and pictures.
_STYLE = """
.tw.tw-lesson-guide { contain: none; max-width: 52em; padding: 1em; overflow-wrap: anywhere }
.tw.tw-lesson-guide :is(h1, h2) { margin: 0; color: var(--tw-accent); break-after: avoid }
.tw.tw-lesson-guide h1 { font-size: 1.7em }
.tw.tw-lesson-guide h2 { margin-top: 1em; font-size: 1.25em }
.tw.tw-lesson-guide h3 { margin: 0; font-size: 1em; font-weight: 700; break-after: avoid }
.tw.tw-lesson-guide :is(p, ul, ol) { margin: 0; text-align: start }
.tw-lesson-guide > *, .tw-lesson-guide section > * { margin-top: 0.4em !important }
.tw-lesson-guide > h2 { margin-top: 1em !important }
.tw-lesson-guide section { border-top: 1px solid var(--tw-line) }
.tw-lesson-guide :is(p, li, aside, svg, img, table) { break-inside: avoid }
.tw-lesson-guide .tw-text { gap: 0.4em; font-size: 1em; line-height: 1.3 }
.tw-lesson-guide aside { padding: 0.4em 0.8em; border-left: 0.3em solid var(--tw-warm) }
.tw-lesson-guide figure { margin: 0 0 0 1em; overflow-wrap: normal; zoom: 0.75; print-color-adjust: exact }
.tw-lesson-guide img { max-width: 100% }
.tw-lesson-guide pre { white-space: pre-wrap }
@media print { .tw.tw-lesson-guide { max-width: none; padding: 0; font-size: 9.5pt } }
"""
_PAGE_STYLE = """
@page { margin: 15mm }
body { margin: 0 }
.tw-lesson-guide { margin: auto }
.tw-frame > button { display: none }
"""


@dataclass(frozen=True, repr=False)
class Guide:
    """A lesson's answers, expected mistakes and notes. `page` is the same as a file to print."""

    title: str
    lang: str
    _html: str

    @property
    def page(self) -> str:
        """A whole HTML document."""
        head = (
            '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
            f"{markup(el('title', self.title))}<style>{_PAGE_STYLE}</style>"
        )
        body = self._repr_html_()
        return f'<!doctype html>\n<html lang="{self.lang}"><head>{head}</head><body>{body}</body></html>\n'

    def _repr_html_(self) -> str:
        style = f"<style>{static_file('widgets.css')}{_STYLE}</style>"
        return f'{style}<div class="tw tw-lesson-guide" lang="{self.lang}">{self._html}</div>'

    def __repr__(self) -> str:
        return _PlainText(self._html).text


def guide_of(lesson: Lesson) -> Guide:
    lang, heading = lesson.lang, lesson.title
    parts = [el("h1", lesson.title), _muted(say("lesson_guide.for_teacher", lang))]
    html = "".join(map(markup, parts)) + _wrapped("div", lesson.about)
    for number, screen in enumerate(lesson.screens, 1):
        own_heading = say("lesson.ending", lang) if screen.kind == "ending" else screen.heading
        if own_heading and own_heading != heading:
            html += markup(el("h2", own_heading))
        heading = own_heading
        html += f"<section>{''.join(_account(lesson, number, screen))}</section>"
    return Guide(lesson.title, lang, html)


def _account(lesson: Lesson, number: int, screen: Screen) -> Iterator[str]:
    lang = lesson.lang
    same = {each.kind: at for at, each in enumerate(lesson.screens, 1) if each.activity is screen.activity}
    kind = say(f"lesson_guide.{screen.kind}", lang, count=same.get("question", 0))
    optional = f" · {say('lesson_guide.extension', lang)}" if screen.is_extension else ""
    yield markup(el("h3", f"{number}. {kind}{optional}"))
    yield _wrapped("div", screen.text)
    if screen.picture:
        yield f"<figure>{screen.picture}</figure>"
    elif screen.quiz and screen.kind == "question":
        yield from map(markup, _question(screen.quiz, same.get("verdict"), lang))
    elif screen.quiz:
        yield from (markup(el("p", line)) for line in answer_lines(screen.quiz, lang)[:1])
    elif isinstance(screen.activity, ExperimentActivity):
        question, exact = screen.activity.trials.question, screen.activity.trials.exact
        yield markup(el("p", question.text(lang)))
        if exact is not None:
            value = all_forms(exact, lang, question.kind == "p")
            yield markup(el("p", say("experiment.exact", lang, value=value)))
    if screen.notes:
        yield _wrapped("aside", markup(el("p", el("b", say("lesson_guide.notes", lang)))) + screen.notes)


def _question(quiz: Quiz, verdict: int | None, lang: str) -> Iterator[Node]:
    yield el("p", el("b", typeset(quiz.title(lang))))
    if quiz.picture:
        yield el("figure", quiz.picture.live)
    if quiz.choices:
        yield el("ul", *(el("li", typeset(choice.label(lang))) for choice in quiz.choices))
    terms = [quiz.context(lang), quiz.doubt(lang), tolerance(quiz, lang)]
    terms.append(say("lesson_guide.tries", lang, count=quiz.tries))
    if quiz.ask_why:
        terms.append(say("lesson_guide.asks_why", lang))
    if quiz.hold:
        terms.append(say(f"lesson_guide.{'held' if verdict else 'held_for_good'}", lang, count=verdict or 0))
    yield _muted(" ".join(filter(None, terms)))
    answer, *working = answer_lines(quiz, lang)
    yield el("p", el("b", answer), *(part for line in working for part in (" ", line)))
    if explanation := quiz.explanation(lang):
        yield el("figure", explanation)
    yield from (el("p", typeset(say("predict.hint", lang, hint=hint))) for hint in quiz.hints)
    if expected := _mistakes(quiz, lang):
        yield _muted(say("print.wrong_column", lang))
        yield el("ul", *(el("li", el("b", typeset(given)), ": ", typeset(why)) for given, why in expected))


def _mistakes(quiz: Quiz, lang: str) -> list[tuple[str, str]]:
    """The teacher's own, and then the usual slips. The marking says what a student would be told."""
    told = [(wrong.label(lang), sentence) for wrong, sentence in quiz.feedback]
    own = {wrong.value for wrong, _ in quiz.feedback}
    for value in dict.fromkeys(value for _, value in quiz.known_slips() if value not in own):
        with suppress(TilesError):  # it is no chance, or not among the choices
            if sentence := quiz.mark(str(value), lang).feedback:
                told.append((brief(value, lang), sentence))
    return told


def _muted(words: str) -> Node:
    return el("p", words, class_="tw-muted")


def _wrapped(tag: str, html: str) -> str:
    return f'<{tag} class="tw-text">{html}</{tag}>' if html else ""


class _PlainText(HTMLParser):
    """A formula is spelt out, and a drawing gives what it says to a screen reader."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self._written = ""
        self._inside: list[Node] = []  # the open tags of a formula, a drawing or a style
        self.feed(html)
        lines = (" ".join(line.split()).removesuffix(" |") for line in self._written.split("\n"))
        self.text = "\n".join(filter(None, lines)).replace("\0\n", "\n").strip()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        node: Node = [tag, dict(attrs), []]
        if self._inside:
            self._inside[-1][2].append(node)
        if self._inside or tag in ("math", "svg", "style", "script"):
            self._inside.append(node)
        elif tag == "img":
            self._written += node[1].get("alt") or ""
        else:
            self._written += {"h2": "\n\0\n", "section": "\n\0\n", "li": "\n- ", "br": "\n"}.get(tag, "")

    def handle_endtag(self, tag: str) -> None:
        if self._inside:
            node = self._inside.pop()
            if not self._inside:
                self._written += spelt(node) if tag == "math" else node[1].get("aria-label") or ""
        elif tag in ("td", "th"):
            self._written += " | "
        elif re.fullmatch(r"h\d|p|div|li|tr|pre|aside", tag):
            self._written += "\n"

    def handle_data(self, data: str) -> None:
        if self._inside:
            self._inside[-1][2].append(data)
        else:
            self._written += data if self.lasttag == "pre" else data.replace("\n", " ")
