"""A student takes a quiz with a keyboard and a mouse, and loses nothing."""

import uuid

from lab import NOTEBOOK, write_notebook
from playwright.sync_api import expect

from tiles_widget.classroom.journals import journal_file

CELLS = [
    "tw.predict(30, 'How many?', tries=3, hint='Count again', ask_why=True)",
    r"tw.predict('1/4', r'$P(A \cap B)$?', choices=[r'$\frac{1}{4}$', '1/2', 1], tries=2)",
    "held = tw.predict(True, 'Is it fair?', hold=True, working='By symmetry.')\nheld",
    "held.verdict",
]
COUNT, CHOICE, HELD, VERDICT = range(1, 5)


class Quiz:
    def __init__(self, lab):
        self.lab, self.title = lab, uuid.uuid4().hex[:8]
        first = f"import tiles_widget as tw\ntw.journal({self.title!r}, 'Ana')"
        write_notebook(lab.folder / f"{self.title}.ipynb", [first, *CELLS])
        lab.open(f"{self.title}.ipynb").command("notebook:run-all-cells")

    def cell(self, index):
        return self.lab.page.locator(".jp-Notebook .jp-Cell").nth(index).locator(".tw").first

    def run_again(self, run, index=COUNT):
        """Wait until a question's view is a new one."""
        self.cell(index).evaluate("view => view.dataset.old = 'yes'")
        run()
        expect(self.cell(index)).not_to_have_attribute("data-old", "yes")

    def restart(self):
        self.lab.page.evaluate(f"() => {NOTEBOOK}.sessionContext.restartKernel()")
        self.lab.wait_until_idle()
        self.lab.command("notebook:run-all-cells")

    def tries(self):
        kept = journal_file.from_bytes((self.lab.folder / f"journals/{self.title} - Ana.json").read_bytes())
        return [[given.guess for given in piece.tries] for piece in kept.pieces]


def test_a_draft_survives_shift_enter_a_reload_and_a_restart(lab):
    quiz, keys = Quiz(lab), lab.page.keyboard
    guess, reason = (quiz.cell(COUNT).locator(f"[name={name}]") for name in ("guess", "reason"))
    guess.fill("3")
    reason.click()
    keys.type("six and five")
    for _ in "and five":
        keys.press("ArrowLeft")
    keys.type("first, and then four ", delay=15)  # the echo of each key must leave the cursor where it is

    def expect_the_draft():
        expect(guess).to_have_value("3")
        expect(reason).to_have_value("six first, and then four and five")

    quiz.run_again(lambda: keys.press("Shift+Enter"))
    expect_the_draft()
    lab.command("docmanager:save")
    lab.page.reload()
    lab.wait_until_idle()
    expect_the_draft()
    quiz.run_again(quiz.restart)
    expect_the_draft()
    assert (quiz.tries(), lab.errors) == ([[]], [])


def test_tries_choices_and_a_held_verdict(lab):
    quiz = Quiz(lab)
    count, choice, held, verdict = map(quiz.cell, (COUNT, CHOICE, HELD, VERDICT))
    count.locator("[name=guess]").fill("36")
    count.locator("[name=reason]").fill("six each")
    count.get_by_role("button", name="Lock in").dblclick(delay=100)
    expect(count).to_contain_text("Hint: Count again")
    expect(count).to_contain_text("Try 2 of 3")
    expect(count.get_by_role("alert")).to_have_count(1)
    expect(count.get_by_role("alert")).to_be_empty()
    expect(count.locator("[name=reason]")).to_have_value("six each")
    count.get_by_role("button", name="Skip").click()

    assert choice.locator("mfrac").evaluate("fraction => fraction instanceof MathMLElement")
    choice.get_by_text("1/2").click()
    choice.get_by_role("button", name="Lock in").click()
    expect(choice.get_by_label("1/2")).to_be_disabled()
    assert lab.serious_violations(choice) == []
    choice.locator("mfrac").click()
    choice.get_by_role("button", name="Lock in").click()
    expect(choice).to_contain_text("That is right")

    held.get_by_role("radio", name="No").check()
    quiz.run_again(
        lambda: lab.page.keyboard.press("Shift+Enter"), HELD
    )  # the verdict's cell is not run again
    expect(held.get_by_role("radio", name="No")).to_be_checked()
    held.get_by_role("radio", name="No").focus()
    lab.page.keyboard.press("Enter")
    expect(held).to_contain_text("Locked in")
    expect(verdict.get_by_role("button", name="Was I right?")).to_be_enabled()
    expect(lab.page.locator(".tw", has_text="symmetry")).to_have_count(0)
    verdict.get_by_role("button").click()
    expect(verdict).to_contain_text("By symmetry.")
    assert (quiz.tries(), lab.errors) == ([["36"], ["1/2", "1/4"], ["no"]], [])

    count.locator("[name=guess]").fill("30")
    lab.page.keyboard.press("Enter")
    expect(count).to_contain_text("That is right")
    lab.value(f"tw.journal({quiz.title!r}, 'Bruno')")
    expect(count.locator("[name=reason]")).to_have_value("")


def test_with_no_journal_shift_enter_wipes_nothing(lab):
    asked = lab.widget("asked = tw.predict(30, 'How many?', ask_why=False)\nasked")
    made = lab.value("asked.model_id")
    asked.locator("[name=guess]").fill("36")
    for keys in ("Shift+Enter", "Control+Enter"):
        lab.page.keyboard.press(keys)
    expect(asked).to_contain_text("To go on, click the next cell")
    expect(asked.locator("[name=guess]")).to_have_value("36")
    lab.page.keyboard.press("Enter")
    expect(asked).to_contain_text("The answer is 30")
    lab.page.keyboard.press("Shift+Enter")
    asked.get_by_text("How many?").click()
    lab.page.keyboard.press("Shift+Enter")
    assert (lab.value("asked.model_id"), lab.value("int(asked.guess)")) == (made, "36")
