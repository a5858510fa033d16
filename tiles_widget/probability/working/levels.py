"""The levels of a tree diagram: one for each draw, tile or move in a question, and what is asked of it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial, reduce
from itertools import islice
from operator import add
from typing import Any, NamedTuple

from tiles_widget.probability.draws.bags import read
from tiles_widget.probability.draws.events import event_named
from tiles_widget.probability.draws.rewriting import parts_within, rewritten
from tiles_widget.probability.draws.stages import chosen, deciders, is_a_stage, own_sources
from tiles_widget.probability.questions.expressions import Event, Quantity, Whole
from tiles_widget.probability.questions.facts import Facts
from tiles_widget.probability.questions.grammar import without_article
from tiles_widget.probability.questions.sources import ALIKE, Measure, Reading, ReadingWords
from tiles_widget.probability.questions.wording import is_given_event
from tiles_widget.probability.setting import Setting
from tiles_widget.support.errors import BadArgument
from tiles_widget.text import say

MAX_LEVELS = 12
_MOST_BRANCHES = 6  # with more things than this, a fork is drawn by what is asked of them

Stage = str | int  # a slot's letter, or a coming move


class Level(NamedTuple):
    """A fork's chances are written out of the first of `sizes` that suits: 3/6, where six things are left.

    One that `may_be_skipped` only decides an inner `where`, which some paths never reach.
    """

    heading: str
    parts: list[Quantity]
    sizes: Sequence[Quantity | int]
    draw: Quantity | None = None
    may_be_skipped: bool = False

    @property
    def in_decimals(self) -> bool:
        return self.draw is not None and any(source.in_decimals for source in own_sources(self.draw))


def draw_by_draw(quantities: Sequence[Quantity]) -> list[Quantity]:
    """Rewrite counts and totals as sums over the draws, with one object for each draw."""
    draws: dict[Any, Quantity] = {}

    def one_object(part: Quantity) -> Quantity:
        known = draws.setdefault(_identity(part), part)
        if isinstance(part.label, str):
            known.label = part.label
        return known

    def with_one_object_each(part: Quantity) -> Quantity:
        """A copy, in which the draws that choose a bag are those of the rest of the question."""
        parts = list(part.parts)
        if part.op == "where":
            [parts[0]] = rewritten(parts[:1], before=spread)
            parts[1:] = map(with_one_object_each, parts[1:])
        copy = type(part)(part.op, *parts)
        copy.label = part.label
        return copy

    def spread(part: Any) -> Any:
        reading = _reading_of(part)
        if reading is None:
            return None
        source, measure, detail = reading
        if source.contents is None or measure == "tries" or source.size > MAX_LEVELS:
            raise BadArgument("bags.no_tree", most=MAX_LEVELS)
        part = with_one_object_each(part)
        if measure == "item":
            return one_object(part)
        items = [one_object(_reread(part, "item", index)) for index in range(source.size)]
        if measure in ALIKE:
            return _alike([Quantity("part", detail, item) if detail else item for item in items], measure)
        if measure == "count":
            items = [item == detail[0] if len(detail) == 1 else item.isin(detail) for item in items]
        total = reduce(add, items) + 0
        return total / source.size if measure == "mean" else total

    return rewritten(
        quantities, lambda part: one_object(part) if is_given_event(part) else None, before=spread
    )


def _alike(items: list[Quantity], measure: Measure) -> Quantity:
    """By comparing each draw with those before it."""
    so_far = [
        sum((earlier == item for earlier in items[:place]), start=(item == item) + 0)
        for place, item in enumerate(items)
    ]
    if measure == "different":
        return reduce(add, [count == 1 for count in so_far])
    return reduce(partial(Quantity, "max"), so_far)


def _identity(part: Any) -> Any:
    if not isinstance(part, Quantity):
        return part
    return (part.op, *map(_identity, part.parts)) if part.sources else id(part)


def _reading_of(part: Any) -> Reading | None:
    """Of a reading, or of a choice between readings that differ only in their bags."""
    if not isinstance(part, Quantity):
        return None
    if part.op == "drawn":
        return part.parts[0]  # type: ignore[no-any-return]
    if not is_a_stage(part):
        return None
    this, that = map(_reading_of, part.parts[1:])
    return this if this and that and this[1:] == that[1:] and this.source.size == that.source.size else None


def _reread(part: Quantity, measure: Measure, detail: Any) -> Quantity:
    """Another reading of the same draws."""
    if part.op == "drawn":
        other = read(part.parts[0].source, measure, detail)
    else:
        other = chosen(part.parts[0], *(_reread(each, measure, detail) for each in part.parts[1:]))
    if isinstance(part.label, ReadingWords) and isinstance(other.label, ReadingWords):
        other.label = ReadingWords(other.label.reading, part.label.mark)
    return other


def levels_of(setting: Setting, quantity: Quantity, shown: Sequence[Quantity]) -> list[Level]:
    """The tiles of the condition, the other tiles, the moves in the order of play, and then the draws."""
    by_stage: dict[Stage, list[Quantity]] = defaultdict(list)
    by_draw: dict[int, tuple[Quantity, list[Quantity]]] = {}
    on_every_path = set()
    for stage, part, is_inner in _one_stage_parts([*shown, quantity]):
        if not is_inner:
            on_every_path.add(id(stage) if isinstance(stage, Quantity) else stage)
        if isinstance(stage, Quantity):
            by_draw.setdefault(id(stage), (stage, []))[1].append(part)
        else:
            by_stage[stage].append(part)
    in_condition = {fact.stage for condition in shown for fact in condition.facts}
    slots = sorted(stage for stage in by_stage if isinstance(stage, str))
    slots.sort(key=lambda slot: (slot not in on_every_path, slot not in in_condition))
    stages: list[Stage] = [*slots, *sorted(stage for stage in by_stage if isinstance(stage, int))]
    levels = []
    for stage in stages:
        heading = say(f"ask.level_{type(stage).__name__}", setting.lang, stage=stage)
        sizes = _game_sizes(setting, stage, slots)
        levels.append(Level(heading, by_stage[stage], sizes, None, stage not in on_every_path))
    draws = _with_earlier_draws(list(by_draw.values()))
    for draw, parts in sorted(draws, key=lambda each: _order(each[0])):
        is_inner = id(draw) in by_draw and id(draw) not in on_every_path
        forks = _event_levels(draw, parts) or [_draw_level(draw, parts, setting)]
        levels += [level._replace(may_be_skipped=is_inner) for level in forks]
    return levels


def _stages_in(part: Quantity) -> dict[Any, Stage | Quantity]:
    if part.op == "drawn" or is_a_stage(part):
        return {(id(part),): part}
    if not part.sources:
        return {fact.stage: fact.stage for fact in part.facts}
    inner = (_stages_in(each) for each in part.parts if isinstance(each, Quantity))
    return {key: stage for stages in inner for key, stage in stages.items()}


def _one_stage_parts(
    quantities: Sequence[Any], is_inner: bool = False
) -> Iterator[tuple[Stage | Quantity, Quantity, bool]]:
    """The largest parts of an expression that each depend on a single draw, tile or move."""
    for quantity in quantities:
        if not isinstance(quantity, Quantity):
            continue
        first, *others = _stages_in(quantity).values()
        if others:
            yield from _one_stage_parts(quantity.parts, is_inner)
            continue
        yield first, quantity, is_inner
        if isinstance(first, Quantity):
            yield from _one_stage_parts(deciders(first)[:1], is_inner)
            yield from _one_stage_parts(deciders(first)[1:], is_inner=True)


def _game_sizes(setting: Setting, stage: Stage, slots: list[str]) -> list[int]:
    seen, tiles = setting.observation, len(setting.observation.rules.tiles)
    if setting.conditions:
        return []
    if setting.die:
        return [tiles]
    if isinstance(stage, str):
        known = {*seen.remembered, *slots[: slots.index(stage)]}
        return [] if stage in known or seen.rules.secret_swaps else [tiles - len(known)]
    if setting.caps != "random" or slots:
        return []
    # Any tile but the one on view may come up, and after a shuffle none is on view.
    return [tiles] if stage == 1 and not seen.shown else [tiles - 1, tiles]


def _with_earlier_draws(
    draws: list[tuple[Quantity, list[Quantity]]],
) -> list[tuple[Quantity, list[Quantity]]]:
    """What is drawn second depends on what went first, so the tree shows that too."""
    drawn = {_identity(draw): (draw, parts) for draw, parts in draws}
    for draw, parts in draws:
        reading = _reading_of(draw)
        if reading and reading.measure == "item" and reading.source.manner == "keeping":
            for index in range(reading.detail):
                earlier = _reread(draw, "item", index)
                alike = rewritten(parts, before=partial(_in_place_of, draw, earlier))
                drawn.setdefault(_identity(earlier), (earlier, alike))
    return list(drawn.values())


def _in_place_of(old: Quantity, new: Quantity, part: Quantity) -> Quantity | None:
    return new if part is old else None


def _order(draw: Quantity) -> tuple[int, int, int]:
    """A draw comes after those that choose its bag."""
    reading = _reading_of(draw)
    earlier = [each for condition in deciders(draw) for each in _stages_in(condition).values()]
    depth = max((_order(each)[0] + 1 for each in earlier if isinstance(each, Quantity)), default=0)
    return depth, min(source.serial for source in own_sources(draw)), reading.detail if reading else 0


def _event_levels(draw: Quantity, parts: list[Quantity]) -> list[Level]:
    """Events that were given by their probabilities are one draw, but a book gives each a fork."""
    facts = draw.parts[0].source.contents if draw.op == "drawn" else None
    names = facts.names if isinstance(facts, Facts) else ()
    asked = {part.parts[0]: part for part in parts_within(parts) if is_given_event(part)}
    events = [event_named(draw, nth, name) for nth, name in enumerate(names)]
    while events and events[-1].parts[0] not in asked:
        events.pop()
    return [Level(str(each.label), [asked.get(each.parts[0], each)], [], draw) for each in events]


def _draw_level(draw: Quantity, parts: list[Quantity], setting: Setting) -> Level:
    things = {thing for contents in draw.labelled for thing in islice(contents.weights, _MOST_BRANCHES + 1)}
    is_asked_whole = any(part is draw for part in parts)
    if (
        is_asked_whole
        or isinstance(draw, Event)
        or (0 < len(things) <= _MOST_BRANCHES and not isinstance(draw, Whole))
    ):
        parts = [draw]
    heading = draw.text(setting.lang) if draw.label else say("bags.then", setting.lang)
    if isinstance(draw.label, ReadingWords):
        heading = without_article(heading, setting.lang)
    size = None if setting.conditions else _size(draw)
    return Level(heading[:1].upper() + heading[1:], parts, [] if size is None else [size], draw)


def _size(draw: Any) -> Quantity | int | None:
    """How many things it is drawn from."""
    if not isinstance(draw, Quantity):
        return None
    if is_a_stage(draw):
        this, that = map(_size, draw.parts[1:])
        return None if this is None or that is None else Quantity("where", draw.parts[0], this, that)
    if draw.op != "drawn":  # such as `draw == "red"`
        inner = [size for size in map(_size, draw.parts) if size is not None]
        return inner[0] if len(inner) == 1 and len(_stages_in(draw)) == 1 else None
    source, measure, index = draw.parts[0]
    if measure != "item" or source.contents is None:
        return None
    return int(source.contents.size - (index if source.manner == "keeping" else 0))
