"""The picture beside a question, and the diagrams in which a student fills in blanks."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tiles_widget.drawing import flowing, pictures
from tiles_widget.drawing.board import stills
from tiles_widget.drawing.board.scene import View
from tiles_widget.drawing.results.blanks import Figure, Name
from tiles_widget.drawing.results.tree import TreeLayout
from tiles_widget.drawing.results.two_way import TableWithBlanks
from tiles_widget.drawing.results.venn import VennWithBlanks
from tiles_widget.drawing.results.workbench import context, sheet_of
from tiles_widget.drawing.sheet import WIDTH, Sheet
from tiles_widget.drawing.svg import MUTED, Node, checked_node, el
from tiles_widget.engine.ring import Board
from tiles_widget.game import Game
from tiles_widget.probability.answers import Answer
from tiles_widget.probability.asking import table
from tiles_widget.probability.draws.bags import Bag
from tiles_widget.probability.working.explanation import Explanation
from tiles_widget.probability.working.tables import Independence, TwoWayTable
from tiles_widget.probability.working.tree import Tree
from tiles_widget.probability.working.venn import Venn
from tiles_widget.support.checks import is_list, listed
from tiles_widget.support.errors import BadArgument, WrongType, shown
from tiles_widget.text import say

from .blanks import letter
from .quiz_answers import folded

MAX_BLANKS = 16
_MOST_FIGURES = 150
_MOST_LISTED = 20
Diagram = Tree | TwoWayTable | Venn


class Picture(NamedTuple):
    """`live` fits any screen. `card` is for paper, and a class's record does not keep it."""

    live: Node
    card: Node | None = None


class Puzzle(NamedTuple):
    """`asked` has a letter in the place of each of `blanks`, and `solved` has them filled in."""

    blanks: list[Figure]
    asked: Picture
    solved: Picture


def checked_picture(thing: object, lang: str) -> Picture:
    contents = getattr(thing, "contents", None) if isinstance(thing, Bag) else None
    if isinstance(thing, Bag) and contents and contents.kind == "table":
        one = thing.draw()
        thing = table(one.row, one.column)
    if isinstance(thing, Diagram):
        return _drawn(thing, {}, lang)
    if isinstance(thing, Answer | Explanation | Independence):
        raise BadArgument("predict.picture_tells")
    if isinstance(thing, Game):  # the odds beside it would answer most questions
        view = View(lang, show_odds=False)
        live, card = (stills.game_picture(thing, view, is_live) for is_live in (True, False))
    elif isinstance(thing, Board):
        live, card = (stills.ring_picture(thing, is_live) for is_live in (True, False))
    elif sheet := sheet_of(thing):
        live, card = sheet.flowing(), sheet.card()
    elif contents:  # it has too many things to draw
        sheet = Sheet()
        sheet.write(contents.text(lang))
        live, card = sheet.flowing(), sheet.card()
    elif drawn := pictures.picture(thing) or pictures.behind_html(thing):
        live, card = _scrolling(drawn), drawn
    else:
        raise WrongType("predict.picture", value=shown(thing))
    try:
        checked_node(live)  # as it will be when a class's record is read
    except ValueError:
        raise WrongType("predict.picture", value=shown(thing)) from None
    return Picture(live, card)


def _scrolling(card: Node) -> Node:
    _tag, about, nodes = card
    drawn = flowing.drawing(nodes, about["width"], about["height"], about["aria-label"])
    return flowing.column(el("div", drawn, class_="tw-scrolls", tabindex=0))


def puzzle(diagram: Diagram, chosen: object, wording: str | None, lang: str) -> Puzzle:
    layout = _layout(diagram, {}, lang)
    figures = layout.figures()
    names = layout.usual_blanks() if chosen is None else _chosen(chosen, list(figures))
    if not 1 <= len(names) <= MAX_BLANKS:
        raise BadArgument("predict.blanks_count", count=len(names), most=MAX_BLANKS)
    blanks = {name: figure for name, figure in figures.items() if name in names}
    letters = {name: letter(place) for place, name in enumerate(blanks)}
    # Wording with figures in it tells its own story, and how draws are made may be the step that is tested.
    is_told = any(map(str.isdigit, wording or ""))
    needs_no_story = isinstance(layout, TableWithBlanks) and layout.can_be_completed(names)
    story = "" if is_told or needs_no_story else _assumptions(diagram, lang)
    solved = _drawn(diagram, {name: figure.written for name, figure in blanks.items()}, lang)
    return Puzzle(list(blanks.values()), _drawn(diagram, letters, lang, story), solved)


def _chosen(chosen: Any, names: list[Name]) -> list[Name]:
    if isinstance(chosen, str) and chosen == "all":
        return names
    known = {folded(", ".join(name)): name for name in names}
    found = []
    for each in listed("blanks", chosen, 1, MAX_BLANKS) if is_list(chosen) else [chosen]:
        parts = each if is_list(each) else str(each).split(",")
        name = known.get(folded(str(each))) or known.get(
            folded(", ".join(str(part).strip() for part in parts))
        )
        if name is None:
            offered = [f'"{", ".join(name)}"' for name in names[:_MOST_LISTED]]
            raise BadArgument("predict.no_such_blank", value=shown(each), names="; ".join(offered))
        found.append(name)
    return found


def _layout(
    diagram: Diagram, blanks: Mapping[Name, str], lang: str
) -> TreeLayout | TableWithBlanks | VennWithBlanks:
    """None of these has an answer on it."""
    if isinstance(diagram, Venn):
        return VennWithBlanks(diagram, blanks, lang)
    if isinstance(diagram, Tree):
        return TreeLayout(diagram, blanks=blanks)
    if len(diagram.rows) * len(diagram.columns) > _MOST_FIGURES:
        raise BadArgument("predict.table_too_large", most=_MOST_FIGURES)
    return TableWithBlanks(diagram, blanks)


def _assumptions(diagram: Diagram, lang: str) -> str:
    if isinstance(diagram, Venn):
        return context(diagram.setting, lang, *diagram.events)
    if isinstance(diagram, Tree):
        return context(diagram.setting, lang, diagram.question.quantity, *diagram.shown)
    return context(diagram.setting, lang, diagram.rows.quantity, diagram.columns.quantity)


def _drawn(diagram: Diagram, blanks: Mapping[Name, str], lang: str, story: str = "") -> Picture:
    layout = _layout(diagram, blanks, lang)
    sheet = Sheet(max(WIDTH, layout.width), WIDTH)
    sheet.write(story, 15, MUTED)
    # The labels of a table of counts speak for themselves.
    if isinstance(diagram, TwoWayTable) and {diagram.rows.quantity.op, diagram.columns.quantity.op} != {
        "part"
    }:
        sheet.write(say("ask.rows", lang, first=diagram.rows.quantity, second=diagram.columns.quantity), 15)
    # A tree draws some conditions as branches, and its chances do not assume those.
    if diagram.setting.conditions and not (isinstance(diagram, Tree) and diagram.shown):
        sheet.write(say("ask.also_known", lang, known=diagram.setting.known(lang)), 15)
    layout.place_on(sheet)
    return Picture(sheet.flowing(), sheet.card())
