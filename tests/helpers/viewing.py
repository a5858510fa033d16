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


def stage_of(widget):
    """What the projector shows of the class, in the room's widget or in a question's own."""
    return widget.scene["stage"] if "stage" in widget.scene else widget.scene["room"]["stage"]


def order(widget, name, value="", count=0, **more):
    """Sends what one of the stage's buttons would."""
    stage = stage_of(widget)
    addressed = {"activity": stage["activity"], "turn": stage["turn"]} | more
    return tell(widget, type="command", name=name, value=value, count=count, **addressed)


def text_in(node):
    """The words of a node, or of a list of them."""
    if isinstance(node, str):
        return node
    is_node = len(node) == 3 and isinstance(node[1], dict)
    return " ".join(" ".join(map(text_in, node[2] if is_node else node)).split())
