"""How often `compare` finds a difference between equal variants, and how often it finds a real one.

    python benchmarks/false_alarms.py [comparisons for each size]

The order of the tiles changes which game a seed gives, and no probability. So those variants are equal.
"""

import sys
from collections import Counter

import tiles_widget as tw
from tiles_widget.bots import Greedy
from tiles_widget.simulation.side_by_side import SideBySide
from tiles_widget.simulation.variants import Variant, play_variants

SIZES = (6, 10, 20, 30, 50, 100, 300, 1000)
FIGURES = ("win_rate_0", "turns", "shuffles", "number_0")
EQUAL = [Variant(2, rules, 1) for rules in (tw.Rules(), tw.Rules(tiles=(6, 5, 4, 3, 2, 1)))]
UNEQUAL = [Variant([Greedy(memory), Greedy(1)], tw.Rules(), 1) for memory in (1, 3)]


def alarms(variants, games, runs):
    """By figure, the share of so many comparisons that call its change more than noise."""
    whole = play_variants(variants, games * runs, seed=games)
    found = Counter()
    for start in range(0, games * runs, games):
        stretches = [run.with_records(run.records[start : start + games]) for run in whole]
        changes = SideBySide(stretches, ["first", "second"]).changes(1)
        found.update(figure for figure in FIGURES if not changes[figure].within_noise(1))
    return [found[figure] / runs for figure in FIGURES]


def table(title, variants, runs):
    print(f"\n{title}, {runs:,} comparisons a row")
    print(" " * 14, *(f"{figure:>10}" for figure in FIGURES))
    shares = []
    for games in SIZES:
        row = alarms(variants, games, runs)
        print(f"{games:>8} games", *(f"{share:>10.2%}" for share in row), flush=True)
        shares += row
    return shares


def main(runs=10_000):
    error = (0.05 * 0.95 / runs) ** 0.5
    print(f"A true 5% would show as 5 ± {196 * error:.2f}%.")
    worst = max(table("Equal variants", EQUAL, runs))
    table("A memory of 3 in place of 1", UNEQUAL, runs // 10)
    return worst <= 0.05 + 3 * error  # three standard errors, since it is the worst of many


if __name__ == "__main__":
    sys.exit(0 if main(*map(int, sys.argv[1:])) else 1)
