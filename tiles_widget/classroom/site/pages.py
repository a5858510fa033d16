"""The site's own pages: the list of lessons, and for each notebook a page that runs it and shows no code."""

import json
import posixpath
import re
import shutil
from html import escape
from pathlib import Path, PurePosixPath
from typing import cast
from urllib.parse import quote, unquote, urlsplit

from tiles_widget.classroom.lessons.markdown import first_heading, to_html
from tiles_widget.classroom.lessons.notebooks import PACKAGE
from tiles_widget.classroom.lessons.source import Cell, read_source
from tiles_widget.classroom.lessons.students import chosen_language, language_of, lesson_in
from tiles_widget.support.languages import checked_language
from tiles_widget.text import LANGUAGES, say

from .python import LOADER, RUNTIME, lesson_downloads, versioned
from .scene import Downloads, PageScene, PageWords

_PAGES, _ASSETS = "pages", "static/site"
_BUNDLES = ("site.js", "site.css", "site-worker.js", "site-notebook.js")
# JupyterLite reads the first page of its site, and stops if this is not there.
_FOR_JUPYTERLITE = (
    '<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root=".">{}</script>'
)
_DOCUMENT = """<!DOCTYPE html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{style}">
{head}
</head>
<body>
{body}
</body>
</html>
"""


class _Notebook:
    """One that is published. `name` is its path among them."""

    def __init__(self, folder: Path, path: Path) -> None:
        self.name = PurePosixPath(path.relative_to(folder).as_posix())
        self.page = f"{_PAGES}/{self.name.with_suffix('.html')}"
        source = read_source(path)
        lesson = lesson_in(source)
        self.is_a_lesson, self.cells = lesson is not None, source.cells
        shown, lang = lesson or (source, chosen_language(source))
        headings = (first_heading(cell.text) for cell in shown.cells if not cell.is_code)
        self.title = shown.title or next(filter(None, headings), self.name.stem)
        self.lang = language_of(str(self.name), lang)

    def place(self) -> tuple[int, list[str]]:
        """A folder of lessons comes before the notebooks beside it, and lesson 2 before lesson 10."""
        parts = re.split(r"([0-9]+)", str(self.name).casefold())
        return -len(self.name.parts), [part.zfill(12) if part.isdecimal() else part for part in parts]


def write_pages(site: Path, folder: Path) -> None:
    """Add them to a JupyterLite site, for the notebooks in `folder`."""
    (site / _ASSETS).mkdir(parents=True)
    for bundle in _BUNDLES:
        shutil.copyfile(PACKAGE / "static" / bundle, site / _ASSETS / bundle)
    notebooks = sorted((_Notebook(folder, path) for path in folder.rglob("*.ipynb")), key=_Notebook.place)
    published = {str(notebook.name) for notebook in notebooks}
    downloads = lesson_downloads(site / RUNTIME)
    for notebook in notebooks:
        page = site / notebook.page
        page.parent.mkdir(parents=True, exist_ok=True)
        page.write_text(_lesson_page(notebook, published, downloads), encoding="utf-8")
    (site / "index.html").write_text(_list_page(notebooks), encoding="utf-8")
    _add_script(site / "lab/index.html")


def _asset(root: str, bundle: str) -> str:
    return f"{root}{_ASSETS}/{versioned(PACKAGE / 'static' / bundle)}"


def _languages() -> list[str]:
    """List the languages, with that of the command first."""
    return sorted(LANGUAGES, key=lambda lang: lang != checked_language(None))


def _list_page(notebooks: list[_Notebook]) -> str:
    sections = []
    for lang in _languages():
        items = [
            f'<li><a href="{quote(notebook.page)}">{escape(notebook.title)}</a></li>'
            for notebook in notebooks
            if notebook.lang == lang
        ]
        if items:
            heading = escape(f"{say('site.lessons', lang)} · {say('site.language', lang)}")
            sections.append(f'<section lang="{lang}"><h2>{heading}</h2><ul>{"".join(items)}</ul></section>')
    return _DOCUMENT.format(
        lang=checked_language(None),
        title="Momox",
        style=_asset("", "site.css"),
        head=_FOR_JUPYTERLITE,
        body=f'<main class="list"><h1>Momox</h1>{"".join(sections)}</main>',
    )


def _lesson_page(notebook: _Notebook, published: set[str], downloads: Downloads) -> str:
    lang, root = notebook.lang, "../" * len(notebook.name.parts)
    words = {key: say(f"site.{key}", lang) for key in PageWords.__annotations__}
    scene: PageScene = {
        "cells": [cell.text for cell in notebook.cells if cell.is_code],
        "worker": _asset(root, "site-worker.js"),
        "loader": f"{root}{RUNTIME}/{LOADER}",
        "notebook": f"{root}lab/index.html?path={quote(str(notebook.name))}",
        "downloads": downloads,
        "words": cast(PageWords, words),
    }
    body = [
        f'<nav><a href="{root}index.html">{escape(say("site.all_lessons", lang))}</a>',
        f'<a href="{scene["notebook"]}">{escape(say("site.notebook", lang))}</a></nav>',
        "<main>",
        *(_cell_html(cell, notebook, published) for cell in notebook.cells),
        "</main>",
        f'<div id="status"><p>{escape(say("site.needs_script", lang))}</p></div>',
        _data_script("scene", scene),
    ]
    return _DOCUMENT.format(
        lang=lang,
        title=escape(notebook.title),
        style=_asset(root, "site.css"),
        head=f'<script defer src="{_asset(root, "site.js")}"></script>',
        body="\n".join(body),
    )


def _cell_html(cell: Cell, notebook: _Notebook, published: set[str]) -> str:
    if cell.is_code:
        return '<div class="cell"></div>'
    if notebook.is_a_lesson:  # its text says how to start it, and a page starts by itself
        return f'<h1 class="text awaited">{escape(notebook.title)}</h1>'
    html = to_html(cell.text, cell.pictures, lambda address: _link(address, notebook, published))
    return f'<div class="text">{html}</div>'


def _link(address: str, notebook: _Notebook, published: set[str]) -> str | None:
    """A link to a notebook leads to its page, and one to a file that is not on the site leads nowhere."""
    parts = urlsplit(address)
    if parts.scheme or parts.netloc or not parts.path or parts.path.startswith("/"):
        return address
    target = posixpath.normpath(notebook.name.parent / unquote(parts.path))
    return parts.path.removesuffix(".ipynb") + ".html" if target in published else None


def _data_script(name: str, data: object) -> str:
    text = json.dumps(data).replace("<", "\\u003c")  # so that no text in it can end the element
    return f'<script id="{name}" type="application/json">{text}</script>'


def _add_script(lab_page: Path) -> None:
    """Add js/src/site/notebook.ts to JupyterLite's page, with its words."""
    keys = ("no_files", "renewed", "close")
    notices = {lang: {key: say(f"site.{key}", lang) for key in keys} for lang in _languages()}
    scripts = _data_script("notices", notices)
    scripts += f'<script type="module" src="{_asset("../", "site-notebook.js")}"></script>'
    html = lab_page.read_text(encoding="utf-8")
    lab_page.write_text(html.replace("</head>", f"{scripts}</head>", 1), encoding="utf-8")
