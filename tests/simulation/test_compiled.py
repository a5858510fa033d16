"""The compiled loop's cache."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tiles_widget as tw


@pytest.mark.slow
def test_the_cache_is_used_and_an_edit_to_the_rules_is_noticed(tmp_path):
    tw.simulate(2, 1)
    package = shutil.copytree(Path(tw.__file__).parent, tmp_path / "tiles_widget")

    def run():
        code = "import tiles_widget as tw; print(tw.simulate(1, 9, seed=1).mean_numbers[0])"
        done = subprocess.run(
            [sys.executable, "-c", code],
            cwd=tmp_path,
            env=os.environ,
            capture_output=True,
            text=True,
            check=True,
        )
        return float(done.stdout), "Compiling" in done.stderr

    number, _ = run()
    assert run() == (number, False)
    source = package / "engine/transitions.py"
    source.write_text(
        source.read_text().replace("flat_state[COLUMN + seat] *= 10", "flat_state[COLUMN + seat] *= 1")
    )
    assert run() == (10, True)
