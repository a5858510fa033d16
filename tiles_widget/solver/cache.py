"""Solutions on disk: the arrays' bytes, then a checksum. Any trouble with a file just means solving again."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from tiles_widget.engine import flat
from tiles_widget.support import files
from tiles_widget.support.folders import cache_folder

from .layout import Layout

MOST_BYTES = 1_500_000_000
_FORMAT = 2  # raise this with any change to what the arrays mean
_NAME_LENGTH = 32
_SOLUTIONS = "[0-9a-f]" * _NAME_LENGTH + "*.solution"


def path_for(layout: Layout, target: int | None) -> Path | None:
    """A file named after the version and all that the solution depends on, if there is a cache folder."""
    from importlib.metadata import version  # slow to import

    try:
        folder, release = cache_folder(), version("tiles_widget")
    except ImportError:
        return None
    question = release, _FORMAT, flat.flatten(layout.rules, layout.players), layout.exits, target
    name = hashlib.sha256(repr(question).encode()).hexdigest()[:_NAME_LENGTH]
    return folder / f"{name}.solution"


def load(path: Path, *arrays: Any) -> bool:
    """Fill the arrays from the file. If it is missing or damaged, leave them zero."""
    with suppress(OSError), path.open("rb") as file:
        for array in arrays:
            file.readinto(array)
        checksum = _checksum(path, arrays)
        if file.read(len(checksum) + 1) == checksum:  # a byte more, to notice a file that is too long
            with suppress(OSError):
                path.touch()
            return True
    for array in arrays:
        array.fill(0)
    return False


def save(path: Path, *arrays: Any) -> None:
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        # Its name is a digest, so whatever has that name is a damaged solution.
        files.write_whole(path, *arrays, _checksum(path, arrays), replaces=lambda _: True, durable=False)
        _make_room(path)


def _checksum(path: Path, arrays: tuple[Any, ...]) -> bytes:
    digest = hashlib.sha256(path.stem.encode())
    for array in arrays:
        digest.update(array)
    return digest.digest()


def _make_room(newest: Path) -> None:
    """Drop the least recently used files beyond `MOST_BYTES`, with any drafts that a killed process left."""
    ours = [*newest.parent.glob(_SOLUTIONS), *newest.parent.glob(files.DRAFTS)]
    total = 0
    for path in sorted(ours, key=os.path.getmtime, reverse=True):
        total += path.stat().st_size
        if total > MOST_BYTES and path != newest:
            path.unlink()
