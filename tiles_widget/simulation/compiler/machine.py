"""Programs as machine code, and how the compiled loop calls them."""

import threading
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic, overload_method

from tiles_widget.engine import flat
from tiles_widget.simulation import loop
from tiles_widget.support.compiler import compiled_for_calling, jitable

from . import containers, fields, values
from .programs import MACHINE_CODE, Program

_RUN = types.CPointer(types.int64)
_SIGNATURE = types.int64(_RUN, _RUN, _RUN, _RUN, types.CPointer(types.int32), types.int64, types.int64)
_HEAPS = loop.PROGRAMS  # where their addresses start
_intrinsic: Callable[[Any], Any] = intrinsic
_method: Callable[..., Any] = overload_method
_lock = threading.Lock()


class Compiled(NamedTuple):
    """The `OwnCode` of the compiled loop: the address of each program, and then that of each one's heap."""

    addresses: Any


OWN_CODE_TYPE = types.NamedUniTuple(types.int64[::1], 1, Compiled)


class Loaded:
    """Programs with heaps of their own, for one thread. `own_code` is valid for as long as this is kept."""

    def __init__(self, programs: Sequence[Program | None]) -> None:
        self._heaps = np.zeros((len(programs), values.HEAP_SIZE), np.int64)
        addresses = np.zeros(2 * _HEAPS, np.int64)
        for place, program in enumerate(programs):
            if program:
                self._heaps[place, : len(program.heap)] = program.heap
                addresses[place] = machine_code(program.source).address
                addresses[_HEAPS + place] = self._heaps[place].ctypes.data
        self.own_code = Compiled(addresses)


def machine_code(source: str, on_compile: Callable[[], None] = lambda: None) -> Any:
    with _lock:
        if source not in MACHINE_CODE:
            on_compile()
            modules = (containers, fields, values, flat, loop)
            space: dict[str, Any] = {module.__name__.rpartition(".")[2]: module for module in modules}
            exec(source, space)
            MACHINE_CODE[source] = compiled_for_calling(space["program"], _SIGNATURE)
        return MACHINE_CODE[source]


@_intrinsic
def _call(_: Any, address: Any, heap: Any, arguments: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        kinds = [context.get_value_type(kind) for kind in _SIGNATURE.args]
        function = builder.inttoptr(given[0], ir.FunctionType(ir.IntType(64), kinds).as_pointer())
        others = [builder.extract_value(given[2], place) for place in range(len(kinds) - 1)]
        return builder.call(function, [builder.inttoptr(given[1], kinds[0]), *others])

    return types.int64(address, heap, types.Tuple(_SIGNATURE.args[1:])), build


@jitable
def _run(own: Any, which: int, arguments: Any) -> Any:
    return _call(own.addresses[which], own.addresses[_HEAPS + which], arguments)


def _add_method(name: str, implementation: Callable[..., Any]) -> None:
    """Give `Compiled` a method that compiled code can call."""

    @wraps(implementation)  # numba goes by the signature
    def choose(own: Any, *_: Any) -> Any:
        return implementation if own.instance_class is Compiled else None

    _method(types.BaseNamedTuple, name, strict=False, jit_options={"forceinline": True})(choose)


def _bot_action(
    own: Any, flat_rules: Any, flat_state: Any, sightings: Any, record: Any, rounds: int, luck: int
) -> Any:
    seat = flat_state[flat.PLAYER]
    arguments = (flat_rules, flat_state, sightings, record, rounds, luck)
    return _run(own, seat, arguments)


def _house_rule(own: Any, flat_rules: Any, flat_state: Any, sightings: Any, record: Any) -> Any:
    arguments = (flat_rules, flat_state, sightings, record, 0, 0)
    return _run(own, loop.HOUSE_RULE, arguments)


def _begin_round(own: Any, flat_state: Any, step: int) -> None:
    pass


def _note(own: Any, flat_state: Any, action: int, flags: int) -> None:
    pass


_add_method("bot_action", _bot_action)
_add_method("house_rule", _house_rule)
_add_method("begin_round", _begin_round)
_add_method("note", _note)
