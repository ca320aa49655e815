"""Expressions asked of a finished action or fight: an example's `expect`, and `--of`."""

from collections.abc import Mapping

from ..documents.nodes import Node
from ..engine.world import World
from ..errors import InputError, LimitError, RulesError
from ..language import steps as s
from ..language.program import Field, Program, Routine
from ..language.types import Type
from ..language.values import Value
from ..loader.check.context import Context
from ..loader.check.expressions import expression
from ..loader.check.scope import Scope


class Query:
    def __init__(
        self, program: Program, written: Node, action: Routine | None, more: Mapping[str, Type] | None = None
    ) -> None:
        """It can read the action's inputs and outputs, and `more` names."""
        fields = (*action.inputs, *action.outputs.values()) if action else ()
        names = {**(more or {}), **{field.name: field.type for field in fields}}
        self.names = list(names)
        self.text, self.place = str(written), written.place
        slots = [Field(name, kind, slot=slot) for slot, (name, kind) in enumerate(names.items(), 1)]
        scope = Scope(Context(program), slots)
        scope.hidden = (
            {step.name for step in s.all_steps(action.body) if isinstance(step, s.Let | s.Roll | s.Choose)}
            if action
            else ()
        )
        self.expr = expression(scope, written)
        self.reads = scope.read

    def answer(self, world: World, values: Mapping[str, Value]) -> Value:
        try:
            with world.running(self.place):
                return world.rules.evaluate(self.expr, world, *map(values.get, self.names))
        except RulesError as error:
            if error.problems[0].place or isinstance(error, LimitError):
                raise
            raise InputError(f"'{self.text}' can't be worked out. {error.problems[0].message}") from None
