import re

import pytest

import tiles_widget as tw
from tiles_widget.simulation.captions import rules_caption, rules_in_words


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


@pytest.mark.usefixtures("no_compiler")
def test_a_portuguese_report_names_levels_in_words_and_keeps_its_keys():
    bots, how = [tw.bots.Level("medium"), tw.bots.Greedy()], {"games": 2, "lang": "pt-BR"}
    ranking, comparison = tw.tournament(bots, **how), tw.compare([bots, bots[::-1]], **how)
    for shown in tw.simulate(bots, **how), tw.sweep("finishers", [1, 2], bots, **how), ranking, comparison:
        assert "Robô médio" in repr(shown)
        assert not re.search("Level|Greedy", repr(shown) + str(shown._plot_data().names))
    assert set(ranking.win_rates) == {"Level(level='medium')", "Greedy()"}
    assert next(iter(comparison)) == "Level(level='medium') × Greedy()"


@pytest.mark.usefixtures("no_compiler")
def test_variants_are_labelled_by_what_differs_and_the_title_has_the_rest():
    base = tw.Rules(tiles=(1, 2, 3), collect="forced")
    variants = [base, base.replace(secret_swaps=1), base.replace(finishers=2)]
    comparison = tw.compare(variants, games=2, levels=False)
    assert list(comparison) == list(map(repr, variants))
    assert comparison._plot_data().names == ["finishers=1, secret_swaps=0", "secret_swaps=1", "finishers=2"]
    assert repr(comparison).splitlines()[0].endswith(" · tiles=(1, 2, 3), collect='forced'")


@pytest.mark.usefixtures("no_compiler")
def test_boards_are_labelled_by_the_parts_that_differ():
    boards = [tw.Board(12), tw.Board(16), tw.Board(16, [])]
    assert tw.sweep("board", boards, games=2)._plot_data().names == [
        "length=12",
        "length=16",
        "length=16, yellow=[]",
    ]
    assert tw.compare(boards, games=2, lang="pt-BR")._plot_data().names[2] == "16 casas; nenhuma casa amarela"


@pytest.mark.parametrize(
    "typed",
    [
        "Board(jumps={4: 18})",
        "Board(length=12)",
        "Board(length=12, yellow=[])",
        "Board(chips={1: 2, 2: 3, 3: -3, 4: -1})",
    ],
)
def test_a_title_has_only_the_parts_of_a_board_that_must_be_typed(typed):
    rules = tw.Rules(board=eval(typed, {"Board": tw.Board}), secret_swaps=1)
    assert rules_caption(rules, "en") == f"Rules(board={typed}, secret_swaps=1)"
