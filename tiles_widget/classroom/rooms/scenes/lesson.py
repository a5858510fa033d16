"""A lesson's screen on a phone."""

from tiles_widget.classroom.lessons.walk import bare_screen
from tiles_widget.classroom.rooms.activities.lesson import ClassLesson
from tiles_widget.classroom.rooms.state import RoomState
from tiles_widget.classroom.rooms.teaching import Teaching
from tiles_widget.text import say

from .scene_types import PhoneActivity


def on_phone(taught: ClassLesson, student: int, lang: str) -> PhoneActivity:
    """Only the one screen that she is on is ever drawn."""
    if not taught.lesson or taught.is_at_the_door:
        return {"note": say("phone.welcome" if taught.lesson else "phone.wait", lang)}
    drawn: dict[str, PhoneActivity] = taught.drawn_once(student, dict)
    if lang not in drawn:
        drawn[lang] = _own_screen(taught, student, lang)
    return drawn[lang]


def _own_screen(taught: ClassLesson, student: int, lang: str) -> PhoneActivity:
    walk = taught.walk_of(student)
    try:
        if taught.stops:
            return {"screen": walk.screen(walk.at, lang), "steps": walk.steps(lang)}
        return {"screen": walk.screen(taught.index, lang, due=taught.due_for(student))}
    except Exception:  # the teacher's own code may fail, and the other phones must still be served
        walk.close()
        return {"note": say("phone.failed", lang), "steps": walk.steps(lang) if taught.stops else None}


def words_above(state: RoomState, lang: str) -> PhoneActivity:
    """The text that goes with the question or the experiment which the whole class is on."""
    taught = state.taught
    if not (taught and (lesson := taught.lesson)) or Teaching(state).is_aside:
        return {}
    return {"screen": taught.drawn_once((lang, "words"), lambda: bare_screen(lesson, taught.index, lang))}
