"""A picture as a file, for a handout or a slide."""

import os
from pathlib import Path
from typing import Any

from tiles_widget.support.errors import BadArgument, WrongType, shown
from tiles_widget.support.files import checked_path, write_whole

from . import pictures
from .svg import in_light_colours, markup


def export(picture: Any, path: str | os.PathLike[str]) -> Path:
    """Write a picture as an SVG file, which stays sharp at any size in a handout or a slide.

    Args:
        picture: A game, a position's state, rules, a ring, or a belief with its answers, trees and tables.
        path: The name of the file. It must end in ".svg".

    Returns:
        The file that was written.

    Example:
        >>> tw.export(tw.Game(), "board.svg").name
        'board.svg'
    """
    target = checked_path(path)
    if target.suffix.lower() != ".svg":
        raise BadArgument("files.not_svg", name=target.name)
    drawn = pictures.picture(picture)
    if drawn is None:
        raise WrongType("files.no_picture", value=shown(picture))
    write_whole(target, markup(in_light_colours(drawn)).encode())
    return target
