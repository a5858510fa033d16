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


MIXED = """
import collections, dataclasses, random, types
shelf = types.ModuleType("shelf")
shelf.limit = LIMIT = 6
shelf.calls = 0
both, pair = {"limit": 6, "calls": 0, "log": [], "deep": {"limit": 6, "calls": 0}}, [6, 0]
by_number, spaced = collections.Counter(limit=6), types.SimpleNamespace(limit=6, calls=0)
helpers = {"limit": lambda: LIMIT}
both["itself"] = both

class Settings:
    limit, calls = 6, 0

class Slotted:
    limit: int = 6
    uses: int = 0

slotted = dataclasses.dataclass(Slotted, slots=True)()  # which cannot be pickled

class Base:
    bonus = 0

class Counter(Base):
    def __init__(self):
        self.limit, self.calls = 6, 0
    def count(self):
        self.calls += STEP
    @staticmethod
    def fixed():
        return FIXED
    @property
    def derived(self):
        return DERIVED

STEP, FIXED, DERIVED, counter = 1, 1, 1, Counter()

def make_rule():
    calls = 0
    def rule(number):
        nonlocal calls
        calls += 1
        both["calls"] += 1
        both["deep"]["calls"] += 1
        both["log"].append(random.random())
        pair[1] += 1
        by_number[number] += 1
        spaced.calls += 1
        Settings.calls += 1
        shelf.calls += 1
        slotted.uses += 1
        counter.count()
        return helpers["limit"](), shelf.limit, rule.limit
    rule.limit = 6
    return rule

rule = make_rule()
"""


@pytest.mark.parametrize(
    ("cell", "is_a_change"),
    [
        ("both['limit'] = 3", True),
        ("both = {**both, 'limit': 3}", True),
        ("both['new'] = 3", True),
        ("del both['limit']", True),
        ("both = None", True),
        ("both['deep']['limit'] = 3", True),
        ("pair[0] = 3", True),
        ("by_number['limit'] = 3", True),
        ("spaced.limit = 3", True),
        ("Settings.limit = 3", True),
        ("counter.limit = 3", True),
        ("slotted.limit = 3", True),
        ("Base.bonus = 3", True),
        ("STEP = 3", True),
        ("FIXED = 3", True),
        ("DERIVED = 3", True),
        ("LIMIT = 3", True),
        ("shelf.limit = 3", True),
        ("rule.limit = 3", True),
        ("pass", False),
        ("rule(5)", False),
        ("both['calls'] = pair[1] = spaced.calls = Settings.calls = counter.calls = 0", False),
        ("both['log'].clear(); pair = [6, 0]; counter = Counter()", False),
    ],
)
def test_a_setting_is_watched_wherever_it_is_kept_even_beside_a_tally(cell, is_a_change):
    names = {"__name__": "notebook"}
    exec(MIXED, names)
    names["rule"](1)
    values = OutsideValues(names["rule"])
    names["rule"](3)
    names["rule"](1)
    values.leave_out_its_tallies()
    exec(cell, names)
    assert values.may_have_changed() == is_a_change


def test_a_value_that_is_replaced_while_the_function_runs_is_no_tally():
    names = {}
    exec(NOTEBOOK, names)
    values = OutsideValues(names["rule"])
    names["LUCKY"] = 1  # as a slider would
    values.leave_out_its_tallies()
    assert values.may_have_changed()


def test_a_very_long_or_very_deep_value_is_still_watched():
    for make_it, change_it in {
        "BONUS = list(range(5000))": "BONUS[4000] = 0",
        "BONUS = core = [0]\nfor _ in range(100): BONUS = [BONUS]": "core[0] = 1",
    }.items():
        names = {}
        exec(NOTEBOOK + make_it, names)
        values = OutsideValues(names["rule"])
        assert not values.may_have_changed()
        exec(change_it, names)
        assert values.may_have_changed()
