"""Where moves ended, counted from real games, and its picture."""

import pickle

import pytest
from viewing import svg_of, words_of

import tiles_widget as tw
from tiles_widget.drawing.results.heat_map import colour_at
from tiles_widget.simulation.landing_counts import Landings

RULES = tw.Rules(board=tw.Board(jumps={4: 12, 20: 8}))


def counted(rules, players=2, games=3, lang="en"):
    counts = [[0] * rules.ring.length for _ in range(players)]
    for seed in range(games):
        game = tw.Game([tw.bots.Greedy()] * players, rules, seed=seed)
        game.play_bots()
        for step in map(game.at, range(1, game.step + 1)):
            counts[step.player][step.state.positions[step.player]] += step.number is not None
    return Landings(rules, counts, games, lang)


def by_hand(lang="en"):
    counts = [[0, 3, 1, 0, 0, 0, 0, 0], [0, 1, 0, 0, 0, 0, 0, 3]]
    return Landings(tw.Rules(board=tw.Board(8, jumps={6: 2})), counts, 1, lang)


def test_shares_by_hand():
    landings = by_hand()
    assert dict(landings) == dict.fromkeys(range(8), 0) | {1: 0.5, 2: 0.125, 7: 0.375}
    assert (landings.of(1)[7], landings.of(1).counts[1][7], landings.of(1).moves) == (0.75, 3, 4)
    assert repr(landings) == "Where the moves ended: 8 moves in 1 game. Most often: space 1, with 50%."
    assert pickle.loads(pickle.dumps(landings)) == landings


def test_real_games_never_end_a_move_where_a_jump_starts():
    landings = counted(RULES)
    assert sum(landings.values()) == pytest.approx(1)
    assert landings[4] == landings[20] == 0 < landings[12]
    assert landings.of(0).moves + landings.of(1).moves == landings.moves


def test_it_is_read_only_and_names_what_is_wrong():
    landings = by_hand()
    assert 8 not in landings and landings.get("A") is None
    with pytest.raises(tw.TilesError, match=r"^This ring has the spaces 0 to 7, and no space -1\.$"):
        landings[-1]
    with pytest.raises(tw.TilesError, match="0 to 1"):
        landings.of(2)
    with pytest.raises(TypeError):
        landings[1] = 0


def test_the_picture_has_the_shares_and_their_colours():
    assert {"50,0%", "12,5%", "37,5%", "→2", "salto"} <= set(words_of(by_hand("pt-BR")).split())
    spaces = [rect for rect in svg_of(by_hand()).iter() if rect.tag.endswith("rect")][3:11]
    assert [rect.get("fill") for rect in spaces] == [colour_at(n / 4) for n in (0, 4, 1, 0, 0, 0, 0, 3)]


def test_with_no_moves_every_share_is_zero():
    landings = Landings(RULES, [[0] * 28], 0, "en")
    assert set(landings.values()) == {0}
    assert "0 moves in 0 games" in words_of(landings)


@pytest.mark.parametrize("length", [8, 28, 60, 120])
def test_any_ring_is_exported_with_a_figure_on_every_space(length, tmp_path):
    landings = counted(tw.Rules(board=tw.Board(length)), games=1)
    drawn = tw.export(landings.of(1), tmp_path / "map.svg").read_text(encoding="utf-8")
    in_the_legend = 3
    assert drawn.count("%</text>") == length + in_the_legend
    assert "Player 2" in drawn
