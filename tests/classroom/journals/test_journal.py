"""A student's work comes back, whatever happens to the cells, the kernel or the file."""

from tiles_widget.classroom.journals import open_journal
from places import SAMPLES
import json
import os
import threading
from datetime import datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from hand_ins_for_marks import code_of
from viewing import tell

import tiles_widget as tw
from tiles_widget.classroom.journals import journal_code, journal_file, keeper
from tiles_widget.classroom.journals import widget as journal
from tiles_widget.hosting.session import session
from tiles_widget.support import notebook

C = tw.tile("C")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def without_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr("tiles_widget.support.files._PAUSES", (0,))


def chance():
    return tw.predict(tw.Game().belief().p(C == 3), "A 3 in C?")


def count():
    return tw.predict(720, "How many?", ask_why=False)


def restarted(work):
    """A new kernel, which has nothing but the files. The student picks her name again."""
    work.close()
    return opened_by(work.name)


def opened_by(name):
    work = tw.journal("Lesson 2")
    assert tell(work, type="sign_in", name=name, visit="a page") is None
    return work


def on_disk(work):
    return journal_file.from_bytes(work.path.read_bytes())


def another_tab():
    """A second kernel on the same files. The first one's widgets go on working."""
    session.journal = None
    return opened_by("Ana")


def test_everything_comes_back_after_a_restart():
    work = opened_by("Ana")
    asked = chance()
    asked.commit("5/6", "five others")
    trial, board = tw.experiment(C == 3), tw.play(["Ana", tw.bots.Greedy()])
    trial.run(50)
    trial.restart()
    trial.run(123)
    tell(board, type="act", action="B", revision=board.scene["revision"])

    work = restarted(work)
    again, trial_again, board_again = chance(), tw.experiment(C == 3), tw.play(["Ana", tw.bots.Greedy()])
    assert (work.name, work.scene["progress"]) == ("Ana", "1 of 1 answered")
    assert (again.scene, again.slip, again.reason) == (asked.scene, "complement", "five others")
    at_rest = {"run": "", "shown": trial.scene["shown"][-1]["picture"]}  # nothing is played again
    assert trial_again.scene | {"shown": trial_again.scene["shown"][-1]["picture"]} == trial.scene | at_rest
    assert (board_again.game.state, board_again.step) == (board.game.state, 1)
    assert code_of(trial_again, "Ana") == code_of(trial, "Ana")
    with pytest.raises(tw.TilesError):
        again.commit("1/6", "a second try")


def test_the_variable_that_holds_a_game_gets_its_moves_back():
    work = tw.journal("Lesson 2", name="Ana")
    played = tw.play(tw.position({"B": 2})).game
    played.uncover("C")
    restarted(work)
    game = tw.position({"B": 2})
    tw.play(game)
    assert game.state == played.state


def test_a_board_whose_cell_has_run_again_is_not_redrawn_until_it_is_used():
    tw.journal("Lesson 2", name="Ana")
    replaced, board = tw.play(), tw.play()
    board.game.uncover("B")
    assert replaced.step == 0
    tell(replaced, type="act", action="C", revision=replaced.scene["revision"])
    assert (replaced.game.state, board.game.last_step) == (board.game.state, 1)


def test_new_game_keeps_the_one_before():
    work = tw.journal("Lesson 2", name="Ana")
    board = tw.play()
    board.game.uncover("B")
    tell(board, type="act", action="new_game", revision=board.scene["revision"])
    board.game.uncover("C")
    [piece] = on_disk(work).pieces
    assert [game["steps"][0]["action"] for game in (*piece.state["earlier"], piece.state["game"])] == [
        "B",
        "C",
    ]
    restarted(work)
    assert tw.play().game.state == board.game.state


def test_a_changed_question_or_game_inherits_nothing():
    work = tw.journal("Lesson 2", name="Ana")
    count().commit(720)
    tw.play(seed=1).game.uncover("B")
    assert tw.predict(720, "How many ways?").guess is tw.predict(120, "How many?").guess is None
    assert tw.play(seed=2).step == tw.play(seed=1, rules=tw.Rules(board="corners")).step == 0
    assert len(on_disk(work).pieces) == 2


def test_the_teacher_sees_every_question_in_order_whichever_were_answered():
    work = tw.journal("Lesson 2", name="Ana")
    _untouched, second = chance(), count()
    second.commit(720)
    rows = tw.marks(work.code).to_pandas()
    assert (list(rows.question), list(rows.tries)) == (["A 3 in C?", "How many?"], [0, 1])


def test_with_no_journal_nothing_is_kept():
    count().commit(720)
    assert (count().guess, os.listdir()) == (None, [])


def test_a_fresh_kernel_shows_nobodys_work_until_a_name_is_picked():
    work = opened_by("Ana")
    count().commit(987)
    tw.experiment(C == 3).run(10)
    work.close()

    work, asked, trial = tw.journal("Lesson 2"), count(), tw.experiment(C == 3)
    assert (work.name, asked.guess, trial.trials) == ("", None, 0)
    assert work.scene["choice"]["students"] == asked.scene["nameChoice"]["students"] == ["Ana"]
    assert tell(asked, type="sign_in", name="Ana", visit="a page") is None
    assert (work.name, asked.guess, trial.trials) == ("Ana", 987, 10)
    assert (tw.journal("Lesson 2").name, count().guess) == ("Ana", 987)  # Run All again


def test_nothing_is_taken_until_a_name_is_chosen():
    work = tw.journal("Lesson 2")
    trial, board, asked = tw.experiment(C == 3), tw.play(), count()
    refused = [
        tell(asked, type="commit", guess="700", reason=""),
        tell(asked, type="draft", guess="700", reason=""),
        tell(asked, type="skip"),
        tell(trial, type="run", count=10),
        tell(board, type="act", action="B", revision=board.scene["revision"]),
        tell(work, type="hand_in"),
    ]
    assert all("Give your name first" in error for error in refused)
    with pytest.raises(tw.TilesError, match="Give your name first"):
        asked.commit(700)
    assert os.listdir() == []
    tell(work, type="sign_in", name=" João  Lima ", visit="a page")
    assert (asked.guess, trial.trials, board.step, on_disk(work).pieces) == (None, 0, 0, ())
    assert [path.name for path in Path("journals").glob("*.json")] == ["Lesson 2 - João Lima.json"]


def test_a_name_in_the_cell_lasts_only_while_the_cell_gives_it():
    assert tw.journal("Lesson 2", name="Ana").scene["choice"] is None
    assert tw.journal("Lesson 2").name == ""


def test_a_name_holds_only_in_the_visits_that_chose_it():
    work, asked = opened_by("Ana"), count()
    tell(work, type="sign_in", name="ana", visit="a second tab")
    assert asked.scene["nameChoice"]["visits"] == ["a page", "a second tab"]
    tell(work, type="sign_in", name="Bia", visit="a second tab")
    assert asked.scene["nameChoice"]["visits"] == ["a second tab"]


def test_the_saved_notebook_keeps_no_students_name_or_work():
    work, asked = opened_by("Zoe"), tw.predict(720, "How many?", ask_why=False, hold=True)
    trial, board = tw.experiment(C == 3), tw.play()
    widgets = work, asked, asked.verdict, trial, board
    before = [each._still_bundle() for each in widgets]
    asked.commit(987)
    asked.verdict.reveal()
    trial.run(10)
    board.game.uncover("B")
    assert [each._still_bundle() for each in widgets] == before
    assert "Zoe" not in before[0]["text/plain"]


def test_work_that_a_release_kept_with_no_name_is_only_for_whoever_claims_it():
    Path("journals").mkdir()
    unnamed = json.loads((SAMPLES / "journal-v1.json").read_bytes()) | {"name": ""}
    Path("journals/Lesson 2.json").write_text(json.dumps(unnamed), "utf-8")
    work, asked = opened_by("Ana"), chance()
    assert (asked.guess, "no name" in work.scene["unnamed"]) == (None, True)
    tell(work, type="claim")
    assert (asked.reason, work.scene["unnamed"]) == ("há cinco outras", "")
    assert len(on_disk(work).pieces) == len(unnamed["pieces"])


@pytest.mark.parametrize(
    "owners",
    [
        [("Quiz", "Thúy"), ("Quiz", "Thùy"), ("Quiz", "Thuy")],
        [("Quiz", "9C - Ana"), ("Quiz - 9C", "Ana")],
        [("Quiz", "Ana"), ("QUIZ", "Ana")],
        [("Quiz", "Thúy?"), ("Quiz", "Thùy?"), ("Quiz", "Groß"), ("Quiz", "Gross")],
        [("Quiz", "Ana (2)"), ("QUIZ", "Ana"), ("Quiz", "Ana")],
    ],
)
def test_two_different_names_never_share_a_file(owners):
    for guess, (title, name) in enumerate(owners):
        tw.journal(title, name=name)
        count().commit(guess)
    assert len({path.name.lower() for path in Path("journals").glob("*.json")}) == len(owners)
    for guess, (title, name) in enumerate(owners):
        tw.journal("Another lesson")
        assert (tw.journal(title, name=name).name, count().guess) == (name, guess)


@pytest.mark.parametrize("title", ["CON", "nul", "Aux. 1", "COM1.2", "lpt3 .x"])
def test_no_file_is_named_as_a_device_of_windows(title):
    work = tw.journal(title, name="Ana")
    count().commit(1)
    devices = {"CON", "NUL", "AUX", "COM1", "LPT3"}
    assert not devices & {name.split(".")[0].strip().upper() for name in os.listdir("journals")}
    work.close()
    assert tw.journal(title).scene["choice"]["students"] == ["Ana"]


def test_later_work_is_later_even_if_the_clock_goes_back(monkeypatch):
    class LastYear(datetime):
        @classmethod
        def now(cls, zone):
            return datetime.now(zone) - timedelta(days=365)

    work, asked = tw.journal("Lesson 2", name="Ana"), tw.predict(720, "How many?", tries=2)
    asked.commit(1)
    first = on_disk(work).saved
    monkeypatch.setattr(keeper, "datetime", LastYear)
    asked.commit(720)
    assert on_disk(work).saved > first


def test_a_hand_in_shows_no_mark_and_no_tile_to_whoever_opens_it():
    work = tw.journal("Lesson 2", name="Ana")
    tw.play(show_odds=False, locked=True, seed="the secret seed").game.uncover("B")
    tw.predict(720, "How many?", hold=True, feedback={36: "Too few."}).commit(36, "six by six")
    tell(work, type="hand_in")
    for text in work.scene["handIn"]["content"], work.path.read_text("utf-8"):
        readable = json.loads(text)
        del readable["sealed"]
        assert readable == {
            **{"format": "tiles_widget.journal", "version": 2, "title": "Lesson 2", "name": "Ana"},
            "answers": [{"question": "How many?", "typed": "36", "reason": "six by six"}],
        }
        assert journal_file.from_bytes(text.encode()).pieces[1].tries[0].feedback == "Too few."


@pytest.mark.parametrize("naming", [lambda cell: {"cellId": cell}, lambda cell: {"colab": {"cell_id": cell}}])
def test_a_reworded_or_deleted_question_covers_nothing(naming, monkeypatch):
    def run(cell, code, **more):
        request = {"metadata": naming(cell) | more, "content": {"code": code}, "header": {"msg_id": code}}
        monkeypatch.setattr(notebook, "kernel", lambda: SimpleNamespace(get_parent=lambda: request))
        return eval(code)

    run("a", "tw.journal('Lesson 2', name='Ana')")
    run("b", "tw.predict(1, 'Old wording?')")
    run("b", "tw.predict(1, 'New wording?')")
    assert run("c", "tw.play()").scene["cover"]["questions"] == ["New wording?"]
    assert run("c", "tw.play(1)", deletedCells=["b"]).scene["cover"] is None


def test_two_students_share_a_computer():
    work = tw.journal("Lesson 2", name="João")
    asked = count()
    asked.commit(1)
    trial, board = tw.experiment(C == 3), tw.play()
    trial.run(10)
    board.game.uncover("B")
    first_code = code_of(trial, "x")
    tell(work, type="sign_in", name="")
    assert (asked.guess, trial.trials, board.step, work.scene["choice"]["students"]) == (None, 0, 0, ["João"])
    tell(work, type="sign_in", name="Bia")
    asked.commit(2)
    trial.run(10)
    assert code_of(trial, "x") != first_code
    tell(work, type="sign_in", name="JOÃO")
    assert (work.name, asked.guess, board.step, code_of(trial, "x")) == ("João", 1, 1, first_code)
    work.close()
    opened_by("Bia")
    assert count().guess == 2


@pytest.mark.parametrize("names", [("a/b", "a:b"), ("../x", "..\\x"), ("🎲" * 40, "🎲" * 39)])
def test_any_name_gets_a_file_of_its_own_in_the_folder(names):
    for guess, name in enumerate(names):
        tw.journal("Aula 1/2: ?", name=name)
        count().commit(guess)
    assert len(list(Path("journals").glob("*.json"))) == 2
    tw.journal("Aula 1/2: ?", name=names[0])
    assert count().guess == 0


def test_two_tabs_do_not_overwrite_each_other():
    work = tw.journal("Lesson 2", name="Ana")
    one = tw.experiment(C == 3), tw.play(seed=1), count(), chance()
    another_tab()
    two = tw.experiment(C == 3), tw.play(seed=1), count(), chance()
    one[2].commit(1)
    two[3].commit("1/2", "why not")
    with pytest.raises(tw.TilesError):
        two[2].commit(720)
    one[0].run(10)
    two[0].run(100)
    assert (one[3].reason, two[2].guess, two[0].trials) == ("why not", 1, 110)
    one[1].game.uncover("B")
    two[1].game.uncover("C")
    kept = on_disk(work)
    games = [piece.state["game"] for piece in (*kept.earlier, *kept.pieces) if piece.kind == "game"]
    assert [game["steps"][0]["action"] for game in games] == ["B", "C"]


def test_starting_afresh_keeps_the_old_file_and_reaches_the_other_tab():
    work = tw.journal("Lesson 2", name="Ana")
    asked = count()
    asked.commit(1)
    other = another_tab()
    tell(other, type="afresh")
    [old] = Path("journals").glob("*.earlier-1")
    assert old.name in other.scene["notices"][0]
    assert journal_file.from_bytes(old.read_bytes()).pieces[0].tries[0].typed == "1"
    asked.commit(2)
    assert (on_disk(work).fresh_starts, on_disk(work).pieces[0].tries[0].typed) == (1, "2")


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:-30],
        lambda text: "",
        lambda text: text.replace("720", '"'),
        lambda text: text.replace('"sealed": "e', '"sealed": "f'),
    ],
)
def test_a_damaged_file_is_set_aside_and_named(damage):
    work = tw.journal("Lesson 2", name="Ana")
    count().commit(720)
    damaged = damage(work.path.read_text("utf-8"))
    work.path.write_text(damaged, "utf-8")
    work = restarted(work)
    [aside] = Path("journals").glob("*.damaged-1")
    assert (aside.read_text("utf-8"), count().guess) == (damaged, None)
    assert aside.name in work.scene["notices"][0]


def test_a_file_that_is_lost_while_the_kernel_lives_is_written_again_whole():
    work = tw.journal("Lesson 2", name="Ana")
    count().commit(720)
    work.path.unlink()
    chance().commit("1/6", "six tiles")
    assert len(on_disk(work).pieces) == 2


def test_a_newer_file_is_left_alone():
    work = tw.journal("Lesson 2", name="Ana")
    newer = work.path.read_text("utf-8").replace('"version": 2', '"version": 3')
    work.path.write_text(newer, "utf-8")
    work, asked = restarted(work), count()
    asked.commit(720)
    assert work.path.read_text("utf-8") == newer
    assert "newer tiles_widget" in asked.scene["warning"]


def test_work_that_cannot_be_shown_says_so_and_is_not_written_over():
    work = tw.journal("Lesson 2", name="Ana")
    tw.play(seed=1).game.uncover("B")
    work.path.write_bytes(journal_file.in_full(on_disk(work)).replace(b'"action": "B"', b'"action": "A"'))
    work = restarted(work)
    board = tw.play(seed=1)
    assert (board.step, "could not be brought back" in board.scene["warning"]) == (0, True)
    board.game.uncover("C")
    assert (len(on_disk(work).earlier), board.scene["warning"]) == (1, "")


def test_a_failed_write_shows_and_is_made_good_by_the_next(monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    work, asked, other = tw.journal("Lesson 2", name="Ana"), count(), chance()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", disk_full)
        asked.commit(720)
        assert all("No space left" in widget.scene["warning"] for widget in (work, asked))
        assert "would be lost" in tell(work, type="sign_in", name="Bia")
        tell(work, type="hand_in")
        assert '"720"' in work.scene["handIn"]["content"]
    other.commit("1/6", "six tiles")
    assert (len(on_disk(work).pieces), work.scene["warning"], asked.scene["warning"]) == (2, "", "")


def test_a_failed_write_is_tried_again_with_no_further_answer(monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(open_journal, "_RETRY_SECONDS", 0.01)
    work, asked = tw.journal("Lesson 2", name="Ana"), count()
    is_saved = threading.Event()
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", disk_full)
        asked.commit(720)
        asked.observe(lambda change: change.new["warning"] or is_saved.set(), "scene")
    assert is_saved.wait(20)
    assert on_disk(work).pieces[0].tries[0].typed == "720"


def test_what_follows_an_open_prediction_is_covered_until_it_is_answered_or_skipped():
    work = tw.journal("Lesson 2", name="Ana")
    before, first, second = tw.experiment(C == 2), chance(), count()
    trial, board = tw.experiment(C == 3), tw.play()
    assert before.scene["cover"] is second.scene["cover"] is None
    for covered in trial, board:
        assert covered.scene["cover"]["questions"] == ["A 3 in C?", "How many?"]
        assert "1/6" not in json.dumps([covered.scene, covered._still_bundle()["text/plain"]])
    tell(trial, type="run", count=10)
    assert trial.trials == 0
    first.commit("1/6", "six tiles")
    assert trial.scene["cover"]["questions"] == ["How many?"]
    tell(board, type="skip_before")
    assert [piece.skipped for piece in on_disk(work).pieces] == [False, True]
    trial.run(1)
    assert "1/6" in trial.scene["exact"]
    tell(work, type="sign_in", name="Bia")
    assert trial.scene["cover"]


def test_an_experiment_keeps_its_exact_value_until_a_held_verdict_is_revealed():
    tw.journal("Lesson 2", name="Ana")
    asked = tw.predict(tw.Game().belief().p(C == 3), hold=True)
    trials = [tw.experiment(event) for event in (C == 3, C <= 3)]
    asked.commit("1/2", "a hunch")
    assert [trial.scene["exact"] for trial in trials] == ["", ""]
    assert trials[0].scene["chart"] == trials[1].scene["chart"]
    assert "exact" not in trials[0].scene["chart"][1]["aria-label"]
    trials[0].run(100)
    assert "%" not in trials[0].scene["band"]
    assert tell(asked.verdict, type="reveal") is None
    assert "1/6" in trials[0].scene["exact"]


def test_a_later_working_waits_for_a_held_prediction():
    tw.journal("Lesson 2", name="Ana")
    held = tw.predict(tw.Game().belief().p(C == 3), hold=True)
    between = count()
    later = tw.predict(30, "In 180 games?", tries=2, working="180 × 1/6", feedback={150: "Not 1/6, but 5/6."})
    later.commit(150)
    assert "1/6" not in json.dumps(later.scene)
    later.commit(30)
    assert later.scene["result"]["correct"]
    assert "1/6" not in json.dumps(later.scene)
    held.commit("1/2", "a hunch")
    assert "1/6" not in json.dumps(later.scene)
    between.commit(720)
    assert "180 × 1/6" in later.scene["result"]["lines"]


def test_a_student_whose_file_is_damaged_is_not_said_to_have_sent_nothing():
    work = tw.journal("Lesson 2", name="Ana")
    count().commit(720)
    whole = tw.marks(work.code, ["Ana", "Bia"])
    whole.show_names = True
    assert whole.scene["missing"] == "Nothing from 1 student: Bia"
    Path("journals/Bia.json").write_bytes(work.path.read_bytes()[:-40])
    marks = tw.marks("journals", ["Ana", "Bia"])
    marks.to_csv("marks.csv")
    assert "nothing that could be read" in marks.scene["missing"]
    assert "could not be read" in Path("marks.csv").read_text(encoding="utf-8")


def test_an_answer_given_after_skipping_earns_no_mark():
    work, asked = tw.journal("Lesson 2", name="Ana"), count()
    tell(asked, type="skip")
    asked.commit(720)
    marks = tw.marks(work.code)
    assert (list(marks.to_pandas().correct), marks.scene["rows"][0]["marks"]) == ([False], ["skipped"])


@pytest.mark.parametrize(
    ("wordings", "labels"), [(["A. One?", "1) Two?"], ["A", "1"]), (["A. One?", "Two?"], ["A", "#2"])]
)
def test_the_marks_use_the_teachers_own_labels(wordings, labels):
    work = tw.journal("Lesson 2", name="Ana")
    for wording in wordings:
        tw.predict(2, wording, ask_why=False).commit(2)
    assert [column["number"] for column in tw.marks(work.code).scene["columns"]] == labels


def test_the_csv_shows_a_decimal_as_one_and_yes_in_its_language():
    work = tw.journal("Lesson 2", name="Ana")
    tw.predict(3.14, "Pi?", within=0.1, ask_why=False).commit("3.04")
    tw.predict(True, "Switch?").commit("yes")
    tw.marks(work.code).to_csv("marks.csv", "pt-BR")
    assert [line.split(";")[2] for line in Path("marks.csv").read_text("utf-8").splitlines()[1:]] == [
        "3,04",
        "Sim",
    ]


def test_the_code_holds_what_the_file_holds():
    work = tw.journal("Lesson 2", name="Zoë")
    chance().commit("1/6", "six tiles, ¿no?")
    tw.play().game.uncover("B")
    wrapped = "\n> ".join(work.code[at : at + 60] for at in range(0, len(work.code), 60)).lower()
    found = list(journal_code.find_journals(f"Zoë: {wrapped} thanks\n{work.code[:-9]}\nbye {work.code}"))
    assert found[0].work == found[2].work == on_disk(work)
    assert isinstance(found[1].work, tw.TilesError)


@pytest.mark.parametrize("sample", ["journal-v1.json", "journal-v2.json"])
def test_the_samples_open_whole(sample):
    Path("journals").mkdir()
    Path("journals/Lesson 2 - João.json").write_bytes((SAMPLES / sample).read_bytes())
    work = tw.journal("Lesson 2", name="João")
    assert (chance().reason, count().guess) == ("há cinco outras", None)
    assert (tw.experiment(C == 3).trials, tw.play(["João", tw.bots.Greedy()]).step) == (110, 1)
    [found] = journal_code.find_journals((SAMPLES / "codes-v2.txt").read_text("utf-8"))
    assert found.work == on_disk(work)
