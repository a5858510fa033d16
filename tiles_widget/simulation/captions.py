"""How a report words its bots, rules and figures."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, is_dataclass
from itertools import pairwise
from math import comb, isinf

from tiles_widget.engine.ring import Board
from tiles_widget.engine.rules import OPTIONS, Rules
from tiles_widget.support.errors import code_name
from tiles_widget.text import number, say
from tiles_widget.text.numbers import MINUS, signed

from .measures import Estimate, Measure


def bot_name(bot: object) -> str:
    """A bot as it would be typed, without the settings that are left alone."""
    if not is_dataclass(bot):
        return code_name(bot)
    settings = []
    for field in fields(bot):
        if field.repr and getattr(bot, field.name) != field.default:
            settings.append(f"{field.name}={getattr(bot, field.name)!r}")
    return f"{code_name(bot)}({', '.join(settings)})"


def line_up(bots: Sequence[object]) -> str:
    return " × ".join(map(bot_name, bots))


def seat_name(seat: int, lang: str | None) -> str:
    return say("game.player", lang, number=seat + 1)


def rules_name(rules: Rules, lang: str | None) -> str:
    return repr(rules) if rules.changes else say("simulation.default_rules", lang)


def rules_in_words(rules: Rules, lang: str | None) -> str:
    """How these rules differ from the default ones, for a reader who does not program."""
    changes = [option_in_words(name, value, lang) for name, value in rules.changes.items()]
    return "; ".join(changes) or say("simulation.default_rules", lang)


def option_in_words(name: str, value: object, lang: str | None) -> str:
    if isinstance(value, Board):
        written = _board_in_words(value, lang)
    elif isinstance(value, tuple):
        written = _listed(value)
    else:
        written = OPTIONS[name].value_label(value, lang)
    return f"{OPTIONS[name].label(lang)}: {written}"


def _board_in_words(board: Board, lang: str | None) -> str:
    key = "simulation.ring" if board.yellow else "simulation.ring_without_yellow"
    ring = say(key, lang, length=board.length, yellow=_listed(board.yellow))
    if board.chips == Board().chips:
        return ring
    return say("simulation.ring_with_chips", lang, ring=ring, chips=_listed(board.chips.values()))


def _listed(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))


def headings(lang: str | None, *entries: str) -> list[str]:
    return [say(f"simulation.{entry}", lang) for entry in entries]


def plus_minus(
    estimate: Estimate, lang: str | None, places: int, comparisons: int = 1, *, with_sign: bool = False
) -> str:
    """A mean and its margin; a difference of rates comes in percentage points."""
    scale = 100 if estimate.is_rate else 1
    mean, margin = estimate.mean * scale, estimate.margin(comparisons) * scale
    while 0 < margin < 10**-places / 2:  # it would round to nothing
        places += 1
    written = signed(mean, lang, places) if with_sign else number(mean, lang, places, trim=False, minus=MINUS)
    return written if isinf(margin) else f"{written} ± {number(margin, lang, places, trim=False)}"


def verdicts(wins: dict[str, Measure], lang: str | None) -> list[str]:
    """A sentence on each gap in the ranking. Any pair might have come side by side, so all count."""
    pairs = comb(len(wins), 2)
    ranking = sorted(wins, key=lambda name: -wins[name].estimate().mean)
    sentences = []
    for ahead, behind in pairwise(ranking):
        gap = (wins[ahead] - wins[behind]).estimate()
        key = "simulation.level" if gap.within_noise(pairs) else "simulation.ahead"
        sentences.append(say(key, lang, ahead=ahead, behind=behind, gap=plus_minus(gap, lang, 1, pairs)))
    return sentences
