"""With no journal, a cell's design outlasts its kernel."""

import hashlib
import json
import random
import shutil
import uuid
from contextlib import suppress
from functools import partial
from pathlib import Path

import pytest
from places import SAMPLES
from viewing import tell

import tiles_widget as tw
from tiles_widget.designer.draft import Clicks, Draft
from tiles_widget.hosting.session import session
from tiles_widget.support import notebook

SAMPLE = SAMPLES / "design-v1.json"
OURS = tw.Rules(board=tw.Board(12, [2, 9], jumps={4: 8}), tiles=(1, 2, 3, -2), secret_swaps=1)


@pytest.fixture
def in_a_cell(tmp_path, monkeypatch):
    """Begins a run of a cell."""
    monkeypatch.chdir(tmp_path)
    Path("ours.ipynb").touch()

    def begin(cell="one", name="ours.ipynb", restart=False):
        if restart:
            session.end()
        running = notebook.Cell(cell, uuid.uuid4().hex)
        monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / name))
        monkeypatch.setattr(notebook, "running_cell", lambda: running)

    begin(restart=True)
    return begin


@pytest.fixture
def after_a_restart(in_a_cell):
    """Runs a cell in a kernel that remembers nothing."""

    def run(rules=None, **where):
        in_a_cell(restart=True, **where)
        return tw.design(rules)

    return run


def bonus(move):
    pass


def renamed(move):
    pass


@pytest.fixture
def file(after_a_restart):
    after_a_restart().rules = OURS.replace(secret_swaps=2)
    [file] = Path(".designs").iterdir()
    return file


def test_a_design_comes_back_to_its_own_cell(after_a_restart):
    assert after_a_restart().rules == tw.Rules() and not Path(".designs").exists()
    after_a_restart().rules = OURS
    assert after_a_restart(cell="other").rules == tw.Rules()
    editor = after_a_restart()
    assert editor.rules == OURS
    tell(editor, type="reset")
    assert after_a_restart().rules == tw.Rules()


@pytest.mark.parametrize(("rule", "code"), [(None, "tw.Rules()"), (bonus, "tw.Rules(house_rule=bonus)")])
def test_the_sample_of_format_1_opens_under_the_name_that_it_was_given(after_a_restart, rule, code):
    digest = hashlib.sha256(json.dumps(["one", code]).encode()).hexdigest()[:16]
    Path(".designs").mkdir()
    shutil.copy(SAMPLE, f".designs/{digest}.json")
    editor = after_a_restart(tw.Rules(house_rule=rule))
    assert editor.rules == OURS.replace(house_rule=rule)
    tell(editor, type="reset")
    assert after_a_restart(tw.Rules(house_rule=rule)).rules == tw.Rules(house_rule=rule)


def test_the_sample_of_format_2_opens_with_its_house_rule(after_a_restart, file):
    shutil.copy(SAMPLES / "design-v2.json", file)
    assert after_a_restart().rules == OURS.replace(house_rule=tw.house_rules.catch_up)


def test_a_house_rule_from_the_menu_is_kept_until_the_cell_names_another(after_a_restart):
    after_a_restart().rules = OURS.replace(house_rule=bonus)
    assert after_a_restart().rules == OURS.replace(house_rule=bonus)
    editor = after_a_restart(tw.Rules(house_rule=renamed))
    assert editor.rules == OURS.replace(house_rule=renamed)
    editor.rules = OURS
    assert after_a_restart(tw.Rules(house_rule=renamed)).rules == OURS


def test_a_copy_of_the_notebook_has_its_own_design_and_a_renamed_one_keeps_it(after_a_restart):
    after_a_restart().rules = OURS
    shutil.copy("ours.ipynb", "copy.ipynb")
    Path("ours.ipynb").rename("Ana.ipynb")
    copy = after_a_restart(name="copy.ipynb")
    assert copy.rules == tw.Rules()
    copy.rules = tw.Rules(finishers=2)
    assert after_a_restart(name="Ana.ipynb").rules == OURS
    assert after_a_restart(name="copy.ipynb").rules == tw.Rules(finishers=2)


def test_a_notebook_that_was_renamed_while_it_ran_keeps_its_design(after_a_restart):
    after_a_restart(name="Untitled.ipynb").rules = OURS
    assert after_a_restart().rules == OURS


def test_two_designers_in_one_cell_are_kept_apart(in_a_cell):
    tw.design().rules, tw.design().rules = OURS, tw.Rules(finishers=2)
    in_a_cell(restart=True)
    assert (tw.design().rules, tw.design().rules) == (OURS, tw.Rules(finishers=2))


@pytest.mark.parametrize("restart", [False, True])
def test_the_clicks_outlast_a_change_to_the_cells_rules(in_a_cell, restart):
    start = tw.Rules(board=tw.Board(12, [2, 5]), house_rule=bonus)
    clicked = start.replace(board=tw.Board(12, [2, 7], jumps={4: 8}), secret_swaps=1, reshuffle_after=1)
    tw.design(start).rules = clicked
    in_a_cell(restart=restart)
    assert tw.design(start.replace(house_rule=renamed)).rules == clicked.replace(house_rule=renamed)

    in_a_cell(restart=restart)
    editor = tw.design(tw.Rules(board=tw.Board(16, [2, 5, 14]), reshuffle_after=2))
    ring = tw.Board(16, [2, 7, 14], jumps={4: 8})
    assert editor.rules == tw.Rules(board=ring, secret_swaps=1, reshuffle_after=2)
    in_a_cell(restart=restart)
    assert tw.design(start).rules == clicked
    tell(editor, type="undo")
    assert editor.rules == clicked.replace(house_rule=None)


@pytest.mark.parametrize("seed", range(3))
def test_any_clicks_can_be_carried_to_any_rules(seed):
    luck = random.Random(seed)

    def edited(draft):
        for _ in range(luck.randrange(6)):
            one, other = luck.sample(range(draft.ring.length), 2)
            edits = [
                partial(draft.with_length, luck.choice([8, 12, 28, 40])),
                partial(draft.with_yellow_toggled, one),
                partial(draft.with_chip, luck.randint(1, 4), one),
                partial(draft.with_jump, one, other),
                partial(draft.with_option, "board", "corners"),
            ]
            with suppress(tw.TilesError):
                draft = luck.choice(edits)()
        return draft

    for _ in range(200):
        start = edited(Draft.of(tw.Rules()))
        design, new = edited(start), edited(start)
        assert start.with_clicks(Clicks(start, design)) == design
        assert new.with_clicks(Clicks(start, start)) == new
        ring = new.with_clicks(Clicks(start, design)).ring
        added = {*design.ring.yellow, *new.ring.yellow} - {*start.ring.yellow}
        assert {space for space in added if space < ring.length} <= set(ring.yellow)


def test_under_a_journal_only_the_students_own_clicks_come_along(in_a_cell):
    work = tw.journal("Designs", name="Ana")
    tw.design(tw.Rules(house_rule=bonus)).rules = OURS.replace(house_rule=bonus)
    in_a_cell()
    assert tw.design(tw.Rules(house_rule=renamed)).rules == OURS.replace(house_rule=renamed)
    tell(work, type="sign_in", name="Bruno")
    in_a_cell()
    assert tw.design().rules == tw.Rules()


def test_a_run_that_nobody_watches_starts_from_the_code(after_a_restart, file, monkeypatch):
    monkeypatch.setattr(notebook, "is_watched", lambda: False)
    assert after_a_restart().rules == tw.Rules()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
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
    assert (editor.scene["warning"], Path(f"{file}.damaged-1").read_text()) == ("", damaged)


def test_a_newer_releases_file_is_left_alone(after_a_restart, file):
    file.write_text(newer := SAMPLE.read_text().replace('"version": 1', '"version": 3'))
    editor = after_a_restart()
    assert file.name in editor.scene["warning"] and "newer" in editor.scene["warning"]
    editor.rules = OURS
    assert "could not be saved" in editor.scene["warning"]
    assert (editor.rules, file.read_text()) == (OURS, newer)


def test_a_design_that_cannot_be_saved_says_so(after_a_restart):
    Path(".designs").touch()
    editor = after_a_restart()
    editor.rules = OURS
    assert editor.rules == OURS and "copy its line of code" in editor.scene["warning"]


@pytest.mark.parametrize("in_browser", [False, True])
def test_a_mended_house_rule_takes_over_the_design_and_its_undos(in_a_cell, monkeypatch, in_browser):
    monkeypatch.setattr(notebook, "IN_BROWSER", in_browser)
    tw.design(tw.Rules(house_rule=bonus)).rules = OURS.replace(house_rule=bonus)
    in_a_cell()
    editor = tw.design(tw.Rules(house_rule=renamed))
    assert editor.rules == OURS.replace(house_rule=renamed)
    tell(editor, type="undo")
    assert editor.rules == tw.Rules(house_rule=renamed)
