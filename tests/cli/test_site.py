import json
import zipfile

import pytest

from tiles_widget import cli
from tiles_widget.cli import site, site_python
from tiles_widget.cli.notebooks import PACKAGE
from tiles_widget.cli.site_folder import publish

NOT_NEEDED_IN_A_BROWSER = {"__pycache__", "notebooks", "py.typed"}
NOTEBOOK = json.dumps({"cells": [], "metadata": {}})


def folder_with(folder, *names, content="ours"):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    return folder


def names_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*")} - {"built-files.json"}


def test_the_wheel_has_every_file_of_the_package(tmp_path):
    site_python._write_own_wheel(tmp_path)
    [path] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(path) as wheel:
        packed = set(wheel.namelist())
    files = [path.relative_to(PACKAGE.parent) for path in PACKAGE.rglob("[!.]*") if path.is_file()]
    needed = {file.as_posix() for file in files if NOT_NEEDED_IN_A_BROWSER.isdisjoint(file.parts)}
    assert "tiles_widget/text/en.toml" in needed
    assert needed <= packed


def test_every_package_that_is_asked_for_is_pinned(tmp_path, monkeypatch):
    commands = []
    monkeypatch.setattr(site_python, "run_step", lambda command, _: commands.append(command))
    packages = {name: {"version": "1.0"} for name in ("micropip", "ipython", "jedi")}
    site_python._download_wheels(
        tmp_path, {"packages": packages, "info": {"python": "3", "abi_version": "1"}}
    )
    [command] = commands
    wanted = [word for word in command[command.index("download") + 1 :] if not word.startswith("--")]
    assert {"numpy", "latex2mathml"} <= {word.partition("==")[0] for word in wanted}
    assert all("==" in word for word in wanted)


def test_the_site_never_lands_on_other_files(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match="holds other files"):
        cli.main(["site", str(tmp_path)])


def test_a_rebuild_removes_what_it_withdraws_and_nothing_else(tmp_path):
    output = tmp_path / "site"
    publish(folder_with(tmp_path / "first", "files/a.ipynb", "files/old/b.ipynb", "pages/old/b.html"), output)
    folder_with(output, "CNAME", "files/old/mine.ipynb")
    publish(folder_with(tmp_path / "second", "files/a.ipynb", content="newer"), output)
    assert names_in(output) == {"CNAME", "files", "files/a.ipynb", "files/old", "files/old/mine.ipynb"}
    assert (output / "files/a.ipynb").read_text() == "newer"


def test_a_rebuild_withdraws_the_notebooks_of_a_site_with_no_record(tmp_path):
    output = folder_with(tmp_path / "site", "files/old/b.ipynb", "files/mine.ipynb")
    listing = json.dumps({"content": [{"path": "old/b.ipynb"}]})
    folder_with(output, "api/contents/old/all.json", content=listing)
    publish(folder_with(tmp_path / "built", "index.html"), output)
    assert names_in(output) == {"index.html", "files", "files/mine.ipynb"}


def test_an_edited_record_removes_nothing_outside_the_site(tmp_path):
    folder_with(tmp_path, "outside.txt")
    record = json.dumps({"files": ["../outside.txt", str(tmp_path / "outside.txt"), "", "..", 3]})
    output = folder_with(tmp_path / "site", "built-files.json", content=record)
    publish(folder_with(tmp_path / "built", "index.html"), output)
    assert (tmp_path / "outside.txt").exists()


def test_a_site_inside_the_notebooks_folder_is_not_published_again(tmp_path):
    mine = folder_with(tmp_path / "mine", "a.ipynb", "site/files/withdrawn.ipynb", content=NOTEBOOK)
    site._gather_notebooks(tmp_path / "files", mine, mine / "site")
    assert [path.name for path in (tmp_path / "files").rglob("*.ipynb")] == ["a.ipynb"]
