import errno
import os

import pytest

import tiles_widget as tw
from tiles_widget.support.files import decoded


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


WRITERS = {
    "game": lambda path: tw.Game().save(path),
    "svg": lambda path: tw.export(tw.Game(), path),
    "png": lambda path: tw.export(tw.Rules(), path),
}


def journal_with_a_game(folder):
    work = tw.journal("Lesson", name="Ana", folder=folder)
    tw.play().game.uncover("B")
    return work.path.read_bytes()


@pytest.mark.parametrize(("kind", "name"), [("game", "a.json"), ("svg", "a.svg"), ("png", "a.png")])
def test_only_our_own_file_of_the_same_kind_is_replaced(kind, name, tmp_path):
    path, write = tmp_path / name, WRITERS[kind]
    path.touch()
    write(path)
    write(path)
    others = [
        b'{"marks": [7, 9]}',
        b"\x89PNG\r\n\x1a\n" + bytes(range(256)),
        b'<svg xmlns="http://www.w3.org/2000/svg"/>',
        b"x",
        journal_with_a_game(tmp_path),
    ]
    for content in others:
        path.write_bytes(content)
        with pytest.raises(tw.TilesError, match=f"{name} already holds something else"):
            write(path)
        assert path.read_bytes() == content


@pytest.mark.parametrize("name", ["a.svg", "a.png"])
def test_an_export_replaces_another_picture_but_not_one_that_was_edited(name, tmp_path):
    path = tw.export(tw.Rules(), tmp_path / name)
    first = path.read_bytes()
    assert tw.export(tw.Game().belief(), path).read_bytes() != first
    path.write_bytes(first[:200] + b"!" + first[201:])
    with pytest.raises(tw.TilesError, match="was edited"):
        tw.export(tw.Rules(), path)


@pytest.mark.parametrize("code", [errno.EACCES, errno.EBUSY, errno.ENOSPC])
def test_a_brief_refusal_is_outlasted(code, tmp_path, monkeypatch, example):
    refusals, replace = [OSError(code, "refused")] * 2, os.replace

    def refuse_at_first(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", refuse_at_first)
    example.save(tmp_path / "game.json")
    assert [path.name for path in tmp_path.iterdir()] == ["game.json"]
    assert tw.Game.load(tmp_path / "game.json").names == example.names


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text", ["", "Zé", "½", "Ana ½", "JOÃO;2 × 3\r\nÂngela;—\r\n", "Ana\n" * 3000 + "Cauã"], ids=len
)
def test_text_is_read_in_each_of_notepads_encodings(text, encoding):
    assert decoded(text.encode(encoding)) == text


def test_bytes_that_fit_no_encoding_are_marked_and_the_rest_is_read():
    assert decoded("Álvaro, João".encode()[:-2]) == "Álvaro, Jo\ufffd"
