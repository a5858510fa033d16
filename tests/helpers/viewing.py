"""Using a widget or a picture as its viewer would, with no browser."""

import base64
import re
from xml.etree import ElementTree

import tiles_widget as tw

# The actions of the worked example, whose fifth ends in a shuffle.
HISTORY = ["E", "take", "B", "C", "A", "F", "B"]


def tell(widget, **message):
    """Sends what the view would, and gives back the error that the view would show."""
    replies = []
    send = widget.send

    def overhear(content):
        replies.append(content)
        send(content)

    widget.send = overhear
    widget._handle_custom_msg({"id": "x", **message}, [])
    del widget.send
    [reply] = replies
    return reply["error"]


def click(board, action, **more):
    return tell(board, **{"type": "act", "action": action, "revision": board.scene["revision"]} | more)


def svg_of(thing):
    svg = base64.b64decode(re.search(r'base64,([^"]+)', thing._repr_html_())[1])
    return ElementTree.fromstring(svg)


def words_of(thing):
    return " ".join(svg_of(thing).itertext())


def position(seed=1, **options):
    return tw.position(seen={"B": 2, "E": 6}, pawn=5, seed=seed, **options)
