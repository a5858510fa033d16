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
    """What is asked of a quantity, and on what assumptions. `kind` is "p", "mean" or "variance"."""

    setting: Setting
    quantity: Quantity
    kind: str = "p"

    def answer(self) -> "Answer":
        cases = outcomes(self.setting, self.quantity)
        if self.kind == "p":
            favourable = compress(cases.weights, self.quantity.values(cases.columns))
            return Answer.to(self, sum(favourable), sum(cases.weights))
        chances = cases.chances_of(self.quantity)
        mean = sum(value * chance for value, chance in chances.items())
        if self.kind == "mean":
            return Answer.to(self, mean)
        return Answer.to(self, sum((value - mean) ** 2 * chance for value, chance in chances.items()))

    def text(self, lang: str | None) -> str:
        asked = say(f"ask.{self.kind}", lang, what=self.quantity)
        if self.setting.conditions:
            return say("ask.given", lang, asked=asked, known=self.setting.known(lang))
        return asked

    def assumes(self, lang: str | None) -> str:
        return self.setting.assumes(lang, self.quantity)

    def identity(self) -> str:
        """The same text for the same question, whatever the language, the labels or the hidden deal."""
        setting, seen = self.setting, self.setting.observation
        conditions = [condition.formula for condition in setting.conditions]
        about_tiles = (seen.rules.tiles, seen.evidence, seen.memory, setting.die)
        parts = [self.kind, self.quantity.formula, conditions, str(about_tiles)]
        if setting.looks_ahead([self.quantity]):
            about_play = (seen.rules, seen.players, seen.flat_state, setting.caps_name)
            parts.append(str(about_play))
        return str(parts)


class Answer(Fraction, Drawn):
    """An exact probability, mean or variance, which says whose it is. Get one from `belief.p(...)`.

    It is a `fractions.Fraction`: `str` gives "1/4", and arithmetic gives plain fractions. Compare it with a
    fraction, since 1/3 typed in a cell is rounded. It can be copied and pickled, but if its question holds
    a lambda, a pickle keeps only the number.

    Args:
        numerator: The top of the fraction.
        denominator: The bottom of the fraction.

    Example:
        >>> answer = tw.position(seen={"B": 2, "E": 6}).belief().p(tw.tile("C") == 3)
        >>> answer
        1/4 = 0.25 = 25% (perfect memory)
        >>> 1 - answer
        Fraction(3, 4)
    """

    # Fraction's own methods make instances without one.
    question: Question | None = None

    @classmethod
    def to(cls, question: Question | None, numerator: Any, denominator: Any = 1) -> Self:
        """A number that is marked as the answer to a question. Nothing is worked out or checked.

        Args:
            question: Another answer's `question`, or None.
            numerator: The top of the fraction.
            denominator: The bottom of the fraction.

        Returns:
            The answer.

        Example:
            >>> question = tw.Game().belief().p(tw.tile("C").even).question
            >>> tw.Answer.to(question, 3, 6)
            1/2 = 0.5 = 50% (perfect memory)
        """
        answer = cls(numerator, denominator)
        answer.question = question
        return answer

    def explain(self) -> "Explanation":
        """The count behind this answer, in words and as a picture.

        Returns:
            An explanation, which shows itself in a notebook. Its `sentences` are the reasoning.

        Example:
            >>> tw.Game().belief().p(tw.tile("C") == 3).explain().sentences[0]
            'The tiles can lie in 720 different arrangements.'
        """
        from .explanation import Explanation  # it is built on answers

        if self.question is None:
            raise BadArgument("ask.no_question")
        return Explanation(self.question)

    def __repr__(self) -> str:
        if self.question is None:
            return repr(Fraction(self))
        lang = self.question.setting.lang
        forms = all_forms(self, lang, probability=self.question.kind == "p")
        return f"{forms} ({self.question.assumes(lang)})"

    def __format__(self, spec: str) -> str:
        try:
            return format(Fraction(self), spec)
        except TypeError:  # before Python 3.12 a Fraction takes no format
            wants_decimal = spec[-1] in "eEfFgG%"
            return format(float(self) if wants_decimal else str(self), spec)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        question = self.question
        try:
            pickle.dumps(question)
        except (pickle.PicklingError, AttributeError, TypeError):
            question = None  # it holds a lambda; the number still travels
        return type(self).to, (question, self.numerator, self.denominator)


def question_id(value: Fraction, question: Question | None) -> str:
    """A short name for a question, by which the work of a class can be matched up."""
    identity = question.identity() if question else ""
    return hashlib.sha256(f"{identity} {Fraction(value)}".encode()).hexdigest()[:8]
