"""Read the command line, and run `tiles-widget` or one of its commands."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from tiles_widget.classroom.classes import moving
from tiles_widget.classroom.classes.folder import ClassFolder
from tiles_widget.classroom.lessons.choice import LIST, Choice, choose
from tiles_widget.classroom.lessons.copies import copies, copy_notebooks
from tiles_widget.classroom.lessons.handout import write_handout
from tiles_widget.classroom.lessons.notebooks import fingerprint, is_unedited
from tiles_widget.classroom.site.building import build_site
from tiles_widget.support.errors import TilesError
from tiles_widget.support.files import checked_path
from tiles_widget.support.languages import set_language
from tiles_widget.text import LANGUAGES, say
from tiles_widget.text.catalogue import ENGLISH

from .doctor import findings
from .launcher import start_jupyterlab

_PROGRAM = "tiles-widget"
_DEFAULT_COMMAND = "lab"


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command. A failure that the user can mend ends in one sentence, with no traceback."""
    try:
        _run(sys.argv[1:] if arguments is None else arguments)
    except TilesError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(say("command.os_error", cause=error))


def _run(arguments: Sequence[str]) -> None:
    # The language is read first, since the help is written in it.
    language = argparse.ArgumentParser(prog=_PROGRAM, add_help=False, allow_abbrev=False)
    language.add_argument("--lang", default=ENGLISH, help=", ".join(LANGUAGES))
    chosen, rest = language.parse_known_args(arguments)
    set_language(chosen.lang)

    names_a_command = bool(rest) and not rest[0].startswith("-")
    name = rest.pop(0) if names_a_command else _DEFAULT_COMMAND
    if name not in _COMMANDS:
        sys.exit(say("command.unknown", value=repr(name)))
    parser = argparse.ArgumentParser(
        prog=_PROGRAM if name == _DEFAULT_COMMAND else f"{_PROGRAM} {name}",
        description=say(f"command.{name}"),
        parents=[language],
        allow_abbrev=False,
    )
    _COMMANDS[name](parser, rest)


def _lab(parser: argparse.ArgumentParser, arguments: list[str]) -> None:
    parser.add_argument("--folder", type=_path, default="my-notebooks", help=say("command.folder"))
    parser.add_argument("--copy-only", action="store_true", help=say("command.copy_only"))
    options, for_jupyter = parser.parse_known_args(arguments)
    _prepare(options.folder)
    if not options.copy_only:
        start_jupyterlab(options.folder, say("command.first_notebook"), for_jupyter)


def _teach(parser: argparse.ArgumentParser, arguments: list[str]) -> None:
    parser.add_argument("--folder", type=_path, default="my-notebooks", help=say("command.folder"))
    parser.add_argument("--host", help=say("command.host"))
    options, for_jupyter = parser.parse_known_args(arguments)
    _prepare(options.folder)
    desk = say("command.desk_notebook")
    if not is_unedited(options.folder / desk, [fingerprint(copies()[desk])]):
        print(say("command.desk_edited", name=desk), flush=True)
    if options.host is not None:
        os.environ["TILES_WIDGET_HOST"] = options.host  # the kernels inherit it, and `tw.teach` reads it
    start_jupyterlab(options.folder, desk, for_jupyter)


def _prepare(folder: Path) -> None:
    copied, kept = copy_notebooks(folder)
    print(say("command.copied", folder=folder, copied=copied, kept=kept), flush=True)
    for old in sorted(folder.rglob(moving.OLD_FOLDER)):
        for notice in moving.take_in_old_records(ClassFolder(), old.parent):
            print(notice.text(), flush=True)


def _doctor(parser: argparse.ArgumentParser, arguments: list[str]) -> None:
    parser.parse_args(arguments)
    problems = 0
    for finding in findings():
        verdict = say("doctor.ok" if finding.healthy else "doctor.problem")
        print(f"{verdict:9}{finding.text}", flush=True)
        if not finding.healthy:
            problems += 1
    print("\n" + say("doctor.problems" if problems else "doctor.healthy", count=problems))
    sys.exit(1 if problems else 0)


def _site(parser: argparse.ArgumentParser, arguments: list[str]) -> None:
    parser.add_argument("output", type=_path, nargs="?", default="site", help=say("command.output"))
    parser.add_argument("--folder", type=_path, help=say("command.site_folder"))
    options = parser.parse_args(arguments)
    choice = _chosen(options.folder, options.output)
    changes = build_site(options.output, choice)
    _print_list("command.published", choice.published)
    _print_list("command.withdrawn", changes.withdrawn)
    _print_list("command.also_there", changes.not_ours)
    _print_left_out(choice)
    print(say("command.built", folder=options.output))


def _handout(parser: argparse.ArgumentParser, arguments: list[str]) -> None:
    parser.add_argument(
        "output", type=_path, nargs="?", default="lessons.zip", help=say("command.handout_file")
    )
    parser.add_argument("--folder", type=_path, help=say("command.site_folder"))
    options = parser.parse_args(arguments)
    choice = _chosen(options.folder, options.output)
    write_handout(options.output, choice)
    _print_list("command.handed_out", choice.published)
    _print_left_out(choice)
    print(say("command.handout_written", path=options.output))


def _chosen(folder: Path | None, output: Path) -> Choice:
    choice = choose(folder, output)
    if not choice.published:
        _print_list("command.left_out", choice.left_out)
        sys.exit(f"{say('command.nothing_chosen')} {_advice(choice)}")
    return choice


def _advice(choice: Choice) -> str:
    return say("command.how_to_add" if choice.listed else "command.how_to_choose", list=choice.folder / LIST)


def _print_left_out(choice: Choice) -> None:
    if choice.left_out:
        _print_list("command.left_out", choice.left_out)
        print(_advice(choice))


def _print_list(heading: str, names: list[str]) -> None:
    if names:
        print(say(heading), *names, sep="\n  ", end="\n\n", flush=True)


def _path(written: str) -> Path:
    return checked_path(written).resolve()


_COMMANDS = {"lab": _lab, "teach": _teach, "doctor": _doctor, "site": _site, "handout": _handout}
