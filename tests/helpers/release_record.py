"""What a release promised, worked out through its public interface alone.

To record a release, run this file in its checkout: `python release_record.py FOLDER`.
`test_releases.py` holds today's code to each such folder in `samples/`.
"""

import hashlib
import json
import sys
from pathlib import Path

import tiles_widget as tw
from tiles_widget import move, moves, tile
from tiles_widget.bots import Greedy, Perfect, Planner, Random

SMALL = tw.Rules(board=tw.Board(8, yellow=[1, 2, 5, 6]), tiles=(1, 2, 3), reshuffle_after=2)
VARIANTS = [
    tw.Rules(),
    tw.Rules(board="corners", collect="forced", after_reshuffle="end_turn", reshuffle_after=2),
    tw.Rules(tiles=(1, 1, 2, 3, 5, 8, -2, 4), secret_swaps=2, extra_move="optional", unfinished="zero"),
    tw.Rules(board=tw.Board(16, yellow=[3, 7]), extra_move="none", finishers=2, reshuffle_after=None),
    tw.Rules(house_rule=tw.house_rules.send_home),
]
LINE_UPS = [[Random(), Greedy()], [Greedy(1), Planner(2), Planner(goal="number")]]


def digest(thing):
    return hashlib.sha256(repr(thing).encode()).hexdigest()[:16]


def story(game):
    steps = (game.at(step) for step in range(game.last_step + 1))
    return [(s.action, s.number, s.state.tiles, s.state.positions, s.state.totals, s.turns) for s in steps]


def played(players, rules, seed):
    game = tw.Game(players, rules, rounds=2, seed=seed)
    game.play_bots()
    return game


def seeded_games():
    line_ups = [(players, rules) for rules in VARIANTS for players in LINE_UPS]
    return [
        digest(story(played(players, rules, seed))) for players, rules in line_ups for seed in (7, "9C#3")
    ]


def seeded_simulations():
    line_ups = [(players, rules) for rules in VARIANTS[:-1] for players in LINE_UPS]
    line_ups += [([Perfect()], SMALL), ([Perfect(), Greedy()], SMALL)]
    results = (tw.simulate(players, 2000, rules, rounds=2, seed=5) for players, rules in line_ups)
    return [[*each.win_rates, *each.mean_numbers, each.mean_turns, each.mean_shuffles] for each in results]


def answers():
    belief = tw.position(seen={"B": 2, "E": 6}, pawn=5, seed=1).belief()
    swapped = tw.Game(rules=VARIANTS[2], seed=3)
    for slot in "BCD":
        swapped.act(slot if slot in swapped.legal_actions() else "leave")
    return [
        belief.p(tile("C") == 3),
        belief.p(tile("C") > tile("D"), given=tile("D").even),
        belief.mean(tile("C") + 2 * tile("D")),
        belief.witness(tile("C") == 5, right=0.8).p(tile("C") == 5),
        belief.host("C", picked="A", prize=5).p(tile("A").isin([1, 5]).named("a prize")),
        belief.with_die().p(move(2).number == 6),
        belief.choosing(Greedy(1)).p(move(1).yellow),
        belief.choosing(["C", "D"]).mean(moves(2).total),
        tw.Game(seed=1).belief().p(moves(3).all_yellow),
        swapped.belief().p(tile("B") == 1),
        swapped.belief(memory=1).p(move(1).chip | move(1).yellow),
    ]


def question_ids():
    return [tw.predict(answer).question_id for answer in (*answers(), 0.5, 24)]


FACTS = (seeded_games, seeded_simulations, question_ids)


def notebook_cells():
    folder = Path(tw.__file__).parents[1] / "notebooks"
    return {
        path.relative_to(folder).as_posix(): [
            "".join(cell["source"])
            for cell in json.loads(path.read_bytes())["cells"]
            if cell["cell_type"] == "code"
        ]
        for path in sorted(folder.rglob("*.ipynb"))
    }


def write_json(path, entries):
    lines = (
        f" {json.dumps(name)}: {json.dumps(value, ensure_ascii=False)}" for name, value in entries.items()
    )
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    write_json(folder / "facts.json", {fact.__name__: fact() for fact in FACTS})
    write_json(folder / "notebooks.json", notebook_cells())
