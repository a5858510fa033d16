from xml.etree import ElementTree

import pytest
from viewing import position

import tiles_widget as tw

BELIEF = position().belief()


@pytest.mark.parametrize(
    "picture",
    [position(), tw.Rules(), tw.Board(), BELIEF, BELIEF.tree(tw.moves(2).all_yellow)],
    ids=lambda picture: type(picture).__name__,
)
def test_a_picture_is_written_in_plain_colours(picture, tmp_path):
    content = tw.export(picture, tmp_path / "picture.svg").read_text(encoding="utf-8")
    assert ElementTree.fromstring(content).tag.endswith("svg")
    assert "var(" not in content


@pytest.mark.parametrize(
    ("picture", "name", "cause"), [(tw.Game(), "a.ipynb", ".svg"), (7, "a.svg", "no picture")]
)
def test_a_bad_export_says_why_and_writes_nothing(picture, name, cause, tmp_path):
    with pytest.raises(tw.TilesError, match=cause):
        tw.export(picture, tmp_path / name)
    assert list(tmp_path.iterdir()) == []
