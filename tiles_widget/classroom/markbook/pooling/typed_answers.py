"""Answers and counts that were typed in a chat or a form, as pieces of work."""

import re
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache, cached_property
from typing import NamedTuple

from tiles_widget.classroom.codes import ClassCode, encode
from tiles_widget.classroom.markbook.reading.found import Found, Typed
from tiles_widget.classroom.quizzes.guesses import bare_number, likely_readings
from tiles_widget.classroom.quizzes.numerals import any_of, in_plain_signs, spellings
from tiles_widget.classroom.quizzes.quiz import Quiz
from tiles_widget.classroom.quizzes.quiz_answers import Written, folded, read_truth
from tiles_widget.hosting.work import Piece, Try
from tiles_widget.probability.distributions import Distribution
from tiles_widget.support.errors import BadArgument, OutOfReach, TilesError
from tiles_widget.text import Phrase, number

_NO_RUN = "00000000"


class Asked(NamedTuple):
    """The teacher's question. The first of its `ids` is what new codes carry. `piece_id` is for journals."""

    quiz: Quiz
    ids: tuple[str, ...]
    piece_id: str = ""
    is_experiment: bool = False


class TypedAnswers:
    """Marks typed answers by the teacher's question, or else by the one that the codes beside them answer.

    With neither, `asked` is None and nothing is marked. In a form, each column is a question of its own.
    """

    def __init__(self, found: Sequence[Found], asked: Asked | None, lang: str) -> None:
        self._lang = lang
        self._may_be_a_gain = asked is not None and not asked.quiz.takes_a_chance
        columns = defaultdict(list)
        for each in found:
            if isinstance(each.work, Typed):
                columns[each.work.heading].append(each.work.text)
        self._has_columns = len(columns.keys() - {""}) > 1
        self.asked = asked or (None if self._has_columns else _asked_by_codes(found))
        # With no question, words are answers only where they are not the chatter round numbers or codes.
        takes_words = not self.asked and all(isinstance(each.work, Typed | Phrase) for each in found)
        self._columns_of_words = {
            heading for heading, texts in columns.items() if takes_words and self._are_mostly_words(texts)
        }

    def piece(self, typed: Typed, has_name: bool) -> Piece | Phrase:
        """What was typed as a piece of work, or why it is none."""
        column = typed.heading if self._has_columns else ""
        if typed.text == "+1" and not typed.heading and not self._may_be_a_gain:
            return Phrase("pool.reaction")
        if self.asked is None:
            guess = self._unmarked_guess(typed, has_name)
            if guess is None:
                return Phrase("sources.no_code")
            return Piece("prediction", f"typed{column}", typed.heading, (Try(typed.text, guess),))
        piece_id = self.asked.ids[0] + column
        try:
            if self.asked.is_experiment:
                return Piece("experiment", piece_id, column, code=self._code_of_count(typed.text, self.asked))
            return Piece("prediction", piece_id, column, (self.asked.quiz.mark(typed.text, self._lang),))
        except TilesError as fault:
            return fault if self.asked.is_experiment else Phrase("pool.not_an_answer", cause=fault)

    def _are_mostly_words(self, texts: Sequence[str]) -> bool:
        return 2 * sum(bool(likely_readings(text, self._lang)) for text in texts) < len(texts)

    def _unmarked_guess(self, typed: Typed, has_name: bool) -> str | None:
        if numbers := likely_readings(typed.text, self._lang):
            return str(numbers[0].value)
        if typed.heading not in self._columns_of_words:
            return None
        if (truth := read_truth(typed.text)) is not None:
            return Written(truth).spelling
        return folded(typed.text) if has_name or typed.heading else None

    @cached_property
    def _limits(self) -> tuple[Fraction, Fraction] | None:
        """The least and the most that one trial can give, where those are known."""
        quiz = self.asked.quiz if self.asked else None
        if quiz and quiz.is_chance:
            return Fraction(0), Fraction(1)
        with suppress(OutOfReach):
            if quiz and quiz.question:
                values = Distribution(quiz.question.setting, quiz.question.quantity)
                return None if values.rest else (min(values), max(values))
        return None

    def _code_of_count(self, text: str, asked: Asked) -> str:
        is_chance, exact = asked.quiz.is_chance, Fraction(asked.quiz.answer.value)
        count = read_count(text, self._lang, is_chance)
        if count is None:
            raise BadArgument("pool.not_a_count" if is_chance else "pool.not_a_total")
        total, trials = count
        if limits := self._limits:
            least, most = (trials * limit for limit in limits)
            if not least <= total <= most:
                figures = {"trials": Fraction(trials), "total": total, "least": least, "most": most}
                raise BadArgument(
                    "pool.impossible_count", **{key: number(n, self._lang) for key, n in figures.items()}
                )
        return encode(ClassCode("trials", asked.ids[0], _NO_RUN, trials, total, exact, is_chance))


def _asked_by_codes(found: Sequence[Found]) -> Asked | None:
    """The question of the codes, if they are all for one prediction."""
    codes = [each.work for each in found if isinstance(each.work, ClassCode)]
    questions = {(code.question, code.exact, code.is_chance) for code in codes if code.kind == "prediction"}
    if len(questions) != 1:
        return None
    [(question, exact, is_chance)] = questions
    wording = "What is the chance?" if is_chance else None  # a code has none of its own
    return Asked(Quiz(Written(exact), wording), (question,))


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
    if total is None or not trials or (is_chance and total.places):
        return None
    shares = likely_readings(found["share"] or "", lang)
    if found["share"] and not any(share.rounds(total.value / trials) for share in shares):
        return None
    return total.value, trials
