"""A `Game` behind PettingZoo's AEC interface. What agents see is made from an `Observation` alone."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from tiles_widget.engine import flat
from tiles_widget.engine.memory import known_tiles
from tiles_widget.engine.observation import Observation
from tiles_widget.engine.ring import DIGITS
from tiles_widget.engine.rules import Rules
from tiles_widget.support.checks import one_of, whole
from tiles_widget.support.errors import IllegalAction

from .game import Game

Arrays = dict[str, Any]


def features(seen: Observation, seat: int) -> list[float]:
    """What a seat knows, as numbers from 0 to 1. docs/own-code.md lists them for users."""
    rules, values = seen.rules, _one_hot(seat, range(seen.players))
    own_seat_first = [(seat + places) % seen.players for places in range(seen.players)]
    values += _one_hot(seen.player, own_seat_first)
    for each in own_seat_first:
        values += _one_hot(seen.positions[each], range(rules.ring.length))
        taken = seen.taken[each]
        for column in range(len(DIGITS)):
            values += _one_hot(taken[column] if column < len(taken) else None, DIGITS)
    values += _one_hot(seen.free, rules.slots)
    for number in known_tiles(seen):
        values += _one_hot(number, sorted(set(rules.tiles)))
    streak = seen.streak / rules.reshuffle_after if rules.reshuffle_after else 0.0
    return [*values, streak, float(seen.phase == "collect"), float(seen.flat_state[flat.AGAIN])]


def _one_hot(value: object, choices: Iterable[object]) -> list[float]:
    return [float(value == choice) for choice in choices]


class MomoxEnv(AECEnv[str, Arrays, int | None]):
    """Get one from `tw.env`, which checks the arguments. It starts out reset."""

    def __init__(self, players: int, rules: Rules, max_moves: int, render_mode: str | None) -> None:
        self.metadata = {"name": "momox_v0", "render_modes": ["ansi", "human"], "is_parallelizable": False}
        self.render_mode = render_mode
        self.actions = (*rules.slots, "take", "leave", "stop")
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self.game = Game(players, rules)
        self._max_moves = max_moves
        size = len(features(self.game.observation(), 0))
        # Each agent has spaces of its own, so that they can be seeded apart.
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (len(self.actions),), np.int8),
            )
            for agent in self.possible_agents
        }
        self.reset()

    def observation_space(self, agent: str) -> spaces.Space[Arrays]:
        return self.observation_spaces[one_of("agent", agent, self.possible_agents)]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[one_of("agent", agent, self.possible_agents)]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a new game. With no seed it follows from the last, so one seed fixes a whole run of games."""
        players = len(self.possible_agents)
        self.game = self.game.rematch() if seed is None else Game(players, self.game.rules, seed=seed)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.possible_agents[self.game.state.player]

    def observe(self, agent: str) -> Arrays:
        """What an agent sees. Only the agent that is to act has any action in its mask."""
        seat = self.possible_agents.index(one_of("agent", agent, self.possible_agents))
        seen = self.game.observation()
        legal = seen.legal_actions() if seat == seen.player and not self._is_cut_short() else ()
        return {
            "observation": np.array(features(seen, seat), np.float32),
            "action_mask": np.array([action in legal for action in self.actions], np.int8),
        }

    def step(self, action: int | None) -> None:
        """An action that the mask does not allow is an error, and changes nothing."""
        if not self.agents:
            raise IllegalAction("env.over")
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        turns_before = self.game.at(self.game.step).turns
        step = self.game.act(self._checked(action))
        self._cumulative_rewards[agent] = 0.0
        self.rewards = self._rewards(step.state.round_winner, step.turns - turns_before)
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, step.state.round_winner is not None)
        self.truncations = dict.fromkeys(self.agents, self._is_cut_short())
        self.agent_selection = self.possible_agents[step.state.player]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        position = repr(self.game.state.public)
        if self.render_mode != "human":
            return position
        print(position)
        return None

    def close(self) -> None:
        """Nothing is held open. PettingZoo asks for this wherever there is a `render`."""

    def _checked(self, action: int | None) -> str:
        place = whole("action", action, 0, len(self.actions) - 1)
        legal = self.game.legal_actions()
        if self.actions[place] not in legal:
            allowed = ", ".join(f"{self.actions.index(name)} ({name})" for name in legal)
            raise IllegalAction("env.illegal", action=place, name=self.actions[place], legal=allowed)
        return self.actions[place]

    def _is_cut_short(self) -> bool:
        """As in a simulation, a chip that the last allowed move lands on may still be taken."""
        step = self.game.at(self.game.step)
        return step.moves >= self._max_moves and step.state.phase == "uncover"

    def _rewards(self, winner: int | None, turns_ended: int) -> dict[str, float]:
        if len(self.agents) == 1:
            return dict.fromkeys(self.agents, float(-turns_ended))
        if winner is None:
            return dict.fromkeys(self.agents, 0.0)
        return dict.fromkeys(self.agents, -1 / (len(self.agents) - 1)) | {self.agents[winner]: 1.0}
