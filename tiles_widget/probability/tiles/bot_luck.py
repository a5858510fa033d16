"""A stand-in for a bot's luck, which answers only the questions whose chances can be counted."""

from collections.abc import Callable, Hashable
from fractions import Fraction
from operator import index
from typing import Any, NoReturn, Protocol

MOST_OPTIONS = 100
# `below` is `(bits >> 30) * count >> 32`. It is compiled too, so it cannot ask what it was given.
_FIRST_SHIFT, _LAST_SHIFT = 30, 32


class Lottery(Hashable, Protocol):
    """A use of a draw's low bits that knows its own chances. Equal lotteries fall alike on every draw."""

    @property
    def work(self) -> int:
        """What `chances` costs, in the look-ahead's ways."""

    def chances(self) -> dict[int, Fraction]:
        """Each outcome that can happen, with its chance."""


class Uncountable(Exception):
    """A bot used its luck in a way whose chances are not known."""


class _Sealed:
    """Whatever would reveal a value is refused."""

    def refuse(self) -> NoReturn:
        raise NotImplementedError

    def __getattr__(self, name: str) -> NoReturn:
        self.refuse()

    @property  # type: ignore[misc]
    def __class__(self) -> NoReturn:  # type: ignore[override]
        """`isinstance(luck, int)` asks for this, as `random.Random(luck)` does."""
        self.refuse()

    def __deepcopy__(self, _: Any) -> "_Sealed":
        return self


def _seal() -> None:
    """Make `_Sealed` refuse every operator. Python looks for those on the class, not by `__getattr__`."""

    def refuse(sealed: _Sealed, *_: Any, **__: Any) -> NoReturn:
        sealed.refuse()

    arithmetic = ("add", "sub", "mul", "truediv", "floordiv", "mod", "divmod", "pow")
    on_bits = ("lshift", "rshift", "and", "or", "xor")
    reflected = [f"r{name}" for name in (*arithmetic, *on_bits)]
    comparisons = ("eq", "ne", "lt", "le", "gt", "ge", "hash")
    on_one = ("neg", "pos", "abs", "invert", "round", "trunc", "floor", "ceil")
    conversions = ("bool", "int", "index", "float", "repr", "str", "format", "reduce_ex")
    for name in (*arithmetic, *on_bits, *reflected, *comparisons, *on_one, *conversions):
        setattr(_Sealed, f"__{name}__", refuse)


_seal()


class OpenDraw(_Sealed):
    """Every draw from `low` up to `high`, as parts of 1. Each question lowers `high` until they all agree.

    Args:
        low: Where the stretch of draws starts.
        chances_of: The chances of a lottery.
        branch: Which of a lottery's outcomes to give, counted from 0.
    """

    def __init__(self, low: Fraction, chances_of: Callable[[Lottery], dict[int, Fraction]], branch: int):
        self._low, self._chances_of, self._branch = low, chances_of, branch
        self._lottery: Lottery | None = None
        self.high = Fraction(1)
        self.branch_chances = [Fraction(1)]
        self.was_misused = False  # kept, since a bot may catch the exception

    def refuse(self) -> NoReturn:
        self.was_misused = True
        raise Uncountable

    def below(self, count: int) -> int:
        """Which of `count` equal parts the draws lie in."""
        if count > MOST_OPTIONS or count < 1:
            self.refuse()
        part = self._low.numerator * count // self._low.denominator
        self.high = min(self.high, Fraction(part + 1, count))
        return part

    def outcome_of(self, lottery: Lottery) -> int:
        """How a lottery falls. Two different ones would share their bits, in a way that neither states."""
        chances = self._chances_of(lottery)
        if len(chances) == 1:
            return next(iter(chances))
        if self._lottery not in (None, lottery):
            self.refuse()
        self._lottery, self.branch_chances = lottery, list(chances.values())
        return list(chances)[self._branch]

    def __rshift__(self, places: Any) -> "_TopBits":
        if places != _FIRST_SHIFT:
            self.refuse()
        return _TopBits(self, 1)


class _TopBits(_Sealed):
    """A draw on its way through `below`, multiplied by `count`."""

    def __init__(self, draw: OpenDraw, count: int) -> None:
        self._draw, self._count = draw, count

    def refuse(self) -> NoReturn:
        self._draw.refuse()

    def __mul__(self, count: Any) -> "_TopBits":
        if not hasattr(count, "__index__"):
            self.refuse()
        return _TopBits(self._draw, self._count * index(count))

    def __rshift__(self, places: Any) -> int:
        if places != _LAST_SHIFT:
            self.refuse()
        return self._draw.below(self._count)
