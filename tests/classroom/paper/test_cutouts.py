import re
from math import hypot

import pytest

import tiles_widget as tw
from tiles_widget.classroom.paper import cutouts
from tiles_widget.drawing.board import layout


@pytest.fixture
def printed(tmp_path):
    def pages(*arguments, **options):
        html = tw.print_board(*arguments, path=tmp_path, **options).path.read_text(encoding="utf-8")
        return re.findall(r"<section.*?</section>", html)

    return pages


def test_every_tile_has_the_same_back_and_all_but_one_get_a_cap(printed):
    pieces = printed(tw.Rules(tiles=(-3, 1, 1, 6, 9, 20)))[-1]
    tiles = re.findall(r'<path d="([^"]*)" class="back"></path><text[^>]*>(.*?)<', pieces)
    assert [face for _, face in tiles] == ["−3", "1", "1", "6.", "9.", "20"]
    assert len({back for back, _ in tiles}) == 1
    assert pieces.count('class="cap"') == 5


def test_a_cap_hides_a_tile_and_fits_a_slot():
    slot = 2 * layout.SLOT_RADIUS * cutouts.PAGE_WIDTH / layout.SIZE
    assert hypot(cutouts.TILE, cutouts.TILE) < cutouts.CAP < slot


def test_stars_and_chips_lie_on_their_spaces(printed):
    ring = tw.Board(length=12, yellow=[2, 7], chips={1: 1, 2: 2, 3: -2, 4: -1})
    spaces = printed(tw.Rules(board=ring), 2)[0].split("<circle")[0].split("<rect")[1:]
    assert [n for n, space in enumerate(spaces) if cutouts.STAR in space] == [2, 7]
    digits = {n: found[1:] for n, s in enumerate(spaces) if len(found := re.findall(r">(\d+)<", s)) > 1}
    assert digits == {1: ["1"], 2: ["2"], 10: ["3"], 11: ["4"], 7: ["1"], 8: ["2"], 4: ["3"], 5: ["4"]}
    assert cutouts.STAR not in printed(tw.Rules(extra_move="none"))[0]


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ({"tiles": (1, -2, 3)}, "walks back"),
        ({"collect": "forced"}, "must take"),
        ({"extra_move": "optional"}, "may move again"),
        ({"extra_move": "none"}, "is one move"),
        ({"reshuffle_after": 1}, "After 1 yellow,"),
        ({"after_reshuffle": "end_turn"}, "That ends your turn"),
        ({"finishers": 3}, "When 3 have finished"),
        ({"unfinished": "zero"}, "only finished"),
        ({"secret_swaps": 2}, "2 times"),
        ({"house_rule": tw.house_rules.send_home}, "send_home"),
    ],
)
def test_the_printed_rules_follow_the_options(printed, options, sentence):
    assert sentence in printed(tw.Rules(**options))[0]
    assert sentence not in printed()[0]


def test_no_shuffle_is_printed_where_there_is_none(printed):
    assert "as at the start" in printed()[0]
    assert "as at the start" not in printed(tw.Rules(reshuffle_after=None))[0]


@pytest.mark.parametrize("arguments", [("corners",), (None, 5), (tw.Rules(finishers=3), 2)])
def test_bad_input_writes_nothing(tmp_path, arguments):
    with pytest.raises(tw.TilesError):
        tw.print_board(*arguments, path=tmp_path)
    assert not list(tmp_path.iterdir())
