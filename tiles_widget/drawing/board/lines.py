"""A game's variations as the board lists them. They name actions, and never what a tile showed."""

from collections import defaultdict
from functools import lru_cache

from tiles_widget.engine.rules import SLOTS
from tiles_widget.game.lines import Line, origin, parting
from tiles_widget.text import say

from .scene_types import Fork, ListedLine


@lru_cache(maxsize=16)
def line_list(lines: tuple[Line, ...], lang: str | None) -> list[ListedLine]:
    """Where lines part never changes, so this is drawn once. It is empty while there is only one."""
    listed: list[ListedLine] = [{"label": say("board.as_played", lang)}]
    for number, line in enumerate(lines[1:], 1):
        _parent, step = origin(line, lines[:number])
        action = _name(line, step, lang)
        listed.append({"label": say("board.variation", lang, count=number, step=step, action=action)})
    return listed if len(listed) > 1 else []


@lru_cache(maxsize=16)
def forks(lines: tuple[Line, ...], followed: Line, lang: str | None) -> dict[int, list[Fork]]:
    """By step of the line that is followed, each other action that was played there."""
    found: dict[int, dict[str, Fork]] = defaultdict(dict)
    for number, line in enumerate(lines):
        if line is not followed:
            step = parting(line, followed)
            action = _name(line, step, lang)
            label = say("board.fork" if number else "board.fork_as_played", lang, action=action)
            found[step].setdefault(action, {"line": number, "short": action, "label": label})
    return {step: list(others.values()) for step, others in found.items()}


def _name(line: Line, step: int, lang: str | None) -> str:
    action = str(line.steps[step].action)
    return action if action in tuple(SLOTS) else say(f"board.short_{action}", lang)
