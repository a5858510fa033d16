import numpy as np
import pytest

from tiles_widget import tile
from tiles_widget.probability.trials.seeded import Trials

C = tile("C")


@pytest.mark.parametrize(("count", "total"), [(np.uint8(100), 300), (1e4, 30_000)])
def test_any_whole_number_of_trials_is_added(belief, count, total):
    trials = Trials(belief.p(C == 3).question, seed=1)
    for _ in range(3):
        trials.run(count)
    assert trials.count == total


def test_the_origin_tells_whether_trials_are_the_same_ones(belief):
    question = belief.p(C == 3).question
    first, second = Trials(question, seed=1), Trials(question, seed=1)
    first.run(10)
    assert first.origin == second.origin != Trials(question, seed=2).origin
    first.restart()
    assert first.origin != second.origin
