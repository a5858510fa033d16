"""What the teacher has decided about a class's work, and which student a name means."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Any, Literal, TypedDict

from tiles_widget.classroom.classes.class_list import FORMER_NAME
from tiles_widget.classroom.classes.names import Roster, name_key
from tiles_widget.classroom.classes.record import Record
from tiles_widget.support.names import folded
from tiles_widget.text import LANGUAGES, say

DECISION = "decision"  # a kind of item
OWN_ID = "own_id"  # in the state of a piece that is counted under its translation's id
Topic = Literal["match", "move", "mark", "comment", "counts"]
Who = int | str  # a student's id, which outlasts her name, or a name that is on no list


class Verdict(TypedDict):
    """The teacher's mark or comment. It follows the `work` that it was given on, if that is moved.

    A mark is for one `question`, and for the answer that began with this `guess`, if there was one.
    """

    who: Who
    value: str
    work: list[str]
    question: str
    guess: str | None


@lru_cache(1024)
def lesson_key(title: str) -> str:
    """The same whatever the capitals, the accents and the language of the word "lesson".

    >>> lesson_key("Aula 1"), lesson_key("LESSON 1"), lesson_key("Prova 1")
    ('lesson 1', 'lesson 1', 'prova 1')
    """
    first, space, rest = folded(title).partition(" ")
    is_a_lesson = any(first == folded(say("marks.lesson_word", lang)) for lang in LANGUAGES)
    return f"{'lesson' if is_a_lesson else first}{space}{rest}"


def decision_key(topic: Topic, lesson: str | None, *about: Who) -> str:
    """With no lesson, the decision is for the whole term."""
    return json.dumps([topic, lesson and lesson_key(lesson), *about], ensure_ascii=False)


class Decisions:
    """The record's decisions, by topic and lesson. See docs/internals/formats.md."""

    def __init__(self, items: Mapping[str, Any]) -> None:
        self._sorted: dict[tuple[str, str | None], dict[tuple[Any, ...], Any]] = defaultdict(dict)
        for key, value in items.items():
            topic, lesson, *about = json.loads(key)
            self._sorted[topic, lesson][tuple(about)] = value

    def on(self, topic: Topic, lesson: str | None) -> dict[tuple[Any, ...], Any]:
        """By what each is about, oldest first."""
        return self._sorted.get((topic, lesson and lesson_key(lesson)), {})


class Students:
    """The class list, with the other names that its students have had or been matched to.

    `roster` has those who were removed too. Unless it `has_list`, the class is whoever has joined a room.
    """

    def __init__(self, record: Record, decisions: Decisions) -> None:
        everyone = record.students()
        self.names = {student.id: student.name for student in everyone}
        self.listed = [student.name for student in everyone if not student.removed]
        self.removed = {student.name for student in everyone if student.removed}
        self.has_list = bool(record.settings.get("roster")) or any(
            not student.phone and not student.removed for student in everyone
        )
        self.roster = _with_namesakes(list(self.names.values()))
        self._ids = {name: key for key, name in self.names.items()}
        self._has_lasting_ids = record.path is not None
        self._former = record.items(FORMER_NAME)
        self._former_names = Roster(list(self._former))
        self._matches = {key: who for (key,), who in decisions.on("match", None).items()}

    def in_order(self, names: Collection[str]) -> list[str]:
        """Those on the list in its order, then the others by name. Whoever was removed is left out."""
        others = sorted(
            (name for name in names if name not in self._ids), key=lambda name: (folded(name), name)
        )
        return [*(name for name in self.listed if name in names), *others]

    def came_after(self, newest: int) -> set[str]:
        """Those who were added to the class after the student with this id."""
        return {name for name in self.listed if self._ids[name] > newest}

    def who(self, name: str) -> Who:
        return self._ids.get(name, name) if self._has_lasting_ids else name

    def places_for(self, name: str, newest: float = float("inf")) -> list[str]:
        """The students who are or were called this. `newest` is the last id there was when the work came.

        A newcomer does not get the work that came while her name meant somebody else.
        """
        places = [name] if name in self._ids else []
        places += [place for place in self.roster.places_for(name) if place != name]
        former = [self.names[self._former[each]] for each in self._former_names.places_for(name)]
        if former or name_key(name) in self._matches:
            places = [place for place in places if self._ids[place] <= newest]
        return places or former

    def remembered(self, key: str) -> str | None:
        """The student to whom work under this key was last matched."""
        return self.called(self._matches[key]) if key in self._matches else None

    def called(self, who: Who) -> str:
        """What a student is called now."""
        seen = set()
        while isinstance(who, str):
            if places := self.places_for(who):
                return places[0]
            if (key := name_key(who)) in seen or key not in self._matches:
                return who
            seen.add(key)
            who = self._matches[key]
        return self.names[who]


def _with_namesakes(names: list[str]) -> Roster:
    """A class list numbers a name that it has twice, but neither student writes that number."""
    roster = Roster([re.sub(r" \(\d+\)$", "", name) for name in names])
    return roster if list(roster.places) == names else Roster(names)
