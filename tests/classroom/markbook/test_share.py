import pytest

import tiles_widget as tw


def on_view(sharing):
    return [(student.name, student.trials) for student in tw.pool(sharing.scene["code"]).students]


def test_the_box_asks_for_a_name_and_the_code_follows_the_name_and_the_trials():
    trying = tw.experiment(tw.tile("C") == 3, trials=10)
    sharing = tw.share(trying)
    with pytest.raises(tw.TilesError, match="name first"):
        sharing._handle({"type": "make", "name": " "})
    sharing._handle({"type": "make", "name": "Ana"})
    trying.run(5)
    assert on_view(sharing) == [("Ana", 15)]
    sharing._handle({"type": "name", "name": "Bia"})
    assert on_view(sharing) == [("Bia", 15)]
    trying.restart()
    assert (sharing.scene["code"], sharing.scene["holds"]) == ("", "Run some trials first.")


@pytest.mark.parametrize("on_a_board", [True, False])
def test_the_code_follows_a_game(example, on_a_board):
    example.act("E")
    sharing = tw.share(tw.play(example) if on_a_board else example)
    sharing._handle({"type": "make", "name": "Ana"})
    example.act("take")
    example.act("B")
    assert on_view(sharing) == [("Ana", 2)]


def test_the_name_is_that_of_whoever_has_the_journal(tmp_path):
    work = tw.journal("L", "Ana", tmp_path)
    sharing = tw.share(tw.experiment(tw.tile("C") == 3, trials=10))
    assert tw.pool(sharing.code).students[0].name == "Ana"
    sharing._handle({"type": "make", "name": "Ana"})
    tw.journal("L", "Bia", tmp_path)
    work.close()
    assert (sharing.scene["name"], sharing.scene["code"]) == ("Bia", "")
