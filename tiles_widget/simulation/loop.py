"""Whole games between built-in bots, on whole numbers only. It runs as plain Python and under numba.

This plays what `Game` would, without keeping a history.
"""

from tiles_widget.bots.planner import planner_action
from tiles_widget.bots.simple import greedy_action, random_action
from tiles_widget.engine import chance, flat, hidden, memory
from tiles_widget.engine import transitions as t
from tiles_widget.engine.flat import Ints
from tiles_widget.engine.rules import MAX_PLAYERS
from tiles_widget.solver.policy import perfect_action
from tiles_widget.support.compiler import jitable

RANDOM, GREEDY, PLANNER, PERFECT = range(4)

# Places in `setup`. NEEDS_RECALL says that some bot forgets, or that swaps may make its sightings stale.
DEAL_KEY, SWAP_KEY, BOT_KEY, ROUNDS, MAX_MOVES, NEEDS_RECALL = range(6)
KIND = NEEDS_RECALL + 1  # by seat
RECALL = KIND + MAX_PLAYERS  # by seat: the slots remembered, counting the tile on view
SETUP_SIZE = RECALL + MAX_PLAYERS

# Places in a game's record. WINNERS has a bit for each seat, and none if the game is unfinished.
WINNERS, TURNS, MOVES, SHUFFLES = range(4)
SCORE = SHUFFLES + 1  # by seat: the final number, or the total of the finished rounds if there are several

# `scratch` is this many runs of this size, for a game to work in.
SCRATCH_RUNS, SCRATCH_SIZE = 4, max(flat.STATE_SIZE, hidden.SIZE, memory.SIZE)


@jitable
def play_game(
    flat_rules: Ints,
    setup: Ints,
    plans: Ints,
    policy: Ints,
    scratch: Ints,
    index: int,
    record: Ints,
    trace: Ints,
) -> None:
    """Play game `index` of the series into `record`, and as many of its actions as fit into `trace`."""
    flat_state, tiles, sightings, recalled = scratch
    tiles[hidden.DEAL_KEY] = chance.draw(setup[DEAL_KEY], index)
    tiles[hidden.SWAP_KEY] = chance.draw(setup[SWAP_KEY], index)
    tiles[hidden.DEALS] = tiles[hidden.SWAPS] = 0
    memory.start(sightings, setup[NEEDS_RECALL] == 1)
    bot_key, step, turns, moves, rounds = chance.draw(setup[BOT_KEY], index), 0, 0, 0, 0
    for place in range(SCORE + flat_rules[flat.PLAYERS]):
        record[place] = 0
    while rounds < setup[ROUNDS]:
        t.set_up(flat_rules, flat_state, rounds % flat_rules[flat.PLAYERS])
        hidden.settle(flat_rules, flat_state, tiles, sightings, t.OWES_SHUFFLE)
        rounds += 1
        next_luck = chance.draw(bot_key, step)
        # A chip that the last allowed move lands on may still be taken.
        while flat_state[flat.PHASE] == flat.COLLECT or (
            flat_state[flat.PHASE] == flat.UNCOVER and moves < setup[MAX_MOVES]
        ):
            # Luck is drawn a step early, so that the processor has it ready after a wrongly guessed branch.
            luck, next_luck = next_luck, chance.draw(bot_key, step + 1)
            action = _bot_action(flat_rules, flat_state, setup, sightings, recalled, luck, plans, policy)
            if step < len(trace):
                trace[step] = action
            if action < t.TAKE:
                moves += 1
            flags = t.act(flat_rules, flat_state, action, hidden.reveal(tiles, sightings, action))
            hidden.settle(flat_rules, flat_state, tiles, sightings, flags)
            step += 1
            turns += flags & t.TURN_ENDED
        if flat_state[flat.PHASE] != flat.ROUND_OVER:
            break
        _score_round(flat_rules, flat_state, setup, record, rounds == setup[ROUNDS])
        step += 1  # `Game` counts going on to the next round as a step
    record[TURNS], record[MOVES], record[SHUFFLES] = turns, moves, tiles[hidden.DEALS] - rounds
    if setup[ROUNDS] == 1:
        for seat in range(flat_rules[flat.PLAYERS]):
            record[SCORE + seat] = flat_state[flat.NUMBER + seat]


@jitable
def _bot_action(
    flat_rules: Ints,
    flat_state: Ints,
    setup: Ints,
    sightings: Ints,
    recalled: Ints,
    luck: int,
    plans: Ints,
    policy: Ints,
) -> int:
    seat = flat_state[flat.PLAYER]
    if setup[KIND + seat] == RANDOM:
        return random_action(flat_rules, flat_state, luck)
    known = sightings
    if setup[NEEDS_RECALL]:
        memory.recall(flat_rules, sightings, setup[RECALL + seat], recalled)
        known = recalled
    if setup[KIND + seat] == GREEDY:
        return greedy_action(flat_rules, flat_state, known, luck)
    if setup[KIND + seat] == PLANNER:
        return planner_action(flat_rules, flat_state, known, luck, plans[seat])
    return perfect_action(flat_rules, flat_state, known, luck, policy)


@jitable
def _score_round(flat_rules: Ints, flat_state: Ints, setup: Ints, record: Ints, is_last: bool) -> None:
    best = 0
    for seat in range(flat_rules[flat.PLAYERS]):
        record[SCORE + seat] += t.round_score(flat_rules, flat_state, seat)
        best = max(best, record[SCORE + seat])
    if setup[ROUNDS] == 1:
        record[WINNERS] = 1 << flat_state[flat.LEADER]
    elif is_last:
        for seat in range(flat_rules[flat.PLAYERS]):
            if record[SCORE + seat] == best:
                record[WINNERS] |= 1 << seat
