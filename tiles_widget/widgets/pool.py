"""The teacher's side of pooling: paste the codes, and see the class."""

import os
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

import traitlets

from tiles_widget.classroom import pooling
from tiles_widget.classroom.chart import picture
from tiles_widget.classroom.codes import Entry, find_codes
from tiles_widget.classroom.tally import checked_count
from tiles_widget.drawing.results.workbench import context
from tiles_widget.drawing.svg import Node
from tiles_widget.game.game import Game
from tiles_widget.game.seats import Bot
from tiles_widget.probability.answers import Answer, question_id
from tiles_widget.support.errors import BadArgument, WrongType, shown
from tiles_widget.support.files import checked_path, decoded, replaceable, write_whole
from tiles_widget.text import Phrase, say

from .experiment import Experiment
from .live import LiveWidget
from .prediction import Prediction


class Pool(LiveWidget):
    _bundle = "pool"
    show_names = traitlets.Bool(True)

    def __init__(
        self, text: str, games: list[pooling.Handed], answer: Fraction | None, title: Phrase, lang: str | None
    ) -> None:
        self._text, self._games, self._codes = text, games, list(pooling.from_text(text))
        self._asked = answer.question if isinstance(answer, Answer) else None
        self._wanted = None if answer is None else question_id(answer, self._asked)[:6]
        self._title = title
        self._chosen: tuple[str, str] | None = None
        super().__init__(lang or (self._asked.setting.lang if self._asked else None))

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
        """Over all the trials of the class. For predictions, the mean guess."""
        whole = self._results().whole
        return whole.frequency if whole else None

    @property
    def exact(self) -> Fraction | None:
        whole = self._results().whole
        return whole.exact if whole else None

    def add(self, text: str) -> None:
        """Paste more codes after those that are there."""
        self._set_text(f"{self._text}\n{text}".lstrip("\n"))

    def to_csv(self, path: str | os.PathLike[str], lang: str | None = None) -> None:
        """Write a spreadsheet: with commas in English, with semicolons and decimal commas in Portuguese."""
        write_whole(replaceable(path, ".csv"), self._results().csv(lang or self.lang).encode())

    def _topics(self) -> dict[tuple[str, str], list[pooling.Handed]]:
        topics = pooling.topics([*self._games, *self._codes])
        return {topic: items for topic, items in topics.items() if self._wanted in (None, topic[1])}

    def _topic(self) -> tuple[str, str] | None:
        return self._chosen if self._chosen in (topics := self._topics()) else next(iter(topics), None)

    def _results(self) -> pooling.ClassResults:
        return pooling.pooled([*self._games, *self._codes], self._topic(), self.lang)

    @traitlets.observe("show_names")
    def _names_switched(self, _change: object) -> None:
        self._redraw()

    def _set_text(self, text: str) -> None:
        with self._lock:
            self._codes, self._text = list(pooling.from_text(text)), text
            self._redraw()

    def _handle(self, message: dict[str, Any]) -> None:
        if message.get("type") == "names":
            self.show_names = not self.show_names
        elif message.get("type") == "topic":
            self._chosen = list(self._topics())[message["index"]]
            self._redraw()
        else:
            self._set_text(str(message.get("text", "")))

    def _draw(self) -> dict[str, Any]:
        results, shown_topic = self._results(), self._topic()
        words = ("paste", "download", "csv_name", "left_out", "names", "topic")
        topics = [
            {
                "label": say(f"pool.topic_{topic[0]}", self.lang, count=len(items), where=items[0].where),
                "shown": topic == shown_topic,
            }
            for topic, items in self._topics().items()
        ]
        return {
            "text": self._text,
            "topics": topics,
            "showNames": self.show_names,
            "picture": self._still(),
            "problems": [problem.text(self.lang) for problem in results.problems],
            "csv": results.csv(self.lang) if results.entries else None,
            "words": {word: say(f"pool.{word}", self.lang) for word in words},
        }

    def _still(self) -> Node:
        results, asked = self._results(), self._asked
        assumes = context(asked.setting, self.lang, asked.quantity) if asked else ""
        entries = results.entries
        if not self.show_names:  # in order of result, or the order of arrival would tell who is who
            entries = tuple(
                sorted((entry._replace(name="·") for entry in entries), key=lambda e: e.frequency)
            )
        return picture((asked or self._title).text(self.lang), assumes, entries, results.whole, self.lang)


def pool(
    source: str | os.PathLike[str] | Iterable[str] | None = None,
    question: Experiment | Prediction | Answer | None = None,
    *,
    count: str | int = "yellow",
    bots: Sequence[Bot] = (),
    house_rule: Callable[..., object] | None = None,
    lang: str | None = None,
) -> Pool:
    """Pool a class's results. Paste codes into the widget, or give a text, a text file or a folder of games.

    Without a `question`, the one that most codes answer counts. For a folder, `count` is as in `share`, and
    `bots` and `house_rule` are as in `Game.load`.
    """
    count = checked_count(count)
    answer = question.exact if isinstance(question, Experiment | Prediction) else question
    if answer is not None and not isinstance(answer, Fraction):
        raise WrongType("pool.question", value=shown(question))
    text, games, title = "", [], Phrase("pool.title")
    if isinstance(source, os.PathLike) or (isinstance(source, str) and _names_a_file(source)):
        path = checked_path(source)
        if path.is_dir():
            games = list(
                pooling.from_folder(path, count, partial(Game.load, bots=bots, house_rule=house_rule))
            )
            title = Phrase(f"pool.title_{count if isinstance(count, str) else 'number'}", number=count)
        elif path.is_file():
            with path.open("rb") as file:
                text = decoded(file.read(4 * pooling.MAX_CHARACTERS + 4))
        else:
            raise BadArgument("pool.no_source", value=shown(str(source)))
    elif isinstance(source, Iterable):
        text = source if isinstance(source, str) else "\n".join(map(str, source))
    elif source is not None:
        raise WrongType("pool.no_source", value=shown(source))
    return Pool(text, games, answer, title, lang)


def _names_a_file(source: str) -> bool:
    return bool(source.strip()) and "\n" not in source and len(source) < 1000 and not find_codes(source)
