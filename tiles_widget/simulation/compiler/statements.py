"""Translates statements, and the bodies of functions."""

import ast
import inspect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import FunctionType

from .calls import Calls
from .expressions import NONE, SUBJECT, UNSET, variable_of
from .fields import CHANGED_BY_A_RULE
from .scopes import Inner, Known, Meaning, Scope, assignments_in, unwrapped
from .sources import Definition, definition_of, is_from_a_library
from .writer import Place, Untranslatable


@dataclass(frozen=True)
class _Call:
    """A function that is being written out, and the variables for its result and for whether it has one."""

    definition: Definition
    result: str
    has_returned: str


class Statements(Calls):
    """A method called `run_If` translates an `ast.If`, and so on. Any other node is refused."""

    def __init__(self, scope: Scope, fields: Mapping[str, str | Known]) -> None:
        super().__init__(scope, fields)
        self._calls: list[_Call] = []

    def inlined(
        self, called: Meaning, given: Sequence[Meaning], named: Mapping[str, Meaning], node: ast.AST
    ) -> str:
        if isinstance(called, Inner):
            definition, scope = called.definition, Scope(called.scope.function, called.scope)
            arguments = self._inner_arguments(definition, given, named, node)
        elif isinstance(called, Known) and (parts := unwrapped(called.thing)):
            function, first, also_named = parts
            definition, scope = self._definition(function, node), Scope(function)
            arguments = self._arguments(function, [*first, *given], {**also_named, **named}, node)
        else:
            raise self.refusal(node)
        if any(call.definition is definition for call in self._calls):
            raise self.refusal(node)

        body = definition.body
        if isinstance(body, ast.expr):
            body = [ast.copy_location(ast.Return(body), body)]
        self._name_variables(scope, arguments, body, node)
        call = _Call(definition, self.variable(NONE), self.variable("False"))
        self._calls.append(call)
        caller = self.place_of(node)
        try:
            with self.inside(scope), self.once():
                self._run_all(body)
        except Untranslatable:
            if self._calls[0] is not call and is_from_a_library(scope.function):  # name the user's own line
                raise Untranslatable(caller) from None
            raise
        self._calls.pop()
        return call.result

    def _definition(self, function: FunctionType, node: ast.AST) -> Definition:
        code = function.__code__
        if definition := definition_of(code):
            return definition
        raise (
            self.refusal(node)
            if self._calls
            else Untranslatable(Place(code.co_name, code.co_firstlineno, ""))
        )

    def _arguments(
        self, function: FunctionType, given: Sequence[Meaning], named: Mapping[str, Meaning], node: ast.AST
    ) -> dict[str, Meaning]:
        unusual = inspect.CO_VARARGS | inspect.CO_VARKEYWORDS | inspect.CO_GENERATOR
        if function.__code__.co_flags & unusual or "__signature__" in vars(function):
            raise self.refusal(node)
        signature = inspect.signature(function, follow_wrapped=False)
        try:
            arguments = signature.bind(*given, **named).arguments
        except TypeError:
            raise self.refusal(node) from None
        return {name: arguments.get(name, Known(each.default)) for name, each in signature.parameters.items()}

    def _inner_arguments(
        self, definition: Definition, given: Sequence[Meaning], named: Mapping[str, Meaning], node: ast.AST
    ) -> dict[str, Meaning]:
        taken = definition.args
        is_plain = not (
            taken.posonlyargs or taken.kwonlyargs or taken.vararg or taken.kwarg or taken.defaults
        )
        if named or not is_plain or len(given) != len(taken.args):
            raise self.refusal(node)
        return {parameter.arg: value for parameter, value in zip(taken.args, given, strict=True)}

    def _name_variables(
        self, scope: Scope, arguments: Mapping[str, Meaning], body: Sequence[ast.stmt], node: ast.AST
    ) -> None:
        assignments = assignments_in(body)
        helpers = {each.name for each in body if isinstance(each, ast.FunctionDef)}
        for name, count in assignments.items():
            scope.names[name] = None if name in helpers and count == 1 else self.variable(UNSET)
        for name, given in arguments.items():
            if name not in assignments and (given == SUBJECT or not isinstance(given, str)):
                scope.names[name] = given
            elif isinstance(given, str | Known):
                value = self.constant(given.thing, node) if isinstance(given, Known) else given
                scope.names[name] = variable = self.variable(value)
                self.sure.add(variable)
            else:
                raise self.refusal(node)

    def _run_all(self, statements: Sequence[ast.stmt]) -> None:
        for statement in statements:
            translate = getattr(self, f"run_{type(statement).__name__}", None)
            if translate is None:
                raise self.refusal(statement)
            translate(statement)

    def assign_field(self, target: ast.expr, value: str) -> None:
        if not isinstance(target, ast.Attribute) or self.meaning(target.value) != SUBJECT:
            raise self.refusal(target)
        if (
            target.attr not in CHANGED_BY_A_RULE
            or self.fields.get(target.attr) != CHANGED_BY_A_RULE[target.attr]
        ):
            raise self.refusal(target)
        if target.attr in ("positions", "skips"):  # it may now be a list from outside
            self.first_change = self.first_change or self.place_of(target)
        self.fields_used.add(target.attr)
        self.write(f"{variable_of(target.attr)} = {value}")

    def run_Pass(self, node: ast.Pass) -> None:
        pass

    def run_Expr(self, node: ast.Expr) -> None:
        if not isinstance(node.value, ast.Constant):  # such as a docstring
            self.value(node.value)
            self.check(node)

    def run_Assign(self, node: ast.Assign) -> None:
        value = self.value(node.value)
        for target in node.targets:
            self.assign(target, value)
        self.check(node)

    def run_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value is None or not isinstance(node.target, ast.Name):
            raise self.refusal(node)
        self.assign(node.target, self.value(node.value))
        self.check(node)

    def run_AugAssign(self, node: ast.AugAssign) -> None:
        target = node.target
        if isinstance(target, ast.Subscript):  # its parts are worked out only once
            container, key = self.changed(target.value), self.value(target.slice)
            old = self.variable(f"containers.item_at(heap, {container}, {key})")
            new = self.arithmetic(node.op, old, self.value(node.value), node)
            self.write(f"containers.set_item(heap, {container}, {key}, {new})")
        else:
            self.assign(target, self.arithmetic(node.op, self.changed(target), self.value(node.value), node))
        self.check(node)

    def run_FunctionDef(self, node: ast.FunctionDef) -> None:
        if node.decorator_list or self.scope.names[node.name] is not None:
            raise self.refusal(node)
        self.scope.names[node.name] = Inner(node, self.scope)

    def run_Return(self, node: ast.Return) -> None:
        call = self._calls[-1]
        self.write(f"{call.result} = {self.value(node.value) if node.value else NONE}")
        self.check(node)
        self.write(f"{call.has_returned} = True")
        self.write("break")

    def run_Raise(self, node: ast.Raise) -> None:
        self.give_up_if("steps >= 0", node)

    def run_Assert(self, node: ast.Assert) -> None:
        self.give_up_if(f"not {self._tested(node.test)}", node)

    def run_If(self, node: ast.If) -> None:
        sure_after = []
        for heading, branch in ((f"if {self._tested(node.test)}:", node.body), ("else:", node.orelse)):
            with self.block(heading):
                self._run_all(branch)
                sure_after.append(self.sure)
        self.sure = sure_after[0] & sure_after[1]

    def run_For(self, node: ast.For) -> None:
        with self.each(node.iter) as item:
            self.assign(node.target, item)
            self._run_all(node.body)
        self._after_loop(node)

    def run_While(self, node: ast.While) -> None:
        with self.loop(node):
            self.write(f"if not {self._tested(node.test)}: break")
            self._run_all(node.body)
        self._after_loop(node)

    def run_Break(self, node: ast.Break) -> None:
        self.write("break")

    def run_Continue(self, node: ast.Continue) -> None:
        self.write("continue")

    def _tested(self, test: ast.expr) -> str:
        holds = self.variable(self.condition(test))
        self.check(test)
        return holds

    def _after_loop(self, node: ast.For | ast.While) -> None:
        if node.orelse:
            raise self.refusal(node.orelse[0])
        self.write(f"if {self._calls[-1].has_returned}: break")
