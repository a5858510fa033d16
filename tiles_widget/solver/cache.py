"""Solutions on disk: the tables' bytes, then a checksum. Any trouble with a file just means solving again."""

import hashlib
import os
import secrets
from contextlib import suppress
from pathlib import Path
from typing import Any

from tiles_widget.engine import flat

from .layout import Layout

MOST_BYTES = 1_500_000_000
_FORMAT = 2  # raise this with any change to what the tables mean


def path_for(layout: Layout, target: int | None) -> Path | None:
    """A file named after the version and all that the solution depends on, if there is a cache folder."""
    from importlib.metadata import version  # slow to import

    try:
        folder = os.environ.get("TILES_WIDGET_CACHE")
        if not folder:
            from platformdirs import user_cache_dir  # a browser-only kernel does without

            folder = user_cache_dir("tiles_widget", appauthor=False)
        question = (
            version("tiles_widget"),
            _FORMAT,
            flat.flatten(layout.rules, layout.players),
            layout.moves,
            target,
        )
    except ImportError:
        return None
    return Path(folder) / f"{hashlib.sha256(repr(question).encode()).hexdigest()[:32]}.solution"


def _checksum(path: Path, tables: tuple[Any, ...]) -> bytes:
    digest = hashlib.sha256(path.stem.encode())
    for table in tables:
        digest.update(table)
    return digest.digest()


def load(path: Path, *tables: Any) -> bool:
    """Fill the tables from the file. If it is missing or damaged, leave them zero."""
    with suppress(OSError), path.open("rb") as file:
        for table in tables:
            file.readinto(table)
        if file.read(33) == _checksum(path, tables):
            with suppress(OSError):
                path.touch()
            return True
    for table in tables:
        table.fill(0)
    return False


def save(path: Path, *tables: Any) -> None:
    """Write the file whole or not at all, and drop the least recently used ones beyond `MOST_BYTES`."""
    draft = path.with_suffix(f".{secrets.token_hex(4)}.solution")
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.writelines((*tables, _checksum(path, tables)))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        total = 0
        ours = path.parent.glob("[0-9a-f]" * 32 + "*.solution")
        for kept in sorted(ours, key=os.path.getmtime, reverse=True):
            total += kept.stat().st_size
            if total > MOST_BYTES and kept != path:
                kept.unlink()
