"""Estimates for games that cannot be solved: deal from the observer's belief, and let `Greedy` play on.

The luck comes from a fixed key, never from the game's seed, and every action meets the same luck.
"""

import math
import random
from collections.abc import Callable, Generator
from functools import cache, partial
from importlib import import_module
from itertools import accumulate
from typing import Any

from .. import chance, house_rules
from .. import transitions as t
from ..bots.simple import greedy_action, known_tiles
from ..errors import CodeError
from ..observation import Observation
from ..rules import code_name
from ..state import ACTIONS
from ..transitions import Ints
from .advice import Advice, Worth, alike
from .jobs import installed

COMPILED_GAMES, INTERPRETED_GAMES = 4000, 200
MOST_ACTIONS = 2000
_KEY = 1972


def play_out(rules: Ints, table: Ints, tiles: Ints, known: Ints, action: int, game: int, house: Any) -> int:
    """Play `action` and then the rest of the round, changing the three runs. Returns the turns that took."""
    count, key, turns, shuffles, swaps = rules[t.TILE_COUNT], chance.draw(_KEY, game), 0, 0, 0
    for step in range(MOST_ACTIONS):
        if action >= t.TAKE:
            flags = t.act(rules, table, action, 0)
        else:
            number, known[action], spare = tiles[action], 0, -1
            for slot in range(count):
                spare += int(tiles[slot] == number) - int(known[slot] == number)
            for slot in range(count if spare < 0 else 0):  # after a swap, the tile is no longer where it was
                if known[slot] == number:
                    known[slot] = 0
                    break
            known[action] = number
            t.walk(rules, table, action, number)
            if house is not None:
                house(table)
            flags = t.land(rules, table)
        turns += flags & t.TURN_ENDED
        if table[t.PHASE] == t.ROUND_OVER:
            break
        if flags & t.OWES_SHUFFLE:
            chance.shuffle(tiles, count, chance.draw(key, 0), shuffles)
            shuffles += 1
            for slot in range(count):
                known[slot] = 0
        for _ in range(rules[t.SECRET_SWAPS] if flags & t.OWES_SWAPS else 0):
            one, other = chance.swapped_pair(count, table[t.FREE], chance.draw(key, 1), swaps)
            tiles[one], tiles[other], swaps = tiles[other], tiles[one], swaps + 1
        action = greedy_action(rules, table, known, chance.draw(key, step + 2))
    return int(turns)


@cache
def _compiled() -> Callable[..., int]:
    from numba import njit

    import_module("..simulation.compiled", __package__)  # it tells numba about the transitions and the bots
    return njit(nogil=True)(play_out)


def estimate(seen: Observation) -> Generator[None, None, Advice]:
    """Advice on a position, worked out in small steps."""
    rules, mover, seats, known = seen.rules, seen.player, range(seen.players), known_tiles(seen)
    if seen.round_winner is not None:
        return Advice(tuple(float(seat == seen.round_winner and seen.players > 1) for seat in seats), {}, ())
    play: Callable[..., int] = play_out
    run: Callable[[Any], Any] = list
    games, house = INTERPRETED_GAMES, partial(_house_rule, seen) if rules.house_rule else None
    if not house and installed("numba"):
        play, run, games = _compiled(), partial(import_module("numpy").array, dtype="int64"), COMPILED_GAMES
    weights = seen.belief().weights
    total, code = sum(weights.values()), run(seen.code)
    shares = list(accumulate(weight / total for weight in weights.values()))
    deals = random.Random(_KEY).choices(list(weights), cum_weights=shares, k=games)
    options: dict[str, Worth] = {}
    errors, unfinished = {}, False
    for action in seen.legal_actions():
        if action in options:
            continue
        turns, winners = [], []
        for game, deal in enumerate(deals):
            table = run(seen.table)
            turns.append(play(code, table, run(deal), run(known), ACTIONS.index(action), game, house))
            winners.append(int(table[t.LEADER]) if table[t.PHASE] == t.ROUND_OVER else None)
            yield
        unfinished |= None in winners
        if seen.players == 1:
            worth: Worth = (sum(turns) / games,)
            variance = sum((count - worth[0]) ** 2 for count in turns) / (games - 1)
        else:
            worth = tuple(winners.count(seat) / games for seat in seats)
            padded = (winners.count(mover) + 2) / (games + 4)  # so that no run of wins claims certainty
            variance = padded * (1 - padded)
        for same in alike(seen, action):
            options[same], errors[same] = worth, 1.96 * math.sqrt(variance / games)
    # The position is worth what Greedy makes of it. The best of several noisy figures would be too high.
    usual = {ACTIONS[greedy_action(seen.code, seen.table, known, eighth << 59)] for eighth in range(8)}
    worth = tuple(math.fsum(options[action][seat] for action in usual) / len(usual) for seat in seats)
    ranked = sorted(options, key=lambda action: options[action][mover], reverse=seen.players > 1)
    # To star only the luckiest of several equal estimates would teach that some caps are lucky.
    gaps = {action: abs(options[action][mover] - options[ranked[0]][mover]) for action in ranked}
    best = tuple(action for action in ranked if gaps[action] <= math.hypot(errors[action], errors[ranked[0]]))
    return Advice(worth, options, best, errors, games, unfinished)


def _house_rule(seen: Observation, table: list[int]) -> None:
    try:
        house_rules.apply(seen.rules, seen.players, table)
    except Exception as error:
        name, cause = code_name(seen.rules.house_rule), f"{type(error).__name__}: {error}"
        raise CodeError("coach.house_rule", name=name, cause=cause) from error
