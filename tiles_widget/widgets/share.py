"""The student's side of pooling: a name, a button, and a code to copy."""

import secrets
import weakref
from fractions import Fraction

from tiles_widget.classroom.codes import Entry, encode
from tiles_widget.classroom.tally import SHORT_ID_LENGTH, checked_count, game_entry, trials_entry
from tiles_widget.drawing.results.code_card import code_card
from tiles_widget.drawing.results.prediction_scene import asks_a_chance
from tiles_widget.drawing.svg import Node
from tiles_widget.game.game import Game
from tiles_widget.probability.answers import Answer
from tiles_widget.support.checks import MAX_NAME_LENGTH, checked_name
from tiles_widget.support.errors import IllegalAction, WrongType, shown
from tiles_widget.support.languages import optional_language
from tiles_widget.text import number, say
from tiles_widget.text.numbers import all_forms

from .experiment import Experiment
from .game_widget import GameWidget
from .live import LiveWidget, static_file
from .messages import MakeCodeMessage
from .prediction import Prediction
from .scenes import ShareScene, ShareWords, words

Work = Experiment | Prediction | GameWidget | Game
# Many students make the same guess, so a prediction needs a mark of its own.
_prediction_marks: "weakref.WeakKeyDictionary[Prediction, str]" = weakref.WeakKeyDictionary()


class Share(LiveWidget[MakeCodeMessage]):
    """A box in which a student makes a code of their work, to send to the teacher. `tw.share` makes one."""

    _esm = static_file("share.js")
    _css = static_file("share.css")

    def __init__(self, work: Work, name: str, count: str | int, lang: str | None) -> None:
        self._work = work
        self._name = name
        self._count = count
        self._on_view: Entry | None = None
        super().__init__(optional_language(lang) or work.lang)

    @property
    def code(self) -> str:
        """The code for the work as it stands now."""
        return encode(self._entry())

    def _entry(self) -> Entry:
        work = self._work
        if isinstance(work, Experiment):
            entry = _experiment_entry(work)
        elif isinstance(work, Prediction):
            entry = _prediction_entry(work)
        else:
            entry = game_entry(work if isinstance(work, Game) else work.game, self._count)
        return entry._replace(name=self._name)

    def _handle(self, message: MakeCodeMessage) -> None:
        self._name = _optional_name(message["name"])
        self._on_view = self._entry()
        self._redraw()

    def _draw(self) -> ShareScene:
        entry = self._on_view
        return {
            "name": self._name,
            "code": encode(entry) if entry else "",
            "holds": _contents(entry, self.lang) if entry else "",
            "longestName": MAX_NAME_LENGTH,
            "words": words(ShareWords, "pool.share_", self.lang),
        }

    def _still(self) -> Node:
        return code_card(self._draw()["code"], self.lang)


def _experiment_entry(work: Experiment) -> Entry:
    if not work.trials:
        raise IllegalAction("pool.no_trials")
    return trials_entry(work._trials)


def _prediction_entry(work: Prediction) -> Entry:
    if work.guess is None or work.correct is None:
        raise IllegalAction("pool.no_guess")
    run = _prediction_marks.setdefault(work, secrets.token_hex(4))
    question = work.question_id[:SHORT_ID_LENGTH]
    exact = Fraction(work.exact)
    return Entry("prediction", question, run, 1, work.guess, exact, _is_chance(work.exact), work.correct)


def _is_chance(answer: Fraction) -> bool:
    return isinstance(answer, Answer) and asks_a_chance(answer.question)


def _contents(entry: Entry, lang: str) -> str:
    value = all_forms(entry.frequency, lang, entry.is_chance)
    return say(f"pool.holds_{entry.kind}", lang, value=value, count=number(entry.trials, lang))


def _optional_name(name: object) -> str:
    typed = "" if name is None else str(name).strip()
    return checked_name(typed) if typed else ""


def share(
    work: Work, name: str | None = None, *, count: str | int = "yellow", lang: str | None = None
) -> Share:
    """Make a short code of a student's work, for the teacher to put in `tw.pool`.

    Args:
        work: An experiment, a prediction, a board or a game.
        name: The student's name. It can be typed in the box too.
        count: In a game, which moves are tallied: "yellow", "chip", or those that showed a given number.
        lang: "en" or "pt-BR". Left out, it is the work's language.

    Returns:
        A box with a button that makes the code. It shows when it is the last line of a cell.

    Example:
        >>> trying = tw.experiment(tw.tile("C") == 3, trials=100)
        >>> code = tw.share(trying, "Ana").code
        >>> tw.pool(code).students[0].name
        'Ana'
    """
    if not isinstance(work, Work):
        raise WrongType("pool.cannot_share", value=shown(work))
    return Share(work, _optional_name(name), checked_count(count), lang)
