"""A question on a phone and on the projector."""

from collections import Counter
from typing import cast

from tiles_widget.classroom.quizzes import quiz_results
from tiles_widget.classroom.quizzes.scene import PredictionResult, PredictionScene
from tiles_widget.classroom.rooms.activities.question import ClassQuestion
from tiles_widget.drawing.mathematics import plain_text, typeset
from tiles_widget.drawing.svg import Node, el
from tiles_widget.hosting.work import Try
from tiles_widget.text import say

from . import parts, tally
from .parts import button, note, switch
from .scene_types import HandsPanel, HandsRow, PhoneActivity, StageButton, StageScene

_MOST_REASONS, _MOST_LETTERS = 40, 3000  # as many as a projector holds


def on_phone(question: ClassQuestion, student: int, lang: str) -> PhoneActivity:
    given, is_revealed = question.answers[question.turn].get(student), question.stage == "answer"
    form = question.drawn_once((lang, question.turn), lambda: _form(question, lang), for_good=True)
    scene: PhoneActivity = {"question": form}
    if is_revealed:
        given = question.latest_answer(student)
        scene["result"] = _verdict(question, given, lang)
        scene["why"] = question.quiz.explanation(lang)
        if (question.turn, student) in question.late:
            scene["note"] = say("phone.late", lang)
    elif given:
        scene["result"] = question.drawn_once(
            (lang, given), lambda: question.activity_after(given).result(lang)
        )
        # Drawn now, one by one, so that the class need not wait at the reveal.
        _verdict(question, given, lang)
    elif question.was_revealed:
        scene["note"] = say("phone.no_mark", lang)
    elif earlier := question.latest_answer(student):
        scene["note"] = say("phone.asked_again", lang, guess=earlier.typed)
    return scene


def _form(question: ClassQuestion, lang: str) -> PredictionScene:
    """When the class is asked again everyone gets the hint, or having it would tell who was wrong."""
    scene = question.activity_after(None).scene(lang)
    if hint := question.quiz.hint(question.turn - 1):
        scene["note"] = plain_text(say("predict.hint", lang, hint=hint))
    return scene


def _verdict(question: ClassQuestion, given: Try | None, lang: str) -> PredictionResult:
    return question.drawn_once((lang, given), lambda: _draw_verdict(question, given, lang), for_good=True)


def _draw_verdict(question: ClassQuestion, given: Try | None, lang: str) -> PredictionResult:
    if given:
        activity = question.activity_after(given)
        activity.reveal()
        return {**cast(PredictionResult, activity.verdict(lang)["result"]), "why": None}
    lines = quiz_results.answer_lines(question.quiz, lang)
    return {"correct": None, "verdict": say("phone.no_answer", lang), "lines": lines, "why": None}


def on_stage(question: ClassQuestion, lang: str) -> StageScene:
    quiz, counted = question.quiz, question.counted(question.turn)
    expected = question.members.connected | counted.keys()
    hands = sum(each.raised for each in question.hands[question.turn].values())
    count = say("room.answered", lang, count=len(counted) + hands, total=len(expected) + hands)
    is_open = question.stage == "open"
    return {
        **parts.empty_stage(question),
        "title": typeset(quiz.title(lang)),
        "context": quiz.context(lang),
        "count": count,
        "share": (len(counted) + hands) / (len(expected) + hands or 1) if is_open else None,
        "content": [*_content(question, lang), *parts.awaited(question, expected - counted.keys(), lang)],
        "hands": _hands(question, lang)
        if "hands" in question.opened and question.stage != "answer"
        else None,
        "buttons": _buttons(question, lang),
    }


def _content(question: ClassQuestion, lang: str) -> list[Node]:
    quiz, stage = question.quiz, question.stage
    turns = [turn for turn in (question.turn - 1, question.turn) if turn]
    if stage == "open":
        turns.pop()
    content = [tally.tally(question, turns, lang)] if turns else []
    if quiz.blanks:
        return _diagram(question, content, lang)
    if not turns and quiz.buttons(lang) and "hands" not in question.opened:
        choices = [el("li", typeset(label)) for label, _guess in quiz.buttons(lang)]
        content.append(el("ul", *choices, class_="tw-choices"))
    if quiz.picture and stage != "answer" and not {"hands", "reasons"} & question.opened:
        content = [el("div", quiz.picture.live, *content, class_="tw-question-picture")]
    if stage == "answer":
        content += _answer(question, lang)
    if stage != "open" and "reasons" in question.opened:
        content.append(_reasons(question, lang))
    return content


def _diagram(question: ClassQuestion, tallies: list[Node], lang: str) -> list[Node]:
    """The diagram stays beside the tallies of its blanks, and is filled in at the reveal."""
    quiz, is_revealed = question.quiz, question.stage == "answer"
    drawn = quiz.explanation(lang) if is_revealed else quiz.picture.live if quiz.picture else None
    working = el("p", typeset(quiz.working)) if is_revealed and quiz.working else None
    if question.stage != "open" and "reasons" in question.opened:
        tallies = [_reasons(question, lang)]
    return [el("div", el("div", drawn, working), *tallies, class_="tw-question-picture")]


def _answer(question: ClassQuestion, lang: str) -> list[Node]:
    quiz = question.quiz
    answer, *working = quiz_results.answer_lines(quiz, lang)
    lines = [el("b", answer), *(el("p", line) for line in working)]
    explained = [given for given in tally.everyone_in(question, question.turn) if given.feedback]
    for feedback, _count in Counter(given.feedback for given in explained).most_common(1):
        example = next(given for given in explained if given.feedback == feedback)
        lines.append(el("p", el("b", f"✗ {example.typed}: "), typeset(quiz.feedback_on(example, lang))))
    why = quiz.explanation(lang)
    is_shown = why is not None and "why" in question.opened and "reasons" not in question.opened
    return [el("div", *lines, class_="tw-answer"), *([why] if why and is_shown else [])]


def _reasons(question: ClassQuestion, lang: str) -> Node:
    """Sorted, so that their order does not tell whose they are."""
    everyone, is_named = question.members.everyone, "names" in question.opened
    reasons = sorted(
        (given.guess, given.reason, given.typed, everyone[student].name if is_named else "")
        for student, given in question.counted(question.turn).items()
        if given.reason
    )
    items, longest = [], _MOST_LETTERS // min(len(reasons) or 1, _MOST_REASONS)
    for _guess, reason, typed, name in reasons[:_MOST_REASONS]:
        said = reason if len(reason) <= longest else f"{reason[:longest]}…"
        who = el("span", name and f"({name})", class_="tw-muted")
        items.append(el("li", el("b", f"{typed}:"), f" “{said}” ", who))
    if len(reasons) > _MOST_REASONS:
        items.append(el("li", say("room.more_reasons", lang, count=len(reasons) - _MOST_REASONS)))
    return el("ul", *items, class_="tw-reasons") if items else note(say("room.no_reasons", lang))


def _hands(question: ClassQuestion, lang: str) -> HandsPanel:
    quiz, hands = question.quiz, question.hands[question.turn]
    choices = quiz.buttons(lang)
    rows = [
        _hands_row(plain_text(label), typeset(label), hands[guess].raised if guess in hands else 0, lang)
        for label, guess in choices
    ]
    if not choices:
        rows = [_hands_row(given.typed, given.typed, raised, lang) for given, raised in hands.values()]
    return {
        "help": say("room.hands_help" if choices else "room.hands_help_typed", lang),
        "rows": rows,
        "other": "" if choices else say("room.hands_other", lang),
        "add": "" if choices else say("room.hands_add", lang),
    }


def _hands_row(value: str, label: Node | str, count: int, lang: str) -> HandsRow:
    more, fewer = (say(f"room.hands_{way}", lang, answer=value) for way in ("more", "fewer"))
    return {"value": value, "label": label, "count": count, "more": more, "fewer": fewer}


def _buttons(question: ClassQuestion, lang: str) -> list[StageButton]:
    stage, quiz = question.stage, question.quiz
    buttons = []
    if stage == "open":
        buttons.append(button("tally", say("room.tally", lang), primary=True))
    else:
        buttons.append(button("again", say("room.again", lang)))
    if stage == "tally" and not question.is_a_poll:
        buttons.append(button("reveal", say("room.reveal", lang), primary=True))
    if stage == "answer" and quiz.explanation(lang) and not quiz.blanks and "reasons" not in question.opened:
        buttons.append(switch(question, "why", lang))
    if stage != "open" and quiz.ask_why:
        buttons.append(switch(question, "reasons", lang))
    if stage != "answer" and not quiz.blanks:
        buttons.append(switch(question, "hands", lang))
    return [*buttons, switch(question, "names", lang)]
