"""Reading what someone wrote of a combatant: in a roster, an encounter, a file or a command."""

from ...documents.nodes import Node
from ...errors import RulesError, mistake
from ...language.program import Fields, Sheet, StartingCondition
from ...language.types import DICE
from ...language.values import Row, Value
from ...spelling import find, listing
from .context import Context, remarks
from .data import LOOKS_LIKE_DICE, listed, pick, read_field, read_value
from .order import in_dependency_order

NOT_FIELDS = ("like", "about", "basis")


def read_sheet(context: Context, node: Node, base: Sheet | None, ignored: tuple[str, ...] = ()) -> Sheet:
    """The base with the node's fields written over it. Tells every mistake at once."""
    sheet = Sheet(**remarks(node))
    if base:
        sheet.place = sheet.place or base.place
        sheet.values, sheet.conditions = dict(base.values), list(base.conditions)
        sheet.basis, sheet.like, sheet.character = sheet.basis or base.basis, base.like, base.character
    errors = []
    for key, given in node.entries.items():
        try:
            if key == "conditions":
                sheet.conditions = _read_conditions(context, given)
            elif key in context.program.sheet.by_name or key not in NOT_FIELDS + ignored:
                _write(context, sheet, key, given)
        except RulesError as error:
            errors.append(error)
    if errors:
        raise type(errors[0]).of(problem for error in errors for problem in error.problems)
    return sheet


def _write(context: Context, sheet: Sheet, key: str, given: Node) -> None:
    fields = context.program.sheet.by_name
    name, _, column = key.partition(".")
    field = fields[pick(context, name, fields, f"A sheet has no field '{name}'.", given.where)]
    if field.is_formula:
        raise mistake(f"{field.name} always follows its formula. Change what it is made from.", given.where)
    if not column:
        is_dice = field.type.is_numeric and LOOKS_LIKE_DICE.fullmatch(given.text)  # thrown for each copy
        sheet.values[field.name] = (
            read_value(context, DICE, given) if is_dice else read_field(context, field, given)
        )
        return
    row = sheet.values.get(field.name, field.default)
    if not isinstance(row, Row):
        raise mistake(f"{field.name} is not a row of a table, so it has no '{column}'.", given.where)
    changed = read_field(context, field, given.holding({"like": Node(str(row.key)), column: given}))
    sheet.values[field.name] = row._replace(
        changes=tuple(sorted(dict(row.changes + changed.changes).items())),
        own_name=changed.own_name or row.own_name,
    )


def _read_conditions(context: Context, node: Node) -> list[StartingCondition]:
    written = listed(node)
    entries = [
        entry
        for item in written
        for entry in (item.entries.values() or [Node({}, item.place, key=str(item))])
    ]
    return [read_condition(context, entry) for entry in entries]


def read_condition(context: Context, node: Node) -> StartingCondition:
    """From a mapping of inputs, whose key is the condition's name."""
    conditions = context.program.written("conditions")
    name = pick(context, node.key, conditions, f"There is no condition called '{node.key}'.", node.where)
    if conditions[name].active:
        raise mistake(
            f"{name} comes and goes by its own 'while'. Change what that looks at instead.", node.where
        )
    inputs = conditions[name].inputs
    given = {}
    for key, value in node.entries.items():
        found = pick(context, key, inputs.by_name, f"The condition {name} has no input '{key}'.", value.where)
        given[found] = read_field(context, inputs.by_name[found], value)
    check_complete(inputs, given, f"The condition {name}", node)
    rounds, until, times = conditions[name].lasts
    return StartingCondition(name, given, rounds, until, times)


def check_complete(fields: Fields, given: dict[str, Value], owner: str, node: Node) -> None:
    if missing := [field.name for field in fields if field.required and field.name not in given]:
        example = f"{missing[0]}: ..." if node.where else f"{missing[0]}=..."
        raise mistake(f"{owner} needs {listing(missing)}. Add {example}", node.where)


def check_roster(context: Context, roster: Node) -> None:
    bases = {
        name: find(node["like"].text, roster.entries) if "like" in node else None
        for name, node in roster.entries.items()
    }
    needs = {name: {base} if base else set() for name, base in bases.items()}
    places = {name: node.where for name, node in roster.entries.items()}
    sheets: dict[str, Sheet] = {}
    for name in in_dependency_order(context, needs, places, "Write one of them out in full."):
        node, base = roster[name], bases[name]
        with context.report.attempt(node.where):
            if "like" in node and base not in sheets:
                context.require("roster entry", node["like"], roster.entries)
                continue
            sheet = read_sheet(context, node, sheets[base] if base else None, ("name",))
            check_complete(context.program.sheet, sheet.values, name, node)
            sheet.like, sheets[name] = name, sheet
    context.program.roster = {name: sheets[name] for name in roster.entries if name in sheets}
