"""Copies of expressions with some of their parts changed, and the walks over them that this needs."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from tiles_widget.probability.questions.expressions import Quantity
from tiles_widget.probability.questions.sources import PartWords, Reading, ReadingWords, Source
from tiles_widget.text import Phrase

from .stages import deciders, is_a_stage

Change = Callable[[Quantity], Quantity | None]


def parts_within(quantities: Iterable[Quantity]) -> Iterator[Quantity]:
    """Each of them and all that is inside it, as far as draws are concerned."""
    for quantity in quantities:
        if quantity.sources:
            yield quantity
            yield from parts_within(part for part in quantity.parts if isinstance(part, Quantity))


def readings_in(quantities: Iterable[Quantity]) -> list[Reading]:
    return list(dict.fromkeys(part.parts[0] for part in parts_within(quantities) if part.op == "drawn"))


def rewritten(
    quantities: Sequence[Quantity], change: Change = lambda _: None, before: Change = lambda _: None
) -> list[Quantity]:
    """`change` is shown a copy of each part, whose own parts are rewritten already. None keeps the copy.

    `before` is shown the part itself first, and whatever it gives is taken as it is.
    """
    done: dict[int, Quantity] = {}

    def rewrite(part: Any) -> Any:
        if not isinstance(part, Quantity) or not part.sources:
            return part
        if id(part) not in done and (whole := before(part)) is not None:
            done[id(part)] = whole
        if id(part) not in done:
            copy = type(part)(part.op, *map(rewrite, part.parts))
            if not isinstance(part.label, PartWords):  # which the copy has made for itself
                copy.label, copy.denial = reworded(part.label), reworded(part.denial)
            changed = change(copy)
            done[id(part)] = copy if changed is None else changed
        return done[id(part)]

    def reworded(label: Any) -> Any:
        if type(label) is not Phrase:
            return label
        return Phrase(label.key, **{name: rewrite(field) for name, field in label.fields.items()})

    return [rewrite(quantity) for quantity in quantities]


def with_sources(quantities: Sequence[Quantity], change: Callable[[Source], Source]) -> list[Quantity]:
    """The same expressions, about other draws."""
    new = {source: change(source) for quantity in quantities for source in quantity.sources}

    def moved(part: Quantity) -> Quantity:
        label = part.label
        if part.op == "drawn":
            part = type(part)("drawn", part.parts[0]._replace(source=new[part.parts[0].source]))
        if isinstance(label, ReadingWords):
            label = ReadingWords(label.reading._replace(source=new[label.reading.source]), label.mark)
        part.label = label
        return part

    return rewritten(quantities, moved)


def told_apart(quantities: Sequence[Quantity]) -> Sequence[Quantity]:
    """Two rolls of a die are both "the roll", until they meet in one question."""
    if len(frozenset().union(*[quantity.sources for quantity in quantities])) < 2:
        return quantities
    alike: dict[tuple[str, bool], dict[Source, None]] = defaultdict(dict)
    for words in _spoken(quantities):
        source = words.reading.source
        if words.reading.measure != "tries":
            noun = "bag" if source.noun == "spinner" else source.noun  # each gives "the draw"
            alike[noun, source.manner == "once"][source] = None
    marks = {
        source: mark
        for sources in alike.values()
        if len(sources) > 1
        for mark, source in enumerate(sorted(sources, key=lambda source: source.serial), start=1)
    }
    if not marks:
        return quantities

    def marked(part: Quantity) -> None:
        if isinstance(part.label, ReadingWords):
            part.label = ReadingWords(part.label.reading, marks.get(part.label.reading.source, 0))

    return rewritten(quantities, marked)


def _spoken(quantities: Iterable[Any]) -> Iterator[ReadingWords]:
    """The readings that are named in the question or in what it assumes."""
    for quantity in quantities:
        if not isinstance(quantity, Quantity):
            continue
        if isinstance(quantity.label, ReadingWords):
            yield quantity.label
        is_one_draw = quantity.label is not None and is_a_stage(quantity)
        yield from _spoken(deciders(quantity) if is_one_draw else quantity.parts)
