"""Saved games: readable JSON, replayed and checked on loading. See docs/internals/formats.md."""

import binascii
import json
import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, fields
from functools import partial
from typing import Any, get_args

from tiles_widget import bots as built_in
from tiles_widget.bots.levels import Level
from tiles_widget.engine.ring import MAX_LENGTH, Board
from tiles_widget.engine.rules import MAX_PLAYERS, OPTIONS, SLOTS, Rules
from tiles_widget.support.checks import listed, one_of, whole
from tiles_widget.support.errors import BadFile, CodeError, TilesError, code_name, shown
from tiles_widget.support.files import checked_path, is_json_of, json_document, json_entry, write_whole
from tiles_widget.support.sealing import sealed, unsealed
from tiles_widget.text import say

from . import positions
from .dealer import Step
from .game import MAX_STEPS, Fairness, Game
from .lines import Line, origin
from .seats import Bot, Player

FORMAT, VERSION = "tiles_widget.game", 5
_SEALED, _WITH_LINES = 4, 5  # versions
MAX_BYTES = 20_000_000
# Every file of this version has these options. A later one is written only if it is changed, and read as its
# default if it is missing, so that adding an option breaks no file.
_FIRST_OPTIONS = (
    *("board", "tiles", "collect", "extra_move", "reshuffle_after", "after_reshuffle"),
    *("finishers", "unfinished", "secret_swaps", "house_rule"),
)
_PICTURE_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".pdf")
HouseRule = Callable[..., object] | None


def save(game: Game, path: str | os.PathLike[str]) -> None:
    target = checked_path(path)
    write_whole(target, to_text(game).encode(errors="backslashreplace"), replaces=partial(is_json_of, FORMAT))
    if target.suffix.lower() in _PICTURE_SUFFIXES:
        warnings.warn(say("files.not_a_picture", game.lang, name=target.name), stacklevel=3)


def to_text(game: Game, *, seal: bool = False) -> str:
    """The file. That of a fair game is always sealed, so that opening it shows no tile."""
    with game.lock:
        document = to_document(game)
    if seal or game.fairness:
        cover = {"format": FORMAT, "version": _SEALED, "players": document["players"]}
        inside = sealed(json.dumps(document).encode())
        return json.dumps(cover | {"sealed": inside}, ensure_ascii=False, indent=1) + "\n"
    # One step to a line keeps the file readable, and short.
    lists = {name: document.pop(name) for name in ("steps", "variations") if name in document}
    entries = [f" {_json(name)}: {_json(value)}" for name, value in document.items()]
    for name, items in lists.items():
        rows = ",".join(f"\n  {_json(item)}" for item in items)
        entries.append(f" {_json(name)}: [{rows}\n ]")
    return "{\n" + ",\n".join(entries) + "\n}\n"


def load(path: str | os.PathLike[str], bots: Sequence[Bot] = (), house_rule: HouseRule = None) -> Game:
    path = checked_path(path)
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    with opening(path.name):
        return from_document(parse(content), bots, house_rule)


@contextmanager
def opening(name: str) -> Iterator[None]:
    """Whatever is wrong is blamed on the file of this name, unless it is the user's own code that failed."""
    try:
        yield
    except CodeError:
        raise
    except (TilesError, binascii.Error) as cause:  # a file from a browser comes as base64
        raise BadFile("files.cannot_open", name=name, cause=cause) from None


def to_document(game: Game) -> dict[str, Any]:
    version, lines = _version_needed(game), game.lines
    return {
        "format": FORMAT,
        "version": version,
        **({"fair": game.fairness} if version >= 2 else {}),
        "rules": _write_rules(game.rules),
        "players": [_write_player(player) for player in game.players],
        "rounds": game.rounds,
        "first": game.first,
        "lang": game.lang,
        # JSON tools round long whole numbers. As a seed, 7 and "7" are the same.
        "seed": game.seed if isinstance(game.seed, str) or abs(game.seed) < 2**53 else str(game.seed),
        "deals": game.data.dealer.deals,
        "position": positions.description(game),
        "tiles": game.at(0).state.tiles,
        "step": game.step,
        "last_step": lines[0].last_step,
        "steps": [_write_step(step) for step in lines[0].steps[1:]],
        **(_write_variations(game) if version == _WITH_LINES else {}),
    }


def _write_variations(game: Game) -> dict[str, Any]:
    lines, variations = game.lines, []
    for number, line in enumerate(lines[1:], 1):
        parent, start = origin(line, lines[:number])
        steps = [_write_step(step) for step in line.steps[start:]]
        variations.append({"from": parent, "after": start - 1, "last_step": line.last_step, "steps": steps})
    return {"line": lines.index(game.line), "lines": len(lines), "variations": variations}


def _version_needed(game: Game) -> int:
    """The lowest that holds the game, so that an older release opens just what it can open rightly."""
    if len(game.lines) > 1:
        return _WITH_LINES
    if game.rules.ring.jumps:
        return 3
    return 2 if game.fairness or any(isinstance(player, Level) for player in game.players) else 1


def as_read_back(game: Game) -> dict[str, Any]:
    """Its document with lists for tuples, so that it equals one from a file."""
    document: dict[str, Any] = json.loads(json.dumps(to_document(game)))
    return document


def with_code_of(game: Game, document: Any) -> Game:
    """A document holds no code, so any bots and house rule from cells are taken from `game`."""
    bots = [player for player in game.players if callable(player)]
    return from_document(document, bots, game.rules.house_rule)


def setup_of(game: Game) -> str:
    """Describe a game in a text that is the same whenever its cell is run. Only a given seed is in it."""
    players = [code_name(player) if callable(player) else player for player in game.players]
    actions = [game.at(step).action for step in range(1, game.last_step + 1)]
    seed = str(game.seed) if game.seed_was_given else None
    start = game.data.dealer.deals, positions.description(game)
    return str((players, game.rules, game.rounds, game.first, seed, start, actions))


def become(game: Game, other: Game) -> None:
    """Give a game another's lines of play, so that a variable which holds it sees that too."""
    with game.lock:
        game.data = other.data.copy()
        game.has_just_moved = False
        game.fairness, game.is_from_a_save = other.fairness, other.is_from_a_save
        game.followers.notify()


def from_document(document: Any, bots: Sequence[Bot] = (), house_rule: HouseRule = None) -> Game:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise BadFile("files.foreign")
    if (version := json_entry(document, "version", int)) not in range(1, VERSION + 1):
        raise BadFile("files.newer" if version > VERSION else "files.foreign", version=version, known=VERSION)
    if version == _SEALED:  # the players' names may have been edited
        document = unsealed(document, MAX_BYTES) | {"players": json_entry(document, "players", list)}
        version = json_entry(document, "version", int)
    spare_bots = [bots] if callable(bots) else listed("bots", bots, 0, MAX_PLAYERS)
    game = Game(
        players=[_read_player(player, spare_bots) for player in json_entry(document, "players", list)],
        rules=_read_rules(json_entry(document, "rules", dict), house_rule),
        rounds=json_entry(document, "rounds", int),
        first=json_entry(document, "first", int),
        seed=json_entry(document, "seed", int, str),
        deals=json_entry(document, "deals", list),
        lang=json_entry(document, "lang", str, type(None)),
    )
    if (start := json_entry(document, "position", dict, type(None))) is not None:
        lists = [json_entry(start, name, list) for name in ("seen", "pawns", "chips")]
        positions.start_from(game, lists[0], lists[1], lists[2], json_entry(start, "streak", int))
    if tuple(json_entry(document, "tiles", list)) != game.state.tiles:
        raise BadFile("files.tiles")
    _replay(game, document)
    if version == _WITH_LINES:
        _replay_variations(game, document)
    game.goto(json_entry(document, "step", int))
    if version >= 2 and json_entry(document, "fair", str, type(None)):
        game.fairness = one_of("fair", document["fair"], get_args(Fairness))
    game.is_from_a_save = True
    return game


def _replay(game: Game, document: Any) -> None:
    """Play its steps from where the game stands."""
    steps = json_entry(document, "steps", list)
    if len(steps) > MAX_STEPS:
        raise BadFile("errors.too_long", most=MAX_STEPS)
    for index, step in enumerate(steps, game.step + 1):
        try:
            replayed = _write_step(game.act(json_entry(step, "action", str)))
        except CodeError:
            raise
        except TilesError as cause:
            raise BadFile("files.illegal_step", step=index, cause=cause) from None
        if wrong := sorted(name for name in step | replayed if step.get(name) != replayed.get(name)):
            raise BadFile("files.edited_step", step=index, field=shown(wrong[0]))
    if (last_step := json_entry(document, "last_step", int)) != game.step:
        raise BadFile("files.steps_lost", expected=last_step, found=game.step)


def _replay_variations(game: Game, document: Any) -> None:
    def line(entry: Any, name: str) -> Line:
        return game.lines[whole(name, json_entry(entry, name, int), 0, len(game.lines) - 1)]

    for variation in json_entry(document, "variations", list):
        game.follow(line(variation, "from"), json_entry(variation, "after", int))
        _replay(game, variation)
    if (expected := json_entry(document, "lines", int)) != len(game.lines):
        raise BadFile("files.lines_lost", expected=expected, found=len(game.lines))
    game.follow(line(document, "line"))


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def parse(content: bytes) -> Any:
    if len(content) > MAX_BYTES:
        raise BadFile("files.oversized", megabytes=MAX_BYTES // 1_000_000)
    return json_document(content, FORMAT, "files.foreign")


def _write_step(step: Step) -> dict[str, Any]:
    outcomes = {
        "showed": step.number,
        "swapped": [SLOTS[one] + SLOTS[other] for one, other in step.swapped],
        "tiles": list(step.state.tiles) if step.dealt else None,
        "pawns": list(step.state.positions),
    }
    return {"action": step.action} | {name: value for name, value in outcomes.items() if value}


def _write_player(player: Player) -> Any:
    if not callable(player):
        return player
    if isinstance(player, Level):
        return {"level": player.level}
    name = code_name(player)
    if name in built_in.__all__ and type(player) is getattr(built_in, name):
        return {"bot": name, **asdict(player)}  # type: ignore[call-overload]
    return {"code": name}


def _read_player(player: Any, spare_bots: list[Bot]) -> Any:
    if not isinstance(player, dict):
        return player
    if "level" in player:
        return Level(player["level"])
    if "code" in player:
        name = json_entry(player, "code", str)
        for bot in spare_bots:
            if code_name(bot) == name:
                # Bots that share a name are handed out in seat order; one alone serves every seat.
                spare_bots.append(spare_bots.pop(spare_bots.index(bot)))
                return bot
        raise BadFile("files.needs_bot", name=name[:50])
    settings = {name: value for name, value in player.items() if name != "bot"}
    name = json_entry(player, "bot", str)
    if name not in built_in.__all__ or set(settings) - {f.name for f in fields(getattr(built_in, name))}:
        raise BadFile("files.wrong_kind", field="players", value=shown(player))
    return getattr(built_in, name)(**settings)


def _write_rules(rules: Rules) -> dict[str, Any]:
    options = {name: getattr(rules, name) for name in _FIRST_OPTIONS} | rules.changes
    if isinstance(ring := rules.board, Board):
        options["board"] = {"length": ring.length, "yellow": ring.yellow, "chips": ring.chips}
        if ring.jumps:
            options["board"]["jumps"] = {str(start): end for start, end in ring.jumps.items()}
    options["house_rule"] = rules.house_rule and code_name(rules.house_rule)
    return options


def _read_rules(options: dict[str, Any], house_rule: HouseRule) -> Rules:
    for option in _FIRST_OPTIONS:
        if option not in options:
            raise BadFile("files.missing", field=option)
    if unknown := set(options) - set(OPTIONS):
        raise BadFile("files.unknown_option", name=shown(min(unknown)))
    if (name := json_entry(options, "house_rule", str, type(None))) and not house_rule:
        as_written = f"tw.house_rules.{name}" if name in ("catch_up", "send_home") else name[:50]
        raise BadFile("files.needs_house_rule", name=as_written)
    options = options | {"board": _read_ring(options["board"]), "house_rule": house_rule if name else None}
    return Rules(**options)


def _read_ring(ring: Any) -> Any:
    if not isinstance(ring, dict):
        return ring
    chips = _by_number(json_entry(ring, "chips", dict))
    jumps = _by_number(json_entry(ring, "jumps", dict)) if "jumps" in ring else None
    return Board(json_entry(ring, "length", int), json_entry(ring, "yellow", list), chips, jumps)


def _by_number(entries: dict[str, Any]) -> dict[Any, Any]:
    """JSON's keys are texts. Any that is not a chip's or a space's is left for `Board` to refuse."""
    numbers = {str(number): number for number in range(MAX_LENGTH)}
    return {numbers.get(key, key): value for key, value in entries.items()}
