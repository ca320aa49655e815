"""What `set`, `change` and `draw` may change: a field of a sheet or of the scene, or a part of one."""

from ...documents.nodes import Node
from ...language.expressions import Cell, Expr, Identity, Item, Local, NotNull, Pick, SceneField, SheetField
from ...language.program import Field, Program
from .expressions import expression
from .scope import Scope


def target(scope: Scope, node: Node, verb: str) -> Expr:
    found = expression(scope, node)
    _check(scope, found, node, verb, is_whole=True)
    return found


def _check(scope: Scope, expr: Expr, node: Node, verb: str, *, is_whole: bool) -> None:
    program = scope.program
    match expr:
        case SheetField():
            check_can_be_set(program, expr.name, node)
        case SceneField():
            _check_stored(program.scene.by_name[expr.name], node)
        case Identity(name="side"):
            pass
        case Pick():
            for option in expr.options:
                _check(scope, option, node, verb, is_whole=is_whole)
        case Cell(row=holder) | Item(items=holder) | NotNull(value=holder):
            _check(scope, holder, node, verb, is_whole=False)
        case Local() if not is_whole:
            raise node.error(
                f"'{expr.name}' is only a copy, so changing it would change no sheet. "
                f"Go through the sheet that holds it: {_way_through(scope, expr, node)}."
            )
        case _ if verb == "draw":
            cure = "Keep the deck in a list field, usually of the 'scene', and name that, as in 'scene.deck'."
            raise node.error(f"'draw' takes an item out of a field. {cure}")
        case _:
            cure = "To change a name of your own, use 'let'." if isinstance(expr, Local) else "Name one."
            raise node.error(f"'{verb}' changes a field on a sheet, such as 'target.field'. {cure}")


def _way_through(scope: Scope, copy: Local, node: Node) -> str:
    people = [name for name in scope.slots if scope.types[name].kind == "combatant"]
    who = people[0] if len(people) == 1 else "WHO"
    rest = node.text.strip().removeprefix(copy.name)
    stored = [field for field in scope.program.sheet if not field.is_formula]
    for field in stored:
        if (field.type.kind, field.type.innermost.name) == (copy.type.kind, copy.type.innermost.name):
            return f"{who}.{field.name}{rest}"
    lists = (
        field.name for field in stored if field.type.kind == "list" and field.type.item.name == copy.type.name
    )
    return f"{who}.{next(lists, 'FIELD')}[{copy.name}]{rest}"


def _check_stored(field: Field, node: Node) -> None:
    if field.is_formula:
        raise node.error(
            f"{field.name} always follows its formula, so it can't be set. Set what it is made from."
        )


def check_can_be_set(program: Program, field: str, node: Node) -> None:
    _check_stored(program.sheet.by_name[field], node)
    _check_unmodified(program, field, node)


def _check_unmodified(program: Program, field: str, node: Node) -> None:
    for condition in program.conditions.values():
        if field in condition.modifiers or field in condition.overrides:
            raise node.error(
                f"{field} is modified by the condition {condition.name}, so a step can't also set it: the change "
                f"would be counted twice. Set a second field, and make {field} a formula over that."
            )
