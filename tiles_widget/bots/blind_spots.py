"""Which rules a built-in bot plays by without allowing for them."""

from tiles_widget.engine.rules import Rules

from .levels import behind
from .perfect import Perfect
from .planner import Planner
from .simple import Greedy

# Any other option is a blind spot, so that one added to `Rules` is never quietly ignored.
_ALLOWED_FOR = ("board", "tiles", "collect", "reshuffle_after", "after_reshuffle", "unfinished")
TOTALS = "totals"  # of a match, which are no option


def blind_spots(bot: object, rules: Rules, players: int, rounds: int) -> list[str]:
    """By name. `Expert` has none, `Random` looks at nothing, and nobody knows what a user's bot does.

    >>> blind_spots(Planner(), Rules(board="corners", secret_swaps=1), 2, rounds=3)
    ['secret_swaps', 'totals']
    """
    bot = behind(bot) if callable(bot) else bot
    if type(bot) not in (Greedy, Planner, Perfect):
        return []
    allowed_for = set(_ALLOWED_FOR)
    if type(bot) is not Greedy or rules.extra_move != "optional":  # it never stops
        allowed_for.add("extra_move")
    if getattr(bot, "goal", None) == "number" or getattr(bot, "target", None):
        allowed_for |= {"finishers", TOTALS}
    in_force = [*rules.changes, *[TOTALS] * (rounds > 1 and players > 1)]
    return [name for name in in_force if name not in allowed_for]
