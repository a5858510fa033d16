"""What Python's own operators and functions cannot do with a question. Each slip is told what to write."""

from collections.abc import Callable
from functools import singledispatch, wraps
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, cast

from tiles_widget.support.errors import BadArgument, WrongType

Function = TypeVar("Function", bound=Callable[..., Any])


def given_by_name(ask: Function) -> Function:
    """Refuse `p(a, b)` in the package's words, since it may mean "both" or "given"."""

    @wraps(ask)
    def checked(*unnamed: Any, **named: Any) -> Any:
        if len(unnamed) > ask.__code__.co_argcount:
            raise WrongType("ask.name_given", call=ask.__name__)
        return ask(*unnamed, **named)

    return cast(Function, checked)


class NoSuchPart(BadArgument, AttributeError):
    """Still an AttributeError, for hasattr and for the notebook's look-ups."""


class NotYetKnown:
    """A quantity has no value until chance gives it one."""

    sources: frozenset[Any]

    def _advice(self, slip: str) -> WrongType:
        """The error for a slip, with an example about draws if that is what was asked about."""
        return WrongType(f"bags.{slip}" if self.sources else f"ask.{slip}", what=self)

    def __bool__(self) -> NoReturn:
        raise self._advice("no_truth")

    def __call__(self, *_: Any) -> NoReturn:
        raise self._advice("called")

    def __xor__(self, _: Any) -> NoReturn:
        raise WrongType("ask.caret")

    def _no_value(self, *_: Any) -> NoReturn:
        raise WrongType("ask.no_value", what=self)

    def __int__(self) -> NoReturn:
        raise BadArgument("ask.no_value", what=self)  # "%d" would reword a TypeError

    def _one_value(self, *_: Any) -> NoReturn:
        raise WrongType("ask.one_value", what=self)

    def __format__(self, spec: str) -> str:
        try:
            return format(str(self), spec)
        except ValueError:
            self._no_value()

    __rxor__ = __xor__
    __float__ = __complex__ = __index__ = _no_value
    __lshift__ = __rlshift__ = __rshift__ = __rrshift__ = __matmul__ = __rmatmul__ = _no_value
    __len__ = __getitem__ = __contains__ = __reversed__ = _one_value


class HasParts:
    """Not a quantity itself. A slip is told which of its parts can be asked about."""

    def _refuse(self, *_: Any) -> NoReturn:
        raise needs_a_part(self)

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __pow__ = __rpow__ = _refuse
    __truediv__ = __rtruediv__ = __floordiv__ = __mod__ = __neg__ = __abs__ = __round__ = _refuse
    __and__ = __rand__ = __or__ = __ror__ = __invert__ = __int__ = __float__ = _refuse
    __hash__ = object.__hash__

    if not TYPE_CHECKING:  # a type checker should still catch a wrong name

        def __getattr__(self, name: str) -> NoReturn:
            if name.startswith("_"):
                raise AttributeError(name)
            raise NoSuchPart("ask.no_part", what=self, name=name, parts=askable_parts(self))


@singledispatch
def askable_parts(whole: HasParts) -> str:
    """List what can be asked about instead. By default, that is its attributes."""
    return ", ".join(f"{whole}.{name}" for name in vars(whole) if not name.startswith("_"))


def needs_a_part(whole: HasParts) -> WrongType:
    return WrongType("ask.needs_part", what=whole, parts=askable_parts(whole))


class ManyNumbers:
    """A distribution or a table, which is not one number."""

    _example = ""  # of how to get one number from it

    def _not_one_number(self, *_: Any) -> NoReturn:
        raise WrongType("ask.many_numbers", example=self._example)

    def __format__(self, spec: str) -> str:
        try:
            return format(repr(self), spec)
        except ValueError:
            self._not_one_number()

    __int__ = __float__ = __round__ = __neg__ = __abs__ = __lt__ = __le__ = __gt__ = __ge__ = _not_one_number
    __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = _not_one_number
    __truediv__ = __rtruediv__ = __pow__ = __rpow__ = _not_one_number
