"""The `tiles-widget` command."""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from .errors import TilesError
from .saving import write_whole
from .text import say, set_language


def main(arguments: Sequence[str] | None = None) -> None:
    language = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    language.add_argument("--lang", default="en", help=say("command.lang"))
    try:
        set_language(language.parse_known_args(arguments)[0].lang)
        _run(language, arguments)
    except TilesError as error:
        sys.exit(str(error))


def _run(language: argparse.ArgumentParser, arguments: Sequence[str] | None) -> None:
    parser = argparse.ArgumentParser(
        "tiles-widget", description=say("command.about"), parents=[language], allow_abbrev=False
    )
    parser.add_argument("--folder", type=Path, default=Path("my-notebooks"), help=say("command.folder"))
    parser.add_argument("--copy-only", action="store_true", help=say("command.copy_only"))
    options, for_jupyter = parser.parse_known_args(arguments)
    if for_jupyter and not for_jupyter[0].startswith("-"):
        parser.error(say("command.unknown", value=repr(for_jupyter[0])))
    folder = options.folder.expanduser().resolve()
    try:
        copied, kept = copy_notebooks(folder)
    except OSError as error:
        sys.exit(say("command.cannot_copy", folder=folder, cause=error.strerror))
    print(say("command.copied", folder=folder, copied=copied, kept=kept), flush=True)
    if not options.copy_only:
        _open_lab(folder, for_jupyter)


def copy_notebooks(folder: Path) -> tuple[int, int]:
    """Add the notebooks that `folder` lacks. Returns how many were copied, and how many were there."""
    package = Path(__file__).parent
    # A wheel carries them inside the package; a checkout has them beside it.
    source = next(path for path in (package / "notebooks", package.parent / "notebooks") if path.is_dir())
    names = [path.relative_to(source) for path in sorted(source.rglob("*.ipynb"))]
    names = [name for name in names if ".ipynb_checkpoints" not in name.parts]
    missing = [name for name in names if not os.path.lexists(folder / name)]
    for name in missing:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_whole(folder / name, _without_outputs(source / name))
    return len(missing), len(names) - len(missing)


def _without_outputs(path: Path) -> bytes:
    """The stored outputs are there for the tests. In class they would give the answers away."""
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode() + b"\n"


def _open_lab(folder: Path, for_jupyter: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    # In a container there is often no other user. The server still asks for its token.
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in for_jupyter
    start = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{say('command.first_notebook')}",
    ]
    LabApp.launch_instance([*start, *(["--allow-root"] if as_root else []), *for_jupyter])
