"""From a pile of hand-ins to the results of a class, with each piece of work counted once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from tiles_widget.classroom.codes import Entry
from tiles_widget.classroom.experiments.game_trials import MOVES_THAT_IDENTIFY
from tiles_widget.classroom.markbook.reading.naming import name_key
from tiles_widget.classroom.markbook.reading.recency import is_newer
from tiles_widget.classroom.markbook.reading.spreadsheets import csv_bytes
from tiles_widget.support.languages import checked_language
from tiles_widget.text import Phrase, say

from .contributions import Handed, Result, Topic

_PLACES_WITH_NO_NAME = ("pool.line", "sources.row", "sources.item")
_MOST_NAMESAKES = 20


class Student(NamedTuple):
    """One piece of work that counted. What does not apply, or is not known, is None.

    `answer` is a prediction as text. One that is no number has no `total`, `frequency` or `exact`.
    """

    name: str
    trials: int
    total: Fraction | None
    frequency: Fraction | None
    exact: Fraction | None
    correct: bool | None
    answer: str
    name_is_guessed: bool
    kind: str
    question: str
    run: str
    is_chance: bool


class Counted(NamedTuple):
    """`name` is the student's, or "Student 3"."""

    name: str
    handed: Handed
    result: Result

    @property
    def answer(self) -> str:
        return self.result.words or str(self.result.entry.total)

    def as_student(self) -> Student:
        entry, result = self.result.entry, self.result
        return Student(
            self.name,
            entry.trials,
            None if result.words else entry.total,
            None if result.words else entry.frequency,
            entry.exact if result.knows_exact else None,
            entry.correct if result.is_marked else None,
            self.answer if entry.kind == "prediction" else "",
            self.handed.name_is_guessed,
            entry.kind,
            entry.question,
            entry.run,
            entry.is_chance,
        )


class Problem(NamedTuple):
    handed: Handed
    fault: Phrase

    def text(self, lang: str, with_names: bool = True) -> str:
        """A file's name may be a student's, and so may whatever a cause quotes."""
        name, where, fault = self.handed.name, self.handed.where, self.fault
        if with_names:
            key = "pool.problem" if name else "pool.nameless_problem"
            return say(key, lang, name=name, where=where, fault=fault)
        if fault.fields:
            is_repeat = "where" in fault.fields
            fault = Phrase("pool.repeated_unnamed" if is_repeat else "pool.cause_unnamed")
        place = where if where.key in _PLACES_WITH_NO_NAME else Phrase("pool.a_file")
        return say("pool.problem_unnamed", lang, where=place, fault=fault)


@dataclass(frozen=True)
class ClassResults:
    """`problems` did not count. `doubts` did, but the teacher should look at them."""

    counted: tuple[Counted, ...] = ()
    problems: tuple[Problem, ...] = ()
    doubts: tuple[Problem, ...] = ()

    @property
    def whole(self) -> Entry | None:
        """The class as one student. In games each move has its own chance, so `exact` is their mean."""
        entries = [each.result.entry for each in self.counted if not each.result.words]
        if not entries:
            return None
        trials = sum(entry.trials for entry in entries)
        total = sum((entry.total for entry in entries), Fraction(0))
        exact = sum((entry.exact * entry.trials for entry in entries), Fraction(0)) / trials
        return entries[0]._replace(name="", trials=trials, total=total, exact=exact)

    @property
    def exact(self) -> Fraction | None:
        whole = self.whole
        is_known = all(each.result.knows_exact or each.result.words for each in self.counted)
        return whole.exact if whole and is_known else None

    @property
    def has_guesses(self) -> bool:
        return any(each.result.entry.kind == "prediction" for each in self.counted)

    def csv(self, lang: str | None) -> bytes:
        """Fractions go as decimals, or Excel would read 1/4 as a date."""
        lang, whole = checked_language(lang), self.whole
        columns = (
            ("guess", "correct", "class_mean")
            if self.has_guesses
            else ("trials", "total", "frequency", "class")
        )
        rows: list[Sequence[object]] = [
            [say(f"pool.column_{column}", lang) for column in ("name", *columns, "exact")]
        ]
        for each in self.counted:
            student = each.as_student()
            own: Sequence[object] = (student.trials, student.total, student.frequency)
            if self.has_guesses:
                own = (in_language(each.result.words, lang) or student.total, student.correct)
            rows.append([student.name, *own, whole.frequency if whole else None, student.exact])
        return csv_bytes(rows, lang)


def in_language(words: str, lang: str) -> str:
    """A journal spells yes and no in English."""
    return say(f"print.{words}", lang) if words in ("yes", "no") else words


def topics(handed: Sequence[Handed]) -> dict[Topic, list[tuple[Handed, Result]]]:
    """The results by what they answer, the commonest first. Exact copies of a code have one vote."""
    groups: dict[Topic, dict[object, tuple[Handed, Result]]] = {}
    for place, item in enumerate(handed):
        for result in item.results:
            vote = result.entry if result.entry.run and result.entry.kind != "game" else place
            groups.setdefault(result.entry.topic, {}).setdefault(vote, (item, result))
    return {topic: list(groups[topic].values()) for topic in sorted(groups, key=lambda t: -len(groups[t]))}


def pooled(handed: Sequence[Handed], wanted: Topic | None, lang: str | None) -> ClassResults:
    """Count each piece of work on the `wanted` topic once."""
    tally = _Tally()
    for place, item in enumerate(handed, 1):
        results = [result for result in item.results if result.entry.topic == wanted]
        if not results:
            tally.problems.append(Problem(item, item.fault))
        elif (
            wanted
            and wanted[0] == "game"
            and item.fault.key not in ("pool.mismatched", "pool.not_in_journal")
        ):
            tally.problems.append(Problem(item, item.fault))  # another of this journal's games
        for result in results:
            tally.add(Counted(item.name or say("pool.student", lang, number=place), item, result))
    return ClassResults(
        tuple(tally.counted), tuple(tally.problems), (*tally.doubts, *_early_games(tally.counted))
    )


class _Tally:
    def __init__(self) -> None:
        self.counted: list[Counted] = []
        self.problems: list[Problem] = []
        self.doubts: list[Problem] = []
        # Places in `counted`, so that a long list of typed answers is not searched for each.
        self._by_name: dict[str, list[int]] = {}
        self._by_run: dict[str, int] = {}

    def add(self, new: Counted) -> None:
        entry = new.result.entry
        namesakes = [at for at in self._by_name.get(name_key(new.handed.name), []) if self._is_apart(at, new)]
        # A guessed name is never a reason to drop anything.
        sure = [
            at
            for at in namesakes
            if not (new.handed.name_is_guessed or self.counted[at].handed.name_is_guessed)
        ]
        same = self._same_game(new, sure) if entry.kind == "game" else self._by_run.get(entry.run)
        if same is not None:
            # A student who ran more trials sends the old ones again, so the longer run stands.
            self._settle(same, new, entry.trials > self.counted[same].result.entry.trials, "pool.repeated")
        elif sure and entry.kind == "prediction":
            # A student sees the answer on locking in, so only the first guess is a prediction.
            self._settle(sure[0], new, _is_older(new, self.counted[sure[0]]), "pool.second_guess")
        elif sure and entry.kind == "trials":
            self._settle(sure[0], new, not _is_older(new, self.counted[sure[0]]), "pool.started_again")
        else:
            if namesakes and entry.kind != "game":
                first = self.counted[namesakes[0]].handed
                self.doubts.append(Problem(new.handed, Phrase("pool.same_guessed_name", where=first.where)))
            self.counted.append(new)
            self._index(len(self.counted) - 1)

    def _same_game(self, new: Counted, namesakes: list[int]) -> int | None:
        """Whole games are compared move by move. A code tells only how its game opened."""
        for at, old in enumerate(self.counted):
            if old.result.moves and new.result.moves:
                is_same = all(a == b for a, b in zip(old.result.moves, new.result.moves, strict=False))
            else:
                opens_alike = old.result.entry.run == new.result.entry.run
                is_same = opens_alike or (at in namesakes and _may_be_one_game(old, new))
            if is_same:
                return at
        return None

    def _is_apart(self, at: int, new: Counted) -> bool:
        """The games in one journal are different games."""
        return self.counted[at].handed is not new.handed

    def _settle(self, at: int, new: Counted, new_stands: bool, cause: str) -> None:
        stands, dropped = (new, self.counted[at]) if new_stands else (self.counted[at], new)
        self.problems.append(
            Problem(dropped.handed, Phrase(cause, name=stands.name, where=stands.handed.where))
        )
        if new_stands:
            self.counted[at] = new
            self._index(at)

    def _index(self, at: int) -> None:
        counted = self.counted[at]
        if counted.result.entry.run:
            self._by_run[counted.result.entry.run] = at
        if counted.handed.name:
            places = self._by_name.setdefault(name_key(counted.handed.name), [])
            if len(places) < _MOST_NAMESAKES:
                places.append(at)


def _is_older(one: Counted, other: Counted) -> bool:
    """Only journals tell. Anything else is taken to have come in the order in which it stands."""
    first, second = one.handed.journal, other.handed.journal
    return bool(first and second and is_newer(second, first))


def _may_be_one_game(one: Counted, other: Counted) -> bool:
    """A game that was shared before its tenth move has another mark once it has gone further."""
    shorter, longer = sorted(each.result.entry.trials for each in (one, other))
    has_a_code = not (one.result.moves and other.result.moves)
    return has_a_code and shorter < min(longer, MOVES_THAT_IDENTIFY) and one.handed is not other.handed


def _early_games(counted: Sequence[Counted]) -> Iterator[Problem]:
    """With no sure name to go by, an early code can only be pointed out."""
    games = [each for each in counted if each.result.entry.kind == "game"]
    longest = max(games, key=lambda each: each.result.entry.trials, default=None)
    for game in games:
        has_sure_name = game.handed.name and not game.handed.name_is_guessed
        if longest and not has_sure_name and _may_be_one_game(game, longest):
            yield Problem(game.handed, Phrase("pool.perhaps_early", where=longest.handed.where))
