"""The bot that plays the solution, and how a position is found in a solution's tables.

A policy is one run of bytes: a header of 16-bit words that numbers the positions, then a choice for each.
"""

from dataclasses import dataclass
from typing import Any

from .. import transitions as t
from ..chance import below
from ..errors import BadArgument, shown
from ..observation import Observation
from ..rules import SLOTS, Rules
from ..transitions import Ints
from .simple import greedy_action

# Choices. PASS is leave or stop, KNOWN + i lifts a cap known to hide tile i, and ANY is for a lost position.
ANY, PASS, KNOWN = range(3)
UNSEEN = KNOWN + len(SLOTS)
TAKE = UNSEEN + 1

# Words of the header. The last two start runs, by `knowledge_key` and by side and `station_key`.
SIDES, VIEWS, STATIONS, STATION_KEYS, VIEW_OF = range(5)
STATION_OF = VIEW_OF + (len(SLOTS) << len(SLOTS))
NOWHERE = 0xFFFF
HANDS = 15  # the sets of chips that a player can hold before finishing


@dataclass(frozen=True)
class Perfect:
    """Plays the solution with perfect memory: for the fewest turns alone, and to win the round with two.

    Alone, it can be given a `target` such as 4321, and then makes that number in the fewest turns.
    """

    target: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "target", checked_target(self.target))

    def __call__(self, observation: Observation) -> str:
        solution = self._job(observation.rules, observation.players).finish(observation.lang)
        return str(solution.best_action(observation))

    def policy(self, rules: Rules, players: int) -> Any:
        """The read-only array that `perfect_action` takes. The game is solved first if need be."""
        return self._job(rules, players).finish()._policy

    def prepare(self, rules: Rules, players: int) -> bool:
        """Whether it can move at once. If not, the solving goes on in the background."""
        return bool(self._job(rules, players).prepare())

    def _job(self, rules: Rules, players: int) -> Any:
        from ..solver.jobs import job_for  # a layer above, which loads NumPy

        return job_for(rules, players, self.target)


def checked_target(target: Any) -> int | None:
    if target is None:
        return None
    if not hasattr(target, "__index__") or sorted(shown(int(target))) != list("1234"):
        raise BadArgument("solver.target", value=shown(target))
    return int(target)


def word(policy: Ints, index: int) -> int:
    return int(policy[2 * index]) + 256 * int(policy[2 * index + 1])


def from_start(rules: Ints, table: Ints, seat: int) -> int:
    """How far round the ring a pawn is from its own start."""
    return t.destination(rules, table[t.POSITION + seat], -rules[t.START + seat])


def station_key(rules: Ints, table: Ints) -> int:
    """The mover's space, the run of yellows where it still matters, and what is to be decided."""
    collecting = table[t.PHASE] == t.COLLECT
    counts = rules[t.RESHUFFLE_AFTER] > 0 and (table[t.AGAIN] > 0 or not collecting)
    stage = (3 * table[t.STREAK] if counts else 0) + (2 if collecting else table[t.MAY_STOP])
    return int(stage * rules[t.LENGTH] + from_start(rules, table, table[t.PLAYER]))


def knowledge_key(rules: Ints, known: Ints, on_view: int) -> int:
    """Which tiles have been seen, and which is on view. Where they lie makes no difference."""
    seen, free = 0, 0
    for slot in range(rules[t.TILE_COUNT]):
        for tile in range(rules[t.TILE_COUNT] if known[slot] else 0):
            if rules[t.TILE + tile] == known[slot] and not seen >> tile & 1:
                seen |= 1 << tile
                break
    while on_view and rules[t.TILE + free] != on_view:
        free += 1
    return seen * 8 + free


def place(rules: Ints, table: Ints, known: Ints, policy: Ints) -> int:
    """The number of this position, or -1 for a run of yellows that no play could have led to."""
    seat, two = table[t.PLAYER], rules[t.PLAYERS] == 2
    side = seat if word(policy, SIDES) == 2 else 0
    station = word(policy, STATION_OF + side * word(policy, STATION_KEYS) + station_key(rules, table))
    if station == NOWHERE:
        return -1
    index = side * HANDS + (table[t.HELD + seat] >> 1)
    if two:
        index = index * HANDS + (table[t.HELD + 1 - seat] >> 1)
    index = index * word(policy, VIEWS) + word(policy, VIEW_OF + knowledge_key(rules, known, table[t.SHOWN]))
    index = index * word(policy, STATIONS) + station
    return int(index * rules[t.LENGTH] + from_start(rules, table, 1 - seat) if two else index)


def perfect_action(rules: Ints, table: Ints, known: Ints, luck: int, policy: Ints) -> int:
    index = place(rules, table, known, policy)
    header = 2 * (STATION_OF + word(policy, SIDES) * word(policy, STATION_KEYS))
    choice = int(policy[header + index]) if index >= 0 else ANY
    if choice == ANY:  # only a mistake can save it, so it hurries on and hopes for one
        return greedy_action(rules, table, known, luck)
    if table[t.PHASE] == t.COLLECT:
        return t.TAKE if choice == TAKE else t.LEAVE
    if choice == PASS:
        return t.STOP
    # A tile known only by deduction lies under a cap that has not been lifted.
    for wanted in (0 if choice == UNSEEN else int(rules[t.TILE + choice - KNOWN]), 0):
        slots, count = 0, 0
        for slot in range(rules[t.TILE_COUNT]):
            if known[slot] == wanted and slot != table[t.FREE]:
                slots |= slot << 3 * count
                count += 1
        if count:
            break
    return slots >> 3 * below(luck, count) & 7


JITABLE = (word, from_start, station_key, knowledge_key, place, perfect_action)
