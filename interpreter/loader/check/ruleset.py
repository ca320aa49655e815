"""The checker's order of work: declare everything, read the data, then check what computes."""

from collections.abc import Callable

from ...documents.nodes import Node
from ...errors import Report, RulesError
from ...language import syntax
from ...language.expressions import walk
from ...language.program import (
    BUILT_IN_EVENTS,
    INSTANCE_SLOT,
    LOST_TURN,
    Condition,
    Event,
    Field,
    FightRules,
    Function,
    NamedValue,
    Program,
    Routine,
)
from ...language.steps import Apply
from ...language.types import COMBATANT, TEXT, UNKNOWN
from ..merge.layers import Source
from ..merge.overlay import TYPE_KEYS
from .bodies import SELF, check_actions, check_effects, check_rows, check_triggers, subjects
from .conditions import add_condition, add_lost_turns, read_lasts
from .context import Context, remarks
from .data import infer_type, read_value
from .dependencies import check_dependencies, reads_fight
from .event_tables import condition_of, declare_event_table
from .expressions import expression, truth
from .fields import declare_fields, read_type, settle_fields
from .health import check_health
from .inline import read_holes
from .modifiers import check_modifiers
from .order import in_dependency_order
from .scope import Scope, check_name, check_spelling
from .sheets import check_roster
from .tables import declare_contents, declare_table, fill_table
from .tactics import game_tactics
from .typer import literal
from .warnings import warn_of_likely_mistakes


def check_ruleset(source: Source, report: Report) -> Program:
    document = source.document
    program = Program(**remarks(document), title=document["title"].text, credit=document["credit"].text)
    program.name, program.game = document["name"].text, source.layers[0].document["name"].text
    inherited = {file for base in source.layers[:-1] for file in base.files}
    _Checker(Context(program, report, source.broken, inherited, source.house_files), document).check()
    for change in source.changes:
        section, _, rest = change.path.partition(".")
        if section == "tables" and (table := program.tables.get(rest.partition(".")[0])) and change.old:
            table.changed_at = change.place
    warn_of_likely_mistakes(program, source, report)
    return program


class _Checker:
    def __init__(self, context: Context, document: Node) -> None:
        self.context = context
        self.program = context.program
        self.document = document

    def check(self) -> None:
        context, program, document = self.context, self.program, self.document
        self.each("tables", self.declare_table)
        self.each("constants", self.declare_constant)
        self.each("tables", lambda node: declare_contents(context, program.tables[node.key], node))
        program.sheet = declare_fields(context, document["sheet"].named("sheet"))
        program.scene = declare_fields(context, document["scene"].named("scene"))
        self.each("events", self.declare_event)
        self.each("conditions", self.declare_condition)
        self.each("conditions", lambda node: read_lasts(context, node))
        self.each("actions", self.declare_action)
        self.each("functions", self.declare_function)

        self.each("tables", self.declare_modifiers)
        self.each("constants", self.read_constant)
        self.check_functions()
        self.each("tables", lambda node: fill_table(context, program.tables[node.key], node))
        self.each("tables", self.read_holes)
        settle_fields(Scope(context, [SELF]), program.sheet, document["sheet"].named("sheet"))
        self.settle_scene(document["scene"].named("scene"))
        for section in ("tables", "events", "conditions", "actions"):
            self.each(section, self.settle_inputs(section))
        self.each("tables", self.declare_event_table)
        add_lost_turns(program)
        check_roster(context, document["roster"])
        with context.report.attempt(document["fight"].where):
            self.check_fight(document["fight"])

        self.each("conditions", lambda node: check_effects(context, node))
        if not document["health"].is_null:
            with context.report.attempt(document["health"].where):
                check_health(context, document["health"])
            if not program.health:  # or each effect would be reported too
                context.report.finish()
        check_actions(context, document["actions"])
        self.each("tables", lambda node: check_rows(context, node))
        self.each("conditions", lambda node: check_triggers(context, node))
        self.each("tables", self.check_event_table)
        if program.fight and document["fight"]["tactics"].entries and not context.report.errors:
            with context.report.attempt(document["fight"]["tactics"].where):
                program.fight.tactics = game_tactics(program, document["fight"]["tactics"])
        check_dependencies(context)
        waits = [step for step in program.steps() if isinstance(step, Apply) and step.until]
        program.awaited = sorted({str(step.until) for step in waits} - {LOST_TURN})
        program.awaits_others = any(step.of.type.kind != "null" for step in waits)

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

    def read_holes(self, node: Node) -> None:
        if (table := self.program.tables[node.key]).is_inline:
            read_holes(self.context, table, node)

    def declare_constant(self, node: Node) -> None:
        constant = NamedValue(**remarks(node), type=UNKNOWN, value=None)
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

    def declare_event(self, node: Node) -> None:
        if node.key in BUILT_IN_EVENTS and node.entries:
            del self.document["events"].entries[node.key]
            raise RulesError(f"{node.key} is built in, so it can't carry values. Add an event of your own.")
        inputs = declare_fields(self.context, node["inputs"], 1)
        self.program.events[node.key] = Event(inputs)
        outputs = (
            self.context.require(f"input of {node.key}", name, inputs.by_name)
            for name in node["outputs"].items
        )
        self.program.events[node.key] = Event(inputs, tuple(outputs))

    def declare_condition(self, node: Node) -> None:
        condition = Condition(
            **remarks(node),
            inputs=declare_fields(self.context, node["inputs"], INSTANCE_SLOT + 1),
            stacking=node["stacking"].text or "replace",
            is_quiet=bool(node["quiet"].plain()),
            active=None if node["while"].is_null else literal(True),  # until its test is checked
            does_damage=not node["damage_each_round"].is_null,
            loses_turns=bool(node["loses_turns"].plain()),
        )
        add_condition(self.program, condition)

    def declare_modifiers(self, node: Node) -> None:
        if take := self.program.tables[node.key].take:
            if node.key in self.program.functions:
                raise RulesError(
                    f"A table with 'take' is called as {node.key}(...), so rename that function."
                )
            inputs = declare_fields(self.context, node["inputs"], 1)
            self.program.functions[node.key] = Function(
                **remarks(node), is_implied=True, inputs=inputs, takes_plus=take == "sum"
            )

    def declare_event_table(self, node: Node) -> None:
        if not node["on"].is_null:
            declare_event_table(self.context, self.program.tables[node.key], node)
        elif not node["when"].is_null:
            raise RulesError(
                "'when' says when a table rolls itself. Give it an event with 'on'.", node["when"].where
            )

    def check_event_table(self, node: Node) -> None:
        if (table := self.program.tables[node.key]).on:
            check_triggers(self.context, condition_of(self.context, table, node))

    def declare_action(self, node: Node) -> None:
        action = Routine(**remarks(node), internal=bool(node["internal"].plain()))
        self.program.actions[node.key] = action
        action.inputs = declare_fields(self.context, node["inputs"], 1)
        action.outputs = declare_fields(self.context, node["outputs"]).by_name
        if node["outputs"].is_list:
            action.outputs = {
                name.text: Field(name.text, UNKNOWN, name.place) for name in node["outputs"].items
            }
        if not node["by"].is_null:
            people = [field.name for field in action.inputs if field.type == COMBATANT]
            action.giver = action.inputs.by_name[
                self.context.require("combatant input", node["by"], people)
            ].slot

    def declare_function(self, node: Node) -> None:
        inputs = declare_fields(self.context, node["inputs"], 1)
        self.program.functions[node.key] = Function(**remarks(node), inputs=inputs)
        check_spelling(node.key_node)

    def check_functions(self) -> None:
        """Each goes after those that it calls, since its type is that of its expression."""
        context, functions = self.context, self.program.functions
        nodes = {
            name: self.document["tables" if one.is_implied else "functions"][name]
            for name, one in functions.items()
        }
        needs = {name: _functions_called(_formulas(node)) & nodes.keys() for name, node in nodes.items()}
        places = {name: node.where for name, node in nodes.items()}
        cure = "A function can't call itself. An action can."
        for name in in_dependency_order(context, needs, places, cure):
            function, node, errors_before = (
                self.program.functions[name],
                nodes[name],
                len(context.report.errors),
            )
            with context.report.attempt(node.where):
                for spec in node["inputs"].entries.values():
                    for key in [key for key in ("from", "default_from") if key in spec]:
                        raise RulesError(
                            f"This input can't have '{key}'. Give it a 'default'.", spec[key].where
                        )
                if "is" not in node and not function.is_implied:
                    raise RulesError(f"The function {name} has no 'is'. Add the expression that it gives.")
                scope = Scope(context, function.inputs)
                settle_fields(scope, function.inputs, node["inputs"])
                if function.is_implied:
                    check_modifiers(scope, self.program.tables[name], function, node)
                    continue
                function.result = expression(scope, node["is"])
                function.reads_fight = any(reads_fight(self.program, part) for part in walk(function.result))
            if function.result is None and not errors_before and not context.report.errors:
                context.report.error(
                    f"The type of {name} can't be told here. Give it what it reads as an input.", node.where
                )

    def settle_scene(self, node: Node) -> None:
        scope = Scope(self.context)
        scope.scene_names.append("self")
        settle_fields(scope, self.program.scene, node)
        for field in self.program.scene:
            if field.default is not None and field.type.innermost.kind == "combatant" and field.default != ():
                self.context.report.error(
                    "The scene begins with nobody in it. Use 'optional: true', and set it.", field.place
                )

    def settle_inputs(self, section: str) -> Callable[[Node], None]:
        def settle(node: Node) -> None:
            inputs = getattr(self.program, section)[node.key].inputs
            scope = Scope(self.context, subjects(section, node.key)[:1], inputs)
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
        if not node["winner"].is_null:
            fight.winner = expression(Scope(context), node["winner"], TEXT._replace(optional=True))


def _formulas(node: Node) -> Node:
    """The expressions of a function, or of a table with `take`."""
    cells = [row["cells"][column] for row in node["rows"].items for column in ("value", "when")]
    return (
        node["is"]
        if "is" in node
        else Node([Node(cell.value, cell.place) for cell in cells if not cell.is_null])
    )


def _functions_called(node: Node) -> set[str]:
    if node.is_mapping:
        return set()
    if node.is_list:
        return {name for item in node.items if not item.quoted for name in _functions_called(item)}
    try:
        return {tree.word for tree in syntax.walk(syntax.parse(node)) if tree.form == "call"}
    except RulesError:
        return set()  # told when the expression itself is checked
