"""The board in hosts other than JupyterLab, and on the site that students use."""

import functools
import re
import shutil
import sys
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from lab import Lab, free_port, jupyter_options, serving, write_notebook
from playwright.sync_api import expect

from tiles_widget import cli
from tiles_widget.cli import doctor, site

GAME = "tw.play(['Ana', tw.bots.Random()], deals=[(4, 2, 3, 6, 1, 5)], seed=1, pace=0)"
MARIMO = f"""import marimo
app = marimo.App()
@app.cell
def _():
    import tiles_widget as tw
    {GAME}
    return
"""
SLOW_START = 120_000


def play_a_turn_and_see_the_bot_answer(page):
    page.locator("[data-slot=E]").last.click(timeout=SLOW_START)
    page.locator("[data-action=take]").click()
    expect(page.locator(".tw-moves [data-step='3']")).to_contain_text(" = ")
    expect(page.locator(".tw-notice").last).to_be_empty()


@contextmanager
def static_server(folder):
    handler = functools.partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def offline_page(browser, url):
    """A page that reaches only `url`, and the list of everything else that it asked for."""
    outside = []
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        context.route(
            lambda to: not to.startswith(url),
            lambda route: (outside.append(route.request.url), route.abort()),
        )
        yield context.new_page(), outside


@pytest.mark.parametrize("host", ["notebook", "voila", "marimo"])
def test_other_hosts(host, browser, tmp_path):
    write_notebook(tmp_path / "game.ipynb", [f"import tiles_widget as tw\n{GAME}"])
    (tmp_path / "game.py").write_text(MARIMO)
    port = free_port()
    arguments = {
        "notebook": jupyter_options(port),
        "voila": ["game.ipynb", "--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}"],
        "marimo": ["run", "game.py", "--headless", "--host=127.0.0.1", f"--port={port}"],
    }
    command = [sys.executable, "-m", host, *arguments[host]]
    with serving(command, tmp_path, port) as url, offline_page(browser, url) as (page, _):
        page.goto(f"{url}/notebooks/game.ipynb" if host == "notebook" else url)
        if host == "notebook":
            Lab(page, url, tmp_path).wait_until_idle()
            page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        play_a_turn_and_see_the_bot_answer(page)


def test_the_doctor_recognises_a_healthy_server(lab_url, lab_folder, monkeypatch):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(lab_folder / ".jupyter/RUNTIME"))
    assert (True, f"server at {lab_url}/") in list(doctor.findings())


@pytest.fixture(scope="module")
def built_site(browser, tmp_path_factory):
    if not shutil.which("npm"):
        pytest.skip("the test fetches Pyodide through npm, which is not installed")
    folder = tmp_path_factory.mktemp("site")
    cli.main(["site", str(folder)])
    return folder


def test_the_site_plays_and_answers_with_no_outside_request(built_site, browser):
    with static_server(built_site) as url, offline_page(browser, url) as (page, outside):
        page.goto(f"{url}/lab/index.html?path=play.ipynb")
        lab = Lab(page, url, built_site)
        lab.wait_until_idle()
        lab.widget(f"import tiles_widget as tw\n{GAME}")
        play_a_turn_and_see_the_bot_answer(page)
        answer = lab.run("print(tw.position({'B': 2, 'E': 6}).belief().p(tw.tile('C') > 4))")
        expect(answer).to_contain_text("1/4")
        expect(lab.run("tw.simulate(seed=1).plot()")).to_contain_text("Plots need matplotlib")
        expect(lab.run("print(tw.simulate(seed=1).engine)")).to_contain_text("interpreted")
        expect(lab.run("print(f'{tw.solve(players=1).expected_turns:.4f}')")).to_contain_text("7.6316")
        refusal = lab.run("try: tw.solve(players=2)\nexcept tw.TilesError as error: print(error)")
        expect(refusal).to_contain_text("numba")
        coach = lab.widget("tw.play(coach=True)").locator("[data-panel=coach]")
        expect(coach).to_contain_text(re.compile("estimate.*±", re.I | re.S), timeout=SLOW_START)
        assert outside == []


def test_without_npm_pyodide_comes_from_its_own_address(built_site, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with static_server(built_site / "static/pyodide") as url:
        monkeypatch.setattr("jupyterlite_pyodide_kernel.constants.PYODIDE_CDN_URL", url)
        site.fetch_pyodide(tmp_path)
    assert (tmp_path / "pyodide.asm.wasm").read_bytes()[:4] == b"\0asm"


def test_the_site_never_lands_on_other_files(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(SystemExit, match="holds other files"):
        cli.main(["site", str(tmp_path)])
