"""A teacher and four phones go through a lesson and a team game, and everything goes wrong on the way."""

import ast
import io
import os
import shutil
import signal
import uuid

import openpyxl
import pytest
from lab import NOTEBOOK, Lab
from phones import HOST, open_page
from places import ROOT
from playwright.sync_api import expect

RELEASED = ROOT / "tests/samples/release-42d11e5"  # notebooks of a journal and questions, taught cell by cell
NAMES = ["Ana", "Bruno", "Caio", "Duda"]
# While `isCut` is set, the Wi-Fi swallows whatever the page sends, and says nothing.
FLAKY_WI_FI = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (text) { if (!window.isCut) send.call(this, text) };
    window.isCut = true;
}"""


class Class:
    def __init__(self, browser, lab):
        self.lab, self.phones, self._browser = lab, [], browser
        self.name = uuid.uuid4().hex[:8]
        self.opening = f"room = tw.room({NAMES}, host={HOST!r}, port=0, name={self.name!r})"

    def cell(self, caption):
        return self.lab.page.locator(".jp-CodeCell", has_text=f"# {caption}").locator(".tw").first

    def open_room(self):
        self.room = self.lab.widget(self.opening)
        self.url = ast.literal_eval(self.lab.value("room.url"))
        return self.room

    def phone(self, name=None, url=None, **options):
        self.phones.append(open_page(self._browser, url or self.url, name, **options))
        return self.phones[-1]

    def kill_the_kernel(self):
        os.kill(int(self.lab.value("__import__('os').getpid()")), signal.SIGKILL)
        self.lab.page.locator(".jp-Dialog").get_by_role("button").last.click(timeout=60_000)
        self.lab.wait_until_idle()

    def check_phone(self, phone):
        assert phone.evaluate("document.documentElement.scrollWidth <= 360")
        assert Lab(phone, None, None).serious_violations(phone.locator("main")) == []


@pytest.fixture
def today(browser, lab):
    today = Class(browser, lab)
    yield today
    for phone in today.phones:
        assert phone.errors == []
        assert {url.split("/")[2] for url in phone.requests} == {today.url.split("/")[2]}
        phone.context.close()
    assert lab.errors == []


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def answer(phone, guess, reason):
    phone.locator("[name=guess]").fill(guess)
    phone.locator("[name=reason]").fill(reason)
    phone.keyboard.press("Enter")


def test_a_notebook_of_questions_from_the_projector(today):
    lab = today.lab
    shutil.copy(RELEASED / "lesson-4-notebook.json", lab.folder / "projected.ipynb")
    lab.open("projected.ipynb").command("notebook:run-all-cells")
    cell = today.cell
    expect(cell("Your work")).to_be_visible()
    room = today.open_room()
    expect(room.get_by_role("img", name="QR code")).to_be_visible()
    ana, bruno, caio = today.phone("Ana"), today.phone("Bruno", color_scheme="dark"), today.phone()
    press(caio, "Caio")
    duda = today.phone(url=f"http://{room.locator('.tw-address').inner_text()}")
    duda.get_by_label("Room code").fill(room.locator(".tw-code").inner_text())
    duda.keyboard.press("Enter")
    press(duda, "Português")
    duda.get_by_label("Seu nome").fill("duda")
    duda.keyboard.press("Enter")
    expect(room).to_contain_text("4 students here")
    assert lab.serious_violations(room) == []

    first, question = cell("Question A"), cell("Question B")
    press(first, "Ask the class")
    press(first, "Show the tally")
    press(first, "Show the answer")
    question.get_by_role("button", name="Ask the class").dblclick()
    expect(question).to_contain_text("0 of 4 answered")
    answer(ana, "1/2", "<img src=x onerror=alert(1)>")
    expect(ana.locator("main")).to_contain_text("Your teacher has it")
    ana.reload()
    expect(ana.locator("main")).to_contain_text("Your answer: 1/2")
    bruno.locator("[name=guess]").fill("2/3")
    bruno.reload()
    expect(bruno.locator("[name=guess]")).to_have_value("2/3")
    today.check_phone(bruno)
    bruno.evaluate(FLAKY_WI_FI)
    answer(bruno, "2/3", "he had no choice")
    expect(bruno.get_by_role("alert")).to_contain_text("kept on this phone")
    expect(question).to_contain_text("1 of")
    bruno.evaluate("window.isCut = false")
    expect(question).to_contain_text("2 of 4 answered")

    today.kill_the_kernel()
    answer(caio, "50%", "two caps are left")
    expect(caio.get_by_role("alert")).to_contain_text("kept on this phone")
    lab.command("notebook:run-all-cells")
    expect(caio.locator("main")).to_contain_text("Your teacher has it", timeout=60_000)
    assert lab.value("room.url") == repr(today.url)
    with lab.busy():
        answer(duda, "0,5", "duas tampas")
        expect(duda.locator("main")).to_contain_text("O professor já recebeu")
        assert lab.page.evaluate(f"{NOTEBOOK}.sessionContext.session.kernel.status") == "busy"
    expect(question).to_contain_text("4 of 4 answered")

    press(question, "Show the tally")
    expect(question.locator(".tw-tally tbody tr")).to_have_text(["1/23 (75%)", "2/31 (25%)"])
    press(question, "Reasons")
    expect(question).to_contain_text("<img src=x onerror=alert(1)>")
    expect(question).not_to_contain_text("Ana")
    press(question, "Ask again")
    answer(ana, "2/3", "Bruno convinced me")
    expect(question).to_contain_text("1 of 4 answered")
    press(question, "Show the tally")

    trials = cell("Trials with the host")
    press(trials, "Ask the class")
    for phone in today.phones:
        phone.locator(".tw-batches button").last.click()
    expect(trials).to_contain_text("of 400 trials")
    expect(trials).not_to_contain_text("2/3")
    today.check_phone(ana)

    verdict = cell("The answer to B")
    press(verdict, "Show the answer")
    expect(verdict).to_contain_text("Round 2")
    expect(trials).to_contain_text("Exact: 2/3")
    expect(ana.locator("main")).to_contain_text("That is right")
    expect(caio.locator("main")).to_contain_text("they are not equally likely")
    today.check_phone(caio)
    assert lab.serious_violations(verdict) == []
    marks = "room.marks.to_pandas().query('tries > 0')[['name', 'correct', 'tries']].values.tolist()"
    expected = [["Ana", True, 2], ["Bruno", True, 1], ["Caio", False, 1], ["Duda", False, 1]]
    assert ast.literal_eval(lab.value(marks)) == expected


def test_a_team_game_with_forecasts(today):
    lab = today.lab
    today.open_room()
    phones = ana, bruno, caio, duda = [today.phone(name) for name in NAMES]
    deal = "deals=[(4, 2, 3, 6, 1, 5)], seed=1"
    stage = lab.widget(f"board = tw.play(['Left', 'Right'], {deal}, show_odds=False)\nroom.play(board)")

    def forecast(phone, percent):
        phone.get_by_role("slider").fill(str(percent))
        press(phone, "Send my forecast")

    expect(bruno.locator("[data-slot=B]")).to_have_attribute("aria-disabled", "true")
    ana.locator("[data-slot=B]").tap()
    expect(stage).to_contain_text("1 of 2 voted")
    ana.reload()
    expect(ana.locator("main")).to_contain_text("Your vote: B")
    caio.locator("[data-slot=B]").tap()
    expect(stage).to_contain_text("Left will lift B")
    today.check_phone(duda)
    forecast(ana, 70)
    expect(stage).to_contain_text("1 of 4 gave a chance")

    today.kill_the_kernel()
    forecast(bruno, 70)
    lab.command("notebook:run-all-cells")
    expect(stage).to_contain_text("2 of 4 gave a chance", timeout=60_000)
    caio.evaluate(FLAKY_WI_FI)
    forecast(caio, 30)
    forecast(duda, 30)
    expect(stage).to_contain_text("3 of 4 gave a chance")
    caio.evaluate("window.isCut = false")
    expect(stage).to_contain_text("Left lifted B, saw 2")
    expect(ana.locator("main")).to_contain_text("You said 70%, for 91 points")
    expect(caio.locator("main")).to_contain_text("You said 30%, for 51 points")

    stage.get_by_label("Forecast").select_option("none")
    expect(stage.get_by_label("Forecast")).to_have_value("none")
    for phone in ana, caio:
        phone.locator("[data-slot=D]").tap()
    expect(bruno.locator("main")).to_contain_text("your team's turn")
    lab.run("game = board.game\nwhile game.legal_actions(): game.act(tw.bots.Greedy()(game.observation()))")
    for screen in stage, *(phone.locator("main") for phone in phones):
        expect(screen).to_contain_text("When we said about 70%, it happened for 2 of 2 forecasts")
    today.check_phone(ana)
    assert lab.serious_violations(stage) == []
    lab.run("room.play(tw.play(3))")
    first, second = (ana.locator(f"[data-row={slot}] button") for slot in "BC")
    expect(first).to_be_visible()
    assert first.bounding_box()["y"] + first.bounding_box()["height"] <= second.bounding_box()["y"]


def test_the_teacher_renames_removes_counts_hands_and_deletes(today):
    room = today.open_room()
    batman = today.phone("Batman")
    press(room, "Students")
    room.get_by_label("Name: Batman").fill("Caio")
    today.lab.page.keyboard.press("Enter")
    expect(batman.locator("header")).to_contain_text("Caio")
    room.get_by_label("Lock").click()
    press(room, "Remove: Caio")
    expect(batman.locator("main")).to_contain_text("taken this phone out")
    batman.reload()
    expect(batman.locator("main")).to_contain_text("The room is locked")

    question = today.lab.widget("tw.predict('yes', 'Should you switch?', choices=['yes', 'no'])")
    press(question, "Ask the class")
    press(question, "Show of hands")
    question.get_by_role("button", name="One more for yes").dblclick()
    question.get_by_label("no", exact=True).fill("6")
    press(question, "Show the tally")
    expect(question.locator(".tw-tally tbody tr")).to_have_text(["yes2 (25%)", "no6 (75%)"])

    press(room, f"Class: {today.name}")
    press(room, f"More: {today.name}")
    room.get_by_role("button", name="Delete", exact=True).dblclick()
    press(room, "Yes, delete it")
    expect(room).not_to_contain_text(today.name)
    expect(batman.get_by_label("Room code")).to_be_visible()
    expect(question.get_by_role("button", name="Lock in my answer")).to_be_visible()


def test_run_all_asks_which_class_it_is(today):
    lab = today.lab
    shutil.copy(RELEASED / "lesson-1-notebook.json", lab.folder / "twice.ipynb")
    lab.open("twice.ipynb").command("notebook:run-all-cells")
    today.opening = f"room = tw.room(host={HOST!r}, port=0, folder={today.name!r})"
    room, notebook = today.open_room(), lab.page.locator(".jp-Notebook")
    first, second, third, trials = (
        today.cell(caption) for caption in ("Question A", "Question B", "Question C", "Trials")
    )

    def run_all():
        lab.command("notebook:run-all-cells")
        expect(room).to_contain_text("The same class, or another?")
        expect(first.get_by_role("button", name="Ask the class")).to_be_visible()
        expect(trials).to_contain_text("covered")
        expect(notebook.locator(".tw-tally, .tw-answer")).to_have_count(0)
        expect(notebook).not_to_contain_text("Zuleika")

    zuleika = today.phone("Zuleika")
    for question, last in (first, "Names"), (second, "Show the answer"), (third, "Names"):
        for name in "Ask the class", "Show the tally", last:
            press(question, name)
    press(trials, "Ask the class")
    zuleika.locator(".tw-batches button").last.click()
    expect(trials).to_contain_text("of 100 trials")
    press(third, "Ask again")
    expect(zuleika.locator("[name=guess]")).to_be_visible()

    today.kill_the_kernel()
    answer(zuleika, "1/6", "a die forgets")
    run_all()
    expect(zuleika.locator("main")).to_contain_text("Wait for your teacher")
    expect(room).to_contain_text("1 phone from an earlier lesson waits")
    assert lab.serious_violations(room) == []
    today.check_phone(zuleika)
    room.get_by_role("button", name="The same class").dblclick()
    expect(zuleika.locator("main")).to_contain_text("Your teacher has it")
    expect(third).to_contain_text("1 of 1 answered")
    press(trials, "Ask the class")
    zuleika.locator(".tw-batches button").last.click()
    expect(trials).to_contain_text("of 200 trials")

    run_all()
    newcomer = today.phone(url=ast.literal_eval(lab.value("room.url")))
    expect(newcomer.get_by_label("Your name")).to_be_visible()
    expect(newcomer.locator("main")).not_to_contain_text("Zuleika")
    newcomer.get_by_label("Your name").fill("Caio")
    press(newcomer, "Join")
    expect(newcomer.locator("main")).to_contain_text("You are in")
    press(room, "Another class")
    room.get_by_label("Its name").fill("9C")
    lab.page.keyboard.press("Enter")
    expect(room.get_by_role("button", name="Class: 9C")).to_be_visible()
    expect(zuleika.get_by_label("Room code")).to_be_visible()
    assert lab.value("room.students") == "['Caio']"
    assert lab.serious_violations(room) == []


def test_two_classes_answer_two_lessons_by_phone_and_each_has_its_workbook(today):
    lab, phones = today.lab, {}
    today.opening = f"room = tw.room(host={HOST!r}, port=0, folder={today.name!r})"
    # What each student types in the two lessons. The right answers are 1/4 and 1/8.
    classes = {"9C": {"Ana": ("1/4", "1/8"), "Bruno": ("1/2", "1/8")}, "9D": {"Zeca": ("25%", "1/3")}}
    for lesson, right in enumerate((0.25, 0.125)):
        for name, students in classes.items():
            lab.run(f"work = tw.journal('Lesson {lesson + 1}', name='Teacher', folder={today.name!r})")
            question = lab.widget(f"tw.predict({right}, '1. What is the chance?')")
            room = today.open_room()
            if phones:
                expect(question.locator(".tw-tally, .tw-answer")).to_have_count(0)
                press(room, "Another class")
            else:
                room.get_by_role("button", name="Class").click()
            if lesson:
                press(room, name)
            else:
                room.get_by_label("Its name" if phones else "A new class").fill(name)
                lab.page.keyboard.press("Enter")
            expect(room.get_by_role("button", name=f"Class: {name}")).to_be_visible()
            press(question, "Ask the class")
            for student, typed in students.items():
                if not lesson:
                    phones[student] = today.phone(student, ast.literal_eval(lab.value("room.url")))
                answer(phones[student], typed[lesson], f"{student} thinks so")
            expect(question).to_contain_text(f"{len(students)} of {len(students)} answered")
            press(question, "Show the tally")
            press(question, "Show the answer")
        if not lesson:
            today.kill_the_kernel()
            lab.run("import tiles_widget as tw")

    for name, totals in ("9C", [("Ana", 1, 1, 2), ("Bruno", 0, 1, 1)]), ("9D", [("Zeca", 1, 0, 1)]):
        marks = lab.widget(f"tw.marks(name={name!r}, folder={today.name!r})")
        with lab.page.expect_download() as file:
            press(marks, "Download Excel")
        book = openpyxl.load_workbook(io.BytesIO(file.value.path().read_bytes()))
        assert [row[:4] for row in book["Totals"].values][1:-2] == totals
        for lesson, sheet in enumerate(book.worksheets[1:]):
            assert {row[0]: row[4] for row in list(sheet.values)[1:]} == {
                student: typed[lesson] for student, typed in classes[name].items()
            }


def test_a_new_phone_is_let_in_and_a_wrong_name_is_put_right(today):
    room = today.open_room()
    old, caio = today.phone("Ana"), today.phone("Bruno")
    question = today.lab.widget("tw.predict(720, 'How many?')")
    press(question, "Ask the class")
    answer(old, "720", "6!")
    answer(caio, "36", "six sixes")
    expect(question).to_contain_text("2 of 2 answered")

    new = today.phone()
    press(new, "Ana")
    number = new.locator(".tw-door-number").inner_text()
    today.check_phone(new)
    expect(question).to_contain_text("1 phone asks to be let in")
    press(room, "1 asks to be let in")
    expect(room).to_contain_text("Is here now, on another phone")
    assert today.lab.serious_violations(room) == []
    room.get_by_role("button", name=f"Allow: Ana, {number}").dblclick()
    expect(new.locator("main")).to_contain_text("Your answer: 720")
    expect(old.get_by_label("Room code")).to_be_visible()

    caio.get_by_text("This is not me").click()
    today.check_phone(caio)
    press(caio, "I gave the wrong name")
    press(caio, "Caio")
    expect(caio.locator("header")).to_contain_text("Caio")
    expect(caio.locator("main")).to_contain_text("Your answer: 36")
    expect(today.phone("Bruno").locator("[name=guess]")).to_be_visible()


def test_a_class_is_named_and_phones_end_up_in_the_right_one(today):
    lab, opening = today.lab, f"room = tw.room(host={HOST!r}, port=0, folder={today.name!r}"
    lab.run(f"work = tw.journal('Lesson 1', name='Teacher', folder={today.name!r})")
    question = lab.widget("tw.predict(720, 'How many?')")
    today.opening = f"{opening})"
    room = today.open_room()
    eva, _carla = today.phone("Eva"), today.phone("Carla")
    expect(room).to_contain_text("What is this class called?")
    assert lab.serious_violations(room) == []
    room.get_by_label("Its name").fill("9D")
    lab.page.keyboard.press("Enter")
    expect(question).to_contain_text("Class: 9D")
    expect(room).to_contain_text("2 students here")

    today.opening = f"{opening}, name='9C')"
    room = today.open_room()
    eva.get_by_label("Room code").fill(room.locator(".tw-code").inner_text())
    eva.keyboard.press("Enter")
    eva.get_by_label("Your name").fill("Eva")
    eva.keyboard.press("Enter")
    press(question, "Ask the class")
    expect(question).to_contain_text("Eva's phone is from 9D")
    press(room, "1 asks to be let in")
    press(room, "Move the room to 9D")
    expect(eva.locator("header")).to_contain_text("Eva")

    today.opening = f"{opening})"
    room = today.open_room()
    press(question, "Ask the class")
    carla, zeca = today.phone("Carla"), today.phone("Zeca")
    for phone in carla, zeca:
        answer(phone, "720", "6!")
        expect(phone.locator("main")).to_contain_text("Your answer: 720")
    room.get_by_role("button", name="The same class").click()
    number = carla.locator(".tw-door-number").inner_text()
    press(room, "1 asks to be let in")
    press(room, f"Allow: Carla, {number}")
    for phone in carla, zeca:
        expect(phone.locator("main")).to_contain_text("Your answer: 720")
    press(question, "Show the tally")
    press(question, "Show the answer")

    card = lab.widget(f"tw.journal('Lesson 2', folder={today.name!r})")
    expect(card).to_contain_text("kept with this class")
    expect(card.get_by_role("button")).to_have_count(0)
    expect(room.get_by_role("img", name="QR code")).to_be_visible()
    expect(zeca.locator("main")).to_contain_text("You are in")


def test_no_click_lands_on_a_row_that_has_just_moved(today):
    room, page = today.open_room(), today.lab.page
    for name in "Ana", "Bruno":
        today.phone(name)
        press(today.phone(), name)
    press(room, "2 ask to be let in")
    # It notes what a click would hit at the very moment when the list changes.
    aim = """button => {
        const list = button.closest('.tw-students'), box = button.getBoundingClientRect();
        window.secondClick = new Promise(done => new MutationObserver(() => done(
            document.elementFromPoint(box.right - 9, box.y + box.height / 2).tagName
        )).observe(list, {childList: true, subtree: true}));
    }"""
    for name in "Allow: Ana", "Remove: Ana":
        button = room.get_by_role("button", name=name)
        button.hover()
        button.evaluate(aim)
        button.click()
        assert page.evaluate("window.secondClick") != "BUTTON"
    expect(room.get_by_role("button", name="Undo: Ana")).to_be_visible()
    assert today.lab.serious_violations(room) == []
    press(room, "Undo: Ana")
    expect(room).to_contain_text("2 students here")


@pytest.mark.parametrize("opening", ["", "throw new Error('blocked')"], ids=["hangs", "is refused"])
def test_a_phone_whose_socket_never_opens_says_what_to_try(today, opening):
    today.open_room()
    phone = today.phone()
    phone.add_init_script(f"window.WebSocket = class {{ constructor() {{ {opening} }} close() {{}} }}")
    phone.reload()
    expect(phone.get_by_role("alert")).to_contain_text("Private Relay")
    today.check_phone(phone)
