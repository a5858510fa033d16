"""After a user's function or its values change, results use it as it stands, or refuse."""

import linecache
import sys
from types import ModuleType

import ipywidgets
import pytest

import tiles_widget as tw
from tiles_widget.simulation import variants
from tiles_widget.simulation.results import Results

BONUS = "def bonus(move):\n    if move.number == {}:\n        move.again = True\n"
BOT = "def first(seen):\n    return seen.legal_actions()[{}]\n"


@pytest.fixture
def run(monkeypatch):
    """Runs a cell whose source can be found, as in Jupyter, and gives the notebook's variables."""
    notebook = {"tw": tw, "__name__": "__main__"}

    def run(source, variables=notebook):
        name = f"<cell {len(linecache.cache)}>"
        monkeypatch.setitem(linecache.cache, name, (len(source), None, source.splitlines(True), name))
        exec(compile(source, name, "exec"), variables)
        return variables

    return run


def test_rules_that_hold_a_rewritten_function_are_refused(run, no_compiler):
    rules = tw.Rules(house_rule=run(BONUS.format(6))["bonus"])
    found = tw.search([tw.Board(8), tw.Board(12)], games=4, rules=rules, seed=1)
    before = tw.simulate(2, 5, rules, seed=1)
    run("# the same again\n" + BONUS.format(6))
    assert found.best_rules.house_rule is rules.house_rule
    variables = run(BONUS.format(1))
    for stale in (lambda: tw.compare([tw.Rules(), rules], games=5), lambda: found.best_rules):
        with pytest.raises(tw.TilesError, match="You have changed bonus"):
            stale()
    assert before.game(0).rules == rules
    variables["old"] = rules.house_rule
    assert tw.simulate(2, 5, rules, seed=1).mean_turns == before.mean_turns


def test_a_list_that_holds_a_rewritten_bot_is_refused(run, no_compiler):
    bots = [run(BOT.format(0))["first"], tw.bots.Random()]
    run(BOT.format(-1))
    with pytest.raises(tw.TilesError, match="You have changed first"):
        tw.tournament(bots, 2)


def test_the_functions_of_one_loop_are_not_rewritten_ones(run, no_compiler):
    loop = "every = []\nfor n in 1, 6:\n def rule(move, n=n): move.again = move.number == n\n every += [rule]"
    one, six = (tw.simulate(2, 5, tw.Rules(house_rule=rule), seed=1) for rule in run(loop)["every"])
    assert one.mean_turns != six.mean_turns


def test_the_heat_map_of_an_interrupted_run_says_so_and_is_of_the_games_played(run, no_compiler):
    variables = run("LUCKY = 6\n" + BONUS.format("LUCKY"))
    variant = variants.Variant(2, tw.Rules(house_rule=variables["bonus"]), rounds=1)
    [played] = variants.play_variants([variant], games=20, seed=1)
    whole = Results(played)
    cut, later = (Results(played.with_records(played.records[:10])) for _ in range(2))
    assert cut.landings == tw.simulate(2, 10, whole.rules, seed=1).landings
    assert "Interrupted after 10 of 20" in repr(cut.landings.of(0))
    assert "Interrupted" not in repr(whole.landings)
    run("LUCKY = 1")
    with pytest.raises(tw.TilesError, match="went differently"):
        _ = later.landings


def test_the_odds_follow_a_value_that_the_house_rule_reads(run):
    variables = run(
        "LUCKY = ()\ndef home(move):\n    if move.number in LUCKY: move.positions[move.player] = 0"
    )
    belief = tw.Game(rules=tw.Rules(house_rule=variables["home"])).belief()
    for lucky in (), (1, 2), (1, 2, 3):
        variables["LUCKY"] = lucky
        assert belief.p(tw.move(1).space == 0) * 6 == len(lucky)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("read", "before", "change"),
    [
        ("LUCKY", "LUCKY = 6", "LUCKY = 1"),
        ("slider.value", "slider.value = 6", "slider.value = 1"),
        ("lucky()", "def lucky():\n    return 6", "def lucky():\n    return 1"),
        ("imported()", "from our_helpers import imported", "import our_helpers; our_helpers.LUCKY = 1"),
    ],
)
def test_compiled_code_never_plays_with_an_old_value(run, monkeypatch, read, before, change):
    monkeypatch.setattr(variants, "WORTH_COMPILING", 0)
    monkeypatch.setitem(sys.modules, "our_helpers", module := ModuleType("our_helpers"))
    run("LUCKY = 6\ndef imported():\n    return LUCKY", vars(module))
    run("")["slider"] = ipywidgets.IntSlider()
    rules = tw.Rules(house_rule=run(f"{before}\n{BONUS.format(read)}")["bonus"])
    earlier = tw.simulate(2, 50, rules, seed=1)
    run(change)
    now = tw.simulate(2, 50, rules, seed=1)
    written_out = tw.simulate(2, 50, tw.Rules(house_rule=run(BONUS.format(1), {})["bonus"]), seed=1)
    assert earlier.mean_turns != now.mean_turns == written_out.mean_turns
    assert (now.engine == "compiled") == (read != "slider.value")
    with pytest.raises(tw.TilesError, match="went differently"):
        earlier.game(0)
