"""Why an answer is what it is: a count of arrangements where they are equally likely, or else of games."""

from contextlib import suppress
from fractions import Fraction
from functools import reduce
from math import ceil, lcm, prod
from operator import and_
from typing import Any, NamedTuple

from tiles_widget.support.display import Drawn
from tiles_widget.support.errors import BadArgument
from tiles_widget.text import number, say
from tiles_widget.text.numbers import all_forms

from .answers import Question
from .expressions import EVERY_TILE, Event, Quantity
from .moves import move
from .outcomes import outcomes
from .patterns import Arrangement, arrangement_count
from .setting import Setting
from .tables import Distribution
from .tree import Branch, Tree, chance_of_conditions, quotient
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
        self.favourable: list[Any] | None = None  # the values of the distribution that make the event true
        self.sentences: list[str] = []
        setting, quantity, kind = question
        if kind != "p":
            self._average(Distribution(setting, quantity))
            return
        self.frequencies = counts = _frequencies(setting, quantity)
        if counts.happens is not None:
            others = counts.games - counts.happens
            self._say("prior", games=counts.games, happens=counts.happens, others=others)
            hits, misses = self._share(counts.hits, counts.happens), self._share(counts.misses, others)
            self._say("news_comes", happens=counts.happens, others=others, hits=hits, misses=misses)
            self._say("posterior", fitting=counts.hits + counts.misses, hits=counts.hits)
            self._conclude(counts)
        elif setting.die or setting.looks_ahead([quantity]):
            with suppress(BadArgument):  # too large to draw
                self.tree = Tree(setting, quantity)
            if self.tree:
                self._follow(self.tree)
            else:
                self._add_up()
            self._imagine(counts)
        else:
            self._count(census := _census(setting, quantity))
            self._imagine(counts)
            if setting.conditions:
                self.sentences.append(quotient(question))
            elif not census.equally_likely:
                self._conclude(counts)

    def _say(self, key: str, **fields: Any) -> None:
        setting, quantity, _ = self.question
        fields = {name: number(v, setting.lang) if type(v) is int else v for name, v in fields.items()}
        known = setting.known(setting.lang) if setting.conditions else ""
        fields = {"what": quantity, "known": known} | fields
        self.sentences.append(say(f"explain.{key}", setting.lang, **fields))

    def _share(self, part: int, whole: int) -> str:
        lang = self.question.setting.lang
        return say(f"explain.share{_extreme(part, whole)}", lang, count=number(part, lang))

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

    def _follow(self, tree: Tree) -> None:
        for part in tree.levels[0]:
            if part.is_event and {fact.stage for fact in part.facts} == {1}:
                with suppress(BadArgument):  # the round may be over, and then no number comes up
                    self._next_move(tree.setting, part)
                break
        paths, event = list(tree.root.paths()), self.question.quantity
        self._multiply(tree, reduce(and_, tree.shown, event), [p for p in paths if p[-1].value])
        if tree.shown:
            self._multiply(tree, reduce(and_, tree.shown), [p for p in paths if p[-1].value is not None])
        self.sentences += tree.notes()

    def _next_move(self, setting: Setting, event: Quantity) -> None:
        """Where the chances of the first fork come from, if the number that comes up decides it."""
        asked, lang = (move(1).number, move(1).space, event), setting.lang
        ways = outcomes(setting, *asked).chances(*asked)
        chances = {n: chance for (n, _, _), chance in ways.items()}
        if len(chances) < len(ways):
            return
        if len(chances) > 1 and len(set(chances.values())) == 1:
            self._say("numbers_alike", numbers=_either(list(chances), lang), chance=min(chances.values()))
        else:
            numbers = [say("explain.with_chance", lang, number=n, chance=p) for n, p in chances.items()]
            self._say("numbers", numbers=_either(numbers, lang))
        if (on_view := setting.observation.shown) and on_view not in chances:
            self._say("on_view", number=on_view)
        if hits := [say("explain.to_space", lang, number=n, space=s) for n, s, fits in ways if fits]:
            self._say("numbers_fit", what=event, numbers=_either(hits, lang))
        else:
            self._say("no_number_fits", what=event)

    def _multiply(self, tree: Tree, event: Quantity, paths: list[tuple[Branch, ...]]) -> None:
        if len(paths) == 1:
            key = "one_path" if len(paths[0]) > 1 else "one_branch"
            self._say(key, what=event, sum=tree.product_text(paths[0]))
        elif paths:
            terms = [prod(branch.chance for branch in path) for path in paths]
            self._say("paths", what=event, count=len(paths), sum=f"{_added(terms)} = {sum(terms)}")
        else:
            self._say("no_path", what=event)

    def _add_up(self) -> None:
        """With no tree to show, an event about one quantity is a sum over that quantity's distribution."""
        setting, event, _ = self.question
        self._say("no_tree")
        if setting.conditions:
            self.sentences.append(quotient(self.question))
            return
        compared = [part for part in event.parts if isinstance(part, Quantity)]
        if len(compared) == 1 and not compared[0].is_event and EVERY_TILE not in event.facts:
            with suppress(BadArgument):  # a move that may not be played has no distribution
                ways = outcomes(setting, event).chances(compared[0], event)
                if hits := {value: chance for (value, fits), chance in ways.items() if fits}:
                    self.favourable = list(hits)
                    self.distribution = Distribution(
                        setting, compared[0], {v: p for (v, _), p in ways.items()}
                    )
                    common = lcm(*(chance.denominator for chance in ways.values()))
                    terms = [f"{chance * common}/{common}" for chance in hits.values()]
                    self._say("values_fit", quantity=compared[0], sum=f"{_added(terms)} = {self.answer}")
                    return
        self._say("paths_total", value=self.answer)

    def _imagine(self, counts: Frequencies) -> None:
        fitting = counts.hits + counts.misses
        key = "games_given" if self.question.setting.conditions else "games"
        self._say(key + _extreme(self.answer, 1), games=counts.games, fitting=fitting, hits=counts.hits)

    def _conclude(self, counts: Frequencies) -> None:
        if counts.rounded:
            self._say("so_rounded", value=all_forms(self.answer, self.question.setting.lang))
        else:
            self._say("so", ratio=self._ratio(counts.hits, counts.hits + counts.misses))

    def _average(self, chances: Distribution) -> None:
        self.distribution, lang, mean = chances, chances.setting.lang, chances.mean
        values = [value_text(+value, lang) for value in chances]
        if self.question.kind == "variance":
            values = [f"({value} − {'(' * (mean < 0)}{mean}{')' * (mean < 0)})²" for value in values]
        values = [f"({value})" if value[0] == "-" else value for value in values]
        terms = [f"{value} × {chance}" for value, chance in zip(values, chances.values(), strict=True)]
        self._say(self.question.kind, mean=mean, sum=f"{_added(terms)} = {self.answer}")

    def __repr__(self) -> str:
        return "\n".join([*self.sentences, repr(self.answer)])


def _added(terms: list[Any]) -> str:
    return " + ".join(map(str, terms if len(terms) <= _MOST_TERMS else [*terms[:3], "…", terms[-1]]))


def _either(options: list[Any], lang: str | None) -> str:
    *others, last = map(str, options)
    return say("events.or", lang, first=", ".join(others), second=last) if others else last


def _extreme(part: int | Fraction, whole: int) -> str:
    """The ending of a catalogue key, since "0 of 40" and "40 of 40" are better said in words."""
    return "_none" if not part else "_all" if part == whole else ""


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
    fits = chance_of_conditions(setting)
    shares = [chance * fits, (1 - chance) * fits]
    if any(not isinstance(condition, Event) for condition in setting.conditions):
        with suppress(Exception):  # the event may have no value in games that the news rules out
            shares.append(Question(setting._replace(conditions=()), event).answer())
    least = lcm(*(share.denominator for share in shares))
    games = next((n for n in _ROUND_NUMBERS if n % least == 0), least * -(-100 // least))
    if rounded := least > _MOST_GAMES:
        games = 10 ** max(3, len(str(ceil(10 / min(share for share in shares if share)))))
    return Frequencies(games, rounded, *(round(share * games) for share in shares))
