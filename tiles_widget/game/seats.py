"""Who plays: people, with or without names, and bots."""

from collections.abc import Callable, Sequence
from itertools import count
from typing import Any

from tiles_widget.bots.levels import Level
from tiles_widget.engine.observation import Observation
from tiles_widget.engine.rules import MAX_PLAYERS, Rules
from tiles_widget.support.checks import checked_name, is_number, listed, whole
from tiles_widget.support.errors import CodeError, TilesError, WrongType, cause_of, code_name, shown
from tiles_widget.text import say

Bot = Callable[[Observation], str]
Player = str | Bot | None  # None is a person with no name


def checked_players(players: Any) -> tuple[Player, ...]:
    if is_number(players) or isinstance(players, bool):
        return (None,) * whole("players", players, 1, MAX_PLAYERS)
    return tuple(_checked_player(player) for player in listed("players", players, 1, MAX_PLAYERS))


def _checked_player(player: Any) -> Player:
    if isinstance(player, type):
        raise WrongType("errors.bot_class", name=player.__name__)
    if player is None or callable(player):
        return player  # type: ignore[no-any-return]
    if not isinstance(player, str):
        raise WrongType("errors.player", value=shown(player))
    return checked_name(player)


def action_of(bot: Bot, seen: Observation, step: int) -> str:
    """The legal action that a bot chooses. If it fails, the error names it and the position."""
    try:
        action = bot(seen)
    except Exception as error:
        culprit = {"name": code_name(bot), "step": step, "where": seen.where}
        raise CodeError("errors.bot_raised", cause=cause_of(error), **culprit) from error
    try:
        return seen.checked(action)
    except TilesError:
        culprit = {"name": code_name(bot), "step": step, "where": seen.where}
        legal = ", ".join(seen.legal_actions())
        raise CodeError("errors.bot_illegal", action=shown(action), legal=legal, **culprit) from None


def peoples_seats(players: Sequence[Player]) -> list[int]:
    """The seats that no bot has."""
    return [seat for seat, player in enumerate(players) if not callable(player)]


def is_ready(player: Player, rules: Rules, seats: int) -> bool:
    """Whether a player can move now. A bot that needs time first makes a start, in the background."""
    prepare = getattr(player, "prepare", None)
    return prepare is None or bool(prepare(rules, seats))


def names_of(players: tuple[Player, ...], lang: str | None) -> tuple[str, ...]:
    """What each seat is called. Equal names get their seat's number, or the next that is free."""
    names = [_name(player, seat, lang) for seat, player in enumerate(players)]
    called = list(names)
    for seat, name in enumerate(names):
        if names.count(name) > 1:
            numbered = (f"{name} {number}" for number in count(seat + 1))
            called[seat] = next(free for free in numbered if free not in called)
    return tuple(called)


def _name(player: Player, seat: int, lang: str | None) -> str:
    if isinstance(player, Level):
        return say(f"game.bot_{player.level}", lang)
    return code_name(player) if callable(player) else player or say("game.player", lang, number=seat + 1)
