import json
from pathlib import Path

import pytest

from tiles_widget import cli

NOTEBOOKS = [
    path
    for path in (Path(__file__).parents[2] / "notebooks").rglob("*.ipynb")
    if "checkpoint" not in path.name
]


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
