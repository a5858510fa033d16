"""Advice on games that cannot be solved: deal from the observer's belief, and let `Greedy` play on.

The luck comes from a fixed seed, never from the game's, and every action meets the same luck.
"""

import math
from bisect import bisect_right
from collections.abc import Callable, Generator, Iterator
from functools import partial
from typing import Any, NamedTuple

from tiles_widget.bots.simple import greedy_action
from tiles_widget.engine import chance, flat, hidden, house_rule, memory, pending
from tiles_widget.engine.observation import Observation
from tiles_widget.engine.state import ACTIONS
from tiles_widget.solver.solved_game import Worth
from tiles_widget.support.compiler import has_compiler
from tiles_widget.support.margins import margin_of_mean, margin_of_rate
from tiles_widget.text import Phrase

from . import rollouts
from .advice import Advice, alike

COMPILED_GAMES, INTERPRETED_GAMES = 4000, 200
_SEED = 1972


class Ending(NamedTuple):
    turns: int
    winner: int | None  # None if it was cut short


def estimate(seen: Observation) -> Generator[None, None, Advice]:
    """Advice on a position, worked out in small steps."""
    if seen.round_winner is not None:
        # Alone, the worth is the turns left.
        return Advice(
            tuple(float(s == seen.round_winner and seen.players > 1) for s in range(seen.players)), {}, ()
        )
    is_compiled = not seen.rules.house_rule and has_compiler()
    starts = _imagined_starts(seen, COMPILED_GAMES if is_compiled else INTERPRETED_GAMES)
    options: dict[str, Worth] = {}
    errors: dict[str, float] = {}
    unfinished = False
    for action in seen.legal_actions():
        if action in options:
            continue
        endings = []
        for ending in endings_after(seen, action, starts, is_compiled):
            endings.append(ending)
            yield
        unfinished |= any(ending.winner is None for ending in endings)
        worth, error = _worth_and_error(seen, endings)
        for same in alike(seen, action):
            options[same], errors[same] = worth, error
    best = _best_within_error(seen, options, errors)
    return Advice(_worth_to_greedy(seen, options), options, best, errors, len(starts), unfinished)


def _imagined_starts(seen: Observation, games: int) -> list[tuple[list[int], int]]:
    """For each game, its hidden tiles as drawn from the belief, and the key of the bots' luck."""
    weights = seen.belief().weights
    arrangements, cuts = list(weights), chance.cuts_for(list(weights.values()))
    arrangement_key, series_keys = chance.key_of(_SEED, "arrangements"), chance.series_keys(_SEED)
    starts = []
    for game in range(games):
        keys = chance.Keys(*(chance.draw(key, game) for key in series_keys))
        arrangement = arrangements[bisect_right(cuts, chance.draw(arrangement_key, game))]
        starts.append((hidden.lay_out(arrangement, keys, deals=1, swaps=0), keys.bots))
    return starts


def endings_after(
    seen: Observation, action: str, starts: list[tuple[list[int], int]], is_compiled: bool
) -> Iterator[Ending]:
    """How the round ends from each start, if `action` is played now."""
    play_out: Callable[..., int] = rollouts.play_out
    copy: Callable[[Any], Any] = list
    if is_compiled:
        import numpy as np

        play_out, copy = rollouts.compiled_play_out(), partial(np.array, dtype=np.int64)
    own_rule = None
    if seen.rules.house_rule:
        own_rule = partial(house_rule.apply, seen.rules, seen.players, where=Phrase("coach.where"))
    flat_rules, sightings, known = (
        copy(seen.flat_rules),
        memory.sightings_of(seen),
        copy([0] * flat.SLOT_COUNT),
    )
    for tiles, bot_key in starts:
        flat_state = copy(pending.with_place(seen.flat_state))
        turns = play_out(
            flat_rules,
            flat_state,
            copy(tiles),
            copy(sightings),
            known,
            ACTIONS.index(action),
            bot_key,
            own_rule,
        )
        is_over = flat_state[flat.PHASE] == flat.ROUND_OVER
        yield Ending(turns, int(flat_state[flat.LEADER]) if is_over else None)


def _worth_and_error(seen: Observation, endings: list[Ending]) -> tuple[Worth, float]:
    games = len(endings)
    if seen.players == 1:
        mean = sum(ending.turns for ending in endings) / games
        variance = sum((ending.turns - mean) ** 2 for ending in endings) / (games - 1)
        return (mean,), margin_of_mean(variance, games)
    wins = [sum(ending.winner == seat for ending in endings) for seat in range(seen.players)]
    return tuple(count / games for count in wins), margin_of_rate(wins[seen.player], games)


def _worth_to_greedy(seen: Observation, options: dict[str, Worth]) -> Worth:
    """The position is worth what Greedy makes of it. The best of several noisy figures would be too high."""
    known = memory.known_tiles(seen)
    every_luck = range(0, chance.DRAW_RANGE, chance.DRAW_RANGE // flat.SLOT_COUNT)
    usual = {ACTIONS[greedy_action(seen.flat_rules, seen.flat_state, known, luck)] for luck in every_luck}
    return tuple(math.fsum(options[a][seat] for a in usual) / len(usual) for seat in range(seen.players))


def _best_within_error(
    seen: Observation, options: dict[str, Worth], errors: dict[str, float]
) -> tuple[str, ...]:
    """To star only the luckiest of several equal estimates would teach that some caps are lucky."""
    values = {action: worth[seen.player] for action, worth in options.items()}
    ranked = sorted(values, key=values.__getitem__, reverse=seen.players > 1)
    top = ranked[0]
    return tuple(a for a in ranked if abs(values[a] - values[top]) <= math.hypot(errors[a], errors[top]))
