"""How many different results some draws have. The count comes from the same outcomes as any chance."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import comb, factorial, perm, prod
from typing import NamedTuple

from tiles_widget.support.errors import BadArgument

from .draws.bags import read
from .draws.rewriting import with_sources
from .outcomes import outcomes
from .questions.contents import Contents
from .questions.expressions import Quantity
from .questions.sources import Source
from .questions.weighing import Work
from .setting import Setting


class Counting(NamedTuple):
    """Whether `order` matters, and whether things with one label look `alike`."""

    order: bool
    alike: bool


# The kinds of `Question` that ask for a number of ways. Question ids spell them out.
KINDS = {
    "arrangements": Counting(order=True, alike=True),
    "selections": Counting(order=False, alike=True),
    "distinct arrangements": Counting(order=True, alike=False),
    "distinct selections": Counting(order=False, alike=False),
}


def held_by(source: Source, counting: Counting) -> list[int]:
    """For each thing that can be told from the others, how often it can be drawn."""
    assert source.contents
    held = [weight for weight in source.contents.weights.values() if weight]
    if source.manner != "keeping":
        return [source.size] * (len(held) if counting.alike else sum(held))
    return held if counting.alike else [1] * sum(held)


def all_ways(source: Source, counting: Counting) -> int:
    held, draws = held_by(source, counting), source.size
    if set(held) == {1}:
        return perm(len(held), draws) if counting.order else comb(len(held), draws)
    if min(held) >= draws:
        return len(held) ** draws if counting.order else comb(len(held) + draws - 1, draws)
    if sum(held) == draws:
        return _orders(held) if counting.order else 1
    Work().spend(sum(min(each, draws) + 1 for each in held) * draws // 4)
    ways = [1] + [0] * draws  # by how many are drawn, from the things so far
    for most in held:
        ways = [
            sum(ways[n - k] * (comb(n, k) if counting.order else 1) for k in range(min(most, n) + 1))
            for n in range(draws + 1)
        ]
    return ways[draws]


def evened(event: Quantity, counting: Counting) -> Quantity:
    """The same event, where draws that go back give each thing that can be told apart equally often."""
    [source] = event.sources
    assert source.contents
    if source.manner == "keeping" or not counting.alike or set(source.contents.weights.values()) == {1}:
        return event
    even = Contents(
        source.contents.kind, {thing: min(held, 1) for thing, held in source.contents.weights.items()}
    )
    return with_sources([event], lambda _: replace(source, contents=even))[0]


def are_equally_likely(source: Source, counting: Counting) -> bool:
    """Of the results of draws that have been `evened`."""
    held = held_by(source, counting)
    return set(held) == {1} or (counting.order and source.manner != "keeping") or sum(held) == source.size


def ways_for(setting: Setting, event: Quantity, counting: Counting) -> int:
    if not counting.order and any(_single_draws(event)):
        raise BadArgument("ways.needs_order", what=event)
    event = evened(event, counting)
    [source] = event.sources
    assert source.contents
    if event.op == "any":
        return all_ways(source, counting)
    if are_equally_likely(source, counting):
        return int(all_ways(source, counting) * outcomes(setting, event).chances_of(event).get(True, 0))
    # Results with the same number of each thing are equally likely, so take one such mix at a time.
    Work().spend(len(source.contents.weights) ** 2 + all_ways(source, counting._replace(order=False)) * 8)
    counts = [read(source, "count", (thing,)) for thing, held in source.contents.weights.items() if held]
    chances = outcomes(setting, event, *counts).chances(event, *counts)
    ways = Fraction(0)
    for (fits, *mix), chance in chances.items():
        if fits and counting.order:
            ways += _orders(mix) * chance / (chance + chances.get((False, *mix), 0))
        elif fits:  # one label that stands for several things can be drawn again in several ways
            labels = [held for held in source.contents.weights.values() if held]
            ways += (
                1 if counting.alike else prod(comb(k + n - 1, k) for k, n in zip(mix, labels, strict=True))
            )
    return int(ways)


def _orders(mix: list[int]) -> int:
    return factorial(sum(mix)) // prod(map(factorial, mix))


def _single_draws(part: object) -> Iterator[bool]:
    """Whether a draw is asked about by its place. The highest and the lowest have none."""
    if isinstance(part, Quantity) and part.op not in ("max", "min", "any"):
        yield part.op == "drawn" and part.parts[0].measure == "item" and part.parts[0].source.size > 1
        for each in part.parts:
            yield from _single_draws(each)
