"""A design knows its house rule by name, so that its rules and its line of code mean the same function."""

import inspect
import sys
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from traceback import walk_stack
from types import FrameType, FunctionType, ModuleType
from typing import Any

from tiles_widget import house_rules
from tiles_widget.support.errors import BadArgument, code_name

HouseRule = Callable[..., object]


Variables = Callable[[], Mapping[str, Any]]
_SHIPPED = "tw.house_rules."


@dataclass(frozen=True)
class NamedRule:
    """A house rule as it was `given`, and the `name` that it has among the user's `variables`, if any.

    One that was chosen from the menu was not given: it is whatever the menu has under that name.
    """

    given: HouseRule | None
    name: str
    variables: Variables = field(compare=False)

    @property
    def is_shipped(self) -> bool:
        return self.name in on_offer({})

    def current(self) -> HouseRule:
        """The function that the name stands for now: the one given, or a newer definition of it."""
        if self.given is None:
            if self.name not in (offered := on_offer(self.variables())):
                raise BadArgument("design.rule_missing", name=self.name)
            return offered[self.name]
        if not self.name:
            raise BadArgument("design.rule_unnamed")
        now: HouseRule = _look_up(self.name, self.variables())
        if not _is_same(now, self.given) and not _is_newer(now, self.given, self.name):
            raise BadArgument("design.rule_gone", name=self.name)
        return now


def on_offer(variables: Mapping[str, Any]) -> dict[str, HouseRule]:
    """The rules that ship, and the user's own functions of a `move`. A stored name can reach no other."""
    shipped = {_SHIPPED + name: rule for name, rule in vars(house_rules).items() if _takes_a_move(rule)}
    own = {name: rule for name, rule in list(variables.items()) if _takes_a_move(rule)}
    return shipped | {
        name: rule for name, rule in own.items() if rule not in shipped.values() and name[0] != "_"
    }


def _takes_a_move(thing: object) -> bool:
    if type(thing) is not FunctionType:
        return False
    parameters = inspect.signature(thing).parameters.values()
    return [each.name for each in parameters if each.default is each.empty] == ["move"]


def users_variables() -> Variables:
    """Those of the code that called the designer."""
    return partial(_variables_of, _users_frame())


def named(rule: HouseRule, variables: Variables) -> NamedRule:
    """Find what the user calls this rule."""
    if getattr(rule, "__module__", "") == house_rules.__name__:
        return NamedRule(None, _SHIPPED + code_name(rule), variables)
    for name in _possible_names(rule, variables()):
        if _is_same(_look_up(name, variables()), rule):
            return NamedRule(rule, name, variables)
    # Its cell may have run again since these rules were made.
    home, name = getattr(rule, "__globals__", {}), code_name(rule)
    is_imported = home is not variables() and home.get("__name__") in sys.modules.keys() - {"__main__"}
    if not is_imported and (home.get(name) is rule or _is_newer(home.get(name), rule, name)):
        return NamedRule(rule, name, lambda: home)
    return NamedRule(rule, "", dict)


def _possible_names(rule: HouseRule, variables: Mapping[str, Any]) -> Iterator[str]:
    own_name = getattr(rule, "__qualname__", "")
    yield from (code_name(rule), own_name)
    for name, thing in list(variables.items()):
        if not name.startswith("_"):  # Jupyter's own, such as its latest output
            yield name
            if isinstance(thing, ModuleType) or (inspect.ismethod(rule) and rule.__self__ is thing):
                yield f"{name}.{code_name(rule)}"
    yield f"{getattr(rule, '__module__', '')}.{own_name}"


def _look_up(name: str, variables: Mapping[str, Any]) -> Any:
    first, *attributes = name.split(".")
    thing = variables.get(first)
    for attribute in attributes:
        thing = getattr(thing, attribute, None)
    return thing


def _is_same(thing: object, rule: HouseRule) -> bool:
    return thing is rule or (inspect.ismethod(thing) and thing == rule)


def _is_newer(thing: object, rule: HouseRule, name: str) -> bool:
    """Whether `def` has defined the name again. The functions that one loop makes share their code."""
    if not callable(thing) or not code_name(thing) == code_name(rule) == name.rpartition(".")[2]:
        return False
    return getattr(inspect.unwrap(thing), "__code__", 0) is not getattr(inspect.unwrap(rule), "__code__", 0)


def _users_frame() -> FrameType:
    frames = (frame for frame, _line in walk_stack(inspect.currentframe()))
    return next(each for each in frames if not each.f_globals.get("__name__", "").startswith("tiles_widget."))


def _variables_of(frame: FrameType) -> Mapping[str, Any]:
    """A function's own variables count only while it runs."""
    is_running = any(each is frame for each, _line in walk_stack(inspect.currentframe()))
    has_its_own = is_running and frame.f_locals is not frame.f_globals
    return {**frame.f_globals, **frame.f_locals} if has_its_own else frame.f_globals
