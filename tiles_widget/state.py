"""One moment of a game, immutable: what lies in plain view, and the truth under the caps."""

from dataclasses import dataclass
from typing import Any

from . import house_rules
from . import transitions as t
from .errors import CodeError, IllegalAction, shown
from .rules import SLOTS, Rules, code_name
from .text import Phrase

# An action's place here is its code in `transitions`.
ACTIONS = (*SLOTS, "take", "leave", "stop", "next_round")


@dataclass(frozen=True, repr=False)
class PublicState:
    """All that anyone at the table can see. `scores` has one row for each earlier round."""

    rules: Rules
    players: int
    rounds: int
    scores: tuple[tuple[int, ...], ...]
    table: tuple[int, ...]

    @property
    def public(self) -> "PublicState":
        return PublicState(self.rules, self.players, self.rounds, self.scores, self.table)

    @property
    def code(self) -> tuple[int, ...]:
        """The rules as `transitions` takes them."""
        return t.encode(self.rules, self.players)

    @property
    def phase(self) -> str:
        if self.table[t.PHASE] == t.ROUND_OVER:
            return "game_over" if self.round == self.rounds else "round_over"
        return "collect" if self.table[t.PHASE] == t.COLLECT else "uncover"

    @property
    def round(self) -> int:
        """The round being played, counted from 1."""
        return len(self.scores) + 1

    @property
    def player(self) -> int:
        return self.table[t.PLAYER]

    @property
    def free(self) -> str:
        return SLOTS[self.table[t.FREE]]

    @property
    def shown(self) -> int | None:
        """The number on the free tile, or None while it lies face down."""
        return self.table[t.SHOWN] or None

    @property
    def streak(self) -> int:
        return self.table[t.STREAK]

    @property
    def positions(self) -> tuple[int, ...]:
        return self.table[t.POSITION : t.POSITION + self.players]

    @property
    def numbers(self) -> tuple[int, ...]:
        return self.table[t.NUMBER : t.NUMBER + self.players]

    @property
    def taken(self) -> tuple[tuple[int, ...], ...]:
        """Each player's chips, in the order that they were taken."""
        return tuple(tuple(map(int, reversed(str(number)))) if number else () for number in self.numbers)

    @property
    def chips(self) -> tuple[dict[int, int], ...]:
        """Each player's chips that are still on the board, from digit to space."""
        ring = self.rules.ring
        return tuple(
            {digit: space for digit, space in ring.chip_spaces(start).items() if digit not in taken}
            for start, taken in zip(ring.starts(self.players), self.taken, strict=True)
        )

    @property
    def chip_here(self) -> int | None:
        """The chip that may be taken or left now."""
        if self.phase != "collect":
            return None
        return t.chip_at(self.code, self.table, self.player, self.positions[self.player])

    @property
    def tally(self) -> tuple[tuple[int, ...], ...]:
        """What each player scored in each finished round."""
        if self.round_winner is None:
            return self.scores
        counted = self.rules.unfinished == "count"
        return (*self.scores, tuple(number if counted or number > 999 else 0 for number in self.numbers))

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(sum(row[seat] for row in self.tally) for seat in range(self.players))

    @property
    def round_winner(self) -> int | None:
        return self.table[t.LEADER] if self.table[t.PHASE] == t.ROUND_OVER else None

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won the whole game; empty until it is over."""
        if self.phase != "game_over":
            return ()
        if self.rounds == 1:
            return (self.table[t.LEADER],)
        return tuple(seat for seat, total in enumerate(self.totals) if total == max(self.totals))

    def legal_actions(self) -> tuple[str, ...]:
        """Slot letters, "take", "leave", "stop" and "next_round", as far as they are allowed now."""
        if self.phase == "uncover":
            caps = tuple(slot for slot in self.rules.slots if slot != self.free)
            return (*caps, "stop") if self.table[t.MAY_STOP] else caps
        return {"collect": ("take", "leave"), "round_over": ("next_round",), "game_over": ()}[self.phase]

    def checked(self, action: Any) -> str:
        """The action in its usual spelling, if it is legal now."""
        if not isinstance(action, str) or len(action.strip()) == 1:
            action = SLOTS[self.rules.slot_index(action)]
        elif action.strip().lower() in ACTIONS:
            action = action.strip().lower()
        if action in self.legal_actions():
            return str(action)
        reason = "free_slot" if action == self.free and self.phase == "uncover" else f"in_{self.phase}"
        raise IllegalAction(f"errors.{reason}", action=shown(action), legal=", ".join(self.legal_actions()))

    def after(self, action: str, number: int = 0) -> tuple["PublicState", int]:
        """What a legal action within the round leads to if the tile shows `number`, and the flags raised."""
        code, table = self.code, list(self.table)
        if self.rules.house_rule and action in self.rules.slots:
            t.walk(code, table, SLOTS.index(action), number)
            try:
                house_rules.apply(self.rules, self.players, table)
            except Exception as error:
                rule, cause = code_name(self.rules.house_rule), f"{type(error).__name__}: {error}"
                raise CodeError(
                    "errors.house_rule", name=rule, cause=cause, slot=action, number=number, where=self.where
                ) from error
            flags = t.land(code, table)
        else:
            flags = t.act(code, table, ACTIONS.index(action), number)
        return PublicState(self.rules, self.players, self.rounds, self.scores, tuple(table)), flags

    @property
    def where(self) -> Phrase:
        """This position in a few words, for error messages."""
        pawns = ", ".join(map(str, self.positions))
        return Phrase("errors.where", round=self.round, seat=self.player, pawns=pawns, free=self.free)

    def __repr__(self) -> str:
        names = ("phase", "player", "free", "shown", "streak", "positions", "numbers", "totals")
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"

    def _repr_html_(self) -> str:
        from .drawing.stills import state_image

        return state_image(self.public)


@dataclass(frozen=True, repr=False)
class State(PublicState):
    """A `PublicState` and `tiles`, the true numbers in slot order. No repr or picture shows them."""

    tiles: tuple[int, ...]

    @classmethod
    def of(cls, public: PublicState, tiles: tuple[int, ...]) -> "State":
        return cls(public.rules, public.players, public.rounds, public.scores, public.table, tiles)


def opening(
    rules: Rules, players: int, first: int = 0, rounds: int = 1, scores: tuple[tuple[int, ...], ...] = ()
) -> PublicState:
    """The table as it is set up for a round."""
    table = [0] * t.TABLE_SIZE
    t.set_up(t.encode(rules, players), table, first)
    return PublicState(rules, players, rounds, scores, tuple(table))
