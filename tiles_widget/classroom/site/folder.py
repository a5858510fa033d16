"""The folder that a site is published in. A build replaces or removes only what an earlier build wrote."""

import hashlib
import json
import os
from pathlib import Path
from typing import NamedTuple

from tiles_widget.support.errors import BadArgument
from tiles_widget.support.files import patiently, write_whole

_RECORD = "built-files.json"


class Changes(NamedTuple):
    """The notebooks that a build took off the site, and the files there that are somebody else's."""

    withdrawn: list[str]
    not_ours: list[str]


def check_usable(output: Path, notebooks: Path) -> None:
    if output in (notebooks, *notebooks.parents):
        raise BadArgument("command.output_holds_notebooks", folder=output)
    _recorded(output)


def publish(built: Path, output: Path) -> Changes:
    """Make `output` hold the site in `built`. If somebody else's file is in the way, nothing changes."""
    new = {name: _digest(built / name) for name in _files_in(built)}
    recorded = _recorded(output)
    present = _files_in(output) - {_RECORD}
    found = {
        name: _digest(output / name) for name in present & recorded.keys() if not (output / name).is_symlink()
    }
    ours = {name: digest for name, digest in found.items() if recorded[name] in (None, digest)}
    not_ours = present - ours.keys()
    # A file of ours that was edited can be neither withdrawn nor replaced.
    if blocked := (not_ours & recorded.keys()) | _in_the_way(not_ours, set(new)):
        raise BadArgument("command.not_ours", folder=output, names=", ".join(sorted(blocked)))

    # In this order, the record is true of every file at whatever point a build is cut short.
    for name, digest in ours.items():
        if new.get(name) != digest:
            _remove(output, name)
    output.mkdir(parents=True, exist_ok=True)
    record = {"version": 1, "files": sorted(new), "sha256": dict(sorted(new.items()))}
    write_whole(
        output / _RECORD, json.dumps(record, indent=1).encode(), replaces=lambda _: True
    )  # read above
    for name, digest in new.items():
        if ours.get(name) != digest:
            (output / name).parent.mkdir(parents=True, exist_ok=True)
            write_whole(output / name, (built / name).read_bytes(), durable=False)

    gone = sorted(ours.keys() - new.keys())
    return Changes(
        withdrawn=[name.removeprefix("files/") for name in gone if name.startswith("files/")],
        not_ours=sorted(name for name in not_ours if not name.startswith(".git/")),
    )


def _files_in(folder: Path) -> set[str]:
    """A link counts as a file, and is not followed."""
    paths = (path for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return {path.relative_to(folder).as_posix() for path in paths}


def _digest(path: Path) -> str:
    """Of its content, whichever line endings git has given it."""
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def _recorded(output: Path) -> dict[str, str | None]:
    """The files that the last build wrote, each with its digest if the record has one."""
    if not output.exists() or not any(output.iterdir()):
        return {}
    try:
        record = json.loads((output / _RECORD).read_bytes())
        return {name: record.get("sha256", {}).get(name) for name in record["files"]}
    except (FileNotFoundError, ValueError, LookupError, TypeError, AttributeError):
        raise BadArgument("command.output_in_use", folder=output) from None


def _in_the_way(others: set[str], wanted: set[str]) -> set[str]:
    """Find the files in the place of a wanted file or of its folder. Many disks ignore a name's case."""
    files = {Path(name.casefold()) for name in wanted}
    places = files.union(*(path.parents for path in files))
    paths = {name: Path(name.casefold()) for name in others}
    return {name for name, path in paths.items() if path in places or files.intersection(path.parents)}


def _remove(output: Path, name: str) -> None:
    """Also the folders that this leaves empty. The site's own still holds the record."""
    path = output / name
    patiently(path.unlink)
    if not any(path.parent.iterdir()):
        os.removedirs(path.parent)
