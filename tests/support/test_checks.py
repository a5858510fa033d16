"""What a notebook may hold in place of a plain number, text or list."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import tiles_widget as tw
from tiles_widget.support.checks import whole, yes_or_no

THREES = [3, 3.0, np.int64(3), np.uint8(3), np.float32(3), np.array(3), Fraction(3), Decimal(3)]


@pytest.mark.parametrize("three", THREES, ids=repr)
def test_any_spelling_of_a_whole_number_is_that_number(three):
    assert (type(whole("n", three, 0, 9)), whole("n", three, 0, 9)) == (int, 3)
    game = tw.Game(three, tw.Rules(reshuffle_after=three, tiles=[1, 2, three]), rounds=three, seed=three)
    assert game.state == tw.Game(3, tw.Rules(tiles=(1, 2, 3)), rounds=3, seed=3).state
    assert (
        tw.position({"B": three}, three, [three]).state.flat_state
        == tw.position({"B": 3}, 3, [3]).state.flat_state
    )
    game.uncover("B")
    assert tw.pool(game, count=three).students == tw.pool(game, count=3).students
    assert tw.experiment(tw.tile("C") == three, trials=three).trials == 3
    assert repr(tw.bots.Greedy(three)) == "Greedy(memory=3)"


@pytest.mark.parametrize(
    "value",
    [
        2.5,
        True,
        np.True_,
        "3",
        None,
        [3],
        np.array([3]),
        np.array([3, 4]),
        np.nan,
        np.inf,
        Decimal("NaN"),
        3j,
        pd.NA,
    ],
    ids=repr,
)
def test_anything_else_is_refused_by_name(value):
    with pytest.raises(tw.TilesError, match="rounds must be a whole number from 1 to 100"):
        tw.Game(rounds=value)


@pytest.mark.parametrize(
    "column", [np.array, pd.Series, pd.Index, iter, lambda items: dict.fromkeys(items).keys()]
)
def test_any_run_of_items_is_a_list(column, tmp_path):
    game = tw.Game(column(["Ana", "Bia"]), tw.Rules(tiles=column([1, 2, 3])), deals=[column([3, 2, 1])])
    assert repr((game.players, game.state.tiles)) == "(('Ana', 'Bia'), (3, 2, 1))"
    game.save(tmp_path / "game.json")
    assert tw.position(pawn=column([5, 9])).state.positions == (5, 9)
    assert "Bia" in tw.worksheets(1, column(["Ana", "Bia"]), path=tmp_path).path.read_text("utf-8")


def test_numpy_texts_and_truth_values():
    assert (
        repr(tw.Rules(board=np.str_("corners"), collect=np.str_("forced")))
        == "Rules(board='corners', collect='forced')"
    )
    assert [yes_or_no("x", value) for value in (np.True_, 0, 1)] == [True, False, True]
    with pytest.raises(tw.TilesError, match="x cannot be 'no'"):
        yes_or_no("x", "no")
