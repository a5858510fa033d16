"""The teacher's side of pooling: paste the codes, and see the class."""

import os
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

import traitlets

from tiles_widget.classroom.experiments.game_trials import checked_count
from tiles_widget.classroom.experiments.widget import Experiment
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
from tiles_widget.support.files import checked_path, json_entry
from tiles_widget.support.languages import checked_language, optional_language
from tiles_widget.text import Phrase, say, words

from .pool_scene import PoolMessage, PoolScene, PoolWords, TopicChoice
from .pooling import class_results as pooling
from .pooling import pasted
from .pooling.contributions import Asked, Counting, Handed, Result, Topic
from .pooling.summary import Revealed, picture
from .reading import sources
from .reading.source_files import FileReader
from .reading.spreadsheets import write_csv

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

    def __init__(
        self,
        text: str,
        games: list[sources.Found],
        answer: Fraction | None,
        title: Phrase,
        lang: str | None,
        *,
        counting: Counting | None = None,
        first_kind: str = "",
        hidden: bool = False,
    ) -> None:
        """`games` is all that was read from files and lists, and `title` heads a chart of games."""
        self._counting = counting or Counting(_asked(answer))
        self._read, self._games_title, self._first_kind = games, title, first_kind
        self._quiz = self._counting.asked.quiz if self._counting.asked else None
        question = self._quiz.question if self._quiz else None
        lang = checked_language(optional_language(lang) or (question.setting.lang if question else None))
        self._chosen: Topic | None = None
        self._first_text, self._restored_text, self._is_downloading = text, "", False
        self._take_text(text, lang)
        super().__init__(lang, show_names=not hidden, show_exact=not hidden, show_right=not hidden)
        setup = str(("pool", self._quiz.identity if self._quiz else None, first_kind, digest(text)))
        if self._journal:
            self._keep_as(self._journal.id_for(setup))
        elif earlier := session.replaced_by(setup, self._piece):
            self._restore(earlier())
            self.redraw()

    @property
    def students(self) -> tuple[pooling.Student, ...]:
        """What counted, each with `name`, `trials`, `total`, `frequency`, `exact`, `correct` and `answer`."""
        return tuple(each.as_student() for each in self._results().counted)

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
        return self._results().exact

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
                counting = self._counting
                self._take_text(
                    self._text,
                    self.lang,
                    sources.read(text, bots=counting.bots, house_rule=counting.house_rule),
                )
                self.redraw()
            elif f"\n{text}\n" in self._restored_text:  # the cell is running again, and the journal has this
                self._restored_text = self._restored_text.replace(f"\n{text}\n", "\n", 1)
            else:
                self._set_text(pasted.joined(self._text, text))

    def to_csv(self, path: str | os.PathLike[str], lang: str | None = None) -> None:
        """Write the results as a spreadsheet, with a row for each student.

        Args:
            path: The file to write, such as "class.csv". Only an earlier CSV of these results is replaced.
            lang: "en" for commas, or "pt-BR" for semicolons and decimal commas. Left out, it is the pool's.

        Example:
            >>> tw.pool("Ana: 1/2").to_csv("class.csv")
        """
        write_csv(checked_path(path), self._results().csv, optional_language(lang) or self.lang, subject=-1)

    def _take_text(self, text: str, lang: str, more: Iterable[sources.Found] = ()) -> None:
        read = [*self._read, *more]
        found = pasted.read_pasted(text, FileReader(self._counting.bots, self._counting.house_rule))
        self._handed = self._counting.handed([*read, *found], lang)
        self._text, self._read = text, read

    def _set_text(self, text: str) -> None:
        with self._in_step():
            self._take_text(text, self.lang)
            self._place.save()
            self.redraw()

    def _piece(self) -> Piece:
        return Piece("pool", self._piece_id, self._title(None), state={"text": self._text})

    def _restore(self, piece: Piece | None) -> None:
        self._take_text(json_entry(piece.state, "text", str) if piece else self._first_text, self.lang)
        self._restored_text = f"\n{self._text}\n" if piece else ""

    def _topics(self) -> dict[Topic, list[tuple[Handed, Result]]]:
        """The kind that was asked for, then the commonest. With a question, only those that answer it."""
        topics, asked = pooling.topics(self._handed), self._counting.asked
        wanted = [topic for topic in topics if not asked or topic[1].startswith(asked.ids[0])]
        # Of a form's columns, the one that is headed by the question comes first.
        wanted.sort(key=lambda topic: topics[topic][0][1].title != self._title(None))
        wanted.sort(key=lambda topic: topic[0] != self._first_kind)
        return {topic: topics[topic] for topic in wanted}

    def _topic_on_view(self) -> Topic | None:
        topics = self._topics()
        return self._chosen if self._chosen in topics else next(iter(topics), None)

    def _results(self) -> pooling.ClassResults:
        return pooling.pooled(self._handed, self._topic_on_view(), self.lang)

    @traitlets.observe("show_names", "show_exact", "show_right")
    def _switched(self, _change: object) -> None:
        self._is_downloading = False
        self.redraw()

    def _handle(self, message: PoolMessage) -> None:
        if message["type"] == "text":
            self._set_text(message["text"])
        elif message["type"] == "add":
            self._set_text(pasted.joined(self._text, message["text"]))
        elif message["type"] == "names":
            self.show_names = not self.show_names
        elif message["type"] == "exact":
            self.show_exact = not self.show_exact
        elif message["type"] == "right":
            self.show_right = not self.show_right
        elif message["type"] == "topic":
            self._chosen = list(self._topics())[message["index"]]
            self.redraw()
        else:
            self._is_downloading = message["type"] == "download"
            self.redraw()

    def _draw(self) -> PoolScene:
        results = self._results()
        sends_csv = results.counted and (all(self._revealed()) or self._is_downloading)
        return {
            "text": self._text if self.show_names else "",
            "topics": self._topic_choices(),
            "showNames": self.show_names,
            "showExact": self.show_exact,
            "showRight": self.show_right if results.has_guesses else None,
            "picture": self._picture(results),
            "leftOut": say("pool.left_out", self.lang, count=len(results.problems)),
            "problems": list(self._in_words(results.problems[:_MOST_PROBLEMS_SHOWN])),
            "doubts": list(self._in_words(results.doubts[:_MOST_PROBLEMS_SHOWN])),
            "canDownload": bool(results.counted),
            "csv": results.csv(self.lang).decode() if sends_csv else None,
            "words": words(PoolWords, "pool.", self.lang),
        }

    def _topic_choices(self) -> list[TopicChoice]:
        choices: list[TopicChoice] = []
        on_view = self._topic_on_view()
        for place, (topic, items) in enumerate(self._topics().items(), 1):
            kind, (handed, result) = topic[0], items[0]
            label = say(f"pool.topic_{kind}", self.lang, count=len(items), where=handed.where)
            if result.title or not self.show_names:
                title = result.title or say("pool.topic_number", self.lang, number=place)
                label = say(f"pool.titled_{kind}", self.lang, count=len(items), title=title)
            choices.append({"label": label, "shown": topic == on_view})
        return choices

    def _in_words(self, problems: Sequence[pooling.Problem]) -> tuple[str, ...]:
        return tuple(problem.text(self.lang, self.show_names) for problem in problems)

    def _revealed(self) -> Revealed:
        return Revealed(self.show_names, self.show_exact, self.show_right)

    def _still(self) -> Node:
        return self._picture(self._results())

    def _title(self, result: Result | None) -> str:
        if self._quiz and (self._quiz.wording or self._quiz.question):
            return plain_text(self._quiz.title(self.lang))
        if result and result.moves:
            return self._games_title.text(self.lang)
        return (result.title if result else "") or say("pool.title", self.lang)

    def _picture(self, results: pooling.ClassResults) -> Node:
        question = self._quiz.question if self._quiz else None
        assumes = context(question.setting, self.lang, question.quantity) if question else ""
        title = self._title(results.counted[0].result if results.counted else None)
        return picture(title, assumes, results, self._quiz, self._revealed(), self.lang)


# By set-up. With no journal, this keeps what was pasted when a cell runs again.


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
            Left out, you paste into the box.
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
    counting = Counting(_asked(question), count, bots, house_rule)
    title = Phrase(f"pool.title_{count}" if isinstance(count, str) else "pool.title_number", number=count)
    lang = optional_language(lang) or (
        question.lang if isinstance(question, Prediction | Experiment) else None
    )
    text = source if isinstance(source, str) and not sources.names_a_file(source) else ""
    found = [] if text else list(sources.read(source, bots=bots, house_rule=house_rule))
    return Pool(text, found, None, title, lang, counting=counting, first_kind=kind, hidden=hidden)
