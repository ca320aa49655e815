"""The functions that read a combatant: a field with its formula and modifiers, a condition, and whether it is out."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

from ...language.expressions import Expr
from ...language.program import INSTANCE_SLOT, OUT, SELF_SLOT, Condition, Field, Influence, Program
from ...language.values import Instance, Value
from ..budget import ITEMS_PER_STEP, cost
from ..world import Combatant, World
from .expressions import TAKE_RECORDERS, Library
from .source import SourceCode, a_tuple, local

SELF, INSTANCE = local(SELF_SLOT), local(INSTANCE_SLOT)


def field_reader(library: Library, field: Field, *, explains: bool) -> SourceCode:
    source = SourceCode("w", SELF)
    writer, conditions = (
        library.expression_writer(source, explains=explains),
        library.program.conditions.values(),
    )
    if explains:
        source.line(TAKE_RECORDERS)

    def amount(condition: Condition, expr: Expr, *, overrides: bool) -> str:
        if condition.inputs.by_name:
            source.line(f"{a_tuple(local(one.slot) for one in condition.inputs)} = {INSTANCE}.inputs")
        with source.paying(cost(expr)):
            return writer.recorded(Influence(condition.name, overrides), writer.code(expr))

    for condition in reversed(conditions):
        if expr := condition.overrides.get(field.name):
            with source.block(f"for {INSTANCE} in reversed({_instances(condition)})"):
                source.line(f"return {amount(condition, expr, overrides=True)}")
    if field.is_formula and field.derived:
        with _paying(library, source, field.slot, field.derived):
            source.line(f"total = {writer.code(field.derived)}")
    else:
        source.line(f"total = {SELF}.values[{field.slot}]")
    if field.type.optional:
        source.line("if total is None: return None")
    for condition in conditions:
        if expr := condition.modifiers.get(field.name):
            with source.block(f"for {INSTANCE} in {_instances(condition)}"):
                added = amount(condition, expr, overrides=False)
                is_dice = field.type.kind == "dice"
                source.line(
                    f"total = combine('+', total, {added})"
                    if is_dice
                    else f"total = {writer.whole(f'total + {added}')}"
                    if field.type.kind == "int"
                    else f"total = sized(total + {added})"
                )
    source.line("return total")
    return source


def _instances(condition: Condition) -> str:
    return ("" if condition.active else f"{SELF}.conditions and ") + f"{SELF}.readings[{condition.slot}]"


def _paying(library: Library, source: SourceCode, key: int, expr: Expr) -> AbstractContextManager[None]:
    """A short reading that is kept is worked out only after a step has changed something, and that step has paid."""
    is_free = cost(expr) == 1 and key not in library.program.readings.changeable
    return nullcontext() if is_free else source.paying(cost(expr))


def while_reader(library: Library, condition: Condition, test: Expr) -> SourceCode:
    source = SourceCode("w", SELF)
    present, source.place = source.value((Instance(condition.name),)), condition.place
    source.line(
        f"if tie := {SELF}.before_tie: return {present} if {source.value(condition.name)} in tie.automatic else ()"
    )
    with _paying(library, source, condition.slot, test):
        source.line(
            f"return {present} if {library.expression_writer(source, explains=False).test(test)} else ()"
        )
    return source


def out_reader(library: Library) -> SourceCode:
    source, fight = SourceCode("w", SELF), library.program.fight
    source.line(f"if {SELF}.before_tie: return {SELF}.before_tie.is_out")
    if fight and fight.out:
        source.place = fight.place
        with _paying(library, source, OUT, fight.out):
            source.line(
                f"if {library.expression_writer(source, explains=False).test(fight.out)}: return True"
            )
    source.line("return False")
    return source


class Plain:
    """A reader that needs no compiling."""

    def __init__(self, run: Callable[..., Value]) -> None:
        self.run = run


def stored_reader(field: Field) -> Plain:
    return Plain(lambda world, who: who.values[field.slot])


def applied_reader(name: str) -> Plain:
    def instances(world: World, who: Combatant) -> tuple[Instance, ...]:
        world.budget -= len(who.conditions) // ITEMS_PER_STEP
        return who.conditions and tuple([held for held in who.conditions if held.condition == name])

    return Plain(instances)


def names_reader(program: Program) -> Plain:
    listed = [
        (name, one.slot, bool(one.active)) for name, one in program.conditions.items() if not one.is_quiet
    ]

    def names(world: World, who: Combatant) -> tuple[str, ...]:
        world.scan(len(who.conditions) + len(listed))
        applied = {held.condition for held in who.conditions}
        return tuple(
            [
                name
                for name, slot, is_automatic in listed
                if (who.readings[slot] if is_automatic else name in applied)
            ]
        )

    return Plain(names)
