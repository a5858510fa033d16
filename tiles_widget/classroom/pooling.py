"""From a pile of codes, or a folder of saved games, to the results of a class."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import TypeVar

from tiles_widget.game.game import Game
from tiles_widget.support.checks import MAX_NAME_LENGTH
from tiles_widget.support.errors import BadArgument, TilesError
from tiles_widget.support.languages import checked_language
from tiles_widget.text import Phrase, number, say
from tiles_widget.text.numbers import separators, spreadsheet_number

from .codes import Entry, find_codes
from .tally import game_entry

Item = TypeVar("Item")
MAX_CODES = 300
MAX_CHARACTERS = 300_000
_DATE_OR_TIME = re.compile(
    r"\d{1,4}[/.-]\d{1,2}[/.-]\d{1,4}T?|\d{1,2}:\d\d[\d:.]*(\s?[ap]\.?m\b\.?|Z)?(\s?GMT[-+:\d]*)?", re.I
)
_NOT_A_NAME = re.compile(r"\S+@\S+|.*\b(19|20)\d\d\b.*")  # an e-mail address, or a date in words


@dataclass(frozen=True)
class Handed:
    """What one student handed in, and where it was: an entry, or why there is none."""

    name: str
    where: Phrase
    entry: Entry | Phrase


@dataclass(frozen=True)
class ClassResults:
    entries: tuple[Entry, ...] = ()
    problems: tuple[Phrase, ...] = ()

    @property
    def whole(self) -> Entry | None:
        """The class as one student. In games each move has its own chance, so `exact` is their mean."""
        if not self.entries:
            return None
        trials = sum(entry.trials for entry in self.entries)
        total = sum((entry.total for entry in self.entries), Fraction(0))
        exact = sum((entry.exact * entry.trials for entry in self.entries), Fraction(0)) / trials
        return self.entries[0]._replace(name="", trials=trials, total=total, exact=exact)

    def csv(self, lang: str | None) -> str:
        """As Excel expects it in that language. Fractions go as decimals, or it would read 1/4 as a date."""
        lang = checked_language(lang)
        output, whole = io.StringIO(), self.whole
        guesses = bool(whole and whole.kind == "prediction")
        columns = ("guess", "correct", "class_mean") if guesses else ("trials", "total", "frequency", "class")
        writer = csv.writer(output, delimiter=separators(lang).cell)
        writer.writerow(say(f"pool.column_{column}", lang) for column in ("name", *columns, "exact"))
        for entry in self.entries:
            assert whole
            own = (entry.total, entry.correct) if guesses else (entry.trials, entry.total, entry.frequency)
            # The apostrophe keeps "=1+1" from becoming a formula, and "007" or "1/2" from being converted.
            name = entry.name if entry.name[0].isalpha() else f"'{entry.name}"
            writer.writerow(
                [name, *(spreadsheet_number(value, lang) for value in (*own, whole.frequency, entry.exact))]
            )
        return "\ufeff" + output.getvalue()  # without the mark, Excel garbles accents


def from_text(text: str) -> Iterator[Handed]:
    if len(text) > MAX_CHARACTERS:
        raise BadArgument("pool.too_much_text", most=number(MAX_CHARACTERS))
    text = re.sub(r"\r\n?", "\n", text)
    codes = _at_most(find_codes(text))
    edges = [0, *(edge for code in codes for edge in (code.start, code.end)), len(text)]
    between = [text[start:end].split("\n") for start, end in zip(edges[::2], edges[1::2], strict=True)]
    for index, code in enumerate(codes):
        *above, before = between[index]
        # The rest of the last code's line is that student's, not this one's.
        name = _sender(above[1:] if index else above, before, between[index + 1][0])
        where = Phrase("pool.line", line=text.count("\n", 0, code.start) + 1)
        yield Handed(
            (code.entry and code.entry.name) or name, where, code.entry or Phrase(f"pool.{code.fault}")
        )


def from_folder(folder: Path, count: str | int, load: Callable[[Path], Game]) -> Iterator[Handed]:
    files = [
        path for path in sorted(folder.iterdir()) if path.suffix.lower() == ".json" and path.name[0] != "."
    ]
    if not files:
        raise BadArgument("pool.no_games", folder=folder)
    for path in _at_most(files):
        entry: Entry | Phrase
        try:
            entry = game_entry(load(path), count)
        except TilesError as error:
            entry = error
        except OSError as error:
            entry = Phrase("pool.unreadable", cause=error.strerror)
        yield Handed(
            _printable(path.stem)[:MAX_NAME_LENGTH], Phrase("pool.file", name=_printable(path.name)), entry
        )


def topics(handed: list[Handed]) -> dict[tuple[str, str], list[Handed]]:
    """The sound codes by what they answer, the commonest first. Exact copies have one vote."""
    groups: dict[tuple[str, str], dict[Entry, Handed]] = {}
    for item in handed:
        if isinstance(item.entry, Entry):
            groups.setdefault(item.entry.topic, {}).setdefault(item.entry, item)
    return {topic: list(groups[topic].values()) for topic in sorted(groups, key=lambda t: -len(groups[t]))}


def pooled(handed: list[Handed], wanted: tuple[str, str] | None, lang: str | None) -> ClassResults:
    """Count each piece of work on the `wanted` topic once."""
    kept: dict[str, tuple[Handed, Entry]] = {}
    faults: list[tuple[Handed, Phrase]] = []
    for place, item in enumerate(handed, 1):
        if not isinstance(item.entry, Entry):
            faults.append((item, item.entry))
        elif item.entry.topic != wanted:
            faults.append((item, Phrase("pool.mismatched")))
        elif item.entry.kind == "prediction" and (first := _earlier_guess(kept.values(), item)):
            faults.append((item, Phrase("pool.second_guess", where=first.where)))
        else:
            mine = item, item.entry._replace(name=item.name or say("pool.student", lang, number=place))
            if earlier := kept.get(mine[1].run):
                # A student who ran more trials sends the old ones again, so the longer run stands.
                extra, mine = (earlier, mine) if mine[1].trials > earlier[1].trials else (mine, earlier)
                faults.append((extra[0], Phrase("pool.repeated", name=mine[1].name, where=mine[0].where)))
            kept[mine[1].run] = mine
    problems = (
        Phrase(
            "pool.problem" if item.name else "pool.nameless_problem",
            name=item.name,
            where=item.where,
            fault=fault,
        )
        for item, fault in faults
    )
    return ClassResults(tuple(entry for _, entry in kept.values()), tuple(problems))


def _earlier_guess(kept: Iterable[tuple[Handed, Entry]], item: Handed) -> Handed | None:
    """A student sees the answer on locking in, so only the first guess under a name is a prediction."""
    return next(
        (first for first, _ in kept if item.name and first.name.casefold() == item.name.casefold()), None
    )


def _at_most(items: list[Item]) -> list[Item]:
    if len(items) > MAX_CODES:
        raise BadArgument("pool.too_many", count=len(items), most=MAX_CODES)
    return items


def _sender(above: list[str], before: str, after: str) -> str:
    """The name, where chats and forms put it: before the code, in a column after it, or on a line above."""
    places = [before, after if re.match(r'"?[,;\t]', after) else ""]
    if not any(map(str.isalnum, before)):
        places += reversed(above[-5:])
    for place in places:
        for piece in re.split(r'[:;,\t"“”\[\]|]|\s[-–—]\s', _DATE_OR_TIME.sub("", place[-500:])):
            piece = re.sub(r"^\d+[.)] ", "", _printable(piece)).strip(" '‘’`*>-–—.~")
            if any(map(str.isalpha, piece)) and not _NOT_A_NAME.fullmatch(piece):
                return piece[:MAX_NAME_LENGTH]
    return ""


def _printable(name: str) -> str:
    return "".join(c for c in " ".join(name.split()) if c.isprintable() or c == "\u200d")
