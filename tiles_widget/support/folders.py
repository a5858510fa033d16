"""Where the package keeps things on this computer, away from the notebooks."""

import os
import tempfile
from pathlib import Path

from .notebook import IN_BROWSER


def cache_folder() -> Path:
    """The folder for what can be worked out again."""
    return _folder("TILES_WIDGET_CACHE", "user_cache_dir")


def data_folder() -> Path:
    """The folder for the teacher's classes."""
    return _folder("TILES_WIDGET_DATA", "user_data_dir")


def _folder(variable: str, kind: str) -> Path:
    if chosen := os.environ.get(variable):
        return Path(chosen)
    if IN_BROWSER:  # its files last only as long as the page
        return Path(tempfile.gettempdir(), kind)
    import platformdirs

    return Path(getattr(platformdirs, kind)("tiles_widget", appauthor=False))
