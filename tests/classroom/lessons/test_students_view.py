"""A student goes through a lesson by herself."""

import json
import re
from fractions import Fraction

import pytest
from lessons import code, commit, press_next, small_lesson, work, write_lesson
from viewing import tell, text_in

import tiles_widget as tw
from tiles_widget.classroom.lessons import answer_keys
from tiles_widget.text import say


@pytest.fixture
def opened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def signed_in(name="Ana", path=None, **changes):
        view = tw.lesson(path or small_lesson(tmp_path / "small.ipynb", **changes))
        assert tell(view, type="sign_in", name=name, visit="v") is None
        return view

    return signed_in


def activity(view):
    return view.scene["screen"]["activity"]


def marks(view):
    return [row["mark"] for row in view.scene["screen"]["ending"]["rows"]]


def go_to(view, index):
    while view.scene["screen"]["index"] < index:
        press_next(view)


def test_nothing_shows_or_is_taken_until_a_name_is_chosen(opened):
    view = opened("")
    assert view.scene["screen"] is None
    assert "name first" in tell(view, type="go", screen=1)


def test_she_goes_through_and_is_told_how_she_did(opened):
    view = opened()
    press_next(view)
    assert view.scene["steps"]["nextLabel"] == "Skip ›"
    work(view, **commit("36"))
    assert activity(view)["result"]["correct"] is None
    go_to(view, 3)
    work(view, type="run", count=100)
    assert activity(view)["exact"] == ""
    press_next(view)
    assert "720" in text_in(activity(view)["result"]["lines"])
    tell(view, type="go", screen=3)
    assert "1/6" in activity(view)["exact"]
    go_to(view, 5)
    work(view, **commit("16"))
    assert "Count down." in text_in(activity(view)["retry"]["lines"])
    work(view, **commit("24"))
    press_next(view)
    assert marks(view) == ["wrong", "mended"]
    assert view.scene["screen"]["ending"]["summary"] == (
        "You got 1 of 1 right. 1 of those took more than one try. "
        "Predictions do not count, and you had 0 of 1 right."
    )
    assert (view.scene["steps"]["nextLabel"], view.scene["progress"]) == ("Go further ›", "2 of 2 answered")
    assert list(tw.marks(view.code).to_pandas().tries) == [1, 2]


def test_no_screen_can_be_reached_early_and_a_skip_shows_no_answer(opened):
    view = opened()
    assert tell(view, type="go", screen=4)
    assert tell(view, type="work", screen=5, message=commit("24"))
    sent = []
    for _ in range(6):
        press_next(view)
        sent.append(json.dumps(view.scene["screen"]))
    assert marks(view) == ["open", "open"]
    assert not any("720" in each for each in [*sent[:1], *sent[2:]])  # a board counts its own arrangements
    tell(view, type="go", screen=4)
    work(view, **commit("720"))
    assert activity(view)["result"]["correct"]


def test_a_question_left_for_later_keeps_its_mark_until_she_has_seen_what_could_answer_it(opened):
    view = opened()
    go_to(view, 6)
    for screen, guess in (4, "720"), (5, "24"):
        tell(view, type="go", screen=screen)
        work(view, **commit(guess))
    press_next(view)
    assert marks(view) == ["skipped", "right"]
    assert tw.marks(view.code).totals().to_numpy().tolist() == [[1]]


def test_no_example_in_a_message_answers_a_lesson():
    for row in json.loads(answer_keys.SHIPPED.read_bytes())["keys"]:
        answer = row["quiz"]["answer"].get("number")
        for kind in ("p", "number") if answer else ():
            examples = re.findall(r"\d[\d/.]*\d", say(f"predict.unreadable_{kind}", "en", value=""))
            assert all(abs(Fraction(each) - Fraction(answer)) > 0.006 for each in examples[:2])


def test_a_quiz_that_holds_its_marks_keeps_them_at_the_end(opened, tmp_path):
    cell = code("import tiles_widget as tw\ntw.predict(720, 'Q', hold=True)")
    view = opened(path=write_lesson(tmp_path / "test.ipynb", cell))
    work(view, **commit("720"))
    assert "Your teacher will give" in text_in(activity(view)["result"]["lines"])
    press_next(view)
    assert marks(view) == ["waiting"]
    assert "right" not in view.scene["screen"]["ending"]["summary"]


def test_her_work_and_her_place_come_back_and_are_hers_alone(opened):
    view = opened()
    press_next(view)
    work(view, **commit("36"))
    press_next(view)
    work(view, type="act", action="E", revision=activity(view)["revision"])
    again = opened(hint="A new hint.")
    assert (again.scene["screen"]["index"], activity(again)["timeline"]["step"]) == (2, 1)
    tell(again, type="sign_in", name="Bia", visit="v")
    assert (again.scene["screen"]["index"], again.scene["done"]) == (0, 0)
    go_to(again, 2)
    assert activity(again)["timeline"]["step"] == 0
    tell(again, type="sign_in", name="Ana", visit="v")
    assert again.scene["done"] == 1
    tell(again, type="afresh")
    assert (again.scene["screen"]["index"], again.scene["done"]) == (0, 0)


def test_a_second_tab_gets_no_second_try(opened):
    one, other = opened(), opened()
    for view in one, other:
        press_next(view)
    work(one, **commit("36"))
    assert "locked in" in work(other, **commit("720"))
    assert "36" in text_in(activity(other)["result"]["lines"])


def test_work_done_in_the_notebooks_own_cells_comes_back(opened):
    tw.journal("Small one", "Ana")
    tw.predict(720, "A. How many?", hold=True, ask_why=True).commit("36", "six by six")
    tw.play(1, deals=[(4, 2, 3, 6, 1, 5)]).game.uncover("E")
    tw.experiment(tw.tile("C") == 3).run(10)
    view = opened()
    assert view.scene["screen"]["index"] == 3
    assert "of 10" in activity(view)["result"]
    tell(view, type="go", screen=2)
    assert (activity(view)["timeline"]["step"], view.scene["done"]) == (1, 1)
