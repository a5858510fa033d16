"""With no journal, a cell's design outlasts its kernel."""

import sys
from pathlib import Path

import pytest
from viewing import tell

import tiles_widget as tw
from tiles_widget.support import notebook

SAMPLE = Path(__file__).parents[1] / "samples" / "design-v1.json"
OURS = tw.Rules(board=tw.Board(12, [2, 9], jumps={4: 8}), tiles=(1, 2, 3, -2), secret_swaps=1)


@pytest.fixture
def after_a_restart(tmp_path, monkeypatch):
    """Runs a cell in a kernel that remembers nothing."""
    monkeypatch.chdir(tmp_path)

    def run(rules=None, cell="one"):
        module = sys.modules[tw.design.__module__]
        monkeypatch.setattr(module, "_by_cell", notebook.ByCell())
        monkeypatch.setattr(notebook, "running_cell", lambda: notebook.Cell(cell, "run"))
        return tw.design(rules)

    return run


@pytest.fixture
def file(after_a_restart):
    after_a_restart().rules = OURS.replace(secret_swaps=2)
    [file] = Path(".designs").iterdir()
    return file


def test_a_design_comes_back_to_its_own_cell_and_rules(after_a_restart):
    assert after_a_restart().rules == tw.Rules() and not Path(".designs").exists()
    after_a_restart().rules = OURS
    assert after_a_restart(cell="other").rules == tw.Rules()
    assert after_a_restart(tw.Rules(finishers=2)).rules == tw.Rules(finishers=2)
    editor = after_a_restart()
    assert editor.rules == OURS
    tell(editor, type="reset")
    assert after_a_restart().rules == tw.Rules()


def test_the_sample_of_format_1_opens(after_a_restart, file):
    file.write_bytes(SAMPLE.read_bytes())
    assert after_a_restart().rules == OURS


def test_a_run_that_nobody_watches_starts_from_the_code(after_a_restart, file, monkeypatch):
    monkeypatch.setattr(notebook, "is_watched", lambda: False)
    assert after_a_restart().rules == tw.Rules()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"version": 1', '"version": 2', "newer"),
        ("tiles_widget.design", "other", "does not hold a design"),
        ('"length": 12', '"length": 13', "cannot be 13"),
        ('"tiles"', '"tyles"', "tiles"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_set_aside(after_a_restart, file, old, new, cause):
    file.write_text(damaged := SAMPLE.read_text().replace(old, new))
    editor = after_a_restart()
    assert editor.rules == tw.Rules()
    assert file.name in editor.scene["warning"] and cause in editor.scene["warning"]
    editor.rules = OURS
    assert (editor.scene["warning"], file.with_suffix(".unread").read_text()) == ("", damaged)


def test_a_design_that_cannot_be_saved_says_so(after_a_restart):
    Path(".designs").touch()
    editor = after_a_restart()
    editor.rules = OURS
    assert editor.rules == OURS and "copy its line of code" in editor.scene["warning"]


@pytest.mark.parametrize("in_browser", [False, True])
def test_a_mended_house_rule_takes_over_the_design_and_its_undos(after_a_restart, monkeypatch, in_browser):
    monkeypatch.setattr(notebook, "IN_BROWSER", in_browser)
    old, mended = (lambda move: None), (lambda move: move)
    after_a_restart(tw.Rules(house_rule=old)).rules = OURS.replace(house_rule=old)
    monkeypatch.setattr(notebook, "running_cell", lambda: notebook.Cell("one", "another run"))
    editor = tw.design(tw.Rules(house_rule=mended))
    assert editor.rules == OURS.replace(house_rule=mended)
    tell(editor, type="undo")
    assert editor.rules == tw.Rules(house_rule=mended)
