"""Translates expressions. Each writes the lines that work it out, and gives back the code for its value."""

import ast
from collections.abc import Mapping, Sequence

from . import values
from .constants import RECORD_FIELDS, NotPlainData, holds_a_mutable, is_mutable
from .scopes import Known, Meaning, Scope, attribute_of
from .writer import Place, Writer

SUBJECT, NONE, UNSET = "values.SUBJECT", "values.NONE", "values.UNSET"
_SINGLETONS = {None: NONE, True: "values.TRUE", False: "values.FALSE"}
_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
_COMPARISONS = {
    ast.Eq: "values.equal(heap, {0}, {1})",
    ast.NotEq: "not values.equal(heap, {0}, {1})",
    ast.Lt: "values.less(heap, {0}, {1})",
    ast.Gt: "values.less(heap, {1}, {0})",
    ast.LtE: "not values.less(heap, {1}, {0})",
    ast.GtE: "not values.less(heap, {0}, {1})",
    ast.In: "containers.contains(heap, {1}, {0})",
    ast.NotIn: "not containers.contains(heap, {1}, {0})",
    ast.Is: "{0} == {1}",
    ast.IsNot: "{0} != {1}",
}


class Expressions(Writer):
    """A method called `value_of_Name` translates an `ast.Name`, and so on. Any other node is refused."""

    def __init__(self, scope: Scope, fields: Mapping[str, str | Known]) -> None:
        super().__init__(scope)
        self.fields = fields
        self.fields_used: set[str] = set()
        # A function that gets hold of an outside list, and also changes some list, might change that one.
        self.holds_outside_data = False
        self.first_change: Place | None = None

    def value(self, node: ast.expr) -> str:
        translate = getattr(self, f"value_of_{type(node).__name__}", None)
        if translate is None:
            raise self.refusal(node)
        return str(translate(node))

    def read_only(self, node: ast.expr) -> str:
        """The value of something that is only looked into."""
        if isinstance(known := self.meaning(node), Known):
            return self.constant(known.thing, node, is_only_read=True)
        return self.value(node)

    def condition(self, node: ast.expr) -> str:
        return f"values.truth(heap, {self.value(node)})"

    def meaning(self, node: ast.expr) -> Meaning:
        """What a name or a dotted name stands for, with nothing written."""
        if isinstance(node, ast.Name):
            return self.scope.meaning_of(node.id)
        if isinstance(node, ast.Attribute) and isinstance(owner := self.meaning(node.value), Known):
            return attribute_of(owner.thing, node.attr)
        return None

    def constant(self, thing: object, node: ast.AST, is_only_read: bool = False) -> str:
        try:
            place = self.constants.add(thing)
        except NotPlainData:
            raise self.refusal(node) from None
        self.holds_outside_data |= holds_a_mutable(thing) or (is_mutable(thing) and not is_only_read)
        return f"heap[{place}]"

    def field(self, name: str, node: ast.AST) -> str:
        if name not in self.fields:
            raise self.refusal(node)
        if isinstance(field := self.fields[name], Known):
            return self.constant(field.thing, node)
        self.fields_used.add(name)
        return self.variable(variable_of(name))

    def filled(self, kind: str, items: Sequence[str]) -> str:
        container = self.variable(f"containers.new(heap, values.{kind}, {len(items)})")
        for item in items:
            self.write(f"containers.fill(heap, {container}, {item})")
        return container

    def arithmetic(self, operator: ast.operator, left: str, right: str, node: ast.AST) -> str:
        if type(operator) not in _ARITHMETIC:
            raise self.refusal(node)
        second = "divisor" if isinstance(operator, ast.FloorDiv | ast.Mod) else "number"
        result = f"values.number(heap, {left}) {_ARITHMETIC[type(operator)]} values.{second}(heap, {right})"
        return self.variable(f"values.in_range(heap, {result})")

    def value_of_Constant(self, node: ast.Constant) -> str:
        if node.value is None or isinstance(node.value, bool):
            return _SINGLETONS[node.value]
        if isinstance(node.value, int) and node.value <= values.LARGEST:
            return self.variable(str(node.value))
        return self.constant(node.value, node)

    def value_of_Name(self, node: ast.Name) -> str:
        meaning = self.meaning(node)
        if isinstance(meaning, Known):
            return self.constant(meaning.thing, node)
        if not isinstance(meaning, str):
            raise self.refusal(node)
        if meaning == SUBJECT:
            return SUBJECT
        return self.variable(meaning if meaning in self.sure else f"values.bound(heap, {meaning})")

    def value_of_Attribute(self, node: ast.Attribute) -> str:
        if isinstance(known := self.meaning(node), Known):
            return self.constant(known.thing, node)
        owner = self.value(node.value)
        if owner == SUBJECT:
            return self.field(node.attr, node)
        if node.attr not in RECORD_FIELDS:
            raise self.refusal(node)
        return self.variable(f"values.attribute(heap, {owner}, {RECORD_FIELDS.index(node.attr)})")

    def value_of_Subscript(self, node: ast.Subscript) -> str:
        container, key = self.read_only(node.value), node.slice
        if not isinstance(key, ast.Slice):
            return self.variable(f"containers.item_at(heap, {container}, {self.value(key)})")
        if key.step:
            raise self.refusal(node)
        lower, upper = (self.value(end) if end else NONE for end in (key.lower, key.upper))
        return self.variable(f"containers.sliced(heap, {container}, {lower}, {upper})")

    def value_of_Tuple(self, node: ast.Tuple) -> str:
        return self._literal(node) or self.filled("TUPLE", [self.value(item) for item in node.elts])

    def value_of_List(self, node: ast.List) -> str:
        return self.filled("LIST", [self.value(item) for item in node.elts])

    def value_of_Set(self, node: ast.Set) -> str:
        if not (literal := self._literal(node)):
            raise self.refusal(node)
        return literal

    def _literal(self, node: ast.Tuple | ast.Set) -> str | None:
        """One of plain constants is made once, and not in each call."""
        if not all(isinstance(item, ast.Constant) for item in node.elts):
            return None
        return self.constant(ast.literal_eval(node), node, is_only_read=True)

    def value_of_Dict(self, node: ast.Dict) -> str:
        pairs = self.variable(f"containers.new(heap, values.DICT, {len(node.keys)})")
        for key, value in zip(node.keys, node.values, strict=True):
            if key is None:
                raise self.refusal(node)
            self.write(f"containers.set_item(heap, {pairs}, {self.value(key)}, {self.value(value)})")
        return pairs

    def value_of_BinOp(self, node: ast.BinOp) -> str:
        return self.arithmetic(node.op, self.value(node.left), self.value(node.right), node)

    def value_of_UnaryOp(self, node: ast.UnaryOp) -> str:
        if isinstance(node.op, ast.Not):
            return self.variable(f"values.boolean(not {self.condition(node.operand)})")
        if isinstance(node.op, ast.Invert):
            raise self.refusal(node)
        sign = "-" if isinstance(node.op, ast.USub) else ""
        return self.variable(f"{sign}values.number(heap, {self.value(node.operand)})")

    def value_of_BoolOp(self, node: ast.BoolOp) -> str:
        first, *others = node.values
        result, goes_on = self.variable(self.value(first)), "" if isinstance(node.op, ast.And) else "not "
        for operand in others:
            with self.block(f"if {goes_on}values.truth(heap, {result}):"):
                self.write(f"{result} = {self.value(operand)}")
        return result

    def value_of_IfExp(self, node: ast.IfExp) -> str:
        result = self.variable(NONE)
        for heading, branch in ((f"if {self.condition(node.test)}:", node.body), ("else:", node.orelse)):
            with self.block(heading):
                self.write(f"{result} = {self.value(branch)}")
        return result

    def value_of_Compare(self, node: ast.Compare) -> str:
        return self._chain(self.read_only(node.left), list(zip(node.ops, node.comparators, strict=True)))

    def _chain(self, left: str, links: list[tuple[ast.cmpop, ast.expr]]) -> str:
        (operator, operand), *later = links
        if isinstance(operator, ast.In | ast.NotIn) and not later and (found := self.among(left, operand)):
            return self.variable(
                f"values.boolean({'not ' if isinstance(operator, ast.NotIn) else ''}{found})"
            )
        right = self.read_only(operand)
        if isinstance(operator, ast.Is | ast.IsNot) and right not in _SINGLETONS.values():
            raise self.refusal(operand)
        result = self.variable(f"values.boolean({_COMPARISONS[type(operator)].format(left, right)})")
        if later:
            with self.block(f"if {result} == values.TRUE:"):
                self.write(f"{result} = {self._chain(right, later)}")
        return result

    def among(self, item: str, node: ast.expr) -> str | None:
        """Whether an item is in a `range` or the like. None if that is a plain container."""
        raise NotImplementedError


def variable_of(field: str) -> str:
    return f"its_{field.removesuffix('()')}"
