"""A static JupyterLite site that holds everything it needs, so that it makes no outside request."""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
import zipfile
from importlib import metadata, util
from pathlib import Path
from typing import Any

from tiles_widget.support.errors import BadArgument, TilesError
from tiles_widget.text import say

from .doctor import WIDGET_EXTENSIONS, extension_folder
from .notebooks import PACKAGE, copy_notebooks

_LOCK = "pyodide-lock.json"
_PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", _LOCK)
_FOR_THE_KERNEL = ("micropip", "ipython", "jedi")
_NUMPY = "numpy>=2.6.0rc1"  # the first that PyPI has a browser build of
_ONLY_JAVASCRIPT = ("jupyterlab_widgets", "widgetsnbextension")
_EXTENSIONS = (*WIDGET_EXTENSIONS, "@jupyterlite/pyodide-kernel-extension")
_KERNEL_PLUGIN = "@jupyterlite/pyodide-kernel-extension:kernel"
# The package's code, languages and views. Its notebooks reach the site as files of their own.
_PACKAGE_SUFFIXES = (".py", ".toml", ".js", ".css")
_LAST_OUTPUT_LENGTH = 1500


def build_site(output: Path, notebooks: Path | None = None) -> None:
    """Build it aside and copy it to `output`, which must be new, empty, or an earlier site."""
    if not util.find_spec("jupyterlite_pyodide_kernel"):
        raise TilesError("command.needs_site_extra")
    if output.exists() and any(output.iterdir()) and not (output / "jupyter-lite.json").exists():
        raise BadArgument("command.output_in_use", folder=output)
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch)
        copied, _ = copy_notebooks(project / "files", notebooks, for_site=True)
        if not copied:
            raise BadArgument("command.no_notebooks", folder=notebooks)
        runtime = project / "static/pyodide"
        runtime.mkdir(parents=True)
        print(say("command.downloading"), flush=True)
        fetch_pyodide(runtime)
        _write_settings(project, packages=_add_wheels(runtime))
        print(say("command.building"), flush=True)
        _run_jupyterlite(project)
        shutil.copytree(project / "_output", output, dirs_exist_ok=True)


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
    _run([*build, *extensions, "--ignore-sys-prefix", "--no-unused-shared-packages"], project)


def fetch_pyodide(runtime: Path) -> None:
    """Python for the browser: through npm, which knows any proxy, or else from Pyodide's own address."""
    from jupyterlite_pyodide_kernel import constants

    npm = shutil.which("npm")
    if npm:
        _run([npm, "pack", f"pyodide@{constants.PYODIDE_VERSION}"], runtime)
        [archive] = runtime.glob("*.tgz")
        with tarfile.open(archive) as package:
            for name in _PYODIDE_FILES:
                (runtime / name).write_bytes(package.extractfile(f"package/{name}").read())  # type: ignore[union-attr]
        archive.unlink()
        return
    for name in _PYODIDE_FILES:
        with urllib.request.urlopen(f"{constants.PYODIDE_CDN_URL}/{name}", timeout=60) as reply:
            (runtime / name).write_bytes(reply.read())


def _add_wheels(runtime: Path) -> list[str]:
    """Put every package beside Pyodide, and make its lock file list those and no others."""
    lock = json.loads((runtime / _LOCK).read_bytes())
    _download_wheels(runtime, lock)
    _write_own_wheel(runtime)
    packages = {}
    for wheel in sorted(runtime.glob("*.whl")):
        distribution, version, *_ = wheel.name.split("-")
        if distribution in _ONLY_JAVASCRIPT:
            wheel.unlink()
            continue
        name = distribution.lower().replace("_", "-")
        packages[name] = _lock_entry(wheel, name, version)
    (runtime / _LOCK).write_text(json.dumps(lock | {"packages": packages}))
    return list(packages)


def _download_wheels(runtime: Path, lock: dict[str, Any]) -> None:
    wanted = [f"{name}=={lock['packages'][name]['version']}" for name in _FOR_THE_KERNEL]
    # Their JavaScript is taken from this environment, so their Python has to match it.
    wanted += [f"{name}=={metadata.version(name)}" for name in ("anywidget", "ipywidgets")]
    browser = [
        f"--python-version={lock['info']['python']}",
        f"--platform=pyemscripten_{lock['info']['abi_version']}_wasm32",
    ]
    _run([sys.executable, "-m", "pip", "download", "--only-binary=:all:", *browser, *wanted, _NUMPY], runtime)


def _lock_entry(wheel: Path, name: str, version: str) -> dict[str, Any]:
    return {
        "name": name,
        "version": version,
        "file_name": wheel.name,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "depends": [],
        "imports": [],
    }


def _write_own_wheel(folder: Path) -> None:
    """From the files in use, since an installed package has no source tree to build from."""
    version = metadata.version("tiles_widget")
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: tiles_widget\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    target = folder / f"tiles_widget-{version}-py3-none-any.whl"
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as wheel:
        for path in sorted(PACKAGE.rglob("*")):
            if path.suffix in _PACKAGE_SUFFIXES:
                wheel.write(path, path.relative_to(PACKAGE.parent))
        for name, content in about.items():
            wheel.writestr(f"tiles_widget-{version}.dist-info/{name}", content)


def _run(command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last_output = (done.stdout + done.stderr)[-_LAST_OUTPUT_LENGTH:]
        raise TilesError("command.step_failed", step=" ".join(command), output=last_output)
