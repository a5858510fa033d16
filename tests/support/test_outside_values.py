"""Telling whether a cell has changed what a function does."""

import pytest

from tiles_widget.support.outside_values import OutsideValues

NOTEBOOK = """
import math, types
LUCKY, BONUS, settings, unread = 6, [0, 1], types.SimpleNamespace(step=1), 0
seen, calls = [], 0

def is_lucky(number):
    return any(number == LUCKY for _ in BONUS) and settings.step

def rule(number, more=[1]):
    global calls
    calls += 1
    seen.append(number)
    return is_lucky(math.floor(number)) if number else later
"""


@pytest.mark.parametrize(
    ("cell", "is_a_change"),
    [
        ("LUCKY = 1", True),
        ("del LUCKY", True),
        ("later = 1", True),
        ("BONUS[0] = 1", True),
        ("settings.step = 2", True),
        ("rule.__defaults__[0].append(2)", True),
        ("def is_lucky(number): return True", True),
        ("LUCKY, BONUS = 6, [0, 1]", False),
        ("unread = 1", False),
        ("seen.clear(); calls = 0", False),
        ("seen = []", False),
        ("rule(4)", False),
    ],
)
def test_a_change_is_one_to_what_the_function_reads_but_does_not_tally(cell, is_a_change):
    names = {}
    exec(NOTEBOOK, names)
    values = OutsideValues(names["rule"])
    names["rule"](3)
    values.leave_out_its_tallies()
    exec(cell, names)
    assert values.may_have_changed() == is_a_change


def test_a_callable_that_cannot_be_looked_into_may_always_have_changed():
    assert OutsideValues([].append).may_have_changed()


def test_a_tally_is_not_copied_again_after_each_cell():
    copies = []

    class Tally(list):
        def __reduce__(self):
            copies.append(len(self))
            return list, (list(self),)

    names = {}
    exec(NOTEBOOK, names)
    names["seen"] = Tally()
    values = OutsideValues(names["rule"])
    for _ in range(3):
        names["rule"](3)
        values.leave_out_its_tallies()
        assert not values.may_have_changed()
    assert copies == [0, 1]
