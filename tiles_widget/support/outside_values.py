"""Whether a user's function may have come to do something else, because a cell changed what it reads."""

import dis
import inspect
import pickle
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

# A longer or deeper value is watched as a whole.
_MOST_PARTS, _DEEPEST = 1000, 8
_MISSING, _TALLY = object(), object()


class OutsideValues:
    """What a function reads from outside itself, as it is now, and likewise for the helpers that it calls."""

    def __init__(self, function: object) -> None:
        self._function = function
        self._snapshot = None
        if isinstance(function, FunctionType):
            self._snapshot = _Snapshot(function, function.__globals__, split=set(), depth=0)

    def leave_out_its_tallies(self) -> None:
        """Call this once it has run. What has then changed in place is its own doing."""
        if self._snapshot:
            self._snapshot.leave_out_changes(self._function)

    def may_have_changed(self) -> bool:
        return not self._snapshot or self._snapshot.differs_from(self._function)

    def has_a_tally(self) -> bool:
        """Then a change can go unnoticed: a setting may share an array with it."""
        return self._snapshot is not None and self._snapshot.has_a_tally()


class _Snapshot:
    """A value as it was, part by part, since one dict or object may hold both a setting and a tally.

    `home` has the globals of the user's notebook. `split` has the identity of each value that has its parts.
    """

    def __init__(self, thing: object, home: dict[str, Any], split: set[int], depth: int) -> None:
        self._thing, self._home = thing, home
        self._parts: dict[object, _Snapshot] = {}
        depth = 0 if isinstance(thing, FunctionType) else depth
        if depth < _DEEPEST and id(thing) not in split and _is_small(thing):
            parts = _parts_of(thing, home)
            if parts:
                split.add(id(thing))
            self._parts = {key: _Snapshot(part, home, split, depth + 1) for key, part in parts.items()}
        self._outline: object = _TALLY if thing is _TALLY else self._outline_of(thing)

    def has_a_tally(self) -> bool:
        return self._outline is _TALLY or any(part.has_a_tally() for part in self._parts.values())

    def differs_from(self, thing: object) -> bool:
        if self._has_another_outline(thing):
            return True
        return any(part.differs_from(now) for part, now in self._paired_with(thing))

    def leave_out_changes(self, thing: object) -> None:
        is_function = isinstance(thing, FunctionType)
        if not is_function and self._has_another_outline(thing):
            self._outline = _TALLY
            if isinstance(thing, list):  # its places no longer mean what they did
                self._parts = {}
        for part, now in self._paired_with(thing):
            if not is_function or now is part._thing:  # or else someone else has set that variable
                part.leave_out_changes(now)

    def _paired_with(self, thing: object) -> "list[tuple[_Snapshot, object]]":
        now = _parts_of(thing, self._home) if self._parts else {}
        return [(part, now.get(key, _MISSING)) for key, part in self._parts.items()]

    def _has_another_outline(self, thing: object) -> bool:
        return self._outline is not _TALLY and self._outline != self._outline_of(thing)

    def _outline_of(self, thing: object) -> object:
        """All that its parts do not tell. What has no pickle of its contents is known by its identity."""
        if isinstance(thing, FunctionType):
            return thing
        if self._parts:
            return type(thing), list(_parts_of(thing, self._home))
        with suppress(Exception):
            return pickle.dumps(thing)
        return id(thing)


def is_redefined(function: object) -> bool:
    """Whether a cell has since given this function's name to other code."""
    if not isinstance(function, FunctionType):
        return False
    newer = function.__globals__.get(function.__qualname__)
    return isinstance(newer, FunctionType) and _without_layout(newer) != _without_layout(function)


def _without_layout(function: FunctionType) -> list[object]:
    parts = [
        (code.co_code, code.co_names, [each for each in code.co_consts if not isinstance(each, CodeType)])
        for code in all_code(function.__code__)
    ]
    return [*parts, repr(function.__defaults__)]


def all_code(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of the functions and comprehensions within it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from all_code(constant)


def _is_small(thing: object) -> bool:
    return not isinstance(thing, dict | list | tuple) or len(thing) <= _MOST_PARTS


def _parts_of(thing: object, home: dict[str, Any]) -> Mapping[Any, object]:
    """A library's own objects have none, for their insides may change when they are only read."""
    if isinstance(thing, dict):
        return thing
    if isinstance(thing, list | tuple):
        return dict(enumerate(thing))
    if isinstance(thing, FunctionType):
        return dict(_read_by(thing)) if thing.__globals__ is home else {}
    if isinstance(thing, property):
        return {"getter": thing.fget}
    if isinstance(thing, staticmethod | classmethod):
        return {"function": thing.__func__}
    if isinstance(thing, type) and _is_own_class(thing, home):
        return {"__bases__": thing.__bases__, **_members(thing)}
    if isinstance(thing, SimpleNamespace) or _is_own_class(type(thing), home):
        return {"__class__": type(thing), **_attributes(thing)}
    return {}


def _is_own_class(kind: type, home: dict[str, Any]) -> bool:
    """Whether the user wrote it and its bases, so that its objects hold nothing but their attributes."""
    return {base.__module__ for base in kind.__mro__ if base is not object} == {home.get("__name__")}


def _attributes(thing: object) -> dict[str, object]:
    slots = inspect.getmembers(type(thing), inspect.ismemberdescriptor)
    return {name: getattr(thing, name, _MISSING) for name, _ in slots} | getattr(thing, "__dict__", {})


def _members(kind: type) -> dict[str, object]:
    return {name: part for name, part in vars(kind).items() if callable(part) or not name.startswith("__")}


def _read_by(function: FunctionType) -> Iterator[tuple[str, object]]:
    """A variable that the function sets is a tally of its own."""
    names_in = partial(_names_in, function.__code__)
    for name in names_in("LOAD_GLOBAL", "STORE_GLOBAL"):
        thing = function.__globals__.get(name, _MISSING)
        yield name, _TALLY if name in names_in("STORE_GLOBAL") else thing
        if isinstance(thing, ModuleType):
            for each in names_in("LOAD_ATTR", "LOAD_METHOD") & vars(thing).keys():
                yield f"{name}.{each}", _TALLY if each in names_in("STORE_ATTR") else vars(thing)[each]
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            yield f"nonlocal {name}", _TALLY if name in names_in("STORE_DEREF") else cell.cell_contents
    yield "__defaults__", function.__defaults__
    yield "__kwdefaults__", function.__kwdefaults__
    yield "__dict__", vars(function)


@lru_cache(maxsize=1024)
def _names_in(code: CodeType, *operations: str) -> frozenset[str]:
    """Kept, since it is asked after every cell and code never changes."""
    steps = (step for each in all_code(code) for step in dis.get_instructions(each))
    return frozenset(step.argval for step in steps if step.opname in operations)
