"""The lessons as one zip for students. It is made of chosen notebooks alone, so it holds nobody's work."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from itertools import chain, count
from pathlib import Path, PurePath

from tiles_widget.support.files import write_editable
from tiles_widget.support.languages import checked_language

from .choice import Choice
from .source import Source
from .students import chosen_language, lesson_in, sealed_notebook, students_copy


def handout(sources: Sequence[Source]) -> bytes:
    """A zip with a student's notebook for each lesson. Nothing is run."""
    notebooks: dict[str, bytes] = {}
    for source in sources:
        lesson, lang = lesson_in(source) or (source, chosen_language(source))
        stem, taken = PurePath(source.name).name, {name.casefold() for name in notebooks}
        names = chain([f"{stem}.ipynb"], (f"{stem} ({number}).ipynb" for number in count(2)))
        free = next(name for name in names if name.casefold() not in taken)
        notebooks[free] = sealed_notebook(lesson, lang, checked_language(lang))
    return _zipped(notebooks)


def write_handout(path: Path, choice: Choice) -> None:
    notebooks = {name: students_copy(choice.folder, name) for name in choice.published}
    write_editable(path, _zipped(notebooks), lambda old: old.startswith(b"PK"))


def _zipped(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()
