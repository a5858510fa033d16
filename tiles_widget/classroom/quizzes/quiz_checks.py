"""From the arguments of `tw.predict` to a `Quiz`. A question that could not be marked fairly is refused."""

from collections.abc import Mapping, Set
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from typing import Any

from tiles_widget.drawing.mathematics import plain_text
from tiles_widget.probability.questions.operations import exact
from tiles_widget.support.checks import is_list, is_number, listed, whole, yes_or_no
from tiles_widget.support.errors import BadArgument, TilesError, WrongType, shown

from .blanks import joined
from .diagrams import Diagram, checked_picture, puzzle
from .guesses import bare_number
from .numerals import Guess
from .quiz import MAX_WORDS_LENGTH, Quiz, choice_for
from .quiz_answers import Written, checked_answer, checked_words, same_text

MAX_CHOICES = 12
MAX_TRIES = 20
MAX_FEEDBACK = 50
MAX_WORKING_LENGTH = 2000


def checked_quiz(
    answer: object,
    wording: object,
    lang: str,
    *,
    choices: Any = None,
    tries: object = 1,
    hint: Any = None,
    within: Any = None,
    feedback: object = None,
    working: object = None,
    ask_why: object = "auto",
    hold: object = False,
    picture: object = None,
    blanks: object = None,
) -> Quiz:
    if isinstance(answer, Diagram):
        if any(each is not None for each in (choices, feedback, picture)):
            raise BadArgument("predict.blanks_alone")
        options = {"tries": tries, "hint": hint, "working": working, "ask_why": ask_why, "hold": hold}
        quiz = checked_quiz("blanks", wording, lang, **options)
        return _with_blanks(replace(quiz, within=_checked_tolerance(within)), answer, blanks, lang)
    if blanks is not None:
        raise BadArgument("predict.blanks_what")
    right = checked_answer("answer", answer, lang)
    offered = _checked_choices(choices, lang)
    if not offered:
        right = _as_typed(right)
    quiz = Quiz(
        right,
        None if wording is None else checked_words("question", wording, MAX_WORDS_LENGTH),
        offered,
        _choice_of(right, offered, lang) if offered else None,
        whole("tries", tries, 1, MAX_TRIES),
        _checked_hints(hint),
        _checked_tolerance(within),
        working=None if working is None else checked_words("working", working, MAX_WORKING_LENGTH),
        hold=yes_or_no("hold", hold),
        picture=None if picture is None else checked_picture(picture, lang),
    )
    is_typed_number = isinstance(right.value, Fraction) and not offered
    if quiz.within is not None and not is_typed_number:
        raise BadArgument("predict.within_what")
    if quiz.hold and quiz.tries > 1:
        raise BadArgument("predict.hold_tries")
    if ask_why == "auto":
        ask_why = is_typed_number and quiz.tries == 1
    return replace(
        quiz, ask_why=yes_or_no("ask_why", ask_why), feedback=_checked_feedback(feedback, quiz, lang)
    )


def _with_blanks(quiz: Quiz, diagram: Diagram, chosen: object, lang: str) -> Quiz:
    figures, asked, solved = puzzle(diagram, chosen, quiz.wording, lang)
    written = joined((each.written for each in figures), gap="\N{NO-BREAK SPACE}")
    answer = Written(joined(str(each.value) for each in figures), written)
    blanks = (
        Quiz(Written(each.value), within=quiz.within, reads_a_chance=each.is_chance) for each in figures
    )
    return replace(quiz, answer=answer, picture=asked, blanks=tuple(blanks), solved=solved)


def _as_typed(answer: Written) -> Written:
    """A teacher's 50/50 is a half, as a student's is. Among choices it is only a label."""
    return answer._replace(value=Fraction(1, 2)) if answer.words.replace(" ", "") == "50/50" else answer


def _checked_choices(choices: Any, lang: str) -> tuple[Written, ...]:
    if choices is None:
        return ()
    if isinstance(choices, Set):  # its order, and so the question's id, would change at every restart
        raise WrongType("errors.list", name="choices", value=shown(choices))
    offered = tuple(
        checked_answer("choices", choice, lang) for choice in listed("choices", choices, 2, MAX_CHOICES)
    )
    for one, other in combinations(offered, 2):
        labels = [plain_text(choice.label(lang)) for choice in (one, other)]
        if one.spelling == other.spelling or labels[0] == labels[1]:
            raise BadArgument("predict.same_choices", first=shown(labels[0]), second=shown(labels[1]))
    return offered


def _choice_of(answer: Written, choices: tuple[Written, ...], lang: str) -> Written:
    """The choice that is this answer, or else the only one that is a fair rounding of it."""
    label = plain_text(answer.label(lang))
    if isinstance(answer.value, Fraction):
        found = [choice for choice in choices if choice.means(answer.value)]
        found = found or [choice for choice in choices if _rounds(choice, answer.value, lang)]
        choice = found[0] if len(found) == 1 else None
    else:
        choice = choice_for(label, choices, lang)
    if choice is None:
        offered = "; ".join(plain_text(each.label(lang)) for each in choices)
        raise BadArgument("predict.not_a_choice", value=shown(label), choices=offered)
    return choice


def _rounds(choice: Written, value: Fraction, lang: str) -> bool:
    guess = bare_number(plain_text(choice.label(lang)), lang)
    return guess is not None and guess.matches(value)


def _checked_hints(hint: Any) -> tuple[str, ...]:
    if hint is None:
        return ()
    hints = listed("hint", hint, 0, MAX_TRIES) if is_list(hint) else [hint]
    return tuple(checked_words("hint", each, MAX_WORDS_LENGTH) for each in hints)


def _checked_tolerance(within: Any) -> Fraction | None:
    if within is None:
        return None
    with suppress(TilesError):
        if is_number(within) and exact(within) >= 0:
            return Fraction(exact(within))
    raise BadArgument("predict.within", value=shown(within))


def _checked_feedback(feedback: object, quiz: Quiz, lang: str) -> tuple[tuple[Written, str], ...]:
    if feedback is None:
        return ()
    if not isinstance(feedback, Mapping) or len(feedback) > MAX_FEEDBACK:
        raise WrongType("predict.feedback", value=shown(feedback), most=MAX_FEEDBACK)
    checked = []
    for key, sentence in feedback.items():
        wrong = checked_answer("feedback", key, lang)
        wrong = _choice_of(wrong, quiz.choices, lang) if quiz.choices else _as_typed(wrong)
        if not _is_wrong_answer(wrong, quiz):
            raise BadArgument("predict.feedback_unused", value=shown(plain_text(wrong.label(lang))))
        checked.append((wrong, checked_words("feedback", sentence, MAX_WORDS_LENGTH)))
    return tuple(checked)


def _is_wrong_answer(wrong: Written, quiz: Quiz) -> bool:
    """Whether a student could give it, and be marked wrong."""
    right = quiz.answer.value
    if quiz.choices:
        return wrong is not quiz.right_choice
    if isinstance(right, Fraction):
        return isinstance(wrong.value, Fraction) and not quiz.accepts(Guess(wrong.value, None), right)
    if isinstance(right, bool):
        return wrong.means(not right)
    return not same_text(wrong.spelling, right)
