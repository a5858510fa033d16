"""`events`: it finds the regions of a Venn diagram from facts about them, which are then drawn like a bag."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce
from itertools import combinations
from math import prod
from operator import and_
from typing import Any

from tiles_widget.probability.questions.contents import DECIMAL_PLACES, Value, is_decimal
from tiles_widget.probability.questions.expressions import Event, Quantity
from tiles_widget.probability.questions.facts import (
    Fact,
    Facts,
    Reader,
    regions_of,
    tokens_of,
    where_it_happens,
)
from tiles_widget.probability.questions.labels import Record
from tiles_widget.probability.questions.operations import exact
from tiles_widget.probability.questions.sources import Source
from tiles_widget.probability.questions.wording import checked_label
from tiles_widget.support.checks import is_number, whole, yes_or_no
from tiles_widget.support.errors import BadArgument, WrongType, shown
from tiles_widget.text import Phrase, number
from tiles_widget.text.numbers import brief

from .bags import MAX_THINGS, in_whole_numbers, read

_MOST_FACTS, _LONGEST_NAME = 30, 40
Row = list[Fraction]  # a factor for each region, and then what they add up to


def events(
    facts: Mapping[str, Any], total: int | None = None, *, independent: bool = False
) -> tuple[Event, ...]:
    """Two or three events, from their probabilities or their counts.

    Args:
        facts: Such as `{"A": 0.6, "B": 0.5, "A or B": 0.85}`. A fact can also be about "A and B", "not A",
            "only A", "neither", "exactly one" or "A given B", in English or Portuguese. They must be enough
            to fill in a Venn diagram.
        total: How many there are in all, if the facts are counts.
        independent: Whether the events are known to be independent.

    Returns:
        The events, in the order in which they are first named. A, B and C are always in that order.

    Example:
        >>> A, B = tw.events({"A": 0.6, "B": 0.5, "A or B": 0.85})
        >>> French, Art = tw.events({"French": 18, "Art": 12, "French and Art": 5}, total=30)
        >>> print(tw.p(A, given=B), tw.p(~French & ~Art))
        1/2 1/6
    """
    if not isinstance(facts, Mapping) or not 0 < len(facts) <= _MOST_FACTS:
        raise WrongType("facts.what", value=shown(facts), most=_MOST_FACTS)
    total = None if total is None else whole("total", total, 1, MAX_THINGS)
    names = _names_in([checked_label(each) for each in facts])
    known = [_fact(written, value, names, total) for written, value in facts.items()]
    are_counts = total is not None or any(fact.value > 1 for fact in known)
    solver = _Solver(names, total if are_counts else 1)
    for fact in known:
        solver.add(fact)
    independent = yes_or_no("independent", independent)
    sizes = solver.solved(known, independent, are_counts)
    regions: list[Value] = [
        Record.of(_region_name(region, names), **{f"event {nth}": each for nth, each in enumerate(region)})
        for region in regions_of(len(names))
    ]
    weights = in_whole_numbers(dict(zip(regions, sizes, strict=True)))
    contents = Facts("events", weights, not are_counts, tuple(names), tuple(known), independent, total)
    chosen = read(Source(contents, "once"), "item", 0)
    return tuple(event_named(chosen, nth, name) for nth, name in enumerate(names))


def event_named(region: Quantity, nth: int, name: str) -> Event:
    event = Event("part", f"event {nth}", region)
    event.label, event.denial = name, Phrase("bags.not_thing", thing=name)
    return event


def _names_in(facts: list[str]) -> list[str]:
    found: dict[str, str] = {}
    for token in (token for written in facts for token in tokens_of(written) if token.startswith('"')):
        found.setdefault(token[1:].lower(), checked_label(token[1:], _LONGEST_NAME))
    names = list(found.values())
    if len(names) not in (2, 3):
        raise BadArgument("facts.how_many", count=len(names), names=", ".join(map(shown, names)))
    return sorted(names) if "".join(sorted(names)) in ("AB", "ABC") else names


def _fact(written: str, value: Any, names: list[str], total: int | None) -> Fact:
    regions, given = Reader(written, [name.lower() for name in names]).read()
    if not is_number(value) or not 0 <= value <= (MAX_THINGS if given is None else 1):
        raise BadArgument("facts.value", fact=shown(written), value=shown(value))
    size = Fraction(exact(value))
    if total and given is None and size < 1:  # a share of the total
        size *= total
    inner = written.strip()
    return Fact(
        inner[2:-1] if inner[:2] in ("P(", "n(") and inner[-1] == ")" else inner, regions, given, size
    )


def _region_name(region: tuple[bool, ...], names: Sequence[str]) -> str:
    return " ∩ ".join(name if happens else f"{name}′" for name, happens in zip(names, region, strict=True))


class _Solver:
    """Equations on the regions, each kept solved for a region of its own."""

    def __init__(self, names: list[str], total: int | None) -> None:
        self._names, self._count = names, 2 ** len(names)
        self._all = (1 << self._count) - 1
        self._rows: dict[int, Row] = {}
        if total is not None:
            self._keep(self._row(self._all, total))

    def add(self, fact: Fact) -> None:
        if fact.given is None:
            row, so_far = self._row(fact.regions, fact.value), self.size_of(fact.regions)
        else:
            row, so_far = self._share(fact.regions & fact.given, fact.given, fact.value), None
        if not self._keep(row):
            if so_far is None:
                raise BadArgument("facts.clash", fact=shown(fact.written))
            raise BadArgument(
                "facts.other_value", fact=shown(fact.written), would=_Size(so_far), value=_Size(fact.value)
            )

    def size_of(self, regions: int) -> Fraction | None:
        *factors, rest = self._reduced(self._row(regions, 0))
        return None if any(factors) else -rest

    def solved(self, facts: list[Fact], independent: bool, are_counts: bool) -> list[Fraction]:
        if independent:
            self._add_independence(facts)
        sizes = [self.size_of(1 << region) for region in range(self._count)]
        labels = [_region_name(region, self._names) for region in regions_of(len(self._names))]
        for label, size in zip(labels, sizes, strict=True):
            if size is not None and (size < 0 or (are_counts and size.denominator > 1)):
                raise BadArgument("facts.impossible", region=label, size=_Size(size))
        if None in sizes:
            lacks_total = self.size_of(self._all) is None and len(self._rows) == self._count - 1
            key = "facts.no_total" if lacks_total else "facts.too_little"
            missing = self._count - len(self._rows)
            raise BadArgument(
                key, names=", ".join(self._names), count=missing, region=labels[sizes.index(None)]
            )
        for fact in facts:
            if fact.given is not None and not self.size_of(fact.given):
                raise BadArgument("facts.clash", fact=shown(fact.written))
        return [size or Fraction(0) for size in sizes]

    def _add_independence(self, facts: list[Fact]) -> None:
        """Once an event's own chance is known, that is its share of any region of the others."""
        count = len(self._names)
        each = [where_it_happens(event, count) for event in range(count)]
        for _ in range(count):
            for event in each:
                rest = [other for other in each if other != event]
                groups = [reduce(and_, some) for size in (1, 2) for some in combinations(rest, size)]
                chance = self._chance_of(event, groups, facts)
                if chance is not None and not all(
                    self._keep(self._share(event & g, g, chance)) for g in groups
                ):
                    raise BadArgument("facts.not_independent")
        total, sizes = self.size_of(self._all), [self.size_of(event) for event in each]
        if (
            total
            and None not in sizes
            and self.size_of(1) != prod(size / total for size in sizes if size is not None) * total
        ):
            raise BadArgument("facts.not_independent")

    def _chance_of(self, event: int, others: list[int], facts: list[Fact]) -> Fraction | None:
        for among in (self._all, *others, *(self._all & ~other for other in others)):
            part, size = self.size_of(event & among), self.size_of(among)
            if part is not None and size:
                return part / size
            if said := [fact.value for fact in facts if (fact.regions, fact.given) == (event, among)]:
                return said[0]
        return None

    def _row(self, regions: int, value: Fraction | int) -> Row:
        return [*(Fraction(regions >> region & 1) for region in range(self._count)), Fraction(value)]

    def _share(self, part: int, of: int, share: Fraction) -> Row:
        return [one - share * other for one, other in zip(self._row(part, 0), self._row(of, 0), strict=True)]

    def _reduced(self, row: Row) -> Row:
        for region, solved in self._rows.items():
            row = [one - row[region] * other for one, other in zip(row, solved, strict=True)]
        return row

    def _keep(self, given: Row) -> bool:
        """Add an equation, unless it contradicts the others."""
        row = self._reduced(given)
        region = next((place for place, factor in enumerate(row[:-1]) if factor), None)
        if region is not None:
            row = [factor / row[region] for factor in row]
            for other, solved in self._rows.items():
                self._rows[other] = [one - solved[region] * new for one, new in zip(solved, row, strict=True)]
            self._rows[region] = row
        elif row[-1]:
            return False
        # No region is below 0, so those that add up to 0 are all empty.
        for each in (given, *self._rows.values()):
            used = [place for place, factor in enumerate(each[:-1]) if factor]
            if not each[-1] and len(used) > 1 and len({each[place] > 0 for place in used}) == 1:
                return all(self._keep(self._row(1 << place, 0)) for place in used)
        return True


class _Size(Phrase):
    def __init__(self, size: Fraction) -> None:
        self.size = size

    def text(self, lang: str | None = None) -> str:
        return number(self.size, lang, DECIMAL_PLACES) if is_decimal(self.size) else brief(self.size, lang)
