"""A bot that looks ahead: along a yellow chain with the tiles it knows, and beyond that with its plan."""

from dataclasses import dataclass

from .. import transitions as t
from ..chance import below
from ..errors import one_of
from ..observation import Observation, checked_memory
from ..state import ACTIONS
from ..transitions import Ints
from .plans import ARRIVING, LEAVING, TAKING, TILES_OF, TURN, page_of, plan_for
from .simple import known_tiles

_NEVER = 1 << 40
_LEARNING = TURN // 3  # what seeing a new tile is worth, when no opponent sees it too


@dataclass(frozen=True)
class Planner:
    """Plans a route to its chips, and chains yellow spaces on the way.

    It knows the tile on view and the last `memory` other slots, or all of them for None.
    With `goal="speed"` it takes every chip. With `goal="number"` it holds out for 4321.
    """

    memory: int | None = None
    goal: str = "speed"

    def __post_init__(self) -> None:
        object.__setattr__(self, "memory", checked_memory(self.memory))
        one_of("goal", self.goal, ("speed", "number"))

    def __call__(self, observation: Observation) -> str:
        known = known_tiles(observation.with_memory(self.memory))
        plan = plan_for(observation.rules, observation.players, self.memory, self.goal)
        return ACTIONS[planner_action(observation.code, observation.table, known, observation.luck, plan)]


def next_move_cost(rules: Ints, plan: Ints, page: int, space: int, seen: int, hidden: int) -> int:
    """The cost of the best move from `space`: one of the `seen` tiles, or a gamble on the `hidden` ones."""
    best, total, gambles = _NEVER, 0, 0
    for tile in range(rules[t.TILE_COUNT]):
        cost = plan[page + ARRIVING + t.destination(rules, space, rules[t.TILE + tile])]
        best = min(best, cost + _NEVER * (~seen >> tile & 1))
        total += cost * (hidden >> tile & 1)
        gambles += hidden >> tile & 1
    return min(best, total // gambles) if gambles else best


def move_cost(rules: Ints, table: Ints, plan: Ints, tile: int, seen: int) -> int:
    """The cost of moving by one of the rules' tiles. On yellow, the known tiles refine the plan's guess."""
    seat = table[t.PLAYER]
    space = t.destination(rules, table[t.POSITION + seat], rules[t.TILE + tile])
    page = page_of(seat, table[t.HELD + seat])
    cost: int = plan[page + ARRIVING + space]
    held = table[t.HELD + seat] | 1 << plan[page + TAKING + space] & t.ALL_HELD
    if not rules[t.YELLOW + space] or held == t.ALL_HELD:
        return cost
    page, tiles = page_of(seat, held), (1 << rules[t.TILE_COUNT]) - 1
    guess: int = plan[page + LEAVING + space]
    if table[t.STREAK] + 1 != rules[t.RESHUFFLE_AFTER]:
        tiles &= ~(1 << tile)
    else:
        seen = 0
        cost += TURN * (rules[t.RESHUFFLE_ENDS_TURN] and rules[t.RESHUFFLE_AFTER] > 1)
    onward = next_move_cost(rules, plan, page, space, tiles & seen, tiles & ~seen)
    return cost - guess + (min(onward, guess + TURN) if rules[t.OPTIONAL_EXTRA] else onward)


def planner_action(rules: Ints, table: Ints, known: Ints, luck: int, plan: Ints) -> int:
    seat, count, free = table[t.PLAYER], rules[t.TILE_COUNT], table[t.FREE]
    here = page_of(seat, table[t.HELD + seat]) + table[t.POSITION + seat]
    if table[t.PHASE] == t.COLLECT:
        return t.TAKE if plan[here + TAKING] else t.LEAVE
    # `seen` has a bit for each of the rules' tiles that is known; the other two list slots, 3 bits each.
    seen, slot_of_tile, unknown_slots, unknown = 0, 0, 0, 0
    for slot in range(count):
        candidates = plan[TILES_OF + known[slot]] & ~seen
        bit = candidates & -candidates
        seen |= bit
        slot_of_tile += slot * bit * bit * bit
        gamble = int(bit == 0) & int(slot != free)
        unknown_slots |= slot * gamble << 3 * unknown
        unknown += gamble
    # Luck adds a little to each cost, and once in 64 moves up to a turn, or planners could repeat a cycle.
    whim = TURN - 1 if luck >> 40 & 63 == 0 else TURN // 32 - 1
    # A choice is a cost with its action in the last 4 bits, so the least choice is the best.
    best, total, gambles = _NEVER, 0, 0
    for tile in range(count):
        cost, slot = move_cost(rules, table, plan, tile, seen), slot_of_tile >> 3 * tile & 7
        hidden = ~seen >> tile & 1
        choice = (cost + (luck >> 4 * tile & whim)) * 16 + slot
        best = min(best, choice + _NEVER * (hidden | int(slot == free)))
        total += cost * hidden
        gambles += hidden
    if unknown:
        cost = total // gambles - _LEARNING * (rules[t.PLAYERS] == 1)
        best = min(best, cost * 16 + (unknown_slots >> 3 * below(luck, unknown) & 7))
    if table[t.MAY_STOP]:
        best = min(best, (plan[here + LEAVING] + TURN) * 16 + t.STOP)
    return best & 15
