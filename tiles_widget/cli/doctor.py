"""Why is the widget blank? Each finding says whether it is healthy, and if not, what to do."""

import json
import re
import subprocess
import sys
import urllib.request
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from tiles_widget.text import say

from .notebooks import PACKAGE

Finding = tuple[bool, str]
_LEAST = {
    "anywidget": (0, 9),
    "ipywidgets": (8, 1),
    "jupyterlab": (4, 4),
    "jupyterlab_widgets": (3, 0),
    "ipykernel": (6, 0),
}
WIDGET_EXTENSIONS = {"anywidget": "anywidget", "@jupyter-widgets/jupyterlab-manager": "jupyterlab_widgets"}
_ASK_A_KERNEL = (
    "import json, sys, tiles_widget; from importlib.metadata import version;"
    "print(json.dumps({name: version(name) for name in ('tiles_widget', 'anywidget', 'ipywidgets')}))"
)
_PIP = f'"{sys.executable}" -m pip install'


def findings() -> Iterator[Finding]:
    yield True, f"Python {sys.version.split()[0]}, tiles_widget {_version('tiles_widget')} ({sys.executable})"
    packages = list(_packages())
    yield from packages
    if not (PACKAGE / "static/board.js").is_file():
        yield False, say("doctor.no_bundle")
    if all(healthy for healthy, _ in packages):  # the other checks need Jupyter itself
        yield from _extensions()
        yield from _kernels()
        yield from _servers()


def _version(package: str) -> str | None:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None


def _packages() -> Iterator[Finding]:
    for package, least in _LEAST.items():
        version = _version(package)
        if version and tuple(map(int, re.findall(r"\d+", version)[:2])) >= least:
            yield True, f"{package} {version}"
        else:
            fields = {"package": package, "version": version, "least": ".".join(map(str, least)), "pip": _PIP}
            yield False, say("doctor.old" if version else "doctor.missing", **fields)


def extension_folder(name: str) -> Path | None:
    from jupyter_core.paths import jupyter_path

    folders = (Path(folder, name) for folder in jupyter_path("labextensions"))
    return next((folder for folder in folders if (folder / "package.json").is_file()), None)


def _extensions() -> Iterator[Finding]:
    from jupyterlab_server.config import get_static_page_config

    disabled = get_static_page_config(level="all").get("disabledExtensions", {})
    for name in WIDGET_EXTENSIONS:
        if not extension_folder(name):
            yield False, say("doctor.no_extension", name=name, package=WIDGET_EXTENSIONS[name], pip=_PIP)
        elif disabled.get(name) if isinstance(disabled, dict) else name in disabled:
            yield False, say("doctor.disabled", name=name, python=sys.executable)
        else:
            yield True, say("doctor.extension", name=name)


def _kernels() -> Iterator[Finding]:
    from jupyter_client.kernelspec import KernelSpecManager

    here = {name: _version(name) for name in ("tiles_widget", "anywidget", "ipywidgets")}
    for kernel in KernelSpecManager().get_all_specs().values():
        command = kernel["spec"]["argv"]
        if "ipykernel_launcher" not in command:
            continue
        # Jupyter starts a bare "python" with its own interpreter.
        python = sys.executable if re.fullmatch(r"python[\d.]*", command[0]) else command[0]
        fields = {"name": kernel["spec"]["display_name"], "python": python, "here": sys.executable}
        try:
            # -P keeps the current folder out, so that a checkout is not mistaken for an install.
            asked = subprocess.run(
                [python, "-P", "-c", _ASK_A_KERNEL], capture_output=True, timeout=60, check=True
            )
            there = json.loads(asked.stdout.splitlines()[-1])
        except (OSError, subprocess.SubprocessError, ValueError, IndexError):
            yield False, say("doctor.kernel_elsewhere", **fields)
        else:
            yield there == here, say("doctor.kernel" if there == here else "doctor.kernel_differs", **fields)


def _servers() -> Iterator[Finding]:
    from jupyter_core.paths import jupyter_runtime_dir
    from jupyter_server.serverapp import list_running_servers

    # The change time is when the file was put there; its modified time may be the package's release date.
    folders = filter(None, map(extension_folder, WIDGET_EXTENSIONS))
    installed = max(((folder / "package.json").stat().st_ctime for folder in folders), default=0)
    for server in list_running_servers():
        record = Path(jupyter_runtime_dir(), f"jpserver-{server['pid']}.json")
        if record.exists() and record.stat().st_mtime < installed:
            yield False, say("doctor.server_stale", url=server["url"])
        elif (page := _front_page(server)) is not None:
            serves_widgets = all(f'"name": "{name}"' in page for name in WIDGET_EXTENSIONS)
            yield (
                serves_widgets,
                say("doctor.server" if serves_widgets else "doctor.server_elsewhere", url=server["url"]),
            )


def _front_page(server: dict[str, Any]) -> str | None:
    """The page lists the extensions that the server offers. Only this computer is asked, with no proxy."""
    if urlsplit(server["url"]).hostname not in ("localhost", "127.0.0.1", "::1"):
        return None
    request = urllib.request.Request(
        f"{server['url']}lab", headers={"Authorization": f"token {server['token']}"}
    )
    try:
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=20) as reply:
            page: str = reply.read().decode(errors="replace")
    except OSError:
        return None
    return page if "federated_extensions" in page else None
