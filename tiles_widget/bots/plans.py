"""What `Planner` works out before a game: roughly how far every space is from its goal.

Costs come from a simpler game, with no opponent and no shuffle, in which each move is the best of a few
tiles drawn at random. They are whole numbers, so that every machine plays the same moves.
"""

from functools import lru_cache
from math import comb
from operator import mul

from tiles_widget.engine import flat
from tiles_widget.engine import transitions as t
from tiles_widget.engine.flat import Ints
from tiles_widget.engine.ring import DIGITS
from tiles_widget.engine.rules import LARGEST_TILE, Rules
from tiles_widget.support.compiler import jitable

# Even a move onto yellow costs a little, or an endless chain would look as good as finishing.
TURN, MOVE = 1024, 64
_SKIPPED_DIGIT = 100 * TURN
_SETTLED, _MOST_PASSES = 8, 60

# Places in a plan. TILES_OF gives, by number, a bit for each of the rules' tiles that shows it. Then each
# seat has a page for each set of chips held. By space, a page has the cost of moving on from there, the
# cost of arriving there, and the digit to take there, or 0.
TILES_OF, PAGES = LARGEST_TILE, 2 * LARGEST_TILE + 1
LEAVING, ARRIVING, TAKING, PAGE_SIZE = (run * flat.SPACES for run in range(4))


@jitable
def page_of(seat: int, held: int) -> int:
    return PAGES + (seat * 16 + (held >> 1)) * PAGE_SIZE


@lru_cache(maxsize=32)
def plan_for(rules: Rules, players: int, memory: int | None, goal: str) -> tuple[int, ...]:
    flat_rules, count = flat.flatten(rules, players), len(rules.tiles)
    plan = [0] * page_of(players, 0)
    for index, number in enumerate(rules.tiles):
        plan[TILES_OF + number] |= 1 << index
    remembered = count - 1 if memory is None else min(memory, count - 1)
    choices = min(count - 1, 1 + (remembered + 1) // 2)
    # In how many of the ways to draw `choices` tiles the best, the second best, ... is the best one drawn.
    weights = [comb(count - 1 - rank, choices - 1) for rank in range(count)]
    for seat in range(players):
        for held in range(flat.ALL_HELD - 2, -1, -2):
            _fill_page(flat_rules, plan, seat, held, goal, weights)
    return tuple(plan)


def _fill_page(
    flat_rules: Ints, plan: list[int], seat: int, held: int, goal: str, weights: list[int]
) -> None:
    """Value iteration for one set of chips held. The pages for larger sets are already filled."""
    page, spaces, tiles = (
        page_of(seat, held),
        range(flat_rules[flat.LENGTH]),
        flat_rules[flat.TILE : flat.TILE + len(weights)],
    )
    yellow_goes_on = not (flat_rules[t.RESHUFFLE_AFTER] == 1 and flat_rules[t.RESHUFFLE_ENDS_TURN])
    fares = [MOVE if flat_rules[flat.GOES_AGAIN + space] and yellow_goes_on else TURN for space in spaces]
    missing = [digit for digit in DIGITS if not held >> digit & 1]
    exits = {}
    for space in spaces:
        if (digit := flat_rules[flat.CHIP + seat * flat.SPACES + space]) in missing:
            skipped = missing.index(digit) if goal == "number" else 0
            if not skipped or flat_rules[t.FORCED_COLLECT]:
                onward = plan[page_of(seat, held | 1 << digit) + LEAVING + space]
                exits[space] = skipped * _SKIPPED_DIGIT + (fares[space] + onward if missing[1:] else TURN)
                plan[page + TAKING + space] = digit
    leaving = [min(exits.values())] * len(spaces)
    arriving = [exits.get(space, leaving[space] + fares[space]) for space in spaces]
    reached = [[t.destination(flat_rules, space, number) for number in tiles] for space in spaces]
    ways = sum(weights)
    for _ in range(_MOST_PASSES):
        before = list(leaving)
        for space in reversed(spaces) if sum(tiles) > 0 else spaces:
            costs = sorted([arriving[target] for target in reached[space]])
            leaving[space] = sum(map(mul, costs, weights)) // ways
            arriving[space] = exits.get(space, leaving[space] + fares[space])
        if max(abs(now - then) for now, then in zip(leaving, before, strict=True)) < _SETTLED:
            break
    plan[page + LEAVING : page + LEAVING + len(spaces)] = leaving
    plan[page + ARRIVING : page + ARRIVING + len(spaces)] = arriving
