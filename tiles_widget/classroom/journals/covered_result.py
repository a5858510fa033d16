"""Under a journal, a picture of an answer waits behind a cover for the questions before it."""

from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from tiles_widget.drawing.pictures import live_html
from tiles_widget.drawing.svg import el, markup
from tiles_widget.hosting.session import session
from tiles_widget.hosting.stills import stand_in
from tiles_widget.hosting.widget import Widget, static_file
from tiles_widget.support.display import Result

from .open_journal import OpenJournal
from .scene import ResultScene


class CoveredResult(Widget[Any]):
    _esm = static_file("result.js")
    _spoils = "answers"

    def __init__(self, result: object) -> None:
        self._html, self._plain = _html(result), repr(result)
        self._live_html = live_html(result) or self._html
        super().__init__()

    def _draw(self) -> ResultScene:
        return {"html": self._live_html}

    def _saved_output(self) -> dict[str, str]:
        if self._overlay.cover:
            return super()._saved_output()
        return stand_in(f'<div class="tw-still">{self._html}</div>', self._plain)


def _html(result: Any) -> str:
    if hasattr(result, "_repr_png_"):
        from tiles_widget.drawing.results.plots import plot_html

        return plot_html(result)
    return result._repr_html_() or markup(el("pre", repr(result)))


def _show(result: Any) -> None:
    if isinstance(session.journal, OpenJournal) and session.journal.cells.asked_so_far():
        display(CoveredResult(result))
    else:
        display({"text/html": _html(result), "text/plain": repr(result)}, raw=True)


def cover_results(wanted: bool) -> None:
    """Take over how the notebook shows the package's results, or give that back."""
    shell = get_ipython()
    if shell and shell.display_formatter:
        formatter = shell.display_formatter.ipython_display_formatter
        if wanted:
            formatter.for_type(Result, _show)
        else:
            formatter.pop(Result, None)
