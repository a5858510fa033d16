"""Which names are the same student, and which only look as if they might be."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from tiles_widget.support.names import first_name_first, folded, spelling

_LEAST_LIKENESS = 0.8
_LONGEST_COMPARED = 80
_LONGEST_IN_FULL = 16


class Roster:
    """A class list. Each student has a place, so a name that is listed twice is numbered."""

    def __init__(self, names: Sequence[str] = ()) -> None:
        self.names, self.places = tuple(names), tuple(told_apart(names))
        self._places: dict[str, dict[str, list[str]]] = {}  # by the folded name, and then by its spelling
        for name, place in zip(names, self.places, strict=True):
            name = first_name_first(name)
            self._places.setdefault(folded(name), {}).setdefault(spelling(name), []).append(place)

    def places_for(self, name: str) -> list[str]:
        """The places that are spelt as this name is, or else those that differ only by a missing accent.

        >>> roster = Roster(["Jose Lima", "José Lima", "João", "Thúy"])
        >>> [roster.places_for(name) for name in ("josé lima", "Joao", "Thùy")]
        [['José Lima'], ['João'], []]
        """
        name = first_name_first(name)
        by_spelling = self._places.get(folded(name), {})
        if spelling(name) in by_spelling:
            return by_spelling[spelling(name)]
        fitting = [
            places for listed, places in by_spelling.items() if not _accents_clash([listed, spelling(name)])
        ]
        return fitting[0] if len(fitting) == 1 else []


def name_key(name: str) -> str:
    """What is left of a name without its capitals, its accents and the order of a list."""
    return folded(first_name_first(name))


def name_keys(names: Iterable[str], roster: Roster) -> dict[str, str]:
    """A key for each name, the same for those that are one name.

    A phone may leave an accent out, so that alone makes no difference. Accents count where two names have
    different ones, or where the roster has both spellings.

    >>> name_keys(["João", "joao", "Thúy", "Thùy"], Roster())
    {'João': 'joao', 'joao': 'joao', 'Thúy': 'Thúy', 'Thùy': 'Thùy'}
    """
    said = {name: first_name_first(name) for name in names}
    spellings: dict[str, dict[str, str]] = defaultdict(dict)
    for name in map(first_name_first, roster.names):
        spellings[folded(name)].setdefault(spelling(name), name)
    by_accent = {bare for bare, listed in spellings.items() if len(listed) > 1}
    for name in said.values():
        spellings[folded(name)].setdefault(spelling(name), name)
    by_accent |= {bare for bare, seen in spellings.items() if _accents_clash(seen)}
    return {
        written: spellings[folded(name)][spelling(name)] if folded(name) in by_accent else folded(name)
        for written, name in said.items()
    }


def _accents_clash(spellings: Iterable[str]) -> bool:
    """Whether some letter has one accent in one spelling, and another in another."""
    places = zip(*spellings, strict=False)
    return any(len({letter for letter in letters if letter != folded(letter)}) > 1 for letters in places)


def told_apart(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """The names, with a number after any that has been used already.

    >>> told_apart(["Ana", "Bia", "Ana"], taken=["Bia"])
    ['Ana', 'Bia (2)', 'Ana (2)']
    """
    used, labels = set(taken), []
    last_number: dict[str, int] = defaultdict(lambda: 1)
    for name in names:
        label = name
        while label in used:
            last_number[name] += 1
            label = f"{name} ({last_number[name]})"
        used.add(label)
        labels.append(label)
    return labels


def shortened(names: Iterable[str]) -> dict[str, str]:
    """Each long name with initials for its middle names, unless it would then look like another.

    >>> list(shortened(["Maria Eduarda da Silva", "Maria Eduarda Souza", "Maria Elisa Souza"]).values())
    ['Maria E. Silva', 'Maria Eduarda Souza', 'Maria Elisa Souza']
    """
    short = {}
    for name in names:
        words = name.split()
        initials = [f"{word[0]}." for word in words[1:-1] if word[0].isupper()]
        is_long = len(name) > _LONGEST_IN_FULL and len(words) > 2 and words[-1].isalpha() and "," not in name
        short[name] = " ".join([words[0], *initials, words[-1]]) if is_long else name
    times = Counter(short.values())
    return {name: each if times[each] == 1 else name for name, each in short.items()}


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
