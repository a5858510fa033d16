"""How `Expert` looks ahead: it grows a tree of positions, mostly along the moves that look best so far.

Each player takes the action that is best for them, and a cap is worth the mean of what it may hide. It runs
as plain Python and under numba. `tree` is a list of nodes, laid out as in `nodes`.
"""

from math import sqrt
from typing import Any

from tiles_widget.engine import flat, memory, pending
from tiles_widget.engine import transitions as t
from tiles_widget.engine.flat import Ints
from tiles_widget.support.compiler import jitable

from . import nodes as n
from .distances import HAS_HOUSE_RULE, MOVE, SLOTS_DIFFER, TURN
from .judging import judge
from .nodes import ACTION, CERTAIN, CHILDREN, FIRST_CHILD, NODES, SEEN_IN, TRUST, VISITS, WEIGHT, WORTH

EFFORT = 5000  # nodes, of which a little over half are positions
# The last step may add an action for each slot, a position for each tile, and Take and Leave for each.
ROOM = EFFORT + flat.SLOT_COUNT * (1 + flat.SLOT_COUNT * 5) + 2
_MOST_VISITS = EFFORT // 4  # visits to the end of a round add no nodes
_CURIOSITY = n.WIN / 20
_LEAST_TRUST = CERTAIN // 32


def new_tree() -> list[list[int]]:
    return [[0] * n.SIZE for _ in range(ROOM)]


@jitable
def plant(flat_rules: Ints, flat_state: Ints, known: Ints, sightings: Ints, guide: Ints, root: Ints) -> None:
    """Make the root, with no earlier rounds and none to come."""
    for place in range(n.SIZE):
        root[place] = 0
    for place in range(pending.SIZE if guide[HAS_HOUSE_RULE] else flat.STATE_SIZE):
        root[place] = flat_state[place]
    count = flat_rules[flat.TILE_COUNT]
    for slot in range(count):
        for tile in range(count):
            if known[slot] == flat_rules[flat.TILE + tile] and not root[TRUST + tile]:
                root[SEEN_IN + tile] = slot
                root[TRUST + tile] = _after_swaps(count, CERTAIN, sightings[memory.SWAPS_SINCE + slot])
                break
    root[WEIGHT], root[NODES] = CERTAIN, 1


@jitable
def grow(flat_rules: Ints, guide: Ints, tree: Any, own: Any, record: Ints) -> bool:
    """Look ahead from the root. `own` runs the house rule, and this is False if that gave up."""
    root, players = tree[0], flat_rules[flat.PLAYERS]
    while root[NODES] < EFFORT and root[VISITS] < _MOST_VISITS:
        leaf, first_new = _most_promising(tree), root[NODES]
        at = leaf
        while at < root[NODES]:
            # Only whole moves can be judged, so a chip on offer is decided at once.
            is_due = at == leaf or (tree[at][WEIGHT] > 0 and tree[at][flat.PHASE] == flat.COLLECT)
            if is_due and not _branch(flat_rules, guide, tree, at, own, record):
                return False
            at = max(at + 1, first_new)
        at = root[NODES] - 1 if root[NODES] > first_new else leaf
        while at:  # the new nodes, children first, and then the way back up
            _back_up(players, tree, at)
            at = at - 1 if at > first_new else tree[at][n.PARENT]
    return True


@jitable
def _most_promising(tree: Any) -> int:
    """Go down to a position with no children, by actions that are good or little tried."""
    at, node = 0, tree[0]
    node[VISITS] += 1
    while node[CHILDREN]:
        mover, curiosity = WORTH + node[flat.PLAYER], _CURIOSITY * sqrt(node[VISITS])
        best, action = -1e30, node
        for child in range(node[FIRST_CHILD], node[FIRST_CHILD] + node[CHILDREN]):
            promise = tree[child][mover] + curiosity / (1 + tree[child][VISITS])
            if promise > best:
                best, action = promise, tree[child]
        action[VISITS] += 1
        at = action[FIRST_CHILD]
        for child in range(at + 1, at + action[CHILDREN]):  # each is visited as often as it happens
            if tree[child][WEIGHT] * (1 + tree[at][VISITS]) > tree[at][WEIGHT] * (1 + tree[child][VISITS]):
                at = child
        node = tree[at]
        node[VISITS] += 1
    return at


@jitable
def _back_up(players: int, tree: Any, at: int) -> None:
    """A position is worth its best action, and an action the mean of its positions."""
    node = tree[at]
    first, end = node[FIRST_CHILD], node[FIRST_CHILD] + node[CHILDREN]
    if not node[WEIGHT] and node[CHILDREN] > 1:
        for seat in range(WORTH, WORTH + players):
            total, weights = 0, 0
            for child in range(first, end):
                total += tree[child][WEIGHT] * tree[child][seat]
                weights += tree[child][WEIGHT]
            node[seat] = total // weights
    elif node[CHILDREN]:
        best = tree[first]
        for child in range(first + 1, end):
            if tree[child][WORTH + node[flat.PLAYER]] > best[WORTH + node[flat.PLAYER]]:
                best = tree[child]
        for seat in range(WORTH, WORTH + players):
            node[seat] = best[seat]


@jitable
def _branch(flat_rules: Ints, guide: Ints, tree: Any, at: int, own: Any, record: Ints) -> bool:
    """Give a position its actions, and each of those the positions that it may lead to."""
    node, count = tree[at], flat_rules[flat.TILE_COUNT]
    if node[flat.PHASE] == flat.ROUND_OVER:
        return True
    _add_actions(flat_rules, guide, tree, at)
    loose = count * CERTAIN
    for tile in range(count):
        loose -= node[TRUST + tile]
    for child in range(node[FIRST_CHILD], node[FIRST_CHILD] + node[CHILDREN]):
        action = tree[child][ACTION]
        doubt = CERTAIN - trust_in(node, count, action)
        for tile in range(count if action < t.TAKE else 1):
            weight = node[TRUST + tile] if node[SEEN_IN + tile] == action else 0
            if action >= t.TAKE:
                weight = CERTAIN
            elif doubt:  # which is shared among the tiles, as far as each may be anywhere
                weight += doubt * (CERTAIN - node[TRUST + tile]) // loose
            if weight:
                after = _add_child(tree, child, weight)
                if not _play(flat_rules, guide, node, after, action, tile, own, record):
                    return False
                if after[flat.PHASE] != flat.COLLECT:
                    judge(flat_rules, guide, tree[0], after)
    return True


@jitable
def _add_actions(flat_rules: Ints, guide: Ints, tree: Any, at: int) -> None:
    """Of the caps that hide the unknown, one stands for all."""
    node, count = tree[at], flat_rules[flat.TILE_COUNT]
    has_unknown = False
    for action in range(t.STOP + 1):
        if t.is_legal(flat_rules, node, action):
            is_unknown = action < t.TAKE and not guide[SLOTS_DIFFER] and not trust_in(node, count, action)
            if not (is_unknown and has_unknown):
                _add_child(tree, at, 0)[ACTION] = action
            has_unknown = has_unknown or is_unknown


@jitable
def trust_in(node: Ints, count: int, slot: int) -> int:
    """How sure it is that a slot still holds the tile last seen there."""
    for tile in range(count):
        if node[SEEN_IN + tile] == slot and node[TRUST + tile]:
            trust: int = node[TRUST + tile]
            return trust
    return 0


@jitable
def _add_child(tree: Any, at: int, weight: int) -> Ints:
    parent, child = tree[at], tree[tree[0][NODES]]
    if not parent[CHILDREN]:
        parent[FIRST_CHILD] = tree[0][NODES]
    parent[CHILDREN] += 1
    tree[0][NODES] += 1
    child[n.PARENT], child[CHILDREN], child[VISITS], child[WEIGHT] = at, 0, 0, weight
    return child


@jitable
def _play(
    flat_rules: Ints, guide: Ints, before: Ints, node: Ints, action: int, tile: int, own: Any, record: Ints
) -> bool:
    for place in range(n.POSITION_SIZE):
        node[place] = before[place]
    count = flat_rules[flat.TILE_COUNT]
    if action < t.TAKE:
        t.walk(flat_rules, node, action, flat_rules[flat.TILE + tile])
        if own is not None and guide[HAS_HOUSE_RULE] and own.house_rule(flat_rules, node, node, record):
            return False
        flags = t.land(flat_rules, node)
        for other in range(count):
            if node[SEEN_IN + other] == action:
                node[TRUST + other] = 0
        node[SEEN_IN + tile], node[TRUST + tile] = action, CERTAIN
    else:
        flags = t.decide(flat_rules, node, action)
    flags = pending.carry_out(flat_rules, node, flags)
    node[n.TURNS] += TURN if flags & t.TURN_ENDED else MOVE
    for other in range(count if flags & (t.NEEDS_SHUFFLE | t.NEEDS_SWAPS) else 0):
        if flags & t.NEEDS_SHUFFLE:
            node[TRUST + other] = 0
        elif node[SEEN_IN + other] != node[flat.FREE]:
            node[TRUST + other] = _after_swaps(count, node[TRUST + other], t.swaps_needed(flat_rules, flags))
    return True


@jitable
def _after_swaps(count: int, trust: int, swaps: int) -> int:
    """A swap moves 2 of the capped tiles. That is as if some share of each were mixed among them all.

    >>> _after_swaps(6, CERTAIN, 1) / CERTAIN  # and 1/2 + 1/2 × 1/5 is its true chance of staying, 3/5
    0.5
    """
    while swaps and trust:
        trust, swaps = trust * max(count - 4, 0) // (count - 2), swaps - 1
    return trust if trust > _LEAST_TRUST else 0
