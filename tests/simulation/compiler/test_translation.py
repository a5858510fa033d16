"""Random functions, translated and run as plain Python: each gives up, or does just what Python does."""

import random
import re
import runpy
import textwrap
import warnings

import pytest

import tiles_widget as tw
from tiles_widget.engine import flat, house_rule, pending, transitions
from tiles_widget.simulation import loop
from tiles_widget.simulation.compiler import containers, fields, programs, values

GLOBALS = 'TABLE = {1: 5, 2: (1, 2), "B": None, True: 7}\nLUCKY = {1, 6, "C"}\nROW = [3, 1, 4, 1]\n'
NUMBERS = ["0", "1", "2", "-3", "move.number", "move.player", "x", "y", "True", "2000000000"]
LISTS = [
    "move.positions",
    "move.starts",
    "ROW",
    "(2, 1)",
    "[]",
    "z",
    "move.chips[0]",
    "move.chips[1].values()",
]
OTHERS = ["None", '"B"', '"ABC"', '""', "move.slot", "TABLE", "LUCKY", "TABLE.keys()", "move.board", "move"]
# In a form, N is mostly a number, L mostly something to loop over, and A anything.
OF_NUMBERS = """
N + N; N - N; N * N; N // N; N % N; -N; abs(N); int(A); len(L); sum(L); L[N]; min(L); max(N, N);
max(L, key=lambda y: N, default=A); min(L, key=abs); L.index(A); L.count(A); TABLE.get(A, N); TABLE[A];
A == A; A != A; N < N <= N; A >= A; L < L; L == L; A in L; A not in A; N in range(N); A is None; not A;
bool(A); A and N; A or N; N if A else N; any(A for y in L); all(L); next((y for y in L if A), N);
move.board.length"""
OF_LISTS = """[N, N]; (N, A); [N for y in L if A]; sorted(L); sorted(L, key=lambda y: N, reverse=N); list(L);
tuple(reversed(L)); L[N:]; L[:N]; list(range(N, N, N)); [x for x, y in enumerate(L, N)]; list(zip(L, L));
{y: N for y in L}; {N: A, N: A}; [y for x, y in L.items()]; L.values(); L if A else L"""
STATEMENTS = [
    *("x = N", "y = A", "z = L", "x += N", "x, y = L", "z.append(N)", "z.remove(N)", "z[N] = A", "z[N] -= N"),
    *("move.positions[N] = N", "move.again = A", "move.shuffle = N < N", "move.skips[N] = not A", "return"),
    *("if A:\n    S\nelse:\n    S", "for y in L:\n    S\n    if A: break\n    S", "assert A"),
]


def written(form, chance, depth):
    def part(letter):
        if letter == "A" or chance.random() < 0.04:
            letter = chance.choice("NNLO")
        if letter == "O" or depth == 0 or chance.random() < 0.3:
            return f"({chance.choice({'N': NUMBERS, 'L': LISTS, 'O': OTHERS}[letter])})"
        forms = (OF_NUMBERS if letter == "N" else OF_LISTS).split(";")
        return f"({written(chance.choice(forms).strip(), chance, depth - 1)})"

    def filled(found):
        if found[0] != "S":
            return part(found[0])
        inner = written(chance.choice(STATEMENTS[: None if depth else -3]), chance, max(depth - 1, 0))
        return inner.replace("\n", "\n    ")

    return re.sub(r"\b[NLAS]\b", filled, form)


def random_rule(chance, folder):
    body = [written(chance.choice(STATEMENTS), chance, 2) for _ in range(2)]
    lines = ["x, y, z = 1, 2, [5, 6]", *body, "move.positions[1] = int(bool(y)) + len(z) + x"]
    source = GLOBALS + "def rule(move):\n" + textwrap.indent("\n".join(lines), "    ")
    file = folder / f"{chance.getrandbits(60)}.py"
    file.write_text(source)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", SyntaxWarning)
        return runpy.run_path(str(file))["rule"], source


@pytest.mark.parametrize("seed", range(4))
def test_a_translation_gives_up_or_agrees(seed, tmp_path):
    chance, agreed = random.Random(seed), 0
    for _ in range(100):
        rule, source = random_rule(chance, tmp_path)
        rules = tw.Rules(house_rule=rule)
        program = programs.of_a_house_rule(rules, 2)
        if not isinstance(program, programs.Program):
            continue
        space = {"containers": containers, "fields": fields, "values": values, "flat": flat, "loop": loop}
        exec(program.source, space)
        heap = [*program.heap, *[0] * (values.HEAP_SIZE - len(program.heap))]
        for number in (1, 2, 6):
            expected = pending.with_place(tw.Game().state.flat_state)
            transitions.walk(flat.flatten(rules, 2), expected, number % 6, number)
            flat_state, record = expected[:], [0] * loop.SCORE
            if space["program"](heap, flat.flatten(rules, 2), flat_state, None, record, 0, 0) == 0:
                try:
                    house_rule.Referee(rules, 2).run(expected)
                except Exception as error:
                    pytest.fail(f"Python raises {error!r} for\n{source}")
                assert flat_state == expected, source
                agreed += 1
    assert agreed > 30  # most random functions raise an error
