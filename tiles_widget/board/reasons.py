"""Why a chance on the board is what it is, in a sentence or two."""

from collections.abc import Collection
from fractions import Fraction
from typing import Literal, NamedTuple

from tiles_widget.engine.observation import Observation
from tiles_widget.engine.ring import jump_taken
from tiles_widget.engine.state import PublicState
from tiles_widget.probability.belief import Belief
from tiles_widget.probability.questions.expressions import tile
from tiles_widget.probability.tiles.landings import landing
from tiles_widget.text import say
from tiles_widget.text.numbers import fraction_or_percent

About = Literal["tile", "space", "yellow", "chip"]


class Asked(NamedTuple):
    """That a slot holds the tile `value`, or that lifting it leads to the space `value`, yellow or a chip."""

    slot: str
    about: About
    value: int = 0


def reason(belief: Belief, before: Belief | None, asked: Asked, lang: str | None, as_percent: bool) -> str:
    """`before` is the belief before the latest reveal, if there was one just now."""
    if asked.about != "tile":
        return _of_a_landing(belief, asked, lang, as_percent)
    chance = belief[asked.slot][asked.value]
    sentences = [_of_a_tile(belief, asked.slot, asked.value, lang, as_percent)]
    if before and (was := before[asked.slot][asked.value]) != chance:
        sentences.append(say("odds.was", lang, chance=fraction_or_percent(was, lang, as_percent)))
    return " ".join(sentences)


def forgotten(full: Observation, belief: Belief, asked: Asked, lang: str | None) -> str:
    """Which sightings a short memory has lost, without saying what they showed."""
    lost = sorted(full.remembered.keys() - belief.observation.remembered.keys())
    if not lost or asked.slot in belief.observation.remembered:
        return ""
    return say("odds.why_forgotten", lang, slots=", ".join(lost), count=len(lost))


def _of_a_tile(belief: Belief, slot: str, number: int, lang: str | None, as_percent: bool) -> str:
    seen = belief.observation
    fields = {"slot": slot, "number": number}
    if slot == seen.free and seen.shown:
        return say("odds.why_on_view", lang, slot=slot, number=seen.shown)
    if seen.rules.secret_swaps and any(other != seen.free for other in seen.remembered):
        return " ".join(belief.explain(tile(slot) == number).sentences)
    if slot in seen.remembered:
        return say("odds.why_seen", lang, slot=slot, number=seen.remembered[slot])
    left = sorted(seen.rules.tiles)
    for known in seen.remembered.values():
        left.remove(known)
    if number not in left:
        where = ", ".join(sorted(other for other, known in seen.remembered.items() if known == number))
        return say("odds.why_elsewhere", lang, where=where, **fields)
    if len(left) == 1:
        return say("odds.why_last", lang, **fields)
    share = f"{left.count(number)}/{len(left)}"
    if (written := fraction_or_percent(belief[slot][number], lang, as_percent)) != share:
        share += f" {written}" if written.startswith("≈") else f" = {written}"
    tiles = ", ".join(map(str, left))
    counts = {"count": left.count(number), "left": len(left)}
    return say("odds.why_unseen", lang, tiles=tiles, share=share, **counts, **fields)


def _of_a_landing(belief: Belief, asked: Asked, lang: str | None, as_percent: bool) -> str:
    seen, chances = belief.observation, belief[asked.slot]
    if asked.slot not in seen.legal_actions():
        return ""
    fitting: dict[int, Fraction] = {}
    for number in sorted(set(seen.rules.tiles)):
        landed = landing(seen, seen.after(asked.slot, number)[0])
        if {"space": landed.space == asked.value, "yellow": landed.yellow, "chip": landed.chip}[asked.about]:
            fitting[number] = chances[number]
    goal = say(f"odds.goal_{asked.about}", lang, space=asked.value)
    fields = {"slot": asked.slot, "goal": goal, "space": seen.positions[seen.player]}
    jumps = _of_jumps(seen, asked, fitting, lang)
    if not fitting:
        return " ".join([say("odds.why_out_of_reach", lang, **fields), *jumps])
    terms = [fraction_or_percent(chance, lang, as_percent) for chance in fitting.values()]
    total = fraction_or_percent(sum(fitting.values(), Fraction(0)), lang, as_percent)
    equals = " " if total.startswith("≈") else " ≈ " if as_percent else " = "
    working = total if len(terms) == 1 else " + ".join(terms) + equals + total
    numbers = say("odds.or", lang).join(map(str, fitting))
    return " ".join([say("odds.why_landing", lang, numbers=numbers, working=working, **fields), *jumps])


def _of_jumps(state: PublicState, asked: Asked, fitting: Collection[int], lang: str | None) -> list[str]:
    """The jumps that someone counting spaces would miss: those that lead to the goal, or away from it."""
    ring = state.rules.ring
    goals = {"space": [asked.value], "yellow": ring.yellow, "chip": state.chips[state.player].values()}
    sentences = []
    for number in sorted(set(state.rules.tiles)):
        jump = jump_taken(ring, state.positions[state.player], number)
        if jump and (number in fitting or jump.start in goals[asked.about]):
            sentences.append(say("odds.why_jump", lang, number=number, start=jump.start, end=jump.end))
    return sentences
