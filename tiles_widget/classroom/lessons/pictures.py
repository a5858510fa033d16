"""Whatever a lesson's cell shows that is no activity, as HTML."""

import base64
import io
import sys
from typing import Any

from IPython.core.formatters import DisplayFormatter

from tiles_widget.drawing.pictures import live_html
from tiles_widget.drawing.svg import el, markup
from tiles_widget.text import say

from .markdown import to_html

_WIDGET = "application/vnd.jupyter.widget-view+json"


def as_html(thing: Any) -> str:
    if isinstance(thing, str):
        return markup(el("pre", thing.rstrip()))
    if html := live_html(thing):
        return html
    if hasattr(thing, "savefig"):
        return _figure(thing)
    forms, _metadata = DisplayFormatter().format(thing, exclude=["_ipython_display_"])
    if _WIDGET in forms:
        return markup(el("p", say("lesson.needs_a_notebook"), class_="tw-muted"))
    if "text/html" in forms:
        return str(forms["text/html"])
    for kind in "image/svg+xml", "image/png", "image/jpeg":
        if kind in forms:
            return _image(kind, forms[kind].encode() if kind == "image/svg+xml" else forms[kind])
    if text := forms.get("text/markdown") or forms.get("text/latex"):
        return to_html(text, {})
    return markup(el("pre", forms.get("text/plain", "")))


def open_figures() -> list[Any]:
    """Those of pyplot, which a notebook shows at the end of their cell."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    return [pyplot.figure(number) for number in pyplot.get_fignums()] if pyplot else []


def _figure(figure: Any) -> str:
    drawn = io.BytesIO()
    figure.savefig(drawn, format="png", dpi=144, bbox_inches="tight")
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)
    return _image("image/png", drawn.getvalue())


def _image(kind: str, content: bytes | str) -> str:
    letters = base64.b64encode(content).decode() if isinstance(content, bytes) else content
    return markup(el("img", src=f"data:{kind};base64,{letters}", alt=""))
