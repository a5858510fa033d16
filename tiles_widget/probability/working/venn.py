"""A Venn diagram of two or three events."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from operator import and_

from tiles_widget.probability.answers import Question
from tiles_widget.probability.outcomes import outcomes
from tiles_widget.probability.questions.expressions import Quantity
from tiles_widget.probability.questions.facts import regions_of
from tiles_widget.probability.questions.wording import in_notation
from tiles_widget.probability.setting import Setting
from tiles_widget.support.display import Drawn
from tiles_widget.text import number
from tiles_widget.text.numbers import fraction_among

from .notation import Notation

Region = tuple[bool, ...]  # which of the events happen in it


class Venn(Drawn):
    """A Venn diagram. Get it from `tw.venn(...)`.

    `regions` has the chance of each region, by which of the `events` happen there. `total` is how many
    things there are, if it shows counts. In working, the regions that are `wanted` or `known` are shaded.
    """

    def __init__(self, setting: Setting, events: Sequence[Quantity]) -> None:
        self.setting, self.events = setting, tuple(events)
        chances = outcomes(setting, *events).chances(*events)
        self.regions = {region: chances.get(region, Fraction(0)) for region in regions_of(len(events))}
        contents = Question(setting, reduce(and_, events)).contents
        self.total = (
            contents.size if contents and contents.noun != "spinner" and not setting.conditions else None
        )
        self.wanted: frozenset[Region] = frozenset()
        self.known: frozenset[Region] = frozenset()

    def names(self, lang: str | None) -> list[str]:
        """What each circle is called."""
        return [in_notation(event, lang) for event in self.events]

    def name_of(self, region: Region, lang: str | None) -> str:
        """A region in the exam's notation."""
        parts = (event if happens else ~event for event, happens in zip(self.events, region, strict=True))
        return in_notation(reduce(and_, parts), lang)

    def written(self, region: Region, lang: str | None) -> str:
        """A region's count, or its chance."""
        chance = self.regions[region]
        if self.total or not chance:
            return number(chance * (self.total or 1), lang)
        notation = Notation.of(self.setting, *self.events)._replace(lang=lang).among(self.regions.values())
        return (
            notation.written(chance)
            if notation.in_decimals
            else fraction_among(chance, self.regions.values(), lang)
        )

    def __repr__(self) -> str:
        lang = self.setting.lang
        return "\n".join(
            f"{self.name_of(region, lang)}: {self.written(region, lang)}" for region in self.regions
        )


def circles_in(events: Sequence[Quantity]) -> list[Quantity]:
    """The events that "and", "or" and "not" join in these. Each is listed once."""
    found: dict[str, Quantity] = {}
    for event in events:
        is_joined = event.op in ("&", "|", "~") and event.label is None
        for circle in circles_in(event.parts) if is_joined else [event]:
            found.setdefault(circle.formula, circle)
    return list(found.values())


def shaded_for(question: Question, circles: Sequence[Quantity]) -> Venn:
    """The diagram behind an answer. The question must be made of these events."""
    setting, event, _ = question
    plain = setting._replace(conditions=())
    venn, asked = Venn(plain, circles), (event, *setting.conditions)
    columns = {id(part): column for part, column in _columns(asked, circles, list(venn.regions))}
    fits, *conditions = (each.values(columns) for each in asked)
    known = [region for region, *holds in zip(venn.regions, *conditions, strict=True) if all(holds)]
    venn.wanted = frozenset(
        region for region, holds in zip(venn.regions, fits, strict=True) if holds and region in known
    )
    venn.known = frozenset(known if conditions else ())
    return venn


def _columns(
    events: Sequence[Quantity], circles: Sequence[Quantity], regions: list[Region]
) -> list[tuple[Quantity, list[bool]]]:
    """For each copy of a circle in the events, whether it happens in each region."""
    places, found = [circle.formula for circle in circles], []
    for event in events:
        if event.formula in places:
            found.append((event, [region[places.index(event.formula)] for region in regions]))
        else:
            found += _columns([part for part in event.parts if isinstance(part, Quantity)], circles, regions)
    return found
