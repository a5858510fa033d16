"""A user's bot or house rule as a program on whole numbers, or the line that prevents it.

Only a function that changes nothing outside its own call is translated. So it makes no difference how often,
or in what order, games are played.
"""

import ast
from collections.abc import Callable, Mapping
from typing import NamedTuple

from tiles_widget.engine.rules import Rules
from tiles_widget.support.errors import code_name

from . import fields
from .expressions import SUBJECT, variable_of
from .scopes import Known, Scope, unwrapped
from .statements import Statements
from .writer import Place, Untranslatable

_HEADING = """\
def program(heap, flat_rules, flat_state, sightings, record, rounds, luck):
    steps = heap[values.GAVE_UP] = 0
    heap[values.TOP] = heap[values.CONSTANTS_END]"""
# By source, and for good: an address must never outlive its code. Reading it here loads no numba.
MACHINE_CODE: dict[str, object] = {}


class Program(NamedTuple):
    """`source` is made of our own words and of numbers. All of the user's names and texts are left behind."""

    source: str
    heap: tuple[int, ...]
    places: tuple[Place, ...]  # where it may give up


def of_a_bot(bot: Callable[..., object], rules: Rules, players: int, rounds: int) -> Program | Place:
    same_all_game = {"rules": rules, "players": players, "rounds": rounds, "memory": None}
    if not rules.house_rule:  # and then the loop does not keep up what is pending
        same_all_game["skips"] = (False,) * players
    readable = fields.OF_AN_OBSERVATION | {name: Known(value) for name, value in same_all_game.items()}
    return _translated(bot, readable, {}, rules, players)


def of_a_house_rule(rules: Rules, players: int) -> Program | Place:
    assert rules.house_rule
    readable = fields.OF_A_MOVE | {"board": Known(rules.ring), "starts": Known(rules.ring.starts(players))}
    return _translated(rules.house_rule, readable, fields.CHANGED_BY_A_RULE, rules, players)


def _translated(
    own: Callable[..., object],
    readable: Mapping[str, str | Known],
    changeable: Mapping[str, str],
    rules: Rules,
    players: int,
) -> Program | Place:
    if not (parts := unwrapped(own)):
        return Place(code_name(own), 0, "")
    function = parts[0]
    start = ast.Pass(lineno=function.__code__.co_firstlineno)
    writer = Statements(Scope(function), {**readable, **changeable})
    # `fields.chips` looks for this in the first place.
    ring = rules.ring
    writer.constants.add(tuple(tuple(ring.chip_spaces(space).values()) for space in ring.starts(players)))
    try:
        returned = writer.inlined(Known(own), [SUBJECT], {}, start)
        _write_ending(writer, returned, changeable, start)
    except Untranslatable as refusal:
        return refusal.place
    except RecursionError:
        return writer.place_of(start)
    if writer.holds_outside_data and writer.first_change:
        return writer.first_change

    def readings(codes: Mapping[str, str | Known]) -> list[str]:
        return [
            f"    {variable_of(name)} = {code}" for name, code in codes.items() if name in writer.fields_used
        ]

    freezing = "    heap[values.FROZEN] = heap[values.TOP]"
    lines = [_HEADING, *readings(readable), freezing, *readings(changeable), *writer.lines]
    return Program("\n".join(lines), writer.constants.heap(), tuple(writer.places))


def _write_ending(writer: Statements, returned: str, changeable: Mapping[str, str], start: ast.AST) -> None:
    """A bot's program returns its action, and a house rule's changes the state."""
    if changeable:
        writer.write(f"fields.put_returned(heap, {returned})")
        for name in changeable:
            if name in writer.fields_used:
                writer.write(f"fields.put_{name}(heap, flat_rules, flat_state, {variable_of(name)})")
    result = writer.variable(
        "0" if changeable else f"fields.action_of(heap, flat_rules, flat_state, {returned})"
    )
    writer.check(start)
    writer.write(f"return {result}")
