"""The teacher's desk."""

import base64
import io
import zipfile

import pytest
from lessons import code, small_lesson, write_lesson
from phones import HOST
from viewing import tell

import tiles_widget as tw
from tiles_widget.hosting.session import session


@pytest.fixture
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tw.teach(HOST, 0)


def use(desk, tool, lesson="2", name="9C"):
    return desk.carry_out({"type": "tool", "tool": tool, "className": name, "lesson": lesson})


def offered():
    return [each["value"] for each in tw.teach(HOST, 0).scene["home"]["lessons"] if each["about"]]


def test_no_room_opens_until_she_has_chosen_a_class(desk):
    with pytest.raises(tw.TilesError, match="Choose a class"):
        use(desk, "start", name=" ")
    assert session.room is None
    use(desk, "start")
    assert desk.room.url.startswith(f"http://{HOST}:")
    assert (desk.scene["home"], desk.scene["deck"]["title"]) == (None, "Lesson 2: What is under the cap?")
    tell(desk, type="next", stamp=desk.scene["deck"]["stamp"])
    assert desk.scene["screen"]["index"] == 0


def test_after_a_restart_one_press_goes_on_and_another_class_starts_clean(desk):
    use(desk, "start")
    tell(desk, type="jump", screen=4)
    session.end()
    desk = tw.teach(HOST, 0)
    resumable = desk.scene["home"]["resumable"]
    assert resumable["label"] == "Go on with 9C: Lesson 2: What is under the cap?"
    use(desk, "start", resumable["lesson"], resumable["className"])
    assert desk.scene["screen"]["index"] == 4
    tell(desk, type="home", lang="pt-BR")
    use(desk, "start", name="9D")
    assert (desk.scene["deck"]["next"], desk.scene["deck"]["title"][:6]) == ("Começar ›", "Aula 2")


def test_it_lists_her_own_notebooks_of_questions_and_runs_none(desk, tmp_path):
    writes = "open('ran', 'w')\n"
    write_lesson(tmp_path / "quiz.ipynb", code(f"{writes}tw.predict(1)"))
    write_lesson(tmp_path / "sums.ipynb", code(writes))
    (tmp_path / "hand-ins").mkdir()
    write_lesson(tmp_path / "hand-ins/Ana.ipynb", code(f"{writes}tw.predict(1)"))
    assert offered() == ["quiz.ipynb"]
    assert not (tmp_path / "ran").exists()
    with pytest.raises(tw.TilesError, match="no longer there"):
        use(desk, "start", "hand-ins/Ana.ipynb")


def test_her_own_copy_replaces_nothing_and_a_mistake_in_it_names_its_cell(desk, tmp_path):
    use(desk, "copy")
    path = tmp_path / desk.scene["home"]["link"]
    assert path.read_text("utf-8").count("🔒") > 5
    assert tw.lesson(path).guide.page == tw.lesson(2).guide.page
    path.write_text(path.read_text("utf-8").replace("hold=True", "held=True", 1), "utf-8")
    use(desk, "copy")
    assert offered() == ["my-lessons/2-what-is-under-the-cap (2).ipynb", f"my-lessons/{path.name}"]
    with pytest.raises(tw.TilesError, match=r"(?s)mistake in cell \d+ .*held=True"):
        use(desk, "start", f"my-lessons/{path.name}")
    assert session.room is None


def test_a_class_always_gets_the_same_sheets_and_a_key_that_fits(desk):
    sheets = use(desk, "sheets")["content"]
    assert use(tw.teach(HOST, 0), "sheets")["content"] == sheets != use(desk, "sheets", name="9D")["content"]
    version = sheets.partition("-30</small>")[0][-4:]
    assert f"{version}-30" in use(desk, "key")["content"]


def test_the_guide_has_the_answers_and_the_hand_out_has_none(desk, tmp_path):
    small_lesson(tmp_path / "small.ipynb", hint="A telling hint.")
    guide = use(desk, "guide", "small.ipynb")["content"]
    assert all(words in guide for words in ("720", "Let them argue.", "A telling hint."))
    for lesson, count in ("small.ipynb", 1), ("2", 10):
        packed = zipfile.ZipFile(io.BytesIO(base64.b64decode(use(desk, "hand_out", lesson)["content"])))
        assert len(packed.namelist()) == count
        assert not any(b"predict(" in packed.read(name) for name in packed.namelist())
