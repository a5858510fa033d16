"""For whom a game is fair, in words."""

from collections.abc import Mapping
from itertools import combinations
from math import ceil, hypot

from tiles_widget.probability.questions.grammar import joined
from tiles_widget.support.margins import Figure
from tiles_widget.text import number, say

# In shares of the wins: how far from even is still nearly fair, and a gap that matters even on the same side.
_NEARLY, _WIDE = 0.02, 0.05


def fair_for_whom(shares: Mapping[str, Figure], players: int, lang: str | None) -> str:
    """What starting is worth, given the first player's share at each level.

    >>> fair_for_whom({"good": Figure(0.46, 0.005), "experts": Figure(0.6, 0.2)}, 2, "en")
    'Starting is a handicap among good players. There are too few games to tell among experts.'
    """
    worths = {level: worth for level, share in shares.items() if (worth := _worth(share, players))}
    by_worth: dict[str, list[str]] = {}
    for level, worth in worths.items():
        by_worth.setdefault(worth, []).append(say(f"levels.among_{level}", lang))
    parts = [
        say(f"levels.{worth}", lang, among=joined("events.and", among, lang))
        for worth, among in by_worth.items()
    ]
    sentences = [say("levels.starting", lang, parts=say("levels.and", lang).join(parts))] if parts else []
    unsure = []
    for level in (level for level in shares if level not in worths):
        among = say(f"levels.among_{level}", lang)
        most = abs(shares[level].value - 1 / players) + shares[level].margin
        if most < 2 * _WIDE:
            sentences.append(say("levels.at_most", lang, among=among, points=ceil(100 * most)))
        else:
            unsure.append(among)
    if unsure:
        sentences.append(say("levels.unsure", lang, among=joined("events.and", unsure, lang)))
    said = " ".join(sentences)
    for one, other in combinations(worths, 2):
        gap = abs(shares[one].value - shares[other].value)
        if gap > hypot(shares[one].margin, shares[other].margin) and (
            worths[one] != worths[other] or gap >= _WIDE
        ):
            return f"{say('levels.disagree', lang)} {said}"
    return said


def _worth(share: Figure, players: int) -> str | None:
    edge = share.value - 1 / players
    if abs(edge) < _NEARLY:
        return "even" if abs(edge) + share.margin < 2 * _NEARLY else None
    if abs(edge) <= share.margin:
        return None
    return "advantage" if edge > 0 else "handicap"


def who_played(games: Mapping[str, int], lang: str | None) -> str:
    """Which bot stood for each level, and in how many games."""
    return " ".join(
        say(f"levels.who_{level}", lang, games=number(count, lang)) for level, count in games.items()
    )
