"""The coming moves, against real games and a brute force that plays whole arrangements."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import pytest
from arrangements import brute_weights
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import games

import tiles_widget as tw
from tiles_widget import move, moves, tile
from tiles_widget.engine import transitions as t
from tiles_widget.engine.observation import Sighting, Swap, observe
from tiles_widget.probability.setting import Setting
from tiles_widget.probability.tiles.lookahead import Lookahead, Way

RING = tw.Board(length=8, yellow=[2, 3, 5], chips={1: 1, 2: 2, 3: -2, 4: -1})


def b_ends_the_turn(move):
    if move.slot == "B":
        move.positions[move.player] += 1
        move.again = False


def fickle(seen):
    """Uses every kind of action, its memory, and a draw among more options than it has actions."""
    actions = seen.legal_actions()
    return seen.choice([*actions, *[a for a in actions if a in seen.remembered] * 2, actions[-1]])


def options_of(caps, seen):
    if caps is fickle:
        actions = seen.legal_actions()
        return [*actions, *[a for a in actions if a in seen.remembered] * 2, actions[-1]]
    if seen.phase == "collect":
        return ["take"]
    capped = [slot for slot in seen.rules.slots if slot != seen.free]
    return [slot for slot in capped if caps == "new" and slot not in seen.remembered] or capped


def futures(state, tiles, evidence, memory, caps, die, depth, this_turn=True):
    """Every (moves, chance). A move is (number, space, yellow, chip, this_turn), or None if never played."""
    if not depth or state.round_winner is not None:
        yield (None,) * depth, 1
        return
    rules = state.rules
    options = options_of(caps, observe(state, evidence, None, 0).with_memory(memory))
    for action, repeats in Counter(options).items():
        slot = rules.slots.index(action) if action in rules.slots else None
        numbers = [0] if slot is None else rules.tiles if die else [tiles[slot]]
        for number in numbers:
            after, flags = state.after(action, number)
            space = after.positions[state.player]
            chip = space in state.chips[state.player].values()
            made = ((number, space, space in rules.ring.yellow, chip, this_turn),) if number else ()
            deals, clues = [tiles], evidence + ((Sighting(slot, number),) if number else ())
            if flags & t.NEEDS_SHUFFLE:
                deals, clues = list(permutations(tiles)), ()
            for _ in range(rules.secret_swaps if flags & t.NEEDS_SWAPS else 0):
                free = rules.slots.index(after.free)
                pairs = list(combinations([s for s in range(len(tiles)) if s != free], 2))
                deals = [
                    tuple(d[{i: j, j: i}.get(s, s)] for s in range(len(d))) for d in deals for i, j in pairs
                ]
                clues += (Swap(free),)
            deals = [tiles] if die or depth == len(made) else deals
            chance = Fraction(repeats, len(options) * len(numbers) * len(deals))
            going_on = this_turn and not flags & t.TURN_ENDED
            for deal, times in Counter(deals).items():
                for rest, later in futures(
                    after, deal, clues, memory, caps, die, depth - len(made), going_on
                ):
                    yield made + rest, chance * times * later


@st.composite
def positions(draw):
    def pick(*options):
        return draw(st.sampled_from(options))

    tiles = pick((1, 2, 3), (1, 1, 2), (-1, 2, 3), (1, 1, 2, 3), (1, 2))
    rules = tw.Rules(
        board=RING,
        tiles=tiles,
        collect=pick("optional", "forced"),
        extra_move=pick("forced", "optional", "none"),
        reshuffle_after=pick(1, 2, 3),
        after_reshuffle=pick("continue", "end_turn"),
        secret_swaps=pick(0, 1, 2) * (len(tiles) > 2),
        house_rule=pick(None, None, b_ends_the_turn, tw.house_rules.send_home),
    )
    bots = [tw.bots.Random()] * (pick(1, 2, 3) if len(tiles) > 2 else 1)
    game = tw.position(chips=pick([], [1, 3, 4]), players=bots, rules=rules, seed=draw(st.integers(0, 99)))
    for _ in range(pick(0, 1, 2, 3)):
        if game.bot:
            game.play_bot()
    return game.belief(pick(None, 0, 1))


@pytest.mark.slow
@settings(max_examples=70)
@given(positions(), st.sampled_from(["random", "new", fickle, "die"]))
def test_the_coming_moves_match_brute_force(belief, caps):
    seen, die = belief.observation, caps == "die"
    depth = 3 if len(seen.rules.tiles) < 4 and caps is not fickle else 2
    weights = {seen.rules.tiles: 1} if die else brute_weights(seen)
    chances = Counter()
    for tiles, weight in weights.items():
        ways = futures(seen.public, tiles, seen.evidence, seen.memory, "random" if die else caps, die, depth)
        for made, chance in ways:
            chances[tiles, made] += Fraction(weight, sum(weights.values())) * chance

    def p(test):
        return sum(chance for (tiles, made), chance in chances.items() if test(tiles, made))

    ahead, last = belief.with_die() if die else belief.choosing(caps), move(depth)
    assert ahead.p(last.played) == p(lambda _, m: m[-1])
    assert ahead.p(last.this_turn & last.yellow) == p(lambda _, m: m[-1] and m[-1][4] and m[-1][2])
    assert ahead.p(moves(depth).any_chip) == p(lambda _, m: any(each and each[3] for each in m))
    assert ahead.p(moves(depth).all_yellow) == p(lambda _, m: all(each and each[2] for each in m))
    assert ahead.p(move(1).number == last.number) == p(lambda _, m: m[-1] and m[0][0] == m[-1][0])
    assert ahead.p(last.space >= 4) == p(lambda _, m: m[-1] and m[-1][1] >= 4)
    assert ahead.p(moves(depth).total > 4) == p(lambda _, m: sum(each[0] for each in m if each) > 4)
    if not die and (given := p(lambda tiles, m: tiles[0] != 2 and m[0] and m[0][0] != 1)):
        both = p(lambda tiles, m: tiles[0] != 2 and m[0] and m[0][0] != 1 and m[-1] and m[-1][0] == tiles[1])
        known = ahead.given(tile("A") != 2).given(move(1).played & (move(1).number != 1))
        assert known.p(last.number == tile("B")) == both / given


def any_action(seen):
    return seen.choice(seen.legal_actions())


def pattern_after(step, pattern):
    """Where the tiles that have been seen truly lie after a step of a real game."""
    if step.dealt:
        return (0,) * len(pattern)
    numbers = list(pattern)
    if step.number is not None:
        numbers[step.state.rules.slots.index(step.action)] = step.number
    for first, second in step.swapped:
        numbers[first], numbers[second] = numbers[second], numbers[first]
    return tuple(numbers)


def assert_each_move_is_foreseen(game, count):
    """Play at random. After each move, the real game must be on one of the look-ahead's ways."""
    pattern = (0,) * len(game.rules.tiles)
    for _ in range(count):
        before = game.observation()
        start = Way(before.flat_state, pattern, before.evidence, this_turn=True, record=())
        lookahead = Lookahead(Setting(before, caps=any_action))
        foreseen = [way for way, _ in lookahead.ways_on(start, 1, ["number", "space"], is_last=False)]

        first_step = step = game.at(game.step)
        while step.moves == first_step.moves:
            if game.state.round_winner is not None:
                return
            game.act(any_action(game.observation()))
            step = game.at(game.step)
            pattern = pattern_after(step, pattern)
        after = game.observation()
        record = (step.number, after.positions[step.player])
        same_turn = step.turns == first_step.turns
        assert Way(after.flat_state, pattern, after.evidence, same_turn, record) in foreseen


@pytest.mark.slow
@given(games(most_tiles=5, most_steps=0))
def test_a_real_game_under_any_rules_goes_one_of_the_ways(game):
    assert_each_move_is_foreseen(game, 15)


@pytest.mark.parametrize("seed", range(3))
def test_a_real_game_with_shuffles_and_swaps_goes_one_of_the_ways(seed):
    game = tw.Game(2, tw.Rules(tiles=(1, 2, 3, 4), secret_swaps=1, reshuffle_after=1), seed=seed)
    assert_each_move_is_foreseen(game, 20)
    steps = [game.at(step) for step in range(game.step + 1)]
    assert any(step.shuffled for step in steps) and any(step.swapped for step in steps)


def test_three_yellows_with_tiles_and_with_a_die():
    both = tw.Game().belief().beside_die(moves(3).all_yellow)
    assert (both.tiles, both.die) == (Fraction(1, 75), Fraction(1, 108))
    assert repr(tw.Game().belief().tree(moves(3).all_yellow)).splitlines()[:4] == [
        "yellow → yellow → yellow: 2/6 × 1/5 × 1/5 = 1/75 [yes]",
        "yellow → yellow → not yellow: 2/6 × 1/5 × 4/5 = 4/75 [no]",
        "yellow → not yellow: 2/6 × 4/5 = 4/15 [no]",
        "not yellow: 4/6 = 2/3 [no]",
    ]


def test_the_gamblers_fallacy_holds_for_tiles_alone():
    both = tw.position(seen={"E": 6}).belief().beside_die(move(1).number == 6)
    assert (both.tiles, both.die) == (0, Fraction(1, 6))


def test_listed_caps_and_a_shuffle_on_the_way():
    belief = tw.position(seen={"B": 2, "C": 3, "E": 6}, pawn=0, streak=2).belief()
    assert belief.choosing(["c", "b"]).p(move(2).number == 2) == 1
    assert belief.choosing(["B", "C"]).p(move(2).number == 3) == Fraction(1, 6)


def test_eight_tiles_and_four_players():
    belief = tw.Game(4, tw.Rules(tiles=range(1, 9), secret_swaps=2)).belief()
    assert belief.p(move(1).number == move(2).number) == 0
    assert belief.p(move(3).number == tile("A"), given=~move(1).yellow) > 0
    assert belief.mean(moves(3).total) == Fraction(27, 2)


def test_a_move_that_may_not_be_played_has_no_mean():
    belief = tw.position(chips=[2, 3, 4]).belief()
    with pytest.raises(tw.TilesError, match=r"given=move\(2\).played"):
        belief.mean(move(2).number)
    assert belief.mean(move(2).number, given=move(2).played) == Fraction(17, 5)
    assert "not played" in repr(belief.tree(move(1).number < move(2).number))
