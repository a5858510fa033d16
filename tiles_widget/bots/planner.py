"""A bot that looks ahead: along a yellow chain with the tiles it knows, and beyond that with its plan.

A set of tiles has a bit for each of the rules' tiles. tests/helpers/plain_bots.py does the same with lists.
"""

from dataclasses import dataclass

from tiles_widget.engine import flat
from tiles_widget.engine import transitions as t
from tiles_widget.engine.chance import below
from tiles_widget.engine.flat import Ints
from tiles_widget.engine.memory import known_tiles
from tiles_widget.engine.observation import Observation, checked_memory
from tiles_widget.engine.state import ACTIONS
from tiles_widget.engine.transitions import both, only_if
from tiles_widget.probability.tiles.bot_luck import OpenDraw
from tiles_widget.support.checks import one_of
from tiles_widget.support.compiler import jitable

from .noise import ACTION_ROOM, noise, rivals_of
from .plans import ARRIVING, LEAVING, TAKING, TILES_OF, TURN, page_of, plan_for

_NEVER = 1 << 40
LEARNING = TURN // 3  # what seeing a new tile is worth, when no opponent sees it too


@dataclass(frozen=True)
class Planner:
    """A bot that plans a route to its chips, and chains yellow spaces on the way.

    Args:
        memory: How many capped slots it remembers, besides the tile on view. None is all of them.
        goal: With "speed" it takes every chip. With "number" it holds out for 4321.

    Example:
        >>> game = tw.Game([tw.bots.Planner(goal="number")], seed=1)
        >>> game.play_bots()
        >>> game.state.numbers
        (4321,)
    """

    memory: int | None = None
    goal: str = "speed"

    def __post_init__(self) -> None:
        object.__setattr__(self, "memory", checked_memory(self.memory))
        object.__setattr__(self, "goal", one_of("goal", self.goal, ("speed", "number")))

    def __call__(self, observation: Observation) -> str:
        known = known_tiles(observation.with_memory(self.memory))
        plan = plan_for(observation.rules, observation.players, self.memory, self.goal)
        flat_rules, flat_state = observation.flat_rules, observation.flat_state
        luck: int | OpenDraw = observation.luck
        if isinstance(luck, OpenDraw) and observation.phase != "collect":
            return ACTIONS[_action_on_open_draw(flat_rules, flat_state, known, luck, plan)]
        return ACTIONS[planner_action(flat_rules, flat_state, known, observation.luck, plan)]


@jitable
def planner_action(flat_rules: Ints, flat_state: Ints, known: Ints, luck: int, plan: Ints) -> int:
    count, free, here = flat_rules[flat.TILE_COUNT], flat_state[flat.FREE], _here(flat_state)
    if flat_state[flat.PHASE] == flat.COLLECT:
        return t.TAKE if plan[here + TAKING] else t.LEAVE

    seen, slot_of_tile, unknown_slots, unknown = _where_tiles_lie(flat_rules, flat_state, known, plan)
    best, unseen_cost, unseen = _NEVER, 0, 0
    for tile in range(count):
        cost, slot = _move_cost(flat_rules, flat_state, plan, tile, seen), _slot_at(slot_of_tile, tile)
        is_unseen = _has(~seen, tile)
        can_be_lifted = both(_has(seen, tile), int(slot != free))
        best = min(best, _choice(cost + noise(luck, tile), slot) + only_if(1 - can_be_lifted, _NEVER))
        unseen_cost += only_if(is_unseen, cost)
        unseen += is_unseen
    if unknown:
        cost = _gamble_cost(flat_rules, unseen_cost, unseen)
        best = min(best, _choice(cost, _slot_at(unknown_slots, below(luck, unknown))))
    if flat_state[flat.MAY_STOP]:
        best = min(best, _choice(plan[here + LEAVING] + TURN, t.STOP))
    return best % ACTION_ROOM


def _action_on_open_draw(flat_rules: Ints, flat_state: Ints, known: Ints, luck: OpenDraw, plan: Ints) -> int:
    """`planner_action` for the look-ahead, which needs the choices before any noise is added to them."""
    seen, slot_of_tile, unknown_slots, unknown = _where_tiles_lie(flat_rules, flat_state, known, plan)
    by_tile, unseen_costs = {}, []
    for tile in range(flat_rules[flat.TILE_COUNT]):
        cost, slot = _move_cost(flat_rules, flat_state, plan, tile, seen), _slot_at(slot_of_tile, tile)
        if not _has(seen, tile):
            unseen_costs.append(cost)
        elif slot != flat_state[flat.FREE]:
            by_tile[tile] = _choice(cost, slot)
    steady = _NEVER
    if unknown:
        cost = _gamble_cost(flat_rules, sum(unseen_costs), len(unseen_costs))
        steady = _choice(cost, _slot_at(unknown_slots, luck.below(unknown)))
    if flat_state[flat.MAY_STOP]:
        steady = min(steady, _choice(plan[_here(flat_state) + LEAVING] + TURN, t.STOP))
    return luck.outcome_of(rivals_of(by_tile, steady))


@jitable
def _here(flat_state: Ints) -> int:
    """The mover's space, on their page of the plan."""
    seat = flat_state[flat.PLAYER]
    place: int = page_of(seat, flat_state[flat.HELD + seat]) + flat_state[flat.POSITION + seat]
    return place


@jitable
def _where_tiles_lie(
    flat_rules: Ints, flat_state: Ints, known: Ints, plan: Ints
) -> tuple[int, int, int, int]:
    """The set of tiles seen and the slot of each; the other capped slots, and how many they are."""
    free = flat_state[flat.FREE]
    seen, slot_of_tile, unknown_slots, unknown = 0, 0, 0, 0
    for slot in range(flat_rules[flat.TILE_COUNT]):
        tile_bit = _lowest_bit(plan[TILES_OF + known[slot]] & ~seen)
        seen |= tile_bit
        slot_of_tile = _with_slot_for_tile(slot_of_tile, tile_bit, slot)
        is_gamble = both(int(tile_bit == 0), int(slot != free))
        unknown_slots = _with_slot_at(unknown_slots, unknown, only_if(is_gamble, slot))
        unknown += is_gamble
    return seen, slot_of_tile, unknown_slots, unknown


@jitable
def _gamble_cost(flat_rules: Ints, unseen_cost: int, unseen: int) -> int:
    return unseen_cost // unseen - (LEARNING if flat_rules[flat.PLAYERS] == 1 else 0)


@jitable
def _move_cost(flat_rules: Ints, flat_state: Ints, plan: Ints, tile: int, seen: int) -> int:
    """The cost of moving by one of the rules' tiles. On yellow, the known tiles refine the plan's guess."""
    seat = flat_state[flat.PLAYER]
    space = t.destination(flat_rules, flat_state[flat.POSITION + seat], flat_rules[flat.TILE + tile])
    page = page_of(seat, flat_state[flat.HELD + seat])
    cost: int = plan[page + ARRIVING + space]
    held = (flat_state[flat.HELD + seat] | 1 << plan[page + TAKING + space]) & flat.ALL_HELD
    if not flat_rules[flat.GOES_AGAIN + space] or held == flat.ALL_HELD:
        return cost
    page, capped = page_of(seat, held), (1 << flat_rules[flat.TILE_COUNT]) - 1
    guess: int = plan[page + LEAVING + space]
    if flat_state[flat.STREAK] + 1 != flat_rules[t.RESHUFFLE_AFTER]:
        capped &= ~(1 << tile)
    else:
        seen = 0
        if flat_rules[t.RESHUFFLE_ENDS_TURN] and flat_rules[t.RESHUFFLE_AFTER] > 1:
            cost += TURN
    onward = _next_move_cost(flat_rules, plan, page, space, capped & seen, capped & ~seen)
    return cost - guess + (min(onward, guess + TURN) if flat_rules[t.OPTIONAL_EXTRA] else onward)


@jitable
def _next_move_cost(flat_rules: Ints, plan: Ints, page: int, space: int, seen: int, unseen: int) -> int:
    """The cost of the best move from `space`: one of the `seen` tiles, or a gamble on the `unseen` ones."""
    best, total, gambles = _NEVER, 0, 0
    for tile in range(flat_rules[flat.TILE_COUNT]):
        cost = plan[page + ARRIVING + t.destination(flat_rules, space, flat_rules[flat.TILE + tile])]
        if _has(seen, tile):
            best = min(best, cost)
        if _has(unseen, tile):
            total += cost
            gambles += 1
    return min(best, total // gambles) if gambles else best


@jitable
def _choice(cost: int, action: int) -> int:
    """A cost and its action in one number, so that the least is the best."""
    return cost * ACTION_ROOM + action


@jitable
def _has(tiles: int, tile: int) -> int:
    return tiles >> tile & 1


@jitable
def _lowest_bit(bits: int) -> int:
    return bits & -bits


# A compiled loop cannot make a list, so a list of slots is one integer with three bits for each.
@jitable
def _slot_at(slots: int, index: int) -> int:
    return slots >> 3 * index & 7


@jitable
def _with_slot_at(slots: int, index: int, slot: int) -> int:
    return slots | slot << 3 * index


@jitable
def _with_slot_for_tile(slots: int, tile_bit: int, slot: int) -> int:
    """The cube of a tile's bit is the first of its three bits. With no tile, nothing changes."""
    return slots | slot * tile_bit * tile_bit * tile_bit
