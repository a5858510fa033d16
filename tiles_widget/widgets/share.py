"""The student's side of pooling: a name, a button, and a code to copy."""

import secrets
import weakref
from fractions import Fraction
from typing import Any

from tiles_widget.classroom.codes import Entry, encode
from tiles_widget.classroom.tally import checked_count, fingerprint, game_entry
from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import Node
from tiles_widget.game.game import Game
from tiles_widget.probability.answers import Answer
from tiles_widget.support.checks import MAX_NAME_LENGTH, checked_name
from tiles_widget.support.errors import IllegalAction, WrongType, shown
from tiles_widget.text import number, say
from tiles_widget.text.numbers import all_forms

from .experiment import Experiment
from .game_widget import GameWidget
from .live import LiveWidget
from .prediction import Prediction

Work = Experiment | Prediction | GameWidget | Game
# Many students make the same guess, so a prediction needs a mark of its own.
_prediction_marks: "weakref.WeakKeyDictionary[Prediction, str]" = weakref.WeakKeyDictionary()


class Share(LiveWidget):
    _bundle = "share"

    def __init__(self, work: Work, name: str, count: str | int, lang: str | None) -> None:
        self._work, self._name, self._count = work, name, count
        self._shown: Entry | None = None
        super().__init__(lang or work.lang)

    @property
    def code(self) -> str:
        """The code for the work as it stands now."""
        return encode(self._entry()._replace(name=self._name))

    def _entry(self) -> Entry:
        work = self._work
        if isinstance(work, Game | GameWidget):
            return game_entry(work if isinstance(work, Game) else work.game, self._count)
        question, exact = work.question_id[:6], work.exact
        is_chance = isinstance(exact, Answer) and exact.question is not None and exact.question.kind == "p"
        if isinstance(work, Experiment):
            if not work.trials:
                raise IllegalAction("pool.no_trials")
            # Equal seeds give the very same trials, which must count once.
            run = fingerprint((work._run._key, work._run._drawn), 8)
            return Entry(
                "trials", question, run, work.trials, Fraction(work.hits), Fraction(exact), is_chance
            )
        if work.guess is None:
            raise IllegalAction("pool.no_guess")
        run = _prediction_marks.setdefault(work, secrets.token_hex(4))
        return Entry("prediction", question, run, 1, work.guess, Fraction(exact), is_chance, work.correct)

    def _handle(self, message: dict[str, Any]) -> None:
        self._name = _optional_name(message.get("name"))
        self._shown = self._entry()._replace(name=self._name)
        self._redraw()

    def _draw(self) -> dict[str, Any]:
        lang, entry, code, holds = self.lang, self._shown, "", ""
        words = {word: say(f"pool.share_{word}", lang) for word in ("name", "make", "code", "copy", "copied")}
        if entry:
            code, value = encode(entry), all_forms(entry.frequency, lang, entry.is_chance)
            holds = say(f"pool.holds_{entry.kind}", lang, value=value, count=number(entry.trials, lang))
        return {
            "name": self._name,
            "code": code,
            "holds": holds,
            "longestName": MAX_NAME_LENGTH,
            "words": words,
        }

    def _still(self) -> Node:
        sheet = Sheet()
        sheet.write(say("pool.share_code", self.lang), bold=True)
        sheet.write(encode(self._shown).replace("-", "- ") if self._shown else "")
        return sheet.card()


def _optional_name(name: Any) -> str:
    return "" if name is None or not str(name).strip() else checked_name(str(name).strip())


def share(
    work: Work, name: str | None = None, *, count: str | int = "yellow", lang: str | None = None
) -> Share:
    """Make a short code of an experiment, a prediction or a game, for the teacher to `pool`.

    In a game, `count` says which moves are tallied: "yellow", "chip", or those that showed a given number.
    """
    if not isinstance(work, Work):
        raise WrongType("pool.cannot_share", value=shown(work))
    return Share(work, _optional_name(name), checked_count(count), lang)
