"""A phone's page in WebKit, the engine of an iPhone's browsers. Debian's build is driven by Selenium."""

import os
import shutil
import subprocess

import pytest
from phones import HOST, PATIENCE, SIZE
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

import tiles_widget as tw


@pytest.fixture
def display():
    """WebKitGTK has no headless mode, so it gets a screen that nobody sees."""
    if not shutil.which("WebKitWebDriver") or not shutil.which("Xvfb"):
        pytest.skip("no WebKit: put WebKitWebDriver and Xvfb on the PATH (Debian: webkit2gtk-driver, xvfb)")
    with subprocess.Popen(["Xvfb", "-displayfd", "1"], stdout=subprocess.PIPE, text=True) as screen:
        yield f":{int(screen.stdout.readline())}"
        screen.terminate()


@pytest.fixture
def webkit(display, monkeypatch):
    monkeypatch.setenv("SE_OFFLINE", "true")
    settings = {"DISPLAY": display, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with webdriver.WebKitGTK(service=webdriver.WebKitGTKService(env=os.environ | settings)) as browser:
        browser.set_window_size(**SIZE)  # or as narrow as its toolbar allows
        yield browser


def test_a_phone_joins_answers_is_recognised_and_plays(webkit, tmp_path, monkeypatch):
    wait = WebDriverWait(webkit, PATIENCE, 0.1, [StaleElementReferenceException])

    def find(selector):
        return wait.until(lambda _: webkit.find_element("css selector", selector), f"no {selector}")

    def sees(selector, words):
        wait.until(lambda _: words in find(selector).text, f"no {words!r} in {selector}")

    monkeypatch.chdir(tmp_path)
    room = tw.room(host=HOST, port=0, name="9C")
    webkit.get(room.url)
    find("[name=name]").send_keys("João", Keys.ENTER)
    sees("header", "João")

    room.ask(tw.predict(tw.Game().belief().p(tw.tile("C") == 3)))
    find("[name=guess]").send_keys("1/6")
    find("[name=reason]").send_keys("six tiles", Keys.ENTER)
    sees("main", "Your teacher has it")

    webkit.refresh()
    sees("header", "João")
    sees("main", "Your answer: 1/6")
    room.reveal()
    sees("main", "That is right")

    board = tw.play(["João"], deals=[(4, 2, 3, 6, 1, 5)])
    room.play(board, forecast="none")
    wait.until(lambda _: find(".tw-table").size["width"] > 300)
    assert webkit.execute_script("return document.documentElement.scrollWidth <= innerWidth")
    ActionChains(webkit).click(find("[data-slot=E] .tw-halo")).perform()
    sees("main", "João lifted E, saw 1")
    assert board.game.state.shown == 1
