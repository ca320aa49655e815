"""Declaring the fields of sheets, columns and inputs, and checking how their defaults are worked out."""

from collections.abc import Iterator

from ...documents.nodes import Node
from ...errors import RulesError
from ...language.program import Field, Fields
from ...language.syntax import Syntax, parse
from ...language.types import NUMBER, SIMPLE, UNKNOWN, Type, list_of, one_of
from ...spelling import listing
from ..merge.overlay import DEFAULT_KEYS, TYPE_KEYS
from .context import Context
from .data import read_field, read_value
from .expressions import expression, items
from .order import in_dependency_order
from .scope import Scope, check_name, check_spelling

RESERVED = {
    "sheet": ("name", "side", "conditions", "like"),
    "columns": ("key", "steps", "like"),
}
HOMES: dict[str, tuple[str, ...]] = {"from": ("inputs",)} | dict.fromkeys(
    ("formula", "show", "quiet"), ("sheet", "scene")
)


def read_type(context: Context, node: Node) -> Type:
    if node.is_scalar and node.text:
        return SIMPLE[node.text]
    kinds = [key for key in TYPE_KEYS if key in node and not node[key].is_null]
    if "from" in kinds and len(kinds) == 2:
        kinds.remove("from")
    if len(kinds) != 1:
        problem = f"has both {listing(kinds)}" if kinds else "has no type"
        raise node.error(
            f"{node.key or 'This'} {problem}. Give it exactly one of: {listing(TYPE_KEYS, 'or')}."
        )
    given = node[kinds[0]]
    match given.key:
        case "type":
            found = SIMPLE[given.text]
        case "one_of":
            found = one_of(*map(str, given.items))
        case "list_of":
            found = list_of(read_type(context, given))
        case "row_of" | "table_like":
            table = context.program.tables[context.require("table", given, context.program.tables)]
            if given.key == "row_of" and table.columns is None:
                raise given.error(f"The table {table.name} has no columns, so no rows to hold. Use 'one_of'.")
            found = (
                Type("row", table.name) if given.key == "row_of" else Type("table", table.name, loose=True)
            )
        case _:
            return UNKNOWN
    return found._replace(optional=bool(node["optional"].plain()))


def declare_fields(context: Context, node: Node, first_slot: int = 0) -> Fields:
    """Names and types only. The rest waits for `settle_fields`, when everything is declared."""
    fields = Fields()
    for slot, (name, spec) in enumerate(node.entries.items(), first_slot):
        field = fields.by_name[name] = Field(name, UNKNOWN, spec.where, slot, spec["about"].text.strip())
        field.is_formula, field.shown = not spec["formula"].is_null, bool(spec["show"].plain())
        field.is_quiet = bool(spec["quiet"].plain())
        with context.report.attempt(spec.where):
            if name in RESERVED.get(node.key, ()):
                raise RulesError(f"'{name}' has a meaning of its own here. Call the field something else.")
            if node.key in ("inputs", "outputs"):
                check_name(context, spec.key_node)
            else:
                check_spelling(spec.key_node)
            for key in [key for key, home in HOMES.items() if key in spec and node.key not in home]:
                raise RulesError(f"'{key}' works only under '{HOMES[key][0]}'. Remove it.", spec[key].where)
            field.type = read_type(context, spec)
    return fields


def settle_fields(scope: Scope, fields: Fields, node: Node) -> None:
    context = scope.context
    if node.key == "inputs":
        needs = {name: set(_names_in(spec)) & set(fields.by_name) for name, spec in node.entries.items()}
        order = in_dependency_order(context, needs, {field.name: field.place for field in fields})
    else:
        order = list(fields.by_name)
    for name in order:
        with context.report.attempt(node[name].where):
            _settle(scope, fields.by_name[name], node[name])
    fields.order = [name for name in order if fields.by_name[name].derived or fields.by_name[name].among]


def _names_in(spec: Node) -> Iterator[str]:
    def walk(tree: Syntax, hidden: frozenset[str]) -> Iterator[str]:
        if tree.form == "name" and tree.word not in hidden:
            yield tree.word
        for position, part in enumerate(tree.parts):
            yield from walk(part, hidden | {tree.word} if tree.form == "loop" and position else hidden)

    waiting = [spec["from"], spec["default_from"]]
    while waiting:
        node = waiting.pop()
        if node.is_list:
            waiting += [item for item in node.items if not item.quoted]
        elif node.text:
            try:
                yield from walk(parse(node), frozenset())
            except RulesError:
                continue  # told when the expression itself is checked


def _settle(scope: Scope, field: Field, spec: Node) -> None:
    context = scope.context
    ways = [key for key in DEFAULT_KEYS if not spec[key].is_null]
    if len(ways) > 1:
        raise spec.error(f"{field.name} has both {listing(ways)}. Keep one.")
    if not spec["from"].is_null:
        field.among = items(scope, spec["from"])
        if not spec["default_from"].is_null:
            cure = "Remove it, and put the usual one first in the list."
            scope.context.report.warn(
                f"Beside 'from', 'default_from' is not read. {cure}", spec["default_from"].where
            )
        field.type = field.among.type.item._replace(optional=bool(spec["optional"].plain()))
        scope.types[field.name] = field.type
    if field.type == UNKNOWN:
        return
    for key in [key for key in ("min", "max") if not spec[key].is_null]:
        if (field.type.item if field.type.kind == "list" else field.type).kind not in ("int", "number"):
            raise spec[key].error(f"'{key}' limits a number, and {field.name} is {field.type}. Remove it.")
        setattr(field, "low" if key == "min" else "high", read_value(context, NUMBER, spec[key]))
    if ways == ["default"]:
        field.default = read_field(context, field, spec["default"])
        field.default = spec["default"].text if field.among else field.default  # a key, as if it were typed
    elif ways:
        field.derived = expression(scope, spec[ways[0]].named(field.name), field.type)
    elif "default" in spec and not field.type.optional:
        raise spec["default"].error(f"{field.name} can be null only with 'optional: true'. Add that.")
    else:
        field.required = not (field.type.optional or field.among)
