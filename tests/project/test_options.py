"""Every rule option reaches all that must know of it, and a new one takes four files at most."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import option_walk
import pytest

import tiles_widget as tw
from tiles_widget.engine.rules import OPTIONS
from tiles_widget.text import has_entry

TESTS = Path(__file__).parents[1]


@pytest.mark.parametrize("step", option_walk.STEPS)
@pytest.mark.parametrize(("name", "value"), list(option_walk.changes()))
def test_an_option_goes(step, name, value, tmp_path):
    if (step, name, value) == (option_walk.through_the_solver, "reshuffle_after", 100):
        value = 5  # brute force could not count so long a run
    step(option_walk.BASE.replace(**{name: value}), name, tmp_path)


@pytest.mark.parametrize("option", OPTIONS.values(), ids=OPTIONS)
def test_an_option_has_its_words(option):
    assert has_entry(f"rules.{option.name}")
    assert all(has_entry(f"rules.is_{word}") for word in option.words if isinstance(word, str))


# A real option, made as docs/internals/architecture.md says, and three that are only declared.
EDITS = [
    (
        "engine/rules.py",
        "    house_rule: Callable",
        '    direction: Literal["clockwise", "backwards"] = "clockwise"\n'
        "    lives: Annotated[int, Between(1, 3)] = 1\n"
        "    quiet: bool = False\n"
        "    bonus: int = 0\n"
        "    house_rule: Callable",
    ),
    ("engine/transitions.py", "FINISHERS = ", 'BACKWARDS = place_of("direction", "backwards")\nFINISHERS = '),
    (
        "engine/transitions.py",
        "flat_state[pawn], number)",
        "flat_state[pawn], -number if flat_rules[BACKWARDS] else number)",
    ),
    ("text/en.toml", "\n[rules]\n", '\n[rules]\ndirection = "Way round"\nis_backwards = "anticlockwise"\n'),
]
WITH_THE_NEW_OPTIONS = """
import pathlib, sys
import option_walk, pytest, tiles_widget as tw

samples, folder = pathlib.Path(sys.argv[1]), pathlib.Path()
assert tw.Game.load(samples / "game-v1.json").rules.direction == "clockwise"

game = tw.Game(rules=tw.Rules(direction="backwards"), deals=[(1, 2, 3, 4, 5, 6)])
game.uncover("D")
assert game.state.positions == (24, 14)
with pytest.raises(tw.TilesError, match="Did you mean 'backwards'"):
    tw.Rules(direction="backward")
assert "Way round: anticlockwise." in tw.print_board(game.rules).path.read_text("utf-8")

# A bot follows the new option, or the result says that it does not.
expert, planner = tw.bots.Expert(), tw.bots.Planner()
one_chip_left = tw.position(seen={"B": 2, "C": 1, "E": 6}, chips=[1, 2, 3], rules=game.rules)
assert expert(one_chip_left.observation()) == "C"
assert "without allowing for this rule (Way round: anticlockwise)." in " ".join(
    repr(tw.simulate([planner], 5, game.rules)).split()
)

for name, value in ("direction", "backwards"), ("lives", 3), ("quiet", True):
    for step in option_walk.STEPS:
        step(option_walk.BASE.replace(**{name: value}), name, folder)

# With no choices declared, the designer has no menu for it, but keeps it.
rules = option_walk.BASE.replace(bonus=2)
for step in set(option_walk.STEPS) - {option_walk.through_the_designer}:
    step(rules, "bonus", folder)
editor = tw.design(rules)
assert "bonus=2" in editor.code and editor.rules == rules
with pytest.raises(tw.TilesError):
    tw.solve(option_walk.BASE).value(tw.Game(1, rules))
"""


@pytest.mark.slow
def test_a_new_option_breaks_no_save_and_is_ignored_nowhere(tmp_path):
    package = shutil.copytree(Path(tw.__file__).parent, tmp_path / "tiles_widget")
    for name, old, new in EDITS:
        source = (package / name).read_text(encoding="utf-8")
        assert source.count(old) == 1
        (package / name).write_text(source.replace(old, new), encoding="utf-8")
    command = [sys.executable, "-c", WITH_THE_NEW_OPTIONS, TESTS / "samples"]
    settings = os.environ | {"PYTHONPATH": str(TESTS / "helpers")}
    done = subprocess.run(command, cwd=tmp_path, env=settings, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
