"""Where the moves of many games ended."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping

from tiles_widget.engine.rules import Rules
from tiles_widget.support.checks import as_whole, whole
from tiles_widget.support.errors import BadArgument, shown
from tiles_widget.text import number, say
from tiles_widget.text.numbers import percent


class NoSuchSpace(BadArgument, KeyError):
    """A space is not on the ring. It is a `KeyError` too, as `in` and `get` expect."""

    def __str__(self) -> str:
        return self.text()  # a `KeyError` would put it in quotes


class Landings(Mapping[int, float]):
    """For each space, the share of all moves that ended there. It shows as a heat map of the ring.

    Get it from `results.landings`, and read it like a dict: `landings[5]`. A move ends where its pawn stands
    after any jump and house rule.

    Args:
        rules: The rules that the games were played by.
        counts: For each seat and each space, how many moves ended there.
        games: How many games were played.
        lang: The language of the picture.
        asked: How many games were asked for, if an interrupt left fewer.
        seat: The one player whose moves are counted, if not all are.

    Example:
        >>> landings = tw.simulate(2, games=100, seed=1).landings
        >>> len(landings), round(sum(landings.values()), 9)
        (28, 1.0)
    """

    def __init__(
        self,
        rules: Rules,
        counts: Iterable[Iterable[int]],
        games: int,
        lang: str | None,
        asked: int = 0,
        seat: int | None = None,
    ) -> None:
        self._asked = asked
        self._rules = rules
        self._counts = tuple(tuple(map(int, row)) for row in counts)
        self._games = int(games)
        self._lang = lang
        self._seat = seat
        self._by_space = [sum(row[space] for row in self._counts) for space in range(rules.ring.length)]
        self._moves = sum(self._by_space)

    @property
    def counts(self) -> tuple[tuple[int, ...], ...]:
        """How many moves ended on each space, as `counts[seat][space]`."""
        return self._counts

    @property
    def games(self) -> int:
        """How many games were played."""
        return self._games

    @property
    def moves(self) -> int:
        """How many moves are counted."""
        return self._moves

    def of(self, seat: int) -> Landings:
        """The landings of one player.

        Args:
            seat: The player's seat, counted from 0.

        Returns:
            The shares of that player's own moves. In its `counts`, the other seats have none.

        Example:
            >>> sum(tw.simulate(2, games=100, seed=1).landings.of(1).counts[0])
            0
        """
        seat = whole("seat", seat, 0, len(self._counts) - 1)
        counts = [row if each == seat else [0] * len(row) for each, row in enumerate(self._counts)]
        return Landings(self._rules, counts, self._games, self._lang, self._asked, seat)

    def __getitem__(self, space: int) -> float:
        place = as_whole(space)
        if place is None or not 0 <= place < len(self):
            raise NoSuchSpace("landings.no_space", value=shown(space), last=len(self) - 1)
        return self._by_space[place] / self._moves if self._moves else 0.0

    def __iter__(self) -> Iterator[int]:
        return iter(range(len(self)))

    def __len__(self) -> int:
        return len(self._by_space)

    def _title(self) -> str:
        if self._seat is None:
            return say("landings.title", self._lang)
        return say("landings.title_seat", self._lang, seat=self._seat + 1)

    def _summary(self) -> str:
        lang, moves, games = self._lang, self._moves, self._games
        written = {"moves": number(moves, lang), "games": number(games, lang)}
        size = say("landings.size", lang, count=moves, game_count=games, **written)
        said = [f"{size}."]
        if moves:
            space = max(self, key=self.__getitem__)
            said.append(say("landings.most", lang, space=space, share=percent(self[space], lang)))
        if games < self._asked:
            asked = number(self._asked, lang)
            said.append(say("simulation.interrupted", lang, games=written["games"], asked=asked))
        return " ".join(said)

    def __repr__(self) -> str:
        return f"{self._title()}: {self._summary()}"

    def _repr_html_(self) -> str:
        from tiles_widget.drawing.results.heat_map import heat_map_html

        starts = dict(enumerate(self._rules.ring.starts(len(self._counts))))
        if self._seat is not None:
            starts = {self._seat: starts[self._seat]}
        shares = list(self.values())
        return heat_map_html(self._rules.ring, shares, starts, self._title(), self._summary(), self._lang)
