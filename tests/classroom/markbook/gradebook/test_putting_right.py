"""What goes wrong in a term, and how the gradebook stands once the teacher has put it right."""

import time

import pytest
from hand_ins_for_marks import answer, journal
from phones import HOST, Phone
from viewing import tell

import tiles_widget as tw
from tiles_widget.classroom.journals import journal_code
from tiles_widget.hosting.session import session

ROSTER = ["Ana", "Bruno", "Carla"]
RIGHT, WRONG = "1/4", "3/4"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def code(name, *guesses, lesson=1, minute=0):
    pieces = (
        answer(f"{lesson}-{number}", guess, wording=f"{number}. How likely?", minute=minute + ord(name[0]))
        for number, guess in enumerate(guesses, 1)
    )
    return journal_code.encode(journal(name, *pieces, title=f"Lesson {lesson}"))


def gradebook(*codes, roster=ROSTER):
    marks = tw.marks(list(codes) or None, roster, name="9C")
    marks.show_names = True
    return marks


def totals(marks):
    return {name: list(row.values()) for name, row in marks.totals().to_dict("index").items()}


def do(widget, **message):
    assert tell(widget, **message) is None


def decide(marks, kind, student, to, question="", lesson="Lesson 1"):
    do(marks, type=kind, lesson=lesson, student=student, question=question, to=to)


def comments(marks):
    return {name: text for name, text in marks.activity.lesson("en").comments.items() if name}


def test_a_mark_and_a_comment_follow_the_work_that_they_were_given_on():
    marks = gradebook(code("Ana", RIGHT, WRONG))
    decide(marks, "mark", "Ana", "right", "1-2")
    decide(marks, "comment", "Ana", "Well argued.")
    decide(marks, "move", "Ana", "Carla")
    do(marks, type="add", text=code("Ana", WRONG, WRONG, minute=5))
    assert totals(marks) == {"Ana": [0], "Bruno": [None], "Carla": [2]}
    assert comments(marks) == {"Carla": "Well argued."}
    assert marks.problems == ()

    decide(marks, "mark", "Ana", "right", "1-1")
    decide(marks, "mark", "Carla", "", "1-2")
    assert totals(marks) == {"Ana": [1], "Bruno": [None], "Carla": [1]}


def test_a_mark_is_not_given_to_an_answer_that_is_moved_over_its_own():
    marks = gradebook(code("Ana", WRONG), code("Bruno", "1/6"))
    decide(marks, "mark", "Ana", "right", "1-1")
    decide(marks, "move", "Bruno", "Ana")
    assert totals(marks)["Ana"] == [0]
    marks.lesson = "Lesson 1"
    assert "had work here already" in marks.scene["moves"][0]["text"]
    do(marks, type="undo", move=marks.scene["moves"][0]["id"])
    assert totals(marks)["Ana"] == [1]


def test_nothing_is_asked_about_work_that_was_removed_or_names_that_were_matched():
    marks = gradebook(code("Zeca", RIGHT), code("Ana", RIGHT), code("Ana", WRONG, minute=5))
    assert len(marks.problems) == 3 and len(marks.scene["strays"]) == 2
    decide(marks, "comment", "Zeca", "Which class are you in?")
    decide(marks, "move", "Zeca", "")
    marks.match("Ana (2)", "Bruno")
    assert (marks.problems, marks.scene["strays"], comments(marks)) == ((), [], {})
    assert totals(marks) == {"Ana": [1], "Bruno": [0], "Carla": [None]}


def test_another_class_s_paste_is_pointed_out_and_can_be_taken_out_another_day():
    marks = gradebook(code("Ana", RIGHT))
    others = f"{code('Zeca', RIGHT)}\n{code('Yara', WRONG)}"
    do(marks, type="add", text=others)
    assert "Not on its list: 2" in marks.scene["added"]
    do(marks, type="add", text=code("Bruno", WRONG))
    session.end()

    marks = gradebook()
    wrong = marks.scene["additions"][1]
    assert wrong["text"].endswith("2 hand-ins for Lesson 1 (Zeca, Yara)")
    for is_out, names in (True, ROSTER), (False, [*ROSTER, "Yara", "Zeca"]), (True, ROSTER):
        do(marks, type="addition", addition=wrong["id"], isOut=is_out)
        assert list(totals(marks)) == names
    assert marks.problems == ()
    do(marks, type="add", text=others)
    assert len(totals(marks)) == 5 and not any(each["isOut"] for each in marks.scene["additions"])


def test_a_newcomer_has_not_missed_the_lessons_before_her_but_an_absentee_has():
    room = tw.room(ROSTER, host=HOST, port=0, name="9C")
    tw.journal("Lesson 2")
    room.ask(tw.predict(0.25, "1. How likely?"))
    ana = Phone(room.url).join("Ana")
    for phone in ana, Phone(room.url).join("Bruno"):
        phone.answer(RIGHT)
    gradebook(code("Ana", RIGHT), code("Bruno", RIGHT))
    everyone = [*ROSTER, "Hugo"]
    marks = gradebook(*(code(name, RIGHT, lesson=3) for name in everyone), roster=everyone)
    rows = {row["name"]: row for row in marks.scene["rows"]}
    assert [(rows[name]["right"], rows[name]["isBehind"]) for name in ("Carla", "Hugo")] == [
        ("1/3", True),
        ("1/1", False),
    ]
    assert rows["Hugo"]["marks"].count("excused") == 2
    assert "Not handed in: Lesson 1, Lesson 2" in str(marks.scene["detail"])

    room.ask(tw.predict(0.25, "2. One that was left over?"))
    ana.answer(RIGHT)
    do(marks, type="refresh")
    assert [row["right"] for row in marks.scene["rows"]][2:] == ["1/4", "1/1"]

    room.remove("Bruno")
    do(marks, type="refresh")
    assert "Bruno" not in totals(marks) and "Bruno" in str(marks.scene["detail"]["sections"][-1])


def a_lesson(title, name, answers, typed):
    """Its questions are worded in the language of its title."""
    work = tw.journal(title, name=name)
    asks = "How likely?" if title.startswith("Lesson") else "Qual é a chance?"
    for label, right, guess in zip(("1. ", "2. ", ""), answers, typed, strict=True):
        asked = tw.predict(right, label + asks, ask_why=False)
        if guess:
            asked.commit(guess)
    return work.code


def test_a_lesson_that_was_done_in_two_languages_is_one_lesson():
    answers = 0.25, 0.5, 1 / 3
    marks = gradebook(a_lesson("Aula 1", "Carla", answers, ["1/4", "1/5", None]))
    second = list(marks.activity.lesson("en").book.questions)[1]
    decide(marks, "mark", "Carla", "right", second, lesson="Aula 1")
    for name in "Ana", "Bruno":
        do(marks, type="add", text=a_lesson("Lesson 1", name, answers, ["1/4", "1/2", "1/3"]))
    assert list(marks.totals()) == ["Lesson 1"] and marks.problems == ()
    assert [row["right"] for row in marks.scene["rows"]] == ["3/3", "3/3", "2/3"]

    room = tw.room(host=HOST, port=0, name="9C")
    tw.journal("Aula 1")
    room.ask(tw.predict(1 / 3, "Qual é a chance?"))
    Phone(room.url).join("Carla").answer("1/3")
    assert totals(marks) == {"Ana": [3], "Bruno": [3], "Carla": [3]}


def test_a_lesson_that_is_begun_in_one_language_and_ended_in_the_other_is_one_lesson():
    room = tw.room(host=HOST, port=0, name="9C")
    ana = Phone(room.url).join("Ana")
    for title, wording in ("Aula 2", "1. Qual é a chance?"), ("Lesson 2", "2. How likely?"):
        tw.journal(title)
        room.ask(tw.predict(0.25, wording))
        ana.answer(RIGHT)
    assert totals(room.marks) == {"Ana": [2]}


def test_two_lessons_with_one_number_and_other_answers_stay_two():
    first = a_lesson("Lesson 1", "Ana", (0.25, 0.5, 0.1), ["1/4", "1/2", None])
    second = a_lesson("Aula 1", "Ana", (0.25, 0.75, 0.1), ["1/4", "1/2", None])
    assert sorted(gradebook(first, second).totals().loc["Ana"]) == [1, 2]


@pytest.mark.parametrize("since", ["the answer was shown", "an hour has passed"])
def test_a_pool_asks_which_class_and_hides_the_answer_from_the_next(since, monkeypatch):
    pool = tw.pool(question=tw.predict(0.25, "How likely?"), hidden=True)
    do(pool, type="add", text="Ana: 1/4")
    do(pool, type="add", text="Bruno: 1/3")
    if since == "the answer was shown":
        do(pool, type="exact")
    else:
        later = time.time() + 3600
        monkeypatch.setattr(time, "time", lambda: later)
    do(pool, type="add", text="Zeca: 1/2")
    assert pool.scene["inbox"]["asksWhichClass"] and len(pool.students) == 2
    do(pool, type="earlier", action="another", key="")
    assert [each.name for each in pool.students] == ["Zeca"] and not pool.show_exact

    do(pool, type="right")
    for _press in 1, 2:
        do(pool, type="earlier", action="aside", key="")
    assert (pool.students, pool.show_right, len(pool.scene["inbox"]["aside"])) == ((), False, 2)
