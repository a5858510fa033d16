"""All that one phone is shown. A phone that is not in gets nothing of what the class is doing."""

from functools import cache

from tiles_widget.classroom.classes.record import Student
from tiles_widget.classroom.rooms.activities.base import ClassActivity
from tiles_widget.classroom.rooms.activities.experiment import ClassExperiment
from tiles_widget.classroom.rooms.activities.game import ClassGame
from tiles_widget.classroom.rooms.activities.question import ClassQuestion
from tiles_widget.classroom.rooms.state import RoomState
from tiles_widget.text import LANGUAGES, say, words

from . import experiment, game, question
from .scene_types import PhoneActivity, PhoneScene, PhoneWords


def phone_scene(
    state: RoomState, student: Student | None, lang: str, *, has_code: bool, was_removed: bool
) -> PhoneScene:
    if student is None:
        return _at_the_door(state, lang, has_code, was_removed)
    activity = state.current
    return {
        **_blank(lang),
        **_activity(activity, student.id, lang),
        "room": state.record.settings["id"],
        "name": student.name,
        "activity": state.numbers[activity.id] if activity else "",
        "turn": activity.turn if activity else 0,
    }


def _activity(activity: ClassActivity | None, student: int, lang: str) -> PhoneActivity:
    if isinstance(activity, ClassQuestion):
        return question.on_phone(activity, student, lang)
    if isinstance(activity, ClassExperiment):
        return experiment.on_phone(activity, student, lang)
    if isinstance(activity, ClassGame):
        return game.on_phone(activity, student, lang)
    return {"note": say("phone.welcome", lang)}


def _at_the_door(state: RoomState, lang: str, has_code: bool, was_removed: bool) -> PhoneScene:
    scene, members = _blank(lang).copy(), state.members
    if not has_code:
        scene["door"] = {"asks": "code", "names": []}
        scene["note"] = say("phone.removed", lang) if was_removed else ""
    else:
        names = members.free_names()
        scene["door"] = {"asks": "name", "names": names}
        scene["note"] = say("phone.locked", lang) if members.is_locked and not names else ""
    return scene


@cache
def _blank(lang: str) -> PhoneScene:
    return {
        "lang": lang,
        "languages": [{"code": code, "name": say("site.language", code)} for code in LANGUAGES],
        "words": words(PhoneWords, "phone.", lang),
        "room": "",
        "door": None,
        "name": "",
        "activity": "",
        "turn": 0,
        "note": "",
        "question": None,
        "result": None,
        "why": None,
        "experiment": None,
        "board": None,
        "seat": None,
        "calibration": None,
    }
