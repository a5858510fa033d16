"""A progress bar for a notebook or a terminal, which leaves nothing behind."""

import sys
import time
from typing import Any

from ..drawing.svg import el, markup
from ..text import number, say

_QUIET_SECONDS, _SECONDS_BETWEEN, _CELLS = 0.5, 0.1, 24


class Progress:
    def __init__(self, total: int, lang: str | None) -> None:
        self._total, self._lang = total, lang
        self._due = time.monotonic() + _QUIET_SECONDS
        shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
        self._in_notebook = hasattr(shell, "kernel")
        self._in_terminal = not self._in_notebook and sys.stderr is not None and sys.stderr.isatty()
        self._output: Any = None
        self._line = ""

    def compiling(self) -> None:
        notice = say("lab.compiling", self._lang)
        if notice != self._line and not (self._in_notebook or self._in_terminal):
            print(notice, file=sys.stderr)
        self._show(notice, None)

    def played(self, games: int) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + _SECONDS_BETWEEN
            counts = {"done": number(games, self._lang), "total": number(self._total, self._lang)}
            self._show(say("lab.progress", self._lang, **counts), games / self._total)

    def close(self) -> None:
        if self._output:
            self._output.update({}, raw=True)
        elif self._in_terminal and self._line:
            print(f"\r{' ' * len(self._line)}\r", end="", file=sys.stderr, flush=True)

    def _show(self, words: str, part: float | None) -> None:
        if words == self._line:
            return
        if self._in_notebook:
            from IPython.display import display

            # The output starts and ends empty, so a saved or checked notebook does not depend on timing.
            self._output = self._output or display({}, raw=True, display_id=True)
            bar = el("progress", value=part, style="width:16em;margin-right:1em")
            self._output.update({"text/html": markup(el("div", bar, words))}, raw=True)
        elif self._in_terminal:
            words = words if part is None else f"[{'#' * round(part * _CELLS):-<{_CELLS}}] {words}"
            print(f"\r{words:<{len(self._line)}}", end="", file=sys.stderr, flush=True)
        self._line = words
