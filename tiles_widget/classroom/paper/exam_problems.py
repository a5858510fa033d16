"""Exam-style problems. The texts that each takes are a story's labels, for the working."""

from fractions import Fraction
from functools import reduce
from itertools import pairwise
from math import comb, factorial, perm
from operator import or_

from tiles_widget.probability.asking import mean, p, variance, where
from tiles_widget.probability.draws.bags import Bag, bag, die
from tiles_widget.probability.draws.cards import deck
from tiles_widget.probability.draws.events import events
from tiles_widget.probability.runs import until
from tiles_widget.text import Phrase
from tiles_widget.text.numbers import raised

from .problems import Luck, Version

_RANKS = {
    "ace": ["ace"],
    "royal": ["king", "queen"],
    "picture": ["jack", "queen", "king"],
    "honour": ["ace", "jack", "queen", "king"],
}
_SUITS = ("hearts", "diamonds", "clubs", "spades")
_COLOURS = {"red": _SUITS[:2], "black": _SUITS[2:]}
_CHANCES = [Fraction(n, 20) for n in (2, 3, 4, 5, 6, 7, 8, 9, 11, 12)]


def _out_of(chance: Fraction, success: str, failure: str) -> Bag:
    return bag({success: chance.numerator, failure: chance.denominator - chance.numerator})


def two_sets(luck: Luck, first: str, second: str) -> Version:
    only_a, only_b, both, neither = luck.some(range(3, 19), 4)
    in_a, in_b, total = only_a + both, only_b + both, only_a + only_b + both + neither
    a, b = events({first: in_a, second: in_b, "neither": neither}, total=total)
    facts = {"total": total, "a": in_a, "b": in_b, "neither": neither}
    sums = {1: f"{in_a} + {in_b} − ({total} − {neither})", 2: f"({in_a} − {both}) ÷ {total}"}
    return Version(facts, (both, p(a & ~b), p(a, given=b)), sums)


def two_events(luck: Luck) -> Version:
    of_a, of_b = (Fraction(tenths, 10) for tenths in luck.some(range(2, 9), 2))
    possible = [n for n in range(5, 100, 5) if 100 * (of_a + of_b - 1) < n < 100 * min(of_a, of_b)]
    both = luck.one([of_a * of_b, Fraction(luck.one(possible), 100)])
    a, b = events({"A": of_a, "B": of_b, "A or B": of_a + of_b - both})
    are_independent = of_a * of_b == both
    sums = {3: f"{of_a} × {of_b} {'=' if are_independent else '≠'} {both}"}
    facts = {"a": of_a, "b": of_b, "either": of_a + of_b - both}
    return Version(facts, (p(a & b), p(a, given=b), are_independent), sums)


def two_way(luck: Luck, top: str, bottom: str, *columns: str) -> Version:
    counts = luck.some(range(4, 41), 6)
    rows = {top: counts[:3], bottom: counts[3:]}
    one = bag({row: dict(zip(columns, cells, strict=True)) for row, cells in rows.items()}).draw()
    answers = (
        p(one.column == columns[0]),
        p((one.row == top) | (one.column == columns[1])),
        p(one.row == bottom, given=one.column == columns[2]),
    )
    table = [("", *columns), *((row, *cells) for row, cells in rows.items())]
    return Version({"total": sum(counts)}, answers, table=table)


def missing_cell(luck: Luck, top: str, bottom: str, left: str, right: str) -> Version:
    a, b, c, d = luck.some(range(6, 61), 4)
    one = bag({top: {left: a, right: b}, bottom: {left: c, right: d}}).draw()
    answers = (d, p(one.column == left, given=one.row == top), p(one.row == top, given=one.column == left))
    facts = {"total": a + b + c + d, "top": a + b, "left": a + c, "both": a}
    return Version(facts, answers, {1: f"{a + b + c + d} − {a + b} − ({a + c} − {a})"})


def one_card(luck: Luck) -> Version:
    ranks, suits = luck.one(_RANKS), luck.one([*_SUITS, *_COLOURS])
    card, named = deck().draw(), _COLOURS.get(suits, [suits])
    a = reduce(or_, (card.rank == rank for rank in _RANKS[ranks]))
    b = reduce(or_, (card.suit == suit for suit in named))
    first, second = deck().draw(2)
    twice = [reduce(or_, (each.rank == rank for rank in _RANKS[ranks])) for each in (first, second)]
    in_a, in_b, both = 4 * len(_RANKS[ranks]), 13 * len(named), len(_RANKS[ranks]) * len(named)
    sums = {
        1: f"{in_a}/52 + {in_b}/52 − {both}/52",
        2: f"{in_a} ÷ ({in_a} + {in_b} − {both})",
        3: f"{in_a}/52 × {in_a - 1}/51",
    }
    facts = {"ranks": Phrase(f"stories.card_{ranks}"), "suits": Phrase(f"stories.card_{suits}")}
    return Version(facts, (p(a | b), p(a, given=a | b), p(twice[0] & twice[1])), sums)


def hand(luck: Luck) -> Version:
    size, suit = luck.one(range(3, 7)), luck.one(_SUITS)
    wanted, cards = luck.one(range(2, size)), deck().draw(size)
    answers = (p(cards.rank.count("ace") >= 1), p(cards.suit.count(suit) == wanted), p(cards.suit.all_same))
    return Version({"size": size, "wanted": wanted, "suit": Phrase(f"stories.cards_{suit}")}, answers)


def in_a_row(luck: Luck) -> Version:
    things = luck.one(range(5, 10))
    together, places = luck.one(range(2, 5)), luck.one(range(2, 5))
    blocks = things - together + 1
    answers = (
        factorial(things),
        Fraction(factorial(blocks) * factorial(together), factorial(things)),
        perm(things, places),
    )
    sums = {
        1: f"{things}!",
        2: f"{blocks}! × {together}! ÷ {things}!",
        3: " × ".join(str(things - taken) for taken in range(places)),
    }
    return Version({"things": things, "together": together, "places": places}, answers, sums)


def some_alike(luck: Luck) -> Version:
    a, b, c = luck.some(range(2, 7), 3)
    total, things = a + b + c, bag(dict(zip("ABC", (a, b, c), strict=True)))
    first, last = things.draw(2)  # any two places of the row are alike
    orders = comb(total, a) * comb(b + c, b)
    answers = (
        orders,
        orders * a // total,
        p((first == "B") & (last == "B")),
    )
    sums = {
        1: f"{total}! ÷ ({a}! × {b}! × {c}!)",
        2: f"{total - 1}! ÷ ({a - 1}! × {b}! × {c}!)",
        3: f"{b}/{total} × {b - 1}/{total - 1}",
    }
    return Version({"a": a, "b": b, "c": c}, answers, sums)


def selection(luck: Luck, first: str, second: str) -> Version:
    size = luck.one([3, 4, 5])
    (a, b), wanted = luck.some(range(size, 10), 2), luck.one(range(2, size))
    chosen = bag({first: a, second: b}).draw(size)
    answers = (comb(a + b, size), comb(a, wanted) * comb(b, size - wanted), p(chosen.count(second) >= 1))
    sums = {1: f"C({a + b}, {size})", 2: f"C({a}, {wanted}) × C({b}, {size - wanted})"}
    return Version({"a": a, "b": b, "size": size, "wanted": wanted}, answers, sums)


def matches(luck: Luck) -> Version:
    people, options = luck.one([3, 4, 5]), luck.one(range(6, 21))
    picks = die(options).draw(people)
    answers = (options**people, p(~picks.all_different), p(picks.all_same))
    sums = {1: " × ".join([str(options)] * people)}
    return Version({"people": people, "options": options}, answers, sums)


def birthdays(luck: Luck) -> Version:
    few, people = luck.one([3, 4, 5, 6]), luck.one(range(5, 13))
    answers = (
        p(die(12).draw(few).all_different),
        p(~die(365).draw(people).all_different),
        p(bag({0: 364, 1: 1}).draw(people, replace=True).count(1) >= 1),
    )
    return Version({"few": few, "people": people}, answers, {3: f"1 − (364/365){raised(people)}"})


def waiting(luck: Luck, success: str, failure: str) -> Version:
    chance, first = luck.one(_CHANCES[:7]), luck.one([2, 3, 4])
    more, later = luck.one(n for n in range(2, 6) if n != first - 1), luck.one([4, 5, 6])
    event = _out_of(chance, success, failure).draw() == success
    answers = (p(until(event) == first), p(until(event) > more), p(until(event, 2) == later))
    return Version({"chance": chance, "first": first, "more": more, "later": later}, answers)


def searching(luck: Luck, success: str, failure: str) -> Version:
    good, bad, most = luck.one([2, 3, 4]), luck.one(range(4, 10)), luck.one([2, 3])
    tries = bag({success: good, failure: bad}).until(success)
    facts = {"total": good + bad, "good": good, "first": 5 - most, "most": most}
    return Version(facts, (p(tries == 5 - most), p(tries <= most), mean(tries)))


def three_branches(luck: Luck) -> Version:
    a, b = luck.some(range(15, 46, 5), 2)
    rates, shares = luck.some([2, 4, 5, 8, 10, 15, 20, 25], 3), (a, b, 100 - a - b)
    branch = bag(dict(zip("ABC", shares, strict=True))).draw()
    bags = (bag({"yes": rate, "no": 100 - rate}) for rate in rates)
    happens = where(branch, dict(zip("ABC", bags, strict=True))).draw() == "yes"
    answers = (p((branch == "A") & happens), p(happens), p(branch == "C", given=happens))
    paths = [f"{share}% × {rate}%" for share, rate in zip(shares, rates, strict=True)]
    sums = {1: paths[0], 2: " + ".join(paths), 3: f"({paths[2]}) ÷ ({' + '.join(paths)})"}
    return Version({"a": a, "b": b} | dict(zip(("of_a", "of_b", "of_c"), rates, strict=True)), answers, sums)


def binomial(luck: Luck, success: str, failure: str) -> Version:
    chance, tries = luck.one(_CHANCES), luck.one(range(5, 11))
    usual = round(chance * tries)  # far from it, the chances are too small to be worth asking
    exactly, most = max(2, usual) + luck.one([0, 1]), 1 + (usual > 2)
    successes = _out_of(chance, success, failure).draw(tries, replace=True).count(success)
    facts = {"chance": chance, "tries": tries, "exactly": exactly, "most": most}
    return Version(facts, (p(successes == exactly), p(successes <= most), mean(successes)))


def spread(luck: Luck) -> Version:
    values, cuts = sorted(luck.some(range(7), 4)), [0, *sorted(luck.some(range(1, 10), 3)), 10]
    tenths, hidden = [high - low for low, high in pairwise(cuts)], luck.one(range(4))
    chances = [Fraction(each, 10) for each in tenths]
    score = bag(dict(zip(values, tenths, strict=True))).draw()
    others = " + ".join(f"{each}/10" for at, each in enumerate(tenths) if at != hidden)
    table = [("x", *values), ("P(X = x)", *chances[:hidden], "k", *chances[hidden + 1 :])]
    answers = (p(score == values[hidden]), mean(score), variance(score))
    return Version({}, answers, {1: f"1 − ({others})"}, table=table)
