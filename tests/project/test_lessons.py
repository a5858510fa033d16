"""What nbval cannot see: that languages, lessons and guides agree, and that a lesson needs only NumPy."""

import ast
import json
import re
import subprocess
import sys
from fractions import Fraction
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import pytest
from places import ROOT

import tiles_widget as tw
from tiles_widget.classroom.journals.journal_file import from_bytes
from tiles_widget.classroom.journals.widget import Journal
from tiles_widget.classroom.quizzes.prediction import Prediction
from tiles_widget.simulation.report import Reported
from tiles_widget.solver.solution import Solution
from tiles_widget.support.display import Drawn

NOTEBOOKS = ROOT / "notebooks"
FOLDERS = ("lessons", "pt-BR/aulas", "guides", "guides/pt-BR")
LESSONS, AULAS, GUIDES, GUIAS = (sorted((NOTEBOOKS / folder).glob("[1-9]-*.ipynb")) for folder in FOLDERS)
PAIRS = [
    (NOTEBOOKS / "play.ipynb", NOTEBOOKS / "pt-BR/jogar.ipynb"),
    (NOTEBOOKS / "variants.ipynb", NOTEBOOKS / "pt-BR/variantes.ipynb"),
    *zip(LESSONS + GUIDES, AULAS + GUIAS, strict=True),
]
LESSONS_WITH_GUIDES = list(zip(LESSONS + AULAS, GUIDES + GUIAS, strict=True))
SET_LANGUAGE = 'tw.set_language("pt-BR")'
LINK = r"\]\(([^)]+)\)"
QUESTION_ID = r"question-\w|exercise-\d|closing-question"
ARITHMETIC = r"\(?\d+(?:[./]\d+)?\)?(?: [×÷+−] \(?\d+(?:[./]\d+)?\)?)*"


def name(path):
    return str(path.relative_to(NOTEBOOKS))


def cells(path, kind=None):
    every = json.loads(path.read_bytes())["cells"]
    return [
        (cell["cell_type"], "".join(cell["source"])) for cell in every if kind in (None, cell["cell_type"])
    ]


def code(path):
    return "\n".join(source for _, source in cells(path, "code"))


def numbers(prose, portuguese):
    found = re.findall(r"\d+(?:[.,/]\d+)*%?", re.sub(LINK, "", prose))
    if portuguese:
        found = [number.translate(str.maketrans(",.", ".,")) for number in found]
    return sorted(found)


def labels(path):
    """What the notebook's bags hold, such as "red", in the order in which it is first named."""
    bags = re.findall(r"tw\.bag\(\{(.*?)\}\)", code(path))
    return list(dict.fromkeys(re.findall(r'"(\w+)"', " ".join(bags))))


def without_wording(source, portuguese, in_bags):
    """A text is wording if it has a space or is a capitalised word. Its numbers still have to agree."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and node.value in in_bags:
            node.value = f"label {in_bags.index(node.value)}"
        elif isinstance(node, ast.Constant) and re.search(r" |^[A-Z][a-z]", str(node.value)):
            node.value = f"text {numbers(str(node.value), portuguese)}"
    return ast.unparse(tree)


def cell_ids(path):
    return [cell["id"] for cell in json.loads(path.read_bytes())["cells"]]


def by_id(path):
    return dict(zip(cell_ids(path), (source for _, source in cells(path)), strict=True))


class Asked(NamedTuple):
    answer: ast.expr
    wording: str
    options: dict


def questions(lesson):
    """Each `tw.predict`, by the id of its cell."""
    found = {}
    for cell_id, (kind, source) in zip(cell_ids(lesson), cells(lesson), strict=True):
        for node in ast.walk(ast.parse(source if kind == "code" else "")):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "tw.predict":
                options = {option.arg: ast.literal_eval(option.value) for option in node.keywords}
                found[cell_id] = Asked(node.args[0], node.args[1].value, options)
    return found


def run_all(path):
    """What each code cell shows, by its id, and the names that the notebook ends up with."""
    shown, names = {}, {}
    for cell_id, (kind, source) in zip(cell_ids(path), cells(path), strict=True):
        if kind == "code":
            *steps, last = ast.parse(source).body
            exec(ast.unparse(ast.Module(steps, [])), names)
            shown[cell_id] = eval(ast.unparse(last), names)
    return shown, names


# For the tests that only read. A test that answers needs a run of its own, whose journal is still open.
run_once = cache(run_all)


def title_of(lesson):
    [title] = re.findall(r'tw\.journal\("(.+?)"', code(lesson))
    return title


def run_as_ana(lesson):
    shown, names = run_all(lesson)
    tw.journal(title_of(lesson), name="Ana")
    return shown, names


def computed(arithmetic):
    """Exactly, from a sum as a teacher writes it."""
    fractions = re.sub(r"[\d.]+(?:/\d+)?", r"Fraction('\g<0>')", arithmetic)
    return eval(fractions.translate(str.maketrans("×÷−", "*/-")), {"Fraction": Fraction})


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_there_are_eight_of_each():
    assert [len(folder) for folder in (LESSONS, AULAS, GUIDES, GUIAS)] == [8] * 4


@pytest.mark.parametrize(("english", "portuguese"), PAIRS, ids=name)
def test_the_languages_agree(english, portuguese):
    assert SET_LANGUAGE in cells(portuguese, "code")[0][1]
    # On the page to play, the first board has to fit the screen, so the note comes just under it.
    opening = cells(portuguese, "markdown")[1 if portuguese.name == "jogar.ipynb" else 0]
    assert "modelo de linguagem" in opening[1]
    for (kind, original), (other, translated) in zip(cells(english), cells(portuguese), strict=True):
        assert kind == other
        if kind == "code":
            assert without_wording(original, False, labels(english)) == without_wording(
                translated.replace(SET_LANGUAGE, ""), True, labels(portuguese)
            )
        else:
            assert numbers(original, False) == numbers(translated, True), translated
            assert len(re.findall(LINK, original)) == len(re.findall(LINK, translated))


def test_a_cell_has_one_id_in_both_languages():
    assert list(map(cell_ids, LESSONS + GUIDES)) == list(map(cell_ids, AULAS + GUIAS))


@pytest.mark.parametrize("path", [path for pair in PAIRS for path in pair], ids=name)
def test_links_resolve_and_lead_no_student_to_a_guide(path):
    for link in re.findall(LINK, "\n".join(source for _, source in cells(path, "markdown"))):
        assert (path.parent / link).is_file(), link
        assert "guides" not in link


@pytest.mark.parametrize("lesson", LESSONS + AULAS, ids=name)
def test_a_lesson_is_run_whole_under_a_journal_with_its_code_folded(lesson):
    title, first, *_ = (source for _, source in cells(lesson))
    assert "Run All" in title
    assert len(title.split()) < 85
    assert "work = tw.journal(" in first
    assert first.endswith("\nwork")
    assert by_id(lesson)["journal-again"].endswith("\nwork")
    for cell in json.loads(lesson.read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            assert cell["metadata"]["jupyter"]["source_hidden"]
            assert cell["source"][0].startswith("# "), "JupyterLab shows the first line of a folded cell"


@pytest.mark.parametrize("lesson", LESSONS + AULAS, ids=name)
def test_exercises_have_a_second_try_and_held_predictions_a_verdict(lesson):
    order = cell_ids(lesson)
    for cell_id, asked in questions(lesson).items():
        if cell_id.startswith("exercise"):
            assert asked.options["tries"] == 2
            assert asked.options["hint"]
        if asked.options.get("hold"):
            assert order.index(cell_id.replace("question", "verdict")) > order.index(cell_id) + 1


@pytest.mark.parametrize(("lesson", "guide"), LESSONS_WITH_GUIDES, ids=name)
def test_the_guide_works_out_every_question_of_its_lesson(lesson, guide):
    in_guide, asked_in_lesson = by_id(guide), questions(lesson)
    assert [each for each in in_guide if re.fullmatch(QUESTION_ID, each)] == list(asked_in_lesson)
    for cell_id, asked in asked_in_lesson.items():
        wording, working, *_ = in_guide[cell_id].split("\n\n")
        assert wording == f"**{asked.wording}**"
        assert working.endswith(asked.options.get("working", "."))
        assert all(sentence in in_guide[cell_id] for sentence in asked.options.get("feedback", {}).values())
        if not isinstance(asked.answer, ast.Constant):
            answer = re.sub(r"^bool\((.*)\)$", r"\1", ast.unparse(asked.answer))
            assert ast.unparse(ast.parse(in_guide[f"{cell_id}-answer"])) in (answer, f"print({answer})")
        elif isinstance(asked.answer.value, str):
            assert working.startswith(f"*{asked.answer.value}.*")
    [discussed] = questions(guide).values()
    assert [ast.dump(asked.answer) for asked in asked_in_lesson.values() if asked[1:] == discussed[1:]] == [
        ast.dump(discussed.answer)
    ]
    in_lesson = {ast.unparse(statement) for statement in ast.parse(code(lesson)).body}
    *set_up, journal = map(ast.unparse, ast.parse(in_guide["journal"]).body)
    assert set(set_up) <= in_lesson
    assert journal.startswith("work = tw.journal(")


@pytest.mark.parametrize("guide", GUIDES, ids=name)
def test_every_sum_in_a_guide_is_right(guide):
    """A guide holds every working and all the feedback of its lesson."""
    prose = "\n".join(source for _, source in cells(guide, "markdown"))
    equations = re.findall(rf"{ARITHMETIC}(?: = {ARITHMETIC})+", prose)
    assert equations
    for equation in equations:
        assert len({computed(side) for side in equation.split(" = ")}) == 1, equation


@pytest.mark.slow
@pytest.mark.parametrize(("lesson", "guide"), LESSONS_WITH_GUIDES[: len(LESSONS)], ids=name)
def test_each_working_reaches_the_computed_answer(lesson, guide):
    shown, _ = run_once(lesson)
    for cell_id in questions(lesson):
        if isinstance(exact := shown[cell_id].exact, Fraction):
            working = by_id(guide)[cell_id].split("\n\n")[1]
            assert computed(re.findall(r"\d+(?:[./]\d+)?", working)[-1]) == exact, working


@pytest.mark.slow
@pytest.mark.parametrize("lesson", LESSONS + AULAS, ids=name)
def test_run_all_shows_nothing_that_cannot_be_covered(lesson):
    shown, _ = run_as_ana(lesson)
    first_question = list(shown).index("question-a")
    for cell_id, thing in list(shown.items())[first_question:]:
        # A picture or a report is covered only as a notebook shows it.
        if not isinstance(thing, Journal | Prediction | Drawn | Reported | Solution):
            assert thing.scene["cover"], cell_id
    for cell_id, asked in questions(lesson).items():
        for wrong, sentence in list(asked.options.get("feedback", {}).items())[:1]:
            shown[cell_id].commit(wrong, "I think so.")
            assert shown[cell_id].slip == "feedback", sentence


@pytest.mark.slow
@pytest.mark.parametrize(
    ("number", "cell_id", "guess", "named"),
    [
        (2, "question-a", "36", "6 × 6"),
        (3, "question-b", "1/27", "1/3 × 1/3 × 1/3"),
        (4, "question-b", "50%", "not equally likely"),
        (6, "exercise-1", "1/8", "Either player"),
        (7, "question-b", "12/49", "one marble fewer"),
        (8, "exercise-2", "9.6%", "better results too"),
    ],
)
def test_a_lesson_names_its_own_misconception(number, cell_id, guess, named):
    shown, names = run_as_ana(LESSONS[number - 1])
    shown[cell_id].commit(guess, "I think so.")
    marked = [given for piece in from_bytes(names["work"].path.read_bytes()).pieces for given in piece.tries]
    assert [named in given.feedback for given in marked] == [True]


@pytest.mark.slow
@pytest.mark.parametrize("number", [3, 6])
def test_a_guide_pools_its_question_from_a_whole_hand_in(number):
    shown, names = run_as_ana(LESSONS[number - 1])
    shown["question-b"].commit("1/7", "A guess.")
    shown["exercise-1"].commit("25%")
    hand_in = names["work"].code
    in_guide = by_id(GUIDES[number - 1])
    exec(f"{in_guide['journal']}\n{in_guide['pool']}", names)
    pooled = tw.pool(hand_in, names["discussed"], hidden=True)
    assert [(student.name, student.correct) for student in pooled.students] == [("Ana", False)]


@pytest.mark.slow
@pytest.mark.parametrize("number", range(1, 9))
def test_the_marks_count_a_lesson_in_either_language_as_one(number):
    hand_ins = []
    for student, lesson in ("Ana", LESSONS[number - 1]), ("Bia", AULAS[number - 1]):
        shown, _ = run_all(lesson)
        work = tw.journal(title_of(lesson), name=student)
        for cell_id in questions(lesson):
            quiz = shown[cell_id].quiz
            shown[cell_id].commit(quiz.right_choice.words if quiz.choices else quiz.answer.value, "Because.")
        hand_ins.append(work.code)
    marks = tw.marks(hand_ins, name="9C")
    table = marks.to_pandas()
    assert (len(table), table.correct.all(), marks.problems) == (2 * len(questions(lesson)), True, ())


@pytest.mark.slow
def test_lesson_3_is_played_alone():
    shown, _ = run_once(LESSONS[2])
    assert shown["table"].table.columns[True] == Fraction(4, 15)


@pytest.mark.slow
def test_the_figures_that_lesson_5_quotes():
    shown, names = run_once(LESSONS[4])
    asked = questions(LESSONS[4])
    fast, big = (names[solution].expected_turns for solution in ("fast", "big"))
    assert all(f"{turns:.2f}" in asked["question-c"].options["working"] for turns in (fast, big, big - fast))
    many = tw.compare(names["memories"], games=20_000, seed=1)
    quoted = re.findall(r"\d+", asked["question-d"].options["working"])
    assert [f"{many[memory].mean_turns:.0f}" for memory in many] == quoted
    savings = [
        shown["memories"][less].mean_turns - shown["memories"][more].mean_turns
        for less, more in pairwise(many)
    ]
    assert max(savings) == savings[0]


@pytest.mark.slow
def test_the_figures_that_lesson_6_quotes():
    shown, names = run_once(LESSONS[5])
    asked = questions(LESSONS[5])
    many = tw.compare(names["designs"], names["bots"], games=200_000, seed=1)
    pocket, *others = (f"{rates[0]:.0%}" for rates in many.win_rates.values())
    assert pocket in asked["question-a"].options["working"]
    assert sorted(others) == re.findall(r"\d+%", asked["question-c"].options["working"])
    assert names["best"] == shown["question-c"].exact
    low, high = shown["fresh-games"].win_intervals[0]
    assert low < 0.5 < high
    assert shown["luck"][3] == shown["question-b"].exact


@pytest.mark.slow
def test_the_figures_that_lesson_8_quotes():
    _, names = run_once(LESSONS[7])
    small, large = (tw.p(names["tiles"].draw(size, replace=True).mean >= 4) for size in (5, 50))
    quoted = re.findall(r"\d+%", questions(LESSONS[7])["question-a"].options["working"])
    assert [f"{float(chance):.0%}" for chance in (small, large)] == quoted


@pytest.mark.parametrize("guide", GUIDES, ids=name)
def test_the_docs_cite_the_standards_of_the_guide(guide):
    bncc, core = re.search(r"BNCC:\*\* (.*)\. \*\*Common Core:\*\* (.*)\.", cells(guide)[0][1]).groups()
    page = (NOTEBOOKS.parent / "docs/lessons.md").read_text(encoding="utf-8")
    [row] = [line for line in page.splitlines() if f"lessons/{guide.name}" in line]
    assert f"| {bncc} | {core} |" in row


@pytest.mark.slow
@pytest.mark.parametrize(("lesson", "guide"), LESSONS_WITH_GUIDES, ids=name)
def test_the_guide_makes_the_worksheets_of_its_lesson(lesson, guide, tmp_path):
    # This cell is commented out, so that running a guide writes no files.
    worksheets = by_id(guide)["worksheets"]
    exec(f"import tiles_widget as tw\n{worksheets.removeprefix('# ')}", {})
    assert (tmp_path / f"worksheets-{lesson.name[0]}.html").is_file()


@pytest.mark.slow
def test_the_lessons_run_with_what_a_browser_has(tmp_path):
    bare = (
        "import sys, threading\n"
        "sys.modules.update(numba=None, matplotlib=None, pandas=None)\n"
        "del threading.Thread.start\n"
    )
    script = bare + "\n".join(map(code, LESSONS))
    done = subprocess.run([sys.executable, "-"], input=script.encode(), cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
