"""Expressions and values in words, with brackets only where they are needed."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, Protocol

from tiles_widget.support.errors import BadArgument, shown
from tiles_widget.text import Phrase, number, say
from tiles_widget.text.numbers import brief, is_brief

from .grammar import joined
from .labels import Label
from .operations import is_unplayed

MAX_LABEL = 200

# How tightly an operator binds, from the loosest to the tightest.
_CHOICE, _LOGIC, _NOT, _COMPARISON, _SUM, _PRODUCT, _POWER, _BARS = range(8)
# How each operator is written. "And", "or" and "not" are words, so they come from the catalogue.
_FORMS = {
    _CHOICE: {"where": "events.where"},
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
    _BARS: {"abs": "|{}|", "floor": "⌊{}⌋", "ceil": "⌈{}⌉"},
}
_BINDING = {op: binding for binding, forms in _FORMS.items() for op in forms}
_ASSOCIATIVE = ("&", "|", "+", "*")
BOUNDS = {"==": "exactly", ">=": "at_least", "<=": "at_most", ">": "more_than", "<": "fewer_than"}
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}


class Subject(Phrase):
    """The wording of a quantity that has a better way to be compared with a number than a sign."""

    def compared(self, op: str, value: int | Fraction, lang: str | None) -> str | None:
        """None where the sign will do."""
        return None

    def being(self, op: str, value: Any, lang: str | None) -> str | None:
        """The same for == and != with a label or a number."""
        return None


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
        denied = expression.parts[0]
        if denied.op == "~" and not denied.label:  # two nots undo each other
            return words(_without_double_nots(denied.parts[0]), lang)
        return _denial(denied, lang)
    return _operation(expression.op, expression.parts, lang)


def in_notation(event: Any, lang: str | None, is_inner: bool = False) -> str:
    """As an exam writes it between the brackets of P( ), with ∩, ∪ and ′. One draw goes without saying."""
    if event.label is None and event.op in ("&", "|"):
        sides = (in_notation(part, lang, part.op != event.op) for part in event.parts)
        written = (" ∩ " if event.op == "&" else " ∪ ").join(sides)
        return f"({written})" if is_inner else written
    if event.label is None and event.op == "~":
        denied = event.parts[0]
        inner = in_notation(denied, lang, True)
        return (
            f"{inner}′"
            if " " not in inner or inner[0] == "(" or denied.op == "part"
            else _denial(denied, lang)
        )
    if event.label is None and event.op in ("==", "!=") and _is_the_one_draw(event.parts[0]):
        value = event.parts[1]
        if isinstance(value, str) or (event.parts[0].op == "part" and isinstance(value, int)):
            thing = value_text(value, lang)
            return thing if event.op == "==" else say("bags.not_thing", lang, thing=thing)
    is_of_a_part = event.op == "in" and event.parts[0] and event.parts[1].op == "part"
    if is_of_a_part and not isinstance(event.label, str) and _is_the_one_draw(event.parts[1]):
        written = joined("events.or", [value_text(value, lang) for value in event.parts[0]], lang)
        return f"({written})" if is_inner and event.parts[0][1:] else written
    return words(event, lang)


def chance_in_notation(event: Any, conditions: Sequence[Any], lang: str | None) -> str:
    given = " ∩ ".join(in_notation(each, lang, len(conditions) > 1) for each in conditions)
    return f"P({in_notation(event, lang)}{f' | {given}' if given else ''})"


def _is_the_one_draw(part: Any) -> bool:
    draw = part.parts[1] if part.op == "part" else part
    if isinstance(draw.label, str):  # the teacher's own name for it stays
        return False
    return draw.op == "drawn" and draw.parts[0].source.manner == "once" and not getattr(draw.label, "mark", 0)


def _without_double_nots(event: Any) -> Any:
    while event.op == "~" and not event.label and event.parts[0].op == "~" and not event.parts[0].label:
        event = event.parts[0].parts[0]
    return event


def _operation(op: str, parts: Sequence[Any], lang: str | None) -> str:
    subject = getattr(parts[0], "label", None)
    is_plain = op in ("==", "!=") and isinstance(parts[1], str | int | Fraction)
    if is_plain and isinstance(subject, Subject) and (said := subject.being(op, parts[1], lang)):
        return said
    is_comparison = op in _OPPOSITE and isinstance(parts[1], int | Fraction)
    if is_comparison and isinstance(subject, Subject) and (said := subject.compared(op, parts[1], lang)):
        return said
    if is_comparison and len(counted := _events_added(parts[0])) > 1:
        events = joined("events.and", [words(each, lang) for each in counted], lang)
        bound = say(f"bags.{BOUNDS.get(op, 'exactly')}", lang, count=parts[1])
        some = say("facts.some_of", lang, bound=bound, events=events)
        return say("bags.not_thing", lang, thing=some) if op == "!=" else some
    operands = [_operand(op, part, index == 0, lang) for index, part in enumerate(parts)]
    if op in ("==", "!=") and isinstance(parts[1], str):
        return say("events.is" if op == "==" else "events.not_is", lang, what=operands[0], label=operands[1])
    form = _FORMS[_BINDING[op]][op]
    if op == "where":
        return say(form, lang, condition=operands[0], this=operands[1], that=operands[2])
    if _BINDING[op] == _LOGIC:
        return say(form, lang, first=operands[0], second=operands[1])
    return form.format(*operands)


def is_given_event(part: Any) -> bool:
    """Whether it is one of `tw.events`."""
    return getattr(part, "op", "") == "part" and part.is_event


def _events_added(part: Any) -> list[Any]:
    """The terms of a sum of nothing but `tw.events`, such as A + B + C."""
    terms = [part]
    while getattr(terms[0], "op", "") == "+" and not terms[0].label:
        terms[:1] = terms[0].parts
    terms = [each for each in terms if not (isinstance(each, int) and each == 0)]  # where `sum` starts
    return terms if all(map(is_given_event, terms)) else []


def _denial(event: Expression, lang: str | None) -> str:
    if event.denial:
        return event.denial.text(lang)
    # A move that is never played is neither above nor below a number.
    has_opposite = event.op in ("==", "!=") or all(fact.name == "tile" for fact in event.facts)
    if event.op in _OPPOSITE and has_opposite and not event.label:
        return _operation(_OPPOSITE[event.op], event.parts, lang)
    return say("events.not", lang, what=event)


def _operand(op: str, part: Expression | int | Fraction | str, is_first: bool, lang: str | None) -> str:
    if isinstance(part, str):
        return value_text(part, lang)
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
    if part.label or part.op == "fact" or binding == _BARS:
        return False
    if _BINDING[part.op] != binding:
        return _BINDING[part.op] < binding
    is_chain = part.op == op and op in _ASSOCIATIVE
    starts_a_sum = is_first and binding == _SUM
    return not (is_chain or starts_a_sum)


def _is_short_decimal(value: int | Fraction) -> bool:
    """Whether two decimal places hold it exactly."""
    return 100 % value.denominator == 0 and is_brief(value)


def value_text(value: Any, lang: str | None) -> str:
    """A value as it is written in a formula or a table."""
    if isinstance(value, bool):
        return say("events.yes" if value else "events.no", lang)
    if isinstance(value, str):
        return value.text(lang) if isinstance(value, Label) else value
    if is_unplayed(value):
        return say("events.unplayed", lang)
    return number(value, lang, 2) if _is_short_decimal(value) else brief(value, lang)


def checked_label(label: Any, most: int = MAX_LABEL) -> str:
    tidied = " ".join(label.split()) if isinstance(label, str) else ""
    if not tidied or len(tidied) > most or not tidied.isprintable():
        raise BadArgument("ask.label", value=shown(label), most=most)
    return tidied
