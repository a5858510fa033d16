"""What a student is told about their tries. Each function says only what is due at its stage."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from tiles_widget.drawing.mathematics import plain_text, spelt, typeset
from tiles_widget.drawing.svg import Node, el
from tiles_widget.hosting.work import Try
from tiles_widget.support.errors import TilesError
from tiles_widget.text import say, words

from .blanks import letter
from .guesses import MAX_GUESS_LENGTH, result_of
from .quiz import MAX_WORDS_LENGTH, Quiz
from .quiz_answers import as_decimal
from .scene import PredictionBlank, PredictionResult, PredictionScene, PredictionWords


def question_scene(quiz: Quiz, lang: str, tries: Sequence[Try] = ()) -> PredictionScene:
    """The question and its empty form. The choices among `tries` are switched off."""
    tried = {given.guess for given in tries}
    return {
        "title": typeset(quiz.title(lang)),
        "context": quiz.context(lang),
        "picture": quiz.picture.live if quiz.picture else None,
        "blanks": _blanks(quiz, tries, lang),
        "words": words(PredictionWords, "predict.", lang),
        "forms": how_to_answer(quiz, lang),
        "choices": [
            {"value": plain_text(label), "label": typeset(label), "tried": guess in tried}
            for label, guess in quiz.buttons(lang)
        ],
        "askWhy": quiz.ask_why,
        "longest": {
            "guess": MAX_GUESS_LENGTH if quiz.blanks else quiz.longest_guess,
            "reason": MAX_WORDS_LENGTH,
        },
        "draft": {"guess": "", "reason": ""},
        "note": "",
        "isKept": False,
        "canSkip": False,
        "canBringBack": False,
        "retry": None,
        "result": None,
    }


def _blanks(quiz: Quiz, tries: Sequence[Try], lang: str) -> list[PredictionBlank]:
    """They have marks only between tries, so a verdict that is held back is not in them."""
    marked = each_blank(quiz, tries[-1], lang) if tries and not quiz.is_over(tries) else []
    if marked:
        return [
            {"letter": letter(place), "typed": each.typed, "correct": each.correct}
            for place, each in enumerate(marked)
        ]
    return [{"letter": letter(place), "typed": "", "correct": None} for place in range(len(quiz.blanks))]


def each_blank(quiz: Quiz, given: Try, lang: str) -> list[Try]:
    """A try for each blank, or none at all if a file's try cannot be read."""
    with suppress(TilesError):
        return quiz.mark_each_blank(given.typed, lang) if quiz.blanks else []
    return []


def how_to_answer(quiz: Quiz, lang: str) -> str:
    if quiz.blanks:
        first = quiz.blanks[0]
        are_counts = not first.takes_a_chance and first.within is None
        return say("predict.forms_count", lang) if are_counts else how_to_answer(first, lang)
    if quiz.buttons(lang):
        return ""
    if not isinstance(quiz.answer.value, Fraction):
        return say("predict.forms_text", lang)
    kind = "p" if quiz.takes_a_chance else "number"
    precision = tolerance(quiz, lang) or say(f"predict.rounding_{kind}", lang)
    return f"{say(f'predict.forms_{kind}', lang)} {precision}"


def tolerance(quiz: Quiz, lang: str) -> str:
    if quiz.within is None:
        return ""
    if quiz.within == 0:
        return say("predict.forms_exact", lang)
    return say("predict.forms_within", lang, within=as_decimal(quiz.within).label(lang))


def held_result(given: Try, lang: str, note: str = "predict.held_note") -> PredictionResult:
    lines = [*_own_words(given, lang), say(note, lang)]
    return {"correct": None, "verdict": say("predict.held", lang), "lines": lines, "why": None}


def retry_result(
    quiz: Quiz, tries: Sequence[Try], lang: str, *, with_working: bool = True
) -> PredictionResult:
    given = tries[-1]
    lines = [*_own_words(given, lang, quiz), *_advice(quiz, tries, lang, with_feedback=with_working)]
    return {"correct": False, "verdict": say("predict.try_again", lang), "lines": lines, "why": None}


def final_result(
    quiz: Quiz, tries: Sequence[Try], lang: str, *, with_working: bool = True
) -> PredictionResult:
    given = tries[-1]
    lines = _own_words(given, lang, quiz)
    if not given.correct:
        lines += _advice(quiz, tries, lang, with_feedback=with_working)
    if with_working:
        lines += answer_lines(quiz, lang)
    else:
        lines += [_the_answer(quiz, lang), say("predict.working_waits", lang)]
    return {
        "correct": given.correct,
        "verdict": say("predict.right" if given.correct else "predict.wrong", lang),
        "lines": lines,
        "why": quiz.explanation(lang) if with_working else None,
    }


def answer_lines(quiz: Quiz, lang: str) -> list[Node | str]:
    """The answer, and the teacher's working if there is any."""
    return [_the_answer(quiz, lang), *([typeset(quiz.working)] if quiz.working else [])]


def _the_answer(quiz: Quiz, lang: str) -> Node | str:
    return typeset(say("predict.exact", lang, value=quiz.shown_answer(lang).removesuffix(".")))


def plain_lines(result: PredictionResult) -> list[str]:
    return [result["verdict"], *map(spelt, result["lines"])]


def _own_words(given: Try, lang: str, marked_by: Quiz | None = None) -> list[Node | str]:
    """A student's text is never set as mathematics."""
    lines: list[Node | str] = [say("predict.your_guess", lang, guess=_as_read(given, lang))]
    if marked_by and (blanks := each_blank(marked_by, given, lang)):
        marks = (
            el(
                "span",
                f"{letter(place)} {_as_read(each, lang)} {'✓' if each.correct else '✗'} ",
                data_correct=str(each.correct).lower(),
            )
            for place, each in enumerate(blanks)
        )
        lines = [el("span", *marks, class_="tw-blank-marks")]
    if given.reason:
        lines.append(say("predict.your_reason", lang, reason=given.reason))
    return lines


def _as_read(given: Try, lang: str) -> str:
    is_a_number = given.guess.lstrip("-").replace("/", "", 1).isdigit()
    return f"{given.typed} {result_of(given.typed, lang) if is_a_number else ''}".strip()


def _advice(quiz: Quiz, tries: Sequence[Try], lang: str, *, with_feedback: bool) -> list[Node | str]:
    sentences = [quiz.feedback_on(tries[-1], lang)] if with_feedback and not quiz.blanks else []
    # After the last try, a hint is shown only if the student has not seen it yet.
    if (hint := quiz.hint(len(tries))) and (not quiz.is_over(tries) or hint != quiz.hint(len(tries) - 1)):
        sentences.append(say("predict.hint", lang, hint=hint))
    return [typeset(sentence) for sentence in sentences if sentence]
