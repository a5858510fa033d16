"""Write docs/reference.md from the docstrings. A test fails while that page is out of date."""

import inspect
import re
import sys
import textwrap
from pathlib import Path

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests/helpers"))

from public import HELD, exports, members  # noqa: E402

INTRODUCTION = """\
<!-- Written by .ci/write_reference.py. To change it, edit the docstrings and run that. -->
# Reference

This page lists everything that you can write after `import tiles_widget as tw`. In a notebook, put the
cursor on a name and press Shift+Tab to read the same, with an example. What is listed here keeps working in
later releases. Names that start with `_` may change. A pickle is for passing an answer between processes, not
for keeping it.
"""
# In the order that a teacher meets them. Any export left out of this comes last.
GROUPS = {
    "Playing": "play GameWidget Game State position skill_test SkillTest export set_language",
    "Asking": "Belief Answer tile move moves Quantity Distribution Explanation",
    "Bags, dice and long runs": "bag die coin Bag Draws where repeat until "
    "p mean variance distribution table independent tree",
    "Keeping work": "journal Journal marks Marks",
    "In class": "experiment Experiment predict Prediction pool Pool worksheets print_board",
    "On the class's phones": "room Room",
    "Changing the rules": "Rules Board design Designer house_rules.send_home house_rules.Move",
    "Bots": "bots.Random bots.Greedy bots.Planner bots.Perfect bots.Level Observation env",
    "Many games": "simulate Results Landings compare sweep Comparison tournament Tournament search Search "
    "solve Solution",
}


def parts(thing):
    """A docstring's description, and the text under each of its headings."""
    description, *rest = re.split(r"^(\w+):\n", inspect.cleandoc(thing.__doc__), flags=re.M)
    return description.strip(), dict(
        zip(rest[::2], (textwrap.dedent(text).strip() for text in rest[1::2]), strict=True)
    )


def one_line(text):
    return " ".join(text.split())


def call(name, thing):
    """The signature without its types, which Shift+Tab has."""
    signature = inspect.signature(thing)
    arguments = [
        each for each in signature.parameters.values() if each.name != "self" and each.name[0] != "_"
    ]
    bare = [argument.replace(annotation=argument.empty) for argument in arguments]
    return f"{name}{inspect.Signature(bare)}"


def argument_list(text, indent=""):
    entries = re.split(r"^(\**\w+): ", text, flags=re.M)[1:]
    pairs = zip(entries[::2], entries[1::2], strict=True)
    return [f"{indent}- `{name}`: {one_line(words)}" for name, words in pairs if name.lstrip("*")[0] != "_"]


def member_lines(name, member):
    description, sections = parts(member)
    words = one_line(description)
    if "Returns" in sections:
        words += f" **Gives:** {one_line(sections['Returns'])}"
    written = call(name, member) if callable(member) else name
    return [f"- `.{written}`: {words}", *argument_list(sections.get("Args", ""), "  ")]


def entry(name, thing, is_export):
    description, sections = parts(thing)
    blocks = [f"### {name}", description]
    if is_export:
        blocks.insert(1, f"`{call(f'tw.{name}', thing)}`")
        blocks.append("\n".join(argument_list(sections.get("Args", ""))))
    if "Attributes" in sections:
        blocks += ["It holds:", "\n".join(argument_list(sections["Attributes"]))]
    if "Returns" in sections:
        blocks.append(f"**Gives:** {one_line(sections['Returns'])}")
    if "Example" in sections:
        blocks.append(f"```python\n{sections['Example']}\n```")
    if inspect.isclass(thing) and members(thing):
        lines = [line for member in members(thing).items() for line in member_lines(*member)]
        blocks += ["It has:", "\n".join(lines)]
    return "\n\n".join(filter(None, blocks))


def reference():
    exported = exports()
    left = exported | {cls.__name__: cls for cls in HELD}
    blocks = [INTRODUCTION.strip()]
    for heading, names in GROUPS.items():
        blocks.append(f"## {heading}")
        blocks += [entry(name, left.pop(name), name in exported) for name in names.split()]
    blocks += ["## The rest", *(entry(name, thing, name in exported) for name, thing in left.items())]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    (ROOT / "docs/reference.md").write_text(reference(), encoding="utf-8")
