"""The side of the game that nobody sees: it deals, swaps, and turns an action into the next step."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from tiles_widget.engine import chance, hidden
from tiles_widget.engine import transitions as t
from tiles_widget.engine.flat import flatten
from tiles_widget.engine.observation import Clue, clues_from
from tiles_widget.engine.rules import LARGEST_TILE, SLOTS, Rules
from tiles_widget.engine.state import State, opening, with_tiles
from tiles_widget.support.checks import listed, whole
from tiles_widget.support.errors import BadArgument, shown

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


def evidence_at(steps: Sequence[Step], index: int) -> list[Clue]:
    """All the clues from the last deal up to one of the steps."""
    dealt = index
    while not steps[dealt].dealt:
        dealt -= 1
    return [clue for step in steps[dealt : index + 1] for clue in step.clues]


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
        tiles = hidden.lay_out((), self.keys, deals=index, swaps=0)
        hidden.deal(flatten(self.rules, 1), tiles)
        return tuple(tiles[: len(self.rules.tiles)])

    def next_step(self, last: Step, action: str) -> Step:
        """The step that a legal action leads to."""
        state = last.state
        number = state.tiles[SLOTS.index(action)] if action in self.rules.slots else None
        if action == "next_round":
            first = (self.first + state.round) % state.players
            public, flags = (
                opening(self.rules, state.players, first, state.rounds, state.tally),
                t.NEEDS_SHUFFLE,
            )
        else:
            public, flags = state.after(action, number or 0)
        # As in `hidden.settle`, but a deal may be scripted, and a saved game lists the swaps.
        flat_rules, dealt = public.flat_rules, bool(flags & t.NEEDS_SHUFFLE)
        tiles = hidden.lay_out(
            self.deal(last.deals) if dealt else state.tiles, self.keys, last.deals, last.swaps
        )
        pairs = [
            hidden.swap(flat_rules, public.flat_state, tiles)
            for _ in range(t.swaps_needed(flat_rules, flags))
        ]
        return Step(
            state=with_tiles(public, tuple(tiles[: len(state.tiles)])),
            action=action,
            player=state.player,
            number=number,
            clues=clues_from(flat_rules, public.flat_state, flags, lifted=number is not None),
            dealt=dealt,
            moves=last.moves + (number is not None),
            turns=last.turns + bool(flags & t.TURN_ENDED),
            deals=last.deals + dealt,
            swaps=last.swaps + len(pairs),
            swapped=tuple(pairs),
        )
