import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

import tiles_widget as tw

IMPORT = "import tiles_widget as tw"


@pytest.fixture
def guide_of(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def made(*cells, lang=None):
        cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in (IMPORT, *cells)]
        nbformat.write(nbformat.v4.new_notebook(cells=cells), "quiz.ipynb")
        return tw.lesson("quiz.ipynb", lang).guide

    return made


def text(source, *tags):
    return new_markdown_cell(source, metadata={"tags": list(tags)})


def test_it_goes_screen_by_screen_with_each_note_in_its_place(guide_of):
    guide = guide_of(
        text("# Dice\n\nWelcome."),
        text("For Year 7.", "notes"),
        text("## Guess"),
        """first = tw.predict("six", "Which is highest?", choices=["one", "six"], hold=True,
            feedback={"one": "That is the lowest."}, working="Count the spots.")""",
        text("Take a vote.", "notes"),
        "first.verdict",
        text("## More", "extension"),
        r'tw.predict(3, r"What is $\frac{6}{2}$?", tries=3, hint=["Halve it.", "Half of six."])',
    )
    assert str(guide).split("\n\n") == [
        "Dice\nThe teacher's guide. It has every answer, so keep it to yourself.\nFor Year 7.",
        "1. Text\nWelcome.",
        "Guess",
        "2. Question\nWhich is highest?\n- one\n- six\n1 try. The answer waits for screen 3.\n"
        "The answer is six. Count the spots.\nWrong answers to expect\n- one: That is the lowest.\n"
        "Notes\nTake a vote.",
        "3. The answer to screen 2\nThe answer is six.",
        "How it went",
        "4. Each student sees how they did.",
        "More",
        "5. Question · Extension\nWhat is 6/2?\n3 tries.\nThe answer is 3.\n"
        "Hint: Halve it.\nHint: Half of six.",
        "How it went",
        "6. Each student sees how they did. · Extension",
    ]
    assert "<mfrac>" in guide.page


def test_a_quiz_with_no_text_gets_the_built_in_working_and_the_usual_slips(guide_of):
    chance = 'tw.p(tw.bag({"red": 4, "blue": 3}).draw(2).count("red") == 2)'
    guide = str(guide_of(f"tw.predict({chance})", f"tw.experiment({chance})"))
    assert guide.startswith("quiz\n")
    assert "4/7 × 3/6 = 2/7" in guide
    assert re.findall(r"^- (\S+):", guide, re.M) == ["16/49", "5/7"]
    assert re.search(r"2\. Trials\n.*\nExact: 2/7", guide)


def test_a_usual_slip_that_gives_the_right_answer_is_not_called_wrong(guide_of):
    guide = str(guide_of("tw.predict(tw.p(tw.die(6).draw() > 3))"))
    assert "The answer is 1/2" in guide
    assert "Wrong answers" not in guide


def test_it_tells_of_a_held_answer_that_is_never_shown_in_the_language_of_the_lesson(guide_of):
    guide = guide_of('tw.predict(0.5, "Quanto?", hold=True)', lang="pt-BR")
    assert "Nenhuma tela mostra a resposta.\nA resposta é 0,5." in str(guide)
    assert '<html lang="pt-BR">' in guide.page


def test_a_teachers_text_stays_text(guide_of):
    tag = "<script>x</script>"
    guide = guide_of(
        text(f"# `{tag}`"),
        text(f"A {tag}", "notes"),
        f"tw.predict({tag!r}, {tag!r}, choices=[{tag!r}, 'b'], feedback={{'b': {tag!r}}}, working={tag!r})",
    )
    assert "<script" not in guide.page
    assert str(guide).count(tag) == 7


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "pt-BR"])
def test_the_page_of_a_shipped_lesson_is_whole_and_fetches_nothing(lang):
    lesson = tw.lesson(3, lang)
    page = lesson.guide.page
    assert re.findall(r"<section><h3>(\d+)\.", page) == [
        str(at + 1) for at in range(len(lesson.content.screens))
    ]
    assert all(screen.notes in page for screen in lesson.content.screens)
    assert not re.search(r'(src|href)="(?!data:)|@import|url\((?!["\']?(data:|#))', page)
