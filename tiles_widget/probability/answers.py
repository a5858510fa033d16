"""An exact answer that remembers its question, so that it can be explained, tried and predicted."""

import hashlib
import pickle
from fractions import Fraction
from itertools import compress
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from tiles_widget.support.display import Drawn
from tiles_widget.support.errors import BadArgument
from tiles_widget.text import say
from tiles_widget.text.numbers import all_forms

from .expressions import Quantity
from .outcomes import outcomes
from .setting import Setting

if TYPE_CHECKING:
    from .explanation import Explanation


class Question(NamedTuple):
    """`kind` is "p", "mean" or "variance"."""

    setting: Setting
    quantity: Quantity
    kind: str = "p"

    def answer(self) -> "Answer":
        table = outcomes(self.setting, self.quantity)
        if self.kind == "p":
            hits = sum(compress(table.weights, self.quantity.values(table.columns)))
            return Answer.to(self, hits, sum(table.weights))
        chances = table.chances(self.quantity)
        mean = sum(value * chance for (value,), chance in chances.items())
        if self.kind == "mean":
            return Answer.to(self, mean)
        return Answer.to(self, sum((value - mean) ** 2 * chance for (value,), chance in chances.items()))

    def text(self, lang: str | None) -> str:
        asked = say(f"ask.{self.kind}", lang, what=self.quantity)
        known = self.setting.conditions
        return say("ask.given", lang, asked=asked, known=self.setting.known(lang)) if known else asked

    def assumes(self, lang: str | None) -> str:
        return self.setting.assumes(lang, self.quantity)

    def identity(self) -> str:
        """The same text for the same question, whatever the language, the labels or the hidden deal."""
        setting, seen = self.setting, self.setting.observation
        parts = [self.kind, self.quantity.formula, [condition.formula for condition in setting.conditions]]
        parts += [str((seen.rules.tiles, seen.evidence, seen.memory, setting.die))]
        if setting.looks_ahead([self.quantity]):
            parts += [str((seen.rules, seen.players, seen.flat_state, setting.caps_name))]
        return str(parts)


class Answer(Fraction, Drawn):
    """A `Fraction` that shows whose it is. Arithmetic on it gives plain fractions.

    >>> from tiles_widget import position, tile
    >>> answer = position(seen={"B": 2, "E": 6}).belief().p(tile("C") == 3)
    >>> answer
    1/4 = 0.25 = 25% (perfect memory)
    >>> 1 - answer
    Fraction(3, 4)
    """

    # Fraction's own methods make instances without one.
    question: Question | None = None

    @classmethod
    def to(cls, question: Question | None, numerator: Any, denominator: Any = 1) -> Self:
        answer = cls(numerator, denominator)
        answer.question = question
        return answer

    def explain(self) -> "Explanation":
        """The count behind this answer, in words and as a picture."""
        from .explanation import Explanation

        if self.question is None:
            raise BadArgument("ask.no_question")
        return Explanation(self.question)

    def __repr__(self) -> str:
        if self.question is None:
            return repr(Fraction(self))
        lang = self.question.setting.lang
        return f"{all_forms(self, lang, self.question.kind == 'p')} ({self.question.assumes(lang)})"

    def __format__(self, spec: str) -> str:
        try:
            return format(Fraction(self), spec)
        except TypeError:  # before Python 3.12 a Fraction takes no format
            return format(float(self), spec) if spec[-1] in "eEfFgG%" else format(str(self), spec)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        question = self.question
        try:
            pickle.dumps(question)
        except (
            pickle.PicklingError,
            AttributeError,
            TypeError,
        ):  # it holds a lambda; the number still travels
            question = None
        return type(self).to, (question, self.numerator, self.denominator)


def question_id(value: Fraction, question: Question | None) -> str:
    """A short name for a question, by which the work of a class can be matched up."""
    identity = question.identity() if question else ""
    return hashlib.sha256(f"{identity} {Fraction(value)}".encode()).hexdigest()[:8]
