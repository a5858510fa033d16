import asyncio
import sys
import threading
import time

import pytest
from solver_support import TINY, cache_folder  # noqa: F401

import tiles_widget as tw
from tiles_widget.board import coach_panel as drawing
from tiles_widget.coach import estimates
from tiles_widget.coach.analysis import Analysis
from tiles_widget.coach.coach import Coach
from tiles_widget.drawing.board.tabletop import Badge
from tiles_widget.drawing.svg import markup

SMALL = tw.Rules(board=TINY.board, tiles=(1, 2, 3, 4))


def drawn(coach, game, memory, lang):
    with game.lock:
        analysis = coach.follow(game)
        return drawing.panel(analysis, memory, lang), drawing.badges(analysis, lang)


def settled(game, memory=None, lang="en", coach=None):
    """A coach that has nothing left to work out, its panel and its badges."""
    coach, deadline = coach or Coach(lambda: None), time.monotonic() + 120
    while drawn(coach, game, memory, lang)[0] and coach.is_working:
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return coach, markup(drawn(coach, game, memory, lang)[0]), drawn(coach, game, memory, lang)[1]


def finished(players, rules=None, **more):
    game = tw.Game([tw.bots.Random()] * players, rules, seed=3, **more)
    game.play_bots()
    return game


def estimate(game):
    return estimates.estimate(game.observation())


@pytest.fixture
def no_numba(monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)


def test_two_caps_of_the_same_value_both_have_the_star():
    _, panel, badges = settled(tw.position(seen={"B": 2, "C": 6, "E": 5}, pawn=17, chips=[1, 2, 4]))
    assert [slot for slot, badge in badges.items() if badge.best] == ["B", "C"]
    assert panel.count("★") == 2


def test_the_badges_are_the_solution():
    game = tw.position(seen={"B": 2, "E": 6}, pawn=23, chips=[1, 2, 4])
    _, panel, badges = settled(game)
    values = tw.solve().action_values(game)
    assert badges == {"B": Badge("1.00", True)} | {
        slot: Badge(f"{values[slot]:.2f}", False) for slot in "ACDF"
    }
    assert ">exact<" in panel
    game.uncover("B")
    assert settled(game, lang="pt-BR")[2]["take"] == Badge("1,00", True)


def test_it_says_whose_memory_it_uses():
    assert "The coach remembers every tile" in settled(tw.Game(1))[1]
    assert "Unlike the odds" in settled(tw.Game(1), memory=1)[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "rules"),
    [(1, SMALL), (2, SMALL), (3, SMALL), (2, SMALL.replace(secret_swaps=1))],
    ids=["alone", "two", "three", "swaps"],
)
def test_the_same_visible_history_gives_the_same_coach(players, rules):
    shown = []
    for seed, deal in (1, (1, 2, 3, 4)), (2, (3, 2, 4, 1)):
        game = tw.Game(players, rules, seed=seed, deals=[deal])
        game.uncover("B")
        shown.append(settled(game)[1:])
    assert shown[0] == shown[1]
    assert any(badge.best for badge in shown[0][1].values())


@pytest.mark.slow
@pytest.mark.parametrize("players", [1, 2])
def test_the_review_adds_up_and_finds_the_costliest_move(players):
    game, solution = finished(players, SMALL), tw.solve(SMALL, players)
    coach, panel, _ = settled(game)
    review = coach.follow(game).review()
    for seat in range(players):
        swings = review.luck[seat] + review.own[seat] + review.others[seat]
        assert review.start[seat] + swings == pytest.approx(review.end[seat])
    ends = [game.at(game.step).turns] if players == 1 else [seat in game.state.winners for seat in range(2)]
    assert list(review.end) == ends
    costs = []
    for step in range(game.step):
        values = solution.action_values(game.observation(step=step))
        costs.append(abs((min if players == 1 else max)(values.values()) - values[game.at(step + 1).action]))
    assert review.costliest[0].cost == pytest.approx(max(costs), abs=1e-4)
    assert costs[review.costliest[0].step] == pytest.approx(max(costs), abs=1e-4)
    assert f'data-goto="{review.costliest[0].step}"' in panel


def test_perfect_play_loses_nothing_by_choice():
    game = tw.Game([tw.bots.Perfect()], seed=5)
    game.play_bots()
    coach, panel, _ = settled(game)
    assert coach.follow(game).review().own == pytest.approx([0], abs=1e-6)
    assert "No choice was clearly worse" in panel


def test_looking_back_spoils_nothing_and_a_new_line_is_followed():
    game, fresh = tw.Game(1, seed=2), tw.Game(1, seed=2)
    for _ in range(6):
        game.act(game.legal_actions()[0])
    coach = settled(game)[0]
    game.goto(1)
    fresh.act(game.at(1).action)
    assert settled(game, coach=coach)[1:] == settled(fresh)[1:]
    for each in game, fresh:
        each.act(each.legal_actions()[-1])
    assert settled(game, coach=coach)[1:] == settled(fresh)[1:]


@pytest.mark.slow
def test_each_round_is_coached_by_itself():
    game = finished(2, SMALL, rounds=2)
    coach, panel, _ = settled(game)
    assert "this round only" in panel
    assert coach.follow(game).review().start == tw.solve(SMALL, 2).win_chances[::-1]


@pytest.mark.slow
@pytest.mark.parametrize(("players", "usual_error"), [(1, 0.6), (2, 0.05)])
def test_estimates_are_near_the_solvers_figures(players, usual_error):
    solution, errors = tw.solve(players=players), []
    for seed in range(3):
        game = tw.Game([tw.bots.Planner()] * players, seed=seed)
        while game.bot:
            options, seat = estimate(game).options, game.state.player
            errors += [
                abs(options[each][seat] - exact) for each, exact in solution.action_values(game).items()
            ]
            game.play_bot()
    assert sum(errors) / len(errors) < usual_error


def test_an_estimate_deals_from_the_belief():
    # Only a 3 wins, and otherwise the rival wins with the 1 or the 2.
    rules = tw.Rules(tiles=(1, 1, 2, 3), extra_move="none")
    game = tw.position({"B": 1, "C": 1}, pawn=[24, 12], chips=[[1, 2, 3], [1, 2, 3]], rules=rules)
    advice = estimate(game)
    assert advice.options["A"][0] == pytest.approx(1 / 2, abs=0.001)


@pytest.mark.slow
def test_estimates_are_labelled_and_reviewed():
    game = finished(4, SMALL)
    coach, panel, _ = settled(game)
    assert "Luck or choice?" in panel
    assert sum(coach.follow(game).review().end) == 1
    game.goto(0)
    _, panel, badges = settled(game, coach=coach)
    assert all(words in panel for words in (">estimate<", "expert bot’s estimates"))
    assert all("≈" in badge.text and len(badge.label) <= 6 for badge in badges.values())


def test_a_house_rule_is_played_and_its_failure_is_told():
    def onto_the_last_chip(move):
        move.positions[move.player] = 27

    game = tw.position(chips=[1, 2, 3], rules=tw.Rules(house_rule=onto_the_last_chip))
    assert set(settled(game)[2].values()) == {Badge("≈1.0", True)}
    _, panel, badges = settled(tw.Game(2, tw.Rules(house_rule=lambda move: 1 / 0)))
    assert "ZeroDivisionError" in panel
    assert badges == {}


def test_with_no_numba_and_no_threads_it_estimates_between_events(no_numba, monkeypatch):
    def refuse(thread):
        raise RuntimeError("can't start new thread")

    async def coached():
        redrawn = asyncio.Event()
        coach = Coach(redrawn.set)
        assert set(drawn(coach, game, None, "en")[1].values()) == {Badge("…", False)}
        await asyncio.wait_for(redrawn.wait(), 60)
        return markup(drawn(coach, game, None, "en")[0])

    game = tw.Game(2, SMALL)
    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert "≈" in asyncio.run(coached())


@pytest.mark.slow
def test_it_answers_while_solving_and_stops_when_closed():
    game, coach = tw.Game(2, tw.Rules(reshuffle_after=4)), Coach(lambda: None)
    assert "Solving the game" in markup(drawn(coach, game, None, "en")[0])
    coach.close()
    assert "Solving the game" in settled(game, coach=coach)[1]
    assert not coach.follow(game).job.solution


@pytest.mark.parametrize("rules", [SMALL, SMALL.replace(secret_swaps=1)], ids=["plain", "swaps"])
def test_it_believes_what_a_perfect_observer_does(rules):
    game = finished(2, rules)
    analysis = Analysis(game, 0)
    analysis.follow()
    for step in range(game.step):
        assert dict(analysis._seen(step).belief()) == dict(game.observation(step=step).belief())


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"secret_swaps": 1}, {"house_rule": tw.house_rules.send_home}])
def test_no_cap_looks_lucky_before_any_tile_is_seen(options):
    advice = estimate(tw.Game(rules=tw.Rules(**options)))
    assert (set(advice.best), len(set(advice.options.values()))) == (set("BCDEF"), 1)


def test_the_review_of_a_round_stays_when_its_costliest_move_is_visited():
    game = tw.Game([tw.bots.Random()], SMALL, rounds=2, seed=3)
    while game.bot:
        game.play_bot()
    coach, _, _ = settled(game)
    step = coach.follow(game).review().costliest[0].step
    game.goto(step)
    assert f'data-goto="{step}"' in settled(game, coach=coach)[1]
