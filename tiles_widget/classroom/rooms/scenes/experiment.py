"""An experiment on a phone and on the projector."""

from tiles_widget.classroom.classes.phone_work import TEACHER
from tiles_widget.classroom.experiments.activity import ExperimentActivity
from tiles_widget.classroom.experiments.scene import (
    PHONE_BATCHES,
    ExperimentScene,
    TrialShown,
    batch,
    experiment_scene,
    real_form,
)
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
    work = count, *own.real.entries.items()
    whose = student if count or own.real.count else None
    latest: dict[object, ExperimentScene] = experiment.drawn_once((lang, whose), dict)
    if work not in latest:
        latest.clear()
        latest[work] = _own_scene(own, experiment, lang)
    return {"experiment": latest[work]}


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
    runners |= {student for student, real in experiment.real_of.items() if real.count} - {TEACHER}
    total = number(experiment.counts.total() + experiment.real.count, lang)
    expected = experiment.members.connected | runners
    titles = experiment.content["titles"]
    stage: StageScene = {
        **parts.empty_stage(experiment),
        "title": titles.get(lang) or titles[ENGLISH],
        "count": say("room.have_run", lang, count=len(runners), total=len(expected)),
    }
    teachers = experiment.activity_of(TEACHER)
    if experiment.trials is None or teachers is None:
        return {**stage, "content": [note(say("room.run_its_cell", lang, count=total))]}
    shows_exact = experiment.is_revealed or not could_spoil
    scene = experiment_scene(experiment.trials, experiment.real, lang, show_exact=shows_exact)
    buttons = [button("run", batch(size, lang)["label"], count=size) for size in PHONE_BATCHES]
    buttons.append(button("again", scene["restart"]))
    if not experiment.is_revealed:
        label = say("room.exact_to_phones" if shows_exact else "room.exact", lang)
        buttons.append(button("reveal", label, primary=True))
    buttons.append(switch(experiment, "names", lang))
    if RESTART in experiment.opened:
        stage["count"] = say("room.confirm_restart", lang, total=total)
        keep: StageButton = {**button("fold", say("room.keep_trials", lang), primary=True), "value": RESTART}
        buttons = [button(RESTART, say("room.yes_restart", lang)), keep]
    return {
        **stage,
        "context": scene["context"],
        "content": [
            _chart(scene, teachers.latest_shown(lang)),
            *parts.awaited(experiment, expected - runners, lang),
        ],
        "real": real_form(teachers.real, lang) if scene["real"] else None,
        "buttons": buttons,
    }


def _chart(scene: ExperimentScene, shown: TrialShown) -> Node:
    """The apparatus shows the teacher's own trials, and so keeps still while the class runs theirs."""
    figures = el(
        "p", el("b", scene["result"]), el("b", scene["exact"], class_="tw-exact"), class_="tw-figures"
    )
    bench = el(
        "div",
        shown["picture"],
        el("p", scene["realShare"], class_="tw-real-share") if scene["realShare"] else None,
        class_="tw-bench",
        style=f"--tempo:{shown['beat']}s",
        data_waits=str(shown["waits"]).lower(),
    )
    return el("div", figures, bench, scene["chart"], class_="tw-class-trials")
