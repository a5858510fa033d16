"""Expressions and values in words, with brackets only where they are needed."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Protocol

from tiles_widget.support.errors import BadArgument, shown
from tiles_widget.text import Phrase, number, say

from .unplayed import is_unplayed

MAX_LABEL = 200

# How tightly an operator binds, from the loosest to the tightest.
_LOGIC, _NOT, _COMPARISON, _SUM, _PRODUCT, _POWER, _BARS = range(7)
# How each operator is written. "And", "or" and "not" are words, so they come from the catalogue.
_FORMS = {
    _LOGIC: {"&": "events.and", "|": "events.or"},
    _NOT: {"~": "events.not"},
    _COMPARISON: {
        "==": "{} = {}",
        "!=": "{} ≠ {}",
        "<": "{} < {}",
        "<=": "{} ≤ {}",
        ">": "{} > {}",
        ">=": "{} ≥ {}",
    },
    _SUM: {"+": "{} + {}", "-": "{} − {}"},
    _PRODUCT: {"*": "{} × {}", "/": "{} ÷ {}", "//": "{} // {}", "%": "{} mod {}", "neg": "−{}"},
    _POWER: {"**": "{}^{}"},
    _BARS: {"abs": "|{}|"},
}
_BINDING = {op: binding for binding, forms in _FORMS.items() for op in forms}
_ASSOCIATIVE = ("&", "|", "+", "*")
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


class Expression(Protocol):
    """As much of a `Quantity` as its wording needs."""

    op: str
    parts: tuple[Any, ...]
    facts: frozenset[Any]
    is_event: bool
    label: Phrase | str | None
    denial: Phrase | None


def words(expression: Expression, lang: str | None) -> str:
    label = expression.label
    if label is not None:
        return label if isinstance(label, str) else label.text(lang)
    if expression.op == "fact":
        return str(expression.parts[0].stage)
    if expression.op == "~":
        return _denial(expression.parts[0], lang)
    return _operation(expression.op, expression.parts, lang)


def _operation(op: str, parts: Sequence[Any], lang: str | None) -> str:
    form = _FORMS[_BINDING[op]][op]
    operands = [_operand(op, part, index == 0, lang) for index, part in enumerate(parts)]
    if _BINDING[op] == _LOGIC:
        return say(form, lang, first=operands[0], second=operands[1])
    return form.format(*operands)


def _denial(event: Expression, lang: str | None) -> str:
    if event.denial:
        return event.denial.text(lang)
    # A move that is never played is neither above nor below a number.
    has_opposite = event.op in ("==", "!=") or all(fact.name == "tile" for fact in event.facts)
    if event.op in _OPPOSITE and has_opposite and not event.label:
        return _operation(_OPPOSITE[event.op], event.parts, lang)
    return say("events.not", lang, what=event)


def _operand(op: str, part: Expression | int | Fraction, is_first: bool, lang: str | None) -> str:
    if isinstance(part, int | Fraction):
        written = value_text(part, lang)
        bracketed = _BINDING[op] >= _SUM and (part < 0 or not _is_short_decimal(part))
    else:
        written = words(part, lang)
        bracketed = _needs_brackets(op, part, is_first)
    return f"({written})" if bracketed else written


def _needs_brackets(op: str, part: Expression, is_first: bool) -> bool:
    binding = _BINDING[op]
    if part.is_event and binding > _NOT:  # an event that is counted as 1 or 0
        return True
    if part.label or part.op == "fact" or op == "abs":
        return False
    if _BINDING[part.op] != binding:
        return _BINDING[part.op] < binding
    is_chain = part.op == op and op in _ASSOCIATIVE
    starts_a_sum = is_first and binding == _SUM
    return not (is_chain or starts_a_sum)


def _is_short_decimal(value: int | Fraction) -> bool:
    """Whether two decimal places hold it exactly."""
    return 100 % value.denominator == 0


def value_text(value: Any, lang: str | None) -> str:
    """A value as it is written in a formula or a table."""
    if isinstance(value, bool):
        return say("events.yes" if value else "events.no", lang)
    if is_unplayed(value):
        return say("events.unplayed", lang)
    return number(value, lang, 2) if _is_short_decimal(value) else str(Fraction(value))


def checked_label(label: Any, most: int = MAX_LABEL) -> str:
    tidied = " ".join(label.split()) if isinstance(label, str) else ""
    if not tidied or len(tidied) > most or not tidied.isprintable():
        raise BadArgument("ask.label", value=shown(label), most=most)
    return tidied
