"""`search`: it checks the candidates, and sets them to compete."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

from collections.abc import Callable, Hashable, Iterable, Mapping
from concurrent.futures import Executor
from functools import partial
from itertools import islice
from typing import Any

from tiles_widget.engine import chance
from tiles_widget.engine.playable import checked_rules
from tiles_widget.engine.rules import Rules
from tiles_widget.support.checks import is_list, whole, yes_or_no
from tiles_widget.support.errors import BadArgument, TilesError, WrongType, shown
from tiles_widget.support.languages import optional_language
from tiles_widget.support.notebook import IN_BROWSER

from .calls import Players
from .elimination import Candidate, Elimination
from .goals import checked_goal
from .results import Results
from .run import Run
from .search_results import Search
from .variants import (
    MAX_GAMES,
    Variant,
    changed,
    changes_of,
    checked_bots,
    differ_in_more_than_bots,
    play_variants,
)

MAX_CANDIDATES = 200 if IN_BROWSER else 10_000
MAX_TOP = 20


def search(
    candidates: Mapping[Any, Any] | Iterable[Any],
    players: Players = 2,
    goal: str | float | Callable[[Results], float] = "fair",
    games: int | None = None,
    rules: Rules | None = None,
    *,
    top: int = 5,
    levels: bool = True,
    rounds: int = 1,
    seed: int | str | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    max_moves: int | None = None,
    lang: str | None = None,
) -> Search:
    """Find the best of many boards or rules. Poor ones are dropped early, and the winners play afresh.

    Args:
        candidates: Up to 10,000 (200 in a browser), as a list, a generator or a dict by name. Each is a
            `Rules`, a `Board`, a dict of options such as `{"tiles": (1, 2, 4)}`, or a list of bots.
        players: The bots, for candidates that name none. A count stands for that many `Random()` bots.
        goal: "fair" for equal win rates, "short" or "long" games, many "comebacks" or "lead_changes", a
            number of turns, or your own function of a candidate's `Results`, where larger is better.
        games: How many fresh games each winner plays. More makes the whole search more careful. Left out,
            100,000; but 400 where the games cannot be compiled, as in a browser. With an `Expert`, a
            hundredth of those.
        rules: The rules that a board or a dict of options changes, if not the default ones.
        top: How many winners to show, from 1 to 20.
        levels: Whether beginners, good players and experts play the winners too, which takes longer.
        rounds: How many rounds make a game.
        seed: A number or a text. The same seed gives the same search. Left out, it is new each time.
        threads: How many of the computer's cores to use. Left out, all. It never changes the results.
        executor: A `concurrent.futures.Executor` to play the games on, such as that of a Dask cluster.
        max_moves: A game this long is stopped, and counts as unfinished. Left out, 2,000 for each round.
        lang: "en" or "pt-BR", for tables and plots. Left out, it is the one chosen with `set_language`.

    Returns:
        A `Search`, which shows as a table, and whose `best` is the winner. If you interrupt it, it has the
        leaders so far.

    Example:
        >>> boards = [tw.Board(length) for length in range(8, 44, 4)]
        >>> tw.search(boards, goal=50, games=1000, seed=1).best.length
        28
    """
    sought = checked_goal(goal)
    top, levels = whole("top", top, 1, MAX_TOP), yes_or_no("levels", levels)
    games = None if games is None else whole("games", games, 1, MAX_GAMES // top)
    seed, lang = chance.checked_seed(seed), optional_language(lang)
    usual = Variant(
        checked_bots(players), rules if isinstance(rules, Rules) else checked_rules(rules, 1), rounds
    )
    entered = [_entered(name, given, usual) for name, given in _by_name(candidates).items()]

    play = partial(play_variants, threads=threads, executor=executor, max_moves=max_moves, lang=lang)
    elimination = Elimination(entered, sought, top, play, seed, lang)
    winners = elimination.winners(games)
    found = Search(elimination, winners, named=isinstance(candidates, Mapping))
    is_about_rules = len(entered) == 1 or differ_in_more_than_bots([each.variant for each in entered])
    if (
        levels
        and is_about_rules
        and not (elimination.stopped or any(map(Run.interruption, winners.values())))
    ):
        found.skills.play(play, found)
    return found


def _by_name(candidates: Any) -> dict[Hashable, Any]:
    by_name: dict[Hashable, Any] = {}
    if isinstance(candidates, Mapping):
        by_name.update(candidates)
    elif is_list(candidates):
        try:
            by_name.update(enumerate(islice(candidates, MAX_CANDIDATES + 1)))
        except TilesError as error:  # a generator cannot go on after it, so the rest would be lost
            raise BadArgument("search.generator", count=len(by_name) + 1, cause=error) from error
    else:
        raise WrongType("errors.list", name="candidates", value=shown(candidates))
    if not by_name:
        raise BadArgument("search.no_candidates")
    if len(by_name) > MAX_CANDIDATES:
        raise BadArgument("search.too_many", most=MAX_CANDIDATES)
    return by_name


def _entered(name: Hashable, given: Any, usual: Variant) -> Candidate:
    """A candidate in no known form is a slip that stops the search. Rules that cannot work do not."""
    changes = changes_of(given)
    try:
        return Candidate(name, given, changed(usual, changes))
    except TilesError as error:
        return Candidate(name, given, usual, cause=error)
