"""The code that a translation is written into, a line at a time."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tiles_widget.text import say

from .constants import Constants
from .scopes import Scope
from .sources import line_of

MOST_STEPS = 100_000  # round loops, in one call. Python takes over after that, as it can be interrupted.
_MOST_LINES, _MOST_INDENTS, _MOST_LOOPS = 1200, 60, 15


class Place(NamedTuple):
    """A line of the user's code. `text` is empty where the source cannot be had."""

    function: str
    line: int
    text: str
    part: str = ""  # of the line, where just that could not be translated

    def as_an_obstacle(self, lang: str | None) -> list[str]:
        """The sentences which say that this kept the games from being compiled."""
        key = "simulation.obstacle" if self.text else "simulation.no_source"
        about_the_part = [say("simulation.obstacle_part", lang, part=self.part)] if self.part else []
        return [say(key, lang, **self._asdict()), *about_the_part]


class Untranslatable(Exception):
    def __init__(self, place: Place) -> None:
        self.place = place


class Writer:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.lines: list[str] = []
        self.places: list[Place] = []
        self.constants = Constants()
        self.sure: set[str] = set()  # the variables that have a value on every way to here
        self._variables = 0
        self._indents = 1
        self._loops = 0

    def place_of(self, node: ast.AST) -> Place:
        code, line = self.scope.function.__code__, getattr(node, "lineno", 0)
        return Place(code.co_name, line, line_of(code.co_filename, line))

    def refusal(self, node: ast.AST) -> Untranslatable:
        place, part = self.place_of(node), ast.unparse(node) if isinstance(node, ast.expr) else ""
        is_narrower = len(part) < len(place.text)
        return Untranslatable(place._replace(part=part) if is_narrower else place)

    def write(self, line: str) -> None:
        self.lines.append("    " * self._indents + line)

    def variable(self, code: str) -> str:
        """A new variable that starts with this value."""
        self._variables += 1
        name = f"v{self._variables}"
        self.write(f"{name} = {code}")
        return name

    def give_up_if(self, condition: str, node: ast.AST) -> None:
        """Write a line that leaves the game to Python, and notes which line of the user's it came from."""
        if len(self.lines) > _MOST_LINES or self._indents > _MOST_INDENTS or self._loops > _MOST_LOOPS:
            raise Untranslatable(self.place_of(node))
        if (place := self.place_of(node)) not in self.places:
            self.places.append(place)
        self.write(f"if {condition}: return loop.give_up(record, {self.places.index(place)})")

    def check(self, node: ast.AST) -> None:
        self.give_up_if("heap[values.GAVE_UP]", node)

    @contextmanager
    def block(self, heading: str) -> Iterator[None]:
        """What is written inside may not run, so what it assigns is not sure afterwards."""
        sure = set(self.sure)
        self.write(heading)
        self._indents += 1
        self.write("pass")
        yield
        self._indents -= 1
        self.sure = sure

    @contextmanager
    def once(self) -> Iterator[None]:
        """A block that `break` can leave."""
        self._loops += 1
        with self.block("while True:"):
            yield
            self.write("break")
        self._loops -= 1

    @contextmanager
    def loop(self, node: ast.AST) -> Iterator[None]:
        self._loops += 1
        with self.block("while True:"):
            self.write("steps += 1")
            self.give_up_if(f"steps > {MOST_STEPS} or heap[values.GAVE_UP]", node)
            yield
        self._loops -= 1

    @contextmanager
    def inside(self, scope: Scope) -> Iterator[None]:
        outside, self.scope = self.scope, scope
        yield
        self.scope = outside
