"""The lessons as one zip for students. It is made of chosen notebooks alone, so it holds nobody's work."""

import io
import zipfile
from pathlib import Path

from tiles_widget.support.files import write_editable

from .choice import Choice, students_copy

_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def write_handout(path: Path, choice: Choice) -> None:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in choice.published:
            archive.writestr(name, students_copy(choice.folder / name, _KERNEL))
    write_editable(path, packed.getvalue(), lambda old: old.startswith(b"PK"))
