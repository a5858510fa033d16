"""Who plays, and whether the rules can work for that many."""

import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from . import transitions as t
from .errors import BadArgument, WrongType, listed, shown, whole
from .observation import Observation
from .rules import MAX_PLAYERS, Rules, code_name
from .text import say

Bot = Callable[[Observation], str]
Player = str | Bot | None  # None is a person with no name
MAX_NAME_LENGTH = 40
_MOST_TABLES_SEARCHED = 20_000


def checked_players(players: Any) -> tuple[Player, ...]:
    if isinstance(players, int | float) or hasattr(players, "__index__"):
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


def checked_name(name: str) -> str:
    # Control characters and the like would make a picture's XML unreadable.
    unprintable = (unicodedata.category(c) in ("Cc", "Cs") or c in "\ufffe\uffff" for c in name)
    if not name.strip() or len(name) > MAX_NAME_LENGTH or any(unprintable):
        raise BadArgument("errors.name", value=shown(name), most=MAX_NAME_LENGTH)
    return name


def names_of(players: tuple[Player, ...], lang: str | None) -> tuple[str, ...]:
    """What each seat is called. Equal names get their seat's number, counted from 1."""
    names = [
        code_name(player) if callable(player) else player or say("game.player", lang, number=seat + 1)
        for seat, player in enumerate(players)
    ]
    return tuple(name if names.count(name) == 1 else f"{name} {seat + 1}" for seat, name in enumerate(names))


def checked_rules(rules: Any, players: int) -> Rules:
    """The rules, or the default ones for None, if they can work for this many players."""
    rules = Rules() if rules is None else rules
    if not isinstance(rules, Rules):
        raise WrongType("errors.rules", value=shown(rules))
    _check_playable(rules, players)
    return rules


@lru_cache(maxsize=256)
def _check_playable(rules: Rules, players: int) -> None:
    if rules.finishers > players:
        raise BadArgument("errors.finishers", finishers=rules.finishers, players=players)
    for start in rules.ring.starts(players):
        rules.check_playable_from(start)
    if len(rules.tiles) == 2 and not rules.house_rule:
        for first_number in set(rules.tiles):
            _check_two_tiles(rules, players, first_number)


def _check_two_tiles(rules: Rules, players: int, first_number: int) -> None:
    """With one cap there is no choice, so a pawn can be locked into a cycle that misses a chip."""
    code, table = t.encode(rules.replace(collect="optional"), players), [0] * t.TABLE_SIZE
    t.set_up(code, table, 0)
    starts = enumerate(rules.ring.starts(players))
    missed = {(seat, digit) for seat, start in starts for digit in rules.ring.chip_spaces(start)}
    waiting = [(tuple(table), first_number)]
    seen: set[tuple[tuple[int, ...], int]] = set()
    while waiting and missed and len(seen) < _MOST_TABLES_SEARCHED:
        if (node := waiting.pop()) in seen:
            continue
        seen.add(node)
        table, number = list(node[0]), node[1]
        seat = table[t.PLAYER]
        t.walk(code, table, 0, number)
        missed.discard((seat, t.chip_at(code, table, seat, table[t.POSITION + seat])))
        shuffled = t.finish_move(code, table) & t.OWES_SHUFFLE
        table[t.STREAK] *= rules.reshuffle_after is not None
        tables = [tuple(table)]
        if table[t.MAY_STOP]:
            t.end_turn(code, table)
            tables.append(tuple(table))
        waiting += [
            (after, n) for after in tables for n in (rules.tiles if shuffled else [sum(rules.tiles) - number])
        ]
    # A seat that finishes sits out, which changes who gets which tile; that is not searched.
    if missed and not waiting and (rules.finishers == 1 or len({seat for seat, _ in missed}) == players):
        raise BadArgument(
            "errors.two_tiles", player=min(missed)[0] + 1, digit=min(missed)[1], players=players
        )
