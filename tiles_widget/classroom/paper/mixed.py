"""A mixed test: the same kinds of problem for a whole class, with each student's own numbers and stories."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import count, cycle, islice
from string import ascii_lowercase
from typing import Any, NamedTuple

from tiles_widget.drawing.svg import Node, el
from tiles_widget.engine.chance import key_of
from tiles_widget.probability.answers import Answer
from tiles_widget.probability.working.explanation import Explanation
from tiles_widget.support.checks import is_number, whole
from tiles_widget.support.errors import BadArgument, WrongType, shown
from tiles_widget.support.names import folded
from tiles_widget.text import LANGUAGES, number, say
from tiles_widget.text.catalogue import has_entry
from tiles_widget.text.numbers import equals, is_brief

from .problems import Luck, Version, in_words
from .topics import TOPICS, Kind

MAX_PROBLEMS = 24
ON_A_PAGE = 3
_MOST_NAMED = 3  # topics in a title
_MOST_REDRAWS = 5  # some kinds have fewer versions than a class has students


def topic_name(topic: str, lang: str) -> str:
    if topic.isdigit():
        return say("print.lesson", lang, lesson=topic, title=say(f"problems.title_{topic}", lang))
    return say(f"tests.topic_{topic}", lang)


def checked_topics(given: Sequence[Any]) -> list[str]:
    """Their keys in `TOPICS`, each once. A topic may be named in any language."""
    named = [topic for topic in TOPICS if not topic.isdigit()]
    lessons = len(TOPICS) - len(named)
    spellings = {
        folded(name): topic
        for topic in named
        for lang in LANGUAGES
        for name in (topic_name(topic, lang), say(f"tests.word_{topic}", lang))
    }
    topics = []
    for each in given:
        if is_number(each):
            topics.append(str(whole("lesson", each, 1, lessons)))
        elif isinstance(each, str) and folded(each) in spellings:
            topics.append(spellings[folded(each)])
        else:
            known = ", ".join(repr(say(f"tests.word_{topic}")) for topic in named)
            raise WrongType("print.what", value=shown(each), lessons=lessons, topics=known)
    return list(dict.fromkeys(topics))


class Problem(NamedTuple):
    """One student's form of a problem."""

    kind: Kind
    story_number: int
    version: Version
    lang: str

    def wording(self) -> list[str]:
        """The story, and then each part's question. A story with none takes its lesson's."""
        fields = self.version.fields(self.lang)
        seen = self.version.facts.get("seen", {})
        fields["sightings"] = in_words([f"{slot} = {tile}" for slot, tile in seen.items()], self.lang)
        story, *asks = say(f"stories.{self.kind.name}_{self.story_number}", self.lang, **fields).splitlines()
        usual = (f"problems.ask_{self.kind.lesson}_{part}" for part in self.kind.parts)
        return [story, *(asks or (say(key, self.lang, **fields) for key in usual))]

    def labels(self, place: int) -> dict[str, int]:
        """Such as "2a", with the number of its answer."""
        return {
            f"{place}{letter}": part for letter, part in zip(ascii_lowercase, self.kind.parts, strict=False)
        }

    def table(self, style: str | None = None) -> list[Node]:
        rows = [
            el(
                "tr",
                *(el("th" if isinstance(cell, str) else "td", in_words(cell, self.lang)) for cell in row),
            )
            for row in self.version.table
        ]
        return [el("table", *rows, style=style)] if rows else []

    def answer(self, part: int) -> str:
        """A rounded decimal keeps its last zeros: 0.500 would earn the mark for 0.5001, and 0.5 would not."""
        answer = self.version.answers[part - 1]
        if answer.denominator == 1:
            return self.version.shown_answer(part, self.lang)
        value = Fraction(answer)
        size = min(value, 1 - value) if 0 < value < 1 else abs(value)
        places = next(places for places in count(2) if size * 10**places >= 100)
        if (value * 10 ** (places + 1)).denominator == 1:
            return f"{value} = {number(value, self.lang, places + 1)}"
        return f"{value if is_brief(value) else ''} ≈ {number(value, self.lang, places, trim=False)}".strip()

    def working(self, part: int) -> list[str]:
        version, lang = self.version, self.lang
        answer, why = version.answers[part - 1], f"stories.{self.kind.name}_why_{part}"
        if part not in version.sums:
            assert isinstance(answer, Answer) and answer.question
            setting = answer.question.setting
            setting = setting._replace(observation=replace(setting.observation, lang=lang))
            return Explanation(answer.question._replace(setting=setting)).sentences
        line = version.sums[part]
        if part in version.in_percent:
            line += f" = {version.shown_answer(part, lang)}"
        elif not isinstance(answer, bool) and line != str(Fraction(answer)):
            line += f" {equals(Fraction(answer), lang)}"
        return [f"{say(why, lang)}: {line}" if has_entry(why) else line]


class MixedTest:
    """A sheet depends only on the topics, the length, the seed and its place, which is counted from 1."""

    def __init__(self, topics: Sequence[str], length: int | None, seed: int | str, lang: str) -> None:
        self.topics, self.lang, self._seed = topics, lang, seed
        self.kinds = self._chosen_kinds(self.checked_length(topics, length))
        # It matches sheets to their key. The seed itself would let a student print the key.
        self.id = f"{key_of(seed, f'test {list(topics)} {len(self.kinds)}') % 16**12:012X}"
        self.mark = self.id[:4]
        self._sheets: list[list[Problem]] = []
        self._used: dict[Kind, set[object]] = defaultdict(set)

    @staticmethod
    def checked_length(topics: Sequence[str], length: int | None) -> int:
        if length is None:
            return ON_A_PAGE if len(topics) == 1 else max(2 * ON_A_PAGE, len(topics))
        if (length := whole("problems", length, 1, MAX_PROBLEMS)) < len(topics):
            raise BadArgument("tests.too_short", count=len(topics), problems=length)
        return length

    def _chosen_kinds(self, length: int) -> list[tuple[str, Kind]]:
        """The topics take turns, each with a kind that has been set least."""
        luck, turns = Luck(self._seed, "kinds"), list(islice(cycle(self.topics), length))
        chosen: list[tuple[str, Kind]] = []
        for topic in turns:
            uses = {kind: sum(kind is each for _, each in chosen) for kind in TOPICS[topic]}
            chosen.append((topic, luck.one(kind for kind in uses if uses[kind] == min(uses.values()))))
        return sorted(chosen, key=lambda each: (self.topics.index(each[0]), TOPICS[each[0]].index(each[1])))

    @property
    def covers(self) -> str:
        return " · ".join(topic_name(topic, self.lang) for topic in self.topics)

    @property
    def title(self) -> str:
        return self.covers if len(self.topics) == 1 else say("tests.title", self.lang)

    @property
    def name(self) -> str:
        """What the class's marks call it."""
        many = say("tests.many", self.lang, count=len(self.topics))
        lessons = [topic for topic in self.topics if topic.isdigit()]
        named = [topic_name(topic, self.lang) for topic in self.topics if not topic.isdigit()]
        if lessons:
            named.insert(
                0, say("tests.lessons", self.lang, count=len(lessons), which=in_words(lessons, self.lang))
            )
        about = "; ".join(named) if len(named) <= _MOST_NAMED else many
        return say("tests.name", self.lang, mark=self.mark, about=about)

    def sheet(self, place: int) -> list[Problem]:
        """They are made in order, so that each can avoid the answers of those before it."""
        while len(self._sheets) < place:
            self._sheets.append([self._problem(len(self._sheets), at) for at in range(len(self.kinds))])
        return self._sheets[place - 1]

    def _problem(self, sheet: int, at: int) -> Problem:
        kind = self.kinds[at][1]
        repeats = sum(kind is earlier for _, earlier in self.kinds[:at])
        story = (key_of(self._seed, kind.name) + sheet + repeats) % kind.stories + 1
        for version in islice(self._versions(kind, story, f"{kind.name} {sheet} {at}"), _MOST_REDRAWS):
            if (answers := tuple(version.answers[part - 1] for part in kind.parts)) not in self._used[kind]:
                break
        self._used[kind].add(answers)
        return Problem(kind, story, version, self.lang)

    def _versions(self, kind: Kind, story: int, stream: str) -> Iterator[Version]:
        luck, key = Luck(self._seed, stream), f"stories.{kind.name}_{story}_labels"
        labels = say(key, self.lang).split("; ") if has_entry(key) else []
        return (version for _ in count() if (version := kind.make(luck, *labels)).is_worth_asking)
