import pytest

import tiles_widget as tw

ALL_YELLOW = tw.Board(8, yellow=range(8), chips={1: 1, 2: 2, 3: 3, 4: 4})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"reshufle_after": 2}, "Did you mean reshuffle_after"),
        ({"zzz": 2}, "The options are board, tiles"),
        ({"collect": "force"}, "Did you mean 'forced'"),
        ({"board": "Corner"}, "Did you mean 'corners'"),
        ({"tiles": (1,)}, "from 2 to 8"),
        ({"tiles": range(1, 10**12)}, "from 2 to 8"),
        ({"tiles": (1, 0)}, "cannot be 0"),
        ({"tiles": (1, 21)}, "-20 to 20"),
        ({"tiles": (1, 2), "secret_swaps": 1}, "3 tiles or more"),
        ({"reshuffle_after": 0}, "from 1"),
        ({"house_rule": "send_home"}, "function"),
        ({"tiles": (2, 4, 6)}, "No move reaches chip 1"),
        ({"board": ALL_YELLOW}, "never end"),
    ],
)
def test_rules_that_cannot_work(options, message):
    with pytest.raises(ValueError, match=message):
        tw.Rules(**options)


@pytest.mark.parametrize("way_out", [{"extra_move": "optional"}, {"after_reshuffle": "end_turn"}])
def test_all_yellow_is_fine_if_a_turn_can_end(way_out):
    assert tw.Rules(board=ALL_YELLOW, **way_out).ring == ALL_YELLOW


def test_two_tiles_can_trap_a_pawn():
    with pytest.raises(ValueError, match="never end"):  # 3, 4, 3, 4 goes from yellow to yellow
        tw.Rules(tiles=(3, 4), reshuffle_after=None)
    with pytest.raises(ValueError, match="never let player 1 reach"):
        tw.Game(1, tw.Rules(tiles=(1, -1)))
    game = tw.Game([tw.bots.Random()], tw.Rules(tiles=(1, 2)), seed=1)
    game.play_bots()
    assert game.state.winners == (0,)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"length": 4}, "from 8 to 120"),
        ({"length": 30}, "Try 28 or 32"),
        ({"yellow": [28]}, "from 0 to 27"),
        ({"chips": {1: 1}}, "each digit"),
        ({"chips": {1: 1, 2: -27, 3: 3, 4: 4}}, "same space"),
    ],
)
def test_boards_that_cannot_work(arguments, message):
    with pytest.raises(ValueError, match=message):
        tw.Board(**arguments)


def test_send_home():
    rules = tw.Rules(house_rule=tw.house_rules.send_home)
    game = tw.position([("C", 4), ("B", 1)], pawn=[6, 10], rules=rules)
    game.uncover("C")
    assert game.state.positions == (10, 14)


def test_a_house_rule_that_would_have_no_effect_is_refused():
    def double(move):
        move.number *= 2

    for rule, advice in [(double, "only for reading"), (lambda move: move.number == 6, "no effect")]:
        with pytest.raises(ValueError, match=advice):
            tw.Game(rules=tw.Rules(house_rule=rule)).uncover("B")


def test_a_house_rule_can_give_another_move():
    def six_goes_again(move):
        if move.number == 6:
            move.again = True

    game = tw.Game(rules=tw.Rules(house_rule=six_goes_again), deals=[(1, 6, 2, 3, 4, 5)])
    game.uncover("B")
    assert (game.state.player, game.state.streak) == (0, 1)


@pytest.mark.parametrize(
    ("change", "cause"),
    [(lambda move: 1 / 0, "ZeroDivision"), (lambda move: move.positions.pop(), "positions")],
)
def test_a_failing_house_rule_is_named(change, cause):
    def my_rule(move):
        change(move)

    game = tw.Game(rules=tw.Rules(house_rule=my_rule))
    with pytest.raises(ValueError, match=f"my_rule.*pawns on 0, 14.*{cause}"):
        game.uncover("B")
    assert game.last_step == 0


@pytest.mark.parametrize(("choose", "cause"), [(lambda: 1 / 0, "failed"), (lambda: "A", "chose 'A'")])
def test_a_failing_bot_is_named(choose, cause):
    def my_bot(observation):
        return choose()

    game = tw.Game([my_bot])
    with pytest.raises(ValueError, match=f"my_bot {cause} at step 0.*pawns on 0"):
        game.play_bot()
    assert game.last_step == 0
