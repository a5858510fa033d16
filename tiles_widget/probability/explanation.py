"""Why an answer is what it is: a count of arrangements where they are equally likely, or else of games."""

from contextlib import suppress
from fractions import Fraction
from functools import reduce
from math import ceil, lcm, prod
from operator import mul
from typing import Any, NamedTuple

from ..errors import BadArgument
from ..text import number, say
from .answers import Drawn, Question, written
from .expressions import EVERY_TILE, Event, Quantity
from .outcomes import outcomes
from .patterns import Arrangement, arrangement_count
from .setting import Setting
from .tables import Distribution
from .tree import Tree
from .wording import value_text

_ROUND_NUMBERS = (100, 120, 300, 360, 600, 720, 1000)
_MOST_GAMES = 100_000
_MOST_TERMS = 12


class Census(NamedTuple):
    """Counts of arrangements, and for each one that remains, whether it is favourable."""

    total: int
    after_sightings: int
    remaining: dict[Arrangement, bool]
    equally_likely: bool


class Frequencies(NamedTuple):
    """Imagined games. `hits` and `misses` are among those that fit the conditions.

    `happens` counts the event among all the games, and is there when the news is not just an event.
    """

    games: int
    rounded: bool
    hits: int
    misses: int
    happens: int | None = None


class Explanation(Drawn):
    """`sentences` is the reasoning. The data for each picture is None where it does not apply."""

    def __init__(self, question: Question) -> None:
        self.question, self.answer = question, question.answer()
        self.census: Census | None = None
        self.frequencies: Frequencies | None = None
        self.tree: Tree | None = None
        self.distribution: Distribution | None = None
        self.sentences: list[str] = []
        setting, quantity, kind = question
        if kind != "p":
            self._average(Distribution(setting, quantity))
            return
        self.frequencies = counts = _frequencies(setting, quantity)
        if counts.happens is not None:
            others = counts.games - counts.happens
            self._say("prior", games=counts.games, happens=counts.happens, others=others)
            self._say(
                "news_comes", happens=counts.happens, others=others, hits=counts.hits, misses=counts.misses
            )
            self._say("posterior", fitting=counts.hits + counts.misses, hits=counts.hits)
        elif setting.die or setting.looks_ahead([quantity]):
            with suppress(BadArgument):  # too large to draw; the imagined games still explain it
                self._multiply(Tree(setting, quantity))
        else:
            self._count(_census(setting, quantity))
        self._imagine(counts)

    def _say(self, key: str, **fields: Any) -> None:
        setting, quantity, _ = self.question
        fields = {name: number(v, setting.lang) if type(v) is int else v for name, v in fields.items()}
        known = setting.known(setting.lang) if setting.conditions else ""
        self.sentences.append(say(f"explain.{key}", setting.lang, what=quantity, known=known, **fields))

    def _ratio(self, hits: int, total: int) -> str:
        ratio = f"{hits}/{total}"
        return ratio if ratio == str(self.answer) else f"{ratio} = {self.answer}"

    def _count(self, census: Census) -> None:
        self.census, setting = census, self.question.setting
        total, seen, left = census.total, census.after_sightings, len(census.remaining)
        self._say("total", total=total)
        if seen < total:
            key = "seen_swapped" if setting.observation.rules.secret_swaps else "seen"
            self._say(key, sightings=setting.sightings(), out=total - seen, left=seen)
        if setting.conditions:
            self._say("known" if left < seen else "known_nothing", out=seen - left, left=left)
        hits = sum(census.remaining.values())
        if census.equally_likely:
            self._say(
                "count" if left > 1 else "count_one", hits=hits, left=left, ratio=self._ratio(hits, left)
            )
        else:
            self._say("unequal", hits=hits, left=left)

    def _multiply(self, tree: Tree) -> None:
        self.tree = tree
        wanted = [path for path in tree.root.paths() if path[-1].value]
        if len(wanted) == 1:
            self._say("one_path", sum=tree.product_text(wanted[0]))
        elif wanted:
            terms = " + ".join(str(prod(branch.chance for branch in path)) for path in wanted)
            self._say("paths", count=len(wanted), sum=f"{terms} = {self.answer}")
        else:
            self._say("no_path")

    def _imagine(self, counts: Frequencies) -> None:
        fitting = counts.hits + counts.misses
        if counts.happens is None:
            key = "games_given" if self.question.setting.conditions else "games"
            self._say(key, games=counts.games, fitting=fitting, hits=counts.hits)
        if not (self.tree or (self.census and self.census.equally_likely)):
            if counts.rounded:
                self._say("so_rounded", value=written(self.answer, self.question.setting.lang))
            else:
                self._say("so", ratio=self._ratio(counts.hits, fitting))

    def _average(self, chances: Distribution) -> None:
        self.distribution, lang, mean = chances, chances.setting.lang, chances.mean
        values = [value_text(+value, lang) for value in chances]
        if self.question.kind == "variance":
            values = [f"({value} − {'(' * (mean < 0)}{mean}{')' * (mean < 0)})²" for value in values]
        values = [f"({value})" if value[0] == "-" else value for value in values]
        terms = [f"{value} × {chance}" for value, chance in zip(values, chances.values(), strict=True)]
        shown = terms if len(terms) <= _MOST_TERMS else [*terms[:3], "…", terms[-1]]
        self._say(self.question.kind, mean=mean, sum=f"{' + '.join(shown)} = {self.answer}")

    def __repr__(self) -> str:
        return "\n".join([*self.sentences, repr(self.answer)])


def _census(setting: Setting, event: Quantity) -> Census:
    tiles, every = setting.observation.rules.tiles, Quantity("fact", EVERY_TILE)
    chances = outcomes(setting, every, event).chances(every, event)
    return Census(
        total=arrangement_count(tiles, {(0,) * len(tiles): 1}),
        after_sightings=setting.observation.belief().count,
        remaining={tuple(arrangement): fits for arrangement, fits in chances},
        equally_likely=len(set(chances.values())) == 1,
    )


def _frequencies(setting: Setting, event: Quantity) -> Frequencies:
    """Whole numbers of games in just the right proportions, or rounded ones where those would be huge."""
    chance = Fraction(Question(setting, event).answer())
    # Each condition is averaged given the ones before it, which may be what keeps it from dividing by zero.
    steps = [
        Question(setting._replace(conditions=setting.conditions[:n]), c, "mean")
        for n, c in enumerate(setting.conditions)
    ]
    fits = reduce(mul, (step.answer() for step in steps), Fraction(1))
    shares = [chance * fits, (1 - chance) * fits]
    if any(not isinstance(condition, Event) for condition in setting.conditions):
        with suppress(Exception):  # the event may have no value in games that the news rules out
            shares.append(Question(setting._replace(conditions=()), event).answer())
    least = lcm(*(share.denominator for share in shares))
    games = next((n for n in _ROUND_NUMBERS if n % least == 0), least * -(-100 // least))
    if rounded := least > _MOST_GAMES:
        games = 10 ** max(3, len(str(ceil(10 / min(share for share in shares if share)))))
    return Frequencies(games, rounded, *(round(share * games) for share in shares))
