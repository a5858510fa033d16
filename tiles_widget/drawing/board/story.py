"""A game in words: what just happened, what to do now, and the list of moves."""

from typing import Any

from tiles_widget.engine.observation import Swap
from tiles_widget.engine.state import PublicState
from tiles_widget.game.dealer import Step
from tiles_widget.game.game import Game
from tiles_widget.game.seats import names_of
from tiles_widget.text import say

# The list is a window on the game, so that a click costs the same at move 2,000 as at move 10.
_MOVES_EITHER_SIDE = 12


def happened(game: Game, step: int, lang: str | None, *, outcome: bool = True) -> str:
    """One step in words. Without `outcome`, it stops short of any shuffle or swap."""
    record = game.at(step)
    state, name = record.state, names_of(game.players, lang)[record.player]
    if record.action in (None, "next_round"):
        start = "position" if record.clues else "round" if state.rounds > 1 else "set_up"
        return say(f"board.did_{start}", lang, round=state.round, rounds=state.rounds)
    before = game.at(step - 1).state
    fields = {"name": name, "digit": before.chip_here, "total": state.numbers[record.player]}
    if record.number is None:
        parts = [say(f"board.did_{record.action}", lang, **fields)]
    else:
        space = state.positions[record.player]
        kind = "yellow" if space in game.rules.ring.yellow and game.rules.extra_move != "none" else "move"
        parts = [
            say(f"board.did_{kind}", lang, name=name, slot=record.action, number=record.number, space=space)
        ]
        if state.numbers != before.numbers:
            parts.append(say("board.did_take", lang, **fields | {"digit": state.taken[record.player][-1]}))
        if any(
            seat != record.player and space != before.positions[seat]
            for seat, space in enumerate(state.positions)
        ):
            parts.append(say("board.did_house_rule", lang))
    if outcome and record.shuffled:
        parts.append(say("board.did_shuffle", lang, count=game.rules.reshuffle_after))
    if outcome and any(isinstance(clue, Swap) for clue in record.clues):
        parts.append(say("board.did_swap", lang, count=game.rules.secret_swaps))
    return " ".join(parts)


def prompt(state: PublicState, names: tuple[str, ...], lang: str | None) -> str:
    """What is to be done now, or who has won."""
    if (winner := state.round_winner) is not None:
        key = "board.wins_round" if state.rounds > 1 else "board.wins"
        words = say(key, lang, name=names[winner], total=state.numbers[winner], round=state.round)
        if state.winners and state.rounds > 1:
            winners = ", ".join(names[seat] for seat in state.winners)
            key = "board.wins_game" if len(state.winners) == 1 else "board.share_game"
            words += f" {say(key, lang, name=winners, total=max(state.totals))}"
        return words
    kind = (
        "collect"
        if state.phase == "collect"
        else "lift_or_stop"
        if "stop" in state.legal_actions()
        else "lift"
    )
    return say(f"board.do_{kind}", lang, name=names[state.player], digit=state.chip_here)


def button_label(state: PublicState, action: str, lang: str | None) -> str:
    made = state.after(action)[0].numbers[state.player] if action == "take" else None
    return say(f"board.button_{action}", lang, total=made)


def move_list(game: Game, lang: str | None, *, tell_tiles: bool) -> list[dict[str, Any]]:
    """The steps round the current one. Those ahead keep their secrets, for a class that steps through."""
    names = names_of(game.players, lang)
    steps = range(
        max(0, game.step - 2 * _MOVES_EITHER_SIDE), min(game.last_step, game.step + _MOVES_EITHER_SIDE) + 1
    )
    return [_entry(game.at(step), step, names, lang, tell_tiles, step > game.step) for step in steps]


def _entry(
    record: Step, step: int, names: tuple[str, ...], lang: str | None, tell_tiles: bool, ahead: bool
) -> dict[str, Any]:
    by_nobody = record.action in (None, "next_round")
    if by_nobody:
        short = say(
            "board.short_round" if record.state.rounds > 1 else "board.short_start",
            lang,
            round=record.state.round,
        )
    elif ahead:
        short = "…"
    elif record.action == "take" and tell_tiles:
        short = say("board.short_take_digit", lang, digit=record.state.taken[record.player][-1])
    elif record.number is None:
        short = say(f"board.short_{record.action}", lang)
    else:
        short = f"{record.action} = {record.number}" if tell_tiles else say("board.short_lift", lang)
    if record.shuffled and not ahead:
        short += f" · {say('board.short_shuffle', lang)}"
    who = "" if by_nobody else f"{names[record.player]}: "
    return {
        "step": step,
        "seat": -1 if by_nobody else record.player,
        "short": short,
        "label": f"{step}. {who}{short}",
    }
