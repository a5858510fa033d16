from fractions import Fraction as F
from math import sqrt

import pytest
from urns import Problem

import tiles_widget as tw
from tiles_widget.probability.answers import Question
from tiles_widget.probability.tiles import lookahead
from tiles_widget.probability.trials.samples import Intervals, resized
from tiles_widget.probability.trials.seeded import Trials

DIE = tw.die(6)


def tried(answer, count, seed=1):
    trials = Trials(answer.question, seed)
    trials.run(count)
    return trials


def assert_near(trials, mean, variance):
    assert abs(trials.total / F(trials.count) - mean) <= 4.5 * sqrt(variance / trials.count)


@pytest.mark.parametrize("seed", range(25))
def test_trials_of_a_random_problem_settle_at_its_exact_mean(seed):
    problem = Problem(seed)
    (quantity, value), (given, fits) = problem.quantity(), problem.event(0)
    given = given if problem.chances(fits).get(True, 0) > 0.2 else None
    trials = tried(tw.mean(quantity, given=given), 300)
    assert set(trials.values) <= set(problem.chances(value))
    assert_near(trials, trials.exact, tw.variance(quantity, given=given))


def test_a_bag_that_is_emptied_gives_each_thing_once():
    trials = tried(tw.mean(tw.bag(range(50)).draw(50).total), 20)
    assert all(sorted(*trials.played(n).drawn.values()) == list(range(50)) for n in range(20))


def test_waits_and_runs_of_waits():
    wait = tw.until(DIE.draw() == 6)
    assert_near(tried(tw.mean(wait), 2000), 6, 30)
    assert_near(tried(tw.mean(tw.repeat(wait, 4).total), 500), 24, 120)


def test_moves_that_are_too_many_to_count_are_played_one_by_one(monkeypatch):
    total = tw.moves(3).yellows + tw.tile("B")
    mean, variance = tw.mean(total), tw.variance(total)
    monkeypatch.setattr(lookahead, "MAX_WORK", 200)
    trials = tried(mean, 1500)
    assert trials.exact is None and trials.band(10) is None
    assert_near(trials, mean, variance)


def test_a_trial_depends_on_its_seed_and_its_place_alone():
    answer = tw.mean(DIE.draw(5).total)
    in_parts = tried(answer, 3)
    in_parts.run(7)
    assert in_parts.values == tried(answer, 10).values != tried(answer, 10, seed=2).values
    assert [in_parts.played(n).value for n in range(10)] == in_parts.values


def test_a_condition_too_rare_to_meet_is_refused_at_once():
    rolls = DIE.draw(12)
    with pytest.raises(tw.TilesError, match="too rare"):
        tw.experiment(tw.p(rolls[0] == 6, given=rolls.total >= 71))


def test_an_interval_for_a_mean_and_how_often_it_catches():
    method = Intervals(tried(tw.mean(DIE.draw(2).mean), 0), 0.95)
    margin = 1.959964 * sqrt(35 / 12 / 2)
    assert method.around(F(3)) == pytest.approx((3 - margin, 3 + margin))
    assert method.coverage == pytest.approx(34 / 36)  # only two ones and two sixes miss


def test_an_interval_for_a_share_is_estimated_from_its_sample():
    method = Intervals(tried(tw.mean(tw.coin().draw(100).count("heads")), 0), 0.9)
    assert method.truth == F(1, 2)
    assert method.around(60) == pytest.approx((0.6 - 1.644854 * sqrt(0.0024), 0.6 + 1.644854 * sqrt(0.0024)))


def test_another_sample_size_is_the_question_that_one_would_have_written():
    question = tw.mean(DIE.draw(4).mean).question
    assert resized(question, 9).identity() == Question.about(question.setting, DIE.draw(9).mean).identity()
    assert resized(question, 9).text("en") == "Mean of the mean of 9 rolls"
