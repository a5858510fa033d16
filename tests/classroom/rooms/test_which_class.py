"""A new class starts clean, and the same class comes back whole."""

import sqlite3
import time
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from phones import HOST, Phone, until
from viewing import order, stage_of, tell

import tiles_widget as tw
from tiles_widget.classroom.classes.folder import ClassFolder
from tiles_widget.classroom.journals.covered_result import CoveredResult
from tiles_widget.hosting.session import session


def run_all(roster=None):
    asked = tw.predict(720, "How many?")
    return tw.room(roster, host=HOST).ask(asked), asked


def say(room, answer, name=""):
    assert tell(room, type="which", answer=answer, name=name) is None


def in_the_list(room, action, name, to=""):
    return tell(room, type="class", action=action, name=name, to=to)


def classes():
    return [each.name for each in ClassFolder().every()]


@pytest.fixture(params=["in the same kernel", "after a restart"])
def ana(request, room, join):
    """Class 9B has had its tally."""
    ana = join("Ana")
    room.ask(tw.predict(720, "How many?"))
    ana.answer("36")
    room.tally()
    if request.param == "after a restart":
        session.end()
    return ana


def test_the_first_room_asks_nothing_until_a_class_has_been():
    room = tw.room(host=HOST)
    assert tw.room(host=HOST) is room and room.scene["which"] is None
    room.ask(tw.predict(720, "How many?"))
    [first] = classes()
    assert tw.room(host=HOST) is room and room.scene["which"]["same"].endswith(first)


def test_a_teacher_who_ignores_the_question_teaches_a_clean_lesson(ana):
    room, asked = run_all()
    for tab in "join", "students", "class", "now":
        tell(room, type="tab", tab=tab)
        assert room.scene["which"]["same"] == "The same class: 9B" and "Ana" not in str(room.scene)
    assert (stage_of(asked)["count"], stage_of(asked)["content"]) == ("0 of 0 answered", [])
    waiting, namesake = ana.again(), Phone(room.url).join("Ana")
    assert (waiting.scene["door"], waiting.scene["room"], waiting.scene["question"]) == (None, "", None)
    assert "Wait" in waiting.answer("1", activity="1", turn=1) and '"retry":true' in waiting.heard[-1]
    assert waiting.hello(code=room.code) is None and "Wait" in waiting.say(type="join", name="Bia")
    until(lambda: "1 phone waits" in asked.scene["room"]["notice"])
    assert namesake.scene["result"] is None and namesake.answer("720") is None
    assert list(room.marks.to_pandas().guess) == ["720"]
    taught = room.scene["classTab"]
    assert run_all()[0].scene["which"]["same"].endswith(taught)


def test_the_same_class_comes_back_and_is_not_asked_again(ana):
    for _ in range(3):
        room, asked = run_all(["Ana", "Bia"])
    assert len(classes()) == 2
    room.locked = True
    say(room, "same")
    say(room, "same")
    assert (room.url, room.locked, room.scene["which"], classes()) == (ana.url, True, None, ["9B"])
    assert (stage_of(room)["turn"], stage_of(asked)["buttons"][0]["name"]) == (1, "again")
    assert "36" in ana.again().scene["result"]["lines"][0] and room.marks.missing == ("Bia",)
    room.ask(asked)
    assert stage_of(room)["turn"] == 2


def test_a_game_is_taken_up_where_the_same_class_left_it(room, join):
    join("Ana")
    board = tw.play(["Ana", "Bia"], seed=1)
    room.play(board)
    board.game.uncover("B")
    again = tw.play(["Ana", "Bia"], seed=1)
    tw.room(host=HOST).play(again)
    assert again.game.step == 0
    say(room, "same")
    assert again.game.state == board.game.state and stage_of(room)["board"]


def test_a_game_that_was_played_before_the_teacher_said_is_kept(ana):
    board = tw.play(["Left", "Right"], seed=1)
    tw.room(host=HOST).play(board)
    board.game.uncover("B")
    session.end()
    again = tw.play(["Left", "Right"], seed=1)
    say(tw.room(host=HOST).play(again), "same")
    assert again.game.step == 1


def requests(room):
    tell(room, type="tab", tab="students")
    return room.scene["students"]["requests"]


def guesses(room):
    return room.marks.to_pandas().query("tries > 0")[["name", "guess"]].values.tolist()


def test_whoever_joined_before_the_teacher_said_comes_over_with_her_answer(ana):
    room, asked = run_all()
    zeca = Phone(room.url).join("Zeca")
    zeca.answer("720")
    say(room, "same")
    assert (classes(), guesses(room)) == (["9B"], [["Ana", "36"], ["Zeca", "720"]])
    assert "720" in zeca.again().scene["result"]["lines"][0] and "Class of" not in str(room.scene)
    assert asked.scene["room"]["className"] == "Class: 9B"


@pytest.mark.parametrize("restarts", [False, True])
def test_a_taken_name_comes_over_as_a_request_and_its_own_answers_stand(ana, restarts):
    room, _asked = run_all()
    new = Phone(room.url).join("Ana")
    new.answer("720")
    room.ask(tw.predict(6, "How many tiles?"))
    new.answer("6")
    say(room, "same")
    new = new.again()
    assert new.scene["door"]["asks"] == "teacher" and "kept apart" in room.scene["notices"][-1]
    room.reveal()  # she answered before this, so waiting does not make her late
    if restarts:
        session.end()
        room = tw.room(host=HOST, name="9B")
        new = new.again(room.url)
        new.ask_as("Ana")
    [request] = requests(room)
    assert "answers come too" in request["caution"] and not request["move"]
    assert tell(room, type="decide", number=request["number"], allow=True) is None
    assert (classes(), guesses(room)) == (["9B"], [["Ana", "36"], ["Ana", "6"]])
    assert new.sees()["result"]["correct"] and "kept apart" not in str(room.scene)
    assert "not counted" not in str(new.scene)


def test_an_answer_that_comes_over_is_late_if_the_class_was_shown_the_right_one(room, join):
    join("Ana")
    room.ask(tw.predict(720, "How many?")).reveal()
    room, _asked = run_all()
    zeca = Phone(room.url).join("Zeca")
    zeca.answer("720")
    say(room, "same")
    assert "not counted" in str(zeca.again().scene)


def test_an_empty_class_that_is_picked_gets_the_roster_though_some_come_over(ana):
    ClassFolder().make("9C")
    room, _asked = run_all(["Caio", "Davi"])
    Phone(room.url).join("Caio")
    assert in_the_list(room, "choose", "9C") is None and requests(room) == []
    assert [row["name"] for row in room.scene["students"]["rows"]] == ["Caio", "Davi"]


def test_trials_and_hands_come_over(ana):
    room, asked = run_all()
    order(asked, "set_hands", value="12", count=3)
    room.ask(tw.experiment(tw.tile("C") == 3))
    Phone(room.url).join("Zeca").respond("trials", count=10)
    say(room, "same")
    assert "of 10 trials" in str(stage_of(room)) and "12" in str(stage_of(asked)["content"])
    assert classes() == ["9B"]


def test_a_phone_of_another_class_sees_nothing_until_it_is_let_in_or_the_room_moves(ana):
    asked = tw.predict(720, "How many?")
    room = tw.room(["Caio"], host=HOST, name="9C")
    assert room.scene["join"]["className"] == asked.scene["room"]["className"] == "Class: 9C"
    room.ask(asked).reveal()
    stray, url = ana.again(room.url), room.url
    stray.ask_as("Ana")
    assert not any(secret in "".join(stray.heard) for secret in ("Caio", "720", "How many"))
    until(lambda: "Ana's phone is from 9B" in asked.scene["room"]["notice"])
    [request] = requests(room)
    assert room.students == [] and request["move"] == "Move the room to 9B"
    assert tell(room, type="move", name=request["otherClass"]) is None
    assert stray.again().scene["name"] == "Ana" and Phone(url).join("Bia")
    room = tw.room(host=HOST, name="9C")
    stray = stray.again(room.url)
    assert tell(room, type="decide", number=stray.ask_as("Ana"), allow=True) is None
    assert stray.sees()["name"] == "Ana" and guesses(room) == []


@pytest.mark.parametrize("where", ["invitation", "list"])
def test_the_first_class_is_named_and_everybody_stays(where):
    room = tw.room(host=HOST)
    zeca, url = Phone(room.url).join("Zeca"), room.url
    assert room.scene["needsName"]
    for _ in range(2):
        say(room, "name", "9C") if where == "invitation" else in_the_list(room, "make", "9C")
    assert (zeca.sees()["name"], room.url, classes(), room.scene["needsName"]) == ("Zeca", url, ["9C"], False)


def test_a_removed_student_stays_in_her_place_and_can_be_brought_back(room, join):
    ana, _bia = join("Ana", "Bia")
    room.remove("Ana")
    tell(room, type="tab", tab="students")
    assert [row["isRemoved"] for row in room.scene["students"]["rows"]] == [True, False]
    assert tell(room, type="add", name="Ana", to="") is None and ana.sees()["name"] == "Ana"


@pytest.mark.parametrize("room_comes_first", [False, True])
@pytest.mark.parametrize(("title", "hours", "goes_on"), [("1", 1, True), ("2", 0, False), ("1", 3, False)])
def test_only_the_middle_of_a_lesson_is_carried_on(title, hours, goes_on, room_comes_first, monkeypatch):
    tw.journal("1")
    room = tw.room(host=HOST, name="9B").ask(tw.predict(720, "How many?"))
    ana = Phone(room.url).join("Ana")
    room.reveal()
    session.end()
    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + hours * 3600)
    if room_comes_first:
        room, _journal = tw.room(host=HOST, name="9B"), tw.journal(title)
    else:
        _journal, room = tw.journal(title), tw.room(host=HOST, name="9B")
    assert room.scene["tab"] == ("now" if goes_on else "join")
    assert ("720" in str(ana.again().scene)) == goes_on


def test_the_classs_journal_speaks_to_the_teacher_and_follows_a_new_name():
    journal = tw.journal("Lesson 1")
    skipped, room = tw.predict(6, "How many tiles?"), tw.room(host=HOST, name="9B")
    assert tell(skipped, type="skip") is None and "for this class" in skipped.scene["note"]
    assert in_the_list(room, "rename", "9B", "Nono B") is None
    assert (journal.scene["name"], journal.scene["isForClass"]) == ("Nono B", True)
    assert skipped.scene["room"]["className"] == "Class: Nono B"
    room.close()
    assert not journal.scene["isForClass"]


def test_a_room_says_that_its_class_was_deleted_elsewhere(room):
    ClassFolder().delete("9B")
    until(lambda: "class was deleted" in str(room.scene["notices"]))


def test_whoever_scanned_before_the_teacher_said_need_not_scan_again(ana):
    room, _asked = run_all()
    scanned, typed = room.url, room.code
    say(room, "same")
    assert Phone(scanned).join("Bia") and Phone(scanned).hello(code=typed) is None


def test_the_phones_of_any_class_wait_and_are_recognised_once_it_is_picked(ana):
    Phone(tw.room(host=HOST, name="9C").url).join("Caio")
    room, _asked = run_all()
    for answer in "another", "another":
        waiting = ana.again()
        assert "Wait" in waiting.scene["note"] and waiting.scene["door"] is None
        say(room, answer)
    until(lambda: "1 phone" in room.scene["which"]["note"])
    say(room, "name", "9b")
    assert (ana.again().scene["name"], classes()) == ("Ana", ["9B", "9C"])


def test_a_class_that_is_made_in_the_list_keeps_those_who_have_joined(ana):
    room, _asked = run_all()
    zeca = Phone(room.url).join("Zeca")
    assert in_the_list(room, "make", "9C") is None
    assert (zeca.sees()["name"], room.scene["which"], classes()) == ("Zeca", None, ["9B", "9C"])


def lesson(name=None):
    """Run All, with the room's cell at the end."""
    tw.journal("Lesson 1")
    skipped = tw.predict(6, "How many tiles?")
    trying = tw.experiment(tw.tile("C") == 3)
    revealed = tw.predict(720, "How many?")
    picture = CoveredResult(tw.p(tw.die(6).draw() == 1).explain())
    return tw.room(host=HOST, name=name), skipped, trying, revealed, picture


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("name", [None, "9C"])
def test_skips_and_reveals_belong_to_the_class(name, restarts):
    room, skipped, trying, revealed, picture = lesson("9B")
    assert tell(skipped, type="skip") is None and tell(revealed, type="ask_class") is None
    Phone(room.url).join("Zuleika").answer("36")
    room.reveal()
    marks = room.marks
    assert (trying.scene["cover"], picture.scene["cover"]) == (None, None)
    if restarts:
        session.end()
    room, skipped, trying, revealed, picture = lesson(name)
    assert trying.scene["cover"] and len(picture.scene["cover"]["questions"]) == 2
    assert skipped.scene["canSkip"] and stage_of(revealed) is None
    assert room.marks.scene["rows"] == [] and (room.marks is marks) == (not name and not restarts)
    assert in_the_list(room, "choose", "9B") is None
    assert (trying.scene["cover"], picture.scene["cover"]) == (None, None)
    assert "720" in str(stage_of(revealed)["content"])


def test_the_marks_on_the_page_leave_with_their_class(room, join):
    room.ask(tw.predict(720, "How many?"))
    join("Zuleika").answer("36")
    marks = room.marks
    assert marks.scene["rows"]
    tw.room(host=HOST)
    assert marks.scene["rows"] == []


def test_a_folder_of_ones_own_has_classes_of_its_own(ana, tmp_path):
    room = tw.room(host=HOST, folder=tmp_path / "mine")
    assert (room.scene["which"], room.students) == (None, [])
    Phone(tw.room(host=HOST, folder=tmp_path / "mine", name="9B").url).join("Zeca")
    session.end()
    room = tw.room(host=HOST, folder=tmp_path / "mine", name="9B")
    assert (room.scene["which"], room.students, classes()) == (None, ["Zeca"], ["9B"])


def test_another_class_is_named_and_the_waiting_phones_get_the_door(ana):
    room, _asked = run_all()
    waiting = ana.again()
    say(room, "another")
    assert waiting.sees()["door"]["asks"] == "code" and room.scene["classes"]
    say(room, "name", "9C")
    assert (room.scene["classTab"], room.scene["which"], classes()) == ("Class: 9C", None, ["9B", "9C"])
    assert stage_of(room)["count"] == "0 of 0 answered"
    assert tw.room(host=HOST).scene["which"]["same"].endswith("9C")


def test_a_class_that_is_picked_gets_the_cells_question_but_not_their_roster(ana):
    caio = Phone(tw.room(["Caio", "Davi"], host=HOST, name="9C").url).join("Caio")
    tw.room(host=HOST, name="9B")
    room, _asked = run_all(["Ana", "Bia"])
    say(room, "another")
    assert in_the_list(room, "choose", "9C") is None
    assert urlsplit(room.url).netloc == urlsplit(ana.url).netloc
    assert caio.again().scene["question"]["title"] == "How many?"
    assert (room.marks.missing, classes()) == (("Caio", "Davi"), ["9B", "9C"])


def test_what_was_shown_to_the_fresh_class_is_not_shown_to_the_same(ana):
    room, asked = run_all()
    order(asked, "reveal")
    say(room, "same")
    assert ana.again().scene["result"]["correct"] is None


def test_the_list_renames_and_deletes_the_class_that_the_room_is_on(room, join):
    join("Zuleika")
    port = urlsplit(room.url).port
    assert in_the_list(room, "rename", "9B", "Nono B") is None and room.scene["classTab"] == "Class: Nono B"
    for name in "Nono B", None:
        assert in_the_list(room, "delete", name or classes()[0]) is None
    assert (room.students, urlsplit(room.url).port, len(room.scene["classes"]["rows"])) == ([], port, 1)
    assert in_the_list(room, "make", "9C") is None and classes() == ["9C"]


def test_a_class_is_saved_from_the_list_and_taught_again_on_a_new_laptop(room, join, monkeypatch, tmp_path):
    ana, replies = join("Ana"), []
    with monkeypatch.context() as overhearing:
        overhearing.setattr(room, "send", replies.append)
        room.receive(room, {"type": "class", "action": "save", "name": "9B", "to": ""}, [])
    session.end()
    monkeypatch.setenv("TILES_WIDGET_DATA", str(tmp_path / "new laptop"))
    room = tw.room(host=HOST)
    assert in_the_list(room, "open", "", replies[0]["file"]["content"]) is None
    assert in_the_list(room, "choose", "9B") is None
    assert (room.scene["tab"], classes(), ana.again(room.url).scene["name"]) == ("class", ["9B"], "Ana")


def test_an_archived_class_is_not_offered_as_the_same(room, join):
    join("Ana")
    assert in_the_list(room, "archive", "9B") is None
    assert (tw.room(host=HOST).scene["which"], room.students) == (None, [])


def test_a_class_that_cannot_be_opened_leaves_the_room_as_it_is(room, join):
    ana = join("Ana")
    with closing(sqlite3.connect(ClassFolder().make("9C"))) as database:
        database.execute("PRAGMA user_version = 99")
    assert "version 99" in in_the_list(room, "choose", "9C")
    assert ana.sees()["name"] == "Ana"
