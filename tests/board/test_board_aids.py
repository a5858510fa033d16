"""The odds teach: reasons, what a reveal changed, and ready questions."""

import json
import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from viewing import HISTORY, click, position, tell, text_in

import tiles_widget as tw
from tiles_widget.board.review import _Figures
from tiles_widget.hosting.patches import patch


def why(board, slot, about, value=0):
    assert tell(board, type="why", slot=slot, about=about, value=value) is None
    return board.scene["reason"]["words"]


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        (("E", "tile", 6), "E is on view, and shows 6."),
        (("B", "tile", 3), "B showed 2, and no tile has moved since."),
        (("C", "tile", 2), "The 2 was seen in B, so it cannot be in C."),
        (("C", "tile", 3), "1, 3, 4, 5. The 3 is on 1 of these 4 tiles, so the chance is 1/4."),
        (("C", "space", 9), "it takes a 4 to reach space 9. Row C gives the chance of that: 1/4."),
        (("C", "yellow"), "From space 5, it takes a 4 to reach yellow. Row C gives the chance of that: 1/4."),
        (("C", "chip"), "From space 5, no tile reaches one of your own chips."),
    ],
)
def test_each_chance_has_its_reason(asked, reason):
    assert why(tw.play(position()), *asked).endswith(reason)


def test_a_landing_adds_the_chances_of_its_tiles():
    assert why(tw.play(), "B", "yellow").endswith(
        "a 2 or 5 to reach yellow. Row B gives the chance of that: 1/6 + 1/6 = 1/3."
    )


@pytest.mark.parametrize("memory", [None, 0, 1])
@pytest.mark.parametrize(
    "rules", [tw.Rules(), tw.Rules(tiles=(1, 1, 2, 2, 3, 6)), tw.Rules(secret_swaps=1)], ids=repr
)
def test_every_reason_ends_in_the_chance_that_its_cell_shows(rules, memory):
    board = tw.play(1, rules=rules.replace(collect="forced"), seed=2, memory=memory)
    for slot in "BCD":
        board.game.uncover(slot)
    belief = board.game.belief(memory)
    for slot in rules.slots:
        for number in set(rules.tiles):
            words = why(board, slot, "tile", number).partition(" Before")[0]
            stated = re.search(r"(?:chance|probability) is (?:\S+ = )?([\d/]+)", words)
            assert (
                Fraction(stated[1]) == belief[slot][number] if stated else belief[slot][number] in (0, 1)
            ), words


def test_a_reveal_marks_what_it_changed_and_a_reason_follows_the_game(example):
    board = tw.play(example)
    why(board, "C", "tile", 3)
    click(board, "E")
    odds = board.scene["odds"]
    assert odds["changed"].startswith("Seeing E left 120 of 720")
    assert [cell["change"] for cell in odds["rows"][2]["cells"]] == [-1, 1, 1, 1, 1, 1]
    assert board.scene["reason"]["words"].endswith("1/5. Before the last lift it was 1/6.")
    click(board, "take")
    assert board.scene["odds"]["changed"] == ""


def test_a_fair_game_gives_no_reason_and_says_where_the_questions_went():
    board = tw.play(position(), show_odds=False)
    board.watch(tw.tile("C") == 3)
    tell(board, type="why", slot="C", about="tile", value=2)
    assert (board.scene["reason"], board.scene["panels"]) == (None, [])
    assert "pinned questions" in board.scene["hiddenNote"]


@pytest.mark.parametrize("tiles", [(1, 2, 3), (1, 2, 3, 4, 5, 6), tuple(range(1, 9))])
def test_every_ready_question_can_be_pinned_beside_a_cells_own(tiles):
    board = tw.play(rules=tw.Rules(tiles=tiles))
    board.watch({"Mine": tw.tile("A") == 1})
    for question in board.scene["ready"]:
        tell(board, type="pin", key=question["key"], pinned=True)
    shown = text_in(board.scene["panels"][0]["content"])
    assert "Mine" in shown and f"is in {'ABCDEFGH'[len(tiles) - 1]} 1/{len(tiles)}" in shown
    assert shown.count("100% 0%") == 5


def test_a_locked_fair_game_shows_the_same_whatever_is_capped_even_when_replayed():
    """Both games lift a 2, a 6 and then D, but the first two from different slots."""

    def replayed(deal, slots):
        board = tw.play(1, deals=[deal], show_odds=False, locked=True)
        for slot in slots:
            board.game.uncover(slot)
        scenes = []
        for by in -1, -1, -1, 1, 1, 1:
            tell(board, type="step", by=by)
            scenes.append(board.scene)
        return scenes

    scenes = replayed((4, 2, 6, 3, 1, 5), "BCD")
    assert scenes == replayed((4, 1, 5, 3, 2, 6), "EFD")
    assert scenes[0]["prompt"] == "Go forward to the last step to play on."


@given(st.floats(0, 1), st.lists(st.floats(-1, 1), min_size=3, max_size=3), st.booleans())
def test_the_coachs_rounded_rows_add_up_as_printed(start, changes, is_estimate):
    figures, end = _Figures(False, is_estimate, "en"), start + sum(changes)
    if end >= 0:
        printed = [figures.change(change) for change in figures.adding_up(start, changes, end)]
        first, *steps, last = (
            Fraction(words.replace("−", "-").rstrip("%"))
            for words in (figures.level(start), *printed, figures.level(end))
        )
        assert first + sum(steps) == last


def patched(old, change):
    """As the view does it."""
    if isinstance(change, list):
        return change[0]
    new = old.copy()
    for key, part in change.items():
        place = int(key) if isinstance(old, list) else key
        new[place] = patched(old[place] if isinstance(old, list) else old.get(place), part)
    return new


def test_what_is_sent_makes_the_whole_scene_and_leaves_out_the_ring(example):
    board, view = tw.play(example), {}
    view |= board.get_state()
    board._send = lambda message, buffers=None: view.update(message.get("state", {}))
    changes = [lambda action=action: example.act(action) for action in HISTORY]
    changes += [lambda: setattr(board, "lang", "pt-BR"), lambda: setattr(board, "game", tw.Game(3))]
    for change in changes:
        change()
        assert patched(json.loads(view["backdrop"]), json.loads(view["scene"])) == json.loads(
            json.dumps(board.scene)
        )
        assert "#0e3b3a" not in view["scene"]


def test_a_patch_drops_what_the_new_one_lacks():
    assert patch({"a": 1, "b": 2}, {"a": 1}) == [{"a": 1}]
