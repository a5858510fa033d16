"""A game on the phones: a seat votes for its move, the class may forecast it, and then it is played."""

import copy
from collections import defaultdict
from contextlib import suppress
from fractions import Fraction
from typing import Any, ClassVar, Literal, get_args

from tiles_widget.classroom.classes import forecasts
from tiles_widget.classroom.classes.forecasts import Lift
from tiles_widget.classroom.classes.record import KeptActivity, NotSaved, Record, Response
from tiles_widget.classroom.rooms.members import Members
from tiles_widget.classroom.rooms.messages import Command, PhoneResponse
from tiles_widget.drawing.board.scene import View
from tiles_widget.game import Game, saving
from tiles_widget.game.dealer import Step
from tiles_widget.game.saving import setup_of
from tiles_widget.game.seats import peoples_seats
from tiles_widget.support.checks import one_of, whole
from tiles_widget.support.errors import BadArgument, IllegalAction, TilesError
from tiles_widget.text import Phrase

from . import teams
from .base import ClassActivity
from .teams import WATCHING

ForecastSetting = Literal["auto", "none", "yellow", "chip", "even"]
FORECAST_SETTINGS: tuple[ForecastSetting, ...] = get_args(ForecastSetting)


class ClassGame(ClassActivity):
    """It holds a copy of the game, so that it never waits for the game's lock. `GameDriver` plays the moves.

    Each position is a turn. `due` is the action that is ready to be played. After a restart `game` is None
    if it has a bot or a house rule from a cell, until that cell has run again.
    """

    kind = "game"
    state_entries: ClassVar = {
        "turn": int,
        "game": dict,
        "earlier": list,
        "seats": dict,
        "chosen": str,
        "forecast": str,
        "lifts": list,
        "revealed": bool,
        "view": dict,
    }

    def __init__(self, kept: KeptActivity, record: Record, members: Members) -> None:
        super().__init__(kept, record, members)
        self._clear()
        self.due: str | None = None
        self.trouble: Phrase | None = None
        self.has_stepped = False
        self._awaits_returners = False
        self.game: Game | None = None
        with suppress(TilesError):
            self.game = saving.from_document(self.state["game"])

    def _clear(self) -> None:
        self.votes: dict[int, str] = {}  # by student, for this turn
        self.forecasts: dict[int, dict[int, int]] = defaultdict(dict)  # by turn, then by student

    @classmethod
    def new(cls, activity_id: str, game: Game) -> KeptActivity:
        state = {"turn": 1, "game": saving.as_read_back(game), "earlier": [], "seats": {}, "chosen": ""}
        state |= {"forecast": "auto", "lifts": [], "revealed": False, "view": {}}
        return KeptActivity(activity_id, cls.kind, {"setup": setup_of(game)}, state)

    @property
    def view(self) -> View:
        """As the teacher's board shows it, but never with the X-ray or the coach."""
        settings = self.state["view"]
        return View(
            show_odds=bool(settings.get("show_odds")) and not self.chosen,  # they would answer the forecast
            memory=settings.get("memory"),
            as_percent=bool(settings.get("as_percent")),
            paused=bool(settings.get("paused")),
            is_locked=True,
        )

    @property
    def seats(self) -> dict[int, int]:
        """By student."""
        return self.drawn_once("seats", lambda: {int(key): at for key, at in self.state["seats"].items()})

    @property
    def chosen(self) -> str | None:
        """The cap that waits for the class's forecasts."""
        return str(self.state["chosen"]) or None

    @property
    def event(self) -> str | None:
        """What is forecast before each lift. Friends who each have a seat are not held up by it."""
        setting = self.state["forecast"]
        if setting == "auto":
            seats = list(self.seats.values())
            is_a_class = WATCHING in seats or len(set(seats)) < len(seats)
            return "yellow" if is_a_class else None
        return None if setting == "none" else str(setting)

    @property
    def lifts(self) -> list[Lift]:
        def read() -> list[Lift]:
            kept = self.state["lifts"]
            return [Lift(turn, slot, what, Fraction(exact), did) for turn, slot, what, exact, did in kept]

        return self.drawn_once("lifts", read)

    @property
    def is_over(self) -> bool:
        return self.game is not None and self.game.state.phase == "game_over"

    @property
    def voting_seat(self) -> int | None:
        """None while a bot or the forecasts are awaited, or the teacher is looking back."""
        game = self.game
        if not game or game.bot or self.chosen or self.due or self.is_over or game.step < game.last_step:
            return None
        people = peoples_seats(game.players)
        return game.state.player if game.state.player in people else next(iter(people), None)

    def team(self, seat: int) -> list[int]:
        everyone = self.members.everyone
        return [student for student, at in self.seats.items() if at == seat and not everyone[student].removed]

    def counted_votes(self) -> dict[int, str]:
        team = [] if self.voting_seat is None else self.team(self.voting_seat)
        return {student: action for student, action in self.votes.items() if student in team}

    def scores(self, student: int) -> list[Fraction]:
        given = ((self.forecasts[lift.turn].get(student), lift.happened) for lift in self.lifts)
        return [forecasts.points(percent, happened) for percent, happened in given if percent is not None]

    def seat_arrivals(self) -> None:
        """Only those who are here, or a team could be made of yesterday's students."""
        members, here = self.members, self.members.connected
        if self.game and (arrivals := [each for each in members.students if each.id in here - {*self.seats}]):
            names = [*members.roster, *(student.name for student in members.students)]
            self._set_seats(teams.seated(self.game.players, self.seats, arrivals, names))

    def move_student(self, student: int, seat: int) -> None:
        people = peoples_seats(self.game.players) if self.game else []
        self._set_seats(self.seats | {student: one_of("seat", seat, [*people, WATCHING])})

    def _set_seats(self, seats: dict[int, int]) -> None:
        self._change(seats={str(student): seat for student, seat in seats.items()})

    def set_view(self, settings: dict[str, Any]) -> None:
        self._change(view=settings)

    def set_forecast(self, setting: str) -> None:
        if setting != self.state["forecast"]:
            # Chances that were given for one event must not be scored on another.
            turn = self.turn + 1 if self.chosen else self.turn
            self._change(forecast=one_of("forecast", setting, FORECAST_SETTINGS), turn=turn)
            if self.chosen and not self.event:
                self.due = self.chosen

    def hear(self, student: int, message_id: str, message: PhoneResponse, lang: str) -> None:
        if message["type"] == "vote":
            self._vote(student, message["turn"], message["action"])
        elif message["type"] == "forecast" and message["percent"] <= 100:
            self._forecast(student, message["turn"], message["percent"])
        else:
            raise BadArgument("phone.malformed")

    def _vote(self, student: int, turn: int, action: str) -> None:
        if turn != self.turn or self.chosen or self.due:
            return  # the move was settled without it, as the phone is about to see
        seat = self.voting_seat
        if not self.game or seat is None or self.seats.get(student) != seat:
            raise IllegalAction("phone.not_your_turn")
        if action not in self.game.legal_actions():
            raise IllegalAction("widget.not_now")
        self._keep(Response(turn, student, "vote", action))
        self._go_on_if_settled()

    def _forecast(self, student: int, turn: int, percent: int) -> None:
        if student in self.forecasts.get(turn, {}):
            return
        if turn != self.turn or not self.chosen:
            raise IllegalAction("phone.forecast_too_late")
        self._keep(Response(turn, student, "forecast", percent))
        self._go_on_if_settled()

    def _go_on_if_settled(self) -> None:
        """After a restart, the first phones back must not settle a move for the rest."""
        if self._is_settled_among(self.members.expected):
            self.go_on()
        else:
            self._awaits_returners = True

    @property
    def has_waited_enough(self) -> bool:
        """Whether a move was held up only for phones that have dropped out, and have not come back."""
        members = self.members
        return self._awaits_returners and bool(members.connected) and self._is_settled_among(members.expected)

    def _is_settled_among(self, students: set[int]) -> bool:
        if self.chosen:
            return students <= self.forecasts[self.turn].keys()
        if self.voting_seat is None:
            return False
        votes = self.counted_votes()
        still_to_vote = students.intersection(self.team(self.voting_seat)) - votes.keys()
        return teams.winner(votes.values(), len(still_to_vote)) is not None

    def _choose(self, action: str) -> None:
        if self.game and self.event and action in self.game.rules.slots and self.members.connected:
            self._change(chosen=action)
        else:
            self.due = action
            self._draw_afresh()

    def obey(self, command: Command, lang: str) -> None:
        name, value = command["name"], command["value"]
        if name == "forecast":
            self.set_forecast(value)
        elif name == "hide_scores":
            self._change(revealed=False)
        elif name == "go_on":
            self.go_on()
        elif name == "act" and self.game and not self.chosen:
            if value in ("new_game", "bot"):
                self.due = value
            else:
                self._choose(self.game.state.checked(value))

    def go_on(self) -> None:
        """Without those who have not voted, or have not forecast."""
        self._awaits_returners = False
        if self.chosen:
            self.due = self.chosen
        elif decided := teams.winner(self.counted_votes().values()):
            self._choose(decided)

    def reveal(self) -> None:
        self._change(revealed=True)

    def follow(self, game: Game, is_another: bool = False) -> None:
        """Take up the game's position, whoever changed it. The caller holds the game's lock."""
        before, now, document = self.game, copy.copy(game), saving.as_read_back(game)
        self.game = now
        if document == self.state["game"]:
            self._draw_afresh()
            return
        # Only a new move is animated. One that is replayed would show which cap came last.
        moved_on = (
            before is not None and now.step == before.step + 1 and not _has_step(before, now.at(now.step))
        )
        self.has_stepped = moved_on and not is_another
        change: dict[str, Any] = {"turn": self.turn + 1, "game": document, "chosen": ""}
        if is_another:
            finished = {"game": self.state["game"], "lifts": self.state["lifts"]}
            change |= {"earlier": [*self.state["earlier"], finished], "lifts": [], "revealed": False}
            if before is None or before.players != now.players:
                change["seats"] = {}
        elif self.has_stepped and self.event and self.chosen and now.at(now.step).action == self.chosen:
            turn, slot, event, exact, happened = forecasts.settled(now, self.turn, self.event)
            change["lifts"] = [*self.state["lifts"], [turn, slot, event, str(Fraction(exact)), happened]]
        self.votes, self.due, self.trouble = {}, None, None
        self._awaits_returners = False
        try:
            self._change(**change)
        except NotSaved:  # the move is made, and the next write that succeeds will hold it
            self.state = self.state | change
            self._draw_afresh()

    def fail(self, trouble: Phrase) -> None:
        """The move that was due could not be played, as when a house rule raises an error."""
        self.due, self.trouble, self.votes = None, trouble, {}
        self._draw_afresh()
        with suppress(NotSaved):
            self._change(chosen="", turn=self.turn + 1)

    def _take_in(self, response: Response) -> None:
        turn, student, topic, content = response
        if topic == "forecast":
            self.forecasts[turn][self.members.everyone[student].id] = whole("percent", content, 0, 100)
        elif turn == self.turn:
            self.votes.pop(student, None)  # a changed vote goes to the end, as it does in the record
            self.votes[student] = content


def _has_step(game: Game, step: Step) -> bool:
    """Whether it is the one that `redo` would go to."""
    return game.step < game.last_step and game.at(game.step + 1) is step
