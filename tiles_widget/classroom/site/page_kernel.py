"""The kernel behind a lesson's page on the site: IPython, with its displays and widgets sent to the page.

js/src/site/messages.ts describes what passes between the two.
"""

import base64
import io
import json
import sys
import sysconfig
import uuid
import zipfile
from collections.abc import Callable, Collection
from contextlib import redirect_stdout
from html import escape
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

import comm
from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from tiles_widget.support.errors import TilesError


class PageKernel:
    """There is one in a process. `post` takes each message for the page, as JSON."""

    def __init__(self, post: Callable[[str], None]) -> None:
        self._post = post
        self._request: dict[str, Any] = {}
        settings = Config({"HistoryManager": {"enabled": False}})
        shell = _Shell.instance(config=settings, displayhook_class=_Hook, display_pub_class=_Publisher)
        shell.kernel = self
        self._shell: InteractiveShell = shell
        comm.create_comm = _Comm

    def send(self, kind: str, **content: Any) -> None:
        self._post(json.dumps({"type": kind, **content}, default=_as_text))

    def get_parent(self) -> dict[str, Any]:
        """The request that is being carried out, in Jupyter's form, by which cells are told apart."""
        return self._request

    def receive(self, text: str) -> None:
        message = json.loads(text)
        if message["type"] == "run":
            self._run(message["cell"], message["code"])
        elif widget := comm.get_comm_manager().get_comm(message["id"]):
            widget.handle_msg({"content": {"data": message["data"]}, "buffers": []})

    def _run(self, cell: int, code: str) -> None:
        self._request = {
            "header": {"msg_id": uuid.uuid4().hex},
            "metadata": {"cellId": f"cell-{cell}"},
            "content": {"code": code},
        }
        before = _saved_files()
        try:
            with redirect_stdout(_Printed()):
                result = self._shell.run_cell(code, store_history=True)
        finally:
            self._request = {}
        for path, _ in sorted(_saved_files() - before):
            self.send("display", data={"text/html": _download_link(path)}, id=None)
        error = result.error_before_exec or result.error_in_exec
        self.send("done", error=None if error is None else _sentence(error))


def _send(kind: str, **content: Any) -> None:
    _Shell.instance().kernel.send(kind, **content)


def _saved_files() -> set[tuple[Path, int]]:
    """The visible files in the working folder, each with the time of its last change."""
    paths = (path for path in Path().rglob("*") if not any(part.startswith(".") for part in path.parts))
    return {(path, path.stat().st_mtime_ns) for path in paths if path.is_file()}


def _download_link(path: Path) -> str:
    """The page's files last only as long as the page."""
    name, address = escape(path.name), f"data:application/octet-stream;base64,{_as_text(path.read_bytes())}"
    return f'<p><a download="{name}" href="{address}">↓ {name}</a></p>'


def _sentence(error: BaseException) -> str:
    return str(error) if isinstance(error, TilesError) else f"{type(error).__name__}: {error}"


def _as_text(value: object) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes) else repr(value)


class _Shell(InteractiveShell):
    kernel: PageKernel

    def showtraceback(self, *_arguments: Any, **_options: Any) -> None:
        """The page shows no code, so it is sent the error's sentence alone."""

    showsyntaxerror = showtraceback


class _Hook(DisplayHook):
    """Shows the value of a cell's last line."""

    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        _send("display", data=format_dict, id=None)


class _Publisher(DisplayPublisher):
    def publish(self, data: Any, *_arguments: Any, **options: Any) -> None:
        display_id = (options.get("transient") or {}).get("display_id")
        _send("update" if options.get("update") else "display", data=data, id=display_id)

    def clear_output(self, wait: bool = False) -> None:
        _send("clear")


class _Printed(io.StringIO):
    def write(self, text: str) -> int:
        if text:
            _send("print", text=text)
        return len(text)


class _Comm(comm.base_comm.BaseComm):
    def publish_msg(
        self, msg_type: str, data: Any = None, metadata: Any = None, buffers: Any = None, **keys: Any
    ) -> None:
        _send(msg_type, id=self.comm_id, data=data)


class _FirstUseFinder:
    def __init__(self, names: Collection[str], download: Callable[[str], Any]) -> None:
        self._names, self._download = names, download

    def find_spec(self, name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        if name not in self._names:
            return None
        wheel = self._download(name)
        if not wheel:  # the page has said why
            return None
        with zipfile.ZipFile(io.BytesIO(wheel.to_bytes())) as files:
            files.extractall(sysconfig.get_path("purelib"))
        invalidate_caches()
        return PathFinder.find_spec(name)


def install_on_first_use(names: Collection[str], download: Callable[[str], Any]) -> None:
    """Fetch these packages only if they are imported. `download` gives a wheel as a JavaScript buffer."""
    sys.meta_path.append(_FirstUseFinder(set(names), download))
