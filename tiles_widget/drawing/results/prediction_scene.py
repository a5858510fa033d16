"""What a prediction shows: the question, and then the student's guess beside the answer."""

from dataclasses import replace
from fractions import Fraction
from typing import Literal, NamedTuple, TypedDict

from tiles_widget.drawing.sheet import Sheet
from tiles_widget.drawing.svg import Node
from tiles_widget.probability.answers import Question
from tiles_widget.probability.explanation import Explanation
from tiles_widget.probability.guesses import MAX_GUESS_LENGTH
from tiles_widget.text import say
from tiles_widget.text.numbers import all_forms

from .workbench import context, picture

MAX_WORDS_LENGTH = 500


class Commitment(NamedTuple):
    """What a student locked in, and how it was marked."""

    typed: str
    guess: Fraction
    reason: str
    correct: bool
    slip: str | None


class PredictionWords(TypedDict):
    guess: str
    forms: str
    reason: str
    commit: str


class LongestTexts(TypedDict):
    guess: int
    reason: int


class PredictionResult(TypedDict):
    correct: bool
    verdict: str
    lines: list[str]
    why: Node | None


class PredictionScene(TypedDict):
    """`result` is sent only once the student has committed."""

    title: str
    context: str
    words: PredictionWords
    askWhy: bool
    longest: LongestTexts
    result: PredictionResult | None


class CommitMessage(TypedDict):
    type: Literal["commit"]
    guess: str
    reason: str


def asks_a_chance(question: Question | None) -> bool:
    return question is not None and question.kind == "p"


def prediction_scene(
    question: Question | None, wording: str | None, ask_why: bool, result: PredictionResult | None, lang: str
) -> PredictionScene:
    own_title = question.text(lang) if question else say("predict.untitled", lang)
    return {
        "title": wording or own_title,
        "context": context(question.setting, lang, question.quantity) if question else "",
        "words": {
            "guess": say("predict.guess", lang),
            "forms": say("predict.forms_p" if asks_a_chance(question) else "predict.forms_number", lang),
            "reason": say("predict.reason", lang),
            "commit": say("predict.commit", lang),
        },
        "askWhy": ask_why,
        "longest": {"guess": MAX_GUESS_LENGTH, "reason": MAX_WORDS_LENGTH},
        "result": result,
    }


def prediction_result(
    given: Commitment, answer: Fraction, question: Question | None, lang: str
) -> PredictionResult:
    lines = [say("predict.your_guess", lang, guess=given.typed)]
    if given.reason:
        lines.append(say("predict.your_reason", lang, reason=given.reason))
    if given.slip:
        lines.append(say(f"predict.slip_{given.slip}", lang))
    lines.append(say("predict.exact", lang, value=all_forms(answer, lang, asks_a_chance(question))))
    return {
        "correct": given.correct,
        "verdict": say("predict.right" if given.correct else "predict.wrong", lang),
        "lines": lines,
        "why": picture(Explanation(_in_language(question, lang))) if question else None,
    }


def prediction_still(scene: PredictionScene, lang: str) -> Node:
    result = scene["result"]
    lines = [result["verdict"], *result["lines"]] if result else [say("predict.waiting", lang)]
    sheet = Sheet()
    sheet.write(scene["title"], 18, bold=True)
    for words in (scene["context"], *lines):
        sheet.write(words)
    return sheet.card()


def _in_language(question: Question, lang: str) -> Question:
    observation = replace(question.setting.observation, lang=lang)
    return question._replace(setting=question.setting._replace(observation=observation))
