"""One progress bar, for a notebook or a terminal. It leaves nothing to be seen."""

import sys
import threading
import time
from contextvars import ContextVar, copy_context
from html import escape
from math import inf
from typing import Any, Self

from tiles_widget.text import Phrase

from . import notebook

_QUIET_SECONDS, _SECONDS_BETWEEN = 0.5, 0.1
_TERMINAL_WIDTH = 24
_is_under_way = ContextVar("is_under_way", default=False)


class Progress:
    """Use it in a `with`. Work that ends within half a second shows no bar."""

    def __init__(self, lang: str | None) -> None:
        self._lang = lang
        self._due = time.monotonic() + _QUIET_SECONDS
        self._bar = _bar_for_this_host()
        self._words = ""
        self._held_back: tuple[Phrase, float] | None = None
        self._timer: threading.Timer | None = None
        self._lock = threading.RLock()

    def __enter__(self) -> Self:
        if _is_under_way.get():  # a part of longer work leaves the bar to the whole
            self._due = inf
        self._entered = _is_under_way.set(True)
        return self

    def __exit__(self, *_: object) -> None:
        _is_under_way.reset(self._entered)
        with self._lock:
            self._held_back = None
            if self._timer:
                self._timer.cancel()
            if self._words:
                self._bar.wipe()

    def announce(self, wait: Phrase) -> None:
        """Say at once that a wait of unknown length has begun. The next `advance` takes its place."""
        if self._due < inf:
            self._due = 0
        self._show(wait, None)

    def advance(self, share: float, words: Phrase) -> None:
        """Say how much is done, from 0 to 1."""
        with self._lock:
            if time.monotonic() >= self._due:
                self._due = time.monotonic() + _SECONDS_BETWEEN
                self._show(words, share)
            elif self._due < inf and self._bar.shows_shares and not notebook.IN_BROWSER:  # it has no threads
                self._hold_back(words, share)

    def _hold_back(self, words: Phrase, share: float) -> None:
        """Show an update later unless another comes first, since a user's function may never return."""
        self._held_back = words, share
        if not self._timer:
            # The context tells a kernel which cell the output is for.
            self._timer = threading.Timer(_QUIET_SECONDS, copy_context().run, [self._show_held_back])
            self._timer.start()

    def _show_held_back(self) -> None:
        with self._lock:
            self._timer = None
            if self._held_back:
                self._show(*self._held_back)

    def _show(self, phrase: Phrase, share: float | None) -> None:
        with self._lock:
            self._held_back = None
            if (words := phrase.text(self._lang)) != self._words:
                self._words = words
                self._bar.show(words, share)


class _NoBar:
    """A notebook that is run with nobody watching gets no output."""

    shows_shares = False

    def show(self, words: str, share: float | None) -> None:
        pass

    def wipe(self) -> None:
        pass


class _LogLines(_NoBar):
    """A log cannot be wiped, so it is told only of waits."""

    def show(self, words: str, share: float | None) -> None:
        if share is None and sys.stderr:
            print(words, file=sys.stderr)


class _TerminalBar(_NoBar):
    shows_shares = True
    _length = 0

    def show(self, words: str, share: float | None) -> None:
        if share is not None:
            filled = "#" * round(share * _TERMINAL_WIDTH)
            words = f"[{filled.ljust(_TERMINAL_WIDTH, '-')}] {words}"
        print(f"\r{words.ljust(self._length)}", end="", file=sys.stderr, flush=True)
        self._length = len(words)

    def wipe(self) -> None:
        print(f"\r{' ' * self._length}\r", end="", file=sys.stderr, flush=True)


class _NotebookBar(_NoBar):
    shows_shares = True

    def __init__(self) -> None:
        from IPython.display import DisplayHandle

        self._output: Any = DisplayHandle()
        self._is_shown = False

    def show(self, words: str, share: float | None) -> None:
        value = "" if share is None else f' value="{share:.3f}"'
        bar = f'<progress{value} style="width:16em;margin-right:1em"></progress>'
        send = self._output.update if self._is_shown else self._output.display
        send({"text/html": f"<div>{bar}{escape(words)}</div>"}, raw=True)
        self._is_shown = True

    def wipe(self) -> None:
        """Leave an empty output, since Jupyter can only remove all of a cell's outputs together."""
        self._output.update({"text/plain": ""}, raw=True)


def _bar_for_this_host() -> _NoBar:
    if notebook.kernel():
        return _NotebookBar() if notebook.is_watched() else _NoBar()
    return _TerminalBar() if sys.stderr and sys.stderr.isatty() else _LogLines()
