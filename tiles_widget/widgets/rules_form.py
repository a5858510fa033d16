"""A form that edits the rule options and restarts a board."""

import re
from html import escape
from typing import Any

import ipywidgets

from tiles_widget.engine.ring import BOARDS, Board
from tiles_widget.engine.rules import MAX_PLAYERS, MAX_SWAPS, OPTIONS, Rules
from tiles_widget.support.errors import BadArgument, TilesError, WrongType, shown
from tiles_widget.text import say

from .game_widget import GameWidget


class RulesForm(ipywidgets.VBox):
    """The options of `board`'s rules, and a button that restarts it. With no board, it brings its own."""

    def __init__(self, board: GameWidget | None = None, *, lang: str | None = None) -> None:
        if board is not None and not isinstance(board, GameWidget):
            raise WrongType("rules.not_a_board", value=shown(board))
        self.board = board or GameWidget(lang=lang)
        self._lang = lang or self.board.lang
        self._fields: dict[str, Any] = {}
        self._grid = ipywidgets.GridBox(
            layout={"grid_template_columns": "repeat(auto-fill, minmax(390px, 1fr))"}
        )
        self._message = ipywidgets.HTML()
        self._button = ipywidgets.Button(
            description=self._say("restart"), layout={"width": "auto", "flex": "none"}
        )
        self._button.on_click(self._restart)
        self._fill()
        self.board.observe(self._fill, "game")
        own_board = [] if board else [self.board]
        super().__init__([self._grid, ipywidgets.HBox([self._button, self._message]), *own_board])

    @property
    def rules(self) -> Rules:
        """The rules as the form has them now."""
        options = {name: field.value for name, field in self._fields.items()}
        written = re.findall(r"[^\s,;()\[\]]+", options["tiles"].replace("−", "-"))
        if not all(re.fullmatch(r"[+-]?[0-9]{1,9}", tile) for tile in written):
            raise BadArgument("rules.not_numbers", value=shown(options["tiles"]))
        options |= {
            "tiles": [int(tile) for tile in written],
            "reshuffle_after": options["reshuffle_after"] or None,
        }
        return self.board.game.rules.replace(**options)

    def _say(self, key: str) -> str:
        return say(f"rules.{key}", self._lang)

    def _fill(self, _change: object = None) -> None:
        rules = self.board.game.rules
        counts = sorted({*range(1, 7), rules.reshuffle_after or 1})
        choices: dict[str, list[tuple[str, Any]]] = {
            name: [(self._say(f"is_{value}"), value) for value in values]
            for name, values in (
                {"board": tuple(BOARDS)}
                | {n: o.words for n, o in OPTIONS.items() if o.words and not o.between}
            ).items()
        }
        if isinstance(rules.board, Board):
            choices["board"].append((self._say("is_custom"), rules.board))
        # A dropdown reads None as "nothing chosen", so 0 stands for never.
        choices["reshuffle_after"] = [*((str(n), n) for n in counts), (self._say("is_never"), 0)]
        choices["finishers"] = [(str(n), n) for n in range(1, MAX_PLAYERS + 1)]
        choices["secret_swaps"] = [(str(n), n) for n in range(MAX_SWAPS + 1)]
        self._fields = {"tiles": ipywidgets.Text(", ".join(map(str, rules.tiles)))}
        for name, options in choices.items():
            self._fields[name] = ipywidgets.Dropdown(options=options, value=getattr(rules, name) or 0)
        for name, field in self._fields.items():
            field.description, field.style.description_width = self._say(name), "200px"
            field.layout.width = "380px"
        self._grid.children = list(self._fields.values())

    def _restart(self, _button: object) -> None:
        try:
            self.board.game = self.board.game.rematch(self.rules)
        except TilesError as error:
            self._message.value = f'<b role="alert">{escape(error.text(self._lang))}</b>'
        else:
            self._message.value = f"<code>{escape(repr(self.board.game.rules))}</code>"

    def __repr__(self) -> str:
        return f"RulesForm({self.board.game.rules!r})"
