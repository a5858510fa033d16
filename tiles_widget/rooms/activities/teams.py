"""Who sits where in a game, and what a team has voted for."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from tiles_widget.classroom.journals.journal_folder import folded
from tiles_widget.game.seats import Player
from tiles_widget.rooms.record import Student

WATCHING = -1  # in place of a seat


def seated(
    players: Sequence[Player], seats: Mapping[int, int], arrivals: Iterable[Student], names: Iterable[str]
) -> dict[int, int]:
    """The seats by student, with the arrivals added.

    A seat that has one of the class's `names` is that student's. The others go to the smallest team.
    """
    known = set(map(folded, names))
    own_seats = {
        folded(player): seat
        for seat, player in enumerate(players)
        if isinstance(player, str) and folded(player) in known
    }
    teams = [
        seat for seat, player in enumerate(players) if not callable(player) and seat not in own_seats.values()
    ]
    seats = dict(seats)
    for student in arrivals:
        sizes = Counter(seats.values())
        smallest = min(teams, key=sizes.__getitem__, default=WATCHING)
        seats.setdefault(student.id, own_seats.get(folded(student.name), smallest))
    return seats


def winner(votes: Iterable[str], still_to_vote: int = 0) -> str | None:
    """The action that can no longer be beaten. Of two that tie at the end, the one voted for first.

    >>> winner("BBC", still_to_vote=1), winner("BBBC", still_to_vote=1), winner("CB")
    (None, 'B', 'C')
    """
    ranked = Counter(votes).most_common(2)
    if not ranked:
        return None
    lead = ranked[0][1] - (ranked[1][1] if len(ranked) > 1 else 0)
    return ranked[0][0] if lead > still_to_vote or not still_to_vote else None
