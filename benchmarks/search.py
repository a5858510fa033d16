"""How long a search takes, with its usual sizes.

python benchmarks/search.py
"""

import time
from itertools import combinations
from unittest.mock import patch

import tiles_widget as tw
from tiles_widget.bots import Greedy, Planner, Random

BOARDS = [tw.Board(yellow=spaces) for spaces in list(combinations(range(28), 3))[:2000]]


def timed(title, boards, bot):
    began, began_working = time.perf_counter(), time.process_time()
    found = tw.search(boards, [bot, bot], levels=False, seed=1)
    seconds, working = time.perf_counter() - began, time.process_time() - began_working
    print(
        f"{title}, {len(boards):,} boards, {type(bot).__name__}: {seconds:.1f} s,",
        f"{working:.1f} s of processor, {found._games_in_heats:,} games in heats",
        flush=True,
    )


if __name__ == "__main__":
    tw.simulate(games=1)  # so that compiling is not timed
    for bot in Random(), Greedy(), Planner():
        timed("compiled", BOARDS, bot)
    with patch("tiles_widget.simulation.series.has_compiler", lambda: False):
        timed("interpreted", BOARDS[::10], Random())
