"""A prediction put to the class: first the count, then the tally, then the answer."""

from collections import defaultdict
from dataclasses import asdict, replace
from datetime import UTC, datetime
from typing import ClassVar, NamedTuple

from tiles_widget.classroom.classes.phone_work import TEACHER
from tiles_widget.classroom.classes.record import KeptActivity, Record, Response
from tiles_widget.classroom.quizzes import kept_quiz
from tiles_widget.classroom.quizzes.activity import QuestionActivity
from tiles_widget.classroom.quizzes.quiz import Quiz, on_one_line
from tiles_widget.classroom.rooms.members import MAX_STUDENTS, Members
from tiles_widget.classroom.rooms.messages import Command, PhoneResponse
from tiles_widget.hosting.work import Try
from tiles_widget.support.checks import whole
from tiles_widget.support.errors import BadArgument, IllegalAction

from .base import ClassActivity


class Hands(NamedTuple):
    """So many students, with no phone, gave this answer."""

    given: Try
    raised: int


class ClassQuestion(ClassActivity):
    """Each turn takes one answer from a student. Its stage is "open", "tally" or "answer".

    At her own pace, each of a student's tries takes the next turn.
    """

    kind = "question"
    state_entries: ClassVar = {"turn": int, "stage": str, "revealed": int}

    def __init__(self, kept: KeptActivity, record: Record, members: Members) -> None:
        super().__init__(kept, record, members)
        self.opened.add("why")
        self.quiz = kept_quiz.from_document(kept.content["quiz"])
        self._one_held_try = replace(self.quiz, tries=1, hold=True)
        self._clear()

    def _clear(self) -> None:
        self.answers: dict[int, dict[int, Try]] = defaultdict(dict)  # by turn, then by student
        self.late: set[tuple[int, int]] = set()  # turns and students, where the reveal came first
        self.hands: dict[int, dict[str, Hands]] = defaultdict(dict)  # by turn, then by guess

    @classmethod
    def new(cls, activity_id: str, quiz: Quiz, lesson: str) -> KeptActivity:
        content = {"lesson": lesson, "question_id": quiz.question_id, "quiz": kept_quiz.to_document(quiz)}
        state = {"turn": 1, "stage": "open", "revealed": 0, "asked": datetime.now(UTC).isoformat()}
        return KeptActivity(activity_id, cls.kind, content, state)

    @property
    def stage(self) -> str:
        return str(self.state["stage"])

    @property
    def was_revealed(self) -> bool:
        return bool(self.state["revealed"])

    def counted(self, turn: int) -> dict[int, Try]:
        """The answers that a tally shows, by student."""
        return {
            student: given
            for student, given in self.answers[turn].items()
            if (turn, student) not in self.late and not self.members.everyone[student].removed
        }

    @property
    def is_a_poll(self) -> bool:
        return bool(self.content.get("poll"))

    @property
    def is_known(self) -> bool:
        """Whether those who have answered may know the right answer."""
        return self.was_revealed or bool(self.state.get("own_pace") and not self.quiz.hold)

    def tries_of(self, student: int) -> tuple[Try, ...]:
        return tuple(filter(None, (self.answers[turn].get(student) for turn in sorted(self.answers))))

    def first_tries(self) -> list[Try]:
        students = (key for key, student in self.members.everyone.items() if not student.removed)
        return [tries[0] for student in students if (tries := self.tries_of(student))]

    def latest_answer(self, student: int) -> Try | None:
        return next(reversed(self.tries_of(student)), None)

    def activity_after(self, given: Try | None) -> QuestionActivity:
        """The activity of a student who gave this answer, or none, in a turn. The record holds its state."""
        activity = QuestionActivity(self._one_held_try, self.id, held_note="phone.held")
        activity.tries = (given,) if given else ()
        return activity

    def hear(self, student: int, message_id: str, message: PhoneResponse, lang: str) -> None:
        if message["type"] != "answer" or not 1 <= message["turn"] <= self.turn:
            raise BadArgument("phone.malformed")
        turn = message["turn"]
        earlier = self.answers[turn].get(student)
        if earlier and earlier.typed == on_one_line(message["guess"]):
            return
        given = self.activity_after(earlier).commit(message["guess"], message["reason"], lang)
        was_told = bool(self.state.get("own_pace")) and self.quiz.is_over(self.tries_of(student))
        self._keep_try(turn, student, given, late=self.was_revealed or was_told)

    def leave_to_students(self) -> None:
        self._change(own_pace=True)

    def take_own(self, student: int, given: Try, *, was_skipped: bool) -> None:
        self.leave_to_students()
        used = [turn for turn, answers in self.answers.items() if student in answers]
        turn = max(self.turn, max(used, default=0) + 1)
        self._keep_try(turn, student, given, late=self.was_revealed or was_skipped, skipped=was_skipped)

    def _keep_try(self, turn: int, student: int, given: Try, **about: bool) -> None:
        # Once the right answer may have been seen, none earns a mark. A later turn still has its tally.
        content = {"try": asdict(given), **about, "tallied": turn > self.state["revealed"]}
        content["newest_student"] = max(self.members.everyone)  # whoever comes later has not missed this
        self._keep(Response(turn, student, "answer", content))

    def obey(self, command: Command, lang: str) -> None:
        if command["name"] == "tally":
            self.show_tally()
        elif command["name"] == "again":
            self.ask_again()
        elif command["name"] in ("set_hands", "add_hands"):
            self._count_hands(command, lang)

    def show_tally(self) -> None:
        if self.stage == "open":
            self._change(stage="tally")
            self.opened.discard("hands")  # the tally takes their place

    def reveal(self) -> None:
        if self.is_a_poll:
            raise IllegalAction("room.poll_has_no_answer")
        self._change(stage="answer", revealed=self.turn)
        self.opened.discard("reasons")  # the answer takes their place

    def ask_again(self) -> None:
        if self.stage != "open":
            self._change(turn=self.turn + 1, stage="open")
            self.opened -= {"reasons", "names"}

    def _count_hands(self, command: Command, lang: str) -> None:
        given = self.quiz.mark(command["value"], lang)
        count = command["count"]
        if command["name"] == "add_hands":
            earlier = self.hands[self.turn].get(given.guess, Hands(given, 0))
            given, count = earlier.given, max(0, earlier.raised + count)
        content = {"try": asdict(given), "hands": whole("count", count, 0, MAX_STUDENTS)}
        self._keep(Response(self.turn, TEACHER, f"hands {given.guess}", content))

    def _take_in(self, response: Response) -> None:
        turn, student, _topic, content = response
        given = Try(**content["try"])
        if student == TEACHER:
            self.hands[turn][given.guess] = Hands(given, int(content["hands"]))
            return
        self.answers[turn][self.members.everyone[student].id] = given
        if content["late"] and not content.get("tallied"):
            self.late.add((turn, student))
