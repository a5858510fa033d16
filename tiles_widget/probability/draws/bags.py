"""Bags, dice and coins, and the draws that are made from them."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import islice, pairwise
from math import lcm
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

from tiles_widget.probability.questions.contents import Contents, Kind, Things, Value
from tiles_widget.probability.questions.expressions import Event, Quantity, Whole, as_value, checked_part
from tiles_widget.probability.questions.labels import Record, Side
from tiles_widget.probability.questions.operations import MAX_NUMBER, exact
from tiles_widget.probability.questions.refusals import HasParts, askable_parts
from tiles_widget.probability.questions.sources import Measure, Reading, ReadingWords, Source
from tiles_widget.probability.questions.wording import checked_label, value_text
from tiles_widget.support.checks import as_whole, is_list, is_number, listed, plain, whole, yes_or_no
from tiles_widget.support.display import Drawn
from tiles_widget.support.errors import BadArgument, WrongType, shown
from tiles_widget.text import Phrase

MAX_THINGS = 1_000_000
MAX_DRAWS, MAX_SUCCESSES = 1000, 100
_MAX_LABEL, _MOST_CELLS = 60, 400
_TOTALS = ("total", "totals", "totais")
_MOST_COMPARED, _MOST_IN_A_ROW = 50, 20


def read(source: Source, measure: Measure, detail: Any = None) -> Quantity:
    """The quantity that is one reading of a source."""
    reading = Reading(source, measure, detail)
    kind = Quantity
    if measure == "item" and source.repeats_an_event:
        kind = Event
    elif measure == "item" and source.contents and source.contents.part_names:
        kind = Whole
    quantity = kind("drawn", reading)
    quantity.label = ReadingWords(reading)
    return quantity


class Draws(HasParts):
    """Several draws, rolls, tosses or tries, in order. Get them from `draw(count)` or `tw.repeat`.

    `first, second = draws` and `draws[0]` give them one by one, as quantities. A hand's `.rank`, `.suit` and
    `.colour`, and the `.row` and `.column` of draws from a table, are draws too.

    Args:
        size: How many there are.
        reader: What gives each quantity about them.
        call: How they were made, for messages.
        part: The one part of each thing that is looked at, such as "suit".

    Example:
        >>> draws = tw.bag({"red": 4, "blue": 3}).draw(2)
        >>> first, second = draws
        >>> print(tw.p((first == "red") & (second == "red")))
        2/7
    """

    def __init__(
        self,
        size: int,
        reader: Callable[[Measure, Any], Quantity],
        call: str = "draw({})",
        part: str | None = None,
    ) -> None:
        self._size, self._part = size, part
        self._call = call
        self.reader = reader

    def count(self, things: Any, *more: Any) -> Quantity:
        """How many of them are a certain thing.

        Args:
            things: A label or a number, or a list of those that count.
            *more: Others that count too.

        Returns:
            The quantity.

        Example:
            >>> print(tw.p(tw.die(6).draw(4).count(6) >= 1))
            671/1296
        """
        return self.reader("count", _things_meant(self[0], things, more))

    @property
    def different(self) -> Quantity:
        """How many different things there are among them."""
        return self.reader("different", self._part)

    @property
    def most_alike(self) -> Quantity:
        """How many there are of the commonest: 2 for a pair, and 4 for four of a kind."""
        return self.reader("most_alike", self._part)

    @property
    def all_different(self) -> Event:
        """The event that no two are the same. Its opposite, `~draws.all_different`, is a shared birthday."""
        return self._alike("all_different", self._size)

    @property
    def all_same(self) -> Event:
        """The event that they are all the same."""
        return self._alike("all_same", 1)

    def _alike(self, key: str, different: int) -> Event:
        what = Phrase(f"bags.{self._part or 'result'}s")
        return (self.different == different).worded(key, count=self._size, others=self._size - 1, what=what)

    def together(self, things: Any, *more: Any) -> Event:
        """The event that certain things are side by side, with nothing else between them.

        Args:
            things: A list of labels or numbers, or the first of them.
            *more: The others.

        Returns:
            The event. It takes up to 20 draws.

        Example:
            >>> row = tw.bag(["Ana", "Bia", "Caio", "Davi"]).draw(4)
            >>> print(tw.ways(row, row.together("Ana", "Bia")))
            12
        """
        if self._size > _MOST_IN_A_ROW:
            raise BadArgument("bags.too_long_a_row", most=_MOST_IN_A_ROW)
        wanted = _things_meant(self[0], things, more)
        places = [self.reader("item", place).isin(wanted) for place in range(self._size)]
        runs = sum((~before & this for before, this in pairwise(places)), start=places[0] + 0)
        return (runs <= 1).worded("together", things=Things(wanted, with_and=True), count=len(wanted))

    @property
    def total(self) -> Quantity:
        """The sum of their numbers. For tries at an event, how many succeed."""
        return self._of_numbers("total")

    @property
    def mean(self) -> Quantity:
        """Their `total` over how many there are: the mean of the sample, or its share of successes."""
        return self._of_numbers("mean")

    @property
    def max(self) -> Quantity:
        """The highest of their numbers."""
        return self._extreme("max")

    @property
    def min(self) -> Quantity:
        """The lowest of their numbers."""
        return self._extreme("min")

    def _extreme(self, which: str) -> Quantity:
        if self[0].labelled:
            raise WrongType("bags.no_total", measure=which)
        if self._size > _MOST_COMPARED:
            raise BadArgument("bags.too_many_to_compare", most=_MOST_COMPARED)
        extreme: Quantity = self[0]
        for count in range(2, self._size + 1):
            extreme = Quantity(which, extreme, self[count - 1]).worded(f"{which}_of", count=count)
        return extreme

    def _of_numbers(self, measure: Measure) -> Quantity:
        if self[0].labelled or self._part:
            raise WrongType("bags.no_total", measure=measure)
        return self.reader(measure, None)

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[each] for each in range(self._size)[index]]
        if (place := as_whole(index)) is None or not -self._size <= place < self._size:
            raise BadArgument("bags.no_such_draw", value=shown(index), last=self._size - 1)
        item = self.reader("item", place % self._size)
        return Quantity("part", self._part, item) if self._part else item

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any:
            if name.startswith("_") or not isinstance(whole := self[0], Whole):
                return super().__getattr__(name)
            return Draws(self._size, self.reader, self._call, checked_part(self, name, whole.labelled[0]))

    def __iter__(self) -> Iterator[Quantity]:
        return (self[index] for index in range(self._size))

    def __contains__(self, thing: Any) -> bool:
        raise WrongType("bags.in_draws", value=shown(thing))

    def __repr__(self) -> str:
        return self._call.format(self._size) + (f".{self._part}" if self._part else "")


def _things_meant(item: Quantity, things: Any, more: tuple[Any, ...]) -> tuple[Value, ...]:
    """The things that some labels stand for. A rank, suit, row or column stands for all that have it."""
    wanted = [*(listed("count", things, 1, MAX_THINGS) if is_list(things) else [things]), *more]
    if item.is_event and not all(thing in (0, 1) for thing in wanted):
        raise BadArgument("bags.count_of_tries", value=shown(things))
    whole = item.parts[1] if item.op == "part" else item
    if not isinstance(whole, Whole):
        return tuple(dict.fromkeys(as_value(item, thing) for thing in wanted))
    contents, meant = whole.labelled[0], []
    for thing in wanted:
        name = item.parts[0] if item.op == "part" else contents.part_with(plain(thing))
        meant += contents.groups(name).get(
            as_value(Quantity("part", name, whole) if name else whole, thing), []
        )
    if not meant:
        raise BadArgument("bags.never", what=item == wanted[0])
    return tuple(dict.fromkeys(meant))


class Bag(HasParts, Drawn):
    """Things to draw at random. Get one from `tw.bag`, `tw.die`, `tw.coin` or `tw.deck`.

    Args:
        contents: What it holds.

    Example:
        >>> tw.bag({"red": 4, "blue": 3})
        a bag of 4 red, 3 blue
    """

    def __init__(self, contents: Contents) -> None:
        self.contents = contents

    def draw(self, count: int | None = None, replace: bool | None = None) -> Any:
        """Draw at random. Each call starts from the full bag, so two calls are independent.

        Args:
            count: How many, up to 1,000. Left out, it is one.
            replace: Whether each goes back before the next. A bag's do not, unless you say so. A die, a coin
                and a bag of chances always replace.

        Returns:
            With no count, one quantity. Otherwise the `Draws`.

        Example:
            >>> marbles = tw.bag({"red": 4, "blue": 3})
            >>> print(tw.p(marbles.draw() == "red"), tw.p(marbles.draw(2, replace=True).count("red") == 2))
            4/7 16/49
        """
        contents, replaces = self.contents, self._replaces(replace)
        if count is None:
            return read(Source(contents, "once"), "item", 0)
        size = whole("count", count, 1, MAX_DRAWS)
        if not replaces and size > contents.size:
            raise BadArgument("bags.too_few", count=size, size=contents.size)
        return draws_of(Source(contents, "replacing" if replaces else "keeping", size))

    def until(self, things: Any, count: int = 1, replace: bool | None = None) -> Quantity:
        """How many draws it takes to get something, counting the draw that gets it.

        Args:
            things: A label or a number, or a list of those that will do.
            count: How many of them are needed, up to 100.
            replace: Whether each draw goes back before the next. A bag's do not, unless you say so.

        Returns:
            The quantity.

        Example:
            >>> print(tw.mean(tw.bag({"ace": 4, "other": 48}).until("ace")))
            53/5
        """
        one, replaces = self.draw(), self._replaces(replace)
        wanted, needed = _things_meant(one, things, ()), whole("count", count, 1, MAX_SUCCESSES)
        if (held := self.contents.count_of(wanted)) < (1 if replaces else needed):
            raise BadArgument("bags.too_few_wanted", things=Things(wanted), held=held, count=needed)
        return read(
            Source(self.contents, "until" if replaces else "keeping_until", needed, wanted=wanted), "tries"
        )

    def _replaces(self, replace: bool | None) -> bool:
        can_keep = self.contents.noun == "bag"
        replaces = not can_keep if replace is None else yes_or_no("replace", replace)
        if not replaces and not can_keep:
            raise BadArgument("bags.always_replaces", bag=self.contents)
        return replaces

    def __repr__(self) -> str:
        return self.contents.text()


def draws_of(source: Source) -> Draws:
    call = "repeat(…, {})" if source.repeated else "draw({})"
    return Draws(source.size, lambda measure, detail: read(source, measure, detail), call)


def bag(things: Mapping[Any, Any] | Iterable[Any] | None = None, **counts: Any) -> Bag:
    """A bag of things to draw from: marbles, cards, tickets or people.

    Args:
        things: How many there are of each label or number, as `{"red": 4, "blue": 3}`, or a list of them all.
            It holds up to a million. Chances that add up to 1 will do in place of counts, as on a spinner.
            A word in capitals is a bag of its letters. For a two-way table, give each row's counts, as in
            `{"bus": {"late": 9, "on time": 21}, ...}`, and ask about a draw's `.row` and `.column`.
        **counts: The same with no brackets, as in `red=4, blue=3`.

    Returns:
        The bag. Its `draw` gives what you ask about.

    Example:
        >>> tw.p(tw.bag({"red": 4, "blue": 3}).draw(2).count("red") == 2)
        2/7 ≈ 0.286 ≈ 28.6% (2 draws without replacement from a bag of 4 red, 3 blue)
    """
    if counts and things is not None:
        raise WrongType("bags.what", value=shown(counts))
    things = counts if things is None else things
    if (
        isinstance(things, str)
        and (things := normalize("NFC", things)).isalnum()
        and things == things.upper()
    ):
        things = _letters(things)
    if hasattr(things, "columns"):
        things = things.to_dict("index")  # type: ignore[union-attr]  # a pandas table
    if isinstance(things, Mapping) and any(isinstance(row, Mapping) for row in things.values()):
        return Bag(_table(things))
    if hasattr(things, "value_counts") and not all(map(is_number, getattr(things, "index", [0])[:1])):
        things = dict(things.items())  # type: ignore[union-attr]  # a pandas column of counts by label
    return Bag(_counted(things) if isinstance(things, Mapping) else _listed("bag", things))


def die(faces: int | Iterable[Any] = 6) -> Bag:
    """A fair die.

    Args:
        faces: How many faces it has, numbered from 1, or a list of what they show.

    Returns:
        The die. Its `draw` rolls it.

    Example:
        >>> tw.mean(tw.die(6).draw(100).total)
        350 (a fair die with the faces 1, 2, 3, 4, 5, 6)
    """
    shows = faces if is_list(faces) else range(1, whole("faces", faces, 1, MAX_THINGS) + 1)
    return Bag(_listed("die", shows))


def coin() -> Bag:
    """A fair coin, which shows "heads" or "tails". In Portuguese they are "cara" and "coroa".

    Returns:
        The coin. Its `draw` tosses it.

    Example:
        >>> tw.p(tw.coin().draw(3).count("heads") == 2)
        3/8 = 0.375 = 37.5% (a fair coin)
    """
    return Bag(Contents("coin", {Side("heads"): 1, Side("tails"): 1}))


def checked_thing(thing: Any) -> Value:
    if type(thing) is int and abs(thing) <= MAX_NUMBER:  # the usual case, kept quick
        return thing
    if isinstance(thing, Record):
        return thing
    thing = plain(thing)
    if isinstance(thing, str):
        checked_label(thing, _MAX_LABEL)
        return thing
    if not is_number(thing) and not isinstance(thing, bool):
        raise WrongType("bags.thing", value=shown(thing))
    number = exact(thing)
    return number if isinstance(number, bool) or number.denominator > 1 else int(number)


def _letters(word: str) -> list[str]:
    """Most books count the A and the Á of MATEMÁTICA as one letter, but not all do."""
    bare = "".join(normalize("NFD", letter)[0] for letter in word)
    if len(set(bare)) < len(set(word)):
        raise BadArgument("bags.accents", word=word, bare=bare)
    return list(word)


def _listed(kind: Kind, things: Any) -> Contents:
    if not is_list(things) or isinstance(things, HasParts):
        raise WrongType("bags.what", value=shown(things))
    items = list(islice(things, MAX_THINGS + 1))
    _check_size(len(items))
    if isinstance(things, set | frozenset):  # their order differs from one kernel to the next
        items.sort(key=str)
    try:
        counts = Counter(items)
    except TypeError:
        counts = Counter(map(checked_thing, items))
    return Contents(kind, _merged(counts.items()))


def _counted(counts: Mapping[Any, Any]) -> Contents:
    _check_size(len(counts))
    for thing, count in counts.items():
        if not is_number(count) or not 0 <= count <= MAX_NUMBER:
            raise BadArgument("bags.count_of", thing=shown(thing), value=shown(plain(count)))
    wholes = {thing: as_whole(count) for thing, count in counts.items()}
    if None not in wholes.values():
        contents = Contents("bag", _merged(wholes.items()))
        _check_size(contents.size)
        return contents
    chances = {thing: exact(chance) for thing, chance in counts.items()}
    if sum(chances.values()) != 1:
        raise BadArgument("bags.chances", total=shown(float(sum(chances.values()))))
    return Contents("spinner", _merged(in_whole_numbers(chances).items()))


def _table(rows: Mapping[Any, Any]) -> Contents:
    first = next(iter(rows.values()))
    cells = {}
    for name, row in rows.items():
        if not isinstance(row, Mapping) or not isinstance(first, Mapping) or row.keys() != first.keys():
            raise BadArgument("bags.table_row", row=shown(name), first=shown(next(iter(rows))))
        for column in first:
            parts = {"row": checked_thing(name), "column": checked_thing(column)}
            if any(str(each).lower() in _TOTALS for each in parts.values()):
                raise BadArgument("bags.table_total")
            cells[Record.of(", ".join(value_text(each, "en") for each in parts.values()), **parts)] = row[
                column
            ]
    if len(cells) != len(rows) * len(first) or len(cells) > _MOST_CELLS:
        raise BadArgument("bags.table_size", most=_MOST_CELLS)
    counted = _counted(cells)
    return Contents(
        "table", dict(zip(cells, counted.weights.values(), strict=True)), counted.kind == "spinner"
    )


def in_whole_numbers(chances: Mapping[Any, int | Fraction]) -> dict[Any, int]:
    scale = lcm(*(chance.denominator for chance in chances.values()))
    return {thing: chance.numerator * (scale // chance.denominator) for thing, chance in chances.items()}


def _merged(counts: Iterable[tuple[Any, Any]]) -> dict[Value, int]:
    """0.1 and a tenth are two keys, but one thing."""
    weights: dict[Value, int] = {}
    for thing, count in counts:
        value = checked_thing(thing)
        weights[value] = weights.get(value, 0) + count
    return weights


def _check_size(size: int) -> None:
    if not 0 < size <= MAX_THINGS:
        raise BadArgument("bags.too_many" if size else "bags.empty")


@askable_parts.register
def _parts_of_draws(draws: Draws) -> str:
    of_numbers = [] if draws[0].labelled else [".total", ".mean", ".max", ".min"]
    parts = [f".{name}" for name in draws[0].labelled[0].part_names] if isinstance(draws[0], Whole) else []
    alike = [".all_different", ".all_same", ".most_alike"]
    return ", ".join(f"…{part}" for part in ["[0]", ".count(…)", *of_numbers, *parts, *alike])


@askable_parts.register
def _parts_of_a_bag(_bag: Bag) -> str:
    return ".draw(), .draw(2), .until(…)"
