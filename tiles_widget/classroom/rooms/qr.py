"""A QR code as a picture."""

from functools import lru_cache

from tiles_widget.drawing.svg import Node, el

_QUIET_ZONE = 4  # the white border that a camera needs, in squares


@lru_cache(maxsize=8)
def qr_picture(content: str, label: str) -> Node:
    """Black on white in any theme, since some cameras cannot read it the other way round."""
    import segno  # a browser-only kernel does without

    rows = list(segno.make_qr(content, error="m").matrix_iter(border=_QUIET_ZONE))
    squares = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, is_dark in enumerate(row) if is_dark)
    return el(
        "svg",
        el("rect", width=len(rows), height=len(rows), rx=1, fill="#ffffff"),
        el("path", d="".join(squares), fill="#000000", shape_rendering="crispEdges"),
        viewBox=f"0 0 {len(rows)} {len(rows)}",
        role="img",
        aria_label=label,
    )
