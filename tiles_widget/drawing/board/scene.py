"""Everything that the live board shows of a game, as plain data.

A scene is built from observations and from steps that were played in plain view. The true tiles enter in
one place only, for `xray`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache

from tiles_widget.engine import flat
from tiles_widget.engine.observation import Observation, Sighting
from tiles_widget.engine.rules import Rules
from tiles_widget.engine.state import PublicState, opening
from tiles_widget.game.game import Game
from tiles_widget.game.seats import names_of
from tiles_widget.probability.belief import Belief
from tiles_widget.text import say

from . import odds, story
from .ending import ending
from .landing_marks import landings
from .lines import line_list
from .motion import motion
from .players import player_cards
from .scene_types import ActionButton, Frame, GameScene, MovingFrame
from .tabletop import Badge, tabletop


@dataclass(frozen=True)
class View:
    """How a game is being looked at. One who only watches is offered no action.

    `supposed` has numbers by slot: the odds are then as they would be if the caps showed those.
    """

    lang: str | None = None
    show_odds: bool = True
    memory: int | None = None
    as_percent: bool = False
    xray: bool = False
    paused: bool = False
    bot_unready: bool = False
    only_watches: bool = False
    is_locked: bool = False
    supposed: Mapping[str, int] = field(default_factory=dict)
    badges: Mapping[str, Badge] = field(default_factory=dict)


def is_veiled(game: Game, view: View) -> bool:
    """In the fair memory game, an earlier step would show a tile that is capped now."""
    return game.step < game.last_step and not view.show_odds and not view.xray


def is_bot_due(game: Game, view: View) -> bool:
    """Whether a bot should move without being told to."""
    return bool(game.bot) and game.step == game.last_step and not view.paused


def clickable(game: Game, view: View) -> tuple[str, ...]:
    """The actions that the board offers: the game's own, "bot" and "new_game"."""
    if view.only_watches or is_veiled(game, view) or is_bot_due(game, view):
        return ()
    if game.bot:
        return ("bot",)
    return game.legal_actions() or ("new_game",)


def last_step_told(game: Game, view: View) -> str:
    if is_veiled(game, view):
        return say("board.did_veiled", view.lang)
    return story.happened(game, game.step, view.lang)


def belief_before(game: Game, view: View) -> Belief | None:
    """What was believed before the tile on view was uncovered, if this step uncovered it."""
    record = game.at(game.step)
    if not view.show_odds or not record.number or record.dealt:
        return None
    return game.observation(view.memory, step=game.step - 1).belief()


def scene(game: Game, view: View, *, stepped: bool = False) -> GameScene:
    return {
        **moving_frame(game, view, stepped=stepped),
        "botDue": is_bot_due(game, view),
        "hasBots": any(callable(player) for player in game.players),
        "lines": line_list(game.data.lines, view.lang) if view.show_odds else [],
        "timeline": {
            "line": game.data.lines.index(game.line),
            "step": game.step,
            "last": game.last_step,
            "label": say("board.step", view.lang, step=game.step, last=game.last_step),
            "moves": story.move_list(game, view.lang, tell_tiles=view.show_odds),
        },
    }


def moving_frame(game: Game, view: View, *, stepped: bool) -> MovingFrame:
    """`stepped` says that the last scene was of the step before, so the move can be animated."""
    record = game.at(game.step)
    animated = stepped and not is_veiled(game, view)
    frame = _frame(
        game,
        view,
        game.observation(),
        record.state.tiles,
        actions=clickable(game, view),
        said=last_step_told(game, view),
        prompt=_prompt(game, view),
        before=belief_before(game, view),
    )
    return {
        **frame,
        "sound": say("board.sound", view.lang),
        "motion": {**motion(game), "suspense": game.has_just_moved} if animated else None,
        "prelude": _before_shuffle(game, view) if animated and record.shuffled and record.number else None,
    }


@lru_cache(maxsize=32)
def opening_frame(rules: Rules, players: int, lang: str) -> Mapping[str, object]:
    """Most of any later frame's pictures are the same as these."""
    state = opening(rules, players)
    return {
        "tabletop": tabletop(state, lang, playable=rules.slots),
        "players": player_cards(state, names_of((None,) * players, lang), lang),
    }


def _frame(
    game: Game,
    view: View,
    seen: Observation,
    tiles: tuple[int, ...],
    *,
    actions: tuple[str, ...],
    said: str,
    prompt: str,
    before: Belief | None = None,
) -> Frame:
    state = seen.public
    is_match = state.rounds > 1
    belief = seen.belief(view.memory) if view.show_odds else None
    grid = odds.grid(belief, view.lang, view.as_percent, before) if belief else None
    if belief and view.supposed:
        belief, grid = odds.what_if(belief, view.supposed, view.lang, view.as_percent)
    picture = tabletop(
        state,
        view.lang,
        playable=actions,
        xray=tiles if view.xray else None,
        badges={} if view.supposed else view.badges,
        veiled=is_veiled(game, view),
    )
    names = names_of(game.players, view.lang)
    previews, marks = landings(belief, view.lang, view.as_percent) if belief else ({}, [])
    return {
        "tabletop": picture,
        "round": say("board.round", view.lang, round=state.round, rounds=state.rounds) if is_match else "",
        "said": said,
        "prompt": prompt,
        "buttons": [_button(state, action, view) for action in actions if action not in state.rules.slots],
        "players": player_cards(state, names, view.lang),
        "ending": ending(state, names, view.lang, [callable(player) for player in game.players]),
        "odds": grid,
        "landings": previews,
        "landingMarks": marks,
    }


def _button(state: PublicState, action: str, view: View) -> ActionButton:
    label = story.button_label(state, action, view.lang)
    if action in view.badges:
        label += f" · {view.badges[action].label}"
    return {"action": action, "label": label}


def _prompt(game: Game, view: View) -> str:
    if is_veiled(game, view):
        return say("board.do_veiled_locked" if view.is_locked else "board.do_veiled", view.lang)
    names = names_of(game.players, view.lang)
    if game.bot:
        words = say(_bot_prompt_key(view), view.lang, name=names[game.state.player])
    else:
        words = story.prompt(game.state.public, names, view.lang)
    if game.step < game.last_step:
        return say("board.do_looking_back", view.lang, prompt=words)
    return words


def _bot_prompt_key(view: View) -> str:
    if view.paused:
        return "board.bot_paused"
    return "board.bot_unready" if view.bot_unready else "board.bot_turn"


def _before_shuffle(game: Game, view: View) -> Frame:
    """The last tile of a run of yellows, still on view. No step holds this moment."""
    record = game.at(game.step)
    earlier = game.observation(step=game.step - 1)
    slot = game.rules.slot_index(str(record.action))
    number = record.number or 0

    flat_state = list(record.state.flat_state)
    flat_state[flat.FREE] = slot
    flat_state[flat.SHOWN] = number
    flat_state[flat.PLAYER] = record.player
    flat_state[flat.STREAK] = earlier.streak + 1
    seen = replace(
        earlier, flat_state=tuple(flat_state), evidence=(*earlier.evidence, Sighting(slot, number))
    )

    frame = _frame(
        game,
        replace(view, badges={}),
        seen,
        game.at(game.step - 1).state.tiles,
        actions=(),
        said=story.happened(game, game.step, view.lang, outcome=False),
        prompt=say("board.do_shuffle", view.lang),
    )
    frame["landings"], frame["landingMarks"] = {}, []
    return frame
