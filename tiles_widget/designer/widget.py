"""The designer: rules by clicking, with what bots make of them."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from tiles_widget.bots import Greedy
from tiles_widget.bots.levels import Level
from tiles_widget.drawing.board import layout
from tiles_widget.drawing.svg import Node
from tiles_widget.engine.rules import Rules
from tiles_widget.game.game import Game
from tiles_widget.hosting.session import Journal, session
from tiles_widget.hosting.widget import Widget, static_file
from tiles_widget.hosting.work import Piece
from tiles_widget.support import notebook
from tiles_widget.support.errors import TilesError, WrongType, own_lines, shown
from tiles_widget.text import number, percent, say, words

from .controls import Toolbox, after_choice, option_menus, tile_menus
from .draft import FEWEST_TILES, MOST_TILES, Clicks, Draft
from .drawing import design_card, design_tabletop, written
from .figures import SHORT_MEMORY, Studies, Study
from .file import DesignFile, file_of
from .house_rule import is_shipped
from .scene import (
    DesignComparison,
    DesignFigures,
    DesignMessage,
    DesignRow,
    DesignScene,
    DesignWords,
    EditorScene,
    TrialScene,
)
from .trial_board import TrialBoard

if TYPE_CHECKING:
    from tiles_widget.simulation import Comparison

_MOST_UNDOS = 200
_SECONDS_A_STEP = 0.15  # of measuring, and so the longest that an edit should have to queue
_ASK_IN_MS = 40
_ASK_LATER_IN_MS = 500  # while compiling, or to let a run of clicks go before a house rule's one long step
_FIGURES = ("turns", "first_player", "long_memory")
_NO_FIGURES: DesignFigures = {"rows": [], "note": "", "measuredOn": "", "askInMs": None}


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

    def __init__(self, rules: Rules | None = None, *, lang: str | None = None) -> None:
        self._as_made = self._draft = _draft_of(Rules() if rules is None else rules)
        self._undoable: list[Draft] = []
        self._redoable: list[Draft] = []
        self._toolbox = Toolbox()
        self._studies = Studies()
        self._compared: tuple[Comparison, Rules, datetime] | None = None
        self._board: TrialBoard | None = None
        self._is_playing = False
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

    def _as_left(self) -> _Run:
        return _Run(self._as_made, self._clicks, self._undoable, self.piece_id)

    def _go_on_in_its_cell(self, file: DesignFile | None, earlier: _Run | None) -> None:
        """Running the cell again keeps the clicks, also if it now starts from other rules."""
        self._file, self._clicks = file, file.read() if file else None
        if earlier and not earlier.piece_id:
            self._clicks = earlier.clicks or self._clicks
            self._undoable = [
                self._as_made.with_clicks(Clicks(earlier.as_made, draft)) for draft in earlier.undoable
            ]
        if self._clicks:
            start, design = self._clicks
            self._draft = self._as_made.with_clicks(self._clicks)
            if start.state() != self._as_made.state() and design.state() != self._draft.state():
                self._undoable.append(self._as_made.with_state(design.state()))
        self.redraw()

    def _go_on_in_the_journal(self, journal: Journal, earlier: _Run | None) -> None:
        """A journal knows a design by its cell's rules. If those are new, the student's clicks follow."""
        self._keep_as(journal.id_for(f"design {self._as_made.setup()}"))
        with self._in_step(), suppress(LookupError, TypeError, ValueError):  # the old piece stays as it is
            if earlier and not journal.piece(self.piece_id) and (piece := journal.piece(earlier.piece_id)):
                start = earlier.as_made
                self._edit(self._as_made.with_clicks(Clicks(start, start.with_state(piece.state))))
                self.redraw()

    @property
    def rules(self) -> Rules:
        """The design as it stands; you can also set it. While it cannot be played, an error says why."""
        return self._draft.rules()

    @rules.setter
    def rules(self, rules: Rules) -> None:
        with self._in_step():
            self._edit(_draft_of(rules))
            self.redraw()

    @property
    def code(self) -> str:
        """The line of code that makes these rules. Where `rules` gives an error, so does this."""
        self._draft.rules()
        return self._draft.code()

    @property
    def comparison(self) -> Comparison | None:
        """What "Compare with the usual rules" found. An edit drops it, and so does Measure again."""
        if not self._compared:
            return None
        comparison, rules, _when = self._compared
        return comparison if rules.house_rule == self._house_rule() and self._code_on_view() else None

    def close(self) -> None:
        """Take the designer off the page. Its `rules` can still be read."""
        self._close_board()
        super().close()

    def receive(self, widget: object, message: object, buffers: object) -> None:
        # Outside our own lock, since the board's coach redraws from a thread while it holds the board's.
        if not (isinstance(message, dict) and message.get("forBoard")):
            super().receive(widget, message, buffers)
        elif not self._board or not self._is_playing or self._overlay.cover:
            self.send({"id": message.get("id", ""), "error": None})
        elif self._board.game.rules.house_rule == self._house_rule():
            self._board.receive(widget, message, buffers)
        else:
            self._close_board()
            self.redraw()
            self.send({"id": message.get("id", ""), "error": say("design.game_ended", self.lang)})

    def _house_rule(self) -> object:
        try:
            return self._draft.house_rule and self._draft.house_rule.current()
        except TilesError:
            return None

    def _handle(self, message: DesignMessage) -> None:
        draft = self._draft
        if message["type"] == "measure":
            self._measure()
        elif message["type"] == "again":
            self._studies.forget_all()
            self._compared = None
        elif message["type"] == "compare":
            self._compare()
        elif message["type"] == "tool":
            self._toolbox.choose(message["key"])
        elif message["type"] == "space":
            self._edit(self._toolbox.after_click(draft, message["space"]))
        elif message["type"] == "menu":
            self._edit(after_choice(draft, message["name"], message["choice"], self.lang))
        elif message["type"] == "add_tile":
            self._edit(draft.with_another_tile())
        elif message["type"] == "remove_tile":
            self._edit(draft.with_tiles(draft.tiles[:-1]))
        elif message["type"] == "reset":
            self._edit(self._as_made)
        elif message["type"] == "undo" and self._undoable:
            self._redoable.append(draft)
            self._change_to(self._undoable.pop())
        elif message["type"] == "redo" and self._redoable:
            self._undoable.append(draft)
            self._change_to(self._redoable.pop())
        elif message["type"] == "play":
            self._play()
        elif message["type"] == "back":
            self._is_playing = False
        self.redraw()

    def _edit(self, draft: Draft) -> None:
        if draft != self._draft:
            self._undoable, self._redoable = [*self._undoable, self._draft][-_MOST_UNDOS:], []
            self._change_to(draft)

    def _change_to(self, draft: Draft) -> None:
        self._draft, self._is_playing, self._compared = draft, False, None
        self._clicks = Clicks(self._as_made, draft)
        self._toolbox.start_over()
        self._studies.forget_house_rules()
        self._place.save()
        if self._file:
            self._file.write(draft)

    def _warning(self) -> str:
        if self._file and self._file.trouble:
            return self._file.trouble.text(self.lang)
        return super()._warning()

    def _play(self) -> None:
        """A game that was left goes on, if the rules are still its own."""
        rules = self.rules
        if not self._board or self._board.game.rules != rules:
            self._close_board()
            players = [None, *[Level("medium")] * (self._draft.players - 1)]
            self._board = TrialBoard(Game(players, rules, lang=self.lang), self)
            self._board.observe(lambda _change: self.redraw(), "scene")
        self._is_playing = True

    def _close_board(self) -> None:
        if self._board:
            self._board.close()
        self._board, self._is_playing = None, False

    def _piece(self) -> Piece:
        wording = say("design.piece", self.lang, code=self._draft.code())
        return Piece("design", self.piece_id, wording, state=self._draft.state())

    def _restore(self, piece: Piece | None) -> None:
        """It may be another student's, who must not undo their way into this one's work."""
        self._close_board()
        self._undoable, self._redoable = [], []
        self._change_to(self._as_made.with_state(piece.state) if piece else self._as_made)

    def _verdict(self) -> tuple[list[Study], str]:
        """The studies of the design and of the usual rules, or why there are none."""
        try:
            rules = self.rules
        except TilesError as error:
            is_about_the_name = self._draft.house_rule and not self._house_rule()
            return [], error.text(self.lang) if is_about_the_name else say(
                "design.unplayable", self.lang, cause=error
            )
        studies = [self._studies.of(each, self._draft.players) for each in (rules, Rules())]
        if failure := studies[0].failure:
            cause = failure.fields.get("cause", failure)  # without the game's number, which is of one batch
            lines = own_lines(failure.__cause__, self.lang)
            return [], "\n".join([cause.text(self.lang), *lines, say("design.mend_rule", self.lang)])
        return studies, ""

    def _to_measure(self) -> list[Study]:
        studies, _problem = self._verdict()
        return [study for study in studies if not study.is_done]

    def _measure(self) -> None:
        self._studies.advance(self._to_measure(), _SECONDS_A_STEP)

    def _compare(self) -> None:
        from tiles_widget.simulation import compare  # loads NumPy, which the first picture must not wait for

        lang, rules = self.lang, self.rules
        variants = {say("design.usual", lang): Rules(), say("design.ours", lang): rules}
        self._compared = compare(variants, [Greedy()] * self._draft.players, lang=lang), rules, datetime.now()

    def _draw(self) -> DesignScene:
        board = cast(TrialScene, self._board.scene) if self._board and self._is_playing else None
        editor = None if board else self._editor()
        return {"editor": editor, "board": board, "words": words(DesignWords, "design.", self.lang)}

    def _backdrop(self, scene: Mapping[str, Any]) -> dict[str, Any]:
        if self._board and scene["board"]:
            return {"board": self._board.backdrop}
        # All but the figures, which change many times for each edit.
        return {"editor": {name: part for name, part in scene["editor"].items() if name != "figures"}}

    def _editor(self) -> EditorScene:
        draft, lang = self._draft, self.lang
        studies, problem = self._verdict()
        return {
            "size": layout.SIZE,
            "tabletop": self._tabletop(),
            "spaces": self._toolbox.spaces(draft.ring, lang),
            "tools": self._toolbox.tools(lang),
            "hint": self._toolbox.hint(lang),
            "menus": [menu.scene() for menu in option_menus(draft, lang)],
            "tiles": [menu.scene() for menu in tile_menus(draft, lang)],
            "canAddTile": len(draft.tiles) < MOST_TILES,
            "canRemoveTile": len(draft.tiles) > FEWEST_TILES,
            "canUndo": bool(self._undoable),
            "canRedo": bool(self._redoable),
            "canReset": draft != self._as_made,
            "problem": problem,
            "figures": self._figures(*studies) if studies else _NO_FIGURES,
            "comparison": self._comparison_scene(),
            "code": self._code_on_view(),
        }

    def _code_on_view(self) -> str:
        try:
            return self.code
        except TilesError:
            return ""

    def _tabletop(self) -> Node:
        draft = self._draft
        stars = draft.options["extra_move"] != "none"
        return design_tabletop(draft.ring, draft.tiles, draft.players, stars=stars)

    def _figures(self, ours: Study, usual: Study) -> DesignFigures:
        lang, both = self.lang, (ours.figures(), usual.figures())
        columns = [written(each, lang) if each else ["…"] * len(_FIGURES) for each in both]
        rows: list[DesignRow] = [
            {
                "name": say(f"design.{key}", lang),
                "meaning": say(f"design.{key}_meaning", lang, count=SHORT_MEMORY),
                "ours": of_ours,
                "usual": of_usual,
            }
            for key, of_ours, of_usual in zip(_FIGURES, *columns, strict=True)
        ]
        is_slow = self._studies.is_warming_up or (ours.rules.house_rule and not ours.is_done)
        wait = _ASK_LATER_IN_MS if is_slow else _ASK_IN_MS
        return {
            "rows": rows,
            "note": self._note(ours),
            "measuredOn": self._measured_on(ours.rules, ours.measured_at) if both[0] else "",
            "askInMs": wait if self._to_measure() else None,
        }

    def _note(self, study: Study) -> str:
        lang, figures = self.lang, study.figures()
        if not figures:
            return say("design.warming_up" if self._studies.is_warming_up else "design.measuring", lang)
        key = "design.measured" if study.is_done else "design.refining"
        players, games = self._draft.players, number(figures.games, lang)
        note = say(key, lang, games=games, players=players, even=percent(1 / players, lang))
        if figures.unfinished_share:
            note += " " + say("design.unfinished", lang, share=percent(figures.unfinished_share, lang))
        lines, rule = [note], self._draft.house_rule
        if rule and not is_shipped(rule.given):
            lines.append(
                say("design.rule_as_it_was", lang, name=rule.name, time=f"{study.measured_at:%H:%M:%S}")
            )
        for obstacle in study.obstacles:
            lines += obstacle.as_an_obstacle(lang)
        return "\n".join(lines)

    def _comparison_scene(self) -> DesignComparison | None:
        if not self._compared or not self.comparison:
            return None
        comparison, rules, when = self._compared
        report = comparison.side_by_side.report()
        [table] = report.tables
        # Turned on its side, so that it fits a phone.
        columns = [[row.label, *(cell.text() for cell in row.cells)] for row in table.rows]
        heading, *rows = map(list, zip(table.heading, *columns, strict=True))
        notes = [*report.notes, self._measured_on(rules, when)]
        return {"title": report.title, "heading": heading, "rows": rows, "notes": notes}

    def _measured_on(self, rules: Rules, when: datetime) -> str:
        from tiles_widget.simulation.captions import rules_in_words  # loads NumPy, as the games have done

        date = {"year": f"{when:%Y}", "month": f"{when:%m}", "day": f"{when:%d}", "time": f"{when:%H:%M:%S}"}
        return say("design.snapshot", self.lang, rules=rules_in_words(rules, self.lang), **date)

    def _still(self) -> Node:
        editor = self._editor()
        figures = editor["figures"]
        rows = [
            (f"{row['name']} ({row['meaning']})", row["ours"], row["usual"])
            for row in figures["rows"]
            if row["ours"] != "…"
        ]
        note = f"{figures['note']}\n{figures['measuredOn']}" if rows else ""
        return design_card(editor["tabletop"], editor["code"], editor["problem"], rows, note, self.lang)

    def picture(self) -> Node:
        """A picture for a file is worth the wait for its figures."""
        with self._lock:
            self._studies.forget_house_rules()
            while self._to_measure() and not self._overlay.cover:
                self._measure()
            self.redraw()
            return super().picture()

    def __repr__(self) -> str:
        return f"Designer({self._draft.code()})"


def _draft_of(rules: object) -> Draft:
    if not isinstance(rules, Rules):
        raise WrongType("errors.rules", value=shown(rules))
    return Draft.of(rules)


def design(rules: Rules | None = None, *, lang: str | None = None) -> Designer:
    """Design a game by clicking, and see how long it lasts, how fair it is and what memory is worth.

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
