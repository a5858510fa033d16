"""A student's trials as they are typed, such as "12 of 20"."""

import re
from fractions import Fraction
from functools import cache

from tiles_widget.classroom.quizzes.guesses import bare_number, likely_readings
from tiles_widget.classroom.quizzes.numerals import any_of, in_plain_signs, spellings


@cache
def _count() -> re.Pattern[str]:
    unit = rf"(?: {any_of(spellings('trial_words'))})?"
    join = any_of(["/", *spellings("ratio_words"), *spellings("count_joins")])
    return re.compile(
        rf"(?P<is_total>{any_of(spellings('total_words'))}:? )?(?P<total>-?[0-9][0-9.,]*){unit} ?{join} ?"
        rf"(?P<trials>[0-9]+(?:[.,][0-9]{{3}})*){unit}(?:[.!]| ?[=≈(](?P<share>.+?)\)?)?"
    )


def read_count(typed: str, lang: str, is_chance: bool) -> tuple[Fraction, int] | None:
    """The hits, or for a mean the total, and the number of trials. None unless the text gives both.

    >>> read_count("12/20", "en", True), read_count("total 70 em 20", "en", False)
    ((Fraction(12, 1), 20), (Fraction(70, 1), 20))
    """
    written = in_plain_signs(typed)
    found = _count().fullmatch(written)
    if not found or not (is_chance or found["is_total"]) or written.replace(" ", "") == "50/50":
        return None
    total, trials = bare_number(found["total"], lang), int(re.sub("[.,]", "", found["trials"]))
    if total is None or not trials or (is_chance and (total.places or not 0 <= total.value <= trials)):
        return None
    shares = likely_readings(found["share"] or "", lang)
    if found["share"] and not any(share.rounds(total.value / trials) for share in shares):
        return None
    return total.value, trials
