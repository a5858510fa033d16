"""Who gets in, and as whom."""

import pytest
import zxingcpp
from phones import HOST, Phone, until
from PIL import Image
from viewing import order, stage_of, tell

import tiles_widget as tw
from tiles_widget.classroom.classes.class_list import ClassList
from tiles_widget.classroom.classes.folder import opened
from tiles_widget.classroom.rooms import members, phone_owners
from tiles_widget.hosting.session import session


def test_the_qr_code_holds_the_url(room):
    _svg, attributes, (_paper, (_path, squares, _)) = room.scene["join"]["qr"]
    side = int(attributes["viewBox"].split()[-1])
    picture = Image.new("L", (side, side), 255)
    for square in squares["d"].split("M")[1:]:
        picture.putpixel(tuple(map(int, square.partition("h")[0].split())), 0)
    [found] = zxingcpp.read_barcodes(picture.resize((8 * side, 8 * side), Image.NEAREST))
    assert found.text == room.url


def test_a_typed_code_may_have_spaces_and_small_letters(room):
    phone = Phone(room.url)
    assert phone.hello(code="") is None
    assert phone.scene["door"]["asks"] == "code"
    assert phone.hello(code=room.scene["join"]["code"].lower()) is None
    assert phone.scene["door"]["asks"] == "name"


def test_a_name_is_picked_from_the_roster_or_takes_its_spelling():
    room = tw.room(["João Lima", "Ana", "Ana"], host=HOST)
    Phone(room.url).join(" joao  LIMA ")
    other = Phone(room.url)
    other.hello()
    assert (room.students, other.scene["door"]["names"]) == (["João Lima"], ["Ana", "Ana (2)"])


def test_names_on_a_roster_may_differ_by_an_accent():
    room = tw.room(["José", "Jose"], host=HOST)
    Phone(room.url).join("Jose")
    Phone(room.url).join("José")
    assert room.students == ["Jose", "José"]


@pytest.mark.parametrize("name", ["", "   ", "...", "\u200b", "\ud800", "x" * 101])
def test_what_is_no_name_is_refused(room, name):
    phone = Phone(room.url)
    phone.hello()
    assert "Type your name" in phone.say(type="join", name=name)
    assert room.students == []


@pytest.mark.parametrize("since", ["away", "removed", "locked", "released by an earlier release"])
def test_a_name_that_was_taken_is_had_only_with_the_teachers_word(room, join, since):
    room.ask(tw.predict(720, "How many?"))
    ana = join("Ana")
    ana.answer("720")
    ana.socket.close()
    room.locked = since == "locked"
    if since == "removed":
        room.remove("Ana")
    session.room.record.put_setting("released", [1] if "released" in since else [])
    new = Phone(room.url)
    number = new.ask_as("ANA")
    assert (new.sees()["name"], new.scene["result"], new.scene["door"]["names"]) == ("", None, [])
    assert "not in the room" in new.answer("1", activity="1", turn=1)
    assert tell(room, type="decide", number=number, allow=True) is None
    assert (new.sees()["name"], room.students, room.scene["count"]) == ("Ana", ["Ana"], "1 student here")
    assert "720" in new.scene["result"]["lines"][0]
    assert ana.again().scene["name"] == ""


def test_two_who_ask_for_one_name_are_told_apart_and_one_gets_it(room, join):
    join("Ana", "Bia")
    first, second, third = (Phone(room.url) for _ in range(3))
    numbers = first.ask_as("Ana"), second.ask_as("Ana"), third.ask_as("Bia")
    until(lambda: room.scene["asking"] == "3 ask to be let in")
    assert "Ana" not in str(room.scene) and len(set(numbers)) == 3
    tell(room, type="tab", tab="students")
    requests = room.scene["students"]["requests"]
    assert tuple(row["number"] for row in requests) == numbers
    assert ["More than one" in row["caution"] for row in requests] == [True, True, False]
    for number in numbers[1], numbers[1], numbers[0]:
        assert tell(room, type="decide", number=number, allow=True) is None
    assert [phone.sees()["name"] for phone in (first, second, third)] == ["", "Ana", ""]
    assert third.again().scene["door"]["number"] == str(numbers[2])
    room.locked = True
    tell(room, type="decide", number=numbers[2], allow=False)
    assert "did not let" in first.sees()["note"] and room.scene["students"]["requests"] == []
    assert "locked" in first.say(type="join", name="Ana")


def test_a_removed_phone_that_takes_another_name_does_not_free_its_first(room, join):
    ana = join("Ana")
    room.remove("Ana")
    ana.join("Bia")
    tell(room, type="add", name="Ana", to="")
    assert Phone(room.url).ask_as("Ana")


def answers(room):
    return sorted(room.marks.to_pandas().query("tries > 0")[["name", "guess"]].values.tolist())


def become(phone, name, borrowed=False):
    assert phone.say(type="not_me", borrowed=borrowed) is None
    assert phone.scene["door"]["asks"] == "name"
    assert phone.say(type="join", name=name) is None


@pytest.mark.parametrize("roster", [None, ["Fábio", "Gil"]])
def test_work_follows_a_phone_away_from_a_wrong_name(roster):
    room = tw.room(roster, host=HOST).ask(tw.experiment(tw.tile("C") == 3))
    fabio = Phone(room.url).join("Gil")
    fabio.respond("trials", count=10)
    trials, trying = fabio.sees()["experiment"], stage_of(room)["activity"]
    room.ask(tw.predict(720, "How many?"))
    fabio.answer("36")
    become(fabio, "Fábio")
    assert (fabio.scene["name"], room.students) == ("Fábio", ["Fábio"])
    gil = Phone(room.url).join("Gil")
    assert gil.scene["result"] is None and gil.answer("720") is None
    assert answers(room) == [["Fábio", "36"], ["Gil", "720"]]
    order(room, "resume", activity=trying)
    assert fabio.sees()["experiment"] == trials != gil.sees()["experiment"]


def test_a_phone_that_was_let_in_by_mistake_takes_only_its_own_work_away(room, join):
    gil, old = join("Gil", "Fábio")
    room.ask(tw.predict(720, "How many?"))
    gil.answer("720")
    room.ask(tw.predict(6, "How many tiles?"))
    old.answer("4")
    new = Phone(room.url)
    tell(room, type="decide", number=new.ask_as("Gil"), allow=True)
    new.answer("5")
    room.ask(tw.predict(2, "How many players?"))
    new.answer("3")
    become(new, "Fábio")
    tell(room, type="decide", number=int(new.scene["door"]["number"]), allow=True)
    assert [phone.sees()["name"] for phone in (gil, old, new)] == ["Gil", "", "Fábio"]
    assert answers(room) == [["Fábio", "3"], ["Fábio", "4"], ["Gil", "720"]]
    assert [kept["try"]["typed"] for kept in session.room.record.items("second answer").values()] == ["5"]


@pytest.mark.parametrize("is_allowed", [True, False])
def test_the_work_of_an_earlier_lesson_changes_hands_only_with_the_teachers_word(
    room, join, monkeypatch, is_allowed
):
    phone = join("Gil")
    room.ask(tw.predict(720, "How many?"))
    phone.answer("720")
    monkeypatch.setattr(phone_owners, "_LESSON_SECONDS", 0)
    become(phone, "Fábio")
    tell(room, type="tab", tab="students")
    [request] = room.scene["students"]["requests"]
    assert "answered as Gil" in request["caution"] and answers(room) == [["Gil", "720"]]
    tell(room, type="decide", number=request["number"], allow=is_allowed)
    name = "Fábio" if is_allowed else "Gil"
    assert (phone.again().scene["name"], answers(room)) == (name, [[name, "720"]])


def test_a_request_follows_its_student_through_a_change_of_name(room, join):
    join("Batman")
    new = Phone(room.url)
    number = new.ask_as("Batman")
    room.rename("Batman", "Caio")
    tell(room, type="decide", number=number, allow=True)
    assert (new.sees()["name"], room.students) == ("Caio", ["Caio"])


def test_a_phone_is_recognised_after_another_class_and_a_restart(room, join):
    ana = join("Ana")
    Phone(tw.room(host=HOST, name="9C").url).join("Zeca")
    assert (ana.again().scene["name"], ana.again().scene["door"]["names"]) == ("", [])
    session.end()
    room = tw.room(host=HOST, name="9B")
    assert (room.url, room.scene["which"], ana.again().scene["name"]) == (ana.url, None, "Ana")


def test_a_borrowed_phone_leaves_its_owners_work_and_name_alone(room, join):
    phone = join("Ana")
    room.ask(tw.predict(720, "How many?"))
    phone.answer("720")
    phone.say(type="not_me", borrowed=False)
    assert phone.say(type="back") is None and phone.scene["name"] == "Ana"
    become(phone, "Bia", borrowed=True)
    assert (phone.scene["result"], answers(room)) == (None, [["Ana", "720"]])
    assert Phone(room.url).ask_as("Ana")


def test_the_room_follows_what_another_connection_writes(room, join):
    ana, bia = join("Ana", "Bia")
    room.ask(tw.predict(720, "How many?"))
    ana.answer("720")
    assert tell(room, type="add", name="Caio", to="") is None
    with opened(session.room.record.path) as record, record.at_once():
        ClassList(record).add(["Davi"])
        ClassList(record).remove("Ana")
        record.move_response(*record.responses_of(1)[0], 2)
        record.put_setting("name", "9C")
    until(lambda: room.scene["classTab"] == "Class: 9C")
    assert "720" in bia.sees()["result"]["lines"][0] and ana.sees()["name"] == ""
    assert ana.hello() is None and ana.scene["door"]["names"] == ["Caio", "Davi"]


def test_a_phone_comes_back_as_the_same_student_even_to_a_locked_room(room, join):
    ana = join("Ana")
    room.locked = True
    assert ana.again().scene["name"] == "Ana"
    late = Phone(room.url)
    late.hello()
    assert "locked" in late.say(type="join", name="Bia")
    assert room.students == ["Ana"]


def test_joining_twice_is_joining_once(room, join):
    assert join("Ana").say(type="join", name="Bia") is None
    assert room.students == ["Ana"]


def test_the_teacher_renames_a_student_whose_answers_stay(room, join):
    phone, _other = join("Batman", "Bia")
    room.ask(tw.predict(720, "How many?"))
    phone.answer("720")
    assert "Another student" in tell(room, type="rename", name="Batman", to="bia")
    assert tell(room, type="rename", name="Batman", to="Caio") is None
    assert phone.sees()["name"] == "Caio"
    assert room.marks.to_pandas().set_index("name").correct.to_dict() == {"Bia": False, "Caio": True}


def test_a_silly_name_is_put_right_to_one_on_the_list():
    room = tw.room(["Ana", "Caio"], host=HOST).ask(tw.predict(720, "How many?"))
    phone = Phone(room.url).join("Batman")
    phone.answer("720")
    room.rename("Batman", "caio")
    assert (phone.sees()["name"], answers(room), room.marks.missing) == ("Caio", [["Caio", "720"]], ("Ana",))
    assert "720" in phone.scene["result"]["lines"][0]


def test_a_removed_phone_is_out_at_once(room, join):
    ana = join("Ana")
    room.ask(tw.predict(720, "How many?"))
    ana.answer("720")
    activity = ana.scene["activity"]
    room.remove("Ana")
    assert (ana.sees()["door"]["asks"], ana.scene["question"], room.students) == ("code", None, [])
    assert "not in the room" in ana.answer("1", activity=activity, turn=1)
    assert "code first" in ana.say(type="join", name="Ana")
    assert room.scene["stage"]["count"] == "0 of 0 answered"


def test_no_name_is_on_the_projector_until_the_teacher_asks(room, join):
    join("Zuleika")
    until(lambda: room.scene["count"] == "1 student here")
    assert "Zuleika" not in str(room.scene)
    tell(room, type="tab", tab="students")
    assert [row["name"] for row in room.scene["students"]["rows"]] == ["Zuleika"]
    assert not any(secret in str(room._still()) for secret in ("Zuleika", room.code, room.url))


def test_a_full_room_refuses_the_next_and_goes_on(room, join, monkeypatch):
    monkeypatch.setattr(members, "MAX_STUDENTS", 2)
    ana, _bia = join("Ana", "Bia")
    late = Phone(room.url)
    late.hello()
    assert "full" in late.say(type="join", name="Caio")
    assert ana.again().scene["name"] == "Ana"


def test_each_phone_has_its_own_language(room, join):
    english, portuguese = join("Ana"), Phone(room.url).join("Bia", lang="pt-BR")
    room.ask(tw.predict(tw.Game().belief().p(tw.tile("C") <= 3)))
    assert portuguese.answer("0,5") is None
    room.reveal()
    assert english.sees()["question"]["title"].startswith("Probability")
    assert portuguese.sees()["question"]["title"].startswith("Probabilidade")
    assert portuguese.scene["result"]["correct"]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda room: tw.room([f"Student {n}" for n in range(201)], host=HOST), "holds 200"),
        (lambda room: tw.room(host=5), "host must be"),
        (lambda room: tw.room(host=HOST, port=70000), "port"),
        (lambda room: room.ask(tw.play()), "use play"),
        (lambda room: room.play(2), "needs a board"),
        (lambda room: room.play(tw.play(), forecast="yelow"), "yellow"),
        (lambda room: room.reveal(), "Ask one first"),
        (lambda room: room.remove("Nobody"), "Nobody in the room"),
    ],
)
def test_a_bad_call_says_why_and_leaves_the_room_open(room, call, cause):
    with pytest.raises(tw.TilesError, match=cause):
        call(room)
    assert Phone(room.url).join("Ana").scene["name"] == "Ana"
