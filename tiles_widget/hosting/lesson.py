"""The notebook under a journal: which piece of work each widget is, and which questions come before it."""

import hashlib
import threading
from collections import Counter, defaultdict
from collections.abc import Callable
from typing import Protocol
from weakref import WeakKeyDictionary

from tiles_widget.classroom.journals.journal_file import HandIn, Piece
from tiles_widget.classroom.journals.keeper import Keeper
from tiles_widget.classroom.quizzes.quiz import Quiz
from tiles_widget.game import Game
from tiles_widget.game.setups import setup_of
from tiles_widget.support import notebook
from tiles_widget.support.checks import MAX_NAME_LENGTH, checked_name
from tiles_widget.support.errors import WrongType, shown
from tiles_widget.text import words

from .scenes import NameChoice, NameWords

_RETRY_SECONDS = 2


class Member(Protocol):
    """What the lesson asks of a widget."""

    def _catch_up(self) -> None: ...


class Question(Member, Protocol):
    quiz: Quiz

    @property
    def _is_open(self) -> bool: ...

    @property
    def _holds_its_verdict(self) -> bool: ...

    @property
    def _class_awaits(self) -> bool: ...

    def _piece(self) -> Piece: ...

    def _skip(self) -> None: ...


class Lesson:
    """Cells are taken to stand in the order in which they were first run."""

    def __init__(self, keeper: Keeper, on_change: Callable[[], None]) -> None:
        self.keeper = keeper
        self._on_change = on_change
        self._members: list[Member] = []
        self._questions: dict[str, Question] = {}  # by id, the latest widget that asks it
        self._asked_in: dict[str, list[str]] = {}  # by cell, the ids of its questions
        self._places: dict[str, list[tuple[str, int]]] = defaultdict(list)  # by set-up
        self._games: WeakKeyDictionary[Game, str] = WeakKeyDictionary()
        self._boards: dict[str, list[Member]] = defaultdict(list)  # by the id of their game
        self._cell = notebook.Cell("", "")
        self._made_in_this_run: Counter[str] = Counter()
        self._visits: list[str] | None = []  # the page loads in which the name was chosen; None if by a cell
        self._retry: threading.Timer | None = None
        self.journals: list[HandIn] = []  # everyone's in the folder, when that was last looked at

    @property
    def name(self) -> str:
        return self.keeper.work.name

    @property
    def is_private(self) -> bool:
        """Whether the work on view is that of a student who chose her name, and not the notebook's own."""
        return bool(self.name) and self._visits is not None

    def sign_in(self, name: str, visit: str | None = None) -> None:
        """Change student, to nobody for an empty name. With no `visit`, it is a cell that gives the name."""
        before = self.name
        self.keeper.sign_in(name)
        if name and visit is None:
            self._visits = None
        else:
            earlier = (self._visits or []) if self.name == before else []
            self._visits = [*earlier, visit] if name and visit else []
        self.look_again()

    def look_again(self) -> None:
        """Take in what is new in the folder."""
        with self.keeper.in_step():
            self.journals = self.keeper.folder.journals()
        self.changed()

    def name_choice(self, lang: str) -> NameChoice | None:
        """What a view needs to ask for the name. None where a cell gives it."""
        if self._visits is None:
            return None
        return {
            "name": self.name,
            "visits": self._visits,
            "students": [work.name for work in self.journals if work.name],
            "longestName": MAX_NAME_LENGTH,
            "words": words(NameWords, "journal.", lang),
        }

    def join(self, member: Member) -> list[str]:
        """Take in a widget. Returns the ids of the questions that come before it."""
        self._members.append(member)
        return self.questions_so_far()

    def leave(self, member: Member) -> None:
        self._members = [other for other in self._members if other is not member]

    def ask(self, question_id: str, question: Question) -> None:
        self._questions[question_id] = question
        self._asked_in[self._running_cell()].append(question_id)
        pieces = (asked._piece() for asked in self.questions())
        self.keeper.questions = {piece.id: piece.question for piece in pieces}
        self._on_change()

    def questions_so_far(self) -> list[str]:
        running, cells = self._running_cell(), list(self._asked_in)
        return [asked for cell in cells[: cells.index(running) + 1] for asked in self._asked_in[cell]]

    def questions(self, ids: list[str] | None = None) -> list[Question]:
        """Those with these ids, or all, as far as a cell still asks them."""
        asked = dict.fromkeys(each for in_cell in list(self._asked_in.values()) for each in in_cell)
        return [self._questions[each] for each in asked if ids is None or each in ids]

    def id_for(self, setup: str) -> str:
        """The id of a game or an experiment. Two that are set up alike are told apart by their order."""
        place = self._running_cell(), self._made_in_this_run[setup]
        if self._cell.run:  # a script has no cells, so there the same set-up is the same work
            self._made_in_this_run[setup] += 1
        if place not in self._places[setup]:
            self._places[setup].append(place)
        return f"{digest(setup)}-{self._places[setup].index(place) + 1}"

    def id_for_board(self, board: Member, game: Game) -> str:
        """A game is the same work on every board that shows it, however far it has been played."""
        if game not in self._games:
            self._games[game] = self.id_for(setup_of(game))
            # The boards of this cell's earlier runs are gone, and redrawing them would slow each move.
            for replaced in self._boards.pop(self._games[game], []):
                self.leave(replaced)
        self._boards[self._games[game]].append(board)
        return self._games[game]

    def changed(self) -> None:
        """Let every widget show what is new: another student's work, a lifted cover, a failed write."""
        for member in list(self._members):
            member._catch_up()
        self._on_change()
        if self.keeper.failure and not self._retry and not notebook.IN_BROWSER:
            self._retry = threading.Timer(_RETRY_SECONDS, self._write_again)
            self._retry.daemon = True
            self._retry.start()

    def _write_again(self) -> None:
        self.keeper.try_again()
        self._retry = None
        if self is _current:
            self.changed()

    def close(self) -> None:
        if retry := self._retry:
            retry.cancel()
        if self.keeper.failure:
            self.keeper.try_again()

    def _running_cell(self) -> str:
        cell = notebook.running_cell()
        if cell != self._cell or cell.id not in self._asked_in:
            self._cell, self._made_in_this_run = cell, Counter()
            for deleted in cell.deleted:
                self._asked_in.pop(deleted, None)
            self._asked_in[cell.id] = []
        return cell.id


def checked_student(name: object) -> str:
    if not isinstance(name, str):
        raise WrongType("print.name", value=shown(name))
    tidied = " ".join(name.split())
    return checked_name(tidied) if tidied else ""


def digest(words: str) -> str:
    return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:12]


_current: Lesson | None = None


def current() -> Lesson | None:
    """The lesson of the journal that is open, if any."""
    return _current


def set_current(lesson: Lesson | None) -> None:
    global _current
    _current = lesson
