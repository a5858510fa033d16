"""One person's trials of a question, and how they are being looked at."""

import copy
from collections.abc import Callable, Mapping
from typing import Any

from tiles_widget.classroom.codes import encode
from tiles_widget.drawing.svg import Node
from tiles_widget.engine.chance import checked_seed, key_of
from tiles_widget.hosting.activity import Activity
from tiles_widget.hosting.work import Piece
from tiles_widget.probability.trials.samples import Interval, Intervals, checked_level, resized, sample_of
from tiles_widget.probability.trials.seeded import Trials
from tiles_widget.support.checks import one_of
from tiles_widget.support.errors import BadArgument, IllegalAction
from tiles_widget.text import number

from .game_trials import trials_code
from .real_trials import RealTrials
from .scene import (
    INTERVALS_SHOWN,
    PHONE_BATCHES,
    SAMPLE_SIZES,
    ExperimentMessage,
    ExperimentScene,
    Look,
    TrialShown,
    batch,
    experiment_scene,
    experiment_still,
    trials_shown,
)

MOST_ON_A_PHONE = 5000  # trials


class ExperimentActivity(Activity[ExperimentMessage]):
    """`trials` are those of the sample size on view. The host sets `hides_exact` while that is a secret.

    With `is_seeded`, everyone gets the same trials. Without `has_menus`, there is one chart and one size.
    """

    kind = "experiment"

    def __init__(self, trials: Trials, *, is_seeded: bool = False, has_menus: bool = True) -> None:
        self.is_on_a_phone = False
        self.trials = self._first = trials
        self.real = RealTrials()
        self.hides_exact = False
        self._has_menus = has_menus
        self._by_size: dict[int, Trials] = {}  # of the other sample sizes that have been tried
        self._look = Look()
        self._first_count = trials.count
        self._first_origin = trials.origin if is_seeded else None
        self._show(trials)

    def fresh(self, redraw: Callable[[], None], *, on_a_phone: bool) -> "ExperimentActivity":
        other = ExperimentActivity(copy.copy(self._first), is_seeded=self._first_origin is not None)
        other.is_on_a_phone = on_a_phone
        other.restore(None)
        return other

    @property
    def setup(self) -> str:
        """A text that is the same for experiments that start alike."""
        return str((self._first.question_id, self._first_origin, self._first_count))

    def run(self, count: int) -> None:
        self.trials.run(count)
        self._look = self._look._replace(watched=int(count))

    def put_real(self, entry: str, hits: Any, count: Any) -> None:
        """Add a set of real trials, or correct it. With no trials, it is taken back."""
        if self.trials.question.kind != "p":
            raise BadArgument("real.not_an_event")
        self.real.put(entry, *self.real.checked(entry, hits, count, on_a_phone=self.is_on_a_phone))
        self._show(self.trials)

    def restart(self) -> None:
        self.trials.restart()
        self._show(self.trials)

    def resize(self, size: Any) -> None:
        self._show(self._trials_of_size(size))

    def intervals(self, level: float) -> list[Interval]:
        trials = self.trials
        method = Intervals(trials, checked_level(level))
        trials.run(max(0, min(INTERVALS_SHOWN, trials.most) - trials.count))
        self._show(trials, chart="intervals", level=method.level)
        return [method.around(value) for value in trials.values[-INTERVALS_SHOWN:]]

    def _show(self, trials: Trials, **look: Any) -> None:
        self.trials, self.id = trials, f"experiment-{trials.question_id}"
        self._look = self._look._replace(watched=0, **look)

    def _trials_of_size(self, size: Any) -> Trials:
        question = resized(self._first.question, size)
        if question.identity() == self._first.question.identity():
            return self._first
        if int(size) not in self._by_size:
            self._by_size[int(size)] = Trials(question, f"{self._first.origin[0]} {int(size)}")
        return self._by_size[int(size)]

    def handle(self, message: ExperimentMessage, lang: str) -> None:
        if self.is_on_a_phone:
            self._check_effort(message)
        if message["type"] == "run":
            self.run(message["count"])
        elif message["type"] == "restart":
            self.restart()
        elif message["type"] == "real":
            self.put_real(message["entry"], message["hits"], message["trials"])
        elif message["name"] == "size":
            self.resize(int(message["value"]))
            if self._look.chart == "intervals":
                self.intervals(self._look.level)
        elif message["name"] == "level" or message["value"] == "intervals":
            self.intervals(float(message["value"]) if message["name"] == "level" else self._look.level)
        else:
            self._show(self.trials, chart=one_of("chart", message["value"], ("values", "average")))

    def _check_effort(self, message: ExperimentMessage) -> None:
        """One laptop runs the trials of every phone."""
        if message["type"] == "run":
            if (
                message["count"] not in PHONE_BATCHES
                or self.trials.count + message["count"] > MOST_ON_A_PHONE
            ):
                raise IllegalAction("phone.enough_trials", most=number(MOST_ON_A_PHONE))
        elif message["type"] == "choose" and message["name"] == "size":
            first = sample_of(self._first.question)
            one_of("size", int(message["value"]), (*SAMPLE_SIZES, first.source.size if first else 1))

    @property
    def sample_size(self) -> int | None:
        sample = sample_of(self.trials.question)
        return sample.source.size if sample else None

    def piece(self, piece_id: str, lang: str) -> Piece:
        """The figures and the code are of the question as the cell asked it. Other sizes are only kept."""
        first = self._first
        state = _state_of(first)
        if self._by_size:
            state["sizes"] = {str(size): _state_of(trials) for size, trials in self._by_size.items()}
            state["size"] = self.sample_size
        if self.real.count:
            state["real"] = self.real.state()
        code = ""
        if (first.count or self.real.count) and first.exact is not None:
            code = encode(trials_code(first, self.real, is_seeded=self._first_origin is not None))
        return Piece("experiment", piece_id, first.question.text(lang), code=code, state=state)

    def restore(self, piece: Piece | None) -> None:
        self._by_size, self.real = {}, RealTrials.from_state(piece.state if piece else {})
        self._show(self._first)
        if piece is None:  # the next student gets trials of their own, unless the cell fixed them
            origin = self._first_origin or (key_of(checked_seed(None), "trials"), 0)
            self._first.resume(origin, self._first_count)
            return
        _resume(self._first, piece.state)
        for size, state in piece.state.get("sizes", {}).items():
            _resume(self._trials_of_size(int(size)), state)
        if "size" in piece.state:
            self.resize(piece.state["size"])

    def scene(self, lang: str) -> ExperimentScene:
        first = sample_of(self._first.question)
        look = self._look._replace(sizes=frozenset([*self._by_size, first.source.size] if first else []))
        scene = experiment_scene(
            self.trials,
            self.real,
            lang,
            show_exact=not self.hides_exact,
            look=look,
            has_menus=self._has_menus,
        )
        if self.is_on_a_phone:
            scene["batches"] = [batch(size, lang) for size in PHONE_BATCHES]
        return scene

    def latest_shown(self, lang: str) -> TrialShown:
        return trials_shown(self.trials, self.real, min(self._look.watched, 2), lang)[-1]

    def still(self, lang: str) -> Node:
        return experiment_still(self.scene(lang))


def _state_of(trials: Trials) -> dict[str, Any]:
    key, drawn = trials.origin
    # JSON tools round long whole numbers, so the key is a text.
    return {"trials": trials.count, "hits": str(trials.total), "key": str(key), "drawn": drawn}


def _resume(trials: Trials, state: Mapping[str, Any]) -> None:
    trials.resume((int(state["key"]), int(state["drawn"])), state["trials"])
