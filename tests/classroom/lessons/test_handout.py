import io
import json
import zipfile
from fractions import Fraction

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from places import SAMPLES

from tiles_widget import TilesError, cli
from tiles_widget.classroom.lessons.handout import handout
from tiles_widget.classroom.lessons.screens import open_lesson
from tiles_widget.classroom.lessons.source import find_source, read_source


def test_a_hand_out_has_the_lessons_and_nothing_else(tmp_path):
    mine, handout = tmp_path / "mine", tmp_path / "lessons.zip"
    cli.main(["--folder", str(mine), "--copy-only"])
    for name in "journals/Lesson 1 - Ana.json", "class-rooms/room.sqlite", "marks.ipynb":
        (mine / "lessons" / name).parent.mkdir(exist_ok=True)
        (mine / "lessons" / name).write_text("Zuleika")
    taught = mine / "lessons/1-is-it-a-die.ipynb"
    notebook = json.loads(taught.read_bytes())
    notebook["cells"][1]["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "Zuleika"}]
    taught.write_text(json.dumps(notebook))
    for _ in range(2):
        cli.main(["handout", str(handout), "--folder", str(mine / "lessons")])
    with zipfile.ZipFile(handout) as archive:
        assert len(archive.namelist()) == 10 and "1-is-it-a-die.ipynb" in archive.namelist()
        assert not any(b"Zuleika" in archive.read(name) for name in archive.namelist())


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def quiz(path, *code):
    notes = new_markdown_cell("Most will say Zuleika.", metadata={"tags": ["notes"]})
    cells = [new_markdown_cell("# Friday"), notes, *map(new_code_cell, ("import tiles_widget as tw", *code))]
    path.parent.mkdir(exist_ok=True)
    nbformat.write(new_notebook(cells=cells), path)
    return read_source(path)


def opened(content, folder):
    (folder / "student.ipynb").write_bytes(content)
    return open_lesson(folder / "student.ipynb", None)


@pytest.mark.parametrize(("lang", "start"), [("en", "If the lesson"), ("pt-BR", "Se a aula")])
def test_a_students_notebook_is_a_line_and_a_folded_cell_that_opens_the_lesson(tmp_path, lang, start):
    source = find_source(2, lang)
    [(name, content)] = unzipped(handout([source])).items()
    notebook = nbformat.reads(content, as_version=4)
    nbformat.validate(notebook)
    text, code = notebook.cells
    assert name == source.path.name and text.source.startswith(start)
    assert code.metadata.jupyter.source_hidden and code.outputs == []
    assert code.source.endswith(f'tw.lesson("""{source.sealed()}""", lang="{lang}")')
    theirs, ours = opened(content, tmp_path), open_lesson(2, lang)
    assert (theirs.name, theirs.lang) == (ours.name, lang)
    assert [each.piece_id for each in theirs.screens] == [each.piece_id for each in ours.screens]


def test_a_quiz_is_not_run_and_its_notes_are_not_even_sealed(tmp_path):
    ran = tmp_path / "ran"
    source = quiz(tmp_path / "a.ipynb", f"open({str(ran)!r}, 'w').close()", "tw.predict(98765, 'How many?')")
    [content] = unzipped(handout([source])).values()
    assert not ran.exists() and b"98765" not in content and b"Zuleika" not in content
    lesson = opened(content, tmp_path)
    assert "Zuleika" not in repr(lesson.source) and lesson.questions[0].prediction.exact == 98765


def test_two_lessons_with_one_name_are_both_handed_out(tmp_path):
    sources = [quiz(tmp_path / name, "tw.predict(1, 'One?')") for name in ("a/quiz.ipynb", "b/Quiz.ipynb")]
    assert list(unzipped(handout(sources))) == ["quiz.ipynb", "Quiz (2).ipynb"]


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("tw.lesson(2)", "Lesson 2"),
        ("tw.set_language('pt-BR')\nlesson = tw.lesson(2)\nlesson", "Aula 2"),
        ("tw.lesson(\n    2,\n    'pt-BR',\n)", "Aula 2"),
        ("tw.lesson('inner/quiz.ipynb')", "Inner"),
        ('tw.lesson("""' + (SAMPLES / "lesson-v1.txt").read_text() + '""", lang=None)', "Moedas"),
    ],
    ids=range(5),
)
def test_a_notebook_that_opens_a_lesson_stands_for_it(tmp_path, code, name):
    quiz(tmp_path / "inner/quiz.ipynb", "tw.journal('Inner')", "tw.predict(1, 'One?')")
    [content] = unzipped(handout([quiz(tmp_path / "a.ipynb", code)])).values()
    lesson = opened(content, tmp_path)
    assert lesson.name == name and lesson.source.path is None


@pytest.mark.parametrize("code", ["n = 2\ntw.lesson(n)", "tw.lesson(1)\ntw.lesson(2)"])
def test_a_lesson_that_only_running_would_tell_is_refused(tmp_path, code):
    with pytest.raises(TilesError, match=r"a\.ipynb .* which lesson it opens"):
        handout([quiz(tmp_path / "a.ipynb", code)])


def test_a_lesson_sealed_in_version_1_opens():
    lesson = open_lesson((SAMPLES / "lesson-v1.txt").read_text(), None)
    assert (lesson.title, lesson.name, lesson.lang) == ("Duas moedas", "Moedas", "pt-BR")
    assert "data:image/png;base64,AAAA" in lesson.screens[0].text
    asked = [(each.prediction.exact, each.is_extension) for each in lesson.questions]
    assert asked == [(Fraction(1, 4), False), (36, True)]
