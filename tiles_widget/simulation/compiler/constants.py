"""The values that a function takes from outside itself, copied into a heap as they are now."""

from collections.abc import Sequence
from typing import Any

from tiles_widget.engine.ring import Board
from tiles_widget.engine.rules import OPTIONS, Rules
from tiles_widget.engine.state import usual_spelling

from . import values as v
from .fields import WORDS_IN_ORDER

_OF_RULES = (*(name for name in OPTIONS if name != "house_rule"), "ring", "slots")
_OF_A_BOARD = ("length", "yellow", "chips", "corners", "jumps")
RECORD_FIELDS = _OF_RULES + _OF_A_BOARD
_KINDS: dict[type, int] = {tuple: v.TUPLE, list: v.LIST, set: v.SET, frozenset: v.SET}
_MOST_CONSTANTS, _MOST_CELLS, _DEEPEST = 200, v.HEAP_SIZE // 2, 8


class NotPlainData(Exception):
    """A value of a type or a size that the heap cannot hold."""


class Constants:
    """They are data and not code, so a function whose numbers have changed is not compiled again."""

    def __init__(self) -> None:
        self._cells = [0] * (v.CONSTANTS + _MOST_CONSTANTS)
        self._count = 0
        self._texts: dict[str, int] = {}
        for place, word in enumerate(WORDS_IN_ORDER):
            self._cells[v.WORDS + place] = self._text(word)

    def add(self, constant: object) -> int:
        """The place in the heap that holds its value."""
        if self._count == _MOST_CONSTANTS:
            raise NotPlainData
        place = v.CONSTANTS + self._count
        self._cells[place] = self._value(constant, depth=0)
        self._count += 1
        return place

    def heap(self) -> tuple[int, ...]:
        """The start of a heap."""
        self._cells[v.CONSTANTS_END] = len(self._cells)
        return tuple(self._cells)

    def _value(self, thing: Any, depth: int) -> int:
        kind = type(thing)  # a subclass may behave in any way
        if thing is None or kind is bool:
            return {None: v.NONE, False: v.FALSE, True: v.TRUE}[thing]
        if kind is int and abs(thing) <= v.LARGEST:
            return int(thing)
        if kind is str:
            return self._text(thing)
        if depth == _DEEPEST or len(self._cells) > _MOST_CELLS:
            raise NotPlainData
        if kind is Rules or kind is Board:
            own = _OF_RULES if kind is Rules else _OF_A_BOARD
            fields = [
                self._value(getattr(thing, name), depth + 1) if name in own else v.UNSET
                for name in RECORD_FIELDS
            ]
            return self._container(v.RECORD, fields, len(fields))
        if (kind is not dict and kind not in _KINDS) or len(thing) > _MOST_CELLS:
            raise NotPlainData
        items = [
            self._value(item, depth + 1) for item in ([*thing, *thing.values()] if kind is dict else thing)
        ]
        return self._container(_KINDS.get(kind, v.DICT), items, len(thing))

    def _container(self, kind: int, items: Sequence[int], size: int, words: Sequence[int] = ()) -> int:
        address = len(self._cells)
        if address + len(items) > _MOST_CELLS:
            raise NotPlainData
        self._cells += [size, size, address + v.HEADER + len(words), *words, *items]
        return v.tagged(kind, address)

    def _text(self, text: str) -> int:
        if text not in self._texts:
            # A single letter is its own only item.
            itself = [v.tagged(v.TEXT, len(self._cells))]
            letters = itself if len(text) == 1 else [self._text(letter) for letter in text[:_MOST_CELLS]]
            words = [_place_among_words(text), _place_among_words(usual_spelling(text))]
            self._texts[text] = self._container(v.TEXT, letters, len(text), words)
        return self._texts[text]


def _place_among_words(text: str) -> int:
    return WORDS_IN_ORDER.index(text) if text in WORDS_IN_ORDER else len(WORDS_IN_ORDER)


def is_mutable(thing: object) -> bool:
    return type(thing) in (list, dict, set)


def holds_a_mutable(thing: Any) -> bool:
    if type(thing) not in (tuple, list, dict):
        return False
    items = thing.values() if type(thing) is dict else thing
    return any(is_mutable(item) or holds_a_mutable(item) for item in items)
