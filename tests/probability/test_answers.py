import copy
import pickle
import statistics
from fractions import Fraction

import tiles_widget as tw
from tiles_widget import move, tile
from tiles_widget.probability.answers import Answer

C = tile("C")


def test_an_answer_is_a_fraction(belief):
    answer = belief.p(C == 3)
    for twin in (copy.copy(answer), copy.deepcopy(answer), pickle.loads(pickle.dumps(answer))):
        assert type(twin) is Answer and repr(twin) == "1/4 = 0.25 = 25% (perfect memory)"
        assert twin.explain().sentences == answer.explain().sentences
    assert pickle.loads(pickle.dumps(belief.p(lambda t: t[2] == 3))) == answer
    assert pickle.loads(pickle.dumps(belief["C"])) == copy.deepcopy(belief)["C"]
    assert (answer * 2, 1 - answer, answer**2, -answer) == (0.5, 0.75, Fraction(1, 16), -0.25)
    assert answer == 0.25 and answer < 0.3 and hash(answer) == hash(0.25)
    assert statistics.mean([answer, answer]) == sum([answer, answer]) / 2 == answer
    assert (str(answer), f"{answer}", f"{answer:.1%}") == ("1/4", "1/4", "25.0%")


def test_an_answer_says_whose_it_is():
    game = tw.position(seen={"B": 2, "E": 6}, lang="pt-BR")
    assert repr(game.belief(0).p(C == 3)) == "1/5 = 0,2 = 20% (sem memória)"
    assert "tampas levantadas ao acaso" in repr(game.belief().p(move(1).yellow))
    assert repr(game.belief()["C"][3]) == "1/4 = 0,25 = 25% (memória perfeita)"
