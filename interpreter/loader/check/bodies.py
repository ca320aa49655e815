"""Checking what actions, rows and conditions do, once everything that they can name is declared."""

from dataclasses import replace
from functools import partial

from ...documents.nodes import Node
from ...errors import RulesError
from ...language.expressions import Local
from ...language.program import (
    INSTANCE_SLOT,
    SELF_SLOT,
    Condition,
    Event,
    Field,
    Fields,
    Routine,
    Table,
    TableRow,
)
from ...language.types import COMBATANT, UNKNOWN, Type
from ..merge.overlay import walk_steps
from .blocks import Builder
from .conditions import deal_damage, end_with_fight
from .context import Context, remarks
from .data import read_field
from .effects import add_effect, read_effects
from .expressions import expression, template, truth
from .fit import fits
from .order import in_dependency_order
from .routines import check_explained, check_routine, warn_of_unread
from .scope import Scope

SELF = Field("self", COMBATANT, slot=SELF_SLOT)


def subjects(section: str, name: str) -> list[Field]:
    """The names that the steps of a table or a condition have without asking."""
    if section == "tables":
        return [Field("row", Type("row", name), slot=SELF_SLOT)]
    return (
        [SELF, Field("instance", Type("instance", name), slot=INSTANCE_SLOT)]
        if section == "conditions"
        else []
    )


def check_actions(context: Context, actions: Node) -> None:
    """An action goes after those whose outputs it reads, unless they declare their types."""
    needs = {
        name: {
            step["call"].text
            for step in walk_steps(node["steps"])
            if "as" in step and actions[step["call"].text]["outputs"].is_list
        }
        for name, node in actions.entries.items()
    }
    places = {name: node["outputs"].where for name, node in actions.entries.items()}
    cure = "An action that calls itself must declare its outputs as fields, as in 'outputs: {total: int}'."
    for name in in_dependency_order(context, needs, places, cure):
        action, node = context.program.actions[name], actions[name]
        builder = check_routine(
            context,
            action,
            node["steps"],
            list(action.inputs),
            defaults=_with_defaults(context, action, node["outputs"].entries),
            outputs=action.outputs.values(),
            explain=node["explain"],
        )
        check_explained(context, node["explain"], [builder])
        for output in action.outputs.values():
            with context.report.attempt(output.place):
                _check_output(builder.scope, output)
        scope, public = builder.scope, action.inputs.by_name | action.outputs
        action.bound = tuple(
            Local(scope.types[name], scope.slots[name], name) for name in sorted(scope.bound - public.keys())
        )
        warn_of_unread(builder)


def _with_defaults(context: Context, action: Routine, written: dict[str, Node]) -> list[Field]:
    found = []
    for name, spec in written.items():
        output = action.outputs[name]
        if (
            ("default" in spec or output.type.optional)
            and name not in action.inputs.by_name
            and output.type != UNKNOWN
        ):
            found.append(output)
            with context.report.attempt(spec.where):
                output.default = read_field(context, output, spec["default"])
    return found


def _check_output(scope: Scope, output: Field) -> None:
    if output.name not in scope.slots and not scope.has_holes:
        problem = f"No step binds the output '{output.name}'."
        raise scope.context.unknown(problem, output.name, scope.slots, output.place)
    found = scope.lookup(output.name, output.place)
    assert isinstance(found, Local)
    output.slot = found.slot
    if output.type == UNKNOWN:
        output.type = found.type
    elif not fits(scope.program, found.type, output.type) or found.type.optional > output.type.optional:
        raise RulesError(f"The input '{output.name}' is {found.type}, so the output must be too.")


def check_rows(context: Context, node: Node) -> None:
    table = context.program.tables[node.key]
    fixed = [field.name for field in table.inputs if field.name not in table.outputs]
    if table.take:
        return
    parameters, builders = [*subjects("tables", node.key), *table.inputs], []
    for entry, row in zip(table.rows, node["rows"].items, strict=True):
        entry.has_steps, entry.inflicts = bool(row["steps"].items), read_effects(context, row["inflicts"])
        if (entry.has_steps or entry.inflicts) and table.columns is not None:
            entry.routine = Routine(**remarks(row), inputs=table.inputs, outputs=table.inputs.by_name)
            entry.routine.name = f"{table.name}[{row.key}]"
            builder = check_routine(
                context,
                entry.routine,
                row["steps"],
                parameters,
                fixed=fixed,
                explain=node["explain"],
                before=partial(_inflict_all, table, entry),
            )
            warn_of_unread(builder)
            builders.append(builder)
    check_explained(context, node["explain"], builders)


def _inflict_all(table: Table, entry: TableRow, code: Builder) -> None:
    people = {one.name: one for one in table.inputs if one.type.kind == "combatant"}
    victim = people.get("self" if table.on else "target") or next(iter(people.values()), None)
    for effect in entry.inflicts:
        if not victim:
            cure = "Give it 'inputs: {target: combatant}', or an event to roll itself 'on'."
            raise RulesError(f"The table {table.name} has nobody to inflict this on. {cure}", effect.place)
        add_effect(code, effect, expression(code.scope, Node(victim.name, effect.place), COMBATANT))


def check_effects(context: Context, node: Node) -> None:
    condition, fields = context.program.conditions[node.key], context.program.sheet.by_name
    scope = Scope(context, subjects("conditions", node.key), condition.inputs)
    for entry in (*node["modifiers"].entries.values(), *node["overrides"].entries.values()):
        with context.report.attempt(entry.where):
            field = fields[context.require("field on the sheet", entry.key_node, fields)]
            if node["overrides"].entries.get(entry.key) is entry:
                condition.overrides[field.name] = expression(scope, entry, field.type)
            elif field.type.kind in ("int", "number", "dice", "unknown"):
                condition.modifiers[field.name] = expression(scope, entry, field.type.required)
            else:
                raise RulesError(f"A modifier is added, and {field.name} is {field.type}. Use 'overrides'.")
    if not node["reads"].is_null:
        condition.reads = template(scope, node["reads"])
    if condition.active:
        if condition.inputs.by_name:
            raise RulesError(
                "Nothing can give inputs to a condition with 'while'. Remove them.", node["inputs"].where
            )
        if node["on_end"].items:
            cure = "Remove it, or apply and remove the condition with steps."
            raise RulesError(
                f"A condition with 'while' never runs out, so it has no 'on_end'. {cure}",
                node["on_end"].where,
            )
        condition.active = truth(Scope(context, [SELF]), node["while"])


def check_triggers(context: Context, node: Node) -> None:
    condition, events, builders = context.program.conditions[node.key], context.program.events, []
    implied = ["round_end"] * condition.does_damage + ["fight_end"] * condition.ends_with_fight
    triggers = {name: Node([], node.where, key=name) for name in implied} | node["triggers"].entries
    for name, steps in triggers.items():
        with context.report.attempt(steps.where):
            trigger = Routine(name=f"{node.key} on {name}", place=steps.where)
            builders.append(
                _check_trigger(context, condition, trigger, events.get(name, Event(Fields())), steps, node)
            )
            condition.triggers[context.require("event", steps.key_node, events)] = trigger
    if node["on_end"].items:
        condition.on_end = Routine(name=f"{node.key} on its end", place=node["on_end"].where)
        builders.append(
            _check_trigger(context, condition, condition.on_end, Event(Fields()), node["on_end"], node)
        )
    check_explained(context, node["explain"], builders)


def _check_trigger(
    context: Context, condition: Condition, trigger: Routine, event: Event, steps: Node, node: Node
) -> Builder:
    """It hands back all the event's values. A name of the condition's own hides the event's."""
    own = [*subjects("conditions", condition.name), *condition.inputs]
    carried = [replace(field, slot=len(own) + field.slot) for field in event.inputs]
    trigger.outputs, trigger.giver = {field.name: field for field in carried}, SELF_SLOT
    taken = {field.name for field in own}
    parameters = own + [
        replace(field, name=f"{field.name} of the event") if field.name in taken else field
        for field in carried
    ]
    fixed = trigger.outputs.keys() - taken - set(event.outputs)
    builder = check_routine(
        context,
        trigger,
        steps,
        parameters,
        fixed=fixed,
        explain=node["explain"],
        before=partial(deal_damage, node=node)
        if condition.does_damage and steps.key == "round_end"
        else None,
        after=partial(end_with_fight, node=node)
        if condition.ends_with_fight and steps.key == "fight_end"
        else None,
    )
    warn_of_unread(builder)
    return builder
