"""The designer: rules by clicking, with what bots make of them."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from IPython.core.getipython import get_ipython

from tiles_widget.drawing.svg import Node
from tiles_widget.engine.rules import Rules
from tiles_widget.hosting.session import Journal, session
from tiles_widget.hosting.widget import Widget, static_file
from tiles_widget.support import notebook
from tiles_widget.support.errors import WrongType, shown

from .activity import DesignActivity
from .draft import Clicks, Draft
from .file import DesignFile, file_of
from .scene import (
    DesignMessage,
)

if TYPE_CHECKING:
    from tiles_widget.simulation import Comparison


class _Run(NamedTuple):
    """What a designer leaves to the one that takes its place when its cell runs again."""

    as_made: Draft
    clicks: Clicks | None
    undoable: list[Draft]
    piece_id: str


class Designer(Widget[DesignMessage]):
    """A board on which rules are designed by clicking. You get it from `tw.design`.

    Args:
        rules: The rules to start from. Left out, they are the usual ones.
        lang: "en" or "pt-BR". Left out, it is the one chosen with `tw.set_language`.

    Example:
        >>> editor = tw.design()
        >>> editor.rules = editor.rules.replace(secret_swaps=1)
        >>> editor.code
        'tw.Rules(secret_swaps=1)'
    """

    _esm = static_file("design.js")
    activity: DesignActivity

    def __init__(self, rules: Rules | None = None, *, lang: str | None = None) -> None:
        self._as_made = _draft_of(Rules() if rules is None else rules)
        self.activity = DesignActivity(self._as_made, self.redraw, self._keep_edit)
        self._file: DesignFile | None = None
        self._clicks: Clicks | None = None  # the latest, which may be from an earlier run of the cell
        super().__init__(lang)
        left = session.replaced_by(Designer, self._as_left)
        earlier = left() if left else None
        if self._journal:
            self._go_on_in_the_journal(self._journal, earlier)
        else:
            file = file_of(notebook.running_cell().id, session.count_in_cell(Designer), self._as_made)
            self._go_on_in_its_cell(file, earlier)
        self._rules_on_offer = list(self._as_made.house_rules())
        if shell := get_ipython():
            shell.events.register("post_run_cell", self._after_a_cell)

    def _after_a_cell(self, _result: object = None) -> None:
        """A function that a cell has just defined joins the menu of house rules."""
        if (names := list(self._as_made.house_rules())) != self._rules_on_offer:
            self._rules_on_offer = names
            with self._lock:
                self.redraw()

    def _as_left(self) -> _Run:
        return _Run(self._as_made, self._clicks, self.activity.undoable, self.piece_id)

    def _go_on_in_its_cell(self, file: DesignFile | None, earlier: _Run | None) -> None:
        """Running the cell again keeps the clicks, also if it now starts from other rules."""
        self._file, self._clicks = file, file.read() if file else None
        if earlier and not earlier.piece_id:
            self._clicks = earlier.clicks or self._clicks
            self.activity.undoable = [
                self._as_made.with_clicks(Clicks(earlier.as_made, draft)) for draft in earlier.undoable
            ]
        if self._clicks:
            start, design = self._clicks
            self.activity.draft = self._as_made.with_clicks(self._clicks)
            if start.state() != self._as_made.state() and design.state() != self.activity.draft.state():
                self.activity.undoable.append(self._as_made.with_state(design.state()))
        self.redraw()

    def _go_on_in_the_journal(self, journal: Journal, earlier: _Run | None) -> None:
        """A journal knows a design by its cell's rules. If those are new, the student's clicks follow."""
        self._keep_as(journal.id_for(f"design {self._as_made.setup()}"))
        with self._in_step(), suppress(LookupError, TypeError, ValueError):  # the old piece stays as it is
            if earlier and not journal.piece(self.piece_id) and (piece := journal.piece(earlier.piece_id)):
                start = earlier.as_made
                self.activity.edit(self._as_made.with_clicks(Clicks(start, start.with_state(piece.state))))
                self.redraw()

    @property
    def rules(self) -> Rules:
        """The design as it stands; you can also set it. While it cannot be played, an error says why."""
        return self.activity.draft.rules()

    @rules.setter
    def rules(self, rules: Rules) -> None:
        with self._in_step():
            self.activity.edit(self._as_made.with_options(**_draft_of(rules).options))
            self.redraw()

    @property
    def code(self) -> str:
        """The line of code that makes these rules. Where `rules` gives an error, so does this."""
        self.activity.draft.rules()
        return self.activity.draft.code()

    @property
    def comparison(self) -> Comparison | None:
        """What "Compare with the usual rules" found. An edit drops it, and so does Measure again."""
        return self.activity.comparison

    def close(self) -> None:
        """Take the designer off the page. Its `rules` can still be read."""
        self.activity.stop()
        if (shell := get_ipython()) and self._after_a_cell in shell.events.callbacks["post_run_cell"]:
            shell.events.unregister("post_run_cell", self._after_a_cell)
        super().close()

    def _handle(self, message: DesignMessage) -> None:
        """Most messages only ask for figures, so the activity says when there is something to keep."""
        self._download = self.activity.handle(message, self.lang)
        self.redraw()

    def _keep_edit(self) -> None:
        self._clicks = Clicks(self._as_made, self.activity.draft)
        self._place.save()
        if self._file:
            self._file.write(self.activity.draft)

    def _backdrop(self, scene: Mapping[str, Any]) -> dict[str, Any]:
        if scene["board"]:  # as it was when play began
            return {"board": self.backdrop.get("board") or scene["board"]}
        # All but the figures, which change many times for each edit.
        return {"editor": {name: part for name, part in scene["editor"].items() if name != "figures"}}

    def _warning(self) -> str:
        if self._file and self._file.trouble:
            return self._file.trouble.text(self.lang)
        return super()._warning()

    def picture(self) -> Node:
        """A picture for a file is worth the wait for its figures, but for those of the experts."""
        with self._lock:
            if not self._overlay.cover:
                self.activity.measure_the_quick_levels()
            self.redraw()
            return super().picture()

    def __repr__(self) -> str:
        return f"Designer({self.activity.draft.code()})"


def _draft_of(rules: object) -> Draft:
    if not isinstance(rules, Rules):
        raise WrongType("errors.rules", value=shown(rules))
    return Draft.of(rules)


def design(rules: Rules | None = None, *, lang: str | None = None) -> Designer:
    """Design a game by clicking, and see how long it lasts and how fair it is at each level of skill.

    Args:
        rules: The rules to start from. Left out, they are the usual ones.
        lang: "en" or "pt-BR". Left out, it is the one chosen with `tw.set_language`.

    Returns:
        The designer, which shows when it is the last line of a cell. Its `rules` are the design as it
        stands, and its `code` is the line that makes them.

    Example:
        >>> editor = tw.design(tw.Rules(reshuffle_after=2))
        >>> editor.rules
        Rules(reshuffle_after=2)
    """
    return Designer(rules, lang=lang)
