"""Notebooks, seeds and ids from each release, against today's code."""

import json
import subprocess
import sys

import pytest
import release_record as record
from places import SAMPLES

import tiles_widget as tw

RELEASE = SAMPLES / "release-4a1953e"
FACTS, NOTEBOOKS = (json.loads((RELEASE / f"{name}.json").read_bytes()) for name in ("facts", "notebooks"))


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


def test_a_released_prediction_asks_for_a_reason_as_it_did():
    for answer in 720, 0.5, record.answers()[0]:
        assert tw.predict(answer).scene["askWhy"]
        assert not any(tw.predict(answer, ask_why=no).scene["askWhy"] for no in (False, None, 0))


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
