"""A game that starts from any position, with no hunting for a seed."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

import copy
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from tiles_widget.engine import chance, flat
from tiles_widget.engine import transitions as t
from tiles_widget.engine.observation import Sighting
from tiles_widget.engine.ring import DIGITS
from tiles_widget.engine.rules import LARGEST_TILE, MAX_PLAYERS, MAX_STREAK, SLOTS, Rules
from tiles_widget.engine.state import State, opening, with_tiles
from tiles_widget.support.checks import is_list, listed, whole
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
    """A game that starts from the position that you describe.

    Args:
        seen: The tiles seen so far, oldest first, with no secret swap between them. The last is on view.
        pawn: The space of the pawn that is to move, or a list with a space for each player.
        chips: The chips that this player has taken, in order, or a list of such lists for each player.
        streak: How many yellows in a row there have been.
        players: How many play, or a list of names and bots. Left out, it is one, or as the lists imply.
        player: The seat that is to move, counted from 0.
        rules: A `tw.Rules(...)`. Left out, the usual rules apply.
        seed: A whole number or a text. It fixes where the unseen tiles lie.
        lang: "en" or "pt-BR". Left out, it follows `tw.set_language`.

    Returns:
        A `Game`. Ask about it with `.belief()`, or put it on a board with `tw.play`.

    Example:
        >>> game = tw.position(seen={"B": 2, "E": 6}, pawn=5)
        >>> game.belief().count
        24
    """
    pawns = listed("pawn", pawn, 1, MAX_PLAYERS) if is_list(pawn) else None
    held = listed("chips", chips, 0, MAX_PLAYERS)
    by_seat = any(map(is_list, held))
    if players is None and pawns:
        players = len(pawns)
    elif players is None:
        players = len(held) if by_seat else 1
    game = Game(players, rules, seed=seed, lang=lang)
    player = whole("player", player, 0, len(game.players) - 1)
    game = Game(players, rules, first=player, seed=seed, lang=lang)
    if pawns is None:
        pawns = list(game.state.positions)
        if pawn is not None:
            pawns[player] = pawn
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
            digit = whole("chips", digit, 1, len(DIGITS))
            if t.holds(flat_state, seat, digit):
                raise BadArgument("errors.chip_twice", digit=digit)
            t.put_in_column(flat_state, seat, digit)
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
    game.data.steps[:] = [Step(start, player=state.player, clues=sightings)]


def description(game: Game) -> dict[str, Any] | None:
    """The position that a game starts from, or None for the usual set-up."""
    start = game.at(0)
    state = start.state
    usual = opening(game.rules, state.players, game.first, game.rounds)
    if not start.clues and state == with_tiles(usual, game.data.dealer.deal(0)):
        return None
    seen = [[SLOTS[clue.slot], clue.number] for clue in start.clues if isinstance(clue, Sighting)]
    return {"seen": seen, "pawns": state.positions, "chips": state.taken, "streak": state.streak}


def dealt_again(game: Game) -> Game:
    """The same game for another person. Unless a seed or its moves fix them, the unseen tiles are her own."""
    if game.seed_was_given or game.last_step or game.is_from_a_save:
        return copy.copy(game)
    deals = game.data.dealer.deals
    other = Game(game.players, game.rules, game.rounds, game.first, None, deals, lang=game.lang)
    if start := description(game):
        start_from(other, **start)
    return other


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
