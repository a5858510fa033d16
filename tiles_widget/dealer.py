"""The side of the table that nobody sees: it deals, swaps, and turns an action into the next step."""

from dataclasses import dataclass, field
from typing import Any

from . import chance
from . import transitions as t
from .errors import BadArgument, listed, shown, whole
from .observation import Clue, Sighting, Swap
from .rules import LARGEST_TILE, SLOTS, Rules
from .state import PublicState, State, opening

Pair = tuple[int, int]


@dataclass(frozen=True)
class Step:
    """One action and what came of it. Step 0 is the set-up, and has no action.

    `clues` are what the step added to the evidence; if it `dealt`, all earlier evidence is void.
    `moves`, `turns`, `deals` and `swaps` count from the start of the game.
    """

    state: State
    action: str | None = None
    player: int = 0
    number: int | None = None
    clues: tuple[Clue, ...] = ()
    dealt: bool = True
    moves: int = 0
    turns: int = 0
    deals: int = 1
    swaps: int = 0
    swapped: tuple[Pair, ...] = field(default=(), repr=False)

    @property
    def shuffled(self) -> bool:
        """Whether a run of yellows brought a shuffle."""
        return self.dealt and self.action not in (None, "next_round")


def checked_deal(rules: Rules, deal: Any) -> tuple[int, ...]:
    tiles = tuple(whole("deals", n, -LARGEST_TILE, LARGEST_TILE) for n in listed("deals", deal, 0, 100))
    if sorted(tiles) != sorted(rules.tiles):
        raise BadArgument("errors.deal", value=shown(deal), tiles=list(rules.tiles))
    return tiles


@dataclass(frozen=True, repr=False)
class Dealer:
    """The source of all chance in one game: the scripted `deals` first, then the seed."""

    rules: Rules
    first: int
    keys: chance.Keys
    deals: tuple[tuple[int, ...], ...]

    def deal(self, index: int) -> tuple[int, ...]:
        if index < len(self.deals):
            return self.deals[index]
        tiles = list(self.rules.tiles)
        chance.shuffle(tiles, len(tiles), self.keys.deals, index)
        return tuple(tiles)

    def next_step(self, last: Step, action: str) -> Step:
        """The step that a legal action leads to."""
        state, number = last.state, None
        public: PublicState
        if action == "next_round":
            first = (self.first + state.round) % state.players
            public, flags = (
                opening(self.rules, state.players, first, state.rounds, state.tally),
                t.OWES_SHUFFLE,
            )
        else:
            number = state.tiles[SLOTS.index(action)] if action in self.rules.slots else None
            public, flags = state.after(action, number or 0)
        dealt, free = bool(flags & t.OWES_SHUFFLE), public.table[t.FREE]
        tiles = list(self.deal(last.deals) if dealt else state.tiles)
        swaps = self.rules.secret_swaps if flags & t.OWES_SWAPS else 0
        pairs = [chance.swapped_pair(len(tiles), free, self.keys.swaps, last.swaps + i) for i in range(swaps)]
        for one, other in pairs:
            tiles[one], tiles[other] = tiles[other], tiles[one]
        sightings = [Sighting(free, number)] if number and not dealt else []
        return Step(
            state=State.of(public, tuple(tiles)),
            action=action,
            player=state.player,
            number=number,
            clues=(*sightings, *[Swap(free)] * swaps),
            dealt=dealt,
            moves=last.moves + (number is not None),
            turns=last.turns + bool(flags & t.TURN_ENDED),
            deals=last.deals + dealt,
            swaps=last.swaps + swaps,
            swapped=tuple(pairs),
        )
