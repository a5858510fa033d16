"""An exact answer that remembers its question, so that it can be explained, tried and predicted."""

import hashlib
import operator
import pickle
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from itertools import compress
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from tiles_widget.support.display import Drawn
from tiles_widget.support.errors import BadArgument, WrongType
from tiles_widget.text import say
from tiles_widget.text.numbers import all_forms, spelt

from .arrangements import KINDS, ways_for
from .draws.moments import moments_by_rule
from .outcomes import outcomes
from .questions.contents import Contents
from .questions.expressions import Quantity, formula
from .questions.grammar import of
from .questions.sources import Source
from .questions.wording import chance_in_notation
from .setting import Setting

if TYPE_CHECKING:
    from .working.explanation import Explanation


class Question(NamedTuple):
    """What is asked, and on what assumptions. `kind` is "p", "mean", "variance" or in `KINDS`."""

    setting: Setting
    quantity: Quantity
    kind: str = "p"

    @classmethod
    def about(cls, setting: Setting, quantity: Quantity) -> "Question":
        """The chance of an event, or the mean of a quantity."""
        return cls(setting, quantity, "p" if quantity.is_event else "mean")

    def answer(self) -> "Answer":
        if self.kind == "p":
            cases = outcomes(self.setting, self.quantity)
            favourable = compress(cases.weights, self.quantity.values(cases.columns))
            return Answer.to(self, sum(favourable), sum(cases.weights))
        if self.kind in KINDS:
            return Answer.to(self, ways_for(self.setting, self.quantity, KINDS[self.kind]))
        if self.quantity.labelled:
            raise WrongType("bags.not_numbers", what=self.quantity)
        wanted = 0 if self.kind == "mean" else 1
        by_rule = None if self.setting.conditions else moments_by_rule(self.quantity)
        if by_rule and by_rule[wanted] is not None:
            return Answer.to(self, by_rule[wanted])
        return Answer.to(self, outcomes(self.setting, self.quantity).mean_and_variance(self.quantity)[wanted])

    @property
    def contents(self) -> Contents | None:
        """What it is drawn from, if the whole question is about one single draw."""
        asked = (self.quantity, *self.setting.conditions)
        source, *others = frozenset().union(*(each.sources for each in asked)) or [None]
        is_one_draw = (
            source and not others and source.size == 1 and not source.is_a_wait and not source.repeated
        )
        return source.contents if source and is_one_draw and not any(each.facts for each in asked) else None

    def text(self, lang: str | None) -> str:
        quantity = self.quantity
        if self.kind in KINDS:
            asked = say("ways.ordered" if KINDS[self.kind].order else "ways.unordered", lang)
            return asked if quantity.op == "any" else say("ways.such_that", lang, asked=asked, what=quantity)
        if self.kind == "p" and self.contents and self.contents.kind in ("events", "table"):
            return chance_in_notation(quantity, self.setting.conditions, lang)
        if quantity.sources and quantity.label is not None and not quantity.is_event:  # it has a name
            asked = say(f"bags.title_{self.kind}", lang, of_what=of(quantity.text(lang), lang))
        else:
            asked = say(f"ask.{self.kind}", lang, what=quantity)
        if self.setting.conditions:
            return say("ask.given", lang, asked=asked, known=self.setting.known(lang))
        return asked

    def assumes(self, lang: str | None) -> str:
        return self.setting.assumes(lang, self.quantity)

    def assumed(self, lang: str | None) -> str:
        """All that it rests on, for a question that is repeated within another."""
        known = (
            [say("ask.also_known", lang, known=self.setting.known(lang))] if self.setting.conditions else []
        )
        sentences = [*self.setting.situation(lang, self.quantity), *known]
        return "; ".join([self.assumes(lang), *(each[0].lower() + each[1:-1] for each in sentences)])

    def identity(self) -> str:
        """The same text for the same question, whatever the language, the labels or the hidden deal."""
        setting, seen = self.setting, self.setting.observation
        sources: dict[Source, int] = {}
        asked, *conditions = (formula(each, sources) for each in (self.quantity, *setting.conditions))
        if not setting.is_about_the_game([self.quantity]):
            return str([self.kind, asked, conditions])
        about_tiles = (seen.rules.tiles, seen.evidence, seen.memory, setting.die)
        parts = [self.kind, asked, conditions, str(about_tiles)]
        if setting.looks_ahead([self.quantity]):
            about_play = (seen.rules, seen.players, seen.flat_state, setting.caps_name)
            parts.append(str(about_play))
        return str(parts)


class Answer(Fraction, Drawn):
    """An exact probability, mean, variance or count, which says whose it is. Get one from `belief.p(...)`.

    It is a `fractions.Fraction`: `str` gives "1/4", and arithmetic gives plain fractions. It is equal to the
    decimal that Python makes of it, so `answer == 1/3` works. It can be copied and pickled, but if its
    question holds a lambda, a pickle keeps only the number.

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
            1/2 = 0.5 = 50% (a fair shuffle)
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
        from .working.explanation import Explanation  # it is built on answers

        if self.question is None:
            raise BadArgument("ask.no_question")
        return Explanation(self.question)

    def __repr__(self) -> str:
        if self.question is None:
            return repr(Fraction(self))
        lang = self.question.setting.lang
        forms = all_forms(self, lang, probability=self.question.kind == "p")
        return f"{forms} ({self.question.assumes(lang)})"

    def __str__(self) -> str:
        return spelt(self)

    def __format__(self, spec: str) -> str:
        wants_decimal = spec[-1:] in tuple("eEfFgGn%") or "." in spec[1:] or spec.startswith(".")
        try:
            with suppress(TypeError):  # before Python 3.12 a Fraction takes no format
                return format(Fraction(self), spec) if spec else str(self)
            return format(float(self) if wants_decimal else str(self), spec)
        except ValueError:
            if self.denominator == 1 and spec.endswith(("d", ",", "_")):
                return format(self.numerator, spec)
            raise WrongType("ask.format", spec=spec) from None

    # 0.1 and 1/3, typed in a cell, are only the nearest that Python has to what was meant.

    def __eq__(self, other: object) -> bool:
        return self._compared(operator.eq, other)

    def __ne__(self, other: object) -> bool:
        return self._compared(operator.ne, other)

    def __lt__(self, other: Any) -> bool:
        return self._compared(operator.lt, other)

    def __le__(self, other: Any) -> bool:
        return self._compared(operator.le, other)

    def __gt__(self, other: Any) -> bool:
        return self._compared(operator.gt, other)

    def __ge__(self, other: Any) -> bool:
        return self._compared(operator.ge, other)

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(Fraction(self))

    def _compared(self, comparison: Callable[[Any, Any], bool], other: Any) -> bool:
        # A whole number is exact as it is typed, and a chance of 1 in 10**400 is not 0.0.
        is_meant = isinstance(other, float) and not other.is_integer() and float(self) == other
        return comparison(0, 0) if is_meant else comparison(Fraction(self), other)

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
    return hashlib.sha256(f"{identity} {spelt(value)}".encode()).hexdigest()[:8]


def chance_of_conditions(setting: Setting) -> Fraction:
    """How likely a question's conditions were, which is what a conditional probability divides by."""
    chance = Fraction(1)
    # Each is averaged given the ones before it, which may be what keeps it from dividing by zero.
    for index, condition in enumerate(setting.conditions):
        so_far = setting._replace(conditions=setting.conditions[:index])
        chance *= Question(so_far, condition, "mean").answer()
    return chance
