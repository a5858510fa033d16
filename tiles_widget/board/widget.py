"""The live board."""

from __future__ import annotations  # so that Shift+Tab shows the types as short as they are written

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import ipywidgets
import traitlets

from tiles_widget.classroom.journals.journal_file import Piece
from tiles_widget.coach.analysis import Analysis
from tiles_widget.coach.coach import Coach
from tiles_widget.drawing.board.scene import View, clickable, is_bot_due, opening_frame, scene
from tiles_widget.drawing.board.stills import game_picture
from tiles_widget.drawing.svg import Node, el
from tiles_widget.engine.observation import checked_memory
from tiles_widget.engine.rules import Rules
from tiles_widget.game.game import Game
from tiles_widget.game.seats import Player, is_ready
from tiles_widget.hosting.kept import KeptWidget
from tiles_widget.hosting.traits import Checked, switch
from tiles_widget.hosting.widget import static_file
from tiles_widget.support.checks import as_whole, whole
from tiles_widget.support.errors import BadArgument, IllegalAction, TilesError, WrongType, code_name, shown
from tiles_widget.support.languages import optional_language
from tiles_widget.text import say, words

from . import coach_panel as coach_drawing
from . import setup as board_setup
from .aids import BoardAids
from .games import BoardGames, was_played
from .kept_game import KeptGame
from .messages import BoardMessage, SetMessage
from .scene import BoardPanel, BoardScene, BoardSettings, BoardWords
from .settings import (
    GIVEAWAYS,
    SETTINGS,
    checked_layout,
    checked_pace,
    explains_wrong_keywords,
    memory_choices,
    pace_choices,
)
from .skill import BoardSkill
from .watch import Watch

_UNCHANGING = ("words", "shell", "setup", "ready", "memories", "paces", "skillTitle")  # from move to move


def _checked_game(game: Any) -> Game:
    if not isinstance(game, Game):
        raise WrongType("widget.not_a_game", value=shown(game))
    return game


class GameWidget(KeptWidget[BoardMessage]):
    """A board that shows a game. Change either one and the other follows.

    `tw.play` makes a game and its board in one go. Every setting can be changed later, as in
    `board.xray = True`, or linked to a slider. `board.game` is the game, and `board.step` is the step on
    view: set it to go back, or observe it to hear of moves.

    Args:
        game: A `tw.Game` or a `tw.position(...)`. Left out, it is a new game for two.
        lang: "en" or "pt-BR". Left out, it is the game's language.
        show_odds: Whether to show the odds. False makes it a fair memory game.
        memory: How many of the capped tiles the odds remember. None remembers them all.
        as_percent: Whether to write the odds as percentages, in place of fractions.
        xray: Whether to show the tiles under the caps.
        coach: Whether to show what each choice is worth. The odds must be on too.
        paused: Whether the bots wait to be told to move.
        pace: How many seconds a bot waits before it moves, from 0 to 60.
        locked: Whether to take away the buttons for the odds, the X-ray and the coach.
        layout: The board's size on the page, as for any widget: `{"width": "800px"}`.

    Example:
        >>> game = tw.Game(["Ana", "Bruno"], deals=[(4, 2, 3, 6, 1, 5)])
        >>> board = tw.GameWidget(game, as_percent=True)
        >>> game.uncover("E")
        1
        >>> board.step
        1
    """

    _esm = static_file("board.js")

    game = Checked(_checked_game)
    step = traitlets.Any(0)
    show_odds = switch("show_odds", True).tag(sync=True)
    memory = Checked(checked_memory, None).tag(sync=True)
    as_percent = switch("as_percent", False).tag(sync=True)
    xray = switch("xray", False).tag(sync=True)
    coach = switch("coach", False).tag(sync=True)
    paused = switch("paused", False).tag(sync=True)
    pace = Checked(checked_pace, 0.8).tag(sync=True)
    locked = switch("locked", False).tag(sync=True)

    @explains_wrong_keywords
    def __init__(
        self,
        game: Game | None = None,
        *,
        lang: str | None = None,
        show_odds: bool = True,
        memory: int | None = None,
        as_percent: bool = False,
        xray: bool = False,
        coach: bool = False,
        paused: bool = False,
        pace: float = 0.8,
        locked: bool = False,
        layout: ipywidgets.Layout | dict[str, str] | None = None,
    ) -> None:
        game = Game(lang=lang) if game is None else _checked_game(game)
        self._revision = 1
        self._bot_unready_at: int | None = None  # a revision
        self._drawn_step = game.at(game.step)
        self._stepped = False
        self._was_at_the_end = game.step == game.last_step
        self._aids = BoardAids()
        self._skill = BoardSkill()
        self._games = BoardGames(self, self._redraw, self._save)
        show_odds, locked = self._games.first_settings(game, show_odds, locked)
        self._coach: Coach | None = None
        super().__init__(
            optional_language(lang) or game.lang,
            # One lock for both: the game calls the board while holding its own, and the board calls the game.
            game.lock,
            game=game,
            step=game.step,
            show_odds=show_odds,
            memory=memory,
            as_percent=as_percent,
            xray=xray,
            coach=coach,
            paused=paused,
            pace=pace,
            locked=locked,
            layout=checked_layout(layout),
        )
        if not self.show_odds:
            self._games.note_fairness()
        game.followers.add(self._game_moved)
        if self._lesson:
            self._kept_game = KeptGame(game)
            self._keep_as(self._lesson.id_for_board(self, game))
        else:
            self._games.follow_on_in_its_cell()

    def watch(self, *events: Any, memories: Iterable[int | None] | None = None) -> None:
        """Pin events beside the board, and chart their chances as the game goes on.

        They take the place of any that were pinned before.

        Args:
            *events: Up to six events, or one dict from your own labels to events.
            memories: One or two observers to show side by side, such as `[None, 1]`. Left out, the
                chances follow the board's `memory`.

        Example:
            >>> board = tw.play()
            >>> board.watch(tw.tile("C") == 3, tw.move(1).yellow, memories=[None, 1])
        """
        listed_already = len(events) == 1 and isinstance(events[0], Mapping | list | tuple)
        panel = Watch(events[0] if listed_already else events, memories)
        with self._lock:
            panel.check(self.game)
            self._aids.own_watch = panel
            self._redraw()

    def unwatch(self) -> None:
        """Take away the events that `watch` pinned.

        Example:
            >>> board = tw.play()
            >>> board.watch(tw.tile("C") == 3)
            >>> board.unwatch()
        """
        self._aids.own_watch = None
        self._redraw()

    def close(self) -> None:
        """Take the board off the page. Its game can go on without it."""
        was_live = self._is_live
        super().close()
        if was_live:
            self._keep_coach(wanted=False)
            self.game.followers.remove(self._game_moved)

    @traitlets.validate("game")
    def _prepare_bots(self, proposal: Any) -> Game:
        """A bot that cannot play these rules says so now, and one that needs time makes a start."""
        game: Game = proposal.value
        for player in game.players:
            try:
                is_ready(player, game.rules, len(game.players))
            except TilesError as cause:
                raise BadArgument("widget.bot_refuses", name=code_name(player), cause=cause) from None
        return game

    @traitlets.validate("step")
    def _go_to_step(self, proposal: Any) -> int:
        step = whole("step", proposal.value, 0, self.game.last_step)
        if self._is_live and step != self.game.step:
            self.game.goto(step)
        return step

    @traitlets.observe("game")
    def _game_replaced(self, change: Any) -> None:
        if not self._is_live:
            return
        change.old.followers.remove(self._game_moved)
        if self._lesson:
            self._kept_game.put_by(change.old)
        self._lock = self.game.lock
        self._games.replaced(change.old)
        self.game.followers.add(self._game_moved)
        self._game_moved()

    def _game_moved(self) -> None:
        game = self.game
        self._stepped = game.step > 0 and game.at(game.step - 1) is self._drawn_step
        if not (self.show_odds or self.xray or self._was_at_the_end):
            self._stepped = False  # in a fair game, a replayed cap would show where the last tile lies
        self._drawn_step, self._was_at_the_end = game.at(game.step), game.step == game.last_step
        self._aids.moved(by_a_lift=self._stepped and bool(self._drawn_step.number))
        self._skill.close()
        self._revision += 1
        self._save()
        self._redraw()
        self.step = game.step

    @traitlets.observe(*SETTINGS)
    def _setting_changed(self, change: Any) -> None:
        if self._is_live:
            self._games.setting_changed(change.name)
        self._redraw()

    def _piece(self) -> Piece:
        return Piece(
            "game", self._piece_id, ", ".join(self.game.names), state=self._kept_game.state(self.game)
        )

    def _restore(self, piece: Piece | None) -> None:
        self._kept_game.restore(self.game, piece.state if piece else None)
        self._games.settle_fairness(game_binds=piece is not None)

    def _view(self) -> View:
        return View(
            lang=self.lang,
            show_odds=self.show_odds,
            memory=self.memory,
            as_percent=self.as_percent,
            xray=self.xray,
            paused=self.paused,
            bot_unready=self._bot_unready_at == self._revision,
            is_locked=self.locked,
        )

    def _draw(self) -> BoardScene:
        view = self._view()
        self._keep_coach(wanted=self.coach and self.show_odds)
        analysis = self._coach.follow(self.game) if self._coach else None
        if analysis:
            view = replace(view, badges=coach_drawing.badges(analysis, self.lang))
        return {
            **scene(self.game, view, stepped=self._stepped),
            "revision": self._revision,
            "panels": self._panels(analysis) if self.show_odds else [],
            "ready": self._aids.ready(self.game.rules, self.lang),
            "hiddenNote": "" if self.show_odds else self._aids.hidden_note(self.lang),
            "reason": self._aids.reason(self.game, view),
            "guide": self._aids.guide(self.game, view),
            "skill": self._skill.scene(self.game, self.lang),
            "skillTitle": say("skill.title", self.lang),
            "setup": board_setup.setup_scene(
                self.game,
                self.lang,
                may_choose_odds=not self._games.is_locked_by_a_cell,
                is_fair=not self.show_odds,
            ),
            "hasLastGame": self._games.last is not None,
            "wasPlayed": was_played(self.game),
            "settings": self._settings(),
            "memories": memory_choices(self.game.rules, self.memory, self.lang),
            "paces": pace_choices(self.pace, self.lang),
            "words": words(BoardWords, "controls.", self.lang),
        }

    def _backdrop(self, scene: Mapping[str, Any]) -> dict[str, Any]:
        unchanging = {name: part for name, part in scene.items() if name in _UNCHANGING}
        frame = opening_frame(self.game.rules, len(self.game.players), self.lang)
        return {**frame, "prelude": frame, **unchanging}

    def _settings(self) -> BoardSettings:
        return {
            "show_odds": self.show_odds,
            "memory": self.memory,
            "as_percent": self.as_percent,
            "xray": self.xray,
            "coach": self.coach,
            "paused": self.paused,
            "pace": self.pace,
            "locked": self.locked,
        }

    def _keep_coach(self, wanted: bool) -> None:
        if wanted and not self._coach:
            self._coach = Coach(self._redraw)
        elif self._coach and not wanted:
            self._coach.close()
            self._coach = None

    def _panels(self, analysis: Analysis | None) -> list[BoardPanel]:
        titles = words(BoardWords, "controls.", self.lang)
        panels: list[BoardPanel] = []
        if watches := self._aids.watches(self.game.rules, self.lang):
            content = el("div", *(watch.draw(self.game, self.memory, self.lang) for watch in watches))
            panels.append({"key": "watch", "title": titles["watch"], "content": content})
        if analysis:
            content = coach_drawing.panel(analysis, self.memory, self.lang)
            panels.append({"key": "coach", "title": titles["coach"], "content": content})
        return panels

    def _still(self) -> Node:
        return game_picture(self.game, self._view())

    def _handle(self, message: BoardMessage) -> None:
        if message["type"] == "set":
            self._change_settings(message)
        elif message["type"] == "goto":
            self.game.goto(message["step"])
        elif message["type"] == "step":
            self._step_by(message["by"])
        elif message["type"] == "guide" or message["type"] == "why" or message["type"] == "pin":
            self._aids.handle(message)
            self._redraw()
        elif message["type"] == "skill":
            self._skill.handle(message, self.game)
            self._redraw()
        elif message["type"] == "start":
            game = board_setup.started(message, self.game, self._games.rematch())
            locks = message["fair"] and not self._games.is_locked_by_a_cell
            self._games.change_to(game, "locked" if locks else None)
        elif message["type"] == "save":
            self._download = board_setup.saved(self.game, self.lang, is_locked=self.locked)
        elif message["type"] == "open":
            game = board_setup.opened(message, self.game)
            self._games.change_to(game, game.fairness)
        elif message["revision"] != self._revision:
            return  # made on a position that has gone: a double click, or a second view asking too
        elif message["type"] == "act":
            self._act(message["action"])
        elif message["type"] == "bot" and is_bot_due(self.game, self._view()):
            self._play_bot()

    def _change_settings(self, message: SetMessage) -> None:
        refused = GIVEAWAYS if self.locked else ()
        for name, value in message.items():
            if name in SETTINGS and name not in refused:
                setattr(self, name, value)

    def _step_by(self, steps: int) -> None:
        game = self.game
        step = max(0, min(game.step + steps, game.last_step))
        if step != game.step:
            game.goto(step)

    def _act(self, action: str) -> None:
        if action == "new_game":
            self.game = self._games.rematch()
        elif action == "last_game" and self._games.last:
            self._games.change_to(self._games.last, self._games.last.fairness)
        elif action not in clickable(self.game, self._view()):
            raise IllegalAction("widget.not_now")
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
            self.paused = True
            raise


@explains_wrong_keywords
def play(
    players: int | Sequence[Player] | Game = 2,
    rules: Rules | None = None,
    rounds: int = 1,
    first: int = 0,
    seed: int | str | None = None,
    deals: Iterable[Sequence[int]] | None = None,
    *,
    lang: str | None = None,
    show_odds: bool = True,
    memory: int | None = None,
    as_percent: bool = False,
    xray: bool = False,
    coach: bool = False,
    paused: bool = False,
    pace: float = 0.8,
    locked: bool = False,
    layout: ipywidgets.Layout | dict[str, str] | None = None,
) -> GameWidget:
    """Start a game on a board that you can click.

    Args:
        players: How many play, from 1 to 4, or a list of names and bots. It may also be a game that exists
            already, such as `tw.position(...)`; then leave out the next five arguments.
        rules: A `tw.Rules(...)`. Left out, the usual rules apply.
        rounds: How many rounds, up to 100.
        first: The seat that starts, counted from 0.
        seed: A whole number or a text. The same seed always gives the same deals.
        deals: Arrangements in slot order, for the set-up and each later shuffle. Then the seed takes over.
        lang: "en" or "pt-BR". Left out, it is the one chosen with `tw.set_language`.
        show_odds: Whether to show the odds. False makes it a fair memory game.
        memory: How many of the capped tiles the odds remember. None remembers them all.
        as_percent: Whether to write the odds as percentages, in place of fractions.
        xray: Whether to show the tiles under the caps.
        coach: Whether to show what each choice is worth. The odds must be on too.
        paused: Whether the bots wait to be told to move.
        pace: How many seconds a bot waits before it moves, from 0 to 60.
        locked: Whether to take away the buttons for the odds, the X-ray and the coach.
        layout: The board's size on the page, as for any widget: `{"width": "800px"}`.

    Returns:
        The board, which shows when it is the last line of a cell. Its `game` is the game being played.

    Example:
        >>> board = tw.play(["Ana", tw.bots.Greedy()], show_odds=False)
        >>> board.game.names
        ('Ana', 'Greedy')
    """
    if not isinstance(players, Game):
        game = Game(players, rules, rounds, first, seed, deals, lang=lang)
    elif rules is None and as_whole(rounds) == 1 and as_whole(first) == 0 and seed is None and deals is None:
        game = players
    else:
        raise BadArgument("widget.game_exists")
    return GameWidget(
        game,
        lang=lang,
        show_odds=show_odds,
        memory=memory,
        as_percent=as_percent,
        xray=xray,
        coach=coach,
        paused=paused,
        pace=pace,
        locked=locked,
        layout=layout,
    )
