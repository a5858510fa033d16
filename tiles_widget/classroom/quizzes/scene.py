"""What a prediction and its verdict show, and what their views send back."""

from dataclasses import replace
from typing import Literal, TypedDict

from tiles_widget.drawing.results.workbench import sheet_of
from tiles_widget.drawing.sheet import WIDTH, Sheet
from tiles_widget.drawing.svg import Node
from tiles_widget.probability.answers import Question
from tiles_widget.probability.working.explanation import Explanation


class PredictionWords(TypedDict):
    guess: str
    reason: str
    commit: str
    bring_back: str
    skip: str
    stay: str


class LongestTexts(TypedDict):
    guess: int
    reason: int


class Draft(TypedDict):
    """What is typed or chosen, and not yet locked in."""

    guess: str
    reason: str


class PredictionChoice(TypedDict):
    value: str
    label: Node | str
    tried: bool


class PredictionBlank(TypedDict):
    """`typed` is the last try's, and `correct` is null before there is one."""

    letter: str
    typed: str
    correct: bool | None


class PredictionResult(TypedDict):
    """`correct` is null while the verdict is held back."""

    correct: bool | None
    verdict: str
    lines: list[Node | str]
    why: Node | None


class PredictionScene(TypedDict):
    """`retry` is sent after a wrong try that is not the last, and `result` once no try is left."""

    title: Node | str
    context: str
    picture: Node | None
    blanks: list[PredictionBlank]
    words: PredictionWords
    forms: str
    choices: list[PredictionChoice]
    askWhy: bool
    longest: LongestTexts
    draft: Draft
    note: str
    isKept: bool
    canBringBack: bool
    canSkip: bool
    retry: PredictionResult | None
    result: PredictionResult | None


class VerdictScene(TypedDict):
    """`result` is sent only once it has been revealed."""

    title: Node | str
    note: str
    reveal: str
    canReveal: bool
    result: PredictionResult | None


class CommitMessage(Draft):
    type: Literal["commit"]


class DraftMessage(Draft):
    type: Literal["draft", "bring_back"]


class SkipMessage(TypedDict):
    type: Literal["skip"]


class VerdictMessage(TypedDict):
    type: Literal["reveal"]


PredictionMessage = CommitMessage | DraftMessage | SkipMessage


def explanation_picture(question: Question, lang: str) -> Node | None:
    observation = replace(question.setting.observation, lang=lang)
    translated = question._replace(setting=question.setting._replace(observation=observation))
    sheet = sheet_of(Explanation(translated))
    return sheet.flowing() if sheet else None


def prediction_still(title: str, lines: list[str], card: Node | None = None) -> Node:
    sheet = Sheet(max(WIDTH, card[1]["width"] if card else 0), WIDTH)
    sheet.write(title, 18, bold=True)
    if card:
        sheet.place([card], card[1]["height"], card[1]["aria-label"])
    for words in lines:
        sheet.write(words)
    return sheet.card()
