"""The pictures in `stills.py`, for a live view: what is beside the table goes under it on a phone."""

from tiles_widget.drawing import flowing
from tiles_widget.drawing.svg import ACCENT, FONT, MUTED, PAPER, Node, el

from . import layout
from .scene_types import OddsCell, OddsTable, PlayerCard


def table_picture(nodes: list[Node], spoken: str) -> Node:
    """The tabletop, or anything else that is drawn in its square."""
    view = f"0 0 {layout.SIZE} {layout.SIZE}"
    picture = el("svg", *nodes, viewBox=view, font_family=FONT, role="img", aria_label=spoken)
    return el("div", picture, class_="tw-sheet-board")


def beside(tabletop: Node, heading: str, side: list[Node]) -> Node:
    _tag, attributes, nodes = tabletop
    both = table_picture(nodes, attributes["aria-label"]), flowing.column(*side)
    return flowing.column(flowing.paragraph(heading), el("div", *both, class_="tw-sheet-beside"))


def with_icons(*parts: Node | str | None) -> Node:
    return el("p", *parts, class_="tw-sheet-icons")


def player_line(card: PlayerCard) -> Node:
    return with_icons(card["icon"], el("b", card["name"]), *card["columns"], card["tally"])


def odds_table(table: OddsTable) -> list[Node]:
    rows = [(row["slot"], [_cell(cell) for cell in row["cells"]]) for row in table["rows"]]
    return [
        flowing.paragraph(table["title"], bold=True),
        flowing.paragraph(table["count"], 16, ACCENT, bold=True),
        flowing.table(["", *table["numbers"]], rows, table["characters"] + len(table["numbers"]) + 2),
        flowing.paragraph(table["evidence"], 15, MUTED),
    ]


def _cell(cell: OddsCell) -> Node:
    shade = cell["shade"]
    styles = {0.0: f"color:{MUTED}", 1.0: f"color:{PAPER};--shade:100%"}
    return el("td", cell["text"], style=styles.get(shade, f"--shade:{shade / 2:.0%}"))
