"""The students' site, built once, in a real browser."""

import json
import re
import shutil
import zipfile

import nbformat
import pytest
from hosts import (
    GAME,
    offline_page,
    play_a_turn_and_see_the_bot_answer,
    play_by_the_letters,
    static_server,
)
from lab import SLOW_START, Lab, write_notebook
from playwright.sync_api import expect

from tiles_widget import cli
from tiles_widget.classroom.journals import journal_file
from tiles_widget.classroom.lessons.copies import copy_notebooks
from tiles_widget.classroom.lessons.source import NOTES, read_source, shipped
from tiles_widget.classroom.site import python as site_python

PHONE = {"width": 360, "height": 740}
HALF_OF_THE_FIRST_RELEASE = 16_500_000  # bytes in its first load
KEY = "tiles_widget.journal/Quiz - Ana.json"
QUIZ = [
    "import tiles_widget as tw\ntw.journal('Quiz')",
    "tw.predict(720, 'How many deals?', ask_why=False)",
    "tw.Game().belief().distribution(tw.tile('B'))",
    "tw.predict(6, 'How many tiles?', ask_why=False)",
]
TOOLS = [
    f"import tiles_widget as tw\nboard = {GAME}\nboard",
    "import ipywidgets as w\n"
    "tiles, ring, restart = w.Text(), w.Dropdown(options=['home', 'corners']), w.Button()\n"
    "rules = lambda: tw.Rules(board=ring.value, tiles=[int(n) for n in tiles.value.split()])\n"
    "restart.on_click(lambda _: setattr(board, 'game', board.game.rematch(rules())))\n"
    "w.VBox([tiles, ring, restart])",
    "print(board.game.rules)",
    "tw.Board(length=8, yellow=[2, 80])",
    "import ipywidgets, latex2mathml.converter\nipywidgets.IntSlider()",
    "from tiles_widget.simulation import runner\nrunner._MOST_SECONDS /= 30\ntw.simulate(games=1_000_000)",
    "runner._MOST_SECONDS *= 30\nsix = lambda move: setattr(move, 'again', move.number == 6)\n"
    "tw.search([tw.Board(8), tw.Board(12)], games=20, rules=tw.Rules(house_rule=six), seed=1)",
    "tw.Game().save('my game.json')",
    "1 + 1",
]
# What a browser holds back over plain http, which it never does for 127.0.0.1.
PLAIN_HTTP = """
for (const name of ["serviceWorker", "clipboard", "locks", "storage"]) delete Navigator.prototype[name];
for (const name of ["randomUUID", "subtle"]) delete Crypto.prototype[name];
delete window.caches;
Object.defineProperty(window, "isSecureContext", { value: false });
"""


@pytest.fixture(scope="module")
def built_site(browser, tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("the test fetches Pyodide through npm, which is not installed")
    notebooks = tmp_path_factory.mktemp("teacher")
    copy_notebooks(notebooks)
    write_notebook(notebooks / "quiz.ipynb", QUIZ)
    write_notebook(notebooks / "tools.ipynb", TOOLS)
    nbformat.write(nbformat.v4.new_notebook(), notebooks / "empty.ipynb")
    (notebooks / "publish.txt").write_text(".\nlessons\npt-BR\npt-BR/aulas\n")
    folder = tmp_path_factory.mktemp("site")
    cli.main(["site", str(folder), "--folder", str(notebooks)])
    return folder


@pytest.fixture(scope="module")
def url(built_site):
    with static_server(built_site.parent) as server:  # as a school would, below the server's root
        yield f"{server}/{built_site.name}"


@pytest.fixture
def page(browser, url):
    with offline_page(browser, url) as (page, outside):
        yield page
        assert outside == []


@pytest.fixture(scope="module")
def site_lab(browser, url):
    """The full notebook, which takes long to start."""
    with offline_page(browser, url) as (page, outside):
        page.goto(f"{url}/lab/index.html?path=play.ipynb")
        lab = Lab(page, url, None)
        lab.wait_until_idle()
        yield lab
        assert outside == []


def wait_until_ready(page):
    status = page.locator("#status")
    expect(status).to_have_attribute("data-stage", re.compile("ready|failed"), timeout=2 * SLOW_START)
    assert status.get_attribute("data-stage") == "ready", status.inner_text()
    return page


def open_lesson(page, url, name):
    page.goto(f"{url}/pages/{name}.html")
    return wait_until_ready(page)


def sign_in(page, name):
    page.locator(".tw-journal input").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator(".tw-student")).to_have_text(name)


def come_back(page):
    """A new visit shows nobody's work until a name is picked."""
    button = page.locator(".tw-journal").get_by_role("button", name="Ana")
    expect(button).to_be_visible(timeout=SLOW_START)
    expect(page.locator("[data-correct]")).to_have_count(0)
    button.click()
    return page


def go_to(page, screen):
    """In the quiz, the questions are on screens 0 and 2."""
    while (at := int(page.locator(".tw-screen").get_attribute("data-screen"))) != screen:
        step = 1 if at < screen else -1
        page.locator(".tw-steps button").nth(max(step, 0)).click()
        expect(page.locator(".tw-screen")).to_have_attribute("data-screen", str(at + step))


def question(page, number):
    go_to(page, 2 * number)
    return page.locator(".tw-prediction")


def answer(page, number, typed):
    question(page, number).locator("[name=guess]").fill(typed)
    page.keyboard.press("Enter")
    expect_right(page, number)


def expect_right(page, number):
    expect(question(page, number).locator("[data-correct=true]")).to_be_visible(timeout=SLOW_START)


def expect_stored(page, guesses):
    page.wait_for_function(
        """([key, guesses]) => {
            const answers = JSON.parse(localStorage.getItem(key))?.answers ?? [];
            return answers.map(each => each.typed).sort().join() === guesses;
        }""",
        arg=[KEY, ",".join(sorted(guesses))],
    )


def run_all(page, url):
    lab = Lab(page, url, None)
    lab.wait_until_idle()
    lab.command("notebook:run-all-cells")
    return lab


@pytest.mark.parametrize(("lang", "number"), [("en", 0), ("pt-BR", 5)])
def test_a_lesson_from_the_list_fills_a_phone_and_runs_itself(page, url, lang, number):
    page.set_viewport_size(PHONE)
    page.add_init_script(PLAIN_HTTP)
    replies = []
    page.context.on("response", lambda reply: replies.append(reply))
    page.goto(f"{url}/")
    page.locator(f"section[lang={lang}] a").nth(number).click()
    expect(page.locator("#status progress")).to_be_visible()
    wait_until_ready(page)
    assert page.locator("html").get_attribute("lang") == lang
    assert page.locator(".problem").all_inner_texts() == []
    assert page.locator(".tw").first.bounding_box()["width"] > 340
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert not re.search("import tiles_widget|Shift.Enter", page.locator("body").inner_text())
    sign_in(page, "Ana")
    go_to(page, 1)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    sizes = {
        reply.url: int(reply.headers["content-length"]) for reply in replies if reply.url.startswith(url)
    }
    assert HALF_OF_THE_FIRST_RELEASE / 2 < sum(sizes.values()) < HALF_OF_THE_FIRST_RELEASE
    assert any("numpy" in address for address in sizes) == (number == 5)


def test_no_file_has_a_lessons_code_or_notes_to_read(built_site):
    cells = [cell for lang in ("en", "pt-BR") for path in shipped(lang) for cell in read_source(path).cells]
    hidden = [cell.text for cell in cells if NOTES in cell.tags or "predict(" in cell.text]
    # Runs of plain words are spelt alike in JSON, HTML and Python.
    phrases = {max(found, key=len) for text in hidden if (found := re.findall(r"[a-z ,]{50,}", text))}
    assert len(phrases) > 50
    ours = [path for folder in ("files", "pages", "api") for path in (built_site / folder).rglob("*.*")]
    contents = [path.read_bytes() for path in (*ours, built_site / "index.html")]
    with zipfile.ZipFile(next(built_site.rglob("tiles_widget-*.whl"))) as wheel:
        contents += map(wheel.read, wheel.namelist())
    everything = b"".join(contents)
    assert [phrase for phrase in (*phrases, "How many deals?") if phrase.encode() in everything] == []
    assert not [path for path in ours if path.stem in ("teach", "ensinar")]


def test_work_survives_a_reload_a_closed_page_and_two_tabs(page, url):
    open_lesson(page, url, "quiz")
    sign_in(page, "Ana")
    answer(page, 0, "720")
    go_to(page, 1)
    expect(page.locator(".tw-result")).to_be_visible()
    expect_stored(page, ["720"])

    # This tab hears nothing of the other, as when a phone has put it to sleep.
    asleep = page.context.new_page()
    asleep.add_init_script("addEventListener('storage', event => event.stopImmediatePropagation())")
    expect_right(come_back(open_lesson(asleep, url, "quiz")), 0)
    go_to(asleep, 2)
    answer(page, 1, "6")
    expect_stored(page, ["720", "6"])
    before = page.evaluate("key => localStorage.getItem(key)", KEY)
    page.close()
    question(asleep, 1).locator("[name=guess]").fill("12/2")
    asleep.keyboard.press("Enter")
    asleep.wait_for_function(
        "([key, old]) => localStorage.getItem(key) !== old", arg=[KEY, before], timeout=SLOW_START
    )
    expect_right(asleep, 1)
    work = journal_file.from_bytes(asleep.evaluate("key => localStorage.getItem(key)", KEY).encode())
    assert {given.typed for piece in (*work.pieces, *work.earlier) for given in piece.tries} >= {"720", "6"}
    assert "12/2" in repr(work)

    asleep.reload()
    again = come_back(wait_until_ready(asleep))
    expect_right(again, 0)
    expect(again.locator(".tw-lesson-head")).to_contain_text("2 of 2")
    again.get_by_role("button", name="Hand in").click()
    with again.expect_download() as saved:
        again.locator(".tw-hand-in button").first.click()
    assert json.loads(saved.value.path().read_bytes())["name"] == "Ana"


def test_the_full_notebook_shares_the_work_even_over_plain_http(page, url):
    page.context.add_init_script(PLAIN_HTTP)
    open_lesson(page, url, "quiz")
    sign_in(page, "Ana")
    answer(page, 0, "720")
    notebook = page.context.new_page()
    notebook.goto(page.get_by_role("link", name="Full notebook").evaluate("link => link.href"))
    expect(notebook.locator("#no-files")).to_contain_text("not https")
    notebook.locator("#no-files button").click()
    lab = run_all(notebook, url)
    expect_right(come_back(notebook), 0)
    answer(notebook, 1, "6")
    expect_stored(notebook, ["720", "6"])
    expect_right(page, 1)
    page.close()

    lab.command("notebook:run-all-cells")
    expect_right(notebook, 1)
    lab.command("docmanager:save")
    notebook.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
    lab.command("notebook:clear-all-cell-outputs")
    run_all(notebook, url)
    expect_right(come_back(notebook), 1)
    notebook.reload()
    run_all(notebook, url)
    expect_right(come_back(notebook), 1)
    expect(notebook.locator(".tw-lesson-head")).to_contain_text("2 of 2")
    expect_stored(notebook, ["720", "6"])


def test_a_damaged_journal_is_set_aside_and_a_full_storage_is_told(page, url):
    page.goto(f"{url}/")
    page.evaluate("key => localStorage.setItem(key, '{\"cut')", KEY)
    open_lesson(page, url, "quiz")
    sign_in(page, "Ana")
    expect(page.locator(".tw-journal")).to_contain_text("damaged-1")
    page.wait_for_function("key => localStorage.getItem(key + '.damaged-1') === '{\"cut'", arg=KEY)
    page.evaluate("""() => {
        for (let size = 2 ** 23; size >= 1; size /= 2) {
            try { localStorage.setItem(size, "x".repeat(size)) } catch {}
        }
    }""")
    answer(page, 0, "720")
    expect(page.locator("#tw-storage-alert")).to_be_in_viewport()
    page.evaluate("localStorage.clear()")
    answer(page, 1, "6")
    expect_stored(page, ["720", "6"])
    expect(page.locator("#tw-storage-alert")).to_have_count(0)


def test_a_page_has_boards_forms_errors_bounded_simulations_and_saved_files(page, url):
    cells = open_lesson(page, url, "tools").locator(".cell")
    play_a_turn_and_see_the_bot_answer(page)
    board = cells.first
    with page.expect_download() as download:
        board.get_by_role("button", name="Save").click()
    for name in "New game", "Start", "New game":
        board.get_by_role("button", name=name, exact=True).click()
    board.locator("[type=file]").set_input_files(download.value.path())
    expect(board.locator(".tw-moves [data-step='3']")).to_be_attached()
    cells.nth(1).locator("input").fill("1 2 3 4")
    cells.nth(1).locator("select").first.select_option(index=1)
    cells.nth(1).locator("button").first.click()
    cells.nth(2).get_by_role("button", name="Run again").dblclick()
    expect(cells.nth(2).locator("pre")).to_have_text(re.compile(r"^Rules\(.*board=.*1, 2, 3, 4.*\)\s*$"))
    expect(cells.nth(3).locator(".problem")).to_contain_text("80")
    expect(cells.nth(3)).not_to_contain_text("Traceback")
    expect(cells.nth(4).get_by_role("link")).to_have_attribute("href", "../lab/index.html?path=tools.ipynb")
    expect(cells.nth(5)).to_contain_text("so not all the games were played")
    expect(cells.nth(5)).to_contain_text("of 1,000,000 games")
    expect(cells.nth(6)).to_contain_text("20 fresh games for each winner")
    with page.expect_download() as saved:
        page.locator(".cell a[download]").click()
    assert saved.value.suggested_filename == "my game.json"
    assert json.loads(saved.value.path().read_bytes())["format"] == "tiles_widget.game"


@pytest.mark.parametrize(
    ("missing", "said"),
    [("python_stdlib.zip", "python_stdlib.zip: HTTP 404"), ("site-worker.js", "site-worker.js")],
)
def test_a_page_says_what_it_could_not_download(page, url, missing, said):
    page.context.route(re.compile(missing), lambda route: route.fulfill(status=404))
    page.goto(f"{url}/pages/quiz.html")
    expect(page.get_by_role("alert")).to_contain_text(re.compile(f"could not be downloaded.*{said}"))
    expect(page.get_by_role("button", name="Try again")).to_be_visible()


def test_a_page_opened_as_a_file_says_that_it_needs_a_server(browser, built_site):
    with browser.new_page() as page:
        page.goto((built_site / "pages/quiz.html").as_uri())
        expect(page.get_by_role("alert")).to_contain_text("web server")


def test_the_notebook_plays_and_answers(site_lab):
    lab, page = site_lab, site_lab.page
    lab.widget(f"import tiles_widget as tw\n{GAME}")
    play_a_turn_and_see_the_bot_answer(page)
    play_by_the_letters(page)
    answer = lab.run("print(tw.position({'B': 2, 'E': 6}).belief().p(tw.tile('C') > 4))")
    expect(answer).to_contain_text("1/4")
    expect(lab.run("tw.simulate(seed=1).plot()")).to_contain_text("Plots need matplotlib")
    expect(lab.run("print(tw.simulate(seed=1).engine)")).to_contain_text("interpreted")
    expect(lab.run("print(f'{tw.solve(players=1).expected_turns:.4f}')")).to_contain_text("7.6316")
    refusal = lab.run("try: tw.solve(players=2)\nexcept tw.TilesError as error: print(error)")
    expect(refusal).to_contain_text("numba")
    coach = lab.widget("tw.play(coach=True)").locator("[data-panel=coach]")
    expect(coach).to_contain_text(re.compile(r"estimate.*≈\d+%", re.I | re.S), timeout=SLOW_START)


def test_a_room_in_the_browser_says_why_it_has_no_phones_and_counts_hands(site_lab):
    room = site_lab.widget("import tiles_widget as tw\nroom = tw.room(host='127.0.0.1')")
    expect(room).to_contain_text("cannot serve phones")
    question = site_lab.widget("tw.predict(True, 'Is it?')")
    for name in "Ask the class", "Show of hands", "One more for no", "Show the tally", "Show the answer":
        question.get_by_role("button", name=name).click()
    expect(question.locator(".tw-tally")).to_contain_text("No1 (100%)")
    expect(question).to_contain_text("The answer is Yes")


def test_without_npm_pyodide_comes_from_its_own_address(built_site, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    theirs = shutil.copytree(built_site / "static/pyodide", tmp_path / "theirs")
    for script in theirs.glob("pyodide*.js"):
        script.rename(script.with_suffix(".mjs"))
    with static_server(theirs) as url:
        monkeypatch.setattr("jupyterlite_pyodide_kernel.constants.PYODIDE_CDN_URL", url)
        site_python.fetch_pyodide(tmp_path)
    assert (tmp_path / "pyodide.asm.wasm").read_bytes()[:4] == b"\0asm"
