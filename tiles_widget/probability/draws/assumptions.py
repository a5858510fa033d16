"""How the draws of a question are made, in words."""

from collections.abc import Iterable, Iterator
from typing import Any

from tiles_widget.probability.questions.expressions import Quantity
from tiles_widget.probability.questions.sources import ReadingWords, Source
from tiles_widget.text import say

from .rewriting import parts_within
from .stages import deciders, is_a_stage


def draws_assumed(quantities: Iterable[Quantity], lang: str | None) -> list[str]:
    """Each way of drawing once, in the order in which the draws were written. Then which are separate."""
    quantities = list(quantities)
    ways = _ways(quantities, lang, in_stages=any(map(is_a_stage, parts_within(quantities))))
    if separate := separate_draws(quantities):
        if separate[0].repeated:
            key = "bags.separate_tries"
        elif separate[0].noun != "bag":
            key = "bags.separate_runs"
        else:
            key = "bags.separate_sets" if any(each.size > 1 for each in separate) else "bags.separate_draws"
        ways.append(say(key, lang, count=len(separate)))
    return ways


def separate_draws(quantities: Iterable[Quantity]) -> list[Source]:
    """Calls of `draw`, `repeat` or `until` on one thing, which are easily taken for the same draws."""
    made = {source for quantity in quantities for source in _made_together(quantity)}
    sources = sorted(made, key=lambda source: source.serial)
    for source in sources:
        if source.noun == "bag" or source.size > 1 or source.is_a_wait:
            alike = [other for other in sources if _have_one_bag(source, other)]
            if len(alike) > 1:
                return alike
    return []


def _have_one_bag(first: Source, second: Source) -> bool:
    if first.repeated and second.repeated:
        return bool(first.repeated.identity() == second.repeated.identity())
    if first.contents is None or second.contents is None or first.repeated or second.repeated:
        return False
    return first.contents is second.contents or (
        first.noun == second.noun and first.contents.weights == second.contents.weights
    )


def _made_together(part: Any) -> set[Source]:
    """The sources that are all drawn from. Of two sides of a choice that share a bag, only one counts."""
    if not isinstance(part, Quantity) or not part.sources:
        return set()
    if part.op == "drawn":
        return set(part.sources)
    inner = [_made_together(each) for each in part.parts]
    if is_a_stage(part):
        inner[2] = {that for that in inner[2] if not any(_have_one_bag(this, that) for this in inner[1])}
    return set().union(*inner)


def _ways(quantities: Iterable[Quantity], lang: str | None, in_stages: bool) -> list[str]:
    described = sorted(each for quantity in quantities for each in _described(quantity, lang, in_stages))
    names_by_way: dict[str, dict[str, None]] = {}
    for _order, name, way in described:
        names_by_way.setdefault(way, {})[name] = None
    if len(names_by_way) == 1:
        return list(names_by_way)
    return [f"{', '.join(names)}: {way}" if all(names) else way for way, names in names_by_way.items()]


def _cases(stage: Quantity, lang: str | None) -> str:
    """Which draw is made in which case."""
    condition, *choices = stage.parts
    drawn = [each for each in choices if isinstance(each, Quantity) and each.sources]
    this, *that = (
        _cases(each, lang) if is_a_stage(each) else "; ".join(_ways([each], lang, True)) for each in drawn
    )
    key = "bags.if" if not that else "bags.if_else_if" if is_a_stage(drawn[1]) else "bags.if_else"
    return say(
        key,
        lang,
        condition=condition if drawn[0] is choices[0] else ~condition,
        this=f"({this})" if is_a_stage(drawn[0]) else this,
        that="".join(that),
    )


def _described(part: Any, lang: str | None, in_stages: bool) -> Iterator[tuple[int, str, str]]:
    """For each source or stage: its place in the order, what it is called if it is one draw, and its way."""
    if not isinstance(part, Quantity) or not part.sources:
        return
    order = max(source.serial for source in part.sources)
    is_one_draw = all(source.manner == "once" for source in part.sources)
    is_named = isinstance(part.label, str) or (isinstance(part.label, ReadingWords) and part.label.mark)
    name = part.text(lang) if is_one_draw and is_named else ""
    if part.op == "drawn":
        source = part.parts[0].source
        is_a_step = in_stages and source.manner == "once" and source.contents.kind == "bag" and not name
        yield order, name, say("bags.one_from", lang, bag=source) if is_a_step else source.text(lang)
    elif is_a_stage(part):
        for condition in deciders(part):
            yield from _described(condition, lang, in_stages)
        yield order + 1, name, _cases(part, lang)
    else:
        for each in part.parts:
            yield from _described(each, lang, in_stages)
