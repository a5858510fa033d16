"""The simulator's and the solver's speed against an earlier commit. Exits with 1 if any misses its target.

Usage: python benchmarks/against_release.py [COMMIT] [WORD]. With a word, only the cases that have it run.
The two versions take turns, each in a process of its own, so that a slow spell falls on both.
"""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

ROOT = Path(__file__).parents[1]
RELEASE, LEAST, LEAST_UNCOMPILED = "4a1953e", 0.9, 10
# The call, and how many times to time it.
CASES = {
    "simulate Random": ("simulate([Random()] * 2, 200_000)", 15),
    "simulate Greedy": ("simulate([Greedy()] * 2, 150_000)", 15),
    "simulate Greedy(2)": ("simulate([Greedy(2)] * 2, 100_000)", 15),
    "simulate Planner": ("simulate([Planner()] * 2, 60_000)", 15),
    "simulate Perfect": ("simulate([Perfect()], 60_000)", 15),
    "simulate secret swaps": ("simulate([Greedy(), Random()], 40_000, tw.Rules(secret_swaps=1))", 15),
    "simulate a bot from a cell": ("simulate([lambda seen: Greedy()(seen), Random()], 40)", 15),
    "uncompiled house rule": ("simulate(2, 60, tw.Rules(house_rule=six_goes_again))", 9),
    "uncompiled bot, any cap": ("simulate([any_cap] * 2, 60)", 9),
    "uncompiled bot that aims": ("simulate([aims_at_chips] * 2, 100)", 9),
    "solve for one": ("solve(1)", 15),
    "solve for two": ("solve(2)", 9),
}
SET_UP = """
import itertools, sys, time
import tiles_widget as tw
from tiles_widget.bots import Greedy, Perfect, Planner, Random

# A chip lies on the same space whichever way round it is counted. So these are 16 spellings of the default
# game, and none is remembered as solved.
spellings = list(itertools.product((1, -27), (3, -25), (-3, 25), (-1, 27)))
unsolved = {1: iter(spellings), 2: iter(spellings)}

def simulate(players, games, rules=None):
    tw.simulate(players, games, rules, seed=1, threads=1)

def six_goes_again(move):
    if move.number == 6:
        move.again = True

def any_cap(seen):
    return "take" if seen.phase == "collect" else seen.choice(seen.legal_actions())

def aims_at_chips(seen):
    if seen.phase == "collect":
        return "take"
    here, targets = seen.positions[seen.player], seen.chips[seen.player].values()
    good = [slot for slot, n in seen.remembered.items() if slot != seen.free and (here + n) % 28 in targets]
    return seen.choice(good or seen.legal_actions())

def solve(players):
    chips = dict(enumerate(next(unsolved[players]), 1))
    tw.solve(tw.Rules(board=tw.Board(chips=chips)), players)
"""
WORKER = f"""{SET_UP}
for call in sys.stdin:
    began = time.process_time()
    eval(call)
    print(time.process_time() - began, flush=True)
"""


def start_worker(folder, no_cache):
    settings = os.environ | {"PYTHONPATH": str(folder), "TILES_WIDGET_CACHE": str(no_cache)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", WORKER], cwd=folder, env=settings, **pipes)


def seconds(worker, call):
    print(call, file=worker.stdin, flush=True)
    return float(worker.stdout.readline())


def package_at(commit):
    """As the bytes of a tar file."""
    return subprocess.check_output(["git", "archive", commit, "tiles_widget"], cwd=ROOT)


def misses_a_target(time_then, time_now, commit, word):
    """Print the speed of each case that has the word. Each function takes a call, and gives its time."""
    missed = False
    for name, (call, repeats) in CASES.items():
        if word in name:
            # The first turn compiles and warms up.
            turns = [(time_then(call), time_now(call)) for _ in range(repeats + 1)][1:]
            speed = median(old / new for old, new in turns)
            least = LEAST_UNCOMPILED if "uncompiled" in name else LEAST
            missed |= speed < least
            print(f"{name:28} {speed:.2f} of {commit} {'MISSED' if speed < least else ''}", flush=True)
    return missed


def main(commit=RELEASE, word=""):
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(package_at(commit))) as files:
            files.extractall(folder, filter="data")
        # A file where the cache folder should be makes every solve start afresh.
        no_cache = Path(folder, "no-cache")
        no_cache.touch()
        with start_worker(folder, no_cache) as then, start_worker(ROOT, no_cache) as now:
            return int(misses_a_target(partial(seconds, then), partial(seconds, now), commit, word))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
