"""Jumps on the board, in its words, and on paper."""

import pytest
from viewing import words_of

import tiles_widget as tw
from tiles_widget.board.guide import guide_page
from tiles_widget.board.reasons import Asked, reason
from tiles_widget.drawing.board import layout, story
from tiles_widget.drawing.board.motion import motion
from tiles_widget.drawing.board.tabletop import tabletop

RULES = tw.Rules(board=tw.Board(jumps={4: 12, 2: 10}))


@pytest.fixture
def game():
    return tw.Game(["Ana", "Bia"], RULES, deals=[(1, 4, 6, 2, 3, 5)])


def test_every_still_says_where_the_jumps_lead(game):
    for thing in (RULES.ring, RULES, game, game.state):
        assert {"→12", "→10"} <= set(words_of(thing).split())


def test_a_patch_of_felt_keeps_arrows_off_the_run_of_yellows(game):
    def shapes_of_the_run(state):
        _svg, _attributes, (_ring, (_g, _label, shapes), *_rest) = tabletop(state.public, "en")
        return [tag for tag, _, _ in shapes]

    assert shapes_of_the_run(game.state) == ["rect", *shapes_of_the_run(tw.Game().state)]


def test_the_story_tells_of_the_jump(game):
    game.uncover("B")
    assert story.happened(game, 1, "en") == "Ana lifted B, saw 4, moved to space 4 and jumped to 12: yellow!"
    game.undo()
    game.uncover("D")
    assert story.happened(game, 1, "pt-BR").endswith("foi para a casa 2 e saltou para a 10.")


def test_the_pawn_walks_to_the_jump_and_then_follows_it(game):
    game.uncover("B")
    moved, boxes = motion(game), layout.spaces(28)
    assert len(moved["pawn"]["path"]) == 5
    assert moved["pawn"]["path"][-1] == (round(boxes[4].x - boxes[12].x), round(boxes[4].y - boxes[12].y))
    assert moved["jump"][-1] == (0, 0)
    game.uncover("C")
    assert "jump" not in motion(game)


def test_a_reason_names_the_jumps_to_its_goal_and_away_from_it(game):
    yellow = reason(game.belief(), None, Asked("B", "yellow"), "en", as_percent=False)
    assert "a 4 or 5 to reach yellow" in yellow and "1/6 + 1/6 = 1/3" in yellow
    assert "space 2 and jumps to 10" in yellow and "space 4 and jumps to 12" in yellow
    assert "jump" not in reason(game.belief(), None, Asked("B", "chip"), "en", as_percent=False)


def test_the_guide_has_a_page_on_jumps_only_where_there_are_some(game):
    def words(state):
        pages = (guide_page(state, page, "en", show_odds=True) for page in range(9))
        return " ".join(page["words"] for page in pages if page)

    assert "jump" in words(game.state)
    assert "jump" not in words(tw.Game().state)


def test_the_paper_board_has_the_jumps_and_their_rule(tmp_path):
    page = tw.print_board(RULES, 2, path=tmp_path).path.read_text(encoding="utf-8")
    assert "→12" in page and "jump to its end" in page
