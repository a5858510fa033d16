"""Those who joined before the teacher said which class it is come over to that class, with their answers."""

from pathlib import Path

from tiles_widget.classroom.classes.folder import opened
from tiles_widget.classroom.classes.phone_work import TEACHER
from tiles_widget.classroom.classes.record import KeptActivity, Record

from .phone_owners import GONE, SECOND_ANSWER, place_of
from .state import RoomState
from .which_class import STOOD_IN_FOR


def hand_over(path: Path, state: RoomState) -> None:
    """Let the stand-in's students into this class, or have them ask. `bring_work` does the rest."""
    members = state.members
    with opened(path) as stand_in:
        with stand_in.at_once():
            stand_in.put_setting(STOOD_IN_FOR, state.record.settings["id"])
            for asked in stand_in.activities():
                if asked.kind != "game" and stand_in.responses(asked.id):
                    _fit(asked, stand_in, state)
        _move(stand_in, TEACHER, state.record, TEACHER)
        for student in stand_in.students():
            if student.removed or student.phone in ("", GONE):
                continue
            if members.owners.owner_of(student.phone) in (None, members.class_list.find(student.name)):
                members.come_over(student.name, student.phone)
            else:  # this class knows the phone as somebody else's, who must not get the work
                stand_in.change_student(student.id, phone=GONE)
    state.read_again()


def _fit(asked: KeptActivity, stand_in: Record, state: RoomState) -> None:
    """Judge the responses by where the class is now, so that waiting to be let in makes none late."""
    own = state.activities.get(asked.id)
    if own is None:
        state.record.put_activity(asked)
        return
    responses = stand_in.responses(asked.id)
    if asked.kind == "experiment":
        for response in responses:
            stand_in.move_response(asked.id, response, None)
        for response in responses:
            if response.turn == asked.state["turn"]:  # the others were thrown away by Start again
                stand_in.put_response(asked.id, response._replace(turn=own.turn))
    elif revealed := own.state["revealed"]:
        for response in responses:
            if response.student != TEACHER:
                late = {"late": True, "tallied": response.turn > revealed}
                stand_in.put_response(asked.id, response._replace(content=response.content | late))


def bring_work(path: Path, state: RoomState) -> None:
    """Move the work of everybody in the stand-in whose phone this class has let in."""
    with opened(path) as stand_in:
        for student in stand_in.students():
            owner = None if student.phone in ("", GONE) else state.members.owners.owner_of(student.phone)
            if owner and not (owner.removed or student.removed):
                _move(stand_in, student.id, state.record, owner.id)
                stand_in.change_student(student.id, phone="", removed=True)
    state.read_again()


def _move(source: Record, student: int, target: Record, owner: int) -> None:
    """What she gave in the class itself stands. A vote or a forecast stays with the game that it was for."""
    games = {each.id for each in source.activities() if each.kind == "game"}
    moving = [(key, response) for key, response in source.responses_of(student) if key not in games]
    answered = {place_of(*each) for each in target.responses_of(owner)}
    with source.at_once(), target.at_once():  # the target's is written first, so nothing can be lost
        for key, response in moving:
            if (place := place_of(key, response)) in answered:
                target.put_item(SECOND_ANSWER, f"{owner} {place}", response.content)
            else:
                target.put_response(key, response._replace(student=owner))
            source.move_response(key, response, None)
