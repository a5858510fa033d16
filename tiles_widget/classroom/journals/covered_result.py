"""Under a journal, a picture of an answer waits behind a cover for the questions before it."""

from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from tiles_widget.drawing.results.workbench import sheet_of
from tiles_widget.drawing.svg import el, markup
from tiles_widget.hosting import lesson
from tiles_widget.hosting.kept import CoveredWidget
from tiles_widget.hosting.widget import stand_in, static_file

from .scene import ResultScene

# By name, so that the heavy ones need not be imported.
_RESULTS = (
    ("tiles_widget.support.display", "Drawn"),
    ("tiles_widget.simulation.report", "Reported"),
    ("tiles_widget.solver.solution", "Solution"),
    ("tiles_widget.solver.solution", "TurnsByNumber"),
    ("tiles_widget.drawing.results.plots", "Plot"),
)


class CoveredResult(CoveredWidget[Any]):
    _esm = static_file("result.js")
    _tells_answers = True

    def __init__(self, result: object) -> None:
        self._html, self._plain = _html(result), repr(result)
        sheet = sheet_of(result)
        self._live_html = markup(sheet.flowing()) if sheet else self._html
        super().__init__()

    def _draw(self) -> ResultScene:
        return {"html": self._live_html}

    def _still_bundle(self) -> dict[str, str]:
        if self._cover() or (self._lesson and self._lesson.is_private):
            return super()._still_bundle()
        self._still_is_stale = False
        return {"text/html": stand_in(f'<div class="tw-still">{self._html}</div>'), "text/plain": self._plain}


def _html(result: Any) -> str:
    if hasattr(result, "_repr_png_"):
        from tiles_widget.drawing.results.plots import plot_html

        return plot_html(result)
    return result._repr_html_() or markup(el("pre", repr(result)))


def _show(result: Any) -> None:
    open_lesson = lesson.current()
    if open_lesson and open_lesson.questions_so_far():
        display(CoveredResult(result))
    else:
        display({"text/html": _html(result), "text/plain": repr(result)}, raw=True)


def cover_results(wanted: bool) -> None:
    """Take over how the notebook shows the package's results, or give that back."""
    shell = get_ipython()
    if shell and shell.display_formatter:
        formatter = shell.display_formatter.ipython_display_formatter
        for module, name in _RESULTS:
            if wanted:
                formatter.for_type_by_name(module, name, _show)
            else:
                formatter.pop(f"{module}.{name}", None)
                for kind in [kind for kind, show in formatter.type_printers.items() if show is _show]:
                    formatter.pop(kind)
