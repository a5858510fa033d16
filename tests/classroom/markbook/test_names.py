import pytest

from tiles_widget.classroom.classes.names import Roster, suggestion

CLASS = ["Ana Lima", "Ana Reis", "Bruno Dias", "João Araújo"]


@pytest.mark.parametrize("typed", ["joao araujo", " JOÃO   Araújo ", "Joa\u0303o\u00a0Araujo"])
def test_case_accents_and_spacing_do_not_matter(typed):
    assert Roster(CLASS).places_for(typed) == ["João Araújo"]


@pytest.mark.parametrize(
    "typed", ["Bruno", "Dias Bruno", "Burno Dias", "Bruno D.", "BrunoDias", "bruno.dias@school.example"]
)
def test_a_near_miss_is_only_suggested(typed):
    assert Roster(CLASS).places_for(typed) == []
    assert suggestion(typed, CLASS) == "Bruno Dias"


@pytest.mark.parametrize("typed", ["Ana", "Zé", "", "🙂", "B"])
def test_nobody_is_suggested_on_a_toss_up(typed):
    assert suggestion(typed, CLASS) is None


def test_a_name_listed_twice_has_two_places():
    assert Roster(["Ana", "Ana"]).places_for("ana") == ["Ana", "Ana (2)"]
