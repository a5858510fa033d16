"""A lesson on the projector: what the class sees, and what its buttons do."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from tiles_widget.classroom.classes.phone_work import TEACHER
from tiles_widget.classroom.lessons.lesson import Screen
from tiles_widget.classroom.lessons.scene import EndingRow, LessonEnding, ScreenScene
from tiles_widget.classroom.lessons.walk import bare_screen
from tiles_widget.drawing.mathematics import typeset
from tiles_widget.hosting.messages import Download
from tiles_widget.hosting.work import Try
from tiles_widget.text import say

from .activities.question import ClassQuestion
from .deck_scene import DeckMessage, DeckScene
from .scenes.scene_types import StageScene
from .scenes.stage import stage_scene
from .teaching import Teaching

ORDERS = ("next", "back", "jump", "pause", "own_pace", "quick", "quote", "work")
_MOST_QUOTES = 3


def obey(teaching: Teaching, message: DeckMessage, lang: str) -> Download | None:
    taught = teaching.taught
    if message["type"] == "work":
        return taught.work(TEACHER, message["screen"], message["message"], lang)
    if message["type"] == "next" or message["type"] == "back":
        if message["stamp"] == teaching.stamp:  # or it is a second press, or one from a second view
            teaching.next() if message["type"] == "next" else teaching.back()
    elif message["type"] == "jump":
        teaching.go(message["screen"])
    elif message["type"] == "pause":
        taught.pause(message["on"])
    elif message["type"] == "own_pace":
        teaching.leave_to_students(message["first"] + 1, message["last"] + 1)
    elif message["type"] == "quick":
        choices = [line.strip() for line in message["choices"].splitlines() if line.strip()]
        teaching.ask_quickly(message["question"], choices, message["answer"].strip(), lang)
    elif message["type"] == "quote":
        others = [key for key in taught.quotes if key != message["key"]]
        taught.quotes = [*others, message["key"]][-_MOST_QUOTES:] if message["on"] else others
    return None


def deck_scene(teaching: Teaching, corner: list[str], lang: str) -> DeckScene:
    taught, step, screens = teaching.taught, teaching.step, teaching.lesson.screens
    stops = [] if teaching.is_aside else taught.stops
    places = Counter(taught.place_of(student)[0] for student in taught.members.connected) if stops else {}
    bars = groupby(stops, lambda at: _bar_of(teaching, at, lang))
    given = {key: each for key, _, _, each in reasons(teaching)} if taught.quotes else {}
    # The button that calls everyone back goes to `at`.
    ends_a_test = bool(teaching.lesson.version_for) and step == "call_back"
    label = "deck.end_test" if ends_a_test else f"deck.step_{step}"
    return {
        "title": teaching.lesson.title,
        "stamp": teaching.stamp,
        "at": len(screens) - 1 if ends_a_test else taught.index,
        "end": teaching.lesson.ending_from(taught.index),
        "places": [
            {"screen": at, "label": f"{at + 1}. {kind_of(screen, lang)}"} for at, screen in enumerate(screens)
        ],
        "next": "" if step == "none" else say(label, lang, count=taught.index + 1),
        "isAtTheDoor": taught.is_at_the_door and not teaching.is_aside,
        "isPaused": taught.is_paused,
        "corner": corner,
        "spread": [{"label": name, "count": sum(places.get(at, 0) for at in own)} for name, own in bars],
        "quotes": [
            {"answer": given[key].typed, "reason": given[key].reason} for key in taught.quotes if key in given
        ],
    }


def _bar_of(teaching: Teaching, index: int, lang: str) -> str:
    """A test has too many screens for a bar each, so a problem's parts share one."""
    screen = teaching.lesson.screens[index]
    if screen.kind == "ending":
        return "✓"
    return (screen.label(lang)[:-1] or "1") if teaching.lesson.version_for else str(index + 1)


def kind_of(screen: Screen, lang: str) -> str:
    """A few words for a screen. The list of them can be on the projector, so they give nothing away."""
    return say(f"deck.kind_{screen.kind}", lang, label=screen.label(lang), heading=screen.heading).strip(" :")


def reasons(teaching: Teaching) -> Iterator[tuple[str, ClassQuestion, int, Try]]:
    """Those given for the question on view, or at their own pace for any. Each has a key and its student."""
    taught, current = teaching.taught, teaching.state.current
    asked = (
        [taught.question_of(screen, False) for screen in teaching.lesson.questions] if taught.stops else []
    )
    for question in [current] if isinstance(current, ClassQuestion) else filter(None, asked):
        for turn, answers in list(question.answers.items()):
            for student, given in answers.items():
                if given.reason and not taught.members.everyone[student].removed:
                    yield f"{teaching.state.numbers[question.id]} {turn} {student}", question, student, given


def projected(teaching: Teaching, lang: str) -> tuple[ScreenScene | None, StageScene | None]:
    """The teacher's screen, and the class's work on it if it has any."""
    state, taught, index = teaching.state, teaching.taught, teaching.taught.index
    if state.current and state.current is not taught:
        stage = stage_scene(state, state.current, lang)
        # Next does what the main button would, and names are for her own window.
        stage["buttons"] = [
            {**button, "primary": False}
            for button in stage["buttons"]
            if button["name"] != teaching.step and button["value"] != "names"
        ]
        return None if teaching.is_aside else bare_screen(teaching.lesson, index, lang), stage
    if taught.is_at_the_door:
        return None, None
    if taught.stops:
        first, last, _start = (at + 1 for at in taught.state["pace"])
        heading = say("deck.at_own_pace", lang, first=first, last=last)
        note = say("deck.spread", lang)
        if teaching.lesson.version_for:
            heading, note = teaching.lesson.title, say("deck.test_spread", lang)
        scene = bare_screen(teaching.lesson, taught.stops[-1], lang)
        return {**scene, "kind": "text", "heading": heading, "note": note}, None
    if teaching.screen.kind == "ending":
        return {**bare_screen(teaching.lesson, index, lang), "ending": _ending(teaching, lang)}, None
    drawn: dict[str, ScreenScene] = taught.drawn_once(TEACHER, dict)
    if lang not in drawn:
        drawn[lang] = taught.walk_of(TEACHER).screen(index, lang, due=taught.due)
        if teaching.screen.kind == "experiment":
            drawn[lang]["note"] = say("deck.own_samples", lang)
    return drawn[lang], None


def _ending(teaching: Teaching, lang: str) -> LessonEnding:
    """How many were right at first would tell which of a tally's bars is right, so that waits too."""
    rows: list[EndingRow] = []
    for at, screen in enumerate(teaching.lesson.screens[: teaching.taught.index]):
        question = teaching.taught.question_of(screen, False) if screen.kind == "question" else None
        if question and (first := question.first_tries()):
            right, title = sum(each.correct for each in first), typeset(question.quiz.title(lang))
            row: EndingRow = {"screen": at, "question": title, "mark": "waiting", "said": ""}
            if question.is_known:
                row["mark"] = "right" if 2 * right >= len(first) else "wrong"
                row["said"] = say("lesson.place", lang, count=right, total=len(first))
            rows.append(row)
    return {"summary": say("deck.right_at_first" if rows else "lesson.the_end", lang), "rows": rows}
