"""The gradebook and the list of classes, by clicking."""

import ast
import io

import openpyxl
import pytest
from hand_ins_for_marks import a_class, answer, journal, write_moodle_zip
from lab import NOTEBOOK
from phones import HOST, Phone
from playwright.sync_api import expect

import tiles_widget as tw
from tiles_widget.classroom.journals import journal_code


def code(name, lesson, guess):
    piece = answer(f"q{lesson}", guess, wording="1. How likely?", reason="=1+1", minute=len(name))
    return journal_code.encode(journal(name, piece, title=f"Lesson {lesson}"))


def press(widget, name):
    widget.get_by_role("button", name=name, exact=True).click()


def download(lab, widget, name):
    with lab.page.expect_download() as file:
        press(widget, name)
    return file.value.path().read_bytes()


def row_of(marks, name):
    return marks.locator("tbody tr", has_text=name)


def test_two_classes_have_two_lessons_with_a_restart_between(lab, tmp_path):
    cell = f"import tiles_widget as tw; tw.marks(folder={str(tmp_path)!r})"
    classes = {"9C": ("Ana Lima", "Bruno Dias"), "9D": ("Zeca Melo", "Yara Reis")}
    for name, (first, second) in classes.items():
        marks = lab.widget(cell)
        if name == "9C":
            press(marks, "Choose a class")
        marks.get_by_label("A new class").fill(name)
        marks.get_by_role("button", name="Make the class").dblclick()
        expect(marks.get_by_role("heading")).to_have_text(name)
        press(marks, "Students")
        marks.get_by_label("Type or paste names").fill(f"{first}\n{second}")
        press(marks, "Check the names")
        press(marks, "Add 2 students")
        expect(marks).to_contain_text("2 students were added")
        assert lab.serious_violations(marks) == []
        press(marks, "Classes")
        marks.get_by_label("Paste the students' codes").fill(
            f"{code(first, 1, '1/4')}\n{code(second, 1, '3/4')}"
        )
        expect(marks).to_contain_text("2 hand-ins joined")
        assert first not in marks.inner_html()

    lab.page.evaluate(f"async () => {{ await {NOTEBOOK}.sessionContext.restartKernel() }}")
    lab.wait_until_idle()
    for name, (first, second) in classes.items():
        marks = lab.widget(cell)
        expect(marks.locator("table")).to_have_count(0)
        press(marks, name)
        expect(marks.get_by_role("status")).to_have_text("2 students, 1 lesson")
        marks.get_by_text("Add hand-ins").click()
        marks.get_by_label("Paste the students' codes").fill(code(second, 2, "1/4"))
        expect(marks.get_by_role("status")).to_have_text("2 students, 2 lessons")
        book = openpyxl.load_workbook(io.BytesIO(download(lab, marks, "Download Excel")))
        assert [row[:4] for row in book["Totals"].values][1:4] == [
            (first, 1, None, 1),
            (second, 0, 1, 1),
            (None,) * 4,
        ]
        assert list(book["Lesson 2"].values)[2] == (second, 1, 1, None, "1/4", "right", "=1+1")

    press(marks, "Classes")
    press(marks, "More: 9D")
    saved = download(lab, marks, "Save as a file")
    marks = lab.widget(f"tw.marks(folder={str(tmp_path / 'new laptop')!r})")
    press(marks, "Choose a class")
    with lab.page.expect_file_chooser() as picker:
        press(marks, "Open a saved class")
    picker.value.set_files({"name": "9D.zip", "mimeType": "application/zip", "buffer": saved})
    press(marks, "9D")
    press(marks, "Names")
    expect(row_of(marks, "Yara Reis")).to_have_text("Yara Reis0/11/11/2")
    assert lab.errors == []


def test_the_teacher_has_the_last_word_and_prints_it(lab, tmp_path):
    tw.marks(
        [code("Ana", 1, "3/4"), code("Bruno", 1, "1/4")],
        ["Ana", "Bruno", "Carla"],
        name="9C",
        folder=tmp_path,
    )
    marks = lab.widget(f"tw.marks(name='9C', folder={str(tmp_path)!r})")
    press(marks, "Names")
    press(row_of(marks, "Bruno"), "1/1")
    marks.get_by_label("Move this lesson to").select_option("Carla")
    expect(marks).to_contain_text("Nothing from 1 student: Bruno")
    marks.get_by_role("button", name="Undo").dblclick()
    expect(marks).to_contain_text("Nothing from 1 student: Carla")
    marks.get_by_label("Move this lesson to").select_option("Ana")
    expect(marks.get_by_role("alert").last).to_contain_text("Ana has work in this lesson already")
    press(marks, "Move it")
    expect(marks).to_contain_text("Nothing from 2 students")
    press(marks, "Undo")
    expect(marks).to_contain_text("Nothing from 1 student: Carla")
    press(marks, "Ana")
    marks.get_by_role("region", name="Ana").get_by_label("1. Mark").select_option("right")
    expect(marks.get_by_role("region")).to_contain_text("1 of 1 right")
    for theme in ("dark", "light"):
        lab.set_theme(theme)
        assert lab.serious_violations(marks) == []

    old = marks.element_handle()
    marks.get_by_label("Comment").fill("Well <b>argued</b>.")
    marks.get_by_label("Comment").press("Shift+Enter")
    old.wait_for_element_state("hidden")
    expect(marks).to_contain_text("Student 3")
    assert "Ana" not in marks.inner_html()
    with lab.page.context.new_page() as printed:
        printed.set_content(download(lab, marks, "Pages to print").decode())
        expect(printed.locator("h1")).to_have_text(["Ana", "Bruno", "Carla"])
        for words in "Well <b>argued</b>.", "right (teacher's mark)":
            expect(printed.locator("section").first).to_contain_text(words)
    assert lab.errors == []


def test_another_class_s_work_is_taken_out_on_another_day(lab, tmp_path):
    tw.marks(code("Ana", 1, "1/4"), ["Ana"], name="9C", folder=tmp_path)
    tw.marks([code("Zeca", 1, "1/4"), code("Yara", 1, "3/4")], name="9C", folder=tmp_path)
    marks = lab.widget(f"tw.marks(folder={str(tmp_path)!r})")
    press(marks, "Choose a class")
    press(marks, "9C")
    for summary in "Add hand-ins", "What has been added":
        marks.get_by_text(summary, exact=True).click()
    addition = marks.locator("p", has_text="2 hand-ins for Lesson 1")
    addition.get_by_role("button", name="Take out").dblclick()
    expect(marks.get_by_role("status")).to_have_text("1 student, 1 lesson")
    press(addition, "Put back")
    expect(marks.get_by_role("status")).to_contain_text("3 students")


def test_open_marks_follow_the_phones(lab, tmp_path):
    lab.run(f"""room = tw.room(host={HOST!r}, port=0, name="9C", folder={str(tmp_path)!r})
room.ask(tw.predict(0.25, "How likely?", ask_why=False));""")
    marks = lab.widget("room.marks")
    phone = Phone(ast.literal_eval(lab.value("room.url"))).join("Ana")
    assert phone.answer("1/4") is None
    expect(row_of(marks, "Student 1")).to_contain_text("1/1")
    press(marks, "Names")
    lab.value("room.rename('Ana', 'Ana Lima')")
    expect(row_of(marks, "Ana Lima")).to_contain_text("1/1")
    phone.socket.close()
    assert lab.errors == []


@pytest.mark.parametrize(
    ("lang", "names", "classes"), [("en", "Names", "Classes"), ("pt-BR", "Nomes", "Turmas")]
)
def test_only_the_grid_scrolls_sideways_on_a_phone(lab, tmp_path, lang, names, classes):
    source = write_moodle_zip(tmp_path / "class.zip", a_class(30, 10))
    marks = lab.widget(f"tw.marks({str(source)!r}, name='9C', folder={str(tmp_path)!r}, lang={lang!r})")
    lab.page.set_viewport_size({"width": 390, "height": 800})
    lab.page.evaluate("jupyterapp.shell.collapseLeft()")
    press(marks, names)
    row_of(marks, "Ana Lima").locator("td button").click()
    press(marks, classes)
    expect(marks.locator(".tw-classes")).to_be_visible()
    for part in marks, marks.locator(".tw-classes"), marks.get_by_role("region", name="Ana Lima"):
        assert part.evaluate("e => e.scrollWidth <= e.clientWidth")
