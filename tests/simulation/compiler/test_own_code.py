"""A user's bots and house rules play the same games in the model, in the plain loop and compiled."""

import multiprocessing
import pickle
import runpy
import threading
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest
import teachers_code as code

import tiles_widget as tw
from tiles_widget.bots import Greedy, Perfect, Planner, Random
from tiles_widget.engine import flat
from tiles_widget.engine.state import ACTIONS
from tiles_widget.simulation import interpreted, loop, variants
from tiles_widget.simulation.series import Series, record_of
from tiles_widget.support.errors import CodeError, code_name

UNUSUAL = {"tiles": (1, 1, 2, 3, 5, 6, -2), "secret_swaps": 1, "extra_move": "optional", "finishers": 2}


def both_series(own):
    """Under the usual rules, and under others with more players and rounds."""
    for options, others, rounds in (({}, [Random()], 1), (UNUSUAL, [Greedy(2), Planner()], 2)):
        if own in code.BOTS:
            yield Series((own, *others), tw.Rules(**options), rounds, 400, seed=1)
        else:
            yield Series((Greedy(), *others), tw.Rules(**options, house_rule=own), rounds, 400, seed=1)


def assert_as_the_model_plays(series, index):
    game = series.game(index)
    steps = [game.at(step) for step in range(1, game.step + 1)]
    trace = np.full(len(steps), ACTIONS.index("next_round"), np.int64)
    played = series.play(index, 1, trace=trace)
    assert [ACTIONS[action] for action in trace] == [step.action for step in steps]
    assert played.records[0].tolist() == record_of(game)
    ends = Counter(
        step.player * flat.SPACES + step.state.positions[step.player] for step in steps if step.number
    )
    assert {place: count for place, count in enumerate(played.landings) if count} == ends


@pytest.fixture
def always_compile(monkeypatch):
    monkeypatch.setattr(variants, "WORTH_COMPILING", 0)


@pytest.mark.parametrize("own", code.RULES + code.BOTS, ids=code_name)
def test_the_plain_loop_gives_a_function_just_what_a_game_does(own):
    for series in both_series(own):
        assert_as_the_model_plays(series, 3)


def skips_and_shuffles(move):
    move.skips[move.player] = move.number == 1
    move.shuffle = move.number == 2


@pytest.mark.parametrize(
    "options", [{}, {"collect": "forced"}, UNUSUAL, UNUSUAL | {"house_rule": skips_and_shuffles}]
)
def test_each_observation_of_the_plain_loop_is_the_games_own_and_stays_so(options):
    kept = []

    def keeps_them(seen):
        kept.append(seen)
        seen.remembered.clear()
        seen.chips[0].clear()
        return seen.choice(seen.legal_actions())

    def all_that_is_in(seen):
        fields = {name: getattr(seen, name) for name in dir(seen) if name[0] != "_" and name != "where"}
        plain = {name: repr(value) for name, value in fields.items() if not callable(value)}
        return plain | {"legal": seen.legal_actions()}

    series = Series((keeps_them, Random(), keeps_them), tw.Rules(**options), 2, 400, seed=2, lang="pt-BR")
    series.play(0, 2)
    from_the_loop = kept[:]
    kept.clear()
    for index in range(2):
        series.game(index)
    for one, other in zip(from_the_loop, kept, strict=True):
        assert all_that_is_in(one) == all_that_is_in(other)
    assert pickle.loads(pickle.dumps(from_the_loop[-1])).chips == kept[-1].chips
    assert from_the_loop == kept


def test_luck_that_is_drawn_ahead_is_that_of_each_game_of_a_long_stretch():
    series = Series((Random(), Random()), tw.Rules(house_rule=skips_and_shuffles), 1, 400, seed=4)
    first, together = 10**7, interpreted._GAMES_DRAWN_TOGETHER
    records = series.play(first, together + 20).records
    for game in (0, together - 1, together, together + 19, records[:, loop.MOVES].argmax()):
        assert records[game].tolist() == record_of(series.game(first + game))
    assert records[:, loop.MOVES].max() > loop.DRAWN_AHEAD


def test_a_failure_in_a_later_round_names_the_step_that_a_game_does():
    def tires(seen):
        return "rest" if seen.round == 2 and seen.shown else seen.choice(seen.legal_actions())

    series = Series((tires, Random()), tw.Rules(), 2, 4000, seed=1)
    with pytest.raises(CodeError) as from_the_loop:
        series.play(0, 1)
    with pytest.raises(CodeError) as from_the_game:
        series.game(0)
    assert str(from_the_loop.value) == str(from_the_game.value)


@pytest.mark.slow
@pytest.mark.parametrize("own", code.RULES + code.BOTS + code.GIVING_UP, ids=code_name)
def test_compiled_it_plays_the_very_same_games(own):
    for plain in both_series(own):
        series = plain.translated()
        assert series.compiled, series.obstacles
        assert_as_the_model_plays(series, 5)
        compiled, interpreted = series.play(0, 40), plain.play(0, 40)
        assert (compiled.records == interpreted.records).all()
        assert (compiled.landings == interpreted.landings).all()
        assert bool(compiled.given_up) == (own in code.GIVING_UP)


@pytest.mark.slow
def test_compiled_beside_perfect_a_bot_plays_the_very_same_games():
    series = Series((code.aims_at_chips, Perfect()), tw.Rules(), 1, 400, seed=1).translated()
    assert series.compiled
    for index in range(5):
        assert_as_the_model_plays(series, index)


@pytest.mark.slow
@pytest.mark.usefixtures("always_compile")
@pytest.mark.parametrize("rule", code.RAISING, ids=code_name)
def test_an_error_is_the_one_that_a_game_gives(rule):
    series = Series((Random(), Random()), tw.Rules(house_rule=rule), 1, 2000, seed=1)
    assert series.translated().compiled
    with pytest.raises(tw.TilesError) as in_the_model:
        [series.game(index) for index in range(50)]
    with pytest.raises(tw.TilesError) as compiled:
        tw.simulate(2, 50, series.rules, seed=1)
    assert str(compiled.value) == str(in_the_model.value)
    assert type(compiled.value.__cause__) is type(in_the_model.value.__cause__)


@pytest.mark.slow
@pytest.mark.usefixtures("always_compile")
def test_a_bot_that_breaks_the_rules_is_named_and_one_that_spells_freely_is_obeyed(said):
    def clumsy(seen):
        return seen.free

    def casual(seen):
        small = {"A": "a", "B": "b ", "C": "C", "D": "d", "E": "e", "F": "f"}
        return " Take" if seen.phase == "collect" else small[seen.choice(seen.legal_actions())]

    with pytest.raises(tw.TilesError, match=r"Game 0 .* clumsy chose 'A' at step 0 \(round 1"):
        tw.simulate([clumsy], 3)
    results = tw.simulate([casual], 5, seed=1)
    assert results.to_pandas().equals(tw.simulate(1, 5, seed=1).to_pandas())
    assert results.engine == "compiled" and "slower" not in said(results)


@pytest.mark.usefixtures("always_compile")
@pytest.mark.parametrize("rule", code.NOT_COMPILED, ids=code_name)
def test_what_cannot_be_compiled_runs_and_its_line_is_named(rule, said):
    results = tw.simulate(2, 2, tw.Rules(house_rule=rule), seed=1)
    assert results.engine == "interpreted"
    assert "could not be compiled" in said(results) and "# here" in said(results)


def test_the_part_of_a_line_that_cannot_be_compiled_is_named(said):
    def halves(move):
        move.again = move.number / 2 > 2 or None

    def prints(move):
        print(end="")

    assert "in the way is: move.number / 2" in said(tw.simulate(2, 2, tw.Rules(house_rule=halves)))
    assert "in the way" not in said(tw.simulate(2, 2, tw.Rules(house_rule=prints)))


def test_a_bot_can_print_where_it_is():
    assert str(tw.Game().observation().where).startswith("round 1")


@pytest.mark.usefixtures("always_compile")
def test_a_function_is_called_once_for_each_move_and_in_order(monkeypatch):
    monkeypatch.setattr(code, "LOG", [])
    results = tw.simulate(2, 5, tw.Rules(house_rule=code.keeps_a_list), seed=1)
    kept, games = code.LOG[:], [results.game(index) for index in range(5)]
    numbers = [game.at(step).number for game in games for step in range(game.step + 1)]
    assert kept == [number for number in numbers if number]


@pytest.mark.slow
@pytest.mark.usefixtures("always_compile")
def test_nothing_stale_is_served(tmp_path, monkeypatch):
    def turns(rule):
        rules = tw.Rules(house_rule=rule)
        results = tw.simulate(2, 30, rules, seed=1)
        assert (results._run.records == Series((Random(),) * 2, rules, 1, 2000, 1).play(0, 30).records).all()
        return results.engine, results.mean_turns

    before = turns(code.snakes)
    monkeypatch.setitem(code.SNAKES, 5, 27)
    assert turns(code.snakes) != before
    before = turns(code.primes_end_the_turn)
    monkeypatch.setattr(code, "is_prime", lambda number: number < 9)
    assert turns(code.primes_end_the_turn) != before

    file = tmp_path / "ours.py"
    file.write_text("def rule(move):\n    move.again = move.number == 6\n")
    first = runpy.run_path(str(file))["rule"]
    file.write_text("def rule(move):\n    move.again = move.number >= 5 \n")
    second = runpy.run_path(str(file))["rule"]
    assert (turns(first)[0], turns(second)[0]) == ("interpreted", "compiled")


def test_a_function_with_no_source_runs_and_says_why(said):
    space = {}
    exec("def typed_in(move):\n    pass", space)
    assert "typed_in could not be compiled" in said(tw.simulate(2, 2, tw.Rules(house_rule=space["typed_in"])))


def test_a_small_run_does_not_wait_for_the_compiler(said):
    results = tw.simulate([lambda seen: seen.legal_actions()[12_345 * 0]], 2, seed=1)
    assert results.engine == "interpreted" and "slower" not in said(results)


@pytest.mark.slow
def test_a_run_of_the_usual_size_is_compiled():
    results = tw.simulate([code.aims_at_chips, Random()], rules=tw.Rules(house_rule=code.snakes), seed=1)
    assert (results.engine, results.games) == ("compiled", 100_000)
    assert results.game(99_999).state.phase == "game_over"


@pytest.mark.slow
def test_workers_that_cannot_be_given_a_cells_bot_say_what_to_use():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert tw.simulate([code.careful], 3, seed=1, executor=pool).games == 3
        with pytest.raises(tw.TilesError, match="Leave out executor="):
            tw.simulate([lambda seen: seen.legal_actions()[0]], 3, executor=pool)


@pytest.mark.slow
def test_a_search_with_a_house_rule_is_compiled():
    def five_goes_again(move):
        move.again = move.number == 5 or None

    candidates = [tw.Rules(house_rule=five_goes_again, reshuffle_after=count) for count in (1, 2, 3)]
    assert "slower" not in repr(
        found := tw.search(candidates, 2, levels=False, seed=1)
    ) and "100,000" in repr(found)


@pytest.mark.slow
@pytest.mark.usefixtures("always_compile")
def test_a_game_that_is_given_up_is_played_where_stop_can_reach_it(monkeypatch):
    def never_ends(move):
        while move.number == 6:
            move.again = True

    def press_stop(*_):
        assert threading.current_thread() is threading.main_thread()
        raise KeyboardInterrupt

    monkeypatch.setattr(Series, "_play_in_python", press_stop)
    with pytest.raises(KeyboardInterrupt):
        tw.simulate(2, 1000, tw.Rules(house_rule=never_ends), threads=2)
