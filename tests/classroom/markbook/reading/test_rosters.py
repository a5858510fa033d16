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
    "names", [["Rui Lima, Jr.", "Bia"], ["Ana", "Ana"], ["Student 1", "Student 2"], ["Aluno A", "Li"]]
)
def test_names_that_look_like_something_else(names):
    assert read_roster(names) == read_roster("\n".join(names)) == names


@pytest.mark.parametrize(
    "source",
    [
        ["Lima, Ana", "Reis, Bia"],
        "Lima, Ana\nBia Reis",
        "Name\nLima, Ana\nReis, Bia",
        'Student,ID\n"Lima, Ana",1\n"Reis, Bia",2',
        "Alunos;09/03/2026\n\nAno Letivo;2026\n\nNº de chamada;Nome do Aluno;RA\n1;Ana Lima;11\n"
        "2;Bia Reis;12",
        "Student,ID,Quiz (7)\nPoints Possible,,10\nAna Lima,1,\nBia Reis,2,",
        "Nº;Nome do(a) aluno(a);Nome da mãe\n1;Ana Lima;Eva Lima\n2;Bia Reis;Ivone Reis\nTotal;2;",
        "Aluno/a;Turma\nAna Lima;9C\nAluno/a;Turma\nBia Reis;9C",
        "Turma 9C\nAna Lima\nBia Reis",
        "sep=;\n1;Ana Lima\n2;Bia Reis",
    ],
)
def test_a_list_as_a_school_gives_it(source):
    assert read_roster(source) == ["Ana Lima", "Bia Reis"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("Nº;Turma\n1;Nono A\n2;Nono B", "which column.*'Nº', 'Turma'"),
        ("Turma\nNono A\nNono B", "which column.*'Turma'"),
        (pd.DataFrame({"RA": [1, 2], "Escola": ["Norte", "Sul"]}), "which column.*'RA', 'Escola'"),
        ("No,Name,,No,Name\n1,Ana Lima,,3,Caio Luz\n2,Bia Reis,,,", "which column"),
        ("Name,,\nAna Lima,,Caio Luz\nBia Reis,,", "which column"),
        ("Ana Lima\tCaio Luz\nBia Reis\t\nEva Paz\t", "which column.*'Ana Lima', 'Caio Luz'"),
        ("Student,ID,Quiz\nOut of,,10\nAna Lima,1,", "Row 2 may not be a student"),
        ("Students\nName\nAna Lima", "Row 2 may not be a student"),
        ("Nome\nAna Lima\n9D\nNome\nBia Reis", "Row 3 may not be a student"),
        ("Name,ID\nLima, Ana,1\nBia,2", "Row 2 may not be a student"),
    ],
    ids=range(10),
)
def test_an_unclear_list_is_refused_with_its_choices_and_the_way_to_say(source, cause):
    with pytest.raises(tw.TilesError, match=f"{cause}.*open Students"):
        read_roster(source)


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
