"""Plain data, read by its declared type: in rulesets, in encounters, and as typed at the table."""

import re
from collections.abc import Iterable

from ...documents.nodes import TRUTHS, Node
from ...errors import InputError, Place, RulesError, mistake
from ...language.program import Field, Table
from ...language.ranges import read_key
from ...language.scalars import read_dice, read_number, read_truth, read_whole, read_whole_cell
from ...language.types import BOOL, DICE, INT, NOTHING, NUMBER, TEXT, Type, list_of
from ...language.values import Reference, Row, Value, sized_text
from ...spelling import find, listing, nearest
from .context import Context
from .fit import are_alike, explain_table_mismatch

LOOKS_LIKE_DICE = re.compile(r"[0-9]*[dD]([0-9]+|%|F)\S*( ?[-+*−] ?\S+)*")
EXAMPLES = {"int": "such as 3 or -1", "number": "such as 2, 1.5 or 3/4", "bool": "or yes or no"}


def read_field(context: Context, field: Field, node: Node) -> Value:
    value = read_value(context, field.type, node.named(field.name))
    for number in value if type(value) is tuple else (value,):
        if number is not None and field.low is not None and number < field.low:
            raise node.error(f"{field.name} must be at least {field.low}, and this is {number}.")
        if number is not None and field.high is not None and number > field.high:
            raise node.error(f"{field.name} must be at most {field.high}, and this is {number}.")
    return value


def read_value(context: Context, wanted: Type, node: Node) -> Value:
    subject = node.key or "This"
    if wanted.kind == "unknown":
        raise RulesError
    if node.is_null and (wanted.optional or (wanted.kind != "list" and node.value != "null")):
        if wanted.optional:
            return None
        raise node.error(f"{subject} is empty, but it needs {wanted}. Fill it in.")
    if wanted.kind in ("list", "row"):
        try:
            if wanted.kind == "row":
                return _read_row(context, context.program.tables[wanted.name], unfolded(node))
            return tuple(read_value(context, wanted.item, item) for item in listed(node))
        except InputError as error:
            raise (RulesError.of(error.problems).locate(node.place) if node.place else error) from None
    if not node.is_scalar:
        raise node.error(f"{subject} takes {wanted}, and only one. If this is text, put it in double quotes.")
    try:
        value = _read_scalar(context, wanted, node)
    except RulesError as error:
        raise error.locate(node.place) from None
    if value is None:
        hint = f", {EXAMPLES[wanted.kind]}" if wanted.kind in EXAMPLES else ""
        raise node.error(f"{subject} takes {wanted.required}{hint}, and '{str(node)[:60]}' is not that.")
    return value


def _read_scalar(context: Context, wanted: Type, node: Node) -> Value:
    text = str(node.value)
    match wanted.kind:
        case "int":
            return read_whole_cell(text)
        case "number":
            return read_number(text)
        case "bool":
            return read_truth(text)
        case "dice":
            return read_dice(node)
        case "combatant":
            return Reference(text)
        case "table":
            alike = [name for name in context.program.tables if are_alike(context.program, name, wanted.name)]
            if (named := find(text, context.program.tables)) and named not in alike:
                why = explain_table_mismatch(context.program, named, wanted.name)
                raise node.error(f"{named} must be a table like {wanted.name}. {why}")
            return pick(
                context, text, alike, f"There is no table like {wanted.name} called '{text}'.", node.place
            )
        case "text" if wanted.words:
            return pick(context, text, wanted.words, f"{node.key or 'This'} can't be '{text}'.", node.place)
        case "text":
            return None if node.is_null else sized_text(text)
    return None


def pick(context: Context, name: str, known: Iterable[str], problem: str, place: Place | None) -> str:
    found = find(name, known)
    if found is None:
        raise context.unknown(problem, name, known, place)
    return found


def unfolded(node: Node) -> Node:
    """YAML's [list] or {mapping} inside a command line's value, or a spreadsheet's cell."""
    if node.quoted or node.text[:1] not in ("[", "{"):
        return node
    from ...documents.reader import parse_document

    return parse_document(node.text).named(node.key)


def listed(node: Node) -> list[Node]:
    """The items of a list, which may be typed as a,b."""
    node = unfolded(node)
    parts = [Node(part.strip(), node.place) for part in node.text.split(",") if part.strip()]
    return [item.named(node.key) for item in (parts if node.is_scalar else node.items)]


def _read_row(context: Context, table: Table, node: Node) -> Row:
    if not node.is_mapping:
        return find_row(context, table, node)
    if "like" not in node:
        raise node.error(f"Say which row of {table.name} this starts from: add 'like: KEY'.")
    base = find_row(context, table, node["like"])
    columns = table.columns.by_name if table.columns else {}
    changes = {}
    for key, cell in node.entries.items():
        if key == "name" and key not in columns:
            base = base._replace(own_name=read_value(context, TEXT, cell))
        elif key != "like":
            column = pick(context, key, columns, f"The table {table.name} has no column '{key}'.", cell.where)
            changes[column] = read_field(context, columns[column], cell)
    return base._replace(changes=tuple(sorted(changes.items())))


def with_part(context: Context, holder: str, value: Value, path: list[str], node: Node) -> Value:
    """The value with one cell changed. The path names rows of lists and columns of rows, as in `head.armor`."""
    name, *rest = path
    if isinstance(value, Row):
        table = context.program.tables[value.table]
        columns, cells = table.columns.by_name if table.columns else {}, table.rows[value.position].value
        column = pick(context, name, columns, f"The table {table.name} has no column '{name}'.", node.place)
        changes = dict(value.changes)
        old = changes.get(column, cells.get(column))
        new = (
            with_part(context, column, old, rest, node)
            if rest
            else read_field(context, columns[column], node)
        )
        changes[column] = new
        if column in cells and new == cells[column]:
            del changes[column]
        return value._replace(changes=tuple(sorted(changes.items())))
    if type(value) is not tuple or not rest or not all(isinstance(item, Row) for item in value):
        cure = "Set it whole, or name a row in it and then a column, as in body.head.armor=0."
        raise node.error(f"'{name}' is no cell of {holder}. {cure}")
    names = [row.name for row in value]
    at = names.index(pick(context, name, names, f"{holder} has no '{name}'.", node.place))
    return (*value[:at], with_part(context, name, value[at], rest, node), *value[at + 1 :])


def find_row(context: Context, table: Table, node: Node) -> Row:
    key, keys = str(node), table.keys
    if keys.words is not None:
        if not (found := find(key, keys.words)):
            problem = f"The table {table.name} has no row '{key}'."
            error = context.unknown(problem, key, keys.words, node.place)
            if error.problems and keys.words and table.columns and node.key != "like":
                own = f"{{like: {nearest(key, keys.words) or keys.labels[0]}, name: {key}}}"
                own = own if node.place else f'"{own}"'
                advice = f" For one of your own, start from a row and name it: {own}"
                error.problems[0] = error.problems[0]._replace(message=error.problems[0].message + advice)
            raise error
        return table.rows[keys.words[found]].row
    position = keys.labels.index(key) if key in keys.labels else None
    if position is None and (spans := read_key(key)):
        found_at = keys.find(spans[0].low)
        if found_at is not None and (
            spans[0].low == spans[-1].high or read_key(keys.labels[found_at]) == spans
        ):
            position = found_at
    if position is None:
        raise mistake(
            f"The table {table.name} has no row '{key}'. It has {listing(keys.labels)}.", node.place
        )
    return table.rows[position].row


def infer_type(nodes: list[Node], *, dice: bool = False) -> Type:
    """The narrowest type that they all fit."""
    given = [node for node in nodes if not node.is_null]
    optional = len(given) < len(nodes)
    if not nodes:
        return NOTHING
    if given and all(node.is_list for node in given):
        items = [item for node in given for item in node.items]
        return list_of(infer_type(items, dice=dice))._replace(optional=optional)
    bare = ["" if node.quoted else node.text for node in given]
    if not given:
        found = TEXT
    elif all(read_whole(text) is not None for text in bare):
        found = INT
    elif all(read_number(text) is not None for text in bare):
        found = NUMBER
    elif all(text in TRUTHS for text in bare):
        found = BOOL
    elif dice and all(LOOKS_LIKE_DICE.fullmatch(text) for text in bare):
        found = DICE
    else:
        found = TEXT
    return found._replace(optional=optional)
