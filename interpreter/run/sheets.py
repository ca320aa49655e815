"""Reading a combatant's fields, with formulas worked out and conditions counted in."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ..model.dice import combine
from ..model.program import Expr
from ..model.values import Instance, Value, sized
from .plain import plain
from .world import Combatant, Frame

if TYPE_CHECKING:
    from .machine import Machine


def frame_of(who: Combatant, instance: Instance) -> Frame:
    return [who.world, who, instance, *instance.inputs]


class Sheets:
    def __init__(self, machine: Machine) -> None:
        self.machine = machine
        self.fields = machine.program.sheet.by_name
        self.conditions = machine.program.conditions
        self.tests = {
            name: condition.active for name, condition in self.conditions.items() if condition.active
        }
        self.listed = [name for name, condition in self.conditions.items() if not condition.is_quiet]
        self.automatic = {name: (Instance(name),) for name in self.tests}
        self.modifiers: dict[str, dict[str, Expr]] = {name: {} for name in self.fields}
        self.overrides: dict[str, dict[str, Expr]] = {name: {} for name in self.fields}
        for name, condition in self.conditions.items():
            for field, amount in condition.modifiers.items():
                self.modifiers[field][name] = amount
            for field, amount in condition.overrides.items():
                self.overrides[field][name] = amount

    def is_bare(self, field: str) -> bool:
        return not (self.fields[field].is_formula or self.modifiers[field] or self.overrides[field])

    def instances(self, who: Combatant, name: str) -> tuple[Instance, ...]:
        if name not in self.automatic:
            who.world.budget -= len(who.conditions) // 8
            for held in who.conditions:
                if held.condition == name:
                    return tuple([held for held in who.conditions if held.condition == name])
            return ()
        if who.held:
            return self.automatic[name] if name in who.held.automatic else ()
        who.world.spend(1)
        return self.automatic[name] if self.machine.evaluate(self.tests[name], [who.world, who]) else ()

    def condition_names(self, who: Combatant) -> tuple[str, ...]:
        if not (who.conditions or self.tests):
            return ()
        who.world.budget -= len(who.conditions) // 8
        held = {instance.condition for instance in who.conditions}
        return tuple(
            [
                name
                for name in self.listed
                if name in held or (name in self.tests and self.instances(who, name))
            ]
        )

    def influences(self, who: Combatant, amounts: dict[str, Expr]) -> Iterator[tuple[Instance, Expr]]:
        """As the conditions are declared, oldest instance first."""
        for name, amount in amounts.items():
            if who.conditions or name in self.automatic:
                for instance in self.instances(who, name):
                    who.world.spend(1)
                    yield instance, amount

    def base(self, who: Combatant, name: str) -> Value:
        field = self.fields[name]
        if not (field.is_formula and field.derived):
            return who.values[field.slot]
        who.world.spend(1)
        return self.machine.evaluate(field.derived, [who.world, who])

    def read(self, who: Combatant, name: str) -> Value:
        evaluate = self.machine.evaluate
        if self.overrides[name]:
            for instance, amount in reversed(list(self.influences(who, self.overrides[name]))):
                return evaluate(amount, frame_of(who, instance))
        value = self.base(who, name)
        if self.modifiers[name] and value is not None:
            for instance, amount in self.influences(who, self.modifiers[name]):
                added = evaluate(amount, frame_of(who, instance))
                is_dice = self.fields[name].type.kind == "dice"
                value = combine("+", value, added) if is_dice else sized(value + added)
        return value

    def as_dict(self, who: Combatant) -> dict[str, Any]:
        shown: dict[str, Any] = {"name": who.name, "side": who.side}
        for name in self.fields:
            with who.world.fresh_start(self.fields[name].place):
                shown[name] = plain(self.read(who, name))
        with who.world.fresh_start(self.machine.program.place):
            return shown | {"conditions": list(self.condition_names(who))}
