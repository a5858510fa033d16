"""What each entry brings to a pool: the figures of its answers, its trials and its games."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple

from tiles_widget.classroom.classes.names import Roster
from tiles_widget.classroom.codes import ClassCode, code_in
from tiles_widget.classroom.experiments.game_trials import game_code, moves_of
from tiles_widget.classroom.experiments.real_trials import RealTrials
from tiles_widget.classroom.markbook.counting import Version
from tiles_widget.classroom.markbook.entries import Entry, entries_of, under_the_journals_ids
from tiles_widget.classroom.markbook.marking_again import marked_again
from tiles_widget.classroom.markbook.owners import Owner, owners_of
from tiles_widget.classroom.markbook.reading.found import Found, Typed
from tiles_widget.classroom.markbook.tally import number_in
from tiles_widget.classroom.quizzes.kept_quiz import Key, key_document
from tiles_widget.classroom.quizzes.quiz import Quiz
from tiles_widget.game import Game, saving
from tiles_widget.game.seats import Bot
from tiles_widget.hosting.work import Piece
from tiles_widget.support.errors import BadArgument, TilesError
from tiles_widget.support.names import tidy
from tiles_widget.text import LANGUAGES, Phrase, say

from .typed_answers import Asked, TypedAnswers

MAX_HAND_INS = 300
_NOBODY = Owner("", "", [])
Topic = tuple[str, str]  # the kind of work, and the id of its question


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
    real_trials: int = 0


@dataclass(frozen=True, eq=False)
class Result(Version):
    """A piece with its figures. Its `subject` is its topic, and `title` is the question as it words it."""

    subject: Topic
    figures: Student
    title: str = ""
    moves: tuple[object, ...] = ()  # of a game that was tallied here: a code does not hold them
    owner: Owner = _NOBODY


class Contribution(NamedTuple):
    """An entry, its student's name, and its results. `faults` are of the parts that cannot be used."""

    entry: Entry
    name: str
    results: list[Result]
    faults: list[Phrase]


@dataclass
class ResultMaker:
    """Works out the results of a pool. With a question `asked`, it gives only those that answer it."""

    asked: Asked | None = None
    count: str | int = "yellow"
    bots: Sequence[Bot] = ()
    house_rule: Callable[..., object] | None = None
    # A game's odds take a while, and every paste goes through all the entries again.
    _games: dict[str, tuple[ClassCode, tuple[object, ...]] | Phrase] = field(default_factory=dict)

    def contributions(self, found: Sequence[Found], lang: str) -> list[Contribution]:
        """One for each entry, in the order of arrival."""
        if (count := sum(not isinstance(each.work, Typed) for each in found)) > MAX_HAND_INS:
            raise BadArgument("pool.too_many", count=count, most=MAX_HAND_INS)
        typed = TypedAnswers(found, self.asked, lang)
        entries = marked_again(entries_of(found, typed.piece, lang), self._own_keys, [])
        if not self.asked:
            entries = under_the_journals_ids(entries)
        owners = owners_of([entry for entry in entries if entry.was_read], Roster(), [])
        owners += [Owner("", entry.sent_as, [entry]) for entry in entries if not entry.was_read]
        contributions = []
        for owner in owners:
            for entry in owner.entries:
                outcomes = list(
                    _typed_results(entry, typed.asked) if entry.is_typed else self._results(entry)
                )
                results = [_owned(each, owner, lang) for each in outcomes if isinstance(each, Result)]
                faults = [each for each in (entry.fault, *outcomes) if isinstance(each, Phrase)]
                contributions.append(Contribution(entry, owner.name, results, faults))
        return sorted(contributions, key=lambda each: each.entry.place)

    def _own_keys(self, question: str) -> list[Key]:
        if not self.asked or question != self.asked.piece_id:
            return []
        quiz = self.asked.quiz
        return [Key(json.dumps(key_document(quiz, lang)), lang, quiz.tries) for lang in LANGUAGES]

    def _results(self, entry: Entry) -> Iterator[Result | Phrase]:
        yield from self._predictions(entry)
        yield from self._experiments(entry)
        if not self.asked:
            for piece in entry.work.pieces:
                if piece.kind == "game":
                    yield from self._games_in(entry, piece)

    def _predictions(self, entry: Entry) -> list[Result]:
        pieces = [piece for piece in entry.work.pieces if piece.kind == "prediction" and piece.tries]
        asked = self.asked
        if asked is None:
            return [_prediction(entry, piece, piece.id, None) for piece in pieces]
        # A lesson may ask one question twice, in other words. In another language, only the code tells.
        if entry.work.piece(asked.piece_id):
            pieces = [piece for piece in pieces if piece.id == asked.piece_id]
        else:
            pieces = [
                piece for piece in pieces if (code := code_in(piece.code)) and code.question in asked.ids
            ]
        return [_prediction(entry, piece, asked.ids[0], asked.quiz) for piece in pieces[:1]]

    def _experiments(self, entry: Entry) -> Iterator[Result]:
        """The experiments that one journal has on one question are added up."""
        by_question: dict[str, dict[str, tuple[Piece, ClassCode]]] = {}
        for piece in entry.work.pieces:
            code = code_in(piece.code) if piece.kind == "experiment" else None
            if code and (not self.asked or code.question in self.asked.ids):
                question = self.asked.ids[0] if self.asked else code.question
                by_question.setdefault(question, {}).setdefault(code.run, (piece, code))
        for question, runs in by_question.items():
            pieces, codes = zip(*runs.values(), strict=True)
            trials, total = sum(code.trials for code in codes), sum(code.total for code in codes)
            together = replace(pieces[0], version=sum(piece.version for piece in pieces))
            result = _trials(
                entry, together, codes[0]._replace(question=question, trials=trials, total=total)
            )
            real = min(trials, sum(map(_real_trials, pieces)))
            yield replace(result, figures=result.figures._replace(real_trials=real))

    def _games_in(self, entry: Entry, piece: Piece) -> Iterator[Result | Phrase]:
        """A journal's board may have had several games on it."""
        if not entry.is_journal and (code := code_in(piece.code)):
            yield _trials(entry, piece, code)
        earlier = piece.state.get("earlier")
        for document in [*(earlier if isinstance(earlier, list) else []), piece.state.get("game")]:
            if isinstance(document, dict) and (document.get("steps") or entry.game):
                tallied = self._tallied(document, entry.game)
                if isinstance(tallied, Phrase):
                    yield tallied
                else:
                    yield replace(_trials(entry, piece, tallied[0]), title="", moves=tallied[1])

    def _tallied(
        self, document: dict[str, Any], opened: Game | None
    ) -> tuple[ClassCode, tuple[object, ...]] | Phrase:
        key = json.dumps(document)
        if key not in self._games:
            try:
                game = opened or saving.from_document(document, self.bots, self.house_rule)
                self._games[key] = game_code(game, self.count), moves_of(game)
            except TilesError as fault:
                self._games[key] = fault
        return self._games[key]


def _real_trials(piece: Piece) -> int:
    """The code has the totals, so a damaged list of real trials costs only this count."""
    try:
        return RealTrials.from_state(piece.state).count
    except (TilesError, TypeError, ValueError):
        return 0


def _owned(result: Result, owner: Owner, lang: str) -> Result:
    name = owner.name or say("pool.student", lang, number=result.entry.place)
    return replace(result, owner=owner, figures=result.figures._replace(name=name))


def _typed_results(entry: Entry, asked: Asked | None) -> Iterator[Result]:
    quiz = asked.quiz if asked else None
    for piece in entry.work.pieces:
        if quiz and (code := code_in(piece.code)):
            exact = Fraction(quiz.answer.value)  # a code rounds a long fraction
            yield _trials(entry, piece, code._replace(question=piece.id, run="", exact=exact))
        else:
            yield _prediction(entry, piece, piece.id, quiz)


def _prediction(entry: Entry, piece: Piece, question: str, quiz: Quiz | None) -> Result:
    """Later tries come after a hint, so only the first is a prediction."""
    given, code = piece.tries[0], code_in(piece.code)
    exact = quiz.answer.value if quiz else code.exact if code else None
    value = number_in(given.guess) if exact is None or isinstance(exact, Fraction) else None
    figures = Student(
        name="",
        trials=1,
        total=value,
        frequency=value,
        exact=Fraction(exact) if value is not None and exact is not None else None,
        correct=given.correct if quiz or not entry.is_typed else None,
        answer=tidy(given.guess[:400]) or "?",
        name_is_guessed=entry.name_is_guessed,
        kind="prediction",
        question=question,
        run=code.run if code else str(piece.state.get("run", "")),
        is_chance=code.is_chance if code else bool(quiz and quiz.is_chance),
    )
    return Result(entry, piece, ("prediction", question), figures, _title(entry, piece))


def _trials(entry: Entry, piece: Piece, code: ClassCode) -> Result:
    figures = Student(
        name="",
        trials=code.trials,
        total=code.total,
        frequency=code.frequency,
        exact=code.exact,
        correct=None,
        answer="",
        name_is_guessed=entry.name_is_guessed,
        kind=code.kind,
        question=code.question,
        run=code.run,
        is_chance=code.is_chance,
    )
    return Result(entry, piece, (code.kind, code.question), figures, _title(entry, piece))


def _title(entry: Entry, piece: Piece) -> str:
    """A code has no wording of its own. The one that it has in the marks would tell the exact value."""
    return tidy(piece.question[:500]) if entry.is_journal or entry.is_typed else ""
