"""What a player has asked the board to explain: how to play, a reason, and pinned questions."""

from tiles_widget.drawing.board.odds import supposing
from tiles_widget.drawing.board.scene import View, belief_before
from tiles_widget.drawing.board.scene_types import GuidePage
from tiles_widget.engine.rules import Rules
from tiles_widget.game import Game
from tiles_widget.support.errors import IllegalAction
from tiles_widget.text import say

from .guide import guide_page
from .messages import GuideMessage, PinMessage, WhatIfMessage, WhyMessage
from .ready_questions import ready_questions
from .reasons import Asked, forgotten, reason
from .scene import BoardReason, ReadyQuestion
from .watch import Watch


class BoardAids:
    """`own_watch` is what a cell has pinned. The ready questions are charted below it."""

    def __init__(self) -> None:
        self.own_watch: Watch | None = None
        self.supposed: dict[str, int] = {}
        self._page: int | None = None
        self._asked: Asked | None = None
        self._pinned: set[str] = set()
        self._ready_watch: tuple[object, Watch] | None = None  # with what it was made for

    def handle(self, message: GuideMessage | PinMessage | WhyMessage) -> None:
        if message["type"] == "guide":
            self._page = message["page"]
        elif message["type"] == "pin":
            (self._pinned.add if message["pinned"] else self._pinned.discard)(message["key"])
        else:
            asked = Asked(message["slot"], message["about"], message["value"])
            self.supposed = {}
            self._asked = None if asked == self._asked else asked

    def suppose(self, message: WhatIfMessage, game: Game, view: View) -> None:
        """Add a supposition, or take it back. It is judged by what is known, so a refusal tells nothing."""
        slot, value = message["slot"], message["value"]
        if slot and not view.show_odds:
            raise IllegalAction("widget.not_now")
        others = {other: number for other, number in self.supposed.items() if slot and other != slot}
        if slot and self.supposed.get(slot) != value:
            if not supposing(game.belief(view.memory), others)[0][slot].get(value):
                raise IllegalAction("odds.cannot_be", slot=slot, number=value)
            others[slot] = value
        self.supposed, self._asked = others, None

    def moved(self, *, by_a_lift: bool) -> None:
        """A cell's reason follows the game. A landing's is about a move that has gone."""
        self.supposed = {}
        if self._asked and self._asked.about != "tile":
            self._asked = None
        if self._page == 0 and by_a_lift:
            self._page = 1

    def guide(self, game: Game, view: View) -> GuidePage | None:
        if self._page is None:
            return None
        return guide_page(game.state.public, self._page, view.lang, show_odds=view.show_odds)

    def reason(self, game: Game, view: View) -> BoardReason | None:
        asked = self._asked
        if not asked or not view.show_odds or asked.slot not in game.rules.slots:
            return None
        if asked.about == "tile" and asked.value not in game.rules.tiles:
            return None
        belief = game.belief(view.memory)
        words = reason(belief, belief_before(game, view), asked, view.lang, view.as_percent)
        words = " ".join(filter(None, [forgotten(game.observation(), belief, asked, view.lang), words]))
        return {"slot": asked.slot, "about": asked.about, "value": asked.value, "words": words}

    def ready(self, rules: Rules, lang: str) -> list[ReadyQuestion]:
        return [
            {"key": key, "label": event.text(lang), "pinned": key in self._pinned}
            for key, event in ready_questions(rules, lang).items()
        ]

    def watches(self, rules: Rules, lang: str) -> list[Watch]:
        watches = [self.own_watch] if self.own_watch else []
        if events := [event for key, event in ready_questions(rules, lang).items() if key in self._pinned]:
            made_for = rules, lang, frozenset(self._pinned)
            if not self._ready_watch or self._ready_watch[0] != made_for:
                self._ready_watch = made_for, Watch(events)
            watches.append(self._ready_watch[1])
        return watches

    def hidden_note(self, lang: str) -> str:
        return say("watch.hidden", lang) if self.own_watch or self._pinned else ""
