"""Ask, tally, ask again and reveal."""

import json
from fractions import Fraction

import pytest
from phones import HOST, Phone, until
from viewing import order, stage_of, tell, text_in

import tiles_widget as tw
from tiles_widget.classroom.journals.covered_result import CoveredResult
from tiles_widget.classroom.quizzes import kept_quiz
from tiles_widget.hosting.session import session

C, D = tw.tile("C"), tw.tile("D")


def chance(**options):
    return tw.predict(tw.position({"B": 2, "E": 6}).belief().p(C > D, given=D <= 4), **options)


def switching(answer="yes", **options):
    return tw.predict(answer, "Should you switch?", choices=["yes", "no"], **options)


def shown(widget):
    return text_in(stage_of(widget)["content"])


def test_the_count_then_the_tally_then_the_answer(room, join):
    phones = join("Ana", "Bia", "Caio", "Davi", "Eva")
    room.ask(chance())
    for phone, guess in zip(phones, ["1/2", "2/3", "50%", "0.67"], strict=False):
        assert phone.answer(guess) is None
    until(lambda: stage_of(room)["count"] == "4 of 5 answered")
    assert shown(room) == ""
    room.tally()
    assert shown(room) == "1/2 2 (50%) 2/3 2 (50%)"
    room.reveal()
    assert shown(room).startswith("1/2 2 (50%) 2/3 ✓ 2 (50%) The answer is 2/3")
    assert "12/18" in shown(room)
    results = [phone.sees()["result"] for phone in phones]
    assert [result["correct"] for result in results] == [False, True, False, True, None]
    assert "without the extra information" in text_in(results[0]["lines"])


def heard_before_the_reveal(folder, answer, classmate_says):
    room = tw.room(host=HOST, folder=folder)
    ana, bia = Phone(room.url).join("Ana"), Phone(room.url).join("Bia")
    room.ask(switching(answer, working=f"It is {answer}.", hint="Think", tries=2, ask_why=True))
    bia.answer(classmate_says, f"I say {classmate_says}")
    ana.answer("yes")
    room.tally()
    order(room, "open", "reasons")
    order(room, "again")
    ana.sees()
    parts = [json.loads(text)["scene"] for text in ana.heard]
    return [{name: part[name] for name in part.keys() - {"room"}} for part in parts if part]


def test_a_phone_hears_the_same_whatever_the_answer_and_whatever_a_classmate_says():
    assert heard_before_the_reveal("one", "yes", "yes") == heard_before_the_reveal("two", "no", "no")


def test_an_answer_sent_twice_counts_once_and_cannot_be_changed(room, join):
    ana = join("Ana")
    room.ask(switching())
    assert [ana.answer("no"), ana.again().answer("no")] == [None, None]
    assert "already locked" in ana.again().answer("yes")
    room.tally()
    assert shown(room) == "yes 0 (0%) no 1 (100%)"


def test_an_unreadable_answer_or_a_missing_reason_uses_nothing_up(room, join):
    ana = join("Ana")
    room.ask(chance())
    assert "cannot be read" in ana.answer("dunno")
    assert "reason first" in ana.answer("2/3", reason=" ")
    assert ana.answer("2/3") is None


def test_asking_again_shows_both_tallies_and_each_time_is_a_try(room, join):
    ana, bia, caio = join("Ana", "Bia", "Caio")
    asked = switching(tries=2, hint="Count the games")
    room.ask(asked)
    for phone, guess in (ana, "no"), (bia, "yes"), (caio, "no"):
        phone.answer(guess)
    room.tally()
    room.ask(asked)
    assert "Last time you said no" in ana.sees()["note"]
    assert bia.sees()["question"]["note"] == "Hint: Count the games"
    ana.answer("yes")
    bia.answer("yes")
    room.reveal()
    assert shown(room).startswith("Round 1 Round 2 yes ✓ 1 (33%) 2 (100%) no 2 (67%) 0 (0%)")
    assert caio.sees()["result"]["correct"] is False
    marks = room.marks.to_pandas()
    assert marks[["name", "correct", "tries"]].values.tolist() == [
        ["Ana", True, 2],
        ["Bia", True, 1],
        ["Caio", False, 1],
    ]


def test_pressing_twice_or_running_the_cell_again_does_not_ask_again(room, join):
    join("Ana")
    asked = switching()
    tell(asked, type="ask_class")
    order(asked, "tally")
    tell(asked, type="ask_class")
    room.ask(switching())
    assert stage_of(asked)["turn"] == 1
    order(asked, "again")
    order(asked, "tally", turn=1)
    assert stage_of(asked)["buttons"][0]["name"] == "tally"


def test_an_answer_that_was_held_up_is_kept(room, join):
    ana, bia = join("Ana", "Bia")
    first = switching()
    room.ask(first)
    addressed = {"activity": ana.sees()["activity"], "turn": 1}
    room.tally()
    room.ask(chance())
    assert ana.answer("yes", **addressed) is None
    order(first, "reveal")
    assert bia.answer("yes", **addressed) is None
    assert "arrived after" in bia.sees()["note"]
    until(lambda: stage_of(first)["count"] == "1 of 2 answered")
    marks = room.marks.to_pandas().query("question == 'Should you switch?'")
    assert marks[["guess", "correct"]].values.tolist() == [["yes", True], ["yes", False]]


def test_an_answer_that_follows_the_right_one_is_tallied_and_earns_no_mark(room, join):
    ana = join("Ana")
    room.ask(switching())
    room.reveal()
    order(room, "again")
    assert "earns no mark" in ana.sees()["note"] and ana.answer("yes") is None
    room.reveal()
    assert "yes ✓ 0 (0%) 1 (100%)" in shown(room)
    assert list(room.marks.to_pandas().correct) == [False]


def test_a_right_answer_that_is_given_again_keeps_both_reasons(room, join):
    ana = join("Ana")
    room.ask(chance())
    ana.answer("2/3", "I counted")
    room.tally()
    order(room, "again")
    ana.answer("2/3", "as before")
    assert room.marks.to_pandas()[["reason", "tries"]].values.tolist() == [["I counted / as before", 1]]


def test_equal_answers_from_phones_are_one_bar(room, join):
    room.ask(tw.predict(Fraction(1, 3), "What is the chance?"))
    for phone, guess in zip(join("Ana", "Bia", "Caio"), ["1/3", "0.33", "33.3%"], strict=True):
        phone.answer(guess)
    room.tally()
    assert shown(room) == "1/3 3 (100%)"


def test_starting_an_experiment_again_asks_first(room, join):
    room.ask(tw.experiment(C <= 3))
    join("Ana").respond("trials", count=100)
    for name, value in ("again", ""), ("again", ""), ("fold", "restart"), ("restart", ""), ("again", ""):
        order(room, name, value)
        assert "of 100 trials" in shown(room)
    assert "(100)?" in stage_of(room)["count"]
    order(room, "restart")
    assert "of 100 trials" not in shown(room) and stage_of(room)["count"] == "0 of 1 ran trials"


def test_reasons_and_names_show_only_when_chosen_and_stay_text(room, join):
    room.ask(chance())
    join("<b>Ana</b>").answer("1/2", "<img src=x> $x^2$")
    room.reveal()
    assert "<img" not in str(room.scene) and "Ana" not in str(room.scene)
    order(room, "open", "reasons")
    assert "<img src=x> $x^2$" in shown(room) and "Ana" not in str(room.scene)
    order(room, "open", "names")
    assert "<b>Ana</b>" in shown(room)


def test_many_different_answers_are_gathered_at_the_end(room, join):
    room.ask(tw.predict(720, "How many?", ask_why=False))
    for number, guess in enumerate([720, 720, *range(10)]):
        join(f"Student {number}").answer(str(guess))
    room.tally()
    assert shown(room).startswith("720 2 (17%)") and shown(room).endswith("others 4 (33%)")


def test_a_show_of_hands_is_tallied_with_the_phones(room, join):
    ana = join("Ana")
    room.ask(chance())
    ana.answer("2/3")
    order(room, "open", "hands")
    assert "cannot be read" in order(room, "add_hands", "lots", 1)
    for name, answer, count in ("add", "1/2", 1), ("set", "50%", 6), ("add", "1/2", 1), ("add", "2/3", 2):
        assert order(room, f"{name}_hands", answer, count) is None
    assert [row["count"] for row in stage_of(room)["hands"]["rows"]] == [7, 2]
    room.reveal()
    assert shown(room).startswith("50% 7 (70%) 2/3 ✓ 3 (30%)")


def test_every_question_has_the_button_while_a_room_is_open():
    before = switching()
    assert before.scene["room"] is None
    room = tw.room(host=HOST)
    after = tw.experiment(C == 3)
    assert before.scene["room"]["ask"] == after.scene["room"]["ask"] == "Ask the class"
    room.close()
    assert before.scene["room"] is after.scene["room"] is None


def test_a_lesson_goes_from_a_held_question_to_its_trials_to_its_verdict(room, join):
    ana = join("Ana")
    tw.journal("Lesson 2", name="Teacher")
    asked = chance(hold=True)
    trying, verdict = tw.experiment(asked.exact), asked.verdict
    picture = CoveredResult(asked.exact.explain())
    tell(asked, type="ask_class")
    ana.answer("1/2")
    assert trying.scene["cover"]
    order(asked, "tally")
    tell(trying, type="ask_class")
    ana.respond("trials", count=100)
    until(lambda: "of 100 trials" in shown(trying))
    assert "Exact" not in shown(trying) and "2/3" not in "".join(ana.heard)
    assert "class has been shown" in picture.scene["cover"]["words"]
    order(verdict, "reveal")
    assert picture.scene["cover"] is None
    assert "Exact: 2/3" in shown(trying)
    assert ana.sees()["result"]["correct"] is False
    assert room.marks.lesson == "Lesson 2"


def test_an_experiment_can_be_asked_after_a_restart_and_ask_again(room, join):
    def run_all():
        tw.journal("Lesson 2")
        asked = chance(hold=True)
        return asked, tw.experiment(asked.exact), CoveredResult(asked.exact.explain())

    ana, (asked, trying, picture) = join("Ana"), run_all()
    tell(asked, type="ask_class")
    order(asked, "tally")
    tell(trying, type="ask_class")
    ana.respond("trials", count=100)
    session.end()
    asked, trying, picture = run_all()
    tw.room(host=HOST, name="9B")
    order(asked, "again")
    first = stage_of(trying)["buttons"][0]
    assert first["label"] == "Ask the class" and picture.scene["cover"]
    order(trying, first["name"])
    assert ana.again().respond("trials", count=10) is None
    until(lambda: "of 110 trials" in shown(trying))
    assert "Exact" not in shown(trying)


def test_a_question_that_is_not_held_covers_the_experiment_until_its_answer(room):
    tw.journal("Lesson 1")
    asked = chance()
    trying = tw.experiment(asked.exact)
    tell(asked, type="ask_class")
    for name in "tally", "again", "tally":
        order(asked, name)
        assert "class has been shown the answer" in trying.scene["cover"]["words"]
    order(asked, "reveal")
    assert trying.scene["room"]["ask"] == "Ask the class"


def test_the_classs_total_is_the_sum_of_the_phones(room, join):
    phones = join("Ana", "Bia")
    room.ask(tw.experiment(C <= 3))
    for phone, count in zip(phones * 2, (100, 10, 1, 100), strict=True):
        assert phone.respond("trials", count=count) is None
    own = [phone.sees()["experiment"]["result"].split() for phone in phones]
    assert [words[2] for words in own] == ["101", "110"]
    until(lambda: f"{int(own[0][0]) + int(own[1][0])} of 211 trials" in shown(room))
    assert "Exact: 1/2" in shown(room) and phones[0].scene["experiment"]["exact"] == ""
    room.reveal()
    assert "1/2" in phones[0].sees()["experiment"]["exact"]


def test_a_run_of_trials_that_is_sent_again_counts_once(room, join):
    ana = join("Ana")
    room.ask(tw.experiment(C <= 3))
    for _ in range(2):
        assert ana.respond("trials", count=10, id="same") is None
    assert " of 10 trials" in ana.sees()["experiment"]["result"]
    assert "could not read" in ana.respond("trials", count=10**6)


@pytest.mark.parametrize("lang", ["en", "pt-BR"])
@pytest.mark.parametrize(
    ("make", "guesses"),
    [
        (chance, ["2/3", "1/2", "1/3", "0.7", "66%", "12/18"]),
        (
            lambda: chance(choices=["1/2", Fraction(2, 3), 0.25], feedback={0.25: "No."}),
            ["1/2", "2/3", "1/4"],
        ),
        (lambda: tw.predict(1.96, r"$\frac{1}{2}$?", within=0.1, feedback={3: "$x$"}), ["2", "3", "5"]),
        (lambda: tw.predict(False, "Is it?", feedback={True: "Look again."}), ["yes", "não"]),
        (lambda: tw.predict("São Paulo", "Where?", working="There."), ["sao paulo", "Rio"]),
    ],
)
def test_a_kept_quiz_marks_and_explains_as_the_prediction_does(make, guesses, lang):
    quiz = make().quiz
    kept = kept_quiz.from_document(json.loads(json.dumps(kept_quiz.to_document(quiz))))
    assert [kept.mark(guess, "en") for guess in guesses] == [quiz.mark(guess, "en") for guess in guesses]
    for told in "title", "context", "shown_answer", "explanation":
        assert getattr(kept, told)(lang) == getattr(quiz, told)(lang)
