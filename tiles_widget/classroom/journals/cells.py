"""The notebook's cells under a journal: which questions each asks, and which piece of work each widget is."""

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import NamedTuple

from tiles_widget.classroom.quizzes.activity import QuestionActivity
from tiles_widget.hosting.session import session
from tiles_widget.hosting.work import digest
from tiles_widget.support import notebook


class Asked(NamedTuple):
    """A question in the notebook. The class may be answering it too."""

    question: QuestionActivity
    wording: str
    skip: Callable[[], None]

    @property
    def is_open(self) -> bool:
        return self.question.is_open(session.class_stage(self.question.id))

    @property
    def holds_its_verdict(self) -> bool:
        return self.question.holds_its_verdict(session.class_stage(self.question.id))

    @property
    def class_awaits(self) -> bool:
        return self.question.class_awaits(session.class_stage(self.question.id))


class Cells:
    """They are taken to stand in the order in which they were first run."""

    def __init__(self, on_question: Callable[[], None]) -> None:
        self._on_question = on_question
        self._asked: dict[str, Asked] = {}  # by id, as it was last asked
        self._asked_in: dict[str, list[str]] = {}  # by cell, the ids of its questions
        self._made_at: dict[str, list[tuple[str, int]]] = defaultdict(list)  # by set-up
        self._cell = notebook.Cell("", "")
        self._made_in_this_run: Counter[str] = Counter()

    def add(self, asked: Asked) -> None:
        self._asked[asked.question.id] = asked
        self._asked_in[self._running_cell()].append(asked.question.id)
        self._on_question()

    def asked_so_far(self) -> list[str]:
        """The ids of the questions up to the end of the running cell."""
        running, cells = self._running_cell(), list(self._asked_in)
        return [asked for cell in cells[: cells.index(running) + 1] for asked in self._asked_in[cell]]

    def asked(self, ids: list[str] | None = None) -> list[Asked]:
        """The questions with these ids, or all, as far as a cell still asks them."""
        asked = dict.fromkeys(each for in_cell in list(self._asked_in.values()) for each in in_cell)
        return [self._asked[each] for each in asked if ids is None or each in ids]

    def id_for(self, setup: str) -> str:
        """The id of a piece of work. Two that are set up alike are told apart by their order."""
        made_at = self._running_cell(), self._made_in_this_run[setup]
        if self._cell.run:  # a script has no cells, so there the same set-up is the same work
            self._made_in_this_run[setup] += 1
        if made_at not in self._made_at[setup]:
            self._made_at[setup].append(made_at)
        return f"{digest(setup)}-{self._made_at[setup].index(made_at) + 1}"

    def _running_cell(self) -> str:
        cell = notebook.running_cell()
        if cell != self._cell or cell.id not in self._asked_in:
            self._cell, self._made_in_this_run = cell, Counter()
            for deleted in cell.deleted:
                self._asked_in.pop(deleted, None)
            self._asked_in[cell.id] = []
        return cell.id
