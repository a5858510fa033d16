"""A joined-up function does what its steps do, in the same order."""

import itertools
import runpy

from tiles_widget.engine.branchless import both, only_if
from tiles_widget.support.compiler import jitable
from tiles_widget.support.inlining import inlined

LIMIT = 3


@jitable
def doubled(number):
    return number * 2


@jitable
def pushed(log, number):
    log.append(number)
    return len(log)


@jitable
def capped(number):
    if number < 0:
        return 0
    if number > LIMIT:
        number = LIMIT
    return number


@jitable
def first_above(log, least):
    place = 0
    while place < len(log):
        if log[place] > least:
            return log[place]
        place += 1
    return -1


@jitable
def only_notes(log, number):
    if number == 2:
        return
    log.append(-number)


def tangle(log, number, place):
    """Its variables have the names of its steps' own, and its calls change what later ones read."""
    total = capped(number) + capped(capped(place) - number)
    total += len(log) * pushed(log, number) + doubled(pushed(log, place)) + doubled(number + 1)
    if number > 0 and pushed(log, 7) > LIMIT:
        only_notes(log, capped(doubled(place)))
    while pushed(log, total) < 7:
        total = capped(total - 1) if place else pushed(log, 9)
    total += only_if(int(number > 1), place) + only_if(both(int(place > 2), int(number < 4)), pushed(log, 5))
    number = capped(number)
    return total, first_above(log, number), int(number > place), bool(place), number, place


def test_results_and_the_order_of_effects_are_the_same():
    for apart in (frozenset(), frozenset({capped, doubled})):
        joined = inlined(tangle, apart)
        assert joined is not tangle
        for number, place in itertools.product(range(-2, 6), repeat=2):
            plain_log, joined_log = [], []
            assert repr(joined(joined_log, number, place)) == repr(tangle(plain_log, number, place))
            assert joined_log == plain_log


def test_steps_and_named_numbers_are_written_in_place():
    def names_in(step):
        return inlined(step).__code__.co_names

    assert names_in(capped) == ()
    assert names_in(capped_double) == ()
    assert [inlined(capped_double)(number) for number in (-1, 1, 2)] == [0, 2, 3]


def capped_double(number):
    return capped(doubled(number))


def test_a_function_whose_file_is_gone_or_changed_is_left_as_it_is(tmp_path):
    for name, later_text in {
        "gone": None,
        "changed": "def step(n):\n    return n + 2\n",
        "torn": "def s",
    }.items():
        file = tmp_path / f"{name}.py"
        file.write_text("def step(n):\n    return n + 1\n")
        step = runpy.run_path(str(file))["step"]
        if later_text:
            file.write_text(later_text)
        else:
            file.unlink()
        assert inlined(step) is step
