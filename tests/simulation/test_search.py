"""A search among many candidates."""

import itertools
import pickle
from statistics import mean, stdev

import pytest

import tiles_widget as tw
from tiles_widget.bots import Greedy, Planner, Random
from tiles_widget.support.progress import Progress

LENGTHS = [{"length": length} for length in (24, 8, 60, 16, 40)]
# The order of the tiles changes which game a seed gives, and no probability.
EQUALS = [{"tiles": tiles} for tiles in itertools.permutations(range(1, 7))][::18]


@pytest.mark.usefixtures("no_compiler")
@pytest.mark.parametrize(
    ("goal", "length"), [("short", 8), ("long", 60), (30, 16), (lambda results: results.mean_moves, 60)]
)
def test_each_goal_finds_its_board(goal, length):
    found = tw.search(iter(LENGTHS), goal=goal, games=20, top=2, seed=1)
    assert found.best == {"length": length} == LENGTHS[found.best_name]
    assert found.best_rules == tw.Rules(board=tw.Board(length))
    assert len(found.results) == 2


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_it_finds_a_planted_best_among_hundreds(seed):
    # Greedy against itself is nearly fair. The others give the first seat a better memory than the second.
    candidates = [{"players": [Greedy(3), Greedy(2)], **each} for each in EQUALS * 8]
    candidates.insert(211, {"players": [Greedy(2), Greedy(2)]})
    found = tw.search(candidates, games=20_000, levels=False, seed=seed)
    assert found.best_name == 211
    assert found.to_pandas().heats.value_counts(sort=False).tolist() == [6, 5, 10, 20, 40, 80, 160]


@pytest.mark.slow
def test_the_figures_of_a_winner_among_equals_are_unbiased_and_its_margins_hold():
    truth = tw.simulate(2, 1_000_000, seed="truth").mean_turns
    runs = [
        tw.search(
            EQUALS, goal=lambda results: results.mean_turns, games=100, levels=False, seed=seed, threads=1
        )
        for seed in range(200)
    ]
    winners = [run.to_pandas().iloc[0] for run in runs]
    turns = [winner.turns for winner in winners]
    # Reporting the best of the five winners' figures would add about 15 of these standard errors.
    assert mean(turns) == pytest.approx(truth, abs=3 * stdev(turns) / len(turns) ** 0.5)
    for margin in "turns_margin", "score_margin":
        assert 0.9 <= mean(float(abs(each.turns - truth) <= each[margin]) for each in winners) <= 0.99


@pytest.mark.usefixtures("no_compiler")
def test_a_seed_repeats_the_search_and_no_heat_plays_the_fresh_games(said):
    seeds = []

    def goal(results):
        seeds.append(results.seed)
        return results.mean_turns

    found = tw.search(LENGTHS, goal=goal, games=5, top=1, seed="7B")
    in_heats = seeds[: 5 + 3 + 2]
    assert len(set(in_heats)) == 3
    assert found.results[found.best_name].seed == "7B" not in in_heats
    assert repr(found) == repr(tw.search(LENGTHS, goal=goal, games=5, top=1, seed="7B"))
    assert "The luckiest of many candidates looks better than it is" in said(found)


@pytest.mark.usefixtures("no_compiler")
@pytest.mark.parametrize("goal", ["fair", "short", "long", 12])
def test_games_that_do_not_finish_win_nothing(goal, said):
    def stuck(move):
        move.positions[move.player] = 0
        move.again = True

    # Nobody wins a stuck game, so the seats are level, and it is stopped in its first turn.
    candidates = {
        "stuck": {"house_rule": stuck},
        "endless": {"length": 120},
        "lopsided": {"length": 8, "players": [Planner(), Random()]},
    }
    found = tw.search(candidates, goal=goal, games=4, max_moves=40, seed=1)
    assert found.best_name == "lopsided"
    assert "2 candidates were put last" in said(found)


@pytest.mark.usefixtures("no_compiler")
def test_unplayable_candidates_are_listed_with_their_causes(said):
    def broken(move):
        raise RuntimeError("no such luck")

    candidates = [
        {"tiles": (2, 4, 6)},
        tw.Rules(finishers=3),
        tw.Board(8),
        {"house_rule": broken},
        [Random()],
    ]
    found = tw.search(candidates, games=3, seed=1)
    causes = {0: "No move reaches chip 1", 1: "at least 3 players", 3: "no such luck", 4: "plays alone"}
    assert (found.best, list(found.unplayable)) == (tw.Board(8), list(causes))
    for name, cause in causes.items():
        assert cause in found.unplayable[name] == found.to_pandas().cause[name]
        assert cause in said(found)


@pytest.mark.usefixtures("no_compiler")
def test_every_unplayable_candidate_is_counted_under_the_table(said):
    found = tw.search([{"length": length} for length in range(8, 24)], games=2)
    assert "12 candidates could not be played" in said(found)
    assert "4 more, for other causes" in said(found)


@pytest.mark.usefixtures("no_compiler")
def test_a_winner_that_fails_in_its_fresh_games_gives_way_to_the_next():
    def goal(results):
        return 1 / (results.seed != 1 or results.rules.ring.length != 8) - results.mean_turns

    found = tw.search(LENGTHS, goal=goal, games=10, top=2, seed=1)
    assert (found.best, len(found.results)) == ({"length": 16}, 2)
    assert "ZeroDivisionError" in found.unplayable[1]


@pytest.mark.usefixtures("no_compiler")
def test_an_interrupt_at_any_moment_keeps_the_leaders(monkeypatch, said):
    def stopped_at(moment):
        moments = itertools.count()

        def press_stop(*_):
            if next(moments) == moment:
                raise KeyboardInterrupt

        monkeypatch.setattr(Progress, "advance", press_stop)
        found = tw.search([{"length": 8}] * 4, games=4, top=1, seed=1, threads=1)
        return found if next(moments) > moment else None

    stopped = list(itertools.takewhile(bool, map(stopped_at, itertools.count(1))))
    assert all(found.results[found.best_name].seed == 1 for found in stopped)
    assert all(len(found.to_pandas()) == 4 for found in stopped)
    assert all("nterrupted" in said(found) or found.games == 4 for found in stopped)
    assert "only the leaders so far. 3 candidates were not tried." in said(stopped[0])
    assert "interrupted" in stopped[0].plot().get_suptitle()


@pytest.mark.usefixtures("no_compiler")
def test_in_a_browser_the_heats_end_by_themselves_and_the_games_are_few(monkeypatch, said):
    monkeypatch.setattr("tiles_widget.simulation.elimination._MOST_SECONDS", 1e-9)
    found = tw.search([{"length": 8}] * 3, levels=False, seed=1)
    assert found.games == 400
    assert "In a browser, the heats end" in said(found)
    assert "2 candidates were not tried" in said(found)


@pytest.mark.usefixtures("no_compiler")
def test_the_table_speaks_portuguese_keeps_text_as_text_and_pickles(said):
    candidates = {"<b>um</b>": tw.Board(8), "dois": tw.Board(12), "<b>três</b>": {"length": 9}}
    found = tw.search(candidates, goal=lambda results: -results.mean_turns, games=40, seed=1, lang="pt-BR")
    assert "jogos novos" in said(found)
    assert not {"games", "candidates", "Score", "must"} & set(said(found).split())
    assert "<b>" not in found._repr_html_()
    assert repr(pickle.loads(pickle.dumps(found))) == repr(found)


@pytest.mark.usefixtures("no_compiler")
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"candidates": []}, "no candidates"),
        ({"candidates": tw.Rules()}, "must be a list"),
        ({"candidates": itertools.repeat({})}, "at most 10000"),
        ({"candidates": ["corners"]}, "A variant must be"),
        ({"candidates": [{"tile": (1, 2)}]}, "Did you mean 'tiles'"),
        ({"candidates": (tw.Board(length) for length in (8, 9))}, "Candidate 2 could not be made"),
        ({"candidates": [{"length": 9}, {"length": 10}]}, "None of the candidates"),
        ({"goal": "fiar"}, "Did you mean 'fair'"),
        ({"goal": 0}, "goal must be"),
        ({"goal": float("nan")}, "goal must be"),
        ({"goal": lambda results: results.win_rates[:0]}, "must return a finite number"),
        ({"goal": lambda results: results.turns}, "AttributeError"),
        ({"players": 1}, "^Whoever plays alone"),
        ({"players": ["Ana", Random()]}, "Only bots"),
        ({"top": 21}, "top must be"),
        ({"games": 0}, "games must be"),
        ({"threads": 0}, "^threads must be"),
        ({"rounds": 0}, "^rounds must be"),
        ({"rules": "corners"}, "Rules"),
    ],
)
def test_bad_input_is_refused_with_the_reason(arguments, words):
    with pytest.raises(tw.TilesError, match=words):
        tw.search(**{"candidates": LENGTHS[:2], "games": 2, **arguments})
