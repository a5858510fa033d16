"""The answers that the usual slips would give. Each slip answers some other question than the one asked."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from math import prod
from operator import mul

from tiles_widget.engine.observation import observe

from .answers import Question
from .expressions import Quantity

Slip = tuple[str, Fraction]


def slips(question: Question) -> Iterator[Slip]:
    """Each slip's name and the answer that it gives, the likeliest first."""
    for name, mistaken in _mistaken_questions(question).items():
        with suppress(Exception):  # that slip gives no number, or takes a user's function out of its range
            yield name, mistaken.answer()
    setting, event, kind = question
    if kind != "p":
        return
    if event.op in ("&", "|"):
        with suppress(Exception):
            chances = [Question(setting, part).answer() for part in _joined_by(event.op, event)]
            if event.op == "&":
                yield "independent", Fraction(prod(chances))
            else:
                yield "overlap", Fraction(sum(chances))
    yield "complement", 1 - question.answer()


def _mistaken_questions(question: Question) -> dict[str, Question]:
    setting, asked, kind = question
    unconditional = setting._replace(conditions=())
    without_condition = Question(unconditional, asked, kind)
    if setting.conditions and kind == "p":
        news = reduce(mul, setting.conditions)
        mistaken = {
            "reversed": Question(unconditional._replace(conditions=(asked,)), news, "mean"),
            "ignored_condition": without_condition,
            "joint": Question(unconditional, asked * news, "mean"),
        }
    else:
        mistaken = {"ignored_condition": without_condition}
    if not setting.die:
        nothing_seen = observe(setting.observation, (), setting.lang)
        mistaken["ignored_evidence"] = Question(unconditional._replace(observation=nothing_seen), asked, kind)
        # With a host or a witness, the die's answer is a coincidence that no student was thinking of.
        if all(condition.is_event for condition in setting.conditions):
            mistaken["die"] = Question(setting._replace(die=True), asked, kind)
    elif kind == "p":
        mistaken["gambler"] = Question(setting._replace(die=False), asked)
    return mistaken


def _joined_by(op: str, event: Quantity) -> Iterator[Quantity]:
    """The events in a chain such as `a & b & c`."""
    if event.op == op:
        for part in event.parts:
            yield from _joined_by(op, part)
    else:
        yield event
