import subprocess
import sys

import pytest
from viewing import tell

import tiles_widget as tw
from tiles_widget import tile
from tiles_widget.hosting.widget import static_file


def test_the_browser_cannot_write_the_scene(example):
    board = tw.GameWidget(example)
    board.set_state({"scene": {"revision": 99}})
    assert board.scene["prompt"] == "Ana, lift a cap."


WIDGETS = {
    "GameWidget()": tw.play,
    "Experiment()": lambda: tw.experiment(tile("C") == 3),
    "Prediction()": lambda: tw.predict(720),
    "Pool()": tw.pool,
}


@pytest.mark.parametrize("name", WIDGETS)
def test_a_closed_widget_shows_its_repr(name, monkeypatch):
    shown = []
    monkeypatch.setattr("tiles_widget.hosting.widget.display", lambda bundle, raw: shown.append(bundle))
    widget = WIDGETS[name]()
    widget.close()
    widget.close()
    widget.lang = "pt-BR"
    widget._ipython_display_()
    assert shown == [{"text/plain": name}]


@pytest.mark.parametrize("name", WIDGETS)
def test_a_message_with_nothing_in_it_gets_an_error_and_changes_nothing(name):
    widget = WIDGETS[name]()
    before = widget.scene
    assert "KeyError" in tell(widget)
    assert widget.scene == before


@pytest.mark.slow
def test_no_thread_watches_the_bundles_unless_asked(monkeypatch):
    monkeypatch.delenv("ANYWIDGET_HMR", raising=False)
    script = (
        "import threading, tiles_widget as tw; tw.play(); tw.pool(); assert threading.active_count() == 1"
    )
    subprocess.run([sys.executable, "-W", "error::UserWarning", "-c", script], check=True)


def test_anywidget_is_given_a_path_to_watch_only_when_asked(monkeypatch):
    monkeypatch.delenv("ANYWIDGET_HMR", raising=False)
    bundle = static_file("board.js")
    monkeypatch.setenv("ANYWIDGET_HMR", "1")
    assert static_file("board.js").read_text(encoding="utf-8") == bundle
