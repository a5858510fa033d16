"""Real JupyterLab in real Chromium, for the browser tests and the benchmarks."""

import ast
import json
import os
import shutil
import socket
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from pathlib import Path

import nbformat
import pytest

AXE = Path(__file__).parents[2] / "js/node_modules/axe-core/axe.min.js"
NOTEBOOK = "jupyterapp.shell.currentWidget"
WINDOW = {"width": 1366, "height": 768}
PATIENCE, SLOW_START = 60_000, 120_000  # milliseconds, enough for a busy machine
SETTINGS = {
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/notebook-extension/tracker": {"windowingMode": "none"},
}


def find_chromium(playwright):
    """CHROMIUM, one on the PATH, or Playwright's own; None if there is none."""
    names = [os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, [*names, playwright.chromium.executable_path])), None)


def launch(playwright):
    quiet = [
        "--disable-gpu",
        "--disable-quic",
        "--disable-background-networking",
        "--disable-component-update",
    ]
    return playwright.chromium.launch(executable_path=find_chromium(playwright), args=quiet)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command, folder, port):
    """Runs a server with Jupyter folders of its own, and yields its address once it answers."""
    private = folder / ".jupyter"
    for plugin, values in SETTINGS.items():
        path = private / "CONFIG/lab/user-settings" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values))
    folders = {f"JUPYTER_{name}_DIR": str(private / name) for name in ("CONFIG", "DATA", "RUNTIME")}
    folders |= {"IPYTHONDIR": str(private / "ipython"), "TILES_WIDGET_CACHE": str(private / "cache")}
    url, log = f"http://127.0.0.1:{port}", private / "server.log"
    with log.open("w") as output:
        server = subprocess.Popen(command, cwd=folder, env=os.environ | folders, stdout=output, stderr=output)
    try:
        for _ in range(600):
            assert server.poll() is None, log.read_text()
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.2)
        yield url
    finally:
        server.terminate()
        try:
            server.wait(10)
        except subprocess.TimeoutExpired:  # its kernels notice that it has gone, and end too
            server.kill()


def jupyter_options(port):
    return [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}", "--IdentityProvider.token="),
        *("--ServerApp.disable_check_xsrf=True", "--LabApp.expose_app_in_browser=True"),
        "--LabApp.extension_manager=readonly",
        "--JupyterNotebookApp.expose_app_in_browser=True",
    ]


def jupyterlab(folder):
    port = free_port()
    return serving([sys.executable, "-m", "jupyterlab", *jupyter_options(port)], folder, port)


def write_notebook(path, cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    code = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=code, metadata={"kernelspec": kernel}), path)


class Lab:
    """JupyterLab in one tab, with one notebook at a time. `run` adds a cell and gives back its output."""

    def __init__(self, page, url, folder):
        self.page, self.url, self.folder = page, url, folder
        self.errors = []
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.errors.append(str(error)))

    def load(self):
        """Loads JupyterLab, in a workspace of its own."""
        self.page.goto(f"{self.url}/lab/workspaces/{uuid.uuid4().hex[:8]}")
        self.wait_until_loaded()
        self.first_layout = self.layout()
        return self

    def wait_until_loaded(self):
        self.page.wait_for_function("window.jupyterapp?.restored.then(() => true)", timeout=SLOW_START)
        self.page.wait_for_selector("#jupyterlab-splash", state="detached", timeout=SLOW_START)

    def layout(self):
        return self.page.locator("#jp-main-dock-panel").bounding_box()

    def open(self, name=None):
        """Opens a notebook with a new kernel. With no name, it is a new one that has imported `tw`."""
        self.close_notebooks()
        self.name = name or f"{uuid.uuid4().hex[:8]}.ipynb"
        if name is None:
            write_notebook(self.folder / self.name, ["import tiles_widget as tw"])
        self.command("docmanager:open", path=self.name)
        self.wait_until_idle()
        self.errors.clear()  # the last notebook's, whose kernel was ended under it
        if name is None:
            self.command("notebook:run-all-cells")
        return self

    def wait_until_idle(self):
        status = f"window.{NOTEBOOK.replace('.', '?.')}?.sessionContext?.session?.kernel?.status"
        self.page.wait_for_function(f"{status} === 'idle'", polling=50, timeout=2 * SLOW_START)

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments]
        )

    def run(self, code, wait=True):
        if not self.page.locator(".jp-Notebook").count():
            self.open()
        index = self.page.evaluate(
            f"""source => {{
                const notebook = {NOTEBOOK}.content;
                const cell = {{ cell_type: "code", source, metadata: {{ trusted: true }} }};
                notebook.model.sharedModel.addCell(cell);
                return (notebook.activeCellIndex = notebook.widgets.length - 1);
            }}""",
            code,
        )
        until = "await" if wait else "void"
        # A widget that takes the focus meanwhile makes its own cell the active one.
        self.page.evaluate(
            f"""async at => {{
                {NOTEBOOK}.content.activeCellIndex = at;
                {until} jupyterapp.commands.execute("notebook:run-cell");
            }}""",
            index,
        )
        output = self.page.locator(".jp-Notebook .jp-Cell").nth(index).locator(".jp-OutputArea").first
        errors = output.locator("[data-mime-type='application/vnd.jupyter.stderr']")
        assert "Traceback" not in "".join(errors.all_inner_texts()), errors.all_inner_texts()
        # The package's own errors show no traceback.
        outputs = self.page.evaluate(f"at => {NOTEBOOK}.content.widgets[at].model.outputs.toJSON()", index)
        assert [each["evalue"] for each in outputs if each["output_type"] == "error"] == []
        return output

    def widget(self, code):
        """Runs a cell, and gives back the widget that it shows."""
        widget = self.run(code).locator(".tw").first
        widget.wait_for()
        widget.scroll_into_view_if_needed()
        return widget

    @contextmanager
    def busy(self, holding="contextlib.nullcontext()"):
        """Keeps a cell running, inside `with holding`, until the block ends."""
        over = self.folder / f".{uuid.uuid4().hex}"
        cell = f"""import contextlib, os, time
with {holding}:
    print("busy", flush=True)
    while not os.path.exists({str(over)!r}): time.sleep(0.05)"""
        self.run(cell, wait=False).get_by_text("busy").wait_for()
        try:
            yield
        finally:
            over.touch()

    def value(self, expression):
        """The repr of a Python expression, without adding a cell or moving the focus."""
        reply = self.page.evaluate(
            f"""async value => {{
                const kernel = {NOTEBOOK}.sessionContext.session.kernel;
                const request = {{ code: "", silent: true, user_expressions: {{ value }} }};
                // Just after a cell has failed, the kernel aborts whatever arrives.
                for (let tries = 0; tries < 50; tries++) {{
                    const reply = (await kernel.requestExecute(request).done).content;
                    if (reply.status === "ok") return reply.user_expressions.value;
                    await new Promise(later => setTimeout(later, 100));
                }}
            }}""",
            f"repr(({expression}))",
        )
        assert reply["status"] == "ok", reply
        return ast.literal_eval(reply["data"]["text/plain"])

    def set_theme(self, theme):
        self.command("apputils:change-theme", theme=f"JupyterLab {theme.title()}")
        self.page.wait_for_selector(
            f"body[data-jp-theme-name='JupyterLab {theme.title()}']", state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def serious_violations(self, widget):
        """What axe-core finds wrong in a widget."""
        if not AXE.exists():
            pytest.skip("axe-core is not installed: run `npm ci` in js/")
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = widget.evaluate("async element => (await axe.run(element)).violations")
        serious = [rule for rule in found if rule["impact"] in ("serious", "critical")]
        return [(rule["id"], [node["html"][:120] for node in rule["nodes"]]) for rule in serious]

    def close_notebooks(self):
        """Closes this tab's documents unsaved, and ends their kernels."""
        self.page.evaluate(
            """async () => {
                for (const opened of [...jupyterapp.shell.widgets("main")].filter(each => each.context)) {
                    const kernel = opened.sessionContext?.session?.kernel?.id;
                    opened.dispose();
                    if (kernel) await jupyterapp.serviceManager.kernels.shutdown(kernel);
                }
            }"""
        )

    def tidy(self):
        """Undoes what a test does to the page, which takes a fraction of the time to load another."""
        page = self.page
        self.wait_until_loaded()
        self.close_notebooks()
        page.set_viewport_size(WINDOW)
        page.emulate_media(reduced_motion="null")
        page.context.clear_permissions()
        page.mouse.move(0, 0)
        if page.locator("body").get_attribute("data-jp-theme-light") == "false":
            self.set_theme("light")
        page.evaluate(
            """async () => {
                sessionStorage.clear();
                document.querySelectorAll("style[id^=tiles_widget]").forEach(sheet => sheet.remove());
                document.documentElement.style.removeProperty("--jp-ui-font-family");
                jupyterapp.shell.expandLeft();
                await new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)));
            }"""
        )
        if self.layout() != self.first_layout or page.locator(".jp-Dialog").count():
            self.load()
