"""What every view may send to its widget, and the reply."""

import base64
from typing import Literal, NotRequired, TypedDict


class Envelope(TypedDict):
    """What a view adds to every message. Every view hears every reply, and knows its own by the id."""

    id: str


class Request(Envelope):
    """A `quiet` one takes a new scene for its reply, so that no other message holds that scene up.

    `visit` is the same for all that comes from one opening of a notebook. Nobody waits for one that is
    `unasked`, so the view says nothing of its delay.
    """

    visit: str
    quiet: NotRequired[bool]
    unasked: NotRequired[bool]


class Download(TypedDict):
    name: str
    content: str
    isBase64: NotRequired[bool]


def binary_download(name: str, content: bytes) -> Download:
    return {"name": name, "content": base64.b64encode(content).decode(), "isBase64": True}


class Reply(Envelope):
    """`file` is for the view that asked for it, so it is never part of a scene."""

    error: str | None
    file: NotRequired[Download]


class SkipBeforeMessage(TypedDict):
    """From a cover: skip the open questions before it."""

    type: Literal["skip_before"]


class AskClassMessage(TypedDict):
    type: Literal["ask_class"]
