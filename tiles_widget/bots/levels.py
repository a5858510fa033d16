"""The bots that the board's set-up screen offers, by how hard they are to beat."""

from collections.abc import Callable
from dataclasses import dataclass

from tiles_widget.engine.observation import Observation
from tiles_widget.engine.rules import Rules
from tiles_widget.support.checks import one_of

from .perfect import Perfect
from .planner import Planner
from .simple import Greedy

_BOTS: dict[str, Callable[[Observation], str]] = {
    "easy": Greedy(memory=0),
    "medium": Greedy(memory=2),
    "hard": Planner(),
    "perfect": Perfect(),
}
LEVELS = tuple(_BOTS)


@dataclass(frozen=True)
class Level:
    """One of the other bots, under a name that needs no explaining."""

    level: str

    def __post_init__(self) -> None:
        one_of("level", self.level, LEVELS)

    def __call__(self, observation: Observation) -> str:
        return _BOTS[self.level](observation)

    def prepare(self, rules: Rules, players: int) -> bool:
        bot = _BOTS[self.level]
        return bot.prepare(rules, players) if isinstance(bot, Perfect) else True


def level_of(player: object) -> str | None:
    """The level that plays just as this bot does, if there is one."""
    if isinstance(player, Level):
        return player.level
    return next((level for level, bot in _BOTS.items() if type(player) is type(bot) and player == bot), None)
