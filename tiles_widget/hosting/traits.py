"""Traits that go through the package's own argument checks."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import traitlets

from tiles_widget.support.checks import yes_or_no

Value = TypeVar("Value")


class Checked(traitlets.TraitType[Value, Any]):
    """A trait that holds whatever `check` gives back. It takes NumPy's values, and raises a `TilesError`."""

    def __init__(self, check: Callable[[Any], Value], default: Any = traitlets.Undefined) -> None:
        super().__init__(default)
        self._check = check

    def validate(self, _widget: object, value: Any) -> Value:
        return self._check(value)


def switch(name: str, default: bool) -> Checked[bool]:
    return Checked(partial(yes_or_no, name), default)
