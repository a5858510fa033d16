"""Whether a set of rules can work for a number of players."""

from collections import defaultdict
from functools import cache, lru_cache
from typing import Any, NamedTuple

from tiles_widget.support.errors import BadArgument, WrongType, shown

from . import flat
from . import transitions as t
from .routes import cut_off, routes_from
from .rules import Rules

_MOST_STATES_SEARCHED = 20_000
_LONGEST_RUN_SEARCHED = 6  # a shuffle that takes more yellows is no way to count on
_Moment = tuple[tuple[int, ...], int]  # a flat state, and the number under its only cap
_usual_rules = cache(Rules)  # always the same object, so that what was worked out for it is found again


class _Pawn(NamedTuple):
    """A pawn that is about to move. `barred` is the number that it cannot move by, or 0."""

    space: int
    barred: int
    streak: int


def checked_rules(rules: Any, players: int) -> Rules:
    """The rules, or the default ones for None, if they can work for this many players."""
    rules = _usual_rules() if rules is None else rules
    if not isinstance(rules, Rules):
        raise WrongType("errors.rules", value=shown(rules))
    _check_playable(rules, players)
    return rules


@lru_cache(maxsize=256)
def _check_playable(rules: Rules, players: int) -> None:
    if rules.finishers > players:
        raise BadArgument("errors.finishers", finishers=rules.finishers, players=players)
    for start in rules.ring.starts(players):
        rules.check_playable_from(start)
        if rules.ring.jumps and not rules.house_rule:
            # Where everyone must finish, the last player ends up alone.
            for is_alone in {players == 1, players == rules.finishers}:
                _check_jumps(rules, start, is_alone)
    if len(rules.tiles) == 2 and not rules.house_rule:
        for first_number in set(rules.tiles):
            _check_two_tiles(rules, players, first_number)


def _check_jumps(rules: Rules, start: int, is_alone: bool) -> None:
    """The tile on view cannot be used next, so jumps may leave no way to a chip but the same tile twice."""
    flat_rules = list(flat.flatten(rules, 1))
    if flat_rules[t.RESHUFFLE_AFTER] > _LONGEST_RUN_SEARCHED:
        flat_rules[t.RESHUFFLE_AFTER] = 0

    def onwards(pawn: _Pawn) -> list[_Pawn]:
        pawns = []
        for number in set(rules.tiles) - {pawn.barred}:
            flat_state = [0] * flat.STATE_SIZE
            flat_state[flat.POSITION], flat_state[flat.STREAK] = pawn.space, pawn.streak
            t.walk(flat_rules, flat_state, 0, number)
            flags = t.finish_move(flat_rules, flat_state)
            space = flat_state[flat.POSITION]
            barred = flat_state[flat.SHOWN] if rules.tiles.count(number) == 1 else 0
            if not flags & t.TURN_ENDED:
                pawns.append(
                    _Pawn(space, barred, flat_state[flat.STREAK] if flat_rules[t.RESHUFFLE_AFTER] else 0)
                )
            if flags & t.TURN_ENDED or flat_state[flat.MAY_STOP]:
                pawns.append(_Pawn(space, barred if is_alone else 0, 0))  # another player may leave any tile
        return pawns

    routes = routes_from([_Pawn(start, 0, 0)], onwards)
    for digit, chip in rules.ring.chip_spaces(start).items():
        near = [pawn for pawn, ends in routes.items() if any(end.space == chip for end in ends)]
        if lost := cut_off(routes, near):
            raise BadArgument(
                "errors.cut_off_by_tile", digit=digit, start=start, chip=chip, space=min(lost).space
            )


def _check_two_tiles(rules: Rules, players: int, first_number: int) -> None:
    """Refuse a game of two tiles in which a pawn, with no choice of cap, can miss a chip for ever."""
    flat_rules, flat_state = flat.flatten(rules.replace(collect="optional"), players), [0] * flat.STATE_SIZE
    t.set_up(flat_rules, flat_state, 0)
    starts = enumerate(rules.ring.starts(players))
    chips = {(seat, digit) for seat, start in starts for digit in rules.ring.chip_spaces(start)}
    missed, has_jumps = set(chips), bool(rules.ring.jumps)
    waiting = [(tuple(flat_state), first_number)]
    routes: dict[_Moment, list[_Moment]] = {}
    leading_to: dict[tuple[int, int], list[_Moment]] = defaultdict(list)
    while waiting and (missed or has_jumps) and len(routes) < _MOST_STATES_SEARCHED:
        if (node := waiting.pop()) in routes:
            continue
        flat_state, number = list(node[0]), node[1]
        seat = flat_state[flat.PLAYER]
        t.walk(flat_rules, flat_state, 0, number)
        chip = seat, t.chip_at(flat_rules, flat_state, seat, flat_state[flat.POSITION + seat])
        missed.discard(chip)
        leading_to[chip].append(node)
        shuffled = t.finish_move(flat_rules, flat_state) & t.NEEDS_SHUFFLE
        if rules.reshuffle_after is None:  # then the count makes no difference
            flat_state[flat.STREAK] = 0
        endings = [tuple(flat_state)]
        if flat_state[flat.MAY_STOP]:
            t.end_turn(flat_rules, flat_state)
            endings.append(tuple(flat_state))
        routes[node] = [
            (after, n)
            for after in endings
            for n in (rules.tiles if shuffled else [sum(rules.tiles) - number])
        ]
        waiting += routes[node]
    if has_jumps and not waiting:  # a jump goes one way, so a chip that is reached once may still be lost
        missed = {chip for chip in chips if cut_off(routes, leading_to[chip])}
    # A seat that finishes sits out, which changes who gets which tile; that is not searched.
    if missed and not waiting and (rules.finishers == 1 or len({seat for seat, _ in missed}) == players):
        raise BadArgument(
            "errors.two_tiles", player=min(missed)[0] + 1, digit=min(missed)[1], players=players
        )
