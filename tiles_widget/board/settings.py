"""The board's settings: how each is checked, and the choices that its menus offer."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

import ipywidgets

from tiles_widget.engine.rules import OPTIONS, Rules
from tiles_widget.probability.setting import memory_kind
from tiles_widget.support.checks import is_number, plain
from tiles_widget.support.errors import BadArgument, WrongType, closest, shown
from tiles_widget.text import number, say

from .scene import BoardSettings, MemoryChoice, PaceChoice

Function = TypeVar("Function", bound=Callable[..., Any])

SETTINGS = tuple(BoardSettings.__annotations__)
# On a locked board the view cannot change these.
GIVEAWAYS = ("show_odds", "xray", "coach", "locked")
_PACE_NAMES = {2.0: "slow", 0.8: "normal", 0.1: "fast"}
_LONGEST_PACE = 60


def explains_wrong_keywords(function: Function) -> Function:
    """Say what was probably meant, and spare the function a `**settings` that Shift+Tab would show."""
    known = inspect.signature(function).parameters

    @wraps(function)
    def checked(*arguments: Any, **keywords: Any) -> Any:
        for name in keywords:
            if name not in known:
                raise _wrong_keyword(name)
        return function(*arguments, **keywords)

    return cast(Function, checked)


def _wrong_keyword(name: str) -> WrongType:
    if name in OPTIONS:
        return WrongType("widget.rule_option", name=name)
    return WrongType("widget.setting", name=name, guess=closest(name, SETTINGS) or ", ".join(SETTINGS))


def checked_pace(pace: Any) -> float:
    pace = plain(pace)
    if not is_number(pace):
        raise WrongType("widget.pace", value=shown(pace), most=_LONGEST_PACE)
    is_nan = pace != pace
    if is_nan or not 0 <= pace <= _LONGEST_PACE:
        raise BadArgument("widget.pace", value=shown(pace), most=_LONGEST_PACE)
    return float(pace)


def checked_layout(layout: Any) -> Any:
    if layout is None:
        return {}
    if not isinstance(layout, ipywidgets.Layout | dict):
        raise WrongType(
            "errors.choice", name="layout", value=shown(layout), choices="dict, ipywidgets.Layout"
        )
    return layout


def memory_choices(rules: Rules, current: int | None, lang: str) -> list[MemoryChoice]:
    """Perfect memory, then each shorter one down to none. One that a cell has set is offered too."""
    memories = [None, *reversed(range(len(rules.tiles) - 1))]
    if current not in memories:
        memories.append(current)
    return [
        {"value": memory, "label": say(f"widget.memory_{memory_kind(memory)}", lang, count=memory)}
        for memory in memories
    ]


def pace_choices(current: float, lang: str) -> list[PaceChoice]:
    labels = {seconds: say(f"widget.{name}", lang) for seconds, name in _PACE_NAMES.items()}
    labels.setdefault(current, f"{number(current, lang, 1)} s")
    return [{"value": seconds, "label": labels[seconds]} for seconds in sorted(labels)]
