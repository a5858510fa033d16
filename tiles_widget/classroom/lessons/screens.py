"""From a notebook to its screens."""

import re
from dataclasses import replace
from typing import Any

from tiles_widget.classroom.quizzes.prediction import Prediction
from tiles_widget.classroom.quizzes.verdict import Verdict
from tiles_widget.hosting.widget import Widget
from tiles_widget.support.errors import BadFile

from .lesson import Lesson, Screen
from .markdown import split_heading, to_html
from .running import Printed, Run
from .source import EXTENSION, NOTES, Cell, Source, find_source

MAX_SCREENS = 300
_RULE = re.compile(r"\n\s*\n-{3,}[ \t]*(?:\n|\Z)")  # it ends a screen


def open_lesson(which: object, lang: str | None) -> Lesson:
    """Run a lesson's notebook. A student's notebook stands for the lesson that it shows."""
    source = find_source(which, lang)
    run = Run(source, lang)
    if run.inner and not run.made:
        source = find_source(run.inner[0], run.inner[1] or run.lang)
        run = Run(source, run.inner[1] or run.lang)
    screens = _Screens(run)
    for cell in source.cells:
        screens.add(cell)
    return screens.lesson(source)


class _Screens:
    """A text goes with whatever is shown next, unless another text or a verdict comes first."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._screens: list[Screen] = []
        self._heading = self._text = self._notes = self._about = ""
        self._is_extension = False
        self._on_view = {id(each) for shown in run.shown.values() for each in shown}

    def add(self, cell: Cell) -> None:
        if EXTENSION in cell.tags and not self._is_extension:
            self._end()
            self._is_extension = True
        if not cell.is_code and NOTES in cell.tags:
            self._add_notes(to_html(cell.text, cell.pictures))
        elif not cell.is_code:
            for number, part in enumerate(_RULE.split(cell.text)):
                self._add_text(part, cell, is_after_a_rule=number > 0)
        else:
            self._add_code(cell)

    def _add_notes(self, notes: str) -> None:
        """They are about whatever they follow. Under the title, that is the whole lesson."""
        if self._text:
            self._notes += notes
        elif all(each.kind == "text" for each in self._screens) and len(self._screens) <= 1:
            self._about += notes
        else:
            self._screens[-1] = replace(self._screens[-1], notes=self._screens[-1].notes + notes)

    def _add_text(self, text: str, cell: Cell, *, is_after_a_rule: bool) -> None:
        if text.strip() or is_after_a_rule:
            self._text_alone()
        level, heading, body = split_heading(text)
        self._heading = heading or self._heading
        self._text += to_html(body, cell.pictures)
        if level == "h1":
            self._put(Screen("text"))
            self._heading = ""

    def _add_code(self, cell: Cell) -> None:
        # What a cell makes and never shows, as for a room, is part of the lesson all the same.
        unshown = [each for each in self._run.made.get(cell.number, ()) if id(each) not in self._on_view]
        last = None
        for each in (*unshown, *self._run.shown.get(cell.number, ())):
            if isinstance(each, Printed) and isinstance(last, Printed):
                self._screens[-1] = replace(self._screens[-1], picture=self._screens[-1].picture + each.html)
            elif isinstance(each, Printed):
                self._put(Screen("picture", picture=each.html))
            elif isinstance(each, Widget):
                self._add_widget(each)
            last = each

    def _add_widget(self, widget: Widget[Any]) -> None:
        activity = widget.activity
        asked = next((each for each in self._screens if each.activity is activity), None)
        if isinstance(widget, Verdict) and asked:
            self._text_alone()  # it may say what to try before the answer shows
            self._put(replace(asked, kind="verdict"))
        elif isinstance(widget, Prediction) and not asked:
            self._put(Screen("question", activity=activity, piece_id=widget.piece_id, prediction=widget))
        elif activity.kind in ("experiment", "board", "design"):
            self._put(Screen(activity.kind, activity=activity, piece_id=widget.piece_id))

    def _text_alone(self) -> None:
        if self._text:
            self._put(Screen("text"))

    def _put(self, screen: Screen) -> None:
        texts: dict[str, Any] = {"heading": self._heading, "text": self._text, "notes": self._notes}
        self._screens.append(replace(screen, **texts, is_extension=self._is_extension))
        self._text = self._notes = ""

    def _end(self) -> None:
        self._text_alone()
        if self._screens and self._screens[-1].kind != "ending":
            self._heading = ""
            self._put(Screen("ending"))

    def lesson(self, source: Source) -> Lesson:
        self._end()
        if not 0 < len(self._screens) <= MAX_SCREENS:
            key = "lesson.too_long" if self._screens else "lesson.empty"
            raise BadFile(key, name=source.name, most=MAX_SCREENS)
        run, screens = self._run, tuple(self._screens)
        title = source.title or run.title
        return Lesson(title, run.title, str(run.lang), screens, self._about, source, run.journals)
