"""Reading combatants and the scene from outside the rules, for results and summaries."""

from typing import Any

from ..engine.world import Combatant, World
from ..language.expressions import Cell, Expr, Item, NotNull, Pick, SheetField
from ..language.printing import plain
from ..language.program import CONDITION_NAMES, Field, Program
from ..language.steps import Set
from ..language.values import Row, Value


def sheet_as_dict(who: Combatant) -> dict[str, Any]:
    values = {}
    for field in who.world.program.sheet:
        with who.world.running(field.place):
            values[field.name] = who.readings[field.slot]
    with who.world.running(who.world.program.place):
        conditions = list(who.readings[CONDITION_NAMES])
    return {"name": who.name, "side": who.side, **_as_dict(values), "conditions": conditions}


def scene_as_dict(world: World) -> dict[str, Any]:
    values = {}
    for field in world.program.scene:
        with world.running(field.place):
            values[field.name] = (
                world.rules.evaluate(field.derived, world)
                if field.is_formula and field.derived
                else world.scene[field.slot]
            )
    return _as_dict(values)


def _as_dict(values: dict[str, Value]) -> dict[str, Any]:
    """A row is its key. The cells in which it differs from its table go under `cells`."""
    cells = {name: changed for name, value in values.items() if (changed := _changed_cells(value))}
    return ({"cells": cells} if cells and "cells" not in values else {}) | {
        name: plain(value) for name, value in values.items()
    }


def _changed_cells(value: Value) -> Any:
    if isinstance(value, Row):
        return ({"name": value.own_name} if value.own_name else {}) | {
            name: plain(cell) for name, cell in value.changes
        }
    changed = [_changed_cells(item) for item in value] if type(value) is tuple else []
    return changed if any(changed) else {}


def shown_fields(program: Program) -> list[Field]:
    """Those that the ruleset marks with `show`, or else those that some step sets."""
    return [field for field in program.sheet if field.shown] or changing_fields(program)


def shown_scene(program: Program) -> list[Field]:
    """Those marked with `show`, or else all but the lists: a deck is long, and may be secret."""
    usual = [field for field in program.scene if not field.is_quiet and field.type.kind != "list"]
    return [field for field in program.scene if field.shown] or usual


def changing_fields(program: Program) -> list[Field]:
    return [field for field in fields_set(program) if not field.is_quiet]


def fields_set(program: Program) -> list[Field]:
    names = {name for step in program.steps() if isinstance(step, Set) for name in _fields_set(step.target)}
    return [field for field in program.sheet if field.name in names]


def _fields_set(target: Expr) -> list[str]:
    match target:
        case SheetField():
            return [target.name]
        case Pick():
            return [name for option in target.options for name in _fields_set(option)]
        case Cell(row=holder) | Item(items=holder) | NotNull(value=holder):
            return _fields_set(holder)
    return []
