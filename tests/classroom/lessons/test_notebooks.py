import json
from pathlib import Path

import pytest
from places import ROOT

from tiles_widget import cli
from tiles_widget.classroom.lessons.notebooks import copy_notebooks

NOTEBOOKS = [path for path in (ROOT / "notebooks").rglob("*.ipynb") if "checkpoint" not in path.name]
RELEASED = Path(__file__).with_name("released")
LESSON, GUIDE = "lessons/1-is-it-a-die.ipynb", "guides/1-is-it-a-die.ipynb"
ANSWERED = {
    "output_type": "display_data",
    "metadata": {},
    "data": {"application/vnd.jupyter.widget-view+json": {}, "text/plain": "Your answer: 1/6"},
}


def older_copy(folder, name, change=None):
    """A notebook as the first release copied it, and as it was saved after some change to its cells."""
    notebook = json.loads((RELEASED / ("guide-1.json" if name == GUIDE else "lesson-1.json")).read_bytes())
    if change:
        change(notebook["cells"])
    path = folder / name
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
@pytest.mark.parametrize("name", [LESSON, GUIDE])
def test_an_unedited_copy_of_an_older_notebook_is_refreshed(tmp_path, name, change):
    path = older_copy(tmp_path, name, change)
    assert copy_notebooks(tmp_path) == (len(NOTEBOOKS), 0)
    assert "tw.journal" in path.read_text(encoding="utf-8")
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
    path = older_copy(tmp_path, LESSON, edit)
    before = path.read_bytes()
    assert copy_notebooks(tmp_path) == (len(NOTEBOOKS) - 1, 1)
    assert path.read_bytes() == before


@pytest.mark.parametrize("name", [LESSON, GUIDE])
def test_a_copy_with_saved_answers_is_kept_beside_the_new_one(tmp_path, name, capsys):
    path = older_copy(tmp_path, name, lambda cells: cells[1]["outputs"].append(ANSWERED))
    before = path.read_bytes()
    taken = path.with_stem(f"{path.stem} (1)")
    taken.write_text("mine")
    copy_notebooks(tmp_path)
    assert "tw.journal" in path.read_text(encoding="utf-8")
    assert path.with_stem(f"{path.stem} (2)").read_bytes() == before
    assert taken.read_text() == "mine"
    assert "kept as 1-is-it-a-die (2).ipynb" in capsys.readouterr().out


def test_a_read_only_copy_stays(tmp_path):
    path = older_copy(tmp_path, LESSON)
    path.chmod(0o444)
    assert copy_notebooks(tmp_path) == (len(NOTEBOOKS) - 1, 1)
