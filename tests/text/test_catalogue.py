import re
import shutil
import string
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import tiles_widget as tw
from tiles_widget import text

PACKAGE = Path(tw.__file__).parent


def entries(lang):
    sections = tomllib.loads((PACKAGE / f"text/{lang}.toml").read_text(encoding="utf-8"))
    return {f"{name}.{key}": entry for name, section in sections.items() for key, entry in section.items()}


def field_names(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


def test_portuguese_is_complete():
    assert list(entries("pt-BR")) == list(entries("en"))


@pytest.mark.parametrize("lang", text.LANGUAGES[1:])
def test_a_translation_fills_in_the_same_fields(lang):
    english = entries("en")
    for key, entry in entries(lang).items():
        assert field_names(entry) == field_names(english[key]), key


def test_every_key_named_in_the_source_exists():
    english = entries("en")
    sections = "|".join({key.split(".")[0] for key in english})
    source = "".join(path.read_text(encoding="utf-8") for path in PACKAGE.glob("*/**/*.py"))
    keys = re.findall(rf"""["']((?:{sections})\.(?!js|css|html|csv|svg)\w+)["']""", source)
    assert len(keys) > 100
    # One that ends in _ is the start of several keys.
    assert [key for key in keys if key not in english and not key.endswith("_")] == []


def test_errors_follow_the_language():
    tw.set_language("pt_br")
    with pytest.raises(ValueError, match="não tem tampa") as raised:
        tw.Game().uncover("A")
    assert "has no cap" in raised.value.text("en")


NEW_LANGUAGE = """
[language]
decimal_mark = ","
thousands_mark = "'"
cell_separator = ";"
ratio_words = "sur"

[game]
player = "Joueur {number}"
"""
IN_THE_NEW_LANGUAGE = """
import json, pathlib, tiles_widget as tw
tw.set_language("fr")
board = tw.play(rules=tw.Rules(tiles=range(1, 9)))
scene = json.dumps(board.scene)
assert "Joueur 1" in scene and "40'320 arrangements still possible" in scene, scene
answer = board.game.belief().p(tw.tile("C") == 3)
assert repr(answer) == "1/8 = 0,125 = 12,5% (a fair shuffle)", repr(answer)
prediction = tw.predict(answer, ask_why=False)
prediction.commit("1 sur 8")
assert prediction.correct
count = tw.predict(40320, ask_why=False)
count.commit("40'320")
assert count.correct
tw.pool("Ana: 1 sur 8", prediction).to_csv("class.csv")
assert "Ana;0,125;" in pathlib.Path("class.csv").read_text(encoding="utf-8")
tw.design(), tw.experiment(answer, trials=10), tw.print_board(), tw.worksheets(1, 1)
"""


def test_a_new_language_is_one_file_and_falls_back_to_english(tmp_path):
    package = shutil.copytree(PACKAGE, tmp_path / "tiles_widget")
    (package / "text/fr.toml").write_text(NEW_LANGUAGE, encoding="utf-8-sig")
    done = subprocess.run([sys.executable, "-c", IN_THE_NEW_LANGUAGE], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
