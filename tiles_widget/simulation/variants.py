"""Variants: the forms in which one may be written, and the checks and defaults with which they are played."""

import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import Any, NamedTuple

from tiles_widget.bots import Random
from tiles_widget.engine import chance
from tiles_widget.engine.playable import checked_rules
from tiles_widget.engine.ring import Board, board_parts
from tiles_widget.engine.rules import OPTIONS, Rules
from tiles_widget.game.game import MAX_ROUNDS
from tiles_widget.game.seats import Bot, checked_players
from tiles_widget.support.checks import is_list, one_of, whole
from tiles_widget.support.errors import BadArgument, WrongType, shown
from tiles_widget.support.languages import optional_language

from .compiler import check_up_to_date
from .run import Run
from .runner import play_all
from .series import Series

BOARD_PARTS = tuple(board_parts(Board()))
MAX_GAMES = 50_000_000
MAX_THREADS = 256
MAX_MOVES = 30_000  # a move can take three steps, and any game must fit in a `Game` to be opened
_MOVES_A_ROUND = 2_000
_LONGEST_SEED = chance.MAX_SEED_LENGTH - len(f"#{MAX_GAMES}")
# Games when none are asked for.
_GAMES_COMPILED = 100_000
_GAMES_INTERPRETED = 1_000
_GAMES_OWN_CODE = 500
EXPERTS_SHARE = 100  # where an `Expert` plays, so many times fewer
WORTH_COMPILING = 2_000  # fewer games with the user's code are over sooner than it would compile


class Variant(NamedTuple):
    """What may differ between the series of one call, as it was given."""

    players: Any
    rules: Any
    rounds: Any


Play = Callable[[Sequence[Variant], int, int | str], list[Run]]  # variants, games and a seed


def play_variants(
    variants: Sequence[Variant],
    games: Any,
    seed: Any,
    threads: Any = None,
    executor: Any = None,
    max_moves: Any = None,
    lang: Any = None,
) -> list[Run]:
    """Check what was asked, and play so many games of each variant."""
    seed = chance.checked_seed(seed)
    lang = optional_language(lang)
    if len(str(seed)) > _LONGEST_SEED:
        raise BadArgument("errors.seed", value=shown(seed), most=_LONGEST_SEED)
    if executor is not None and not isinstance(executor, Executor):
        raise WrongType("simulation.executor", value=shown(executor))
    threads = _cores() if threads is None else whole("threads", threads, 1, MAX_THREADS)
    all_series = [series_of(variant, seed, max_moves, lang).translated() for variant in variants]

    cut_down = False
    if games is None:
        games = _usual_games(all_series)
        cut_down = games < _GAMES_COMPILED
        if any(series.has_expert for series in all_series):
            games //= EXPERTS_SHARE
    games = whole("games", games, 1, MAX_GAMES // len(all_series))
    waiting = [series for series in all_series if series.awaits_compiling]
    if games * len(waiting) < WORTH_COMPILING and not any(series.has_expert for series in waiting):
        all_series = [replace(each, programs=()) if each.awaits_compiling else each for each in all_series]

    all_played = zip(all_series, play_all(all_series, games, threads, executor), strict=True)
    return [
        Run(series, played, games, cut_down, series.compiled, series.has_compiler)
        for series, played in all_played
    ]


def differ_in_more_than_bots(variants: Sequence[Variant]) -> bool:
    first = variants[0]
    return any((len(v.players), *v[1:]) != (len(first.players), *first[1:]) for v in variants)


def checked_bots(players: Any) -> tuple[Bot, ...]:
    """A count stands for that many random bots."""
    seated = checked_players(players)
    if not is_list(players):
        return (Random(),) * len(seated)
    bots = []
    for player in seated:
        if not callable(player):
            raise WrongType("simulation.needs_bots", value=shown(player))
        bots.append(player)
    return tuple(bots)


def series_of(variant: Variant, seed: int | str, max_moves: Any = None, lang: str | None = None) -> Series:
    bots = checked_bots(variant.players)
    rounds = whole("rounds", variant.rounds, 1, MAX_ROUNDS)
    if max_moves is None:
        max_moves = min(_MOVES_A_ROUND * rounds, MAX_MOVES)
    max_moves = whole("max_moves", max_moves, 1, MAX_MOVES)
    series = Series(bots, checked_rules(variant.rules, len(bots)), rounds, max_moves, seed, lang)
    for own_code in series.own_code:
        check_up_to_date(own_code)
    return series


def _usual_games(all_series: Sequence[Series]) -> int:
    if any(series.own_code and not series.compiled for series in all_series):
        return _GAMES_OWN_CODE
    return _GAMES_COMPILED if all(series.compiled for series in all_series) else _GAMES_INTERPRETED


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def as_key(value: Any) -> Any:
    """A part of a board in a form that can name a variant, whatever the order of its items."""
    if isinstance(value, Mapping):
        return tuple(sorted(value.items()))
    return tuple(sorted(value)) if is_list(value) else value


def changes_of(variant: Any) -> dict[str, Any]:
    """Any form of a variant, as the fields of `Variant`, the options and the parts of a board it sets."""
    if isinstance(variant, Rules):
        return {"rules": variant}
    if isinstance(variant, Board):
        return {"board": variant}
    if isinstance(variant, Mapping):
        known = [*Variant._fields, *OPTIONS, *BOARD_PARTS]
        return {one_of("variants", key, known): value for key, value in variant.items()}
    if is_list(variant):
        return {"players": checked_bots(variant)}
    raise WrongType("simulation.variant_kind", value=shown(variant))


def changed(usual: Variant, changes: Mapping[str, Any]) -> Variant:
    """The usual variant with these changes. Rules that cannot work are refused here."""
    variant = usual._replace(**{name: changes[name] for name in Variant._fields if name in changes})
    rules = variant.rules if isinstance(variant.rules, Rules) else checked_rules(variant.rules, 1)
    options = {name: value for name, value in changes.items() if name in OPTIONS}
    if parts := {name: value for name, value in changes.items() if name in BOARD_PARTS}:
        board = options.get("board", rules.board)
        options["board"] = _rebuilt(board if isinstance(board, Board) else Rules(board=board).ring, parts)
    return Variant(
        checked_bots(variant.players), rules.replace(**options) if options else rules, variant.rounds
    )


def _rebuilt(board: Board, parts: Mapping[str, Any]) -> Board:
    kept = board_parts(board)
    if "length" in parts:
        kept |= _fitted(board, Board(parts["length"]))
    return Board(**{**kept, **parts})


def _fitted(board: Board, plain: Board) -> dict[str, Any]:
    """A board's yellow spaces and chips, on a ring as long as `plain`."""
    if board.yellow == Board(board.length).yellow:  # the usual pattern goes on round the new ring
        yellow = list(plain.yellow)
    else:
        yellow = [space for space in board.yellow if space < plain.length]
    chips, side = board.chips, board.length // 4
    if all(distance % side == 0 for distance in chips.values()):  # chips on the corners stay on them
        chips = {digit: distance // side * (plain.length // 4) for digit, distance in chips.items()}
    return {"yellow": yellow, "chips": chips}
