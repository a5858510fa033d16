"""The manual's links and examples. The solver's and the variants' pages run with their own folders' tests."""

import re
import textwrap
from fractions import Fraction

import pytest
from places import ROOT

import tiles_widget as tw
from tiles_widget.classroom.rooms.activities.forecasts import points

README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, *sorted(DOCS.rglob("*.md"))]


def text_of(page):
    return page.read_text(encoding="utf-8")


def prose_of(page):
    return re.sub(r"```.*?```", "", text_of(page), flags=re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def on_this_computer(code):
    return code.replace("tw.room()", "tw.room(host='127.0.0.1')")


def run_examples(name):
    """Run a page's Python blocks in order, as in one notebook, and give the variables that they leave."""
    variables = {}
    for block in re.findall(r"```python\n(.*?)```", text_of(DOCS / name), re.S):
        exec(on_this_computer(textwrap.dedent(block)), variables)
    return variables


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    broken = []
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{file}#{anchor}")
    assert broken == []


def test_the_readme_lists_every_page():
    links = re.findall(r"^\| \[[^]]+\]\((.+?)\)", text_of(README), re.M)
    assert {ROOT / link for link in links} == set(PAGES) - {README}


@pytest.mark.slow
def test_the_readme_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"^\| [^|]+ \| `(.+)` \|$", text_of(README), re.M)
    assert len(examples) > 5
    names = {"tw": tw, "tile": tw.tile}
    for example in examples:
        # A coach would go on solving in the background, under the other tests.
        example = on_this_computer(example)
        exec(example if "coach" not in example else f"{example}.close()", names)
    assert names["belief"].count == 24


def test_the_worked_example_of_the_rules_plays_as_its_table_says():
    game = run_examples("rules.md")["example"].game
    rows = re.findall(r"^\| (Ana|Bruno) \| (.+?) \| (\d+) \| (\d+) \|", text_of(DOCS / "rules.md"), re.M)
    assert len(rows) == 7
    for name, action, ana, bruno in rows:
        assert game.names[game.state.player] == name
        if action == "takes the chip":
            game.take()
        else:
            slot, number = re.fullmatch(r"lifts (\w) and sees (\d)", action).groups()
            assert game.uncover(slot) == int(number)
        assert game.state.positions == (int(ana), int(bruno))


def test_the_rules_page_names_every_option():
    options = re.findall(r"^\| `(\w+)` \|", text_of(DOCS / "rules.md"), re.M)
    assert options == list(tw.Rules.__dataclass_fields__)


def test_the_examples_of_the_board_page_run():
    board = run_examples("board.md")["board"]
    assert (board.as_percent, board.memory, board.step, board.game.last_step) == (True, 1, 0, 1)


def test_each_setting_on_the_board_page_can_be_given():
    settings = re.findall(r"^\| `(\w+)=(.+?)` \|", text_of(DOCS / "board.md"), re.M)
    assert len(settings) == 8
    for name, typed in settings:
        # With the odds hidden, the coach starts no work.
        board = tw.play(**{"show_odds": False, name: eval(typed)})
        assert getattr(board, name) == eval(typed)


def test_each_question_in_the_tables_of_the_probability_page_has_an_answer():
    page = text_of(DOCS / "probability.md")
    about_tiles = re.findall(r"^\| [^`|]+ \| `(.+)` \|$", page, re.M)
    about_moves = re.findall(r"^\| `(move.+?)` \|", page, re.M)
    assert (len(about_tiles), len(about_moves)) == (8, 11)
    belief = tw.position(seen={"B": 2, "E": 6}, pawn=5).belief().choosing(["C", "D", "F"])
    for typed in about_tiles + about_moves:
        question = eval(typed.replace(r"\|", "|"), {"tile": tw.tile, "move": tw.move, "moves": tw.moves})
        assert sum(belief.distribution(question).values()) == 1


def test_the_examples_of_the_saving_page_run(folder):
    variables = run_examples("saving.md")
    assert variables["game"].state == variables["board"].game.state
    assert variables["ours"].players == ("Ana", variables["first_choice"])


def test_the_examples_of_the_classroom_page_run(folder, example):
    (folder / "our-games").mkdir()
    example.uncover("E")
    example.save(folder / "our-games/Ana.json")
    variables = run_examples("classroom.md")
    assert [student.name for student in variables["games"].students] == ["Ana"]
    assert (folder / "class.csv").is_file()
    pool = variables["pool"]
    pool.add(tw.share(variables["trial"], "Bruno").code)
    assert (pool.students[0].trials, pool.exact) == (100, Fraction(1, 6))


def test_the_examples_of_the_lessons_page_write_the_files_that_it_names(folder):
    run_examples("lessons.md")
    written = {path.name for path in folder.iterdir()}
    assert written == {"worksheets-3.html", "worksheets-3-key.html", "board.html", "tabuleiro.html"}


def test_the_examples_and_the_scores_of_the_room_page(folder):
    assert run_examples("room.md")["room"].scene["stage"]["board"]["prompt"] == "Lions, lift a cap."
    rows = re.findall(r"^\| (\d+)% \| (\d+) \| (\d+) \|$", text_of(DOCS / "room.md"), re.M)
    assert len(rows) == 3
    for said, *scores in rows:
        assert [points(int(said), True), points(int(said), False)] == list(map(int, scores))
