"""A table that is given on a page is shown, and used only as the teacher confirms it."""

import io
import json

import pandas as pd
import pytest
from hand_ins_for_marks import chosen
from viewing import tell

import tiles_widget as tw
from tiles_widget.classroom.classes.folder import ClassFolder
from tiles_widget.classroom.markbook.class_chooser.chooser import ClassChooser
from tiles_widget.classroom.markbook.inbox.inbox import Inbox

FORM = "Family,Called,Attempt,Response\nLima,Ana,2,1/4\nReis,Bia,1,1/2\nTry,Just a,1,1"


def preview_of(pool):
    return pool.scene["inbox"]["preview"]


def click(pool, action, value="", on=True, key=None):
    key = key or preview_of(pool)["key"]
    return tell(pool, type="preview", key=key, action=action, value=str(value), on=on)


def answers(pool):
    return [(student.name, student.answer) for student in pool.students]


def test_a_form_counts_as_it_is_put_right_and_comes_back_so(tmp_path):
    work = tw.journal("Guide", "Teacher", tmp_path)
    pool = tw.pool()
    tell(pool, type="add", text="Caio: 1/3")
    tell(pool, type="add", text=FORM)
    assert "'Attempt', 'Response'" in preview_of(pool)["doubt"]
    click(pool, "names", 1)
    click(pool, "join", "backwards")
    click(pool, "row", 4, on=False)
    assert (preview_of(pool)["rows"][0]["readsAs"], answers(pool)) == ("Ana Lima: 1/4", [("Caio", "1/3")])
    click(pool, "use")
    work.close()
    tw.journal("Guide", "Teacher", tmp_path)
    again = tw.pool()
    assert answers(again) == answers(pool) == [("Caio", "1/3"), ("Ana Lima", "1/4"), ("Bia Reis", "1/2")]
    [line] = again.scene["inbox"]["tables"]
    click(again, "open", key=line["key"])
    click(again, "leave")
    assert (answers(again), preview_of(again)) == ([("Caio", "1/3")], None)


def test_a_sheet_and_a_heading_row_can_be_chosen():
    content = io.BytesIO()
    with pd.ExcelWriter(content) as book:
        pd.DataFrame({"Name": ["Ana"], "Answer": ["1/4"]}).to_excel(book, sheet_name="9B", index=False)
        pd.DataFrame({"Pessoa": ["Bia"], "Valor": ["1/2"]}).to_excel(book, sheet_name="9C", index=False)
    pool = tw.pool()
    tell(pool, type="files", files=[chosen("form.xlsx", content.getvalue())])
    for action, value in ("sheet", "9C"), ("heading", 1), ("use", ""):
        assert click(pool, action, value) is None
    assert answers(pool) == [("Bia", "1/2")]


def test_with_names_hidden_a_preview_is_sent_only_when_she_asks():
    pool = tw.pool(hidden=True)
    tell(pool, type="files", files=[chosen("Zelda.csv", b"Name,Answer\nZelda,1/4")])
    assert "Zelda" not in json.dumps(pool.scene)
    click(pool, "open", key=pool.scene["inbox"]["covered"])
    assert preview_of(pool)["rows"][0]["readsAs"] == "Zelda: 1/4"
    click(pool, "use")
    assert (answers(pool), "Zelda" in json.dumps(pool.scene)) == ([("Zelda", "1/4")], False)


def test_an_inbox_says_while_a_table_waits():
    inbox = Inbox().after({"type": "add", "text": "Name,Answer\nAna,1/4"})
    [key] = inbox.previews
    used = inbox.after({"type": "preview", "key": key, "action": "use", "value": "", "on": True})
    assert [(each.is_waiting, len(each.found)) for each in (inbox, used)] == [(True, 0), (False, 1)]


def test_a_cell_is_refused_what_the_page_would_ask_about():
    pool = tw.pool("Name,Answer\nAna,1/4")
    for give in tw.pool, pool.add:
        with pytest.raises(tw.TilesError, match="which column has the answers"):
            give(FORM)
    assert answers(pool) == [("Ana", "1/4")]


def test_a_plain_table_that_the_last_release_kept_still_counts():
    plain, unclear = (Inbox().restored({"text": text}) for text in ("Name,Answer\nAna,1/4", FORM))
    assert [(each.is_waiting, len(each.found)) for each in (plain, unclear)] == [(False, 1), (True, 0)]


class Classes:
    """The list of classes with 9C chosen, used as its view would."""

    def __init__(self, folder):
        self.chooser = ClassChooser(ClassFolder(folder), self.choose, print)
        self.press("make")

    def choose(self, path):
        self.chosen = path

    def press(self, action, name="9C", **more):
        self.chooser.handle({"type": "class", "action": action, "name": name, **more})

    def ask(self, kind, value="", name=""):
        self.press("students", request={"type": kind, "name": name, "value": value})

    def click(self, action, value="", on=True):
        told = {"key": self.students["preview"]["key"], "action": action, "value": str(value), "on": on}
        self.press("students", request={"type": "preview", **told})

    @property
    def students(self):
        return self.chooser.scene(self.chosen, "en")["students"]


@pytest.fixture
def classes(tmp_path):
    return Classes(tmp_path)


@pytest.mark.parametrize(
    ("text", "clicks"),
    [
        ("Lima, Ana\nReis, Bia", []),
        ("Student,ID,Quiz (7)\nPoints Possible,,10\nAna Lima,1,\nBia Reis,2,", []),
        ("Student,ID,Quiz (7)\nOut of,,10\nAna Lima,1,\nBia Reis,2,", [("row", 2, False)]),
        ("No,Name,,No,Name\n1,Ana Lima,,2,Bia Reis", []),
        ("Ana Lima\tBia Reis", [("names", 1)]),
        ("Lima;Ana\nReis;Bia", [("names", 1), ("join", "backwards")]),
    ],
    ids=range(6),
)
def test_a_class_list_is_added_as_it_is_put_right(classes, text, clicks):
    classes.ask("file", chosen("9C.csv", text.encode())["base64"], "9C.csv")
    for each in clicks:
        classes.click(*each)
    assert (classes.students["names"], classes.students["preview"]["use"]) == ([], "Add 2 students")
    classes.click("use")
    assert (classes.students["names"], classes.students["preview"]) == (["Ana Lima", "Bia Reis"], None)


def test_a_list_with_no_names_adds_nobody(classes):
    classes.ask("paste", "Nº;Turma\n1;Nono A\n2;Nono B")
    with pytest.raises(tw.TilesError, match="Choose a column"):
        classes.click("use")


def test_students_change_in_mid_term_and_show_only_when_asked_for(classes):
    assert classes.students is None
    for text in "Ana\nBai\nCaio", "Ana\nDuda":
        classes.ask("paste", text)
        classes.click("use")
    assert classes.students["notice"] == "1 student was added. On the list already: Ana."
    classes.ask("rename", "Bia", "Bai")
    classes.ask("remove", name="Caio")
    assert classes.students["names"] == ["Ana", "Bia", "Duda"]
    for name in "9D", "9C":
        classes.press("make", name)
        assert classes.students is None
