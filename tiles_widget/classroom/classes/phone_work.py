"""What each student did on her phone, read from the record in the form that a journal would hold."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from tiles_widget.drawing.mathematics import plain_text
from tiles_widget.hosting.work import Piece, Try
from tiles_widget.support.names import folded, tidy
from tiles_widget.text.catalogue import ENGLISH

from .forecasts import points
from .record import KeptActivity, Record, Response

TEACHER = 0  # in place of a student's id


class PhoneLesson(NamedTuple):
    """`questions` has a blank piece for each, by its id and in order. `pieces` are by student.

    `asked` is when its first question was, in UTC, and `newest_student` is the last id that the class had
    at its first answer. A record of an earlier release says neither.
    """

    questions: dict[str, Piece]
    pieces: dict[int, list[Piece]]
    asked: str = ""
    newest_student: int = 0


def phone_lessons(record: Record, lang: str) -> dict[str, PhoneLesson]:
    """The questions that the class was asked, by the title of their lesson, oldest first."""
    lessons: dict[str, PhoneLesson] = {}
    titles: dict[str, str] = {}  # capitals and accents make no difference
    questions = [
        each for each in record.activities() if each.kind == "question" and not each.content.get("poll")
    ]
    given = {asked.id: record.responses(asked.id) for asked in questions}
    answered = {key: {each.student for each in responses} - {TEACHER} for key, responses in given.items()}
    took_part: dict[str, set[int]] = defaultdict(set)
    for asked in questions:
        took_part[asked.content["lesson"]] |= answered[asked.id]
    for asked in questions:
        # Next asks every question on its way, and time may run out at their own pace. So one that most of the
        # class did not get to is held against nobody.
        responses, in_a_lesson = given[asked.id], asked.content.get("in_a_lesson")
        is_by_few = in_a_lesson and 2 * len(answered[asked.id]) < len(took_part[asked.content["lesson"]])
        if answered[asked.id] or not in_a_lesson:
            title, quiz = tidy(asked.content["lesson"]), asked.content["quiz"]
            new = PhoneLesson({}, defaultdict(list), asked.state.get("asked", ""))
            title = titles.setdefault(folded(title), title)
            lesson = lessons.get(title, new)
            newest = [lesson.newest_student, *(each.content.get("newest_student") for each in responses)]
            lessons[title] = lesson._replace(newest_student=min(filter(None, newest), default=0))
            wording = plain_text((quiz["languages"].get(lang) or quiz["languages"][ENGLISH])["title"])
            exact = {"exact": quiz["answer"]["number"]} if "number" in quiz["answer"] else {}
            optional = {"extension": True} if is_by_few or asked.content.get("extension") else {}
            state = {"held": quiz["hold"], **exact, **optional}
            lesson.questions[asked.id] = Piece("prediction", asked.id, wording, state=state)
            for student, piece in _pieces(responses, asked, wording).items():
                lesson.pieces[student].append(piece)
    return lessons


def _pieces(responses: list[Response], asked: KeptActivity, wording: str) -> dict[int, Piece]:
    """A try for each time that the class was asked. What came after the answer was shown earns no mark."""
    answers: dict[int, list[tuple[Try, bool]]] = defaultdict(list)
    for _turn, student, _topic, content in sorted(responses, key=lambda each: each.turn):
        if student != TEACHER:
            answers[student].append((Try(**content["try"]), content["late"]))
    skippers = {each.student for each in responses if each.content.get("skipped")}
    pieces = {}
    for student, given in answers.items():
        in_time = tuple(each for each, is_late in given if not is_late)
        tries = in_time or tuple(each for each, _ in given)
        if all(each.correct for each in tries):  # whoever was right from the start needed no second try
            reasons = dict.fromkeys(each.reason for each in tries if each.reason)
            tries = (replace(tries[-1], reason=" / ".join(reasons)),)
        state = {} if in_time or student in skippers else {"late": True}
        pieces[student] = Piece("prediction", asked.id, wording, tries, skipped=not in_time, state=state)
    return pieces


def forecast_scores(record: Record) -> dict[int, list[Fraction]]:
    """By student, the points for each lift that she forecast, in every game."""
    scores: dict[int, list[Fraction]] = defaultdict(list)
    for game in record.activities():
        if game.kind == "game":
            lifts = [lift for played in (*game.state["earlier"], game.state) for lift in played["lifts"]]
            happened = {turn: did for turn, _slot, _event, _exact, did in lifts}
            for turn, student, topic, percent in record.responses(game.id):
                if topic == "forecast" and turn in happened:
                    scores[student].append(points(percent, happened[turn]))
    return scores
