"""The designer's figures as they are shown: the table, what it says, and what it was measured on."""

from datetime import datetime

from tiles_widget.bots.levels import SKILLS
from tiles_widget.engine.rules import Rules
from tiles_widget.support.errors import TilesError
from tiles_widget.support.margins import Figure, margin_of_mean
from tiles_widget.text import number, percent, say
from tiles_widget.text.numbers import column_percent

from .drawing import SHORT_MEMORY, Figures
from .figures import Study
from .house_rule import NamedRule
from .scene import DesignCell, DesignFigures, DesignRow

NO_FIGURES: DesignFigures = {
    "levels": [],
    "rows": [],
    "verdict": "",
    "note": "",
    "measuredOn": "",
    "askInMs": None,
}
_BY_LEVEL = ("turns", "first_player", "comebacks")
_TO_COME, _NONE = "…", "–"
_ASK_IN_MS = 40
_ASK_LATER_IN_MS = 500  # while compiling or solving, or to let a run of clicks go before a house rule's games
_FOR_THREE_LEVELS = margin_of_mean(1, 1, len(SKILLS)) / margin_of_mean(
    1, 1
)  # so that all margins hold together


def figures_scene(ours: Study, usual: Study, rule: NamedRule | None, lang: str) -> DesignFigures:
    figures = _by_level(ours)
    cells = zip(_cells(ours, lang), _cells(usual, lang), strict=True)
    rows: list[DesignRow] = [
        {
            "name": say(f"design.{key}", lang),
            "meaning": say(f"design.{key}_meaning", lang, count=SHORT_MEMORY),
            "cells": [DesignCell(ours=one, usual=other) for one, other in zip(*both, strict=True)],
        }
        for key, both in zip((*_BY_LEVEL, "long_memory"), cells, strict=True)
    ]
    is_measuring = not (ours.is_done and usual.is_done)
    is_slow = ours.is_waiting or not is_measuring or (rule and not ours.games)
    return {
        "levels": [say(f"levels.{level}", lang) for level in SKILLS],
        "rows": rows,
        "verdict": _verdict(ours, figures, lang),
        "note": _note(ours, figures, lang),
        "measuredOn": _details(ours, figures, rule, lang) if figures else "",
        "askInMs": (_ASK_LATER_IN_MS if is_slow else _ASK_IN_MS) if is_measuring or ours.job else None,
    }


def _by_level(study: Study) -> dict[str, Figures]:
    samples = study.games.by_level if study.games else {}
    return {level: figures for level, sample in samples.items() if (figures := sample.figures())}


def _cells(study: Study, lang: str) -> list[list[str]]:
    """By row: a figure for each level, and last the one for memory."""

    def written(figure: Figure | None, key: str) -> str:
        if not figure:
            return _NONE
        scale = 1 if key == "turns" else 100
        value = (
            number(figure.value, lang, 1, trim=False) if scale == 1 else column_percent(figure.value, lang)
        )
        return f"{value} ± {number(max(scale * figure.margin, 0.1), lang, 1, trim=False)}"  # never none

    def cell(level: str, key: str) -> str:
        if level in figures:
            return written(getattr(figures[level], key), key)
        return _NONE if games and level not in games.by_level else _TO_COME

    games, figures = study.games, _by_level(study)
    memory = written(games.long_memory(), "long_memory") if games and games.has_long_memory else _TO_COME
    return [*([cell(level, key) for level in SKILLS] for key in _BY_LEVEL), [memory]]


def _verdict(study: Study, figures: dict[str, Figures], lang: str) -> str:
    shares = {
        level: Figure(each.first_player.value, each.first_player.margin * _FOR_THREE_LEVELS)
        for level, each in figures.items()
        if each.first_player
    }
    said = []
    if study.job:
        said.append(say("solver.progress", lang, share=percent(study.job.share, lang, 0)))
    elif isinstance(study.best_play, TilesError):
        said.append(study.best_play.text(lang))
    elif study.best_play:
        said.append(say("design.best_play", lang, first=column_percent(study.best_play[0], lang)))
        shares["exact"] = Figure(study.best_play[0], 0)
    if figures:
        from tiles_widget.simulation.fairness import fair_for_whom  # loads NumPy, as the games have done

        said.insert(0, fair_for_whom(shares, study.players, lang))
    return "\n".join(filter(None, said))


def _note(study: Study, figures: dict[str, Figures], lang: str) -> str:
    if not figures:
        return say("design.warming_up" if study.is_waiting else "design.measuring", lang)
    note = say("design.measured", lang, even=percent(1 / study.players, lang))
    if unfinished := sum(each.unfinished for each in figures.values()):
        share = unfinished / sum(each.games for each in figures.values())
        note += " " + say("design.unfinished", lang, share=percent(share, lang))
    if (sample := study.next_sample) and sample.is_slow:
        key = "design.warming_up" if study.is_waiting else "design.experts_play"
        return f"{say(key, lang, games=number(len(sample.records), lang))} {note}"
    return note


def _details(study: Study, figures: dict[str, Figures], rule: NamedRule | None, lang: str) -> str:
    from tiles_widget.simulation.captions import blind_spots_in_words
    from tiles_widget.simulation.fairness import who_played

    assert study.games
    lines = blind_spots_in_words((sample.series for sample in study.games.by_level.values()), lang)
    if rule and not rule.is_shipped:
        lines.append(say("design.rule_as_it_was", lang, name=rule.name, time=f"{study.measured_at:%H:%M:%S}"))
    for obstacle in study.games.obstacles:
        lines += obstacle.as_an_obstacle(lang)
    who = who_played({level: each.games for level, each in figures.items()}, lang)
    if not study.games.is_compiled:
        who += " " + say("levels.no_experts", lang)
    return "\n".join([*lines, f"{who} {measured_on(study.rules, study.measured_at, lang)}"])


def measured_on(rules: Rules, when: datetime, lang: str) -> str:
    from tiles_widget.simulation.captions import rules_in_words

    date = {"year": f"{when:%Y}", "month": f"{when:%m}", "day": f"{when:%d}", "time": f"{when:%H:%M:%S}"}
    return say("design.snapshot", lang, rules=rules_in_words(rules, lang), **date)
