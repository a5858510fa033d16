"""The loop under numba. Rules and bots come in as data, so it is compiled once for each install."""

import hashlib
import inspect
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from numba import njit, types
from numba.core import cgutils, config, event
from numba.core.compiler_lock import global_compiler_lock
from numba.extending import intrinsic, register_jitable

from .. import chance, rules
from .. import transitions as t
from ..bots import perfect, planner, plans, simple
from . import loop

_JITABLE = (
    *(t.set_up, t.destination, t.chip_at, t.uncover, t.walk, t.land, t.put_in_column, t.take),
    *(
        t.finish_move,
        t.end_turn,
        t.play_on,
        t.act,
        chance.draw,
        chance.below,
        chance.shuffle,
        chance.swapped_pair,
    ),
    *(simple.random_action, simple.prizes, simple.size, simple.any_slot, simple.greedy_action),
    *(plans.page_of, planner.next_move_cost, planner.move_cost, planner.planner_action),
    *perfect.JITABLE,
    *(loop.to_front, loop.recall, loop.deal, loop.score_round, loop.play_game),
)
for _function in _JITABLE:
    register_jitable(forceinline=True, error_model="numpy", no_cfunc_wrapper=True)(_function)

_RUN, _POLICY = types.int64[::1], types.Array(types.uint8, 1, "C", readonly=True)
_SIGNATURE = (
    _RUN,
    _RUN,
    types.UniTuple(_RUN, rules.MAX_PLAYERS),
    _POLICY,
    types.int64,
    types.int32[:, ::1],
    _RUN,
)
_intrinsic: Callable[[Any], Any] = intrinsic
_lock = threading.Lock()
_loaded: list[Callable[..., None]] = []


@_intrinsic
def _pointer(_: Any, array: Any) -> Any:
    """An array as a bare pointer, which spares the loop reference counts and checks for negative indices."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.make_array(array)(context, builder, arguments[0]).data

    return types.CPointer(array.dtype)(array), build


@_intrinsic
def _on_stack(_: Any) -> Any:
    """Room for a table or a run of slots, which the compiler knows that nothing else points into."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once(builder, context.get_value_type(types.int64), size=t.TABLE_SIZE)

    return types.CPointer(types.int64)(), build


def _fingerprint() -> str:
    modules = {inspect.getmodule(function) or rules for function in _JITABLE} | {rules}
    return hashlib.sha256("".join(sorted(map(inspect.getsource, modules))).encode()).hexdigest()


def _compile(fingerprint: str | None) -> Any:
    def play_games(
        code: Any, setup: Any, routes: Any, policy: Any, start: int, records: Any, trace: Any
    ) -> None:
        # Numba's cache watches this file alone, but its key takes in what a function closes over.
        _ = fingerprint
        scratch = (_on_stack(), _on_stack(), _on_stack(), _on_stack())
        by_seat = (_pointer(routes[0]), _pointer(routes[1]), _pointer(routes[2]), _pointer(routes[3]))
        for game in range(len(records)):
            record = _pointer(records[game])
            loop.play_game(
                _pointer(code), _pointer(setup), by_seat, policy, scratch, start + game, record, trace
            )

    options: Any = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}
    kernel = njit(cache=fingerprint is not None, **options)(play_games)
    with _light_optimisation():
        try:
            kernel.compile(_SIGNATURE)
        except Exception:  # a damaged cache can fail in any way, and this empties it
            kernel.recompile()
            kernel.compile(_SIGNATURE)
    kernel.disable_compile()
    return kernel


@contextmanager
def _light_optimisation() -> Iterator[None]:
    """Unrolling and vectorising loops of 8 steps at most would lengthen the wait, and gain nothing."""
    settings = vars(config)
    with global_compiler_lock:
        usual = {name: settings[name] for name in ("OPT", "LOOP_VECTORIZE")}
        settings.update(OPT=type(usual["OPT"])(1), LOOP_VECTORIZE=0)
        try:
            yield
        finally:
            settings.update(usual)


class _Notice(event.Listener):
    def __init__(self, tell: Callable[[], None]) -> None:
        self.tell = tell

    def on_start(self, _: Any) -> None:
        self.tell()

    def on_end(self, _: Any) -> None:
        pass


def load(on_compile: Callable[[], None] = lambda: None) -> Callable[..., None]:
    """The compiled loop, from memory or disk if it is there. Otherwise `on_compile` is told of the wait."""
    with _lock:
        if not _loaded:
            with event.install_listener("numba:compile", _Notice(on_compile)):
                try:
                    _loaded.append(_compile(_fingerprint()))
                except (OSError, RuntimeError):  # there is nowhere to keep a cache
                    _loaded.append(_compile(None))
        return _loaded[0]
