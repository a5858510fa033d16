"""The pool: all that a class handed in for one question, on one screen."""

import os
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from typing import Any

import traitlets

from tiles_widget.classroom.experiments.game_trials import checked_count
from tiles_widget.classroom.experiments.widget import Experiment
from tiles_widget.classroom.markbook.csv_files import write_csv
from tiles_widget.classroom.markbook.inbox.inbox import Inbox
from tiles_widget.classroom.markbook.reading import sources
from tiles_widget.classroom.quizzes.prediction import Prediction
from tiles_widget.classroom.quizzes.quiz import Quiz
from tiles_widget.classroom.quizzes.quiz_answers import Written
from tiles_widget.drawing.mathematics import plain_text
from tiles_widget.drawing.results.workbench import context
from tiles_widget.drawing.svg import Node
from tiles_widget.game.seats import Bot
from tiles_widget.hosting.session import session
from tiles_widget.hosting.traits import switch
from tiles_widget.hosting.widget import Widget, static_file
from tiles_widget.hosting.work import Piece, digest
from tiles_widget.probability.answers import Answer
from tiles_widget.support.checks import yes_or_no
from tiles_widget.support.errors import BadArgument, WrongType, shown
from tiles_widget.support.files import checked_path
from tiles_widget.support.languages import checked_language, optional_language
from tiles_widget.text import say, words

from .class_chart import NARROW_WIDTH, WIDTH
from .drawing import Revealed, picture
from .results import Result, ResultMaker, Student, Topic
from .scene import PoolMessage, PoolScene, PoolWords, TopicChoice
from .totals import ClassResults, Problem, by_topic, pooled
from .typed_answers import Asked

_MOST_PROBLEMS_SHOWN = 300


class _Unsaid(str):
    """A default that can be told from the same text given on purpose."""


_YELLOW = _Unsaid("yellow")


class Pool(Widget[PoolMessage]):
    """A class's results, side by side and all together. `tw.pool` makes one.

    Set `show_names`, `show_exact` or `show_right` to False to hide whose the results are, the exact value, or
    who is right.
    """

    _esm = static_file("pool.js")
    _spoils = "nothing"

    show_names = switch("show_names", True)
    show_exact = switch("show_exact", True)
    show_right = switch("show_right", True)

    def __init__(self, source: object, maker: ResultMaker, first_kind: str, hidden: bool, lang: str) -> None:
        """A `source` that is a text starts in the box. `first_kind` is the kind of work to show first."""
        self._maker, self._first_kind, self._is_hidden = maker, first_kind, hidden
        self._quiz = maker.asked.quiz if maker.asked else None
        text = source if isinstance(source, str) and not sources.names_a_file(source) else ""
        self._first_inbox = Inbox(maker.bots, maker.house_rule).with_cells_text(text)
        self._restored_text = ""
        self._chosen: Topic | None = None
        self._take([] if text else self._read(source), self._first_inbox, lang)
        super().__init__(lang, show_names=not hidden, show_exact=not hidden, show_right=not hidden)
        setup = str(("pool", self._quiz.identity if self._quiz else None, first_kind, digest(text)))
        if self._journal:
            self._keep_as(self._journal.id_for(setup))
        elif earlier := session.replaced_by(setup, self._piece):
            self._restore(earlier())
            self.redraw()

    @property
    def students(self) -> tuple[Student, ...]:
        """What counted, each with `name`, `trials`, `total`, `frequency`, `exact`, `correct` and `answer`."""
        return self._results().students

    @property
    def problems(self) -> tuple[str, ...]:
        """What did not count, and why. With names off, it names nobody."""
        return self._in_words(self._results().problems)

    @property
    def frequency(self) -> Fraction | None:
        """The frequency over all the trials of the class. For predictions, the mean guess."""
        whole = self._results().whole
        return whole.frequency if whole else None

    @property
    def exact(self) -> Fraction | None:
        """The exact value to compare the class with, or None while nothing has counted."""
        whole = self._results().whole
        return whole.exact if whole else None

    def add(self, text: object) -> None:
        """Add more work to what is there.

        Args:
            text: A text with codes or plain answers in it, or any other source that `tw.pool` takes.

        Example:
            >>> results = tw.pool()
            >>> results.add("Ana: 1/2")
            >>> len(results.students)
            1
        """
        with self._in_step():
            if not isinstance(text, str) or (sources.names_a_file(text) and not sources.is_bare_answer(text)):
                self._take([*self._found, *self._read(text)], self._inbox, self.lang)
                self.redraw()
            elif f"\n{text}\n" in self._restored_text:  # the cell is running again, and the journal has this
                self._restored_text = self._restored_text.replace(f"\n{text}\n", "\n", 1)
            else:
                with self._changing():
                    self._take(self._found, self._inbox.with_cells_text(text), self.lang)

    def to_csv(self, path: str | os.PathLike[str], lang: str | None = None) -> None:
        """Write the results as a spreadsheet, with a row for each student.

        Args:
            path: The file to write, such as "class.csv". Only an earlier CSV of these results is replaced.
            lang: "en" for commas, or "pt-BR" for semicolons and decimal commas. Left out, it is the pool's.

        Example:
            >>> tw.pool("Ana: 1/2").to_csv("class.csv")
        """
        write_csv(checked_path(path), self._results().csv, optional_language(lang) or self.lang, subject=-1)

    def _read(self, source: object) -> list[sources.Found]:
        return list(sources.read(source, bots=self._maker.bots, house_rule=self._maker.house_rule))

    def _take(self, found: list[sources.Found], inbox: Inbox, lang: str) -> None:
        """Count what cells gave and what the box holds. If that is refused, all stays as it was."""
        self._contributions = self._maker.contributions([*found, *inbox.found], lang)
        self._found, self._inbox = found, inbox

    def _piece(self) -> Piece:
        return Piece("pool", self.piece_id, self._title(), state=self._inbox.state())

    def _restore(self, piece: Piece | None) -> None:
        self._take(self._found, self._inbox.restored(piece.state) if piece else self._first_inbox, self.lang)
        self._restored_text = f"\n{self._inbox.text}\n" if piece else ""

    def _topics(self) -> dict[Topic, list[Result]]:
        """The kind that was asked for, then a form's column that the question heads, then the commonest."""
        topics, title = by_topic(self._contributions), self._title()
        in_order = sorted(
            topics, key=lambda topic: (topic[0] != self._first_kind, _title_of(topics[topic]) != title)
        )
        return {topic: topics[topic] for topic in in_order}

    def _topic_on_view(self) -> Topic | None:
        topics = self._topics()
        return self._chosen if self._chosen in topics else next(iter(topics), None)

    def _results(self) -> ClassResults:
        return pooled(self._contributions, self._topic_on_view())

    @traitlets.observe("show_names", "show_exact", "show_right")
    def _switched(self, change: Any) -> None:
        if self._is_hidden and change.new and change.name != "show_names":  # the discussion is over
            self._inbox = self._inbox.closed()
        self.redraw()

    def _handle(self, message: PoolMessage) -> None:
        if message["type"] == "names":
            self.show_names = not self.show_names
        elif message["type"] == "exact":
            self.show_exact = not self.show_exact
        elif message["type"] == "right":
            self.show_right = not self.show_right
        elif message["type"] == "topic":
            self._chosen = list(self._topics())[message["index"]]
            self.redraw()
        elif message["type"] == "download":
            content = self._results().csv(self.lang).decode()
            self._download = {"name": say("pool.csv_name", self.lang), "content": content}
        else:
            inbox = self._inbox.after(message)
            if self._is_hidden and inbox.aside != self._inbox.aside:  # another class is watching
                self.show_names = self.show_exact = self.show_right = False
            with self._changing():
                self._take(self._found, inbox, self.lang)

    def _draw(self) -> PoolScene:
        results = self._results()
        label = say("pool.paste" if self.show_names else "pool.paste_unnamed", self.lang)
        return {
            "inbox": self._inbox.scene(label, self.show_names, self.lang),
            "topics": self._topic_choices(),
            "showNames": self.show_names,
            "showExact": self.show_exact,
            "showRight": self.show_right if results.has_guesses else None,
            "picture": self._picture(results),
            "narrowPicture": self._picture(results, NARROW_WIDTH),
            "leftOut": say("pool.left_out", self.lang, count=len(results.problems)),
            "problems": list(self._in_words(results.problems[:_MOST_PROBLEMS_SHOWN])),
            "doubts": list(self._in_words(results.doubts[:_MOST_PROBLEMS_SHOWN])),
            "canDownload": bool(results.counted),
            "words": words(PoolWords, "pool.", self.lang),
        }

    def _topic_choices(self) -> list[TopicChoice]:
        choices: list[TopicChoice] = []
        on_view = self._topic_on_view()
        for place, (topic, results) in enumerate(self._topics().items(), 1):
            kind, title = topic[0], _title_of(results)
            label = say(f"pool.topic_{kind}", self.lang, count=len(results), where=results[0].entry.where)
            if title or not self.show_names:
                title = title or say("pool.topic_number", self.lang, number=place)
                label = say(f"pool.titled_{kind}", self.lang, count=len(results), title=title)
            choices.append({"label": label, "shown": topic == on_view})
        return choices

    def _in_words(self, problems: Sequence[Problem]) -> tuple[str, ...]:
        return tuple(problem.text(self.lang, self.show_names) for problem in problems)

    def _still(self) -> Node:
        return self._picture(self._results())

    def _title(self, results: Sequence[Result] = ()) -> str:
        if self._quiz and (self._quiz.wording or self._quiz.question):
            return plain_text(self._quiz.title(self.lang))
        if results and results[0].moves:
            count = self._maker.count
            return say(f"pool.title_{count if isinstance(count, str) else 'number'}", self.lang, number=count)
        return _title_of(results) or say("pool.title", self.lang)

    def _picture(self, results: ClassResults, width: int = WIDTH) -> Node:
        question = self._quiz.question if self._quiz else None
        assumes = context(question.setting, self.lang, question.quantity) if question else ""
        revealed = Revealed(self.show_names, self.show_exact, self.show_right)
        return picture(self._title(results.counted), assumes, results, self._quiz, revealed, self.lang, width)


def _title_of(results: Iterable[Result]) -> str:
    return next((result.title for result in results if result.title), "")


def _asked(question: object) -> Asked | None:
    if question is None:
        return None
    if isinstance(question, Prediction):
        return Asked(question.quiz, question.quiz.pool_ids, question.answer_id)
    if isinstance(question, Experiment) and question.exact is None:
        raise BadArgument("experiment.no_code")
    answer = question.exact if isinstance(question, Experiment) else question
    if not isinstance(answer, Fraction):
        raise WrongType("pool.question", value=shown(question))
    quiz = Quiz(Written(answer))
    return Asked(quiz, quiz.pool_ids, is_experiment=isinstance(question, Experiment))


def _language_of(question: object) -> str | None:
    if isinstance(question, Prediction | Experiment):
        return str(question.lang)
    return question.question.setting.lang if isinstance(question, Answer) and question.question else None


def _first_kind(question: object, count: object) -> str:
    """A journal holds every kind of work, so the arguments say which is meant."""
    if isinstance(question, Prediction):
        return "prediction"
    if isinstance(question, Experiment):
        return "trials"
    return "" if count is _YELLOW else "game"


def pool(
    source: object = None,
    question: Experiment | Prediction | Answer | None = None,
    *,
    count: str | int = _YELLOW,
    hidden: bool = False,
    bots: Sequence[Bot] = (),
    house_rule: Callable[..., object] | None = None,
    lang: str | None = None,
) -> Pool:
    """Put a class's results together, from journals, codes, saved games or plain answers such as "Ana: 1/2".

    Args:
        source: A text, a file, a folder, a zip, a form's spreadsheet, a DataFrame, a list, or a dict by name.
            Left out, you paste the work or choose the files on the page.
        question: The experiment, prediction or answer that the work should be about. Left out, it is the one
            that most of it answers.
        count: In games, which moves are tallied: "yellow", "chip", or those that showed a given number.
        hidden: Whether the names, the exact value and who is right stay hidden until you press their buttons.
        bots: Any bots of your own that played in the games, as in `tw.Game.load`.
        house_rule: The house rule that the games were played by, as in `tw.Game.load`.
        lang: "en" or "pt-BR". Left out, it is the question's language.

    Returns:
        The pool, which shows when it is the last line of a cell.

    Example:
        >>> results = tw.pool(["Ana: 9 of 50", "Bruno: 11 of 70"], tw.experiment(tw.tile("C") == 3))
        >>> [student.trials for student in results.students]
        [50, 70]
        >>> results = tw.pool({"Ana": "1/2", "Bruno": "25%"}, tw.predict(0.5, "Heads?"), hidden=True)
        >>> [student.correct for student in results.students]
        [True, False]
    """
    kind, count, hidden = _first_kind(question, count), checked_count(count), yes_or_no("hidden", hidden)
    maker = ResultMaker(_asked(question), count, bots, house_rule)
    return Pool(
        source, maker, kind, hidden, checked_language(optional_language(lang) or _language_of(question))
    )
