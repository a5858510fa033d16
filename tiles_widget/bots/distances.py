"""What `Expert` works out before it looks ahead: about how many turns each pawn needs, from anywhere.

Every move is tried through the engine's transitions and the house rule, so no rule is written here. The
turns are those of a pawn that is alone on the move, and only sometimes gets the tile that it wants.
"""

from collections.abc import Iterable
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from tiles_widget.engine import flat, house_rule, pending
from tiles_widget.engine import transitions as t
from tiles_widget.engine.flat import Ints
from tiles_widget.engine.ring import DIGITS
from tiles_widget.engine.rules import Rules
from tiles_widget.support.compiler import jitable
from tiles_widget.text import Phrase

TURN, MOVE = 1024, 16  # a move that ends no turn costs a little, or an endless run would look free
# How often the best tile can be had, with all of them known. Fitted to the solver: a rival blocks the first.
_FIRST_MOVE, _FIRST_MOVE_ALONE, _LATER_MOVE = 0.26, 0.65, 0.8
_POINTS_A_TURN = 1000  # in a match
_MOST_FOR_ORDER = 20 * TURN
_SETTLED, _MOST_PASSES = 8, 100
_HANDS = range(flat.ALL_HELD - 2, -1, -2)  # the sets of chips held, each after all that can follow it

# Places in a guide. PATIENCE is how many moves with no shuffle mean a stand-off: those of three usual games.
# Then each seat has a page for each hand: the turns still needed from each spot, or 0 if no move was seen to
# lead there, and the best number that can still be added.
HAS_HOUSE_RULE, SLOTS_DIFFER, IS_MATCH, PATIENCE, PAGES = range(5)
LONGEST_RUN = 2
TO_COME = (LONGEST_RUN + 1) * flat.SPACES


@jitable
def page_of(seat: int, held: int) -> int:
    return PAGES + (seat * 16 + (held >> 1)) * (TO_COME + 1)


@jitable
def spot_of(space: int, streak: int) -> int:
    """A space together with the run of yellows that led to it."""
    return min(streak, LONGEST_RUN) * flat.SPACES + space


class _Way(NamedTuple):
    """Where a move leads. A move onto a chip has one way for taking it, and maybe one for leaving it."""

    spot: int
    held: int
    turns: int
    flags: int


_Moves = tuple[tuple[int, tuple[tuple[_Way, ...], ...]], ...]  # each spot, with the ways of each tile


def guide_for(rules: Rules, players: int, rounds: int, memory: int | None) -> tuple[int, ...]:
    # A house rule may read a variable, so equal rules share a guide only while it moves pawns alike.
    sample = tuple(_moves(rules, players, 0, held) for held in (0, _HANDS[0]) if rules.house_rule)
    return _guide(rules, players, rounds > 1, memory, sample)


@lru_cache(maxsize=16)
def _guide(
    rules: Rules, players: int, is_match: bool, memory: int | None, _sample: object
) -> tuple[int, ...]:
    guide, opening = [0] * page_of(players, 0), _moves(rules, players, 0, 0)
    guide[IS_MATCH] = int(is_match)
    if rules.house_rule:
        shifted = (_moves(rules, players, 0, 0, shift) for shift in range(1, len(rules.tiles)))
        guide[HAS_HOUSE_RULE], guide[SLOTS_DIFFER] = 1, int(any(moves != opening for moves in shifted))
    known = _share_known(flat.flatten(rules, players), opening, memory)
    first = _FIRST_MOVE if players > 1 else _FIRST_MOVE_ALONE
    weights = [_weights(len(rules.tiles), known * found) for found in (first, _LATER_MOVE)]
    # Where numbers count, taking a chip too soon costs turns. Unless it buys time, a point costs a whole one.
    a_point = TURN / _POINTS_A_TURN if is_match and players > 1 else TURN * (is_match or rules.finishers > 1)
    for seat in range(players):
        for held in _HANDS:
            _fill_page(guide, seat, held, _moves(rules, players, seat, held), weights, a_point)
    guide[PATIENCE] = 3 * players * (guide[page_of(0, 0)] // TURN + 1)
    return tuple(guide)


def _moves(rules: Rules, players: int, seat: int, held: int, shift: int = 0) -> _Moves:
    """The other pawns are at their starts. Each tile lies in its own slot, or `shift` slots further on."""
    flat_rules, before = flat.flatten(rules, players), [0] * pending.SIZE
    t.set_up(flat_rules, before, seat)
    for digit in DIGITS:
        if held >> digit & 1:
            t.put_in_column(before, seat, digit)
    where, pawn = Phrase("errors.where_imagined"), flat.POSITION + seat

    def way(after: Ints, flags: int) -> _Way:
        turns = (flags & t.TURN_ENDED) + pending.skips(after[pending.EFFECTS], seat)
        flags = pending.carry_out(flat_rules, after, flags)
        return _Way(spot_of(after[pawn], after[flat.STREAK]), after[flat.HELD + seat], turns, flags)

    def ways(spot: int, tile: int) -> tuple[_Way, ...]:
        after = before.copy()
        after[flat.STREAK], after[pawn] = divmod(spot, flat.SPACES)
        t.walk(flat_rules, after, (tile + shift) % len(rules.tiles), rules.tiles[tile])
        if rules.house_rule:
            house_rule.apply(rules, players, after, where)
        flags = t.land(flat_rules, after)
        if after[flat.PHASE] != flat.COLLECT:
            return (way(after, flags),)
        copies = {t.TAKE: after.copy(), t.LEAVE: after}
        return tuple(way(copy, t.decide(flat_rules, copy, action)) for action, copy in copies.items())

    moves, spots = {}, set(range(rules.ring.length))
    while spots:
        spot = spots.pop()
        moves[spot] = tuple(ways(spot, tile) for tile in range(len(rules.tiles)))
        spots |= {each.spot for by_tile in moves[spot] for each in by_tile if each.spot not in moves}
    return tuple(sorted(moves.items(), key=lambda move: (move[0] % flat.SPACES, move[0])))


def _share_known(flat_rules: Ints, moves: _Moves, memory: int | None) -> float:
    """About how many of the tiles a player knows: each move shows one, and shuffles and swaps hide some."""
    count: int = flat_rules[flat.TILE_COUNT]
    all_flags = [ways[0].flags for spot, by_tile in moves if spot < flat.SPACES for ways in by_tile]
    hidden = sum(count * bool(f & t.NEEDS_SHUFFLE) + 2 * t.swaps_needed(flat_rules, f) for f in all_flags)
    return min(len(all_flags) / (len(all_flags) + hidden), 1 if memory is None else memory / (count - 1))


def _weights(count: int, found: float) -> list[int]:
    """How often the best tile, the second best, ... is played: the best that is found, or else any.

    >>> _weights(3, 0.5), _weights(2, 0)
    ([597, 341, 85], [512, 512])
    """
    shares, missed = [], 1.0
    for _ in range(count - 1):
        shares.append(missed * found)
        missed *= 1 - found
    return [round(TURN * (share + missed / count)) for share in (*shares, 0)]


def _fill_page(
    guide: list[int], seat: int, held: int, moves: _Moves, weights: list[list[int]], a_point: float
) -> None:
    """Value iteration for one hand. The pages for larger hands are already filled."""
    page = page_of(seat, held)
    guide[page + TO_COME] = _best_to_come(held)

    def priced(ways: Iterable[_Way]) -> Iterable[int]:
        """For each way, its fare and the place in the guide of what is left."""
        for way in ways:
            yield (way.turns * TURN or MOVE) + min(
                int(_points_lost(held, way.held) * a_point), _MOST_FOR_ORDER
            )
            at = page_of(seat, way.held) + way.spot
            yield at if way.held == held or guide[at] else at - way.spot + way.spot % flat.SPACES

    rows = [
        (page + spot, weights[spot >= flat.SPACES], [tuple(priced((ways[0], ways[-1]))) for ways in by_tile])
        for spot, by_tile in moves
    ]
    for _ in range(_MOST_PASSES):
        rows.reverse()  # pawns may go either way round
        change = 0
        for place, shares, by_tile in rows:
            costs = sorted([min(one + guide[at], other + guide[to]) for one, at, other, to in by_tile])
            cost = sum(map(mul, costs, shares)) // sum(shares)
            change, guide[place] = max(change, abs(cost - guide[place])), cost
        if change < _SETTLED:
            break


@lru_cache(maxsize=64)
def _points_lost(held: int, then: int) -> int:
    """What the best number that can still be made loses, when a hand becomes another by one chip."""
    if then == held:
        return 0
    added: int = ((then - held).bit_length() - 1) * 10 ** held.bit_count()
    return _best_to_come(held) - _best_to_come(then) - added


def _best_to_come(held: int) -> int:
    """What the other chips add to a number, if they are taken from the lowest up.

    >>> _best_to_come(0), _best_to_come(0b10010)
    (4321, 3200)
    """
    missing = [digit for digit in DIGITS if not held >> digit & 1]
    return sum(digit * 10**column for column, digit in enumerate(missing, held.bit_count()))
