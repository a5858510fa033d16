"""What import-linter's layers cannot see: loops inside a folder, private names, and loose modules."""

import ast
import tomllib
from graphlib import TopologicalSorter

import grimp
from places import ROOT

import tiles_widget as tw

PACKAGE = ROOT / "tiles_widget"
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
EXCEPTIONS = SETTINGS["tool"]["importlinter"]["contracts"][0]["ignored_imports"]
NAMED_TUPLE_METHODS = {"_replace", "_asdict", "_fields"}


def test_there_is_no_import_loop_but_through_the_listed_exceptions():
    graph = grimp.build_graph("tiles_widget", cache_dir=None)
    for exception in EXCEPTIONS:
        importer, imported = exception.split(" -> ")
        graph.remove_import(importer=importer, imported=imported)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


def is_private(name):
    """A name that ends in _ as well is a hook that Python or a notebook looks for."""
    return name.startswith("_") and not name.endswith("_") and name not in NAMED_TUPLE_METHODS


def is_own(node):
    return ast.unparse(node.value) in ("self", "cls", "super()")


def test_no_object_uses_anothers_private_members():
    used = set()
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Attribute) and not is_own(node):
                used.add((path.name, node.attr))
            elif isinstance(node, ast.ImportFrom):
                used |= {(path.name, alias.name) for alias in node.names}
    assert {(file, name) for file, name in used if is_private(name)} == set()


def test_few_modules_lie_at_the_root():
    assert len(list(PACKAGE.glob("*.py"))) <= 6


def test_no_folder_hides_an_exported_function():
    folders = {path.name for path in PACKAGE.iterdir()}
    assert [name for name in tw.__all__ if callable(getattr(tw, name)) and name in folders] == []
