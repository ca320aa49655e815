"""A table's `file`: a spreadsheet's rows, as if they had been written under `rows`."""

from pathlib import Path

from ...documents.nodes import Node
from ...errors import Report, RulesError
from ...language.ranges import read_key
from ...spelling import find, listing, offer
from ...tablefiles import read_tables
from ...tablefiles.decimals import read_numbers
from ...tablefiles.found import FoundTable
from ...tablefiles.keys import key_spans
from ...tablefiles.links import follow_links_by_name


def table_in(path: Path, data: bytes, table: Node, report: Report) -> FoundTable:
    tables = read_tables(path, data, report, sheet=table.key)
    found = next((one for one in tables if len(tables) == 1 or _is_called(one, table.key)), None)
    if found is None:
        held = listing(f"'{one.name}'" for one in tables)
        raise RulesError(
            f"This file has several tables ({held}). Call one of them '{table.key}'.", tables[0].place
        )
    names = _headed(found.headers, table)
    read_numbers(tables, lambda one, column: one is not found or _takes_numbers(table, names[column]))
    return found


def _takes_numbers(table: Node, column: str) -> bool:
    declared = table["columns"][column] if table["columns"].is_mapping else table["type"]
    if column == "inflicts":
        return False
    return declared.is_null or (declared.text or declared["type"].text) in ("int", "number")


def rows_from(path: Path, data: bytes, table: Node, report: Report) -> list[Node]:
    found = table_in(path, data, table, report)
    follow_links_by_name(found, is_inline=bool(table["inline"].plain()))
    names = _headed(found.headers, table)
    rows: dict[str, Node] = {}
    for row in found.rows:
        if row.key in rows and not row.spans:
            raise RulesError(
                f"'{row.key}' is written twice: here, and at {rows[row.key].place}. Remove or rename one.",
                row.place,
            )
        cells = {name: cell.named(name) for name, cell in zip(names, row.cells, strict=True)}
        rows[row.key if not row.spans else str(len(rows))] = Node(
            cells, row.place, key=row.key, key_place=row.place
        )
    return list(rows.values())


def _is_called(found: FoundTable, name: str) -> bool:
    return bool(find(found.name, [name]) or (found.link_id and find(found.link_id, [name])))


def cell_names_in(found: FoundTable, table: Node) -> list[str]:
    """Of its columns, in order. A grid's go by their positions."""
    names = _headed(found.headers, table)
    across = list(map(str, table["across"].items))
    return [str(across.index(name)) for name in names] if across else names


def _headed(headers: list[Node], table: Node) -> list[str]:
    known = list(map(str, table["across"].items)) or list(table["columns"].entries)
    effects = [header for header in headers if find(header.text, ["inflicts"]) and "inflicts" not in known]
    if effects and not table["across"].items:
        others = iter(
            _headed([one for one in headers if one is not effects[0]], table) if headers[1:] else ()
        )
        return ["inflicts" if header is effects[0] else next(others) for header in headers]
    if not known:
        if len(headers) > 1:
            raise headers[1].error(
                f"The table {table.key} has no 'columns' for these cells. Declare them, as 'table import' does."
            )
        return ["value"]
    if len(headers) == len(known) and (len(known) == 1 or not any(header.text for header in headers)):
        return known
    names: list[str] = []
    for header in headers:
        same_numbers = (
            name for name in known if key_spans(header.text) and read_key(name) == key_spans(header.text)
        )
        name = find(header.text, known) or next(same_numbers, None)
        if name is None or name in names:
            problem = "is there twice" if name else f"is no column of {table.key}"
            raise header.error(f"The header '{header}' {problem}. {offer(header.text, known)}")
        names.append(name)
    return names
