"""The notebooks that students get. They are made by reading the teacher's, which is never run."""

import hashlib
import json
import re
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

from tiles_widget.support.errors import BadFile
from tiles_widget.text import say
from tiles_widget.text.catalogue import ENGLISH, find_language

from .notebooks import own_notebooks
from .source import NOTES, Source, find_source, read_source

KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_ASKS = re.compile(r"\bpredict\b")
_OPENS_A_LESSON = re.compile(r"^[^#\n]*\blesson\(", re.M)
_LESSON = re.compile(
    r"""^[^#\n]*\blesson\(\s*(?:which\s*=\s*)?(?:(?P<number>\d{1,9})|("{3}|["'])(?P<text>[^"']+)\2)"""
    r"""\s*(?:,\s*(?:lang\s*=\s*)?(?:None|["'](?P<lang>[\w-]+)["'])\s*)?,?\s*\)""",
    re.M,
)
_LINK_TO_THE_DESK = re.compile(r" · \[[^\]]*\]\((?:teach|ensinar)\.ipynb\)")  # at the top of play.ipynb
_LANGUAGE = re.compile(
    r"""^[^#\n]*\b(?:set_language\(\s*(?:lang\s*=\s*)?|journal\([^\n]*\blang\s*=\s*)["']([\w-]+)["']""", re.M
)


def code_of(source: Source) -> str:
    return "\n".join(cell.text for cell in source.cells if cell.is_code and NOTES not in cell.tags)


def chosen_language(source: Source) -> str | None:
    """The one that its code names. One of the package's own is in that of its folder."""
    if source.path and source.path.is_relative_to(own_notebooks()):
        return language_of(source.path.relative_to(own_notebooks()).as_posix(), None)
    return next(filter(None, map(find_language, _LANGUAGE.findall(code_of(source)))), None)


def lesson_in(source: Source) -> tuple[Source, str | None] | None:
    """The lesson that a notebook is, or that it opens, and its language. None if it asks no question."""
    code, lang = code_of(source), chosen_language(source)
    if _ASKS.search(_LESSON.sub("", code)):
        return source, lang
    calls = list(_LESSON.finditer(code))
    if len(_OPENS_A_LESSON.findall(code)) != len(calls) or len(calls) > 1:
        raise BadFile("command.which_lesson", path=source.path or source.name)
    if not calls:
        return None
    number, text, lang = calls[0]["number"], calls[0]["text"], calls[0]["lang"] or lang
    if number:
        return find_source(int(number), lang or ENGLISH), lang or ENGLISH
    inner = find_source(source.path.parent / text if source.path and text.endswith(".ipynb") else text, lang)
    return inner, lang or chosen_language(inner)


def sealed_notebook(source: Source, lang: str | None, words: str, kernel: dict[str, str] = KERNEL) -> bytes:
    """With no `lang`, the lesson chooses when it runs. `words` is the language of the line above it."""
    return _opening(source, f'"""{source.sealed()}"""', lang, words, kernel)


def stub_notebook(number: int, lang: str) -> bytes:
    """It opens a lesson that ships, so it is always as new as the package."""
    return _opening(find_source(number, lang), str(number), lang, lang, KERNEL)


def _opening(source: Source, which: str, lang: str | None, words: str, kernel: dict[str, str]) -> bytes:
    title = " ".join((source.title or source.name).split())  # a folded cell shows its first line
    language = f'"{lang}"' if lang else None
    code = f"# {title}\nimport tiles_widget as tw\n\ntw.lesson({which}, lang={language})"
    text = {"cell_type": "markdown", "metadata": {}, "source": say("lesson.how_to_start", words)}
    folded = {"cell_type": "code", "metadata": {"jupyter": {"source_hidden": True}}, "source": code}
    return _notebook([_students_cell(text), _students_cell(folded)], kernel)


def language_of(name: str, lang: str | None) -> str:
    """The language to speak of a notebook in: the one that it chooses, or that of its folder, or English."""
    return lang or next(filter(None, map(find_language, PurePosixPath(name).parent.parts)), ENGLISH)


def students_copy(folder: Path, name: str, kernel: dict[str, str] = KERNEL) -> bytes:
    """A lesson is sealed. Any other notebook keeps its cells, less the notes, outputs and metadata."""
    path = folder / name
    source = read_source(path)
    if found := lesson_in(source):
        lesson, lang = found
        return sealed_notebook(lesson, lang, language_of(name, lang), kernel)
    notes = {cell.number for cell in source.cells if NOTES in cell.tags}
    try:
        cells = enumerate(json.loads(path.read_bytes())["cells"], 1)
        kept = [cell for number, cell in cells if number not in notes and cell["cell_type"] != "raw"]
        return _notebook([_students_cell(cell) for cell in kept], kernel)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise BadFile("command.not_a_notebook", path=path) from None


def _notebook(cells: list[dict[str, Any]], kernel: dict[str, str]) -> bytes:
    # js/src/site/editions.ts tells by this that a student's saved copy is of an earlier version.
    edition = hashlib.sha256(json.dumps(cells).encode()).hexdigest()[:16]
    notebook = {
        "cells": [{"id": f"cell-{number}"} | cell for number, cell in enumerate(cells)],
        "metadata": {"kernelspec": kernel, "tiles_widget_edition": edition},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, indent=1).encode() + b"\n"


def _students_cell(cell: dict[str, Any]) -> dict[str, Any]:
    source, settings = "".join(cell["source"]), cell["metadata"]
    kept: dict[str, Any] = {lock: False for lock in ("editable", "deletable") if settings.get(lock) is False}
    if settings.get("jupyter", {}).get("source_hidden"):
        kept["jupyter"] = {"source_hidden": True}
    copy = {"cell_type": cell["cell_type"], "metadata": kept, "source": source}
    if "id" in cell:  # a design is kept under its cell's id
        copy["id"] = cell["id"]
    if cell["cell_type"] == "code":
        return copy | {"outputs": [], "execution_count": None}
    copy["source"] = _LINK_TO_THE_DESK.sub("", source)
    # A pasted picture can stay attached after it has been deleted from the text.
    pictures = {name: data for name, data in (cell.get("attachments") or {}).items() if _shows(source, name)}
    return copy | {"attachments": pictures} if pictures else copy


def _shows(source: str, attachment: str) -> bool:
    address = re.escape(f"attachment:{unquote(attachment)}")
    return re.search(rf"{address}(?![\w.-])", unquote(source)) is not None
