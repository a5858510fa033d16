"""How chances are written in a question's working: as fractions, or as decimals if they were typed so."""

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction
from math import lcm
from typing import Any, NamedTuple

from tiles_widget.probability.questions.contents import DECIMAL_PLACES, is_decimal
from tiles_widget.probability.setting import Setting
from tiles_widget.text import number
from tiles_widget.text.numbers import brief, is_brief, raised

MOST_TERMS, _MOST_FACTORS = 12, 7
_ROUNDED_DIGITS, _READABLE_PLACES = 4, 6


class Notation(NamedTuple):
    lang: str | None
    in_decimals: bool = False

    @classmethod
    def of(cls, setting: Setting, *quantities: Any) -> "Notation":
        sources = [source for each in (*quantities, *setting.conditions) for source in each.sources]
        return cls(setting.lang, any(source.in_decimals for source in sources))

    def suits(self, chances: Iterable[int | Fraction]) -> bool:
        """Whether these are all written as decimals, with nothing rounded."""
        return self.in_decimals and all(is_decimal(each) and is_brief(each) for each in chances)

    def among(self, chances: Iterable[Fraction]) -> "Notation":
        """For chances that are shown side by side, which are all decimals or all fractions."""
        return self._replace(in_decimals=self.suits(chances))

    def written(self, value: int | Fraction) -> str:
        return number(value, self.lang, DECIMAL_PLACES) if self.suits([value]) else brief(value, self.lang)

    def stated(self, value: int | Fraction) -> str:
        """A figure that stands alone in a sentence."""
        return self.written(value) if is_brief(value) else f"≈{self.written(value)}"

    def factor(self, value: int | Fraction) -> str:
        """A figure that is multiplied or divided."""
        return bracketed(self.written(value))

    def equals(self, value: int | Fraction, *figures: int | Fraction) -> str:
        """The end of a sum, with ≈ if its result or any of the `figures` in it is rounded."""
        if self.suits([value]) and 10**_READABLE_PLACES % value.denominator and 0.001 < value < 0.999:
            return f"≈ {self._rounded(Fraction(value))}"
        return f"{sign(value, *figures)} {self.written(value)}"

    def roughly(self, chance: Fraction) -> str:
        """What follows a fraction that is too long to give a feel for its size."""
        is_long = is_brief(chance) and chance.denominator > 10**_ROUNDED_DIGITS and not self.suits([chance])
        return f" ≈ {self._rounded(chance)}" if is_long else ""

    def quotient(self, dividend: Fraction, divisor: Fraction) -> str:
        """A quotient of decimals is a decimal, even if it has to be rounded."""
        divided, result = f"{self.factor(dividend)} ÷ {self.factor(divisor)}", dividend / divisor
        if self.in_decimals and not is_decimal(result):
            return f"{divided} ≈ {self._rounded(result)}"
        return f"{divided} {self.equals(result, dividend, divisor)}"

    def _rounded(self, chance: Fraction) -> str:
        if not is_brief(chance) or not 0 < chance < 1:
            return brief(chance, self.lang)
        zeros = len(str(int(1 / min(chance, 1 - chance)))) - 1
        return number(chance, self.lang, zeros + _ROUNDED_DIGITS)

    def power(self, chance: int | Fraction, exponent: int) -> str:
        is_bare = chance >= 0 and (self.suits([chance]) or (chance.denominator == 1 and is_brief(chance)))
        base = self.written(chance) if is_bare else f"({self.written(chance).strip('()')})"
        return f"{base}{raised(exponent)}"

    def sum_of(self, chances: Sequence[Any], among: Iterable[Fraction] = ()) -> str:
        """Over the denominator of those that they are `among`, where that is short."""
        common = lcm(*(chance.denominator for chance in among))
        is_short = common > 1 and is_brief(Fraction(1, common)) and not self.suits(chances)
        shown = first_and_last(chances)
        if self.in_decimals and not all(map(is_brief, shown)):  # some are rounded, so all are
            terms = [self._rounded(each) for each in shown]
        else:
            terms = [f"{each * common}/{common}" if is_short else self.written(each) for each in shown]
        return self.sum(terms, sum(chances, Fraction(0)), chances)

    def sum(
        self,
        terms: list[str],
        total: Fraction,
        chances: Collection[Any],
        rest: Fraction | int = 0,
        figures: Iterable[Any] = (),
    ) -> str:
        """`terms` are written for `first_and_last` of the chances, and hold any other `figures`."""
        if rest:
            terms = [*terms[:3], "…"]
        elif len(chances) > MOST_TERMS:
            terms = [*terms[:3], "…", terms[-1]]
        if terms == [self.written(total)]:
            return self.stated(total)
        return f"{' + '.join(terms)} {self.equals(total, *first_and_last(list(chances)), *figures)}"


def sign(*figures: int | Fraction) -> str:
    return "=" if all(map(is_brief, figures)) else "≈"


def bracketed(written: str) -> str:
    """Put brackets round a figure that is negative or has a power of ten, for use in a product."""
    return f"({written})" if written[0] == "-" or (" " in written and written[0] != "(") else written


def product_of(factors: Sequence[str]) -> str:
    """With the middle of a long one left out."""
    return " × ".join([*factors[:3], "…", factors[-1]] if len(factors) > _MOST_FACTORS else factors)


def first_and_last(terms: Sequence[Any]) -> Sequence[Any]:
    """The terms of a sum that are written out."""
    return [*terms[:3], terms[-1]] if len(terms) > MOST_TERMS else terms
