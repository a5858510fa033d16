"""The picture that is saved under a widget, and stands in for it where there is no kernel."""

from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import Node, el, image, markup
from tiles_widget.text import say

_HIDE_DEAD_WIDGET = ".jp-OutputArea-child:not(:has(.tw)):has(+ * .tw-stand-in){display:none}"


def still_output(picture: Node, lang: str) -> dict[str, str]:
    _tag, attributes, _children = picture
    caption = markup(el("p", say("widget.still", lang)))
    return stand_in(caption + image(picture, "tw-still", lang), attributes["aria-label"])


def stand_in(html: str, plain: str) -> dict[str, str]:
    """An output that a live view hides. With no kernel, it hides Jupyter's "model not found" above it."""
    styled = f'<div class="tw-stand-in">{html}</div><style>{_HIDE_DEAD_WIDGET}</style>'
    return {"text/html": styled, "text/plain": plain}


def note(*lines: str) -> Node:
    sheet = Sheet()
    for line in lines:
        sheet.write(line)
    return sheet.card()
