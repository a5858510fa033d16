import pytest

import tiles_widget as tw
from tiles_widget.simulation.captions import rules_in_words


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (tw.Rules(), "regras padrão"),
        (tw.Rules(board="corners"), "Tabuleiro: fichas nos cantos"),
        (tw.Rules(board=tw.Board(8, [2, 6])), "Tabuleiro: 8 casas, amarelas em 2, 6"),
        (
            tw.Rules(board=tw.Board(8, [], {1: 1, 2: 2, 3: 3, 4: -1})),
            "Tabuleiro: 8 casas, nenhuma amarela, fichas a 1, 2, 3, -1 casas da saída",
        ),
        (
            tw.Rules(tiles=(1, 2, 3), reshuffle_after=None),
            "Números das peças: 1, 2, 3; Amarelas até embaralhar: nunca",
        ),
    ],
)
def test_rules_are_put_in_plain_words(rules, words):
    assert rules_in_words(rules, "pt-BR") == words
