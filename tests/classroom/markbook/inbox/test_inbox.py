"""The pool and the marks have the same box, and a journal keeps what it holds."""

import json
import shutil

import pytest
from hand_ins_for_marks import answer, chosen, journal, write_files
from places import SAMPLES
from strategies import play_at_random
from viewing import tell

import tiles_widget as tw
from tiles_widget.classroom.journals import journal_code, journal_file
from tiles_widget.classroom.markbook.inbox import inbox

ANA, BIA = journal("Ana", answer("q", "1/4")), journal("Bia", answer("q", "3/4"))
BIAS_FILE = chosen("Bia.json", journal_file.to_bytes(BIA))


@pytest.fixture(params=["pool", "marks"])
def make(request):
    def made(*source):
        shown = getattr(tw, request.param)(*source)
        shown.show_names = True
        return shown

    return made


def names(shown):
    if "rows" in shown.scene:
        return sorted(row["name"] for row in shown.scene["rows"])
    return sorted(student.name for student in shown.students)


def test_pastes_and_files_count_and_come_back(make, tmp_path):
    work = tw.journal("Guide", "Teacher", tmp_path)
    shown = make()
    assert tell(shown, type="add", text=journal_code.encode(ANA)) is None
    assert tell(shown, type="files", files=[BIAS_FILE, BIAS_FILE]) is None
    work.close()
    tw.journal("Guide", "Teacher", tmp_path)
    again = make()
    assert (names(again), again.scene["inbox"]["files"]) == (["Ana", "Bia"], "1 file chosen: Bia.json")
    tell(again, type="forget")
    assert names(again) == ["Ana"]


def test_with_names_off_no_file_is_named(make):
    shown = make()
    tell(shown, type="files", files=[BIAS_FILE, chosen("Caio.png", b"\x89PNG\0\1")])
    shown.show_names = False
    assert [name for name in ("Bia", "Caio") if name in json.dumps(shown.scene)] == []


def test_pasted_text_is_never_taken_for_a_path(make, tmp_path):
    shown = make()
    assert tell(shown, type="paste", text=str(write_files(tmp_path, {"Ana.json": ANA}))) is None
    assert (names(shown), len(shown.problems)) == ([], 1)


def test_too_much_is_refused_and_what_was_there_stays(make, monkeypatch):
    shown = make()
    tell(shown, type="paste", text=journal_code.encode(ANA))
    monkeypatch.setattr(inbox, "MAX_BYTES", 1000)
    assert "too much" in tell(shown, type="files", files=[chosen("big.zip", bytes(1000))])
    assert (names(shown), shown.scene["inbox"]["files"]) == (["Ana"], "")


def test_the_download_is_the_same_file_and_is_in_no_scene(make, tmp_path):
    shown, replies = make([ANA]), []
    shown.to_csv(tmp_path / "class.csv")
    shown.show_names = False
    shown.send = replies.append
    shown.receive(shown, {"id": "x", "type": "download"}, [])
    assert replies[0]["file"]["content"].encode() == (tmp_path / "class.csv").read_bytes()
    assert "Ana" not in json.dumps(shown.scene)


def test_a_chosen_game_is_opened_with_the_pools_house_rule(tmp_path):
    def house_rule(move):
        tw.house_rules.send_home(move)

    game = play_at_random(tw.Game(rules=tw.Rules(house_rule=house_rule), seed=1), 6)
    game.save(tmp_path / "Ana.json")
    results = tw.pool(house_rule=house_rule)
    tell(results, type="files", files=[chosen("Ana.json", (tmp_path / "Ana.json").read_bytes())])
    assert (names(results), results.frequency) == (["Ana"], tw.pool(game).frequency)


def test_a_released_journal_brings_back_its_pool_and_its_marks_with_their_matches(tmp_path):
    shutil.copy(SAMPLES / "journal-with-pool-and-marks.json", tmp_path / "Guide - Teacher.json")
    tw.journal("Guide", "Teacher", tmp_path)
    results = tw.pool(question=tw.predict(0.25, "What is the chance?"))
    assert [(student.name, student.answer) for student in results.students] == [
        ("Ana", "1/3"),
        ("Bia", "1/4"),
    ]
    marks = tw.marks(roster=["Ana Lima", "Ana Reis", "Beatriz Souza", "Caio Dias", "Duda Melo"])
    marks.show_names = True
    assert [(row["name"], *row["marks"]) for row in marks.scene["rows"]] == [
        ("Ana Lima", "right"),
        ("Ana Reis", "wrong"),
        ("Beatriz Souza", "right"),
        ("Caio Dias", "wrong"),
    ]


@pytest.fixture
def run_again(make, tmp_path):
    """Runs a guide from its top, in which Ana's code was pasted before."""

    def run():
        tw.journal("Guide", "Teacher", tmp_path)
        return make()

    tell(run(), type="add", text=journal_code.encode(ANA))
    return run


NEW_WORK = [
    {"type": "add", "text": journal_code.encode(BIA)},
    {"type": "paste", "text": f"{journal_code.encode(ANA)}\n{journal_code.encode(BIA)}"},
    {"type": "files", "files": [BIAS_FILE]},
]


@pytest.mark.parametrize("new", NEW_WORK, ids=lambda new: new["type"])
def test_another_class_is_kept_apart_and_she_can_go_back(run_again, new):
    tell(run_again(), **new)
    shown = run_again()
    assert (names(shown), shown.scene["inbox"]["asksWhichClass"]) == (["Ana"], True)
    for _ in range(2):
        tell(shown, type="earlier", action="another", key="")
    assert names(shown) == ["Bia"]
    for expected in ["Ana"], ["Bia"]:
        shown = run_again()
        [aside] = shown.scene["inbox"]["aside"]
        for _ in range(2):
            tell(shown, type="earlier", action="back", key=aside["key"])
        assert names(shown) == expected


def test_the_same_class_is_asked_about_once(run_again):
    shown = run_again()
    assert not shown.scene["inbox"]["asksWhichClass"]
    tell(shown, **NEW_WORK[0])
    assert "First say" in tell(shown, type="paste", text="")
    tell(shown, type="earlier", action="same", key="")
    tell(shown, type="add", text=journal_code.encode(journal("Caio", answer("q", "1/4"))))
    assert names(shown) == ["Ana", "Bia", "Caio"]


def test_a_cell_adds_without_asking_and_leaves_the_question_open():
    box = inbox.Inbox().restored({"text": "Ana: 1/2"}).with_cells_text("Bia: 1/2")
    assert not box.is_waiting
    box = box.after({"type": "add", "text": "Caio: 1/2"}).with_cells_text("Duda: 1/2")
    assert [each.name for each in box.found] == ["Ana", "Bia", "Duda"]
    box = box.after({"type": "earlier", "action": "another", "key": ""})
    assert [each.name for each in box.found] == ["Caio"]
