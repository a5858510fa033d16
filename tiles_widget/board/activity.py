"""A game on a board: what it shows, and what each click does."""

import copy
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tiles_widget.coach.analysis import Analysis
from tiles_widget.coach.coach import Coach
from tiles_widget.drawing.board.scene import View, clickable, is_bot_due
from tiles_widget.drawing.board.scene import scene as game_scene
from tiles_widget.drawing.board.stills import game_picture
from tiles_widget.drawing.svg import Node, el
from tiles_widget.game import positions, saving
from tiles_widget.game.game import Game
from tiles_widget.game.lines import Line
from tiles_widget.game.seats import is_ready
from tiles_widget.hosting.activity import Activity
from tiles_widget.hosting.messages import Download
from tiles_widget.hosting.work import Piece
from tiles_widget.support.checks import whole
from tiles_widget.support.errors import IllegalAction
from tiles_widget.text import say, words

from . import coach_panel as coach_drawing
from . import setup as board_setup
from .aids import BoardAids
from .games import BoardGames, was_played
from .messages import BoardMessage, SetMessage
from .scene import BoardPanel, BoardScene, BoardSettings, BoardWords, SetupScene
from .settings import (
    GIVEAWAYS,
    SETTINGS,
    BoardTraits,
    memory_choices,
    pace_choices,
)
from .skill import BoardSkill

# A file would hold the tiles, and a new set-up may bring a bot that takes the laptop for itself.
_NOT_ON_A_PHONE = ("save", "open", "start")
_MOST_GAMES_ON_A_PHONE = 100


class GameActivity(Activity[BoardMessage]):
    """A game also changes with no message, as when a cell moves it. So the host gives two callbacks.

    `redraw` is called when the scene has changed, and `on_move` when the game has. Call `start` once `board`
    holds `game`.
    """

    kind = "board"

    def __init__(
        self,
        board: BoardTraits,
        game: Game,
        redraw: Callable[[], None] = lambda: None,
        on_move: Callable[[], None] = lambda: None,
    ) -> None:
        self.board, self._redraw, self._on_move = board, redraw, on_move
        self.games = BoardGames(board, redraw, on_move)
        self.aids = BoardAids()
        self._skill = BoardSkill()
        self._coach: Coach | None = None
        self.is_on_a_phone = False
        self._revision = 1
        self._bot_unready_at: int | None = None  # a revision
        self._drawn_step = game.at(game.step)
        self._stepped = False
        self._was_at_the_end = game.step == game.last_step
        self._as_made = copy.copy(game)
        self._earlier: list[dict[str, Any]] = []  # the games that New game has replaced, as they are saved

    @classmethod
    def alone(cls, game: Game, **settings: Any) -> "GameActivity":
        """One that no widget shows."""
        activity = cls(BoardTraits(game=game, **settings), game)
        activity.start()
        return activity

    def fresh(self, redraw: Callable[[], None], *, on_a_phone: bool) -> "GameActivity":
        settings = {name: getattr(self.board, name) for name in SETTINGS}
        if on_a_phone:
            settings |= {"xray": False, "coach": False, "locked": True}
        game = positions.dealt_again(self.game)
        other = GameActivity(BoardTraits(game=game, **settings), game, redraw)
        other.aids.own_watch, other.is_on_a_phone = self.aids.own_watch, on_a_phone
        other.games.note_fairness()
        other.start()
        return other

    @property
    def game(self) -> Game:
        game: Game = self.board.game
        return game

    def start(self) -> None:
        self.game.followers.add(self._game_moved)
        self.board.observe(self._game_replaced, "game")
        self.board.observe(self._setting_changed, list(SETTINGS))

    def stop(self) -> None:
        self._keep_coach(wanted=False)
        self.game.followers.remove(self._game_moved)
        self.board.unobserve(self._game_replaced, "game")
        self.board.unobserve(self._setting_changed, list(SETTINGS))

    def _game_replaced(self, change: Any) -> None:
        change.old.followers.remove(self._game_moved)
        self._stepped, self.aids.supposed = False, {}  # a change of fairness draws the new game at once
        if change.old.last_step:
            self._earlier = [*self._earlier, saving.as_read_back(change.old)]
        self.games.replaced(change.old)
        self.game.followers.add(self._game_moved)
        self._game_moved()

    def _game_moved(self) -> None:
        game, board = self.game, self.board
        self._stepped = game.step > 0 and game.at(game.step - 1) is self._drawn_step
        if not (board.show_odds or board.xray or self._was_at_the_end):
            self._stepped = False  # in a fair game, a replayed cap would show where the last tile lies
        self._drawn_step, self._was_at_the_end = game.at(game.step), game.step == game.last_step
        self.aids.moved(by_a_lift=self._stepped and bool(self._drawn_step.number))
        self._skill.close()
        self._revision += 1
        self._on_move()

    def _setting_changed(self, change: Any) -> None:
        if change.name in ("memory", "show_odds"):  # what was supposed may now be impossible
            self.aids.supposed = {}
        self.games.setting_changed(change.name)
        self._redraw()

    def piece(self, piece_id: str, lang: str) -> Piece:
        state = {"game": saving.as_read_back(self.game), "earlier": self._earlier}
        return Piece("game", piece_id, ", ".join(self.game.names), state=state)

    def restore(self, piece: Piece | None) -> None:
        made, self._earlier = self._as_made, list(piece.state["earlier"]) if piece else []
        self.games.stop_studying()
        saving.become(self.game, saving.with_code_of(made, piece.state["game"]) if piece else made)
        self.games.settle_fairness(game_binds=piece is not None)

    def _view(self, lang: str) -> View:
        return View(
            lang=lang,
            show_odds=self.board.show_odds,
            memory=self.board.memory,
            as_percent=self.board.as_percent,
            xray=self.board.xray,
            paused=self.board.paused,
            bot_unready=self._bot_unready_at == self._revision,
            is_locked=self.board.locked,
            supposed=self.aids.supposed,
        )

    def scene(self, lang: str) -> BoardScene:
        view = self._view(lang)
        self._keep_coach(wanted=self.board.coach and self.board.show_odds)
        analysis = self._coach.follow(self.game) if self._coach else None
        if analysis:
            view = replace(view, badges=coach_drawing.badges(analysis, lang))
        return {
            **game_scene(self.game, view, stepped=self._stepped),
            "revision": self._revision,
            "panels": self._panels(analysis, lang) if self.board.show_odds else [],
            "ready": self.aids.ready(self.game.rules, lang),
            "hiddenNote": "" if self.board.show_odds else self.aids.hidden_note(lang),
            "reason": self.aids.reason(self.game, view),
            "guide": self.aids.guide(self.game, view),
            "skill": self._skill.scene(self.game, lang),
            "skillTitle": say("skill.title", lang),
            "setup": None if self.is_on_a_phone else self._setup(lang),
            "canStudy": self.games.can_study,
            "supposed": bool(view.supposed),
            "hasLastGame": self.games.last is not None,
            "wasPlayed": was_played(self.game),
            "settings": self._settings(),
            "memories": memory_choices(self.game.rules, self.board.memory, lang),
            "paces": pace_choices(self.board.pace, lang),
            "words": words(BoardWords, "controls.", lang),
        }

    def _setup(self, lang: str) -> SetupScene:
        may_choose = not self.games.is_locked_by_a_cell
        return board_setup.setup_scene(
            self.game, lang, may_choose_odds=may_choose, is_fair=self.games.is_fair
        )

    def _settings(self) -> BoardSettings:
        return {
            "show_odds": self.board.show_odds,
            "memory": self.board.memory,
            "as_percent": self.board.as_percent,
            "xray": self.board.xray,
            "coach": self.board.coach,
            "paused": self.board.paused,
            "pace": self.board.pace,
            "locked": self.board.locked,
        }

    def _keep_coach(self, wanted: bool) -> None:
        if wanted and not self._coach:
            self._coach = Coach(self._redraw)
        elif self._coach and not wanted:
            self._coach.close()
            self._coach = None

    def _panels(self, analysis: Analysis | None, lang: str) -> list[BoardPanel]:
        titles = words(BoardWords, "controls.", lang)
        panels: list[BoardPanel] = []
        if watches := self.aids.watches(self.game.rules, lang):
            content = el("div", *(watch.draw(self.game, self.board.memory, lang) for watch in watches))
            panels.append({"key": "watch", "title": titles["watch"], "content": content})
        if analysis:
            content = coach_drawing.panel(analysis, self.board.memory, lang)
            panels.append({"key": "coach", "title": titles["coach"], "content": content})
        return panels

    def still(self, lang: str) -> Node:
        return game_picture(self.game, self._view(lang))

    def handle(self, message: BoardMessage, lang: str) -> Download | None:
        if self.is_on_a_phone and message["type"] in _NOT_ON_A_PHONE:
            raise IllegalAction("widget.not_now")
        if message["type"] == "set":
            self._change_settings(message)
        elif message["type"] == "goto":
            self.game.goto(message["step"])
        elif message["type"] == "step":
            self._step_by(message["by"])
        elif message["type"] == "follow":
            self.game.follow(self._line(message["line"]), message["step"])
        elif message["type"] == "what_if":
            self.aids.suppose(message, self.game, self._view(lang))
            self._redraw()
        elif message["type"] == "guide" or message["type"] == "why" or message["type"] == "pin":
            self.aids.handle(message)
            self._redraw()
        elif message["type"] == "skill":
            self._skill.handle(message, self.game)
            self._redraw()
        elif message["type"] == "start":
            game = board_setup.started(message, self.game, self.games.rematch())
            locks = message["fair"] and not self.games.is_locked_by_a_cell
            self.games.change_to(game, "locked" if locks else None)
        elif message["type"] == "save":
            return board_setup.saved(self.game, lang, is_locked=self.board.locked)
        elif message["type"] == "open":
            game = board_setup.opened(message, self.game)
            self.games.change_to(game, game.fairness)
        elif message["revision"] != self._revision:
            return None  # made on a position that has gone: a double click, or a second view asking too
        elif message["type"] == "delete_line":
            self.game.delete(self._line(message["line"]))
        elif message["type"] == "act":
            self._click(message["action"], lang)
        elif message["type"] == "bot" and is_bot_due(self.game, self._view(lang)):
            self._play_bot()
        return None

    def _line(self, number: int) -> Line:
        """In a fair game, the end of another line would show a tile that is capped on this one."""
        if not self.board.show_odds:
            raise IllegalAction("widget.not_now")
        return self.game.lines[whole("line", number, 0, len(self.game.lines) - 1)]

    def _change_settings(self, message: SetMessage) -> None:
        refused = GIVEAWAYS if self.board.locked else ()
        for name, value in message.items():
            if name in SETTINGS and name not in refused:
                setattr(self.board, name, value)

    def _step_by(self, steps: int) -> None:
        game = self.game
        step = max(0, min(game.step + steps, game.last_step))
        if step != game.step:
            game.goto(step)

    def _click(self, action: str, lang: str) -> None:
        if self.is_on_a_phone and action.endswith("_game") and len(self._earlier) >= _MOST_GAMES_ON_A_PHONE:
            raise IllegalAction("phone.enough_games", most=_MOST_GAMES_ON_A_PHONE)
        if action == "last_game" and self.games.last:
            self.games.change_to(self.games.last, self.games.last.fairness)
        elif action == "study" and self.games.can_study:
            self.games.study()
        elif action == "new_game" or action in clickable(self.game, self._view(lang)):
            self.play(action)
        else:
            raise IllegalAction("widget.not_now")

    def play(self, action: str) -> None:
        """Make a move, have the "bot" make its own, or start a "new_game"."""
        if action == "new_game":
            self.board.game = self.games.rematch()
        elif action == "bot":
            self._play_bot()
        else:
            self.game.act(action)

    def _play_bot(self) -> None:
        game = self.game
        try:
            if is_ready(game.bot, game.rules, len(game.players)):
                game.play_bot()
            else:  # it is getting ready in the background; a new revision makes the view ask again
                self._bot_unready_at = self._revision + 1
                self._game_moved()
        except Exception:
            self.board.paused = True
            raise
