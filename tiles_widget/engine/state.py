"""One moment of a game, immutable: what lies in plain view, and the truth under the caps."""

from dataclasses import dataclass
from functools import cache

from tiles_widget.support.display import Drawn
from tiles_widget.support.errors import IllegalAction, shown
from tiles_widget.text import Phrase

from . import flat, house_rule, pending
from . import transitions as t
from .chips import chip_finder, digits_taken
from .rules import SLOTS, Rules

# An action's place here is its number in `transitions`.
ACTIONS = (*SLOTS, "take", "leave", "stop", "next_round")


@dataclass(frozen=True, repr=False)
class PublicState(Drawn):
    """All that anyone round the board can see. `scores` has one row for each earlier round."""

    rules: Rules
    players: int
    rounds: int
    scores: tuple[tuple[int, ...], ...]
    flat_state: tuple[int, ...]

    @property
    def public(self) -> "PublicState":
        """Only what lies in plain view."""
        return PublicState(self.rules, self.players, self.rounds, self.scores, self.flat_state)

    @property
    def flat_rules(self) -> tuple[int, ...]:
        """The rules as whole numbers, for the engine's own use."""
        return flat.flatten(self.rules, self.players)

    @property
    def phase(self) -> str:
        """What comes next: "uncover", "collect", "round_over" or "game_over"."""
        phase = self.flat_state[flat.PHASE]
        if phase == flat.ROUND_OVER:
            return "game_over" if self.round == self.rounds else "round_over"
        return "collect" if phase == flat.COLLECT else "uncover"

    @property
    def round(self) -> int:
        """The round being played, counted from 1."""
        return len(self.scores) + 1

    @property
    def player(self) -> int:
        """The seat that is to act, counted from 0."""
        return self.flat_state[flat.PLAYER]

    @property
    def free(self) -> str:
        """The slot with no cap."""
        return SLOTS[self.flat_state[flat.FREE]]

    @property
    def shown(self) -> int | None:
        """The number on the free tile, or None while it lies face down."""
        return self.flat_state[flat.SHOWN] or None

    @property
    def streak(self) -> int:
        """How many yellows in a row there have been."""
        return self.flat_state[flat.STREAK]

    @property
    def positions(self) -> tuple[int, ...]:
        """The space of each player's pawn."""
        return self.flat_state[flat.POSITION : flat.POSITION + self.players]

    @property
    def numbers(self) -> tuple[int, ...]:
        """The number that each player's chips make so far."""
        return self.flat_state[flat.NUMBER : flat.NUMBER + self.players]

    @property
    def taken(self) -> tuple[tuple[int, ...], ...]:
        """Each player's chips, in the order that they were taken."""
        return tuple(map(digits_taken, self.numbers))

    @property
    def chips(self) -> tuple[dict[int, int], ...]:
        """Each player's chips that are still on the board, from digit to space."""
        return tuple(map(dict, chip_finder(self.rules.ring, self.players)(self.numbers)))

    @property
    def skips(self) -> tuple[bool, ...]:
        """For each seat, whether a house rule has it miss its next turn."""
        effects = pending.with_place(self.flat_state)[pending.EFFECTS]
        return tuple(pending.skips(effects, seat) for seat in range(self.players))

    @property
    def chip_here(self) -> int | None:
        """The chip that may be taken or left now."""
        if self.phase != "collect":
            return None
        return t.chip_at(self.flat_rules, self.flat_state, self.player, self.positions[self.player])

    @property
    def tally(self) -> tuple[tuple[int, ...], ...]:
        """What each player scored in each finished round."""
        if self.round_winner is None:
            return self.scores
        last = tuple(t.round_score(self.flat_rules, self.flat_state, seat) for seat in range(self.players))
        return (*self.scores, last)

    @property
    def totals(self) -> tuple[int, ...]:
        """The sum of each player's `tally`."""
        return tuple(sum(row[seat] for row in self.tally) for seat in range(self.players))

    @property
    def round_winner(self) -> int | None:
        """The seat that won the round, once it is over."""
        return self.flat_state[flat.LEADER] if self.flat_state[flat.PHASE] == flat.ROUND_OVER else None

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that won the whole game. It is empty until the game is over."""
        if self.phase != "game_over":
            return ()
        if self.rounds == 1:
            return (self.flat_state[flat.LEADER],)
        return tuple(seat for seat, total in enumerate(self.totals) if total == max(self.totals))

    @property
    def where(self) -> Phrase:
        """This position in a few words, to print. `str(seen.where)` makes it a text."""
        pawns = ", ".join(map(str, self.positions))
        return Phrase("errors.where", round=self.round, player=self.player + 1, pawns=pawns, free=self.free)

    def legal_actions(self) -> tuple[str, ...]:
        """What may be played now.

        Returns:
            Slot letters, "take", "leave", "stop" and "next_round", as far as they are allowed.

        Example:
            >>> tw.Game().state.legal_actions()
            ('B', 'C', 'D', 'E', 'F')
        """
        if self.flat_state[flat.PHASE] == flat.UNCOVER:
            caps = _caps(len(self.rules.tiles), self.flat_state[flat.FREE])
            return (*caps, "stop") if self.flat_state[flat.MAY_STOP] else caps
        return {"collect": ("take", "leave"), "round_over": ("next_round",), "game_over": ()}[self.phase]

    def checked(self, action: str) -> str:
        """Check an action. If it is not legal now, the error says what is.

        Args:
            action: A slot's letter or a word such as "take", in either case.

        Returns:
            The action in its usual spelling.

        Example:
            >>> tw.Game().state.checked("c")
            'C'
        """
        if type(action) is str and action in self.legal_actions():  # the usual case, kept quick
            return action
        if not isinstance(action, str) or len(action.strip()) == 1:
            action = SLOTS[self.rules.slot_index(action)]
        elif usual_spelling(action) in ACTIONS:
            action = usual_spelling(action)
        if action in self.legal_actions():
            return str(action)
        reason = "free_slot" if action == self.free and self.phase == "uncover" else f"in_{self.phase}"
        raise IllegalAction(f"errors.{reason}", action=shown(action), legal=", ".join(self.legal_actions()))

    def after(self, action: str, number: int = 0) -> tuple["PublicState", int]:
        """What an action would lead to. Nothing is played, and no hidden tile is looked at.

        Args:
            action: One of `legal_actions()`, other than "next_round".
            number: If it lifts a cap, the number to suppose that the tile shows.

        Returns:
            What would then lie in plain view, and flags: 1 if the turn ends, plus 2 for a shuffle, plus 4
            for secret swaps.

        Example:
            >>> then, flags = tw.Game().state.after("B", 4)
            >>> then.positions, flags
            ((4, 14), 1)
        """
        flat_rules, flat_state = self.flat_rules, pending.with_place(self.flat_state)
        if self.rules.house_rule and action in self.rules.slots:
            t.walk(flat_rules, flat_state, SLOTS.index(action), number)
            house_rule.apply(self.rules, self.players, flat_state, self.where)
            flags = t.land(flat_rules, flat_state)
        else:
            flags = t.act(flat_rules, flat_state, ACTIONS.index(action), number)
        flags = pending.carry_out(flat_rules, flat_state, flags)
        kept = pending.as_kept(flat_state)
        return PublicState(self.rules, self.players, self.rounds, self.scores, kept), flags

    def __repr__(self) -> str:
        names = ("phase", "player", "free", "shown", "streak", "positions", "numbers", "totals")
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in names)})"


@dataclass(frozen=True, repr=False)
class State(PublicState):
    """One moment of a game, with the truth under the caps. Get it from `game.state`; it never changes.

    Args:
        rules: The rules of the game.
        players: How many play.
        rounds: How many rounds the game has.
        scores: For each earlier round, what each player scored.
        flat_state: All that lies in plain view, as whole numbers. Read it through `positions` and the rest.
        tiles: The true numbers, in slot order. No picture shows them, and nor does printing the state.

    Example:
        >>> game = tw.Game(deals=[(4, 2, 3, 6, 1, 5)])
        >>> game.uncover("D")
        6
        >>> game.state.positions, game.state.free, game.state.tiles
        ((6, 14), 'D', (4, 2, 3, 6, 1, 5))
    """

    tiles: tuple[int, ...]


def usual_spelling(action: str) -> str:
    """A slot's letter in capitals, and a word in small letters.

    >>> usual_spelling("b"), usual_spelling(" Take")
    ('B', 'take')
    """
    action = action.strip()
    return action.upper() if len(action) == 1 else action.lower()


@cache
def _caps(slots: int, free: int) -> tuple[str, ...]:
    return tuple(slot for slot in SLOTS[:slots] if slot != SLOTS[free])


def with_tiles(public: PublicState, tiles: tuple[int, ...]) -> State:
    return State(public.rules, public.players, public.rounds, public.scores, public.flat_state, tiles)


def opening(
    rules: Rules, players: int, first: int = 0, rounds: int = 1, scores: tuple[tuple[int, ...], ...] = ()
) -> PublicState:
    """A round as it is set up."""
    flat_state = [0] * flat.STATE_SIZE
    t.set_up(flat.flatten(rules, players), flat_state, first)
    return PublicState(rules, players, rounds, scores, tuple(flat_state))
