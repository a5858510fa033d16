"""One person's way through a lesson: where she is, and her own activity on each screen."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol, cast

from tiles_widget.classroom.experiments.activity import ExperimentActivity
from tiles_widget.classroom.quizzes.activity import QuestionActivity
from tiles_widget.classroom.quizzes.quiz_results import held_result
from tiles_widget.drawing.mathematics import typeset
from tiles_widget.hosting.activity import Activity
from tiles_widget.hosting.messages import Download
from tiles_widget.hosting.work import Piece
from tiles_widget.support.errors import IllegalAction, TilesError
from tiles_widget.text import say

from .lesson import Lesson, Screen
from .scene import EndingRow, LessonEnding, Mark, ScreenScene, Steps, WalkMessage

_MAY_ANSWER = ("picture", "experiment", "board", "design")
_RIGHT: tuple[Mark, ...] = ("right", "mended")
_TOLD_OF: tuple[Mark, ...] = ("mended", "skipped", "waiting", "open")


class Store(Protocol):
    """Where one person's work is kept: her journal, or the class's record."""

    def piece(self, piece_id: str) -> Piece | None: ...

    def keep(self, piece: Piece, based_on: Piece | None) -> Piece: ...


@dataclass
class _InUse:
    """`kept` is what the store held when the activity last agreed with it."""

    activity: Activity[Any] | None
    kept: Piece | None = None
    was_restored: bool = True


class Walk:
    """She may go to the screens in `stops`: back to any, and forward one at a time. The last is an ending.

    `redraw` is called when an activity changes by itself. A phone's activities do only what a room allows.
    """

    def __init__(self, lesson: Lesson, store: Store, redraw: Callable[[], None], *, on_a_phone: bool) -> None:
        self.lesson, self._store, self._redraw, self._on_a_phone = lesson, store, redraw, on_a_phone
        self.stops: Sequence[int] = range(len(lesson.screens))
        self.at = self.furthest = 0
        self._in_use: dict[str, _InUse] = {}

    def close(self) -> None:
        for piece_id in list(self._in_use):
            self._drop(piece_id)

    def _drop(self, piece_id: str) -> None:
        if (in_use := self._in_use.pop(piece_id, None)) and in_use.activity:
            in_use.activity.stop()

    def _own(self, screen: Screen) -> _InUse:
        """Her activity, brought up to date with the store."""
        if screen.activity is None:
            return _InUse(None)
        if screen.piece_id not in self._in_use:
            fresh = screen.activity.fresh(self._redraw, on_a_phone=self._on_a_phone)
            self._in_use[screen.piece_id] = _InUse(fresh)
        in_use, piece = self._in_use[screen.piece_id], self._store.piece(screen.piece_id)
        if in_use.activity and piece != in_use.kept:
            in_use.kept, in_use.was_restored = piece, True
            try:
                in_use.activity.restore(piece)
            except (TilesError, LookupError, TypeError, ValueError, ZeroDivisionError):
                in_use.was_restored = False
                in_use.activity.restore(None)
        return in_use

    def _question(self, screen: Screen) -> QuestionActivity:
        return cast(QuestionActivity, self._own(screen).activity)

    def _change(self, screen: Screen, change: Callable[[Any], Download | None]) -> Download | None:
        """It is kept before it is shown. What could not be kept is undone."""
        in_use = self._own(screen)
        if in_use.activity is None:
            raise IllegalAction("widget.not_now")
        as_piece = partial(in_use.activity.piece, screen.piece_id, self.lesson.lang)
        untouched = None if in_use.kept else as_piece()  # only to look is no work
        download = change(in_use.activity)
        try:
            if (piece := as_piece()) == untouched:
                return download
            if screen.is_extension:
                piece.state["extension"] = True
            # A piece that could not be shown is not built on, so a journal keeps it apart.
            in_use.kept = self._store.keep(piece, in_use.kept if in_use.was_restored else None)
            in_use.was_restored = True
        except BaseException:
            self._drop(screen.piece_id)
            raise
        return download

    def handle(self, message: WalkMessage, lang: str) -> Download | None:
        if message["type"] == "go":
            self.go(message["screen"])
            return None
        if message["screen"] not in self.stops or message["screen"] > self.furthest:
            raise IllegalAction("widget.not_now")
        return self.work(message["screen"], message["message"], lang)

    def work(self, index: int, message: dict[str, Any], lang: str) -> Download | None:
        screen = self.lesson.screens[index]
        download = self._change(screen, lambda activity: activity.handle(message, lang))
        self._reveal(screen)
        return download

    def go(self, index: int) -> None:
        """She may leave a question for later. It counts as skipped once she sees what could answer it."""
        ahead = [stop for stop in self.stops if stop > self.furthest]
        if index not in self.stops or index in ahead[1:]:
            raise IllegalAction("widget.not_now")
        if self.lesson.screens[index].kind in _MAY_ANSWER:
            earlier = (self.lesson.screens[stop] for stop in self.stops if stop < index)
            for screen in earlier:
                if screen.quiz and self._question(screen).is_open(None):
                    self._change(screen, lambda question: question.skip(None))
        self._reveal(self.lesson.screens[index])
        self.at, self.furthest = index, max(index, self.furthest)

    def _reveal(self, screen: Screen) -> None:
        if screen.kind == "verdict" and self._question(screen).holds_its_verdict(None):
            self._change(screen, QuestionActivity.reveal)

    def is_told(self, screen: Screen) -> bool:
        question = self._question(screen)
        return question.is_over and not question.holds_its_verdict(None)

    def screen(self, index: int, lang: str, *, due: Container[str] | None = None) -> ScreenScene:
        """Where the teacher sets the pace, `due` has the questions whose answers she has shown."""
        screen = self.lesson.screens[index]
        scene, in_use = bare_screen(self.lesson, index, lang), self._own(screen)
        activity = in_use.activity
        if screen.kind == "ending":
            scene["ending"] = self._ending(index, lang, due)
        elif screen.activity and not activity:
            scene["note"] = say("lesson.not_on_a_phone", lang)
        elif isinstance(activity, QuestionActivity):
            shown = activity.scene(lang)
            result = activity.verdict(lang)["result"] or shown["result"]
            if activity.holds_its_verdict(None) and not self.lesson.has_verdict(screen):
                result = held_result(activity.tries[-1], lang, "lesson.held_for_good")
            scene["activity"] = {**shown, "result": result, "isKept": True}
        elif activity:
            if isinstance(activity, ExperimentActivity):
                activity.hides_exact = self._would_spoil(index, activity, due)
            scene["activity"] = activity.scene(lang)
        if not in_use.was_restored:
            scene["note"] = say("journal.not_restored", lang, cause=say("journal.edited", lang))
        return scene

    def _would_spoil(self, index: int, trying: ExperimentActivity, due: Container[str] | None) -> bool:
        settled = self.lesson.settled_by(index, trying.trials.question_id)
        return not all(self.is_told(each) if due is None else each.piece_id in due for each in settled)

    def _ending(self, index: int, lang: str, due: Container[str] | None) -> LessonEnding:
        rows: list[EndingRow] = []
        for stop in self.stops:
            screen = self.lesson.screens[stop]
            if stop < index and screen.kind == "question" and screen.quiz:
                mark, title = self._mark(screen, due), typeset(screen.quiz.title(lang))
                said = say(f"lesson.mark_{mark}", lang)
                rows.append({"screen": stop, "question": title, "mark": mark, "said": said})
        # The score is of what the teacher's marks count.
        guessed, screens = self.lesson.predictions, self.lesson.screens
        marks = [row["mark"] for row in rows if screens[row["screen"]].piece_id not in guessed]
        guesses = [row["mark"] for row in rows if screens[row["screen"]].piece_id in guessed]
        summary = []
        if marked := len(marks) - marks.count("waiting"):
            summary.append(say("lesson.you_got", lang, right=sum(map(marks.count, _RIGHT)), count=marked))
        summary += [
            say(f"lesson.{kind}", lang, count=marks.count(kind)) for kind in _TOLD_OF if kind in marks
        ]
        if told := sum(map(guesses.count, (*_RIGHT, "wrong"))):
            summary.append(say("lesson.predictions", lang, right=sum(map(guesses.count, _RIGHT)), count=told))
        return {"summary": " ".join(summary) or say("lesson.the_end", lang), "rows": rows}

    def _mark(self, screen: Screen, due: Container[str] | None) -> Mark:
        question = self._question(screen)
        if not question.tries or (due is None and not question.is_over):
            return "open"
        if not (self.is_told(screen) if due is None else screen.piece_id in due):
            return "waiting"
        if (piece := self._own(screen).kept) and piece.skipped:
            return "skipped"
        if not question.tries[-1].correct:
            return "wrong"
        return "right" if question.tries[0].correct else "mended"

    def steps(self, lang: str) -> Steps:
        screens, stops, place = self.lesson.screens, self.stops, self.stops.index(self.at)
        screen, following = screens[self.at], stops[place + 1] if place + 1 < len(stops) else None
        skips = screen.quiz is not None and not self._question(screen).is_over
        # Screens keep their own numbers, which are the teacher's too, and count up to the next ending.
        end = self.lesson.ending_from
        label = "skip" if skips else "extension" if screen.kind == "ending" else "next"
        return {
            "at": self.at,
            "back": stops[place - 1] if place else None,
            "next": following,
            "backLabel": say("lesson.back", lang),
            "nextLabel": say(f"lesson.{label}", lang),
            "skips": skips,
            "unlocked": say("lesson.unlocked", lang),
            "share": place / max(1, stops.index(end(self.at))),
            "screens": say("lesson.screens", lang),
            "reached": [
                {"screen": stop, "label": say("lesson.place", lang, count=stop + 1, total=end(stop) + 1)}
                for stop in stops
                if stop <= self.furthest
            ],
        }


def bare_screen(lesson: Lesson, index: int, lang: str) -> ScreenScene:
    """What is the same for everybody."""
    screen = lesson.screens[index]
    return {
        "index": index,
        "kind": screen.kind,
        "heading": say("lesson.ending", lang) if screen.kind == "ending" else screen.heading,
        "text": screen.text,
        "picture": screen.picture,
        "note": "",
        "activity": None,
        "ending": None,
    }
