"""Trials that were made by hand, typed on a phone."""

from lessons import small_lesson
from phones import HOST, Phone
from places import SAMPLES
from viewing import order, tell, text_in

import tiles_widget as tw
from tiles_widget.classroom.classes import moving
from tiles_widget.classroom.classes.folder import ClassFolder

SIX = tw.die(6).draw() == 6


def on_stage(room):
    room.redraw()
    return text_in((room.scene.get("stage") or room.scene["room"]["stage"])["content"])


def test_they_join_the_class_total_once_and_outlast_a_restart(room, join):
    ana, bia = join("Ana", "Bia")
    room.ask(tw.experiment(SIX))
    for phone, hits, trials in (ana, 12, 20), (ana, 12, 20), (bia, 9, 10), (bia, 1, 10):
        assert phone.respond("real", entry="a", hits=hits, trials=trials) is None
    assert "more successes" in ana.respond("real", entry="b", hits=3, trials=2)
    assert "room for 500" in ana.respond("real", entry="b", hits=3, trials=481)
    assert ana.sees()["experiment"]["result"] == "12 of 20 trials: 60%"
    assert "13 of 30 trials" in on_stage(room) and "Real trials among these: 13 of 30" in on_stage(room)

    room.close()
    room = tw.room(host=HOST, name="9B")
    room.ask(tw.experiment(SIX))
    ana = ana.again(room.url)
    assert ana.sees()["experiment"]["real"]["entries"][0]["label"] == "12 of 20"
    assert ana.respond("real", entry="a", hits=0, trials=0) is None
    assert ana.sees()["experiment"]["result"] == "No trials yet." and "1 of 10 trials" in on_stage(room)
    ana.socket.close()


def test_the_sample_of_a_record_with_real_trials_opens_whole():
    moving.take_in_file(ClassFolder(), (SAMPLES / "room-v2-real-trials.sqlite").read_bytes())
    room = tw.room(host=HOST, name="9B")
    room.ask(tw.experiment(SIX))
    ana = Phone(room.url, "a" * 32)
    ana.hello()
    assert [each["label"] for each in ana.sees()["experiment"]["real"]["entries"]] == ["12 of 20"]
    assert " of 30 trials" in on_stage(room)
    ana.socket.close()


def test_they_are_the_same_sets_at_either_pace(room, join, tmp_path):
    room.teach(tw.lesson(small_lesson(tmp_path / "small.ipynb")))
    ana = join("Ana")

    def at_own_pace():
        room.own_pace = True
        while ana.sees()["screen"]["index"] < 3:
            assert ana.respond("go", screen=ana.scene["steps"]["next"]) is None
        return ana.scene["screen"]["activity"]

    at_own_pace()
    message = {"type": "real", "entry": "a", "hits": 12, "trials": 20}
    assert ana.respond("work", screen=3, message=message) is None
    assert ana.scene["screen"]["activity"]["result"] == "12 of 20 trials: 60%"
    room.own_pace = False
    assert tell(room, type="jump", screen=3) is None
    assert "12 of 20 trials" in on_stage(room)
    assert ana.respond("real", entry="a", hits=2, trials=20) is None
    assert "2 of 20 trials: 10%" in on_stage(room)
    assert at_own_pace()["result"] == "2 of 20 trials: 10%"


def test_the_teacher_adds_the_figures_on_the_blackboard(room, join):
    ana = join("Ana")
    room.ask(tw.experiment(SIX))
    ana.respond("real", entry="a", hits=2, trials=20)
    for _ in range(2):
        order(room, "real", value="a 98", count=600)
    assert "100 of 620 trials" in on_stage(room) and ana.sees()["experiment"]["result"].startswith("2 of 20")
