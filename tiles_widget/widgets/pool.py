"""The teacher's side of pooling: paste the codes, and see the class."""

import os
from collections.abc import Callable, Collection, Iterable, Sequence
from fractions import Fraction
from functools import partial
from pathlib import Path

import traitlets

from tiles_widget.classroom import pooling
from tiles_widget.classroom.codes import Entry, find_codes
from tiles_widget.classroom.summary import picture
from tiles_widget.classroom.tally import SHORT_ID_LENGTH, checked_count
from tiles_widget.drawing.results.workbench import context
from tiles_widget.drawing.svg import Node
from tiles_widget.game.game import Game
from tiles_widget.game.seats import Bot
from tiles_widget.probability.answers import Answer, question_id
from tiles_widget.support.errors import BadArgument, WrongType, shown
from tiles_widget.support.files import checked_path, decoded, replaceable, write_whole
from tiles_widget.support.languages import optional_language
from tiles_widget.text import Phrase, say

from .experiment import Experiment
from .live import LiveWidget, static_file
from .messages import PoolMessage
from .prediction import Prediction
from .scenes import PoolScene, PoolWords, TopicChoice, words
from .traits import switch

# The kind of work, and the short id of its question.
Topic = tuple[str, str]
_LONGEST_PATH = 999
_MOST_BYTES_IN_A_CHARACTER = 4


class Pool(LiveWidget[PoolMessage]):
    """A class's results, side by side and all together. `tw.pool` makes one.

    Set `show_names = False` to show the class its results without saying whose they are.
    """

    _esm = static_file("pool.js")
    _css = static_file("pool.css")

    show_names = switch("show_names", True)

    def __init__(
        self, text: str, games: list[pooling.Handed], answer: Fraction | None, title: Phrase, lang: str | None
    ) -> None:
        self._text = text
        self._codes = list(pooling.from_text(text))
        self._games = games
        self._title = title
        self._asked = answer.question if isinstance(answer, Answer) else None
        self._wanted_id = None if answer is None else question_id(answer, self._asked)[:SHORT_ID_LENGTH]
        self._chosen: Topic | None = None
        own_lang = self._asked.setting.lang if self._asked else None
        super().__init__(optional_language(lang) or own_lang)

    @property
    def students(self) -> tuple[Entry, ...]:
        """What counted. Each has a `name`, `trials`, `total`, `frequency`, `exact` and `correct`."""
        return self._results().entries

    @property
    def problems(self) -> tuple[str, ...]:
        """What did not count, and why."""
        return tuple(problem.text(self.lang) for problem in self._results().problems)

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

    def add(self, text: str) -> None:
        """Paste more codes after those that are there.

        Args:
            text: Any text with codes in it.

        Example:
            >>> results = tw.pool()
            >>> results.add(tw.share(tw.experiment(tw.tile("C") == 3, trials=50), "Ana").code)
            >>> len(results.students)
            1
        """
        self._set_text(f"{self._text}\n{text}".lstrip("\n"))

    def to_csv(self, path: str | os.PathLike[str], lang: str | None = None) -> None:
        """Write the results as a spreadsheet, with a row for each student.

        Args:
            path: The file to write, such as "class.csv".
            lang: "en" for commas, or "pt-BR" for semicolons and decimal commas. Left out, it is the pool's.

        Example:
            >>> code = tw.share(tw.experiment(tw.tile("C") == 3, trials=50), "Ana").code
            >>> tw.pool(code).to_csv("class.csv")
        """
        spreadsheet = self._results().csv(optional_language(lang) or self.lang)
        write_whole(replaceable(path, ".csv"), spreadsheet.encode())

    def _handed_in(self) -> list[pooling.Handed]:
        return [*self._games, *self._codes]

    def _topics(self) -> dict[Topic, list[pooling.Handed]]:
        """The commonest first. If the teacher named a question, only those that answer it."""
        topics = pooling.topics(self._handed_in())
        if self._wanted_id is None:
            return topics
        return {(kind, asked): items for (kind, asked), items in topics.items() if asked == self._wanted_id}

    def _topic_on_view(self, topics: Collection[Topic]) -> Topic | None:
        return self._chosen if self._chosen in topics else next(iter(topics), None)

    def _results(self) -> pooling.ClassResults:
        return pooling.pooled(self._handed_in(), self._topic_on_view(self._topics()), self.lang)

    @traitlets.observe("show_names")
    def _names_switched(self, _change: object) -> None:
        self._redraw()

    def _set_text(self, text: str) -> None:
        with self._lock:
            self._codes = list(pooling.from_text(text))
            self._text = text
            self._redraw()

    def _handle(self, message: PoolMessage) -> None:
        if message["type"] == "text":
            self._set_text(message["text"])
        elif message["type"] == "names":
            self.show_names = not self.show_names
        elif message["type"] == "topic":
            self._chosen = list(self._topics())[message["index"]]
            self._redraw()

    def _draw(self) -> PoolScene:
        topics = self._topics()
        on_view = self._topic_on_view(topics)
        results = pooling.pooled(self._handed_in(), on_view, self.lang)
        choices: list[TopicChoice] = []
        for topic, items in topics.items():
            kind, _question = topic
            label = say(f"pool.topic_{kind}", self.lang, count=len(items), where=items[0].where)
            choices.append({"label": label, "shown": topic == on_view})
        return {
            "text": self._text,
            "topics": choices,
            "showNames": self.show_names,
            "picture": self._picture(results),
            "problems": [problem.text(self.lang) for problem in results.problems],
            "csv": results.csv(self.lang) if results.entries else None,
            "words": words(PoolWords, "pool.", self.lang),
        }

    def _still(self) -> Node:
        return self._picture(self._results())

    def _picture(self, results: pooling.ClassResults) -> Node:
        asked = self._asked
        title = (asked or self._title).text(self.lang)
        assumes = context(asked.setting, self.lang, asked.quantity) if asked else ""
        entries = results.entries if self.show_names else _nameless(results.entries)
        return picture(title, assumes, entries, results.whole, self.lang)


def _nameless(entries: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """In order of result, since the order of arrival would tell who is who."""
    in_order = sorted(entries, key=lambda entry: entry.frequency)
    return tuple(entry._replace(name="·") for entry in in_order)


def pool(
    source: str | os.PathLike[str] | Iterable[str] | None = None,
    question: Experiment | Prediction | Answer | None = None,
    *,
    count: str | int = "yellow",
    bots: Sequence[Bot] = (),
    house_rule: Callable[..., object] | None = None,
    lang: str | None = None,
) -> Pool:
    """Put a class's results together, from the codes that `tw.share` made or from saved games.

    Args:
        source: A text with codes in it, a list of such texts, a text file, or a folder of saved games. Left
            out, you paste the codes into the box.
        question: The experiment, prediction or answer that the codes should be about. Left out, it is the
            one that most of them answer.
        count: For a folder, which moves are tallied: "yellow", "chip", or those that showed a given number.
        bots: For a folder, any bots of your own that played in the games, as in `tw.Game.load`.
        house_rule: For a folder, the house rule that the games were played by, as in `tw.Game.load`.
        lang: "en" or "pt-BR". Left out, it is the question's language.

    Returns:
        The pool, which shows when it is the last line of a cell.

    Example:
        >>> ana = tw.share(tw.experiment(tw.tile("C") == 3, trials=50), "Ana")
        >>> bruno = tw.share(tw.experiment(tw.tile("C") == 3, trials=70), "Bruno")
        >>> results = tw.pool([ana.code, bruno.code])
        >>> [student.trials for student in results.students]
        [50, 70]
    """
    count = checked_count(count)
    answer = question.exact if isinstance(question, Experiment | Prediction) else question
    if answer is not None and not isinstance(answer, Fraction):
        raise WrongType("pool.question", value=shown(question))
    path = checked_path(source) if _names_a_file(source) else None
    if path and path.is_dir():
        load = partial(Game.load, bots=bots, house_rule=house_rule)
        games = list(pooling.from_folder(path, count, load))
        title = Phrase(f"pool.title_{count}" if isinstance(count, str) else "pool.title_number", number=count)
        return Pool("", games, answer, title, lang)
    if path and not path.is_file():
        raise BadArgument("pool.no_source", value=shown(str(source)))
    text = _read(path) if path else _as_text(source)
    return Pool(text, [], answer, Phrase("pool.title"), lang)


def _names_a_file(source: object) -> bool:
    if not isinstance(source, str):
        return isinstance(source, os.PathLike)
    is_one_short_line = bool(source.strip()) and "\n" not in source and len(source) <= _LONGEST_PATH
    return is_one_short_line and not find_codes(source)


def _read(path: Path) -> str:
    """Enough of the file to tell that it is too long, and no more."""
    with path.open("rb") as file:
        return decoded(file.read(_MOST_BYTES_IN_A_CHARACTER * (pooling.MAX_CHARACTERS + 1)))


def _as_text(source: object) -> str:
    if source is None:
        return ""
    if isinstance(source, str):
        return source
    if isinstance(source, Iterable):
        return "\n".join(str(item) for item in source)
    raise WrongType("pool.no_source", value=shown(source))
