"""Notebooks, seeds and ids from each release, against today's code."""

import json
import subprocess
import sys
from posixpath import dirname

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
        pytest.param("seeded_simulations", marks=pytest.mark.slow),
    ],
)
def test_it_comes_out_as_it_did(fact):
    assert getattr(record, fact)() == FACTS[fact]


@pytest.mark.slow
def test_a_released_class_code_holds_what_the_same_work_gives_today(tmp_path):
    codes = iter(FACTS["class_codes"])
    for place, answer in enumerate(record.answers()[:4]):
        work = tw.journal(f"Lesson {place}", "Zoë", tmp_path)
        trying = tw.experiment(answer, trials=100, seed=4)
        work.close()
        [student] = tw.pool(next(codes), trying).students
        assert tw.pool(work.path, trying).students == (student,)
    game = record.played(record.LINE_UPS[0], record.VARIANTS[2], 1)
    for count, code in zip(("yellow", "chip", 3), codes, strict=True):
        [today] = tw.pool(game, count=count).students
        assert tw.pool(code).students == (today._replace(exact=today.exact.limit_denominator(10**9)),)


def test_a_released_prediction_asks_for_a_reason_as_it_did():
    for answer in 720, 0.5, record.answers()[0]:
        assert tw.predict(answer).scene["askWhy"]
        assert not any(tw.predict(answer, ask_why=no).scene["askWhy"] for no in (False, None, 0))


@pytest.mark.slow
@pytest.mark.parametrize("folder", sorted({dirname(name) for name in NOTEBOOKS}), ids=repr)
def test_the_released_notebooks_run(folder, tmp_path):
    """Those of one folder share a process, but no variables."""
    script = """
import json, sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
for name, cells in json.load(sys.stdin).items():
    print(name, file=sys.stderr)
    shell.reset()
    for cell in cells:
        shell.run_cell(cell).raise_error()
"""
    kept = {
        name: [cell for cell in cells if not cell.startswith("tw.share(")]
        for name, cells in NOTEBOOKS.items()
        if dirname(name) == folder
    }
    cells = json.dumps(kept).replace("tw.RulesForm(board)", "tw.design(board.game.rules)")
    done = subprocess.run(
        [sys.executable, "-c", script], input=cells, cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stdout
