"""What a phone may send, and what the teacher's buttons send. A phone's messages are never trusted."""

import json
import re
from typing import Literal, TypedDict, cast, get_args, get_origin, get_type_hints

from tiles_widget.support.errors import BadArgument

_ID = re.compile(r"[a-z0-9]{1,32}")
_LARGEST_NUMBER = 10**9


class PhoneEnvelope(TypedDict):
    """A message that is sent again keeps its id."""

    id: str


class PhoneHello(TypedDict):
    """The first on every connection. A phone makes up its `secret` once, and keeps it."""

    type: Literal["hello"]
    secret: str
    code: str
    lang: str


class PhoneJoin(TypedDict):
    type: Literal["join"]
    name: str


class PhoneNotMe(TypedDict):
    """The phone is about to give another name. What it gave goes with it, unless it is `borrowed`."""

    type: Literal["not_me"]
    borrowed: bool


class PhoneBack(TypedDict):
    """It takes back a request to be let in, or a "not_me"."""

    type: Literal["back"]


class PhonePing(TypedDict):
    type: Literal["ping"]


class Addressed(TypedDict):
    """What a response is to. It may arrive long after the class has moved on."""

    activity: str
    turn: int


class PhoneAnswer(Addressed):
    type: Literal["answer"]
    guess: str
    reason: str


class PhoneTrials(Addressed):
    type: Literal["trials"]
    count: int


class PhoneVote(Addressed):
    type: Literal["vote"]
    action: str


class PhoneForecast(Addressed):
    type: Literal["forecast"]
    percent: int


PhoneResponse = PhoneAnswer | PhoneTrials | PhoneVote | PhoneForecast
PhoneMessage = PhoneHello | PhoneJoin | PhoneNotMe | PhoneBack | PhonePing | PhoneResponse


class Command(Addressed):
    """From one of the teacher's buttons on the projector. It comes through the notebook, never the server."""

    type: Literal["command"]
    name: str
    value: str
    count: int


_FIELDS = {
    get_args(fields["type"])[0]: fields | {"id": str}
    for fields in map(get_type_hints, get_args(PhoneMessage))
}


def read_message(text: str | bytes) -> tuple[str, PhoneMessage]:
    """Its id and itself. It must have exactly the fields of one kind, each of the right type."""
    try:
        message = json.loads(text)
        fields = _FIELDS[message["type"]]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise BadArgument("phone.malformed") from None
    is_sound = message.keys() == fields.keys() and all(_fits(message[key], fields[key]) for key in fields)
    if not is_sound or not _ID.fullmatch(message["id"]):
        raise BadArgument("phone.malformed")
    return message["id"], cast(PhoneMessage, message)


def _fits(value: object, hint: object) -> bool:
    if get_origin(hint) is Literal:
        return value in get_args(hint)
    if hint is int:
        return type(value) is int and 0 <= value <= _LARGEST_NUMBER
    return type(value) is hint
