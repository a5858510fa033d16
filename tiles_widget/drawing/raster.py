"""A picture as a PNG file."""

from importlib.resources import files

from tiles_widget.support.errors import TilesError
from tiles_widget.support.notebook import installed

from .svg import Node, markup

_SLIDE_WIDTH, _LEAST_ZOOM = 1920, 2
# Text is laid out for this font, which has every sign that we write. Matplotlib carries it to any system.
_FONT, _FONT_FILES = "DejaVu Sans", ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf")


def zoom_for(width: float) -> float:
    """How much to enlarge a figure, so that it is sharp across a whole slide."""
    return max(_SLIDE_WIDTH / width, _LEAST_ZOOM)


def png(picture: Node) -> bytes:
    """`picture` is a `card` in plain colours."""
    if not (installed("resvg_py") and installed("matplotlib")):
        raise TilesError("figures.no_png")
    from resvg_py import svg_to_bytes

    _tag, attributes, _children = picture
    fonts = files("matplotlib").joinpath("mpl-data", "fonts", "ttf")
    return svg_to_bytes(
        markup(_in_our_font(picture)),
        background="white",
        zoom=zoom_for(attributes["width"]),
        font_files=[str(fonts.joinpath(name)) for name in _FONT_FILES],
    )


def _in_our_font(node: Node) -> Node:
    tag, attributes, children = node
    if "font-family" in attributes:
        attributes = {**attributes, "font-family": _FONT}
    return [tag, attributes, [child if isinstance(child, str) else _in_our_font(child) for child in children]]
