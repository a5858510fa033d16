"""The board's settings: how each is checked, and the choices that its menus offer."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import traitlets

from tiles_widget.engine.observation import checked_memory
from tiles_widget.engine.rules import OPTIONS, Rules
from tiles_widget.game.game import Game
from tiles_widget.game.seats import is_ready
from tiles_widget.hosting.traits import Checked, switch
from tiles_widget.probability.setting import memory_kind
from tiles_widget.support.checks import is_number, plain
from tiles_widget.support.errors import BadArgument, TilesError, WrongType, closest, code_name, shown
from tiles_widget.text import number, say

from .scene import BoardSettings, MemoryChoice, PaceChoice

Function = TypeVar("Function", bound=Callable[..., Any])

SETTINGS = tuple(BoardSettings.__annotations__)
# On a locked board the view cannot change these.
GIVEAWAYS = ("show_odds", "xray", "coach", "locked")
_PACE_NAMES = {2.0: "slow", 0.8: "normal", 0.1: "fast"}
_LONGEST_PACE = 60


def explains_wrong_keywords(function: Function) -> Function:
    """Say what was probably meant, and spare the function a `**settings` that Shift+Tab would show."""
    known = inspect.signature(function).parameters

    @wraps(function)
    def checked(*arguments: Any, **keywords: Any) -> Any:
        for name in keywords:
            if name not in known:
                raise _wrong_keyword(name)
        return function(*arguments, **keywords)

    return cast(Function, checked)


def _wrong_keyword(name: str) -> WrongType:
    if name in OPTIONS:
        return WrongType("widget.rule_option", name=name)
    return WrongType("widget.setting", name=name, guess=closest(name, SETTINGS) or ", ".join(SETTINGS))


def checked_pace(pace: Any) -> float:
    pace = plain(pace)
    if not is_number(pace):
        raise WrongType("widget.pace", value=shown(pace), most=_LONGEST_PACE)
    is_nan = pace != pace
    if is_nan or not 0 <= pace <= _LONGEST_PACE:
        raise BadArgument("widget.pace", value=shown(pace), most=_LONGEST_PACE)
    return float(pace)


def checked_game(game: Any) -> Game:
    if not isinstance(game, Game):
        raise WrongType("widget.not_a_game", value=shown(game))
    return game


class BoardTraits(traitlets.HasTraits):
    """The game on a board, and how it is shown. Each is checked when it is set, and can be observed."""

    game = Checked(checked_game)
    show_odds = switch("show_odds", True).tag(sync=True)
    memory = Checked(checked_memory, None).tag(sync=True)
    as_percent = switch("as_percent", False).tag(sync=True)
    xray = switch("xray", False).tag(sync=True)
    coach = switch("coach", False).tag(sync=True)
    paused = switch("paused", False).tag(sync=True)
    pace = Checked(checked_pace, 0.8).tag(sync=True)
    locked = switch("locked", False).tag(sync=True)

    @traitlets.validate("game")
    def _prepare_bots(self, proposal: Any) -> Game:
        """A bot that cannot play these rules says so now, and one that needs time makes a start."""
        game: Game = proposal.value
        for player in game.players:
            try:
                is_ready(player, game.rules, len(game.players))
            except TilesError as cause:
                raise BadArgument("widget.bot_refuses", name=code_name(player), cause=cause) from None
        return game


def memory_choices(rules: Rules, current: int | None, lang: str) -> list[MemoryChoice]:
    """Perfect memory, then each shorter one down to none. One that a cell has set is offered too."""
    memories = [None, *reversed(range(len(rules.tiles) - 1))]
    if current not in memories:
        memories.append(current)
    return [
        {"value": memory, "label": say(f"widget.memory_{memory_kind(memory)}", lang, count=memory)}
        for memory in memories
    ]


def pace_choices(current: float, lang: str) -> list[PaceChoice]:
    labels = {seconds: say(f"widget.{name}", lang) for seconds, name in _PACE_NAMES.items()}
    labels.setdefault(current, f"{number(current, lang, 1)} s")
    return [{"value": seconds, "label": labels[seconds]} for seconds in sorted(labels)]
