"""The answers that the usual slips would give. Each slip answers some other question than the one asked."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce
from math import prod
from operator import mul
from typing import Any

from tiles_widget.engine.observation import observe
from tiles_widget.probability.answers import Question
from tiles_widget.probability.draws.rewriting import with_sources
from tiles_widget.probability.questions.expressions import Quantity
from tiles_widget.probability.questions.sources import Source
from tiles_widget.probability.working.tree import Tree

Slip = tuple[str, Fraction]


def slips(question: Question) -> Iterator[Slip]:
    """Each slip's name and the answer that it gives, the likeliest first."""
    for name, mistaken in _mistaken_questions(question).items():
        with suppress(Exception):  # that slip gives no number, or takes a user's function out of its range
            yield name, mistaken.answer()
    setting, event, kind = question
    if kind != "p":
        return
    if event.sources and not setting.conditions:
        with suppress(Exception):  # most likely too large to draw
            yield from _one_order(question)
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
    if not setting.is_about_the_game([asked]):
        return mistaken | _with_other_draws(question)
    if not setting.die:
        nothing_seen = observe(setting.observation, (), setting.lang)
        mistaken["ignored_evidence"] = Question(unconditional._replace(observation=nothing_seen), asked, kind)
        # With a host or a witness, the die's answer is a coincidence that no student was thinking of.
        if all(condition.is_event for condition in setting.conditions):
            mistaken["die"] = Question(setting._replace(die=True), asked, kind)
    elif kind == "p":
        mistaken["gambler"] = Question(setting._replace(die=False), asked)
    return mistaken


def _with_other_draws(question: Question) -> dict[str, Question]:
    """As if what is drawn went back when it does not, or the other way round."""
    setting, asked, kind = question
    mistaken = {}
    for slip, manner, other in (
        ("replaced", "keeping", "replacing"),
        ("not_replaced", "replacing", "keeping"),
    ):
        if any(_may_differ(source, manner) for source in asked.sources):
            change = partial(_in_manner, manner, other)
            changed, *conditions = with_sources([asked, *setting.conditions], change)
            mistaken[slip] = Question(setting._replace(conditions=tuple(conditions)), changed, kind)
    return mistaken


def _may_differ(source: Source, manner: str) -> bool:
    is_a_bag = (
        source.contents is not None and source.contents.kind == "bag" and source.size <= source.contents.size
    )
    return is_a_bag and source.manner == manner


def _in_manner(manner: str, other: Any, source: Source) -> Source:
    return replace(source, manner=other) if _may_differ(source, manner) else source


def _one_order(question: Question) -> Iterator[Slip]:
    """The chance of one path of the tree, where several alike lead to the event."""
    paths = [path for path in Tree(question.setting, question.quantity).root.paths() if path[-1].value]
    chances = {prod(branch.chance for branch in path) for path in paths}
    if len(paths) > 1 and len(chances) == 1:
        yield "one_order", Fraction(chances.pop())


def _joined_by(op: str, event: Quantity) -> Iterator[Quantity]:
    """The events in a chain such as `a & b & c`."""
    if event.op == op:
        for part in event.parts:
            yield from _joined_by(op, part)
    else:
        yield event
