"""What the tests of other hosts and of the students' site share."""

import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from lab import PATIENCE, SLOW_START, WINDOW
from playwright.sync_api import expect

GAME = "tw.play(['Ana', tw.bots.Random()], deals=[(4, 2, 3, 6, 1, 5)], seed=1, pace=0)"


def play_a_turn_and_see_the_bot_answer(page):
    page.locator("[data-slot=E]").last.click(timeout=SLOW_START)
    expect(page.locator("[data-action=take]")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".tw-moves [data-step='3']")).to_contain_text(" = ")
    page.keyboard.press("Home")
    board = page.locator(".tw-board", has=page.locator(".tw-moves [data-step='3']")).last
    expect(board).to_have_attribute("data-step", "0")
    expect(page.locator(".tw-notice").last).to_be_empty()


@contextmanager
def static_server(folder):
    """Like an old nginx, it has no type for .mjs or .wasm, and compresses nothing."""

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=folder)

        def guess_type(self, path):
            return (
                "application/octet-stream" if path.endswith((".mjs", ".wasm")) else super().guess_type(path)
            )

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


@contextmanager
def offline_page(browser, url):
    """A page that reaches only `url`, and the list of everything else that it asked for."""
    outside = []
    with browser.new_context(viewport=WINDOW) as context:
        context.set_default_timeout(PATIENCE)
        context.route(
            lambda to: not to.startswith(url),
            lambda route: (outside.append(route.request.url), route.abort()),
        )
        yield context.new_page(), outside


def play_by_the_letters(page):
    """D is pressed twice, which is how a notebook deletes a cell."""
    for key in "dd":
        page.keyboard.press(key)
    expect(page.locator(".tw-moves [data-step='1']")).to_contain_text("D = 6")
