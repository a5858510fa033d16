"""What a notebook shows when a cell raises one of the package's errors."""

import subprocess
import sys

import pytest

pytestmark = pytest.mark.slow


def shown_by_ipython(cell):
    script = f"""
import signal
from IPython import InteractiveShell
# As a kernel does. A run that was started in the background would otherwise ignore Ctrl+C.
signal.signal(signal.SIGINT, signal.default_int_handler)
InteractiveShell.instance().run_cell({cell!r})
"""
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout


def test_a_mistake_shows_its_sentence_alone():
    shown = shown_by_ipython("import tiles_widget as tw\ntw.Board(8, yellow=[2, 8])")
    assert shown == "yellow must be a whole number from 0 to 7, not 8.\n"


def test_a_failure_in_a_users_own_code_shows_where_it_was():
    shown = shown_by_ipython(
        "import tiles_widget as tw\ndef my_bot(seen): 1 / 0\ntw.Game([my_bot]).play_bot()"
    )
    where, what = shown.splitlines()
    assert where == "In my_bot, line 2: def my_bot(seen): 1 / 0"
    assert what.startswith("The bot my_bot failed") and "ZeroDivisionError" in what


def test_a_misspelt_field_gets_a_guess():
    shown = shown_by_ipython("import tiles_widget as tw\ntw.Game([lambda seen: seen.rememberd]).play_bot()")
    assert shown.endswith("no attribute 'rememberd'. Did you mean remembered?\n")


def test_stopping_a_rule_that_never_ends_shows_where_it_was():
    cell = """import signal, tiles_widget as tw
def endless(move):
    while True: signal.raise_signal(signal.SIGINT)
tw.simulate(2, 10, tw.Rules(house_rule=endless))"""
    assert shown_by_ipython(cell).splitlines() == [
        "In endless, line 3: while True: signal.raise_signal(signal.SIGINT)",
        "Stopped before any game had ended, so there are no results.",
    ]
