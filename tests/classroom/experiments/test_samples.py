"""Experiments on quantities: their values, their sample size and their intervals."""

import json
import re
from fractions import Fraction

import pytest
from hand_ins_for_marks import code_of
from viewing import tell

import tiles_widget as tw

DIE = tw.die(6)


def shapes(trying, tag):
    return [node for node in trying.scene["chart"][2] if node[0] == tag]


def menus(trying):
    return {menu["name"]: menu["value"] for menu in trying.scene["menus"]}


def test_before_any_trial_it_invites_and_gives_nothing_away():
    scenes = [tw.experiment(DIE.draw() <= most).scene for most in (1, 5)]
    assert "Run one trial" in scenes[0]["chart"][1]["aria-label"]
    assert {**scenes[0], "title": ""} == {**scenes[1], "title": ""}


def test_each_trial_is_a_dot_until_there_are_too_many():
    trying = tw.experiment(DIE.draw(2).total, trials=40, seed=1)
    assert len(shapes(trying, "circle")) == 40
    assert sum(trying.values) == trying.hits and len(trying.values) == 40
    trying.run(2000)
    assert len(shapes(trying, "rect")) == 11 + 1  # one is the paper
    assert "2.415 in theory" in trying.scene["band"]


def test_one_trial_is_shown_as_it_is_drawn_from_the_urn_that_was_picked():
    heads = tw.coin().draw() == "heads"
    urn = tw.where(heads, tw.bag({"red": 2, "white": 1}), tw.bag({"blue": 2, "red": 1}))
    trying = tw.experiment(urn.draw(3).count("red"), seed=1)
    seen = set()
    for _ in range(12):
        trying.run(1)
        toss, *drawn = trying.scene["latest"].removeprefix("Latest trial: ").split(". ")[0].split(", ")
        seen.add((toss, *sorted(drawn), trying.values[-1]))
    assert seen == {("heads", "red", "red", "white", 2), ("tails", "blue", "blue", "red", 1)}


def test_each_sample_size_keeps_its_own_trials_even_through_a_restart(tmp_path):
    work = tw.journal("Samples", name="Ana", folder=tmp_path)
    trying = tw.experiment(DIE.draw(4).mean)
    trying.run(10)
    of_four = trying.values
    assert tell(trying, type="choose", name="size", value="50") is None
    assert (trying.sample_size, trying.trials) == (50, 0) and "50 rolls" in trying.scene["title"]
    trying.run(7)
    of_fifty = trying.values
    work.close()
    tw.journal("Samples", name="Ana", folder=tmp_path)
    trying = tw.experiment(DIE.draw(4).mean)
    assert (trying.sample_size, trying.values) == (50, of_fifty)
    trying.sample_size = 4
    assert trying.values == of_four


def test_the_intervals_follow_the_level_and_the_picture_marks_those_that_miss():
    trying = tw.experiment(DIE.draw(30).mean, seed=1)
    assert tell(trying, type="choose", name="chart", value="intervals") is None
    assert trying.trials == 100 and menus(trying) == {"chart": "intervals", "size": "30", "level": "0.95"}
    misses = []
    for level in (0.99, 0.8, 50):
        misses.append(sum(not low <= 3.5 <= high for low, high in trying.intervals(level)))
        assert trying.scene["result"].startswith(f"{misses[-1]} of 100 intervals")
        [thick] = [node[1]["d"] for node in shapes(trying, "path") if node[1].get("stroke-width") == 4]
        assert thick.count("M") == misses[-1]
    assert misses[0] < misses[1] < misses[2] and trying.trials == 100


def test_what_has_no_sample_has_no_size_and_no_intervals():
    trying = tw.experiment(tw.tile("C"))
    assert trying.sample_size is None and menus(trying) == {"chart": "values"}
    with pytest.raises(tw.TilesError, match="of a sample"):
        trying.intervals()
    small = tw.experiment(tw.bag(range(7)).draw(3).total)
    assert "from 1 to 7" in tell(small, type="choose", name="size", value="10")
    assert small.sample_size == 3


def test_a_held_prediction_keeps_the_outline_and_the_intervals_back(tmp_path):
    tw.journal("Samples", name="Ana", folder=tmp_path)
    asked = tw.predict(tw.mean(DIE.draw(4).mean), hold=True)
    trying = tw.experiment(DIE.draw(4).mean, trials=20, seed=1)
    asked.commit("3", "a hunch")
    tell(trying, type="choose", name="chart", value="intervals")
    assert menus(trying)["chart"] == "values" and not trying.scene["exact"]
    assert not any(words in json.dumps(trying.scene) for words in ("in theory", "expected", "True mean"))


def test_with_no_exact_answer_it_runs_and_says_so():
    trying = tw.experiment(tw.die(100).draw(1000).total > 50_500, trials=100, seed=1)
    assert trying.exact is None and "no exact answer" in trying.scene["band"] and not trying.scene["exact"]
    assert Fraction(3, 10) < trying.frequency < Fraction(7, 10)
    with pytest.raises(tw.TilesError, match="no class code"):
        tw.pool(question=trying)
    with pytest.raises(tw.TilesError, match="at most 10,000 trials"):
        trying.run(10_000)


def test_trials_of_a_bag_are_pooled():
    def two_reds():
        return tw.p(tw.bag({"red": 4, "blue": 3}).draw(2).count("red") == 2)

    tried = [tw.experiment(two_reds(), trials=50) for _ in range(3)]
    codes = [code_of(each, name) for each, name in zip(tried, "ABC", strict=True)]
    pool = tw.pool("\n".join(codes), question=two_reds())
    assert (pool.frequency, pool.exact) == (Fraction(sum(each.hits for each in tried), 150), Fraction(2, 7))


def test_a_label_stays_text_on_paper(tmp_path):
    asked = tw.predict(
        tw.p(tw.bag({"<b>$red$": 4, "{blue}": 3}).draw(2).count("<b>$red$") == 2), lang="pt-BR"
    )
    printed = tw.worksheets([asked], 2, path=tmp_path / "quiz.html")
    sheet, key = (path.read_text(encoding="utf-8") for path in (printed.path, printed.key_path))
    assert "&lt;b&gt;$red$" in sheet and "sem reposição" in sheet and "2/7" not in sheet and "2/7" in key


def test_long_odds_may_be_rounded_but_no_other_fraction():
    four_right = tw.predict(tw.p(tw.bag(range(1, 61)).draw(6).count(range(1, 7)) == 4)).quiz
    assert [four_right.mark(f"1 in {odds}", "en").correct for odds in (2331, 2332, 2333)] == [
        False,
        True,
        False,
    ]
    assert four_right.mark("1 in 2300", "en").correct and not four_right.mark("1 in 2000", "en").correct
    assert not tw.predict(tw.p(tw.die(6).draw(2).total == 8)).quiz.mark("1/7", "en").correct


def test_the_teachers_own_wording_is_not_followed_by_the_model(tmp_path):
    both_red = tw.p(tw.bag({"red": 4, "blue": 3}).draw(2).count("red") == 2)
    worded = tw.predict(both_red, "Two sweets are eaten. Are both red?")
    assert "without replacement" in tw.predict(both_red).scene["context"] and not worded.scene["context"]
    printed = tw.worksheets([worded], 1, path=tmp_path / "quiz.html")
    assert "replacement" not in printed.path.read_text("utf-8")
    assert "16/49" in printed.key_path.read_text("utf-8")


@pytest.mark.parametrize("awaits_a_verdict", [False, True])
def test_means_of_larger_samples_are_drawn_on_the_same_axis(awaits_a_verdict):
    samples = tw.experiment(tw.die(6).draw(5).mean, trials=20, seed=1).activity
    samples.hides_exact = awaits_a_verdict
    samples.resize(100)
    samples.run(20)
    assert {"1", "6"} <= set(re.findall(r"\['([\d.]+)'\]", str(samples.scene("en")["chart"])))


def test_the_marks_of_a_tiny_chance_differ():
    jackpot = tw.experiment(tw.bag(range(1, 61)).draw(6).total == 21, trials=10, seed=1)
    marks = re.findall(r"'([\d.]+%)'", str(jackpot.scene["chart"]))
    assert len(set(marks)) == len(marks) > 2
