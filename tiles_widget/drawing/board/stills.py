"""Pictures that need no widget and no kernel. With `live`, each is for a live view and fits any width."""

from dataclasses import replace

from tiles_widget.drawing.flowing import column, paragraph
from tiles_widget.drawing.svg import ACCENT, INK, MUTED, Node, card, text, wrap
from tiles_widget.engine.ring import Board
from tiles_widget.engine.rules import OPTIONS, Rules
from tiles_widget.engine.state import PublicState, opening
from tiles_widget.game.game import Game
from tiles_widget.game.seats import names_of
from tiles_widget.support.errors import as_typed
from tiles_widget.text import say

from . import flowing, layout, odds, pieces, players, story
from .pieces import placed
from .scene import View, is_veiled, last_step_told
from .tabletop import ring, tabletop

_MARGIN = 16
_TABLETOP_SIZE = 420
_SIDE_WIDTH = odds.GRID_WIDTH
_WIDTH = _TABLETOP_SIZE + _SIDE_WIDTH + 3 * _MARGIN


def state_picture(state: PublicState, live: bool = False) -> Node:
    names = names_of((None,) * state.players, None)
    heading = story.prompt(state, names, None)
    if live:
        lines = [flowing.player_line(each) for each in players.player_cards(state, names, None)]
        return flowing.beside(tabletop(state, None), heading, lines)
    rows = players.player_rows(state, names, None, _SIDE_WIDTH)
    return _beside(tabletop(state, None), heading, rows, players.ROW_HEIGHT * len(rows))


def game_picture(game: Game, view: View, live: bool = False) -> Node:
    """What the board shows, but never the X-ray: this picture is saved with the notebook."""
    view = replace(view, xray=False)
    lang = view.lang
    with game.lock:
        state = game.state.public
        veiled = is_veiled(game, view)
        said = last_step_told(game, view)
        step = say("board.step", lang, step=game.step, last=game.last_step)
        belief = game.belief(view.memory) if view.show_odds else None
    names = names_of(game.players, lang)
    heading = f"{step}. {said} {story.prompt(state, names, lang)}"
    table = odds.grid(belief, lang, view.as_percent) if belief else None
    if live:
        lines = [flowing.player_line(each) for each in players.player_cards(state, names, lang)]
        lines += flowing.odds_table(table) if table else []
        return flowing.beside(tabletop(state, lang, veiled=veiled), heading, lines)
    side = players.player_rows(state, names, lang, _SIDE_WIDTH)
    height: float = players.ROW_HEIGHT * len(names)
    if table:
        grid, grid_height = odds.grid_nodes(table)
        side.append(placed(0, height + 6, *grid))
        height += 6 + grid_height
    return _beside(tabletop(state, lang, veiled=veiled), heading, side, height)


def rules_picture(rules: Rules, lang: str | None = None, live: bool = False) -> Node:
    heading = say("rules.changed" if rules.changes else "rules.unchanged", lang, count=len(rules.changes))
    changes = _changed_options(rules, lang)
    if live:
        tiles = flowing.with_icons(*(pieces.icon(pieces.tile(number), str(number)) for number in rules.tiles))
        said = [paragraph(words, 16, ink) for words, ink in changes if words]
        return flowing.beside(tabletop(opening(rules, 2), lang), heading, [tiles, *said])
    side = []
    for index, number in enumerate(rules.tiles):
        side.append(placed(22 + 50 * index, 22, pieces.tile(number), scale=0.44))
    lines = [(line, ink) for words, ink in changes for line in wrap(words, 16, _SIDE_WIDTH) or [""]]
    for row, (line, ink) in enumerate(lines):
        if line:
            side.append(text(0, 76 + 21 * row, line, 16, ink, "start"))
    picture = _beside(tabletop(opening(rules, 2), lang), heading, side, 60 + 21 * len(lines))
    _tag, attributes, _children = picture
    attributes["aria-label"] += f" {rules!r}"
    return picture


def _changed_options(rules: Rules, lang: str | None) -> list[tuple[str, str]]:
    """Texts with their colours. A blank one follows each option."""
    lines = []
    for name, value in rules.changes.items():
        option = OPTIONS[name]
        meaning = say("rules.default", lang, meaning=option.label(lang), default=repr(option.default))
        lines += [(f"{name} = {as_typed(value)}", ACCENT), (meaning, MUTED), ("", MUTED)]
    return lines


def ring_picture(board: Board, live: bool = False) -> Node:
    boxes = layout.spaces(board.length)
    chips = []
    for digit, space in board.chip_spaces(0).items():
        [spot] = layout.packed(boxes[space], 1)
        chips.append(placed(spot.x, spot.y, pieces.chip(0, digit), scale=spot.size / 110))
    if live:
        return column(flowing.table_picture([ring(board, 1), *chips], repr(board)))
    picture = placed(0, 0, ring(board, 1), *chips, scale=_TABLETOP_SIZE / layout.SIZE)
    return card(_TABLETOP_SIZE, _TABLETOP_SIZE, repr(board), [picture])


def _beside(drawn_tabletop: Node, heading: str, side: list[Node], side_height: float) -> Node:
    """A card with a heading, and under it the tabletop on the left and `side` on the right."""
    nodes = []
    for row, line in enumerate(wrap(heading, 17, _WIDTH - 2 * _MARGIN)):
        nodes.append(text(_MARGIN, _MARGIN + 10 + 24 * row, line, 17, INK, "start"))
    top = _MARGIN + 24 * len(nodes) + 8
    _tag, attributes, _children = drawn_tabletop
    attributes |= {"x": _MARGIN, "y": top, "width": _TABLETOP_SIZE, "height": _TABLETOP_SIZE}
    nodes += [drawn_tabletop, placed(_TABLETOP_SIZE + 2 * _MARGIN, top, *side)]
    return card(_WIDTH, top + max(_TABLETOP_SIZE, side_height) + _MARGIN, heading, nodes)
