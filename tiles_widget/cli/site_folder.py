"""The folder that a site is published in. A rebuild removes what an earlier build wrote, and nothing else."""

import json
import shutil
from contextlib import suppress
from pathlib import Path

from tiles_widget.support.errors import BadArgument

_RECORD = "built-files.json"


def check_usable(output: Path) -> None:
    is_site = (output / "jupyter-lite.json").exists() or (output / _RECORD).exists()
    if output.exists() and any(output.iterdir()) and not is_site:
        raise BadArgument("command.output_in_use", folder=output)


def publish(built: Path, output: Path) -> None:
    """Make `output` hold the site in `built`, beside whatever its owner has added."""
    names = sorted(path.relative_to(built).as_posix() for path in built.rglob("*") if path.is_file())
    output.mkdir(parents=True, exist_ok=True)
    for name in _written_before(output) - set(names):
        _remove(output.resolve(), name)
    # The record goes first, so that the next build can tidy up after a copy that was cut short.
    (output / _RECORD).write_text(json.dumps({"version": 1, "files": names}, indent=1))
    shutil.copytree(built, output, dirs_exist_ok=True)


def _written_before(output: Path) -> set[str]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        return set(map(str, json.loads((output / _RECORD).read_bytes())["files"]))
    # The first release kept no record, but JupyterLite's listings name the notebooks that it published.
    names = set()
    for listing in output.glob("api/contents/**/all.json"):
        names.add(listing.relative_to(output).as_posix())
        with suppress(ValueError, LookupError, TypeError):
            names |= {f"files/{entry['path']}" for entry in json.loads(listing.read_bytes())["content"]}
    return names


def _remove(output: Path, name: str) -> None:
    """Also the folders that this leaves empty. A name that leads out of the site is none of ours."""
    path = (output / name).parent.resolve() / Path(name).name
    if output not in path.parents or not path.is_file():
        return
    path.unlink()
    for folder in path.parents:
        if folder == output or any(folder.iterdir()):
            return
        folder.rmdir()
