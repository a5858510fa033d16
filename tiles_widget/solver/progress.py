"""A line that says how far the solving has come."""

import sys
import time
from collections.abc import Iterator

from ..text import percent, say

_QUIET, _EVERY = 1.0, 0.25


def with_progress(steps: Iterator[float], lang: str | None) -> None:
    """Run `steps`, which yields the share done. A slow run shows that while it lasts."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    notebook, due, output, width = hasattr(shell, "kernel"), time.monotonic() + _QUIET, None, 0
    try:
        for share in steps:
            if time.monotonic() < due:
                continue
            due, words = (
                time.monotonic() + _EVERY,
                say("solver.progress", lang, share=percent(share, lang, 0)),
            )
            if notebook:
                from IPython.display import display

                bar = {"text/html": f'<progress value="{share:.3f}"></progress> {words}', "text/plain": words}
                output = output or display({}, raw=True, display_id=True)
                output.update(bar, raw=True)
            elif sys.stderr and sys.stderr.isatty():
                width = len(words)
                print(f"\r{words}", end="", file=sys.stderr, flush=True)
    finally:
        if output:
            output.update({}, raw=True)
        if width:
            print(f"\r{' ' * width}\r", end="", file=sys.stderr, flush=True)
