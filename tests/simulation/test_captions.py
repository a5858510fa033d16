import re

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


@pytest.mark.slow
def test_a_portuguese_report_shows_no_code():
    tw.set_language("pt-BR")
    bots, pocket = [tw.bots.Greedy(), tw.bots.Planner(2, "number")], tw.Rules(board=tw.Board(8, [2, 6]))
    shown = [
        tw.simulate(bots, 5, pocket),
        tw.sweep("memory", [0, None], bots, games=5, rules=pocket),
        tw.sweep("board", ["home", "corners"], bots, games=5),
        tw.compare({"um": pocket, "outro": tw.Rules()}, bots, games=5),
    ]
    assert not re.search(r"Greedy|Planner|Rules|Board|home|\w=", "".join(map(repr, shown)))
    assert "Robô planejador (memória de 2 peças tampadas, faz questão do 4321)" in repr(shown[0])
