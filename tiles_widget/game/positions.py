"""A game that starts from any position, with no hunting for a seed."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tiles_widget.engine import chance, flat
from tiles_widget.engine import transitions as t
from tiles_widget.engine.observation import Sighting
from tiles_widget.engine.ring import DIGITS
from tiles_widget.engine.rules import LARGEST_TILE, MAX_PLAYERS, MAX_STREAK, SLOTS, Rules
from tiles_widget.engine.state import State, opening, with_tiles
from tiles_widget.support.checks import listed, whole
from tiles_widget.support.errors import BadArgument, shown

from .dealer import Step
from .game import Game
from .seats import Player

MAX_SIGHTINGS = 100
Seen = Mapping[str, int] | Iterable[tuple[str, int]]


def position(
    seen: Seen = (),
    pawn: int | Sequence[int] | None = None,
    chips: Sequence[int] | Sequence[Sequence[int]] = (),
    streak: int = 0,
    *,
    players: int | Sequence[Player] | None = None,
    player: int = 0,
    rules: Rules | None = None,
    seed: int | str | None = None,
    lang: str | None = None,
) -> Game:
    """A game whose step 0 is the position described. The tiles not yet seen are dealt from the seed.

    `seen` lists the sightings, oldest first, with no secret swap between them; the last is on view.
    `pawn` and `chips` (in the order taken) are those of the `player` to move, or lists with one entry a seat.

    >>> state = position(seen={"B": 2, "E": 6}, pawn=5).state
    >>> state.free, state.shown, state.positions
    ('E', 6, (5,))
    """
    pawns = listed("pawn", pawn, 1, MAX_PLAYERS) if isinstance(pawn, Iterable) else None
    held = listed("chips", chips, 0, MAX_PLAYERS)
    by_seat = any(isinstance(entry, Iterable) for entry in held)
    if players is None:
        players = len(pawns) if pawns else len(held) if by_seat else 1
    game = Game(players, rules, seed=seed, lang=lang)
    player = whole("player", player, 0, len(game.players) - 1)
    game = Game(players, rules, first=player, seed=game.seed, lang=lang)
    if pawns is None:
        pawns = [
            pawn if seat == player and pawn is not None else s for seat, s in enumerate(game.state.positions)
        ]
    if not by_seat:
        held = [held if seat == player else [] for seat in range(len(game.players))]
    start_from(game, seen, pawns, held, streak)
    return game


def start_from(game: Game, seen: Any, pawns: Any, chips: Any, streak: Any) -> None:
    """Replace step 0 of a new game. `description` gives these arguments back."""
    rules, state = game.rules, game.state
    flat_state = list(state.flat_state)
    for seat, space in enumerate(listed("pawn", pawns, state.players, state.players)):
        flat_state[flat.POSITION + seat] = whole("pawn", space, 0, rules.ring.length - 1)
    for seat, taken in enumerate(listed("chips", chips, state.players, state.players)):
        for digit in listed("chips", taken, 0, len(DIGITS) - 1):
            if flat_state[flat.HELD + seat] >> whole("chips", digit, 1, len(DIGITS)) & 1:
                raise BadArgument("errors.chip_twice", digit=digit)
            t.put_in_column(flat_state, seat, int(digit))
    longest = 0 if rules.extra_move == "none" else (rules.reshuffle_after or MAX_STREAK) - 1
    flat_state[flat.STREAK] = whole("streak", streak, 0, longest)
    flat_state[flat.MAY_STOP] = int(flat_state[flat.STREAK] > 0 and rules.extra_move == "optional")
    sightings = _checked_sightings(rules, seen)
    if sightings:
        flat_state[flat.FREE], flat_state[flat.SHOWN] = sightings[-1]
    known = dict(sightings)
    unseen = list((Counter(rules.tiles) - Counter(known.values())).elements())
    chance.shuffle(unseen, len(unseen), chance.key_of(game.seed, "position"), 0)
    tiles = tuple(known.get(slot) or unseen.pop() for slot in range(len(rules.tiles)))
    start = State(rules, state.players, state.rounds, (), tuple(flat_state), tiles)
    game._steps = [Step(start, player=state.player, clues=sightings)]


def description(game: Game) -> dict[str, Any] | None:
    """The position that a game starts from, or None for the usual set-up."""
    start = game.at(0)
    state = start.state
    usual = opening(game.rules, state.players, game.first, game.rounds)
    if not start.clues and state == with_tiles(usual, game._dealer.deal(0)):
        return None
    seen = [[SLOTS[clue[0]], clue[-1]] for clue in start.clues]
    return {"seen": seen, "pawns": state.positions, "chips": state.taken, "streak": state.streak}


def _checked_sightings(rules: Rules, seen: Any) -> tuple[Sighting, ...]:
    pairs = listed("seen", seen.items() if isinstance(seen, Mapping) else seen, 0, MAX_SIGHTINGS)
    sightings = tuple(
        Sighting(rules.slot_index(slot), whole("seen", number, -LARGEST_TILE, LARGEST_TILE))
        for slot, number in (listed("seen", pair, 2, 2) for pair in pairs)
    )
    known = dict(sightings)
    if len(set(sightings)) > len(known) or Counter(known.values()) - Counter(rules.tiles):
        raise BadArgument("errors.impossible_sightings", value=shown(seen), tiles=list(rules.tiles))
    return sightings
