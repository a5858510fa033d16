"""Why is the widget blank? Each finding says whether it is healthy, and if not, what to do."""

import json
import platform
import re
import subprocess
import sys
import urllib.request
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from tiles_widget.classroom.lessons.notebooks import PACKAGE
from tiles_widget.hosting.extensions import WIDGET_EXTENSIONS, extension_folder
from tiles_widget.text import say

_OLDEST_VERSIONS = {
    "anywidget": (0, 9, 18),
    "ipywidgets": (8, 1),
    "jupyterlab": (4, 4, 4),
    "jupyterlab_widgets": (3, 0),
    "ipykernel": (6, 0),
}
# Each extension of JupyterLab that a widget needs, and the package that brings it.
# These must have the same versions in a kernel as here.
_KERNEL_PACKAGES = ("tiles_widget", "anywidget", "ipywidgets")
_ASK_A_KERNEL = (
    "import json, tiles_widget; from importlib.metadata import version;"
    f"print(json.dumps({{name: version(name) for name in {_KERNEL_PACKAGES}}}))"
)
_PIP = f'"{sys.executable}" -m pip install'


class Finding(NamedTuple):
    healthy: bool
    text: str


def _fine(key: str, **fields: Any) -> Finding:
    return Finding(True, say(key, **fields))


def _problem(key: str, **fields: Any) -> Finding:
    return Finding(False, say(key, **fields))


def findings() -> Iterator[Finding]:
    """One at a time, since asking a kernel or a server can be slow."""
    python = platform.python_version()
    yield Finding(True, f"Python {python}, tiles_widget {_version('tiles_widget')} ({sys.executable})")
    packages = [_check_package(package, oldest) for package, oldest in _OLDEST_VERSIONS.items()]
    yield from packages
    if not _version("numba"):  # it has no wheel for some computers, and a widget does not need it
        yield _fine("doctor.no_numba")
    if not (PACKAGE / "static/board.js").is_file():
        yield _problem("doctor.no_bundle")
    if all(finding.healthy for finding in packages):  # the other checks need Jupyter itself
        yield from _check_extensions()
        yield from _check_kernels()
        yield from _check_servers()


def _version(package: str) -> str | None:
    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None


def _check_package(package: str, oldest: tuple[int, ...]) -> Finding:
    version = _version(package)
    fields = {"package": package, "version": version, "least": ".".join(map(str, oldest)), "pip": _PIP}
    if not version:
        return _problem("doctor.missing", **fields)
    if tuple(map(int, re.findall(r"\d+", version))) < oldest:
        return _problem("doctor.old", **fields)
    return Finding(True, f"{package} {version}")


def _check_extensions() -> Iterator[Finding]:
    disabled = _disabled_extensions()
    for name, package in WIDGET_EXTENSIONS.items():
        if not extension_folder(name):
            yield _problem("doctor.no_extension", name=name, package=package, pip=_PIP)
        elif name in disabled:
            yield _problem("doctor.disabled", name=name, python=sys.executable)
        else:
            yield _fine("doctor.extension", name=name)


def _disabled_extensions() -> set[str]:
    """JupyterLab's settings hold either a list of names, or a yes or no for each."""
    from jupyterlab_server.config import get_static_page_config

    setting = get_static_page_config(level="all").get("disabledExtensions", {})
    if isinstance(setting, dict):
        return {name for name, is_disabled in setting.items() if is_disabled}
    return set(setting)


def _check_kernels() -> Iterator[Finding]:
    from jupyter_client.kernelspec import KernelSpecManager

    versions_here = {name: _version(name) for name in _KERNEL_PACKAGES}
    for kernel in KernelSpecManager().get_all_specs().values():
        command = kernel["spec"]["argv"]
        if "ipykernel_launcher" not in command:
            continue
        # Jupyter starts a bare "python" with its own interpreter.
        python = sys.executable if re.fullmatch(r"python[\d.]*", command[0]) else command[0]
        fields = {"name": kernel["spec"]["display_name"], "python": python, "here": sys.executable}
        versions_there = _versions_in(python)
        if versions_there is None:
            yield _problem("doctor.kernel_elsewhere", **fields)
        elif versions_there != versions_here:
            yield _problem("doctor.kernel_differs", **fields)
        else:
            yield _fine("doctor.kernel", **fields)


def _versions_in(python: str) -> dict[str, str] | None:
    """None if that Python cannot be run, or lacks one of the packages."""
    # -P keeps the current folder out, so that a checkout is not mistaken for an install.
    command = [python, "-P", "-c", _ASK_A_KERNEL]
    try:
        asked = subprocess.run(command, capture_output=True, timeout=60, check=True)
        versions: dict[str, str] = json.loads(asked.stdout.splitlines()[-1])
    except (OSError, subprocess.SubprocessError, ValueError, IndexError):
        return None
    return versions


def _check_servers() -> Iterator[Finding]:
    from jupyter_core.paths import jupyter_runtime_dir
    from jupyter_server.serverapp import list_running_servers

    installed = _time_of_last_install()
    for server in list_running_servers():
        record = Path(jupyter_runtime_dir(), f"jpserver-{server['pid']}.json")
        if record.exists() and record.stat().st_mtime < installed:
            yield _problem("doctor.server_stale", url=server["url"])
            continue
        page = _front_page(server)
        if page is None:
            continue
        if all(f'"name": "{name}"' in page for name in WIDGET_EXTENSIONS):
            yield _fine("doctor.server", url=server["url"])
        else:
            yield _problem("doctor.server_elsewhere", url=server["url"])


def _time_of_last_install() -> float:
    folders = [extension_folder(name) for name in WIDGET_EXTENSIONS]
    # A folder's own time is when files were put in it. A file's may be the package's release date, and its
    # change time moves whenever uv links it into another environment.
    times = [folder.stat().st_mtime for folder in folders if folder]
    return max(times, default=0)


def _front_page(server: dict[str, Any]) -> str | None:
    """The page lists the extensions that the server offers. Only this computer is asked, with no proxy."""
    if urlsplit(server["url"]).hostname not in ("localhost", "127.0.0.1", "::1"):
        return None
    headers = {"Authorization": f"token {server['token']}"}
    request = urllib.request.Request(f"{server['url']}lab", headers=headers)
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with without_proxy.open(request, timeout=20) as reply:
            page: str = reply.read().decode(errors="replace")
    except OSError:
        return None
    return page if "federated_extensions" in page else None
