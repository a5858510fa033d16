"""Who sits where in a game, and what a team has voted for."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from tiles_widget.classroom.classes.record import Student
from tiles_widget.game.seats import Player, peoples_seats
from tiles_widget.support.names import folded

WATCHING = -1  # in place of a seat


def seated(
    players: Sequence[Player], seats: Mapping[int, int], arrivals: Sequence[Student], names: Iterable[str]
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
    teams = [seat for seat in peoples_seats(players) if seat not in own_seats.values()]
    seats = dict(seats)
    owners = {each.id: own_seats[folded(each.name)] for each in arrivals if folded(each.name) in own_seats}
    # Whoever was given a seat before its owner came moves on.
    displaced = [student for student, seat in seats.items() if seat in owners.values()]
    seats |= owners
    for student in [*displaced, *(each.id for each in arrivals if each.id not in owners)]:
        sizes = Counter(seats.values())
        seats[student] = min(teams, key=sizes.__getitem__, default=WATCHING)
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
