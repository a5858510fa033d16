"""A user's house rules and bot, compiled, beside the built-in game. Exits with 1 if a target is missed.

Rates are moves a second of CPU time, on one thread.
"""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

import tiles_widget as tw

REPEATS = 7


def six_goes_again(move):
    if move.number == 6:
        move.again = True


def aims_at_chips(seen):
    if seen.phase == "collect":
        return "take"
    here, targets = seen.positions[seen.player], seen.chips[seen.player].values()
    good = [slot for slot, n in seen.remembered.items() if slot != seen.free and (here + n) % 28 in targets]
    return seen.choice(good or seen.legal_actions())


# The players, the house rule, and the least share of the built-in speed.
CASES = {
    "built in": (2, None, 1),
    "six_goes_again": (2, six_goes_again, 1 / 4),
    "send_home": (2, tw.house_rules.send_home, 1 / 4),
    "aims_at_chips": ([aims_at_chips] * 2, None, 1 / 20),
}
# The players and the house rule of each wait that is timed.
WAITS = {
    "six_goes_again": (2, six_goes_again),
    "aims_at_chips": ([aims_at_chips] * 2, None),
    "beside a Planner": ([aims_at_chips, tw.bots.Planner()], None),
}


def rate(players, rule, games=100_000):
    began = time.process_time()
    results = tw.simulate(players, games, tw.Rules(house_rule=rule), seed=1, threads=1)
    return results.mean_moves * games / (time.process_time() - began)


def first_wait(name, cache):
    """The seconds until a new process has its first results."""
    settings = os.environ | {"NUMBA_CACHE_DIR": cache}
    began = time.perf_counter()
    subprocess.run([sys.executable, __file__, name], env=settings, check=True, capture_output=True)
    return time.perf_counter() - began


def main():
    # The cases take turns, so that a slow spell falls on all of them. The first turn compiles.
    turns = [{name: rate(*case[:2]) for name, case in CASES.items()} for _ in range(REPEATS + 1)][1:]
    missed = False
    for name, (_, _, least) in CASES.items():
        share = median(turn[name] / turn["built in"] for turn in turns)
        missed |= share < least
        millions = median(turn[name] for turn in turns) / 1e6
        print(
            f"{name:18} {millions:5.1f} million moves a second, {share:.2f} of built in (target {least:.2f})"
        )
    for name in WAITS:
        with tempfile.TemporaryDirectory() as cache:
            first, later = first_wait(name, cache), first_wait(name, cache)
        missed |= first >= 10
        print(f"{name:18} waits {first:.1f} s after installing (target 10), {later:.1f} s after a restart")
    return int(missed)


if __name__ == "__main__":
    if sys.argv[1:]:
        rate(*WAITS[sys.argv[1]], games=2_000)
    else:
        sys.exit(main())
