import csv
import io
import re
import textwrap
from fractions import Fraction as F

import pytest
from hand_ins_for_marks import code_of
from hypothesis import given
from hypothesis import strategies as st
from places import SAMPLES
from strategies import play_at_random

import tiles_widget as tw
from tiles_widget.classroom.codes import KINDS, ClassCode, encode, find_codes

BELIEF = tw.position({"B": 2, "E": 6}).belief()
QUARTER = BELIEF.p(tw.tile("C") == 3)
SAMPLE = SAMPLES / "codes-v1.txt"


def trials(seed, count=100, question=QUARTER):
    return tw.experiment(question, seed=seed, trials=count)


def code(seed, name="", **more):
    return code_of(trials(seed, **more), name)


fractions = st.fractions(-(10**6), 10**6, max_denominator=10**6)
names = st.text(st.characters(categories=["L", "N", "P", "S"]), max_size=40)


@given(
    st.sampled_from(KINDS),
    st.integers(1, 10**6),
    fractions,
    fractions,
    st.booleans(),
    names,
    st.integers(12, 90),
)
def test_a_code_survives_wrapping_quoting_and_case(kind, count, total, exact, flag, name, width):
    sent = ClassCode(kind, "abcdef", "01234567", count, total, exact, flag, not flag, name)
    wrapped = textwrap.fill(f"“{encode(sent)}” ok?", width, subsequent_indent="> ").lower()
    assert [found.code for found in find_codes(wrapped.replace("\n", "\r\n"))] == [sent]


def test_no_slip_of_one_character_gives_another_result():
    good = code(1, "Ana")
    [(_, _, sent, _)] = find_codes(good)
    for place in range(len(good)):
        for slip in ("", "7", "Z", good[place] * 2):
            found = find_codes(good[:place] + slip + good[place + 1 :])
            assert [one.code for one in found] in ([sent], [None])


def test_thirty_codes_as_they_arrive():
    runs = [trials(seed) for seed in range(30)]
    layouts = [
        "[10:32, 25/12/2026] {name}: {code}",
        "25/12/2026 10:32 - {name}: here is mine {code} bye",
        '"2026/12/25 10:32:11 AM GMT-3","kid@example.org","{name}","{code}"',
        "{name}\t{code}",
        "\n{name}  10:32 AM\n{code}\n",
        "25 Dec 2026;{name};{code};",
        "2026-12-25T10:32:00Z,{code},{name}",
        "7. {name} - {code}",
    ]
    names = [f"Zoë d'Ávila {chr(65 + seat)}x" for seat in range(26)] + ["Ana", "Bia", "Caio", "Duda"]
    lines = [layouts[i % len(layouts)].format(name=names[i], code=code_of(run)) for i, run in enumerate(runs)]
    pool = tw.pool("\n".join(lines))
    assert [(student.name, student.total) for student in pool.students] == [
        (name, run.hits) for name, run in zip(names, runs, strict=True)
    ]
    assert (pool.frequency, pool.exact, pool.problems) == (
        F(sum(run.hits for run in runs), 3000),
        F(1, 4),
        (),
    )


def test_bad_codes_are_named_and_the_rest_count():
    other = code(4, question=BELIEF.p(tw.tile("D") == 3))
    lines = [
        f"Ana: {code(1)}",
        f"Bia: {code(2)[:-9]}",
        f"Caio: {code(3)}",
        f"Duda: {other}",
        f"Eva: {code(1)}",
    ]
    pool = tw.pool(
        [*lines, f"Caio: {code(3, count=500)}", f"Gil: {code(5)[3:]}", code(6).replace("MOX1", "MOX3")]
    )
    assert [(student.name, student.trials) for student in pool.students] == [("Ana", 100), ("Caio", 500)]
    causes = [
        "Bia.*damaged",
        "Caio .line 3.*line 6",
        "Duda.*another question",
        "Eva.*work of Ana",
        "Gil.*damaged",
        "newer",
    ]
    for problem, cause in zip(pool.problems, causes, strict=True):
        assert re.search(cause, problem)
    assert [student.name for student in tw.pool(lines, BELIEF.p(tw.tile("D") == 3)).students] == ["Duda"]


def test_predictions():
    pool = tw.pool(question=tw.predict(QUARTER))
    for guess in ("1/4", "25%", "1/6"):
        prediction = tw.predict(QUARTER, ask_why=False)
        prediction.commit(guess)
        pool.add(code_of(prediction))
    assert [(student.name[-1], student.correct) for student in pool.students] == [
        ("1", True),
        ("2", True),
        ("3", False),
    ]
    assert pool.frequency == F(2, 9)


def test_only_the_first_guess_under_a_name_counts():
    pool = tw.pool()
    for guess in ("1/6", "1/4"):
        prediction = tw.predict(QUARTER, ask_why=False)
        prediction.commit(guess)
        pool.add(code_of(prediction, "Bruno"))
    assert [student.correct for student in pool.students] == [False]
    assert "earlier guess" in pool.problems[0]


def test_the_teacher_chooses_among_questions_and_can_hide_names():
    pool = tw.pool([code(1, "Ana"), code(2, "Bia"), code(3, "Caio", question=BELIEF.p(tw.tile("D") > 3))])
    assert [topic["label"] for topic in pool.scene["topics"]] == [
        "2 experiments, as on line 1",
        "1 experiment, as on line 3",
    ]
    pool._handle({"type": "topic", "index": 1})
    assert ([student.name for student in pool.students], pool.exact) == (["Caio"], F(1, 2))
    assert "Caio" in str(pool.scene["picture"])
    pool.show_names = False
    assert "Caio" not in str(pool.scene["picture"])


@pytest.mark.parametrize(
    ("count", "hits", "expected"), [("yellow", 2, F(59, 60)), ("chip", 1, F(8, 15)), (2, 1, F(11, 30))]
)
def test_a_game_by_hand(example, count, hits, expected):
    # From 0 with six tiles unseen; from 14 with 2 to 6 left; from 16 with 3 to 6 left.
    # Yellow: 2/6 + 2/5 + 1/4. Own chip: 2/6 + 1/5 + 0. The number 2: 1/6 + 1/5 + 0.
    for action in ("E", "take", "B", "C"):
        example.act(action)
    [student] = tw.pool(code_of(example, "Ana", count=count)).students
    assert (student.trials, student.total, student.exact * 3) == (3, hits, expected)


def test_a_folder_of_saved_games(tmp_path):
    for name, seed, rules in [
        ("Ana", 1, None),
        ("Bia", 2, None),
        ("Copy", 1, None),
        ("Odd", 3, tw.Rules(board="corners")),
    ]:
        play_at_random(tw.Game(rules=rules, seed=seed), 30).save(tmp_path / f"{name}.json")
    (tmp_path / "Broken.json").write_text("{")
    pool = tw.pool(str(tmp_path))
    assert [student.name for student in pool.students] == ["Ana", "Bia"]
    assert [problem.split()[0] for problem in pool.problems] == ["Broken", "Copy", "Odd"]


@pytest.mark.parametrize(("lang", "delimiter", "quarter"), [("en", ",", "0.25"), ("pt-BR", ";", "0,25")])
def test_csv_for_excel(tmp_path, lang, delimiter, quarter):
    pool = tw.pool(
        [code(1, 'João; "Jo", Jr', count=2000), code(2, "=1+1"), code(3, "@cmd"), code(4, "007")], lang=lang
    )
    pool.to_csv(tmp_path / "class.csv")
    content = (tmp_path / "class.csv").read_bytes()
    assert content.startswith(b"\xef\xbb\xbf")
    _, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")), delimiter=delimiter)
    assert [row[0] for row in rows] == ['João; "Jo", Jr', "'=1+1", "'@cmd", "'007"]
    assert (rows[0][1], rows[0][-1]) == ("2000", quarter)
    assert F(rows[0][3].replace(",", ".")) == pool.students[0].frequency


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_sample_of_version_1_from_a_file(tmp_path, encoding):
    (tmp_path / "form.csv").write_text(SAMPLE.read_text(encoding="utf-8"), encoding=encoding)
    students = tw.pool(tmp_path / "form.csv", QUARTER).students
    assert [(student.name, student.trials, student.exact) for student in students] == [
        ("João", 100, F(1, 4)),
        ("Zoë", 1000, F(1, 4)),
    ]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("no-such-folder", "not a file or a folder"),
        ("x\n" * 200_000, "too long"),
        ("MOX1-\n" * 301, "At most 300"),
    ],
    ids=["missing", "long", "many"],
)
def test_refusals(source, message):
    with pytest.raises(ValueError, match=message):
        tw.pool(source)
