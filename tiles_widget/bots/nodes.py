"""The places in one node of `Expert`'s tree. Positions and actions take turns, from the root down.

A position starts with a `flat_state`, so the engine's transitions play on the node itself.
"""

from tiles_widget.engine import pending
from tiles_widget.engine.flat import SLOT_COUNT
from tiles_widget.engine.rules import MAX_PLAYERS

CERTAIN = 1 << 12  # a chance of 1, for the tiles
WIN = 1 << 30  # the worth of a sure win

SEEN_IN = pending.SIZE  # by tile: the slot where it was last seen
TRUST = SEEN_IN + SLOT_COUNT  # by tile: how sure it is to be there still, or 0 if it was not seen
TURNS = TRUST + SLOT_COUNT  # since the root, counted as in `distances`
POSITION_SIZE = TURNS + 1

# Only an action has an ACTION. A position's WEIGHT is its chance beside its siblings; an action's is 0.
PARENT, FIRST_CHILD, CHILDREN, VISITS, ACTION, WEIGHT = range(POSITION_SIZE, POSITION_SIZE + 6)
WORTH = WEIGHT + 1  # by seat

# Only the root has the earlier rounds, the size of the tree, and room for `judging` to work in.
TOTAL, RACE, STANDING, ROUNDS_LEFT = (WORTH + run * MAX_PLAYERS for run in range(1, 5))
NODES = ROUNDS_LEFT + 1
SIZE = NODES + 1
