"""Python for the browser: Pyodide, and the packages that the site puts beside it."""

import gzip
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tarfile
import urllib.request
import zipfile
from importlib import metadata
from pathlib import Path
from typing import Any

from tiles_widget.classroom.lessons.notebooks import PACKAGE
from tiles_widget.support.errors import TilesError

from .scene import Download, Downloads

RUNTIME = "static/pyodide"
LOADER = "loader.js"
_LOCK = "pyodide-lock.json"
_MODULES = ("pyodide.mjs", "pyodide.asm.mjs")
_INTERPRETER, _LIBRARY = "pyodide.asm.wasm", "python_stdlib.zip"
_PYODIDE_FILES = (*_MODULES, _INTERPRETER, _LIBRARY, _LOCK)
_FOR_THE_KERNEL = ("micropip", "ipython", "jedi")
_NUMPY = "numpy==2.6.0rc1"  # the first that PyPI has a browser build of
# In this environment's versions, which made the widgets' JavaScript and the mathematics of the pages.
_AS_INSTALLED = ("anywidget", "charset-normalizer", "ipywidgets", "latex2mathml", "markdown-it-py")
_ONLY_JAVASCRIPT = ("jupyterlab_widgets", "widgetsnbextension")
_ONLY_FOR_THE_NOTEBOOK = ("micropip", "jedi", "parso", "pexpect", "ptyprocess")
_ON_FIRST_USE = ("numpy",)
_LANGUAGES_AND_VIEWS = ("text/*.toml", "static/*.js", "static/*.css")
# A docstring's example may well be the question of a lesson, with its answer.
_EXAMPLE = re.compile(r'\n\n +Example:\n +>>>.*?(?=\n *""")', re.S)
_LAST_OUTPUT_LENGTH = 1500


def fetch_pyodide(runtime: Path) -> None:
    """Download Pyodide: through npm, which knows any proxy, or else from its own address."""
    from jupyterlite_pyodide_kernel import constants

    npm = shutil.which("npm")
    if npm:
        run_step([npm, "pack", f"pyodide@{constants.PYODIDE_VERSION}"], runtime)
        [archive] = runtime.glob("*.tgz")
        with tarfile.open(archive) as package:
            for name in _PYODIDE_FILES:
                (runtime / name).write_bytes(package.extractfile(f"package/{name}").read())  # type: ignore[union-attr]
        archive.unlink()
        return
    for name in _PYODIDE_FILES:
        with urllib.request.urlopen(f"{constants.PYODIDE_CDN_URL}/{name}", timeout=60) as reply:
            (runtime / name).write_bytes(reply.read())


def add_wheels(runtime: Path) -> list[str]:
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
        if distribution == "numpy":
            _drop_tests(wheel)
        name = distribution.lower().replace("_", "-")
        packages[name] = _lock_entry(wheel, name, version)
    (runtime / _LOCK).write_text(json.dumps(lock | {"packages": packages}))
    return list(packages)


def _download_wheels(runtime: Path, lock: dict[str, Any]) -> None:
    wanted = [f"{name}=={lock['packages'][name]['version']}" for name in _FOR_THE_KERNEL]
    wanted += [f"{name}=={metadata.version(name)}" for name in _AS_INSTALLED]
    browser = [
        f"--python-version={lock['info']['python']}",
        f"--platform=pyemscripten_{lock['info']['abi_version']}_wasm32",
    ]
    run_step(
        [sys.executable, "-m", "pip", "download", "--only-binary=:all:", *browser, *wanted, _NUMPY], runtime
    )


def _drop_tests(wheel: Path) -> None:
    """A package's own tests are megabytes that no lesson runs."""
    with zipfile.ZipFile(wheel) as whole:
        kept = [(entry, whole.read(entry)) for entry in whole.infolist() if "/tests/" not in entry.filename]
    with zipfile.ZipFile(wheel, "w") as trimmed:
        for entry, content in kept:
            trimmed.writestr(entry, content)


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
    """Make this package's wheel from the files in use, since an installed one has no source tree."""
    version = metadata.version("tiles_widget")
    about = {
        "METADATA": f"Metadata-Version: 2.1\nName: tiles_widget\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "RECORD": "",
    }
    data = [path for pattern in _LANGUAGES_AND_VIEWS for path in PACKAGE.glob(pattern)]
    target = folder / f"tiles_widget-{version}-py3-none-any.whl"
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as wheel:
        for path in sorted(_modules(PACKAGE) + data):
            entry = zipfile.ZipInfo.from_file(path, path.relative_to(PACKAGE.parent))
            content = path.read_text(encoding="utf-8")
            wheel.writestr(entry, _EXAMPLE.sub("", content), zipfile.ZIP_DEFLATED)
        for name, content in about.items():
            wheel.writestr(f"tiles_widget-{version}.dist-info/{name}", content)


def _modules(package: Path) -> list[Path]:
    """Its code and that of its subpackages, so not the lessons, nor whatever was saved beside them."""
    inner = [path for marker in package.glob("*/__init__.py") for path in _modules(marker.parent)]
    return [*package.glob("*.py"), *inner]


def suit_any_server(runtime: Path) -> None:
    """Many servers have no type for .mjs, so that a browser will not run it, and many compress nothing."""
    for name in _MODULES:
        (runtime / name).rename((runtime / name).with_suffix(".js"))
    shutil.copyfile(PACKAGE / "static/site-loader.js", runtime / LOADER)
    packed = gzip.compress((runtime / _INTERPRETER).read_bytes(), mtime=0)
    (runtime / f"{_INTERPRETER}.gz").write_bytes(packed)


def lesson_downloads(runtime: Path) -> Downloads:
    """What a lesson's page takes from this folder."""
    wheels = {path.name.split("-")[0]: path for path in sorted(runtime.glob("*.whl"))}
    left_out = (*_ONLY_FOR_THE_NOTEBOOK, *_ON_FIRST_USE)
    return {
        "interpreter": _download(runtime / f"{_INTERPRETER}.gz"),
        "library": _download(runtime / _LIBRARY),
        "wheels": [_download(path) for name, path in wheels.items() if name not in left_out],
        "onFirstUse": {name: _download(wheels[name]) for name in _ON_FIRST_USE},
    }


def _download(path: Path) -> Download:
    return {"address": versioned(path), "size": path.stat().st_size}


def versioned(path: Path) -> str:
    """A file's name with a mark of its content, so that no browser keeps that of an earlier build."""
    return f"{path.name}?v={hashlib.sha256(path.read_bytes()).hexdigest()[:8]}"


def run_step(command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last_output = (done.stdout + done.stderr)[-_LAST_OUTPUT_LENGTH:]
        raise TilesError("command.step_failed", step=" ".join(command), output=last_output)
