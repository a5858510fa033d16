"""Trials that were made by hand, with real dice, coins or cards, and then typed in."""

import re
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from tiles_widget.support.checks import whole
from tiles_widget.support.errors import BadArgument
from tiles_widget.text import number

MOST_REAL, MOST_SETS = 100_000, 100
MOST_REAL_ON_A_PHONE = 500  # so that one student cannot swamp the class's total
_ENTRY = re.compile(r"[a-z0-9]{1,32}")


class RealTrials:
    """`entries` has the successes and the trials of each set, by a name that its sender gave it."""

    def __init__(self) -> None:
        self.entries: dict[str, tuple[int, int]] = {}

    @property
    def hits(self) -> int:
        return sum(hits for hits, _ in self.entries.values())

    @property
    def count(self) -> int:
        return sum(count for _, count in self.entries.values())

    @property
    def running(self) -> list[tuple[int, int]]:
        """The successes and the trials so far, after each set."""
        return list(
            accumulate(self.entries.values(), lambda sums, more: (sums[0] + more[0], sums[1] + more[1]))
        )

    def checked(self, entry: Any, hits: Any, count: Any, *, on_a_phone: bool = False) -> tuple[int, int]:
        if not (isinstance(entry, str) and _ENTRY.fullmatch(entry)):
            raise BadArgument("phone.malformed")
        hits, count = whole("successes", hits, 0, MOST_REAL), whole("trials", count, 0, MOST_REAL)
        if hits > count:
            raise BadArgument("real.more_hits", hits=hits, count=count)
        most = MOST_REAL_ON_A_PHONE if on_a_phone else MOST_REAL
        others = [trials for key, (_, trials) in self.entries.items() if key != entry]
        if count and (sum(others) + count > most or len(others) >= MOST_SETS):
            raise BadArgument("real.too_many", most=number(most), sets=MOST_SETS)
        return hits, count

    def put(self, entry: str, hits: int, count: int) -> None:
        if count:
            self.entries[entry] = hits, count
        else:
            self.entries.pop(entry, None)

    def state(self) -> list[list[Any]]:
        return [[entry, *figures] for entry, figures in self.entries.items()]

    @classmethod
    def from_state(cls, state: Mapping[str, Any]) -> "RealTrials":
        """`state` is that of an experiment's piece."""
        real = cls()
        for entry, hits, count in state.get("real", []):
            real.put(entry, *real.checked(entry, hits, count))
        return real
