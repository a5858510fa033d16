"""From a notebook to its screens."""

import base64

import pytest
from lessons import code, small_lesson, text, write_lesson

import tiles_widget as tw
from tiles_widget.classroom.lessons import source
from tiles_widget.hosting.session import session


@pytest.fixture
def opened(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    start = code("import tiles_widget as tw")
    return lambda *cells: tw.lesson(write_lesson(tmp_path / "My quiz.ipynb", start, *cells))


def kinds(lesson):
    return [screen.kind for screen in lesson.content.screens]


def test_a_notebook_becomes_screens_with_their_texts_and_notes(tmp_path):
    lesson = tw.lesson(small_lesson(tmp_path / "small.ipynb"))
    screens = lesson.content.screens
    assert kinds(lesson) == [
        *("text", "question", "board", "experiment", "verdict", "question", "ending", "question", "ending")
    ]
    assert (lesson.title, lesson.content.name) == ("Small", "Small one")
    assert [each.exact for each in lesson.questions] == [720, 24, 7]
    assert (screens[2].heading, screens[2].plain_text) == ("Play", "Lift a cap.")
    assert "twelve" in lesson.content.about
    assert ["argue" in screen.notes for screen in screens] == [at == 1 for at in range(9)]
    assert [screen.is_extension for screen in screens] == [at > 6 for at in range(9)]


def test_a_text_stands_alone_before_a_rule_another_text_or_a_verdict(opened):
    lesson = opened(
        code("a = tw.predict(1, 'A?', hold=True); a"),
        text("One\n\n---\n\nTwo"),
        text("Three\n\n---"),
        code("tw.Board()"),
        text("Four"),
        code("a.verdict"),
    )
    shown = [(screen.kind, screen.plain_text) for screen in lesson.content.screens[1:-1]]
    alone = [("text", words) for words in ("One", "Two", "Three")]
    assert shown == [*alone, ("picture", ""), ("text", "Four"), ("verdict", "")]


def test_a_teachers_quiz_is_a_lesson_as_it_stands_and_opens_no_room(opened, tmp_path):
    lesson = opened(
        code("from IPython.display import display\nfor n in 1, 2:\n    display(tw.predict(n, f'Q{n}'))"),
        code("later, last = tw.predict(4, 'Q4'), tw.predict(5, 'Q5')"),
        code("room = tw.room(host='127.0.0.1')\nroom.ask(tw.predict(3, 'Q3'))"),
        code("import ipywidgets\nipywidgets.VBox([later, last])"),
        code("room.marks.to_csv('marks.csv'); tw.worksheets([later], 3); tw.marks('missing')"),
    )
    assert [each.exact for each in lesson.questions] == [1, 2, 3, 4, 5]
    assert (lesson.title, kinds(lesson)) == ("My quiz", [*["question"] * 5, "ending"])
    assert (session.room, session.journal) == (None, None)
    assert [path.name for path in tmp_path.iterdir()] == ["My quiz.ipynb"]


def test_what_a_cell_prints_or_plots_is_a_picture_and_stays_text(opened):
    lesson = opened(
        code("print('<b>2 < 3</b>')"),
        code("from matplotlib.figure import Figure\nFigure()"),
        code("import ipywidgets\nipywidgets.IntSlider()"),
        code("720;"),
        text("<script>alert(1)</script>"),
    )
    printed, plot, slider, words, _ending = lesson.content.screens
    assert "&lt;b&gt;2 &lt; 3" in printed.picture
    assert "data:image/png" in plot.picture
    assert "only in the notebook" in slider.picture
    assert "<script>" not in words.text


def test_a_picture_beside_the_notebook_goes_along(opened, tmp_path):
    (tmp_path / "my tree.png").write_bytes(b"pixels")
    [screen, _ending] = opened(text("![A tree](my%20tree.png)")).content.screens
    assert base64.b64encode(b"pixels").decode() in screen.text


def test_opening_leaves_the_kernel_as_it_was(opened):
    journal, calls = tw.journal("Mine", "Ana"), (tw.room, tw.journal, tw.lesson)
    before = session.journal
    assert opened(code("tw.set_language('pt-BR')\ntw.predict(1, 'Q')")).lang == "pt-BR"
    with pytest.raises(tw.TilesError):
        opened(code("tw.set_language('pt-BR')\n1 / 0"))
    assert (tw.Game().names[0], session.journal, journal.scene["total"]) == ("Player 1", before, 0)
    assert (tw.room, tw.journal, tw.lesson) == calls


@pytest.mark.parametrize(
    ("slip", "cause"),
    [("tw.predict(1, 'Q', choices=[2, 3])", "choices"), ("tw.predict(1, 'Q'", "SyntaxError"), ("x", "'x'")],
)
def test_a_mistake_is_shown_with_its_cell(opened, slip, cause):
    with pytest.raises(tw.TilesError, match="cell 3 of “My quiz”") as raised:
        opened(text("Hello"), code(slip))
    assert cause in str(raised.value)
    assert str(raised.value).endswith(slip)


def test_a_mistake_in_a_students_copy_shows_no_code(tmp_path):
    path = write_lesson(tmp_path / "quiz.ipynb", code("secret = 720\n1 / 0"))
    with pytest.raises(tw.TilesError, match="ZeroDivisionError") as raised:
        tw.lesson(source.read_source(path).sealed())
    assert "720" not in str(raised.value)


def test_what_is_no_lesson_is_refused_with_its_cause(opened, tmp_path, monkeypatch):
    (tmp_path / "words.ipynb").write_text("Hello")
    refused = {0: "from 1 to", "gone.ipynb": "cannot be opened", "words.ipynb": "notebook", 2.5: "a number"}
    for which, cause in refused.items():
        with pytest.raises(tw.TilesError, match=cause):
            tw.lesson(which)
    with pytest.raises(tw.TilesError, match="no lesson in it"):
        opened()
    with pytest.raises(tw.TilesError, match="more than 300 screens"):
        opened(*map(text, map(str, range(301))))
    monkeypatch.setattr(source, "MAX_CELLS", 2)
    with pytest.raises(tw.TilesError, match="too large"):
        opened(text("a"), text("b"))
