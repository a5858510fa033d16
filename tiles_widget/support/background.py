"""Long work in small steps, so that the board goes on answering."""

import asyncio
import threading
import time
from collections.abc import Iterator

_SLICE = 0.02


def start(steps: Iterator[object]) -> bool:
    """Run `steps` on a thread, or between events where there are no threads. False if neither works."""
    try:
        threading.Thread(target=_on_thread, args=(steps,), name="tiles_widget solver", daemon=True).start()
    except RuntimeError:
        try:
            asyncio.get_running_loop().call_soon(_between_events, steps)
        except RuntimeError:
            return False
    return True


def _on_thread(steps: Iterator[object]) -> None:
    while _run_a_slice(steps):
        time.sleep(_SLICE / 10)


def _between_events(steps: Iterator[object]) -> None:
    if _run_a_slice(steps):
        asyncio.get_running_loop().call_later(_SLICE / 4, _between_events, steps)


def _run_a_slice(steps: Iterator[object]) -> bool:
    deadline = time.monotonic() + _SLICE
    return any(time.monotonic() > deadline for _ in steps)
