import random
from collections import Counter
from contextlib import suppress
from copy import deepcopy
from fractions import Fraction

import pytest

import tiles_widget as tw
from tiles_widget import move, moves
from tiles_widget.bots import Greedy, Perfect, Planner
from tiles_widget.bots.levels import Level
from tiles_widget.engine.chance import below
from tiles_widget.probability.tiles.strategies import BotChances


@pytest.mark.parametrize(
    ("trap", "hint"),
    [
        (lambda belief: belief.choosing("best"), "'random', 'new'"),
        (lambda belief: belief.choosing(["C"]).p(move(2).yellow), "only C"),
        (lambda belief: belief.choosing(["C", "C"]).p(move(2).yellow), "no cap at move 2"),
    ],
)
def test_traps_get_an_error_and_never_a_number(belief, trap, hint):
    with pytest.raises(tw.TilesError, match=hint):
        trap(belief)


def test_the_packages_own_bots_are_exact():
    belief = tw.position(seen={"B": 1, "C": 2, "E": 6}).belief()
    assert belief.choosing(tw.bots.Random()).p(moves(2).any_chip) == belief.p(moves(2).any_chip)
    assert belief.choosing(tw.bots.Greedy()).p(move(1).chip) == 1
    assert belief.choosing(tw.bots.Greedy(memory=0)).p(move(1).chip) == Fraction(2, 5)


def test_a_bot_with_luck_of_its_own_is_refused():
    own = random.Random(1)
    belief = tw.Game().belief().choosing(lambda seen: own.choice(seen.legal_actions()))
    with pytest.raises(tw.TilesError, match=r"observation\.choice"):
        belief.p(move(1).yellow)


def close_call(seed=None):
    """A position where Planner lifts the 4, but for a rare whim."""
    return tw.position(seen={"F": 1, "D": 6, "E": 4, "C": 2}, pawn=5, seed=seed)


def chances_of(bot, seen):
    return BotChances(bot, spend=lambda work: None)(seen)


class Heir(Planner):
    def __call__(self, observation):
        return super().__call__(observation).lower()


@pytest.mark.parametrize(
    "bot",
    [
        Planner(),
        Level("hard"),
        Heir(),
        lambda seen: Planner()(seen),
        lambda seen: Planner()(deepcopy(seen)),
        lambda seen: max(Planner()(seen), Planner()(seen)),
    ],
)
def test_planners_whim_counts_however_it_is_wrapped(bot):
    assert close_call().belief().choosing(bot).p(move(1).number == 4) == Fraction(8105, 8192)


def test_planner_from_the_opening():
    belief = tw.Game().belief()
    assert belief.choosing(Planner()).p(move(1).number == 4) == Fraction(1, 6)
    assert belief.choosing(Planner()).p(moves(2).all_yellow) == Fraction(1, 15)


def test_a_bot_that_overrules_planner_is_counted_as_itself():
    def half_hearted(seen):
        return Planner()(seen) if seen.choice([True, False]) else "F"

    assert close_call().belief().choosing(half_hearted).p(move(1).number == 4) == Fraction(8105, 16384)


def test_picks_share_one_draw():
    def two_picks(seen):
        return seen.choice("BCD") if below(seen.luck, 2) else seen.choice("E" * 99 + "F")

    expected = {"E": Fraction(1, 2), "C": Fraction(1, 6), "D": Fraction(1, 3)}
    assert chances_of(two_picks, tw.Game().observation()) == expected


def rarely(seen):
    return "D" if seen.luck % 1000 == 7 else "E"


def hushed(read):
    def bot(seen):
        with suppress(Exception):
            read(seen.luck)
        return "E"

    return bot


@pytest.mark.parametrize(
    "bot",
    [
        rarely,
        lambda seen: "D" if seen.luck == 12345 else "E",
        lambda seen: "D" if 1000 > seen.luck else "E",  # noqa: SIM300
        lambda seen: "D" if seen.luck >> 50 == 7 else "E",
        lambda seen: "D" if seen.luck >> 30 == 7 else "E",
        lambda seen: "D" if seen.luck / 2**62 < 1e-6 else "E",
        lambda seen: "D" if seen.luck.bit_count() < 9 else "E",
        lambda seen: "D" if f"{seen.luck}".endswith("777") else "E",
        lambda seen: "D" if seen.luck in {1, 2} else "E",
        lambda seen: "E" if seen.luck else "D",
        lambda seen: "D" if random.Random(seen.luck).random() < 1e-6 else "E",
        lambda seen: rarely(seen.with_memory(1)),
        lambda seen: rarely(seen) if Planner()(seen) != "E" else "E",
        lambda seen: seen.choice("D" + "E" * 100),
        lambda seen: max(Planner()(seen), Planner(memory=3)(seen)),
        hushed(int),
        hushed(random.Random),
    ],
)
def test_luck_that_cannot_be_counted_is_refused(bot):
    with pytest.raises(tw.TilesError, match=r"observation\.choice"):
        close_call().belief().choosing(bot).p(move(1).number == 4)


def test_a_mistake_in_a_bot_is_reported_as_itself():
    with pytest.raises(KeyError):
        close_call().belief().choosing(lambda seen: seen.remembered["A"]).p(move(1).yellow)


@pytest.mark.slow
@pytest.mark.parametrize("bot", [Planner(), Planner(memory=2), Greedy(), Greedy(memory=1), Perfect()])
def test_seeded_decisions_follow_the_chances(bot):
    games = 3000
    chances = chances_of(bot, close_call().observation())
    played = Counter(bot(close_call(seed).observation()) for seed in range(games))
    assert sum(chances.values()) == 1
    assert played.keys() <= chances.keys()
    for action, chance in chances.items():
        assert abs(played[action] - games * chance) <= 4 * (games * chance * (1 - chance)) ** 0.5 + 1


@pytest.mark.slow
def test_too_long_a_look_with_planner_is_refused():
    with pytest.raises(tw.TilesError, match="too many ways"):
        close_call().belief().choosing(Planner()).p(moves(10).any_chip)
