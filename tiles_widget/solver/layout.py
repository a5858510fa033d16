"""The positions of a game, numbered, and where each move leads. The moves come from `transitions`.

A position is the chips held, the *knowledge* (the tiles seen since the shuffle, and the one on view), the
mover's *station* (space, run of yellows, what is to be decided) and, with two players, the other's space.
Spaces count from each pawn's own start. A *side* is a seat, or both if the ring looks the same to them.
"""

import struct
from collections import Counter
from functools import cached_property, lru_cache
from itertools import combinations
from typing import NamedTuple

from tiles_widget.engine import flat
from tiles_widget.engine import transitions as t
from tiles_widget.engine.rules import Rules

from .policy import DECISIONS, HANDS, KNOWLEDGE_KEYS, NO_STATION, from_start, knowledge_key, station_key

NONE = -1  # no such knowledge, tile or move
_Seen = tuple[int, ...]  # the numbers on the tiles seen, in order of size
_Stations = dict[int, list[int]]  # by `station_key`, a flat state at that station


class Knowledge(NamedTuple):
    """All that can be known, numbered. Number 0 is the fresh shuffle.

    The first four lists go by set of tiles seen, smallest first, and three of them then by tile.
    Equal tiles go under the first of them.
    """

    first: list[int]  # a set's numbers, one for each tile that may be on view, run from its entry to the next
    unseen: list[list[int]]  # how many of this tile are still to be found
    found: list[list[int]]  # the knowledge after finding it
    again: list[list[int]]  # the knowledge after lifting it knowingly
    barred: list[int]  # by knowledge: the tile that cannot be lifted, because its only known copy is on view


class Exits(NamedTuple):
    """The ways on from each station: one for each tile, and then one for leaving or stopping.

    `to` is a station; or the count of stations plus the pawn's space, if the turn ends; or NONE.
    """

    to: list[list[int]]
    shuffles: list[list[bool]]
    chip: list[int]  # by station: the digit on offer, or 0


class Layout:
    def __init__(self, rules: Rules, players: int) -> None:
        self.rules = rules
        self.players = players
        self.length = rules.ring.length
        # Taking a chip is leaving it, with one more in hand. So only the leaving is laid out.
        self.flat_rules = flat.flatten(rules.replace(collect="optional"), players)
        self._streaks = rules.reshuffle_after or 1  # how many lengths a run of yellows can have

        self.sides = 1 if players == 1 or self._looks_the_same_from_opposite() else 2
        self._stations_by_side = [self._list_stations(seat) for seat in range(self.sides)]
        self.stations = max(len(stations) for stations in self._stations_by_side)

        self._knowledge_of_key = {0: 0}
        self.knowledge = self._list_knowledge()
        self.knowledge_count = len(self.knowledge.barred)

        rival_positions = HANDS * self.length if players == 2 else 1
        self.size = self.sides * HANDS * self.knowledge_count * self.stations * rival_positions

    @cached_property
    def exits(self) -> list[Exits]:
        """For each side."""
        return [self._list_exits(seat) for seat in range(self.sides)]

    @cached_property
    def header(self) -> bytes:
        """The numbering, as `policy.place` reads it."""
        station_keys = self._streaks * DECISIONS * self.length
        words = [self.sides, self.knowledge_count, self.stations, station_keys]
        words += [self._knowledge_of_key.get(key, 0) for key in range(KNOWLEDGE_KEYS)]
        for stations in self._stations_by_side:
            station_of_key = _numbered(stations)
            words += [station_of_key.get(key, NO_STATION) for key in range(station_keys)]
        return struct.pack(f"<{len(words)}H", *words)

    def _looks_the_same_from_opposite(self) -> bool:
        """Whether half a turn of the ring leaves the yellows and the jumps where they were."""
        half, jumps = self.length // 2, self.rules.ring.jumps
        yellow = self.flat_rules[flat.GOES_AGAIN : flat.GOES_AGAIN + self.length]
        turned = {(start + half) % self.length: (end + half) % self.length for start, end in jumps.items()}
        return yellow[:half] == yellow[half:] and turned == jumps

    def _list_stations(self, seat: int) -> _Stations:
        """The starts of turns come first, since the key of each is just its space."""
        flat_rules = self.flat_rules
        at_start = [0] * flat.STATE_SIZE
        t.set_up(flat_rules, at_start, seat)
        stations = {}
        for space in range(self.length):
            stations[space] = at_start.copy()
            stations[space][flat.POSITION + seat] = t.spaces_on(
                flat_rules, flat_rules[flat.START + seat], space
            )
            # The others are wherever a move to this space leaves the same player with something to decide.
            for streak in range(self._streaks):
                flat_state = at_start.copy()
                flat_state[flat.STREAK] = streak
                t.uncover(flat_rules, flat_state, 0, space)
                if flat_state[flat.PHASE] == flat.COLLECT:
                    stations[station_key(flat_rules, flat_state)] = flat_state.copy()
                    t.finish_move(flat_rules, flat_state)
                if flat_state[flat.PLAYER] == seat:
                    stations.setdefault(station_key(flat_rules, flat_state), flat_state)
        return dict(sorted(stations.items()))

    def _list_knowledge(self) -> Knowledge:
        tiles = self.rules.tiles
        left_by_seen: dict[_Seen, Counter[int]] = {}
        for count in range(len(tiles) + 1):
            for seen in combinations(sorted(tiles), count):
                left_by_seen[seen] = Counter(tiles) - Counter(seen)
        # When all the tiles left are alike, they are as good as seen.
        deduced = [seen for seen, left in left_by_seen.items() if seen and len(left) == 1]
        kept = [seen for seen in left_by_seen if seen not in deduced]

        first, barred = [0], [NONE]
        for seen in kept:
            for on_view in sorted(set(seen)):
                self._knowledge_of_key[self._key(seen, on_view)] = len(barred)
                barred.append(tiles.index(on_view) if seen.count(on_view) == 1 else NONE)
            first.append(len(barred))
        for seen in deduced:
            for on_view in seen:
                self._knowledge_of_key[self._key(seen, on_view)] = self._knowing(tiles, on_view)

        # The second of two equal tiles counts as a 0, which is never seen and never left to find.
        numbers = [number if tiles.index(number) == tile else 0 for tile, number in enumerate(tiles)]
        unseen, found, again = [], [], []
        for seen in kept:
            left = left_by_seen[seen]
            unseen.append([left[number] for number in numbers])
            found.append([self._knowing((*seen, n), n) if left[n] else NONE for n in numbers])
            again.append([self._knowing(seen, n) if n in seen else NONE for n in numbers])
        return Knowledge(first, unseen, found, again, barred)

    def _key(self, seen: _Seen, on_view: int) -> int:
        known = [*seen] + [0] * (len(self.rules.tiles) - len(seen))
        return knowledge_key(self.flat_rules, known, on_view)

    def _knowing(self, seen: _Seen, on_view: int) -> int:
        return self._knowledge_of_key[self._key(seen, on_view)]

    def _list_exits(self, seat: int) -> Exits:
        stations = self._stations_by_side[seat]
        station_of_key = _numbered(stations)
        # The side with fewer stations is filled up with copies of its first.
        filling = [stations[0]] * (self.stations - len(stations))
        exits = Exits([], [], [])
        for flat_state in [*stations.values(), *filling]:
            ways = [self._exit(flat_state, move, station_of_key) for move in self._moves(flat_state)]
            exits.to.append([to for to, _ in ways])
            exits.shuffles.append([shuffles for _, shuffles in ways])
            chip = t.chip_at(self.flat_rules, flat_state, seat, flat_state[flat.POSITION + seat])
            exits.chip.append(chip if flat_state[flat.PHASE] == flat.COLLECT else 0)
        return exits

    def _moves(self, flat_state: list[int]) -> list[tuple[int, int] | None]:
        """For each exit, an action and the number that it shows, or None where that is not allowed."""
        if flat_state[flat.PHASE] == flat.COLLECT:
            return [*(None for _ in self.rules.tiles), (t.LEAVE, 0)]
        any_slot = 0
        lifts = [(any_slot, number) for number in self.rules.tiles]
        return [*lifts, (t.STOP, 0) if flat_state[flat.MAY_STOP] else None]

    def _exit(
        self, before: list[int], move: tuple[int, int] | None, station_of_key: dict[int, int]
    ) -> tuple[int, bool]:
        """Where a move leads, and whether it brings a shuffle."""
        if move is None:
            return NONE, False
        after = before.copy()
        flags = t.act(self.flat_rules, after, *move)
        if flags & t.TURN_ENDED:
            to = self.stations + from_start(self.flat_rules, after, before[flat.PLAYER])
        else:
            to = station_of_key[station_key(self.flat_rules, after)]
        return to, bool(flags & t.NEEDS_SHUFFLE)


def _numbered(stations: _Stations) -> dict[int, int]:
    return {key: station for station, key in enumerate(stations)}


layout_for = lru_cache(maxsize=32)(Layout)
