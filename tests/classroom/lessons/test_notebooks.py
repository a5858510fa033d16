import json
from pathlib import Path

import pytest
from places import ROOT

import tiles_widget as tw
from tiles_widget import cli
from tiles_widget.classroom.lessons.copies import copy_notebooks
from tiles_widget.classroom.lessons.screens import open_lesson

NOTEBOOKS = [path for path in (ROOT / "notebooks").rglob("*.ipynb") if "checkpoint" not in path.name]
RELEASED = Path(__file__).with_name("released")
LESSON, STUB = "lessons/1-is-it-a-die.ipynb", "tw.lesson(1, "
ANSWERED = {
    "output_type": "display_data",
    "metadata": {},
    "data": {"application/vnd.jupyter.widget-view+json": {}, "text/plain": "Your answer: 1/6"},
}


def older_copy(folder, change=None):
    """A notebook as the first release copied it, and as it was saved after some change to its cells."""
    notebook = json.loads((RELEASED / "lesson-1.json").read_bytes())
    if change:
        change(notebook["cells"])
    path = folder / LESSON
    path.parent.mkdir()
    path.write_text(json.dumps(notebook))
    return path


def run(cells):
    for number, cell in enumerate(cells):
        cell["metadata"] |= {"scrolled": True, "trusted": True}
        if cell["cell_type"] == "code":
            cell["execution_count"] = number
    cells.append({"cell_type": "code", "metadata": {}, "source": [], "outputs": []})


def test_notebooks_are_copied_unrun_and_never_overwritten(tmp_path, capsys):
    (tmp_path / "variants.ipynb").write_text("mine")
    cli.main(["--folder", str(tmp_path), "--copy-only"])
    assert f"{len(NOTEBOOKS) - 1} copied, 1 already there" in capsys.readouterr().out
    assert (tmp_path / "variants.ipynb").read_text() == "mine"
    assert not any(
        cell.get("outputs") for cell in json.loads((tmp_path / "play.ipynb").read_bytes())["cells"]
    )


def test_a_folder_that_cannot_be_used_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Um arquivo ou um download falhou"):
        cli.main(["--folder", str(tmp_path / "file"), "--lang", "pt-BR"])


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_no_notebook_carries_widget_state(path):
    assert "widgets" not in json.loads(path.read_bytes())["metadata"]


@pytest.mark.parametrize("change", [None, run])
def test_an_unedited_copy_of_an_older_notebook_is_refreshed(tmp_path, change):
    path = older_copy(tmp_path, change)
    assert copy_notebooks(tmp_path) == (len(NOTEBOOKS), 0)
    assert STUB in path.read_text(encoding="utf-8")
    assert not list(tmp_path.rglob("* (1).ipynb"))
    assert copy_notebooks(tmp_path) == (0, len(NOTEBOOKS))


@pytest.mark.parametrize(
    "edit",
    [
        lambda cells: cells[0]["source"].append(" Bring a die."),
        lambda cells: cells.pop(),
        lambda cells: cells.reverse(),
        lambda cells: cells.append({"cell_type": "markdown", "metadata": {}, "source": "My notes"}),
        lambda cells: cells[0]["metadata"].update(slideshow={"slide_type": "slide"}),
        lambda cells: cells.append(None),
    ],
)
def test_an_edited_copy_is_never_touched(tmp_path, edit):
    path = older_copy(tmp_path, edit)
    before = path.read_bytes()
    assert copy_notebooks(tmp_path) == (len(NOTEBOOKS) - 1, 1)
    assert path.read_bytes() == before


def test_a_copy_with_saved_answers_is_kept_beside_the_new_one(tmp_path, capsys):
    path = older_copy(tmp_path, lambda cells: cells[1]["outputs"].append(ANSWERED))
    before = path.read_bytes()
    taken = path.with_stem(f"{path.stem} (1)")
    taken.write_text("mine")
    copy_notebooks(tmp_path)
    assert STUB in path.read_text(encoding="utf-8")
    assert path.with_stem(f"{path.stem} (2)").read_bytes() == before
    assert taken.read_text() == "mine"
    assert "kept as 1-is-it-a-die (2).ipynb" in capsys.readouterr().out


def test_a_read_only_copy_stays(tmp_path):
    path = older_copy(tmp_path)
    path.chmod(0o444)
    assert copy_notebooks(tmp_path) == (len(NOTEBOOKS) - 1, 1)


def test_a_guide_that_a_teacher_has_stays(tmp_path):
    guide = tmp_path / "guides/1-is-it-a-die.ipynb"
    guide.parent.mkdir()
    guide.write_text("as it was copied")
    copy_notebooks(tmp_path)
    assert list(guide.parent.iterdir()) == [guide] and guide.read_text() == "as it was copied"


@pytest.mark.parametrize(
    ("name", "lang", "title"),
    [(LESSON, "en", "Lesson 1"), ("pt-BR/aulas/1-e-um-dado.ipynb", "pt-BR", "Aula 1")],
)
def test_a_copied_lesson_holds_no_answer_and_finds_the_work_beside_it(
    tmp_path, monkeypatch, name, lang, title
):
    copy_notebooks(tmp_path)
    monkeypatch.chdir((tmp_path / name).parent)
    journal = tw.journal(title, name="Ana")
    tw.predict(720, "How many?", ask_why=False).commit("720")
    journal.close()
    _, cell = json.loads((tmp_path / name).read_bytes())["cells"]
    assert cell["source"].endswith(f'\n\ntw.lesson(1, lang="{lang}")') and "predict" not in cell["source"]
    lesson = open_lesson(tmp_path / name, None)
    assert (lesson.name, lesson.lang, lesson.source.number) == (title, lang, 1)
    assert "Ana" in repr(tw.lesson(1, lang=lang).scene)


def test_an_edited_copy_with_its_questions_is_still_a_lesson(tmp_path):
    notebook = json.loads((ROOT / "notebooks" / LESSON).read_bytes())
    notebook["cells"][0]["source"].append(" Bring a die.")
    (tmp_path / "lessons").mkdir()
    (tmp_path / LESSON).write_text(json.dumps(notebook))
    copy_notebooks(tmp_path)
    lesson = open_lesson(tmp_path / LESSON, None)
    assert "Bring a die." in lesson.screens[0].text and lesson.questions
