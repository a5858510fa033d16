"""The live board."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, Any

import traitlets

from tiles_widget.drawing.board.scene import View, clickable, scene
from tiles_widget.drawing.board.stills import game_picture
from tiles_widget.drawing.svg import Node
from tiles_widget.engine.observation import checked_memory
from tiles_widget.engine.rules import Rules
from tiles_widget.game.game import Game
from tiles_widget.game.seats import Player
from tiles_widget.support.checks import closest
from tiles_widget.support.errors import BadArgument, IllegalAction, TilesError, WrongType, code_name, shown
from tiles_widget.text import number, say, section

from .live import LiveWidget
from .watch import Watch

if TYPE_CHECKING:
    from .coach import Coach

_SETTINGS = ("show_odds", "memory", "as_percent", "xray", "coach", "paused", "pace", "locked")
_GIVEAWAYS = {"show_odds", "xray", "coach", "locked"}
_PACES = {2.0: "slow", 0.8: "normal", 0.1: "fast"}
_LONGEST_PACE = 60


class GameWidget(LiveWidget):
    """A board that draws `game`. Change either one and the other follows.

    Every setting is a trait, to set, link or observe. `step` follows the game: observe it to hear of moves.
    """

    _bundle = "board"
    game = traitlets.Instance(Game)
    step = traitlets.Int(0)
    show_odds = traitlets.Bool(True).tag(sync=True)
    memory = traitlets.Any(None, allow_none=True).tag(sync=True)
    as_percent = traitlets.Bool(False).tag(sync=True)
    xray = traitlets.Bool(False).tag(sync=True)
    coach = traitlets.Bool(False).tag(sync=True)
    paused = traitlets.Bool(False).tag(sync=True)
    locked = traitlets.Bool(False, help="Only a cell can switch the odds, X-ray and coach.").tag(sync=True)
    pace = traitlets.Float(0.8, help="Seconds that a bot waits before it moves.").tag(sync=True)

    def __init__(self, game: Game | None = None, *, lang: str | None = None, **settings: Any) -> None:
        game = Game(lang=lang) if game is None else game
        if not isinstance(game, Game):
            raise WrongType("widget.not_a_game", value=shown(game))
        for name in set(settings) - {*_SETTINGS, "layout"}:
            if name in Rules.__dataclass_fields__:
                raise WrongType("widget.rule_option", name=name)
            guess = closest(name, _SETTINGS) or ", ".join(_SETTINGS)
            raise WrongType("widget.setting", name=name, guess=guess)
        self._revision, self._unready_at = 0, -1
        self._drawn = game.at(game.step)
        self._stepped = False
        self._watch: Watch | None = None
        self._coach: Coach | None = None
        super().__init__(lang or game.lang, game=game, step=game.step, **settings)
        self._game_replaced()

    def watch(self, *events: Any, memories: Iterable[int | None] | None = None) -> None:
        """Pin events beside the board, or one dict from labels to events, in place of any pinned before.

        `memories=[None, 1]` shows two observers side by side. Left out, they follow the board's `memory`.
        """
        listed_already = len(events) == 1 and isinstance(events[0], Mapping | list | tuple)
        panel = Watch(events[0] if listed_already else events, memories)
        with self._lock:
            panel.check(self.game)
            self._watch = panel
            self._redraw()

    def unwatch(self) -> None:
        self._watch = None
        self._redraw()

    @traitlets.validate("game")
    def _check_game(self, proposal: Any) -> Game:
        """A bot that cannot play these rules says so now, and one that needs time makes a start."""
        game: Game = proposal.value
        for player in game.players:
            try:
                _is_ready(player, game)
            except TilesError as cause:
                raise BadArgument("widget.bot_refuses", name=code_name(player), cause=cause) from None
        return game

    @traitlets.validate("memory")
    def _check_memory(self, proposal: Any) -> int | None:
        return checked_memory(proposal.value)

    @traitlets.validate("pace")
    def _check_pace(self, proposal: Any) -> float:
        if not 0 <= proposal.value <= _LONGEST_PACE:
            raise BadArgument("widget.pace", value=proposal.value, most=_LONGEST_PACE)
        return float(proposal.value)

    @traitlets.validate("step")
    def _check_step(self, proposal: Any) -> int:
        if self._ready and proposal.value != self.game.step:
            self.game.goto(proposal.value)
        return int(proposal.value)

    @traitlets.observe("game")
    def _game_replaced(self, change: Any = None) -> None:
        if not self._ready:
            return
        if change:
            change.old.followers.remove(self._game_moved)
        # One lock for both: the game calls the board while holding its own, and the board calls the game.
        self._lock = self.game.lock
        self.game.followers.add(self._game_moved)
        self._game_moved()

    def _game_moved(self) -> None:
        game = self.game
        self._stepped = game.step > 0 and game.at(game.step - 1) is self._drawn
        self._drawn = game.at(game.step)
        self._revision += 1
        self._redraw()
        self.step = game.step

    @traitlets.observe(*_SETTINGS)
    def _setting_changed(self, _change: Any) -> None:
        self._redraw()

    def _view(self) -> View:
        unready = self._unready_at == self._revision
        return View(self.lang, self.show_odds, self.memory, self.as_percent, self.xray, self.paused, unready)

    def _draw(self) -> dict[str, Any]:
        lang, view = self.lang, self._view()
        self._keep_coach(wanted=self.coach and self.show_odds)
        if self._coach:
            view = replace(view, badges=self._coach.badges(self.game, self.memory, lang))
        memories = dict.fromkeys([None, *range(len(self.game.rules.tiles) - 2, -1, -1), self.memory])
        paces = {self.pace: f"{number(self.pace, lang, 1)} s"} | {
            s: say(f"widget.{n}", lang) for s, n in _PACES.items()
        }
        return scene(self.game, view, stepped=self._stepped) | {
            "revision": self._revision,
            "panels": self._draw_panels() if self.show_odds else [],
            "settings": {name: getattr(self, name) for name in _SETTINGS},
            "memories": [{"value": memory, "label": _memory_label(memory, lang)} for memory in memories],
            "paces": [{"value": seconds, "label": label} for seconds, label in sorted(paces.items())],
            "words": _words(lang),
        }

    def _keep_coach(self, wanted: bool) -> None:
        if wanted and not self._coach:
            from .coach import Coach  # only a coached board needs the solver

            self._coach = Coach(self._redraw)
        elif self._coach and not wanted:
            self._coach.close()
            self._coach = None

    def _draw_panels(self) -> list[dict[str, Any]]:
        return [
            {"key": key, "title": _words(self.lang)[key], "content": content}
            for key, panel in (("watch", self._watch), ("coach", self._coach))
            if panel and (content := panel.draw(self.game, self.memory, self.lang))
        ]

    def _still(self) -> Node:
        return game_picture(self.game, self._view())

    def _handle(self, message: dict[str, Any]) -> None:
        game, kind = self.game, message.get("type")
        if kind == "set":
            for name in set(_SETTINGS) & set(message) - (_GIVEAWAYS if self.locked else set()):
                setattr(self, name, message[name])
        elif kind == "goto":
            game.goto(message["step"])
        elif kind == "step":
            if (step := max(0, min(game.step + message["by"], game.last_step))) != game.step:
                game.goto(step)
        elif message.get("revision") != self._revision:
            return  # made on a position that has gone: a double click, or a second view asking too
        elif kind == "bot":
            if game.bot and not self.paused and game.step == game.last_step:
                self._play_bot()
        elif kind == "act":
            self._act(message["action"])

    def _act(self, action: str) -> None:
        if action == "new_game":
            self.game = self.game.rematch()
        elif action not in clickable(self.game, self._view()):
            raise IllegalAction("widget.not_now")
        elif action == "bot":
            self._play_bot()
        else:
            self.game.act(action)

    def _play_bot(self) -> None:
        game = self.game
        try:
            if _is_ready(game.bot, game):
                game.play_bot()
            else:  # it is getting ready in the background; a new revision makes the view ask again
                self._unready_at = self._revision + 1
                self._game_moved()
        except Exception:
            self.paused = True
            raise

    def close(self) -> None:
        if getattr(self, "_ready", False):
            self._ready = False
            self._keep_coach(wanted=False)
            self.game.followers.remove(self._game_moved)
        super().close()


def _is_ready(player: Player, game: Game) -> bool:
    prepare = getattr(player, "prepare", None)
    return prepare is None or bool(prepare(game.rules, len(game.players)))


def _memory_label(memory: int | None, lang: str) -> str:
    kind = {None: "perfect", 0: "none"}.get(memory, "last")
    return say(f"widget.memory_{kind}", lang, count=memory)


@cache
def _words(lang: str) -> dict[str, str]:
    return section("controls", lang)


def play(
    players: int | Sequence[Player] = 2,
    rules: Rules | None = None,
    rounds: int = 1,
    first: int = 0,
    seed: int | str | None = None,
    deals: Iterable[Sequence[int]] | None = None,
    *,
    lang: str | None = None,
    **settings: Any,
) -> GameWidget:
    """A new game on a board. The arguments are those of `Game`, then any of the board's settings.

    In place of `players` it also takes a game that exists already, such as `position(...)`.
    """
    if not isinstance(players, Game):
        return GameWidget(Game(players, rules, rounds, first, seed, deals, lang=lang), **settings)
    if (rules, rounds, first, seed, deals) != (None, 1, 0, None, None):
        raise BadArgument("widget.game_exists")
    return GameWidget(players, lang=lang, **settings)
