"""The positions of a game, numbered, and where each move leads. The moves come from `transitions`.

A position is the chips held, a *view* (the tiles seen since the shuffle, and the one on show), the mover's
*station* (space, run of yellows, what is to be decided) and, with two players, the other pawn's space.
"""

import struct
from collections import Counter
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from tiles_widget.engine import flat
from tiles_widget.engine import transitions as t
from tiles_widget.engine.rules import Rules

from . import policy
from .policy import HANDS, NOWHERE, from_start, knowledge_key, station_key


class Views(NamedTuple):
    """What can be known, as lists by set of tiles seen (smallest first) and then by tile.

    Equal tiles go under the first of them. View 0 is the fresh shuffle, and -1 stands for none.
    """

    first: list[int]  # a set's views run from its entry to the next
    unseen: list[list[int]]  # how many of this tile are still to be found
    found: list[list[int]]  # the view after finding it
    again: list[list[int]]  # the view after lifting it knowingly
    barred: list[int]  # by view: the tile that cannot be lifted, because its only known copy is on show


class Moves(NamedTuple):
    """Lists by station, and then by tile with one more entry for leaving or stopping.

    `to` is a station; or the count of stations plus the pawn's space, if the turn ends; or -1 for no move.
    """

    to: list[list[int]]
    shuffles: list[list[bool]]
    chip: list[int]  # the digit on offer, or 0


class Layout:
    def __init__(self, rules: Rules, players: int) -> None:
        self.rules, self.players, self.length = rules, players, rules.ring.length
        # Taking a chip is leaving it, with one more in hand. So only the leaving is laid out.
        self.flat_rules = flat.flatten(rules.replace(collect="optional"), players)
        yellow = self.flat_rules[flat.GOES_AGAIN : flat.GOES_AGAIN + self.length]
        half = self.length // 2
        # If the ring looks the same from both starts, one seat's tables serve the other.
        self.sides = 1 if players == 1 or yellow[:half] == yellow[half:] else 2
        self._tables = [self._station_tables(seat) for seat in range(self.sides)]
        self.stations = max(map(len, self._tables))
        self._view_of: dict[int, int] = {}
        self.views = self._list_views()
        others = HANDS * self.length if players == 2 else 1
        self.size = self.sides * HANDS * len(self.views.barred) * self.stations * others

    def _station_tables(self, seat: int) -> dict[int, list[int]]:
        """A state for each station, by key. The starts of turns come first, in the order of their spaces."""
        flat_rules, tables = self.flat_rules, {}
        for distance in range(self.length):
            for streak in range(flat_rules[t.RESHUFFLE_AFTER] or 1):
                flat_state = [0] * flat.STATE_SIZE
                t.set_up(flat_rules, flat_state, seat)
                tables[distance] = flat_state.copy()
                tables[distance][flat.POSITION + seat] = t.destination(
                    flat_rules, flat_rules[flat.START + seat], distance
                )
                flat_state[flat.STREAK] = streak
                t.uncover(flat_rules, flat_state, 0, distance)
                if flat_state[flat.PHASE] == flat.COLLECT:
                    tables[station_key(flat_rules, flat_state)] = flat_state.copy()
                    t.finish_move(flat_rules, flat_state)
                if flat_state[flat.PLAYER] == seat:
                    tables.setdefault(station_key(flat_rules, flat_state), flat_state)
        return dict(sorted(tables.items()))

    def _list_views(self) -> Views:
        tiles, views = self.rules.tiles, Views([0], [], [], [], [-1])
        sets: dict[tuple[int, ...], Counter[int]] = {}
        for count in range(len(tiles) + 1):
            for seen in combinations(sorted(tiles), count):
                sets[seen] = Counter(tiles) - Counter(seen)
        # When all the tiles left are alike, they are as good as seen.
        deduced = [seen for seen, left in sets.items() if seen and len(left) == 1]
        kept = [seen for seen in sets if seen not in deduced]
        self._view_of[0] = 0
        for seen in kept:
            for number in dict.fromkeys(seen):
                self._view_of[self._key(seen, number)] = len(views.barred)
                views.barred.append(tiles.index(number) if seen.count(number) == 1 else -1)
            views.first.append(len(views.barred))
        for seen in deduced:
            for number in seen:
                self._view_of[self._key(seen, number)] = self._view_of[self._key(tiles, number)]
        kinds = [number if tiles.index(number) == tile else 0 for tile, number in enumerate(tiles)]
        for seen in kept:
            left = sets[seen]
            views.unseen.append([left[n] for n in kinds])
            views.found.append([self._view_of[self._key((*seen, n), n)] if left[n] else -1 for n in kinds])
            views.again.append([self._view_of[self._key(seen, n)] if n in seen else -1 for n in kinds])
        return views

    def _key(self, seen: tuple[int, ...], on_view: int) -> int:
        return knowledge_key(self.flat_rules, (*seen, *[0] * len(self.rules.tiles)), on_view)

    @cached_property
    def moves(self) -> list[Moves]:
        """For each side. The side with fewer stations is filled up with copies of its first."""
        sides = []
        for seat, tables in enumerate(self._tables):
            numbered, moves = {key: station for station, key in enumerate(tables)}, Moves([], [], [])
            for before in [*tables.values(), *[tables[0]] * (self.stations - len(tables))]:
                collecting = before[flat.PHASE] == flat.COLLECT
                actions = [(-1 if collecting else 0, number) for number in self.rules.tiles]
                actions.append((t.LEAVE if collecting else t.STOP if before[flat.MAY_STOP] else -1, 0))
                to, shuffles = [-1] * len(actions), [False] * len(actions)
                for column, (action, number) in enumerate(actions):
                    if action >= 0:
                        flags = t.act(self.flat_rules, flat_state := before.copy(), action, number)
                        shuffles[column] = bool(flags & t.OWES_SHUFFLE)
                        if flags & t.TURN_ENDED:
                            to[column] = self.stations + from_start(self.flat_rules, flat_state, seat)
                        else:
                            to[column] = numbered[station_key(self.flat_rules, flat_state)]
                moves.to.append(to)
                moves.shuffles.append(shuffles)
                moves.chip.append(
                    t.chip_at(self.flat_rules, before, seat, before[flat.POSITION + seat]) * collecting
                )
            sides.append(moves)
        return sides

    @cached_property
    def header(self) -> bytes:
        """The numbering, as `policy.place` reads it."""
        keys = 3 * (self.flat_rules[t.RESHUFFLE_AFTER] or 1) * self.length
        words = [self.sides, len(self.views.barred), self.stations, keys]
        words += [self._view_of.get(key, 0) for key in range(policy.STATION_OF - policy.VIEW_OF)]
        for tables in self._tables:
            numbered = {key: station for station, key in enumerate(tables)}
            words += [numbered.get(key, NOWHERE) for key in range(keys)]
        return struct.pack(f"<{len(words)}H", *words)


layout_for = lru_cache(maxsize=32)(Layout)
