import pytest

from tiles_widget import cli, text


def test_the_help_lists_every_language(capsys):
    with pytest.raises(SystemExit):
        cli.main(["--help"])
    assert ", ".join(text.LANGUAGES) in capsys.readouterr().out


def test_an_unknown_command_is_named():
    with pytest.raises(SystemExit, match="no command 'docter'"):
        cli.main(["docter"])


def test_a_tilde_is_the_home_folder_only_where_there_is_one(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "home"))
    cli.main(["--folder", "~$x", "--copy-only"])
    cli.main(["--folder", "~/x", "--copy-only"])
    assert (tmp_path / "~$x/play.ipynb").is_file()
    assert (tmp_path / "home/x/play.ipynb").is_file()
