"""A picture as a file, for a handout or a slide."""

import os
import struct
import sys
import zlib
from pathlib import Path
from typing import Any

from tiles_widget.support.errors import BadArgument, WrongType, shown
from tiles_widget.support.files import checked_path, write_whole

from . import pictures
from .raster import png
from .svg import in_light_colours, markup

_KINDS = ("svg", "png")
_PNG_ENDING = 12  # the bytes of its last chunk


class NoFolder(BadArgument, FileNotFoundError):
    """The folder in a file's name is not there."""


def export(picture: Any, path: str | os.PathLike[str]) -> Path:
    """Write a board, tree, table or chart as a file for a handout or a slide, in light colours.

    Args:
        picture: Anything that shows as a figure: a game or its board, rules, an answer, a tree, a table, an
            experiment, a simulation or its plot, a solution. A widget gives away no more than it shows.
        path: The name of the file. One that ends in ".svg" stays sharp at any size. One that ends in ".png"
            opens in any program, and is at least 1,920 pixels wide. It replaces only an earlier export.

    Returns:
        The file that was written.

    Example:
        >>> tw.export(tw.Game(), "board.svg").name
        'board.svg'
        >>> tree = tw.Game().belief().tree(tw.moves(2).all_yellow)
        >>> tw.export(tree, "tree.png").name
        'tree.png'
    """
    if isinstance(picture, str | os.PathLike) and not isinstance(path, str | os.PathLike):
        raise WrongType("figures.swapped")
    target = checked_path(path)
    kind = target.suffix.lower().removeprefix(".")
    if kind not in _KINDS:
        raise BadArgument("figures.ending", name=shown(target.name))
    if not target.parent.is_dir():
        raise NoFolder("figures.no_folder", folder=str(target.parent.absolute()))
    if target.is_dir():
        raise BadArgument("figures.is_folder", name=target.name)
    content = _content(picture, kind)
    write_whole(target, _signed(content, kind), replaces=lambda old: old == content or _is_signed(old, kind))
    return target


def _signed(content: bytes, kind: str) -> bytes:
    """The picture with its checksum inside, by which a later export knows it as ours and unedited."""
    words = f"tiles_widget {zlib.crc32(content):08x}".encode()
    if kind == "svg":
        return content + b"<!--%b-->" % words
    chunk = b"tEXtSoftware\0" + words
    text = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return content[:-_PNG_ENDING] + text + content[-_PNG_ENDING:]


def _is_signed(file: bytes, kind: str) -> bool:
    end = len(file) - (_PNG_ENDING if kind == "png" else 0)
    content = file[: end - len(_signed(b"", kind))] + file[end:]
    return _signed(content, kind) == file


def _content(thing: Any, kind: str) -> bytes:
    figures = sys.modules.get("matplotlib.figure")  # whoever has a plot has loaded it
    if figures and isinstance(thing, figures.Figure):
        from .results.plots import file_of

        return file_of(thing, kind)
    drawn = pictures.picture(thing) or pictures.behind_html(thing)
    if drawn is None:
        raise WrongType("figures.no_picture", value=shown(thing))
    plain = in_light_colours(drawn)
    return png(plain) if kind == "png" else markup(plain).encode()
