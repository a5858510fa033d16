"""The bots that the board's set-up screen offers, by how hard they are to beat."""

from collections.abc import Callable
from dataclasses import dataclass

from tiles_widget.engine.observation import Observation
from tiles_widget.engine.rules import Rules
from tiles_widget.support.checks import one_of

from .expert import Expert
from .perfect import Perfect
from .planner import Planner
from .simple import Greedy

_BOTS: dict[str, Callable[[Observation], str]] = {
    "easy": Greedy(memory=0),
    "medium": Greedy(memory=2),
    "hard": Planner(),
    "expert": Expert(),
    "perfect": Perfect(),
}
LEVELS = tuple(_BOTS)
# Who stands for each kind of player when rules are judged, the quickest first.
SKILLS = {"beginners": _BOTS["medium"], "good": _BOTS["hard"], "experts": _BOTS["expert"]}


@dataclass(frozen=True)
class Level:
    """A bot from the board's set-up screen, under a name that needs no explaining.

    Args:
        level: "easy", "medium", "hard", "expert" or "perfect".

    Example:
        >>> tw.Game(["Ana", tw.bots.Level("medium")]).names
        ('Ana', 'Medium bot')
    """

    level: str

    def __post_init__(self) -> None:
        one_of("level", self.level, LEVELS)

    def __call__(self, observation: Observation) -> str:
        return _BOTS[self.level](observation)

    def prepare(self, rules: Rules, players: int) -> bool:
        """Start whatever the bot must work out before its first move. A board does this by itself.

        Args:
            rules: The rules of the game.
            players: How many play.

        Returns:
            Whether it is ready to move.

        Example:
            >>> tw.bots.Level("easy").prepare(tw.Rules(), 2)
            True
        """
        bot = _BOTS[self.level]
        return bot.prepare(rules, players) if isinstance(bot, Perfect) else True


def behind(bot: Callable[[Observation], str]) -> Callable[[Observation], str]:
    """The bot that makes a level's moves. Any other bot makes its own."""
    return _BOTS[bot.level] if type(bot) is Level else bot


def level_of(player: object) -> str | None:
    """The level that plays just as this bot does, if there is one."""
    if isinstance(player, Level):
        return player.level
    return next((level for level, bot in _BOTS.items() if type(player) is type(bot) and player == bot), None)
