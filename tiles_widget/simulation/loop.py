"""Whole games between built-in bots, on whole numbers only. It runs as plain Python and under numba.

This does what `Game`, `Dealer` and `Observation` do, without keeping a history.
"""

from .. import chance
from .. import transitions as t
from ..bots.perfect import perfect_action
from ..bots.planner import planner_action
from ..bots.simple import greedy_action, random_action
from ..rules import MAX_PLAYERS, SLOTS
from ..transitions import Ints

RANDOM, GREEDY, PLANNER, PERFECT = range(4)

# Places in `setup`. The last two start runs by seat. RECALL counts the tile on view too.
DEAL_KEY, SWAP_KEY, BOT_KEY, ROUNDS, MAX_MOVES, COUNT_UNFINISHED, ORDER_MATTERS, KIND = range(8)
RECALL = KIND + MAX_PLAYERS

# Places in a game's record. WINNERS has a bit for each seat, and none if the game is unfinished.
# SCORE starts a run by seat: the final number, or the total of the finished rounds if there are several.
WINNERS, TURNS, MOVES, SHUFFLES, SCORE = range(5)

SLOT_COUNT = len(SLOTS)
_EACH_DIGIT = 0x11111111


def to_front(order: int, slot: int) -> int:
    """`order` has a slot in each hexadecimal digit, the latest uncovered last. Make `slot` the latest.

    >>> hex(to_front(0x76543210, 3))
    '0x76542103'
    """
    others = order ^ slot * _EACH_DIGIT
    zeros = (others - _EACH_DIGIT) & ~others & 8 * _EACH_DIGIT
    moved = zeros ^ zeros - 1
    return order & ~moved | order << 4 & moved | slot


def recall(rules: Ints, seen: Ints, order: int, slots: int, known: Ints) -> None:
    """Fill `known` from the latest few `slots`, as `known_tiles` does from an observation."""
    for slot in range(SLOT_COUNT):
        known[slot] = 0
    for age in range(slots):
        slot = order >> 4 * age & 7
        spare = 1
        if rules[t.SECRET_SWAPS]:
            spare = 0
            for other in range(rules[t.TILE_COUNT]):
                spare += int(rules[t.TILE + other] == seen[slot]) - int(known[other] == seen[slot])
        known[slot] = seen[slot] * int(spare > 0)


def deal(rules: Ints, tiles: Ints, seen: Ints, key: int, index: int) -> None:
    for slot in range(SLOT_COUNT):
        tiles[slot], seen[slot] = rules[t.TILE + slot], 0
    chance.shuffle(tiles, rules[t.TILE_COUNT], key, index)


def score_round(rules: Ints, setup: Ints, table: Ints, record: Ints, last: bool) -> None:
    best = 0
    for seat in range(rules[t.PLAYERS]):
        if setup[COUNT_UNFINISHED] or table[t.HELD + seat] == t.ALL_HELD:
            record[SCORE + seat] += table[t.NUMBER + seat]
        best = max(best, record[SCORE + seat])
    if setup[ROUNDS] == 1:
        record[WINNERS] = 1 << table[t.LEADER]
    elif last:
        for seat in range(rules[t.PLAYERS]):
            record[WINNERS] |= int(record[SCORE + seat] == best) << seat


def play_game(
    rules: Ints, setup: Ints, plans: Ints, policy: Ints, scratch: Ints, index: int, record: Ints, trace: Ints
) -> None:
    """Play game `index` of the series into `record`, and as many of its actions as fit into `trace`."""
    table, tiles, seen, known = scratch
    deal_key, swap_key = chance.draw(setup[DEAL_KEY], index), chance.draw(setup[SWAP_KEY], index)
    bot_key, count = chance.draw(setup[BOT_KEY], index), rules[t.TILE_COUNT]
    step, turns, moves, shuffles, swaps, order = 0, 0, 0, 0, 0, 0x76543210
    for place in range(SCORE + rules[t.PLAYERS]):
        record[place] = 0
    for played in range(setup[ROUNDS]):
        t.set_up(rules, table, played % rules[t.PLAYERS])
        deal(rules, tiles, seen, deal_key, played + shuffles)
        next_luck = chance.draw(bot_key, step)
        # A chip that the last allowed move lands on may still be taken.
        while table[t.PHASE] == t.COLLECT or (table[t.PHASE] == t.UNCOVER and moves < setup[MAX_MOVES]):
            # Luck is drawn a step early, so that the processor has it ready after a wrongly guessed branch.
            seat, luck, next_luck = table[t.PLAYER], next_luck, chance.draw(bot_key, step + 1)
            if setup[KIND + seat] == RANDOM:
                action = random_action(rules, table, luck)
            else:
                remembered = seen
                if setup[ORDER_MATTERS]:
                    recall(rules, seen, order, setup[RECALL + seat], known)
                    remembered = known
                if setup[KIND + seat] == GREEDY:
                    action = greedy_action(rules, table, remembered, luck)
                elif setup[KIND + seat] == PLANNER:
                    action = planner_action(rules, table, remembered, luck, plans[seat])
                else:
                    action = perfect_action(rules, table, remembered, luck, policy)
            if step < len(trace):
                trace[step] = action
            step += 1
            number = 0
            if action < t.TAKE:
                number = seen[action] = tiles[action]
                if setup[ORDER_MATTERS]:
                    order = to_front(order, action)
                moves += 1
            flags = t.act(rules, table, action, number)
            turns += flags & t.TURN_ENDED
            if flags & t.OWES_SHUFFLE:
                shuffles += 1
                deal(rules, tiles, seen, deal_key, played + shuffles)
            if flags & t.OWES_SWAPS:
                for _ in range(rules[t.SECRET_SWAPS]):
                    one, other = chance.swapped_pair(count, table[t.FREE], swap_key, swaps)
                    tiles[one], tiles[other] = tiles[other], tiles[one]
                    swaps += 1
        if table[t.PHASE] != t.ROUND_OVER:
            break
        score_round(rules, setup, table, record, played + 1 == setup[ROUNDS])
        step += 1  # `Game` counts going on to the next round as a step
    record[TURNS], record[MOVES], record[SHUFFLES] = turns, moves, shuffles
    if setup[ROUNDS] == 1:
        for seat in range(rules[t.PLAYERS]):
            record[SCORE + seat] = table[t.NUMBER + seat]
