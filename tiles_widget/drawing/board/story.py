"""A game in words: what just happened, what to do now, and the list of moves."""

from tiles_widget.engine.observation import Swap
from tiles_widget.engine.ring import jump_taken
from tiles_widget.engine.state import PublicState
from tiles_widget.game.dealer import Step
from tiles_widget.game.game import Game
from tiles_widget.game.seats import names_of
from tiles_widget.text import say

from .lines import forks
from .scene_types import ListedMove

# The list is a window on the game, so that a click costs the same at move 2,000 as at move 10.
_STEPS_BEHIND = 24
_STEPS_AHEAD = 12
_NO_SEAT = -1


def happened(game: Game, step: int, lang: str | None, *, outcome: bool = True) -> str:
    """One step in words. Without `outcome`, it stops short of any shuffle or swap."""
    record = game.at(step)
    if _starts_a_round(record):
        return _start(record, lang)
    before = game.at(step - 1).state
    name = names_of(game.players, lang)[record.player]
    if record.number is None:
        total = record.state.numbers[record.player]
        sentences = [say(f"board.did_{record.action}", lang, name=name, digit=before.chip_here, total=total)]
    else:
        sentences = _move(before, record, name, lang)
    if outcome and record.shuffled:
        is_on_yellow = record.state.positions[record.player] in game.rules.ring.yellow
        is_for_yellows = is_on_yellow and before.streak + 1 == game.rules.reshuffle_after
        key = "board.did_shuffle" if is_for_yellows else "board.did_asked_shuffle"
        sentences.append(say(key, lang, count=game.rules.reshuffle_after))
    for seat, will_miss in enumerate(record.state.skips):
        if outcome and will_miss != before.skips[seat]:
            key = "board.will_miss" if will_miss else "board.did_miss"
            sentences.append(say(key, lang, name=names_of(game.players, lang)[seat]))
    if outcome and any(isinstance(clue, Swap) for clue in record.clues):
        sentences.append(say("board.did_swap", lang, count=game.rules.secret_swaps))
    return " ".join(sentences)


def _starts_a_round(record: Step) -> bool:
    return record.action in (None, "next_round")


def _start(record: Step, lang: str | None) -> str:
    state = record.state
    if record.clues:
        key = "board.did_position"
    elif state.rounds > 1:
        key = "board.did_round"
    else:
        key = "board.did_set_up"
    return say(key, lang, round=state.round, rounds=state.rounds)


def _move(before: PublicState, record: Step, name: str, lang: str | None) -> list[str]:
    """A cap was lifted, and a jump, a chip or a house rule may have followed from it."""
    after, mover = record.state, record.player
    space = after.positions[mover]
    earns_a_move = space in after.rules.ring.yellow and after.rules.extra_move != "none"
    fields = {"name": name, "slot": record.action, "number": record.number, "space": space}
    jump = jump_taken(before.rules.ring, before.positions[mover], record.number or 0)
    if jump and jump.end == space:  # a house rule may have moved the pawn on
        key = "board.did_jump_yellow" if earns_a_move else "board.did_jump"
        sentences = [say(key, lang, start=jump.start, **fields)]
    else:
        sentences = [say("board.did_yellow" if earns_a_move else "board.did_move", lang, **fields)]
    if after.numbers != before.numbers:
        digit = after.taken[mover][-1]
        sentences.append(say("board.did_take", lang, name=name, digit=digit, total=after.numbers[mover]))
    others = [seat for seat in range(after.players) if seat != mover]
    if any(after.positions[seat] != before.positions[seat] for seat in others):
        sentences.append(say("board.did_house_rule", lang))
    return sentences


def prompt(state: PublicState, names: tuple[str, ...], lang: str | None) -> str:
    """What is to be done now, or who has won."""
    if state.round_winner is not None:
        return _victory(state, state.round_winner, names, lang)
    if state.phase == "collect":
        key = "board.do_collect"
    elif "stop" in state.legal_actions():
        key = "board.do_lift_or_stop"
    else:
        key = "board.do_lift"
    return say(key, lang, name=names[state.player], digit=state.chip_here)


def _victory(state: PublicState, winner: int, names: tuple[str, ...], lang: str | None) -> str:
    key = "board.wins_round" if state.rounds > 1 else "board.wins"
    words = say(key, lang, name=names[winner], total=state.numbers[winner], round=state.round)
    if state.winners and state.rounds > 1:
        winners = ", ".join(names[seat] for seat in state.winners)
        key = "board.wins_game" if len(state.winners) == 1 else "board.share_game"
        words += f" {say(key, lang, name=winners, total=max(state.totals))}"
    return words


def button_label(state: PublicState, action: str, lang: str | None) -> str:
    if action != "take":
        return say(f"board.button_{action}", lang)
    after, _ = state.after(action)
    return say("board.button_take", lang, total=after.numbers[state.player])


def move_list(game: Game, lang: str | None, *, tell_tiles: bool) -> list[ListedMove]:
    """The steps round the current one. Those ahead keep their secrets, for a class that steps through."""
    names = names_of(game.players, lang)
    first = max(0, game.step - _STEPS_BEHIND)
    last = min(game.last_step, game.step + _STEPS_AHEAD)
    moves: list[ListedMove] = []
    others = forks(game.data.lines, game.line, lang) if tell_tiles else {}
    for step in range(first, last + 1):
        record = game.at(step)
        is_ahead = step > game.step
        if _starts_a_round(record):
            key = "board.short_round" if record.state.rounds > 1 else "board.short_start"
            short = say(key, lang, round=record.state.round)
            seat, who = _NO_SEAT, ""
        else:
            short = "…" if is_ahead else _short_action(record, lang, tell_tiles)
            seat, who = record.player, f"{names[record.player]}: "
        if record.shuffled and not is_ahead:
            short += f" · {say('board.short_shuffle', lang)}"
        label, parting = f"{step}. {who}{short}", others.get(step, [])
        moves.append({"step": step, "seat": seat, "short": short, "label": label, "forks": parting})
    return moves


def _short_action(record: Step, lang: str | None, tell_tiles: bool) -> str:
    if record.action == "take" and tell_tiles:
        return say("board.short_take_digit", lang, digit=record.state.taken[record.player][-1])
    if record.number is None:
        return say(f"board.short_{record.action}", lang)
    return f"{record.action} = {record.number}" if tell_tiles else say("board.short_lift", lang)
