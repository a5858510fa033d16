"""What the board's view sends back."""

from typing import Literal, NotRequired, TypedDict


class ActMessage(TypedDict):
    """A click on a cap or on a button."""

    type: Literal["act"]
    action: str
    revision: int


class BotMessage(TypedDict):
    """The bot has waited long enough."""

    type: Literal["bot"]
    revision: int


class GotoMessage(TypedDict):
    type: Literal["goto"]
    step: int


class StepMessage(TypedDict):
    """Back or forward, as far as the game goes."""

    type: Literal["step"]
    by: int


class FollowMessage(TypedDict):
    """To a step of another line, or to its end."""

    type: Literal["follow"]
    line: int
    step: int | None


class DeleteLineMessage(TypedDict):
    type: Literal["delete_line"]
    line: int
    revision: int


class WhatIfMessage(TypedDict):
    """Suppose that a cap shows a number. An empty slot supposes nothing."""

    type: Literal["what_if"]
    slot: str
    value: int


class SetMessage(TypedDict):
    type: Literal["set"]
    show_odds: NotRequired[bool]
    memory: NotRequired[int | None]
    as_percent: NotRequired[bool]
    xray: NotRequired[bool]
    coach: NotRequired[bool]
    paused: NotRequired[bool]
    pace: NotRequired[float]


class SetupSeat(TypedDict):
    """`kind` is "person", a bot's level, or the seat of a bot from a cell."""

    kind: str
    name: str


class StartMessage(TypedDict):
    type: Literal["start"]
    seats: list[SetupSeat]
    rounds: int
    fair: bool


class OpenMessage(TypedDict):
    type: Literal["open"]
    name: str
    base64: str


class SaveMessage(TypedDict):
    type: Literal["save"]


class GuideMessage(TypedDict):
    """Turn to a page of how to play, or close it."""

    type: Literal["guide"]
    page: int | None


class WhyMessage(TypedDict):
    """Ask for the reason of a chance. The same again puts it away."""

    type: Literal["why"]
    slot: str
    about: Literal["tile", "space", "yellow", "chip"]
    value: int


class PinMessage(TypedDict):
    type: Literal["pin"]
    key: str
    pinned: bool


class SkillMessage(TypedDict):
    """Open the test of skill, or close it. With no `seat`, it opens on the first person who lifted."""

    type: Literal["skill"]
    open: bool
    seat: NotRequired[int]


BoardMessage = (
    ActMessage
    | BotMessage
    | GotoMessage
    | StepMessage
    | FollowMessage
    | DeleteLineMessage
    | WhatIfMessage
    | SetMessage
    | StartMessage
    | OpenMessage
    | SaveMessage
    | GuideMessage
    | WhyMessage
    | PinMessage
    | SkillMessage
)
