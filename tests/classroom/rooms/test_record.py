"""What is on the disk, and what comes back from it."""

import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import openpyxl
import pytest
from phones import HOST, Phone, until
from places import SAMPLES
from viewing import order, stage_of, tell, text_in

import tiles_widget as tw
from tiles_widget.classroom.classes import moving
from tiles_widget.classroom.classes.folder import ClassFolder

SAMPLE = SAMPLES / "room-v1.sqlite"
C = tw.tile("C")


def record():
    [only] = ClassFolder().path.glob("*.sqlite")
    return only


def on_disk(statement, *values):
    with closing(sqlite3.connect(record(), isolation_level=None)) as database:
        return database.execute(statement, values).fetchall()


def reopened(room, **options):
    room.close()
    return tw.room(host=HOST, name="9B", **options)


def test_running_the_cell_again_gives_the_same_room(room, join):
    ana = join("Ana")
    assert tw.room(host=HOST, name="9B") is room
    assert ana.sees()["name"] == "Ana"


def test_an_answer_is_on_disk_when_the_phone_is_told(room, join):
    ana = join("Ana")
    room.ask(tw.predict(720, "How many?"))
    ana.answer("6!  = 720", "six slots")
    [(content,)] = on_disk("SELECT content FROM responses")
    assert "six slots" in content
    assert ana.secret not in str(on_disk("SELECT * FROM students"))


def test_an_open_question_comes_back_with_no_other_cell():
    room = tw.room(["Ana", "Bia", "Caio"], host=HOST, name="9B")
    url, ana, bia = room.url, Phone(room.url).join("Ana"), Phone(room.url).join("Bia")
    room.ask(tw.predict(tw.Game().belief().p(C == 3)))
    ana.answer("1/6")
    room.locked = True
    room = reopened(room)
    assert (room.url, room.students, room.locked) == (url, ["Ana", "Bia"], True)
    bia = bia.again()
    assert bia.answer("5/6") is None
    room.reveal()
    assert "does not happen" in text_in(bia.sees()["result"]["lines"])
    assert ana.again().scene["why"]
    assert (list(room.marks.to_pandas().correct), room.marks.missing) == ([True, False, False], ("Caio",))


def test_an_experiment_comes_back_with_the_same_results(room, join):
    ana, trying = join("Ana"), tw.experiment(C + C == 6)
    room.ask(trying)
    ana.respond("trials", count=100)
    before = ana.sees()["experiment"]
    trying.close()
    room = reopened(room)
    assert "has run 100 trials" in text_in(stage_of(room)["content"])
    tw.experiment(C + C == 6)
    assert ana.again().scene["experiment"] == before


def test_a_game_comes_back_in_the_middle_of_its_forecasts(room, join):
    ana, bia = join("Ana", "Bia")
    room.play(tw.play(["Ana", "Bia"], deals=[(4, 2, 3, 6, 1, 5)]), forecast="yellow")
    ana.respond("vote", action="B")
    ana.respond("forecast", percent=70)
    room = reopened(room)
    ana, bia = ana.again(), bia.again()
    assert ana.scene["seat"]["note"].startswith("You said 70%")
    bia.respond("forecast", percent=20)
    until(lambda: "91 points" in str(ana.sees()["seat"]["score"]))
    board = tw.play(["Ana", "Bia"], deals=[(4, 2, 3, 6, 1, 5)])
    room.play(board, forecast="yellow")
    assert board.game.state.shown == 2


def test_a_game_with_a_teachers_own_bot_waits_for_its_cell(room, join):
    def first_choice(seen):
        return seen.legal_actions()[0]

    ana, board = join("Ana"), tw.play(["Ana", first_choice], paused=True)
    room.play(board)
    board.game.uncover("B")
    room = reopened(room)
    assert "Run its cells again" in text_in(stage_of(room)["content"])
    again = tw.play(["Ana", first_choice], paused=True)
    room.play(again)
    assert again.game.state == board.game.state and ana.again().scene["board"]


def test_a_failed_write_is_told_to_both_and_the_answer_is_taken_later(room, join):
    ana = join("Ana")
    room.ask(tw.predict(720, "How many?"))
    on_disk("CREATE TRIGGER full BEFORE INSERT ON responses BEGIN SELECT RAISE(FAIL, 'disk is full'); END")
    assert "could not save" in ana.answer("720")
    assert '"retry":true' in ana.heard[-1] and ana.scene["result"] is None
    until(lambda: "disk is full" in room.scene["warning"])
    on_disk("DROP TRIGGER full")
    assert ana.answer("720") is None
    until(lambda: room.scene["warning"] == "")


def test_a_room_keeps_its_language_until_it_is_told_another():
    room = reopened(tw.room(host=HOST, name="9B", lang="pt-BR"))
    assert (room.lang, reopened(room, lang="en").lang) == ("pt-BR", "en")


def test_each_name_is_a_room_of_its_own(room, join):
    join("Ana")
    first = ClassFolder().every()[0].name
    assert tw.room(host=HOST, name="9C/../x").students == []
    assert room.url is None and "closed" in room.scene["notices"][0]
    assert tw.room(host=HOST, name=first).students == ["Ana"]
    assert len(list(ClassFolder().path.glob("*.sqlite"))) == 2


def test_deleting_leaves_nothing(room, join):
    room.ask(tw.predict(720, "How many?"))
    join("Zuleika").answer("720")
    url, marks = room.url, room.marks
    room.delete()
    assert not any(b"Zuleika" in file.read_bytes() for file in ClassFolder().path.iterdir())
    assert (room.students, marks.scene["rows"]) == ([], [])
    new = tw.room(host=HOST)
    assert new.students == [] and new.url != url


def test_marks_can_be_read_after_closing(room, join):
    room.ask(tw.predict(720, "How many?"))
    join("Ana").answer("720")
    room.close()
    room.close()
    assert list(room.marks.to_pandas().correct) == [True]
    with pytest.raises(tw.TilesError, match="closed"):
        room.reveal()


def test_if_its_port_is_taken_the_room_moves_and_students_ask_to_be_let_in(room, join):
    join("Ana")
    port = urlsplit(room.url).port
    room.close()
    with socket.create_server((HOST, port)):
        with pytest.raises(tw.TilesError, match=f"port {port}"):
            tw.room(host=HOST, port=port, name="9B")
        room = tw.room(host=HOST, name="9B")
    assert "new address" in room.scene["notices"][-1]
    assert Phone(room.url).ask_as("Ana")


@pytest.mark.parametrize(
    "damage",
    [
        lambda: record().write_bytes(b"not a database" * 100),
        lambda: record().write_bytes(record().read_bytes()[:9000]),
        lambda: on_disk("UPDATE activities SET state = '['"),
        lambda: on_disk("UPDATE activities SET state = '{}'"),
        lambda: on_disk("DROP TABLE students"),
        lambda: on_disk("""UPDATE activities SET content = replace(content, '["p", {', '["script", {')"""),
    ],
)
def test_a_damaged_record_is_set_aside_and_named(room, damage):
    room.ask(tw.predict(tw.Game().belief().p(C == 3)))
    room.close()
    damage()
    room = tw.room(host=HOST, name="9B")
    assert f"set aside as {record().name}.damaged-1" in room.scene["notices"][-1]
    assert Path(f"{record()}.damaged-1").is_file()


def test_a_newer_record_is_left_alone(room):
    room.close()
    on_disk("PRAGMA user_version = 3")
    with pytest.raises(tw.TilesError, match="version 3"):
        tw.room(host=HOST, name="9B")
    assert on_disk("PRAGMA user_version") == [(3,)]
    assert "version 3" in tw.room(host=HOST).scene["notices"][-1]


def test_a_folder_that_cannot_be_made_is_named():
    Path("taken").touch()
    with pytest.raises(tw.TilesError, match="taken"):
        tw.room(host=HOST, folder="taken")


@pytest.mark.slow
@pytest.mark.parametrize(("name", "students"), [("9B", ["Ana"]), ("9C", []), (None, [])])
def test_another_notebook_takes_the_room_over_at_the_same_address(room, join, name, students):
    join("Ana")
    url = room.url.partition("?")[0]
    opening = f"import tiles_widget as tw; room = tw.room(host={HOST!r}, name={name!r})"
    code = f"{opening}; print(room.url.partition('?')[0], room.students)"
    other = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert other.stdout.strip() == f"{url} {students}", other.stderr
    assert "moved to another notebook" in room.scene["notices"][0]


def test_the_sample_of_version_1_opens_whole(monkeypatch):
    monkeypatch.setattr("time.time", lambda: 1798211400)  # in the middle of its game
    Path("class-rooms").mkdir()
    shutil.copy(SAMPLE, "class-rooms/room.sqlite")
    room = tw.room(host=HOST)
    tell(room, type="which", answer="same", name="")
    assert (room.students, room.marks.missing) == (["Ana", "Bruno"], ("Caio",))
    assert room.marks.to_pandas()[["guess", "reason", "tries"]].values.tolist()[:2] == [
        ["1/6", "six tiles", 1],
        ["1/6", "Ana convinced me", 2],
    ]
    ana = Phone(room.url, secret="a" * 32)
    ana.hello(code="")
    assert ana.scene["seat"]["score"][-1] == "You have 91 points from 1 forecast."
    asked, trying = tw.predict(tw.Game().belief().p(C == 3)), tw.experiment(C == 3)
    order(asked, "resume")
    assert "1/6 ✓ 1 (20%) 2 (100%)" in text_in(stage_of(asked)["content"])
    assert "20 of 110 trials" in text_in(stage_of(trying)["content"])


def test_the_sample_of_version_2_opens_whole():
    moving.take_in_file(ClassFolder(), (SAMPLES / "room-v2.sqlite").read_bytes())
    room = tw.room(host=HOST, port=0, name="9C")
    ana = Phone(room.url, secret="a" * 32)
    ana.hello(code="")
    assert ana.scene["name"] == "Ana Lima"
    tw.journal("Lesson 1")
    assert "Skipped" in tw.predict(1 / 8, "2. What is the chance of three heads?").scene["note"]

    room.marks.to_excel("9C.xlsx")
    totals, by_phone, handed_in = (list(sheet.values)[1:5] for sheet in openpyxl.load_workbook("9C.xlsx"))
    assert [(*row[:3], row[-1]) for row in totals] == [
        ("Ana Lima", 1, 1, None),
        ("Bruno Dias", 0, 1, "Show your working."),
        ("Caio Reis", None, 0, None),  # he was renamed, and Dora's hand-in was moved to him
        ("Dora", None, None, None),
    ]
    assert by_phone[1][4:] == ("0.5", "right", "two sides", "1/4", "late", "copied")
    assert [row[3:6] for row in handed_in[:2]] == [
        ("Well argued.", "720", "right"),
        (None, "36", "right (teacher's mark)"),  # it came under the name Bru
    ]


def test_a_bag_s_question_and_its_samples_come_back(room, join):
    def draws():
        return tw.bag({"red": 4, "blue": 3}).draw(2)

    ana = join("Ana")
    room.ask(tw.predict(tw.p(draws().count("red") == 2)))
    ana.answer("16/49", "4/7 twice")
    room.reveal()
    before = ana.sees()["result"]
    assert "4/7 × 3/6" in str(ana.scene["why"]) and "Here it stays out" in str(before)
    room = reopened(room)
    ana = ana.again()
    assert ana.scene["result"] == before

    room.ask(tw.experiment(draws().count("red")))
    ana.respond("trials", count=10)
    before = ana.sees()["experiment"]
    assert "10 trials" in before["result"] and not before["exact"] and not before["menus"]
    room = reopened(room)
    tw.experiment(draws().count("red"))
    assert ana.again().scene["experiment"] == before
