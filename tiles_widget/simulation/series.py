"""A series of games with one set-up, and the engines that can play any stretch of it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from tiles_widget import bots
from tiles_widget.bots import look_ahead, nodes
from tiles_widget.bots.distances import guide_for
from tiles_widget.bots.levels import behind
from tiles_widget.bots.plans import plan_for
from tiles_widget.engine import chance, flat
from tiles_widget.engine.rules import MAX_PLAYERS, Rules
from tiles_widget.game.game import Game
from tiles_widget.game.seats import Bot
from tiles_widget.support.compiler import has_compiler
from tiles_widget.support.errors import CodeError
from tiles_widget.support.notebook import installed

from . import compiler, interpreted, loop, race
from .compiler import Place, Program

Records: TypeAlias = NDArray[np.int32]  # a row for each game, laid out as in `loop`
Inputs: TypeAlias = tuple[Any, Any, Any, Any]  # the rules, the set-up, each seat's plan, and the policy
_NO_TRACE = np.empty(0, np.int64)
# By exact type: a subclass may play differently.
_KINDS: dict[type, int] = {
    bots.Random: loop.RANDOM,
    bots.Greedy: loop.GREEDY,
    bots.Planner: loop.PLANNER,
    bots.Perfect: loop.PERFECT,
    bots.Expert: loop.EXPERT,
}


class Played(NamedTuple):
    """`given_up` counts the games that went back to Python, by the line of the user's that sent them."""

    records: Records
    landings: NDArray[np.int64]
    given_up: Counter[Place]


@dataclass(frozen=True, repr=False)
class Series:
    """Game i of it is the `Game` with these settings and the seed "<seed>#<i>".

    `programs` has a place for each seat and one for the house rule, once the user's code is translated.
    `obstacles` are the lines that kept it from being.
    """

    players: tuple[Bot, ...]
    rules: Rules
    rounds: int
    max_moves: int
    seed: int | str
    lang: str | None = None
    programs: tuple[Program | None, ...] = ()
    obstacles: tuple[Place, ...] = ()

    @property
    def own_code(self) -> list[object]:
        """The bots and the house rule that the user wrote."""
        house_rule = [self.rules.house_rule] if self.rules.house_rule else []
        return [*(bot for bot in self.players if type(behind(bot)) not in _KINDS), *house_rule]

    @property
    def compiled(self) -> bool:
        return (bool(self.programs) or not self.own_code) and has_compiler()

    @property
    def has_compiler(self) -> bool:
        """Whether numba is there. A short run of the user's code does not load it to find out."""
        return installed("numba") if self.own_code and not self.programs else has_compiler()

    def translated(self) -> "Series":
        """Copy the series with the user's code as programs, as that code and its globals are now."""
        if not self.own_code or not self.has_compiler:
            return self
        seats = len(self.players)
        results: list[Program | Place | None] = [None] * loop.PROGRAMS
        by_identity: dict[int, Program | Place] = {}
        for seat, bot in enumerate(self.players):
            if type(behind(bot)) not in _KINDS:
                if id(bot) not in by_identity:
                    by_identity[id(bot)] = compiler.of_a_bot(bot, self.rules, seats, self.rounds)
                results[seat] = by_identity[id(bot)]
        if self.rules.house_rule:
            results[loop.HOUSE_RULE] = compiler.of_a_house_rule(self.rules, seats)
        if obstacles := tuple(each for each in results if isinstance(each, Place)):
            return replace(self, obstacles=obstacles)
        return replace(self, programs=tuple(each if isinstance(each, Program) else None for each in results))

    @property
    def reads_other_values(self) -> bool:
        """Whether the user's compiled code would now be translated differently."""
        return bool(self.programs) and self.translated().programs != self.programs

    def compile(self, on_wait: Callable[[str], None]) -> None:
        """Compile the loop and the user's programs. `on_wait` is told of each that is not ready."""
        self._loop(partial(on_wait, "compiling"))
        for program in filter(None, self.programs):
            compiler.compile_program(program, partial(on_wait, "compiling_own"))

    def _loop(self, on_compile: Callable[[], None] = lambda: None) -> Callable[..., None]:
        from .compiled import load  # loads numba

        plans, policy = self._loop_has(bots.Planner, bots.Expert), self._loop_has(bots.Perfect)
        return load(
            on_compile, own_code=bool(self.programs), planner=plans, perfect=policy, expert=self.has_expert
        )

    def _loop_has(self, *kinds: type) -> bool:
        """Whether the loop has any of these bots. Beside the user's code, one is left out unless it plays."""
        return not self.programs or any(type(behind(bot)) in kinds for bot in self.players)

    @property
    def has_expert(self) -> bool:
        return any(type(behind(bot)) is bots.Expert for bot in self.players)

    @property
    def awaits_compiling(self) -> bool:
        return any(program and not compiler.is_compiled(program) for program in self.programs)

    def inputs(self) -> Inputs:
        """What the integer loop needs. This may have to solve the game."""
        seats = len(self.players)
        plans, policy = [[0]] * MAX_PLAYERS, np.zeros(1, np.uint8)  # stand-ins, for bots that have none
        for seat, bot in enumerate(map(behind, self.players)):
            if type(bot) is bots.Planner:
                plans[seat] = list(plan_for(self.rules, seats, bot.memory, bot.goal))
            if type(bot) is bots.Expert:
                plans[seat] = list(guide_for(self.rules, seats, self.rounds, bot.memory))
            if type(bot) is bots.Perfect:
                policy = bot.policy(self.rules, seats)
        # Compiled code needs arrays, and plain Python is quicker with lists.
        as_run: Any = partial(np.array, dtype=np.int64) if self.compiled else list
        flat_rules = flat.flatten(self.rules, seats)
        return (
            as_run(flat_rules),
            as_run(self._setup()),
            tuple(map(as_run, plans)) if self._loop_has(bots.Planner, bots.Expert) else None,
            policy if self._loop_has(bots.Perfect) else None,
        )

    def _setup(self) -> list[int]:
        slots = len(self.rules.tiles)
        setup = [0] * loop.SETUP_SIZE
        setup[loop.DEAL_KEY], setup[loop.SWAP_KEY], setup[loop.BOT_KEY] = chance.series_keys(self.seed)
        setup[loop.ROUNDS] = self.rounds
        setup[loop.MAX_MOVES] = self.max_moves
        for seat, bot in enumerate(map(behind, self.players)):
            setup[loop.KIND + seat] = _KINDS.get(type(bot), loop.OWN)
            memory = getattr(bot, "memory", None) if type(bot) in _KINDS else None
            setup[loop.RECALL + seat] = slots if memory is None else min(memory + 1, slots)
        someone_forgets = min(setup[loop.RECALL : loop.RECALL + len(self.players)]) < slots
        needs_order = self.has_expert or any(self.programs[:MAX_PLAYERS])  # as `remembered` has it
        setup[loop.NEEDS_RECALL] = int(someone_forgets or needs_order or self.rules.secret_swaps > 0)
        setup[loop.HAS_HOUSE_RULE] = int(self.rules.house_rule is not None)
        return setup

    def blank_records(self, games: int) -> Records:
        return np.empty((games, loop.SCORE + len(self.players)), np.int32)

    def blank(self, games: int) -> Played:
        """Room for so many games, with nothing counted yet."""
        return Played(self.blank_records(games), np.zeros(loop.LANDINGS_SIZE, np.int64), Counter())

    def game(self, index: int) -> Game:
        """One game, played by the model to its end or to the move limit."""
        game = Game(self.players, self.rules, self.rounds, seed=f"{self.seed}#{index}", lang=self.lang)
        while game.state.phase != "game_over":
            if game.state.phase == "round_over":
                game.next_round()
            elif game.state.phase == "collect" or game.at(game.step).moves < self.max_moves:
                try:
                    game.play_bot()
                except CodeError as error:
                    raise CodeError("simulation.in_game", index=index, cause=error) from error.__cause__
            else:
                break
        return game

    def play(self, start: int, games: int, inputs: Inputs | None = None, trace: Any = _NO_TRACE) -> Played:
        """A stretch of games. The loop logs actions in `trace`."""
        inputs = inputs or self.inputs()
        played = self.begin(start, games, inputs, trace)
        self.finish(played, start, inputs, trace)
        return played

    def begin(self, start: int, games: int, inputs: Inputs, trace: Any = _NO_TRACE) -> Played:
        """As `play`, but compiled games may be left given up. Those always end, so any thread can do this."""
        play = self._play_compiled if self.compiled else self._play_in_python
        return play(start, games, inputs, trace)

    def _play_compiled(self, start: int, games: int, inputs: Inputs, trace: Any) -> Played:
        played = self.blank(games)
        loaded = compiler.load(self.programs) if self.programs else None
        own = loaded.own_code if loaded else None
        tree = np.empty((look_ahead.ROOM if self.has_expert else 0, nodes.SIZE), np.int64)
        addresses = tree.ctypes.data + tree.strides[0] * np.arange(len(tree)) if self.has_expert else None
        self._loop()(*inputs, start, played.records, trace, played.landings, own, addresses)
        return played

    def finish(self, played: Played, start: int, inputs: Inputs, trace: Any = _NO_TRACE) -> None:
        """Play again in Python each game in which a program met something that it could not be sure of."""
        given_up = (
            np.flatnonzero(played.records[:, loop.WINNERS] == loop.GIVEN_UP).tolist() if self.programs else []
        )
        if not given_up:
            return
        flat_rules, setup, plans, policy = inputs
        as_lists = flat_rules.tolist(), setup.tolist(), plans and [plan.tolist() for plan in plans], policy
        for game in given_up:
            record = played.records[game]
            program = self.programs[record[loop.PROGRAM]]
            assert program
            played.given_up[program.places[record[loop.PLACE]]] += 1
            begun = self._play_compiled(start + game, 1, inputs, _NO_TRACE)
            whole = self._play_in_python(start + game, 1, as_lists, trace)
            played.records[game] = whole.records[0]
            played.landings[:] += whole.landings - begun.landings

    def _play_in_python(self, start: int, games: int, inputs: Inputs, trace: Any) -> Played:
        own = (
            interpreted.InPython(self.players, self.rules, self.rounds, self.lang) if self.own_code else None
        )
        records = [[0] * (loop.SCORE + len(self.players)) for _ in range(games)]
        landings = [0] * loop.LANDINGS_SIZE
        tree = look_ahead.new_tree() if self.has_expert else None
        interpreted.play_games(*inputs, start, records, trace, landings, own, tree)
        return Played(np.array(records, np.int32), np.array(landings, np.int64), Counter())


def record_of(game: Game) -> list[int]:
    """The row that the loop would write for this game."""
    last, state = game.at(game.step), game.state
    winners = sum(1 << seat for seat in state.winners)
    shuffles = last.deals - state.round  # each round's first deal is no shuffle
    scores = state.numbers if game.rounds == 1 else state.totals
    standings = [race.NOBODY, 0, 0]
    for before, after in pairwise(game.at(step).state for step in range(game.step + 1)):
        if after.round != before.round:
            standings[race.LEADER] = race.NOBODY
        race.note_chips(after.flat_rules, after.flat_state, before.player, standings)
    comeback = int(bool(winners & standings[race.TRAILED]))
    return [winners, last.turns, last.moves, shuffles, comeback, standings[race.CHANGES], *scores]
