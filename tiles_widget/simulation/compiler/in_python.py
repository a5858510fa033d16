"""The user's functions, called from the plain loop with just what a `Game` would give them."""

from collections.abc import Sequence

from tiles_widget.engine import house_rule
from tiles_widget.engine.flat import Ints
from tiles_widget.engine.rules import Rules
from tiles_widget.game.seats import Bot

from .observer import Observer


class InPython(Observer):
    """The `OwnCode` of the plain loop."""

    def __init__(
        self, bots: Sequence[Bot], rules: Rules, rounds: int, lang: str | None, has_own_bot: bool
    ) -> None:
        super().__init__(bots, rules, rounds, lang, evidence=has_own_bot)
        self._referee = house_rule.referee_of(rules, len(bots)) if rules.house_rule else None

    def house_rule(self, flat_rules: Ints, flat_state: Ints, sightings: Ints, record: Ints) -> int:
        assert self._referee
        try:
            self._referee.run(flat_state)
        except Exception as error:
            raise house_rule.failure(self._rules, flat_state, self.state().where, error) from error
        return 0
