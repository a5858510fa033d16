import ast
import json
import re
import shutil
import zipfile

import pytest

from tiles_widget import TilesError, cli
from tiles_widget.classroom.lessons.notebooks import PACKAGE
from tiles_widget.classroom.site import folder as site_folder
from tiles_widget.classroom.site import python as site_python
from tiles_widget.classroom.site.folder import publish

NOT_FOR_A_BROWSER = {"__pycache__", "notebooks", "py.typed", "shipped_notebooks.json", "answer_keys.json"}


def folder_with(folder, *names, content="ours"):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    return folder


def contents_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def names_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*")} - {"built-files.json"}


def test_the_wheel_has_every_file_of_the_package(tmp_path):
    site_python._write_own_wheel(tmp_path)
    [path] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(path) as wheel:
        packed = set(wheel.namelist())
    files = [path.relative_to(PACKAGE.parent) for path in PACKAGE.rglob("[!.]*") if path.is_file()]
    needed = {file.as_posix() for file in files if NOT_FOR_A_BROWSER.isdisjoint(file.parts)}
    assert "tiles_widget/text/en.toml" in needed
    assert needed == {name for name in packed if ".dist-info/" not in name}


def test_the_wheel_has_no_lesson_and_nothing_saved_beside_one(tmp_path, monkeypatch):
    ours = ["__init__.py", "text/__init__.py", "text/en.toml", "static/board.js"]
    saved = ["notebooks/lessons/a.ipynb", "notebooks/journals/Ana.json", "notebooks/key.py", "marks.json"]
    monkeypatch.setattr(site_python, "PACKAGE", folder_with(tmp_path / "package", *ours, *saved))
    site_python._write_own_wheel(tmp_path)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        packed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assert packed == {f"package/{name}" for name in ours}


def test_the_wheels_code_is_whole_but_has_no_example_with_an_answer(tmp_path):
    site_python._write_own_wheel(tmp_path)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        modules = {name: wheel.read(name) for name in wheel.namelist() if name.endswith(".py")}
    assert [name for name, code in modules.items() if re.search(rb">>> .*tw\.(lesson|predict)\(", code)] == []
    for name, code in modules.items():
        original = (PACKAGE.parent / name).read_bytes()
        assert code == original or without_docstrings(code) == without_docstrings(original), name


def without_docstrings(code):
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = ""
    return ast.dump(tree)


def test_every_package_that_is_asked_for_is_pinned(tmp_path, monkeypatch):
    commands = []
    monkeypatch.setattr(site_python, "run_step", lambda command, _: commands.append(command))
    packages = {name: {"version": "1.0"} for name in ("micropip", "ipython", "jedi")}
    site_python._download_wheels(
        tmp_path, {"packages": packages, "info": {"python": "3", "abi_version": "1"}}
    )
    [command] = commands
    wanted = [word for word in command[command.index("download") + 1 :] if not word.startswith("--")]
    assert {"numpy", "latex2mathml", "markdown-it-py"} <= {word.partition("==")[0] for word in wanted}
    assert all("==" in word for word in wanted)


@pytest.mark.parametrize("name", ["index.html", "jupyter-lite.json", "built-files.json"])
def test_the_site_never_lands_on_other_files(tmp_path, name):
    folder_with(tmp_path, name, content="mine")
    with pytest.raises(SystemExit, match="holds other files"):
        cli.main(["site", str(tmp_path)])


@pytest.mark.parametrize("inside", [".", "mine"])
def test_the_site_never_holds_the_teachers_folder(tmp_path, inside):
    output = tmp_path / "site"
    publish(folder_with(tmp_path / "built", "index.html"), output)
    cli.main(["--folder", str(output / inside), "--copy-only"])
    with pytest.raises(SystemExit, match="would publish them all"):
        cli.main(["site", str(output), "--folder", str(output / inside)])


def test_a_rebuild_removes_what_it_withdraws_and_nothing_else(tmp_path):
    output = tmp_path / "site"
    publish(folder_with(tmp_path / "first", "files/a.ipynb", "files/old/b.ipynb", "pages/old/b.html"), output)
    folder_with(output, "CNAME", "files/old/mine.ipynb")
    changes = publish(folder_with(tmp_path / "second", "files/a.ipynb", content="newer"), output)
    assert changes == (["old/b.ipynb"], ["CNAME", "files/old/mine.ipynb"])
    assert names_in(output) == {"CNAME", "files", "files/a.ipynb", "files/old", "files/old/mine.ipynb"}
    assert (output / "files/a.ipynb").read_text() == "newer"


@pytest.mark.parametrize(
    "hers", ["index.html", "old.html", "pages/new.html", "pages/New.html", "pages", "pages/new.html/a"]
)
def test_a_file_that_was_added_or_edited_stops_a_rebuild_that_would_lose_it(tmp_path, hers):
    output = tmp_path / "site"
    publish(folder_with(tmp_path / "first", "index.html", "old.html"), output)
    folder_with(output, hers, content="mine")
    before = contents_of(output)
    with pytest.raises(TilesError, match=f"someone else: {hers}\\."):
        publish(folder_with(tmp_path / "second", "index.html", "pages/new.html", content="newer"), output)
    assert contents_of(output) == before


@pytest.mark.parametrize("link", ["pages", "pages/a.html"])
def test_a_rebuild_never_goes_through_a_link(tmp_path, link):
    output, built = tmp_path / "site", folder_with(tmp_path / "built", "pages/a.html")
    publish(built, output)
    elsewhere = shutil.move(output / link, tmp_path / "elsewhere")
    (output / link).symlink_to(elsewhere)
    with pytest.raises(TilesError, match="someone else"):
        publish(folder_with(built, "pages/a.html", content="newer"), output)
    assert (output / "pages/a.html").read_text() == "ours"


def test_a_record_with_no_digests_still_withdraws(tmp_path):
    output = folder_with(tmp_path / "site", "index.html", "files/old/b.ipynb", "files/mine.ipynb")
    record = json.dumps({"version": 1, "files": ["files/old/b.ipynb", "index.html"]})
    folder_with(output, "built-files.json", content=record)
    publish(folder_with(tmp_path / "built", "index.html", content="newer"), output)
    assert names_in(output) == {"index.html", "files", "files/mine.ipynb"}
    assert (output / "index.html").read_text() == "newer"


def test_a_build_that_was_cut_short_is_finished_by_the_next(tmp_path, monkeypatch):
    output, names = tmp_path / "site", ("a", "b", "c")
    publish(folder_with(tmp_path / "first", *names), output)
    write, allowed = site_folder.write_whole, iter(range(2))
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        patch.setattr(site_folder, "write_whole", lambda *a, **k: (next(allowed), write(*a, **k)))
        publish(folder_with(tmp_path / "second", *names, content="newer"), output)
    assert publish(folder_with(tmp_path / "third", "a", content="newest"), output).not_ours == []
    assert names_in(output) == {"a"}


def test_an_edited_record_removes_nothing_outside_the_site(tmp_path):
    folder_with(tmp_path, "outside.txt")
    record = json.dumps({"files": ["../outside.txt", str(tmp_path / "outside.txt"), "", "..", 3]})
    output = folder_with(tmp_path / "site", "built-files.json", content=record)
    publish(folder_with(tmp_path / "built", "index.html"), output)
    assert (tmp_path / "outside.txt").exists()
