"""Questions that carry a picture, and diagrams with blanks to fill in."""

import json
from itertools import pairwise

import pytest
from hand_ins_for_marks import journal
from numpy.linalg import matrix_rank
from places import SAMPLES
from viewing import svg_of, tell, text_in

import tiles_widget as tw
from tiles_widget.classroom.journals.journal_code import encode
from tiles_widget.classroom.quizzes import kept_quiz
from tiles_widget.drawing.colours import colour_named
from tiles_widget.drawing.results.two_way import TableWithBlanks
from tiles_widget.drawing.svg import ACCENT
from tiles_widget.support.errors import TilesError

RIGHT = "5/12; 6/11; 5/11; 7/11; 4/11"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def marbles(red=7, blue=5):
    first, second = tw.bag({"red": red, "blue": blue}).draw(2)
    return tw.tree(first == second)


def values_of(asking):
    return [str(blank.answer.value) for blank in asking.quiz.blanks]


def test_a_tree_keeps_its_first_branch_and_says_what_is_in_the_bag():
    asking = tw.predict(marbles(), "Complete the tree.")
    assert values_of(asking) == RIGHT.split("; ")
    assert "7/12" in text_in(asking.scene["picture"]) and "7 red" in text_in(asking.scene["picture"])
    told = tw.predict(marbles(), "Two of 7 red and 5 blue marbles are taken.")
    assert "replacement" not in text_in(told.scene["picture"])


def test_nothing_that_is_sent_depends_on_a_hidden_figure():
    def sent(tree):
        asking = tw.predict(tree, "There are 12.", blanks="all", hold=True)
        before = json.dumps([asking.scene, asking.activity.still("en")])
        asking.commit(f"7/12; {RIGHT}")
        return before, json.dumps([asking.scene, asking.verdict.scene, asking.activity.still("en")])

    assert sent(marbles(7, 5)) == sent(marbles(700, 3))


def test_each_blank_is_marked_and_the_right_ones_stay():
    asking = tw.predict(marbles(), tries=2)
    assert tell(asking, type="commit", guess="5/12; 6/11", reason="") == "Fill in (c) too."
    assert tell(asking, type="commit", guess="5/12; 6; 1; 1; 1", reason="").startswith(
        "In (b): A probability"
    )
    asking.commit("(a) 1-7/12; (b) 7/12; (c) 45%; (d) 7/11; (e) 0.4")
    assert [each["correct"] for each in asking.scene["blanks"]] == [True, False, True, True, False]
    assert asking.scene["blanks"][0]["typed"] == "1-7/12"
    assert "(a) 1-7/12 = 5/12 ✓ (b) 7/12 ✗" in text_in(asking.scene["retry"]["lines"])
    assert "6/11" not in json.dumps(asking.scene) and "4/11" not in json.dumps(asking.scene)
    assert "already" in tell(asking, type="commit", guess="5/12; 7/12; 0.45; 7/11; 2/5", reason="")
    asking.commit(RIGHT)
    assert asking.correct and "4/11" in text_in(asking.scene["result"]["why"])


def test_blanks_are_chosen_by_name_and_make_another_question():
    chosen = tw.predict(marbles(), blanks=[("blue", "Blue"), "red,blue", "red"])
    assert values_of(chosen) == ["7/12", "5/11", "4/11"]
    assert chosen.answer_id != tw.predict(marbles()).answer_id
    assert tw.predict(marbles()).question_id == tw.predict(marbles(), lang="pt-BR").question_id


def test_a_large_tree_has_few_blanks():
    tosses = tw.bag({"win": 0.3, "lose": 0.7}).draw(3)
    assert values_of(tw.predict(tw.tree(tosses.count("win") == 2))) == ["7/10"] * 7


@pytest.mark.parametrize(
    ("answer", "options", "cause"),
    [
        (marbles, {"blanks": ["green"]}, '"red, blue"'),
        (marbles, {"blanks": 3}, "no figure called"),
        (marbles, {"blanks": []}, "blanks"),
        (marbles, {"choices": [1, 2]}, "Leave out"),
        (lambda: tw.table(*tw.bag(["Total", "b"]).draw(2)), {}, "label of its own"),
        (lambda: 1, {"blanks": "all"}, "is for a tree"),
        (lambda: 1, {"picture": "tree.png"}, "can be drawn"),
        (lambda: 1, {"picture": tw.p(tw.die(6).draw() > 4)}, "answer written on it"),
    ],
)
def test_what_cannot_be_asked_is_refused(answer, options, cause):
    with pytest.raises(TilesError, match=cause):
        tw.predict(answer(), **options)


def test_a_tree_as_a_picture_has_no_answer_and_changes_no_id():
    tree = marbles()
    asking = tw.predict(tree.answer, "Are they alike?", picture=tree)
    sent = json.dumps([asking.scene, asking.activity.still("en")], ensure_ascii=False)
    assert "4/11" in sent and not any(each in sent for each in ("31/66", "7/22", "✓", "×", ACCENT))
    assert asking.quiz.identity == tw.predict(tree.answer, "Are they alike?").quiz.identity


@pytest.mark.parametrize(
    "thing",
    [
        marbles,
        lambda: tw.table(*tw.die(4).draw(2)),
        lambda: tw.distribution(tw.die(6).draw(2).total),
        lambda: tw.position({"B": 2}),
        lambda: tw.Board(jumps={4: 12}),
        tw.Rules,
        lambda: tw.bag({"red": 4, "blue": 3}),
        lambda: tw.bag({"win": 0.3, "lose": 0.7}),
        lambda: tw.die(6),
        tw.deck,
        lambda: tw.die(365),
        lambda: tw.bag({"bus": {"late": 9, "on time": 21}, "walk": {"late": 2, "on time": 18}}),
        lambda: tw.venn(*tw.events({"A": 0.6, "B": 0.5, "A or B": 0.85})),
    ],
)
def test_a_picture_is_kept_in_a_record_and_printed(thing):
    asking = tw.predict("1/5", "How likely?", picture=thing())
    kept = kept_quiz.from_document(json.loads(json.dumps(kept_quiz.to_document(asking.quiz))))
    assert kept.picture.live == json.loads(json.dumps(asking.scene["picture"]))
    sheet = tw.worksheets([asking], 1).path.read_text("utf-8")
    assert "<svg" in sheet and "1/5" not in sheet


def test_a_record_cannot_bring_in_a_script():
    document = kept_quiz.to_document(tw.predict(marbles()).quiz)
    with pytest.raises(ValueError, match="plain drawing"):
        kept_quiz.from_document(document | {"picture": ["div", {}, [["ellipse", {"onload": "x"}, []]]]})


def test_on_paper_the_answers_are_only_in_the_key():
    printed = tw.worksheets([tw.predict(marbles(), "Complete the tree.")], ["Ana"])
    sheet, key = printed.path.read_text("utf-8"), printed.key_path.read_text("utf-8")
    assert sheet.count('<p class="blank">(') == 5
    assert not any(each in sheet for each in RIGHT.split("; "))
    assert "(a) 5/12; (b) 6/11; (c) 5/11; (d) 7/11; (e) 4/11" in key.replace("\N{NO-BREAK SPACE}", " ")


def test_a_stored_key_marks_the_blanks():
    stored = json.loads((SAMPLES / "keys-v1-blanks.json").read_bytes())
    [row] = stored["keys"]
    quiz = kept_quiz.Key(json.dumps(row["quiz"]), "en", 1).quiz()
    assert quiz.mark(RIGHT, "en").correct and not quiz.mark(RIGHT.replace("4/", "3/"), "en").correct
    assert row["id"] == tw.predict(marbles(), "Complete the tree.").answer_id


def test_a_branch_has_the_colour_that_it_names():
    picture = svg_of(marbles())
    shapes = [each for each in picture.iter() if each.tag.endswith(("rect", "text"))]
    boxes = {(words.text, box.get("fill")) for box, words in pairwise(shapes)}
    assert {each for each in boxes if each[0] in ("red", "blue")} == {
        (name, colour_named(name)[0]) for name in ("red", "blue")
    }
    lines = [each for each in picture.iter() if each.get("stroke-width") == "3"]
    assert len(lines) == 4 and all(each.get("stroke") != ACCENT for each in lines)


def pupils(rows):
    pupil = tw.bag(rows).draw()
    return tw.table(pupil.row, pupil.column)


def test_a_table_of_counts_keeps_enough_to_be_completed():
    table = pupils({"bus": {"late": 9, "on time": 21}, "walk": {"late": 2, "on time": 1800}})
    asking = tw.predict(table, "Complete the table.")
    assert values_of(asking) == ["21", "2", "1802", "1821"]
    assert (
        text_in(asking.scene["picture"])
        == "late on time Total bus 9 (a) 30 walk (b) 1,800 (c) Total 11 (d) 1,832"
    )
    asking.commit("30-9; 2; 1,802; 1821")
    assert asking.correct
    assert values_of(tw.predict(table, blanks=["bus, total", ("Total", "Total")])) == ["30", "1832"]


@pytest.mark.parametrize(("rows", "columns"), [(1, 2), (2, 2), (2, 3), (3, 3), (4, 6)])
def test_the_usual_blanks_of_a_table_have_one_solution(rows, columns):
    counts = {f"r{r}": {f"c{c}": 1 + r + 7 * c for c in range(columns)} for r in range(rows)}
    blanks = TableWithBlanks(pupils(counts), {}).usual_blanks()
    # Each row and each column gives an equation in its blanks, where a total counts negatively.
    equations = [
        [(name[side] == line) * (-1 if name[1 - side] == "Total" else 1) for name in blanks]
        for side in (0, 1)
        for line in {name[side] for name in blanks}
    ]
    assert matrix_rank(equations) == len(blanks) == min(rows + columns, 8)


def test_a_table_of_chances_does_not_show_which_blank_is_zero():
    first, second = tw.bag(["a", "b"]).draw(2)
    asking = tw.predict(tw.table(first, second), "There are 2.", blanks=["a, a", "a, b"])
    assert values_of(asking) == ["0", "1/2"]
    assert json.dumps(asking.scene).count('{"class": "tw-blank"}') == 2


def test_a_venn_diagram_is_filled_in_from_the_middle():
    clubs = tw.venn(*tw.events({"French": 18, "Art": 12, "French and Art": 5}, total=30))
    asking = tw.predict(clubs, "Complete the Venn diagram.")
    assert values_of(asking) == ["5", "13", "7", "5"]
    assert "18" in text_in(asking.scene["picture"]) and "13" not in text_in(asking.scene["picture"])
    assert ": 13" not in json.dumps(asking.scene["picture"]).replace('": ', "")
    assert values_of(tw.predict(clubs, blanks=["Art", "neither"])) == ["7", "5"]
    chances = tw.predict(tw.venn(*tw.events({"A": 0.6, "B": 0.5, "A or B": 0.85})))
    chances.commit("0.6+0.5-0.85; 35%; 1/4; 0,15")
    assert chances.correct


def test_a_question_from_a_stored_record_keeps_its_diagram():
    quiz = kept_quiz.from_document(json.loads((SAMPLES / "record-quiz-with-blanks.json").read_bytes()))
    assert "(a)" in text_in(quiz.picture.live) and "7" in text_in(quiz.explanation("pt-BR"))
    assert quiz.mark("12-5", "en").correct and not quiz.mark("12", "en").correct


def test_blanks_and_a_long_calculation_are_handed_in_by_code_and_come_back():
    tree, birthday = tw.predict(marbles(), tries=2), tw.predict("0.5005", "How likely?", ask_why=False)
    tree.commit(RIGHT.replace("4/11", "4/12"))
    birthday.commit("1-(364/365)^253")
    pieces = [each.activity.piece(each.answer_id, "en") for each in (tree, birthday)]
    code = encode(journal("Ana", *pieces))
    for asking in tree, birthday:
        pool = tw.pool(code, asking)
        assert [each.correct for each in pool.students] == [False]
    again = tw.predict(marbles(), tries=2).activity
    again.restore(pieces[0])
    assert [each["correct"] for each in again.scene("en")["blanks"]] == [True] * 4 + [False]
