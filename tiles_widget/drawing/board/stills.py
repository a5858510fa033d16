"""Pictures that need no widget and no kernel."""

from tiles_widget.drawing.svg import ACCENT, INK, MUTED, PANEL, Node, card, el, image, text, text_width, wrap
from tiles_widget.engine.ring import Board
from tiles_widget.engine.rules import OPTIONS, Rules
from tiles_widget.engine.state import PublicState, opening
from tiles_widget.game.game import Game
from tiles_widget.game.seats import names_of
from tiles_widget.support.errors import as_typed
from tiles_widget.text import say

from . import layout, odds, pieces, story
from .pieces import placed
from .scene import View, is_veiled
from .tabletop import ring, table

_MARGIN = 16
_TABLE = 420
_SIDE = odds.GRID_WIDTH
_WIDTH = _TABLE + _SIDE + 3 * _MARGIN


def state_image(state: PublicState) -> str:
    names = names_of((None,) * state.players, None)
    return image(_beside(table(state, None), story.prompt(state, names, None), *_players(state, names, None)))


def game_image(game: Game, lang: str | None) -> str:
    return image(game_picture(game, View(lang)))


def game_picture(game: Game, view: View) -> Node:
    """What the board shows, but never the X-ray: this picture is saved with the notebook."""
    view = View(view.lang, view.show_odds, view.memory, view.as_percent)
    with game.lock:
        lang, state, veiled = view.lang, game.state.public, is_veiled(game, view)
        names = names_of(game.players, lang)
        said = say("board.did_veiled", lang) if veiled else story.happened(game, game.step, lang)
        step = say("board.step", lang, step=game.step, last=game.last_step)
        belief = game.belief(view.memory) if view.show_odds else None
    side, height = _players(state, names, lang)
    if belief:
        grid, grid_height = odds.grid_nodes(odds.grid(belief, lang, view.as_percent))
        side, height = [*side, placed(0, height + 6, *grid)], height + 6 + grid_height
    heading = f"{step}. {said} {story.prompt(state, names, lang)}"
    return _beside(table(state, lang, veiled=veiled), heading, side, height)


def rules_image(rules: Rules, lang: str | None = None) -> str:
    changes = rules.changes
    lines: list[tuple[str, str]] = []
    for name, value in changes.items():
        option = OPTIONS[name]
        lines += [(line, ACCENT) for line in wrap(f"{name} = {as_typed(value)}", 16, _SIDE)]
        meaning = say("rules.default", lang, meaning=option.label(lang), default=repr(option.default))
        lines += [(line, MUTED) for line in [*wrap(meaning, 16, _SIDE), ""]]
    tiles = [placed(22 + 50 * index, 22, pieces.tile(n), scale=0.44) for index, n in enumerate(rules.tiles)]
    words = [text(0, 76 + 21 * row, line, 16, ink, "start") for row, (line, ink) in enumerate(lines) if line]
    heading = say("rules.changed", lang, count=len(changes)) if changes else say("rules.unchanged", lang)
    picture = _beside(table(opening(rules, 2), lang), heading, tiles + words, 60 + 21 * len(lines))
    picture[1]["aria-label"] += f" {rules!r}"
    return image(picture)


def board_image(board: Board) -> str:
    boxes = layout.spaces(board.length)
    spots = {digit: layout.packed(boxes[space], 1)[0] for digit, space in board.chip_spaces(0).items()}
    chips = [placed(x, y, pieces.chip(0, digit), scale=size / 110) for digit, (x, y, size) in spots.items()]
    return image(
        card(_TABLE, _TABLE, repr(board), [placed(0, 0, ring(board, 1), *chips, scale=_TABLE / layout.SIZE)])
    )


def _beside(drawn_table: Node, heading: str, side: list[Node], side_height: float) -> Node:
    lines = wrap(heading, 17, _WIDTH - 2 * _MARGIN)
    top = _MARGIN + 24 * len(lines) + 8
    drawn_table[1] |= {"x": _MARGIN, "y": top, "width": _TABLE, "height": _TABLE}
    return card(
        _WIDTH,
        top + max(_TABLE, side_height) + _MARGIN,
        heading,
        [
            *(
                text(_MARGIN, _MARGIN + 10 + 24 * row, line, 17, INK, "start")
                for row, line in enumerate(lines)
            ),
            drawn_table,
            placed(_TABLE + 2 * _MARGIN, top, *side),
        ],
    )


def _players(state: PublicState, names: tuple[str, ...], lang: str | None) -> tuple[list[Node], float]:
    rows = []
    for seat, name in enumerate(names):
        label = f"{name} · {say('board.tally', lang, total=state.totals[seat])}" if state.rounds > 1 else name
        row = [
            el("rect", y=-18, width=_SIDE, height=36, rx=8, fill=PANEL),
            placed(20, 0, pieces.shape(seat), scale=0.22),
            text(40, 0, label, min(16, 250 / text_width(label, 1)), INK, "start", font_weight=600),
        ]
        for column in range(4):
            x, taken = _SIDE - 22 - 36 * column, state.taken[seat]
            empty = text(x, 0, 10**column, 11, MUTED)
            row.append(
                placed(x, 0, pieces.chip(seat, taken[column]), scale=0.3) if column < len(taken) else empty
            )
        rows.append(placed(0, 18 + 40 * seat, *row))
    return rows, 40 * len(names)
