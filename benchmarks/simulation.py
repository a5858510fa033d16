"""The simulator's speed, memory and compile time. Exits with 1 if a target is missed.

The peer is OpenSpiel's C++ `pig`, which is another game: the ratio compares engines, not rules.
Its steps include the throws of the die. Ours are moves and chips taken, and leave out deals.
"""

import os
import platform
import subprocess
import sys
import tempfile
import time
import tracemalloc
from statistics import median

import pyspiel

import tiles_widget as tw
from tiles_widget.bots import Greedy, Planner, Random
from tiles_widget.text import say

REPEATS = 7
FIRST_USE = """
import time, tiles_widget as tw
for rules in (tw.Rules(), tw.Rules(board=tw.Board(40), tiles=(1, 2, 3, 5, -1), secret_swaps=1, finishers=2)):
    began = time.perf_counter()
    tw.simulate([tw.bots.Greedy(2), tw.bots.Random(), tw.bots.Random()], 100, rules)
    print(time.perf_counter() - began)
"""


def pig_rate(games=8_000):
    game = pyspiel.load_game("pig")
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]
    states = [game.new_initial_state() for _ in range(games)]
    began = time.perf_counter()
    for seed, state in enumerate(states):
        pyspiel.evaluate_bots(state, bots, seed)
    seconds = time.perf_counter() - began
    return sum(state.move_number() for state in states) / seconds


def our_rate(bot, games, threads=1):
    began = time.perf_counter()
    results = tw.simulate([bot, bot], games, seed=1, threads=threads)
    seconds = time.perf_counter() - began
    frame = results.to_pandas()
    # A number has a digit for each chip taken.
    chips = sum((frame[["number_0", "number_1"]] >= least).sum().sum() for least in (1, 10, 100, 1000))
    return (frame.moves.sum() + chips) / seconds


def peak_bytes(games):
    tracemalloc.start()
    repr(tw.simulate(4, games, seed=1, max_moves=10, threads=1))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def first_use():
    """In a new install, the seconds of a first simulation and of one with other rules.

    Then the seconds of a first simulation after a restart, and how often the two runs compiled in all.
    """
    with tempfile.TemporaryDirectory() as cache:
        options = {"env": os.environ | {"NUMBA_CACHE_DIR": cache}, "text": True, "capture_output": True}
        runs = [subprocess.run([sys.executable, "-c", FIRST_USE], check=True, **options) for _ in range(2)]
    compiling, other_rules, loading, _ = (float(seconds) for run in runs for seconds in run.stdout.split())
    return compiling, other_rules, loading, sum(run.stderr.count(say("simulation.compiling")) for run in runs)


def main():
    cases = {
        "pig": pig_rate,
        "Random": lambda: our_rate(Random(), 400_000),
        "Random, two threads": lambda: our_rate(Random(), 800_000, threads=2),
        "Random, a tenth of the games": lambda: our_rate(Random(), 40_000),
        "Greedy": lambda: our_rate(Greedy(), 200_000),
        "Greedy(memory=2)": lambda: our_rate(Greedy(2), 200_000),
        "Planner": lambda: our_rate(Planner(), 80_000),
    }
    # The cases take turns, so that a slow spell of the machine falls on all of them. The first turn warms up.
    turns = [{name: case() for name, case in cases.items()} for _ in range(REPEATS + 1)][1:]
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in cases:
        print(f"{name:30} {median(turn[name] for turn in turns) / 1e6:6.1f} million steps a second")

    def ratio(one, other):
        return median(turn[one] / turn[other] for turn in turns)

    compiling, other_rules, loading, compiles = first_use()
    print(f"first results after a restart: {loading:.1f} s")
    targets = [  # a name, what was measured, and the least or the most that it may be
        ("Random over pig (another game)", ratio("Random", "pig"), 8, None),
        ("Greedy over Random", ratio("Greedy", "Random"), 1 / 4, None),
        ("Greedy(memory=2) over Random", ratio("Greedy(memory=2)", "Random"), 1 / 4, None),
        ("Planner over Random", ratio("Planner", "Random"), 1 / 20, None),
        ("two threads over one", ratio("Random, two threads", "Random"), 1.7, None),
        ("time for ten times the games", 10 * ratio("Random, a tenth of the games", "Random"), None, 11),
        ("bytes a game, with four players", (peak_bytes(4_000_000) - peak_bytes(2_000_000)) / 2e6, None, 40),
        ("seconds to first results, compiling", compiling, None, 10),
        ("compiles in two runs of one install", compiles, None, 1),
        ("other rules over compiling", other_rules / compiling, None, 0.02),
    ]
    missed = False
    for name, value, least, most in targets:
        met = value >= least if least else value <= most
        missed |= not met
        target = f"at least {least}" if least else f"at most {most}"
        print(f"{name:36} {value:7.3f}  {target:14} {'' if met else 'MISSED'}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
