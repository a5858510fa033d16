import pytest

import tiles_widget as tw
from tiles_widget.drawing.board import pieces
from tiles_widget.drawing.board.tabletop import Badge, tabletop
from tiles_widget.drawing.svg import markup


@pytest.mark.parametrize(("extra_move", "has_stars"), [("none", False), ("optional", True)])
def test_a_yellow_space_has_a_star_only_if_it_earns_a_move(extra_move, has_stars):
    game = tw.position({"E": 6}, rules=tw.Rules(extra_move=extra_move))
    _tag, _attributes, [ring, *_rest] = tabletop(game.state.public, "en")
    yellows = len(game.rules.ring.yellow)
    assert markup(ring).count(f'fill="{pieces.YELLOW}"') == yellows
    assert markup(ring).count(pieces.STAR) == (yellows if has_stars else 0)
    assert "yellow 2/5" in tw.play(game).scene["landings"]["B"]["summary"]


def test_only_the_best_badge_has_a_star():
    badges = {"B": Badge("1.00", best=True), "C": Badge("2.50", best=False)}
    drawn = markup(tabletop(tw.Game().state.public, "en", playable=badges, badges=badges))
    assert ">★1.00<" in drawn
    assert ">2.50<" in drawn
