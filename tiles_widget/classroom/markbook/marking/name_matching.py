"""Which names are the same student, and which only look as if they might be."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from tiles_widget.support.names import folded

_LEAST_LIKENESS = 0.8
_LONGEST_COMPARED = 80


class Roster:
    """A class list. Each student has a place, so a name that is listed twice is numbered."""

    def __init__(self, names: Sequence[str] = ()) -> None:
        self.names, self.places = tuple(names), tuple(told_apart(names))
        self._by_folded: dict[str, list[str]] = defaultdict(list)
        for name, place in zip(names, self.places, strict=True):
            self._by_folded[folded(name)].append(place)

    def places_for(self, name: str) -> list[str]:
        """The places that are this name but for capitals, accents and spaces. Its own spelling is first.

        >>> Roster(["Jose Lima", "José Lima", "Bia"]).places_for("José Lima")
        ['José Lima', 'Jose Lima']
        """
        return sorted(self._by_folded.get(folded(name), []), key=lambda place: place != name)


def told_apart(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """The names, with a number after any that has been used already.

    >>> told_apart(["Ana", "Bia", "Ana"], taken=["Bia"])
    ['Ana', 'Bia (2)', 'Ana (2)']
    """
    used, labels = set(taken), []
    for name in names:
        label, count = name, 1
        while label in used:
            count += 1
            label = f"{name} ({count})"
        used.add(label)
        labels.append(label)
    return labels


def is_part_of(short: str, full: str) -> bool:
    """Whether every word of one name is in the other, in any order, perhaps as an initial.

    >>> is_part_of("ana l.", "Lima, Ana"), is_part_of("Ana", "Mariana Lima")
    (True, False)
    """
    words, others = _words(short), _words(full)
    initials = {other[0] for other in others}
    has_a_whole_word = any(word in others for word in words)
    return has_a_whole_word and all(word in others or word in initials for word in words)


def are_alike(one: str, other: str) -> bool:
    return is_part_of(one, other) or is_part_of(other, one)


def suggestion(name: str, candidates: Sequence[str]) -> str | None:
    """Who was probably meant. Where two fit as well as each other, it is nobody.

    >>> suggestion("Burno Dias", ["Ana Lima", "Bruno Dias"]), suggestion("Ana", ["Ana Lima", "Ana Reis"])
    ('Bruno Dias', None)
    """
    if alike := [candidate for candidate in candidates if are_alike(name, candidate)]:
        return alike[0] if len(alike) == 1 else None
    matcher = SequenceMatcher(b=_letters(name.partition("@")[0]))
    by_likeness = defaultdict(list)
    for candidate in candidates:
        matcher.set_seq1(_letters(candidate))
        if matcher.quick_ratio() >= _LEAST_LIKENESS and (likeness := matcher.ratio()) >= _LEAST_LIKENESS:
            by_likeness[likeness].append(candidate)
    best = by_likeness[max(by_likeness, default=0)]
    return best[0] if len(best) == 1 else None


@lru_cache(maxsize=4096)
def _words(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", folded(name[:_LONGEST_COMPARED])))


def _letters(name: str) -> str:
    return "".join(_words(name))
