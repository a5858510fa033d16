"""The syntax tree of a function, if its source is at hand and is what the function was really made from."""

import ast
import linecache
import sys
import warnings
from collections.abc import Iterator
from functools import lru_cache
from types import CodeType, FunctionType

Definition = ast.FunctionDef | ast.Lambda
_FUTURE_FLAGS = 0x1FE0000


def definition_of(code: CodeType) -> Definition | None:
    linecache.checkcache(code.co_filename)
    return _definition_in("".join(linecache.getlines(code.co_filename)), code)


def is_from_a_library(function: FunctionType) -> bool:
    package = (function.__module__ or "").partition(".")[0]
    is_installed = "-packages" in function.__code__.co_filename
    return is_installed or package in sys.stdlib_module_names or package == "tiles_widget"


def is_redefined(function: FunctionType) -> bool:
    """Whether a cell has given this function's name to other code, and no variable keeps the old one."""
    variables = function.__globals__
    newer = variables.get(function.__qualname__)
    if not isinstance(newer, FunctionType) or newer.__qualname__ != function.__qualname__:
        return False
    is_a_sibling = newer.__code__ is function.__code__  # one loop made both
    if is_a_sibling or hasattr(newer, "__wrapped__") or _without_layout(newer) == _without_layout(function):
        return False
    return not any(thing is function for name, thing in list(variables.items()) if not name.startswith("_"))


def _without_layout(function: FunctionType) -> list[object]:
    parts = [
        (code.co_code, code.co_names, [each for each in code.co_consts if not isinstance(each, CodeType)])
        for code in _all_code(function.__code__)
    ]
    return [*parts, repr(function.__defaults__), repr(function.__kwdefaults__)]


def _all_code(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of the functions and comprehensions within it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _all_code(constant)


def line_of(filename: str, line: int) -> str:
    return linecache.getline(filename, line).strip()


@lru_cache(maxsize=256)
def _definition_in(source: str, code: CodeType) -> Definition | None:
    try:
        module = ast.parse(source)
    except (SyntaxError, ValueError):
        return None
    for statement in module.body:
        found = [node for node in ast.walk(statement) if isinstance(node, Definition) and _made(node, code)]
        # A file is compiled whole, and a notebook's cell a statement at a time. The code can differ.
        if found and (_compiles_to([statement], code) or _compiles_to(module.body, code)):
            return found[0] if len(found) == 1 else None
    return None


def _made(node: Definition, code: CodeType) -> bool:
    """Whether it has the code's name and place. Two lambdas on a line are told apart by their columns."""
    if isinstance(node, ast.FunctionDef):
        first_line = (node.decorator_list[0] if node.decorator_list else node).lineno
        return (node.name, first_line) == (code.co_name, code.co_firstlineno)
    if ("<lambda>", node.lineno) != (code.co_name, code.co_firstlineno):
        return False
    start, end = (node.body.lineno, node.body.col_offset), (node.body.end_lineno, node.body.end_col_offset)
    spans = [span for span in code.co_positions() if span[3]]
    return any((span[0], span[2]) == start or (span[1], span[3]) == end for span in spans) and all(
        (span[0], span[2]) >= (node.lineno, node.col_offset) for span in spans
    )


def _compiles_to(statements: list[ast.stmt], code: CodeType) -> bool:
    flags = code.co_flags & _FUTURE_FLAGS | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # they were given when the user ran it
        try:
            again = compile(ast.Module(statements, []), code.co_filename, "exec", flags, dont_inherit=True)
        except SyntaxError:
            return False
    return code in _all_code(again)
