import pandas as pd
import pytest

import tiles_widget as tw
from tiles_widget.classroom.markbook.reading.rosters import read_roster

LONG = "Maria Eduarda dos Santos Albuquerque de Almeida"
NAMES = ["João Luz", LONG, "Ana Lima"]
WIDE = pd.DataFrame({"No": [1, 2, 3], "Class": ["7B"] * 3, "Student name": NAMES, "Parent name": list("XYZ")})


@pytest.mark.parametrize(
    "source",
    [
        [*NAMES, "", None],
        ["Name", *NAMES],
        pd.Series([*NAMES, None]),
        WIDE,
        WIDE[["Student name"]],
        WIDE.to_dict("records"),
        pd.DataFrame({"7B": NAMES}),
        "\n\n".join(NAMES) + "\n\n",
        "Turma 7B\nNome\n" + "\n".join(NAMES),
        "\n".join(f"{place}. {name}" for place, name in enumerate(NAMES, 1)),
        "\n".join(f"{place}\t{name}\tpresent" for place, name in enumerate(NAMES, 1)),
        ", ".join(NAMES),
        "Sobrenome;Nome\n" + "\n".join(";".join(reversed(name.split(" ", 1))) for name in NAMES),
    ],
    ids=range(13),
)
def test_every_form_gives_the_same_names(source):
    assert read_roster(source) == NAMES


def test_files(tmp_path):
    WIDE.to_excel(tmp_path / "a.xlsx", startrow=3)
    WIDE.to_csv(tmp_path / "a.csv", sep=";", encoding="cp1252")
    assert read_roster(tmp_path / "a.xlsx") == read_roster(str(tmp_path / "a.csv")) == NAMES


@pytest.mark.parametrize(
    "names", [["Lima, Ana", "Reis, Bia"], ["Ana", "Ana"], ["Student 1", "Student 2"], ["Aluno A", "Li"]]
)
def test_names_that_look_like_something_else(names):
    assert read_roster(names) == read_roster("\n".join(names)) == names


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("missing.csv", "no file"),
        ([" "], "no names"),
        (["x" * 101], "at most 100"),
        (["Ana", 3], "not 3"),
        (["Ana"] * 1001, "at most 1000"),
        ("Name,Note\nAna,ok\n,absent", "Row 3"),
        (3, "not 3"),
    ],
    ids=range(7),
)
def test_refusals(source, message):
    with pytest.raises(tw.TilesError, match=message):
        read_roster(source)
