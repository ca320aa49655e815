"""One combatant's sheet, with where each value comes from."""

from typing import Any

from ..engine.world import Combatant
from ..language.expressions import Expr, Local, SheetField
from ..language.printing import for_people
from ..language.program import SELF_SLOT, Field
from ..language.types import COMBATANT
from ..language.values import Value
from ..spelling import spaced
from .resolver import Resolver


def explained_sheet(resolver: Resolver, who: Combatant) -> list[dict[str, Any]]:
    with resolver.move(0, {}):
        return [
            {
                "field": field.name,
                "value": for_people(who.readings[field.slot]),
                "from": _source(resolver, who, field),
            }
            for field in resolver.program.sheet
            if not field.is_quiet
        ]


def _source(resolver: Resolver, who: Combatant, field: Field) -> str:
    stored, now = who.values[field.slot], who.readings[field.slot]
    value, working = _worked(resolver, who, field.derived) if field.derived else (field.default, "")
    if now != (value if field.is_formula else stored):
        return _worked(resolver, who, SheetField(field.type, Local(COMBATANT, SELF_SLOT), field.name))[1]
    model = resolver.program.roster.get(who.origin.like or who.origin.name)
    if model and field.name in model.values and model.values[field.name] == now:
        return f"as {spaced(model.name)}"
    if now == value:
        return (
            working if field.type.is_numeric and working else "by the rules" if field.derived else "default"
        )
    return "their own"


def _worked(resolver: Resolver, who: Combatant, expr: Expr) -> tuple[Value, str]:
    tracer = resolver.tracer
    with resolver.world.running(None):
        value = resolver.rules.explaining_compiler.formula(expr, 1, explains=True).run(resolver.world, who)
    text = tracer.working().tell(tracer.take()[id(expr)])[0]
    return value, "" if text == for_people(value) else text
