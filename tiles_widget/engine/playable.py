"""Whether a set of rules can work for a number of players."""

from functools import lru_cache
from typing import Any

from tiles_widget.support.errors import BadArgument, WrongType, shown

from . import flat
from . import transitions as t
from .rules import Rules

_MOST_STATES_SEARCHED = 20_000


def checked_rules(rules: Any, players: int) -> Rules:
    """The rules, or the default ones for None, if they can work for this many players."""
    rules = Rules() if rules is None else rules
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
    if len(rules.tiles) == 2 and not rules.house_rule:
        for first_number in set(rules.tiles):
            _check_two_tiles(rules, players, first_number)


def _check_two_tiles(rules: Rules, players: int, first_number: int) -> None:
    """With one cap there is no choice, so a pawn can be locked into a cycle that misses a chip."""
    flat_rules, flat_state = flat.flatten(rules.replace(collect="optional"), players), [0] * flat.STATE_SIZE
    t.set_up(flat_rules, flat_state, 0)
    starts = enumerate(rules.ring.starts(players))
    missed = {(seat, digit) for seat, start in starts for digit in rules.ring.chip_spaces(start)}
    waiting = [(tuple(flat_state), first_number)]
    seen: set[tuple[tuple[int, ...], int]] = set()
    while waiting and missed and len(seen) < _MOST_STATES_SEARCHED:
        if (node := waiting.pop()) in seen:
            continue
        seen.add(node)
        flat_state, number = list(node[0]), node[1]
        seat = flat_state[flat.PLAYER]
        t.walk(flat_rules, flat_state, 0, number)
        missed.discard((seat, t.chip_at(flat_rules, flat_state, seat, flat_state[flat.POSITION + seat])))
        shuffled = t.finish_move(flat_rules, flat_state) & t.OWES_SHUFFLE
        if rules.reshuffle_after is None:  # then the count makes no difference
            flat_state[flat.STREAK] = 0
        endings = [tuple(flat_state)]
        if flat_state[flat.MAY_STOP]:
            t.end_turn(flat_rules, flat_state)
            endings.append(tuple(flat_state))
        waiting += [
            (after, n)
            for after in endings
            for n in (rules.tiles if shuffled else [sum(rules.tiles) - number])
        ]
    # A seat that finishes sits out, which changes who gets which tile; that is not searched.
    if missed and not waiting and (rules.finishers == 1 or len({seat for seat, _ in missed}) == players):
        raise BadArgument(
            "errors.two_tiles", player=min(missed)[0] + 1, digit=min(missed)[1], players=players
        )
