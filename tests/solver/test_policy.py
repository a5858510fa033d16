"""The policy as `Perfect` plays it, and a plain twin of the way that it is read."""

import statistics
from bisect import bisect_right

import numpy as np
import pytest
from solver_support import TINY, VARIANTS

import tiles_widget as tw
from tiles_widget.bots import Perfect
from tiles_widget.bots.simple import greedy_action
from tiles_widget.engine import flat
from tiles_widget.engine.chance import below
from tiles_widget.engine.memory import known_tiles
from tiles_widget.engine.state import ACTIONS
from tiles_widget.solver import jobs, policy
from tiles_widget.solver.layout import NONE

REPEATED_TILES = [TINY.replace(tiles=(2, 1, 1, 3, 1), extra_move="optional"), TINY.replace(tiles=(3, 3, 1))]


def plain_knowledge(layout, known, on_view):
    """Start from a fresh shuffle, find each known tile, and then lift the one on view again."""
    tiles, lists = layout.rules.tiles, layout.knowledge
    seen = 0
    for number in known:
        # Finding one changes nothing if it was already known by deduction.
        if number and lists.found[seen][tiles.index(number)] != NONE:
            seen = bisect_right(lists.first, lists.found[seen][tiles.index(number)]) - 1
    return lists.again[seen][tiles.index(on_view)] if on_view else 0


def plain_choice(solved, seen):
    layout, flat_state = solved.layout, seen.flat_state
    starts = seen.rules.ring.starts(seen.players)
    spaces = [(space - start) % layout.length for space, start in zip(seen.positions, starts, strict=True)]
    hands = [sum(2 ** (int(digit) - 1) for digit in str(number) if digit != "0") for number in seen.numbers]
    mover, side = seen.player, min(seen.player, layout.sides - 1)

    streak = flat_state[flat.STREAK] if seen.rules.reshuffle_after else 0
    if seen.phase == "collect":
        stage = 3 * streak + 2 if flat_state[flat.AGAIN] else 2
    else:
        stage = 3 * streak + 1 if "stop" in seen.legal_actions() else 3 * streak
    station_of = np.frombuffer(layout.header, "<u2")[policy.STATION_OF :].reshape(
        layout.sides, -1, layout.length
    )
    station = station_of[side, stage, spaces[mover]]
    knowledge = plain_knowledge(layout, known_tiles(seen), flat_state[flat.SHOWN])

    choices, sizes = solved.policy[len(layout.header) :], (layout.knowledge_count, layout.stations)
    if seen.players == 1:
        return choices.reshape(15, *sizes)[hands[0], knowledge, station]
    choices = choices.reshape(layout.sides, 15, 15, *sizes, layout.length)
    return choices[side, hands[mover], hands[1 - mover], knowledge, station, spaces[1 - mover]]


def plain_perfect_action(solved, seen):
    choice, known = plain_choice(solved, seen), known_tiles(seen)
    if choice == policy.ANY:
        return ACTIONS[greedy_action(seen.flat_rules, seen.flat_state, known, seen.luck)]
    if seen.phase == "collect":
        return "take" if choice == policy.TAKE else "leave"
    if choice == policy.DECLINE:
        return "stop"
    capped = {slot: number for slot, number in zip(seen.rules.slots, known, strict=True) if slot != seen.free}
    caps = [slot for slot, number in capped.items() if number == 0]
    if choice != policy.UNSEEN:
        wanted = seen.rules.tiles[choice - policy.KNOWN]
        caps = [slot for slot, number in capped.items() if number == wanted] or caps
    return caps[below(seen.luck, len(caps))]


@pytest.mark.parametrize("players", [1, pytest.param(2, marks=pytest.mark.slow)])
@pytest.mark.parametrize("rules", VARIANTS + REPEATED_TILES, ids=repr)
def test_perfect_action_agrees_with_its_plain_twin(rules, players):
    solved, compared = jobs.job_for(rules, players).finish(), []

    def wanderer(seen):
        action = policy.perfect_action(
            seen.flat_rules, seen.flat_state, known_tiles(seen), seen.luck, solved.policy
        )
        compared.append((ACTIONS[action], plain_perfect_action(solved, seen)))
        return seen.choice(seen.legal_actions())

    for _ in played([wanderer] * players, rules, 15 * players):
        assert [pair for pair in compared if pair[0] != pair[1]] == []
    assert len(compared) > 100


def played(players, rules, games):
    for seed in range(games):
        game = tw.Game(players, rules, seed=seed)
        while game.bot and game.step < 400:
            game.play_bot()
        yield game


@pytest.mark.slow
@pytest.mark.parametrize("target", [None, 4321])
def test_perfect_takes_the_expected_turns_alone(target):
    games = list(played([Perfect(target)], tw.Rules(), 400))
    turns = [game.at(game.step).turns for game in games]
    error = statistics.stdev(turns) / len(turns) ** 0.5
    assert statistics.mean(turns) == pytest.approx(tw.solve(target=target).expected_turns, abs=3 * error)
    assert all(game.state.winners for game in games)
    assert not target or {game.state.numbers for game in games} == {(target,)}


@pytest.mark.slow
def test_perfect_wins_what_it_is_guaranteed():
    first, second = tw.solve(TINY, players=2).win_chances
    winners = [game.state.winners for game in played([Perfect(), Perfect()], TINY, 400)]
    assert winners.count((0,)) / 400 == pytest.approx(first, abs=0.075)
    assert winners.count((1,)) / 400 == pytest.approx(second, abs=0.075)
    against_greedy = [game.state.winners for game in played([tw.bots.Greedy(), Perfect()], TINY, 200)]
    assert against_greedy.count((1,)) / 200 > second


@pytest.mark.slow
@pytest.mark.parametrize("rules", VARIANTS[3:5], ids=repr)
def test_perfect_turns_a_sure_win_into_a_win_however_long_the_rival_stalls(rules):
    solution, sure = tw.solve(rules, players=2), 0
    for game in played([Perfect(), Perfect()], rules, 30):
        for seat, chance in enumerate(solution.value(game.observation(step=min(6, game.step)))):
            if chance == 1:
                sure += 1
                assert game.state.winners == (seat,)
    assert sure


@pytest.mark.slow
def test_the_policy_is_read_only_bytes():
    policy = Perfect().policy(TINY, 2)
    assert (policy.dtype, policy.ndim, policy.flags.writeable) == (np.uint8, 1, False)
