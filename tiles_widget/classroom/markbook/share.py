"""The student's side of pooling: a name, a button, and a code to copy."""

from tiles_widget.board.widget import GameWidget
from tiles_widget.classroom.codes import Entry, encode, find_codes
from tiles_widget.classroom.experiments.game_trials import checked_count, game_entry, trials_entry
from tiles_widget.classroom.experiments.widget import Experiment
from tiles_widget.classroom.quizzes.prediction import Prediction
from tiles_widget.drawing.svg import Node
from tiles_widget.game.game import Game
from tiles_widget.hosting.widget import Widget, static_file
from tiles_widget.support.checks import MAX_NAME_LENGTH, checked_name
from tiles_widget.support.errors import IllegalAction, TilesError, WrongType, shown
from tiles_widget.support.languages import optional_language
from tiles_widget.text import number, say, words
from tiles_widget.text.numbers import all_forms

from .code_card import code_card
from .share_scene import MakeCodeMessage, ShareScene, ShareWords

Work = Experiment | Prediction | GameWidget | Game


class Share(Widget[MakeCodeMessage]):
    """A box in which a student makes a code of their work, to send to the teacher. `tw.share` makes one."""

    _esm = static_file("share.js")
    _spoils = "nothing"

    def __init__(self, work: Work, name: str, count: str | int, lang: str | None) -> None:
        self._work = work
        self._own_name = name or None  # with None, it is the journal's
        self._count = count
        self._is_asked_for = False
        self._signed_in = ""
        # The work redraws this box while holding its own lock, so the two share it.
        super().__init__(
            optional_language(lang) or work.lang, work.lock if isinstance(work, Game) else work._lock
        )
        self._signed_in = self._journal_name()
        if isinstance(work, Game):
            work.followers.add(self._follow)
        else:
            work.observe(self._follow, "scene")

    @property
    def code(self) -> str:
        """The code for the work as it stands now."""
        return encode(self._entry())

    def _name(self) -> str:
        return self._journal_name() if self._own_name is None else self._own_name

    def _journal_name(self) -> str:
        return self._journal.student.name if self._journal else ""

    def _entry(self) -> Entry:
        work = self._work
        if isinstance(work, Experiment):
            entry = _experiment_entry(work)
        elif isinstance(work, Prediction):
            entry = _prediction_entry(work)
        else:
            entry = game_entry(work if isinstance(work, Game) else work.game, self._count)
        return entry._replace(name=self._name())

    def _follow(self, *_change: object) -> None:
        if self._is_asked_for:
            self.redraw()

    def catch_up(self) -> None:
        if self._signed_in != self._journal_name():  # another student has the computer
            self._signed_in, self._own_name, self._is_asked_for = self._journal_name(), None, False
            self.redraw()

    def _handle(self, message: MakeCodeMessage) -> None:
        self._own_name = _optional_name(message["name"])
        try:
            if message["type"] == "make":
                encode(self._entry())
                if not self._own_name:
                    raise IllegalAction("pool.no_name")
                self._is_asked_for = True
        finally:
            self.redraw()

    def _draw(self) -> ShareScene:
        code, holds = self._code_on_view()
        return {
            "name": self._name(),
            "code": code,
            "holds": holds,
            "longestName": MAX_NAME_LENGTH,
            "words": words(ShareWords, "pool.share_", self.lang),
        }

    def _code_on_view(self) -> tuple[str, str]:
        """The code and what it holds, or else why there is none just now."""
        if not self._is_asked_for:
            return "", ""
        if not self._name():
            return "", say("pool.no_name", self.lang)
        try:
            entry = self._entry()
            return encode(entry), _contents(entry, self.lang)
        except TilesError as error:
            return "", error.text(self.lang)

    def _still(self) -> Node:
        return code_card(self.scene["code"], self.lang)


def _prediction_entry(work: Prediction) -> Entry:
    if not (code := work.activity.piece("", work.lang).code):
        raise IllegalAction("pool.no_guess" if work.guess is None else "predict.no_code")
    return find_codes(code)[0].entry


def _experiment_entry(work: Experiment) -> Entry:
    if not work.trials:
        raise IllegalAction("pool.no_trials")
    return trials_entry(work.activity.trials)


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
        name: The student's name. It can be typed in the box too. Left out, it is the open journal's.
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
