"""What nbval cannot see: that languages, lessons and guides agree, and that a lesson needs only NumPy."""

import ast
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
FOLDERS = ("lessons", "pt-BR/aulas", "guides", "guides/pt-BR")
LESSONS, AULAS, GUIDES, GUIAS = (sorted((NOTEBOOKS / folder).glob("[1-6]-*.ipynb")) for folder in FOLDERS)
PAIRS = [
    (NOTEBOOKS / "play.ipynb", NOTEBOOKS / "pt-BR/jogar.ipynb"),
    (NOTEBOOKS / "variants.ipynb", NOTEBOOKS / "pt-BR/variantes.ipynb"),
    *zip(LESSONS + GUIDES, AULAS + GUIAS, strict=True),
]
LESSONS_WITH_GUIDES = list(zip(LESSONS + AULAS, GUIDES + GUIAS, strict=True))
SET_LANGUAGE = 'tw.set_language("pt-BR")'
LINK = r"\]\(([^)]+)\)"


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


def without_wording(source, portuguese):
    """A text is wording if it has a space or is a capitalised word. Its numbers still have to agree."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and re.search(r" |^[A-Z][a-z]", str(node.value)):
            node.value = f"text {numbers(str(node.value), portuguese)}"
    return ast.unparse(tree)


def predictions(lesson):
    """The answer and the wording of each `tw.predict`, in the lesson's order."""
    calls = [node for node in ast.walk(ast.parse(code(lesson))) if isinstance(node, ast.Call)]
    asked = [call for call in calls if ast.unparse(call.func) == "tw.predict"]
    asked.sort(key=lambda call: call.lineno)
    return [(ast.unparse(call.args[0]), call.args[1].value) for call in asked]


def test_there_are_six_of_each():
    assert [len(folder) for folder in (LESSONS, AULAS, GUIDES, GUIAS)] == [6] * 4


@pytest.mark.parametrize(("english", "portuguese"), PAIRS, ids=name)
def test_the_languages_agree(english, portuguese):
    assert SET_LANGUAGE in cells(portuguese, "code")[0][1]
    assert "modelo de linguagem" in cells(portuguese)[0][1]
    for (kind, original), (other, translated) in zip(cells(english), cells(portuguese), strict=True):
        assert kind == other
        if kind == "code":
            assert without_wording(original, False) == without_wording(
                translated.replace(SET_LANGUAGE, ""), True
            )
        else:
            assert numbers(original, False) == numbers(translated, True), translated
            assert len(re.findall(LINK, original)) == len(re.findall(LINK, translated))


@pytest.mark.parametrize("path", [path for pair in PAIRS for path in pair], ids=name)
def test_links_resolve_and_lead_no_student_to_a_guide(path):
    for link in re.findall(LINK, "\n".join(source for _, source in cells(path, "markdown"))):
        assert (path.parent / link).is_file(), link
        assert "guides" not in link


@pytest.mark.parametrize(("lesson", "guide"), LESSONS_WITH_GUIDES, ids=name)
def test_the_guide_computes_every_answer_of_its_lesson(lesson, guide):
    set_up, answers, *_ = (source for _, source in cells(guide, "code"))
    key = ast.parse(answers, mode="eval").body
    answered = [
        (ast.unparse(answer), label.value[len("A. ") :])
        for label, answer in zip(key.keys, key.values, strict=True)
    ]
    assert predictions(lesson) == answered
    in_lesson = {ast.unparse(statement) for statement in ast.parse(code(lesson)).body}
    assert {ast.unparse(statement) for statement in ast.parse(set_up).body} <= in_lesson


@pytest.mark.slow
@pytest.mark.parametrize(("lesson", "guide"), LESSONS_WITH_GUIDES, ids=name)
def test_the_guide_makes_the_worksheets_of_its_lesson(lesson, guide, tmp_path, monkeypatch):
    # This cell is commented out, so that running a guide writes no files.
    _, worksheets = cells(guide, "code")[-1]
    monkeypatch.chdir(tmp_path)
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
