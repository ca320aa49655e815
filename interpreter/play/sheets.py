"""One combatant's sheet, with where each value comes from."""

from typing import Any

from ..engine.world import Combatant
from ..language.expressions import Expr, Local, SheetField
from ..language.printing import told
from ..language.program import SELF_SLOT, Field
from ..language.types import COMBATANT
from ..language.values import Value
from ..spelling import spaced
from .resolver import Stage


def explained_sheet(stage: Stage, who: Combatant) -> list[dict[str, Any]]:
    with stage.move(0, {}):
        return [
            {"field": field.name, "value": told(who.readings[field.slot]), "from": _source(stage, who, field)}
            for field in stage.program.sheet
            if not field.is_quiet
        ]


def _source(stage: Stage, who: Combatant, field: Field) -> str:
    stored, now = who.values[field.slot], who.readings[field.slot]
    value, working = _worked(stage, who, field.derived) if field.derived else (field.default, "")
    if now != (value if field.is_formula else stored):
        return _worked(stage, who, SheetField(field.type, Local(COMBATANT, SELF_SLOT), field.name))[1]
    model = stage.program.roster.get(who.origin.like or who.origin.name)
    if model and field.name in model.values and model.values[field.name] == now:
        return f"as {spaced(model.name)}"
    if now == value:
        return (
            working if field.type.is_numeric and working else "by the rules" if field.derived else "default"
        )
    return "their own"


def _worked(stage: Stage, who: Combatant, expr: Expr) -> tuple[Value, str]:
    tracer = stage.tracer
    with stage.world.running(None):
        value = stage.rules.explaining_compiler.formula(expr, 1, explains=True).run(stage.world, who)
    text = tracer.working().tell(tracer.take()[id(expr)])[0]
    return value, "" if text == told(value) else text
