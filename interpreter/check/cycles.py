"""What depends on what: the order in which to work things out, and the circles that forbid one."""

from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter

from .. import limits
from ..errors import Place, past_limit
from ..model.functions import FUNCTIONS
from ..model.program import Expr, Program
from .context import Context

OUT = "the fight's 'out'"
BREAK_IT = "Give one of them a plain value."


def in_dependency_order(
    context: Context, needs: dict[str, set[str]], places: Mapping[str, Place | None], cure: str = BREAK_IT
) -> list[str]:
    """Each circle is reported, then cut, so that checking can go on."""
    while True:
        try:
            return list(TopologicalSorter({name: sorted(needs[name]) for name in needs}).static_order())
        except CycleError as error:
            circle = error.args[1][::-1]
        start = min(circle, key=lambda name: places.get(name) or Place("\uffff"))
        circle = circle[circle.index(start) : -1] + circle[: circle.index(start) + 1]
        context.report.error(
            f"This goes round in a circle: {' needs '.join(circle)}. {cure}", places.get(start)
        )
        needs[circle[0]].discard(circle[1])


def check_cycles(context: Context) -> None:
    """Among formulas, defaults, conditions and `out`. Also puts the sheet's defaults in order."""
    program = context.program
    sources: dict[str, list[Expr | None]] = {field.name: [field.derived] for field in program.sheet}
    places = {field.name: field.place for field in program.sheet}
    needs: dict[str, set[str]] = {name: set() for name in sources}
    for name, condition in program.conditions.items():
        sources[_condition(name)], places[_condition(name)] = [condition.active], condition.place
        for field, amount in (*condition.modifiers.items(), *condition.overrides.items()):
            sources[field].append(amount)
            needs[field].add(_condition(name))
    for table in program.tables.values():
        for column in table.columns or ():
            name = f"{table.name}.{column.name}"
            sources[name], places[name] = [column.derived], column.place
    sources[OUT] = [program.fight.out if program.fight else None]
    for name, exprs in sources.items():
        found = {need for expr in exprs if expr for need in _needs(program, expr)}
        needs[name] = needs.get(name, set()) | found
    order = in_dependency_order(context, needs, places)
    depths: dict[str, int] = {}
    worldly: set[str] = set()
    for name in order:
        if needs[name] & worldly or any(_looks_beyond_self(expr) for expr in sources.get(name, ()) if expr):
            worldly.add(name)
        depths[name] = 1 + max((depths[need] for need in needs[name]), default=0)
        if depths[name] == limits.NESTING + 2:
            with context.report.attempt(places.get(name)):
                raise past_limit("levels of nesting among formulas", limits.NESTING, "Shorten the chain.")
    if program.fight:
        program.fight.out_is_own_affair = OUT not in worldly
    fields = program.sheet.by_name
    program.sheet.order = [
        name for name in order if name in program.sheet.order and not fields[name].is_formula
    ]


def _looks_beyond_self(expr: Expr) -> bool:
    return any(
        part.form == "world"
        or (part.form == "call" and FUNCTIONS[part.detail[0]].reads_world)
        or (part.type.kind == "combatant" and (part.form, part.detail) != ("local", 1))
        for part in expr.walk()
    )


def _condition(name: str) -> str:
    return f"the condition {name}"


def _needs(program: Program, expr: Expr) -> Iterator[str]:
    for part in expr.walk():
        if part.form == "field":
            yield part.detail
        elif part.form == "instances":
            yield _condition(part.detail)
        elif part.form == "conditions":
            yield from map(_condition, program.conditions)
        elif part.form == "cell":
            yield f"{part.args[0].type.name}.{part.detail}"
        elif part.form == "call" and FUNCTIONS[part.detail[0]].reads_world:
            yield OUT
