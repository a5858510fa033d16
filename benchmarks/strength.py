"""How strong `Expert` is, and how long it takes over a move. It exits with 1 if it misses a target."""

import sys
import time

import tiles_widget as tw
from tiles_widget.bots import Expert, Perfect, Planner, Random
from tiles_widget.house_rules import Move, send_home

GAMES = int(sys.argv[1]) if len(sys.argv) > 1 else 2400  # for each row, shared among the seats


def backwards(move: Move) -> None:
    move.positions[move.player] -= 2 * move.number


def six_goes_again(move: Move) -> None:
    if move.number == 6:
        move.again = True


def share(rival, rules, seats=2, rounds=1, memory=None):
    """One expert's share of wins among rivals, over every seat."""
    games, wins = GAMES // seats // rounds, 0
    for seat in range(seats):
        bots = [Expert(memory) if other == seat else rival for other in range(seats)]
        wins += tw.simulate(bots, games, rules, rounds=rounds, seed=f"strength {seat}").win_rates[seat]
    return wins / seats, games * seats


ROWS = [  # the last is the target
    ("Perfect, home", (Perfect(), tw.Rules()), 0.38),
    ("Perfect, corners", (Perfect(), tw.Rules(board="corners")), 0.38),
    ("Planner", (Planner(), tw.Rules()), 1 / 2),
    ("two Planners", (Planner(), tw.Rules(), 3), 1 / 3),
    ("three Planners", (Planner(), tw.Rules(), 4), 1 / 4),
    ("Planner, both with memory=2", (Planner(2), tw.Rules(), 2, 1, 2), 1 / 2),
    ("Planner, secret swaps", (Planner(), tw.Rules(secret_swaps=1)), 1 / 2),
    ("Planner, send_home", (Planner(), tw.Rules(house_rule=send_home)), 1 / 2),
    ("Planner, a six goes again", (Planner(), tw.Rules(house_rule=six_goes_again)), 1 / 2),
    ("Planner, backwards", (Planner(), tw.Rules(house_rule=backwards)), 1 / 2),
    ("Planner, three rounds", (Planner(), tw.Rules(), 2, 3), 1 / 2),
    ("Planner for 4321, three rounds", (Planner(goal="number"), tw.Rules(), 2, 3), 1 / 2),
    ("Perfect, three rounds", (Perfect(), tw.Rules(), 2, 3), 0.38),
    ("Planner for 4321, finishers=2", (Planner(goal="number"), tw.Rules(finishers=2)), 1 / 2),
    ("two such, finishers=2", (Planner(goal="number"), tw.Rules(finishers=2), 3), 1 / 3),
]


def seconds_a_move(bot, games):
    tw.simulate([bot, bot], 2, threads=1)
    began = time.process_time()
    results = tw.simulate([bot, bot], games, seed=1, threads=1)
    return (time.process_time() - began) / (games * results.mean_moves)


def seconds_a_move_in_python():
    game, began = tw.Game([Expert(), Expert()], seed=1), time.process_time()
    game.play_bots()
    return (time.process_time() - began) / game.step


def main():
    compiled, random = seconds_a_move(Expert(), 100), seconds_a_move(Random(), 200_000)
    print(f"a move: {1000 * compiled:.2f} ms compiled, as long as {compiled / random:,.0f} of Random's")
    print(f"a move: {1000 * seconds_a_move_in_python():.0f} ms in plain Python")
    for bot in Planner(), Expert(), Perfect():
        print(f"alone, {bot}: {tw.simulate([bot], GAMES, seed=1).mean_turns:.2f} turns", flush=True)
    missed = False
    for name, arguments, target in ROWS:
        rate, games = share(*arguments)
        margin = 1.96 * (rate * (1 - rate) / games) ** 0.5
        print(f"against {name}: {rate:.1%} ± {100 * margin:.1f} (target {target:.0%})", flush=True)
        missed |= rate < target
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
