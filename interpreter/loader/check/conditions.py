"""What a condition can do with no steps of its own: `lasts`, `damage_each_round` and `loses_turns`."""

import re

from ...documents.nodes import Node
from ...errors import RulesError
from ...language.expressions import BuiltInCall, Compare, IsNew, Local, Logic, Not, Text
from ...language.program import INSTANCE_SLOT, LOSING_TURNS, SELF_SLOT, Condition, Program
from ...language.steps import Block, If, Origin, Remove, Say
from ...language.types import BOOL, COMBATANT, DICE, TEXT, Type
from ...spelling import loose, titled
from .blocks import Builder
from .context import Context
from .effects import DURATIONS, read_duration, rolled
from .expressions import expression
from .health import health_step
from .typer import literal

BEARER = Local(COMBATANT, SELF_SLOT, "self")


def add_condition(program: Program, condition: Condition) -> None:
    condition.slot = len(program.sheet.by_name) + len(program.conditions)
    program.conditions[condition.name] = condition


def add_lost_turns(program: Program) -> None:
    add_condition(program, Condition(name=LOSING_TURNS, is_implied=True, stacking="extend", loses_turns=True))


def read_lasts(context: Context, node: Node) -> None:
    condition, lasts = context.program.conditions[node.key], node["lasts"]
    if lasts.is_null:
        return
    if condition.active:
        raise RulesError("A condition with 'while' comes and goes by itself. Remove 'lasts'.", lasts.where)
    if loose(lasts.text) == "fight":
        condition.ends_with_fight = True
    else:
        condition.lasts = read_duration(
            context, lasts, " ".join(lasts.text.split()), f"{DURATIONS}, or 'fight'."
        )


def deal_damage(code: Builder, node: Node) -> None:
    """At `round_end`, before the condition's own steps."""
    written = node["damage_each_round"]
    origin, instance = Origin(written.place, code.owners), Local(Type("instance", node.key), INSTANCE_SLOT)
    with code.apart(written.place) as steps:
        if re.fullmatch(r"-\s*[0-9d]+", written.text):
            raise written.error(
                "Damage can't be less than 0. To heal, give it a step at the end of each round that heals."
            )
        damage = rolled(
            code, origin._replace(begins=written.place), "damage", expression(code.scope, written, DICE)
        )
        words = literal(f"{titled(node.key)}: "), BEARER, literal(" takes "), damage, literal(" damage")
        harm = Say(origin, Text(TEXT, words)), health_step(code.program, "harm", origin, BEARER, damage)
        code.add(If(origin._replace(is_shown=False), Compare(BOOL, ">", damage, literal(0)), Block(harm)))
    spared = Logic(BOOL, "or", (IsNew(BOOL, instance), BuiltInCall(BOOL, "is_out", 0, (BEARER,))))
    code.add(If(origin._replace(is_shown=False), Not(BOOL, spared), Block(tuple(steps))))


def end_with_fight(code: Builder, node: Node) -> None:
    """At `fight_end`, after the condition's own steps."""
    instance = Local(Type("instance", node.key), INSTANCE_SLOT)
    code.add(Remove(Origin(node["lasts"].place), node.key, BEARER, instance))
