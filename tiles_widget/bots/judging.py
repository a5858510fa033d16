"""What `Expert` takes a position to be worth to each seat, where it looks no further.

With rivals that is a chance of winning, in parts of `WIN`. Alone it is `WIN` less the turns needed. Only
sums, products, quotients and square roots are used, which every machine rounds alike.
"""

from math import ceil, sqrt

from tiles_widget.engine import flat, pending
from tiles_widget.engine import transitions as t
from tiles_widget.engine.flat import Ints
from tiles_widget.support.compiler import jitable

from .distances import IS_MATCH, LONGEST_RUN, TO_COME, TURN, page_of, spot_of
from .nodes import RACE, ROUNDS_LEFT, STANDING, TOTAL, TURNS, WIN, WORTH

A_TURN_ALONE = WIN // 8
_HASTE = 16  # a sure win is worth a trifle more if it is sooner, or it could be put off for ever
_DAWDLING = TURN // 16  # for each yellow of a long run, which could otherwise put off a bad move for ever
_BEST_NUMBER = 4321
_LUCK_OF_A_RACE = 3 * TURN  # fitted to the solver, together with the sixth power in `_race`
_LUCK_OF_A_ROUND = 6000  # in points


@jitable
def judge(flat_rules: Ints, guide: Ints, root: Ints, node: Ints) -> None:
    players = flat_rules[flat.PLAYERS]
    for seat in range(players):
        node[WORTH + seat] = 0
    if players == 1:
        points_lost = _BEST_NUMBER - _best_number(guide, node, 0) if guide[IS_MATCH] else 0
        turns = node[TURNS] + points_lost * TURN + _turns_needed(guide, node, 0)
        node[WORTH] = WIN - turns * (A_TURN_ALONE // TURN)
    elif node[flat.PHASE] == flat.ROUND_OVER:
        _judge_the_end(flat_rules, guide, root, node)
    else:
        _race(players, guide, root, node)
        if guide[IS_MATCH] or flat_rules[t.FINISHERS] > 1:
            _judge_by_numbers(flat_rules, guide, root, node)
        else:
            for seat in range(players):
                node[WORTH + seat] = root[RACE + seat]


@jitable
def _turns_needed(guide: Ints, node: Ints, seat: int) -> int:
    page, space = page_of(seat, node[flat.HELD + seat]), node[flat.POSITION + seat]
    streak = node[flat.STREAK] if seat == node[flat.PLAYER] else 0
    turns: int = guide[page + spot_of(space, streak)] or guide[page + space]
    turns += max(streak - LONGEST_RUN, 0) * _DAWDLING
    return turns + TURN * pending.skips(node[pending.EFFECTS], seat)


@jitable
def _best_number(guide: Ints, node: Ints, seat: int) -> int:
    number: int = node[flat.NUMBER + seat] + guide[page_of(seat, node[flat.HELD + seat]) + TO_COME]
    return number


@jitable
def _race(players: int, guide: Ints, root: Ints, node: Ints) -> None:
    """Each seat's chance to be the next to finish."""
    seat, fewest, total = node[flat.PLAYER], WIN, 0
    for wait in range(players):
        turns = _LUCK_OF_A_RACE + _turns_needed(guide, node, seat) + wait * (TURN // players)
        root[RACE + seat], fewest = turns, min(fewest, turns)
        seat = seat + 1 if seat + 1 < players else 0
    for seat in range(players):
        pace = fewest / root[RACE + seat]
        pace *= pace * pace
        root[RACE + seat] = 0 if t.has_finished(node, seat) else int(pace * pace * WIN) + 1
        total += root[RACE + seat]
    scale = WIN / total
    for seat in range(players):
        root[RACE + seat] = ceil(root[RACE + seat] * scale)


@jitable
def _judge_the_end(flat_rules: Ints, guide: Ints, root: Ints, node: Ints) -> None:
    players = flat_rules[flat.PLAYERS]
    if guide[IS_MATCH]:
        for seat in range(players):
            root[STANDING + seat] = root[TOTAL + seat] + t.round_score(flat_rules, node, seat)
        _share_out(players, root, node, WIN)
    else:
        node[WORTH + node[flat.LEADER]] = WIN
    for seat in range(players):
        if node[WORTH + seat] == WIN:
            node[WORTH + seat] -= node[TURNS] * _HASTE
        elif node[WORTH + seat] == 0:
            node[WORTH + seat] += node[TURNS] * _HASTE


@jitable
def _judge_by_numbers(flat_rules: Ints, guide: Ints, root: Ints, node: Ints) -> None:
    """Suppose each set of seats to be the ones that finish, each with the best number that it can."""
    players, total = flat_rules[flat.PLAYERS], 0.0
    for finishers in range(1, 1 << players):
        total += _chance_to_finish(flat_rules, root, node, finishers)
    for finishers in range(1, 1 << players):
        chance, pace = _chance_to_finish(flat_rules, root, node, finishers) / total, 0
        for seat in range(players if chance else 0):
            pace += root[RACE + seat] * (finishers >> seat & 1)
        for first in range(players if chance else 0):
            if finishers >> first & 1 and root[RACE + first]:
                for seat in range(players):
                    score = t.round_score(flat_rules, node, seat)
                    score = _best_number(guide, node, seat) if finishers >> seat & 1 else score
                    if not guide[IS_MATCH]:  # a tie goes to the earlier
                        score = 4 * score + (seat == first)
                        score += 2 * (node[flat.FINISHED] > 0 and seat == node[flat.LEADER])
                    root[STANDING + seat] = root[TOTAL + seat] + score
                _share_out(players, root, node, int(WIN * chance * root[RACE + first] / pace))


@jitable
def _chance_to_finish(flat_rules: Ints, root: Ints, node: Ints, finishers: int) -> float:
    """For a set with a bit for each seat. It is only in proportion to the chances of the other sets."""
    chance, size = 1.0, 0
    for seat in range(flat_rules[flat.PLAYERS]):
        size += finishers >> seat & 1
        if t.has_finished(node, seat):
            chance *= finishers >> seat & 1
        elif finishers >> seat & 1:
            chance *= root[RACE + seat]
    return chance if size == flat_rules[t.FINISHERS] else 0.0


@jitable
def _share_out(players: int, root: Ints, node: Ints, prize: int) -> None:
    """Add to each worth a share of the prize, by its standing. In the last round, the highest takes all."""
    best, total, luck = 0, 0, _LUCK_OF_A_ROUND * sqrt(root[ROUNDS_LEFT])
    for seat in range(players):
        best = max(best, root[STANDING + seat])
    for seat in range(players):
        gap = best - root[STANDING + seat]
        near = luck / (luck + gap) if luck else int(gap == 0)
        root[STANDING + seat] = int(near * near * near * near * WIN)
        total += root[STANDING + seat]
    for seat in range(players):
        node[WORTH + seat] += prize * root[STANDING + seat] // total
