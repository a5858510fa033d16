"""The board's set-up screen: what it offers, and the game that it starts."""

import base64
from datetime import date

from tiles_widget.bots.levels import LEVELS, Level, level_of
from tiles_widget.engine.rules import MAX_PLAYERS
from tiles_widget.game import Game, saving
from tiles_widget.game.game import MAX_ROUNDS
from tiles_widget.game.seats import Player, is_ready, names_of
from tiles_widget.hosting.messages import Download
from tiles_widget.support.checks import MAX_NAME_LENGTH, listed
from tiles_widget.support.errors import BadArgument, TilesError
from tiles_widget.support.names import file_safe
from tiles_widget.text import say, words

from .messages import OpenMessage, SetupSeat, StartMessage
from .scene import SeatChoice, SetupScene, SetupWords

MAX_OPENED_BYTES = 4_000_000  # so that it fits in one message to the kernel
_PERSON = "person"


def setup_scene(game: Game, lang: str, *, may_choose_odds: bool, is_fair: bool) -> SetupScene:
    """It opens on the players of the game on the board. A bot from a cell is offered under its own name."""
    names = names_of(game.players, lang)
    choices: list[SeatChoice] = [{"value": _PERSON, "label": say("setup.person", lang)}]
    choices += [{"value": level, "label": say(f"game.bot_{level}", lang)} for level in LEVELS]
    seats: list[SetupSeat] = []
    for seat, player in enumerate(game.players):
        if level := level_of(player):
            seats.append({"kind": level, "name": ""})
        elif callable(player):
            choices.append({"value": str(seat), "label": names[seat]})
            seats.append({"kind": str(seat), "name": ""})
        else:
            seats.append({"kind": _PERSON, "name": player or ""})
    return {
        "seats": seats,
        "choices": choices,
        "seatNames": list(names_of((None,) * MAX_PLAYERS, lang)),
        "longestName": MAX_NAME_LENGTH,
        "rounds": game.rounds,
        "mostRounds": MAX_ROUNDS,
        "isFair": is_fair,
        "mayChooseOdds": may_choose_odds,
        "mostBytes": MAX_OPENED_BYTES,
        "words": words(SetupWords, "setup.", lang),
    }


def started(message: StartMessage, on_board: Game, next_game: Game) -> Game:
    """With the rules and the seed of `next_game`."""
    players = [_player(seat, on_board) for seat in listed("players", message["seats"], 1, MAX_PLAYERS)]
    first = next_game.first if next_game.first < len(players) else 0
    game = Game(players, next_game.rules, message["rounds"], first, next_game.seed, lang=next_game.lang)
    try:
        for player in players:
            if isinstance(player, Level):
                is_ready(player, game.rules, len(players))
    except TilesError:
        raise BadArgument("setup.perfect_cannot") from None
    return game


def _player(seat: SetupSeat, on_board: Game) -> Player:
    if seat["kind"] == _PERSON:
        return " ".join(seat["name"].split()) or None
    from_a_cell = {str(place): player for place, player in enumerate(on_board.players) if callable(player)}
    return from_a_cell.get(seat["kind"]) or Level(seat["kind"])


def saved(game: Game, lang: str, *, is_locked: bool) -> Download:
    who = file_safe(", ".join(names_of(game.players, lang)))
    return {"name": f"Momox {date.today()} {who}.json", "content": saving.to_text(game, seal=is_locked)}


def opened(message: OpenMessage, on_board: Game) -> Game:
    with saving.opening(message["name"]):
        return saving.with_code_of(on_board, saving.parse(base64.b64decode(message["base64"])))
