"""`health`: what damage means in a game, and the steps that deal and heal it."""

from ...documents.nodes import Node
from ...errors import Place, RulesError
from ...language.expressions import (
    Arithmetic,
    BuiltInCall,
    Expr,
    ListOf,
    Local,
    NotNull,
    Operator,
    SheetField,
)
from ...language.program import NO_HEALTH, Field, Fields, Health, Program, Routine
from ...language.steps import Block, Call, Origin, Set, Step
from ...language.types import COMBATANT, INT, list_of
from .context import Context
from .targets import check_can_be_set

VERBS = ("harm", "heal")


def check_health(context: Context, node: Node) -> None:
    program = context.program
    if missing := [key for key in ("field", "most") if node[key].is_null]:
        raise RulesError(
            f"'health' needs '{missing[0]}', as in health: {{field: hp, most: max_hp}}.", node.where
        )
    for key in ("field", "most"):
        field = program.sheet.by_name[context.require("field on the sheet", node[key], program.sheet.by_name)]
        if field.type.kind not in ("int", "unknown"):
            raise node[key].error(
                f"Health is a whole number, and {field.name} is {field.type}. Name another field."
            )
    actions = {
        verb: context.require("action", node[verb], program.actions) for verb in VERBS if node[verb].text
    }
    for verb, name in actions.items():
        filled = _who_and_amount(program.actions[name])
        if None in filled or any(one.required and one not in filled for one in program.actions[name].inputs):
            cure = "Give it a combatant input and a whole number input, and a default for any other."
            raise node[verb].error(f"{name} must need only who and how much. {cure}")
    if "harm" not in actions:
        check_can_be_set(program, node["field"].text, node["field"])
    health = program.health = Health(node["field"].text, node["most"].text, actions, {})
    inputs = Fields({"who": Field("who", COMBATANT, slot=1), "amount": Field("amount", INT, slot=2)})
    for verb in VERBS if "heal" in actions or _is_stored(program, health.field) else VERBS[:1]:
        step = health_step(
            program, verb, Origin(node.where, (1,)), Local(COMBATANT, 1), Local(INT, 2, "amount")
        )
        health.routines[verb] = Routine(
            name=verb, place=node.where, inputs=inputs, body=Block((step,), 1), parameters=3
        )


def _who_and_amount(action: Routine) -> list[Field | None]:
    return [
        next((one for one in action.inputs if one.type.kind == kind), None) for kind in ("combatant", "int")
    ]


def _is_stored(program: Program, name: str) -> bool:
    is_modified = any(name in one.modifiers or name in one.overrides for one in program.conditions.values())
    return not (program.sheet.by_name[name].is_formula or is_modified)


def health_step(program: Program, verb: str, origin: Origin, who: Expr, amount: Expr) -> Step:
    """The game's own action, or else a change to the field. Healing stops at `most`."""
    health = program.health
    if not health:
        raise RulesError(NO_HEALTH, origin.place)
    if name := health.actions.get(verb):
        inputs = [one.name for one in _who_and_amount(program.actions[name]) if one]
        return Call(origin, name, dict(zip(inputs, (who, amount), strict=True)), None)
    now, most = (_number(program, who, field, origin.place) for field in (health.field, health.most))
    new: Expr = Arithmetic(INT, (now, amount), (Operator("int", "-" if verb == "harm" else "+"),))
    if verb == "heal":
        new = _extreme("min", new, _extreme("max", most, now))
    return Set(origin, SheetField(INT, who, health.field), new)


def _number(program: Program, who: Expr, name: str, place: Place | None) -> Expr:
    field = SheetField(program.sheet.by_name[name].type, who, name)
    return NotNull(INT, field, place) if field.type.optional else field


def _extreme(name: str, *numbers: Expr) -> Expr:
    return BuiltInCall(INT, name, 0, (ListOf(list_of(INT), numbers),))
