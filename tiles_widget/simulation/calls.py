"""`simulate`, `compare`, `sweep` and `tournament`: each lists the variants to play, and names them."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

from collections.abc import Hashable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import fields, is_dataclass, replace
from functools import partial
from itertools import cycle, islice, permutations
from typing import Any

from tiles_widget.engine.playable import checked_rules
from tiles_widget.engine.ring import Board, board_parts
from tiles_widget.engine.rules import MAX_PLAYERS, OPTIONS, Rules
from tiles_widget.game.game import MAX_ROUNDS
from tiles_widget.game.seats import Bot
from tiles_widget.support.checks import listed, one_of, whole, yes_or_no
from tiles_widget.support.errors import BadArgument, shown

from .captions import bot_in_words, bot_name, line_up, rules_name, setting_in_words, told_apart
from .comparisons import Comparison, Tournament
from .labels import Contrast
from .results import Results
from .run import Run
from .variants import (
    BOARD_PARTS,
    Variant,
    as_key,
    changed,
    changes_of,
    checked_bots,
    differ_in_more_than_bots,
    play_variants,
)

MAX_VARIANTS = 100
MAX_BOTS = 8
MAX_SEATINGS = 120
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
    """Play many games between bots, and see who wins and how long it takes.

    Args:
        players: A list of 1 to 4 bots, in the order of their seats. A count stands for `Random()` bots.
        games: How many games to play. Left out, 100,000; but 1,000 where nothing can be
            compiled, as in a browser, and 500 with code of your own that cannot be. With an `Expert`, a
            hundredth of those.
        rules: The rules, if not the default ones.
        rounds: How many rounds make a game.
        seed: A number or a text. The same seed gives the same games. Left out, they are new each time.
        threads: How many of the computer's cores to use. Left out, all. It never changes the results.
        executor: A `concurrent.futures.Executor` to play the games on, such as that of a Dask cluster.
        max_moves: A game this long is stopped, and counts as unfinished. Left out, 2,000 for each round.
        lang: "en" or "pt-BR", for tables and plots. Left out, it is the one chosen with `set_language`.

    Returns:
        `Results`, which show as a table. If you interrupt the run, they have the games played so far.

    Example:
        >>> tw.simulate(2, games=1000, seed=1).win_rates
        (0.547, 0.453)
    """
    [run] = play_variants([Variant(players, rules, rounds)], games, seed, threads, executor, max_moves, lang)
    return Results(run)


def compare(
    variants: Mapping[Any, Any] | Iterable[Any],
    players: Players = 2,
    games: int | None = None,
    rules: Rules | None = None,
    *,
    levels: bool = True,
    rounds: int = 1,
    seed: int | str | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    max_moves: int | None = None,
    lang: str | None = None,
) -> Comparison:
    """Simulate several variants on the same deals, and set each against the first.

    Args:
        variants: A list of 2 to 100, or a dict of them by name. Each is a `Rules`, a `Board`, a list of bots,
            or a dict with any of "players", "rules", "rounds", the options of `Rules` and those of `Board`.
        players: The bots, for variants that name none. A count stands for that many `Random()` bots.
        games: How many games of each variant. Left out, 100,000; but 1,000 where nothing can be
            compiled, as in a browser, and 500 with code of your own that cannot be. With an `Expert`, a
            hundredth of those.
        rules: The rules, for variants that name none. Left out, they are the default ones.
        levels: Whether beginners, good players and experts play each variant too, which takes longer.
        rounds: How many rounds make a game.
        seed: A number or a text. The same seed gives the same games. Left out, they are new each time.
        threads: How many of the computer's cores to use. Left out, all. It never changes the results.
        executor: A `concurrent.futures.Executor` to play the games on, such as that of a Dask cluster.
        max_moves: A game this long is stopped, and counts as unfinished. Left out, 2,000 for each round.
        lang: "en" or "pt-BR", for tables and plots. Left out, it is the one chosen with `set_language`.

    Returns:
        A `Comparison`, which shows as a table of changes. `comparison[name]` is one variant's `Results`.

    Example:
        >>> variants = {"usual": tw.Rules(), "corners": tw.Rules(board="corners")}
        >>> comparison = tw.compare(variants, games=1000, seed=1)
        >>> comparison.win_rates["usual"], list(comparison.levels)
        ((0.547, 0.453), ['beginners', 'good', 'experts'])
    """
    given = variants.values() if isinstance(variants, Mapping) else variants
    all_changes = [changes_of(variant) for variant in listed("variants", given, 2, MAX_VARIANTS)]
    to_play = [changed(Variant(players, rules, rounds), changes) for changes in all_changes]
    levels = yes_or_no("levels", levels)
    play = partial(play_variants, threads=threads, executor=executor, max_moves=max_moves, lang=lang)
    runs = play(to_play, games, seed)
    if isinstance(variants, Mapping):
        comparison = Comparison(dict(zip(variants, runs, strict=True)), [str(name) for name in variants])
    else:
        names = told_apart([_name_of(*each, lang) for each in zip(all_changes, to_play, strict=True)])
        contrast = Contrast(to_play, lang)
        by_name: dict[Hashable, Run] = dict(zip(names, runs, strict=True))
        comparison = Comparison(by_name, contrast.labels(to_play), shared=contrast.shared_rules())
    if levels and differ_in_more_than_bots(to_play) and not runs[0].interruption():
        comparison.skills.play(play, comparison)
    return comparison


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
    """Simulate each value of one option on the same deals, and set it against the value before.

    Args:
        option: An option of `Rules`, "players", "rounds", the first bot's "memory" or "goal", or the
            board's "length", "yellow" (each value is a list of spaces), "chips" or "jumps".
        values: From 2 to 100 values for it, such as `[1, 2, 3]` or `range(6)`.
        players: A list of bots, or a count of `Random()` bots. In a sweep of "players" they repeat to fill
            the seats.
        games: How many games for each value. Left out, 100,000; but 1,000 where nothing can be
            compiled, as in a browser, and 500 with code of your own that cannot be. With an `Expert`, a
            hundredth of those.
        rules: The rest of the rules, if not the default ones.
        rounds: How many rounds make a game.
        seed: A number or a text. The same seed gives the same games. Left out, they are new each time.
        threads: How many of the computer's cores to use. Left out, all. It never changes the results.
        executor: A `concurrent.futures.Executor` to play the games on, such as that of a Dask cluster.
        max_moves: A game this long is stopped, and counts as unfinished. Left out, 2,000 for each round.
        lang: "en" or "pt-BR", for tables and plots. Left out, it is the one chosen with `set_language`.

    Returns:
        A `Comparison`, which shows as a table of changes. `comparison[value]` is one value's `Results`.

    Example:
        >>> tw.sweep("reshuffle_after", [1, 2, 3], games=1000, seed=1)[3].win_rates
        (0.547, 0.453)
    """
    bots = checked_bots(players)
    if not isinstance(rules, Rules):
        rules = checked_rules(rules, 1)
    option = one_of("option", option, [*OPTIONS, *BOARD_PARTS, "players", "rounds", "memory", "goal"])
    by_value: dict[Hashable, Variant] = {}
    for given in listed("values", values, 2, MAX_VARIANTS):
        value, variant = _varied(Variant(bots, rules, rounds), option, given)
        if value in by_value:
            raise BadArgument("simulation.value_twice", value=shown(value))
        by_value[value] = variant
    to_play = list(by_value.values())
    runs = play_variants(to_play, games, seed, threads, executor, max_moves, lang)
    contrast = Contrast(to_play, lang)
    if option in BOARD_PARTS:
        labels = [setting_in_words(option, board_parts(each.rules.ring)[option], lang) for each in to_play]
    elif any(isinstance(value, Board) for value in by_value):
        labels = contrast.labels(to_play)
    else:
        labels = told_apart([setting_in_words(option, value, lang) for value in by_value])
    return Comparison(dict(zip(by_value, runs, strict=True)), labels, option, contrast.shared_rules())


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
    """Rank some bots, by letting every group of them play in every order of seats.

    Args:
        bots: A list of 2 to 8 bots, or a dict of them by name.
        games: How many games for each seating. Left out, 100,000; but 1,000 where nothing can be
            compiled, as in a browser, and 500 with code of your own that cannot be. With an `Expert`, a
            hundredth of those.
        rules: The rules, if not the default ones.
        seats: How many bots play in each game, from 2 to 4.
        rounds: How many rounds make a game.
        seed: A number or a text. The same seed gives the same games. Left out, they are new each time.
        threads: How many of the computer's cores to use. Left out, all. It never changes the results.
        executor: A `concurrent.futures.Executor` to play the games on, such as that of a Dask cluster.
        max_moves: A game this long is stopped, and counts as unfinished. Left out, 2,000 for each round.
        lang: "en" or "pt-BR", for tables and plots. Left out, it is the one chosen with `set_language`.

    Returns:
        A `Tournament`, which shows as a ranking.

    Example:
        >>> list(tw.tournament([tw.bots.Random(), tw.bots.Greedy()], games=100, seed=1).win_rates)
        ['Greedy()', 'Random()']
    """
    entrants = listed("bots", bots.values() if isinstance(bots, Mapping) else bots, 2, MAX_BOTS)
    if isinstance(bots, Mapping):
        names = told_apart([str(name) for name in bots])
    else:
        names = told_apart([bot_name(bot) for bot in entrants])
    by_name = dict(zip(names, entrants, strict=True))
    seats = whole("seats", seats, 2, min(MAX_PLAYERS, len(names)))
    # Every order, not just every rotation: with three seats or more, it matters whom a bot follows.
    seatings = list(permutations(names, seats))
    if len(seatings) > MAX_SEATINGS:
        raise BadArgument(
            "simulation.seatings", bots=len(names), seats=seats, count=len(seatings), most=MAX_SEATINGS
        )
    to_play = [Variant([by_name[name] for name in seating], rules, rounds) for seating in seatings]
    runs = play_variants(to_play, games, seed, threads, executor, max_moves, lang)
    labels = names if isinstance(bots, Mapping) else told_apart([bot_in_words(bot, lang) for bot in entrants])
    return Tournament(names, dict(zip(seatings, runs, strict=True)), labels)


def _varied(usual: Variant, option: str, value: Any) -> tuple[Hashable, Variant]:
    """One value of a sweep in its checked form, and the variant that has it."""
    if option in OPTIONS:
        rules = usual.rules.replace(**{option: value})
        return getattr(rules, option), usual._replace(rules=rules)
    if option in BOARD_PARTS:
        variant = changed(usual, {option: value})
        return as_key(board_parts(variant.rules.ring)[option]), variant
    if option == "rounds":
        rounds = whole("rounds", value, 1, MAX_ROUNDS)
        return rounds, usual._replace(rounds=rounds)
    if option == "players":
        seats = whole("players", value, 1, MAX_PLAYERS)
        return seats, usual._replace(players=list(islice(cycle(usual.players), seats)))
    first, *others = usual.players
    if not _has_setting(first, option):
        raise BadArgument("simulation.no_setting", option=option, bot=bot_name(first))
    bot = replace(first, **{option: value})
    return getattr(bot, option), usual._replace(players=[bot, *others])


def _has_setting(bot: object, name: str) -> bool:
    return is_dataclass(bot) and any(field.name == name for field in fields(bot))


def _name_of(changes: dict[str, Any], variant: Variant, lang: str | None) -> str:
    """The key of a variant in a list. Programs look it up, so unlike its label it is always spelt in full."""
    parts = []
    if "players" in changes:
        parts.append(line_up(variant.players))
    if "rounds" in changes:
        parts.append(f"rounds={changes['rounds']}")
    if isinstance(changes.get("rules"), Rules) or changes.keys() - set(Variant._fields):
        parts.append(rules_name(variant.rules, lang))
    return " · ".join(parts) or "–"
