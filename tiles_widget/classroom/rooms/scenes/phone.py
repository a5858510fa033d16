"""All that one phone is shown. A phone that is not in gets nothing of what the class is doing."""

from functools import cache

from tiles_widget.classroom.rooms.activities.experiment import ClassExperiment
from tiles_widget.classroom.rooms.activities.game import ClassGame
from tiles_widget.classroom.rooms.activities.lesson import ClassLesson
from tiles_widget.classroom.rooms.activities.question import ClassQuestion
from tiles_widget.classroom.rooms.state import RoomState
from tiles_widget.classroom.rooms.visit import Visit
from tiles_widget.support.names import folded
from tiles_widget.text import LANGUAGES, say, words

from . import experiment, game, lesson, question
from .scene_types import Door, PhoneActivity, PhoneScene, PhoneWords


def phone_scene(visit: Visit) -> PhoneScene:
    state, student, lang = visit.state, visit.student, visit.lang
    if visit.is_on_hold:
        return {**_blank(lang), "note": say("phone.wait", lang)}
    if student is None or visit.is_leaving or visit.request:
        door, note = _door(visit)
        return {**_blank(lang), "door": door, "note": note}
    activity = state.current
    return {
        **_blank(lang),
        **_activity(state, student.id, lang),
        "room": state.record.settings["id"],
        "name": student.name,
        "activity": state.numbers[activity.id] if activity else "",
        "turn": activity.turn if activity else 0,
    }


def _activity(state: RoomState, student: int, lang: str) -> PhoneActivity:
    activity = state.current
    if state.taught and state.taught.is_paused:
        return {"note": say("phone.paused", lang)}
    if isinstance(activity, ClassLesson):
        return lesson.on_phone(activity, student, lang)
    if isinstance(activity, ClassQuestion):
        return question.on_phone(activity, student, lang) | lesson.words_above(state, lang)
    if isinstance(activity, ClassExperiment):
        return experiment.on_phone(activity, student, lang) | lesson.words_above(state, lang)
    if isinstance(activity, ClassGame):
        return game.on_phone(activity, student, lang)
    return {"note": say("phone.welcome", lang)}


def _door(visit: Visit) -> tuple[Door, str]:
    members, lang = visit.state.members, visit.lang
    door: Door = {"asks": "code", "names": [], "taken": [], "number": "", "canGoBack": visit.is_leaving}
    if request := visit.request:
        note = say("phone.asking", lang, name=members.name_in(request))
        return {**door, "asks": "teacher", "number": str(request.number), "canGoBack": True}, note
    if not (visit.has_code or visit.is_leaving):
        return door, say("phone.removed", lang) if visit.was_removed else ""
    listed = [] if visit.is_of_another_class else members.class_list.students
    door["asks"] = "name"
    door["names"] = [each.name for each in listed if not each.phone]
    door["taken"] = sorted((each.name for each in listed if each.phone and each != visit.student), key=folded)
    if visit.was_refused:
        return door, say("phone.refused", lang)
    return door, say("phone.locked", lang) if members.is_locked and not visit.is_leaving else ""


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
        "screen": None,
        "steps": None,
    }
