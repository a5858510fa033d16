"""The solver beside plain value iteration, more checks of its answers, and the coach. Exits 1 on a miss.

    python benchmarks/solver.py [speed] [brute-force] [simulation] [coach]

With no argument it runs all four, which takes a few minutes and 2 GB. Times are CPU seconds, once compiled.
"""

import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import tiles_widget as tw
from tiles_widget.bots import Perfect

sys.path.append(str(Path(__file__).parents[1] / "tests/helpers"))
SMALL = tw.Rules(board=tw.Board(8, yellow=[1, 2, 5, 6]), tiles=(1, 2, 3), reshuffle_after=2)


def timed(call):
    start = time.process_time()
    return call(), time.process_time() - start


def peak_megabytes():
    """Of a fresh process that compiles and solves. Run it first: a child starts at its parent's size."""
    with tempfile.TemporaryDirectory() as empty:
        script = "import tiles_widget as tw; tw.solve(players=2)"
        folders = {"TILES_WIDGET_CACHE": empty, "NUMBA_CACHE_DIR": empty}
        subprocess.run([sys.executable, "-c", script], env=os.environ | folders, check=True)
    bytes_a_unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * bytes_a_unit / 1e6


def largest_difference(solution, chances, all_knowledge):
    """Over 20,000 random positions."""
    draw, largest = random.Random(1), 0
    for _ in range(20_000):
        hands = [draw.randrange(15) for _ in range(2)]
        pawns = [draw.randrange(28) for _ in range(2)]
        streak, knowledge = draw.randrange(3), draw.randrange(len(all_knowledge))
        seen, free = all_knowledge[knowledge]
        # The last tile seen is the one on view.
        tiles = sorted((tile for tile in range(6) if seen >> tile & 1), key=lambda tile: tile == free)
        chips = [[digit for digit in (1, 2, 3, 4) if hand >> digit - 1 & 1] for hand in hands]
        sightings = [("ABCDEF"[tile], tile + 1) for tile in tiles]
        game = tw.position(sightings, [pawns[0], (pawns[1] + 14) % 28], chips, streak)
        largest = max(largest, *abs(chances[(*hands, *pawns, streak, knowledge)] - solution.value(game)))
    return largest


def speed():
    megabytes = peak_megabytes()
    import solver_baseline as baseline

    tw.solve(SMALL, players=2)
    baseline.improve(baseline.no_chances(), 14, 14)
    alone, alone_seconds = timed(tw.solve)
    _, numbers_seconds = timed(alone.turns_by_number)
    solution, seconds = timed(lambda: tw.solve(players=2))
    chances, plain_seconds = timed(baseline.solve)
    difference = largest_difference(solution, chances, baseline.KNOWLEDGE)
    print(
        f"alone: {alone.expected_turns:.6f} in {alone_seconds:.2f} s; 24 numbers in {numbers_seconds:.2f} s"
    )
    print("solver:   {:.6f} {:.6f} in {:.1f} s".format(*solution.win_chances, seconds))
    print("baseline: {:.6f} {:.6f} in {:.1f} s".format(*chances[0, 0, 0, 0, 0, 0], plain_seconds))
    yield (
        f"{plain_seconds / seconds:.1f} times the baseline's speed (at least 4)",
        plain_seconds >= 4 * seconds,
    )
    yield f"{megabytes:.0f} MB at most (under 600)", megabytes < 600
    yield f"largest difference {difference:.6f} (at most 0.0001)", difference <= 1e-4


def brute_force():
    from solver_oracle import Oracle

    solution, oracle = tw.solve(SMALL, players=2), Oracle(tw.Game(2, SMALL))
    first, second = (values[0] for values in oracle.values)
    print(f"{solution}; brute force over {len(oracle.nodes):,} positions: {first:.6f} {second:.6f}")
    difference = max(abs(first - solution.win_chances[0]), abs(second - solution.win_chances[1]))
    yield f"difference {difference:.6f} (at most 0.0001)", difference <= 1e-4


def simulation(games=1_000_000):
    for board in "home", "corners":
        rules = tw.Rules(board=board)
        turns = tw.simulate([Perfect()], games=games, rules=rules, seed=1).to_pandas()["turns"]
        solved = tw.solve(rules).expected_turns
        yield (
            f"{board}: {solved:.6f} turns, simulated {turns.mean():.4f}",
            abs(turns.mean() - solved) < 4 * turns.sem(),
        )
        rates = tw.simulate([Perfect(), Perfect()], games=games, rules=rules, seed=1).win_rates
        solution = tw.solve(rules, players=2)
        for chance, rate in zip(solution.win_chances, rates, strict=True):
            yield f"{board}: guaranteed {chance:.5f}, simulated {rate:.4f}", rate > chance - 2 / games**0.5


def coach_panel():
    """Wall-clock time for the panel and the badges, while solving and late in a game."""
    from tiles_widget.board.coach_panel import badges, panel
    from tiles_widget.coach.coach import Coach

    def milliseconds(coach, game):
        start = time.perf_counter()
        with game.lock:
            analysis = coach.follow(game)
            panel(analysis, None, "en"), badges(analysis, "en")
        return 1000 * (time.perf_counter() - start)

    game, coach, solving = tw.Game(2, tw.Rules(after_reshuffle="end_turn")), Coach(lambda: None), []
    while not solving or not coach.follow(game).advice:
        solving.append(milliseconds(coach, game))
        time.sleep(0.05)
    yield (
        f"slowest of {len(solving)} draws while solving: {max(solving):.0f} ms (under 200)",
        max(solving) < 200,
    )
    times = {10: [], 200: [], 2000: []}
    boards = {steps: (Coach(lambda: None), tw.Game(2, game.rules, seed=1)) for steps in times}
    for _ in range(200):  # in turn, so that a busy machine slows all three alike
        for steps, (coach, game) in boards.items():
            game.goto(max(0, game.step - 1))
            while game.step < steps:
                game.act(game.legal_actions()[-1])  # it leaves every chip, so the round goes on
            times[steps].append(milliseconds(coach, game))
            while coach.is_working:  # only the first time, while it catches up with the earlier steps
                time.sleep(0.01)
    medians = {steps: statistics.median(taken) for steps, taken in times.items()}
    words = ", ".join(f"{median:.1f} ms at step {steps}" for steps, median in medians.items())
    yield f"{words} (the chart is full by 200; at most 1.5 times that)", medians[2000] <= 1.5 * medians[200]


def main(names):
    """Each check yields what it found, in words, and whether that meets its target."""
    checks = {"speed": speed, "brute-force": brute_force, "simulation": simulation, "coach": coach_panel}
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TILES_WIDGET_CACHE"] = folder
        for name in names or checks:
            for words, met in checks[name]():
                print("ok    " if met else "MISSED", words, flush=True)
                missed |= not met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
