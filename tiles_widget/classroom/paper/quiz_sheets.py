"""A teacher's own questions on paper: what a student's sheet asks, and the table of the key."""

from collections.abc import Sequence
from fractions import Fraction
from string import ascii_uppercase

from tiles_widget.classroom.quizzes.blanks import letter
from tiles_widget.classroom.quizzes.diagrams import Picture
from tiles_widget.classroom.quizzes.quiz import Quiz
from tiles_widget.classroom.quizzes.quiz_answers import Written
from tiles_widget.classroom.quizzes.quiz_results import tolerance
from tiles_widget.drawing.mathematics import typeset
from tiles_widget.drawing.svg import Node, el, in_light_colours
from tiles_widget.text import say
from tiles_widget.text.numbers import brief

_MOST_SLIPS = 2
_SCALE = 0.85  # a picture's type is then about as large as the page's


def questions(quizzes: Sequence[Quiz], lang: str) -> Node:
    """Nothing here depends on an answer, and no hint is printed."""
    return el("ol", *(_question(quiz, lang) for quiz in quizzes))


def _question(quiz: Quiz, lang: str) -> Node:
    parts = [el("p", typeset(quiz.title(lang)))]
    parts += [el("p", el("small", note)) for note in (quiz.context(lang), tolerance(quiz, lang)) if note]
    parts += _printed(quiz.picture)
    parts += [el("p", "☐ ", typeset(_lettered(quiz, each, lang)), class_="choice") for each in quiz.choices]
    if quiz.blanks:
        lines = (el("p", letter(place), class_="blank") for place in range(len(quiz.blanks)))
        parts.append(el("div", *lines, style="display:grid;grid-template-columns:repeat(4,1fr);gap:0 6mm"))
    elif not quiz.choices:
        parts.append(el("p", say("print.answer", lang), class_="blank room"))
    if quiz.ask_why:
        parts.append(el("p", say("predict.reason", lang), class_="blank"))
    return el("li", *parts)


def _printed(picture: Picture | None) -> list[Node]:
    if not picture or not picture.card:
        return []
    tag, about, nodes = in_light_colours(picture.card)
    return [
        [
            tag,
            about | {"style": f"width:min(100%,{about['width'] * _SCALE:.0f}px);height:auto;margin:0"},
            nodes,
        ]
    ]


def key_table(quizzes: Sequence[Quiz], lang: str) -> Node:
    columns = [say(f"print.{column}_column", lang) for column in ("question", "answer", "wrong")]
    rows = [_key_row(place, quiz, lang) for place, quiz in enumerate(quizzes, 1)]
    return el("table", el("thead", el("tr", *(el("th", column) for column in columns))), el("tbody", *rows))


def _key_row(place: int, quiz: Quiz, lang: str) -> Node:
    answer = _lettered(quiz, quiz.right_choice, lang) if quiz.right_choice else quiz.shown_answer(lang)
    notes = [
        el("p", typeset(note)) for note in (quiz.doubt(lang), tolerance(quiz, lang), quiz.working) if note
    ]
    expected = [(_lettered(quiz, given, lang), sentence) for given, sentence in quiz.feedback]
    wrong = [
        el("p", el("b", typeset(given)), ": ", typeset(sentence))
        for given, sentence in expected or _usual_slips(quiz, lang)
    ]
    return el(
        "tr",
        el("td", el("p", el("b", f"{place}. "), typeset(quiz.title(lang)))),
        el("td", el("p", el("b", typeset(answer))), *notes),
        el("td", *wrong),
    )


def _usual_slips(quiz: Quiz, lang: str) -> list[tuple[str, str]]:
    """The likeliest few of those that the screen would recognise."""
    sentences: dict[Fraction, str] = {}
    for name, value in () if quiz.choices else quiz.known_slips():
        if value != quiz.answer.value and not (quiz.is_chance and value > 1):
            sentences.setdefault(value, say(f"predict.slip_{name}", lang))
    return [(brief(value, lang), sentence) for value, sentence in sentences.items()][:_MOST_SLIPS]


def _lettered(quiz: Quiz, answer: Written, lang: str) -> str:
    for capital, choice in zip(ascii_uppercase, quiz.choices, strict=False):
        if choice is answer:
            return f"({capital}) {answer.label(lang)}"
    return answer.label(lang)
