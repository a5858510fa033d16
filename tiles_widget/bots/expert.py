"""The bot that looks ahead through the engine's own transitions, and so follows any rules."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

from tiles_widget.engine import flat, house_rule, memory, pending
from tiles_widget.engine import transitions as t
from tiles_widget.engine.chance import below
from tiles_widget.engine.flat import Ints
from tiles_widget.engine.observation import Observation, Sighting, checked_memory
from tiles_widget.engine.state import ACTIONS
from tiles_widget.probability.tiles.bot_luck import OpenDraw
from tiles_widget.support.compiler import jitable
from tiles_widget.text import Phrase

from . import look_ahead
from .distances import PATIENCE, guide_for
from .nodes import ACTION, CHILDREN, FIRST_CHILD, ROUNDS_LEFT, TOTAL, WIN, WORTH

# Two experts could block each other for ever. So now and then one may play any action that adds an eighth at
# most to its chance of losing. In a stand-off that is more often, and it may double the chance.
_ONCE_IN, _ONCE_IN_A_STAND_OFF, _EIGHTHS = 128, 8, 8
_ASKED_FOR_ONE_POSITION = 25  # by the odds of its moves, about


@dataclass(frozen=True)
class Expert:
    """A bot that looks several moves ahead under any rules. It blocks, and in a match it plays for the total.

    Args:
        memory: How many capped slots it remembers, besides the tile on view. None is all of them.

    Example:
        >>> game = tw.position(seen={"B": 1, "E": 6}, rules=tw.Rules(house_rule=tw.house_rules.send_home))
        >>> tw.bots.Expert()(game.observation())
        'B'
    """

    memory: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "memory", checked_memory(self.memory))

    def __call__(self, observation: Observation) -> str:
        seen = observation.with_memory(self.memory)
        # The odds ask about one position many times. But a house rule may read a variable, which may change.
        tree = (thoughts if seen.rules.house_rule else _latest_thoughts)(seen)
        moves = sum(isinstance(clue, Sighting) for clue in observation.evidence)
        once_in = strays_once_in(
            seen.flat_rules, guide_for(seen.rules, seen.players, seen.rounds, seen.memory), moves
        )
        luck: int | OpenDraw = observation.luck
        strays = (
            luck.outcome_of(_Straying(seen, once_in)) if isinstance(luck, OpenDraw) else luck % once_in == 0
        )
        return ACTIONS[choose(seen.flat_rules, tree, once_in if strays else 0, observation.luck)]


@dataclass(frozen=True)
class _Straying:
    """Whether it strays, as a lottery for the odds. Its `work` stands for the looking ahead."""

    seen: Observation
    once_in: int

    @property
    def work(self) -> int:
        return look_ahead.EFFORT * (_ASKED_FOR_ONE_POSITION if self.seen.rules.house_rule else 1)

    def chances(self) -> dict[int, Fraction]:
        return {0: 1 - Fraction(1, self.once_in), 1: Fraction(1, self.once_in)}


@dataclass(frozen=True)
class _Referee:
    """Runs the house rule for `look_ahead`, as the simulator's `OwnCode` does."""

    seen: Observation

    def house_rule(self, flat_rules: Ints, flat_state: Ints, sightings: Ints, record: Ints) -> int:
        house_rule.apply(self.seen.rules, self.seen.players, flat_state, Phrase("errors.where_imagined"))
        return 0


def thoughts(seen: Observation) -> list[list[int]]:
    """The root of the tree that an expert grows from here, and the root's actions."""
    guide, tree = guide_for(seen.rules, seen.players, seen.rounds, seen.memory), look_ahead.new_tree()
    flat_state, sightings, root = pending.with_place(seen.flat_state), memory.sightings_of(seen), tree[0]
    look_ahead.plant(seen.flat_rules, flat_state, memory.known_tiles(seen), sightings, guide, root)
    root[ROUNDS_LEFT], root[TOTAL : TOTAL + seen.players] = seen.rounds - seen.round, seen.totals
    look_ahead.grow(seen.flat_rules, guide, tree, _Referee(seen), None)
    return tree[: root[FIRST_CHILD] + root[CHILDREN]]


_latest_thoughts = lru_cache(maxsize=1)(thoughts)


@jitable
def strays_once_in(flat_rules: Ints, guide: Ints, moves_since_shuffle: int) -> int:
    is_stand_off = flat_rules[flat.PLAYERS] > 1 and moves_since_shuffle > guide[PATIENCE]
    return _ONCE_IN_A_STAND_OFF if is_stand_off else _ONCE_IN


@jitable
def choose(flat_rules: Ints, tree: Any, straying: int, luck: int) -> int:
    """Any of the best actions. `straying` is 0, or if it strays this time, how often it does."""
    root = tree[0]
    mover, best = WORTH + root[flat.PLAYER], -(1 << 62)
    for child in range(root[FIRST_CHILD], root[FIRST_CHILD] + root[CHILDREN]):
        best = max(best, tree[child][mover])
    if straying:
        best -= (WIN - best) // (1 if straying == _ONCE_IN_A_STAND_OFF else _EIGHTHS)
    good, count = 0, 0  # an action in each hexadecimal digit
    for action in range(t.STOP + 1):
        if t.is_legal(flat_rules, root, action) and node_of(flat_rules, tree, action)[mover] >= best:
            good, count = good << 4 | action, count + 1
    return good >> 4 * below(luck, count) & 15


@jitable
def node_of(flat_rules: Ints, tree: Any, action: int) -> Ints:
    """The root's child for a legal action. That of a cap over the unknown may be another such cap's."""
    root = found = tree[0]
    for child in range(root[FIRST_CHILD], root[FIRST_CHILD] + root[CHILDREN]):
        tried = tree[child][ACTION]
        if tried == action:
            return tree[child]
        if tried < t.TAKE and not look_ahead.trust_in(root, flat_rules[flat.TILE_COUNT], tried):
            found = tree[child]
    return found
