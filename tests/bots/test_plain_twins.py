"""Each bot against its plain twin, at every step of random games under random rules."""

from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st
from plain_bots import PlainPlanner, plain_greedy, plain_random
from strategies import games

from tiles_widget.bots import Greedy, Planner, Random

memories = st.none() | st.integers(0, 7)


def positions(game):
    every = (game.observation(step=step) for step in range(game.last_step + 1))
    return [seen for seen in every if seen.round_winner is None]


@given(games(), memories)
def test_random_and_greedy(game, memory):
    for seen in positions(game):
        assert Random()(seen) == plain_random(seen)
        assert Greedy(memory)(seen) == plain_greedy(seen.with_memory(memory))


@given(games(longest=32), st.builds(Planner, memories, st.sampled_from(["speed", "number"])))
def test_planner(game, bot):
    for usual in positions(game):
        on_a_whim = replace(usual, luck=usual.luck & ~(63 << 40))
        for seen in usual, on_a_whim:
            assert bot(seen) == PlainPlanner(seen.with_memory(bot.memory), bot).action()
