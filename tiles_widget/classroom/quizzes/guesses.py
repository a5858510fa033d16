"""Find the number in a student's typed answer, and the slip behind a wrong one."""

import re
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

from tiles_widget.support.errors import BadArgument, shown
from tiles_widget.text import LANGUAGES, number, section
from tiles_widget.text.numbers import Separators, equals, separators

from .calculations import NeedsBrackets, worked_out
from .numerals import Guess, any_of, in_plain_signs, places_of, read_number, spellings
from .slips import Slip

MAX_GUESS_LENGTH = 80
MAX_DIGITS = 1000  # above or below the bar, in what a calculation comes to
_HUGE = 10**99
_FINAL_MARK = re.compile(r"(?<!\.)\.$|[,;?]+$|(?<![0-9!])(?<![0-9!]\))!+$")
_BRACKETS = r"\((?:[^()]|\([^()]*\))*\)|\[[^]]*\]|\{[^}]*\}"
# A name such as "P(A | B = 3)" or "Answer", up to the sign that follows it.
_NAME = re.compile(rf"[^\W\d](?:[^\W\d]|(?<=[^\W\d])\d|[ *+/'-]|{_BRACKETS})*[=≈:]+ ?")
_NAME_BEFORE_WORDS = re.compile(rf"^p ?(?:{_BRACKETS}) (?=[^\W\d])")  # as in "P(A) is 1/4"
_SPACE_AFTER_POINT = re.compile(r"(?:(?<=[0-9]\.)|(?<=\b0,)) (?=[0-9])")  # a phone's keyboard adds it
_MONEY = re.compile(r"(?:\br|\bus)?\$ ?|[€£] ?")
_ARRANGEMENTS = re.compile(r"\ba(?=\([0-9]+ ?[,;] ?[0-9]+\))")  # A(5, 2) is how Brazil writes P(5, 2)
_FRACTION_AND_POWER = re.compile(r"(?<![0-9.,^cp])([0-9]+)/([0-9]+)(?=\^)")
_RANGE_OR_DATE = re.compile(r"([0-9]+) ?-([0-9]+)|[0-9]{4}-[0-9]{2}-[0-9]{2}")
_FIGURES = re.compile(r"(?:[-+*^!()/%0-9 ]|(?<=[0-9])[.,] ?(?=[0-9])|(?<![a-z])[cpx](?![a-z]))+")
_SPLIT = re.compile(r"([0-9]?[05]) ?/ ?([0-9]?[05])")  # such as 60/40, if the two make 100


class _Words(NamedTuple):
    """What a student may write around a number, in any language."""

    opening: re.Pattern[str]
    unit: re.Pattern[str]
    between_forms: re.Pattern[str]
    even_odds: re.Pattern[str]
    counts: dict[str, int]
    parts: dict[str, int]


@cache
def _words() -> _Words:
    half = any_of(["50", "50%", *spellings("even_odds_words")])
    join = any_of([*"-:x", *spellings("even_odds_joins")])
    return _Words(
        opening=re.compile(rf"^(?:{any_of(spellings('opening_words'))}(?![^\W\d])\.? ?)+"),
        unit=re.compile(rf" ?(?<![^\W\d]){any_of(spellings('unit_words'))}\b"),
        # A space goes before the bracket of "1/4 (25%)", and none before that of "0.1(6)".
        between_forms=re.compile(rf"[=≈]+|\b{any_of(spellings('or_words'))}\b|(?<=[0-9%]) (?=\(.*\)$)"),
        # A plain 50/50 is left for `_in_one_sense`, since it is a fraction too.
        even_odds=re.compile(
            rf"(?<![\w.,/])(?!50 ?/ ?50(?!%))({half}) ?(?:{join}|[ /]) ?\1(?![\w/]|[.,][0-9])"
        ),
        counts=_numbered("counting_words", first=0),
        parts=_numbered("part_words", first=2),
    )


def _numbered(entry: str, first: int) -> dict[str, int]:
    return {
        word: value
        for lang in LANGUAGES
        for value, words in enumerate(section("language", lang)[entry].split(","), first)
        for word in in_plain_signs(words).split()
    }


def readings(typed: str, lang: str | None, probability: bool, wording: str = "") -> list[Guess]:
    """Each number that a student may have meant, the likeliest first.

    It goes by what the student can see, the question's `wording` and whether it asks for a `probability`, and
    never by the answer. So being asked again gives nothing away.

    >>> [str(guess.value) for guess in readings("3.333", "pt-BR", False)]
    ['3333', '3333/1000']
    >>> {readings(typed, "en", True)[0].value for typed in ("50/50", "0,5", "P(A) = 50 %", "1 em 2")}
    {Fraction(1, 2)}
    >>> readings("0,3 × 0,5", "pt-BR", True)[0].value
    Fraction(3, 20)
    """
    written = in_plain_signs(typed) if len(typed.strip()) <= MAX_GUESS_LENGTH else ""
    written = _ARRANGEMENTS.sub("p", written)
    try:
        return _readings(written, typed, lang, probability, wording)
    except NeedsBrackets:
        raise BadArgument("predict.needs_brackets", value=shown(typed)) from None
    except OverflowError:
        raise BadArgument("predict.too_large", value=shown(typed)) from None


def _readings(written: str, typed: str, lang: str | None, probability: bool, wording: str) -> list[Guess]:
    sides = _sides(_words().even_odds.sub("1/2", written))
    if len(sides) == 1 or "50/50" in sides:  # a second form shows which sense of 40/60 is meant
        sides = [_in_one_sense(side, probability, wording) for side in sides]
    own_ways = [(separators(lang), not probability), (separators(lang), False)]
    other_ways = [(separators(other), not probability) for other in LANGUAGES]
    equations = _equations(sides, own_ways) or _equations(sides, other_ways)
    if not equations:
        equations = _calculations(_sides(written), lang)
        if equations and equations[0].best.value in _set_in(wording, lang):
            raise BadArgument("predict.work_it_out")
    if not equations:
        key = "predict.unreadable_p" if probability else "predict.unreadable_number"
        raise BadArgument(key, value=shown(typed))
    agreed = [equation.best for equation in equations if equation.holds(roughly="≈" in written)]
    if not agreed:
        raise BadArgument("predict.disagree", value=shown(typed))
    return list(dict.fromkeys(agreed))


def _in_one_sense(side: str, probability: bool, wording: str) -> str:
    """Ask about a fraction that is also a way to split 100%. As a chance, 50/50 is a half."""
    split = _SPLIT.fullmatch(side)
    if not split or int(split[1]) + int(split[2]) != 100:
        return side
    is_even = split[1] == split[2]
    if is_even and probability and not re.search(r"\b50\b(?! ?%)", wording):  # or it may be all 50 of them
        return "1/2"
    if is_even or probability:
        raise BadArgument("predict.two_senses", value=shown(side), share=split[1])
    return side


def likely_readings(typed: str, lang: str | None) -> list[Guess]:
    """The readings of a text where it is not known what is asked, or none if it is no number."""
    for probability in (False, True):
        with suppress(BadArgument):
            return readings(typed, lang, probability)
    return []


def asks_for(entry: str, wording: str) -> bool:
    """Whether the sentence that puts the question has one of the words under that entry of [language]."""
    sentences = re.split(r"(?<=[.?!]) ", in_plain_signs(wording))
    asking = next((each for each in reversed(sentences) if each.endswith("?")), sentences[-1])
    return bool(re.search(rf"\b{any_of(spellings(entry))}\b", asking))


def bare_number(written: str, lang: str | None) -> Guess | None:
    """The number that a text is, if it is a number and nothing more."""
    if len(written) > MAX_GUESS_LENGTH:
        return None
    return read_number(in_plain_signs(written), separators(lang), has_thousands=True)


def _sides(written: str) -> list[str]:
    """The forms of the number, without the words around them.

    >>> _sides("p(a) = 1 chance in four = about 25%.")
    ['1 in 4', '25%']
    """
    words = _words()
    written = _FINAL_MARK.sub("", _MONEY.sub("", written).strip()).strip()
    while name := _NAME.match(written):
        if _in_figures(name[0])[0].isdigit():  # "one half = 0.5" starts with a number
            break
        written = written[name.end() :]
    written = _SPACE_AFTER_POINT.sub("", _NAME_BEFORE_WORDS.sub("", written))
    sides = [side.strip() for side in words.between_forms.split(_in_figures(written))]
    if not sides[0]:  # it began with = or ≈
        del sides[0]
    return [words.unit.sub("", words.opening.sub("", side)).strip() for side in sides]


def _in_figures(written: str) -> str:
    """
    >>> _in_figures("two thirds"), _in_figures("a half"), _in_figures("um em seis")
    ('2/3', '1/2', '1 em 6')
    """
    counts, parts = _words().counts, _words().parts
    written = re.sub(rf"\b{any_of(counts)}\b", lambda word: str(counts[word[0]]), written)
    part = rf"(?:\b(?:([0-9]+)|a)[ -])?\b({any_of(parts)})\b"
    return re.sub(part, lambda found: f"{found[1] or 1}/{parts[found[2]]}", written)


class _Equation(NamedTuple):
    """The numbers that a student set equal, and what any working before them comes to."""

    numbers: list[Guess]
    workings: list[Fraction]

    @property
    def best(self) -> Guess:
        return max(self.numbers, key=lambda guess: (guess.places is None, guess.places))

    def holds(self, roughly: bool) -> bool:
        pairs = [(guess, self.best.value) for guess in self.numbers]
        pairs += [(self.best, working) for working in self.workings]
        return all(_agrees(guess, value, roughly) for guess, value in pairs)


def _agrees(guess: Guess, value: Fraction, roughly: bool) -> bool:
    is_near = guess.rounds(value) or guess.cuts(value)
    return guess.matches(value) or (is_near and (roughly or (guess.places or 0) >= 2))


def _equations(sides: list[str], ways: list[tuple[Separators, bool]]) -> list[_Equation]:
    """One for each way of reading in which every side makes sense, and one at least is a plain number."""
    found = []
    # In 5/6^2 = 25/36, the result shows what the power is of.
    bracketed = [_FRACTION_AND_POWER.sub(r"(\1/\2)", side) for side in sides]
    for (marks, has_thousands), each in product(ways, [sides, bracketed] if len(sides) > 1 else [sides]):
        numbers, workings = [], []
        for side in each:
            if guess := read_number(side, marks, has_thousands):
                numbers.append(guess)
            elif len(sides) > 1 and (working := worked_out(side, marks)) is not None:
                workings.append(working)
        if numbers and len(numbers) + len(workings) == len(sides):
            found.append(_Equation(numbers, workings))
    return found


def _calculations(sides: list[str], lang: str | None) -> list[_Equation]:
    """The readings of working that has no result beside it."""
    for side in sides:
        if any(1 < int(top) < int(bottom) for top, bottom in _FRACTION_AND_POWER.findall(side)):
            raise NeedsBrackets  # 5/6^4 is usually meant as (5/6)^4, and a calculator says otherwise
        if (found := _RANGE_OR_DATE.fullmatch(side)) and (not found[1] or int(found[1]) < int(found[2])):
            return []
    for each in lang, *LANGUAGES:
        ways = [
            [worked_out(side, separators(each), thousands) for side in sides] for thousands in (True, False)
        ]
        read = [[value for value in values if value is not None] for values in ways if None not in values]
        if sides and read:
            return [_Equation([_result(first, sides[0])], others) for first, *others in read]
    return []


def _result(value: Fraction, side: str) -> Guess:
    """A calculation in decimals is marked as the decimal that it comes to, so 1 - 0.482 may be a rounding."""
    is_long = max(abs(value.numerator), value.denominator) >= 10**MAX_DIGITS
    if is_long or (value and not Fraction(1, _HUGE) < abs(value) < _HUGE):
        raise OverflowError
    has_decimals = re.search(r"%|(?<![0-9])0?[.,][0-9]|[0-9]\.[0-9]", side)
    return Guess(
        value, places_of(value) if has_decimals or value.denominator == 1 else None, is_calculation=True
    )


def _set_in(wording: str, lang: str | None) -> list[Fraction | None]:
    """What the calculations in a question come to. To type one back is not to answer it."""
    values = []
    for run in _FIGURES.findall(in_plain_signs(wording)):
        figures = run.lstrip(") ").rstrip("( ")
        with suppress(NeedsBrackets, OverflowError):
            if len(figures) <= MAX_GUESS_LENGTH and not bare_number(figures, lang):
                values.append(worked_out(figures, separators(lang)))
    return values


def result_of(typed: str, lang: str | None) -> str:
    """What a calculation comes to, as "= 2/7" or "≈ 0.5073". It is empty for anything else."""
    guess = next(iter(likely_readings(typed, lang)), None)
    if not guess or not guess.is_calculation:
        return ""
    if guess.places is not None:
        return f"= {number(guess.value, lang, guess.places)}"
    return equals(guess.value, lang)


def misconception(guess: Guess, exact: Fraction, known: Iterable[Slip]) -> str | None:
    """The name of the other question that a wrong guess answers, if there is one."""
    return next((name for name, value in known if value != exact and guess.matches(value)), None)


def slip_of(guess: Guess, exact: Fraction, known: Iterable[Slip]) -> str | None:
    """The name of the misconception or the bad rounding that gives a wrong guess, if there is one."""
    if name := misconception(guess, exact, known):
        return name
    if guess.claims_certainty(exact):
        return None
    if guess.rounds(exact):
        return "rough"
    return "cut_short" if guess.cuts(exact) else None
