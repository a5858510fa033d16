"""The designer: its edits, its figures, its board and its place in a journal."""

import json
import random
from statistics import stdev

import numpy as np
import pytest
from viewing import tell

import tiles_widget as tw
from tiles_widget.bots import Greedy
from tiles_widget.classroom.journals import journal_file
from tiles_widget.engine.rules import OPTIONS
from tiles_widget.widgets import design_figures
from tiles_widget.widgets.design_figures import Effort, Study, mean_of_batches

POCKET = tw.Rules(board=tw.Board(8, [2, 6]))


def shown(editor):
    return editor.scene["editor"]


def choose(editor, name, words):
    [menu] = [menu for menu in shown(editor)["menus"] + shown(editor)["tiles"] if menu["name"] == name]
    assert tell(editor, type="menu", name=name, choice=menu["choices"].index(words)) is None


def use(editor, tool, *spaces):
    tell(editor, type="tool", key=tool)
    for space in spaces:
        assert tell(editor, type="space", space=space) is None


def measure(editor):
    while shown(editor)["figures"]["askInMs"] is not None:
        assert tell(editor, type="measure") is None
    return shown(editor)["figures"]


def test_clicks_make_the_rules():
    editor = tw.design()
    choose(editor, "length", "12")
    use(editor, "yellow", 5, 7)
    use(editor, "chip_2", 10)
    use(editor, "jump", 2, 8)
    choose(editor, "tile_0", "2")
    tell(editor, type="remove_tile")
    tell(editor, type="add_tile")
    choose(editor, "reshuffle_after", "never")
    ring = tw.Board(12, [2, 7, 9], {1: 1, 2: -2, 3: -3, 4: -1}, {2: 8})
    assert editor.rules == tw.Rules(board=ring, tiles=(2, 2, 3, 4, 5, 1), reshuffle_after=None)
    assert shown(editor)["spaces"][2]["label"] == "Space 2, yellow, jumps to 8"


def test_an_edit_and_its_opposite_leave_the_usual_rules():
    editor = tw.design()
    use(editor, "yellow", 4, 4)
    use(editor, "jump", 4, 9, 4, 6, 6)
    use(editor, "chip_1", 3)
    assert editor.rules.ring.chips == {1: 3, 2: 1, 3: -3, 4: -1}
    use(editor, "chip_1", 1)
    assert (editor.rules, editor.code) == (tw.Rules(), "tw.Rules()")


@pytest.mark.parametrize("name", [name for name, option in OPTIONS.items() if option.choices])
def test_every_declared_option_has_a_menu(name):
    editor, option = tw.design(), OPTIONS[name]
    for value in (option.choices[0], option.choices[-1]):
        choose(editor, name, option.value_label(value, "en"))
        assert editor.rules == tw.Rules(**{name: value})


def test_an_unplayable_design_is_explained_and_can_be_undone_or_mended():
    editor = tw.design(tw.Rules(tiles=(2, 4, 5)))
    choose(editor, "tile_2", "6")
    assert "chip 1" in shown(editor)["problem"]
    assert shown(editor)["figures"]["rows"] == []
    assert "chip 1" in tell(editor, type="play")
    with pytest.raises(tw.TilesError, match="chip 1"):
        _ = editor.rules
    tell(editor, type="undo")
    assert editor.rules.tiles == (2, 4, 5)
    tell(editor, type="redo")
    choose(editor, "tile_0", "1")
    assert (editor.rules.tiles, shown(editor)["problem"]) == ((1, 4, 6), "")


def test_bad_input_changes_nothing():
    editor = tw.design(tw.Rules(board=tw.Board(jumps={4: 9})))
    before = editor.rules
    use(editor, "jump", 6, 4)
    assert "ends on 4" in shown(editor)["hint"]
    assert not any(space["isMarked"] for space in shown(editor)["spaces"])
    assert "27" in tell(editor, type="space", space=28)
    assert tell(editor, type="menu", name="house_rule", choice=0)
    assert tell(editor, type="menu", name="length", choice=-1)
    with pytest.raises(tw.TilesError, match="Rules"):
        editor.rules = tw.Board()
    assert editor.rules == before


@pytest.mark.parametrize("seed", range(4))
def test_after_any_edits_the_code_and_the_kept_state_give_the_design(seed):
    luck = random.Random(seed)
    start = tw.Rules(board="corners", house_rule=tw.house_rules.send_home if seed % 2 else None)
    editor = tw.design(start)
    for _ in range(25):
        menu = luck.choice(shown(editor)["menus"][:2] * 4 + shown(editor)["menus"] + shown(editor)["tiles"])
        choose(editor, menu["name"], luck.choice(menu["choices"][:5]))
        spaces = luck.sample(range(len(shown(editor)["spaces"])), 2)
        use(editor, luck.choice(shown(editor)["tools"])["key"], *spaces)
        assert editor._as_made.with_state(json.loads(json.dumps(editor._piece().state))) == editor._draft
        if not shown(editor)["problem"]:
            assert eval(editor.code) == editor.rules
    tell(editor, type="reset")
    assert editor.rules == start


def test_the_design_is_played_in_place_and_its_game_waits():
    editor = tw.design(POCKET)
    tell(editor, type="play")
    tell(editor, type="act", action="B", revision=editor.scene["board"]["revision"], forBoard=True)
    assert editor._board.game.rules == POCKET
    tell(editor, type="back")
    assert editor.scene["board"] is None
    tell(editor, type="play")
    assert editor.scene["board"]["timeline"]["step"] == 1
    editor.rules = tw.Rules()
    tell(editor, type="play")
    assert editor.scene["board"]["timeline"]["step"] == 0


def test_a_journal_keeps_each_students_design_even_if_unplayable(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tw.journal("Designs", name="Ana")
    editor = tw.design(POCKET)
    use(editor, "jump", 1, 4)
    tell(editor, type="undo")
    tell(editor, type="play")
    tell(editor, type="act", action="B", revision=1, forBoard=True)
    tell(editor, type="back")
    tell(editor, type="redo")
    [file] = tmp_path.rglob("*Ana.json")
    assert json.loads(file.read_text("utf-8"))["version"] == 1
    assert [piece.kind for piece in journal_file.from_bytes(file.read_bytes()).pieces] == ["design"]
    marks = tw.marks(file)
    tell(marks, type="choose", kind="student", which="Ana")
    assert editor.code in json.dumps(marks.scene["detail"])

    work = tw.journal("Designs", name="Ana")
    again = tw.design(POCKET)
    assert again.code == editor.code and shown(again)["problem"]
    use(again, "yellow", 0)
    tell(work, type="sign_in", name="Bruno")
    assert again.rules == POCKET and not shown(again)["canUndo"]


def test_the_margin_of_batches_is_students():
    means = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3]
    from_the_tables = 2.262  # for nine degrees of freedom
    assert mean_of_batches(means) == pytest.approx((3.9, from_the_tables * stdev(means) / 10**0.5), rel=0.003)


@pytest.mark.slow
def test_the_figures_agree_with_a_long_simulation():
    study = Study(POCKET, 2, design_figures.COMPILED)
    while study.share_done < 1:
        study.play_a_batch()
    figures = study.figures()
    equals = tw.simulate([Greedy(), Greedy()], 500_000, POCKET, seed=1)
    memory = tw.tournament([Greedy(), Greedy(memory=2)], 250_000, POCKET, seed=1).win_rates["Greedy()"]
    for figure, truth in zip(figures, (equals.mean_turns, equals.win_rates[0], memory), strict=False):
        assert abs(figure.value - truth) < 1.5 * figure.margin < truth / 50


@pytest.mark.slow
def test_figures_are_never_those_of_another_design(tmp_path):
    editor = tw.design()
    usual = measure(editor)["rows"]
    assert all(row["ours"] == row["usual"] and "±" in row["ours"] for row in usual)
    use(editor, "yellow", 3)
    assert [row["ours"] for row in shown(editor)["figures"]["rows"]] == ["…"] * 3
    tw.export(editor, tmp_path / "design.svg")
    assert shown(editor)["figures"]["rows"][0]["ours"] in (tmp_path / "design.svg").read_text("utf-8")
    assert shown(editor)["figures"]["rows"][0]["ours"] != usual[0]["ours"]
    tell(editor, type="undo")
    assert shown(editor)["figures"]["rows"] == usual


@pytest.mark.slow
def test_a_house_rule_that_fails_is_named_in_place_of_the_figures():
    def broken(move):
        raise KeyError("oops")

    def seldom_broken(move):
        if move.streak == 2 and move.number == 6 and move.positions == [1, 20]:
            move.again = [True, False][move.number]

    for rule, line in ((broken, "raise KeyError"), (seldom_broken, "[True, False][move.number]")):
        editor = tw.design(tw.Rules(house_rule=rule))
        assert measure(editor)["rows"] == []
        assert shown(editor)["problem"].startswith(f"The house rule {rule.__name__} failed")
        assert line in shown(editor)["problem"]
        assert "Run All Cells" in shown(editor)["problem"]


@pytest.mark.slow
def test_the_note_tells_of_a_tally_since_a_setting_may_hide_in_it():
    limit_and_calls, limit_only, calls = np.array([6, 0]), np.array([6]), 0

    def in_an_array(move):
        limit_and_calls[1] += 1

    def in_a_variable(move):
        nonlocal calls
        calls += 1

    def only_reads(move):
        move.again = bool(move.number >= limit_only[0]) or None

    for rule in (in_an_array, in_a_variable, only_reads):
        note = measure(tw.design(tw.Rules(house_rule=rule)))["note"]
        assert ("such as a tally" in note) == (rule is not only_reads)


@pytest.mark.slow
def test_a_house_rule_gets_the_full_number_of_games_if_it_can_be_compiled():
    def third_space_goes_again(move):
        if move.positions[move.player] == 3 and move.streak < 2:
            move.again = True

    def divides(move):
        move.again = move.number / 2 == 3 or None

    for rule, games in ((third_space_goes_again, "24,000"), (divides, "1,200")):
        note = measure(tw.design(tw.Rules(house_rule=rule)))["note"]
        assert note.startswith(f"{games} games")
        whole_line = "could not be compiled: move.again = move.number / 2 == 3 or None\n"
        assert (whole_line in note) == (rule is divides)


@pytest.mark.slow
def test_a_house_rule_that_has_failed_still_gets_the_full_number_of_games():
    def fails_on_a_six(move):
        if [0, 0, 1, 0, 0, 1][move.number]:
            move.again = True

    editor = tw.design(tw.Rules(house_rule=fails_on_a_six))
    assert measure(editor)["rows"] == []
    tell(editor, type="remove_tile")
    assert measure(editor)["note"].startswith("24,000 games")


@pytest.mark.slow
@pytest.mark.parametrize("then", ["a cell runs", "an undo", "an export"])
@pytest.mark.parametrize("before", [[6], []], ids=["worked", "failed"])
def test_the_figures_follow_a_value_that_the_house_rule_reads(before, then, tmp_path):
    def lucky_goes_again(move):
        if move.number == lucky[0]:
            move.again = True

    lucky = before[:]
    editor = tw.design(tw.Rules(house_rule=lucky_goes_again))
    earlier = measure(editor)["rows"]
    lucky[:] = [1]
    if then == "a cell runs":
        editor._cell_has_run()
    elif then == "an undo":
        use(editor, "yellow", 21)
        tell(editor, type="undo")
    else:
        tw.export(editor, tmp_path / "design.svg")
    assert earlier != measure(editor)["rows"] == measure(tw.design(editor.rules))["rows"]


@pytest.mark.slow
def test_a_cell_that_changes_nothing_leaves_the_figures_and_the_rules_own_tally():
    tally = []
    editor = tw.design(tw.Rules(house_rule=lambda move: tally.append(move.number)))
    figures = measure(editor)
    assert tally
    tally.clear()
    editor._cell_has_run()
    assert (measure(editor), tally) == (figures, [])


def test_a_house_rule_that_is_defined_again_is_pointed_out():
    cells = {}
    exec("def bonus(move, n=6): move.again = move.number == n", cells)
    editor = tw.design(tw.Rules(house_rule=cells["bonus"]))
    for number, test, is_changed in ((6, "==", False), (5, "==", True), (6, "<", True), (6, "==", False)):
        exec(f"# a note\ndef bonus(move, n={number}): move.again = move.number {test} n", cells)
        editor._cell_has_run()
        assert ("changed bonus" in editor.scene["warning"]) == is_changed


@pytest.mark.slow
def test_games_that_never_end_give_no_share_of_wins():
    def stay_home(move):
        move.positions[move.player] = move.starts[move.player]

    study = Study(tw.Rules(house_rule=stay_home), 2, Effort(10, 2))
    while study.share_done < 1:
        study.play_a_batch()
    assert (study.figures().first_player, study.figures().unfinished_share) == (None, 1)


@pytest.mark.slow
def test_the_rules_form_compares_what_it_shows_until_that_changes():
    form = tw.RulesForm()
    form._fields["secret_swaps"].value = 1
    form._button.click()
    form._compare_button.click()
    assert [form.comparison[name].rules for name in form.comparison] == [tw.Rules(), tw.Rules(secret_swaps=1)]
    form._fields["tiles"].value = "<b>"
    assert (form.comparison, form._table.value) == (None, "")
    form._compare_button.click()
    assert "whole numbers" in form._table.value and "&lt;b&gt;" in form._table.value
