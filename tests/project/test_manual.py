"""The manual's links and examples. The reference's examples run as the docstrings that they come from."""

import doctest
import re
import shutil
import textwrap
from functools import partial
from pathlib import Path

import pytest
from places import ROOT

import tiles_widget as tw
from tiles_widget.classroom.classes.forecasts import points

README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, *sorted(DOCS.rglob("*.md"))]
BLOCK_OR_SPAN = re.compile(r"```(\w*)\n(.*?)```|`([^`]+)`", re.S)
# The name that a span starts from, as in `board.locked = False` or `knowing = belief.given(odd)`.
FIRST_NAME = re.compile(r"(?:\w+ = )?[~(]*(\w+)[.(\[]")


def text_of(page):
    return page.read_text(encoding="utf-8")


def prose_of(page):
    return re.sub(r"```.*?```", "", text_of(page), flags=re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def run_block(code, variables):
    """Run the code, and compare its answers with the page's where it shows any."""
    if not code.startswith(">>>"):
        exec(code, variables)
        return
    session = doctest.DocTestParser().get_doctest(code, variables, "the manual", None, 0)
    assert doctest.DocTestRunner().run(session, clear_globs=False).failed == 0
    variables.update(session.globs)


def run_examples(page):
    """Run a page from top to bottom, as one notebook, and give the variables that it leaves.

    Code in a sentence or a table is run too, if it starts from one of those variables and has no "...".
    """
    variables = {"tw": tw}
    for language, block, span in BLOCK_OR_SPAN.findall(text_of(page)):
        first = FIRST_NAME.match(span)
        if language == "python":
            run_block(textwrap.dedent(block), variables)
        elif first and first[1] in variables and "..." not in span:
            # A coach would go on solving in the background, under the other tests.
            ending = ".close()" if "coach=True" in span else ""
            exec(span.replace(r"\|", "|") + ending, variables)
    return variables


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """An empty folder for the examples to write to. Their rooms listen on this computer only."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(tw, "room", partial(tw.room, host="127.0.0.1"))
    return tmp_path


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    broken = []
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
        target = page.parent / file if file else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{file}#{anchor}")
    assert broken == []


def test_the_pages_that_the_source_names_exist():
    source = "".join(map(text_of, (ROOT / "tiles_widget").rglob("*.py")))
    assert {ROOT / name for name in re.findall(r"docs/[\w/-]+\.md", source)} <= set(PAGES)


def test_the_readme_lists_every_page():
    links = re.findall(r"^\| \[[^]]+\]\((.+?)\)", text_of(README), re.M)
    assert {ROOT / link for link in links} == set(PAGES) - {README}


@pytest.mark.slow
def test_the_readme():
    assert run_examples(README)["belief"].count == 24


def test_the_worked_example_of_the_rules_plays_as_its_table_says():
    game = run_examples(DOCS / "rules.md")["example"].game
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


@pytest.mark.slow
def test_the_board_page():
    variables = run_examples(DOCS / "board.md")
    board = variables["board"]
    assert (board.as_percent, board.game.line.actions, len(board.game.lines)) == (True, ("C",), 2)
    assert variables["game"].state == board.game.at(0).state


def test_each_setting_on_the_board_page_can_be_given():
    settings = re.findall(r"^\| `(\w+)=(.+?)` \|", text_of(DOCS / "board.md"), re.M)
    assert len(settings) == 8
    for name, typed in settings:
        # With the odds hidden, the coach starts no work.
        board = tw.play(**{"show_odds": False, name: eval(typed)})
        assert getattr(board, name) == eval(typed)


def test_the_lessons_page():
    assert run_examples(DOCS / "lessons.md")["room"].own_pace


def test_the_paper_page_writes_the_files_that_it_names(folder):
    run_examples(DOCS / "paper.md")
    pages = {"worksheets-3.html", "worksheets-3-key.html", "board.html", "tabuleiro.html"}
    pages |= {"test.html", "test-key.html"}
    assert {path.name for path in folder.iterdir()} == pages | {"tree.svg", "tree.png"}


def test_the_probability_page_and_each_question_in_its_tables():
    page = DOCS / "probability.md"
    variables = run_examples(page)
    table_rows = "\n".join(re.findall(r"^\|.*", text_of(page), re.M))
    questions = re.findall(r"`([~(]*(?:tile|moves?)\(.+?)`", table_rows)
    assert len(questions) == 19
    belief = variables["belief"].choosing(["C", "D", "F"])
    for typed in questions:
        assert sum(belief.distribution(eval(typed.replace(r"\|", "|"), variables)).values()) == 1


def test_the_experiments_page(folder):
    assert run_examples(DOCS / "experiments.md")["test"].p_value < 0.05
    assert "Greedy" in text_of(folder / "skill.svg")


def test_the_quizzes_page(folder):
    run_examples(DOCS / "quizzes.md")
    assert {path.name for path in folder.glob("*.html")} == {"quiz.html", "quiz-key.html"}


def test_the_room_page_and_its_scores():
    Path("class 9C.csv").write_text("Name\nAna\nBruno\n", encoding="utf-8")
    assert run_examples(DOCS / "room.md")["room"].url is None
    assert tw.room(name="9C", lang="en").scene["stage"]["board"]["prompt"] == "Lions, lift a cap."
    said, *scores = re.search(r"saying (\d+)% scores (\d+) or (\d+)", text_of(DOCS / "room.md")).groups()
    assert [points(int(said), True), points(int(said), False)] == list(map(int, scores))


@pytest.fixture
def handed_in(example):
    """The files that the page on students' work names."""
    for name in "Ana Lima", "Bruno":
        work = tw.journal("Lesson 2", name=name, folder="hand-ins")
        tw.predict(720, "How many arrangements?", ask_why=False).commit("720")
    Path("form.csv").write_text(f'Name,Code\nBruno,"{work.code}"\n', encoding="utf-8")
    shutil.make_archive("late", "zip", "hand-ins")
    Path("our-games").mkdir()
    example.uncover("E")
    example.save("our-games/Ana.json")


@pytest.mark.usefixtures("handed_in")
def test_the_page_on_students_work(folder):
    variables = run_examples(DOCS / "students-work.md")
    assert variables["marks"].missing == ("Carla Reis",)
    assert (folder / "notas.csv").read_text(encoding="utf-8-sig").startswith("nome;questão;")
    assert [student.correct for student in variables["pool"].students] == [True, True, False]
    assert [(student.total, student.trials) for student in variables["rolls"].students] == [(4, 20), (7, 30)]
    assert [student.name for student in variables["games"].students] == ["Ana"]


@pytest.mark.slow
def test_the_variants_page():
    assert run_examples(DOCS / "variants.md")["results"].win_rates[0] > 0.5


@pytest.mark.slow
def test_the_page_on_own_code():
    variables = run_examples(DOCS / "own-code.md")
    assert variables["ours"].players == ("Ana", variables["careful"])
    assert tw.simulate([variables["careful"]], 2, variables["sixes"], seed=1).mean_numbers == (4321,)


def test_each_change_that_a_house_rule_may_make_is_taken():
    changes = re.findall(r"\| `(move\..+?)` \|$", text_of(DOCS / "own-code.md"), re.M)
    assert len(changes) == 5
    for change in changes:
        rules = tw.Rules(house_rule=lambda move, change=change: exec(change, {"move": move}))
        games = [tw.Game(2, each, deals=[(4, 2, 3, 6, 1, 5)] * 2, seed=1) for each in (rules, None)]
        for game in games:
            game.uncover("B" if change.endswith("False") else "D")  # only the 2 leads to yellow
        assert games[0].state != games[1].state
