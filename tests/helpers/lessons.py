"""Small lessons for the tests, and how a student goes through one."""

import nbformat
from viewing import tell


def text(words, *tags):
    return nbformat.v4.new_markdown_cell(words, metadata={"tags": list(tags)})


def code(source, *tags):
    return nbformat.v4.new_code_cell(source, metadata={"tags": list(tags)})


def write_lesson(path, *cells):
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), path)
    return path


def small_lesson(path, held=720, exercise=24, deal=(4, 2, 3, 6, 1, 5), hint="Count down."):
    """Its screens are numbered from 0 in the comments."""
    return write_lesson(
        path,
        text("# Small\n\nWelcome."),  # 0
        text("For twelve-year-olds.", "notes"),
        code("import tiles_widget as tw\nwork = tw.journal('Small one')\nwork"),
        code(f"a = tw.predict({held}, 'A. How many?', hold=True, ask_why=True)\na"),  # 1
        text("Let them argue.", "notes"),
        text("## Play\n\nLift a cap."),
        code(f"tw.play(1, deals=[{deal}])"),  # 2
        code("tw.experiment(tw.tile('C') == 3)"),  # 3
        code("a.verdict"),  # 4
        code(f"tw.predict({exercise}, '1. And now?', tries=2, hint={hint!r})"),  # 5, and then an ending
        text("## More", "extension"),
        code("tw.predict(7, '2. Harder?', tries=2)"),  # 7, and then an ending
    )


def press_next(view):
    assert tell(view, type="go", screen=view.scene["steps"]["next"]) is None


def work(view, **message):
    return tell(view, type="work", screen=view.scene["screen"]["index"], message=message)


def commit(guess, reason="because"):
    return {"type": "commit", "guess": guess, "reason": reason}
