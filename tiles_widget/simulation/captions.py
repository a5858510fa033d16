"""How a report words its bots, rules and figures."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields, is_dataclass
from itertools import pairwise
from math import comb, isinf
from typing import Any

from tiles_widget.bots import Expert, Greedy, Level, Perfect, Planner, Random
from tiles_widget.bots.blind_spots import TOTALS, blind_spots
from tiles_widget.bots.levels import behind
from tiles_widget.engine.ring import Board, board_parts, jumps_in_words
from tiles_widget.engine.rules import OPTIONS, Rules
from tiles_widget.probability.questions.grammar import joined
from tiles_widget.probability.setting import memory_phrase
from tiles_widget.support.errors import as_typed, code_name
from tiles_widget.text import number, say
from tiles_widget.text.catalogue import ENGLISH, find_language, has_entry
from tiles_widget.text.numbers import MINUS, column_percent, percent_range, rounded, signed

from .measures import Difference, Estimate, Measure
from .report import ReportCell
from .series import Series

_OUR_BOTS = (Random, Greedy, Planner, Expert, Perfect)


def bot_name(bot: object) -> str:
    """A bot as it would be typed, without the settings that are left alone."""
    if not is_dataclass(bot):
        return code_name(bot)
    settings = []
    for field in fields(bot):
        if field.repr and getattr(bot, field.name) != field.default:
            settings.append(f"{field.name}={getattr(bot, field.name)!r}")
    return f"{code_name(bot)}({', '.join(settings)})"


def _shows_code(lang: str | None) -> bool:
    """Code is made of English words, so an English report names things as they are typed."""
    return find_language(lang) == ENGLISH


def rules_caption(rules: Rules, lang: str | None) -> str:
    if not _shows_code(lang):
        return rules_in_words(rules, lang)
    return rules_name(rules, lang).replace(repr(rules.ring), _shortest_code(rules.ring))


def _shortest_code(board: Board) -> str:
    """A board as it would be typed, without the parts that it would have anyway."""
    usual = board_parts(Board(board.length)) | {"length": Board().length}
    own = {name: value for name, value in board_parts(board).items() if value != usual[name]}
    return f"Board({settings_in_words(own, ENGLISH)})"


def varied_bot(bot: object, setting: str, lang: str | None) -> str:
    if _shows_code(lang) or type(bot) not in _OUR_BOTS:
        return f"{code_name(bot)}({setting}=…)"
    return _bot_kind(bot, lang)


def _bot_kind(bot: object, lang: str | None) -> str:
    return say(f"simulation.bot_{type(bot).__name__.lower()}", lang)


def bot_in_words(bot: object, lang: str | None) -> str:
    """One of our bots by its name in the reader's language. Any other is named as it would be typed."""
    if type(bot) is Level and not _shows_code(lang):
        return say(f"game.bot_{bot.level}", lang)
    if _shows_code(lang) or type(bot) not in _OUR_BOTS or not is_dataclass(bot):
        return bot_name(bot)
    name = _bot_kind(bot, lang)
    changed = [field.name for field in fields(bot) if getattr(bot, field.name) != field.default]
    settings = [setting_in_words(setting, getattr(bot, setting), lang) for setting in changed]
    return f"{name} ({', '.join(settings)})" if settings else name


def setting_in_words(name: str, value: Any, lang: str | None) -> str:
    """Whatever a sweep can vary, or a bot be given."""
    typed = f"{name}={as_typed(value)}"
    if _shows_code(lang):
        return typed
    if name in OPTIONS:
        return option_in_words(name, value, lang)
    if name == "memory" and (value is None or isinstance(value, int)):
        return memory_phrase(value).text(lang)
    if name == "goal" and value in ("speed", "number"):
        return say(f"simulation.goal_{value}", lang)
    if name in ("players", "rounds", "target"):
        return say(f"simulation.setting_{name}", lang, count=value)
    if has_entry(f"simulation.board_{name}"):
        return _board_part_in_words(name, value, lang)
    return typed


def _board_part_in_words(name: str, value: Any, lang: str | None) -> str:
    if name == "yellow" and not value:
        return say("simulation.board_no_yellow", lang)
    if name == "jumps":
        value = [f"{start} → {end}" for start, end in value.items()] or say("rules.is_none", lang)
    if name == "chips":
        value = list(value.values())
    return say(f"simulation.board_{name}", lang, value=_listed(value) if isinstance(value, list) else value)


def settings_in_words(settings: Mapping[str, Any], lang: str | None) -> str:
    between = ", " if _shows_code(lang) else "; "
    return between.join(setting_in_words(name, value, lang) for name, value in settings.items())


def told_apart(names: list[str]) -> list[str]:
    """Make names distinct: if any are equal, all get their place in the list, counted from 1."""
    if len(set(names)) == len(names):
        return names
    return [f"{name} #{place}" for place, name in enumerate(names, 1)]


def line_up(bots: Sequence[object]) -> str:
    return " × ".join(map(bot_name, bots))


def line_up_in_words(bots: Sequence[object], lang: str | None) -> str:
    return " × ".join(bot_in_words(bot, lang) for bot in bots)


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
    if board.jumps:
        ring += f", {jumps_in_words(board, lang)}"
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
    if isinstance(estimate, Difference):
        # A difference that is more than noise must be seen to be larger than its margin.
        while margin < abs(mean) and rounded(margin, places) == rounded(abs(mean), places):
            places += 1
    written = signed(mean, lang, places) if with_sign else number(mean, lang, places, trim=False, minus=MINUS)
    return written if isinf(margin) else f"{written} ± {number(margin, lang, places, trim=False)}"


def rate_cell(rate: Estimate, lang: str | None) -> ReportCell:
    return ReportCell(column_percent(rate.mean, lang), percent_range(*rate.interval(), lang))


def verdicts(wins: dict[str, Measure], lang: str | None) -> list[str]:
    """A sentence on each gap in the ranking. Any pair might have come side by side, so all count."""
    pairs = comb(len(wins), 2)
    ranking = sorted(wins, key=lambda name: -wins[name].estimate().mean)
    sentences = []
    for ahead, next_best in pairwise(ranking):
        gap = wins[ahead].minus(wins[next_best])
        key = "simulation.level" if gap.within_noise(pairs) else "simulation.ahead"
        sentences.append(say(key, lang, ahead=ahead, behind=next_best, gap=plus_minus(gap, lang, 1, pairs)))
    return sentences


def blind_spots_in_words(all_series: Iterable[Series], lang: str | None) -> list[str]:
    """A sentence for each set of rules that some bots do not allow for."""
    by_bot: dict[str, dict[str, None]] = {}
    for each in all_series:
        for bot in each.players:
            for name in blind_spots(bot, each.rules, len(each.players), each.rounds):
                rule = (
                    say("levels.totals", lang)
                    if name == TOTALS
                    else option_in_words(name, getattr(each.rules, name), lang)
                )
                by_bot.setdefault(_bot_kind(behind(bot), lang), {})[rule] = None
    by_rules: dict[str, list[str]] = {}
    for name, rules in by_bot.items():
        by_rules.setdefault("; ".join(rules), []).append(name)
    return [
        say("levels.blind", lang, bots=joined("events.and", bots, lang), count=len(bots), rules=rules)
        for rules, bots in by_rules.items()
    ]
