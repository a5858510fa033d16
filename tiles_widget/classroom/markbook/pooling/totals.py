"""The results of a class on one question, with each piece of work counted once."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tiles_widget.classroom.experiments.game_trials import MOVES_THAT_IDENTIFY
from tiles_widget.classroom.markbook.counting import which_count
from tiles_widget.classroom.markbook.csv_files import csv_bytes
from tiles_widget.classroom.markbook.entries import Entry
from tiles_widget.classroom.markbook.tally import in_language
from tiles_widget.support.names import folded, spelling
from tiles_widget.text import Phrase, say

from .results import Contribution, Result, Student, Topic

_PLACES_WITH_NO_NAME = ("pool.line", "sources.row", "sources.item")
_DOUBTS = ("pool.same_guessed_name", "pool.perhaps_early")


class Problem(NamedTuple):
    entry: Entry
    name: str
    fault: Phrase

    def text(self, lang: str, with_names: bool) -> str:
        """A file's name may be a student's, and so may whatever a cause quotes."""
        where, fault = self.entry.where, self.fault
        if with_names:
            key = "pool.problem" if self.name else "pool.nameless_problem"
            return say(key, lang, name=self.name, where=where, fault=fault)
        if fault.key in _DOUBTS:
            fault = Phrase("pool.doubt_unnamed")
        elif fault.fields:
            is_repeat = "where" in fault.fields
            fault = Phrase("pool.repeated_unnamed" if is_repeat else "pool.cause_unnamed")
        place = where if where.key in _PLACES_WITH_NO_NAME else Phrase("pool.a_file")
        return say("pool.problem_unnamed", lang, where=place, fault=fault)


@dataclass(frozen=True)
class ClassResults:
    """`problems` did not count. `doubts` did, but the teacher should look at them."""

    counted: Sequence[Result]
    problems: Sequence[Problem]
    doubts: Sequence[Problem]

    @property
    def students(self) -> tuple[Student, ...]:
        return tuple(each.figures for each in self.counted)

    @property
    def whole(self) -> Student | None:
        """The class as one student. In games each move has its own chance, so `exact` is their mean."""
        numbers = [student for student in self.students if student.total is not None]
        if not numbers:
            return None
        trials = sum(student.trials for student in numbers)
        total = sum((student.total for student in numbers if student.total), Fraction(0))
        expected = [student.exact * student.trials for student in numbers if student.exact is not None]
        exact = sum(expected, Fraction(0)) / trials if len(expected) == len(numbers) else None
        real = sum(student.real_trials for student in numbers)
        return numbers[0]._replace(
            name="", trials=trials, total=total, frequency=total / trials, exact=exact, real_trials=real
        )

    @property
    def has_guesses(self) -> bool:
        return any(each.figures.kind == "prediction" for each in self.counted)

    def csv(self, lang: str) -> bytes:
        """Fractions go as decimals, or Excel would read 1/4 as a date."""
        whole, has_guesses = self.whole, self.has_guesses
        columns = (
            ("guess", "correct", "class_mean") if has_guesses else ("trials", "total", "frequency", "class")
        )
        rows: list[Sequence[object]] = [
            [say(f"pool.column_{column}", lang) for column in ("name", *columns, "exact")]
        ]
        for student in self.students:
            own: Sequence[object] = (student.trials, student.total, student.frequency)
            if has_guesses:
                guess = in_language(student.answer, lang) if student.total is None else student.total
                own = (guess, student.correct)
            rows.append([student.name, *own, whole.frequency if whole else None, student.exact])
        return csv_bytes(rows, lang)


def by_topic(contributions: Sequence[Contribution]) -> dict[Topic, list[Result]]:
    """The results by what they answer, the commonest first. Copies of the same work have one vote."""
    votes: dict[Topic, dict[object, Result]] = defaultdict(dict)
    for result in (result for each in contributions for result in each.results):
        is_one_run = result.figures.run and result.figures.kind != "game"
        votes[result.subject].setdefault(result.figures.run if is_one_run else result.entry, result)
    return {topic: list(votes[topic].values()) for topic in sorted(votes, key=lambda each: -len(votes[each]))}


def pooled(contributions: Sequence[Contribution], topic: Topic | None) -> ClassResults:
    """Count the work on one topic, and say why each other entry is left out."""
    kind = topic[0] if topic else ""
    results, problems = [], []
    for entry, name, on_any_topic, faults in contributions:
        own = [each for each in on_any_topic if each.subject == topic]
        results += own
        if not own or (faults and kind == "game"):  # a journal may have one game that counts, and one not
            absent = Phrase("pool.not_in_journal" if entry.is_journal else "pool.mismatched")
            problems.append(Problem(entry, name, faults[0] if faults else absent))
    results, chatter = _without_chatter(results)
    counted, repeats = _without_repeats(results)
    problems += chatter + repeats
    if kind != "game":  # a student may play any number of those
        counted, others = _one_for_each_student(counted, as_predictions=kind == "prediction")
        problems += others
    doubts = _early_games(counted) if kind == "game" else _namesakes(counted)
    return ClassResults(counted, sorted(problems, key=lambda problem: problem.entry.place), list(doubts))


def _problem(result: Result, key: str, other: Result) -> Problem:
    cause = Phrase(key, name=other.figures.name, where=other.entry.where)
    return Problem(result.entry, result.owner.name, cause)


def _without_chatter(results: Sequence[Result]) -> tuple[list[Result], list[Problem]]:
    """Whatever else a student types in a chat, her own code or journal is her answer."""
    handed_in = {
        folded(name): result
        for result in results
        if not result.entry.is_typed
        for name in (result.owner.name, result.entry.work.name)
        if name
    }
    kept, chatter = [], []
    for result in results:
        if result.entry.is_typed and (own := handed_in.get(folded(result.entry.sent_as))):
            chatter.append(_problem(result, "pool.beside_own_work", own))
        else:
            kept.append(result)
    return kept, chatter


def _without_repeats(results: Sequence[Result]) -> tuple[list[Result], list[Problem]]:
    """The same work counts once, under whatever names it came. Of two stages of it, the longer counts."""
    kept: list[Result] = []
    repeats = []
    place_of_run: dict[str, int] = {}
    for new in results:
        if new.figures.kind == "game":
            same = next((at for at, old in enumerate(kept) if _are_one_game(old, new)), len(kept))
        else:
            same = place_of_run.setdefault(new.figures.run, len(kept)) if new.figures.run else len(kept)
        if same == len(kept):
            kept.append(new)
        elif new.figures.trials > kept[same].figures.trials:
            repeats.append(_problem(kept[same], "pool.repeated", new))
            kept[same] = new
        else:
            repeats.append(_problem(new, "pool.repeated", kept[same]))
    return kept, repeats


def _one_for_each_student(
    results: Sequence[Result], as_predictions: bool
) -> tuple[list[Result], list[Problem]]:
    by_student = defaultdict(list)
    for result in results:
        by_student[result.owner.key].append(result)
    cause = "pool.second_guess" if as_predictions else "pool.started_again"
    counted, problems = [], []
    for versions in by_student.values():
        own, others = which_count(versions, as_predictions=as_predictions)
        counted += own
        problems += [_problem(other, cause, stands) for other, stands in others]
    return counted, problems


def _namesakes(counted: Sequence[Result]) -> Iterator[Problem]:
    first_with: dict[str, Result] = {}
    for result in counted:
        if (first := first_with.setdefault(spelling(result.figures.name), result)) is not result:
            yield _problem(result, "pool.same_guessed_name", first)


def _are_one_game(one: Result, other: Result) -> bool:
    """Whole games are compared move by move. A code tells only how its game opened."""
    if one.moves and other.moves:
        return all(mine == theirs for mine, theirs in zip(one.moves, other.moves, strict=False))
    is_sure = not (one.entry.name_is_guessed or other.entry.name_is_guessed)
    is_one_students = is_sure and one.owner is other.owner
    return one.figures.run == other.figures.run or (is_one_students and _may_be_one_game(one, other))


def _may_be_one_game(one: Result, other: Result) -> bool:
    """A code made before the tenth move has another run than a later code of the same game."""
    shorter, longer = sorted((one.figures.trials, other.figures.trials))
    return not (one.moves and other.moves) and shorter < min(longer, MOVES_THAT_IDENTIFY)


def _early_games(games: Sequence[Result]) -> Iterator[Problem]:
    """With no sure name to go by, an early code can only be pointed out, beside the longest game."""
    longest = max(games, key=lambda game: game.figures.trials)
    for game in games:
        has_sure_name = game.owner.name and not game.entry.name_is_guessed
        if not has_sure_name and _may_be_one_game(game, longest):
            yield _problem(game, "pool.perhaps_early", longest)
