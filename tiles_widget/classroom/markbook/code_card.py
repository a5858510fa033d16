"""A student's class code as a picture."""

from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import Node
from tiles_widget.text import say


def code_card(code: str, lang: str) -> Node:
    sheet = Sheet()
    sheet.write(say("pool.share_code", lang), bold=True)
    sheet.write(code.replace("-", "- "))  # a line can only break at a space
    return sheet.card()
