"""The four questions that can be put to the simulator, and the checks on their arguments."""

import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import fields, is_dataclass, replace
from itertools import permutations
from typing import Any

from tiles_widget.bots import Random
from tiles_widget.engine import chance
from tiles_widget.engine.playable import checked_rules
from tiles_widget.engine.rules import MAX_PLAYERS, Rules
from tiles_widget.game.game import MAX_ROUNDS
from tiles_widget.game.seats import Bot, checked_players
from tiles_widget.support.checks import listed, one_of, whole
from tiles_widget.support.errors import BadArgument, WrongType, code_name, shown
from tiles_widget.support.languages import checked_language

from .comparisons import Comparison, Tournament
from .report import bot_name, line_up
from .results import Results, rules_name
from .runner import play_all
from .series import Series

MAX_GAMES, MAX_VARIANTS, MAX_BOTS, MAX_SEATINGS, MAX_THREADS = 50_000_000, 100, 8, 120, 256
# A move can take three steps, and any game must fit in a `Game` to be opened.
MAX_MOVES, _MOVES_A_ROUND = 30_000, 2_000
_LONGEST_SEED = chance.MAX_SEED_LENGTH - len(f"#{MAX_GAMES}")
# Games when none are asked for: compiled, built-in bots with no compiler, and code from cells.
_GAMES_COMPILED, _GAMES_INTERPRETED, _GAMES_OWN_CODE = 100_000, 1_000, 500
_SETTINGS = ("players", "rules", "rounds")
Players = int | Sequence[Bot]


def simulate(
    players: Players = 2,
    games: int | None = None,
    rules: Rules | None = None,
    *,
    rounds: int = 1,
    seed: int | str | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    max_moves: int | None = None,
    lang: str | None = None,
) -> Results:
    """Play many games between bots. A count of players stands for that many `Random()` bots.

    `games` is 100,000 if left out, or fewer where they cannot be compiled. A seed gives the same results on
    any number of `threads` and on any `executor`. A game that reaches `max_moves` counts as unfinished.

    >>> simulate(2, games=1000, seed=1).win_rates
    (0.547, 0.453)
    """
    setting = {"players": players, "rules": rules, "rounds": rounds}
    return _play([setting], games, seed, threads, executor, max_moves, lang)[0]


def compare(
    variants: Mapping[Any, Any] | Iterable[Any],
    players: Players = 2,
    games: int | None = None,
    rules: Rules | None = None,
    *,
    rounds: int = 1,
    seed: int | str | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    max_moves: int | None = None,
    lang: str | None = None,
) -> Comparison:
    """Simulate each variant, and set it against the first. The other arguments are as for `simulate`.

    `variants` is a list, or a dict by name. Each is a `Rules`, a list of bots, or a dict with any of
    "players", "rules" and "rounds".
    """
    given = listed(
        "variants", variants.values() if isinstance(variants, Mapping) else variants, 2, MAX_VARIANTS
    )
    changes = [_changes_of(variant) for variant in given]
    names = list(variants) if isinstance(variants, Mapping) else _apart([_name_of(c, lang) for c in changes])
    settings = [{"players": players, "rules": rules, "rounds": rounds} | change for change in changes]
    results = _play(settings, games, seed, threads, executor, max_moves, lang)
    return Comparison(dict(zip(names, results, strict=True)), list(map(str, names)))


def sweep(
    option: str,
    values: Iterable[Any],
    players: Players = 2,
    games: int | None = None,
    rules: Rules | None = None,
    *,
    rounds: int = 1,
    seed: int | str | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    max_moves: int | None = None,
    lang: str | None = None,
) -> Comparison:
    """Simulate each value of one option, and set it against the one before. The rest is as for `simulate`.

    `option` is an option of `Rules`, "players", "rounds", or the first bot's "memory" or "goal".
    """
    bots, rules = _checked_bots(players), rules if isinstance(rules, Rules) else checked_rules(rules, 1)
    options = [field.name for field in fields(Rules)]
    one_of("option", option, [*options, "players", "rounds", "memory", "goal"])
    settings: dict[Hashable, dict[str, Any]] = {}
    for value in listed("values", values, 2, MAX_VARIANTS):
        change: dict[str, Any] = {option: value}
        if option in options:
            change = {"rules": rules.replace(**change)}
            value = getattr(change["rules"], option)
        elif option == "rounds":
            value = whole("rounds", value, 1, MAX_ROUNDS)
        elif option == "players":
            value = whole("players", value, 1, MAX_PLAYERS)
            change = {"players": (bots * MAX_PLAYERS)[:value]}
        elif is_dataclass(bots[0]) and option in (field.name for field in fields(bots[0])):
            change = {"players": (replace(bots[0], **change), *bots[1:])}
            value = getattr(change["players"][0], option)
        else:
            raise BadArgument("simulation.no_setting", option=option, bot=bot_name(bots[0]))
        if value in settings:
            raise BadArgument("simulation.value_twice", value=shown(value))
        settings[value] = {"players": bots, "rules": rules, "rounds": rounds} | change
    results = _play(list(settings.values()), games, seed, threads, executor, max_moves, lang)
    labels = [f"{option}={code_name(value) if callable(value) else repr(value)}" for value in settings]
    return Comparison(dict(zip(settings, results, strict=True)), labels, swept=option)


def tournament(
    bots: Mapping[str, Bot] | Iterable[Bot],
    games: int | None = None,
    rules: Rules | None = None,
    *,
    seats: int = 2,
    rounds: int = 1,
    seed: int | str | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    max_moves: int | None = None,
    lang: str | None = None,
) -> Tournament:
    """Seat every group of `seats` bots in every order, for `games` games each, and rank them.

    `bots` is a list, or a dict by name. The other arguments are as for `simulate`.
    """
    entrants = listed("bots", bots.values() if isinstance(bots, Mapping) else bots, 2, MAX_BOTS)
    names = _apart(
        [str(name) for name in bots] if isinstance(bots, Mapping) else list(map(bot_name, entrants))
    )
    by_name = dict(zip(names, entrants, strict=True))
    seats = whole("seats", seats, 2, min(MAX_PLAYERS, len(names)))
    # Every order, not just every rotation: with three seats or more, it matters whom a bot follows.
    seatings = list(permutations(names, seats))
    if len(seatings) > MAX_SEATINGS:
        raise BadArgument(
            "simulation.seatings", bots=len(names), seats=seats, count=len(seatings), most=MAX_SEATINGS
        )
    settings = [
        {"players": [by_name[n] for n in seating], "rules": rules, "rounds": rounds} for seating in seatings
    ]
    results = _play(settings, games, seed, threads, executor, max_moves, lang)
    return Tournament(names, dict(zip(seatings, results, strict=True)))


def _play(
    settings: list[dict[str, Any]],
    games: Any,
    seed: Any,
    threads: Any,
    executor: Any,
    max_moves: Any,
    lang: Any,
) -> list[Results]:
    seed, lang = chance.checked_seed(seed), None if lang is None else checked_language(lang)
    if len(str(seed)) > _LONGEST_SEED:
        raise BadArgument("errors.seed", value=shown(seed), most=_LONGEST_SEED)
    if executor is not None and not isinstance(executor, Executor):
        raise WrongType("simulation.executor", value=shown(executor))
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    threads = cores if threads is None else whole("threads", threads, 1, MAX_THREADS)
    all_series = []
    for setting in settings:
        bots, rounds = _checked_bots(setting["players"]), whole("rounds", setting["rounds"], 1, MAX_ROUNDS)
        limit = min(_MOVES_A_ROUND * rounds, MAX_MOVES) if max_moves is None else max_moves
        limit = whole("max_moves", limit, 1, MAX_MOVES)
        all_series.append(Series(bots, checked_rules(setting["rules"], len(bots)), rounds, limit, seed, lang))
    cut_down = games is None and not all(series.compiled for series in all_series)
    if games is None:
        slow = _GAMES_OWN_CODE if any(series.own_code for series in all_series) else _GAMES_INTERPRETED
        games = slow if cut_down else _GAMES_COMPILED
    # 1e6 is a natural way to write a million.
    games = int(games) if isinstance(games, float) and games.is_integer() else games
    games = whole("games", games, 1, MAX_GAMES // len(all_series))
    played = zip(all_series, play_all(all_series, games, threads, executor), strict=True)
    return [Results(series, records, games, cut_down) for series, records in played]


def _checked_bots(players: Any) -> tuple[Bot, ...]:
    seated = checked_players(players)
    if not isinstance(players, Iterable):
        return (Random(),) * len(seated)
    if people := [player for player in seated if not callable(player)]:
        raise WrongType("simulation.needs_bots", value=shown(people[0]))
    return tuple(player for player in seated if callable(player))


def _changes_of(variant: Any) -> dict[str, Any]:
    if isinstance(variant, Rules):
        return {"rules": variant}
    if isinstance(variant, Mapping):
        return {one_of("variants", key, _SETTINGS): value for key, value in variant.items()}
    if isinstance(variant, list | tuple):
        return {"players": variant}
    raise WrongType("simulation.variant_kind", value=shown(variant))


def _name_of(changes: dict[str, Any], lang: str | None) -> str:
    parts = [line_up(_checked_bots(changes["players"]))] if "players" in changes else []
    parts += [f"rounds={changes['rounds']}"] if "rounds" in changes else []
    if isinstance(rules := changes.get("rules"), Rules):
        parts.append(rules_name(rules, lang))
    return " · ".join(parts) or "–"


def _apart(names: list[str]) -> list[str]:
    """If any names are equal, all get their place in the list, counted from 1."""
    return names if len(set(names)) == len(names) else [f"{name} #{at + 1}" for at, name in enumerate(names)]
