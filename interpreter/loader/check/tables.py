"""Checking tables: their keys, their gaps and overlaps, and their cells."""

from itertools import pairwise
from math import inf

from ...documents.nodes import SPLIT, Node
from ...errors import Place, RulesError
from ...language.chances import reach
from ...language.program import SELF_SLOT, Field, Fields, Keys, Table, TableRow
from ...language.ranges import Span, common, label, overlaps, ownership, read_key, touching, without
from ...language.scalars import read_dice
from ...language.types import INT, TEXT, Type, one_of
from ...language.values import Row, Value
from ..merge.rows import MODIFIER_COLUMNS, cell_names
from .context import Context, remarks
from .data import infer_type, read_field, read_value
from .fields import declare_fields, read_type, settle_fields
from .scope import Scope, check_spelling


def declare_table(context: Context, node: Node) -> Table:
    """The keys, which other declarations may name."""
    table = Table(**remarks(node), is_inline=bool(node["inline"].plain()), take=node["take"].text)
    rows = node["rows"].items
    does_things = any("steps" in row or "inflicts" in row for row in rows) or node["inputs"].is_mapping
    if node["columns"].is_mapping or (does_things and not any(row["cells"].entries for row in rows)):
        table.columns, table.type = Fields(), Type("row", table.name)
    check_spelling(node.key_node)
    if table.take:
        _check_take(table, node)
    if not rows and table.take != "sum":
        raise RulesError(f"The table {table.name} has no rows. Give it 'rows', or a 'file'.", node.where)
    if not node["roll"].is_null:
        table.roll = read_dice(node["roll"])
    table.keys = _read_keys(context, node, [row.key_node for row in rows], table)
    if node["across"].items:
        table.across = _read_keys(context, node, node["across"].items, None)
        for key in [key for key in ("columns", "roll") if not node[key].is_null]:
            raise RulesError(f"A grid can't have '{key}'. Remove it, or 'across'.", node[key].where)
    keys: list[int | str] = list(table.keys.labels)
    table.key_type = one_of(*table.keys.labels) if table.keys.words else TEXT
    if table.keys.words is None:
        spans = [read_key(row.key) or [] for row in rows]
        if all(key[0].low == key[-1].high for key in spans):
            keys, table.key_type = [int(key[0].low) for key in spans], INT
    for position, row in enumerate(rows):
        entry = TableRow(**remarks(row), row=Row(table.name, position, keys[position]))
        entry.basis = entry.basis or table.basis
        table.rows.append(entry)
    return table


def _check_take(table: Table, node: Node) -> None:
    own_columns = ["columns"] * (node["columns"] is not MODIFIER_COLUMNS)
    for key in [
        key for key in (*own_columns, "roll", "across", "on", "type", "outputs") if not node[key].is_null
    ]:
        raise RulesError(f"A table with 'take' can't have '{key}'. Remove one of them.", node[key].where)
    for row in node["rows"].items:
        for key in [key for key in ("steps", "inflicts") if key in row]:
            raise RulesError(f"A row of a table with 'take' is only a value. Remove '{key}'.", row[key].where)
        if table.take == "sum" and read_key(row.key):
            raise row.key_node.error(
                f"A modifier goes by its name, and '{row.key}' is a number. Give it a name."
            )


def _read_keys(context: Context, node: Node, written: list[Node], rolled: Table | None) -> Keys:
    keys = Keys([str(key) for key in written], clamps=node["outside"].text == "clamp")
    spans = []
    for key in written:
        try:
            spans.append(read_key(str(key)))
        except RulesError as error:
            raise error.locate(key.place) from None
    ranges = [found for found in spans if found]
    if ranges and len(ranges) == len(spans):
        keys.spans, keys.owners = ownership(ranges)
        _check_coverage(context, node, written, ranges, keys, rolled)
        return keys
    if ranges or (rolled and rolled.roll is not None):
        mostly_numbers = len(ranges) * 2 >= len(spans) or not ranges
        odd = next(
            key for key, found in zip(written, spans, strict=True) if (found is None) == mostly_numbers
        )
        if mostly_numbers:
            raise odd.error(f"'{odd}' is not a number or a range. Write it like 7, 15-19, 25+ or 14 or less.")
        raise odd.error(f"'{odd}' is a number, but the other keys are words. Use all words or all numbers.")
    keys.words = {word: position for position, word in enumerate(keys.labels)}
    for position, key in enumerate(written):
        if keys.words[str(key)] != position:
            raise key.error(f"'{key}' is written twice in this table. Remove or rename one.")
    return keys


def _check_coverage(
    context: Context,
    node: Node,
    written: list[Node],
    ranges: list[list[Span]],
    keys: Keys,
    rolled: Table | None,
) -> None:
    def named(position: int, beside: Place | None) -> str:
        place = written[position].place or Place("")
        return f"'{written[position]}' ({f'line {place.line}' if beside and place.file == beside.file else place})"

    if node["overlaps"].is_null:
        for shared, first, second in overlaps(ranges):
            place = written[second].place
            message = f"The rows {named(first, place)} and {named(second, place)} overlap at {shared}."
            context.report.error(f"{message} Change one, or give the table 'overlaps: first'.", place)
    if not node["gaps"].is_null:
        return
    possible = reach(rolled.roll) if rolled and rolled.roll is not None else [Span(-inf, inf)]
    for (below, before), (above, after) in pairwise(zip(keys.spans, keys.owners, strict=True)):
        gap = Span(below.high + 1, above.low - 1)
        if gap.low <= gap.high and (missing := [common(gap, possible[at]) for at in touching(gap, possible)]):
            place = written[after].place
            between = f"between {named(before, place)} and {named(after, place)}"
            message = f"There is a gap: no row has {label(missing[:8])}, {between}."
            context.report.error(f"{message} Add one, or give the table 'gaps: allowed'.", place)
    beyond = without(possible, [Span(keys.spans[0].low, keys.spans[-1].high)])
    if rolled and rolled.roll is not None and beyond and not keys.clamps:
        message = f"{rolled.roll} can roll {label(beyond[:8])}, and no row has that."
        context.report.error(f"{message} Add one, or give the table 'outside: clamp'.", node["roll"].place)


def declare_contents(context: Context, table: Table, node: Node) -> None:
    table.inputs = declare_fields(context, node["inputs"], SELF_SLOT + 1)
    for output in node["outputs"].items:
        with context.report.attempt():
            table.outputs.append(context.require(f"input of {table.name}", output, table.inputs.by_name))
    if table.columns is not None:
        table.columns = declare_fields(context, node["columns"])
        if not node["type"].is_null:
            raise node["type"].error("'type' is for a table without columns. Remove it.")
    elif not node["type"].is_null:
        table.type = read_type(context, node["type"])
    else:
        table.type = infer_type(
            [cell for row in node["rows"].items for cell in row["cells"].entries.values()]
        )
    if table.type.kind == "text" and not (table.type.words or table.is_inline):
        rows = node["rows"].items
        words = one_of(
            *(cell.text for row in rows for cell in row["cells"].entries.values() if not cell.is_null)
        )
        table.type = table.type._replace(words=words.words)


def fill_table(context: Context, table: Table, node: Node) -> None:
    if table.columns is not None:
        own = Field("self", Type("row", table.name), slot=SELF_SLOT)
        settle_fields(Scope(context, [own], sees_fight=False), table.columns, node["columns"])
    for kind in [column.type for column in table.columns or ()] or [table.type]:
        if kind.innermost.kind == "combatant":
            raise RulesError("A table can't hold combatants. Hold their names as text.", node.where)
    for entry, row in zip(table.rows, node["rows"].items, strict=True):
        with context.report.attempt(row.where):
            if table.take:  # its cells are expressions, which are kept here only to be shown
                entry.value = {name: cell_as_written(row["cells"][name]) for name in cell_names(node)}
                continue
            if table.columns is not None:
                entry.value = _read_cells(context, table.columns, row)
                entry.defaulted = tuple(name for name in table.columns.by_name if row["cells"][name].is_null)
                continue
            for key in [key for key in ("steps", "inflicts") if key in row]:
                raise RulesError(
                    f"A row with '{key}' needs a table with 'columns'. Declare them.", row[key].where
                )
            entry.value = _read_values(context, table, node, row)


def _read_cells(context: Context, columns: Fields, row: Node) -> dict[str, Value]:
    cells = {}
    for column in columns:
        with context.report.attempt():
            cell = row["cells"][column.name]
            if not cell.is_null or (cell.value == "null" and column.type.optional):
                cells[column.name] = read_field(context, column, cell)
            elif column.required:
                cure = "Add it, or give the column a 'default'."
                written = row["cells"].key or row.key  # a house rule's row may have been split
                beyond = f", and the base has nothing to fill it in at {row.key}" * (written != row.key)
                raise RulesError(
                    f"The row '{written}' has nothing for '{column.name}'{beyond}. {cure}", row.where
                )
            elif not column.derived:
                cells[column.name] = column.default
    return cells


def _read_values(context: Context, table: Table, node: Node, row: Node) -> Value:
    names, cells = cell_names(node), row["cells"]
    if table.across and len(cells.entries) != len(names):
        raise row.error(
            f"This row has {len(cells.entries)} values, but the grid has {len(names)} across. Make them agree."
        )
    if any(cells[name].is_split for name in names):
        raise RulesError(SPLIT, row.where)
    values = tuple(
        read_value(context, table.type, cells[name].named(f"The row '{row.key}'")) for name in names
    )
    return values if table.across else values[0]


def cell_as_written(cell: Node) -> Value:
    return None if cell.is_null else cell.plain() if type(cell.plain()) is int else str(cell)
