"""Translates whatever loops. As in Python, each item is fetched only when it is wanted."""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .expressions import SUBJECT, UNSET, Expressions
from .scopes import Known, Scope, assignments_in

Item = str | tuple["Item", ...]  # a tuple that is unpacked at once is never made
# Called inside a loop, it writes the lines that fetch the next item or leave the loop.
Cursor = Callable[[], Item]
Comprehension = ast.GeneratorExp | ast.ListComp | ast.DictComp


class Iteration(Expressions):
    @contextmanager
    def each(self, node: ast.expr) -> Iterator[Item]:
        """What is written inside runs for each item."""
        cursor = self._cursor(node)
        with self.loop(node):
            yield cursor()

    def whole(self, item: Item) -> str:
        return item if isinstance(item, str) else self.filled("TUPLE", [self.whole(part) for part in item])

    def gathered(self, kind: str, node: ast.expr) -> str:
        container = self.variable(f"containers.new(heap, values.{kind}, 8)")
        with self.each(node) as item:
            self.write(f"containers.gather(heap, {container}, {self.whole(item)})")
        return container

    def among(self, item: str, node: ast.expr) -> str | None:
        if not self._is_lazy(node):
            return None
        found = self.variable("False")
        with self.each(node) as other:
            self.write(f"{found} = values.equal(heap, {self.whole(other)}, {item})")
            self.write(f"if {found}: break")
        return found

    def value_of_ListComp(self, node: ast.ListComp) -> str:
        return self.gathered("LIST", ast.copy_location(ast.GeneratorExp(node.elt, node.generators), node))

    def value_of_DictComp(self, node: ast.DictComp) -> str:
        pairs = self.variable("containers.new(heap, values.DICT, 8)")
        cursor = self._comprehension(node, lambda: (self.value(node.key), self.value(node.value)))
        with self.loop(node):
            key, value = self._unpacked(cursor(), 2, node)
            self.write(f"containers.set_item(heap, {pairs}, {key}, {value})")
        return pairs

    def assign(self, target: ast.expr, item: Item) -> None:
        if isinstance(target, ast.Tuple | ast.List):
            for part, each in zip(target.elts, self._unpacked(item, len(target.elts), target), strict=True):
                self.assign(part, each)
        elif isinstance(target, ast.Name) and isinstance(variable := self.meaning(target), str):
            self.write(f"{variable} = {self.whole(item)}")
            self.sure.add(variable)
        elif isinstance(target, ast.Subscript) and not isinstance(target.slice, ast.Slice):
            value, container, key = self.whole(item), self.changed(target.value), self.value(target.slice)
            self.write(f"containers.set_item(heap, {container}, {key}, {value})")
        else:
            self.assign_field(target, self.whole(item))

    def assign_field(self, target: ast.expr, value: str) -> None:
        raise NotImplementedError

    def changed(self, node: ast.expr) -> str:
        """The value of something that is about to be changed in place."""
        if not (isinstance(node, ast.Attribute) and self.meaning(node.value) == SUBJECT):
            self.first_change = self.first_change or self.place_of(node)
        return self.value(node)

    def _unpacked(self, item: Item, count: int, node: ast.AST) -> tuple[Item, ...]:
        if isinstance(item, tuple) and len(item) == count:
            return item
        container = self.whole(item)
        self.give_up_if(f"containers.length_in_order(heap, {container}) != {count}", node)
        return tuple(self.variable(f"containers.nth(heap, {container}, {place})") for place in range(count))

    def _builtin(self, node: ast.expr) -> object:
        """What a call calls, if that is known."""
        called = self.meaning(node.func) if isinstance(node, ast.Call) else None
        return called.thing if isinstance(called, Known) else None

    def _is_lazy(self, node: ast.expr) -> bool:
        is_builtin = any(self._builtin(node) is each for each in (range, enumerate, zip, reversed))
        return is_builtin or isinstance(node, ast.GeneratorExp) or _pairs_of(node) is not None

    def _cursor(self, node: ast.expr) -> Cursor:
        if isinstance(node, ast.GeneratorExp):
            return self._comprehension(node, lambda: self.value(node.elt))
        if pairs := _pairs_of(node):
            owner = self.read_only(pairs)
            views = [
                self.variable(f"containers.view_of(heap, {owner}, values.{kind})")
                for kind in ("KEYS", "VALUES")
            ]
            keys, values = (self._over(view, node) for view in views)
            return lambda: (keys(), values())
        if not isinstance(node, ast.Call) or not self._is_lazy(node):
            return self._over(self.read_only(node), node)
        called, arguments = self._builtin(node), node.args
        if called is enumerate and [keyword.arg for keyword in node.keywords] == ["start"]:
            arguments = [*arguments, node.keywords[0].value]
        elif node.keywords:
            raise self.refusal(node)
        if called is range and 1 <= len(arguments) <= 3:
            return self._range(arguments)
        if called is enumerate and 1 <= len(arguments) <= 2:
            return self._numbered(arguments)
        if called is reversed and len(arguments) == 1:
            return self._over(self.read_only(arguments[0]), node, backwards=True)
        # A generator that skips an item goes round the loop again, which would skip one of the others too.
        has_generator = any(isinstance(part, ast.GeneratorExp) for part in ast.walk(node))
        if called is zip and arguments and not has_generator:
            cursors = [self._cursor(argument) for argument in arguments]
            return lambda: tuple(cursor() for cursor in cursors)
        raise self.refusal(node)

    def _over(self, container: str, node: ast.AST, backwards: bool = False) -> Cursor:
        size, done = self.variable(f"containers.length_in_order(heap, {container})"), self.variable("0")

        def fetch() -> Item:
            self.give_up_if(f"containers.length(heap, {container}) != {size}", node)
            self.write(f"if {done} == {size}: break")
            self.write(f"{done} += 1")
            place = f"{size} - {done}" if backwards else f"{done} - 1"
            return self.variable(f"containers.nth(heap, {container}, {place})")

        return fetch

    def _range(self, arguments: list[ast.expr]) -> Cursor:
        given = [self.value(argument) for argument in arguments]
        first, last, stride = ["0", *given, "1"] if len(given) == 1 else [*given, "1"][:3]
        current, stop = (self.variable(f"values.number(heap, {end})") for end in (first, last))
        step = self.variable(f"values.divisor(heap, {stride})")

        def fetch() -> Item:
            self.write(f"if {current} >= {stop} if {step} > 0 else {current} <= {stop}: break")
            item = self.variable(current)
            self.write(f"{current} += {step}")
            return item

        return fetch

    def _numbered(self, arguments: list[ast.expr]) -> Cursor:
        items = self._cursor(arguments[0])
        count = self.variable(f"values.number(heap, {self.value(arguments[1])})" if arguments[1:] else "0")

        def fetch() -> Item:
            item, number = items(), self.variable(f"values.in_range(heap, {count})")
            self.write(f"{count} += 1")
            return number, item

        return fetch

    def _comprehension(self, node: Comprehension, result: Cursor) -> Cursor:
        clause, *others = node.generators
        if others or clause.is_async:
            raise self.refusal(node)
        items, scope = self._cursor(clause.iter), Scope(self.scope.function, self.scope)
        scope.names |= {name: self.variable(UNSET) for name in assignments_in([clause.target])}

        def fetch() -> Item:
            item = items()
            with self.inside(scope):
                self.assign(clause.target, item)
                for test in clause.ifs:
                    self.write(f"if not {self.condition(test)}: continue")
                return result()

        return fetch


def _pairs_of(node: ast.expr) -> ast.expr | None:
    """The dict in `dict.items()`."""
    match node:
        case ast.Call(func=ast.Attribute(value=pairs, attr="items"), args=[], keywords=[]):
            return pairs
    return None
