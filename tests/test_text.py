import re
import string
from pathlib import Path

import pytest

import tiles_widget as tw
from tiles_widget import text

PACKAGE = Path(tw.__file__).parent
SECTIONS = sorted(path.stem for path in PACKAGE.glob("text/*.toml"))


def field_names(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


@pytest.mark.parametrize("section", SECTIONS)
def test_both_languages_have_every_entry_with_the_same_fields(section):
    for key, entry in text.section(section).items():
        assert tuple(entry) == text.LANGUAGES, key
        assert field_names(entry["en"]) == field_names(entry["pt-BR"]), key


def test_every_key_named_in_the_source_exists():
    source = "".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))
    keys = re.findall(rf"""["']({"|".join(SECTIONS)})\.(\w+)["']""", source)
    assert len(keys) > 100
    assert [key for key in keys if key[1] not in text.section(key[0])] == []


def test_errors_follow_the_language():
    tw.set_language("pt_br")
    with pytest.raises(ValueError, match="não tem tampa") as raised:
        tw.Game().uncover("A")
    assert "has no cap" in raised.value.text("en")
