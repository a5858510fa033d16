"""What each name in a user's function stands for."""

import ast
import builtins
import inspect
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from types import FunctionType, MethodType, ModuleType
from typing import Any

from tiles_widget.engine.ring import Board
from tiles_widget.engine.rules import Rules

from .sources import Definition

_OWN_SCOPES = (ast.Lambda, ast.ListComp, ast.DictComp, ast.SetComp, ast.GeneratorExp)


@dataclass(frozen=True)
class Known:
    """An object from outside the function, as it is at the time of translating."""

    thing: Any


@dataclass(frozen=True)
class Inner:
    """A `def` or a lambda inside the function."""

    definition: Definition
    scope: "Scope"


Meaning = str | Known | Inner | None  # a text is code for a value, and None is a name that cannot be used


@dataclass
class Scope:
    """`function` is the one whose globals it sees."""

    function: FunctionType
    outer: "Scope | None" = None
    names: dict[str, Meaning] = field(default_factory=dict)

    def meaning_of(self, name: str) -> Meaning:
        if name in self.names:
            return self.names[name]
        if self.outer:
            return self.outer.meaning_of(name)
        function = self.function
        cells = dict(zip(function.__code__.co_freevars, function.__closure__ or (), strict=True))
        if name in cells:
            try:
                return Known(cells[name].cell_contents)
            except ValueError:  # it has no value yet
                return None
        spaces = (function.__globals__, vars(builtins))
        return next((Known(space[name]) for space in spaces if name in space), None)


def attribute_of(thing: object, name: str) -> Known | None:
    """An attribute that is read with no code run. That of a module or of `self` is as good as a global."""
    kind = type(thing)
    if isinstance(thing, Rules | Board | type):
        return None
    if kind is not ModuleType and (kind.__module__ == "builtins" or _reads_in_its_own_way(kind)):
        return None
    try:
        found = inspect.getattr_static(thing, name)
    except AttributeError:
        return None
    is_method = isinstance(found, FunctionType) and name not in getattr(thing, "__dict__", {})
    return Known(MethodType(found, thing) if is_method else found)


def _reads_in_its_own_way(kind: type) -> bool:
    return isinstance(inspect.getattr_static(kind, "__getattribute__"), FunctionType)


def unwrapped(thing: object) -> tuple[FunctionType, list[Known], dict[str, Known]] | None:
    """The plain function that calling something comes to, and the arguments that it gets besides."""
    if isinstance(thing, FunctionType):
        return thing, [], {}
    if isinstance(thing, MethodType):
        return unwrapped(partial(thing.__func__, thing.__self__))
    if type(thing) is partial and (inner := unwrapped(thing.func)):
        function, first, named = inner
        more_named = {name: Known(value) for name, value in thing.keywords.items()}
        return function, [*first, *map(Known, thing.args)], named | more_named
    call = inspect.getattr_static(type(thing), "__call__", None)
    return (call, [Known(thing)], {}) if isinstance(call, FunctionType) else None


def assignments_in(nodes: Iterable[ast.AST]) -> Counter[str]:
    """How often each local name is given a value."""
    return Counter(_assigned(nodes))


def _assigned(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.FunctionDef):
            yield node.name
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            yield node.id
        elif not isinstance(node, _OWN_SCOPES):
            yield from _assigned(ast.iter_child_nodes(node))
