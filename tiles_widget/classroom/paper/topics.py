"""The kinds of problem that a mixed test has for each lesson and topic."""

from collections.abc import Callable
from typing import NamedTuple

from . import exam_problems as exam
from .problems import LESSONS, Version


class Kind(NamedTuple):
    """Its wording is under [stories], by its name and a story's number. `parts` are answers of `make`."""

    name: str
    make: Callable[..., Version]
    stories: int = 1
    parts: tuple[int, ...] = (1, 2, 3)
    lesson: int | None = None


def _of_lesson(lesson: int, **parts: tuple[int, ...]) -> list[Kind]:
    """Those problems of its worksheet that can stand without the others."""
    return [Kind(name, LESSONS[lesson - 1], 1, each, lesson) for name, each in parts.items()]


def _exam(*makers: Callable[..., Version]) -> list[Kind]:
    return [Kind(make.__name__, make, stories=3) for make in makers]


_BAGS = _of_lesson(7, two_marbles=(1, 2, 4), more_marbles=(3, 5, 6))
_VENN, _TABLES = _exam(exam.two_sets, exam.two_events), _exam(exam.two_way, exam.missing_cell)
_COUNTING = _exam(exam.in_a_row, exam.some_alike, exam.selection)
_BIRTHDAYS = _exam(exam.matches, exam.birthdays)

TOPICS = {
    "1": _of_lesson(1, frequency=(1, 2, 3), unseen=(4, 5, 6)),
    "2": _of_lesson(2, deals=(1, 2, 3), told=(4, 5, 6)),
    "3": _of_lesson(3, two_moves=(1, 2, 3), streak=(4, 5, 6)),
    "4": _of_lesson(4, host=(1, 2, 3), witness=(4, 5)),
    "5": _of_lesson(5, chips=(1, 2, 3), whole_number=(4, 5, 6)),
    "6": _of_lesson(6, interval=(1, 2, 3), fair_game=(5, 6)),
    "7": _BAGS,
    "8": _of_lesson(8, p_value=(1, 2, 3), false_alarms=(4, 5)),
    "9": [*_VENN, _TABLES[0]],
    "10": [_COUNTING[0], _COUNTING[2], _BIRTHDAYS[1]],
    "venn": _VENN,
    "tables": _TABLES,
    "trees": [*_BAGS, *_exam(exam.three_branches)],
    "cards": _exam(exam.one_card, exam.hand),
    "counting": _COUNTING,
    "birthdays": _BIRTHDAYS,
    "waiting": _exam(exam.waiting, exam.searching),
    "binomial": _exam(exam.binomial),
    "expectation": _exam(exam.spread),
}
