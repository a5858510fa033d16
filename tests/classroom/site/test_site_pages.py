import json
import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

import tiles_widget as tw
from tiles_widget.classroom.lessons.copies import copy_notebooks
from tiles_widget.classroom.lessons.students import students_copy
from tiles_widget.classroom.site.pages import write_pages


@pytest.fixture
def build(tmp_path):
    """Writes the pages for notebooks given as their cells by name, and gives back a reader of them."""

    def build(notebooks):
        runtime = ["pyodide.asm.wasm.gz", "python_stdlib.zip", "numpy-1.whl", "jedi-1.whl", "comm-1.whl"]
        for name in ["lab/index.html", *(f"static/pyodide/{name}" for name in runtime)]:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text("</head>")
        for name, cells in notebooks.items():
            path = tmp_path / f"files/{name}.ipynb"
            path.parent.mkdir(parents=True, exist_ok=True)
            nbformat.write(new_notebook(cells=cells), path)
        write_pages(tmp_path, tmp_path / "files")
        return lambda name: (tmp_path / f"{name}.html").read_text(encoding="utf-8")

    return build


def scene_of(page):
    return json.loads(re.search(r'<script id="scene" type="application/json">(.*?)</script>', page)[1])


def test_the_list_is_by_language_with_lessons_first_and_in_order(build):
    tw.set_language("pt-BR")
    english = new_code_cell("# tw.set_language('pt-BR')")
    read = build(
        {
            "a": [english, new_markdown_cell("Hello\n\n## *Play* & $x$")],
            "lessons/10": [english],
            "lessons/2": [english],
            "minha aula #1": [new_code_cell("tw.set_language('pt-BR')")],
        }
    )
    assert re.findall(r'<section lang="(.*?)"|<a href="(.*?)">(.*?)</a>', read("index")) == [
        ("pt-BR", "", ""),
        ("", "pages/minha%20aula%20%231.html", "minha aula #1"),
        ("en", "", ""),
        ("", "pages/lessons/2.html", "2"),
        ("", "pages/lessons/10.html", "10"),
        ("", "pages/a.html", "Play &amp; x"),
    ]


def test_a_lessons_page_has_its_title_and_language_and_one_sealed_cell(build, tmp_path):
    copy_notebooks(tmp_path / "mine")
    sealed = students_copy(tmp_path / "mine", "pt-BR/aulas/2-o-que-ha-sob-a-tampa.ipynb")
    read = build({"a": nbformat.reads(sealed, as_version=4).cells})
    page, title = read("pages/a"), "Aula 2: O que há sob a tampa?"
    [code] = scene_of(page)["cells"]
    assert 'tw.lesson("""MOXLESSON1:' in code and "Shift+Enter" not in page
    assert '<html lang="pt-BR">' in page and f">{title}</h1>" in page and f">{title}</a>" in read("index")


def test_a_page_loads_no_more_than_a_lesson_needs(build):
    downloads = scene_of(build({"a": []})("pages/a"))["downloads"]
    assert [wheel["address"].partition("?")[0] for wheel in downloads["wheels"]] == ["comm-1.whl"]
    assert list(downloads["onFirstUse"]) == ["numpy"]


def test_tags_in_a_notebook_stay_text(build):
    tag = "</script><marquee>"
    text = new_markdown_cell(f"# {tag}\n\n{tag} $\\text{{{tag}}}$ $\\href{{javascript:a}}{{b}}$")
    page = build({"a": [text, new_code_cell(repr(tag))]})("pages/a")
    assert "<marquee" not in page
    assert 'href="javascript' not in page
    assert scene_of(page)["cells"] == [repr(tag)]


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (r"$\frac{a_1}{b_2}$", "<mfrac>"),
        ("$$\nx < 2\n$$", ">&lt;</mo>"),
        ("R$5 e R$ 5, $5 or $6", "R$5 e R$ 5, $5 or $6"),
        (r"`$x$` \$y$", "<code>$x$</code> $y$"),
        ("$x^1^2$", "<code>x^1^2</code>"),
        ("|a|\n|-|\n|b|", "<td>b</td>"),
        ("[rules](../jogo%20é.ipynb)", '<a href="../jogo%20%C3%A9.html">'),
        ("[key](../keys/a.ipynb)", "<a>key</a>"),
        ("[site](https://example.org/a.ipynb)", '<a href="https://example.org/a.ipynb">'),
        ("![die](attachment:die.png)", 'src="data:image/png;base64,AAAA"'),
    ],
)
def test_what_a_text_cell_becomes(build, source, shown):
    cell = new_markdown_cell(source, attachments={"die.png": {"image/png": "AAAA"}})
    assert shown in build({"lessons/a": [cell], "jogo é": []})("pages/lessons/a")
