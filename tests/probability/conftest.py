import pytest

import tiles_widget as tw


@pytest.fixture
def belief():
    """A, C, D and F hide 1, 3, 4 and 5."""
    return tw.position(seen={"B": 2, "E": 6}, pawn=5).belief()
