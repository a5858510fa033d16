"""Expressions and values in words, with brackets only where they are needed."""

from fractions import Fraction
from typing import TYPE_CHECKING, Any

from tiles_widget.support.errors import BadArgument, shown
from tiles_widget.text import number, say

if TYPE_CHECKING:
    from .expressions import Quantity

MAX_LABEL = 200
# How each operator is written, from the loosest binding to the tightest.
_LEVELS = (
    {"&": "events.and", "|": "events.or"},
    {"~": "events.not"},
    {"==": "{} = {}", "!=": "{} ≠ {}", "<": "{} < {}", "<=": "{} ≤ {}", ">": "{} > {}", ">=": "{} ≥ {}"},
    {"+": "{} + {}", "-": "{} − {}"},
    {"*": "{} × {}", "/": "{} ÷ {}", "//": "{} // {}", "%": "{} mod {}", "neg": "−{}"},
    {"**": "{}^{}"},
    {"abs": "|{}|"},
)
_LOGIC, _NOT, _COMPARISON, _SUM = range(4)
_BINDING = {op: level for level, forms in enumerate(_LEVELS) for op in forms}
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


def words(quantity: "Quantity", lang: str | None) -> str:
    op, label = quantity.op, quantity.label
    if label is not None:
        return label if isinstance(label, str) else label.text(lang)
    if op == "fact":
        return str(quantity.parts[0].stage)
    if op == "~":
        return _denial(quantity.parts[0], lang)
    form = _LEVELS[_BINDING[op]][op]
    parts = [_part(op, part, index == 0, lang) for index, part in enumerate(quantity.parts)]
    return say(form, lang, first=parts[0], second=parts[1]) if _BINDING[op] == _LOGIC else form.format(*parts)


def _denial(event: "Quantity", lang: str | None) -> str:
    if event.denial:
        return event.denial.text(lang)
    # A move that is never played is neither above nor below a number.
    flips = event.op in ("==", "!=") or all(fact.name == "tile" for fact in event.facts)
    if event.op in _OPPOSITE and flips and not event.label:
        return words(type(event)(_OPPOSITE[event.op], *event.parts), lang)
    return say("events.not", lang, what=event)


def _part(op: str, part: Any, first: bool, lang: str | None) -> str:
    binding = _BINDING[op]
    if isinstance(part, int | Fraction):
        written = value_text(part, lang)
        return f"({written})" if binding >= _SUM and (part < 0 or "/" in written) else written
    if part.is_event and binding > _NOT:
        loose = True
    elif part.label or part.op == "fact" or op == "abs":
        loose = False
    else:
        chained = (part.op == op and op in ("&", "|", "+", "*")) or (first and binding == _SUM)
        loose = _BINDING[part.op] < binding or (_BINDING[part.op] == binding and not chained)
    return f"({words(part, lang)})" if loose else words(part, lang)


def value_text(value: Any, lang: str | None) -> str:
    """A value as it is written in a formula or a table."""
    if isinstance(value, bool):
        return say("events.yes" if value else "events.no", lang)
    if value != value:
        return say("events.unplayed", lang)
    return number(value, lang, 2) if 100 % value.denominator == 0 else str(Fraction(value))


def checked_label(label: Any, most: int = MAX_LABEL) -> str:
    tidied = " ".join(label.split()) if isinstance(label, str) else ""
    if not tidied or len(tidied) > most or not tidied.isprintable():
        raise BadArgument("ask.label", value=shown(label), most=most)
    return tidied
