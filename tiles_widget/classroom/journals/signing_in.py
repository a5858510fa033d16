"""Whose work a notebook shows, and the pages on which she has said so."""

from collections.abc import Callable

from tiles_widget.hosting.scenes import NameChoice, NameWords
from tiles_widget.support.checks import MAX_NAME_LENGTH, checked_name
from tiles_widget.support.errors import IllegalAction, WrongType, shown
from tiles_widget.text import words

from .journal_file import HandIn
from .journal_folder import JournalFolder
from .keeper import Keeper


class SigningIn:
    """`journals` are everyone's in the folder, when that was last looked at."""

    def __init__(self, keeper: Keeper, changed: Callable[[], None]) -> None:
        self.keeper, self._changed = keeper, changed
        self.journals: list[HandIn] = []
        self._visits: list[str] | None = []  # the visits in which the name was chosen; None if by a cell
        self.is_a_class = False
        self._name_from_cell = ""

    @property
    def name(self) -> str:
        return self.keeper.work.name

    @property
    def is_private(self) -> bool:
        """Whether the work on view is a class's, or that of a student who chose her name."""
        return self.is_a_class or (bool(self.name) and self._visits is not None)

    def require_name(self) -> None:
        if not self.name:
            raise IllegalAction("journal.no_name")

    def sign_in(self, typed: object, visit: str | None = None) -> None:
        """Change student, to nobody for an empty name. With no `visit`, it is a cell that gives the name."""
        name, before = checked_student(typed), self.name
        if visit is None:
            self._name_from_cell = name
        if self.is_a_class:
            self.look_again()
            return
        self.keeper.sign_in(name)
        if name and visit is None:
            self._visits = None
        else:
            earlier = (self._visits or []) if self.name == before else []
            self._visits = [*earlier, visit] if name and visit else []
        self.look_again()

    def move_to(self, folder: JournalFolder, class_name: str | None) -> None:
        """Change to a class's work, or for None back to that of whoever the cell names."""
        self.keeper.move_to(folder)
        self.is_a_class = class_name is not None
        if class_name is None:
            self.sign_in(self._name_from_cell)
        else:
            self._visits = None
            self.keeper.sign_in(class_name)
            self.look_again()

    def look_again(self) -> None:
        """Take in what is new in the folder."""
        with self.keeper.in_step():
            self.journals = self.keeper.folder.journals()
        self._changed()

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


def checked_student(name: object) -> str:
    if not isinstance(name, str):
        raise WrongType("print.name", value=shown(name))
    tidied = " ".join(name.split())
    return checked_name(tidied) if tidied else ""
