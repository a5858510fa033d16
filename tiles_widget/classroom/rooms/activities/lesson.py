"""A lesson as a class is taught it: where the teacher is, and each student's own place and work."""

import time
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import Any, ClassVar, cast

from tiles_widget.classroom.classes.phone_work import TEACHER
from tiles_widget.classroom.classes.record import KeptActivity, Record, Response
from tiles_widget.classroom.lessons.lesson import Lesson, Screen
from tiles_widget.classroom.lessons.walk import Walk
from tiles_widget.classroom.rooms.members import Members
from tiles_widget.classroom.rooms.messages import PhoneResponse
from tiles_widget.hosting.messages import Download
from tiles_widget.hosting.work import Piece, digest
from tiles_widget.support.errors import BadArgument, IllegalAction, TilesError

from .base import ClassActivity, TooSoon
from .question import ClassQuestion

_PLACE = "place"  # the topic of the response that says where a student is
_ONLY_TURN = 1  # of every response, so that work outlasts a change to the lesson


class ClassLesson(ClassActivity):
    """A record holds no code, so after a restart `lesson` is None until the teacher opens it again.

    `pace` is empty while she sets it, or else has the first screen, the last and the one to start on.
    `opened` has every screen that she has ever left to the students. `turn` counts the lesson's outlines, so
    that a response to a screen that has moved is not taken for another's. `quotes` are on the projector.
    """

    kind = "lesson"
    state_entries: ClassVar = {
        "turn": int,
        "outline": str,
        "screen": int,
        "at_door": bool,
        "paused": bool,
        "pace": list,
        "opened": list,
    }

    def __init__(self, kept: KeptActivity, record: Record, members: Members) -> None:
        super().__init__(kept, record, members)
        self.lesson: Lesson | None = None
        self.question_of: Callable[[Screen, bool], ClassQuestion | None] = lambda _screen, _adds: None
        self.quotes: list[str] = []
        self.stirred_at: dict[int, float] = {}  # by student, when she last did anything
        self._on_change: Callable[[], None] = lambda: None
        self._walks: dict[int, Walk] = {}
        self._message = ""  # the id of the one that is being heard
        self._clear()

    @classmethod
    def new(cls, lesson: Lesson) -> KeptActivity:
        source = lesson.source
        notebook = source.number or str(source.path or source.name)
        content = {"lesson": lesson.name, "notebook": notebook, "lang": lesson.lang}
        state = {"turn": 0, "outline": "", "screen": 0, "at_door": True, "paused": False}
        return KeptActivity(
            f"lesson-{digest(lesson.name)}", cls.kind, content, state | {"pace": [], "opened": []}
        )

    def attach(
        self,
        lesson: Lesson,
        question_of: Callable[[Screen, bool], ClassQuestion | None],
        on_change: Callable[[], None],
    ) -> None:
        """`question_of` gives the class's work on a screen's question, and can add it to the record."""
        outline = digest(str([(screen.kind, screen.piece_id) for screen in lesson.screens]))
        if outline != self.state["outline"]:
            screen = min(self.index, len(lesson.screens) - 1)
            self._change(turn=self.turn + 1, outline=outline, screen=screen, at_door=True, pace=[], opened=[])
        self.lesson, self.question_of, self._on_change = lesson, question_of, on_change
        self.close_walks()

    def close_walks(self) -> None:
        for walk in self._walks.values():
            walk.close()
        self._walks = {}
        self._draw_afresh()

    def _clear(self) -> None:
        self._kept: dict[tuple[int, str], Any] = {}  # by student and topic

    def _take_in(self, response: Response) -> None:
        _turn, student, topic, content = response
        self._kept[student, topic] = content

    def read_responses(self) -> None:
        """An answer may have changed hands too, and those are its question's to hold."""
        super().read_responses()
        self.close_walks()

    @property
    def screens(self) -> tuple[Screen, ...]:
        return self.lesson.screens if self.lesson else ()

    @property
    def index(self) -> int:
        """That of the teacher's screen."""
        return int(self.state["screen"])

    @property
    def is_at_the_door(self) -> bool:
        return bool(self.state["at_door"]) and not self.stops

    @property
    def is_paused(self) -> bool:
        return bool(self.state["paused"])

    @property
    def stops(self) -> list[int]:
        """The screens that students go through by themselves, if they do. The last is an ending."""
        if not (self.state["pace"] and self.lesson):
            return []
        first, last, _start = self.state["pace"]
        ending = self.lesson.ending_from(last)
        return [*range(first, min(last + 1, ending)), ending]

    @property
    def due(self) -> set[str]:
        """The questions whose answers the class has been shown."""
        asked = [self.question_of(screen, False) for screen in self.screens if screen.kind == "question"]
        return {question.id for question in asked if question and question.was_revealed}

    def due_for(self, student: int) -> set[str]:
        """With those that she was told at her own pace. Once a test is over, she sees all her marks."""
        if self.lesson and self.lesson.version_for:
            return {each.piece_id for each in self.lesson.questions}
        opened = [self.screens[index] for index in self.state["opened"]]
        return self.due | {
            each.piece_id for each in opened if each.quiz and self.walk_of(student).is_told(each)
        }

    def move_to(self, index: int, *, at_door: bool = False) -> None:
        self._change(screen=index, at_door=at_door, paused=False, pace=[])
        self.quotes = []
        self._draw_afresh()  # an answer may have been shown meanwhile

    def pause(self, wanted: bool) -> None:
        self._change(paused=wanted)

    def leave_to_students(self, first: int, last: int) -> None:
        """They start on the teacher's screen, if that is one of these."""
        is_among = first <= self.index <= last and self.screens[self.index].kind != "ending"
        for screen in self.screens[first : last + 1]:
            if question := self.question_of(screen, False):
                question.leave_to_students()
        opened = sorted({*self.state["opened"], *range(first, last + 1)})
        self._change(pace=[first, last, self.index if is_among else first], opened=opened, paused=False)
        self.quotes, self.stirred_at = [], dict.fromkeys(self.members.everyone, time.monotonic())
        self._draw_afresh()

    def place_of(self, student: int) -> tuple[int, int]:
        """Her screen, and the furthest that she has reached."""
        place, pace = self._kept.get((student, _PLACE)), self.state["pace"]
        if place and place["pace"] == [self.turn, *pace]:
            return place["at"], place["furthest"]
        return (pace[2], pace[2]) if pace else (self.index, self.index)

    def walk_of(self, student: int) -> Walk:
        if student not in self._walks:
            store, is_a_student = _InRecord(self, student), student != TEACHER
            redraw = partial(self._changed_by_itself, student)
            lesson = cast(Lesson, self.lesson)
            own = lesson.version_for(student) if lesson.version_for and is_a_student else lesson
            self._walks[student] = Walk(own, store, redraw, on_a_phone=is_a_student)
        walk = self._walks[student]
        walk.stops = self.stops or range(len(self.screens))
        walk.at, walk.furthest = self.place_of(student)
        return walk

    def _changed_by_itself(self, student: int) -> None:
        """The coach calls this from a thread of its own, so it takes no lock."""
        self.draw_again(student)
        self._on_change()

    def draw_again(self, student: int) -> None:
        self._drawn.pop(student, None)

    def hear(self, student: int, message_id: str, message: PhoneResponse, lang: str) -> None:
        if message["type"] != "go" and message["type"] != "work":
            raise BadArgument("phone.malformed")
        if not self.lesson:
            raise TooSoon("phone.wait")
        if message["turn"] != self.turn or message["screen"] >= len(self.screens):
            raise IllegalAction("phone.lesson_changed")
        index, self._message = message["screen"], message_id
        self.stirred_at[student] = time.monotonic()
        self.draw_again(student)
        if message["type"] == "go":
            self._go(student, index)
        elif self._kept.get((student, self.screens[index].piece_id), {}).get("message") != message_id:
            # It may have waited on a sleeping phone, and is kept even if the class has moved on.
            if self.screens[index].quiz and index not in self.state["opened"]:
                raise IllegalAction("widget.not_now")
            self.work(student, index, message["message"], lang)

    def _go(self, student: int, index: int) -> None:
        if self.stops and not self.is_paused:
            walk = self.walk_of(student)
            walk.go(index)
            place = {"at": walk.at, "furthest": walk.furthest, "pace": [self.turn, *self.state["pace"]]}
            self._keep(Response(_ONLY_TURN, student, _PLACE, place))

    def work(self, student: int, index: int, message: dict[str, Any], lang: str) -> Download | None:
        self.draw_again(student)
        try:
            return self.walk_of(student).work(index, message, lang)
        except TilesError:
            raise
        except Exception:  # it goes back to what was kept
            self._walks.pop(student).close()
            raise

    def piece(self, student: int, piece_id: str) -> Piece | None:
        kept = self._kept.get((student, piece_id))
        piece = Piece(**kept["piece"]) if kept else None
        question = self.question_of(self._screen_of(piece_id), False)
        if not question:
            return piece
        is_revealed = question.was_revealed or bool(piece and piece.state.get("revealed"))
        tries, is_skipped = question.tries_of(student), bool(piece and piece.skipped)
        return Piece("prediction", piece_id, "", tries, is_skipped, state={"revealed": is_revealed})

    def keep(self, student: int, piece: Piece) -> None:
        """A try goes to its question, where the tally and the marks find it."""
        if question := self.question_of(self._screen_of(piece.id), bool(piece.tries)):
            for given in piece.tries[len(question.tries_of(student)) :]:
                question.take_own(student, given, was_skipped=piece.skipped)
        fields = {**asdict(piece), "code": ""}
        del fields["tries"]
        before = self._kept.get((student, piece.id), {})
        if piece.tries or before.get("piece") != fields:
            self._keep(Response(_ONLY_TURN, student, piece.id, {"piece": fields, "message": self._message}))

    def _screen_of(self, piece_id: str) -> Screen:
        return next(screen for screen in self.screens if screen.piece_id == piece_id)


class _InRecord:
    """One student's work on the lesson."""

    def __init__(self, taught: ClassLesson, student: int) -> None:
        self._taught, self._student = taught, student

    def piece(self, piece_id: str) -> Piece | None:
        return self._taught.piece(self._student, piece_id)

    def keep(self, piece: Piece, based_on: Piece | None) -> Piece:
        self._taught.keep(self._student, piece)
        return cast(Piece, self.piece(piece.id))
