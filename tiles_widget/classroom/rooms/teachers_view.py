"""What the teacher's own window shows, and the class must not see."""

import time

from tiles_widget.classroom.lessons.lesson import Screen
from tiles_widget.classroom.lessons.scene import Mark
from tiles_widget.classroom.quizzes.quiz_results import answer_lines
from tiles_widget.hosting.work import Try
from tiles_widget.support.names import folded
from tiles_widget.text import say

from .activities.lesson import ClassLesson
from .activities.question import ClassQuestion
from .deck import kind_of, reasons
from .deck_scene import Reason, TeacherScene, Whereabouts
from .teaching import Teaching

_STUCK_MINUTES = 3
_MOST_REASONS = 200


def teacher_scene(teaching: Teaching, lang: str) -> TeacherScene:
    taught, lesson, current = teaching.taught, teaching.lesson, teaching.state.current
    is_on_a_screen = not (teaching.is_aside or taught.stops or taught.is_at_the_door)
    following = lesson.screens[taught.index + is_on_a_screen :][:1]
    asked = current if isinstance(current, ClassQuestion) and not current.is_a_poll else None
    questions = [taught.question_of(screen, False) for screen in lesson.questions]
    students = sorted(taught.members.students, key=lambda each: folded(each.name))
    return {
        "now": _described(teaching.screen, lang) if is_on_a_screen else lesson.title,
        "answer": answer_lines(asked.quiz, lang) if asked else [],
        "notes": teaching.screen.notes if is_on_a_screen else lesson.about if taught.is_at_the_door else "",
        "upNext": " ".join(_described(screen, lang) for screen in following),
        "questions": [screen.label(lang) or "•" for screen in lesson.questions],
        "students": [_whereabouts(teaching, each.id, questions, lang) for each in students],
        "reasons": _reasons(teaching, lang),
    }


def _described(screen: Screen, lang: str) -> str:
    if screen.kind == "question":
        return screen.wording(lang)
    return " ".join([f"{kind_of(screen, lang)}.", screen.plain_text]).strip()


def _whereabouts(
    teaching: Teaching, student: int, questions: list[ClassQuestion | None], lang: str
) -> Whereabouts:
    taught, current = teaching.taught, teaching.state.current
    is_here, where, trouble = student in taught.members.connected, "", ""
    tries = [question.tries_of(student) if question else () for question in questions]
    if isinstance(current, ClassQuestion):
        given = current.answers[current.turn].get(student)
        where = given.typed if given else say("deck.no_answer_yet", lang)
    elif taught.stops:
        at = taught.place_of(student)[0]
        where = f"{at + 1}. {kind_of(taught.screens[at], lang)}"
        trouble = _trouble(taught, student, tries, lang) if is_here else ""
    return {
        "name": taught.members.everyone[student].name,
        "isHere": is_here,
        "where": where if is_here else say("room.away", lang),
        "marks": [_mark(each) for each in tries],
        "trouble": trouble,
    }


def _mark(tries: tuple[Try, ...]) -> Mark:
    if not any(each.correct for each in tries):
        return "wrong" if tries else "open"
    return "right" if tries[0].correct else "mended"


def _trouble(taught: ClassLesson, student: int, tries: list[tuple[Try, ...]], lang: str) -> str:
    """A prediction is meant to surprise, so only questions with a second try count."""
    if taught.screens[taught.place_of(student)[0]].kind == "ending":
        return ""
    now = time.monotonic()
    minutes = int(now - taught.stirred_at.setdefault(student, now)) // 60
    if minutes >= _STUCK_MINUTES and not taught.is_paused:
        return say("deck.idle", lang, count=minutes)
    asked = (screen.quiz for screen in taught.screens if screen.kind == "question" and screen.quiz)
    practised = [each for quiz, given in zip(asked, tries, strict=True) if quiz.tries > 1 for each in given]
    wrong = next((count for count, each in enumerate(reversed(practised)) if each.correct), len(practised))
    return say("deck.wrong_in_a_row", lang, count=wrong) if wrong > 1 else ""


def _reasons(teaching: Teaching, lang: str) -> list[Reason]:
    labels = {screen.piece_id: screen.label(lang) for screen in teaching.lesson.questions}
    found: list[Reason] = [
        {
            "key": key,
            "name": teaching.taught.members.everyone[student].name,
            "question": labels.get(question.id, ""),
            "answer": given.typed,
            "reason": given.reason,
            "isQuoted": key in teaching.taught.quotes,
        }
        for key, question, student, given in reasons(teaching)
    ]
    return found[-_MOST_REASONS:]
