"""Import paths from earlier releases. Programs and pickles that spell them keep working.

When a module or a class is moved or renamed, add it to a table here.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from operator import attrgetter
from types import ModuleType
from typing import Any

from tiles_widget.engine.state import PublicState

PACKAGE = "tiles_widget"

# An old module, and the modules that hold its names now.
MODULES = {
    "board": ["engine.ring"],
    "chance": ["engine.chance"],
    "classroom.cutouts": ["classroom.paper.cutouts"],
    "classroom.printing": ["classroom.paper.printing"],
    "classroom.worksheets": ["classroom.paper.worksheets"],
    "dealer": ["game.dealer"],
    "errors": ["support.errors"],
    "observation": ["engine.observation"],
    "positions": ["game.positions"],
    "rules": ["engine.rules"],
    "saving": ["game.saving"],
    "seats": ["game.seats"],
    "simulation.studies": ["simulation"],
    "state": ["engine.state"],
    "text": ["support.languages"],
    "transitions": ["engine.transitions", "engine.flat"],
}

# In a module that is still there, an old name and its new one.
NAMES = {"probability.moves": {"Move": "ComingMove", "Moves": "ComingMoves"}}

# A class, and the old and new names of its attributes.
ATTRIBUTES = {PublicState: {"table": "flat_state", "code": "flat_rules"}}


def _find(old_module: str, name: str) -> Any:
    if new_name := NAMES.get(old_module, {}).get(name):
        return getattr(sys.modules[f"{PACKAGE}.{old_module}"], new_name)
    if not name.startswith("__"):
        for new_module in MODULES.get(old_module, ()):
            module = import_module(f"{PACKAGE}.{new_module}")
            if hasattr(module, name):
                return getattr(module, name)
    raise AttributeError(f"module '{PACKAGE}.{old_module}' has no attribute {name!r}")


def _forward(module: ModuleType) -> None:
    vars(module)["__getattr__"] = partial(_find, module.__name__.removeprefix(f"{PACKAGE}."))


class _OldModules:
    """Python asks this finder last, so it only ever stands in for a module that has gone."""

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        package, _, module = name.partition(".")
        return ModuleSpec(name, self) if package == PACKAGE and module in MODULES else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        _forward(module)


def _rename_attributes(cls: type, renamed: dict[str, str]) -> None:
    def unpickle(instance: object, attributes: dict[str, Any]) -> None:
        vars(instance).update({renamed.get(name, name): value for name, value in attributes.items()})

    cls.__setstate__ = unpickle  # type: ignore[attr-defined]
    for old, new in renamed.items():
        setattr(cls, old, property(attrgetter(new), doc=f"The earlier name of `{new}`."))


def keep_old_paths() -> None:
    for cls, renamed in ATTRIBUTES.items():
        _rename_attributes(cls, renamed)
    sys.meta_path.append(_OldModules())
    for name in (*MODULES, *NAMES):
        if module := sys.modules.get(f"{PACKAGE}.{name}"):
            _forward(module)
