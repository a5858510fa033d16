"""The lessons that the desk offers: those that ship, and the teacher's own. Listing them runs nothing."""

import json
from contextlib import suppress
from itertools import chain, count
from pathlib import Path

from tiles_widget.classroom.lessons.notebooks import is_unedited, known_versions
from tiles_widget.classroom.lessons.source import NOTES, Source, find_source, read_source, shipped
from tiles_widget.support.errors import BadFile
from tiles_widget.support.files import write_whole
from tiles_widget.text import say

OWN_FOLDER = "my-lessons"
_MOST_NOTEBOOKS = 200


def shelf(folder: Path, lang: str) -> dict[str, Source]:
    """By the number of one that ships, or by the path of one of her own from this folder."""
    found = {str(number): find_source(number, lang) for number in range(1, len(shipped(lang)) + 1)}
    ours = list(chain(*known_versions().values()))
    copies = Path(say("lesson.folder", lang)).name
    paths = (sorted(folder.glob(f"{place}/*.ipynb")) for place in (OWN_FOLDER, ".", copies))
    for path in list(chain(*paths))[:_MOST_NOTEBOOKS]:
        is_meant = path.parent.name == OWN_FOLDER
        source = Source(path.stem, (), path)  # one that cannot be read says why when it is chosen
        with suppress(BadFile):
            source = read_source(path)
        asks = any(cell.is_code and "predict(" in cell.text for cell in source.cells)
        if is_meant or (asks and not is_unedited(path, ours)):
            found[path.relative_to(folder).as_posix()] = source
    return found


def own_copy(source: Source, folder: Path, lang: str) -> str:
    """Copy a lesson's notebook under a name that no file has, and give its key on the shelf."""
    assert source.path
    read_source(source.path)  # it says why, if this is no notebook
    names = (source.name if number == 1 else f"{source.name} ({number})" for number in count(1))
    key = next(free for name in names if not (folder / (free := f"{OWN_FOLDER}/{name}.ipynb")).exists())
    (folder / OWN_FOLDER).mkdir(exist_ok=True)
    notebook = json.loads(source.path.read_bytes())
    if source.number:
        for cell in notebook["cells"]:
            if NOTES in cell["metadata"].get("tags", ()):
                cell["source"] = f"{say('lesson.notes_line', lang)}\n\n{''.join(cell['source'])}"
        advice = {"cell_type": "markdown", "id": "how-to-edit", "metadata": {}}
        notebook["cells"].insert(0, advice | {"source": say("lesson.how_to_edit", lang)})
    write_whole(folder / key, json.dumps(notebook, ensure_ascii=False, indent=1).encode())
    return key
