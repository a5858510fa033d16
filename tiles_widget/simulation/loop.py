"""Whole games between bots, on whole numbers only. It runs as plain Python and under numba.

This plays what `Game` would, without keeping a history.
"""

from typing import Protocol

from tiles_widget.bots import expert, look_ahead, nodes
from tiles_widget.bots.planner import planner_action
from tiles_widget.bots.simple import greedy_action, random_action
from tiles_widget.engine import chance, flat, hidden, memory, pending
from tiles_widget.engine import transitions as t
from tiles_widget.engine.flat import Ints
from tiles_widget.engine.rules import MAX_PLAYERS
from tiles_widget.solver.policy import perfect_action
from tiles_widget.support.compiler import jitable

from . import race

RANDOM, GREEDY, PLANNER, PERFECT, EXPERT, OWN = range(6)

# Places in `setup`. NEEDS_RECALL says that some bot forgets, or that swaps may make its sightings stale.
DEAL_KEY, SWAP_KEY, BOT_KEY, ROUNDS, MAX_MOVES, NEEDS_RECALL, HAS_HOUSE_RULE = range(7)
KIND = HAS_HOUSE_RULE + 1  # by seat
RECALL = KIND + MAX_PLAYERS  # by seat: the slots remembered, counting the tile on view
SETUP_SIZE = RECALL + MAX_PLAYERS

# Places in a game's record. WINNERS has a bit for each seat, and none if the game is unfinished.
WINNERS, TURNS, MOVES, SHUFFLES = range(4)
COMEBACK, LEAD_CHANGES = SHUFFLES + 1, SHUFFLES + 2  # as `race` counts them
SCORE = (
    LEAD_CHANGES + 1
)  # by seat: the final number, or the total of the finished rounds if there are several

# The user's compiled programs are a bot for each seat, and then the house rule.
HOUSE_RULE, PROGRAMS = MAX_PLAYERS, MAX_PLAYERS + 1
# If one gives a game up to Python, WINNERS is GIVEN_UP, and the record says only which did so, and where.
GIVEN_UP = -1
PROGRAM, PLACE = WINNERS + 1, WINNERS + 2

# `scratch` is this many runs of this size, for a game to work in.
SCRATCH_RUNS, SCRATCH_SIZE = 5, max(pending.SIZE, hidden.SIZE, memory.SIZE)
LANDINGS_SIZE = MAX_PLAYERS * flat.SPACES  # by seat and space: the moves that ended there
DRAWN_AHEAD = 96  # steps, which is enough for most games of one round


class OwnCode(Protocol):
    """The user's bots and house rule. Either may return GIVEN_UP, if it is compiled."""

    def bot_action(
        self, flat_rules: Ints, flat_state: Ints, sightings: Ints, record: Ints, rounds: int, luck: int
    ) -> int: ...

    def house_rule(self, flat_rules: Ints, flat_state: Ints, sightings: Ints, record: Ints) -> int: ...

    def begin_round(self, flat_state: Ints, step: int) -> None:
        """Told of each round once it is set up. A game's first begins at step 0."""

    def note(self, flat_state: Ints, action: int, flags: int) -> None:
        """Told of each action once it is played, with the state and the flags that it led to."""


@jitable
def play_game(
    flat_rules: Ints,
    setup: Ints,
    plans: Ints,
    policy: Ints,
    scratch: Ints,
    tree: Ints,
    index: int,
    record: Ints,
    trace: Ints,
    landings: Ints,
    own: OwnCode | None,
    lucks: Ints | None,
) -> None:
    """Play game `index` of the series into `record`, and as many of its actions as fit into `trace`.

    `tree` is room for an `Expert` to think in, if one plays.
    `lucks` may hold the bots' luck for the steps that are `DRAWN_AHEAD`.
    """
    flat_state, tiles, sightings, recalled, standings = scratch
    tiles[hidden.DEAL_KEY] = chance.draw(setup[DEAL_KEY], index)
    tiles[hidden.SWAP_KEY] = chance.draw(setup[SWAP_KEY], index)
    tiles[hidden.DEALS] = tiles[hidden.SWAPS] = 0
    memory.start(sightings, setup[NEEDS_RECALL] == 1)
    bot_key, step, turns, moves, rounds = chance.draw(setup[BOT_KEY], index), 0, 0, 0, 0
    traced, standings[race.CHANGES], standings[race.TRAILED] = len(trace), 0, 0
    for place in range(SCORE + flat_rules[flat.PLAYERS]):
        record[place] = 0
    while rounds < setup[ROUNDS]:
        t.set_up(flat_rules, flat_state, rounds % flat_rules[flat.PLAYERS])
        hidden.settle(flat_rules, flat_state, tiles, sightings, t.NEEDS_SHUFFLE)
        rounds, standings[race.LEADER], moves_at_shuffle = rounds + 1, race.NOBODY, moves
        if own is not None:
            if setup[HAS_HOUSE_RULE]:
                flat_state[pending.EFFECTS] = 0
            own.begin_round(flat_state, step)
        next_luck = _luck(bot_key, step, lucks)
        # A chip that the last allowed move lands on may still be taken.
        while flat_state[flat.PHASE] == flat.COLLECT or (
            flat_state[flat.PHASE] == flat.UNCOVER and moves < setup[MAX_MOVES]
        ):
            # Luck is drawn a step early, so that the processor has it ready after a wrongly guessed branch.
            luck = next_luck
            next_luck = _luck(bot_key, step + 1, lucks)
            seat = flat_state[flat.PLAYER]
            if own is not None and setup[KIND + seat] == OWN:
                action = own.bot_action(flat_rules, flat_state, sightings, record, rounds, luck)
                if action == GIVEN_UP:
                    record[WINNERS], record[PROGRAM] = GIVEN_UP, seat
                    return
            elif tree is not None and setup[KIND + seat] == EXPERT:
                memory.recall(flat_rules, sightings, setup[RECALL + seat], recalled)
                look_ahead.plant(flat_rules, flat_state, recalled, sightings, plans[seat], tree[0])
                _tell_of_the_match(flat_rules, record, setup[ROUNDS] - rounds, tree[0])
                if not look_ahead.grow(flat_rules, plans[seat], tree, own, record):
                    record[WINNERS], record[PROGRAM] = GIVEN_UP, HOUSE_RULE
                    return
                once_in = expert.strays_once_in(flat_rules, plans[seat], moves - moves_at_shuffle)
                action = expert.choose(flat_rules, tree, 0 if luck % once_in else once_in, luck)
            else:
                action = _bot_action(flat_rules, flat_state, setup, sightings, recalled, luck, plans, policy)
            if step < traced:
                trace[step] = action
            if action < t.TAKE:
                t.walk(flat_rules, flat_state, action, hidden.reveal(tiles, sightings, action))
                if own is not None and setup[HAS_HOUSE_RULE]:
                    outcome = own.house_rule(flat_rules, flat_state, sightings, record)
                    if outcome == GIVEN_UP:
                        record[WINNERS], record[PROGRAM] = GIVEN_UP, HOUSE_RULE
                        return
                moves += 1
                landings[seat * flat.SPACES + flat_state[flat.POSITION + seat]] += 1
                if flat_rules[t.FORCED_COLLECT]:  # asked before the move, as after it would cost a sixth
                    flags = t.land(flat_rules, flat_state)
                    race.note_chips(flat_rules, flat_state, seat, standings)
                else:
                    flags = t.land(flat_rules, flat_state)
            else:
                flags = t.decide(flat_rules, flat_state, action)
                race.note_chips(flat_rules, flat_state, seat, standings)
            if own is not None:
                if setup[HAS_HOUSE_RULE] and flat_state[pending.EFFECTS]:
                    flags = pending.carry_out(flat_rules, flat_state, flags)
                own.note(flat_state, action, flags)
            hidden.settle(flat_rules, flat_state, tiles, sightings, flags)
            if flags & t.NEEDS_SHUFFLE:
                moves_at_shuffle = moves
            step += 1
            turns += flags & t.TURN_ENDED
        if flat_state[flat.PHASE] != flat.ROUND_OVER:
            break
        _score_round(flat_rules, flat_state, setup, record, rounds == setup[ROUNDS])
        step += 1  # `Game` counts going on to the next round as a step
    record[TURNS], record[MOVES], record[SHUFFLES] = turns, moves, tiles[hidden.DEALS] - rounds
    record[COMEBACK] = int(record[WINNERS] & standings[race.TRAILED] != 0)
    record[LEAD_CHANGES] = standings[race.CHANGES]
    if setup[ROUNDS] == 1:
        for seat in range(flat_rules[flat.PLAYERS]):
            record[SCORE + seat] = flat_state[flat.NUMBER + seat]


@jitable
def _tell_of_the_match(flat_rules: Ints, record: Ints, rounds_left: int, root: Ints) -> None:
    root[nodes.ROUNDS_LEFT] = rounds_left
    for seat in range(flat_rules[flat.PLAYERS]):
        root[nodes.TOTAL + seat] = record[SCORE + seat]


@jitable
def give_up(record: Ints, place: int) -> int:
    """Note at which of its places a compiled program stopped. The program returns the result."""
    record[PLACE] = place
    return GIVEN_UP


@jitable
def _luck(bot_key: int, step: int, lucks: Ints | None) -> int:
    if lucks is not None and step < DRAWN_AHEAD:
        luck: int = lucks[step]
        return luck
    return chance.draw(bot_key, step)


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
    # Where the plans or the policy are None, that bot is not compiled.
    if plans is not None and setup[KIND + seat] == PLANNER:
        return planner_action(flat_rules, flat_state, known, luck, plans[seat])
    if policy is not None and setup[KIND + seat] == PERFECT:
        return perfect_action(flat_rules, flat_state, known, luck, policy)
    return greedy_action(flat_rules, flat_state, known, luck)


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
