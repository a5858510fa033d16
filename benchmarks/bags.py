"""Six textbook problems, in tiles_widget, lea and icepool. The target is the faster rival's speed on each.

Each is timed from making the bag to the exact answer. Every run has other numbers, so that no library can
answer from what it remembers.
"""

import sys
import time
from fractions import Fraction

import icepool
import lea

import tiles_widget as tw

RUNS = 7


def urn(run):
    """Three are drawn and kept. The chance that the first was red, given at least two reds."""
    counts = {"red": 4 + run, "blue": 3, "green": 5}

    def ours():
        draws = tw.bag(counts).draw(3)
        return tw.p(draws[0] == "red", given=draws.count("red") >= 2)

    def with_lea():
        things = [(colour, nth) for colour, count in counts.items() for nth in range(count)]
        draws = lea.vals(*things, prob_type="r").draw(3)
        reds = draws.map(lambda drawn: sum(colour == "red" for colour, _ in drawn))
        return (draws[0][0] == "red").given(reds >= 2).p(True)

    def with_icepool():
        hands = icepool.Deck(counts).deal((1, 2))

        @icepool.multiset_function
        def reds(both):
            first, others = both
            return first.keep_outcomes(["red"]).size(), others.keep_outcomes(["red"]).size()

        fitting = reds(hands).filter(lambda first, others: first + others >= 2, star=True, depth="inf")
        return fitting.marginals[0].probability(1)

    return ours, with_lea, with_icepool


def hand(run):
    """The chance of at least 15 high-card points in 13 cards."""
    points = {0: 36 + run, 1: 4, 2: 4, 3: 4, 4: 4}

    def ours():
        return tw.p(tw.bag(points).draw(13).total >= 15)

    def with_lea():
        # Its own `draw` would list 635 billion hands, so the cards are dealt by hand, one at a time.
        def deal_one(left):
            after = {
                (*left[:kind], count - 1, *left[kind + 1 :]): count
                for kind, count in enumerate(left)
                if count
            }
            return lea.pmf(after, prob_type="r")

        packs = lea.vals(tuple(points.values()), prob_type="r")
        for _ in range(13):
            packs = packs.switch_func(deal_one).new()
        dealt = packs.map(lambda left: sum(kind * (points[kind] - left[kind]) for kind in points))
        return (dealt >= 15).p(True)

    def with_icepool():
        return icepool.Deck(points).deal(13).sum().probability(">=", 15)

    return ours, with_lea, with_icepool


def dice(run):
    """The chance that 100 dice add up to 360 or more above their lowest face."""
    faces, bound = range(1 + run, 7 + run), 360 + 100 * run
    return (
        lambda: tw.p(tw.die(faces).draw(100).total >= bound),
        lambda: (lea.vals(*faces, prob_type="r").times(100) >= bound).p(True),
        lambda: (100 @ icepool.Die(list(faces))).probability(">=", bound),
    )


def binomial(run):
    """The chance of at least 190 successes in 1,000 tries."""
    chance = Fraction(1, 6 + run)
    return (
        lambda: tw.p(tw.repeat(chance, 1000).total >= 190),
        lambda: (lea.binom(1000, chance, prob_type="r") >= 190).p(True),
        lambda: (1000 @ icepool.coin(1, 6 + run)).probability(">=", 190),
    )


def poker(run):
    """The chance of a full house, from a deck with 13 ranks or more. lea would list every hand."""
    ranks = range(13 + run)

    def ours():
        hand = tw.bag(dict.fromkeys(ranks, 4)).draw(5)
        return tw.p((hand.most_alike == 3) & (hand.different == 2))

    return ours, None, lambda: icepool.Deck(ranks, times=4).deal(5).all_counts().probability((3, 2))


def birthdays(run):
    """The chance of a shared birthday among 23."""
    days = 365 + run
    return (
        lambda: tw.p(~tw.die(days).draw(23).all_different),
        None,
        lambda: icepool.d(days).pool(23).largest_count().probability(">=", 2),
    )


def best_times(problem):
    """CPU seconds for each library. They take turns, so that a busy machine slows them all alike."""
    best = [float("inf")] * 3
    for run in range(RUNS):
        answers = set()
        for place, ask in ((place, ask) for place, ask in enumerate(problem(run)) if ask):
            start = time.process_time()
            answer = ask()
            best[place] = min(best[place], time.process_time() - start)
            answers.add(Fraction(answer))
        if len(answers) > 1:
            sys.exit(f"The answers to {problem.__name__} differ: {[float(each) for each in answers]}")
    return best


def main():
    sys.setrecursionlimit(5000)  # icepool adds one die in each call
    print(f"{'':10}{'tiles_widget':>14}{'lea':>12}{'icepool':>12}")
    ratios = []
    for problem in (urn, hand, dice, binomial, poker, birthdays):
        ours, *rivals = times = best_times(problem)
        ratios.append(min(rivals) / ours)
        shown = "".join(
            f"{seconds * 1000:9.2f} ms" if seconds < float("inf") else " " * 12 for seconds in times
        )
        print(
            f"{problem.__name__:12}{shown}  {ratios[-1]:.1f} times the speed of the faster rival", flush=True
        )
    sys.exit(min(ratios) < 1)


if __name__ == "__main__":
    main()
