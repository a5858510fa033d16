"""The working for events that were given by facts: the rules of probability, one step at a time.

Sets of regions are whole numbers, as in `questions/facts.py`.
"""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import combinations, permutations, product
from operator import and_, or_
from typing import NamedTuple

from tiles_widget.probability.answers import Question
from tiles_widget.probability.draws.bags import read
from tiles_widget.probability.draws.events import event_named
from tiles_widget.probability.questions.contents import Value
from tiles_widget.probability.questions.facts import Facts, where_it_happens
from tiles_widget.probability.questions.wording import chance_in_notation, in_notation
from tiles_widget.text import number, say

from .counting_cases import Working, ratio
from .notation import Notation
from .venn import shaded_for

_MOST_STEPS, _LONGEST_NAME = 8, 50
Term = tuple[int, int]  # a sign, and a set


class _Step(NamedTuple):
    """How one set's size follows from those that it `needs`."""

    needs: tuple[int, ...]
    rule: str  # in symbols
    figures: str
    why: str = ""  # the key of some words that go before it


def from_facts(question: Question) -> Working | None:
    setting, event, _ = question
    facts = question.contents
    if not isinstance(facts, Facts):
        return None
    [source], lang = event.sources, setting.lang
    chosen = read(source, "item", 0)
    venn = shaded_for(question, [event_named(chosen, nth, name) for nth, name in enumerate(facts.names)])
    wanted, known = (
        sum((region in some) << at for at, region in enumerate(venn.regions))
        for some in (venn.wanted, venn.known)
    )
    rules, asked = (
        _Rules(facts, Notation.of(setting, event)),
        chance_in_notation(event, setting.conditions, lang),
    )
    if said := [
        fact for fact in facts.facts if known and (fact.regions & known, fact.given) == (wanted, known)
    ]:
        return Working(
            [say("cases.given", lang, asked=asked, sum=rules.notation.written(said[0].value))], venn=venn
        )
    name = in_notation(reduce(and_, setting.conditions, event), lang)
    if len(name) > _LONGEST_NAME and wanted not in rules.names:
        name = say("cases.shaded", lang)
        asked = asked if known else f"P({name})"
    rules.names.setdefault(wanted, name)
    rules.names.setdefault(known, " ∩ ".join(in_notation(each, lang, True) for each in setting.conditions))
    sentences = rules.steps_to([known, wanted] if known else [wanted])
    if known and not facts.of_chances:
        inside = {"both": rules.written(wanted), "count": rules.written(known)}
        sentences.append(
            say("cases.inside", lang, known=rules.names[known], what=rules.names[wanted], **inside)
        )
    if not facts.of_chances:
        hits, left = (facts.count_of(rules.things(each)) for each in (wanted, known or rules.everything))
        sentences.append(say("cases.so", lang, asked=asked, sum=ratio(hits, left, lang)))
    elif known:
        both, of = rules.size(wanted), rules.size(known)
        sentences.append(
            f"{asked} = {rules.name(wanted)} ÷ {rules.name(known)} = {rules.notation.quotient(both, of)}."
        )
    elif not sentences:
        sentences.append(say("cases.given", lang, asked=asked, sum=rules.written(wanted)))
    return Working(sentences, venn=venn)


class _Rules:
    """Finds each set's size by the shortest chain of the usual rules."""

    def __init__(self, facts: Facts, notation: Notation) -> None:
        self._facts, self.notation = facts, notation.among(facts.chance_of([each]) for each in facts.things)
        count = len(facts.names)
        self.everything = (1 << 2**count) - 1
        self._circles = [where_it_happens(event, count) for event in range(count)]
        self.names = self._set_names()
        self._given = {fact.regions for fact in facts.facts if fact.given is None} | {0}
        self._given |= {self.everything} if facts.of_chances or facts.total else set()
        self._steps: dict[int, _Step] = {}
        ways = list(self._ways())
        while usable := [
            (found, step)
            for found, step in ways
            if not self._knows(found) and all(map(self._knows, step.needs))
        ]:
            found, step = min(usable, key=lambda way: self._effort(way[1]))
            self._steps[found] = step

    def _effort(self, step: _Step) -> int:
        """A book would take a step more, to avoid a set such as A′ ∪ B."""
        names = [self.names.get(each, "") for each in self._chain(step.needs)]
        return sum(3 if "∪" in name and "′" in name else 1 for name in names)

    def _set_names(self) -> dict[int, str]:
        literals = [
            [(circle, name), (self.everything & ~circle, f"{name}′")]
            for circle, name in zip(self._circles, self._facts.names, strict=True)
        ]
        names: dict[int, str] = {}
        for size in range(1, len(literals) + 1):
            for chosen in (each for some in combinations(literals, size) for each in product(*some)):
                for join, sign in ((and_, " ∩ "), (or_, " ∪ ")):
                    names.setdefault(
                        reduce(join, (each for each, _ in chosen)), sign.join(name for _, name in chosen)
                    )
        for fact in self._facts.facts:
            names.setdefault(fact.regions & (fact.given or self.everything), fact.written)
        return names

    def things(self, regions: int) -> list[Value]:
        return [thing for place, thing in enumerate(self._facts.things) if regions >> place & 1]

    def size(self, regions: int) -> Fraction:
        count = self._facts.count_of(self.things(regions))
        return Fraction(count, self._facts.size if self._facts.of_chances else 1)

    def written(self, regions: int) -> str:
        size = self.size(regions)
        return self.notation.written(size) if self._facts.of_chances else number(size, self.notation.lang)

    def name(self, regions: int) -> str:
        if regions == self.everything:
            return "1" if self._facts.of_chances else say("cases.total", self.notation.lang)
        inside = self.names.get(regions, "∅")
        return f"{'P' if self._facts.of_chances else 'n'}({inside})"

    def steps_to(self, sets: list[int]) -> list[str]:
        """Where the rules lead nowhere or take too long, the figures are read off the diagram."""
        lang = self.notation.lang
        for regions in sets:
            if not self._knows(regions) and all(map(self._knows, singles := _singles(regions))):
                self._steps[regions] = self._sum([(1, each) for each in singles])
        chain = self._chain(sets) if all(map(self._knows, sets)) else None
        if chain is not None and len(chain) <= _MOST_STEPS:
            return [self._line(regions, self._steps[regions]) for regions in chain]
        sentences = [say("cases.fill_in" if chain else "cases.solve", lang)]
        for regions in sets:
            terms = [self.written(each) for each in _singles(regions)]
            added = f"{' + '.join(terms)} = " if len(terms) > 1 else ""
            sentences.append(f"{self.name(regions)} = {added}{self.written(regions)}.")
        return sentences

    def _line(self, regions: int, step: _Step) -> str:
        worked = f"{self.name(regions)} = {step.rule} = {step.figures} = {self.written(regions)}."
        return say(f"cases.{step.why}", self.notation.lang, worked=worked) if step.why else worked

    def _knows(self, regions: int) -> bool:
        return regions in self._given or regions in self._steps

    def _chain(self, sets: list[int] | tuple[int, ...]) -> list[int]:
        """The sets to work out, each after those that it needs."""
        chain: list[int] = []
        for regions in sets:
            if step := self._steps.get(regions):
                chain += [*self._chain(step.needs), regions]
        return list(dict.fromkeys(chain))

    def _ways(self) -> Iterator[tuple[int, _Step]]:
        for terms in self._identities():
            for sign, found in terms:
                others = [(-sign * other_sign, each) for other_sign, each in terms if each != found]
                yield found, self._sum(sorted(others, key=lambda term: -term[0]))
        for fact in self._facts.facts:
            if fact.given is not None:
                both = fact.regions & fact.given
                share = f"P({self.names.get(fact.regions, '…')} | {self.names.get(fact.given, '…')})"
                yield from self._products(
                    both, fact.given, share, self.notation.factor(fact.value), bool(fact.value)
                )
        for one, other in (
            permutations(self._circles, 2) if self._facts.are_independent and self._facts.of_chances else ()
        ):
            for first, second in product((one, self.everything & ~one), (other, self.everything & ~other)):
                products = self._products(
                    first & second, second, self.name(first), self.written(first), bool(self.size(first))
                )
                yield from (
                    (found, step._replace(needs=(first, *step.needs), why="independent"))
                    for found, step in products
                )

    def _products(
        self, both: int, of: int, share: str, figure: str, can_divide: bool
    ) -> Iterator[tuple[int, _Step]]:
        yield both, _Step((of,), f"{share} × {self.name(of)}", f"{figure} × {self.written(of)}")
        if can_divide:
            yield of, _Step((both,), f"{self.name(both)} ÷ {share}", f"{self.written(both)} ÷ {figure}")

    def _identities(self) -> Iterator[list[Term]]:
        """Each adds up to 0."""
        circles = self._circles
        for one, other in combinations(circles, 2):
            yield [(-1, one | other), (1, one), (1, other), (-1, one & other)]
        if len(circles) == 3:
            pairs = [(-1, one & other) for one, other in combinations(circles, 2)]
            yield [
                (-1, reduce(or_, circles)),
                *((1, each) for each in circles),
                *pairs,
                (1, reduce(and_, circles)),
            ]
            yield from ([(-1, circle), *((1, each) for each in _singles(circle))] for circle in circles)
        for whole in (self.everything, *self.names):
            for part in self.names:
                rest = whole & ~part
                if part & whole == part and rest in self.names and part < rest:
                    yield [(-1, whole), (1, part), (1, rest)]

    def _sum(self, terms: list[Term]) -> _Step:
        def joined(written: list[str]) -> str:
            signs = (" + " if sign > 0 else " − " for sign, _ in terms[1:])
            return written[0] + "".join(sign + each for sign, each in zip(signs, written[1:], strict=True))

        sets = tuple(regions for _, regions in terms)
        return _Step(sets, joined(list(map(self.name, sets))), joined(list(map(self.written, sets))))


def _singles(regions: int) -> list[int]:
    return [1 << place for place in range(regions.bit_length()) if regions >> place & 1]
