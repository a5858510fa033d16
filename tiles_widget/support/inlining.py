"""The game's small steps, joined into one function for where there is no compiler.

Plain Python spends longer calling such a step than running it. So, as numba does, this writes each `jitable`
in the place of its call, and each named whole number as that number. The rules are still written once.
"""

import ast
import builtins
import operator
from collections.abc import Mapping
from functools import cache
from types import ModuleType
from typing import Any

from .compiler import is_jitable
from .step_trees import RETURNED, Block, Step, assignment, tree_of

_CHOICES = (operator.mul, operator.and_)  # as in `engine/branchless.py`; plain Python prefers a branch
# For each kind of node, the part that Python works out before any other.
_FIRST_PART: dict[type, str] = {
    ast.Assign: "value",
    ast.Expr: "value",
    ast.Return: "value",
    ast.If: "test",
    ast.IfExp: "test",
    ast.UnaryOp: "operand",
    ast.BinOp: "left",
    ast.Compare: "left",
}


@cache
def inlined(step: Step, apart: frozenset[Step] = frozenset()) -> Step:
    """A function that does the same, only sooner. Without its source file, it is the function itself.

    Calls of the steps that are `apart` stay calls, of a function that is inlined in its turn.
    """
    if not (tree := tree_of(step)):
        return step
    writer = _Writer(apart)
    variables = {name: ast.Name(name, ast.Load()) for name in step.__code__.co_varnames}
    module = ast.parse(f"def {step.__name__}({', '.join(tree.parameters)}): pass")
    vars(module.body[0])["body"] = writer.block(writer.copy(tree.body, step, variables), depth=1)
    exec(compile(ast.fix_missing_locations(module), f"<inlined {step.__name__}>", "exec"), writer.namespace)
    joined: Step = writer.namespace[step.__name__]
    return joined


class _Writer:
    """Any call that cannot be moved without changing the order of things stays a call."""

    def __init__(self, apart: frozenset[Step]) -> None:
        self._apart = apart
        self.namespace: dict[str, Any] = {}
        self._steps: dict[str, Step] = {}

    def copy(self, node: Any, step: Step, variables: Mapping[str, ast.expr]) -> Any:
        """Part of a step, with these in place of its variables, and with its globals looked up."""
        if isinstance(node, list):
            return [self.copy(each, step, variables) for each in node]
        if not isinstance(node, ast.AST) or not node._fields:
            return node
        if isinstance(node, ast.Name) and node.id in variables:
            stand_in = variables[node.id]
            return ast.Name(stand_in.id, node.ctx) if isinstance(stand_in, ast.Name) else stand_in
        if isinstance(node, ast.AnnAssign) and node.value:
            return self.copy(ast.Assign([node.target], node.value), step, variables)
        if (thing := _global_at(node, step)) is not None:
            return ast.Constant(thing) if type(thing) in (int, str) else self._name_for(thing)
        copied = type(node)(*(self.copy(getattr(node, field), step, variables) for field in node._fields))
        if isinstance(node, ast.Call) and isinstance(copied, ast.Call) and not node.keywords:
            return self._as_a_formula(_global_at(node.func, step), copied.args) or copied
        return copied

    def block(self, statements: Block, depth: int) -> Block:
        """The statements, each after the lines of any step that it would begin by calling."""
        written: Block = []
        for statement in statements:
            if lines := self._in_place_of(statement, depth):
                written += lines
                continue
            written += self._take_out_first_call(statement, depth)
            if isinstance(statement, ast.If | ast.While | ast.For):
                statement.body = self.block(statement.body, depth)
                statement.orelse = self.block(statement.orelse, depth)
            written.append(statement)
        return written

    def _take_out_first_call(self, node: ast.AST, depth: int) -> Block:
        if not (field := _FIRST_PART.get(type(node))):
            return []
        part, result = getattr(node, field), ast.Name(f"{RETURNED}_{depth}", ast.Load())
        if not (lines := self._lines_of(part, result, depth)):
            return self._take_out_first_call(part, depth)
        setattr(node, field, result)
        return lines

    def _in_place_of(self, statement: ast.stmt, depth: int) -> Block:
        """The lines that stand for a statement which only calls a step, or only keeps its result."""
        match statement:
            case ast.Assign([ast.Name() as target], call):
                return self._lines_of(call, target, depth)
            case ast.Expr(call):
                return self._lines_of(call, ast.Name(RETURNED), depth)
        return []

    def _lines_of(self, call: Any, result: ast.Name, depth: int) -> Block:
        """A step's lines, which end by setting `result`. There are none if this is no call to write out."""
        step = self._step_called(call)
        tree = tree_of(step) if step and step not in self._apart else None
        if not step or not tree or not tree.without_returns:
            return []

        # A step's variables are named after the depth of its call, so they cannot meet those of its callers.
        variables: dict[str, ast.expr] = {RETURNED: result}
        variables |= {name: ast.Name(f"{name}_{depth}", ast.Load()) for name in step.__code__.co_varnames}
        lines: Block = []
        for parameter, argument in zip(tree.parameters, call.args, strict=True):
            if isinstance(argument, ast.Name | ast.Constant) and parameter not in tree.assigned:
                variables[parameter] = argument
            else:
                lines.append(assignment(f"{parameter}_{depth}", argument))
        return self.block(lines + self.copy(tree.without_returns, step, variables), depth + 1)

    def _as_a_formula(self, function: Any, arguments: list[ast.expr]) -> ast.expr | None:
        """What a call comes to, where that needs no statement."""
        if function is bool or (function is int and isinstance(arguments[0], ast.Compare)):
            return ast.IfExp(arguments[0], ast.Constant(function(1)), ast.Constant(function(0)))
        if function in _CHOICES and not self._calls_a_step(arguments[1]):
            return ast.IfExp(arguments[0], arguments[1], ast.Constant(0))
        tree = tree_of(function) if is_jitable(function) and function not in self._apart else None
        if not tree or not tree.formula or any(map(self._calls_a_step, arguments)):
            return None
        formula = self.copy(tree.formula, function, dict(zip(tree.parameters, arguments, strict=True)))
        return None if self._calls_a_step(formula) else formula

    def _step_called(self, node: ast.AST) -> Step | None:
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and not node.keywords:
            return self._steps.get(node.func.id)
        return None

    def _calls_a_step(self, node: ast.AST) -> bool:
        return any(map(self._step_called, ast.walk(node)))

    def _name_for(self, thing: Any) -> ast.Name:
        name = f"global_{id(thing)}"
        self.namespace[name] = thing
        if is_jitable(thing):
            self._steps[name] = thing
            self.namespace[name] = lambda *arguments: self._first_call(name, arguments)
        return ast.Name(name, ast.Load())

    def _first_call(self, name: str, arguments: tuple[Any, ...]) -> Any:
        """A step that is still called is joined up only now, so nobody waits for a bot that does not play."""
        self.namespace[name] = inlined(self._steps[name], self._apart)
        return self.namespace[name](*arguments)


def _global_at(node: ast.AST, step: Step) -> Any:
    """What a name such as `len`, `TAKE` or `flat.PHASE` stands for. Anything else gives None."""
    if isinstance(node, ast.Name) and node.id not in step.__code__.co_varnames:
        return step.__globals__.get(node.id, getattr(builtins, node.id, None))
    if isinstance(node, ast.Attribute) and isinstance(owner := _global_at(node.value, step), ModuleType):
        return getattr(owner, node.attr)
    return None
