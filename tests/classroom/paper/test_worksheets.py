"""The keys are checked against brute force that uses nothing from the package."""

import re
from fractions import Fraction as F
from html import unescape
from itertools import combinations, count, permutations, product
from math import isqrt
from pathlib import Path

import pandas as pd
import pytest

import tiles_widget as tw
from tiles_widget.classroom.paper.problems import versions
from tiles_widget.classroom.paper.worksheets import MAX_STUDENTS
from tiles_widget.drawing import printing


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def mean(values):
    values = list(values)
    return F(sum(values), len(values))


def deals(tiles, seen=None):
    every = (dict(zip("ABCDEFGH", order, strict=False)) for order in set(permutations(tiles)))
    return [deal for deal in every if (seen or {}).items() <= deal.items()]


def is_it_a_die(tiles, seen, limit, wanted, trials, rolls, hits):
    big, unseen = mean(n > limit for n in tiles), set(tiles) - set(seen.values())
    evens = (mean(n % 2 == 0 for n in numbers) for numbers in (unseen, tiles))
    return big, trials * big, F(hits, rolls), mean(n == wanted for n in unseen), *evens


def under_the_cap(tiles, seen, first, second, limit, wanted, total):
    pairs = [(deal[first], deal[second]) for deal in deals(tiles, seen)]
    return (
        len(deals(tiles)),
        len(pairs),
        mean(a % 2 for a, _ in pairs),
        mean(a == wanted for a, _ in pairs if a >= limit),
        mean(a >= limit for a, b in pairs if b >= limit),
        mean(a + b > total for a, b in pairs),
    )


def three_yellows(yellow, first):
    rolls = list(product(range(1, 7), repeat=3))
    runs = [(a, b, c) for a, b, c in rolls if a != b != c]
    return (
        mean(a in yellow for a, _, _ in runs),
        mean(a + b in yellow for a, b, _ in runs if a == first),
        mean(a == first and a + b in yellow for a, b, _ in runs),
        mean({a, a + b} <= set(yellow) for a, b, _ in runs),
        mean({a, a + b} <= set(yellow) for a, b, _ in rolls),
        mean(a == first and {a, a + b, a + b + c} <= set(yellow) for a, b, c in runs),
    )


def shell_game(tiles, seen, picked, opened, other, right, games, capped):
    every = deals(tiles, seen)
    possible = [deal for deal in every if deal[opened] == 1]
    hosted = [(deal, F(1, sum(n == 1 for slot, n in deal.items() if slot != picked))) for deal in possible]
    heard = [(deal, F(right if deal[other] == 6 else 100 - right, 100)) for deal in every]

    def prize_in(slot, weighed):
        return sum(weight for deal, weight in weighed if deal[slot] == 6) / sum(w for _, w in weighed)

    return (
        mean(deal[other] == 6 for deal in possible),
        prize_in(picked, hosted),
        prize_in(other, hosted),
        games * mean(weight for _, weight in heard),
        prize_in(other, heard),
        mean(0 not in pair for pair in combinations(range(capped), 2)),
    )


def fast_or_big(digits, first, limit, walked):
    numbers = [int("".join(map(str, order))) for order in permutations(digits)]
    return (
        max(numbers),
        mean(n > limit for n in numbers),
        mean(n % 10 for n in numbers),
        mean(numbers),
        mean(n for n in numbers if n % 10 == first),
        mean(n for n in range(1, 7) if n not in walked),
    )


def fairer_game(games, won, played, least, tiles, gain, loss):
    share, even = F(100 * won, games), [(a + b) % 2 == 0 for a, b in combinations(tiles, 2)]
    low, high = share - F(100, isqrt(games)), share + F(100, isqrt(games))
    assert 40 <= low < high <= 85, "it must fit on the printed line"
    streak = mean(sum(wins) >= least for wins in product((0, 1), repeat=played))
    return share, low, not low <= 50 <= high, streak, mean(even), mean(gain if e else -loss for e in even)


def tiles_to_bags(black, white, other_black, other_white, drawn):
    marbles, other = "b" * black + "w" * white, "b" * other_black + "w" * other_white
    pairs = list(permutations(marbles, 2))
    return (
        mean(b == "b" for a, b in pairs if a == "b"),
        mean(a == b == "b" for a, b in pairs),
        mean(a == b == "b" for a, b in product(marbles, repeat=2)),
        mean(a != b for a, b in pairs),
        mean("w" in hand for hand in combinations(marbles, drawn)),
        mean(taken == "b" for moved in marbles for taken in other + moved),
    )


def remembering_or_lucky(good, tries, hits, many, guessing, remembering, found, sample, narrower):
    caps = [cap < good for cap in range(5)]
    p_value = mean(sum(lifts) >= hits for lifts in product(caps, repeat=tries))
    small = ["lucky"] * (guessing // 20) + ["remembered"] * (remembering * found // 100)
    return (
        many * mean(caps),
        p_value,
        p_value <= F(1, 20),
        small.count("lucky"),
        mean(student == "lucky" for student in small),
        next(n for n in count(1) if isqrt(n // sample) == narrower),
    )


ORACLES = {
    1: is_it_a_die,
    2: under_the_cap,
    3: three_yellows,
    4: shell_game,
    5: fast_or_big,
    6: fairer_game,
    7: tiles_to_bags,
    8: remembering_or_lucky,
}


@pytest.mark.slow
@pytest.mark.parametrize("lesson", ORACLES)
def test_the_largest_class_gets_different_sheets_with_right_answers(lesson):
    sheets = versions(lesson, MAX_STUDENTS, "7B")
    assert len({sheet.answers for sheet in sheets}) == MAX_STUDENTS
    for sheet in sheets:
        assert sheet.answers == ORACLES[lesson](**sheet.facts), sheet.facts


def pages(path):
    return re.findall(r"<section.*?</section>", path.read_text(encoding="utf-8"))


def words(html):
    return unescape(re.sub(r"<[^>]+>", " ", html))


@pytest.mark.parametrize("lesson", ORACLES)
def test_each_row_of_the_key_answers_its_own_sheet(lesson):
    names = ["Ana", "Bruno", "Ana"]
    printed = tw.worksheets(lesson, names, seed=5)
    rows = re.findall(r"<tr><th>(<span.*?)</th>(<td>.*?)</tr>", pages(printed.key_path)[0])
    for name, page, (who, cells), sheet in zip(
        names, pages(printed.path), rows, versions(lesson, 3, 5), strict=True
    ):
        assert who.endswith(name) and f"Sheet {words(who).split()[0]}<" in page and f"Name: {name}<" in page
        assert page.count("<li>") == len(sheet.answers)
        for fact in sheet.facts.values():
            assert not isinstance(fact, int) or f"{fact:,}" in words(page)
        firsts = [cell.split()[0].replace(",", "") for cell in re.findall(r"<td>(.*?)</td>", cells)]
        expected = [("No", "Yes")[a] if isinstance(a, bool) else str(F(a)) for a in sheet.answers]
        if lesson == 6:  # its first two questions ask for a percentage
            expected[:2] = [f"{share}%" for share in expected[:2]]
        assert firsts == expected


def test_a_seed_fixes_the_sheets_and_only_the_key_tells_it():
    small, large = (tw.worksheets(1, size, seed="secret") for size in (2, 3))
    assert pages(small.path) == pages(large.path)[:2] != pages(tw.worksheets(1, 2, seed="other").path)
    assert "secret" in small.key_path.read_text(encoding="utf-8")
    assert "secret" not in small.path.read_text(encoding="utf-8") + repr(small)


def test_portuguese_has_its_own_words_numbers_and_file_names():
    printed = tw.worksheets(5, 4, seed=1, lang="pt-BR")
    assert (printed.path.name, printed.key_path.name) == ("exercicios-5.html", "exercicios-5-gabarito.html")
    assert "Aula 5" in pages(printed.path)[0] and "gabarito" in repr(printed)
    assert re.search(r"= \d\.\d{3},\d", pages(printed.key_path)[0])


def test_names_stay_text():
    name = '<img src="x">{title}&amp;'
    printed = tw.worksheets(2, [name], path="<b>#1")
    for path in (printed.path, printed.key_path):
        assert "<img" not in path.read_text(encoding="utf-8") and name in words(pages(path)[0])
    assert 'href="%3Cb%3E%231.html">&lt;b&gt;#1.html<' in printed._repr_html_()


def test_nothing_is_replaced_and_a_sheet_keeps_its_key():
    Path("quiz-key.html").write_text("mine")
    first = tw.worksheets(1, 2, seed=1, path="quiz.html")
    assert (first.path.name, first.key_path.name) == ("quiz (2).html", "quiz (2)-key.html")
    assert tw.worksheets(1, 2, seed=1, path="quiz.html") == first
    assert tw.worksheets(1, 2, seed=2, path="quiz.html").path.name == "quiz (3).html"
    assert Path("quiz-key.html").read_text() == "mine" and len(list(Path().iterdir())) == 5


def test_a_folder_gets_the_usual_name_and_a_missing_one_is_named(tmp_path):
    assert tw.print_board(path=tmp_path).path == tmp_path / "board.html"
    with pytest.raises(FileNotFoundError, match="nowhere"):
        tw.print_board(path="nowhere/board.html")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"lesson": 11}, "lesson"),
        ({"students": 0}, "students"),
        ({"students": MAX_STUDENTS + 1}, "100"),
        ({"students": "7B.csv"}, "7B.csv"),
        ({"students": []}, "name"),
        ({"students": ["Ana", 3]}, "name"),
        ({"students": [f"Student {n}" for n in range(MAX_STUDENTS + 1)]}, "101 students"),
        ({"lesson": []}, "lesson"),
        ({"lesson": [720]}, "720"),
        ({"lesson": "one"}, "from 1 to 10.*'venn'.*tw.predict"),
        ({"lesson": [1, True]}, "True"),
        ({"lesson": [1, 2, 3], "problems": 2}, "at least 3 problems"),
        ({"problems": 25}, "24"),
        ({"seed": 1.5}, "seed"),
        ({"path": 3}, "file name"),
        ({"lang": "fr"}, "lang"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(arguments, cause):
    with pytest.raises(tw.TilesError, match=cause):
        tw.worksheets(**{"lesson": 1, "students": 2} | arguments)
    assert not list(Path().iterdir())


NAMES = ["Ana Lima", "Maria Eduarda de Albuquerque Cavalcanti e Silva"]


@pytest.mark.parametrize(
    "students",
    [
        pd.DataFrame({"Name": NAMES}),
        pd.Series(NAMES),
        [*NAMES, ""],
        "\n".join(NAMES) + "\n\n",
        "7B.csv",
        Path("7B.csv"),
    ],
    ids=["table", "column", "blank last line", "pasted", "file name", "path"],
)
def test_every_student_of_a_class_list_gets_a_sheet(students):
    Path("7B.csv").write_text("Number,Name\n" + "".join(f"{n},{name}\n" for n, name in enumerate(NAMES)))
    sheets = pages(tw.worksheets(1, students).path)
    assert [re.search("Name: ([^<]*)", sheet)[1] for sheet in sheets] == NAMES


def test_a_path_that_ends_in_a_slash_is_a_folder():
    assert tw.worksheets(1, 1, path="term/new/").path == Path("term/new/worksheets-1.html")
    assert tw.print_board(path="boards/").path.is_file()
    assert sorted(path.name for path in Path().iterdir()) == ["boards", "term"]


@pytest.mark.parametrize("path", [None, "term/new/"])
def test_a_failed_write_leaves_nothing(monkeypatch, path):
    def fill_the_disk_after_the_key(file, content):
        if "key" not in file.name:
            raise OSError(28, "No space left on device")
        file.write_bytes(content)

    monkeypatch.setattr(printing, "write_whole", fill_the_disk_after_the_key)
    with pytest.raises(OSError, match="No space"):
        tw.worksheets(1, 2, path=path)
    assert not list(Path().iterdir())


def own_quiz(number=30, choice="yes", working="Six, then five."):
    return [
        tw.predict(
            number, "How many <b>pairs</b>?", feedback={36: "Used twice."}, working=working, hint="Hm"
        ),
        tw.predict(choice, r"Is it $\frac{1}{2}$?", choices=["yes", "no"]),
        tw.predict(tw.position(seen={"B": 2}).belief().p(tw.tile("C") == 3), within=0.05),
    ]


def test_a_quiz_prints_with_its_choices_mathematics_and_key():
    printed = tw.worksheets(own_quiz(), ["Ana", "Bruno"])
    (ana, bruno), [key] = pages(printed.path), pages(printed.key_path)
    assert ana.replace("Ana", "Bruno") == bruno and ana.count("<li>") == 3
    assert "<mfrac>" in ana and "<b>pairs" not in ana + key
    for asked in (
        "How many <b>pairs</b>?",
        "(A) yes",
        "(B) no",
        "B = 2",
        "up to 0.05",
        "Why do you think so?",
    ):
        assert asked in words(ana)
    for told in (" 30 ", "Six, then five.", "Used twice.", "(A) yes", "1/5 = 0.2 = 20%"):
        assert told in words(key)
    assert "(B) no" not in key


def test_a_quiz_sheet_does_not_depend_on_the_answers():
    one, other = tw.worksheets(own_quiz(), 1), tw.worksheets(own_quiz(24, "no", "Other."), 1)
    assert pages(one.path) == pages(other.path) and "Hm" not in pages(one.path)[0]
    assert pages(one.key_path) != pages(other.key_path)


def test_one_prediction_prints_in_its_own_language():
    printed = tw.worksheets(tw.predict(-1.96, "Qual é o z?", lang="pt-BR"), 1)
    assert printed.key_path.name == "questionario-gabarito.html" and "-1,96" in pages(printed.key_path)[0]
