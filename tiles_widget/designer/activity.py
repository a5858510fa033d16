"""One person's design: what it shows, and what each click does."""

from collections.abc import Callable
from datetime import datetime
from typing import TYPE_CHECKING, cast

from tiles_widget.board.activity import GameActivity
from tiles_widget.board.messages import BoardMessage
from tiles_widget.board.settings import BoardTraits
from tiles_widget.bots.levels import SKILLS, Level
from tiles_widget.drawing.board import layout
from tiles_widget.drawing.svg import Node
from tiles_widget.engine.rules import Rules
from tiles_widget.game.game import Game
from tiles_widget.hosting.activity import Activity
from tiles_widget.hosting.messages import Download
from tiles_widget.hosting.work import Piece
from tiles_widget.support.errors import IllegalAction, TilesError, own_lines
from tiles_widget.text import say, words
from tiles_widget.text.catalogue import ENGLISH

from .controls import Toolbox, after_choice, option_menus, tile_menus
from .draft import FEWEST_TILES, MOST_TILES, Draft
from .drawing import design_card, design_tabletop
from .figures import Studies, Study, advance
from .figures_scene import NO_FIGURES, figures_scene, measured_on
from .scene import (
    DesignComparison,
    DesignMessage,
    DesignScene,
    DesignWords,
    EditorScene,
)

if TYPE_CHECKING:
    from tiles_widget.simulation import Comparison

_MOST_UNDOS = 200
_SECONDS_A_STEP = 0.15  # of measuring, and so the longest that an edit should have to queue


class DesignActivity(Activity[DesignMessage]):
    """`board` has the game in which the design is tried. `on_edit` is called when `draft` has changed."""

    kind = "design"

    def __init__(
        self, as_made: Draft, redraw: Callable[[], None], on_edit: Callable[[], None] = lambda: None
    ) -> None:
        self.as_made = self.draft = as_made
        self._redraw, self._on_edit = redraw, on_edit
        self.undoable: list[Draft] = []
        self._redoable: list[Draft] = []
        self._toolbox = Toolbox()
        self._studies = Studies()
        self._compared: tuple[Comparison, Rules, datetime] | None = None
        self.board: GameActivity | None = None
        self._is_playing = False

    def fresh(self, redraw: Callable[[], None], *, on_a_phone: bool) -> "DesignActivity | None":
        """Its figures take thousands of games, which would keep every other phone waiting."""
        return None if on_a_phone else DesignActivity(self.draft, redraw)

    @property
    def comparison(self) -> "Comparison | None":
        if not self._compared:
            return None
        comparison, rules, _when = self._compared
        return comparison if rules.house_rule == self._house_rule() and self._code_on_view() else None

    def _house_rule(self) -> object:
        try:
            return self.draft.house_rule and self.draft.house_rule.current()
        except TilesError:
            return None

    def handle(self, message: DesignMessage, lang: str) -> Download | None:
        if message.get("forBoard"):
            return self._tell_board(cast(BoardMessage, message), lang)
        draft = self.draft
        if message["type"] == "measure":
            advance(self._verdict(lang)[0], _SECONDS_A_STEP)
        elif message["type"] == "again":
            self._studies.start_again()
            self._compared = None
        elif message["type"] == "compare":
            self._compare(lang)
        elif message["type"] == "solve":
            self._studies.of(draft.rules(), draft.players).solve()
        elif message["type"] == "tool":
            self._toolbox.choose(message["key"])
        elif message["type"] == "space":
            self.edit(self._toolbox.after_click(draft, message["space"]))
        elif message["type"] == "menu":
            self.edit(after_choice(draft, message["name"], message["choice"], lang))
        elif message["type"] == "add_tile":
            self.edit(draft.with_another_tile())
        elif message["type"] == "remove_tile":
            self.edit(draft.with_tiles(draft.tiles[:-1]))
        elif message["type"] == "reset":
            self.edit(self.as_made)
        elif message["type"] == "undo" and self.undoable:
            self._redoable.append(draft)
            self._change_to(self.undoable.pop())
        elif message["type"] == "redo" and self._redoable:
            self.undoable.append(draft)
            self._change_to(self._redoable.pop())
        elif message["type"] == "play":
            self._play(lang)
        elif message["type"] == "back":
            self._is_playing = False
        return None

    def edit(self, draft: Draft) -> None:
        if draft != self.draft:
            self.undoable, self._redoable = [*self.undoable, self.draft][-_MOST_UNDOS:], []
            self._change_to(draft)

    def _change_to(self, draft: Draft) -> None:
        self.draft, self._is_playing, self._compared = draft, False, None
        self._toolbox.start_over()
        self._studies.forget_house_rules()
        self._on_edit()

    def _play(self, lang: str) -> None:
        """A game that was left goes on, if the rules are still its own."""
        rules = self.draft.rules()
        if not self.board or self.board.game.rules != rules:
            self.stop()
            game = Game([None, *[Level("medium")] * (self.draft.players - 1)], rules, lang=lang)
            self.board = GameActivity(BoardTraits(game=game), game, self._redraw)
            self.board.start()
        self._is_playing = True

    def _tell_board(self, message: BoardMessage, lang: str) -> Download | None:
        if not self.board or not self._is_playing:
            return None
        if self.board.game.rules.house_rule != self._house_rule():
            self.stop()
            self._redraw()
            raise IllegalAction("design.game_ended")
        return self.board.handle(message, lang)

    def stop(self) -> None:
        if self.board:
            self.board.stop()
        self.board, self._is_playing = None, False

    def piece(self, piece_id: str, lang: str) -> Piece:
        wording = say("design.piece", lang, code=self.draft.code())
        return Piece("design", piece_id, wording, state=self.draft.state())

    def restore(self, piece: Piece | None) -> None:
        """It may be another student's, who must not undo their way into this one's work."""
        self.stop()
        self.undoable, self._redoable = [], []
        self._change_to(self.as_made.with_state(piece.state) if piece else self.as_made)

    def _verdict(self, lang: str) -> tuple[list[Study], str]:
        """The studies of the design and of the usual rules, or why there are none."""
        try:
            rules = self.draft.rules()
        except TilesError as error:
            is_about_the_name = self.draft.house_rule and not self._house_rule()
            return [], error.text(lang) if is_about_the_name else say("design.unplayable", lang, cause=error)
        studies = [self._studies.of(each, self.draft.players) for each in (rules, Rules())]
        if failure := studies[0].failure:
            cause = failure.fields.get("cause", failure)  # without the game's number, which is of one batch
            lines = own_lines(failure.__cause__, lang)
            return [], "\n".join([cause.text(lang), *lines, say("design.mend_rule", lang)])
        return studies, ""

    def measure_the_quick_levels(self) -> None:
        self._studies.forget_house_rules()
        while quick := [each for each in self._verdict(ENGLISH)[0] if not (each.is_done or each.urgency[0])]:
            quick[0].advance(_SECONDS_A_STEP)

    def _compare(self, lang: str) -> None:
        from tiles_widget.simulation import compare  # loads NumPy, which the first picture must not wait for

        rules = self.draft.rules()
        variants = {say("design.usual", lang): Rules(), say("design.ours", lang): rules}
        bots = [SKILLS["beginners"]] * self.draft.players
        self._compared = compare(variants, bots, levels=False, lang=lang), rules, datetime.now()

    def scene(self, lang: str) -> DesignScene:
        board = self.board.scene(lang) if self.board and self._is_playing else None
        editor = None if board else self._editor(lang)
        return {"editor": editor, "board": board, "words": words(DesignWords, "design.", lang)}

    def _editor(self, lang: str) -> EditorScene:
        draft = self.draft
        studies, problem = self._verdict(lang)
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
            "canUndo": bool(self.undoable),
            "canRedo": bool(self._redoable),
            "canReset": draft != self.as_made,
            "problem": problem,
            "figures": figures_scene(studies[0], studies[1], draft.house_rule, lang)
            if studies
            else NO_FIGURES,
            "comparison": self._comparison_scene(lang),
            "code": self._code_on_view(),
        }

    def _code_on_view(self) -> str:
        try:
            self.draft.rules()
        except TilesError:
            return ""
        return self.draft.code()

    def _tabletop(self) -> Node:
        draft = self.draft
        stars = draft.options["extra_move"] != "none"
        return design_tabletop(draft.ring, draft.tiles, draft.players, stars=stars)

    def _comparison_scene(self, lang: str) -> DesignComparison | None:
        if not self._compared or not self.comparison:
            return None
        comparison, rules, when = self._compared
        report = comparison.side_by_side.report()
        [table] = report.tables
        # Turned on its side, so that it fits a phone.
        columns = [[row.label, *(cell.text() for cell in row.cells)] for row in table.rows]
        heading, *rows = map(list, zip(table.heading, *columns, strict=True))
        notes = [say("design.compared", lang), *report.notes, measured_on(rules, when, lang)]
        return {"title": report.title, "heading": heading, "rows": rows, "notes": notes}

    def still(self, lang: str) -> Node:
        editor = self._editor(lang)
        return design_card(editor["tabletop"], editor["code"], editor["problem"], editor["figures"], lang)
