"""A game as a run of trials: how often something happened, and how often it was expected to."""

import hashlib
from fractions import Fraction
from typing import Any

from tiles_widget.classroom.codes import ClassCode
from tiles_widget.engine.rules import LARGEST_TILE
from tiles_widget.game.game import Game, as_played
from tiles_widget.probability.tiles.landings import landing, landing_odds
from tiles_widget.probability.trials.seeded import Trials
from tiles_widget.support.checks import as_whole
from tiles_widget.support.errors import BadArgument, shown

from .real_trials import RealTrials

MAX_MOVES = 2000
SHORT_ID_LENGTH = 6  # a code carries only the start of a question's id
MOVES_THAT_IDENTIFY = 10


def checked_count(count: Any) -> str | int:
    if isinstance(count, str) and count in ("yellow", "chip"):
        return str(count)
    if (number := as_whole(count)) and abs(number) <= LARGEST_TILE:
        return number
    raise BadArgument("pool.count", value=shown(count))


def fingerprint(thing: object, digits: int) -> str:
    return hashlib.sha256(repr(thing).encode()).hexdigest()[:digits]


def game_code(game: Game, count: str | int) -> ClassCode:
    """Each move is a trial. Its exact chance is that of the cap which was lifted, given all seen before."""
    game = as_played(game)
    with game.lock:
        steps = [step for step in range(1, game.last_step + 1) if game.at(step).number]
        if not 0 < len(steps) <= MAX_MOVES:
            raise BadArgument("pool.moves", moves=len(steps), most=MAX_MOVES)
        outcomes = [_move(game, step, count) for step in steps]
        # A code of an earlier release knows its game only by what everyone saw of its opening.
        opening = [(game.at(step).action, game.at(step).number) for step in steps[:MOVES_THAT_IDENTIFY]]
    hits, expected = (sum(column, Fraction(0)) for column in zip(*outcomes, strict=True))
    question = fingerprint((game.rules, count), 6)
    return ClassCode("game", question, fingerprint(opening, 8), len(steps), hits, expected / len(steps))


def moves_of(game: Game) -> tuple[object, ...]:
    """Its seed and its steps. They begin with those of any earlier save of the same game, and of no other."""
    game = as_played(game)
    with game.lock:
        return (
            game.seed,
            *((game.at(step).action, game.at(step).number) for step in range(1, game.last_step + 1)),
        )


def _move(game: Game, step: int, count: str | int) -> tuple[bool, Fraction]:
    record, seen = game.at(step), game.observation(step=step - 1)
    slot = str(record.action)
    numbers = seen.belief()[slot]
    if isinstance(count, int):
        return record.number == count, numbers[count]
    landed, odds = landing(seen, record.state), landing_odds(seen, slot, numbers)
    return (landed.yellow, odds.yellow) if count == "yellow" else (landed.chip, odds.chip)


def trials_code(trials: Trials, real: RealTrials, *, is_seeded: bool) -> ClassCode:
    if trials.exact is None:
        raise BadArgument("experiment.no_code")
    question = trials.question_id[:SHORT_ID_LENGTH]
    # Equal seeds give the very same trials, which must count once.
    run, is_chance = fingerprint(trials.origin, 8), trials.question.kind == "p"
    count, total = trials.count, trials.total
    if real.count:
        # A correction may leave fewer trials, so it must not pass for an earlier stage of the same run.
        run = fingerprint((trials.origin, real.state()), 8)
        # Then a seed's trials would count again for each student, so they are left out.
        count, total = (real.count, real.hits) if is_seeded else (count + real.count, total + real.hits)
    return ClassCode("trials", question, run, count, Fraction(total), Fraction(trials.exact), is_chance)
