"""What the projector shows of an activity."""

from tiles_widget.classroom.rooms.activities.base import ClassActivity
from tiles_widget.classroom.rooms.activities.experiment import ClassExperiment
from tiles_widget.classroom.rooms.activities.game import ClassGame
from tiles_widget.classroom.rooms.activities.question import ClassQuestion
from tiles_widget.classroom.rooms.state import RoomState
from tiles_widget.text import say

from . import experiment, game, question
from .parts import button, empty_stage, note
from .scene_types import StageScene


def stage_scene(state: RoomState, activity: ClassActivity, lang: str) -> StageScene:
    stage = empty_stage(activity)
    if isinstance(activity, ClassQuestion):
        stage = question.on_stage(activity, lang)
    elif isinstance(activity, ClassExperiment):
        stage = experiment.on_stage(activity, lang, could_spoil=_could_spoil(state, activity))
    elif isinstance(activity, ClassGame):
        stage = game.on_stage(activity, lang)
    else:  # a lesson that has not been opened since a restart
        stage["content"] = [note(say("room.open_the_lesson", lang))]
    if activity is not state.current and isinstance(activity, ClassExperiment):
        # The button that she looks for, in its usual place, whether or not the class has had a go before.
        others = [each | {"primary": False} for each in stage["buttons"]]
        stage["buttons"] = [button("resume", say("room.ask", lang), primary=True), *others]
    elif activity is not state.current:
        stage["buttons"].append(button("resume", say("room.resume", lang)))
    return stage


def _could_spoil(state: RoomState, trying: ClassExperiment) -> bool:
    """Whether the class still waits for the answer to a held question, or to this very one."""
    taught, question_id = state.taught, trying.content["question_id"]
    if taught and taught.lesson:
        return (
            not {each.piece_id for each in taught.lesson.settled_by(taught.index, question_id)} <= taught.due
        )
    return any(
        not asked.was_revealed and (asked.quiz.hold or asked.content["question_id"] == question_id)
        for asked in state.questions()
    )
