"""Any question that has an answer explains itself, and every sum in its working is true."""

import re
from fractions import Fraction as F
from math import prod

import pytest
from true_working import check_sums
from urns import Problem, Stages

import tiles_widget as tw
from tiles_widget import tile
from tiles_widget.classroom.quizzes.scene import explanation_picture
from tiles_widget.drawing.results import workbench
from tiles_widget.drawing.svg import markup
from tiles_widget.probability.working import explanation
from tiles_widget.text import LANGUAGES, say

SIX = tw.die(6).draw() == 6


def check_tree(tree):
    paths = list(tree.root.paths())
    ends = [(path[-1].value, prod(branch.chance for branch in path)) for path in paths]
    kept = [(value, chance) for value, chance in ends if value is not None]
    assert sum(chance for _, chance in ends) == 1
    assert sum(value * chance for value, chance in kept) / sum(chance for _, chance in kept) == tree.answer
    assert all(F(branch.written.replace(",", ".")) == branch.chance for path in paths for branch in path)
    assert repr(tree) and workbench.picture(tree)


def check_working(answer):
    why = answer.explain()
    assert why.sentences and why.answer == answer
    if answer.question.setting.lang != "pt-BR":
        check_sums(why.sentences)
    if why.tree:
        check_tree(why.tree)
    for lang in LANGUAGES:
        assert say("explain.no_working", lang) not in markup(explanation_picture(answer.question, lang))


def check_stages(seed):
    problem = Stages(seed)
    (event, happens), (given, fits) = problem.event(), problem.event()
    for condition, holds in ((None, lambda _: True), (given, fits)):
        if not problem.mean(holds):
            continue
        asked = [(problem.belief.p, event, happens)]
        if problem.kind != "label":
            asked.append((problem.belief.mean, problem.stage, lambda got: got[-1]))
        for ask, quantity, value in asked:
            answer = ask(quantity, given=condition)
            assert answer == problem.mean(value, holds)
            check_working(answer)
            try:
                check_tree(problem.belief.tree(quantity, given=condition))
            except tw.TilesError as error:
                assert error.key in ("ask.tree_too_large", "bags.no_tree")


def check_draws(seed):
    problem = Problem(seed)
    (event, _), (given, fits), (quantity, _) = problem.event(), problem.event(0), problem.quantity(1)
    for condition in (None, given) if problem.chances(fits).get(True) else (None,):
        check_working(tw.p(event, given=condition))
        check_working(tw.variance(quantity, given=condition))


@pytest.mark.parametrize("seed", range(40))
def test_random_stages_agree_with_brute_force_and_are_explained(seed):
    check_stages(seed)


@pytest.mark.parametrize("seed", range(200, 240))
def test_a_random_problem_about_bags_is_explained(seed):
    check_draws(seed)


def test_three_machines_are_two_stages_with_three_branches():
    machine = tw.bag({"A": 0.35, "B": 0.25, "C": 0.4}).draw().named("the machine")
    a, b, c = (tw.bag({"bad": bad, "good": 1 - bad}) for bad in (F(3, 100), F(6, 100), F(5, 100)))
    part = tw.where(machine == "A", a, tw.where(machine == "B", b, c)).draw()
    answer = tw.p(machine == "C", given=part == "bad")
    tree = answer.explain().tree
    assert answer == F(40, 91) and len(tree.headings) == 2
    assert [branch.label for branch in tree.root.branches] == ["A", "B", "C"]
    assert "C → bad: 0.4 × 0.05 = 0.02 [yes]" in repr(tree)
    assert re.search(
        "if the machine is A, then .*0.03.* if the machine is B, then .*0.06.* if not, .*0.05", repr(answer)
    )


def test_a_path_skips_a_stage_that_it_never_reaches():
    roll = tw.where(tile("A") > 3, tw.die(2), tw.where(tile("B") > 3, tw.die(3), tw.die(4))).draw()
    why = tw.p(roll == 1).explain()
    assert why.answer == F(1, 2) * F(1, 2) + F(1, 2) * (F(3, 5) * F(1, 3) + F(2, 5) * F(1, 4)) == F(2, 5)
    hits = [why.tree.product_text(path) for path in why.tree.root.paths() if path[-1].value]
    assert hits == ["3/6 × 1/2 = 1/4", "3/6 × 3/5 × 1/3 = 1/10", "3/6 × 2/5 × 1/4 = 1/20"]


RARE = tw.repeat(SIX, 20).total == 20
LONG = tw.repeat(SIX, 20).total >= 3
RUN, WAIT = tw.repeat(0.1, 16).total, tw.until(SIX)


@pytest.mark.parametrize(
    "answer",
    [
        tw.p(RUN == 16, given=RUN >= 15),
        tw.p(RUN >= 15, given=RUN >= 15),
        tw.p(WAIT > 23, given=WAIT > 20),
        tw.p(WAIT > 203, given=WAIT > 200),
        tw.p(tw.until(RARE) == 2),
        tw.mean(tw.until(RARE)),
        tw.mean(tw.repeat(RARE, 6).total),
        tw.p(tw.repeat(LONG, 9).total == 2),
        tw.p(tw.repeat(RARE, 2).total == 1),
        tw.p(tw.repeat(LONG, 2)[0], given=tw.repeat(RARE, 2)[1]),
        tw.variance(2 ** tw.die([1, 1000]).draw()),
    ],
    ids=lambda _: "",
)
def test_rounded_figures_are_marked_and_bracketed(answer):
    assert check_sums(answer.explain().sentences) and answer.explain()._repr_html_()


def test_the_products_that_decide_independence_are_marked_when_rounded():
    assert re.search(r"\) ≈ \(2.74 × 10⁻¹⁶\) × 1/6 ≈ ", repr(tw.independent(RARE, tw.die(6).draw() == 1)))


@pytest.mark.parametrize(("module", "name"), [(explanation, "Tree"), (workbench, "TreeLayout")])
def test_working_that_fails_leaves_the_answer(monkeypatch, module, name):
    monkeypatch.setattr(module, name, lambda *_: {}["broken"])
    shown = markup(explanation_picture(tw.p(tw.coin().draw(3).count("heads") == 2).question, "en"))
    assert "3/8" in shown and "working cannot be shown" in shown
