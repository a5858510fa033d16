"""Everything that the live board shows, as plain data. `js/src/board/scene.ts` lists the same fields.

A scene is built from observations and from steps that were played in plain view. The true tiles enter in
one place only, for `xray`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from tiles_widget.engine import flat
from tiles_widget.engine.observation import Observation, Sighting
from tiles_widget.engine.state import PublicState
from tiles_widget.game.game import Game
from tiles_widget.game.seats import names_of
from tiles_widget.text import say

from . import layout, odds, pieces, story
from .landings import landings
from .tabletop import Badge, table


@dataclass(frozen=True)
class View:
    """How a game is being looked at."""

    lang: str | None = None
    show_odds: bool = True
    memory: int | None = None
    as_percent: bool = False
    xray: bool = False
    paused: bool = False
    bot_unready: bool = False
    badges: Mapping[str, Badge] = field(default_factory=dict)


def is_veiled(game: Game, view: View) -> bool:
    """In the fair memory game, an earlier step would show a tile that is capped now."""
    return game.step < game.last_step and not view.show_odds and not view.xray


def clickable(game: Game, view: View) -> tuple[str, ...]:
    """The actions that the board offers: the game's own, "bot" and "new_game"."""
    if is_veiled(game, view):
        return ()
    if game.bot:
        return ("bot",) if view.paused or game.step < game.last_step else ()
    return game.legal_actions() or ("new_game",)


def scene(game: Game, view: View, *, stepped: bool = False) -> dict[str, Any]:
    """`stepped` says that the last scene was of the step before, so the move can be animated."""
    lang, record, veiled = view.lang, game.at(game.step), is_veiled(game, view)
    state, actions = record.state.public, clickable(game, view)
    stepped = stepped and not veiled
    buttons = [_button(state, action, view) for action in actions if action not in state.rules.slots]
    said = say("board.did_veiled", lang) if veiled else story.happened(game, game.step, lang)
    return _frame(game, game.observation(), record.state.tiles, view, actions) | {
        "said": said,
        "prompt": _prompt(game, view),
        "buttons": buttons,
        "motion": _motion(game) if stepped else None,
        "prelude": _before_shuffle(game, view) if stepped and record.shuffled and record.number else None,
        "botDue": bool(game.bot) and game.step == game.last_step and not view.paused,
        "hasBots": any(map(callable, game.players)),
        "timeline": {
            "step": game.step,
            "last": game.last_step,
            "label": say("board.step", lang, step=game.step, last=game.last_step),
            "moves": story.move_list(game, lang, tell_tiles=view.show_odds),
        },
    }


def _button(state: PublicState, action: str, view: View) -> dict[str, str]:
    label = story.button_label(state, action, view.lang)
    if action in view.badges:
        label += f" · {view.badges[action].label}"
    return {"action": action, "label": label}


def _frame(
    game: Game, seen: Observation, tiles: tuple[int, ...], view: View, actions: tuple[str, ...]
) -> dict[str, Any]:
    state, belief = seen.public, seen.belief(view.memory) if view.show_odds else None
    xray = tiles if view.xray else None
    return {
        "table": table(
            state, view.lang, playable=actions, xray=xray, badges=view.badges, veiled=is_veiled(game, view)
        ),
        "players": players(state, names_of(game.players, view.lang), view.lang),
        "odds": belief and odds.grid(belief, view.lang, view.as_percent),
        "landings": landings(belief, view.lang, view.as_percent) if belief else {},
    }


def players(state: PublicState, names: tuple[str, ...], lang: str | None) -> list[dict[str, Any]]:
    cards = []
    for seat, name in enumerate(names):
        chips = [pieces.icon(pieces.chip(seat, digit)) for digit in reversed(state.taken[seat])]
        tally = say("board.tally", lang, total=state.totals[seat]) if state.rounds > 1 else ""
        if len(state.tally) > 1:
            tally += f" = {' + '.join(str(row[seat]) for row in state.tally)}"
        left = ", ".join(say("board.chip_on", lang, digit=d, space=s) for d, s in state.chips[seat].items())
        label = say("board.player", lang, name=name, space=state.positions[seat], total=state.numbers[seat])
        cards.append(
            {
                "name": name,
                "label": " ".join(filter(None, [label, left, tally])),
                "icon": pieces.icon(pieces.shape(seat)),
                "columns": [None] * (4 - len(chips)) + chips,
                "tally": tally,
                "active": seat
                in (state.winners or [state.player if state.round_winner is None else state.round_winner]),
            }
        )
    return cards


def _prompt(game: Game, view: View) -> str:
    names = names_of(game.players, view.lang)
    if is_veiled(game, view):
        return say("board.do_veiled", view.lang)
    words = story.prompt(game.state.public, names, view.lang)
    if game.bot:
        doing = "paused" if view.paused else "unready" if view.bot_unready else "turn"
        words = say(f"board.bot_{doing}", view.lang, name=names[game.state.player])
    return say("board.do_looking_back", view.lang, prompt=words) if game.step < game.last_step else words


def _before_shuffle(game: Game, view: View) -> dict[str, Any]:
    """The last tile of a run of yellows, still on view. No step holds this moment."""
    record, earlier = game.at(game.step), game.observation(step=game.step - 1)
    sighting = Sighting(game.rules.slot_index(str(record.action)), record.number or 0)
    cells = list(record.state.flat_state)
    cells[flat.FREE], cells[flat.SHOWN] = sighting
    cells[flat.PLAYER], cells[flat.STREAK] = record.player, earlier.streak + 1
    seen = replace(earlier, flat_state=tuple(cells), evidence=(*earlier.evidence, sighting))
    return _frame(game, seen, game.at(game.step - 1).state.tiles, replace(view, badges={}), ()) | {
        "said": story.happened(game, game.step, view.lang, outcome=False),
        "prompt": say("board.do_shuffle", view.lang),
        "buttons": [],
        "landings": {},
    }


def _motion(game: Game) -> dict[str, Any]:
    record, before = game.at(game.step), game.at(game.step - 1).state
    centres = dict(zip(game.rules.slots, layout.slots(len(game.rules.slots)), strict=True))
    motion: dict[str, Any] = {}
    if record.dealt:
        motion["shuffle"] = {slot: _offset(centres["A"], centre) for slot, centre in centres.items()}
    if record.action and record.number:
        boxes, pawn = layout.spaces(game.rules.ring.length), (record.player, 0)
        start, end = layout.piece_spots(before)[pawn], layout.piece_spots(record.state)[pawn]
        origin, way = before.positions[record.player], 1 if record.number > 0 else -1
        passed = [boxes[(origin + step) % len(boxes)] for step in range(way, record.number, way)]
        motion["cap"] = {"slot": before.free, "offset": _offset(centres[record.action], centres[before.free])}
        motion["tile"] = record.action
        motion["pawn"] = {
            "seat": record.player,
            "path": [_offset(point, end) for point in (start, *passed, end)],
        }
    return motion


def _offset(point: tuple[float, ...], origin: tuple[float, ...]) -> list[int]:
    return [round(point[0] - origin[0]), round(point[1] - origin[1])]
