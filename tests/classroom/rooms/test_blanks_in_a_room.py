"""A diagram with blanks is one question, with a tally for each blank."""

from phones import HOST
from viewing import stage_of, text_in

import tiles_widget as tw


def tree():
    first, second = tw.bag({"red": 7, "blue": 5}).draw(2)
    return tw.tree(first == second)


def test_blanks_are_tallied_one_by_one_and_marked_at_the_reveal(room, join):
    ana, bia, caio = join("Ana", "Bia", "Caio")
    room.ask(tw.predict(tree(), "Complete the tree.", blanks=["blue", "blue, blue"]))
    assert caio.answer("(a) 1/2; (b) ") == "Fill in (b) too."
    for phone, guess in (ana, "(a) 5/12; (b) 4/11"), (bia, "(a) 1-7/12; (b) 4/12"), (caio, "5/12; 1/3"):
        assert phone.answer(guess) is None
    room.tally()
    assert text_in(stage_of(room)["content"]).endswith("(a) 5/12 3 (100%) (b) 4/12 2 (67%) 4/11 1 (33%)")
    bia.sees()
    assert not any("4/11" in each or "5/12" in each for each in bia.heard)
    room.reveal()
    assert [phone.sees()["result"]["correct"] for phone in (ana, bia)] == [True, False]
    assert "(a) 1-7/12 = 5/12 ✓ (b) 4/12 ✗" in text_in(bia.scene["result"]["lines"])
    revealed = text_in(stage_of(room)["content"])
    assert "4/11 ✓" in revealed
    room.close()
    assert text_in(stage_of(tw.room(host=HOST, name="9B"))["content"]) == revealed


def test_a_picture_and_calculations(room, join):
    phones = join("Ana", "Bia", "Caio")
    room.ask(tw.predict("7/22", "Are both red?", picture=tree()))
    assert "6/11" in text_in(phones[0].sees()["question"]["picture"])
    for phone, guess in zip(phones, ["7/12*6/11", "7/12*6/11", "42/132"], strict=True):
        assert phone.answer(guess) is None
    room.tally()
    shown = text_in(stage_of(room)["content"])
    assert "6/11" in shown and shown.endswith("7/22 3 (100%)")
