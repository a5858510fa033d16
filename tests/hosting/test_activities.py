"""An activity needs no widget: it takes messages, gives scenes, and gives and takes its state as data."""

import json
import subprocess
import sys

import pytest

import tiles_widget as tw
from tiles_widget.board.activity import GameActivity
from tiles_widget.classroom.experiments.activity import ExperimentActivity
from tiles_widget.classroom.quizzes.activity import QuestionActivity
from tiles_widget.classroom.quizzes.quiz_checks import checked_quiz
from tiles_widget.hosting.session import session
from tiles_widget.probability.trials.seeded import Trials
from tiles_widget.support import notebook

CHANCE = tw.p(tw.tile("C") == 3)
ACTIVITIES = {
    "question": (
        lambda: QuestionActivity(checked_quiz(CHANCE, None, "en", ask_why=False), "id"),
        {"type": "commit", "guess": "5/6", "reason": ""},
        "result",
    ),
    "experiment": (
        lambda: ExperimentActivity(Trials(CHANCE.question, 1), is_seeded=True),
        {"type": "run", "count": 10},
        "result",
    ),
    "game": (
        lambda: GameActivity.alone(tw.Game(seed=1)),
        {"type": "act", "action": "E", "revision": 1},
        "odds",
    ),
}


@pytest.mark.parametrize(("make", "message", "part"), ACTIVITIES.values(), ids=ACTIVITIES)
def test_work_goes_from_one_activity_to_another_as_data(make, message, part):
    first, second = make(), make()
    at_the_start = first.scene("en")[part]
    first.handle(message, "en")
    assert first.scene("en")[part] != at_the_start == second.scene("en")[part]
    piece = first.piece("id", "en")
    assert json.loads(json.dumps(piece.state)) == piece.state
    second.restore(piece)
    assert second.scene("pt-BR")[part] == first.scene("pt-BR")[part]
    second.restore(None)
    assert second.scene("en")[part] == at_the_start


def test_an_activity_loads_no_widget_library():
    kinds = (GameActivity, ExperimentActivity, QuestionActivity)
    script = f"import sys, {', '.join(kind.__module__ for kind in kinds)}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"anywidget", "ipywidgets", "IPython"} & set(loaded.split())


def test_what_a_cell_makes_replaces_what_its_last_run_made_in_the_same_place(monkeypatch):
    def run(cell, *made):
        running = notebook.Cell(cell, str(made))
        monkeypatch.setattr(notebook, "running_cell", lambda: running)
        return [session.replaced_by("kind", thing) for thing in made]

    assert run("one", "a", "b") == run("two", "x", "y") == [None, None]
    assert run("one", "c") == ["a"]
    assert run("one", "d", "e", "f") == ["c", "b", None]
    assert run("", "g") == run("", "h") == [None]
