"""One trial of an experiment: in words, and as its apparatus, so that it can be watched as it is drawn."""

from collections.abc import Iterator
from typing import Any

from tiles_widget.drawing import flowing
from tiles_widget.drawing.apparatus.draws import GAP, can_draw, draws, key_of, moving, shortened
from tiles_widget.drawing.apparatus.things import Look, die_face, name_of
from tiles_widget.drawing.board.pieces import BLACK, cap, placed, tile
from tiles_widget.drawing.colours import colour_named
from tiles_widget.drawing.svg import Node, el
from tiles_widget.probability.answers import Question
from tiles_widget.probability.draws.stages import is_a_stage
from tiles_widget.probability.outcomes import facts_of
from tiles_widget.probability.questions.expressions import EVERY_TILE, Fact, Quantity
from tiles_widget.probability.questions.operations import is_unplayed
from tiles_widget.probability.questions.sources import Source
from tiles_widget.probability.questions.wording import value_text
from tiles_widget.probability.trials.sampling import Trial
from tiles_widget.probability.trials.seeded import Trials
from tiles_widget.text import Phrase, number, say

from .cups import cups, shell_game

_MOST_TOLD, _MOST_TOKENS, _MOST_SOURCES = 30, 12, 6


def latest_in_words(trials: Trials, lang: str) -> str:
    question, trial = trials.question, trials.played(trials.count - 1)
    told = [_came_up(fact, trial.facts[fact], lang) for fact in sorted(trial.facts, key=str)]
    drawn = [thing for source in _sources(question, trial) for thing in _drawn(source, trial)]
    told += ["…" if thing is GAP else name_of(thing, lang) for thing in shortened(drawn, _MOST_TOLD)]
    fact_is_the_value = question.kind == "mean" and question.quantity.op == "fact" and len(told) == 1
    key = "experiment.latest_fact" if fact_is_the_value else "experiment.latest"
    return say(key, lang, facts=", ".join(told), value=value_text(trial.value, lang))


def trial_picture(trials: Trials, place: int, real: int, lang: str) -> tuple[Node, int, bool]:
    """The picture, how many beats it takes, and whether it has cups to lift.

    At the place -1 nothing is drawn yet. The trials are numbered after the `real` ones.
    """
    question, trial = trials.question, trials.played(place) if place >= 0 else None
    if game := shell_game(question):
        row, can_lift = cups(game, trial.facts if trial else {}, lang)
        parts, beats = [row], 2
    else:
        (parts, beats), can_lift = _apparatus(question, trial, lang), False
    caption = el("p", say("apparatus.cups_ready", lang) if game else "", class_="tw-muted")
    if trial:
        result = say("experiment.result", lang, value=value_text(trial.value, lang))
        caption = el(
            "p",
            say("experiment.trial", lang, count=number(real + place + 1, lang)),
            el("b", say("apparatus.lift_one", lang), class_="tw-lift-one") if can_lift else None,
            el("b", result, class_="tw-trial-value", style=f"--at:{beats - 0.7:g}"),
        )
    # The key starts the moves afresh for each trial.
    key, spoken = f"{trials.origin[1]} {place}", None if game else "true"
    return (
        el("div", el("div", *parts), caption, class_="tw-trial", aria_hidden=spoken, key=key),
        max(beats, 1),
        can_lift,
    )


def _apparatus(question: Question, trial: Trial | None, lang: str) -> tuple[list[Node], int]:
    facts = (
        trial.facts if trial else dict.fromkeys(facts_of((question.quantity, *question.setting.conditions)))
    )
    parts = list(_of_the_game(question, facts, lang))
    beats, sources = len(parts), _sources(question, trial)
    keys: dict[str, Node] = {}
    for source in sources[:_MOST_SOURCES]:
        contents, drawn = source.contents, _drawn(source, trial) if trial else []
        if (
            contents is None
            or source.repeated
            or source.manner == "until"
            or not can_draw(contents, drawn, lang)
        ):
            for thing in shortened(drawn, _MOST_TOKENS) or ["?"]:
                parts.append(_token("…" if thing is GAP else name_of(thing, lang), beats))
                beats += 1
            continue
        if contents.kind in ("die", "coin") and not trial:
            drawn = [None] * source.size
        puts_back = source.manner == "replacing"
        drawing, more = draws(contents, drawn, lang, puts_back=puts_back, first_beat=beats)
        note = ""
        if contents.kind in ("bag", "deck") and (source.size > 1 or source.manner == "keeping_until"):
            note = say("apparatus.put_back" if puts_back else "apparatus.kept_out", lang)
        parts.append(_figure(flowing.drawing(*drawing, ""), note))
        keys |= {
            f"{icon}\n{name}": el("span", _small(icon, 12), name) for icon, name in key_of(contents, lang)
        }
        beats += more
    if trial and len(sources) > _MOST_SOURCES:
        parts.append(_token("…", beats))
    return [*parts, *([el("p", *keys.values(), class_="tw-key")] if keys else [])], beats


def _of_the_game(question: Question, facts: dict[Fact, Any], lang: str) -> Iterator[Node]:
    """A tile for each slot and each move that is asked about. For None, its cap is still on."""
    if EVERY_TILE in facts:
        slots = question.setting.observation.rules.slots
        tiles = facts[EVERY_TILE] or [None] * len(slots)
        facts = facts | {Fact(slot, "tile"): each for slot, each in zip(slots, tiles, strict=True)}
    in_order = sorted(facts.keys() - {EVERY_TILE}, key=lambda fact: (fact.name != "tile", fact))
    for beat, fact in enumerate(in_order):
        value, where = facts[fact], str(fact.stage)
        if fact.name != "tile":
            where = say("ask.level_int", lang, stage=fact.stage)
        if fact.name not in ("tile", "number") or is_unplayed(value):
            yield _figure(_token("?" if value is None else _short(fact, value, lang), beat), where)
        elif question.setting.die:
            has_pips = value is not None and set(question.setting.observation.rules.tiles) <= {*range(1, 7)}
            face = die_face(Look("#fff", BLACK, "?" if value is None else str(value)), 21, with_pips=has_pips)
            yield _figure(_small(moving(el("g", face, class_="tw-thing"), "rolls", beat), 30), where)
        else:
            lid = placed(0, 0, cap(), scale=0.4)
            face = placed(0, 0, el("g", tile(value), class_="tw-thing"), scale=0.4)
            yield _figure(
                _small(lid if value is None else el("g", face, moving(lid, "comes-off", beat)), 30), where
            )


def _small(node: Node, half: int) -> Node:
    style = f"--tw-width:{2 * half / flowing.EM}em"
    return el("svg", node, viewBox=f"{-half} {-half} {2 * half} {2 * half}", style=style)


def _figure(picture: Node, caption: str) -> Node:
    return el("div", picture, el("small", caption) if caption else None, class_="tw-figure")


def _token(words: str, beat: int) -> Node:
    colours = colour_named(words)
    paint = f";background:{colours[0]};color:{colours[1]}" if colours else ""
    return el("span", words, class_="tw-thing tw-token tw-appears", style=f"--at:{beat}{paint}")


def _sources(question: Question, trial: Trial | None) -> list[Source]:
    asked = (question.quantity, *question.setting.conditions)
    return list(dict.fromkeys(source for each in asked for source in _sources_used(each, trial)))


def _drawn(source: Source, trial: Trial) -> list[Any]:
    """Of a wait with all put back, only the length is known, and not where any earlier successes fell."""
    drawn: list[Any] = trial.drawn[source]
    if source.manner != "until":
        return drawn
    if source.size == 1 and drawn[0] <= _MOST_TOKENS:
        return [False] * (drawn[0] - 1) + [True]
    return [Phrase(f"bags.many_{source.called}", count=drawn[0])]


def _sources_used(part: Any, trial: Trial | None) -> Iterator[Source]:
    """Of two urns, only the one that was picked is drawn from."""
    if not isinstance(part, Quantity):
        return
    if part.op == "drawn":
        yield part.parts[0].source
        return
    parts = part.parts
    if is_a_stage(part):
        condition, this, that = parts
        parts = (condition, this if condition.values(trial.columns)[0] else that) if trial else (condition,)
    for each in parts:
        yield from _sources_used(each, trial)


def _came_up(fact: Fact, value: Any, lang: str) -> str:
    if fact == EVERY_TILE:
        return " ".join(str(tile) for tile in value)
    if fact.name == "tile":
        return f"{fact.stage} = {value}"
    return f"{say('ask.level_int', lang, stage=fact.stage)}: {_short(fact, value, lang)}"


def _short(fact: Fact, value: Any, lang: str) -> str:
    key = f"events.short_not_{fact.name}" if value is False else f"events.short_{fact.name}"
    return say(key, lang, value=value_text(value, lang))
