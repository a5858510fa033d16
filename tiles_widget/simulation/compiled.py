"""The loop under numba. Rules and bots come in as data, so it is compiled once for each install."""

import threading
from collections.abc import Callable
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from tiles_widget.engine.rules import MAX_PLAYERS
from tiles_widget.support.compiler import compiled, fingerprint

from . import compiler, loop

_SOURCES = (
    "engine/*.py",
    "bots/*.py",
    "solver/policy.py",
    "simulation/loop.py",
    "simulation/race.py",
    "simulation/compiler/machine.py",
)
_RUN, _POLICY = types.int64[::1], types.Array(types.uint8, 1, "C", readonly=True)
_PLANS, _RECORDS = types.UniTuple(_RUN, MAX_PLAYERS), types.int32[:, ::1]
_intrinsic: Callable[[Any], Any] = intrinsic
_lock = threading.Lock()
_loaded: dict[tuple[bool, ...], Callable[..., None]] = {}


@_intrinsic
def _pointer(_: Any, array: Any) -> Any:
    """An array as a bare pointer, which spares the loop reference counts and checks for negative indices."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.make_array(array)(context, builder, arguments[0]).data

    return types.CPointer(array.dtype)(array), build


@_intrinsic
def _pointers(_: Any, addresses: Any) -> Any:
    """An array of addresses, as a list of runs."""
    runs = types.CPointer(types.CPointer(types.int64))

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(addresses)(context, builder, arguments[0]).data
        return builder.bitcast(data, context.get_value_type(runs))

    return runs(addresses), build


@_intrinsic
def _on_stack(_: Any) -> Any:
    """Room for one run of scratch, which the compiler knows that nothing else points into."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once(builder, context.get_value_type(types.int64), size=loop.SCRATCH_SIZE)

    return types.CPointer(types.int64)(), build


def _batch_player(sources: str) -> Callable[..., None]:
    def play_games(
        flat_rules: Any,
        setup: Any,
        plans: Any,
        policy: Any,
        start: int,
        records: Any,
        trace: Any,
        landings: Any,
        own: Any,
        nodes: Any,
    ) -> None:
        _ = sources  # so that the cache notices an edit to them
        scratch = (_on_stack(), _on_stack(), _on_stack(), _on_stack(), _on_stack())
        by_seat, tree = None, None
        if nodes is not None:
            tree = _pointers(nodes)
        if plans is not None:
            by_seat = (_pointer(plans[0]), _pointer(plans[1]), _pointer(plans[2]), _pointer(plans[3]))
        rules, settings, counts = _pointer(flat_rules), _pointer(setup), _pointer(landings)
        for game in range(len(records)):
            record = _pointer(records[game])
            loop.play_game(
                rules,
                settings,
                by_seat,
                policy,
                scratch,
                tree,
                start + game,
                record,
                trace,
                counts,
                own,
                None,
            )

    return play_games


def load(
    on_compile: Callable[[], None] = lambda: None,
    *,
    own_code: bool = False,
    planner: bool = True,
    perfect: bool = True,
    expert: bool = False,
) -> Callable[..., None]:
    """The compiled loop, from memory or disk if it is there. Otherwise `on_compile` is told of the wait.

    The loop that calls the user's code is compiled apart, so that the other pays nothing for it. Its wait is
    shorter without the `planner` or the `perfect` bot, and it then takes None for the plans or the policy.
    The `expert` is compiled only where it plays, and needs the plans and the addresses of a tree's nodes.
    """
    kind = own_code, planner, perfect, expert
    if kind in _loaded:  # even while another kind is being compiled
        return _loaded[kind]
    with _lock:
        if kind not in _loaded:
            play_games = _batch_player(fingerprint(*_SOURCES))
            plans, policy = _PLANS if planner else types.none, _POLICY if perfect else types.none
            own = compiler.own_code_type() if own_code else types.none
            signature = (
                _RUN,
                _RUN,
                plans,
                policy,
                types.int64,
                _RECORDS,
                _RUN,
                _RUN,
                own,
                _RUN if expert else types.none,
            )
            _loaded[kind] = compiled(play_games, signature, short_loops=True, on_compile=on_compile)
        return _loaded[kind]
