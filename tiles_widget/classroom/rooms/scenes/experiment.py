"""An experiment on a phone and on the projector."""

from tiles_widget.classroom.classes.phone_work import TEACHER
from tiles_widget.classroom.experiments.activity import ExperimentActivity
from tiles_widget.classroom.experiments.scene import PHONE_BATCHES, ExperimentScene, batch, experiment_scene
from tiles_widget.classroom.rooms.activities.experiment import RESTART, ClassExperiment
from tiles_widget.drawing.svg import Node, el
from tiles_widget.text import number, say
from tiles_widget.text.catalogue import ENGLISH

from . import parts
from .parts import button, note, switch
from .scene_types import PhoneActivity, StageButton, StageScene


def on_phone(experiment: ClassExperiment, student: int, lang: str) -> PhoneActivity:
    own, count = experiment.activity_of(student), experiment.counts[student]
    if own is None:
        return {"note": say("phone.wait", lang)}
    # A chart is too large to keep for every count, so each student has one place.
    latest: dict[int, ExperimentScene] = experiment.drawn_once((lang, student if count else None), dict)
    if count not in latest:
        latest.clear()
        latest[count] = _own_scene(own, experiment, lang)
    return {"experiment": latest[count]}


def _own_scene(own: ExperimentActivity, experiment: ClassExperiment, lang: str) -> ExperimentScene:
    own.hides_exact = not experiment.is_revealed
    scene = own.scene(lang)
    scene |= {"batches": [batch(size, lang) for size in PHONE_BATCHES], "restart": ""}
    if not experiment.is_revealed:
        scene["band"] = say("phone.class_total", lang)
    return scene


def on_stage(experiment: ClassExperiment, lang: str, *, could_spoil: bool) -> StageScene:
    """With `could_spoil`, the exact value waits for the teacher, since it would settle a prediction."""
    runners = {student for student in experiment.counts if student != TEACHER}
    expected = experiment.members.connected | runners
    titles = experiment.content["titles"]
    stage: StageScene = {
        **parts.empty_stage(experiment),
        "title": titles.get(lang) or titles[ENGLISH],
        "count": say("room.have_run", lang, count=len(runners), total=len(expected)),
    }
    if experiment.trials is None:
        total = number(experiment.counts.total(), lang)
        return {**stage, "content": [note(say("room.run_its_cell", lang, count=total))]}
    shows_exact = experiment.is_revealed or not could_spoil
    scene = experiment_scene(experiment.trials, lang, show_exact=shows_exact)
    buttons = [button("run", batch(size, lang)["label"], count=size) for size in PHONE_BATCHES]
    buttons.append(button("again", scene["restart"]))
    if not experiment.is_revealed:
        label = say("room.exact_to_phones" if shows_exact else "room.exact", lang)
        buttons.append(button("reveal", label, primary=True))
    buttons.append(switch(experiment, "names", lang))
    if RESTART in experiment.opened:
        stage["count"] = say("room.confirm_restart", lang, total=number(experiment.counts.total(), lang))
        keep: StageButton = {**button("fold", say("room.keep_trials", lang), primary=True), "value": RESTART}
        buttons = [button(RESTART, say("room.yes_restart", lang)), keep]
    return {
        **stage,
        "context": scene["context"],
        "content": [_chart(scene), *parts.awaited(experiment, expected - runners, lang)],
        "buttons": buttons,
    }


def _chart(scene: ExperimentScene) -> Node:
    figures = el(
        "p", el("b", scene["result"]), el("b", scene["exact"], class_="tw-exact"), class_="tw-figures"
    )
    return el("div", figures, scene["chart"], class_="tw-class-trials")
