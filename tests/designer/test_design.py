"""The designer: its edits, its figures, its board and its place in a journal."""

import json
import random
import re

import ipywidgets
import pytest
from viewing import tell

import tiles_widget as tw
from tiles_widget.bots import Greedy
from tiles_widget.classroom.journals import journal_file
from tiles_widget.designer import figures as design_figures
from tiles_widget.designer import games as design_games
from tiles_widget.designer.figures import Study
from tiles_widget.designer.games import Effort
from tiles_widget.engine.rules import OPTIONS

POCKET = tw.Rules(board=tw.Board(8, [2, 6]))


@pytest.fixture(autouse=True)
def no_hurry(monkeypatch):
    """On a busy machine, a house rule would get fewer games."""
    monkeypatch.setattr(design_figures, "_MOST_SECONDS_AT_ONCE", 600)
    monkeypatch.setattr(design_games, "OF_EXPERTS", Effort(30, 1000))


@pytest.fixture
def few_games(monkeypatch):
    monkeypatch.setattr(design_games, "INTERPRETED", Effort(60, 10_000))


class Cells(dict):
    """A notebook's variables. Calling it runs a cell."""

    def __call__(self, code):
        exec(code, self)
        return self.get("editor")


@pytest.fixture
def cells():
    return Cells(tw=tw, __name__="__main__")


def studied(rules):
    study = Study(rules, 2, "design")
    while not study.is_done:
        study.advance(1)
    return study


def shown(editor):
    return editor.scene["editor"]


def column(editor, whose="ours"):
    return [cell[whose] for row in shown(editor)["figures"]["rows"] for cell in row["cells"]]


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
    with pytest.raises(tw.TilesError, match="chip 1"):
        _ = editor.code
    assert shown(editor)["code"] == "" and "(2, 4, 6)" in repr(editor)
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
    assert tell(editor, type="menu", name="house_rules", choice=0)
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
        kept = json.loads(json.dumps(editor._piece().state))
        assert editor.activity.as_made.with_state(kept) == editor.activity.draft
        if not shown(editor)["problem"]:
            assert eval(editor.code) == editor.rules
    tell(editor, type="reset")
    assert editor.rules == start


def test_the_design_is_played_in_place_and_its_game_waits():
    editor = tw.design(POCKET)
    tell(editor, type="play")
    tell(editor, type="act", action="B", revision=editor.scene["board"]["revision"], forBoard=True)
    assert editor.activity.board.game.rules == POCKET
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
    assert json.loads(file.read_text("utf-8"))["version"] == 2
    assert [piece.kind for piece in journal_file.from_bytes(file.read_bytes()).pieces] == ["design"]
    marks = tw.marks(file)
    marks.show_names = True
    tell(marks, type="choose", kind="student", which="Ana")
    assert "jumps={1: 4}" in json.dumps(marks.scene["detail"])

    work = tw.journal("Designs", name="Ana")
    again = tw.design(POCKET)
    assert repr(again) == repr(editor) and shown(again)["problem"]
    use(again, "yellow", 0)
    tell(work, type="sign_in", name="Bruno")
    assert again.rules == POCKET and not shown(again)["canUndo"]


@pytest.mark.slow
def test_the_figures_agree_with_a_long_simulation():
    games = studied(POCKET).games
    figures = (*games.by_level["beginners"].figures()[:3], games.long_memory())
    equals = tw.simulate([Greedy(2), Greedy(2)], 500_000, POCKET, seed=1)
    memory = tw.tournament([Greedy(), Greedy(memory=2)], 250_000, POCKET, seed=1).win_rates["Greedy()"]
    truths = equals.mean_turns, equals.win_rates[0], equals.comebacks, memory
    for figure, truth in zip(figures, truths, strict=True):
        assert abs(figure.value - truth) < 1.5 * figure.margin < max(truth / 50, 0.01)


@pytest.mark.slow
def test_the_corners_board_is_fair_for_some_and_not_for_others():
    editor = tw.design(tw.Rules(board="corners"))
    [first_player] = [row for row in shown(editor)["figures"]["rows"] if "edge" in row["name"]]
    assert shown(editor)["figures"]["levels"] == ["Beginners", "Good players", "Experts"]
    assert [cell["ours"] for cell in first_player["cells"]] == ["…"] * 3
    while column(editor)[2] == "…":  # the experts' length
        quick_ones_done = "…" not in column(editor)[:2]
        tell(editor, type="measure")
    assert quick_ones_done
    assert re.match(
        "The levels disagree.* little .* beginners.* handicap among good", measure(editor)["verdict"]
    )
    tell(editor, type="solve")
    assert "with best play, the starter wins 49.5%" in measure(editor)["verdict"]
    choose(editor, "secret_swaps", "1")
    tell(editor, type="solve")
    figures = measure(editor)
    assert "swaps" in figures["verdict"] and "49.5" not in figures["verdict"]
    assert "without allowing for this rule (Secret swaps a turn: 1)" in figures["measuredOn"]


def test_a_house_rule_is_added_changed_and_removed_and_the_clicks_stay(cells):
    editor = cells("editor = tw.design()")
    use(editor, "yellow", 3)
    clicked = editor.rules
    choose(editor, "house_rule", "2 chips behind: move twice")
    assert editor.rules == eval(editor.code, cells) == clicked.replace(house_rule=tw.house_rules.catch_up)
    cells("def not_a_rule(seen): pass\n" + BONUS.format(6))
    editor._after_a_cell()
    assert shown(editor)["menus"][-1]["choices"][3:] == ["bonus"]
    choose(editor, "house_rule", "bonus")
    cells(BONUS.format(5))
    assert editor.rules == eval(editor.code, cells) == clicked.replace(house_rule=cells["bonus"])
    choose(editor, "house_rule", "none")
    assert editor.rules == clicked
    tell(editor, type="undo")
    assert editor.rules.house_rule is cells["bonus"]


def test_a_kept_house_rule_waits_for_its_cell_and_can_name_nothing_else(cells):
    editor = cells("def wipe(folder): raise SystemExit\neditor = tw.design()")
    for name in ("bonus", "wipe", "tw.export"):
        state = editor.activity.draft.state() | {"house_rule": name}
        editor.activity.edit(editor.activity.as_made.with_state(state))
        with pytest.raises(tw.TilesError, match="no cell has defined"):
            _ = editor.rules
        assert editor.activity.draft.state() == state
    tell(editor, type="undo")
    tell(editor, type="undo")
    assert cells(BONUS.format(6)).rules.house_rule is cells["bonus"]


@pytest.mark.slow
def test_figures_are_never_those_of_another_design(tmp_path):
    editor = tw.design()
    usual = measure(editor)["rows"]
    length = column(editor)[0]
    assert column(editor) == column(editor, "usual") and all("±" in cell for cell in column(editor))
    use(editor, "yellow", 3)
    assert column(editor) == ["…"] * 10
    tw.export(editor, tmp_path / "design.svg")
    assert column(editor)[0] in (tmp_path / "design.svg").read_text("utf-8")
    assert column(editor)[0] != length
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
        assert "Measure again" in shown(editor)["problem"]


@pytest.mark.slow
def test_a_house_rule_gets_the_full_number_of_games_if_it_can_be_compiled():
    def third_space_goes_again(move):
        if move.positions[move.player] == 3 and move.streak < 2:
            move.again = True

    def divides(move):
        move.again = move.number / 2 == 3 or None

    for rule, games in ((third_space_goes_again, "24,000"), (divides, "1,200")):
        note = measure(tw.design(tw.Rules(house_rule=rule)))["measuredOn"]
        assert f"played {games} games" in note and ("Experts are left out" in note) == (rule is divides)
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
    assert "played 24,000 games" in measure(editor)["measuredOn"]


@pytest.mark.slow
@pytest.mark.parametrize("then", ["Measure again", "an undo", "an export"])
@pytest.mark.parametrize("before", [[6], []], ids=["worked", "failed"])
def test_the_figures_follow_a_value_that_the_house_rule_reads(before, then, tmp_path):
    def lucky_goes_again(move):
        if move.number == lucky[0]:
            move.again = True

    lucky = before[:]
    editor = tw.design(tw.Rules(house_rule=lucky_goes_again))
    earlier = measure(editor)["rows"]
    lucky[:] = [1]
    fresh = tw.design(editor.rules)
    if then == "Measure again":
        assert measure(editor)["rows"] == earlier
        tell(editor, type="again")
        tell(fresh, type="again")
    elif then == "an undo":
        use(editor, "yellow", 21)
        tell(editor, type="undo")
    else:
        tw.export(editor, tmp_path / "design.svg")
    assert earlier != measure(editor)["rows"] == measure(fresh)["rows"]


@pytest.mark.slow
def test_a_snapshot_says_what_it_was_measured_on_and_never_mixes(few_games):
    slider = ipywidgets.IntSlider(6)

    def bonus(move):
        if move.number == slider.value:
            move.again = True

    rules, pure = tw.Rules(secret_swaps=1, house_rule=bonus), []
    for slider.value in (1, 6):
        measure(editor := tw.design(rules))
        pure.append(column(editor))
    editor = tw.design(rules)
    while shown(editor)["figures"]["askInMs"] is not None:
        slider.value = 7 - slider.value
        tell(editor, type="measure")
        assert column(editor) in pure or not any("±" in cell for cell in column(editor))
    other = tw.design(rules)
    for slider.value in (1, 6):
        for each in editor, other:
            tell(each, type="again")
            note = measure(each)["measuredOn"]
        assert column(editor) == column(other) not in pure  # these are other games
    assert pure[0] != pure[1]
    assert "played 60 games as the beginners." in note
    assert re.search(r"show bonus as it was at ..:..:..", note)
    measured_on = shown(editor)["figures"]["measuredOn"]
    assert re.search(r"on 20..-..-.. at ..:..:.. \(Secret swaps a turn: 1; House rule: bonus\)", measured_on)


@pytest.mark.slow
def test_a_rule_that_changes_during_the_games_gives_no_figures(few_games):
    calls = []

    def tires(move):
        calls.append(move)
        move.again = move.number == 6 and len(calls) < 500

    editor = tw.design(tw.Rules(house_rule=tires))
    assert measure(editor)["rows"] == [] and "in two ways" in shown(editor)["problem"]


@pytest.mark.slow
def test_a_slow_house_rule_gets_fewer_games_and_says_how_many(cells, monkeypatch):
    monkeypatch.setattr(design_figures, "_MOST_SECONDS_AT_ONCE", -1)
    editor = cells("def slow(move): pass\neditor = tw.design(tw.Rules(house_rule=slow))")
    assert "played 30 games" in measure(editor)["measuredOn"]


BONUS = "def bonus(move, n={}): move.again = move.number == n or None"


@pytest.mark.slow
def test_everything_follows_a_house_rule_that_is_defined_again(cells, few_games, tmp_path):
    cells(BONUS.format(6))
    editor = cells("old = tw.Rules(house_rule=bonus); editor = tw.design(old)")
    before = measure(editor)["rows"]
    tell(editor, type="play")
    cells(BONUS.format(1))
    assert editor.rules == eval(editor.code, cells) == tw.Rules(house_rule=cells["bonus"])
    assert "has changed" in tell(editor, type="act", action="B", revision=1, forBoard=True)
    tell(editor, type="play")
    assert editor.activity.board.game.rules.house_rule is cells["bonus"]
    tell(editor, type="back")
    drawn = tw.export(editor, tmp_path / "design.svg").read_text("utf-8")
    after = measure(cells("editor = tw.design(old)"))["rows"]
    assert before != after == measure(editor)["rows"] and column(editor)[0] in drawn


@pytest.mark.parametrize(
    ("made", "rule", "then", "name"),
    [
        (BONUS.format(6), "bonus", "del bonus", None),
        (BONUS.format(6), "bonus", "extra = bonus; del bonus", None),
        (BONUS.format(6), "bonus", "bonus = 3", None),
        (BONUS.format(6) + "\nold = bonus\n" + BONUS.format(5), "old", "", "old"),
        ("mine = lambda move: None", "mine", "", "mine"),
        ("mine = lambda move: None", "mine", "mine = lambda move: move", None),
        ("", "lambda move: None", "", None),
        ("import functools\n" + BONUS.format(6), "functools.partial(bonus, n=2)", "", None),
        ("def make(n): return lambda move: None\nmine = make(2)", "mine", "", "mine"),
        ("every = []\nfor n in 1, 2:\n def one(move, n=n): pass\n every.append(one)", "every[0]", "", None),
        ("class Own:\n def rule(self, move): pass\nown = Own()", "own.rule", "", "own.rule"),
        ("import viewing as mine", "mine.svg_of", "", "mine.svg_of"),
        ("from viewing import svg_of as mine", "mine", "", "mine"),
        ("from tiles_widget.house_rules import send_home", "send_home", "", "tw.house_rules.send_home"),
    ],
)
def test_the_code_gives_the_rules_or_both_refuse(cells, made, rule, then, name):
    editor = cells(f"{made}\neditor = tw.design(tw.Rules(house_rule={rule}))\n{then}")
    if name:
        assert editor.code == f"tw.Rules(house_rule={name})"
        assert editor.rules == eval(editor.code, cells) == tw.Rules(house_rule=eval(rule, cells))
        return
    for asked in ("rules", "code"):
        with pytest.raises(tw.TilesError, match="Your design is kept"):
            getattr(editor, asked)
    assert "Your design is kept" in tell(editor, type="play")
    tell(editor, type="again")
    assert (shown(editor)["code"], shown(editor)["figures"]["rows"]) == ("", [])


@pytest.mark.slow
def test_games_that_never_end_give_no_share_of_wins(monkeypatch):
    def stay_home(move):
        move.positions[move.player] = move.starts[move.player]

    for effort in ("COMPILED", "INTERPRETED"):
        monkeypatch.setattr(design_games, effort, Effort(40, 1000))
    figures = studied(tw.Rules(house_rule=stay_home)).games.by_level["good"].figures()
    assert (figures.first_player, figures.unfinished) == (None, figures.games)


@pytest.mark.slow
def test_a_comparison_is_of_the_design_on_view_until_that_changes(cells):
    editor = cells(BONUS.format(6) + "\neditor = tw.design(tw.Rules(secret_swaps=1, house_rule=bonus))")
    for change in (
        lambda: use(editor, "yellow", 3),
        lambda: tell(editor, type="again"),
        lambda: (cells(BONUS.format(5)), tell(editor, type="measure")),
    ):
        assert tell(editor, type="compare") is None
        usual, ours = (editor.comparison[name] for name in editor.comparison)
        assert (usual.rules, ours.rules) == (tw.Rules(), editor.rules)
        table = shown(editor)["comparison"]
        assert table["heading"][1:3] == ["Usual rules", "This design"]
        assert table["rows"][0][2].startswith(f"{ours.win_rates[0]:.1%}")
        assert "House rule: bonus" in table["notes"][-1]
        change()
        assert editor.comparison is shown(editor)["comparison"] is None


def test_a_lesson_gives_each_student_a_designer_and_a_phone_none(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = "import tiles_widget as tw\ntw.design(tw.Rules(board=tw.Board(8, [2, 6])))"
    (tmp_path / "own.ipynb").write_text(json.dumps({"cells": [{"cell_type": "code", "source": source}]}))
    lesson = tw.lesson("own.ipynb")
    assert lesson.content.screens[0].activity.fresh(lambda: None, on_a_phone=True) is None

    def work(**message):
        assert tell(lesson, type="work", screen=0, message=message) is None
        return lesson.scene["screen"]["activity"]

    tell(lesson, type="sign_in", name="Ana")
    edited = work(type="remove_tile")["editor"]["code"]
    [file] = tmp_path.rglob("*Ana.json")
    written = file.read_bytes()
    work(type="measure")
    work(type="play")
    assert work(type="act", action="B", revision=1, forBoard=True)["board"]["timeline"]["step"] == 1
    assert file.read_bytes() == written
    tell(lesson, type="sign_in", name="Bruno")
    assert eval(lesson.scene["screen"]["activity"]["editor"]["code"]) == POCKET != eval(edited)
    tell(lesson, type="sign_in", name="Ana")
    assert lesson.scene["screen"]["activity"]["editor"]["code"] == edited
