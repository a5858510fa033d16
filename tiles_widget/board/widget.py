"""The live board."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import ipywidgets
import traitlets

from tiles_widget.drawing.board.scene import opening_frame
from tiles_widget.engine.rules import Rules
from tiles_widget.game.game import Game
from tiles_widget.game.seats import Player
from tiles_widget.hosting.session import session
from tiles_widget.hosting.widget import Widget, static_file
from tiles_widget.support.checks import as_whole, whole
from tiles_widget.support.errors import BadArgument, WrongType, shown
from tiles_widget.support.languages import optional_language

from .activity import GameActivity
from .messages import BoardMessage
from .settings import (
    BoardTraits,
    checked_game,
    explains_wrong_keywords,
)
from .watch import Watch

# From move to move.
_UNCHANGING = ("words", "shell", "setup", "ready", "memories", "paces", "skillTitle", "lines")


def _checked_layout(layout: Any) -> Any:
    if layout is None:
        return {}
    if not isinstance(layout, ipywidgets.Layout | dict):
        raise WrongType(
            "errors.choice", name="layout", value=shown(layout), choices="dict, ipywidgets.Layout"
        )
    return layout


class GameWidget(Widget[BoardMessage], BoardTraits):
    """A board that shows a game. Change either one and the other follows.

    `tw.play` makes a game and its board in one go. Every setting can be changed later, as in
    `board.xray = True`, or linked to a slider. `board.game` is the game, and `board.step` is the step on
    view: set it to go back, or observe it to hear of moves.

    Args:
        game: A `tw.Game` or a `tw.position(...)`. Left out, it is a new game for two.
        lang: "en" or "pt-BR". Left out, it is the game's language.
        show_odds: Whether to show the odds. False makes it a fair memory game.
        memory: How many of the capped tiles the odds remember. None remembers them all.
        as_percent: Whether to write the odds as percentages, in place of fractions.
        xray: Whether to show the tiles under the caps.
        coach: Whether to show what each choice is worth. The odds must be on too.
        paused: Whether the bots wait to be told to move.
        pace: How many seconds a bot waits before it moves, from 0 to 60.
        locked: Whether to take away the buttons for the odds, the X-ray and the coach.
        layout: The board's size on the page, as for any widget: `{"width": "800px"}`.

    Example:
        >>> game = tw.Game(["Ana", "Bruno"], deals=[(4, 2, 3, 6, 1, 5)])
        >>> board = tw.GameWidget(game, as_percent=True)
        >>> game.uncover("E")
        1
        >>> board.step
        1
    """

    _esm = static_file("board.js")
    activity: GameActivity
    step = traitlets.Any(0)

    @explains_wrong_keywords
    def __init__(
        self,
        game: Game | None = None,
        *,
        lang: str | None = None,
        show_odds: bool = True,
        memory: int | None = None,
        as_percent: bool = False,
        xray: bool = False,
        coach: bool = False,
        paused: bool = False,
        pace: float = 0.8,
        locked: bool = False,
        layout: ipywidgets.Layout | dict[str, str] | None = None,
    ) -> None:
        game = Game(lang=lang) if game is None else checked_game(game)
        self.activity = GameActivity(self, game, self.redraw, self._game_moved)
        show_odds, locked = self.activity.games.first_settings(game, show_odds, locked)
        super().__init__(
            optional_language(lang) or game.lang,
            # One lock for both: the game calls the board while holding its own, and the board calls the game.
            game.lock,
            game=game,
            step=game.step,
            show_odds=show_odds,
            memory=memory,
            as_percent=as_percent,
            xray=xray,
            coach=coach,
            paused=paused,
            pace=pace,
            locked=locked,
            layout=_checked_layout(layout),
        )
        if not self.show_odds:
            self.activity.games.note_fairness()
        self.activity.start()
        if self._journal:
            self._keep_as(self._journal.id_for_game(game, self._place))
        elif earlier := session.replaced_by(GameActivity, self.activity):
            self.activity.games.follow_on(earlier.game, earlier.games.last)

    def watch(self, *events: Any, memories: Iterable[int | None] | None = None) -> None:
        """Pin events beside the board, and chart their chances as the game goes on.

        They take the place of any that were pinned before.

        Args:
            *events: Up to six events, or one dict from your own labels to events.
            memories: One or two observers to show side by side, such as `[None, 1]`. Left out, the
                chances follow the board's `memory`.

        Example:
            >>> board = tw.play()
            >>> board.watch(tw.tile("C") == 3, tw.move(1).yellow, memories=[None, 1])
        """
        listed_already = len(events) == 1 and isinstance(events[0], Mapping | list | tuple)
        panel = Watch(events[0] if listed_already else events, memories)
        with self._lock:
            panel.check(self.game)
            self.activity.aids.own_watch = panel
            self.redraw()

    def unwatch(self) -> None:
        """Take away the events that `watch` pinned.

        Example:
            >>> board = tw.play()
            >>> board.watch(tw.tile("C") == 3)
            >>> board.unwatch()
        """
        self.activity.aids.own_watch = None
        self.redraw()

    def close(self) -> None:
        """Take the board off the page. Its game can go on without it."""
        if self.is_live:
            self.activity.stop()
        super().close()

    @traitlets.validate("step")
    def _go_to_step(self, proposal: Any) -> int:
        step = whole("step", proposal.value, 0, self.game.last_step)
        if self.is_live and step != self.game.step:
            self.game.goto(step)
        return step

    @traitlets.observe("game")
    def _take_its_lock(self, _change: object) -> None:
        self._lock = self.game.lock

    def _game_moved(self) -> None:
        self._place.save()
        self.redraw()
        self.step = self.game.step

    def _handle(self, message: BoardMessage) -> None:
        """The activity says what has changed, so that a click that changes nothing costs nothing."""
        self._download = self.activity.handle(message, self.lang)

    def _backdrop(self, scene: Mapping[str, Any]) -> dict[str, Any]:
        unchanging = {name: part for name, part in scene.items() if name in _UNCHANGING}
        frame = opening_frame(self.game.rules, len(self.game.players), self.lang)
        return {**frame, "prelude": frame, **unchanging}


@explains_wrong_keywords
def play(
    players: int | Sequence[Player] | Game = 2,
    rules: Rules | None = None,
    rounds: int = 1,
    first: int = 0,
    seed: int | str | None = None,
    deals: Iterable[Sequence[int]] | None = None,
    *,
    lang: str | None = None,
    show_odds: bool = True,
    memory: int | None = None,
    as_percent: bool = False,
    xray: bool = False,
    coach: bool = False,
    paused: bool = False,
    pace: float = 0.8,
    locked: bool = False,
    layout: ipywidgets.Layout | dict[str, str] | None = None,
) -> GameWidget:
    """Start a game on a board that you can click.

    Args:
        players: How many play, from 1 to 4, or a list of names and bots. It may also be a game that exists
            already, such as `tw.position(...)`; then leave out the next five arguments.
        rules: A `tw.Rules(...)`. Left out, the usual rules apply.
        rounds: How many rounds, up to 100.
        first: The seat that starts, counted from 0.
        seed: A whole number or a text. The same seed always gives the same deals.
        deals: Arrangements in slot order, for the set-up and each later shuffle. Then the seed takes over.
        lang: "en" or "pt-BR". Left out, it is the one chosen with `tw.set_language`.
        show_odds: Whether to show the odds. False makes it a fair memory game.
        memory: How many of the capped tiles the odds remember. None remembers them all.
        as_percent: Whether to write the odds as percentages, in place of fractions.
        xray: Whether to show the tiles under the caps.
        coach: Whether to show what each choice is worth. The odds must be on too.
        paused: Whether the bots wait to be told to move.
        pace: How many seconds a bot waits before it moves, from 0 to 60.
        locked: Whether to take away the buttons for the odds, the X-ray and the coach.
        layout: The board's size on the page, as for any widget: `{"width": "800px"}`.

    Returns:
        The board, which shows when it is the last line of a cell. Its `game` is the game being played.

    Example:
        >>> board = tw.play(["Ana", tw.bots.Greedy()], show_odds=False)
        >>> board.game.names
        ('Ana', 'Greedy')
    """
    if not isinstance(players, Game):
        game = Game(players, rules, rounds, first, seed, deals, lang=lang)
    elif rules is None and as_whole(rounds) == 1 and as_whole(first) == 0 and seed is None and deals is None:
        game = players
    else:
        raise BadArgument("widget.game_exists")
    return GameWidget(
        game,
        lang=lang,
        show_odds=show_odds,
        memory=memory,
        as_percent=as_percent,
        xray=xray,
        coach=coach,
        paused=paused,
        pace=pace,
        locked=locked,
        layout=layout,
    )
