"""A question about where the one prize is, or about a host's news, as a shell game."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from tiles_widget.drawing.apparatus.things import cup
from tiles_widget.drawing.board.pieces import GOLD, STAR, placed, tile
from tiles_widget.drawing.svg import Node, el
from tiles_widget.probability.answers import Question
from tiles_widget.probability.outcomes import facts_of
from tiles_widget.probability.questions.expressions import EVERY_TILE, Fact
from tiles_widget.text import Phrase, say


class ShellGame(NamedTuple):
    """`opened` are the cups that the news is about. `picked` is known only where a host avoids it."""

    tiles: tuple[int, ...]
    slots: tuple[str, ...]
    prize: int
    opened: frozenset[str]
    picked: str


def shell_game(question: Question) -> ShellGame | None:
    setting = question.setting
    asked, rules = (question.quantity, *setting.conditions), setting.observation.rules
    facts = facts_of(asked)
    if setting.die or any(each.sources for each in asked) or {fact.name for fact in facts} != {"tile"}:
        return None
    counts = Counter(rules.tiles)
    prizes = [
        number for number, count in counts.items() if count == 1 and len(counts) == 2 < len(rules.tiles)
    ]
    opened, unpicked = set(), set()
    for news in setting.conditions:
        if isinstance(news.label, Phrase) and news.label.key == "events.host":
            said = news.label.fields
            prizes.insert(0, int(said["prize"]))
            opened.add(said["slot"][0])
            unpicked |= set(said["slots"].split(", "))
        elif news.op == "==" and len(news.facts) == 1 and EVERY_TILE not in news.facts:
            opened |= {str(fact.stage) for fact in news.facts}
    others = [slot for slot in rules.slots if slot not in unpicked]
    picked = others[0] if len(others) == 1 else ""
    return (
        ShellGame(rules.tiles, tuple(rules.slots), prizes[0], frozenset(opened), picked) if prizes else None
    )


def cups(game: ShellGame, facts: Mapping[Fact, Any], lang: str) -> tuple[Node, bool]:
    """The row of cups, and whether any is left to lift. One whose tile the trial did not deal stays down."""
    under = {str(fact.stage): number for fact, number in facts.items()}
    if EVERY_TILE in facts:
        under = dict(zip(game.slots, facts[EVERY_TILE], strict=True))
    if len(unknown := [slot for slot in game.slots if slot not in under]) == 1:
        [under[unknown[0]]] = Counter(game.tiles) - Counter(under.values())
    row = [_cup(game, slot, under.get(slot), lang) for slot in game.slots]
    return el("div", *row, class_="tw-cups"), bool(under.keys() - game.opened)


def _cup(game: ShellGame, slot: str, number: int | None, lang: str) -> Node:
    """A tick box holds whether she has lifted it, so it works wherever it is painted."""
    is_news = slot in game.opened
    star = placed(0, 3, el("path", d=STAR, fill=GOLD), scale=0.48) if number == game.prize else None
    hidden = (
        None if number is None else el("g", star, placed(0, 5, tile(number), scale=0.26), class_="tw-thing")
    )
    lid = el("g", cup(), class_=None if number is None else "tw-lid", style=f"--at:{0 if is_news else 1}")
    role = "host" if is_news else "stay" if slot == game.picked else "switch"
    box = (
        None
        if is_news or number is None
        else el("input", type="checkbox", aria_label=say("apparatus.lift", lang, slot=slot))
    )
    return el(
        "label" if box else "span",
        box,
        el("svg", hidden, lid, viewBox="-38 -92 76 122", aria_hidden="true"),
        el("b", slot),
        el("small", say(f"apparatus.{role}", lang)) if game.picked else None,
        class_="tw-cup",
    )
