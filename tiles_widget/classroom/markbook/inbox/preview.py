"""A class list or a form as it was read, for the teacher to confirm or put right."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from tiles_widget.classroom.codes import START
from tiles_widget.classroom.markbook.reading.headings import ROWS_SEARCHED, Row
from tiles_widget.classroom.markbook.reading.rosters import listed_names
from tiles_widget.classroom.markbook.reading.tables import Layout, Table, guess_columns, guess_table
from tiles_widget.hosting.work import digest
from tiles_widget.support.errors import BadArgument
from tiles_widget.support.names import first_name_first, tidy
from tiles_widget.text import say, words

from .preview_scene import PreviewMessage, PreviewOption, PreviewScene, PreviewWords

_MOST_ROWS, _MOST_COLUMNS, _LONGEST_CELL = 300, 60, 60
_JOINS = ("apart", "forwards", "backwards")


@dataclass(frozen=True)
class Preview:
    """`file_name` is empty for a paste.

    `verdict` is "use" or "leave" once the teacher has given it, or "plain" where she need not be asked.
    """

    table: Table
    file_name: str = ""
    verdict: str = ""

    @cached_property
    def key(self) -> str:
        """The same for the same table, whenever it is read."""
        sheets = self.table.sheets
        return digest(str([(title, [tuple(row) for row in sheets[title]]) for title in sheets]))

    @property
    def count(self) -> int:
        """How many rows of a form, or students of a list, would be taken."""
        table = self.table
        if table.is_form:
            return len(table.counted) if table.layout.answers else 0
        return len(listed_names(table))

    def title(self, lang: str) -> str:
        return tidy(self.file_name) or say("preview.pasted", lang)

    def after(self, message: PreviewMessage) -> Self:
        action = message["action"]
        if action == "use" and not self.count:
            raise BadArgument("preview.nothing_chosen")
        if action in ("use", "leave", "open"):
            return replace(self, verdict="" if action == "open" else action)
        return replace(self, table=_corrected(self.table, action, message["value"], message["on"]))

    def scene(self, lang: str) -> PreviewScene:
        table, layout = self.table, self.table.layout
        columns = sorted(
            {*list(table.columns)[:_MOST_COLUMNS], *layout.names, *layout.answers[:_MOST_COLUMNS]}
        )
        headings = {"0": say("preview.no_headings", lang)} | {
            str(row.number): say("preview.heading_row", lang, row=row.number, cells=_in_a_line(row, lang))
            for row in table.sheets[layout.sheet][:ROWS_SEARCHED]
        }
        joins = {join: say(f"preview.{join}", lang) for join in _JOINS if len(layout.names) > 1}
        more_rows = sum(row.number not in layout.skipped for row in table.body[_MOST_ROWS:])
        return {
            "key": self.key,
            "title": self.title(lang),
            "doubt": table.doubt.text(lang) if table.doubt else "",
            "sheets": _options({title: title for title in table.sheets}, layout.sheet),
            "headings": _options(headings, str(layout.heading)),
            "joins": _options(joins, layout.join),
            "columns": [
                {
                    "at": at,
                    "heading": _short(table.headings.cell(at), lang),
                    "hasNames": at in layout.names,
                    "hasAnswers": at in layout.answers if table.is_form else None,
                }
                for at in columns
            ],
            "rows": [
                {
                    "number": row.number,
                    "counts": row.number not in layout.skipped,
                    "readsAs": _reads_as(table, row, lang),
                    "cells": [_short(row.cell(at), lang) for at in columns],
                }
                for row in table.body[:_MOST_ROWS]
            ],
            "moreRows": say("preview.more_rows", lang, count=more_rows) if more_rows else "",
            "use": say("preview.use_form" if table.is_form else "preview.use_list", lang, count=self.count),
            "canUse": self.count > 0,
            "words": words(PreviewWords, "preview.", lang),
        }


def _corrected(table: Table, action: str, value: str, is_on: bool) -> Table:
    """Another sheet or heading row starts from a fresh guess."""
    layout = table.layout
    if action == "sheet":
        return replace(guess_table({value: table.sheets[value]}, table.is_form), sheets=table.sheets)
    if action == "heading":
        return guess_columns(replace(table, layout=Layout(layout.sheet, int(value))))

    def switched(places: tuple[int, ...], is_in: bool) -> tuple[int, ...]:
        return tuple(sorted({*places, int(value)} if is_in else set(places) - {int(value)}))

    if action == "join":
        layout = layout._replace(join=value)
    elif action == "row":
        layout = layout._replace(skipped=switched(layout.skipped, not is_on))
    else:
        names = switched(layout.names, is_on and action == "names")
        layout = layout._replace(names=names, answers=switched(layout.answers, is_on and action == "answers"))
    return replace(table, layout=layout, doubt=None)


def _reads_as(table: Table, row: Row, lang: str) -> str:
    names = [_short(name, lang) for name in table.names_in(row)]
    if not table.is_form:
        return " · ".join(map(first_name_first, names))
    answers = (_short(row.cell(at), lang) for at in table.layout.answers[:_MOST_COLUMNS])
    return f"{names[0] if names else '?'}: {' · '.join(filter(None, answers))}"


def _options(labels: dict[str, str], chosen: str) -> list[PreviewOption]:
    return [{"value": value, "label": label, "isChosen": value == chosen} for value, label in labels.items()]


def _in_a_line(row: Row, lang: str) -> str:
    return _short(" · ".join(_short(cell, lang) for cell in row.cells[:_MOST_COLUMNS] if cell), lang)


def _short(cell: str, lang: str) -> str:
    if START.search(cell):
        return say("preview.code", lang)
    return tidy(cell[:_LONGEST_CELL]) + ("…" if len(cell) > _LONGEST_CELL else "")
