"""A lesson in a room: with the teacher's Next, and at each student's own pace."""

import json
import re

import pytest
from lessons import code, commit, small_lesson, write_lesson
from phones import HOST, Phone, until
from places import SAMPLES
from viewing import order, tell, text_in

import tiles_widget as tw
from tiles_widget.classroom.classes import moving
from tiles_widget.classroom.classes.folder import ClassFolder
from tiles_widget.classroom.rooms import guards, teachers_view
from tiles_widget.classroom.rooms import state as room_state


@pytest.fixture(autouse=True)
def faster_than_any_student(monkeypatch):
    monkeypatch.setattr(guards, "MESSAGES_AT_ONCE", 1000)


@pytest.fixture
def lesson(tmp_path):
    return lambda **changes: tw.lesson(small_lesson(tmp_path / "small.ipynb", **changes))


@pytest.fixture
def taught(room, lesson):
    return room.teach(lesson())


def at(phone):
    return phone.sees()["screen"]["index"]


def own(phone):
    return phone.sees()["screen"]["activity"]


def work(phone, **message):
    return phone.respond("work", screen=at(phone), message=message)


def lift(phone, slot):
    return work(phone, type="act", action=slot, revision=own(phone)["revision"])


def go_to(phone, index):
    while at(phone) < index:
        assert phone.respond("go", screen=phone.scene["steps"]["next"]) is None


def jump(room, index):
    assert tell(room, type="jump", screen=index) is None


def tries(room):
    table = room.marks.to_pandas()
    return {(row.name, row.question[:2]): (row.tries, row.correct) for row in table.itertuples() if row.tries}


def teacher(room):
    tell(room, type="my_view", on=True)
    return room.scene["teacher"]


def test_next_goes_through_every_screen_and_a_held_answer_waits(taught, join):
    ana, steps = join("Ana"), []
    while label := taught.scene["deck"]["next"]:
        taught.next()
        scene = ana.sees()
        if scene["question"] and not scene["result"]:
            ana.answer("24")
        steps.append((label.removesuffix(" ›"), at(ana), (ana.sees()["result"] or {}).get("correct")))
    tally, answer = "Show the tally", "Show the answer"
    assert steps == [
        *(("Begin", 0, None), ("Next", 1, None), (tally, 1, None), ("Next", 2, None), ("Next", 3, None)),
        *(("Next", 4, False), ("Next", 5, None), (tally, 5, None), (answer, 5, True), ("Next", 6, None)),
        *(("Go further", 7, None), (tally, 7, None), (answer, 7, False), ("Next", 8, None)),
    ]
    assert [row["mark"] for row in ana.scene["screen"]["ending"]["rows"]] == ["wrong", "right", "wrong"]
    assert [row["said"] for row in taught.scene["screen"]["ending"]["rows"]] == ["0 of 1", "1 of 1", "0 of 1"]


def test_back_and_a_jump_show_no_answer_and_a_second_press_does_nothing(taught, join):
    ana = join("Ana")
    jump(taught, 1)
    ana.answer("720")
    stamp = taught.scene["deck"]["stamp"]
    for _ in range(2):
        tell(taught, type="next", stamp=stamp)
    assert taught.scene["deck"]["at"] == 1
    jump(taught, 6)
    assert ana.sees()["screen"]["ending"]["rows"][0]["mark"] == "waiting"
    assert [row["said"] for row in taught.scene["screen"]["ending"]["rows"]] == [""]
    for _ in range(3):
        taught.back()
    order(taught, "run", count=100)
    assert "1/6" not in text_in(taught.scene["stage"]["content"])
    assert not any("The answer is" in each for each in ana.heard)


@pytest.mark.parametrize("own_pace", [False, True])
def test_a_phone_is_sent_the_same_whatever_the_answers_and_the_deal(lesson, own_pace):
    def heard(name, **secrets):
        room = tw.room(host=HOST, name=name).teach(lesson(**secrets))
        ana = Phone(room.url).join("Ana")
        room.own_pace = own_pace
        for index in range(4):
            go_to(ana, index) if own_pace else jump(room, index)
            if index == 1:
                assert (work(ana, **commit("720")) if own_pace else ana.answer("720")) is None
        ana.sees()
        ana.socket.close()
        scenes = [json.loads(each)["scene"] for each in ana.heard]
        return [re.sub(r'"room": "\w*"', "", json.dumps(scene)) for scene in scenes if scene]

    first = heard("A")
    assert first == heard("B", held=721, exercise=25, deal=(1, 2, 3, 4, 5, 6), hint="Another.")
    assert not any(secret in "".join(first) for secret in ("argue", "twelve", "And now?"))


def test_each_phone_has_a_board_of_its_own_that_gives_nothing_away(room, join, tmp_path):
    cell = code("import tiles_widget as tw\ntw.play(1, xray=True, coach=True)")
    room.teach(tw.lesson(write_lesson(tmp_path / "board.ipynb", cell))).next()
    phones = join(*(f"Student {number}" for number in range(12)))
    assert lift(phones[0], "B") is None
    assert [own(phone)["timeline"]["step"] for phone in phones[:2]] == [1, 0]
    assert room.scene["screen"]["activity"]["timeline"]["step"] == 0
    for phone in phones[1:]:
        lift(phone, "B")
    assert len({json.dumps(own(phone)["timeline"]) for phone in phones}) > 1
    ana = phones[0]
    work(ana, type="set", xray=True, coach=True)
    assert not any(own(ana)["settings"][name] for name in ("xray", "coach"))
    assert work(ana, type="save")
    for message in {"type": "guide", "page": "x"}, {"type": "draft"}, {"type": "goto"}, {"type": []}:
        assert "could not read" in work(ana, **message)
    work(ana, type="guide", page=10**8)
    assert own(ana)["timeline"]["step"] == own(phones[1])["timeline"]["step"] == 1


def test_at_her_own_pace_she_has_tries_and_hints_and_they_reach_the_marks(taught, join):
    ana, bia = join("Ana", "Bia")
    taught.own_pace = True
    assert ana.respond("go", screen=5)
    go_to(ana, 1)
    work(ana, **commit("720"))
    go_to(ana, 5)
    work(ana, **commit("16"))
    assert "Count down." in text_in(own(ana)["retry"]["lines"])
    work(ana, **commit("24"))
    assert own(ana)["result"]["correct"]
    assert at(bia) == 0
    assert tries(taught) == {("Ana", "A."): (1, True), ("Ana", "1."): (2, True)}
    until(lambda: [each["count"] for each in taught.scene["deck"]["spread"]] == [1, 0, 0, 0, 0, 1, 0, 0, 0])
    taught.own_pace = False
    assert (at(ana), ana.scene["steps"], taught.own_pace) == (0, None, False)
    jump(taught, 5)
    taught.next()
    assert text_in(taught.scene["stage"]["content"]) == "16 1 (100%)"


def test_a_range_keeps_phones_inside_it(taught, join):
    ana = join("Ana")
    taught.own_pace = 2, 4
    assert (at(ana), ana.scene["steps"]["back"]) == (1, None)
    work(ana, **commit("720"))
    go_to(ana, 3)
    work(ana, type="run", count=100)
    assert own(ana)["exact"] == ""
    assert "5,000" in work(ana, type="run", count=10_000)
    assert ana.respond("go", screen=4)
    for index in 4, 5:
        assert ana.respond("work", screen=index, message=commit("24"))
    go_to(ana, 4)
    assert [row["mark"] for row in ana.scene["screen"]["ending"]["rows"]] == ["waiting"]
    for wrong in (0, 3), (4, 2), (1, 10), "yes":
        with pytest.raises(tw.TilesError, match="own_pace"):
            taught.own_pace = wrong


def test_an_answer_that_she_was_told_earns_nothing_when_the_class_is_asked_again(room, join, tmp_path):
    cell = code("import tiles_widget as tw\ntw.predict(24, '1. How many?')")
    room.teach(tw.lesson(write_lesson(tmp_path / "one.ipynb", cell))).next()
    ana = join("Ana")
    ana.answer("16")
    room.own_pace = True
    assert "24" in text_in(own(ana)["result"]["lines"])
    assert work(ana, **commit("24"))
    room.next(), room.back()
    assert room.own_pace
    room.own_pace = False
    room.next()
    order(room, "again")
    assert ana.answer("24") is None
    assert tries(room) == {("Ana", "1."): (1, False)}


def test_a_sleeping_phone_and_a_restart_lose_and_repeat_nothing(taught, join, lesson):
    ana = join("Ana")
    taught.own_pace = True
    go_to(ana, 2)
    lift(ana, "E")
    go_to(ana, 3)
    to = {"type": "work", "activity": ana.scene["activity"], "turn": ana.scene["turn"]}
    trials = json.dumps(to | {"id": "once", "screen": 3, "message": {"type": "run", "count": 10}})
    ana.send(trials)
    taught.close()
    room = tw.room(host=HOST, name="9B")
    ana = ana.again(room.url)
    assert (ana.send(trials)["retry"], ana.scene["screen"]) == (True, None)
    room.teach(lesson(hint="Mended meanwhile."))
    assert ana.send(trials)["error"] is None
    assert (room.own_pace, at(ana)) == (True, 3)
    assert "of 10 " in own(ana)["result"]
    ana.respond("go", screen=2)
    assert own(ana)["timeline"]["step"] == 1
    jump(room, 0)
    assert ana.say(**to, screen=5, message=commit("24")) is None
    assert tries(room) == {("Ana", "1."): (1, True)}
    room.teach(lesson(exercise=25))
    assert "changed the lesson" in ana.say(**to, screen=5, message=commit("25"))
    ana.socket.close()


def test_her_work_follows_her_away_from_a_wrong_name(taught, join):
    phone = join("Gil")
    taught.own_pace = 6, 6
    work(phone, **commit("16"))
    phone.say(type="not_me", borrowed=False)
    phone.say(type="join", name="Fábio")
    assert own(phone)["retry"]
    assert own(join("Gil"))["retry"] is None
    assert list(tries(taught)) == [("Fábio", "1.")]


def test_another_class_and_another_day_start_at_the_door(taught, join, lesson, monkeypatch):
    jump(taught, 5)
    join("Ana").answer("24")
    taught.reveal()
    other = tw.room(host=HOST, name="9C").teach(lesson())
    assert other.scene["deck"]["next"] == "Begin ›"
    jump(other, 5)
    assert "24" not in json.dumps(other.scene["stage"])
    monkeypatch.setattr(room_state, "PAUSE_SECONDS", -1)
    again = tw.room(host=HOST, name="9B").teach(lesson())
    assert (again.scene["deck"]["isAtTheDoor"], again.scene["deck"]["next"]) == (
        True,
        "Go on from screen 6 ›",
    )


def test_a_lesson_goes_with_the_room_to_the_class_that_she_names(taught, join, lesson):
    join("Ana")
    room = tw.room(host=HOST).teach(lesson())
    room.own_pace = True
    bia = Phone(room.url).join("Bia")
    go_to(bia, 1)
    work(bia, **commit("720"))
    assert tell(room, type="which", answer="same", name="") is None
    assert room.scene["deck"]
    assert tries(room) == {("Bia", "A."): (1, True)}
    bia.socket.close()


def test_a_pause_hides_the_screen_and_still_keeps_an_answer_on_its_way(taught, join):
    ana = join("Ana")
    jump(taught, 5)
    tell(taught, type="pause", on=True)
    assert (ana.sees()["question"], ana.scene["note"][:6]) == (None, "Paused")
    assert ana.answer("24") is None
    taught.next()
    assert ana.sees()["result"]


def test_a_quick_question_is_an_aside_and_a_poll_has_no_mark(taught, join):
    ana = join("Ana")
    taught.own_pace = True
    go_to(ana, 2)
    assert tell(taught, type="quick", question="Easy?", choices="Very\n\nNot at all", answer="") is None
    assert ([each["value"] for each in ana.sees()["question"]["choices"]], ana.scene["screen"]) == (
        ["Very", "Not at all"],
        None,
    )
    ana.answer("Very")
    taught.next()
    with pytest.raises(tw.TilesError, match="poll"):
        taught.reveal()
    taught.next()
    assert (at(ana), taught.own_pace) == (2, True)
    assert tell(taught, type="quick", question="Half of a half?", choices="", answer="1/4") is None
    ana.answer("25%")
    taught.next(), taught.next()
    assert ana.sees()["result"]["correct"]
    assert tries(taught) == {("Ana", "Ha"): (1, True)}
    assert tell(taught, type="quick", question="?", choices="a\nb", answer="c")


def test_a_question_that_next_passed_by_is_held_against_nobody(taught, join):
    ana = join("Ana")
    jump(taught, 5)
    ana.answer("24")
    jump(taught, 1)
    assert len(taught.marks.to_pandas()) == 1


def test_nor_is_one_that_only_the_quickest_reached(room, join, tmp_path):
    cells = [code(f"import tiles_widget as tw\ntw.predict({n}, '{n}. How many?')") for n in (1, 2)]
    room.teach(tw.lesson(write_lesson(tmp_path / "two.ipynb", *cells))).own_pace = True
    phones = join("Ana", "Bia", "Caio")
    for phone in phones:
        work(phone, **commit("1"))
    totals = []
    for phone in phones[:2]:
        go_to(phone, 1)
        work(phone, **commit("2"))
        totals.append(list(room.marks.totals()["two"]))
    assert totals == [[1, 1, 1], [2, 2, 1]]


def test_an_answer_after_a_skip_and_a_board_earns_nothing_on_a_phone_either(taught, join):
    ana = join("Ana")
    taught.own_pace = True
    go_to(ana, 4)
    work(ana, **commit("720"))
    marks = taught.marks
    marks.lesson = "Small one"
    assert marks.scene["rows"][0]["marks"] == ["skipped"]


def test_a_lesson_begins_with_no_names_on_the_page(room, lesson):
    marks = tw.marks(name="9B")
    marks.show_names = True
    room.teach(lesson())
    assert not marks.show_names


def test_names_notes_and_reasons_are_for_her_own_window(taught, join):
    ana, _bia = join("Ana", "Bia")
    jump(taught, 1)
    ana.answer("36", "six by six")
    until(lambda: taught.scene["stage"]["count"] == "1 of 2 answered")
    assert not re.search(
        "Ana|Bia|argue|six by six|720", json.dumps(taught.scene | {"join": None, "deck": None})
    )
    seen = teacher(taught)
    assert ("argue" in seen["notes"], seen["upNext"]) == (True, "Board. Lift a cap.")
    assert [(row["name"], row["where"]) for row in seen["students"]] == [
        ("Ana", "36"),
        ("Bia", "no answer yet"),
    ]
    tell(taught, type="quote", key=seen["reasons"][0]["key"], on=True)
    tell(taught, type="my_view", on=False)
    assert taught.scene["deck"]["quotes"] == [{"answer": "36", "reason": "six by six"}]
    assert "Ana" not in json.dumps(taught.scene)
    assert not any("argue" in each or "Bia" in each for each in ana.heard[2:])


def test_she_sees_who_is_stuck(taught, join, monkeypatch):
    ana, _bia = join("Ana", "Bia")
    taught.own_pace = 6, 8
    for guess in "1", "2":
        work(ana, **commit(guess))
    assert [row["trouble"] for row in teacher(taught)["students"]] == ["2 wrong tries in a row", ""]
    monkeypatch.setattr(teachers_view, "_STUCK_MINUTES", 0)
    assert teacher(taught)["students"][1]["trouble"].startswith("nothing for")


def test_next_needs_a_lesson(room):
    for call in room.next, room.back, lambda: setattr(room, "own_pace", True), lambda: room.teach(2):
        with pytest.raises(tw.TilesError, match=r"tw\.lesson\(2\)"):
            call()


def test_the_sample_of_a_record_with_a_lesson_opens_whole(lesson):
    moving.take_in_file(ClassFolder(), (SAMPLES / "room-v2-lesson.sqlite").read_bytes())
    room = tw.room(host=HOST, name="9B").teach(lesson())
    room.own_pace = True
    ana = Phone(room.url, "a" * 32)
    ana.hello()
    assert (at(ana), own(ana)["result"]) == (3, "1 of 10 trials: 10%")
    ana.respond("go", screen=2)
    assert (own(ana)["timeline"]["step"], tries(room)) == (1, {("Ana", "A."): (1, False)})
    ana.socket.close()
