import json
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hand_ins_for_marks import code_of
from strategies import play_at_random

import tiles_widget as tw
from tiles_widget import tile
from tiles_widget.classroom.codes import ClassCode, encode


@pytest.fixture
def code():
    return code_of(tw.experiment(tile("C") == 3, trials=50, seed=1), "Ana")


def test_a_file_name_may_start_as_those_of_office_do(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(tw.TilesError, match=r"~\$x"):
        tw.pool("~$x.csv")
    (tmp_path / "~$x.csv").write_text(code)
    results = tw.pool("~$x.csv")
    assert [student.name for student in results.students] == ["Ana"]
    results.to_csv("~$y.csv")
    assert "Ana," in (tmp_path / "~$y.csv").read_text(encoding="utf-8")


def test_the_language_of_a_spreadsheet_is_checked(code, tmp_path):
    path = tmp_path / "class.csv"
    with pytest.raises(tw.TilesError, match="lang"):
        tw.pool(code).to_csv(path, "Klingon")
    assert not path.exists()
    tw.pool(code).to_csv(path, "pt")
    assert "Ana;" in path.read_text(encoding="utf-8")


def test_the_switch_for_names_is_checked(code):
    results = tw.pool(code)
    results.show_names = np.False_
    assert results.scene["showNames"] is False
    with pytest.raises(tw.TilesError, match="show_names"):
        results.show_names = "no"


def spoken(results):
    return results.scene["picture"][1]["aria-label"]


def all_that_is_sent(results):
    return json.dumps([results.scene, results._still()], ensure_ascii=False)


def guess_code(guess, name="", question="Q1"):
    asking = tw.predict(0.5, question, ask_why=False)
    asking.commit(guess)
    return code_of(asking, name)


def test_a_source_is_never_written_over(code, tmp_path):
    form = tmp_path / "a.csv"
    form.write_text(code)
    for source in (form, tmp_path, [form], {"Ana": form}):
        with pytest.raises(tw.TilesError, match="left as it is"):
            tw.pool(source).to_csv(tmp_path / "." / "a.csv")
    assert form.read_text() == code


def test_an_export_beside_the_hand_ins_can_be_made_again(code, tmp_path):
    (tmp_path / "a.txt").write_text(code)
    for _ in range(2):
        results = tw.pool(tmp_path)
        results.to_csv(tmp_path / "class.csv")
    assert (len(results.students), len(results.problems)) == (1, 1)


def test_a_guessed_name_is_marked_and_drops_nothing():
    results = tw.pool("\n".join(f"10:32,Room Four,{guess_code('1/2')}" for _ in range(3)))
    assert [student.name_is_guessed for student in results.students] == [True] * 3
    assert (results.problems, len(results.scene["doubts"])) == ((), 2)
    assert "? Room Four" in spoken(results)


def test_trials_that_were_started_again_count_once():
    trying = tw.experiment(tile("C") == 3, trials=50)
    first = code_of(trying, "Ana")
    trying.restart()
    trying.run(20)
    results = tw.pool([first, code_of(trying, "ana")])
    assert [student.trials for student in results.students] == [20]
    assert "Later trials" in results.problems[0]


def shared_at_moves_4_and_12(name):
    game, other = tw.Game(seed=1), play_at_random(tw.Game(seed=2), 20)
    codes = {}
    while len(codes) < 12:
        game.act(game.legal_actions()[0])
        shared = code_of(game, name)
        codes[tw.pool(shared).students[0].trials] = shared
    return tw.pool([codes[4], codes[12], code_of(other, name)])


def test_a_game_that_was_shared_twice_counts_once():
    results = shared_at_moves_4_and_12("Ana")
    assert (len(results.students), results.students[0].trials, len(results.problems)) == (2, 12, 1)


def test_an_early_code_with_no_name_cannot_be_matched_and_is_pointed_out():
    results = shared_at_moves_4_and_12("")
    [note] = results.scene["doubts"]
    assert (len(results.students), "early code" in note) == (3, True)


def test_questions_with_one_answer_are_apart_and_released_codes_still_pool():
    asking = tw.predict(0.5, "Q1")
    half = Fraction(1, 2)
    old = encode(
        ClassCode("prediction", asking.question_id[:6], "00000001", 1, half, half, False, True, "Caio")
    )
    results = tw.pool([guess_code("1/2", "Ana"), guess_code("1/2", "Bia", "Q4"), old], asking)
    assert [student.name for student in results.students] == ["Ana", "Caio"]
    assert "another question" in results.problems[0]


def test_plain_answers_are_marked_and_counted_by_value():
    chat = f"Ana: 1/2\nBia: 50%\nCaio: 0,25\nDuda: good morning\nCaio: 1/2\n{guess_code('0.5', 'Eva')}"
    for results in (tw.pool(chat, tw.predict(0.5, "Q1")), tw.pool(chat)):
        assert [student.correct for student in results.students] == [True, True, False, True]
        assert "1/2: 3 (75%) ✓; 1/4: 1 (25%)" in spoken(results)
        assert [problem.split()[0] for problem in results.problems] == ["Duda", "Caio"]


@pytest.mark.parametrize("chatter", ["+1", "1", "100%"])
@pytest.mark.parametrize(
    "chat", ["Carla: {0}\nCarla: {1}", "{1}\nCarla: {0}", "Carla 10:32\n{1}\nCarla: {0}"]
)
@pytest.mark.parametrize("name", ["Carla", ""])
def test_what_is_typed_beside_her_own_code_is_named_and_not_counted(chatter, chat, name):
    code = guess_code("1/4", name or ("" if chat[0] == "C" else "carla"))
    results = tw.pool(chat.format(chatter, code))
    assert [student.answer for student in results.students] == ["1/4"]
    assert [problem.split()[0].title() for problem in results.problems] == ["Carla"]


def test_plus_one_is_an_answer_only_where_it_is_no_chance():
    assert "reaction" in tw.pool("Ana: 1/2\nBia: +1", tw.predict(0.5, "What is the chance?")).problems[0]
    assert tw.pool("Bia: +1", tw.predict(2, "How much do you gain?")).frequency == 1


def test_with_no_question_plain_answers_are_not_marked():
    results = tw.pool("Ana: 1/2\nBia: 1/4")
    assert (results.frequency, results.exact, results.students[0].correct) == (Fraction(3, 8), None, None)
    assert "yes" in [student.answer for student in tw.pool("Ana: sim\nBia: no").students]


def test_a_form_with_several_questions_has_a_topic_for_each():
    form = pd.DataFrame({"Name": ["Ana", "Bia"], "Q1": ["1/3", "1/3"], "Q2": ["1/2", "1/4"]})
    results = tw.pool(form, tw.predict(0.5, "Q2"))
    assert ([student.answer for student in results.students], results.problems) == (["1/2", "1/4"], ())
    assert len(results.scene["topics"]) == 2


def test_a_paste_after_a_table_is_read_by_itself():
    results = tw.pool("Name,Answer\nAna,1/2", tw.predict(0.5))
    results.add("Bia: 1/4")
    assert [student.name for student in results.students] == ["Ana", "Bia"]


def test_each_thing_stays_hidden_until_its_own_button():
    source = {"Zelda": "1/2", "Yuri": "0.2", "Xavier": "Xavier was here", "Wanda": "MOX1-12345"}
    results = tw.pool(source, tw.predict(Fraction(3, 7), "Q"), hidden=True)
    results._handle({"type": "add", "text": f"Vera: 0.43\nVera: 1\nUri: {guess_code('1')}"})
    other_answer = tw.pool(source, tw.predict(0.2, "Q"), hidden=True)
    other_answer.add(results._inbox.text)
    assert all_that_is_sent(results) == all_that_is_sent(other_answer)
    assert [name for name in [*source, "Vera", "Uri"] if name in all_that_is_sent(results)] == []
    for button, shown in [("names", "Zelda"), ("exact", "3/7"), ("right", "✓")]:
        assert shown not in all_that_is_sent(results)
        results._handle({"type": button})
        assert shown in all_that_is_sent(results)


def test_hidden_trials_show_no_exact_value_and_no_file_name(code, tmp_path):
    (tmp_path / "Zelda.txt").write_text(code)
    (tmp_path / "Yuri.json").write_text('{"a": 1}')
    tw.Game().save(tmp_path / "Xavier.json")
    results = tw.pool(tmp_path, hidden=True)
    assert [
        each
        for each in ("Ana", "Zelda", "Yuri", "Xavier", "16.7", "1/6")
        if each in all_that_is_sent(results)
    ] == []


@pytest.mark.slow
def test_journals_give_answers_trials_and_games(tmp_path):
    def lesson():
        switch = tw.predict("yes", "Switch?", choices=["yes", "no"], tries=2)
        return switch, tw.predict(0.5, "Q", ask_why=False), tw.experiment(tile("C") == 3)

    for seed, (name, choice) in enumerate([("Ana", "yes"), ("Bia", "no"), ("Caio", None)]):
        work = tw.journal("L", name, tmp_path)
        switch, number, trying = lesson()
        if choice:
            switch.commit(choice)
        number.commit("1/4")
        trying.run(10)
        play_at_random(tw.play(seed=seed).game, 6)
        work.close()
    switch, number, trying = lesson()
    choices = tw.pool(tmp_path, switch)
    assert [(each.name, each.answer, each.correct) for each in choices.students] == [
        ("Ana", "yes", True),
        ("Bia", "no", False),
    ]
    assert (choices.frequency, "Caio" in choices.problems[0]) == (None, True)
    assert tw.pool(tmp_path, number).frequency == Fraction(1, 4)
    assert [student.trials for student in tw.pool(tmp_path, trying).students] == [10] * 3
    assert [student.kind for student in tw.pool(tmp_path, count="yellow").students] == ["game"] * 3
    assert len(tw.pool(tmp_path).scene["topics"]) == 4


def test_a_journal_keeps_what_was_pasted(tmp_path):
    for is_first_run in (True, False):
        work = tw.journal("Guide", "Teacher", tmp_path)
        first, second = tw.pool(question=tw.predict(0.5, "Q1")), tw.pool(question=tw.predict(0.5, "Q2"))
        first.add("1/3")
        if is_first_run:
            first._carry_out({"type": "add", "text": "Ana: 1/2"})
        work.close()
    assert ([student.answer for student in first.students], second.students) == (["1/3", "1/2"], ())


def test_capitals_do_not_give_a_hidden_text_away():
    pools = [
        tw.pool("Ana: Roma\nBia: Paris", tw.predict(right, "Where?"), hidden=True)
        for right in ("Roma", "Paris")
    ]
    assert all_that_is_sent(pools[0]) == all_that_is_sent(pools[1])
