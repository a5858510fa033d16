"""Where the package keeps things on this computer, away from the notebooks."""

import os
import tempfile
from pathlib import Path

from .notebook import IN_BROWSER


def cache_folder() -> Path:
    """The folder for what may be lost at no great cost."""
    if chosen := os.environ.get("TILES_WIDGET_CACHE"):
        return Path(chosen)
    if IN_BROWSER:  # its files last only as long as the page
        return Path(tempfile.gettempdir())
    from platformdirs import user_cache_dir

    return Path(user_cache_dir("tiles_widget", appauthor=False))
