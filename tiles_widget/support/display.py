"""The hook by which the model's objects show as pictures in a notebook."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from . import notebook


class Result:
    """Something whose picture may answer a question. Under a journal, it waits behind a cover."""


class Drawn(Result):
    """Something that `drawing/pictures.py` can draw."""

    def _repr_html_(self) -> str | None:
        from tiles_widget.drawing.pictures import html

        return html(self)


@contextmanager
def shown_meanwhile(result: Any) -> Iterator[None]:
    """Show a result while more of it is worked out, unless a journal or a lesson might have to cover it."""
    output = None
    if notebook.kernel() and notebook.is_watched():
        from IPython.display import DisplayHandle

        from tiles_widget.hosting.session import session

        if session.journal is None:
            output = DisplayHandle()
            output.display({"text/html": result._repr_html_()}, raw=True)
    try:
        yield
    finally:
        if output:
            output.update({"text/plain": ""}, raw=True)
