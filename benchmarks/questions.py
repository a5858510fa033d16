"""Five conditional questions, in tiles_widget, lea and icepool. The target is ten times the faster rival.

Each library is set up once, outside the timing. Writing and answering the questions is timed.
"""

import inspect
import sys
import time
from fractions import Fraction
from itertools import permutations

import icepool
import lea

import tiles_widget as tw

TARGET = 10
RUNS = 30
REPEATS = 3


def with_tiles_widget():
    belief = tw.Game().belief()
    a, b, c, d, e = map(tw.tile, "ABCDE")
    return lambda: [
        belief.p(c == 3, given=(b == 2) & (e == 6)),
        belief.p(c > d, given=b >= 4),
        belief.p(b + c == 7, given=b.even),
        belief.p(a == 6, given=a > b),
        belief.p((c == 1) | (d == 1), given=c + d <= 5),
    ]


def with_lea():
    deal = lea.vals(*permutations(range(1, 7)), prob_type="r")
    a, b, c, d, e = (deal[slot] for slot in range(5))
    return lambda: [
        (c == 3).given((b == 2) & (e == 6)).p(True),
        (c > d).given(b >= 4).p(True),
        (b + c == 7).given(b % 2 == 0).p(True),
        (a == 6).given(a > b).p(True),
        ((c == 1) | (d == 1)).given(c + d <= 5).p(True),
    ]


def with_icepool():
    deal = icepool.Die(list(permutations(range(1, 7))))

    def p(event, given):
        return deal.filter(given, star=False, depth="inf").map(event, star=False).probability(True)

    return lambda: [
        p(lambda t: t[2] == 3, lambda t: t[1] == 2 and t[4] == 6),
        p(lambda t: t[2] > t[3], lambda t: t[1] >= 4),
        p(lambda t: t[1] + t[2] == 7, lambda t: t[1] % 2 == 0),
        p(lambda t: t[0] == 6, lambda t: t[0] > t[1]),
        p(lambda t: 1 in t[2:4], lambda t: t[2] + t[3] <= 5),
    ]


def best_times(asks):
    """CPU seconds for each library. They take turns, so that a busy machine slows them all alike."""
    best = dict.fromkeys(asks, float("inf"))
    for _ in range(RUNS):
        for name, ask in asks.items():
            start = time.process_time()
            for _ in range(REPEATS):
                ask()
            best[name] = min(best[name], (time.process_time() - start) / REPEATS)
    return best


def body_length(function):
    _, *body = inspect.getsource(function).splitlines()
    return len([line for line in body if line.strip()])


def main():
    libraries = {"tiles_widget": with_tiles_widget, "lea": with_lea, "icepool": with_icepool}
    asks = {name: prepare() for name, prepare in libraries.items()}
    answers = {tuple(map(Fraction, ask())) for ask in asks.values()}
    if len(answers) > 1:
        sys.exit(f"The answers differ: {answers}")
    print("Answers:", *answers.pop())
    best = best_times(asks)
    for name, prepare in libraries.items():
        print(f"{name:13}{best[name] * 1000:7.2f} ms{body_length(prepare):4} lines")
    ratio = min(best["lea"], best["icepool"]) / best["tiles_widget"]
    print(f"{ratio:.1f} times the speed of the faster rival; the target is {TARGET}")
    sys.exit(1 if ratio < TARGET else 0)


if __name__ == "__main__":
    main()
