"""A few events that can be pinned beside the board with no code."""

from functools import lru_cache

from tiles_widget.engine.rules import Rules
from tiles_widget.probability import move, tile
from tiles_widget.probability.questions.expressions import Event, as_event
from tiles_widget.text import say


@lru_cache(maxsize=32)
def ready_questions(rules: Rules, lang: str) -> dict[str, Event]:
    """By a key that is the same in every language."""
    slot, other, largest = rules.slots[-1], rules.slots[-2], max(rules.tiles)
    events = {
        "yellow": move(1).yellow,
        "chip": move(1).chip,
        "largest": tile(slot) == largest,
        "bigger": tile(slot) > tile(other),
    }
    fields = {"slot": slot, "other": other, "number": largest}
    return {
        key: as_event(event).named(say(f"watch.ready_{key}", lang, **fields)) for key, event in events.items()
    }
