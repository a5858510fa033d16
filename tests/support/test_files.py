import pytest

import tiles_widget as tw


@pytest.mark.parametrize("name", ["~$lesson.json", "~nobody-by-this-name.json"])
def test_a_name_that_starts_with_a_tilde_is_just_a_name(name, tmp_path, monkeypatch, example):
    monkeypatch.chdir(tmp_path)
    example.save(name)
    assert tw.Game.load(name).names == tw.Game.load(tmp_path / name).names == example.names


def test_a_tilde_alone_is_the_home_folder(tmp_path, monkeypatch, example):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    example.save("~/lesson.json")
    assert (tmp_path / "lesson.json").is_file()


@pytest.mark.parametrize("path", [b"lesson.json", "a\0.json", 3, None])
def test_what_cannot_name_a_file_is_refused(path, example):
    with pytest.raises(tw.TilesError, match="A file name must be"):
        example.save(path)
