"""How much a browser downloads on its first visit to the students' site.

Run `tiles-widget site`, and then `python benchmarks/site_size.py site`.
"""

import gzip
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parents[1] / "tests/helpers"))
from lab import Lab, launch

PAGES = (
    "pages/lessons/1-is-it-a-die.html",
    "pages/lessons/6-design-a-fairer-game.html",
    "lab/index.html?path=lessons/1-is-it-a-die.ipynb",
)
COMPRESSED = (".html", ".css", ".js", ".json")


def compressing_server(site, sizes):
    """It notes each file's size as it is stored, and as it is sent."""

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            self.directory = site
            path = Path(self.translate_path(self.path))
            path = path / "index.html" if path.is_dir() else path
            if not path.is_file():
                return self.send_error(404)
            stored = path.read_bytes()
            sent = gzip.compress(stored, 6) if path.suffix in COMPRESSED else stored
            sizes[path] = len(stored), len(sent)
            self.send_response(200)
            self.send_header("Content-Type", self.guess_type(path))
            if sent is not stored:
                self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            self.wfile.write(sent)

        def log_message(self, *_):
            pass

    return ThreadingHTTPServer(("127.0.0.1", 0), Handler)


def wait_until_loaded(page):
    if "/lab/" in page.url:
        Lab(page, page.url, None).wait_until_idle()
    else:
        page.wait_for_selector("#status[data-stage=ready]", state="attached", timeout=600_000)


def main(site):
    sizes = {}
    with compressing_server(site, sizes) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = launch(playwright)
        for address in PAGES:
            sizes.clear()
            with browser.new_page() as page:
                page.goto(f"http://127.0.0.1:{server.server_port}/{address}")
                wait_until_loaded(page)
            stored, sent = (sum(column) / 1e6 for column in zip(*sizes.values(), strict=True))
            print(f"{address}: {stored:.1f} MB, or {sent:.1f} MB compressed", flush=True)
        server.shutdown()


if __name__ == "__main__":
    main(sys.argv[1])
