"""Comparisons and searches at every level of skill, and whether a game is fun."""

import pickle
from itertools import pairwise

import pytest

import tiles_widget as tw
from tiles_widget.bots import Expert, Greedy, Planner, Random
from tiles_widget.simulation import searching
from tiles_widget.simulation.fairness import fair_for_whom
from tiles_widget.simulation.series import Series
from tiles_widget.support.margins import Figure

RINGS = {"eight": tw.Board(8), "twelve": tw.Board(12)}
DISAGREEMENT = (
    "corners – The levels disagree. Starting makes little difference among beginners, and is a handicap"
)


def words(report):
    return " ".join(repr(report).split())


def race_by_hand(game):
    trailed, changes, leaders = set(), 0, {}
    for step in range(game.step + 1):
        state = game.at(step).state
        chips = [len(taken) for taken in state.taken]
        trailed |= {seat for seat, count in enumerate(chips) if count <= max(chips) - 2}
        if chips.count(max(chips)) == 1:
            leaders.setdefault(state.round, []).append(chips.index(max(chips)))
    changes = sum(one != other for seats in leaders.values() for one, other in pairwise(seats))
    return bool(trailed & set(game.state.winners)), changes


@pytest.mark.parametrize(("players", "rounds", "finishers"), [(2, 1, 1), (4, 1, 1), (3, 2, 2)])
@pytest.mark.parametrize("collect", ["optional", "forced"])
def test_comebacks_and_changes_of_lead_are_those_of_the_games(players, rounds, finishers, collect):
    rules = tw.Rules(board=tw.Board(12), finishers=finishers, collect=collect)
    results = tw.simulate([Greedy(1)] * players, 60, rules, rounds=rounds, seed=1)
    comebacks, changes = zip(*(race_by_hand(results.game(index)) for index in range(60)), strict=True)
    assert 0 < results.comebacks == pytest.approx(sum(comebacks) / 60)
    assert 0 < results.mean_lead_changes == pytest.approx(sum(changes) / 60)
    assert results.to_pandas().lead_changes.tolist() == list(changes)
    assert f"Comebacks from two chips behind {results.comebacks:.1%} (" in words(results)


def test_alone_there_is_no_race():
    results = tw.simulate(1, 50)
    assert (results.comebacks, results.mean_lead_changes, "Comebacks" in repr(results)) == (0, 0, False)
    with pytest.raises(tw.TilesError, match='"comebacks" needs two players'):
        tw.search(RINGS, 1, "comebacks", 20)


@pytest.mark.parametrize("goal", ["comebacks", "lead_changes"])
def test_a_search_finds_that_catching_up_is_more_fun(goal):
    candidates = {"usual": tw.Rules(), "catch up": tw.Rules(house_rule=tw.house_rules.catch_up)}
    found = tw.search(candidates, [Greedy()] * 2, goal, 20_000, levels=False, seed=1)
    assert found.best_name == "catch up" and "Changes of lead" in repr(found)
    assert "Greedy bot chooses moves without allowing for this rule (House rule: catch_up)." in words(found)


def test_the_corners_board_at_every_level():
    boards = {"home": tw.Rules(), "corners": tw.Rules(board="corners")}
    comparison = tw.compare(boards, games=20_000, seed=1)
    assert comparison.win_rates == tw.compare(boards, games=20_000, seed=1, levels=False).win_rates
    by_level = {level: results["corners"] for level, results in comparison.levels.items()}
    assert [each.players[0] for each in by_level.values()] == [Greedy(2), Planner(), Expert()]
    assert [each.games for each in by_level.values()] == [20_000, 20_000, 200]
    assert by_level["good"].win_rates[0] == pytest.approx(0.464, abs=0.01)
    assert (
        words(comparison).startswith("At each level")
        and DISAGREEMENT in words(comparison)
        and "Best play" not in repr(comparison)
    )
    assert "49.5%" in repr(comparison.solve()) and repr(pickle.loads(pickle.dumps(comparison))) == repr(
        comparison
    )


def test_levels_that_agree_get_no_sentence():
    # With one number on the tiles, no choice matters.
    variants = [{"tiles": (1, 1)}, {"tiles": (1, 1, 1)}]
    assert "disagree" not in repr(
        tw.compare(variants, games=200, rules=tw.Rules(board=tw.Board(8, [])), seed=1)
    )


@pytest.mark.parametrize(
    ("shares", "players", "said"),
    [
        ([(0.56, 0.01), (0.58, 0.01)], 2, "Starting is an advantage among beginners and among good players."),
        (
            [(0.55, 0.01), (0.70, 0.01)],
            2,
            "The levels disagree. Starting is an advantage among beginners and",
        ),
        (
            [(0.519, 0.01), (0.521, 0.01)],
            2,
            "Starting makes little difference among beginners, and is an advantage",
        ),
        (
            [(0.34, 0.01), (0.60, 0.3)],
            3,
            "Starting makes little difference among beginners. There are too few games to tell among good",
        ),
        (
            [(0.492, 0.038), (0.5, 0.3)],
            2,
            "It is too close to call among beginners: the starter is within 5 points",
        ),
    ],
)
def test_for_whom_it_is_fair(shares, players, said):
    figures = {level: Figure(*share) for level, share in zip(("beginners", "good"), shares, strict=True)}
    assert fair_for_whom(figures, players, "en").startswith(said)


def test_bots_are_compared_at_no_other_level():
    assert tw.compare([[Greedy()] * 2, [Random()] * 2], games=50).levels == {}


def test_the_solver_says_which_variants_it_cannot_solve():
    variants = {"small": tw.Rules(board=tw.Board(8)), "swaps": tw.Rules(secret_swaps=1)}
    said = words(tw.compare(variants, 1, 50, levels=False).solve())
    assert (
        f"{tw.solve(variants['small']).expected_turns:.2f}" in said and "No exact figure for swaps." in said
    )
    with pytest.raises(tw.TilesError, match="only games of one round"):
        tw.compare(RINGS, games=50, rounds=2, levels=False).solve()


def test_a_rule_that_cannot_be_compiled_leaves_the_experts_out_and_says_so():
    def divides(move):
        move.again = move.number / 2 == 3 or None

    comparison = tw.compare([tw.Rules(), tw.Rules(house_rule=divides)], games=30, lang="pt-BR")
    assert list(comparison.levels) == ["beginners", "good"] and "ficaram de fora" in words(comparison)


def test_an_interrupt_among_the_experts_keeps_the_rest(monkeypatch):
    begin = Series.begin

    def stopped(series, *arguments):
        if series.has_expert:
            raise KeyboardInterrupt
        return begin(series, *arguments)

    monkeypatch.setattr(Series, "begin", stopped)
    comparison = tw.compare(RINGS, games=100, threads=1)
    assert list(comparison.levels) == ["beginners", "good"] and "not every level" in words(comparison)


def test_the_winners_of_a_search_are_tried_at_every_level():
    found = tw.search([tw.Board(length) for length in (8, 12, 16)], games=300, top=2, seed=1)
    assert [list(results) for results in found.levels.values()] == [list(found.results)] * 3
    assert "Experts" in repr(found) and "Nearest to fair over all" in words(found)


def test_a_search_among_experts_screens_with_planners(monkeypatch):
    play, played = searching.play_variants, []

    def noted(variants, games, *arguments, **options):
        played.append((type(variants[0].players[0]), games))
        return play(variants, games, *arguments, **options)

    monkeypatch.setattr(searching, "play_variants", noted)
    boards = [tw.Board(8, [space]) for space in range(8)]
    found = tw.search(boards, [Expert()] * 2, games=20, top=1, levels=False, seed=1)
    assert [kind for kind, games in played if games > 1] == [Planner] * (8 + 4) + [Expert] * (2 + 1)
    assert "Planners stood in" in words(found)


def test_the_heat_map_of_an_interrupted_run_says_so(monkeypatch):
    begin = Series.begin

    def stopped(series, start, *arguments):
        if start:
            raise KeyboardInterrupt
        return begin(series, start, *arguments)

    monkeypatch.setattr(Series, "begin", stopped)
    assert "Interrupted after 64 of 5,000 games" in words(tw.simulate(2, 5000, threads=1).landings)
