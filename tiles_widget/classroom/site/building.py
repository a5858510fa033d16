"""A static site that holds everything it needs, so that it makes no outside request.

It has a list of lessons, a light page for each, and JupyterLite for the full notebooks.
"""

import json
import sys
import tempfile
from importlib import util
from pathlib import Path

from tiles_widget.classroom.lessons.choice import Choice
from tiles_widget.classroom.lessons.students import students_copy
from tiles_widget.hosting.extensions import WIDGET_EXTENSIONS, extension_folder
from tiles_widget.support.errors import TilesError
from tiles_widget.text import say

from .folder import Changes, check_usable, publish
from .pages import write_pages
from .python import LOADER, RUNTIME, add_wheels, fetch_pyodide, run_step, suit_any_server

_EXTENSIONS = (*WIDGET_EXTENSIONS, "@jupyterlite/pyodide-kernel-extension")
_KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel"
# Or each student would be asked to choose a kernel.
_BROWSER_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}


def build_site(output: Path, choice: Choice) -> Changes:
    """Build it aside and copy it to `output`, which must be new, empty, or an earlier site."""
    if not util.find_spec("jupyterlite_pyodide_kernel"):
        raise TilesError("command.needs_site_extra")
    check_usable(output, choice.folder)
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch)
        _gather_notebooks(project / "files", choice)
        runtime = project / RUNTIME
        runtime.mkdir(parents=True)
        print(say("command.downloading"), flush=True)
        fetch_pyodide(runtime)
        _write_settings(project, packages=add_wheels(runtime))
        print(say("command.building"), flush=True)
        _run_jupyterlite(project)
        built = project / "_output"
        suit_any_server(built / RUNTIME)
        _start_python_through_loader(built / "jupyter-lite.json")
        write_pages(built, project / "files")
        return publish(built, output)


def _gather_notebooks(target: Path, choice: Choice) -> None:
    for name in choice.published:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(students_copy(choice.folder, name, _BROWSER_KERNEL))


def _write_settings(project: Path, packages: list[str]) -> None:
    kernel = {"disablePyPIFallback": True, "loadPyodideOptions": {"packages": packages}}
    settings = {
        "appName": "Momox",
        "litePluginSettings": {_KERNEL_PLUGIN: kernel},
        "exposeAppInBrowser": True,
    }
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
    (project / "jupyter-lite.json").write_text(json.dumps(config))


def _run_jupyterlite(project: Path) -> None:
    build = [sys.executable, "-m", "jupyterlite_core", "build", "--apps=lab", "--no-sourcemaps"]
    # Whatever else is installed here was made for a server, or for another version of JupyterLab.
    extensions = [f"--LiteBuildConfig.federated_extensions={extension_folder(name)}" for name in _EXTENSIONS]
    # JupyterLite would leave out a chosen notebook for a name such as Untitled.
    build.append("--LiteBuildConfig.ignore_contents=^$")
    run_step([*build, *extensions, "--ignore-sys-prefix", "--no-unused-shared-packages"], project)


def _start_python_through_loader(settings: Path) -> None:
    """Point JupyterLite at our loader. Its build writes an address of its own, so this comes after."""
    config = json.loads(settings.read_bytes())
    kernel = config["jupyter-config-data"]["litePluginSettings"][_KERNEL_PLUGIN]
    kernel["pyodideUrl"] = f"./{RUNTIME}/{LOADER}"
    settings.write_text(json.dumps(config, indent=2))
