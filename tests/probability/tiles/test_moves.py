from pathlib import Path

import jedi
import pytest

import tiles_widget as tw
from tiles_widget import move, moves


@pytest.mark.parametrize(
    ("trap", "hint"),
    [
        (lambda: moves(2).yellow, r"moves\(2\).all_yellow"),
        (lambda: move(1) == 3, r"move\(1\).number"),
        (lambda: move(0), "from 1 to 10"),
    ],
)
def test_traps_get_an_error_and_never_a_number(trap, hint):
    with pytest.raises(tw.TilesError, match=hint):
        trap()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("written", "kind"),
    [("move(1).number", "Quantity"), ("move(1).chip", "Event"), ("moves(3).any_chip", "Event")],
)
def test_an_editor_sees_the_parts_with_their_types(written, kind):
    project = jedi.Project(Path(tw.__file__).parents[1])
    found = jedi.Script(f"import tiles_widget as tw\ntw.{written}", project=project).infer()
    assert [each.name for each in found] == [kind]
