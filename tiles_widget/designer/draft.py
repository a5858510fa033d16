"""A design as it is being edited. Its ring is always sound, but its rules may not be playable yet."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, NamedTuple

from tiles_widget.engine.playable import checked_rules
from tiles_widget.engine.ring import BOARDS, MAX_LENGTH, MIN_LENGTH, Board, board_parts
from tiles_widget.engine.rules import LARGEST_TILE, OPTIONS, SLOTS, Rules
from tiles_widget.support.checks import listed, one_of, whole
from tiles_widget.support.errors import TilesError, as_typed, code_name
from tiles_widget.support.files import json_entry

from .house_rule import NamedRule, Variables, named, on_offer, users_variables

LENGTHS = range(MIN_LENGTH, MAX_LENGTH + 1, 4)
TILE_NUMBERS = tuple(number for number in range(-LARGEST_TILE, LARGEST_TILE + 1) if number)
FEWEST_TILES, MOST_TILES = 2, len(SLOTS)


def menu_options() -> list[str]:
    """The options whose declarations list their choices."""
    return [name for name, option in OPTIONS.items() if option.choices]


@dataclass(frozen=True)
class Draft:
    """`options` has a value for every option of `Rules`, with a `NamedRule` for a house rule.

    An edit gives a new draft, or a `TilesError`. It keeps the cell's house rule, and the user's variables.
    """

    options: Mapping[str, Any]
    cells_rule: NamedRule | None = field(compare=False)
    variables: Variables = field(compare=False)

    @classmethod
    def of(cls, rules: Rules) -> "Draft":
        variables = users_variables()
        rule = named(rules.house_rule, variables) if rules.house_rule else None
        return cls({name: getattr(rules, name) for name in OPTIONS} | {"house_rule": rule}, rule, variables)

    def house_rules(self) -> dict[str, NamedRule]:
        """Those that can be chosen, by name."""
        offered = {name: NamedRule(None, name, self.variables) for name in on_offer(self.variables())}
        return offered | {rule.name: rule for rule in (self.house_rule, self.cells_rule) if rule}

    def with_house_rule(self, name: str | None) -> "Draft":
        """A name that no cell has defined yet is kept, and the design waits for it."""
        rule = None if name is None else self.house_rules().get(name, NamedRule(None, name, self.variables))
        return self.with_options(house_rule=rule)

    @property
    def house_rule(self) -> NamedRule | None:
        rule: NamedRule | None = self.options["house_rule"]
        return rule

    @property
    def ring(self) -> Board:
        board = self.options["board"]
        return board if isinstance(board, Board) else BOARDS[board]

    @property
    def tiles(self) -> tuple[int, ...]:
        return tuple(self.options["tiles"])

    @property
    def players(self) -> int:
        """Two, unless more than two must finish."""
        return max(2, int(self.options["finishers"]))

    def rules(self) -> Rules:
        """The rules, with the house rule as it stands. If they cannot be played, an error says why."""
        options: dict[str, Any] = {
            **self.options,
            "house_rule": self.house_rule and self.house_rule.current(),
        }
        return checked_rules(Rules(**options), self.players)

    def code(self) -> str:
        """What to type for these rules."""
        changed = [name for name, value in self.options.items() if value != OPTIONS[name].default]
        return f"tw.Rules({', '.join(f'{name}={_as_code(self.options[name])}' for name in changed)})"

    def setup(self) -> str:
        """The code as stored ids spell it, where a house rule goes by its function's own name."""
        rule = self.house_rule
        if not rule or not rule.given:
            return self.code()
        return self.with_options(house_rule=replace(rule, name=code_name(rule.given))).code()

    def with_option(self, name: str, value: Any) -> "Draft":
        name = one_of("option", name, ["board", *menu_options()])
        value = one_of(name, value, list(BOARDS)) if name == "board" else OPTIONS[name].checked(value)
        return self.with_options(**{name: value})

    def with_clicks(self, clicks: "Clicks") -> "Draft":
        """This draft with the edits that were made to another. Where both changed a thing, this one wins."""
        start, design = clicks
        draft = replace(self, options=_merged(start.options, design.options, self.options))
        if start.ring in (design.ring, self.ring):
            return draft.with_options(board=(self if start.ring == design.ring else design).options["board"])
        rings = start.ring, design.ring, self.ring
        length = design.ring.length if start.ring.length == self.ring.length else self.ring.length
        yellow = _merged(*(dict.fromkeys(ring.yellow, True) for ring in rings))
        jumps = _merged(*(ring.jumps for ring in rings))
        draft = draft.with_length(length).with_ring(yellow=[space for space in yellow if space < length])
        for part in (
            {"jumps": {at: end for at, end in jumps.items() if max(at, end) < length}},
            {"chips": _merged(*(ring.chips for ring in rings))},
        ):
            with suppress(TilesError):  # the two clash, as with two chips on one space
                draft = draft.with_ring(**part)
        return draft

    def with_tiles(self, tiles: Any) -> "Draft":
        numbers = listed("tiles", tiles, FEWEST_TILES, MOST_TILES)
        return self.with_options(tiles=tuple(one_of("tiles", number, TILE_NUMBERS) for number in numbers))

    def with_another_tile(self) -> "Draft":
        return self.with_tiles([*self.tiles, next(n for n in count(1) if n not in self.tiles)])

    def with_length(self, length: int) -> "Draft":
        """Spaces keep their numbers and chips their distances, as far as the new ring has room."""
        ring, length = self.ring, whole("length", length, MIN_LENGTH, MAX_LENGTH)
        chips: dict[int, int] = {}
        for digit, distance in ring.chips.items():
            taken = {other % length for other in chips.values()}
            free = next(each for each in count(distance) if each % length not in taken)
            chips[digit] = free if abs(free) < length else _distance_to(free % length, length)
        return self.with_ring(
            length=length,
            yellow=[space for space in ring.yellow if space < length],
            chips=chips,
            jumps={start: end for start, end in ring.jumps.items() if max(start, end) < length},
        )

    def with_yellow_toggled(self, space: int) -> "Draft":
        return self.with_ring(yellow=set(self.ring.yellow) ^ {space})

    def with_chip(self, digit: int, space: int) -> "Draft":
        """The first player's chip goes here. One that lay here takes its old place."""
        chips = self.ring.chips
        lying_here = [other for other, at in self.ring.chip_spaces(0).items() if at == space]
        if lying_here:
            [other] = lying_here
            return self.with_ring(chips=chips | {other: chips[digit], digit: chips[other]})
        return self.with_ring(chips=chips | {digit: _distance_to(space, self.ring.length)})

    def with_jump(self, start: int, end: int) -> "Draft":
        return self.with_ring(jumps=self.ring.jumps | {start: end})

    def without_jump(self, start: int) -> "Draft":
        return self.with_ring(jumps={at: end for at, end in self.ring.jumps.items() if at != start})

    def state(self) -> dict[str, Any]:
        """As a journal keeps it. A house rule other than the cell's is kept by name, and never as code."""
        board, ring = self.options["board"], self.ring
        if isinstance(board, Board):
            board = {
                "length": ring.length,
                "yellow": list(ring.yellow),
                "chips": [list(pair) for pair in ring.chips.items()],
                "jumps": [list(pair) for pair in ring.jumps.items()],
            }
        options = {name: self.options[name] for name in menu_options()}
        state = {"board": board, "tiles": list(self.tiles), "options": options}
        return state if self.house_rule == self.cells_rule else state | self.house_rule_state()

    def house_rule_state(self) -> dict[str, Any]:
        return {"house_rule": self.house_rule and self.house_rule.name}

    def with_state(self, state: Mapping[str, Any]) -> "Draft":
        draft, board = self.with_tiles(state["tiles"]), state["board"]
        for name, value in dict(state["options"]).items():
            draft = draft.with_option(name, value)
        if "house_rule" in state:
            draft = draft.with_house_rule(json_entry(dict(state), "house_rule", str, type(None)))
        if isinstance(board, str):
            return draft.with_option("board", board)
        ring = Board(board["length"], board["yellow"], dict(board["chips"]), dict(board["jumps"]))
        return draft.with_options(board=ring)

    def with_options(self, **options: Any) -> "Draft":
        return replace(self, options={**self.options, **options})

    def with_ring(self, **changes: Any) -> "Draft":
        """A ring that has a name goes by it, so that an edit and its opposite leave the rules equal."""
        ring = Board(**board_parts(self.ring) | changes)
        return self.with_options(board=next((name for name, ready in BOARDS.items() if ready == ring), ring))


class Clicks(NamedTuple):
    """The edits that led from `start` to `design`."""

    start: Draft
    design: Draft


def _merged(start: Mapping[Any, Any], clicked: Mapping[Any, Any], new: Mapping[Any, Any]) -> dict[Any, Any]:
    """Take each entry from `new` if that has changed it, and from `clicked` otherwise."""
    sources = {key: clicked if new.get(key) == start.get(key) else new for key in {**new, **clicked}}
    return {key: source[key] for key, source in sources.items() if key in source}


def _distance_to(space: int, length: int) -> int:
    """From space 0, the shorter way round."""
    return space if space <= length // 2 else space - length


def _as_code(value: object) -> str:
    if isinstance(value, NamedRule):
        return value.name or code_name(value.given)
    return f"tw.{value!r}" if isinstance(value, Board) else as_typed(value)
