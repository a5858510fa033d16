"""A question and its marking, with no widget in it. `quiz_checks.py` makes one from a teacher's arguments."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, Protocol, runtime_checkable

from tiles_widget.drawing.mathematics import plain_text
from tiles_widget.drawing.results.workbench import advice_on_draws, context
from tiles_widget.drawing.svg import Node
from tiles_widget.hosting.work import Try
from tiles_widget.probability.answers import Answer, Question, question_id
from tiles_widget.probability.draws.assumptions import separate_draws
from tiles_widget.support.errors import BadArgument, TilesError, shown
from tiles_widget.text import LANGUAGES, say
from tiles_widget.text.catalogue import ENGLISH, has_entry
from tiles_widget.text.numbers import all_forms

from .blanks import joined, letter, parts_of
from .diagrams import Picture
from .guesses import (
    MAX_GUESS_LENGTH,
    asks_for,
    bare_number,
    likely_readings,
    misconception,
    readings,
    slip_of,
)
from .numerals import Guess
from .quiz_answers import MAX_TEXT_LENGTH, Written, folded, read_truth, same_text
from .scene import explanation_picture
from .slips import Slip, slips

MAX_WORDS_LENGTH = 500
OWN_FEEDBACK = "feedback"  # the slip of a wrong answer for which the teacher wrote a sentence
_ID_LENGTH = 8
_POOL_ID_LENGTH = 6  # what a class code has room for


class _Mark(NamedTuple):
    guess: str
    correct: bool
    slip: str | None = None  # a known one
    sentence: str = ""  # the teacher's


@dataclass(frozen=True)
class Quiz:
    """One question. With `choices`, `right_choice` and each wrong answer in `feedback` are among them.

    With `blanks`, each is a quiz of its own. `picture` shows their letters, and `solved` their answers.
    """

    answer: Written
    wording: str | None = None
    choices: tuple[Written, ...] = ()
    right_choice: Written | None = None
    tries: int = 1
    hints: tuple[str, ...] = ()
    within: Fraction | None = None
    feedback: tuple[tuple[Written, str], ...] = ()
    working: str | None = None
    ask_why: bool = False
    hold: bool = False
    picture: Picture | None = None
    blanks: tuple["Quiz", ...] = ()
    solved: Picture | None = None
    reads_a_chance: bool | None = None  # where this does not say, the wording tells

    @property
    def question(self) -> Question | None:
        return self.answer.value.question if isinstance(self.answer.value, Answer) else None

    @property
    def is_chance(self) -> bool:
        return self.question is not None and self.question.kind == "p"

    @property
    def takes_a_chance(self) -> bool:
        """Whether what is typed is read as a chance. A plain number does not say, so its wording helps."""
        if self.reads_a_chance is not None:
            return self.reads_a_chance
        answer, wording = self.answer.value, self.title(ENGLISH)
        if self.question or self.is_chance or not isinstance(answer, Fraction) or not 0 <= answer <= 1:
            return self.is_chance
        if self.answer.words.endswith("%") or asks_for("chance_words", wording):
            return True
        return 0 < answer < 1 and not asks_for("amount_words", wording)

    @property
    def question_id(self) -> str:
        if isinstance(self.answer.value, Fraction):
            return question_id(self.answer.value, self.question)
        return _digest(self.answer.value)[:_ID_LENGTH]

    @property
    def pool_ids(self) -> tuple[str, ...]:
        """The id that new class codes carry, then the one that released codes carry, if that differs."""
        released = self.question_id[:_POOL_ID_LENGTH]
        if self.question or not self.wording:
            return (released,)
        return _digest((self.question_id, self.wording))[:_POOL_ID_LENGTH], released

    @property
    def identity(self) -> str:
        """A text that changes with anything that could change a mark."""
        if not self.choices and self.within is None:
            return str((self.question_id, self.wording))
        choices = [choice.words or choice.spelling for choice in self.choices]
        right = self.right_choice.spelling if self.right_choice else None
        return str((self.question_id, self.wording, choices, right, str(self.within)))

    @property
    def longest_guess(self) -> int:
        if self.blanks:
            return len(joined(" " * MAX_GUESS_LENGTH for _ in self.blanks))
        is_typed_number = isinstance(self.answer.value, Fraction) and not self.choices
        return MAX_GUESS_LENGTH if is_typed_number else 2 * MAX_TEXT_LENGTH

    def buttons(self, lang: str) -> list[tuple[str, str]]:
        """The label of each answer that a student can press, with the guess that it makes.

        A yes-or-no question has two, which are no `choices`: it is known and marked as a typed one.
        """
        if self.choices or not isinstance(self.answer.value, bool):
            return [(choice.label(lang), choice.spelling) for choice in self.choices]
        words = {folded(say(key, each)) for key in ("print.yes", "print.no") for each in LANGUAGES}
        if not self.answer.words or folded(self.answer.spelling).rstrip("!") in words:
            return [(say("print.yes", lang), "yes"), (say("print.no", lang), "no")]
        return [
            (say("predict.true", lang).capitalize(), "yes"),
            (say("predict.false", lang).capitalize(), "no"),
        ]

    def title(self, lang: str) -> str:
        """Like every text of a quiz, it may hold mathematics between dollar signs."""
        if self.wording:
            return self.wording
        if self.blanks:
            return say("predict.fill_in", lang)
        return _literal(self.question.text(lang)) if self.question else say("predict.untitled", lang)

    def context(self, lang: str) -> str:
        """What has been seen and what is assumed. How draws are made may be the very step that is tested."""
        if not self.question:
            return ""
        setting, quantity, _ = self.question
        is_told_already = self.wording and not setting.is_about_the_game([quantity])
        # Separate draws are often a slip of the teacher's, who must see that before the class does.
        if is_told_already and not separate_draws([quantity, *setting.conditions]):
            return ""
        return context(setting, lang, quantity)

    def doubt(self, lang: str) -> str:
        """A condition about other draws than the event's changes nothing, so it is most likely a slip."""
        if not self.question:
            return ""
        setting, quantity, _ = self.question
        is_idle = setting.conditions and all(
            each.sources.isdisjoint(quantity.sources) for each in setting.conditions
        )
        return advice_on_draws(setting, lang, quantity) if is_idle else ""

    def explanation(self, lang: str) -> Node | None:
        """The built-in reason. The teacher's own working takes its place, as it may be in other terms."""
        if self.solved:
            return self.solved.live
        return explanation_picture(self.question, lang) if self.question and not self.working else None

    def known_slips(self) -> Iterable[Slip]:
        return slips(self.question) if self.question else ()

    def shown_answer(self, lang: str) -> str:
        """As the teacher wrote it. A fraction is given as a decimal too."""
        answer = self.right_choice or self.answer
        is_fraction = not answer.words and answer.places is None
        if isinstance(answer.value, Fraction) and is_fraction:
            return all_forms(answer.value, lang, self.is_chance)
        return answer.label(lang)

    def hint(self, wrong_tries: int) -> str:
        """The last hint stays for any further try."""
        return self.hints[:wrong_tries][-1] if self.hints and wrong_tries else ""

    def is_over(self, tries: Sequence[Try]) -> bool:
        return len(tries) >= self.tries or any(given.correct for given in tries)

    def feedback_on(self, given: Try, lang: str) -> str:
        """The sentence for a try that was marked earlier, with its mathematics and in this language."""
        if given.slip and has_entry(f"predict.slip_{given.slip}"):
            return say(f"predict.slip_{given.slip}", lang)
        own = (sentence for _, sentence in self.feedback if plain_text(sentence) == given.feedback)
        return next(own, _literal(given.feedback))

    def mark(self, typed: str, lang: str, reason: str = "") -> Try:
        """Mark what a student typed or chose. If that is no answer at all, a `TilesError` says why."""
        typed = on_one_line(typed)
        if self.blanks:
            return self._mark_blanks(typed, lang, on_one_line(reason))
        if not typed:
            raise BadArgument("predict.no_choice" if self.buttons(lang) else "predict.no_guess")
        if self.choices:
            guess, correct, slip, sentence = self._mark_choice(typed, lang)
        elif isinstance(self.answer.value, Fraction):
            guess, correct, slip, sentence = self._mark_number(typed, self.answer.value, lang)
        else:
            guess, correct, slip, sentence = self._mark_words(typed)
        if sentence:
            slip = OWN_FEEDBACK
        elif slip:
            sentence = say(f"predict.slip_{slip}", lang)
        return Try(typed, guess, on_one_line(reason), correct, slip, plain_text(sentence))

    def mark_each_blank(self, typed: str, lang: str) -> list[Try]:
        marked = []
        for place, part in enumerate(parts_of(typed, len(self.blanks))):
            if not part:
                raise BadArgument("predict.blank_empty", letter=letter(place))
            try:
                marked.append(self.blanks[place].mark(part, lang))
            except TilesError as error:
                raise BadArgument("predict.in_blank", letter=letter(place), cause=error) from None
        return marked

    def _mark_blanks(self, typed: str, lang: str, reason: str) -> Try:
        if len(typed) > self.longest_guess:
            raise BadArgument("predict.too_long", most=self.longest_guess)
        marked = self.mark_each_blank(typed, lang)
        wrong = ", ".join(letter(place) for place, each in enumerate(marked) if not each.correct)
        feedback = say("predict.blanks_wrong", lang, letters=wrong) if wrong else ""
        return Try(typed, joined(each.guess for each in marked), reason, not wrong, None, feedback)

    def check_reason(self, given: Try) -> None:
        if len(given.reason) > MAX_WORDS_LENGTH or (self.ask_why and not given.reason):
            raise BadArgument("predict.no_reason", most=MAX_WORDS_LENGTH)

    def accepts(self, guess: Guess, target: Fraction) -> bool:
        if self.within is not None:
            return abs(guess.value - target) <= self.within
        if guess.value == 1 and (guess.places or 0) >= 2 and not self.takes_a_chance:
            return guess.rounds(target)  # only of a chance does 1.00 claim certainty
        return guess.matches(target)

    def _mark_choice(self, typed: str, lang: str) -> _Mark:
        choice = choice_for(typed, self.choices, lang)
        if choice is None:
            offered = "; ".join(plain_text(each.label(lang)) for each in self.choices)
            raise BadArgument("predict.not_a_choice", value=shown(typed), choices=offered)
        if choice is self.right_choice:
            return _Mark(choice.spelling, True)
        # A choice may be rounded, but the student did not round it.
        guess, slip = bare_number(plain_text(choice.label(lang)), lang), None
        if guess and isinstance(self.answer.value, Fraction):
            slip = misconception(guess, self.answer.value, self.known_slips())
        sentence = next((sentence for wrong, sentence in self.feedback if wrong is choice), "")
        return _Mark(choice.spelling, False, slip, sentence)

    def _mark_number(self, typed: str, answer: Fraction, lang: str) -> _Mark:
        """Where it can be read in two ways, the student gets the benefit of the doubt."""
        is_a_chance, wording = self.takes_a_chance, plain_text(self.title(lang))
        guesses = readings(typed, lang, is_a_chance, wording)
        if is_a_chance and not 0 <= guesses[0].value <= 1 and not self._feedback_on_number(guesses[0]):
            raise BadArgument("predict.range", value=shown(typed))
        if asks_for("percentage_words", wording) or (self.answer.words.endswith("%") and not is_a_chance):
            guesses += self._as_percentages(guesses)
        for guess in guesses:
            if self.accepts(guess, answer):
                return _Mark(str(guess.value), True)
        for guess in guesses:
            if sentence := self._feedback_on_number(guess):
                return _Mark(str(guess.value), False, sentence=sentence)
        for guess in guesses:
            if slip := slip_of(guess, answer, self.known_slips()):
                return _Mark(str(guess.value), False, slip)
        return _Mark(str(guesses[0].value), False)

    def _as_percentages(self, guesses: list[Guess]) -> list[Guess]:
        """Where a percentage is asked for, the teacher or the student may have left its sign out."""
        has_its_sign = self.takes_a_chance or self.answer.words.endswith("%")
        return [
            Guess(guess.value / 100, guess.places + 2)
            if has_its_sign
            else Guess(guess.value * 100, guess.places - 2)
            for guess in guesses
            if guess.places is not None and guess.is_percentage != has_its_sign
        ]

    def _feedback_on_number(self, guess: Guess) -> str:
        near = [
            (abs(guess.value - wrong.value), sentence)
            for wrong, sentence in self.feedback
            if isinstance(wrong.value, Fraction) and self.accepts(guess, wrong.value)
        ]
        return min(near)[1] if near else ""

    def _mark_words(self, typed: str) -> _Mark:
        if len(typed) > self.longest_guess:
            raise BadArgument("predict.too_long", most=self.longest_guess)
        if isinstance(self.answer.value, bool):
            truth = read_truth(typed)
            if truth is None:
                raise BadArgument("predict.unreadable_truth", value=shown(typed))
            correct = truth == self.answer.value
            sentence = self.feedback[0][1] if self.feedback and not correct else ""
            return _Mark("yes" if truth else "no", correct, sentence=sentence)
        for known, sentence in ((self.answer, ""), *self.feedback):
            if same_text(typed, plain_text(known.words) or known.spelling):
                return _Mark(known.spelling, known is self.answer, sentence=sentence)
        return _Mark(folded(typed), False)


@runtime_checkable
class Asking(Protocol):
    """A prediction, as the folders below the widgets know it."""

    @property
    def lang(self) -> Any: ...

    @property
    def quiz(self) -> Quiz: ...


def choice_for(typed: str, choices: Sequence[Written], lang: str) -> Written | None:
    """The one choice that a text stands for. Its very letters count first, so that "Aa" is not "aa"."""
    labels = [plain_text(choice.label(lang)) for choice in choices]
    truth, guesses = read_truth(typed), likely_readings(typed, lang)
    tests = (
        [label == typed for label in labels],
        [any(choice.means(guess.value) for guess in guesses) for choice in choices],
        [same_text(label, typed) for label in labels],
        [truth is not None and choice.means(truth) for choice in choices],
        [_is_rounded(choice, guesses) for choice in choices],
    )
    return next((choices[passed.index(True)] for passed in tests if passed.count(True) == 1), None)


def _is_rounded(choice: Written, guesses: list[Guess]) -> bool:
    return isinstance(choice.value, Fraction) and any(guess.matches(choice.value) for guess in guesses)


def on_one_line(typed: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in typed)
    return " ".join(printable.split())


def _literal(words: str) -> str:
    return words.replace("$", r"\$")


def _digest(parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
