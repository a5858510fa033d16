"""The problems of each lesson's worksheet. Their wording is under [problems] in each language's file."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import count
from math import isqrt
from typing import Any, NamedTuple, TypeVar

from tiles_widget.engine import chance
from tiles_widget.engine.ring import Board
from tiles_widget.engine.rules import SLOTS, Rules
from tiles_widget.game.positions import position
from tiles_widget.probability import move, moves, tile
from tiles_widget.probability.answers import Answer
from tiles_widget.probability.asking import mean, p
from tiles_widget.probability.belief import Belief
from tiles_widget.probability.draws.bags import Bag, bag
from tiles_widget.probability.draws.stages import where
from tiles_widget.text import Phrase, number, say
from tiles_widget.text.numbers import all_forms, percent

Item = TypeVar("Item")
DIGITS = range(1, 10)
TRACK = 18
SMALL_P_VALUE = Fraction(5, 100)
# The standard board refuses the tiles 2, 4, 6, 8, which cannot reach its chips.
_EVEN_CHIPS = Board(yellow=[], chips={1: 2, 2: 4, 3: 6, 4: 8})


class Version(NamedTuple):
    """`facts` fill in the wording and the picture. `in_percent` numbers the answers that are percentages.

    `sums` has, by an answer's number, the calculation that a key prints. An `Answer` with none explains
    itself, which will not do where it was posed in other terms than the wording's.
    """

    facts: dict[str, Any]
    answers: tuple[Fraction | int | bool, ...]
    sums: Mapping[int, str] = {}
    in_percent: tuple[int, ...] = ()
    table: Sequence[Sequence[object]] = ()

    @property
    def is_worth_asking(self) -> bool:
        """An answer of 0 or 1 leaves nothing to work out."""
        return all(isinstance(answer, bool) or answer not in (0, 1) for answer in self.answers)

    def fields(self, lang: str) -> dict[str, str]:
        """The facts as the wording takes them."""
        return {field: in_words(value, lang) for field, value in self.facts.items()}

    def shown_answer(self, place: int, lang: str) -> str:
        """The answers are counted from 1."""
        value = self.answers[place - 1]
        if isinstance(value, bool):
            return say("print.yes" if value else "print.no", lang)
        if place in self.in_percent:
            return percent(Fraction(value, 100), lang)
        question = value.question if isinstance(value, Answer) else None
        return all_forms(Fraction(value), lang, question is not None and question.kind == "p")


def in_words(value: Any, lang: str) -> str:
    if isinstance(value, int | Fraction):
        return number(value, lang, 4)
    if isinstance(value, str | Phrase):
        return value if isinstance(value, str) else value.text(lang)
    items = [str(item) for item in (value.values() if isinstance(value, dict) else value)]
    if len(items) < 2:
        return "".join(items)
    return say("print.and", lang, first=", ".join(items[:-1]), last=items[-1])


class Luck:
    """Our own draws, so that a seed gives the same sheets on every Python."""

    def __init__(self, seed: int | str, stream: str) -> None:
        self._key, self._counter = chance.key_of(seed, stream), count()

    def one(self, options: Iterable[Item]) -> Item:
        return self.some(options, 1)[0]

    def some(self, options: Iterable[Item], how_many: int) -> list[Item]:
        left = list(options)
        draws = (chance.draw(self._key, next(self._counter)) for _ in range(how_many))
        return [left.pop(chance.below(bits, len(left))) for bits in draws]


def _belief(tiles: Iterable[int], seen: dict[str, int] | None = None) -> Belief:
    return position(seen or {}, rules=Rules(tiles=(*tiles,), board=_EVEN_CHIPS), seed=0).belief()


def _sightings(luck: Luck, tiles: list[int], how_many: int) -> dict[str, int]:
    """A stays unseen, as it has no cap to lift at the start."""
    return dict(zip(luck.some(SLOTS[1 : len(tiles)], how_many), luck.some(tiles, how_many), strict=True))


def is_it_a_die(luck: Luck) -> Version:
    tiles = sorted(luck.some(DIGITS, 6))
    seen = _sightings(luck, tiles, luck.one([1, 2, 3, 4]))
    limit, wanted = luck.one(tiles[:-1]), luck.one(n for n in tiles if n not in seen.values())
    trials, rolls = luck.one(range(60, 601, 30)), luck.one([40, 50, 60, 80])
    hits = rolls // 6 + luck.one([-3, -2, -1, 1, 2, 3])
    big, later = _belief(tiles).p(tile("B") > limit), _belief(tiles, seen)
    answers = (
        big,
        trials * big,
        Fraction(hits, rolls),
        later.p(tile("A") == wanted),
        later.p(tile("A").even),
        later.with_die().p(tile("A").even),
    )
    facts = {"limit": limit, "wanted": wanted, "trials": trials, "rolls": rolls, "hits": hits}
    left, evens = 6 - len(seen), [n for n in tiles if n % 2 == 0]
    sums = {
        1: f"{sum(n > limit for n in tiles)}/6",
        2: f"{trials} × {Fraction(big)}",
        3: f"{hits}/{rolls}",
        4: f"1 ÷ (6 − {len(seen)})",
        5: f"{len(set(evens) - set(seen.values()))}/{left}",
        6: f"{len(evens)}/6",
    }
    return Version(facts | {"tiles": tiles, "seen": seen}, answers, sums)


def under_the_cap(luck: Luck) -> Version:
    tiles = sorted(luck.some(DIGITS, luck.one([5, 6, 7])))
    seen = _sightings(luck, tiles, luck.one(range(1, len(tiles) - 3)))
    unseen = [n for n in tiles if n not in seen.values()]
    first, second = luck.some((slot for slot in SLOTS[: len(tiles)] if slot not in seen), 2)
    limit, total = luck.one(unseen[1:-1]), sum(luck.some(unseen, 2))
    later, ana, bruno = _belief(tiles, seen), tile(first), tile(second)
    answers = (
        _belief(tiles).count,
        later.count,
        later.p(ana.odd),
        later.p(ana == unseen[-1], given=ana >= limit),
        later.p(ana >= limit, given=bruno >= limit),
        later.p(ana + bruno > total),
    )
    facts = {"first": first, "second": second, "limit": limit, "wanted": unseen[-1], "total": total}
    sums = {1: f"{len(tiles)}!", 2: f"({len(tiles)} − {len(seen)})!"}
    return Version(facts | {"tiles": tiles, "seen": seen}, answers, sums)


def three_yellows(luck: Luck) -> Version:
    near = luck.some(range(1, 7), luck.one([2, 3]))
    yellow = sorted([*near, *luck.some(range(7, 13), luck.one([2, 3])), *luck.some(range(13, TRACK + 1), 2)])
    start = position(rules=Rules(board=Board(yellow=yellow)), seed=0).belief()
    opening = move(1).number == near[0]
    answers = (
        start.p(move(1).yellow),
        start.p(move(2).yellow, given=opening),
        start.p(opening & move(2).yellow),
        start.p(moves(2).all_yellow),
        start.with_die().p(moves(2).all_yellow),
        start.p(opening & moves(3).all_yellow),
    )
    return Version({"yellow": yellow, "first": near[0]}, answers)


@cache
def _stay_and_switch(tiles: tuple[int, ...]) -> tuple[Fraction, Fraction]:
    """The letters make no difference, and a host is slow to count."""
    host = _belief(tiles).host("B", picked="A", prize=6)
    return host.p(tile("A") == 6), host.p(tile("C") == 6)


def shell_game(luck: Luck) -> Version:
    caps = luck.one(range(4, 8))
    prizes = luck.one(range(1, caps // 2 + 1))
    tiles = (1,) * (caps - prizes) + (6,) * prizes
    picked, opened, other = luck.some(SLOTS[:caps], 3)
    right, games = luck.one(range(60, 96, 5)), 20 * caps * luck.one([1, 2, 5])
    start, wins, trust = _belief(tiles), tile(other) == 6, Fraction(right, 100)
    capped = luck.one(range(3, 8))
    swapping = Rules(tiles=(*range(1, capped + 2),), extra_move="none", secret_swaps=1)
    game = position({"B": 1}, pawn=7, rules=swapping, seed=0)
    game.uncover("C")  # no chip is in reach, so the turn ends with a swap
    answers = (
        start.p(wins, given=tile(opened) == 1),
        *_stay_and_switch(tiles),
        games * start.mean(wins * trust + ~wins * (1 - trust)),
        start.witness(wins, trust).p(wins),
        game.belief().p(tile("B") == 1),
    )
    facts = {"picked": picked, "opened": opened, "other": other, "right": right, "games": games}
    sums = {
        2: f"{prizes}/{caps}",
        3: f"({prizes} − {prizes}/{caps}) ÷ {caps - 2}",
        4: f"{games} × ({prizes}/{caps} × {right}/100 + {caps - prizes}/{caps} × {100 - right}/100)",
    }
    return Version(facts | {"tiles": tiles, "seen": {}, "capped": capped}, answers, sums)


def fast_or_big(luck: Luck) -> Version:
    digits, walked = sorted(luck.some(DIGITS, 4)), sorted(luck.some(range(1, 7), 2))
    first, limit = luck.one(digits), 1000 * luck.one(digits[1:])
    chips, number = _belief(digits), tile("A") + 10 * tile("B") + 100 * tile("C") + 1000 * tile("D")
    answers = (
        max(chips.distribution(number)),
        chips.p(number > limit),
        chips.mean(tile("A")),
        chips.mean(number),
        chips.mean(number, given=tile("A") == first),
        _belief(range(1, 7), dict(zip("BC", walked, strict=True))).mean(tile("A")),
    )
    sums = {
        1: " + ".join(f"{digit} × {10**place}" for place, digit in enumerate(digits)),
        2: f"{sum(1000 * digit >= limit for digit in digits)}/4",
        4: f"{sum(digits)}/4 × (1 + 10 + 100 + 1000)",
        5: f"{first} + {sum(digits) - first}/3 × (10 + 100 + 1000)",
    }
    return Version({"digits": digits, "first": first, "limit": limit, "walked": walked}, answers, sums)


def fairer_game(luck: Luck) -> Version:
    games, tiles = luck.one([100, 400, 2500]), sorted(luck.some(DIGITS, luck.one([4, 5, 6])))
    margin = 100 // isqrt(games)
    share = luck.one(n for n in range(51, 53 + 2 * margin) if n != 50 + margin)
    played = luck.one([3, 4, 5])
    least, (gain, loss) = luck.one(range(played // 2 + 1, played + 1)), luck.some(range(1, 7), 2)
    fair = _belief([1, 2] * 3).with_die()
    wins = sum((tile(slot) == 1 for slot in SLOTS[1:played]), start=1 * (tile("A") == 1))
    start, even = _belief(tiles), (tile("A") + tile("B")).even
    answers = (
        share,
        share - margin,
        share - margin > 50,
        fair.p(wins >= least),
        start.p(even),
        start.mean(gain * even - loss * ~even),
    )
    facts = {"games": games, "won": games * share // 100, "played": played, "least": least}
    sums = {
        1: f"{facts['won']}/{games}",
        2: f"{share}% − (100 ÷ √{games})%",
        3: f"{share - margin}% {'>' if answers[2] else '≤'} 50%",
    }
    return Version(facts | {"tiles": tiles, "gain": gain, "loss": loss}, answers, sums, in_percent=(1, 2))


def tiles_to_bags(luck: Luck, dark: str = "black", light: str = "white") -> Version:
    """Black and white, so that the picture prints on any printer."""

    def _marbles(black: int, white: int) -> Bag:
        return bag({dark: black, light: white})

    (black, white), drawn = luck.some(range(3, 13), 2), luck.one([3, 4])
    other_black, other_white = luck.some(range(2, 7), 2)
    marbles = _marbles(black, white)
    first, second = marbles.draw(2)
    other = where(
        first == dark, _marbles(other_black + 1, other_white), _marbles(other_black, other_white + 1)
    )
    answers = (
        p(second == dark, given=first == dark),
        p((first == dark) & (second == dark)),
        p(marbles.draw(2, replace=True).count(dark) == 2),
        p(first != second),
        p(marbles.draw(drawn).count(light) >= 1),
        p(other.draw() == dark),
    )
    facts = {"black": black, "white": white, "other_black": other_black, "other_white": other_white}
    return Version(facts | {"drawn": drawn}, answers, {1: f"({black} − 1) ÷ ({black + white} − 1)"})


def remembering_or_lucky(luck: Luck, hit: str = "hit", miss: str = "miss") -> Version:
    # With one miss in these tries, half of the p-values are 5% or less.
    good, tries = luck.one([1, 2]), luck.one(range(3, 7))
    many, guessing = luck.one(range(20, 81, 5)), luck.one(range(100, 401, 20))
    remembering, found = luck.one(range(20, 61, 10)), luck.one([60, 70, 80, 90])
    sample, narrower = luck.one([10, 20, 25, 30, 40, 50]), luck.one([2, 3, 4, 5])
    caps = bag({hit: good, miss: 5 - good})
    p_value = p(caps.draw(tries, replace=True).count(hit) >= tries - 1)
    false_alarms = guessing * SMALL_P_VALUE
    answers = (
        mean(caps.draw(many, replace=True).count(hit)),
        p_value,
        p_value <= SMALL_P_VALUE,
        false_alarms,
        false_alarms / (false_alarms + remembering * Fraction(found, 100)),
        sample * narrower**2,
    )
    facts = {"good": good, "tries": tries, "hits": tries - 1, "many": many, "guessing": guessing}
    facts |= {"remembering": remembering, "found": found, "sample": sample, "narrower": narrower}
    sums = {
        3: f"{Fraction(p_value)} {'≤' if answers[2] else '>'} 5%",
        4: f"{guessing} × 5%",
        5: f"{false_alarms} ÷ ({false_alarms} + {remembering} × {found}%)",
    }
    return Version(facts, answers, sums)


LESSONS: tuple[Callable[[Luck], Version], ...] = (
    is_it_a_die,
    under_the_cap,
    three_yellows,
    shell_game,
    fast_or_big,
    fairer_game,
    tiles_to_bags,
    remembering_or_lucky,
)


def versions(lesson: int, how_many: int, seed: int | str) -> list[Version]:
    """No two have the same answers, and asking for more leaves the first ones as they were."""
    luck = Luck(seed, f"worksheet {lesson}")
    found: dict[object, Version] = {}
    while len(found) < how_many:
        version = LESSONS[lesson - 1](luck)
        if version.is_worth_asking:
            found.setdefault(version.answers, version)
    return list(found.values())
