"""Translates a user's bot or house rule for numba. The rest of the package uses only the names here.

Translating loads no numba. Whatever imports `machine` does.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from tiles_widget.support.errors import CodeError, code_name

from .programs import MACHINE_CODE, Program, of_a_bot, of_a_house_rule
from .scopes import unwrapped
from .sources import is_redefined
from .writer import Place

if TYPE_CHECKING:
    from .machine import Loaded

__all__ = [
    "Place",
    "Program",
    "check_up_to_date",
    "compile_program",
    "is_compiled",
    "load",
    "of_a_bot",
    "of_a_house_rule",
    "own_code_type",
]


def check_up_to_date(own_code: object) -> None:
    """Refuse a bot or a house rule that has been rewritten: its figures would bear the new one's name."""
    if (parts := unwrapped(own_code)) and is_redefined(parts[0]):
        raise CodeError("simulation.redefined", name=code_name(parts[0]))


def is_compiled(program: Program) -> bool:
    return program.source in MACHINE_CODE


def compile_program(program: Program, on_compile: Callable[[], None]) -> None:
    """Make a program's machine code, unless that is done. `on_compile` is told of the wait."""
    from .machine import machine_code

    machine_code(program.source, on_compile)


def load(programs: Sequence[Program | None]) -> "Loaded":
    """Make programs ready for one thread's compiled loop to call."""
    from .machine import Loaded

    return Loaded(programs)


def own_code_type() -> Any:
    """The type, to numba, of the `own_code` that `load` gives."""
    from .machine import OWN_CODE_TYPE

    return OWN_CODE_TYPE
