import json
import os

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


@pytest.mark.parametrize("is_link", [False, True])
def test_a_language_setting_that_is_there_stays(tmp_path, monkeypatch, is_link):
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", lambda _: None)
    command = ["--folder", str(tmp_path), "--lang", "pt-BR"]
    cli.main(command)
    [choice] = tmp_path.rglob("*.jupyterlab-settings")
    choice.unlink()
    choice.symlink_to(tmp_path / "elsewhere") if is_link else choice.write_text("mine")
    cli.main(command)
    assert not choice.exists() if is_link else choice.read_text() == "mine"


def test_jupyterlab_starts_in_the_chosen_language(tmp_path, monkeypatch):
    launches = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", launches.append)
    for lang in "en", "pt-BR":
        cli.main(["--folder", str(tmp_path), "--lang", lang])
    english, portuguese = ([flag for flag in flags if "user_settings_dir" in flag] for flags in launches)
    assert (english, portuguese) == ([], [f"--LabApp.user_settings_dir={tmp_path / '.jupyterlab-pt-BR'}"])
    [choice] = tmp_path.rglob("*.jupyterlab-settings")
    assert json.loads(choice.read_bytes()) == {"locale": "pt_BR"}


@pytest.mark.parametrize(("lang", "desk"), [("en", "teach.ipynb"), ("pt-BR", "pt-BR/ensinar.ipynb")])
def test_teach_opens_the_desk_and_says_if_it_will_not_start(tmp_path, monkeypatch, capsys, lang, desk):
    launches = []
    monkeypatch.setattr("jupyterlab.labapp.LabApp.launch_instance", launches.append)
    monkeypatch.setenv("TILES_WIDGET_HOST", "")
    command = ["teach", "--folder", str(tmp_path), "--lang", lang, "--host", "127.0.0.1", "--no-browser"]
    cli.main(command)
    [flags] = launches
    assert any(flag.endswith(f"/tree/{desk}") for flag in flags) and "--no-browser" in flags
    assert os.environ["TILES_WIDGET_HOST"] == "127.0.0.1" and "--host" not in flags
    assert "▶▶" not in capsys.readouterr().out
    (tmp_path / desk).write_text("mine")
    cli.main(command)
    assert "▶▶" in capsys.readouterr().out and (tmp_path / desk).read_text() == "mine"
