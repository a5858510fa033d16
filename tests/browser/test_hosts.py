"""The board in hosts other than JupyterLab."""

import sys

import pytest
from hosts import GAME, offline_page, play_a_turn_and_see_the_bot_answer, play_by_the_letters
from lab import Lab, free_port, jupyter_options, serving, write_notebook

from tiles_widget.cli import doctor

MARIMO = f"""import marimo
app = marimo.App()
@app.cell
def _():
    import tiles_widget as tw
    {GAME}
    return
"""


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
        play_by_the_letters(page)


def test_the_doctor_recognises_a_healthy_server(lab_url, lab_folder, monkeypatch):
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(lab_folder / ".jupyter/RUNTIME"))
    assert (True, f"server at {lab_url}/") in list(doctor.findings())
