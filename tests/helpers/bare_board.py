"""A real board in a blank page, with no Jupyter between its view and Python, which makes it quick."""

import json

from fitting import FONTS

from tiles_widget.hosting.widget import static_file

_ADDRESS = "http://127.0.0.1/board"  # answered by Playwright; a page needs one to have storage
_START = """async ([bundle, scene]) => {
    const view = await import(URL.createObjectURL(new Blob([bundle], { type: "text/javascript" })));
    const traits = { backdrop: "{}", scene }, listeners = {};
    window.show = scene => { traits.scene = scene; listeners["change:scene"]?.() };
    const send = async message => {
        const [scene, replies] = await toPython(message);
        show(scene);
        replies.forEach(listeners["msg:custom"]);
    };
    const on = (name, listener) => { listeners[name] = listener };
    const model = { get: name => traits[name], on, off() {}, send };
    view.default.render({ model, el: document.querySelector("main") });
    while (!listeners["msg:custom"]) await new Promise(requestAnimationFrame);
}"""


class BareBoard:
    """`width` is the widget's, where its host leaves it less than the window."""

    def __init__(self, page, board, width=None):
        self.page, self.board, self.widget = page, board, page.locator(".tw")
        style = f"body{{margin:7px;--jp-ui-font-family:'{FONTS['wide']}'}}{static_file('widgets.css')}"
        main = f"<main style='width:{width}px'>" if width else "<main>"
        html = f"<!doctype html><meta charset=utf-8><style>{style}</style>{main}</main>"
        page.route(_ADDRESS, lambda route: route.fulfill(body=html, content_type="text/html"))
        page.expose_function("toPython", self._answer)
        self.load()

    def load(self):
        self.page.goto(_ADDRESS)
        self.page.evaluate(_START, [static_file("board.js"), json.dumps([self.board.scene])])

    def show(self):
        """Sends the scene, after a change that was made from Python."""
        self.page.evaluate("scene => show(scene)", json.dumps([self.board.scene]))

    def _answer(self, message):
        replies = []
        self.board.send = replies.append
        self.board.receive(self.board, message, [])
        del self.board.send
        return json.dumps([self.board.scene]), replies
