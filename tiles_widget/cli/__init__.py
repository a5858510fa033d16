"""The `tiles-widget` command."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from tiles_widget.support.errors import TilesError
from tiles_widget.support.languages import set_language
from tiles_widget.text import say

from .notebooks import copy_notebooks


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    language = argparse.ArgumentParser("tiles-widget", add_help=False, allow_abbrev=False)
    language.add_argument("--lang", default="en", help="en, pt-BR")
    try:
        chosen, arguments = language.parse_known_args(arguments)
        set_language(chosen.lang)
        name = arguments.pop(0) if arguments and not arguments[0].startswith("-") else "lab"
        if name not in _COMMANDS:
            sys.exit(say("command.unknown", value=repr(name)))
        program = "tiles-widget" if name == "lab" else f"tiles-widget {name}"
        parser = argparse.ArgumentParser(
            program, None, say(f"command.{name}"), parents=[language], allow_abbrev=False
        )
        _COMMANDS[name](parser, arguments)
    except TilesError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(say("command.os_error", cause=error))


def _lab(parser: argparse.ArgumentParser, arguments: list[str]) -> None:
    parser.add_argument("--folder", type=_path, default="my-notebooks", help=say("command.folder"))
    parser.add_argument("--copy-only", action="store_true", help=say("command.copy_only"))
    options, for_jupyter = parser.parse_known_args(arguments)
    copied, kept = copy_notebooks(options.folder)
    print(say("command.copied", folder=options.folder, copied=copied, kept=kept), flush=True)
    if options.copy_only:
        return
    from jupyterlab.labapp import LabApp

    # In a container there is often no other user. The server still asks for its token.
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in for_jupyter:
        for_jupyter.append("--allow-root")
    first_page = f"--LabApp.default_url=/lab/tree/{say('command.first_notebook')}"
    LabApp.launch_instance([f"--ServerApp.root_dir={options.folder}", first_page, *for_jupyter])


def _doctor(parser: argparse.ArgumentParser, arguments: list[str]) -> None:
    from .doctor import findings

    parser.parse_args(arguments)
    problems = 0
    for healthy, finding in findings():
        print(f"{say('doctor.ok' if healthy else 'doctor.problem'):9}{finding}", flush=True)
        problems += not healthy
    print("\n" + say("doctor.problems" if problems else "doctor.healthy", count=problems))
    sys.exit(bool(problems))


def _site(parser: argparse.ArgumentParser, arguments: list[str]) -> None:
    from .site import build_site

    parser.add_argument("output", type=_path, nargs="?", default="site", help=say("command.output"))
    parser.add_argument("--folder", type=_path, help=say("command.site_folder"))
    options = parser.parse_args(arguments)
    build_site(options.output, options.folder)
    print(say("command.built", folder=options.output, page=say("command.first_notebook")))


def _path(written: str) -> Path:
    return Path(written).expanduser().resolve()


_COMMANDS = {"lab": _lab, "doctor": _doctor, "site": _site}
