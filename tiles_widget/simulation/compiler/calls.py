"""Translates calls: of built-in functions, of a container's methods, and of the user's own helpers."""

import ast
from collections.abc import Mapping, Sequence

from .expressions import SUBJECT, UNSET
from .iteration import Iteration
from .scopes import Inner, Known, Meaning, Scope

_OF_ONE_VALUE = {
    len: "containers.length(heap, {})",
    abs: "abs(values.number(heap, {}))",
    int: "values.number(heap, {})",
    bool: "values.boolean(values.truth(heap, {}))",
}
# By name and number of arguments.
_METHODS = {
    ("get", 1): "containers.get(heap, {}, {}, values.NONE)",
    ("get", 2): "containers.get(heap, {}, {}, {})",
    ("keys", 0): "containers.view_of(heap, {}, values.KEYS)",
    ("values", 0): "containers.view_of(heap, {}, values.VALUES)",
    ("index", 1): "containers.index(heap, {}, {})",
    ("count", 1): "containers.count(heap, {}, {})",
    ("append", 1): "containers.append(heap, {}, {})",
    ("remove", 1): "containers.remove(heap, {}, {})",
}
_CHANGING = ("append", "remove")
Named = Mapping[str | None, ast.expr]


class Calls(Iteration):
    def inlined(
        self, called: Meaning, given: Sequence[Meaning], named: Mapping[str, Meaning], node: ast.AST
    ) -> str:
        """The result of one of the user's functions, whose body is written out here."""
        raise NotImplementedError

    def value_of_Call(self, node: ast.Call) -> str:
        called = self.meaning(node.func)
        if isinstance(node.func, ast.Attribute) and not isinstance(called, Known):
            return self._method(node.func, node)
        if isinstance(called, Known) and getattr(called.thing, "__module__", None) == "builtins":
            return self._built_in(called.thing, node)
        given = [self._argument(argument) for argument in node.args]
        named = {keyword.arg or "**": self._argument(keyword.value) for keyword in node.keywords}
        return self.inlined(called, given, named, node)

    def _argument(self, node: ast.expr) -> Meaning:
        meaning = self.meaning(node)
        return meaning if isinstance(meaning, Known | Inner) else self.value(node)

    def _method(self, method: ast.Attribute, node: ast.Call) -> str:
        owner = self.changed(method.value) if method.attr in _CHANGING else self.read_only(method.value)
        call = (method.attr, len(node.args))
        if node.keywords:
            raise self.refusal(node)
        if owner == SUBJECT and call == ("legal_actions", 0):
            return self.field("legal_actions()", node)
        if owner == SUBJECT and call == ("choice", 1) and "legal_actions()" in self.fields:
            return self.variable(f"containers.choice(heap, {self.read_only(node.args[0])}, luck)")
        if call not in _METHODS:
            raise self.refusal(node)
        return self.variable(_METHODS[call].format(owner, *map(self.value, node.args)))

    def _built_in(self, called: object, node: ast.Call) -> str:
        named = {keyword.arg: keyword.value for keyword in node.keywords}
        match node.args:
            case [_, _, *_] if called in (min, max) and named.keys() <= {"key"}:
                together = ast.copy_location(ast.Tuple(node.args, ast.Load()), node)
                return self._extreme(together, named, is_max=called is max)
            case [items] if called in (min, max) and named.keys() <= {"key", "default"}:
                return self._extreme(items, named, is_max=called is max)
            case [items] if called is sorted and named.keys() <= {"key", "reverse"}:
                return self._sorted(items, named)
            case _ if named:
                pass
            case [only] if called in _OF_ONE_VALUE:
                return self.variable(_OF_ONE_VALUE[called].format(self.read_only(only)))
            case [items] if called in (list, tuple):
                return self.gathered("LIST" if called is list else "TUPLE", items)
            case [items] if called in (any, all):
                return self._any_or_all(items, is_any=called is any)
            case [items] if called is sum:
                return self._sum(items)
            case [ast.GeneratorExp() as items, *default] if called is next and len(default) <= 1:
                return self._first(items, default)
        raise self.refusal(node)

    def _key(self, item: str, named: Named) -> str:
        match key := named.get("key"):
            case None:
                return item
            case ast.Lambda():
                return self.inlined(Inner(key, self.scope), [item], {}, key)
        # Any other is called as if the user had written `key(item)`.
        call = ast.copy_location(ast.Call(key, [ast.copy_location(ast.Name("<item>"), key)], []), key)
        with self.inside(Scope(self.scope.function, self.scope, {"<item>": item})):
            return self.value(call)

    def _extreme(self, items: ast.expr, named: Named, is_max: bool) -> str:
        best = self.variable(self.value(named["default"]) if "default" in named else UNSET)
        best_key = self.variable(UNSET)
        with self.each(items) as parts:
            item = self.whole(parts)
            key = self._key(item, named)
            lower, higher = (best_key, key) if is_max else (key, best_key)
            with self.block(f"if {best_key} == {UNSET} or values.less(heap, {lower}, {higher}):"):
                self.write(f"{best}, {best_key} = {item}, {key}")
        return self.variable(f"values.bound(heap, {best})")

    def _sorted(self, items: ast.expr, named: Named) -> str:
        falling = self.variable(
            f"values.number(heap, {self.value(named['reverse'])})" if "reverse" in named else "0"
        )
        result, keys = (self.variable("containers.new(heap, values.LIST, 8)") for _ in range(2))
        with self.each(items) as parts:
            item = self.whole(parts)
            key = self._key(item, named)
            self.write(f"containers.insert_in_order(heap, {result}, {keys}, {item}, {key}, {falling} != 0)")
        return result

    def _any_or_all(self, items: ast.expr, is_any: bool) -> str:
        result = self.variable(f"values.boolean({not is_any})")
        with self.each(items) as item, self.block(f"if values.truth(heap, {self.whole(item)}) == {is_any}:"):
            self.write(f"{result} = values.boolean({is_any})")
            self.write("break")
        return result

    def _sum(self, items: ast.expr) -> str:
        total = self.variable("0")
        with self.each(items) as item:
            self.write(f"{total} = {self.arithmetic(ast.Add(), total, self.whole(item), items)}")
        return total

    def _first(self, items: ast.expr, default: Sequence[ast.expr]) -> str:
        result = self.variable(self.value(default[0]) if default else UNSET)
        with self.each(items) as item:
            self.write(f"{result} = {self.whole(item)}")
            self.write("break")
        return self.variable(f"values.bound(heap, {result})")
