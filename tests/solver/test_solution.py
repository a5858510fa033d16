"""What a teacher sees of a solution."""

import pytest
from solver_support import TINY

import tiles_widget as tw


@pytest.mark.slow
def test_answers_draw_themselves_in_both_languages():
    assert "7.63 turns" in tw.solve()._repr_html_()
    assert "7,63 turnos" in tw.solve(lang="pt-BR")._repr_html_()
    assert "Sem fim: 1,53%" in tw.solve(TINY, 2, lang="pt-BR")._repr_html_()
    assert "4321: 8,36" in tw.solve(lang="pt-BR").turns_by_number()._repr_html_()
    assert "4321: ∞" in tw.solve(TINY.replace(collect="forced")).turns_by_number()._repr_html_()
