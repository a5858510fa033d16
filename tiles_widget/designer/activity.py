"""One person's design: what it shows, and what each click does."""

from collections.abc import Callable
from datetime import datetime
from typing import TYPE_CHECKING, cast

from tiles_widget.board.activity import GameActivity
from tiles_widget.board.messages import BoardMessage
from tiles_widget.board.settings import BoardTraits
from tiles_widget.bots import Greedy
from tiles_widget.bots.levels import Level
from tiles_widget.drawing.board import layout
from tiles_widget.drawing.svg import Node
from tiles_widget.engine.rules import Rules
from tiles_widget.game.game import Game
from tiles_widget.hosting.activity import Activity
from tiles_widget.hosting.messages import Download
from tiles_widget.hosting.work import Piece
from tiles_widget.support.errors import IllegalAction, TilesError, own_lines
from tiles_widget.text import number, percent, say, words
from tiles_widget.text.catalogue import ENGLISH

from .controls import Toolbox, after_choice, option_menus, tile_menus
from .draft import FEWEST_TILES, MOST_TILES, Draft
from .drawing import design_card, design_tabletop, written
from .figures import SHORT_MEMORY, Studies, Study
from .house_rule import is_shipped
from .scene import (
    DesignComparison,
    DesignFigures,
    DesignMessage,
    DesignRow,
    DesignScene,
    DesignWords,
    EditorScene,
)

if TYPE_CHECKING:
    from tiles_widget.simulation import Comparison

_MOST_UNDOS = 200
_SECONDS_A_STEP = 0.15  # of measuring, and so the longest that an edit should have to queue
_ASK_IN_MS = 40
_ASK_LATER_IN_MS = 500  # while compiling, or to let a run of clicks go before a house rule's one long step
_FIGURES = ("turns", "first_player", "long_memory")
_NO_FIGURES: DesignFigures = {"rows": [], "note": "", "measuredOn": "", "askInMs": None}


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
            self._measure()
        elif message["type"] == "again":
            self._studies.forget_all()
            self._compared = None
        elif message["type"] == "compare":
            self._compare(lang)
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

    def _to_measure(self) -> list[Study]:
        studies, _problem = self._verdict(ENGLISH)
        return [study for study in studies if not study.is_done]

    def measure_all(self) -> None:
        self._studies.forget_house_rules()
        while self._to_measure():
            self._measure()

    def _measure(self) -> None:
        self._studies.advance(self._to_measure(), _SECONDS_A_STEP)

    def _compare(self, lang: str) -> None:
        from tiles_widget.simulation import compare  # loads NumPy, which the first picture must not wait for

        rules = self.draft.rules()
        variants = {say("design.usual", lang): Rules(), say("design.ours", lang): rules}
        self._compared = compare(variants, [Greedy()] * self.draft.players, lang=lang), rules, datetime.now()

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
            "figures": self._figures(lang, *studies) if studies else _NO_FIGURES,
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

    def _figures(self, lang: str, ours: Study, usual: Study) -> DesignFigures:
        both = ours.figures(), usual.figures()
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
            "note": self._note(ours, lang),
            "measuredOn": self._measured_on(ours.rules, ours.measured_at, lang) if both[0] else "",
            "askInMs": wait if self._to_measure() else None,
        }

    def _note(self, study: Study, lang: str) -> str:
        figures = study.figures()
        if not figures:
            return say("design.warming_up" if self._studies.is_warming_up else "design.measuring", lang)
        key = "design.measured" if study.is_done else "design.refining"
        players, games = self.draft.players, number(figures.games, lang)
        note = say(key, lang, games=games, players=players, even=percent(1 / players, lang))
        if figures.unfinished_share:
            note += " " + say("design.unfinished", lang, share=percent(figures.unfinished_share, lang))
        lines, rule = [note], self.draft.house_rule
        if rule and not is_shipped(rule.given):
            lines.append(
                say("design.rule_as_it_was", lang, name=rule.name, time=f"{study.measured_at:%H:%M:%S}")
            )
        for obstacle in study.obstacles:
            lines += obstacle.as_an_obstacle(lang)
        return "\n".join(lines)

    def _comparison_scene(self, lang: str) -> DesignComparison | None:
        if not self._compared or not self.comparison:
            return None
        comparison, rules, when = self._compared
        report = comparison.side_by_side.report()
        [table] = report.tables
        # Turned on its side, so that it fits a phone.
        columns = [[row.label, *(cell.text() for cell in row.cells)] for row in table.rows]
        heading, *rows = map(list, zip(table.heading, *columns, strict=True))
        notes = [*report.notes, self._measured_on(rules, when, lang)]
        return {"title": report.title, "heading": heading, "rows": rows, "notes": notes}

    def _measured_on(self, rules: Rules, when: datetime, lang: str) -> str:
        from tiles_widget.simulation.captions import rules_in_words  # loads NumPy, as the games have done

        date = {"year": f"{when:%Y}", "month": f"{when:%m}", "day": f"{when:%d}", "time": f"{when:%H:%M:%S}"}
        return say("design.snapshot", lang, rules=rules_in_words(rules, lang), **date)

    def still(self, lang: str) -> Node:
        editor = self._editor(lang)
        figures = editor["figures"]
        rows = [
            (f"{row['name']} ({row['meaning']})", row["ours"], row["usual"])
            for row in figures["rows"]
            if row["ours"] != "…"
        ]
        note = f"{figures['note']}\n{figures['measuredOn']}" if rows else ""
        return design_card(editor["tabletop"], editor["code"], editor["problem"], rows, note, lang)
