"""Who is ahead in chips, for comebacks and changes of lead. It runs as plain Python and under numba."""

from tiles_widget.engine import flat
from tiles_widget.engine.flat import Ints
from tiles_widget.support.compiler import jitable

# Places in a race. A leader stays one until somebody has more chips, and each round starts with none.
# TRAILED has a bit for each seat that was once two chips behind.
LEADER, CHANGES, TRAILED = range(3)
NOBODY = -1


@jitable
def note_chips(flat_rules: Ints, flat_state: Ints, seat: int, race: Ints) -> None:
    """Call it whenever `seat` may have taken a chip."""
    # The place value of a player's next chip grows tenfold with each one taken.
    column, leader = flat_state[flat.COLUMN + seat], race[LEADER]
    for other in range(flat_rules[flat.PLAYERS]):
        race[TRAILED] |= int(column >= 100 * flat_state[flat.COLUMN + other]) << other
    overtakes = int(column > (1 if leader == NOBODY else flat_state[flat.COLUMN + leader]))
    race[CHANGES] += overtakes * (leader != NOBODY)
    race[LEADER] += overtakes * (seat - leader)
