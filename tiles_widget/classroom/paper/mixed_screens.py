"""A mixed test as a lesson for the phones, with a screen for each part of each problem."""

from dataclasses import replace
from fractions import Fraction

from tiles_widget.classroom.lessons.lesson import Lesson, Screen
from tiles_widget.classroom.lessons.source import Source
from tiles_widget.classroom.quizzes.activity import QuestionActivity
from tiles_widget.classroom.quizzes.quiz import Quiz
from tiles_widget.classroom.quizzes.quiz_checks import checked_quiz
from tiles_widget.drawing.svg import el, markup
from tiles_widget.hosting.work import digest
from tiles_widget.text import say

from .mixed import MixedTest, Problem

_FITS_A_PHONE = "font-size: 0.76em; text-align: center; overflow-wrap: normal"  # with four columns


def as_lesson(test: MixedTest, source_name: str) -> Lesson:
    """The class's questions only name the parts, for the marks. A student's own are what mark her."""
    lang = test.lang

    def screen(label: str, quiz: Quiz, heading: str = "", text: str = "") -> Screen:
        piece_id = digest(f"{test.id} {label}")
        return Screen("question", heading, text, activity=QuestionActivity(quiz, piece_id), piece_id=piece_id)

    def between_ends(questions: list[Screen], *lines: str) -> tuple[Screen, ...]:
        text = "".join(markup(el("p", line)) for line in (*lines, say("tests.on_phones", lang)))
        return Screen("text", test.name, text), *questions, Screen("ending")

    def version_for(student: int) -> Lesson:
        own = []
        for number, problem in enumerate(test.sheet(student), 1):
            story, *asks = problem.wording()
            heading = say("tests.problem", lang, number=number)
            text = "".join(map(markup, [el("p", story), *problem.table(_FITS_A_PHONE)]))
            for (label, part), ask in zip(problem.labels(number).items(), asks, strict=True):
                quiz = checked_quiz(_right(problem, part), f"{label}. {ask}", lang, ask_why=False, hold=True)
                own.append(screen(label, quiz, heading, text))
        sheet = say("print.version", lang, mark=f"{test.mark}-{student}")
        return replace(lesson, screens=between_ends(own, sheet))

    named = [
        # Nobody knows the id, so no answer that is sent straight to one of these is right.
        screen(label, checked_quiz(f"x{test.id}", f"{label}. {about}", lang, ask_why=False))
        for number, problem in enumerate(test.sheet(1), 1)
        for label in problem.labels(number)
        for about in [say(f"stories.{problem.kind.name}_about", lang)]
    ]
    source = Source(source_name, ())
    lesson = Lesson(test.name, test.name, lang, between_ends(named), "", source, version_for=version_for)
    return lesson


def _right(problem: Problem, part: int) -> Fraction | bool | str:
    """A plain number, since an `Answer` would add a line about how it was posed."""
    answer = problem.version.answers[part - 1]
    if part in problem.version.in_percent:
        return f"{answer}%"
    return answer if isinstance(answer, bool) else Fraction(answer)
