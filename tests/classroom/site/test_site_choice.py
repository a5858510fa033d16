import json
import re
import unicodedata

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tiles_widget import TilesError, cli
from tiles_widget.classroom.lessons.choice import choose
from tiles_widget.classroom.lessons.copies import copy_notebooks
from tiles_widget.classroom.lessons.students import students_copy

LESSON = "lessons/1-is-it-a-die.ipynb"
PRIVATE = [
    "hand-ins/Ana/lesson.ipynb",
    ".old/exam.ipynb",
    "Guides/a.ipynb",
    "marks.ipynb",
    "lessons/key.ipynb",
]


def write(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(new_notebook(cells=[new_code_cell("secret")]), folder / name)


def chosen(folder, lines=None, encoding="utf-8"):
    if lines is not None:
        (folder / "publish.txt").write_text(lines, encoding=encoding)
    return choose(folder, folder / "site")


def test_the_packages_own_site_has_its_lessons_and_no_desk(tmp_path):
    published = choose(None, tmp_path).published
    assert len(published) == 2 * (10 + 2)
    assert not [name for name in published if "teach" in name or "ensinar" in name]


def test_with_no_list_only_unedited_lessons_are_published(tmp_path):
    copy_notebooks(tmp_path)
    write(tmp_path, *PRIVATE, "play.ipynb")
    (tmp_path / "hand-ins/1-is-it-a-die.ipynb").write_bytes((tmp_path / LESSON).read_bytes())
    choice = chosen(tmp_path)
    assert set(choice.published) == set(choose(None, tmp_path).published) - {"play.ipynb"}
    assert {*PRIVATE, "play.ipynb"} <= set(choice.left_out)
    assert len(chosen(tmp_path / "lessons").published) == 10


def test_the_desk_is_never_published(tmp_path):
    copy_notebooks(tmp_path)
    (tmp_path / "my desk.ipynb").write_bytes((tmp_path / "teach.ipynb").read_bytes())
    write(tmp_path, "pt-BR/ensinar.ipynb")
    published = ["play.ipynb", "pt-BR/jogar.ipynb", "pt-BR/variantes.ipynb", "variants.ipynb"]
    assert chosen(tmp_path, ".\npt-BR").published == published
    for name in published:
        assert not re.search(rb"(teach|ensinar)\.ipynb|MOXLESSON", students_copy(tmp_path, name))
    with pytest.raises(TilesError, match="desk is never given to students"):
        chosen(tmp_path, "teach.ipynb")


def test_a_folder_stands_for_the_notebooks_that_lie_in_it(tmp_path):
    write(
        tmp_path, "9C/a.ipynb", "9C/.b.ipynb", "9C/Ana/a.ipynb", "9C/.ipynb_checkpoints/a.ipynb", "key.ipynb"
    )
    (tmp_path / "9C/link.ipynb").symlink_to(tmp_path / "key.ipynb")
    (tmp_path / "9C/up").symlink_to(tmp_path)
    choice = chosen(tmp_path, "9C/")
    assert choice.published == ["9C/a.ipynb"]
    assert choice.left_out == ["9C/.b.ipynb", "9C/Ana/a.ipynb", "9C/link.ipynb", "key.ipynb"]
    assert chosen(tmp_path, "9C/link.ipynb").published == ["9C/link.ipynb"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_list_is_read_as_people_write_it(tmp_path, encoding):
    name = unicodedata.normalize("NFD", "9C/revisão 1.ipynb")
    write(tmp_path, name, "marks.ipynb")
    assert chosen(tmp_path, " 9C\\revisão 1.ipynb \r\n\n# marks.ipynb\n", encoding).published == [name]


def test_a_note_never_chooses(tmp_path):
    write(tmp_path, "#old/a.ipynb", "b.ipynb")
    assert chosen(tmp_path, "#old\n#old/..").published == []


@pytest.mark.parametrize("line", ["quizz.ipynb", "../outside.ipynb", "..", "/", "*", ".old", "site/files"])
def test_a_line_that_names_nothing_is_refused(tmp_path, line):
    write(tmp_path, "outside.ipynb", "mine/quiz.ipynb", "mine/.old/a.ipynb", "mine/site/files/a.ipynb")
    with pytest.raises(TilesError, match="no such notebook"):
        chosen(tmp_path / "mine", line)


def test_with_nothing_chosen_the_command_says_how_to_choose(tmp_path, capsys):
    write(tmp_path, "quiz.ipynb")
    with pytest.raises(SystemExit, match=r"make a text file .*publish\.txt"):
        cli.main(["site", str(tmp_path / "site"), "--folder", str(tmp_path)])
    assert "Left out:\n  quiz.ipynb" in capsys.readouterr().out
    assert not (tmp_path / "site").exists()


def test_a_students_copy_holds_only_what_the_cells_show(tmp_path):
    folded = {"jupyter": {"source_hidden": True}, "editable": False}
    code = new_code_cell(
        "1 + 1", metadata=folded | {"note": "secret"}, outputs=[new_output("stream", text="secret")]
    )
    pictures = {"a b.png": {"image/png": "AAAA"}, "key.png": {"image/png": "secret"}}
    text = new_markdown_cell("![](attachment:a%20b.png) ![](attachment:key.png2)", attachments=pictures)
    notes = [
        new_markdown_cell("secret", metadata={"tags": ["notes"]}),
        new_code_cell("secret", metadata={"slideshow": {"slide_type": "notes"}}),
    ]
    notebook = new_notebook(
        cells=[code, *notes, text], metadata={"widgets": {"a": "secret"}, "colab": "secret"}
    )
    (tmp_path / "a.ipynb").write_text(json.dumps(notebook | {"extra": "secret"}))
    copy = students_copy(tmp_path, "a.ipynb", {"name": "python", "display_name": "Python"})
    assert b"secret" not in copy
    nbformat.validate(json.loads(copy))
    first, second = json.loads(copy)["cells"]
    assert (first["id"], first["source"], first["metadata"]) == (code["id"], "1 + 1", folded)
    assert list(second["attachments"]) == ["a b.png"]


@pytest.mark.parametrize(
    "content", ["", "[]", '{"cells": [3]}', '{"cells": [{"source": "", "metadata": 1}]}']
)
def test_a_damaged_notebook_is_named(tmp_path, content):
    (tmp_path / "a.ipynb").write_text(content)
    with pytest.raises(TilesError, match=r"a\.ipynb cannot be read"):
        students_copy(tmp_path, "a.ipynb", {"name": "python", "display_name": "Python"})
