"""Pages for the printer: self-contained HTML, written under a name that replaces nothing."""

import os
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from urllib.parse import quote

from tiles_widget.support.files import checked_path, write_whole
from tiles_widget.text import say

from .svg import FONT, Node, el, markup, text

# In millimetres. With 10 mm margins, A4 sets the width and Letter the height.
PAGE_WIDTH, PAGE_HEIGHT = 186, 254
BLACK = "#000"
_MATH_FONT = "'Cambria Math', 'STIX Two Math', 'Noto Sans Math', 'DejaVu Math TeX Gyre', math"
_STYLE = f"""
@page {{ margin: 10mm }}
body {{ margin: 0; background: #fff; color: #000; font: 11pt/1.3 {FONT} }}
section {{ width: {PAGE_WIDTH}mm; margin: 0 auto; overflow-wrap: break-word }}
section + section {{ break-before: page }}
@media screen {{ section {{ padding: 10mm; border-bottom: 1px dashed #888 }} }}
h1 {{ font-size: 16pt; margin: 0 0 2mm }}
h2 {{ font-size: 12pt; margin: 5mm 0 1mm; break-after: avoid }}
blockquote {{ margin: 2mm 0; padding-left: 3mm; border-left: 1mm solid; white-space: pre-wrap }}
p {{ margin: 2mm 0 }}
svg {{ display: block; margin: 0 auto }}
small, .rules {{ font-size: 9pt }}
ol {{ margin: 2mm 0 0; padding-left: 7mm }}
header {{ display: flex; justify-content: space-between; gap: 6mm; border-bottom: 1px solid }}
header small, .whole {{ white-space: nowrap }}
tbody th, td p {{ overflow-wrap: anywhere }}
tbody th {{ width: 20% }}
.sheet {{ height: {PAGE_HEIGHT}mm; display: flex; flex-direction: column }}
.sheet svg {{ flex: none }}
.sheet ol {{ flex: 1; display: grid; grid-auto-rows: 1fr }}
.sheet li {{ position: relative; padding-top: 1.5mm; border-top: 1px dotted #888 }}
.sheet li span {{ position: absolute; right: 0; bottom: 1.5mm }}
.test {{ min-height: {PAGE_HEIGHT}mm; display: flex; flex-direction: column }}
.test article {{ flex: 1; display: flex; flex-direction: column; max-height: 115mm; border-top: 1px solid }}
.test ol {{ flex: 1; display: grid; margin: 0 }}
.test li {{ position: relative; padding: 1mm 0 7mm; border-top: 1px dotted #888 }}
.test li > span {{ position: absolute; right: 0; bottom: 1.5mm }}
.test table {{ width: auto; margin: 0 auto 2mm; font-size: 10pt }}
.test :is(th, td) {{ width: auto; padding: 0.5mm 4mm; text-align: center; overflow-wrap: normal }}
.answers div {{ display: grid; grid-template-columns: repeat(3, 1fr); gap: 2mm }}
.working {{ columns: 2; column-gap: 7mm; column-rule: 1px solid #888; font-size: 9pt }}
.working h2 {{ column-span: all; border-bottom: 1px solid }}
.working b {{ display: block }}
.working p {{ margin: 0 0 1.5mm; break-inside: avoid }}
.quiz li {{ break-inside: avoid; padding: 1mm 0 3mm; border-top: 1px dotted #888 }}
.quiz ol {{ padding-left: 9mm }}
.choice {{ margin-left: 4mm }}
.blank {{ display: flex; gap: 2mm; margin-top: 6mm }}
.blank::after {{ content: ""; flex: 1; border-bottom: 1px solid }}
.room {{ margin-top: 16mm }}
math {{ padding-block: 0.15em; font: 1.1em {_MATH_FONT}; math-style: normal }}
td p {{ margin: 1mm 0 }}
td:has(p) {{ width: 33%; vertical-align: top }}
table {{ width: 100%; border-collapse: collapse; font-size: 9pt }}
th, td {{ border: 1px solid #888; padding: 1mm; text-align: left }}
tr {{ break-inside: avoid }}
"""


@dataclass(frozen=True, repr=False)
class Printout:
    """Where the pages went. `key_path` is the answer key, if there is one."""

    path: Path
    key_path: Path | None
    lang: str

    def _files(self) -> list[tuple[str, Path]]:
        files = {"print.saved": self.path, "print.saved_key": self.key_path}
        return [(say(key, self.lang), path) for key, path in files.items() if path]

    def __repr__(self) -> str:
        return "\n".join([*(f"{words} {path}" for words, path in self._files()), say("print.how", self.lang)])

    def _repr_html_(self) -> str:
        # Jupyter opens a relative link in its own viewer, and cannot follow any other.
        lines = [
            el("p", f"{words} ", el("b", str(path)) if path.is_absolute() else _link(path))
            for words, path in self._files()
        ]
        return markup(el("div", *lines, el("p", say("print.how", self.lang))))


def _link(path: Path) -> Node:
    return el("a", str(path), href=quote(path.as_posix()))


def drawing(width: float, height: float, label: str, nodes: Iterable[Node], view: str = "") -> Node:
    """A line drawing at its true size. Its units are millimetres, unless it has a `view` of its own."""
    size = {"width": f"{width}mm", "height": f"{height}mm", "viewBox": view or f"0 0 {width} {height}"}
    return el(
        "svg", *nodes, **size, fill="none", stroke=BLACK, stroke_width=0.3, role="img", aria_label=label
    )


def label(x: float, y: float, words: object, size: float, anchor: str = "middle") -> Node:
    return text(x, y, words, size, BLACK, anchor, stroke="none")


def box(x: float, y: float, width: float, height: float, **more: object) -> Node:
    return el("rect", x=x, y=y, width=width, height=height, **more)


def document(title: str, pages: Iterable[Node], lang: str) -> bytes:
    head = f'<meta charset="utf-8">{markup(el("title", title))}<style>{_STYLE}</style>'
    body = "\n".join(map(markup, pages))
    page = f'<!doctype html>\n<html lang="{lang}"><head>{head}</head><body>\n{body}\n</body></html>\n'
    return page.encode(errors="replace")


def save(
    path: str | os.PathLike[str] | None, name: str, lang: str, pages: bytes, key: bytes | None = None
) -> Printout:
    """Write the pages and their key. If either name holds something else, both get the next free number."""
    wanted = Path() if path is None else checked_path(path)
    is_folder = wanted.is_dir() or (isinstance(path, str) and path.endswith(("/", os.sep)))
    wanted = wanted / name if is_folder else wanted
    stem = wanted.stem if wanted.suffix.lower() in (".html", ".htm") else wanted.name
    for copy in count(1):
        start = stem if copy == 1 else f"{stem} ({copy})"
        main, second = (wanted.parent / f"{start}{end}.html" for end in ("", say("print.key_ending", lang)))
        files = {main: pages} if key is None else {second: key, main: pages}
        if all(_holds(file, content) or not os.path.lexists(file) for file, content in files.items()):
            break
    _write_all(files, may_make_folder=is_folder)
    return Printout(main, None if key is None else second, lang)


def _write_all(files: dict[Path, bytes], may_make_folder: bool) -> None:
    """All of them or none, so that a key is never left without its sheets."""
    with ExitStack() as undo:
        for file, content in files.items():
            if may_make_folder:
                for folder in reversed(file.parents):
                    if not folder.is_dir():
                        folder.mkdir()
                        undo.callback(folder.rmdir)
            if not file.exists():
                write_whole(file, content)
                undo.callback(file.unlink)
        undo.pop_all()


def _holds(file: Path, content: bytes) -> bool:
    return file.is_file() and file.stat().st_size == len(content) and file.read_bytes() == content
