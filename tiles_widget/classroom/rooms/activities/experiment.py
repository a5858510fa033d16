"""An experiment on every phone. The class shares one run of trials, and each student has some of them."""

import copy
import secrets
from collections import Counter, defaultdict
from typing import ClassVar

from tiles_widget.classroom.classes.phone_work import TEACHER
from tiles_widget.classroom.classes.record import KeptActivity, Record, Response
from tiles_widget.classroom.experiments.activity import MOST_ON_A_PHONE, ExperimentActivity
from tiles_widget.classroom.experiments.real_trials import RealTrials
from tiles_widget.classroom.experiments.scene import PHONE_BATCHES
from tiles_widget.classroom.rooms.members import Members
from tiles_widget.classroom.rooms.messages import Command, PhoneResponse
from tiles_widget.probability.trials.seeded import MAX_TRIALS, SomeTrials, Trials
from tiles_widget.support.errors import BadArgument, IllegalAction
from tiles_widget.text import LANGUAGES, number

from .base import ClassActivity, TooSoon

RESTART = "restart"
_REAL = "real "  # starts the topic of a set of real trials. No message's id has a space
_USUAL_CLASS = 40
_KEY_BITS = 52


class ClassExperiment(ClassActivity):
    """The record holds who ran how many, and the results follow from its key.

    They also need the question, which may hold a teacher's code. So after a restart `trials` is None until
    the experiment's cell has run again. Runs are still taken meanwhile.
    """

    kind = "experiment"
    state_entries: ClassVar = {"turn": int, "key": int, "revealed": bool}

    def __init__(self, kept: KeptActivity, record: Record, members: Members) -> None:
        super().__init__(kept, record, members)
        self.trials: Trials | None = None
        self._clear()

    def _clear(self) -> None:
        self.counts: Counter[int] = Counter()  # by student
        self.real = RealTrials()  # the whole class's
        self.real_of: dict[int, RealTrials] = defaultdict(RealTrials)  # by student
        self._own: dict[int, ExperimentActivity] = {}  # by student
        self._runs: dict[tuple[int, str], int] = {}  # by student and message, in order
        if self.trials:
            self.trials.resume((self.state["key"], 0), 0)

    @classmethod
    def new(cls, activity_id: str, trials: Trials) -> KeptActivity:
        titles = {lang: trials.question.text(lang) for lang in LANGUAGES}
        state = {"turn": 1, "key": secrets.randbits(_KEY_BITS), "revealed": False}
        return KeptActivity(
            activity_id,
            cls.kind,
            {"titles": titles, "question_id": trials.question_id, "most": trials.most},
            state,
        )

    @property
    def is_revealed(self) -> bool:
        return bool(self.state["revealed"])

    def attach(self, trials: Trials) -> None:
        """Take the question from an experiment. Its own trials stay as they are."""
        if self.trials is None:
            self.trials = copy.copy(trials)
            self.trials.resume((self.state["key"], 0), 0)
            for (student, _message), count in self._runs.items():
                self._run(student, count)
            self._draw_afresh()

    def hear(self, student: int, message_id: str, message: PhoneResponse, lang: str) -> None:
        if message["type"] == "real":
            if message["turn"] == self.turn:
                self.put_real(student, message["entry"], message["hits"], message["trials"])
        elif message["type"] != "trials" or message["count"] not in PHONE_BATCHES:
            raise BadArgument("phone.malformed")
        elif message["turn"] == self.turn and (student, message_id) not in self._runs:
            self._add(student, message_id, message["count"])

    def put_real(self, student: int, entry: str, hits: int, count: int) -> None:
        if self.trials is None:
            raise TooSoon("phone.wait")
        if self.trials.question.kind != "p":
            raise BadArgument("real.not_an_event")
        own = self.real_of[student]
        figures = own.checked(entry, hits, count, on_a_phone=student != TEACHER)
        if figures != own.entries.get(entry, (0, 0)):
            self._keep(Response(self.turn, student, _REAL + entry, list(figures)))

    def obey(self, command: Command, lang: str) -> None:
        if command["name"] == "run" and command["count"] in PHONE_BATCHES:
            self._add(TEACHER, str(len(self._runs)), command["count"])
        elif command["name"] == "real":
            entry, _, hits = command["value"].partition(" ")
            self.put_real(TEACHER, entry, int(hits), command["count"])
        elif command["name"] == "again" and (self._runs or self.real.count):
            self.opened.add(RESTART)  # the teacher is asked first
        elif command["name"] == RESTART and RESTART in self.opened:
            self._change(turn=self.turn + 1, key=secrets.randbits(_KEY_BITS))
            self.opened.discard(RESTART)
            self._clear()

    def reveal(self) -> None:
        self._change(revealed=True)

    def _add(self, student: int, message_id: str, count: int) -> None:
        most = self.content.get("most", MAX_TRIALS)  # fewer where each trial is long
        most_each = min(MOST_ON_A_PHONE, max(most // _USUAL_CLASS, 1))
        if self.counts[student] + count > most_each or self.counts.total() + count > most:
            raise IllegalAction("phone.enough_trials", most=number(most_each))
        self._keep(Response(self.turn, student, message_id, count))

    def _take_in(self, response: Response) -> None:
        turn, student, topic, content = response
        if turn == self.turn and topic.startswith(_REAL):
            entry = topic.removeprefix(_REAL)
            self.real_of[student].put(entry, *content)
            self.real.put(f"{student} {entry}", *content)
        elif turn == self.turn:
            self._runs[student, topic] = content
            self.counts[student] += content
            self._run(student, content)

    def activity_of(self, student: int) -> ExperimentActivity | None:
        if self.trials and student not in self._own:
            self._own[student] = ExperimentActivity(SomeTrials(self.trials), has_menus=False)
            self._own[student].real = self.real_of[student]
        return self._own.get(student)

    def _run(self, student: int, count: int) -> None:
        if activity := self.activity_of(student):
            activity.run(count)
