"""Expressions asked of a finished action or fight: an example's `expect`, and `--of`."""

from collections.abc import Mapping

from ..check.context import Context
from ..check.expressions import expression
from ..check.scope import Scope
from ..model.program import Expr, Field, Program, Routine
from ..model.types import Type
from ..model.values import Value
from ..read.nodes import Node
from ..run.world import World


class Question:
    def __init__(self, program: Program, names: Mapping[str, Type], written: Node) -> None:
        self.names = list(names)
        self.place = written.place
        fields = [Field(name, kind, slot=slot) for slot, (name, kind) in enumerate(names.items(), 1)]
        scope = Scope(Context(program), fields)
        self.expr: Expr = expression(scope, written)
        self.reads = scope.read

    def answer(self, world: World, values: Mapping[str, Value]) -> Value:
        with world.fresh_start(self.place):
            return world.machine.evaluate(self.expr, [world, *(values.get(name) for name in self.names)])


def names_after(action: Routine) -> dict[str, Type]:
    return {field.name: field.type for field in (*action.inputs, *action.outputs.values())}
