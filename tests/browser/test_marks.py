import csv
import io

from hand_ins_for_marks import a_class, write_moodle_zip
from playwright.sync_api import expect


def test_three_students_go_from_a_lesson_to_the_teachers_spreadsheet(lab, tmp_path):
    work = lab.widget("tw.journal('Quiz', folder='three students')")
    chance = lab.widget("tw.predict(tw.Game().belief().p(tw.tile('C') == 3), 'A 3 in C?')")
    count = lab.widget("tw.predict(720, 'How many deals?', tries=2)")

    def lock_in(question, guess):
        question.get_by_label("Your answer").fill(guess)
        question.get_by_role("button", name="Lock in my answer").click()
        expect(question.locator(".tw-outcome")).to_contain_text(guess)

    def take_the_quiz(name, guess, reason, counts):
        work.get_by_label("Your name").fill(name)
        work.get_by_label("Your name").press("Enter")
        expect(work.get_by_role("heading")).to_contain_text(name)
        chance.get_by_label("Why do you think so?").fill(reason)
        lock_in(chance, guess)
        for typed in counts:
            lock_in(count, typed)
        work.get_by_role("button", name="Hand in").click()
        with lab.page.expect_download() as download:
            work.get_by_role("button", name="Download the file").click()
        file = tmp_path / download.value.suggested_filename
        download.value.save_as(file)
        code = work.get_by_label("The code").input_value()
        work.get_by_role("button", name="Change student").click()
        expect(work.get_by_label("Your name")).to_be_visible()
        return file, code

    anas_file, _ = take_the_quiz("ana lima", "1/6", "One tile in six.", ["36", "720"])
    _, brunos_code = take_the_quiz("Bruno", "5/6", "=5 are not 3", ["720"])
    _, joaos_code = take_the_quiz("Joao", "5/6", "São cinco; <b>não</b>", [])

    lab.run("tw.journal('Guide', 'Teacher', folder='three students')")
    cell = "tw.marks(roster=['Ana Lima', 'Bruno Dias', 'Carla', 'João'])"
    marks = lab.widget(cell)
    marks.get_by_role("button", name="Names").click()
    expect(marks.get_by_role("button", name="Names")).to_have_attribute("aria-pressed", "true")
    marks.get_by_role("textbox").fill(f"[10:02] Bruno: {brunos_code}\n[10:03] João: {joaos_code}")
    marks.locator("input[type=file]").set_input_files(anas_file)
    expect(marks.get_by_role("status")).to_contain_text("3 students, 2 questions")
    marks.get_by_role("combobox").select_option("Bruno Dias")
    expect(marks).to_contain_text("Nothing from 1 student: Carla")
    marks.get_by_role("combobox").evaluate("menu => menu.closest('.tw-markbook').dataset.old = 'yes'")
    marks.get_by_role("button", name="1. A 3 in C?").press("Shift+Enter")
    expect(marks.locator(".tw-markbook:not([data-old])")).to_contain_text("Nothing from 1 student.")
    assert "Bruno" not in marks.inner_html()

    marks.get_by_role("button", name="1. A 3 in C?").click()
    expect(marks.get_by_role("region")).to_contain_text("5/6 from 2 students")
    expect(marks.get_by_role("region")).to_contain_text("São cinco; <b>não</b>")
    with lab.page.expect_download() as download:
        marks.get_by_role("button", name="Download CSV").dblclick()
    rows = list(csv.reader(io.StringIO(download.value.path().read_bytes().decode("utf-8-sig"))))
    assert [row[:7] for row in rows[:7]] == [
        ["name", "question", "guess", "reason", "correct", "slip", "tries"],
        ["Ana Lima", "A 3 in C?", "'1/6", "One tile in six.", "1", "", "1"],
        ["Ana Lima", "How many deals?", "'720", "", "1", "", "2"],
        ["Bruno Dias", "A 3 in C?", "'5/6", "'=5 are not 3", "0", "complement", "1"],
        ["Bruno Dias", "How many deals?", "'720", "", "1", "", "1"],
        ["João", "A 3 in C?", "'5/6", "São cinco; <b>não</b>", "0", "complement", "1"],
        ["João", "How many deals?", "", "", "0", "", "0"],
    ]
    assert [(row[0], row[7]) for row in rows[7:]] == [("Carla", "not handed in")] * 2
    for theme in ("light", "dark"):
        lab.set_theme(theme)
        assert lab.serious_violations(marks) == []
    assert lab.errors == []


def test_forty_students_fit_a_projector_and_their_names_can_be_hidden(lab, tmp_path):
    source = write_moodle_zip(tmp_path / "class.zip", a_class(40, 10))
    lab.page.set_viewport_size({"width": 1280, "height": 720})
    marks = lab.widget(f"tw.marks({str(source)!r})")
    marks.get_by_role("button", name="Projector mode").click()
    lab.page.wait_for_function("document.fullscreenElement")
    marks.get_by_role("button", name="Names").click()
    marks.get_by_role("button", name="Ana Lima").click()
    expect(marks.get_by_role("region")).to_contain_text("Ana Lima")
    assert marks.locator("tbody tr").count() == 40
    for part in (marks, marks.locator(".tw-marks-grid")):
        assert part.evaluate("e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight")
    marks.get_by_role("button", name="Names").dblclick()
    expect(marks).to_contain_text("Student 40")
    assert "Lima" not in marks.inner_html()
