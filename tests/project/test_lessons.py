"""The lessons that ship: their answers, their two languages, their order, and the work of earlier classes."""

import ast
import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import groupby, pairwise, permutations
from math import comb, factorial, perm
from pathlib import Path

import pytest
from places import ROOT, SAMPLES
from viewing import tell

import tiles_widget as tw
from tiles_widget.classroom.lessons.screens import open_lesson
from tiles_widget.classroom.lessons.source import NOTES, read_source, shipped

pytestmark = pytest.mark.slow

NOTEBOOKS, RELEASE = ROOT / "notebooks", SAMPLES / "release-42d11e5"
NUMBERS, LANGUAGES = range(1, 11), ("en", "pt-BR")
PAIRS = [
    (NOTEBOOKS / "play.ipynb", NOTEBOOKS / "pt-BR/jogar.ipynb"),
    (NOTEBOOKS / "variants.ipynb", NOTEBOOKS / "pt-BR/variantes.ipynb"),
    *zip(shipped("en"), shipped("pt-BR"), strict=True),
]
SET_LANGUAGE = 'tw.set_language("pt-BR")'
LINK = r"\]\(([^)]+)\)"
SCHOOL_YEARS = r"\((England|\dº).*?\)"  # each country counts them in its own way
ARITHMETIC = r"\(?\d+(?:[./]\d+)?\)?(?: [×÷+−] \(?\d+(?:[./]\d+)?\)?)*"
# Worked out without the package, for each question that is no choice. Commas part the blanks of a diagram.
ANSWERS = {
    1: "A=1/6 B=1/2 C=1/6 1=1/3 2=0 3=2/5 4=1/2 5=100",
    2: "A=720 B=24 C=2/5 D=False 1=3/4 2=1/3 3=1 last=True 4=1 5=36 6=1/3",
    3: "A=1/3 B=1/75 C=False 1=1/5 2=3/5 3=1/108 4=1/60 5=1/30",
    4: "A=1/2 B=2/3 2=4/9 last=False C=3/5 1=2/3 3=5/24",
    5: "A=24 B=5555/2 C=1 1=2224 2=3331 3=13/4 last=True 4=1/2 5=2/5",
    6: "B=5/16 1=1/4 2=2/5 3=1/2",
    7: "A=3/5 B=2/7 C=16/49 D=3/7,1/2,1/2,2/3,1/3 1=13/28 2=21/50 3=8/15 4=8/25 5=3/4",
    8: "2=13/125 5=9/25 1=800",
    9: "A=2/3 B=4/5 1=6,11,8,5 2=5/8 3=11/20 4=7/12 5=18/25 6=2,7,4,3,15,10,5,14",
    10: "A=120 B=20 1=4/9 2=60 3=10/21 4=4960 5=1/3 6=28",
}
# These no longer read as they did in the release, so work on them does not come back.
REWORDED = {
    "en": {1: "B last", 3: "last", 4: "3", 8: "3 last"},
    "pt-BR": {1: "B last", 3: "last", 4: "3", 6: "last", 8: "3 4 last"},
}
LEAST_MINUTES = {"board": 5, "question": 2, "experiment": 2}  # any other screen takes half of one

lesson_of = cache(open_lesson)
each_number = pytest.mark.parametrize("number", NUMBERS)
each_language = pytest.mark.parametrize("lang", LANGUAGES)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def label(wording):
    return wording[0] if wording[1] == "." else "last"


def questions(number, lang="en"):
    return {label(each.wording(lang)): each for each in lesson_of(number, lang).questions}


def main_screens(lesson):
    return [each for each in lesson.screens if not each.is_extension and each.kind != "ending"]


def texts(path, is_code):
    return [cell.text for cell in read_source(path).cells if cell.is_code == is_code]


def names_of(number):
    """The variables that a lesson ends up with."""
    names = {}
    exec("\n".join(texts(shipped("en")[number - 1], True)), names)
    return names


def in_english_figures(prose, lang):
    return re.sub(r"(?<=\d)[.,](?=\d)", lambda sign: ".,"[sign[0] == "."], prose) if lang != "en" else prose


def figures(prose, lang):
    prose = in_english_figures(re.sub(f"{LINK}|{SCHOOL_YEARS}", "", prose), lang)
    return sorted(re.findall(r"\d+(?:[.,/]\d+)*%?", prose))


def without_wording(path, lang):
    """A text is wording if it has a space or is a capitalised word. Its numbers still have to agree."""
    cells = [text.replace(SET_LANGUAGE, "") for text in texts(path, True)]
    bags = " ".join(re.findall(r"tw\.bag\(\{(.*?)\}\)", "".join(cells)))
    in_bags = list(dict.fromkeys(re.findall(r'"(\w+)"', bags)))
    trees = list(map(ast.parse, cells))
    for node in (node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)):
        if node.value in in_bags:
            node.value = f"label {in_bags.index(node.value)}"
        elif re.search(r" |^[A-Z][a-zà-ú]", str(node.value)):
            node.value = f"text {figures(str(node.value), lang)}"
    return list(map(ast.unparse, trees))


def with_counts_worked_out(prose):
    prose = re.sub(r"C\((\d+), (\d+)\)", lambda found: str(comb(int(found[1]), int(found[2]))), prose)
    return re.sub(r"(\d+)!(?= [×÷=])", lambda found: str(factorial(int(found[1]))), prose)


def computed(arithmetic):
    """Exactly, from a sum as a teacher writes it."""
    fractions = re.sub(r"[\d.]+(?:/\d+)?", r"Fraction('\g<0>')", arithmetic)
    return eval(fractions.translate(str.maketrans("×÷−", "*/-")), {"Fraction": Fraction})


def right_answer(quiz):
    return quiz.right_choice.words if quiz.choices else str(quiz.answer.value)


@each_language
def test_there_are_ten_in_order(lang):
    assert [int(path.name.partition("-")[0]) for path in shipped(lang)] == list(NUMBERS)


@pytest.mark.parametrize(("english", "portuguese"), PAIRS, ids=lambda path: path.stem)
def test_the_languages_agree(english, portuguese):
    originals, translated = (read_source(path).cells for path in (english, portuguese))
    assert [(cell.is_code, cell.tags) for cell in originals] == [(c.is_code, c.tags) for c in translated]
    assert SET_LANGUAGE in texts(portuguese, True)[0]
    # On the page to play, the first board has to fit the screen, so the note comes just under it.
    assert "modelo de linguagem" in texts(portuguese, False)[portuguese.name == "jogar.ipynb"]
    assert without_wording(english, "en") == without_wording(portuguese, "pt-BR")
    for original, other in zip(texts(english, False), texts(portuguese, False), strict=True):
        assert figures(original, "en") == figures(other, "pt-BR"), other
        assert len(re.findall(LINK, original)) == len(re.findall(LINK, other))
        assert not re.search(r"\balun[oa]", other)
        for path, text in (english, original), (portuguese, other):
            assert all((path.parent / link).is_file() for link in re.findall(LINK, text))


@each_language
@each_number
def test_the_answers_are_those_worked_out_without_the_package(number, lang):
    asked = {key: each.quiz for key, each in questions(number, lang).items() if not each.quiz.choices}
    values = {key: [f"{each.answer.value}" for each in quiz.blanks or [quiz]] for key, quiz in asked.items()}
    assert " ".join(f"{key}={','.join(each)}" for key, each in values.items()) == ANSWERS[number]


@each_language
@each_number
def test_every_sum_is_right_and_each_working_reaches_its_answer(number, lang):
    lesson = lesson_of(number, lang)
    prose = texts(lesson.source.path, False)
    for screen in lesson.questions:
        quiz = screen.quiz
        prose += [quiz.working or "", *(sentence for _, sentence in quiz.feedback)]
        if isinstance(quiz.answer.value, Fraction):
            *_, answered = (each for each in lesson.screens if each.activity is screen.activity)
            working = in_english_figures(quiz.working or answered.notes.partition("</p>")[0], lang)
            assert computed(re.findall(r"\d+(?:[./]\d+)?", working)[-1]) == quiz.answer.value, working
    sums = with_counts_worked_out(in_english_figures("\n".join(prose), lang))
    equations = re.findall(rf"{ARITHMETIC}(?: = {ARITHMETIC})+", sums)
    assert equations
    for equation in equations:
        assert len({computed(side) for side in equation.split(" = ")}) == 1, equation


@each_language
@each_number
def test_an_expected_wrong_answer_gets_its_feedback_and_an_exercise_a_second_try(number, lang):
    for key, screen in questions(number, lang).items():
        for wrong, sentence in screen.quiz.feedback:
            given = screen.quiz.mark(wrong.label(lang), lang)
            assert (given.correct, given.feedback) == (False, sentence)
        assert (screen.quiz.tries == 2) == bool(screen.quiz.hints) == key.isdigit()


@pytest.mark.parametrize(
    ("number", "key", "guess", "named"),
    [
        (2, "A", "36", "6 × 6"),
        (3, "B", "1/27", "1/3 × 1/3 × 1/3"),
        (4, "B", "50%", "not equally likely"),
        (6, "1", "1/8", "Either player"),
        (7, "B", "12/49", "one marble fewer"),
        (8, "2", "9.6%", "better results too"),
        (9, "B", "1", "counts twice"),
        (10, "B", "120", "the same handful"),
    ],
)
def test_a_lesson_names_its_own_misconception(number, key, guess, named):
    assert named in questions(number)[key].quiz.mark(guess, "en").feedback


@each_language
@each_number
def test_a_lesson_is_screens_that_need_no_notebook(number, lang):
    lesson = lesson_of(number, lang)
    assert lesson.name == f"{'Lesson' if lang == 'en' else 'Aula'} {number}"
    for screen in lesson.screens:
        assert not re.search(r"Run All|Hand in|Entregar|above|acima|just for you|só para você", screen.text)
        assert "<a" not in screen.text
        assert len(re.findall(r"[^\W\d]{2,}", re.sub("<.*?>", "", screen.text))) <= (
            75 if screen.kind == "text" else 50
        ), screen.text
        assert len(screen.notes.split()) <= 85, screen.notes
    for cell in json.loads(lesson.source.path.read_bytes())["cells"]:
        assert not cell.get("outputs")
        assert set(cell["metadata"].get("tags", ())) <= {NOTES, "extension"}
        assert "jupyter" not in cell["metadata"]


@each_language
@each_number
def test_a_held_answer_comes_after_a_test_of_it_and_on_the_same_side_of_the_ending(number, lang):
    screens = lesson_of(number, lang).screens
    for at, asked in enumerate(screens):
        if asked.kind == "question" and asked.quiz.hold:
            [due] = [
                i for i, each in enumerate(screens) if each.kind == "verdict" and each.quiz is asked.quiz
            ]
            assert {each.kind for each in screens[at:due]} & {"board", "experiment", "picture"}
            assert screens[due].is_extension == asked.is_extension


@each_language
@each_number
def test_work_on_paper_shares_no_screen_with_its_result(number, lang):
    on_paper = [
        each for each in lesson_of(number, lang).screens if re.search("on paper|no papel", each.text, re.I)
    ]
    assert on_paper
    assert not {each.kind for each in on_paper} & {"picture", "verdict"}


@each_language
@pytest.mark.parametrize(
    ("number", "asked", "answer"),
    [
        (2, "two-way table|tabela de dupla entrada", "2/5"),
        (3, "independent[?]|independentes[?]", "Not independent|Não são independentes"),
        (5, "digit in one column|algarismo de uma coluna", "5/2|2777"),
        (6, "lists of the six|listas possíveis", "20/64"),
        (9, "Write a rule|Escreva uma regra", "6/30|4/5"),
        (10, "tiny planet|planeta minúsculo", "253|about 50%|cerca de 50%"),
    ],
)
def test_no_screen_has_an_answer_before_its_question(number, asked, answer, lang):
    screens = lesson_of(number, lang).screens
    questioned = [re.search(asked, each.text + each.wording(lang)) is not None for each in screens]
    told = [each.quiz.shown_answer(lang) if each.kind == "verdict" else "" for each in screens]
    answered = [
        re.search(answer, each.text + each.picture + words) is not None
        for each, words in zip(screens, told, strict=True)
    ]
    assert questioned.index(True) < answered.index(True)


@each_language
def test_no_right_choice_stands_out_by_its_length_or_its_place(lang):
    quizzes = [each.quiz for n in NUMBERS for each in lesson_of(n, lang).questions if each.quiz.choices]
    shortest = 0
    for quiz in quizzes:
        others = [len(each.label(lang)) for each in quiz.choices if each is not quiz.right_choice]
        assert len(quiz.right_choice.label(lang)) <= max(others), quiz.wording
        shortest += len(quiz.right_choice.label(lang)) < min(others)
    places = Counter(quiz.choices.index(quiz.right_choice) for quiz in quizzes)
    assert max(shortest, *places.values()) <= len(quizzes) / 2


@each_language
@each_number
def test_a_lesson_has_time_for_each_part_in_45_minutes(number, lang):
    lesson = lesson_of(number, lang)
    [timing] = re.findall(r"(?:estimate|estimativa): (.*)\.", lesson.about)
    planned = [part.rsplit(" ", 1) for part in timing.split("; ")]
    parts = [(heading, list(part)) for heading, part in groupby(main_screens(lesson), lambda s: s.heading)]
    assert [heading for heading, _ in planned[1:]] == [heading for heading, _ in parts[1:]]
    assert sum(int(minutes) for _, minutes in planned) == 45
    for (heading, minutes), (_, screens) in zip(planned, parts, strict=True):
        assert int(minutes) >= sum(LEAST_MINUTES.get(each.kind, 0.5) for each in screens), heading
    assert lesson.screens[-1].kind == "ending"
    assert lesson.screens[-1].is_extension or lesson.screens[-2].is_extension


@pytest.mark.parametrize(
    ("lang", "whom", "terms"),
    [
        ("en", r"ages \d+ to \d+ \(England: Years .*; US: grades", ("sample space", "complement")),
        ("pt-BR", r"\d+ a \d+ anos \(.* do Ensino", ("espaço amostral", "evento complementar")),
    ],
)
@each_number
def test_a_lesson_says_whom_it_is_for_and_ends_in_the_words_of_an_exam(number, lang, whom, terms):
    lesson = lesson_of(number, lang)
    assert re.search(whom, lesson.about)
    last = main_screens(lesson)[-1].text
    assert all(term in last for term in (*terms, "P(A)"))
    assert bool(re.search(r"P\(\w \| \w\)", last)) == (number in (2, 3, 4, 7))


@each_number
def test_the_docs_cite_the_standards_of_the_lesson(number):
    path = shipped("en")[number - 1]
    bncc, core = re.search(r"BNCC:\*\* (.*)\. \*\*Common Core:\*\* (.*)\.", texts(path, False)[1]).groups()
    page = (ROOT / "docs/lessons.md").read_text(encoding="utf-8")
    [row] = [line for line in page.splitlines() if f"lessons/{path.name}" in line]
    assert f"| {bncc} | {core} |" in row


@each_language
@pytest.mark.parametrize("number", range(1, 9))  # those that the release had
def test_work_has_the_ids_that_the_release_gave_it(number, lang):
    lesson = lesson_of(number, lang)
    released = json.loads((RELEASE / "lesson_ids.json").read_bytes())[lesson.name]
    today = {each.wording(lang): each.piece_id for each in lesson.questions}
    kept = {wording: key for key, wording in released["questions"].items() if wording in today}
    assert kept.items() <= today.items()
    gone = [label(wording) for wording in released["questions"].values() if wording not in today]
    assert " ".join(gone) == REWORDED[lang].get(number, "")
    others = [each.piece_id for each in lesson.screens if each.kind in ("board", "experiment", "design")]
    assert sorted(others) == released["other_work"]


def test_a_journal_that_the_release_wrote_comes_back():
    Path("journals").mkdir()
    shutil.copy(RELEASE / "lesson-4-journal.json", "journals/Lesson 4 - Zoë.json")
    view = tw.lesson(4)
    tell(view, type="sign_in", name="Zoë")
    shown = []
    while view.scene["steps"]["back"] is not None:
        tell(view, type="go", screen=view.scene["steps"]["back"])
    while True:
        shown.append(view.scene["screen"])
        if view.scene["steps"]["next"] is None:
            break
        tell(view, type="go", screen=view.scene["steps"]["next"])
    assert not any(screen["note"] for screen in shown)
    assert [row["mark"] for row in shown[-1]["ending"]["rows"]] == ["right"] * 6 + ["open"]
    trials = [json.dumps(screen["activity"]) for screen in shown if screen["kind"] == "experiment"]
    assert ["of 100 trials" in each for each in trials] == [True, True]


@each_number
def test_the_marks_count_a_lesson_in_either_language_as_one(number):
    hand_ins = []
    for student, lang in ("Ana", "en"), ("Bia", "pt-BR"):
        view = tw.lesson(number, lang)
        tell(view, type="sign_in", name=student)
        for at, screen in enumerate(view.content.screens):
            tell(view, type="go", screen=at)
            if screen.kind == "question":
                answer = {"type": "commit", "guess": right_answer(screen.quiz), "reason": "Because."}
                tell(view, type="work", screen=at, message=answer)
        hand_ins.append(view.code)
    marks = tw.marks(hand_ins, name="9C")
    table = marks.to_pandas()
    assert (len(table), table.correct.all(), marks.problems) == (2 * len(view.questions), True, ())


def test_lesson_3_quotes_the_chances_of_one_who_plays_alone():
    table = names_of(3)["start"].table(tw.move(1).yellow, tw.move(2).yellow)
    assert table.columns[True] == Fraction(4, 15)
    assert "4/15" in questions(3)["C"].wording("en")


def test_the_figures_that_lesson_5_quotes():
    names, asked = names_of(5), questions(5)
    fast, big = (names[solution].expected_turns for solution in ("fast", "big"))
    assert all(f"{turns:.2f}" in asked["C"].quiz.working for turns in (fast, big, big - fast))
    many, few = (tw.compare(names["memories"], games=n, seed=seed) for n, seed in ((20_000, 1), (100, 2)))
    assert [f"{many[memory].mean_turns:.0f}" for memory in many] == re.findall(
        r"\d+", asked["D"].quiz.working
    )
    savings = [few[less].mean_turns - few[more].mean_turns for less, more in pairwise(few)]
    assert max(savings) == savings[0]
    bots = [tw.bots.Planner(goal="number"), tw.bots.Planner(goal="speed")]
    races = [{"rounds": 1}, {"rounds": 3}, {"rules": tw.Rules(finishers=2)}]
    [notes] = [each.notes for each in lesson_of(5, "en").screens if "patient bot" in each.notes]
    shares = [f"{tw.simulate(bots, 20_000, seed=1, **race).win_rates[0]:.0%}" for race in races]
    assert shares == re.findall(r"\d+%", notes)


def test_the_figures_that_lesson_6_quotes():
    names, asked = names_of(6), questions(6)
    many = tw.compare(names["designs"], names["bots"], games=200_000, levels=False, seed=1)
    pocket, *others = (f"{rates[0]:.0%}" for rates in many.win_rates.values())
    assert pocket in asked["A"].quiz.working
    assert sorted(others) == re.findall(r"\d+%", asked["C"].quiz.working)
    usual, kinder = (
        tw.simulate(names["bots"], 50_000, names[each], seed=1) for each in ("pocket", "catching_up")
    )
    [notes] = [each.notes for each in lesson_of(6, "en").screens if "comebacks rise" in each.notes]
    assert usual.comebacks < 0.005
    assert re.findall(r"\d+%", notes) == [f"{kinder.comebacks:.0%}", f"{kinder.win_rates[0]:.0%}"]
    assert names["best"] == asked["C"].prediction.exact
    fresh = tw.simulate(names["bots"], games=1000, rules=names["designs"][names["best"]], seed=2)
    low, high = fresh.win_intervals[0]
    assert low < 0.5 < high
    assert names["fair"].distribution(names["wins"])[3] == asked["B"].prediction.exact


def test_every_student_sees_the_same_series_in_lesson_6_and_they_vary():
    first, second = ([each.picture for each in open_lesson(6, "en").screens] for _ in range(2))
    assert first == second
    assert len(set(re.findall(r"won (\d+) of 20", "".join(first)))) >= 3


def test_the_figures_that_lesson_8_quotes():
    tiles = names_of(8)["tiles"]
    chances = [tw.p(tiles.draw(size, replace=True).mean >= 4) for size in (5, 50)]
    assert [f"{float(each):.0%}" for each in chances] == re.findall(r"\d+%", questions(8)["A"].quiz.working)


def test_the_table_of_lesson_9_counts_the_pairs_of_tiles():
    pairs = Counter((ana % 2, bruno % 2) for ana, bruno in permutations(range(1, 7), 2))
    cells = re.findall(r"(?<=\| )\d+(?= \|)", "".join(texts(shipped("en")[8], False)))
    assert list(map(int, cells)) == [pairs[each] for each in sorted(pairs)]


@pytest.mark.parametrize("people", [10, 23, 30, 40, 60])
def test_the_birthdays_that_lesson_10_quotes(people):
    chance = 1 - perm(365, people) / 365**people
    assert f"| {people} | {comb(people, 2):,} | {chance:.0%} |" in "".join(texts(shipped("en")[9], False))


def test_the_choices_of_lesson_10_are_the_true_chances():
    asked, anybody = questions(10), float(tw.p(names_of(10)["shared"]))
    assert right_answer(asked["C"].quiz) == f"about {round(anybody, 1):.0%}"
    assert re.findall(r"[\d.]+%", asked["C"].quiz.working) == [f"{1 - anybody:.1%}", f"{anybody:.1%}"]
    assert f"about {1 - (364 / 365) ** 22:.0%}" in asked["last"].quiz.working


def test_the_lessons_run_with_what_a_browser_has(tmp_path):
    script = (
        "import sys, threading\n"
        "sys.modules.update(numba=None, matplotlib=None, pandas=None)\n"
        "del threading.Thread.start\n"
        "import tiles_widget as tw\n"
        "for number in range(1, 11): tw.lesson(number).guide.page"
    )
    done = subprocess.run([sys.executable, "-"], input=script.encode(), cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
