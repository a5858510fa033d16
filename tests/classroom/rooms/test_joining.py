"""Who gets in, and as whom."""

import pytest
import zxingcpp
from phones import HOST, Phone, until
from PIL import Image
from viewing import tell

import tiles_widget as tw
from tiles_widget.classroom.rooms import members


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


def test_a_name_that_is_taken_cannot_be_had_even_while_its_phone_is_away(room, join):
    join("Ana").socket.close()
    other = Phone(room.url)
    other.hello()
    assert "has joined already" in other.say(type="join", name="ANA")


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


def test_a_removed_phone_is_out_at_once_and_its_answers_wait_for_the_next(room, join):
    ana = join("Ana")
    room.ask(tw.predict(720, "How many?"))
    ana.answer("720")
    activity = ana.scene["activity"]
    room.remove("Ana")
    assert (ana.sees()["door"]["asks"], ana.scene["question"], room.students) == ("code", None, [])
    assert "not in the room" in ana.answer("1", activity=activity, turn=1)
    assert "code first" in ana.say(type="join", name="Ana")
    assert room.scene["stage"]["count"] == "0 of 0 answered"
    assert "720" in join("Ana").scene["result"]["lines"][0]
    assert ana.sees()["name"] == ""


def test_the_teacher_can_let_those_who_are_away_change_phones(room, join):
    ana, _bia, caio = join("Ana", "Bia", "Caio")
    ana.socket.close()
    caio.socket.close()
    until(lambda: room.scene["count"] == "1 student here, 2 away")
    room.locked = True
    tell(room, type="release")
    caio.again()
    new = Phone(room.url)
    new.hello()
    assert new.scene["door"]["names"] == ["Ana"]
    assert "locked" in new.say(type="join", name="Caio")
    assert new.say(type="join", name="Ana") is None
    assert (room.students, ana.again().scene["name"]) == (["Ana", "Bia", "Caio"], "")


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
