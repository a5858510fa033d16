"""A mixed test from the desk: on paper, and on the phones."""

import re
from html import unescape

import pytest
from lessons import commit
from phones import HOST, Phone, until
from viewing import tell

import tiles_widget as tw
from tiles_widget.classroom.classes.folder import ClassFolder, opened
from tiles_widget.classroom.paper.topics import TOPICS
from tiles_widget.classroom.rooms import guards
from tiles_widget.hosting.session import session

TICKED = "test:binomial,7:2:1"


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(guards, "MESSAGES_AT_ONCE", 1000)
    with opened(ClassFolder(None).path_for("9C")) as record:
        record.put_setting("sheets_seed", "fixed")
        for name in "Ana", "Bruno", "Carla":
            record.add_student(name)
    return tw.teach(HOST, 0)


def use(desk, tool, ticked=TICKED, name="9C"):
    return desk.carry_out({"type": "tool", "tool": tool, "className": name, "lesson": ticked})


def words(html):
    return unescape(re.sub(r"<[^>]+>", "", html))


def sheet_of(desk, name, ticked=TICKED):
    return "".join(
        words(page)
        for page in use(desk, "sheets", ticked)["content"].split("<section")
        if f"Name: {name}" in page
    )


def key_of(desk, name, ticked=TICKED):
    """Her answers in their last form, which is a decimal where there is one."""
    row = next(row for row in use(desk, "key", ticked)["content"].split("<tr>") if f"> {name}</th>" in row)
    return [
        answer.split()[-1]
        for answer in map(words, re.findall(r"</b>(.*?)(?=<b>|$)", row.partition("</tr>")[0]))
    ]


def press_next(desk):
    deck = desk.scene["deck"]
    assert (
        tell(
            desk,
            **{"type": "jump", "screen": deck["at"]}
            if deck["spread"]
            else {"type": "next", "stamp": deck["stamp"]},
        )
        is None
    )


def sit(phone, answers):
    """Gives the stories that she read."""
    stories = []
    for answer in answers:
        assert phone.respond("go", screen=phone.sees()["steps"]["next"]) is None
        screen = phone.sees()["screen"]
        stories.append(words(screen["text"]))
        assert phone.respond("work", screen=screen["index"], message=commit(answer)) is None, answer
    return stories


def marks(desk):
    table = desk.room.marks.to_pandas()
    return {name: list(rows.correct) for name, rows in table.groupby("name")}


def test_the_same_ticks_give_the_same_sheets_whoever_leaves(desk):
    sheets, carlas = use(desk, "sheets"), sheet_of(desk, "Carla")
    session.end()
    desk = tw.teach(HOST, 0)
    assert use(desk, "sheets", "test:7,binomial:2:1") == sheets
    assert sheet_of(desk, "Carla", "test:7,binomial:2:2") != carlas
    with opened(ClassFolder(None).path_for("9C")) as record:
        record.change_student(1, removed=True)
    assert (sheet_of(desk, "Ana"), sheet_of(desk, "Carla")) == ("", carlas)


@pytest.mark.parametrize(
    ("ticked", "name", "cause"),
    [
        ("test:::1", "9D", "Tick at least"),
        ("test:1,2:1:1", "9D", "at least 2"),
        (TICKED, " ", "Choose a class"),
    ],
)
def test_what_is_missing_is_named_and_nothing_starts(desk, ticked, name, cause):
    with pytest.raises(tw.TilesError, match=cause):
        use(desk, "start", ticked, name)
    assert session.room is None and len(ClassFolder(None).every()) == 1


def test_a_phone_gets_the_version_on_her_paper_and_the_marks_are_hers(desk):
    paper, key = sheet_of(desk, "Carla"), key_of(desk, "Carla")
    use(desk, "start")
    carla, ana = (Phone(desk.room.url).join(name) for name in ("Carla", "Ana"))
    press_next(desk)
    assert all(story in paper for story in sit(carla, key))
    assert not any(story in paper for story in sit(ana, key))  # she copies
    assert marks(desk) == {"Ana": [False] * 6, "Bruno": [False] * 6, "Carla": [True] * 6}
    assert not any(answer in "".join(ana.heard) for answer in key_of(desk, "Ana") if len(answer) > 4)
    assert "Not right" not in "".join(ana.heard)

    bars = [("1", 0), ("2", 2), ("✓", 0)]
    until(lambda: [(bar["label"], bar["count"]) for bar in desk.scene["deck"]["spread"]] == bars)
    assert desk.scene["deck"]["next"] == "End the test"
    press_next(desk)
    assert [row["mark"] for row in carla.sees()["screen"]["ending"]["rows"]] == ["right"] * 6
    assert [row["said"] for row in desk.scene["screen"]["ending"]["rows"]] == ["1 of 2"] * 6


def test_a_part_that_nobody_answers_still_counts(desk):
    key = key_of(desk, "Carla")
    use(desk, "start")
    carla = Phone(desk.room.url).join("Carla")
    press_next(desk)
    sit(carla, key[:1])
    press_next(desk)
    assert marks(desk)["Carla"] == [True] + [False] * 5


def test_no_button_puts_one_version_to_the_whole_class_and_a_restart_goes_on(desk):
    key = key_of(desk, "Bruno")
    use(desk, "start")
    bruno = Phone(desk.room.url).join("Bruno")
    tell(desk, type="jump", screen=3)
    sit(bruno, key[:2])
    press_next(desk)  # too early
    tell(desk, type="back", stamp=desk.scene["deck"]["stamp"])
    assert bruno.sees()["screen"]["index"] == 2 and bruno.scene["question"] is None
    session.end()
    desk = tw.teach(HOST, 0)
    use(desk, "start", desk.scene["home"]["resumable"]["lesson"])
    sit(bruno.again(desk.room.url), key[2:])
    assert marks(desk)["Bruno"] == [True] * 6


@pytest.mark.slow
@pytest.mark.parametrize("topic", TOPICS)
def test_a_phone_takes_every_answer_as_the_key_prints_it(desk, topic):
    ticked = f"test:{topic}:3:1"
    keys = {name: key_of(desk, name, ticked) for name in ("Ana", "Bruno", "Carla")}
    use(desk, "start", ticked)
    press_next(desk)
    for name, key in keys.items():
        sit(Phone(desk.room.url).join(name), key)
    assert marks(desk) == {name: [True] * len(key) for name, key in keys.items()}, keys
