"""What each hand-in brings to a pool: its answers, its trials and its games, as entries."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from tiles_widget.classroom.codes import Entry, find_codes
from tiles_widget.classroom.experiments.game_trials import game_entry, moves_of
from tiles_widget.classroom.journals.journal_file import HandIn
from tiles_widget.classroom.markbook.reading.found import Found, Typed
from tiles_widget.classroom.markbook.reading.naming import name_key, tidy
from tiles_widget.classroom.quizzes.guesses import likely_readings
from tiles_widget.classroom.quizzes.quiz import Quiz
from tiles_widget.classroom.quizzes.quiz_answers import Written, folded, read_truth
from tiles_widget.game import saving
from tiles_widget.game.game import Game
from tiles_widget.game.seats import Bot
from tiles_widget.hosting.work import Piece, Try
from tiles_widget.support.errors import BadArgument, TilesError
from tiles_widget.text import Phrase

from .counts import read_count

MAX_HAND_INS = 300
# The kind of work, and the short id of its question.
Topic = tuple[str, str]
_FRACTION = re.compile(r"-?[0-9]{1,60}(/[1-9][0-9]{0,60})?")


class Result(NamedTuple):
    """An entry, with what a code has no room for.

    `words` is an answer that is no number, and `title` the question as the hand-in words it. An answer that
    was typed for no known question is not marked.
    """

    entry: Entry
    words: str = ""
    title: str = ""
    is_marked: bool = True
    knows_exact: bool = True
    moves: tuple[object, ...] = ()  # of a game that was tallied here: a code does not hold them


@dataclass(frozen=True)
class Handed:
    """What one student handed in, and where it was. `fault` says why it has no result on other topics."""

    name: str
    name_is_guessed: bool
    where: Phrase
    results: tuple[Result, ...]
    fault: Phrase
    journal: HandIn | None = None


class Asked(NamedTuple):
    """The teacher's question. The first of its `ids` is what new codes carry. `piece_id` is for journals."""

    quiz: Quiz
    ids: tuple[str, ...]
    piece_id: str = ""
    is_experiment: bool = False


@dataclass
class Counting:
    """How a pool turns hand-ins into results."""

    asked: Asked | None = None
    count: str | int = "yellow"
    bots: Sequence[Bot] = ()
    house_rule: Callable[..., object] | None = None
    # A game's odds take a while, and every paste reads the whole box again.
    _games: dict[object, Result | Phrase] = field(default_factory=dict)

    def handed(self, found: Sequence[Found], lang: str) -> list[Handed]:
        codes = [each for each in found if not isinstance(each.work, Typed)]
        if len(codes) > MAX_HAND_INS:
            raise BadArgument("pool.too_many", count=len(codes), most=MAX_HAND_INS)
        marker = _TypedMarker(found, self.asked, lang)
        handed = []
        for _, same_row in groupby(enumerate(found), key=_row_of):
            first, *others = (each for _, each in same_row)
            outcomes = [each for one in (first, *others) for each in self._outcomes(one, marker)]
            results = tuple(outcome for outcome in outcomes if isinstance(outcome, Result))
            faults = [outcome for outcome in outcomes if isinstance(outcome, Phrase)]
            fault = faults[0] if faults else Phrase("pool.mismatched")
            journal = first.work if isinstance(first.work, HandIn) else None
            handed.append(Handed(*_student(first), first.where, results, fault, journal))
        return handed

    def _outcomes(self, found: Found, marker: "_TypedMarker") -> Iterator[Result | Phrase]:
        work = found.work
        if isinstance(work, Entry):
            yield Result(self._under_new_id(work))
        elif isinstance(work, Game):
            yield self._game(work, lambda: work)
        elif isinstance(work, Typed):
            yield marker.marked(work, has_name=bool(found.name))
        elif isinstance(work, HandIn):
            yield from self._predictions(work)
            yield from self._experiments(work)
            yield from self._journal_games(work)
            yield Phrase("pool.not_in_journal")
        else:
            yield work

    def _under_new_id(self, entry: Entry) -> Entry:
        if self.asked and entry.question in self.asked.ids:
            return entry._replace(question=self.asked.ids[0])
        return entry

    def _predictions(self, work: HandIn) -> Iterator[Result]:
        pieces = [piece for piece in work.pieces if piece.kind == "prediction"]
        asked = self.asked
        if asked is None:
            yield from (_first_try(piece, piece.id, None) for piece in pieces if piece.tries)
            return
        # A lesson may ask one question twice, in other words. In another language, only the code tells.
        own = [piece for piece in pieces if piece.id == asked.piece_id]
        own = own or [piece for piece in pieces if (entry := _entry(piece)) and entry.question in asked.ids]
        yield from (_first_try(piece, asked.ids[0], asked.quiz) for piece in own[:1] if piece.tries)

    def _experiments(self, work: HandIn) -> Iterator[Result]:
        """A student's experiments on one question are added up."""
        by_question: dict[str, Result] = {}
        runs = set()
        for piece in work.pieces:
            entry = _entry(piece) if piece.kind == "experiment" else None
            if entry is None or (entry.question, entry.run) in runs:
                continue
            runs.add((entry.question, entry.run))
            if earlier := by_question.get(entry.question):
                before = earlier.entry
                entry = before._replace(trials=before.trials + entry.trials, total=before.total + entry.total)
            by_question[entry.question] = Result(self._under_new_id(entry), title=tidy(piece.question[:300]))
        yield from by_question.values()

    def _journal_games(self, work: HandIn) -> Iterator[Result | Phrase]:
        if self.asked:
            return
        for piece in work.pieces:
            earlier = piece.state.get("earlier")
            documents = [*(earlier if isinstance(earlier, list) else []), piece.state.get("game")]
            for document in documents if piece.kind == "game" else []:
                if isinstance(document, dict) and document.get("steps"):
                    yield self._saved_game(document)

    def _saved_game(self, document: dict[str, Any]) -> Result | Phrase:
        return self._game(
            json.dumps(document), lambda: saving.from_document(document, self.bots, self.house_rule)
        )

    def _game(self, key: object, load: Callable[[], Game]) -> Result | Phrase:
        if key not in self._games:
            try:
                game = load()
                self._games[key] = Result(game_entry(game, self.count), moves=moves_of(game))
            except TilesError as fault:
                self._games[key] = fault
        return self._games[key]


class _TypedMarker:
    """Marks plain answers by the teacher's question, or else by the one that the codes beside them answer."""

    def __init__(self, found: Sequence[Found], asked: Asked | None, lang: str) -> None:
        self._lang = lang
        typed = [each.work for each in found if isinstance(each.work, Typed)]
        self._has_columns = len({each.heading for each in typed if each.heading}) > 1
        guesses = {
            (each.work.question, each.work.exact, each.work.is_chance)
            for each in found
            if isinstance(each.work, Entry) and each.work.kind == "prediction"
        }
        self._is_chance = bool(asked and asked.quiz.is_chance)
        if asked is None and len(guesses) == 1 and not self._has_columns:
            question, exact, self._is_chance = guesses.pop()
            wording = "What is the chance?" if self._is_chance else None  # a code has none of its own
            asked = Asked(Quiz(Written(exact), wording), (question,))
        self._asked = asked
        has_codes = any(isinstance(each.work, Entry | HandIn | Game) for each in found)
        # With no question, words are answers only where they are not the chatter round numbers or codes.
        self._in_words = set()
        for heading, column in groupby(sorted(typed, key=_heading), key=_heading):
            numbers = [self._number(each.text) is not None for each in column]
            if not has_codes and 2 * sum(numbers) < len(numbers):
                self._in_words.add(heading)

    def marked(self, typed: Typed, has_name: bool) -> Result | Phrase:
        column = typed.heading if self._has_columns else ""
        if self._asked and self._asked.is_experiment:
            return self._trials(typed, self._asked, column)
        if self._asked:
            return self._by_quiz(typed, self._asked, column)
        value = self._number(typed.text)
        blank = Entry("prediction", f"typed{column}", "", 1, value or Fraction(0), Fraction(0), False)
        unmarked = Result(blank, title=typed.heading, is_marked=False, knows_exact=False)
        if value is not None:
            return unmarked
        truth = read_truth(typed.text)
        if typed.heading not in self._in_words or not (has_name or typed.heading or truth is not None):
            return Phrase("sources.no_code")
        return unmarked._replace(words=folded(typed.text) if truth is None else Written(truth).spelling)

    def _trials(self, typed: Typed, asked: Asked, column: str) -> Result | Phrase:
        count, exact = read_count(typed.text, self._lang, self._is_chance), asked.quiz.answer.value
        if count is None:
            return Phrase("pool.not_a_count" if self._is_chance else "pool.not_a_total")
        total, trials = count
        entry = Entry("trials", asked.ids[0] + column, "", trials, total, Fraction(exact), self._is_chance)
        return Result(entry, title=column)

    def _by_quiz(self, typed: Typed, asked: Asked, column: str) -> Result | Phrase:
        try:
            given = asked.quiz.mark(typed.text, self._lang)
        except TilesError as fault:
            return Phrase("pool.not_an_answer", cause=fault)
        entry = Entry("prediction", asked.ids[0] + column, "", 1, Fraction(0), Fraction(0), self._is_chance)
        return _answer(given, entry, asked.quiz)._replace(title=column)

    def _number(self, text: str) -> Fraction | None:
        return next((guess.value for guess in likely_readings(text, self._lang)), None)


def _heading(typed: Typed) -> str:
    return typed.heading


def _row_of(pair: tuple[int, Found]) -> object:
    """The answers in one row of a form are one hand-in."""
    place, found = pair
    is_in_a_form = isinstance(found.work, Typed) and found.work.heading
    return (found.name, found.where.text()) if is_in_a_form else place


def _student(found: Found) -> tuple[str, bool]:
    """The name that the student typed, unless the source has a fuller one."""
    own = tidy(found.work.name[:100]) if isinstance(found.work, Entry | HandIn) else ""
    is_fuller = set(name_key(own).split()) < set(name_key(found.name).split())
    if own and (found.name_is_guessed or not is_fuller):
        return own, False
    return found.name, found.name_is_guessed


def _entry(piece: Piece) -> Entry | None:
    return next((code.entry for code in find_codes(piece.code[:1000])), None)


def _first_try(piece: Piece, question: str, quiz: Quiz | None) -> Result:
    """Later tries come after a hint, so only the first is a prediction."""
    coded, run = _entry(piece), str(piece.state.get("run", ""))
    entry = coded or Entry("prediction", "", run, 1, Fraction(0), Fraction(0), False)
    result = _answer(piece.tries[0], entry._replace(kind="prediction", question=question, trials=1), quiz)
    return result._replace(
        title=tidy(piece.question[:500]), knows_exact=bool(coded or quiz) and not result.words
    )


def _answer(given: Try, entry: Entry, quiz: Quiz | None) -> Result:
    exact = quiz.answer.value if quiz else entry.exact
    if isinstance(exact, Fraction) and _FRACTION.fullmatch(given.guess):
        return Result(
            entry._replace(correct=given.correct, total=Fraction(given.guess), exact=Fraction(exact))
        )
    return Result(entry._replace(correct=given.correct), tidy(given.guess[:400]) or "?", knows_exact=False)
