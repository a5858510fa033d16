"""Mixed tests. The answers are checked against calculations that use nothing from the package."""

import re
from fractions import Fraction as F
from html import unescape
from itertools import combinations, permutations, product
from math import comb, factorial, isqrt, prod
from unicodedata import normalize

import pytest

import tiles_widget as tw
from tiles_widget.classroom.paper.mixed import MixedTest
from tiles_widget.classroom.paper.topics import TOPICS

SUITS = ["hearts", "diamonds", "clubs", "spades"]
DECK = list(product(range(1, 14), SUITS))


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def mean(values):
    values = list(values)
    return F(sum(values), len(values))


def runs(chance, tries):
    """Each run of successes and failures, with its chance."""
    return [
        (run, prod(chance if hit else 1 - chance for hit in run)) for run in product((0, 1), repeat=tries)
    ]


def two_sets(total, a, b, neither):
    first, second = set(range(a)), set(range(total - neither - b, total - neither))
    return len(first & second), F(len(first - second), total), F(len(first & second), b)


def two_events(a, b, either):
    assert max(a, b) < either < 1
    both = a + b - either
    return both, both / b, both / b == a


def two_way(total, table):
    people = [(row, at) for row in (1, 2) for at in (1, 2, 3) for _ in range(table[row][at])]
    assert len(people) == total
    return (
        mean(at == 1 for _, at in people),
        mean(row == 1 or at == 2 for row, at in people),
        mean(row == 2 for row, at in people if at == 3),
    )


def missing_cell(total, top, left, both):
    either = set(range(top)) | set(range(top - both, top - both + left))
    return total - len(either), F(both, top), F(both, left)


def one_card(ranks, suits):
    ranks = [
        rank
        for rank, word in {1: "ace", 11: "jack", 12: "queen", 13: "king"}.items()
        if word in ranks.text("en")
    ]
    suits = [suit for suit in SUITS if suit[:-1] in suits.text("en")]
    return (
        mean(rank in ranks or suit in suits for rank, suit in DECK),
        mean(rank in ranks for rank, suit in DECK if rank in ranks or suit in suits),
        mean(one[0] in ranks and other[0] in ranks for one, other in combinations(DECK, 2)),
    )


def hand(size, wanted, suit):
    hands = comb(52, size)
    exactly = comb(13, wanted) * comb(39, size - wanted)
    return 1 - F(comb(48, size), hands), F(exactly, hands), F(4 * comb(13, size), hands)


def in_a_row(things, together, places):
    adjacent = mean(spots[-1] - spots[0] == together - 1 for spots in combinations(range(things), together))
    return prod(range(1, things + 1)), adjacent, len(list(permutations(range(things), places)))


def some_alike(a, b, c):
    def orders(*left):
        return factorial(sum(left)) // prod(map(factorial, left))

    return orders(a, b, c), orders(a - 1, b, c), F(orders(a, b - 2, c), orders(a, b, c))


def selection(a, b, size, wanted):
    counts = [sum(chosen) for chosen in combinations([1] * a + [0] * b, size)]
    return len(counts), counts.count(wanted), mean(count < size for count in counts)


def differ(options, people):
    return prod(F(options - taken, options) for taken in range(people))


def matches(people, options):
    return options**people, 1 - differ(options, people), F(1, options) ** (people - 1)


def birthdays(few, people):
    return differ(12, few), 1 - differ(365, people), sum(F(364, 365) ** n / 365 for n in range(people))


def waiting(chance, first, more, later):
    return (
        sum(weight for run, weight in runs(chance, first) if run[-1] and sum(run) == 1),
        sum(weight for run, weight in runs(chance, more) if not any(run)),
        sum(weight for run, weight in runs(chance, later) if run[-1] and sum(run) == 2),
    )


def searching(total, good, first, most):
    tries = [spots[0] for spots in combinations(range(1, total + 1), good)]
    return mean(n == first for n in tries), mean(n <= most for n in tries), mean(tries)


def three_branches(a, b, of_a, of_b, of_c):
    of_10000 = a * of_a, b * of_b, (100 - a - b) * of_c
    return F(of_10000[0], 10000), F(sum(of_10000), 10000), F(of_10000[2], sum(of_10000))


def binomial(chance, tries, exactly, most):
    counts = [(sum(run), weight) for run, weight in runs(chance, tries)]
    return (
        sum(weight for count, weight in counts if count == exactly),
        sum(weight for count, weight in counts if count <= most),
        sum(weight * count for count, weight in counts),
    )


def spread(table):
    values, chances = (row[1:] for row in table)
    k = 1 - sum(chance for chance in chances if chance != "k")
    ten = [
        x
        for x, chance in zip(values, chances, strict=True)
        for _ in range(int(10 * (k if chance == "k" else chance)))
    ]
    return k, mean(ten), mean((x - mean(ten)) ** 2 for x in ten)


def worked_out(line):
    """The value of a printed calculation."""
    line = re.sub("[⁰¹²³⁴-⁹]+", lambda power: f"^{normalize('NFKC', power[0])}", line)
    for pattern, python in (
        (r"(\d+|\([^()]*\))!", r"F(factorial(int(\1)))"),
        (r"√(\d+)", r"isqrt(int(\1))"),
        (r"C\((\d+), (\d+)\)", r"comb(int(\1), int(\2))"),
        (r"(\d+/\d+)", r"(\1)"),
        (r"(\d+)", r"F(\1)"),
    ):
        line = re.sub(pattern, python, line)
    signs = {"×": "*", "÷": "/", "−": "-", "^": "**", "%": "/100", "=": "==", "≠": "!=", "≤": "<="}
    return eval(
        line.translate(str.maketrans(signs)), {"F": F, "comb": comb, "factorial": factorial, "isqrt": isqrt}
    )


def problems(topic, lang="en", students=12):
    test = MixedTest([topic], len(TOPICS[topic]), "7B", lang)
    assert {kind for _, kind in test.kinds} == set(TOPICS[topic])
    return [problem for place in range(1, students + 1) for problem in test.sheet(place)]


@pytest.mark.parametrize("topic", TOPICS)
def test_every_answer_and_every_calculation_is_right(topic):
    for problem in problems(topic):
        version = problem.version
        if not problem.kind.lesson:  # those are checked with their worksheets
            table = {"table": version.table} if version.table else {}
            assert version.answers == globals()[problem.kind.name](**version.facts, **table), version.facts
        for part, line in version.sums.items():
            answer = version.answers[part - 1]
            expected = (
                True if isinstance(answer, bool) else F(answer, 100 if part in version.in_percent else 1)
            )
            assert worked_out(line) == expected, line


@pytest.mark.parametrize("topic", TOPICS)
def test_every_story_is_whole_and_has_the_same_numbers_in_both_languages(topic):
    english, portuguese = problems(topic, "en", 3), problems(topic, "pt-BR", 3)
    assert len({(each.kind, each.story_number) for each in english}) == sum(
        kind.stories for kind in TOPICS[topic]
    )
    for one, other in zip(english, portuguese, strict=True):
        assert one.version.answers == other.version.answers
        assert len(one.wording()) == len(other.wording()) == 1 + len(one.kind.parts)
        for problem in one, other:
            told = " ".join(problem.wording())
            assert not re.search(r"picture|figura\b|problem \d|questão \d", told)
            assert problem.kind.lesson or all(
                fact in told for fact in problem.version.fields(problem.lang).values()
            )
            assert all(problem.working(part) for part in problem.kind.parts)
        working = " ".join(line for part in other.kind.parts for line in other.working(part))
        assert not re.search(r"\b(the|of|is|black|hit|king|ace|hearts)\b", working), working


def pages(path):
    return re.findall(r"<section.*?</section>", path.read_text(encoding="utf-8"))


def words(html):
    return unescape(re.sub(r"<[^>]+>", "", html))


def test_each_student_has_her_own_pages_and_her_own_row_of_the_key():
    names = ["Ana", "<b>Bruno</b>", "Ana"]
    printed = tw.worksheets([1, 4, 7], names, seed="secret")
    test, sheets, (answers, working) = (
        MixedTest(["1", "4", "7"], 6, "secret", "en"),
        pages(printed.path),
        pages(printed.key_path),
    )
    assert (
        len(sheets) == 6
        and "secret" not in "".join(sheets)
        and "<b>Bruno" not in "".join([*sheets, answers, working])
    )
    rows, blocks = answers.split("<tr>")[1:], working.split("<h2>")[1:]
    for place, (name, row, block) in enumerate(zip(names, rows, blocks, strict=True), 1):
        own = [words(page) for page in sheets[2 * place - 2 : 2 * place]]
        assert all(f"Name: {name}" in page and f"{test.mark}-{place}," in page for page in own)
        assert words(row).startswith(f"{test.mark}-{place} {name}")
        for number, problem in enumerate(test.sheet(place), 1):
            assert all(line in "".join(own) for line in problem.wording())
            for label, part in problem.labels(number).items():
                answer = problem.answer(part)
                assert f"{label} {answer.split()[0]}" in words(row)
                assert f"{label}. {answer}{' '.join(problem.working(part))}" in words(block)


def test_a_seed_fixes_a_test_and_a_newcomer_changes_no_sheet():
    small, large, other = (
        tw.worksheets([7, "binomial"], size, seed=seed) for size, seed in ((2, 1), (3, 1), (2, 2))
    )
    assert pages(small.path) == pages(large.path)[:4] != pages(other.path)
    assert tw.worksheets([7, "Distribuição binomial", 7], 2, seed=1) == small


def test_the_length_is_shared_among_the_topics_and_no_two_students_have_the_same_answers():
    test = MixedTest(["7", "binomial", "expectation"], 7, 1, "en")
    assert [topic for topic, _ in test.kinds] == ["7"] * 3 + ["binomial"] * 2 + ["expectation"] * 2
    assert len({tuple(each.version.answers for each in test.sheet(place)) for place in range(1, 41)}) == 40


@pytest.mark.parametrize("lesson", [9, 10])
def test_a_later_lesson_has_a_page_for_each_student(lesson):
    printed = tw.worksheets(lesson, 2)
    assert printed.path.name == f"worksheets-{lesson}.html"
    assert [f"Lesson {lesson}: " in page for page in pages(printed.path)] == [True, True]


def test_her_own_questions_take_no_length_and_no_topics():
    with pytest.raises(tw.TilesError, match="leave it out"):
        tw.worksheets([tw.predict(1)], problems=3)
    with pytest.raises(tw.TilesError, match="only questions"):
        tw.worksheets([tw.predict(1), "venn"])
