"""A quiz as plain data, so that a question goes on after a restart and no code is kept in a record."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from tiles_widget.drawing.svg import Node, checked_node
from tiles_widget.text import LANGUAGES
from tiles_widget.text.catalogue import ENGLISH

from .diagrams import Picture
from .quiz import Quiz
from .quiz_answers import Written
from .slips import Slip


@dataclass(frozen=True)
class KeptQuiz(Quiz):
    """Whatever a quiz works out from its question about the tiles, this has worked out already."""

    asks_a_chance: bool = False
    slips: tuple[Slip, ...] = ()
    by_language: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    @property
    def is_chance(self) -> bool:
        return self.asks_a_chance

    def title(self, lang: str) -> str:
        return str(self._in(lang)["title"])

    def context(self, lang: str) -> str:
        return str(self._in(lang)["context"])

    def explanation(self, lang: str) -> Node | None:
        explanation: Node | None = self._in(lang)["explanation"]
        return explanation

    def known_slips(self) -> Iterable[Slip]:
        return self.slips

    def _in(self, lang: str) -> Mapping[str, Any]:
        return self.by_language.get(lang) or self.by_language[ENGLISH]


class Key(NamedTuple):
    """How one question is marked. `document` is the JSON of a `key_document`, or of a `to_document`."""

    document: str
    lang: str
    tries: int

    def quiz(self) -> KeptQuiz:
        return _quiz_of_key(self.document)


@lru_cache(1024)
def _quiz_of_key(text: str) -> KeptQuiz:
    document = json.loads(text)
    titled = document.get("languages", {ENGLISH: document})
    texts = {lang: {"title": each["title"], "explanation": None} for lang, each in titled.items()}
    unneeded = dict.fromkeys(("hints", "feedback", "slips", "working", "ask_why", "hold", "is_chance"), ())
    return from_document(unneeded | document | {"languages": texts})


def key_document(quiz: Quiz, lang: str) -> dict[str, Any]:
    """Only what tells a right answer from a wrong one."""
    return {"title": quiz.title(lang), **_marking(quiz)}


def _marking(quiz: Quiz) -> dict[str, Any]:
    blanks = [key_document(blank, ENGLISH) for blank in quiz.blanks]
    return {
        **({"blanks": blanks} if blanks else {}),
        "answer": _write(quiz.answer),
        "choices": [_write(choice) for choice in quiz.choices],
        "right_choice": _write(quiz.right_choice) if quiz.right_choice else None,
        "within": None if quiz.within is None else str(quiz.within),
        "takes_a_chance": quiz.takes_a_chance,
    }


def to_document(quiz: Quiz) -> dict[str, Any]:
    return {
        **_marking(quiz),
        **({"picture": quiz.picture.live} if quiz.picture else {}),
        "hints": list(quiz.hints),
        "feedback": [[_write(wrong), sentence] for wrong, sentence in quiz.feedback],
        "working": quiz.working,
        "ask_why": quiz.ask_why,
        "hold": quiz.hold,
        "is_chance": quiz.is_chance,
        "slips": [[name, str(Fraction(value))] for name, value in quiz.known_slips()],
        "languages": {
            lang: {
                "title": quiz.title(lang),
                "context": quiz.context(lang),
                "explanation": quiz.explanation(lang),
            }
            for lang in LANGUAGES
        },
    }


def from_document(document: dict[str, Any]) -> KeptQuiz:
    # Marking knows a choice by being that very object.
    choices = tuple(map(_read, document["choices"]))

    def among_choices(entry: dict[str, Any]) -> Written:
        return choices[document["choices"].index(entry)] if choices else _read(entry)

    for texts in document["languages"].values():
        if texts["explanation"] is not None:
            checked_node(texts["explanation"])
    if picture := document.get("picture"):
        checked_node(picture)
    return KeptQuiz(
        picture=Picture(picture) if picture else None,
        blanks=tuple(_quiz_of_key(json.dumps(blank)) for blank in document.get("blanks", ())),
        answer=_read(document["answer"]),
        choices=choices,
        right_choice=among_choices(document["right_choice"]) if choices else None,
        hints=tuple(document["hints"]),
        within=None if document["within"] is None else Fraction(document["within"]),
        feedback=tuple((among_choices(wrong), sentence) for wrong, sentence in document["feedback"]),
        working=document["working"],
        ask_why=document["ask_why"],
        hold=document["hold"],
        asks_a_chance=document["is_chance"],
        reads_a_chance=document.get("takes_a_chance"),
        slips=tuple((name, Fraction(value)) for name, value in document["slips"]),
        by_language=document["languages"],
    )


def _write(written: Written) -> dict[str, Any]:
    value, words, places = written
    meaning = {"number": str(Fraction(value))} if isinstance(value, Fraction) else {"value": value}
    return {**meaning, "words": words, "places": places}


def _read(entry: dict[str, Any]) -> Written:
    value = Fraction(entry["number"]) if "number" in entry else entry["value"]
    return Written(value, entry["words"], entry["places"])
