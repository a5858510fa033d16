"""Runs a lesson's cells away from the page, and notes what each would have shown."""

import ast
import io
import linecache
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager, redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple, Self

import IPython.display
from IPython.core.getipython import get_ipython
from IPython.core.inputtransformer2 import TransformerManager

from tiles_widget.game import Game
from tiles_widget.game.saving import setup_of
from tiles_widget.hosting.place import Place, Placed
from tiles_widget.hosting.session import Spoils, session
from tiles_widget.hosting.work import Piece, digest
from tiles_widget.probability.questions.wording import checked_label
from tiles_widget.support.errors import BadFile, cause_of
from tiles_widget.support.files import checked_path
from tiles_widget.support.languages import checked_language, set_language

from .pictures import as_html, open_figures
from .source import NOTES, Cell, Source

LONGEST_NAME = 100
# A teacher's notebook may go on to open a room or mark work. That is no part of the lesson.
_TEACHERS_TOOLS = ("room", "marks", "pool", "teach", "worksheets", "print_board")


class Printed(NamedTuple):
    """What a cell showed that is no widget."""

    html: str


class _Idle:
    """Stands in for one of the teacher's tools: whatever is asked of it does nothing."""

    def __call__(self, *_arguments: Any, **_options: Any) -> Self:
        return self

    def __getattr__(self, _name: str) -> Self:
        return self

    def __getitem__(self, _key: object) -> Self:
        return self

    def __iter__(self) -> Iterator[Any]:
        return iter(())

    def __len__(self) -> int:
        return 0


class Run:
    """One run of a notebook. It is the journal meanwhile, so work gets the ids that a real one gives it.

    By the number of a cell, `shown` has its widgets and pictures, and `made` has the widgets that it made.
    `inner` holds the arguments of any `tw.lesson` in it.
    """

    pieces: tuple[Piece, ...] = ()

    def __init__(self, source: Source, lang: str | None) -> None:
        self.title, self.lang = source.title[:LONGEST_NAME] or source.name[:LONGEST_NAME], lang
        self.journals: Path | None = None
        self.inner: tuple[object, str | None] | None = None
        self.shown: dict[int, list[Placed | Printed]] = {}
        self.made: dict[int, list[Placed]] = {}
        self._source, self._cell = source, 0
        self._setups: Counter[str] = Counter()
        self._games: list[tuple[Game, str]] = []
        self._printed = io.StringIO()
        names = {"__name__": "__main__", "display": self._show, "get_ipython": get_ipython}
        with self._in_charge():
            for cell in source.cells:
                if cell.is_code and NOTES not in cell.tags:
                    self._run(cell, names)
            self.lang = checked_language(self.lang)

    def place_for(self, widget: Placed, spoils: Spoils) -> Place:
        self.made.setdefault(self._cell, []).append(widget)
        return Place()

    def id_for(self, setup: str) -> str:
        self._setups[setup] += 1
        return f"{digest(setup)}-{self._setups[setup]}"

    def id_for_game(self, game: Game, place: Place) -> str:
        known = next((key for other, key in self._games if other is game), None)
        self._games.append((game, known or self.id_for(setup_of(game))))
        return self._games[-1][1]

    def piece(self, piece_id: str) -> None:
        """Nobody has done any work."""

    def changed(self) -> None:
        """Nothing is on view."""

    follow_room = close = changed

    def _journal(self, title: str, name: object = None, folder: Any = None, *, lang: Any = None) -> _Idle:
        self.title, self.lang = checked_label(title, LONGEST_NAME), self.lang or lang
        self.journals = None if folder is None else checked_path(folder).absolute()
        return _Idle()

    def _lesson(self, which: object, lang: str | None = None) -> _Idle:
        self.inner = which, lang
        return _Idle()

    @contextmanager
    def _in_charge(self) -> Iterator[None]:
        """Take over all by which a cell reaches the page, and leave the kernel as it was found."""
        package, path = sys.modules["tiles_widget"], self._source.path
        tools = dict.fromkeys(_TEACHERS_TOOLS, _Idle()) | {"journal": self._journal, "lesson": self._lesson}
        with ExitStack() as stack:
            stack.enter_context(_replaced(package, tools))
            stack.enter_context(_replaced(IPython.display, {"display": self._show}))
            stack.enter_context(_replaced(session, {"journal": self, "room": None}))
            stack.enter_context(session.off_the_page())
            stack.enter_context(redirect_stdout(self._printed))
            if path and not self._source.number:
                stack.enter_context(chdir(path.parent))
            stack.callback(set_language, checked_language(None))
            set_language(checked_language(self.lang))
            yield

    def _run(self, cell: Cell, names: dict[str, Any]) -> None:
        self._cell, figures = cell.number, open_figures()
        try:
            code = TransformerManager().transform_cell(cell.text)
            file = f"<lesson-{digest(code)}>"
            linecache.cache[file] = len(code), None, code.splitlines(keepends=True), file  # to compile a rule
            body = ast.parse(code, file).body
            last = body[-1] if body and not code.rstrip().endswith(";") else None
            value = last.value if isinstance(last, ast.Expr) else None
            exec(compile(ast.Module(body[:-1] if value else body, []), file, "exec"), names)
            self._show(eval(compile(ast.Expression(value), file, "eval"), names) if value else None)
            self._show(*(figure for figure in open_figures() if figure not in figures))
        except Exception as error:
            raise _mistake(self._source, cell, error) from None

    def _show(self, *things: object, **_options: object) -> None:
        shown = self.shown.setdefault(self._cell, [])
        if printed := self._printed.getvalue():
            self._printed.seek(0)
            self._printed.truncate()
            shown.append(Printed(as_html(printed)))
        made = {id(widget): widget for widgets in self.made.values() for widget in widgets}
        for thing in things:
            if id(thing) in made:
                shown.append(made[id(thing)])
            elif hasattr(type(thing), "children") and hasattr(thing, "model_id"):  # a box of ipywidgets
                self._show(*thing.children)  # type: ignore[attr-defined]
            elif thing is not None and not isinstance(thing, _Idle):
                shown.append(Printed(as_html(thing)))


@contextmanager
def _replaced(owner: object, values: dict[str, Any]) -> Iterator[None]:
    before = {name: value for name, value in vars(owner).items() if name in values}
    vars(owner).update(values)
    try:
        yield
    finally:
        for name in values:
            del vars(owner)[name]
        vars(owner).update(before)


def _mistake(source: Source, cell: Cell, error: Exception) -> BadFile:
    """A sealed lesson's code is never shown, since it has the answers."""
    code = "\n\n" + cell.text.strip() if source.path else ""
    cause = (
        f"SyntaxError: {error.msg} (line {error.lineno})"
        if isinstance(error, SyntaxError)
        else cause_of(error)
    )
    return BadFile("lesson.mistake", name=source.name, cell=cell.number, cause=cause, code=code)
