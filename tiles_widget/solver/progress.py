"""A bar that says how far the solving has come."""

import time
from collections.abc import Iterator
from contextlib import closing

from ..text import percent, say

_QUIET_SECONDS = 1.0


def with_progress(steps: Iterator[float], lang: str | None) -> None:
    """Run `steps`, which yields the share done. A slow run shows that while it lasts."""
    from ..simulation.progress import Progress  # its package loads NumPy

    due = time.monotonic() + _QUIET_SECONDS
    with closing(Progress(1, lang)) as bar:
        for share in steps:
            if time.monotonic() > due:
                bar._show(say("solver.progress", lang, share=percent(share, lang, 0)), share)
