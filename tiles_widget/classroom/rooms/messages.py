"""What a phone may send, and what the teacher's buttons send. A phone's messages are never trusted."""

import json
import re
from types import UnionType
from typing import Any, Literal, TypedDict, cast, get_args, get_origin, get_type_hints

from tiles_widget.board.messages import BoardMessage
from tiles_widget.classroom.experiments.scene import ExperimentMessage
from tiles_widget.classroom.quizzes.scene import CommitMessage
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


class PhoneReal(Addressed):
    """A set of trials that she made by hand."""

    type: Literal["real"]
    entry: str
    hits: int
    trials: int


class PhoneVote(Addressed):
    type: Literal["vote"]
    action: str


class PhoneForecast(Addressed):
    type: Literal["forecast"]
    percent: int


class PhoneGo(Addressed):
    type: Literal["go"]
    screen: int


class PhoneWork(Addressed):
    """`message` is for her own activity on that screen of a lesson."""

    type: Literal["work"]
    screen: int
    message: dict[str, Any]


PhoneResponse = PhoneAnswer | PhoneTrials | PhoneReal | PhoneVote | PhoneForecast | PhoneGo | PhoneWork
PhoneMessage = PhoneHello | PhoneJoin | PhoneNotMe | PhoneBack | PhonePing | PhoneResponse


class Command(Addressed):
    """From one of the teacher's buttons on the projector. It comes through the notebook, never the server."""

    type: Literal["command"]
    name: str
    value: str
    count: int


def _by_type(*kinds: Any) -> dict[str, tuple[dict[str, Any], frozenset[str]]]:
    """For each kind of message, the types of its fields, and the fields that it must have."""
    hints = {kind: get_type_hints(kind) for kind in kinds}
    return {get_args(fields["type"])[0]: (fields, kind.__required_keys__) for kind, fields in hints.items()}


_TO_THE_ROOM = _by_type(*get_args(PhoneMessage))
_TO_AN_ACTIVITY = _by_type(CommitMessage, *get_args(ExperimentMessage), *get_args(BoardMessage))


def read_message(text: str | bytes) -> tuple[str, PhoneMessage]:
    """Its id and itself. It must have exactly the fields of one kind, each of the right type."""
    try:
        message = json.loads(text)
        message_id = message.pop("id")
        is_sound = bool(_ID.fullmatch(message_id)) and _is_sound(message, _TO_THE_ROOM, least=0)
        if is_sound and message["type"] == "work":
            is_sound = _is_sound(message["message"], _TO_AN_ACTIVITY, least=-_LARGEST_NUMBER)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        is_sound = False
    if not is_sound:
        raise BadArgument("phone.malformed")
    return message_id, cast(PhoneMessage, message)


def _is_sound(message: Any, kinds: dict[str, tuple[dict[str, Any], frozenset[str]]], least: int) -> bool:
    fields, required = kinds[message["type"]]
    return required <= message.keys() and all(_fits(message[key], fields[key], least) for key in message)


def _fits(value: object, hint: object, least: int) -> bool:
    if get_origin(hint) is Literal:
        return value in get_args(hint)
    if get_origin(hint) is UnionType:
        return any(_fits(value, each, least) for each in get_args(hint))
    if hint in (int, float) and type(value) is int:
        return least <= value <= _LARGEST_NUMBER
    return type(value) is (get_origin(hint) or hint)
