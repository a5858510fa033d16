"""What the teacher's Next and Back do. Whoever calls these holds the room's lock."""

from typing import Literal, cast

from tiles_widget.classroom.experiments.activity import ExperimentActivity
from tiles_widget.classroom.lessons.lesson import Lesson, Screen
from tiles_widget.classroom.quizzes.quiz_checks import checked_quiz
from tiles_widget.hosting.work import digest
from tiles_widget.support.checks import whole
from tiles_widget.support.errors import IllegalAction

from .activities.experiment import ClassExperiment
from .activities.lesson import ClassLesson
from .activities.question import ClassQuestion
from .state import RoomState

# What Next does now.
Step = Literal["begin", "go_on", "tally", "reveal", "next", "extension", "return", "call_back", "none"]
_NO_ANSWER = "…"  # stands for the right one in a poll, which has none


def begin(state: RoomState, lesson: Lesson) -> None:
    """Start on the way in, unless this very lesson is under way."""
    state.lesson = lesson.name
    kept = ClassLesson.new(lesson)
    was_under_way = bool(state.taught and state.taught.id == kept.id and not state.is_left_over)
    taught = state.add(ClassLesson, kept)

    def add(screen: Screen) -> None:
        if screen.quiz:
            asked = ClassQuestion.new(screen.piece_id, screen.quiz, lesson.name)
            asked.content.update(in_a_lesson=not lesson.version_for, extension=screen.is_extension)
            state.add(ClassQuestion, asked)

    def question_of(screen: Screen, adds: bool) -> ClassQuestion | None:
        if adds and screen.quiz and lesson.version_for and screen.piece_id not in state.activities:
            for each in lesson.screens:  # all of a test counts, even a part that nobody gets to
                add(each)
        elif adds:
            add(screen)
        return cast(ClassQuestion | None, state.activities.get(screen.piece_id)) if screen.quiz else None

    taught.attach(lesson, question_of, state.note_change)
    is_over = taught.index == len(lesson.screens) - 1 and not taught.stops
    if is_over or not was_under_way:
        taught.move_to(0 if is_over else taught.index, at_door=True)
    state.put_on_phones(taught, taught=taught)
    Teaching(state).show()


class Teaching:
    """The lesson that a room is being taught. Whatever else is put on the phones meanwhile is an aside."""

    def __init__(self, state: RoomState) -> None:
        if not (state.taught and state.taught.lesson):
            raise IllegalAction("room.no_lesson")
        self.state, self.taught, self.lesson = state, state.taught, state.taught.lesson

    @property
    def screen(self) -> Screen:
        return self.lesson.screens[self.taught.index]

    @property
    def _shared(self) -> ExperimentActivity | None:
        """An experiment whose trials the class adds up. With samples, each student tries sizes of her own."""
        trying = self.screen.activity
        return trying if isinstance(trying, ExperimentActivity) and trying.sample_size is None else None

    @property
    def _id_for_phones(self) -> str:
        if self.taught.stops or self.taught.is_at_the_door:
            return self.taught.id
        return (
            self.screen.piece_id if self.screen.quiz else self._shared.id if self._shared else self.taught.id
        )

    @property
    def is_aside(self) -> bool:
        return self.state.current is not self.state.activities.get(self._id_for_phones)

    def show(self) -> None:
        """Put the teacher's screen on the phones."""
        state, key = self.state, self._id_for_phones
        if key != self.taught.id and (trying := self._shared):
            state.add(ClassExperiment, ClassExperiment.new(key, trying.trials)).attach(trying.trials)
        elif key != self.taught.id:
            self.taught.question_of(self.screen, True)
        state.put_on_phones(state.activities[key])

    @property
    def step(self) -> Step:
        asked, taught = self.state.current, self.taught
        if isinstance(asked, ClassQuestion):
            waits = asked.is_a_poll or (asked.quiz.hold and (self.is_aside or self.screen.kind != "verdict"))
            if asked.stage == "open" or (asked.stage == "tally" and not waits):
                return "tally" if asked.stage == "open" else "reveal"
        if self.is_aside:
            return "return"
        if taught.stops:
            return "call_back"
        if taught.is_at_the_door:
            return "go_on" if taught.index else "begin"
        if self.screen.kind == "ending":
            return "extension" if taught.index + 1 < len(self.lesson.screens) else "none"
        return "next"

    @property
    def stamp(self) -> str:
        """It differs after each step, so that a press which was meant for the last one can be told."""
        current = self.state.current
        where = (self.state.numbers[current.id], current.turn) if current else ()
        return " ".join(map(str, (self.taught.index, self.step, *where)))

    def next(self) -> None:
        """It calls nobody back, since a clicker is easily pressed while she walks round."""
        step, asked = self.step, cast(ClassQuestion, self.state.current)
        if step in ("tally", "reveal"):
            self.taught.pause(False)
            asked.show_tally() if step == "tally" else asked.reveal()
        elif step == "return":
            self.show()
        elif step in ("begin", "go_on"):
            self.go(self.taught.index)
        elif step in ("next", "extension"):
            self.go(self.taught.index + 1)
            if self.screen.kind == "verdict" and self.step == "reveal":
                self.next()

    def back(self) -> None:
        """It takes back no tally and no answer."""
        taught = self.taught
        if self.is_aside:
            self.show()
        elif self.lesson.version_for:
            if not (taught.stops or taught.is_at_the_door):
                self.go(0)
        elif not (taught.stops or taught.is_at_the_door):
            taught.move_to(max(taught.index - 1, 0), at_door=taught.index == 0)
            self.show()

    def go(self, index: int) -> None:
        """A test has no screen for the whole class but its ending: it is either open or over."""
        last, is_a_test = len(self.lesson.screens) - 1, bool(self.lesson.version_for)
        if is_a_test and index != last:
            self.taught.move_to(0)
            self.taught.leave_to_students(0, last)
        else:
            self.taught.move_to(index)
        self.show()

    def leave_to_students(self, first: object, last: object) -> None:
        """The screens are counted from 1."""
        count = len(self.lesson.screens)
        first = whole("own_pace", first, 1, count)
        self.taught.leave_to_students(first - 1, whole("own_pace", last, first, count) - 1)
        self.show()

    def ask_quickly(self, wording: str, choices: list[str], answer: str, lang: str) -> None:
        """With no answer it is a poll."""
        right = answer or (choices[0] if choices else _NO_ANSWER)
        quiz = checked_quiz(right, wording, lang, choices=choices or None, ask_why=False)
        key = digest(f"{len(self.state.activities)} {quiz.identity}")
        asked = ClassQuestion.new(key, quiz, self.lesson.name)
        asked.content.update(in_a_lesson=True, extension=True, poll=not answer)
        self.taught.pause(False)
        self.taught.quotes = []
        self.state.put_on_phones(self.state.add(ClassQuestion, asked))
