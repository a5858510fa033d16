"""Write src/protocol.ts from the scenes and messages that Python declares. Run it after changing one."""

import ast
import inspect
import json
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import tiles_widget
from tiles_widget.drawing.svg import Node

TARGET = Path(__file__).parent / "src/protocol.ts"
PACKAGE = Path(tiles_widget.__file__).parent
# A view's types are declared in a module with "scene" or "messages" in its name.
MODULES = [
    import_module(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts))
    for path in sorted([*PACKAGE.rglob("*scene*.py"), *PACKAGE.rglob("*messages.py")])
]
HEADER = """\
// Written by generate_types.py from Python's TypedDicts. Change those, and run `npm run types`.
import type { Node } from "./nodes";"""
SIMPLE_TYPES = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    Any: "unknown",
}


def typescript(hint: Any) -> str:
    if hint == Node:
        return "Node"
    if is_typeddict(hint):
        return str(hint.__name__)
    if hint in SIMPLE_TYPES:
        return SIMPLE_TYPES[hint]
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        return " | ".join(json.dumps(word) for word in arguments)
    parts = [typescript(argument) for argument in arguments]
    if origin in (Union, UnionType):
        return " | ".join(parts)
    if origin is list:
        return f"Array<{parts[0]}>"
    if origin is tuple:
        return f"[{', '.join(parts)}]"
    if origin is dict:
        return f"Record<{', '.join(parts)}>"
    raise TypeError(f"{hint!r} has no TypeScript form")


def interface(declared: Any) -> str:
    lines = [f"/** {inspect.cleandoc(declared.__doc__)} */"] if declared.__doc__ else []
    lines.append(f"export interface {declared.__name__} {{")
    for name, hint in get_type_hints(declared).items():
        colon = "?:" if name in declared.__optional_keys__ else ":"
        lines.append(f"  {name}{colon} {typescript(hint)};")
    return "\n".join([*lines, "}"])


def own_names(module: Any) -> set[str]:
    """What a module assigns, and does not just import."""
    statements = ast.parse(inspect.getsource(module)).body
    return {ast.unparse(each.targets[0]) for each in statements if isinstance(each, ast.Assign)}


def protocol() -> str:
    """Every TypedDict of those modules, and every union of them."""
    blocks = [HEADER]
    for module in MODULES:
        for name, declared in vars(module).items():
            if is_typeddict(declared) and declared.__module__ == module.__name__:
                blocks.append(interface(declared))
            elif get_origin(declared) in (Union, UnionType) and name in own_names(module):
                blocks.append(f"export type {name} = {typescript(declared)};")
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    TARGET.write_text(protocol(), encoding="utf-8", newline="\n")
