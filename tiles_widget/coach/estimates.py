"""Advice on games that cannot be solved: what `Expert` makes of each action."""

from dataclasses import replace

from tiles_widget.bots.expert import node_of, thoughts
from tiles_widget.bots.judging import A_TURN_ALONE
from tiles_widget.bots.nodes import WIN, WORTH
from tiles_widget.engine.observation import Observation
from tiles_widget.engine.state import ACTIONS
from tiles_widget.solver.solved_game import Worth

from .advice import Advice


def estimate(seen: Observation) -> Advice:
    """Like the solver, it looks at this round only."""
    if seen.round_winner is not None:  # alone, the worth is the turns left
        worth = tuple(float(seat == seen.round_winner and seen.players > 1) for seat in range(seen.players))
        return Advice(worth, {}, (), is_estimate=True)
    tree = thoughts(replace(seen, rounds=1, scores=()))
    nodes = {each: node_of(seen.flat_rules, tree, ACTIONS.index(each)) for each in seen.legal_actions()}
    most = max(node[WORTH + seen.player] for node in nodes.values())
    best = tuple(action for action, node in nodes.items() if node[WORTH + seen.player] == most)
    options = {action: _worth(node[WORTH : WORTH + seen.players]) for action, node in nodes.items()}
    return Advice(options[best[0]], options, best, is_estimate=True)


def _worth(by_seat: list[int]) -> Worth:
    if len(by_seat) == 1:
        return ((WIN - by_seat[0]) / A_TURN_ALONE,)
    return tuple(each / sum(by_seat) for each in by_seat)
