"""Programs, seeds, ids and pickles from each release, against today's code."""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
import release_record as record
from strategies import play_at_random

import tiles_widget as tw
from tiles_widget import moved
from tiles_widget.engine.state import PublicState

RELEASE = Path(__file__).parents[1] / "samples/release-4a1953e"
FACTS, CALLS, NOTEBOOKS = (
    json.loads((RELEASE / f"{name}.json").read_bytes()) for name in ("facts", "calls", "notebooks")
)

# A default that is spelt differently today, and means the same for every call that the release took.
WIDER_DEFAULTS = {("tiles_widget.widgets.prediction:predict", "ask_why"): "'auto'"}


@pytest.fixture(scope="module")
def pickled():
    """Each kind of object as the release pickled it, and as it is made today."""
    then, now = pickle.loads((RELEASE / "objects.pickle").read_bytes()), record.held_objects()
    return {kind: list(zip(then[kind], now[kind], strict=True)) for kind in then}


@pytest.mark.parametrize(
    "fact",
    [
        "seeded_games",
        "question_ids",
        pytest.param("class_codes", marks=pytest.mark.slow),
        pytest.param("seeded_simulations", marks=pytest.mark.slow),
    ],
)
def test_it_comes_out_as_it_did(fact):
    assert getattr(record, fact)() == FACTS[fact]


@pytest.mark.parametrize("path", CALLS)
def test_a_call_is_found_at_its_old_path_and_takes_its_old_arguments(path):
    now = [argument for argument in record.arguments(record.resolve(path)) if argument[0][0] != "_"]
    # Only the game builds a state, so the names of its raw fields last as attributes and in pickles alone.
    renamed = moved.ATTRIBUTES[PublicState] if path.endswith((":State", ":Observation")) else {}
    then = [
        [renamed.get(name, name), kind, default]
        for name, kind, default in CALLS[path]
        if "VAR_" not in kind and name[0] != "_"
    ]
    then = [[name, kind, WIDER_DEFAULTS.get((path, name), default)] for name, kind, default in then]
    assert [argument for argument in then if argument not in now] == []
    by_place = [argument for argument in then if argument[1] != "KEYWORD_ONLY"]
    assert now[: len(by_place)] == by_place


def test_a_released_prediction_asks_for_a_reason_as_it_did():
    for answer in 720, 0.5, record.answers()[0]:
        assert tw.predict(answer).scene["askWhy"]
        assert not any(tw.predict(answer, ask_why=no).scene["askWhy"] for no in (False, None, 0))


def test_an_old_module_is_an_attribute_of_the_package():
    script = "import tiles_widget as tw; assert tw.rules.Rules is tw.Rules; tw.errors.BadFile; tw.game.Game"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_pickled_game_goes_on_and_saves(pickled, tmp_path):
    for then, now in pickled["games"]:
        assert (then.players, then.step, then.lang, then.state) == (
            now.players,
            now.step,
            now.lang,
            now.state,
        )
        then.save(tmp_path / "game.json")
        assert record.story(tw.Game.load(tmp_path / "game.json")) == record.story(now)
        assert record.story(play_at_random(then, 80)) == record.story(play_at_random(now, 80))


def test_pickled_rules_are_the_same_rules(pickled):
    for then, now in pickled["rules"]:
        assert (then, hash(then), repr(then)) == (now, hash(now), repr(now))


def test_a_pickled_answer_keeps_its_question(pickled):
    for then, now in pickled["answers"]:
        assert (then, repr(then), repr(then.explain())) == (now, repr(now), repr(now.explain()))
        assert tw.predict(then).question_id == tw.predict(now).question_id


def test_other_pickled_objects_are_whole(pickled):
    for then, now in pickled["others"]:
        assert (type(then), repr(then)) == (type(now), repr(now))


@pytest.mark.slow
@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_released_notebook_runs(name, tmp_path):
    script = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
for cell in json.load(sys.stdin):
    shell.run_cell(cell).raise_error()
"""
    cells = json.dumps(NOTEBOOKS[name]).replace("tw.RulesForm(board)", "tw.design(board.game.rules)")
    done = subprocess.run(
        [sys.executable, "-c", script], input=cells, cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stdout
