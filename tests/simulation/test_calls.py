"""What `simulate`, `compare`, `sweep` and `tournament` take, and what they refuse."""

import itertools

import numpy as np
import pytest

import tiles_widget as tw
from tiles_widget.bots import Greedy, Perfect, Random


@pytest.mark.slow
def test_check_values():
    results = tw.simulate([Random(), Random()], games=1_000_000, seed=1)
    # The check values are rounded, and come from a sample too: allow for both.
    assert results.win_rates[0] == pytest.approx(0.511, abs=0.002)
    assert results.mean_turns == pytest.approx(53.1, abs=0.13)
    assert results.mean_moves == pytest.approx(74.4, abs=0.16)
    assert results.mean_shuffles == pytest.approx(0.58, abs=0.008)
    assert (results.engine, results.unfinished) == ("compiled", 0)


@pytest.mark.usefixtures("no_compiler")
def test_variants_in_a_list_name_themselves():
    comparison = tw.compare([tw.Rules(), tw.Rules(finishers=2), [Greedy(2), Random()]], games=5)
    assert list(comparison) == ["default rules", "Rules(finishers=2)", "Greedy(memory=2) × Random()"]


@pytest.mark.usefixtures("no_compiler")
def test_sweeps_of_players_rounds_and_tiles():
    assert tw.sweep("players", [1, 3], [Greedy(), Random()], 5)[3].players == (Greedy(), Random(), Greedy())
    assert tw.sweep("rounds", [1, 3], games=5)[3].game(0).rounds == 3
    swept = tw.sweep("tiles", [[1, 2, 3], [1, 2, 4]], games=5, rules=tw.Rules(finishers=2))
    assert swept[[1, 2, 4]].rules == tw.Rules(tiles=(1, 2, 4), finishers=2)


@pytest.mark.usefixtures("no_compiler")
def test_a_sweep_of_length_keeps_the_rest_of_the_board():
    def ring(board, length):
        swept = tw.sweep("length", [length, 120], games=1, rules=tw.Rules(board=board, finishers=2))
        assert swept[length].rules.finishers == 2
        return swept[length].rules.ring

    chips = {1: 1, 2: 2, 3: -2, 4: -1}
    assert ring("home", 40) == tw.Board(40)
    assert ring("corners", 12) == tw.Board(12, chips={1: 3, 2: 6, 3: 9, 4: 0})
    assert ring(tw.Board(20, [1, 4, 15], chips), 12) == tw.Board(12, [1, 4], chips)
    assert ring(tw.Board(20, [1, 4, 15], chips), 24) == tw.Board(24, [1, 4, 15], chips)


@pytest.mark.usefixtures("no_compiler")
def test_sweeps_of_yellow_and_chips_keep_the_rest_of_the_board():
    chips, others = {1: 1, 2: 2, 3: -2, 4: -1}, {4: 4, 3: 3, 2: 2, 1: 1}
    rules = tw.Rules(board=tw.Board(12, [3], chips))
    swept = tw.sweep("yellow", [[], [5, 2], range(1, 12, 4)], games=1, rules=rules)
    assert list(swept) == [(), (2, 5), (1, 5, 9)]
    assert swept[[5, 2]].rules.ring == tw.Board(12, [2, 5], chips)
    assert tw.sweep("chips", [chips, others], games=1, rules=rules)[others].rules.ring == tw.Board(
        12, [3], others
    )


@pytest.mark.usefixtures("no_compiler")
def test_a_board_or_a_dict_of_options_changes_the_usual_rules():
    usual = tw.Rules(finishers=2)
    comparison = tw.compare([tw.Board(12), {"tiles": [1, 2, 3], "length": 16}], games=1, rules=usual)
    assert [comparison[name].rules for name in comparison] == [
        usual.replace(board=tw.Board(12)),
        usual.replace(board=tw.Board(16), tiles=(1, 2, 3)),
    ]


@pytest.mark.usefixtures("no_compiler")
def test_numpy_arrays_and_numbers_do_as_well_as_lists():
    bots, how = [Greedy(), Random()], {"games": 5, "seed": 1}
    as_numpy = {"games": np.float64(5), "seed": np.int64(1), "rounds": np.uint8(1), "max_moves": 2e3}
    pairs = [
        (tw.simulate(np.array(bots), **as_numpy), tw.simulate(bots, **how)),
        (tw.simulate(np.array(2), **as_numpy), tw.simulate(2, **how)),
        (tw.compare(np.array([bots, bots[::-1]]), **as_numpy), tw.compare([bots, bots[::-1]], **how)),
        (tw.compare(np.array([tw.Rules()] * 2), **as_numpy), tw.compare([tw.Rules()] * 2, **how)),
        (
            tw.sweep("memory", np.arange(2), np.array(bots), **as_numpy),
            tw.sweep("memory", [0, 1], bots, **how),
        ),
        (tw.tournament(np.array(bots), seats=np.int8(2), **as_numpy), tw.tournament(bots, **how)),
    ]
    for given, plain in pairs:
        assert repr(given) == repr(plain)
    tiles = np.array([[1, 2, 3], [1, 2, 4]])
    assert tw.sweep("tiles", tiles, **how)[tiles[1]].rules.tiles == (1, 2, 4)


@pytest.mark.usefixtures("no_compiler")
@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: tw.simulate(["Ana", Random()]), "Only bots"),
        (lambda: tw.simulate([Random]), "with the brackets"),
        (lambda: tw.simulate(games=0), "games must be a whole number from 1 to 50000000"),
        (lambda: tw.simulate(games=10**9), "games must be"),
        (lambda: tw.simulate(games=2.5), "games must be"),
        (lambda: tw.simulate(threads=0), "threads must be"),
        (lambda: tw.simulate(max_moves=10**6), "max_moves must be"),
        (lambda: tw.simulate(seed="x" * 195), "seed must be"),
        (lambda: tw.simulate(executor="dask"), "get_executor"),
        (lambda: tw.simulate(rules=tw.Rules(finishers=3)), "at least 3 players"),
        (lambda: tw.simulate([Perfect(), Random()], rules=tw.Rules(secret_swaps=1)), "swaps"),
        (lambda: tw.simulate(2, 5).game(5), "from 0 to 4"),
        (lambda: tw.compare([tw.Rules()]), "from 2 to 100"),
        (lambda: tw.compare([tw.Rules(), "corners"]), "A variant must be"),
        (lambda: tw.compare([{}, {"rule": None}]), "Did you mean 'rules'"),
        (lambda: tw.sweep("reshufle_after", [1, 2]), "Did you mean 'reshuffle_after'"),
        (lambda: tw.sweep("memory", [1, 2]), r"Random\(\) has no memory"),
        (lambda: tw.sweep("length", [12, 14]), "12 or 16"),
        (lambda: tw.sweep("yellow", [1, 2]), "yellow must be a list"),
        (lambda: tw.sweep("yellow", [[1], [28]]), "from 0 to 27"),
        (lambda: tw.sweep("yellow", [[1, 2], [2, 1]]), "twice"),
        (lambda: tw.sweep("finishers", [1, 1]), "twice"),
        (lambda: tw.sweep("finishers", itertools.count(1)), "from 2 to 100"),
        (lambda: tw.sweep("finishers", [1, 2], games=5)[3], "no variant 3"),
        (lambda: tw.tournament([Random(), Greedy()], seats=3), "seats must be"),
        (lambda: tw.tournament([Random()] * 8, seats=4), "1680 seatings"),
    ],
)
def test_bad_input_is_refused_with_the_reason(call, words):
    with pytest.raises(tw.TilesError, match=words):
        call()


@pytest.mark.usefixtures("no_compiler")
def test_a_sweep_keeps_jumps_and_can_vary_them():
    rules = tw.Rules(board=tw.Board(jumps={4: 12}))
    assert tw.sweep("length", [28, 32], games=2, rules=rules)[32].rules.ring.jumps == {4: 12}
    assert "saltos: 4 → 12" in repr(tw.sweep("jumps", [{}, {4: 12}], games=2, lang="pt-BR"))
