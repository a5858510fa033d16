"""The designer: rules by clicking, with what bots make of them."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

from collections.abc import Mapping
from typing import Any, cast

from tiles_widget.bots.levels import Level
from tiles_widget.classroom.journals.journal_file import Piece
from tiles_widget.drawing import pictures
from tiles_widget.drawing.board import layout
from tiles_widget.drawing.design import Figures, design_card, design_tabletop, written
from tiles_widget.drawing.svg import Node
from tiles_widget.engine.rules import Rules
from tiles_widget.game.game import Game
from tiles_widget.support.errors import TilesError, WrongType, code_name, own_lines, shown
from tiles_widget.support.notebook import ByCell
from tiles_widget.support.outside_values import is_redefined
from tiles_widget.text import number, percent, say, words

from .design_board import TrialBoard
from .design_controls import Toolbox, after_choice, option_menus, tile_menus
from .design_draft import FEWEST_TILES, MOST_TILES, Draft
from .design_figures import SHORT_MEMORY, Studies
from .design_file import DesignFile, file_of_this_cell
from .design_scene import (
    DesignFigures,
    DesignMessage,
    DesignRow,
    DesignScene,
    DesignWords,
    EditorScene,
    TrialScene,
)
from .kept import KeptWidget
from .live import static_file

_MOST_UNDOS = 200
_SECONDS_A_STEP = 0.15  # of measuring, and so the longest that an edit should have to queue
_ASK_IN_MS, _ASK_IN_MS_WHILE_WARMING_UP = 40, 400
_FIGURES = ("turns", "first_player", "long_memory")
_by_cell: ByCell[Designer] = ByCell()


class Designer(KeptWidget[DesignMessage]):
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
        self._board: TrialBoard | None = None
        self._is_playing = False
        self._file: DesignFile | None = None
        super().__init__(lang)
        if self._lesson:
            self._keep_as(self._lesson.id_for(f"design {self._as_made.code()}"))
        else:
            self._go_on_in_its_cell()

    def _go_on_in_its_cell(self) -> None:
        """Running it again keeps the design. If the cell now asks for other rules, it is one Undo away."""
        file = file_of_this_cell(self._as_made)
        kept = file.read() if file else self._as_made
        if earlier := _by_cell.replaced_by(self):
            self._undoable = [draft.with_house_rule_of(self._as_made) for draft in earlier._undoable]
            self._draft = earlier._draft.with_house_rule_of(self._as_made)
        if not earlier or earlier._as_made.with_house_rule_of(self._as_made) != self._as_made:
            self._edit(kept)
        self._file = file
        self._redraw()

    @property
    def rules(self) -> Rules:
        """The design as it stands; you can also set it. While it cannot be played, an error says why."""
        return self._draft.rules()

    @rules.setter
    def rules(self, rules: Rules) -> None:
        with self._in_step():
            self._edit(_draft_of(rules))
            self._redraw()

    @property
    def code(self) -> str:
        """The line of code that makes these rules."""
        return self._draft.code()

    def close(self) -> None:
        """Take the designer off the page. Its `rules` can still be read."""
        self._close_board()
        super().close()

    def _receive(self, widget: object, message: object, buffers: object) -> None:
        # Outside our own lock, since the board's coach redraws from a thread while it holds the board's.
        if not (isinstance(message, dict) and message.get("forBoard")):
            super()._receive(widget, message, buffers)
        elif self._board and self._is_playing and not self._cover():
            self._board._receive(widget, message, buffers)
        else:
            self.send({"id": message.get("id", ""), "error": None})

    def _handle(self, message: DesignMessage) -> None:
        draft = self._draft
        if message["type"] == "measure":
            self._measure()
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
        self._redraw()

    def _edit(self, draft: Draft) -> None:
        if draft != self._draft:
            self._undoable, self._redoable = [*self._undoable, self._draft][-_MOST_UNDOS:], []
            self._change_to(draft)

    def _change_to(self, draft: Draft) -> None:
        self._draft, self._is_playing = draft, False
        self._toolbox.start_over()
        self._studies.forget_house_rules()
        self._save()
        if self._file:
            self._file.write(draft)

    def _warning(self) -> str:
        if self._file and self._file.trouble:
            return self._file.trouble.text(self.lang)
        return super()._warning() or self._word_of_a_newer_rule()

    def _word_of_a_newer_rule(self) -> str:
        house_rule = self._draft.options["house_rule"]
        return (
            say("design.redefined", self.lang, name=code_name(house_rule)) if is_redefined(house_rule) else ""
        )

    def _cell_has_run(self) -> None:
        with self._lock:
            if is_stale := self._studies.may_be_stale:
                self._studies.forget_house_rules()
            if is_stale or self._warning() != self.scene["warning"]:
                self._redraw()

    def _play(self) -> None:
        """A game that was left goes on, if the rules are still its own."""
        rules = self.rules
        if not self._board or self._board.game.rules != rules:
            self._close_board()
            players = [None, *[Level("medium")] * (self._draft.players - 1)]
            self._board = TrialBoard(Game(players, rules, lang=self.lang), self)
            self._board.observe(lambda _change: self._redraw(), "scene")
        self._is_playing = True

    def _close_board(self) -> None:
        if self._board:
            self._board.close()
        self._board, self._is_playing = None, False

    def _piece(self) -> Piece:
        wording = say("design.piece", self.lang, code=self.code)
        return Piece("design", self._piece_id, wording, state=self._draft.state())

    def _restore(self, piece: Piece | None) -> None:
        """It may be another student's, who must not undo their way into this one's work."""
        self._close_board()
        self._undoable, self._redoable = [], []
        self._change_to(self._as_made.with_state(piece.state) if piece else self._as_made)

    def _verdict(self) -> tuple[Rules | None, str]:
        """The rules, or why they cannot be played."""
        try:
            rules = self.rules
        except TilesError as error:
            return None, say("design.unplayable", self.lang, cause=error)
        if failure := self._studies.failure(rules):
            cause = failure.fields.get("cause", failure)  # without the game's number, which is of one batch
            lines = own_lines(failure.__cause__, self.lang)
            advice = [] if self._word_of_a_newer_rule() else [say("design.rule_failed", self.lang)]
            return None, "\n".join([cause.text(self.lang), *lines, *advice])
        return rules, ""

    def _to_measure(self) -> list[Rules]:
        rules, _problem = self._verdict()
        return self._studies.unfinished([rules, Rules()] if rules else [], self._draft.players)

    def _measure(self) -> None:
        self._studies.advance(self._to_measure(), self._draft.players, _SECONDS_A_STEP)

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
        rules, problem = self._verdict()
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
            "figures": self._figures(rules) if rules else {"rows": [], "note": "", "askInMs": None},
            "code": draft.code(),
        }

    def _tabletop(self) -> Node:
        draft = self._draft
        stars = draft.options["extra_move"] != "none"
        return design_tabletop(draft.ring, draft.tiles, draft.players, stars=stars)

    def _figures(self, rules: Rules) -> DesignFigures:
        lang, studies = self.lang, [self._studies.of(each, self._draft.players) for each in (rules, Rules())]
        ours, usual = (study.figures() if study else None for study in studies)
        columns = [written(each, lang) if each else ["…"] * len(_FIGURES) for each in (ours, usual)]
        rows: list[DesignRow] = [
            {
                "name": say(f"design.{key}", lang),
                "meaning": say(f"design.{key}_meaning", lang, count=SHORT_MEMORY),
                "ours": of_ours,
                "usual": of_usual,
            }
            for key, of_ours, of_usual in zip(_FIGURES, *columns, strict=True)
        ]
        wait = _ASK_IN_MS_WHILE_WARMING_UP if self._studies.is_warming_up else _ASK_IN_MS
        return {
            "rows": rows,
            "note": self._note(rules, ours),
            "askInMs": wait if self._to_measure() else None,
        }

    def _note(self, rules: Rules, figures: Figures | None) -> str:
        lang = self.lang
        if not figures:
            return say("design.warming_up" if self._studies.is_warming_up else "design.measuring", lang)
        key = "design.refining" if self._to_measure() else "design.measured"
        players, games = self._draft.players, number(figures.games, lang)
        note = say(key, lang, games=games, players=players, even=percent(1 / players, lang))
        if figures.unfinished_share:
            note += " " + say("design.unfinished", lang, share=percent(figures.unfinished_share, lang))
        lines = [note]
        if self._studies.has_a_tally(rules):
            lines.append(say("design.tally", lang))
        for obstacle in self._studies.obstacles(rules):
            lines += obstacle.as_an_obstacle(lang)
        return "\n".join(lines)

    def _still(self) -> Node:
        editor = self._editor()
        figures = editor["figures"]
        rows = [
            (f"{row['name']} ({row['meaning']})", row["ours"], row["usual"])
            for row in figures["rows"]
            if row["ours"] != "…"
        ]
        note = figures["note"] if rows else ""
        problem = f"{self._word_of_a_newer_rule()}\n{editor['problem']}"
        return design_card(editor["tabletop"], editor["code"], problem, rows, note, self.lang)

    def __repr__(self) -> str:
        return f"Designer({self.code})"


@pictures.picture.register(Designer)
def _(designer: Designer) -> Node:
    """A picture for a file is worth the wait for its figures."""
    with designer._lock:
        designer._studies.forget_house_rules()
        while designer._to_measure() and not designer._cover():
            designer._measure()
        designer._redraw()
        return designer._still_on_view()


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
