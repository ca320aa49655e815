"""What each formula, default and `while` test is worked out from.

That finds the circles among them, puts the defaults in order, and tells the world which of a combatant's
readings go stale when another changes.
"""

from collections.abc import Iterator

from ... import limits
from ...errors import Place, past_limit
from ...language.expressions import (
    BuiltInCall,
    Cell,
    ConditionNames,
    Expr,
    FightValue,
    FunctionCall,
    Identity,
    Instances,
    Local,
    SceneField,
    SheetField,
    walk,
)
from ...language.functions import FUNCTIONS
from ...language.program import CONDITION_NAMES, OUT, SELF_SLOT, STANDING, Program, ReadingGraph
from .context import Context
from .order import in_dependency_order

OUT_TEST = "the fight's 'out'"
NAMES = "the list of conditions"


def check_dependencies(context: Context) -> None:
    program = context.program
    sources, places, needs = _sources(program)
    functions = {_function(name) for name in program.functions}
    changeable = set()
    for name, exprs in sources.items():
        parts = list(walk(*filter(None, exprs)))
        needs[name] = needs.get(name, set()) | {need for part in parts for need in _needs(part)}
        if any(_looks_beyond_self(part, name in functions) for part in parts):
            changeable.add(name)
    order = in_dependency_order(context, needs, places)
    depths: dict[str, int] = {}
    for name in order:
        if needs.get(name, set()) & changeable:
            changeable.add(name)
        depths[name] = 1 + max((depths[need] for need in needs.get(name, ())), default=0)
        if depths[name] == limits.NESTING + 2 and name != NAMES:
            with context.report.attempt(places.get(name)):
                raise past_limit("levels of nesting among formulas", limits.NESTING, "Shorten the chain.")
    program.readings = _readings(program, needs, changeable)
    fields = {field.name: field for field in program.sheet} | {
        f"scene.{field.name}": field for field in program.scene
    }
    program.defaults = [
        name for name in order if name in fields and fields[name].derived and not fields[name].is_formula
    ]


def _sources(
    program: Program,
) -> tuple[dict[str, list[Expr | None]], dict[str, Place | None], dict[str, set[str]]]:
    """By the name that a message gives each thing: its expressions, its place, and the conditions that change it."""
    fields = {field.name: field for field in program.sheet} | {
        f"scene.{field.name}": field for field in program.scene
    }
    for table in program.tables.values():
        fields |= {f"{table.name}.{column.name}": column for column in table.columns or ()}
    sources: dict[str, list[Expr | None]] = {name: [field.derived] for name, field in fields.items()}
    places = {name: field.place for name, field in fields.items()}
    needs = {NAMES: set(map(_condition, program.conditions))}
    for name, condition in program.conditions.items():
        sources[_condition(name)], places[_condition(name)] = [condition.active], condition.place
        for field, amount in (*condition.modifiers.items(), *condition.overrides.items()):
            sources[field].append(amount)
            needs.setdefault(field, set()).add(_condition(name))
    for name, function in program.functions.items():
        sources[_function(name)], places[_function(name)] = [function.result], function.place
    sources[OUT_TEST] = [program.fight.out if program.fight else None]
    return sources, places, needs


def _readings(program: Program, needs: dict[str, set[str]], changeable: set[str]) -> ReadingGraph:
    """Functions and columns get numbers too, so that a change can be followed through them."""
    numbers = {field.name: field.slot for field in program.sheet} | {OUT_TEST: OUT, NAMES: CONDITION_NAMES}
    numbers |= {_condition(name): condition.slot for name, condition in program.conditions.items()}
    readers: dict[int, list[int]] = {}
    for name, needed in needs.items():
        for need in sorted(needed):
            reader = numbers.setdefault(name, len(numbers))
            readers.setdefault(numbers.setdefault(need, len(numbers)), []).append(reader)
    readers[STANDING] = [
        OUT,
        *(condition.slot for condition in program.conditions.values() if condition.active),
    ]
    functions = {name: numbers.setdefault(_function(name), len(numbers)) for name in program.functions}
    return ReadingGraph(readers, sorted(numbers[name] for name in changeable if name in numbers), functions)


def reads_fight(program: Program, part: Expr) -> bool:
    if isinstance(part, FunctionCall):
        return program.functions[part.name].reads_fight
    return isinstance(part, FightValue | SceneField) or (
        isinstance(part, BuiltInCall) and FUNCTIONS[part.name].reads_fight
    )


def _looks_beyond_self(part: Expr, is_in_function: bool) -> bool:
    """A function's own inputs are judged where it is called."""
    if isinstance(part, BuiltInCall) and FUNCTIONS[part.name].reads_fight:
        return part.name != "is_out"
    if isinstance(part, FightValue | SceneField) or (isinstance(part, Identity) and part.name == "side"):
        return True
    return part.type.kind == "combatant" and not (
        isinstance(part, Local) and (is_in_function or part.slot == SELF_SLOT)
    )


def _condition(name: str) -> str:
    return f"the condition {name}"


def _function(name: str) -> str:
    return f"the function {name}"


def _needs(part: Expr) -> Iterator[str]:
    match part:
        case SheetField():
            yield part.name
        case SceneField():
            yield f"scene.{part.name}"
        case Instances():
            yield _condition(part.name)
        case ConditionNames():
            yield NAMES
        case Cell():
            yield f"{part.row.type.name}.{part.name}"
        case FunctionCall():
            yield _function(part.name)
        case BuiltInCall() if FUNCTIONS[part.name].reads_fight:
            yield from (OUT_TEST, NAMES) if part.name == "can_act" else (OUT_TEST,)
