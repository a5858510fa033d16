"""Rounds that `Greedy` plays to their end, on whole numbers. It runs as plain Python and under numba."""

from collections.abc import Callable
from functools import cache
from typing import Any

from tiles_widget.bots.simple import greedy_action
from tiles_widget.engine import chance, flat, hidden, memory, pending
from tiles_widget.engine import transitions as t
from tiles_widget.engine.flat import Ints
from tiles_widget.support.compiler import compiled_on_first_call, fingerprint, jitable

MOST_ACTIONS = 2000
_SOURCES = ("engine/*.py", "bots/*.py")


@jitable
def play_out(
    flat_rules: Ints,
    flat_state: Ints,
    tiles: Ints,
    sightings: Ints,
    known: Ints,
    action: int,
    bot_key: int,
    house_rule: Any,
) -> int:
    """Play `action` and then the rest of the round. Returns the turns that took.

    `tiles` is laid out as in `hidden`, and `known` is room to work in. All four runs are changed.
    """
    turns = 0
    for step in range(1, MOST_ACTIONS + 1):
        number = hidden.reveal(tiles, sightings, action)
        if house_rule is not None and action < t.TAKE:
            t.walk(flat_rules, flat_state, action, number)
            house_rule(flat_state)
            flags = t.land(flat_rules, flat_state)
        else:
            flags = t.act(flat_rules, flat_state, action, number)
        if house_rule is not None:
            flags = pending.carry_out(flat_rules, flat_state, flags)
        turns += flags & t.TURN_ENDED
        if flat_state[flat.PHASE] == flat.ROUND_OVER:
            break
        hidden.settle(flat_rules, flat_state, tiles, sightings, flags)
        memory.recall(flat_rules, sightings, flat_rules[flat.TILE_COUNT], known)
        action = greedy_action(flat_rules, flat_state, known, chance.draw(bot_key, step))
    return turns


@cache
def compiled_play_out() -> Callable[..., int]:
    """`play_out` for NumPy arrays, and None for the house rule."""
    sources = fingerprint(*_SOURCES)

    def play(
        flat_rules: Ints,
        flat_state: Ints,
        tiles: Ints,
        sightings: Ints,
        known: Ints,
        action: int,
        bot_key: int,
        house_rule: None,
    ) -> int:
        _ = sources  # so that the cache notices an edit to them
        return play_out(flat_rules, flat_state, tiles, sightings, known, action, bot_key, house_rule)

    return compiled_on_first_call(play, short_loops=True)
