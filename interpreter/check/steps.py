"""What each kind of step means: it is checked here, and lowered to the operations that run it."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ..errors import RulesError
from ..model.program import Expr, Field, Fields, Table
from ..model.types import COMBATANT, DICE, INT, NUMBER, UNKNOWN, Type, list_of
from ..read.nodes import Node
from ..read.schema import SPLIT, is_split
from ..read.syntax import parse
from ..spelling import listing
from . import access
from .expressions import Typer, expression, items, literal, reject_old_school_range, template, truth
from .fit import are_alike

if TYPE_CHECKING:
    from .routines import Lowering


def _bindings(node: Node) -> list[Node]:
    for entry in node.entries.values():
        if is_split(entry):
            raise RulesError(SPLIT, entry.where)
    return list(node.entries.values())


def let(code: Lowering, step: Node) -> None:
    for entry in _bindings(step["let"]):
        with code.binding(entry.key_node):
            code.assign(entry.key_node, expression(code.scope, entry), entry)


def roll(code: Lowering, step: Node) -> None:
    for entry in _bindings(step["roll"]):
        with code.binding(entry.key_node):
            typer = Typer(code.scope, entry)
            if entry.is_scalar:
                reject_old_school_range(parse(entry), entry)
            rolled = typer.present(expression(code.scope, entry), 0)
            if rolled.type.kind != "table":
                whole = [expression(code.scope, step["first_of"], DICE)] if "first_of" in step else []
                code.add("roll", entry, typer.fit(rolled, DICE, 0, "roll"), *whole, name=entry.key)
                code.last.slot = code.bind(entry.key_node, Expr("literal", INT, detail=0))
                continue
            if code.program.tables[rolled.type.name].roll is None and not rolled.type.loose:
                raise entry.error(
                    f"The table {rolled.type.name} has no dice. Give it some, as in 'roll: 1d20'."
                )
            number = Expr("local", INT, detail=code.scope.new_slot())
            code.add("roll", entry, Expr("dice_of", DICE, (rolled,)), name=entry.key, slot=number.detail)
            code.assign(entry.key_node, access.lookup(typer, rolled, [number], 0), entry)


def choose(code: Lowering, step: Node) -> None:
    name, scope = step["choose"], code.scope
    with code.binding(name):
        options = items(scope, step["from"])
        option = options.type.item
        default = literal(None)
        if "default" in step:
            default = expression(scope, step["default"], option._replace(optional=True))
        question = template(scope, step["ask"]) if "ask" in step else literal("")
        code.add("choose", name, options, default, question, name=name.text)
        code.last.slot = code.bind(name, Expr("item", option, (options,)))


def set_(code: Lowering, step: Node) -> None:
    for entry in _bindings(step["set"]):
        with code.report.attempt(entry.where):
            target = expression(code.scope, entry.key_node)
            options = target.args[1:] if target.form == "pick" else (target,)
            if any(option.form != "field" for option in options):
                cure = "To change a name of your own, use 'let'." if target.form == "local" else "Name one."
                raise entry.key_node.error(
                    f"'set' changes a field on a sheet, such as 'target.field'. {cure}"
                )
            for option in options:
                _check_settable(code, option.detail, entry.key_node)
                value = expression(code.scope, entry, option.type)
            field = target.args[0] if target.form == "pick" else literal(target.detail)
            code.add("set", entry, options[0].args[0], field, value)


def _check_settable(code: Lowering, field: str, node: Node) -> None:
    if code.program.sheet.by_name[field].is_formula:
        raise node.error(f"{field} always follows its formula, so it can't be set. Set what it is made from.")
    for condition in code.program.conditions.values():
        if field in condition.modifiers or field in condition.overrides:
            raise node.error(
                f"{field} is modified by the condition {condition.name}, so a step can't also set it: the change "
                f"would be counted twice. Set a second field, and make {field} a formula over that."
            )


def _given(code: Lowering, step: Node, inputs: Fields, owner: str, *supplied: str) -> dict[str, Expr]:
    written = _bindings(step["with"]) + [
        Node(name.value, name.place, key=name.text, key_place=name.place) for name in step["pass"].items
    ]
    given, seen = {}, set(supplied)
    for entry in written:
        with code.report.attempt(entry.where):
            if entry.key not in inputs.by_name:
                raise code.context.unknown(
                    f"{owner} has no input '{entry.key}'.", entry.key, inputs.by_name, entry.where
                )
            if entry.key in given:
                raise RulesError(
                    f"'{entry.key}' is given twice. Keep it in 'with' or in 'pass'.", entry.where
                )
            seen.add(entry.key)
            given[entry.key] = expression(code.scope, entry, inputs.by_name[entry.key].type)
    missing = [f"'{field.name}'" for field in inputs if field.required and field.name not in seen]
    if missing and len(given) == len(written):
        code.report.error(f"{owner} needs {listing(missing)}. Add that under 'with' or 'pass'.", step.place)
    return given


def _optional(code: Lowering, step: Node, key: str, wanted: Type, absent: object = None) -> Expr:
    return expression(code.scope, step[key], wanted) if key in step else literal(absent)


def _condition(code: Lowering, node: Node) -> str:
    name = code.context.require("condition", node, code.program.conditions)
    if name in code.automatic:
        raise node.error(f"{name} comes and goes by its own 'while'. Change what that looks at instead.")
    return name


def _event(code: Lowering, node: Node) -> str:
    if node.text == "expired":
        raise node.error("'expired' is only a trigger, for a condition that runs out. Use another event.")
    return code.context.require("event", node, code.program.events)


def apply(code: Lowering, step: Node) -> None:
    name = _condition(code, step["apply"])
    given = _given(code, step, code.program.conditions[name].inputs, f"The condition {name}")
    bearer = expression(code.scope, step["to"], COMBATANT)
    rounds, times = _optional(code, step, "rounds", INT), _optional(code, step, "times", INT, 1)
    until = _event(code, step["until"]) if "until" in step else None
    whose = _optional(code, step, "of", COMBATANT)
    code.add("apply", step, bearer, rounds, times, whose, name=name, given=given, detail=until)


def remove(code: Lowering, step: Node) -> None:
    name = _condition(code, step["remove"])
    only = _optional(code, step, "only", Type("instance", name))
    code.add("remove", step, expression(code.scope, step["from"], COMBATANT), only, name=name)


def emit(code: Lowering, step: Node) -> None:
    event, bearer = _event(code, step["emit"]), expression(code.scope, step["to"], COMBATANT)
    agenda = Expr("local", UNKNOWN, detail=code.scope.new_slot())
    code.add("emit", step, bearer, name=event, slot=agenda.detail)
    code.add("dispatch", step, agenda, slot=agenda.detail)


def _name_outputs(code: Lowering, step: Node, owner: str, outputs: dict[str, Field]) -> None:
    if "as" in step:
        found = Type("outputs", owner, tuple(outputs), tuple(field.type for field in outputs.values()))
        code.last.slot = code.bind(step["as"], Expr("outputs", found))
        code.last.detail = tuple(outputs)


def call(code: Lowering, step: Node) -> None:
    with code.binding(step["as"]):
        action = code.program.actions[code.context.require("action", step["call"], code.program.actions)]
        code.add(
            "call",
            step,
            name=action.name,
            given=_given(code, step, action.inputs, f"The action {action.name}"),
        )
        _name_outputs(code, step, action.name, action.outputs)


def run(code: Lowering, step: Node) -> None:
    with code.binding(step["as"]):
        row = Typer(code.scope, step["run"]).present(expression(code.scope, step["run"]), 0)
        if row.type.kind != "row":
            raise step["run"].error(
                f"'run' takes a row of a table with columns or steps, but this is {row.type}."
            )
        table = code.program.tables[row.type.name]
        code.add(
            "run",
            step,
            row,
            given=_given(code, step, _needed(code, table, row.type), f"The table {table.name}"),
        )
        _name_outputs(code, step, table.name, {name: table.inputs.by_name[name] for name in table.outputs})


def _needed(code: Lowering, table: Table, row: Type) -> Fields:
    """Where any like table may turn up, an input is needed if one of them has no default for it."""
    kin = [
        other
        for other in code.program.tables.values()
        if row.loose and are_alike(code.program, other.name, table.name)
    ]
    strictest = {field.name: field for other in kin for field in other.inputs if field.required}
    return Fields(table.inputs.by_name | strictest)


def if_(code: Lowering, step: Node) -> None:
    fork = code.branch(step["if"])
    before = set(code.scope.bound)
    code.block(step["then"])
    after_then, code.scope.bound = code.scope.bound, before
    if step["else"].items:
        skip = code.add("jump", step)
        fork.jump = code.here
        code.block(step["else"])
        fork = skip
    fork.jump = code.here
    code.scope.bound &= after_then


def each(code: Lowering, step: Node) -> None:
    scope, name = code.scope, step["each"]
    source = Expr("literal", list_of(UNKNOWN))
    with code.report.attempt(step.place):
        source = items(scope, step["in"])
    held, position = (Expr("local", kind, detail=scope.new_slot()) for kind in (source.type, INT))
    code.add("let", step, source, slot=held.detail)
    code.add("let", step, literal(0), slot=position.detail)
    is_own = name.text not in scope.slots
    with code.loop(step, "each"):
        code.add("next", step, held, position, name=name.text)
        with code.binding(name):
            code.last.slot = code.bind(name, Expr("item", source.type.item, (source,)))
    if is_own:
        del scope.slots[name.text], scope.types[name.text]


def while_(code: Lowering, step: Node) -> None:
    with code.loop(step, "while"):
        code.branch(step["while"])


def require(code: Lowering, step: Node) -> None:
    test = truth(code.scope, step["require"])
    unmet = literal(f"This needs: {step['require']}")
    code.add("require", step, test, template(code.scope, step["otherwise"]) if "otherwise" in step else unmet)
    if test == literal(False):
        code.scope.bound |= code.scope.slots.keys()


def say(code: Lowering, step: Node) -> None:
    code.add("say", step["say"], template(code.scope, step["say"]))


def turn(code: Lowering, step: Node) -> None:
    name, given = "", {}
    if "action" in step:
        name = code.context.require("action", step["action"], code.program.actions)
    if name or "with" in step or "pass" in step:
        usual = code.program.fight.turn if code.program.fight else ""
        inputs = code.program.actions[name or usual].inputs if name or usual else Fields()
        actor = [field.name for field in inputs if (field.name, field.type.kind) == ("actor", "combatant")]
        given = _given(code, step, inputs, f"The action {name or usual}", *actor)
    who = expression(code.scope, step["turn"], COMBATANT)
    code.add("turn", step, who, _optional(code, step, "at", NUMBER, 0), name=name, given=given)


def broken(code: Lowering, step: Node) -> None:
    code.scope.has_holes = True


STEPS: dict[str, Callable[[Lowering, Node], None]] = {
    step.__name__.rstrip("_"): step
    for step in (
        let,
        roll,
        choose,
        set_,
        apply,
        remove,
        emit,
        call,
        run,
        if_,
        each,
        while_,
        require,
        say,
        turn,
        broken,
    )
}
