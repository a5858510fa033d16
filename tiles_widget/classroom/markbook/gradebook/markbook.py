"""A class's marks for one lesson: students by questions. Whatever collects the work fills a `Markbook`."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import Literal, NamedTuple, Self

from tiles_widget.classroom.classes.names import told_apart
from tiles_widget.classroom.lessons.lesson import LABEL, own_label, predictions_among
from tiles_widget.classroom.markbook.tally import grouped, in_language
from tiles_widget.hosting.work import Piece, Try
from tiles_widget.text import Phrase, say
from tiles_widget.text.catalogue import ENGLISH

Mark = Literal["right", "retried", "wrong", "skipped", "late", "blank"]
_LEAST_LIKENESS = 0.8
_FRACTION = re.compile(r"-?[0-9]{1,20}/[1-9][0-9]{0,20}")
_DECIMAL = re.compile(r"-?[0-9]*[.,][0-9]{1,6}")


def mark_of(piece: Piece | None) -> Mark:
    """Skipping may uncover the answer, so whatever is answered afterwards earns no mark."""
    if piece and piece.skipped:
        return "late" if piece.state.get("late") else "skipped"
    if piece is None or not piece.tries:
        return "blank"
    if not piece.tries[-1].correct:
        return "wrong"
    return "right" if len(piece.tries) == 1 else "retried"


@dataclass(frozen=True)
class Student:
    """One student's work, in the order in which they did it. No other student has the same `name`.

    `overrides` are the marks that the teacher gave, by question.
    """

    name: str
    pieces: tuple[Piece, ...] = ()
    fresh_starts: int = 0
    overrides: Mapping[str, Mark] = field(default_factory=dict)

    @cached_property
    def answers(self) -> dict[str, Piece]:
        """Their predictions, by id."""
        return {piece.id: piece for piece in self.pieces if piece.kind == "prediction"}

    def mark(self, question: str) -> Mark:
        return self.overrides.get(question) or mark_of(self.answers.get(question))

    def is_right(self, question: str) -> bool:
        return self.mark(question) in ("right", "retried")


def labelled(
    wordings: Mapping[str, str], lang: str, extensions: Collection[str] = ()
) -> dict[str, tuple[str, str]]:
    """Each question's label and the rest of its wording: the teacher's "A." or "1.", or else its place.

    The only one with no label, where it follows the numbered ones, is the lesson's last question.
    """
    own = {question: found for question, words in wordings.items() if (found := LABEL.fullmatch(words))}
    has_repeats = len({found[1] for found in own.values()}) < len(own)
    if has_repeats:
        own = {}
    prefix = "#" if own else ""  # so that a place is not taken for one of the teacher's numbers
    by_place = {
        question: (f"{prefix}{place}", words) for place, (question, words) in enumerate(wordings.items(), 1)
    }
    main = [question for question in wordings if question not in extensions]
    unlabelled = [question for question in main if question not in own]
    if main and unlabelled == main[-1:] and any(found[1][0].isdigit() for found in own.values()):
        by_place[unlabelled[0]] = say("marks.last_question", lang), wordings[unlabelled[0]]
    return by_place | {question: (found[1], found[2]) for question, found in own.items()}


def in_lesson_order(asked: Iterable[Piece], in_a_journal: Sequence[str]) -> list[Piece]:
    """A room is asked in any order. A journal's ids tell the lesson's, and failing that the labels do."""
    asked = list(asked)
    if {piece.id for piece in asked} <= set(in_a_journal):
        return sorted(asked, key=lambda piece: in_a_journal.index(piece.id))

    def place(piece: Piece) -> tuple[int, int, str]:
        if not (label := own_label(piece.question)):
            return 2, 0, ""
        number = re.match(r"\d+", label)
        return (1, int(number[0]), label) if number else (0, 0, label)

    return sorted(asked, key=place)


class WrongAnswer(NamedTuple):
    """One wrong answer: a try that gave it, and who gave it on any of their tries."""

    example: Try
    students: list[Student]


class Row(NamedTuple):
    """A student's last try at a question. `mark` is "missing" if they handed in nothing."""

    name: str
    question: str
    guess: str | None
    reason: str | None
    correct: bool
    slip: str | None
    tries: int
    mark: str
    typed: str | None


@dataclass(frozen=True)
class Markbook:
    """`questions` has each one's wording by its id, in the lesson's order. `missing` handed in nothing.

    Only the questions that are `counted` go into a score, which `extensions` are not unless the teacher says
    so. The `excused` are those of the missing who were not in the class yet.
    """

    title: str = ""
    students: tuple[Student, ...] = ()
    questions: Mapping[str, str] = field(default_factory=dict)
    missing: tuple[str, ...] = ()
    counted: frozenset[str] = frozenset()
    lang: str = ENGLISH
    excused: frozenset[str] = frozenset()
    extensions: frozenset[str] = frozenset()

    @classmethod
    def of(
        cls, title: str, students: Sequence[Student], missing: Sequence[str] = (), asked: Sequence[Piece] = ()
    ) -> Self:
        """With the questions, and their order, as the students' work and those `asked` in a room tell."""
        wordings: dict[str, Counter[str]] = defaultdict(Counter)
        held, extensions = set(), set()
        for piece in (*asked, *(piece for student in students for piece in student.answers.values())):
            wordings[piece.id][piece.question] += 1
            if piece.state.get("held") or piece.state.get("revealed"):  # an earlier release noted only that
                held.add(piece.id)
            if piece.state.get("extension"):
                extensions.add(piece.id)
        order = _agreed_order(
            [tuple(piece.id for piece in asked), *(tuple(each.answers) for each in students)]
        )
        order.sort(key=extensions.__contains__)  # they come after the ending
        commonest = (wordings[question].most_common(1)[0][0] for question in order)
        questions = dict(zip(order, told_apart(commonest), strict=True))
        counted = frozenset(questions.keys() - predictions_among(questions, held) - extensions)
        return cls(
            title, tuple(students), questions, tuple(missing), counted, extensions=frozenset(extensions)
        )

    def counting(self, switched: Mapping[str, bool]) -> Self:
        """With the teacher's word on whether these questions count."""
        counted = frozenset(each for each in self.questions if switched.get(each, each in self.counted))
        return replace(self, counted=counted)

    @cached_property
    def by_name(self) -> dict[str, Student]:
        return {student.name: student for student in self.students}

    @cached_property
    def scores(self) -> dict[str, int]:
        """By student, how many of the counted questions are right."""
        return {student.name: sum(map(student.is_right, self.counted)) for student in self.students}

    @cached_property
    def labels(self) -> dict[str, tuple[str, str]]:
        return labelled(self.questions, self.lang, self.extensions)

    def absence(self, name: str) -> str:
        """Why a student has no work here, as a word of the legend."""
        return "excused" if name in self.excused else "missing"

    def marks(self, question: str) -> Counter[Mark]:
        return Counter(student.mark(question) for student in self.students)

    def right(self, question: str) -> int:
        return sum(student.is_right(question) for student in self.students)

    def tries(self, question: str) -> Iterator[tuple[Student, Try]]:
        for student in self.students:
            if piece := student.answers.get(question):
                yield from ((student, given) for given in piece.tries)

    def wrong_answers(self, question: str, lang: str) -> list[WrongAnswer]:
        """The commonest first. One that was put right on a later try still shows a misconception."""
        wrong = [(student, given) for student, given in self.tries(question) if not given.correct]
        answers = []
        for group in grouped((given for _, given in wrong), None, lang, shows_marks=True):
            example, tries = next(each for each in group.tries if each.typed == group.typed), set(group.tries)
            students = {student.name: student for student, given in wrong if given in tries}
            answers.append(WrongAnswer(example, list(students.values())))
        return sorted(answers, key=lambda answer: -len(answer.students))

    def rows(self) -> Iterator[Row]:
        for student in self.students:
            for question, wording in self.questions.items():
                yield _row(student, question, wording)
        for name in self.missing:
            for question, wording in self.questions.items():
                yield _row(Student(name), question, wording)._replace(mark="missing")

    def changed_questions(self) -> Iterator[Phrase]:
        """A question that was changed has a new id. It keeps its words, or nobody has answered both forms."""
        holders = {
            question: {student.name for student in self.students if question in student.answers}
            for question in self.questions
        }
        answers = (piece for student in self.students for piece in student.answers.values())
        wordings = {**self.questions, **{piece.id: piece.question for piece in answers}}
        first_with: dict[str, int] = {}
        for number, question in enumerate(self.questions, 1):
            if (first := first_with.setdefault(wordings[question], number)) != number:
                yield Phrase("marks.same_wording", first=first, second=number, question=wordings[question])
        paired: set[str] = set()
        for (first, one), (second, other) in combinations(enumerate(self.questions, 1), 2):
            is_possible = paired.isdisjoint((one, other)) and holders[one].isdisjoint(holders[other])
            if (
                is_possible
                and self.extensions.isdisjoint((one, other))  # each student picks her own
                and holders[one]
                and holders[other]
                and _is_reworded(wordings[one], wordings[other])
            ):
                paired |= {one, other}
                yield Phrase("marks.reworded", first=first, second=second)


def _row(student: Student, question: str, wording: str) -> Row:
    piece, mark, is_right = student.answers.get(question), student.mark(question), student.is_right(question)
    if piece is None or not piece.tries:
        return Row(student.name, wording, None, None, is_right, None, 0, mark, None)
    last = piece.tries[-1]
    reason = next((given.reason for given in reversed(piece.tries) if given.reason), "")
    return Row(
        student.name, wording, last.guess, reason, is_right, last.slip, len(piece.tries), mark, last.typed
    )


def guess_cell(row: Row, lang: str) -> Fraction | str | None:
    """For a spreadsheet. A guess that was typed as a decimal is a number: 76/25 would hide the 3.04."""
    if row.guess and _FRACTION.fullmatch(row.guess) and _DECIMAL.fullmatch(row.typed or ""):
        return Fraction(row.guess)
    return row.guess and in_language(row.guess, lang)


def _is_reworded(one: str, other: str) -> bool:
    return one != other and SequenceMatcher(a=one.split(), b=other.split()).ratio() >= _LEAST_LIKENESS


def _agreed_order(orders: Iterable[tuple[str, ...]]) -> list[str]:
    """One question comes before another if most of those who did both did it first.

    >>> _agreed_order([("b", "d"), ("c", "a"), ("a", "b", "c"), ("a", "c", "d")])
    ['a', 'b', 'c', 'd']
    """
    counted = Counter(orders)
    before: Counter[tuple[str, str]] = Counter()
    for order, students in counted.items():
        for pair in combinations(order, 2):
            before[pair] += students

    def lead(first: str, second: str) -> int:
        return max(0, before[first, second] - before[second, first])

    questions = dict.fromkeys(question for order in counted for question in order)
    held_back = {question: sum(lead(other, question) for other in questions) for question in questions}
    agreed = []
    while held_back:
        agreed.append(min(held_back, key=held_back.__getitem__))
        del held_back[agreed[-1]]
        for question in held_back:
            held_back[question] -= lead(agreed[-1], question)
    return agreed
