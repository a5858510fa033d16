import numpy as np
import pytest

import tiles_widget as tw
from tiles_widget import tile


@pytest.fixture
def code():
    return tw.share(tw.experiment(tile("C") == 3, trials=50, seed=1), "Ana").code


def test_a_file_name_may_start_as_those_of_office_do(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(tw.TilesError, match=r"~\$x"):
        tw.pool("~$x.csv")
    (tmp_path / "~$x.csv").write_text(code)
    results = tw.pool("~$x.csv")
    assert [student.name for student in results.students] == ["Ana"]
    results.to_csv("~$y.csv")
    assert "Ana," in (tmp_path / "~$y.csv").read_text(encoding="utf-8")


def test_the_language_of_a_spreadsheet_is_checked(code, tmp_path):
    path = tmp_path / "class.csv"
    with pytest.raises(tw.TilesError, match="lang"):
        tw.pool(code).to_csv(path, "Klingon")
    assert not path.exists()
    tw.pool(code).to_csv(path, "pt")
    assert "Ana;" in path.read_text(encoding="utf-8")


def test_the_switch_for_names_is_checked(code):
    results = tw.pool(code)
    results.show_names = np.False_
    assert results.scene["showNames"] is False
    with pytest.raises(tw.TilesError, match="show_names"):
        results.show_names = "no"
