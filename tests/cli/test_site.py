import zipfile

from tiles_widget.cli import site
from tiles_widget.cli.notebooks import PACKAGE

NOT_NEEDED_IN_A_BROWSER = {"__pycache__", "notebooks", "py.typed"}


def test_the_wheel_has_every_file_of_the_package(tmp_path):
    site._write_own_wheel(tmp_path)
    [path] = tmp_path.glob("*.whl")
    with zipfile.ZipFile(path) as wheel:
        packed = set(wheel.namelist())
    files = [path.relative_to(PACKAGE.parent) for path in PACKAGE.rglob("[!.]*") if path.is_file()]
    needed = {file.as_posix() for file in files if NOT_NEEDED_IN_A_BROWSER.isdisjoint(file.parts)}
    assert "tiles_widget/text/en.toml" in needed
    assert needed <= packed
