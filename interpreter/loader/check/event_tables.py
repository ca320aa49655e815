"""Tables with `on`. Each becomes a condition that everyone always has, whose trigger rolls on the table."""

from dataclasses import replace

from ...documents.nodes import Node
from ...errors import RulesError
from ...language.program import SELF_SLOT, Condition, Field, Fields, Table
from ...language.types import COMBATANT
from .conditions import add_condition
from .context import Context
from .typer import literal


def declare_event_table(context: Context, table: Table, node: Node) -> None:
    """Its rows get `self` and the event's inputs, beside any inputs of the table's own."""
    if table.roll is None:
        raise RulesError(
            "A table with 'on' rolls itself, so it needs dice. Add some, as in 'roll: 1d6'.", node["on"].where
        )
    program = context.program
    event = context.require("event", node["on"], [name for name in program.events if name != "expired"])
    inputs, outputs = program.events[event]
    added = [
        one
        for one in (Field("self", COMBATANT, required=True), *inputs)
        if one.name not in table.inputs.by_name
    ]
    first = SELF_SLOT + 1 + len(table.inputs.by_name)
    more = {
        one.name: replace(one, slot=slot, derived=None, among=None) for slot, one in enumerate(added, first)
    }
    table.on, table.inputs = event, Fields(table.inputs.by_name | more, table.inputs.order)
    table.outputs = list(dict.fromkeys([*table.outputs, *outputs]))
    name = f"{table.name} table"
    add_condition(
        program, Condition(name=name, place=node.where, is_implied=True, is_quiet=True, active=literal(True))
    )


def condition_of(context: Context, table: Table, node: Node) -> Node:
    """The condition as someone might have written it."""
    program = context.program
    inputs, outputs = program.events[table.on]
    taken = {*inputs.by_name, *program.constants, *program.tables}
    row, after = (_free_name(name, taken) for name in ("rolled", "after"))
    given = {name: name for name in ("self", *inputs.by_name)}
    # A table that was written to be run on a `target` is run on whoever has the event.
    people = [one.name for one in table.inputs if one.type.kind == "combatant" and one.name not in given]
    steps: list[dict[str, object]] = [
        {"roll": {row: table.name}, "ask": f"on {table.name.replace('_', ' ')}"}
    ]
    if table.columns and "text" in table.columns.by_name:
        has_text = (
            f"{row}.text not in ['', null]"
            if table.columns.by_name["text"].type.optional
            else f"{row}.text != ''"
        )
        steps.append({"when": has_text, "say": f"{{{row}.text}}"})
    steps.append({"run": row, "with": given | dict.fromkeys(people[:1], "self"), "as": after})
    steps += [{"let": {name: f"{after}.{name}"}} for name in outputs]
    written = _placed(Node.of(steps), node["on"])
    if not node["when"].is_null:
        written = written.holding([written.holding({"if": node["when"], "then": written})])
    return Node(
        {"triggers": Node({table.on: written.named(table.on)})}, node.place, key=f"{table.name} table"
    )


def _free_name(name: str, taken: set[str]) -> str:
    return _free_name(f"{name}_", taken) if name in taken else name


def _placed(node: Node, at: Node) -> Node:
    """So that any mistake in it is reported at the table's `on`."""
    node.place = node.key_place = at.place
    for inner in node.members:
        _placed(inner, at)
    return node
