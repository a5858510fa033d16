import subprocess
import sys
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import comb, prod

import pytest
from viewing import HISTORY, words_of

import tiles_widget as tw
from tiles_widget.coach import skill

RULES = {
    "usual": tw.Rules(),
    "swaps": tw.Rules(secret_swaps=2),
    "forced": tw.Rules(collect="forced", extra_move="none"),
    "odd tiles": tw.Rules(tiles=(1, 1, 2, -3, 5), board="corners"),
    "house rule": tw.Rules(house_rule=tw.house_rules.send_home),
}


def played(*players, **options):
    game = tw.Game(players, **{"seed": 1} | options)
    game.play_bots()
    return game


def all_of(test):
    return vars(test), test.p_value, repr(test), test._repr_html_()


def outcomes_of_every_cap(before):
    """Whether each cap would have hit, from the true tiles and the ring. A face-down tile may be any."""
    ring, seat = before.rules.ring, before.player
    tiles = [tile for slot, tile in zip(before.rules.slots, before.tiles, strict=True) if slot != before.free]
    spaces = {tile: (before.positions[seat] + tile) % ring.length for tile in before.tiles}
    tiles = tiles if before.shown else before.tiles
    goal = set(before.chips[seat].values()) & {spaces[tile] for tile in tiles}
    if not goal and before.rules.extra_move != "none":
        goal = ring.yellow
    return [(tile, spaces[tile] in goal) for tile in tiles]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", RULES)
def test_the_distribution_is_that_of_lifting_every_cap_in_turn(rules, seed):
    game = played(tw.bots.Greedy(1), tw.bots.Random(), rules=RULES[rules], seed=seed)
    tries, hits = [], 0
    for step in range(1, game.last_step + 1):
        record = game.at(step)
        if record.number and record.player == 0 and len(tries) < 6:
            game.goto(step)
            outcomes = outcomes_of_every_cap(game.at(step - 1).state)
            if len({is_hit for _, is_hit in outcomes}) == 2:
                tries.append([is_hit for _, is_hit in outcomes])
                hits += dict(outcomes)[record.number]
    ways, total = Counter(map(sum, product(*tries))), prod(map(len, tries))
    test = tw.skill_test(game)
    assert (test.tries, test.hits) == (len(tries), hits)
    assert test.tries > 2
    assert test.distribution == pytest.approx({count: ways[count] / total for count in ways})
    assert test.p_value == pytest.approx(sum(ways[count] for count in ways if count >= hits) / total)
    assert test.expected == pytest.approx(sum(count * ways[count] for count in ways) / total)


def test_the_worked_example_by_hand(example):
    for action in HISTORY:
        example.act(action)
    # Ana: 1 or 3 of six tiles reach a chip; then only 2, of the five that are not on view.
    ana = tw.skill_test(example, "Ana")
    assert (ana.lifts, ana.tries, ana.hits) == (2, 2, 1)
    assert ana.p_value == pytest.approx(1 - 4 / 6 * 4 / 5)
    # Bruno's yellows are no hits while a chip is in reach.
    bruno = tw.skill_test(example, 1)
    assert (bruno.name, bruno.lifts, bruno.hits) == ("Bruno", 4, 1)


def test_a_position_counts_only_the_lifts_after_it():
    game = tw.position(seen={"B": 1, "E": 6}, chips=[4])
    assert (tw.skill_test(game).lifts, tw.skill_test(game).p_value) == (0, 1)
    game.uncover("B")
    game.leave()
    assert tw.skill_test(game).p_value == pytest.approx(2 / 5)


def test_a_house_rule_decides_what_hits():
    def six_goes_again(move):
        if move.number == 6:
            move.again = True

    game = tw.position(seen={"B": 6, "E": 1}, pawn=5, rules=tw.Rules(house_rule=six_goes_again))
    game.uncover("B")
    assert tw.skill_test(game).p_value == pytest.approx(2 / 5)  # a 4 reaches yellow


def test_many_tries_agree_with_the_binomial_far_into_the_tail():
    chances = skill.chances_of_hits([0.2] * 600)
    assert list(chances) == list(range(601))
    for hits in 50, 120, 215:
        exact = comb(600, hits) * Fraction(1, 5) ** hits * Fraction(4, 5) ** (600 - hits)
        assert chances[hits] == pytest.approx(float(exact), rel=1e-8, abs=0)


@pytest.mark.slow
def test_a_very_long_game_has_a_picture_and_never_claims_certainty():
    test = tw.skill_test(played(tw.bots.Greedy(), rounds=100))
    assert test.lifts > 2000
    assert test.p_value == skill.SMALLEST_P_VALUE
    assert "p-value is less than 0.1%" in words_of(test)


def test_nothing_hidden_changes_the_result():
    def seen_with(rest):
        game = tw.Game(["Ana", "Bruno"], seed=str(rest), deals=[(rest[0], 2, 3, rest[1], 1, rest[2])])
        for action in HISTORY[:4]:
            game.act(action)
        with pytest.raises(tw.TilesError) as raised:
            tw.skill_test(game, "Carla")
        return all_of(tw.skill_test(game, 0)), all_of(tw.skill_test(game, 1)), str(raised.value)

    first, *others = map(seen_with, permutations((4, 5, 6)))
    assert others == [first] * 5


@pytest.mark.parametrize("swaps", [0, 2])
def test_a_locked_fair_game_tells_nothing_of_where_the_seen_tiles_lie(swaps):
    def seen_with(deal):
        board = tw.play(1, tw.Rules(secret_swaps=swaps), deals=[deal], show_odds=False, locked=True)
        game = board.game
        for number in 2, 4, 6, 1, 3:
            game.uncover(game.rules.slots[game.state.tiles.index(number)])
        return all_of(tw.skill_test(board))

    assert seen_with((5, 2, 3, 6, 1, 4)) == seen_with((3, 1, 4, 2, 5, 6))


def test_looking_back_leaves_out_the_later_steps():
    game = played(tw.bots.Greedy(), tw.bots.Random())
    assert "not over" not in words_of(tw.skill_test(game))
    game.goto(9)
    shorter = tw.Game(game.players, seed=1)
    for _ in range(9):
        shorter.play_bot()
    assert all_of(tw.skill_test(game)) == all_of(tw.skill_test(shorter))
    assert "The game is not over" in words_of(tw.skill_test(game))


def test_a_saved_game_and_a_board_give_the_same(tmp_path):
    game = played(tw.bots.Greedy(), tw.bots.Random(), rules=RULES["swaps"], lang="en")
    game.save(tmp_path / "game.json")
    for same in tw.Game.load(tmp_path / "game.json"), tw.play(game):
        assert all_of(tw.skill_test(same, 1)) == all_of(tw.skill_test(game, "Random"))


def test_the_words_say_what_a_p_value_does_and_does_not_show():
    game = played(tw.bots.Greedy(), tw.bots.Random(), rounds=3)
    good, plain = (words_of(tw.skill_test(game, seat)) for seat in (0, 1))
    assert "if every cap were lifted at random" in good
    assert "It is not proof" in good
    assert "It does not show that Random remembered nothing" in plain
    assert "valor-p" in words_of(tw.skill_test(tw.play(game, lang="pt-BR")))


def test_a_p_value_just_over_the_line_is_not_written_as_on_it():
    test = skill.SkillTest("Ana", 1, 1, 1, 0.0502, {0: 0.9498, 1: 0.0502}, True, "en")
    assert "p-value is about 5.02%" in repr(test)
    assert "That is not rare" in repr(test)


def test_with_no_try_there_is_nothing_to_test():
    assert "<b> has lifted no cap" in words_of(tw.skill_test(tw.Game(["<b>"])))
    game = tw.position(pawn=8, rules=tw.Rules(extra_move="none"))
    game.uncover("B")
    assert tw.skill_test(game).p_value == 1
    assert "nothing to test" in words_of(tw.skill_test(game))


@pytest.mark.parametrize(
    ("player", "words"),
    [(2, "from 0 to 1"), (-1, "from 0 to 1"), (True, "whole number"), ("ana", "Did you mean 'Ana'")],
)
def test_a_wrong_player_is_told_the_right_ones(example, player, words):
    with pytest.raises(tw.TilesError, match=words):
        tw.skill_test(example, player)


def test_what_is_no_game_or_too_long_is_refused(monkeypatch):
    with pytest.raises(tw.TilesError, match="needs a game or a board"):
        tw.skill_test("lesson.json")
    monkeypatch.setattr(skill, "MAX_LIFTS", 3)
    with pytest.raises(tw.TilesError, match="up to 3 lifts"):
        tw.skill_test(played(tw.bots.Random()))


@pytest.mark.slow
def test_it_loads_no_solver_and_no_heavy_library():
    code = """
import sys, tiles_widget as tw
game = tw.Game([tw.bots.Greedy()])
game.play_bots()
assert tw.skill_test(game)._repr_html_()
assert not {"numba", "numpy", "tiles_widget.solver", "anywidget"} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
