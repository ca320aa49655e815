"""The checker's order of work: declare everything, read the data, then check what computes."""

from collections.abc import Callable

from ..errors import Report, RulesError, in_order
from ..merge.layers import Source
from ..merge.overlay import TYPE_KEYS, walk_steps
from ..model.program import Condition, Constant, Field, FightRules, Program, Routine
from ..model.types import COMBATANT, UNKNOWN, Type
from ..read.nodes import Node
from .context import Context, remarks
from .cycles import check_cycles, in_dependency_order
from .data import infer_type, read_value
from .expressions import expression, truth
from .fields import declare_fields, read_type, settle_fields
from .fit import fits
from .routines import lower
from .scope import Scope, check_name
from .sheets import check_roster
from .tables import ROW_SLOT, declare_contents, declare_table, fill_table

SELF = Field("self", COMBATANT, slot=1)
INSTANCE_SLOT = 2


def check_ruleset(source: Source, report: Report) -> Program:
    document = source.document
    program = Program(**remarks(document), title=document["title"].text, credit=document["credit"].text)
    program.name, program.game = document["name"].text, source.layers[0].document["name"].text
    inherited = {file for base in source.layers[:-1] for file in base.files}
    _Checker(Context(program, report, source.broken, inherited), document).check()
    program.warnings = in_order(report.warnings)
    return program


class _Checker:
    def __init__(self, context: Context, document: Node) -> None:
        self.context = context
        self.program = context.program
        self.document = document
        self.automatic = {
            name for name, node in document["conditions"].entries.items() if not node["while"].is_null
        }

    def check(self) -> None:
        context, program, document = self.context, self.program, self.document
        program.events = list(
            dict.fromkeys(program.events + [event.text for event in document["events"].items])
        )
        self.each("tables", self.declare_table)
        self.each("constants", self.declare_constant)
        self.each("tables", lambda node: declare_contents(context, program.tables[node.key], node))
        program.sheet = declare_fields(context, document["sheet"].named("sheet"))
        self.each("conditions", self.declare_condition)
        self.each("actions", self.declare_action)

        self.each("constants", self.read_constant)
        self.each("tables", lambda node: fill_table(context, program.tables[node.key], node))
        settle_fields(Scope(context, [SELF]), program.sheet, document["sheet"].named("sheet"))
        for section in ("tables", "conditions", "actions"):
            self.each(section, self.settle_inputs(section))
        self.check_fight(document["fight"])

        self.each("conditions", self.check_effects)
        self.check_actions()
        self.each("tables", self.check_rows)
        self.each("conditions", self.check_triggers)
        check_roster(context, document["roster"])
        check_cycles(context)
        ops = (op for routine in program.routines() for op in routine.ops)
        program.awaited = sorted({op.detail for op in ops if op.kind == "apply" and op.detail})

    def each(self, section: str, check: Callable[[Node], None]) -> None:
        for node in list(self.document[section].entries.values()):
            with self.context.report.attempt(node.where):
                check(node)

    def declare_table(self, node: Node) -> None:
        try:
            self.program.tables[node.key] = declare_table(self.context, node)
        except RulesError:
            self.context.broken.add(node.key)
            del self.document["tables"].entries[node.key]
            raise

    def declare_constant(self, node: Node) -> None:
        constant = Constant(**remarks(node), type=UNKNOWN, value=None)
        try:
            check_name(self.context, node.key_node)
        finally:
            self.program.constants[node.key] = constant
        value = node["value"] if node.is_mapping else node
        if any(key in node for key in TYPE_KEYS):
            constant.type = read_type(self.context, node)
        elif value.is_null:
            raise RulesError(f"The constant {node.key} has no value. Give it one.")
        else:
            constant.type = infer_type([value], dice=True)

    def read_constant(self, node: Node) -> None:
        constant = self.program.constants[node.key]
        if constant.type.innermost.kind == "combatant":
            raise RulesError("A constant can't hold a combatant. Hold its name as text.")
        value = node["value"] if node.is_mapping else node
        constant.value = read_value(self.context, constant.type, value.named(node.key))

    def declare_condition(self, node: Node) -> None:
        inputs = declare_fields(self.context, node["inputs"], INSTANCE_SLOT + 1)
        stacking = node["stacking"].text or "replace"
        self.program.conditions[node.key] = Condition(
            **remarks(node), inputs=inputs, stacking=stacking, is_quiet=bool(node["quiet"].plain())
        )

    def declare_action(self, node: Node) -> None:
        action = Routine(**remarks(node), internal=bool(node["internal"].plain()))
        self.program.actions[node.key] = action
        action.inputs = declare_fields(self.context, node["inputs"], 1)
        action.outputs = declare_fields(self.context, node["outputs"]).by_name
        if not node["by"].is_null:
            people = [field.name for field in action.inputs if field.type == COMBATANT]
            with self.context.report.attempt():
                doer = self.context.require("combatant input", node["by"], people)
                action.doer = action.inputs.by_name[doer].slot
        if node["outputs"].is_list:
            action.outputs = {
                name.text: Field(name.text, UNKNOWN, name.place) for name in node["outputs"].items
            }

    def subjects(self, section: str, name: str) -> list[Field]:
        if section == "tables":
            return [Field("row", Type("row", name), slot=ROW_SLOT)]
        return (
            [SELF, Field("instance", Type("instance", name), slot=INSTANCE_SLOT)]
            if section == "conditions"
            else []
        )

    def settle_inputs(self, section: str) -> Callable[[Node], None]:
        def settle(node: Node) -> None:
            inputs = getattr(self.program, section)[node.key].inputs
            scope = Scope(self.context, self.subjects(section, node.key)[:1], inputs)
            settle_fields(scope, inputs, node["inputs"])

        return settle

    def check_fight(self, node: Node) -> None:
        if node.is_null:
            return
        context = self.context
        fight = self.program.fight = FightRules(node.where, together=node["ties"].text == "together")
        fight.direction = -1 if node["first"].text == "highest" else 1
        for key in [key for key in ("start", "order", "turn", "after_round") if not node[key].is_null]:
            with context.report.attempt():
                action = self.program.actions[context.require("action", node[key], self.program.actions)]
                setattr(fight, key, action.name)
                actor = action.inputs.by_name.get("actor")
                if key == "turn" and not (actor and actor.type.kind in ("combatant", "unknown")):
                    raise node[key].error(
                        f"{action.name} must know whose turn it is. Give it the input 'actor: combatant'."
                    )
                for field in action.inputs:
                    if field.required and key != "start" and not (key == "turn" and field is actor):
                        raise node[key].error(
                            f"The fight has no '{field.name}' to give {action.name}. Give it a default."
                        )
        if not node["out"].is_null:
            with context.report.attempt(node["out"].place):
                fight.out = truth(Scope(context, [SELF]), node["out"])

    def check_actions(self) -> None:
        """An action goes after those whose outputs it reads, unless they declare their types."""
        nodes = self.document["actions"].entries
        needs = {
            name: {
                step["call"].text
                for step in walk_steps(node["steps"])
                if "as" in step and self.document["actions"][step["call"].text]["outputs"].is_list
            }
            for name, node in nodes.items()
        }
        places = {name: node["outputs"].where for name, node in nodes.items()}
        cure = (
            "An action that calls itself must declare its outputs as fields, as in 'outputs: {total: int}'."
        )
        for name in in_dependency_order(self.context, needs, places, cure):
            action = self.program.actions[name]
            scope = lower(
                self.context, action, nodes[name]["steps"], self.automatic, outputs=action.outputs.values()
            )
            for output in action.outputs.values():
                with self.context.report.attempt(output.place):
                    self.check_output(scope, output)

    def check_output(self, scope: Scope, output: Field) -> None:
        if output.name not in scope.slots and not scope.has_holes:
            problem = f"No step binds the output '{output.name}'."
            raise self.context.unknown(problem, output.name, scope.slots, output.place)
        found = scope.lookup(output.name, output.place)
        output.slot = found.detail
        if output.type == UNKNOWN:
            output.type = found.type
        elif not fits(self.program, found.type, output.type) or found.type.optional > output.type.optional:
            raise RulesError(f"The input '{output.name}' is {found.type}, so the output must be too.")

    def check_rows(self, node: Node) -> None:
        table = self.program.tables[node.key]
        fixed = [field.name for field in table.inputs if field.name not in table.outputs]
        for entry, row in zip(table.rows, node["rows"].items, strict=True):
            if row["steps"].items and table.columns is not None:
                entry.routine = Routine(**remarks(row), inputs=table.inputs, outputs=table.inputs.by_name)
                entry.routine.name = f"{table.name}[{row.key}]"
                lower(
                    self.context,
                    entry.routine,
                    row["steps"],
                    self.automatic,
                    self.subjects("tables", node.key),
                    fixed,
                )

    def check_effects(self, node: Node) -> None:
        context, condition = self.context, self.program.conditions[node.key]
        scope = Scope(context, self.subjects("conditions", node.key), condition.inputs)
        for entry in (*node["modifiers"].entries.values(), *node["overrides"].entries.values()):
            with context.report.attempt(entry.where):
                fields = self.program.sheet.by_name
                field = fields[context.require("field on the sheet", entry.key_node, fields)]
                if node["overrides"].entries.get(entry.key) is entry:
                    condition.overrides[field.name] = expression(scope, entry, field.type)
                elif field.type.kind in ("int", "number", "dice", "unknown"):
                    condition.modifiers[field.name] = expression(scope, entry, field.type.required)
                else:
                    raise RulesError(
                        f"A modifier is added, and {field.name} is {field.type}. Use 'overrides'."
                    )
        if node.key in self.automatic:
            if condition.inputs.by_name:
                raise RulesError(
                    "Nothing can give inputs to a condition with 'while'. Remove them.", node["inputs"].where
                )
            condition.active = truth(Scope(context, [SELF]), node["while"])

    def check_triggers(self, node: Node) -> None:
        context, condition = self.context, self.program.conditions[node.key]
        subjects = self.subjects("conditions", node.key)
        for event, steps in node["triggers"].entries.items():
            with context.report.attempt(steps.where):
                trigger = Routine(name=f"{node.key} on {event}", place=steps.where, inputs=condition.inputs)
                trigger.doer = SELF.slot
                lower(context, trigger, steps, self.automatic, subjects)
                condition.triggers[context.require("event", steps.key_node, self.program.events)] = trigger
