import re

import pytest
from viewing import position

import tiles_widget as tw
from tiles_widget import move, tile
from tiles_widget.board.watch import Watch
from tiles_widget.drawing.svg import markup

C = tile("C")


def test_watch_follows_the_timeline_and_spoils_nothing(example):
    watch = Watch({"E is 1": tile("E") == 1}, [None, 0])

    def drawn():
        return markup(watch.draw(example, None, "en"))

    start = drawn()
    assert start.count("1/6 (16.7%)") == 2
    for action in ("E", "take", "B"):
        example.act(action)
    assert re.findall(r"<strong[^>]*>([^<]*)", drawn()) == ["1 (100%)", "1/5 (20%)"]
    example.goto(0)
    assert drawn() == start
    example.uncover("C")
    assert drawn().count("1/5 (20%)") == 2


def test_watch_reports_a_failing_function_and_goes_on(example):
    watch = Watch([lambda t: t[9] == 1, move(1).yellow])
    drawn = markup(watch.draw(example, 2, "en"))
    assert "no [9]" in drawn and "1/3 (33.3%)" in drawn and "memory of 2 capped tiles" in drawn


@pytest.mark.parametrize(
    ("call", "hint"),
    [
        (lambda: Watch([position().belief().p(C == 3)]), "the event itself"),
        (lambda: Watch([C]), "not an event"),
        (lambda: Watch([C == 1], [None, 1, 2]), "memories"),
        (lambda: Watch([tile("G") == 1]).check(position()), "no slot 'G'"),
    ],
)
def test_bad_arguments(call, hint):
    with pytest.raises(tw.TilesError, match=hint):
        call()
