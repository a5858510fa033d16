"""Whether a user's function may have come to do something else, because a cell changed what it reads."""

import dis
import pickle
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType


class OutsideValues:
    """What a function reads from outside itself, as it is now, and likewise for the helpers that it calls."""

    def __init__(self, function: object) -> None:
        self._function = function
        self._things = _things_read_by(function)
        self._watched = {name: _contents(thing) for name, thing in self._things.items()}

    def leave_out_its_tallies(self) -> None:
        """Call this once it has run. What has then changed in place is its own doing, and may grow huge."""
        for name, thing in _things_read_by(self._function).items():
            if name in self._watched and thing is self._things[name] and self._differs(name, thing):
                del self._watched[name]

    def may_have_changed(self) -> bool:
        if not isinstance(self._function, FunctionType):
            return True
        now = _things_read_by(self._function)
        if now.keys() != self._things.keys():
            return True
        return any(self._differs(name, now[name]) for name in self._watched)

    def _differs(self, name: str, thing: object) -> bool:
        return _contents(thing) != self._watched[name]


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


def _things_read_by(function: object) -> dict[str, object]:
    things: dict[str, object] = {}
    waiting = [function] if isinstance(function, FunctionType) else []
    while waiting:
        reader = waiting.pop()
        for name, thing in _named_by(reader):
            if name not in things:
                things[name] = thing
                if isinstance(thing, FunctionType) and thing.__globals__ is reader.__globals__:
                    waiting.append(thing)
    return things


def _named_by(function: FunctionType) -> Iterator[tuple[str, object]]:
    """A global that the function sets is a tally of its own, and so is left out."""
    steps = [step for code in all_code(function.__code__) for step in dis.get_instructions(code)]
    read = {step.argval for step in steps if step.opname == "LOAD_GLOBAL"}
    written = {step.argval for step in steps if step.opname == "STORE_GLOBAL"}
    for name in (read - written) & function.__globals__.keys():
        yield name, function.__globals__[name]
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            yield f"{function.__qualname__}.{name}", cell.cell_contents
    yield f"{function.__qualname__}()", function.__defaults__


def _contents(thing: object) -> object:
    """A function, or anything else that has no pickle of its contents, is known by its identity."""
    if not isinstance(thing, FunctionType):
        with suppress(Exception):
            return pickle.dumps(thing)
    return id(thing)
