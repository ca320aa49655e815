"""Which expressions might raise an error.

A mistake is an error in every mode. So code that has no use for a value still works it out, if it might fail.
"""

from collections.abc import Iterator

from ...language import expressions as e
from ...language.expressions import Expr
from ...language.functions import FUNCTIONS
from ...language.program import Program

RISKY = (
    *(e.NotNull, e.Among, e.Item, e.Slice, e.Lookup, e.TableDice),
    *(e.Inline, e.MakeDice, e.ByKey, e.Modifiers, e.SceneField),
)
SAFE_FUNCTIONS = ("len", "any", "all", "abs", "count", "unique", "is_player", "clamp")


def fallible(program: Program, *exprs: Expr | None) -> list[Expr]:
    """The expressions, or pieces of a text, that might fail."""
    pieces = [
        piece for expr in exprs if expr for piece in (expr.pieces if isinstance(expr, e.Text) else [expr])
    ]
    return [piece for piece in pieces if _can_fail(program, piece)]


def _can_fail(program: Program, expr: Expr) -> bool:
    waiting, seen = [expr], set()
    for root in waiting:
        for part in e.walk(root):
            if _is_risky(part):
                return True
            for source in _sources(program, part):
                if source and id(source) not in seen:
                    seen.add(id(source))
                    waiting.append(source)
    return False


def _is_risky(part: Expr) -> bool:
    if isinstance(part, e.Arithmetic):
        return any(one.family == "dice" or one.sign not in "+-" for one in part.operators)
    if isinstance(part, e.BuiltInCall):
        return not (part.name in SAFE_FUNCTIONS or FUNCTIONS[part.name].reads_fight)
    if isinstance(part, e.Cell):
        return part.row.type.loose
    return isinstance(part, RISKY)


def _sources(program: Program, part: Expr) -> Iterator[Expr | None]:
    """The expressions elsewhere that reading it works out."""
    conditions = program.conditions.values()
    match part:
        case e.FunctionCall():
            yield program.functions[part.name].result
        case e.Cell():
            columns = program.tables[part.row.type.name].columns
            yield columns.by_name[part.name].derived if columns else None
        case e.SheetField():
            field = program.sheet.by_name[part.name]
            yield field.derived if field.is_formula else None
            for one in conditions:
                if part.name in one.modifiers or part.name in one.overrides:
                    yield from (one.active, one.modifiers.get(part.name), one.overrides.get(part.name))
        case e.Instances():
            yield program.conditions[part.name].active
        case e.ConditionNames():
            yield from (one.active for one in conditions)
        case e.BuiltInCall() if FUNCTIONS[part.name].reads_fight:
            yield program.fight.out if program.fight else None
            yield from (one.active for one in conditions if one.loses_turns)
