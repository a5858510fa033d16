"""Random problems about bags, each written twice: as an expression, and as Python on a listed outcome."""

import operator
import random
from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import permutations, product

import tiles_widget as tw

COMPARISONS = [operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge]


class Problem:
    """Each of `quantity` and `event` gives a pair: the expression, and a function of one outcome."""

    def __init__(self, seed):
        self.luck = luck = random.Random(seed)
        self.things, self.draws, ways = [], [], []
        for _ in range(luck.randint(1, 3)):
            pool = luck.choice([["red", "blue", "green"], [1, 2, 3, 5], [-2, 0, Fraction(1, 2), 700]])
            things = [luck.choice(pool) for _ in range(luck.randint(1, 4))]
            count, replace = luck.randint(1, min(3, len(things))), luck.random() < 0.5
            self.things.append(things)
            self.draws.append(tw.bag(things).draw(count, replace=replace))
            ways.append(list(product(things, repeat=count) if replace else permutations(things, count)))
            if len(ways[-1]) > 20:
                break
        self.outcomes = list(product(*ways))

    def quantity(self, depth=2):
        luck = self.luck
        kind = luck.choice(["read", "read", "sum", "where", "event"]) if depth else "read"
        if kind == "event":
            return self.event(depth - 1)
        if kind == "sum":
            combine = luck.choice([operator.add, operator.sub, operator.mul])
            (first, of_first), (second, of_second) = self.quantity(depth - 1), self.quantity(depth - 1)
            return combine(first, second), lambda drawn: combine(of_first(drawn), of_second(drawn))
        if kind == "where":
            (event, happens), (this, of_this), (that, of_that) = (
                self.event(0),
                self.quantity(0),
                self.quantity(0),
            )
            return tw.where(event, this, that), lambda drawn: (of_this if happens(drawn) else of_that)(drawn)
        at = luck.randrange(len(self.draws))
        draws, things = self.draws[at], self.things[at]
        index, wanted = luck.randrange(len(draws)), luck.choices(things, k=luck.randint(1, 2))
        readings = [(draws.count(wanted), lambda drawn: sum(thing in wanted for thing in drawn[at]))]
        if not isinstance(things[0], str):
            readings += [
                (draws[index], lambda drawn: drawn[at][index]),
                (draws.total, lambda drawn: sum(drawn[at])),
                (draws.mean, lambda drawn: Fraction(sum(drawn[at]), len(draws))),
            ]
        return luck.choice(readings)

    def event(self, depth=2):
        luck = self.luck
        kind = luck.choice(["item", "pair", "compare", *(["join", "not"] if depth else [])])
        if kind == "join":
            join = luck.choice([operator.and_, operator.or_])
            (first, of_first), (second, of_second) = self.event(depth - 1), self.event(depth - 1)
            return join(first, second), lambda drawn: join(of_first(drawn), of_second(drawn))
        if kind == "not":
            event, happens = self.event(depth - 1)
            return ~event, lambda drawn: not happens(drawn)
        if kind == "compare":
            compare, (quantity, value) = luck.choice(COMPARISONS), self.quantity(max(depth - 1, 0))
            bound = value(luck.choice(self.outcomes))
            return compare(quantity, bound), lambda drawn: compare(value(drawn), bound)
        at = luck.randrange(len(self.draws))
        draws, thing = self.draws[at], luck.choice(self.things[at])
        one, other = luck.randrange(len(draws)), luck.randrange(len(draws))
        if kind == "pair":
            return draws[one] == draws[other], lambda drawn: drawn[at][one] == drawn[at][other]
        return draws[one] == thing, lambda drawn: drawn[at][one] == thing

    def chances(self, value, given=lambda drawn: True):
        fitting = [drawn for drawn in self.outcomes if given(drawn)]
        chances = defaultdict(Fraction)
        for drawn in fitting:
            chances[value(drawn)] += Fraction(1, len(fitting))
        return dict(chances)


TILES = (1, 1, 2, 4)
# A bag of each kind, and what it holds.
_BAGS = [
    (tw.die(2), [1, 2]),
    (tw.die(3), [1, 2, 3]),
    (tw.bag([1, 1, 2, 3]), [1, 1, 2, 3]),
    (tw.bag([1, 2, 2]), [1, 2, 2]),
    (tw.bag({1: 0.2, 2: 0.8}), [1, 2, 2, 2, 2]),
]
_LABELLED = [
    (tw.bag(red=2, blue=1), ["red", "red", "blue"]),
    (tw.bag(red=1, blue=2, green=1), ["red", "blue", "blue", "green"]),
    (tw.bag({"red": 0.25, "blue": 0.75}), ["red", "blue", "blue", "blue"]),
]


@cache
def _openings():
    """Tiles A and B, the next two numbers, two draws that stay out, and a toss. A starts with no cap."""
    return Counter(
        (tiles[0], tiles[1], tiles[first], tiles[second], *kept, toss)
        for tiles in permutations(TILES)
        for first, second in permutations(range(4), 2)
        if first
        for kept in permutations([1, 2, 2, 3], 2)
        for toss in (1, 2)
    )


class Stages:
    """A nested `where` that is decided by tiles, moves and draws. An outcome ends with the stage's value."""

    def __init__(self, seed):
        self.luck = luck = random.Random(seed)
        self.belief = tw.Game(rules=tw.Rules(tiles=TILES), lang=luck.choice(["en", "pt-BR"])).belief()
        of_the_game = [tw.tile("A"), tw.tile("B"), tw.move(1).number, tw.move(2).number]
        self.facts = [*of_the_game, *tw.bag([1, 2, 2, 3]).draw(2), tw.die(2).draw()]
        self.used = luck.choices(range(len(self.facts)), k=3)
        self.kind = luck.choice(["one", "label", "count", "mixed"])
        stage, values_after = self._choice(luck.randint(1, 3), is_top=True)
        if self.kind == "count":
            stage = stage.draw(2, replace=True).count(1)
        self.stage = stage.draw() if self.kind in ("one", "label") else stage
        starts = Counter()
        for start, ways in _openings().items():
            starts[tuple(each if at in self.used else 0 for at, each in enumerate(start))] += ways
        self.weights = Counter()
        for start, ways in starts.items():
            for value in (values := values_after(start)):
                self.weights[(*start, value)] += Fraction(ways, len(values))

    def _choice(self, depth, is_top=False):
        if not is_top and (not depth or self.luck.random() < 0.4):
            return self._end()
        (event, happens), (this, if_so), (that, if_not) = self._early(), *map(self._choice, [depth - 1] * 2)
        return tw.where(event, this, that), lambda start: (if_so if happens(start) else if_not)(start)

    def _end(self):
        bag, things = self.luck.choice(_LABELLED if self.kind == "label" else _BAGS)
        if self.kind == "count":
            return bag, lambda _: [pair.count(1) for pair in product(things, repeat=2)]
        if self.kind != "mixed":
            return bag, lambda _: things
        at = self.luck.choice(self.used)
        return self.luck.choice(
            [
                (2, lambda _: [2]),
                (bag.draw(), lambda _: things),
                (self.facts[at], lambda start: [start[at]]),
                (bag.draw() + self.facts[at], lambda start: [thing + start[at] for thing in things]),
                (bag.draw(2, replace=True).total, lambda _: list(map(sum, product(things, repeat=2)))),
            ]
        )

    def _early(self):
        luck = self.luck
        compare, one, other = luck.choice(COMPARISONS), luck.choice(self.used), luck.choice(self.used)
        if luck.random() < 0.25:
            return compare(self.facts[one], self.facts[other]), lambda got: compare(got[one], got[other])
        return compare(self.facts[one], 2), lambda got: compare(got[one], 2)

    def _late(self):
        compare = self.luck.choice([operator.eq, operator.ne] if self.kind == "label" else COMPARISONS)
        value = self.luck.choice(list(self.weights))[-1]
        return compare(self.stage, value), lambda got: compare(got[-1], value)

    def event(self):
        if self.luck.random() < 0.7:
            return self.luck.choice([self._late, self._late, self._early])()
        (first, of_first), (second, of_second) = self._late(), self._early()
        join = self.luck.choice([operator.or_, operator.and_])
        return join(first, second), lambda got: join(of_first(got), of_second(got))

    def mean(self, value, fits=lambda got: True):
        fitting = {got: weight for got, weight in self.weights.items() if fits(got)}
        return fitting and sum(value(got) * weight for got, weight in fitting.items()) / sum(fitting.values())
