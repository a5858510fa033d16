"""A student's work as plain data, as an activity gives it and takes it back."""

import hashlib
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Try:
    """One answer that was locked in.

    `guess` is what `typed` was read as, spelt one way: "1/4" for any number of that value, or a text.
    `slip` names the misconception that a wrong guess matches, and `feedback` is what the student was told.
    """

    typed: str
    guess: str
    reason: str = ""
    correct: bool = False
    slip: str | None = None
    feedback: str = ""


@dataclass(frozen=True)
class Piece:
    """One "prediction", "experiment", "game" or "design". A prediction's `id` is the whole class's.

    `code` is its class code, with no name, once there is something to pool. `state` is whatever else its
    widget needs to come back; a game's has the saved game under "game". `version` counts its changes.
    """

    kind: str
    id: str
    question: str
    tries: tuple[Try, ...] = ()
    skipped: bool = False
    code: str = ""
    state: dict[str, Any] = field(default_factory=dict)
    version: int = 0
    saved: str = ""


def digest(words: str) -> str:
    """The short text by which a piece of work is known."""
    return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:12]
