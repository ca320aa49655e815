"""A table's rows in one form, and how new rows take over from old ones.

However it was written, a row becomes a mapping of `cells` and perhaps `steps`, `inflicts`, `about` and `basis`.
Its cells are named by column; by position in a grid; and `value` in a table of one value a row.
"""

from collections.abc import Callable
from itertools import takewhile
from pathlib import Path
from typing import TypeAlias

from ...documents.nodes import SPLIT, Node
from ...errors import Report, RulesError
from ...language.ranges import Span, common, label, merged, overlaps, ownership, read_key, touching, without
from ...spelling import counted, find, listing, offer
from .overlay import Overlay

ReadSpreadsheet: TypeAlias = Callable[[Node], tuple[Path, bytes]]
ROW_KEYS = ("steps", "inflicts", "about", "basis")
ACTIVE_KEYS = ("steps", "inflicts")  # what a row does when it is run
# The columns of a table with `take`, and of one with `on` that declares none.
MODIFIER_COLUMNS = Node.of(
    {"value": "text", **{name: {"type": "text", "optional": True} for name in ("when", "kind")}},
    key="columns",
)
TEXT_COLUMN = Node.of(
    {"text": {"type": "text", "default": Node("", quoted=True, key="default")}}, key="columns"
)


def merge_table(overlay: Overlay, path: str, old: Node | None, new: Node, read: ReadSpreadsheet) -> Node:
    settings = new.holding({k: v for k, v in new.entries.items() if k not in ("rows", "file", "replace")})
    changes_before = len(overlay.changes)
    table = settings
    if old:
        holder = {new.key: old}
        overlay.lay(holder, path, settings)
        table = holder[new.key]
    if (
        table["columns"].is_null
        and (table["take"].text or table["on"].text)
        and not (old and old["rows"].items)
    ):
        table = table.holding(
            table.entries | {"columns": MODIFIER_COLUMNS if table["take"].text else TEXT_COLUMN}
        )
    elif table["columns"].is_null and table["on"].text:
        raise table["on"].error(
            "This table's rows are plain values, so they can't be run. Write a new table."
        )
    written = list(new["rows"].entries.values())
    if new["file"].text:
        if written:
            raise new["file"].error("A table takes its rows from 'rows' or from 'file'. Remove one.")
        from .spreadsheets import rows_from

        written = rows_from(*read(new["file"]), table, overlay.report)
        absent = [name for name in table["columns"].entries if name not in written[0]]
        if old and absent and not table["take"].text and not new["replace"].plain():
            cure = "If that is not what you want, add the column, or 'replace: true'."
            message = f"{new['file']} has no {listing(absent, 'or')}, so the base's values stay. {cure}"
            overlay.report.warn(message, new["file"].place)
    rows = []
    for row in written:
        with overlay.report.attempt(row.where):
            rows.append(row if old and row.is_null else _normal(row, table, overlay.report))
    if len(rows) < len(written):
        raise RulesError
    if old is None or new["replace"].plain():
        overlay.record(f"{path}.rows" if old else path, old and old["rows"], Node(rows), new.where)
        rows = [row for row in rows if not row.is_null]
    else:
        rows = _Takeover(overlay, path, old, table, warns="file" not in new).apply(rows)
    table = table.holding(table.entries | {"rows": new["rows"].holding(rows)})
    if old and "basis" not in new and overlay.has_changed(changes_before):
        table.entries.pop("basis", None)
    return table


def cell_names(table: Node) -> list[str]:
    if table["across"].items:
        return [str(position) for position in range(len(table["across"].items))]
    return list(table["columns"].entries) if table["columns"].is_mapping else ["value"]


def _normal(row: Node, table: Node, report: Report) -> Node:
    names = cell_names(table)
    is_grid, has_columns = bool(table["across"].items), table["columns"].is_mapping
    remarks: dict[str, Node] = {}
    written = row
    if row.is_mapping and (has_columns or "like" not in row):
        # Inside {}, YAML cuts `inflicts: on fire, 1d6 damage` at its comma.
        row = written = _with_effects_rejoined(row) if "inflicts" in row and "inflicts" not in names else row
        remarks = {key: node for key, node in row.entries.items() if key in ROW_KEYS and key not in names}
        written = row.holding({key: node for key, node in row.entries.items() if key not in remarks})
        if is_grid and "value" in row:
            written = row["value"]
    elif not (is_grid or has_columns):
        written = row.holding({"value": row})
    if written.is_mapping:
        headings = dict(zip(map(str, table["across"].items), names, strict=False)) or {n: n for n in names}
        cells = {}
        for heading, cell in written.entries.items():
            if found := find(heading, headings):
                cells[headings[found]] = cell
            elif cell.is_split:
                report.error(SPLIT, cell.where)
            else:
                known = (
                    offer(heading, [*headings, *ROW_KEYS])
                    if is_grid or has_columns
                    else "Declare its 'columns'."
                )
                report.error(f"The table {table.key} has no column '{heading}'. {known}", cell.where)
    elif len(written.items) > len(names):
        columns = f"{len(names)} across" if is_grid else f"{counted(len(names), 'column')}: {listing(names)}"
        cure = "Remove one, or put text that has a comma in double quotes."
        raise row.error(f"This row has {len(written.items)} values, but the table has {columns}. {cure}")
    else:
        cells = dict(zip(names, written.items, strict=False))
    return row.holding({"cells": row.holding(cells), **remarks})


def _with_effects_rejoined(row: Node) -> Node:
    entries = list(row.entries.values())
    tail = list(takewhile(lambda entry: entry.is_split, entries[list(row.entries).index("inflicts") + 1 :]))
    effects = row["inflicts"].holding([*row["inflicts"].items, *(entry.key_node for entry in tail)])
    kept = {key: entry for key, entry in row.entries.items() if all(entry is not one for one in tail)}
    return row.holding(kept | {"inflicts": effects}) if tail else row


class _Takeover:
    def __init__(self, overlay: Overlay, path: str, old: Node, table: Node, *, warns: bool) -> None:
        self.overlay = overlay
        self.path = path
        self.warns = warns
        self.names = cell_names(table)
        self.may_overlap = not table["overlaps"].is_null
        self.clamps = table["outside"].text == "clamp"
        self.takes_first = table["take"].text == "first"
        self.old_rows = [self.inherited(row, old) for row in old["rows"].items]

    def inherited(self, row: Node, old: Node) -> Node:
        """A base's row without its removed columns. A grid keeps extra cells, for the checker to report."""
        cells = {
            name: cell for name, cell in row["cells"].entries.items() if name in self.names or "across" in old
        }
        basis = {"basis": old["basis"]} if "basis" in old else {}
        return row.holding(basis | row.entries | {"cells": row["cells"].holding(cells)})

    def apply(self, rows: list[Node]) -> list[Node]:
        old_keys = [_spans(row) for row in self.old_rows]
        if old_keys and all(old_keys):
            return self.by_number(rows, old_keys)
        by_key = {row.key: row for row in self.old_rows}
        for row in rows:
            old = by_key.get(row.key)
            self.compare(row, [old] if old else [], covers_more=old is None)
            if row.is_null:
                by_key.pop(row.key, None)
            else:
                by_key[row.key] = _over(old, row, self.names)
        if self.takes_first:  # a new row with a `when` would never be reached below the row that always holds
            return sorted(by_key.values(), key=lambda row: row["cells"]["when"].is_null)
        return list(by_key.values())

    def by_number(self, rows: list[Node], old_keys: list[list[Span]]) -> list[Node]:
        written = [row for row in rows if not row.is_null]
        for both, first, second in () if self.may_overlap else overlaps(list(map(_spans, written))):
            earlier, later = written[first], written[second]
            line = f" (line {earlier.where.line})" if earlier.where else ""
            cure = "Change one, or give the table 'overlaps: first'."
            raise RulesError(
                f"The rows '{earlier.key}'{line} and '{later.key}' overlap at {both}. {cure}", later.where
            )
        spans, owners = ownership(old_keys)
        result = []
        for row in rows:
            key = _spans(row)
            shared = [(common(span, spans[at]), owners[at]) for span in key for at in touching(span, spans)]
            fresh = without(key, merged(span for span, _ in shared))
            olds = [self.old_rows[owner] for owner in dict.fromkeys(owner for _, owner in shared)]
            self.compare(row, olds, covers_more=bool(fresh) or not key)
            pieces = [(span, _over(self.old_rows[owner], row, self.names)) for span, owner in shared]
            for span in fresh:
                # With `outside: clamp`, numbers past an end were read from the row at that end.
                end = 0 if span.high < spans[0].low else -1 if span.low > spans[-1].high else None
                is_clamped = (
                    self.clamps
                    and end is not None
                    and not row.is_null
                    and owners[end] in dict(shared).values()
                )
                pieces.append(
                    (span, _over(self.old_rows[owners[end or 0]], row, self.names) if is_clamped else row)
                )
            if not row.is_null:
                result += _joined(pieces, row) if key else [row]
        taken = merged(span for row in rows for span in _spans(row))
        for row, key in zip(self.old_rows, old_keys, strict=True):
            if left := without(key, taken):
                result.append(row if left == key else row.named(label(left)))
        keys = [_spans(row) for row in result]
        if all(keys) and not overlaps(keys):  # where rows overlap, their order decides
            result.sort(key=_spans)
        return result

    def compare(self, row: Node, olds: list[Node], *, covers_more: bool) -> None:
        path = f"{self.path}.rows.{row.key}"
        if row.is_null and olds:
            self.overlay.record(path, Node(olds), None, row.where)
        elif not row.is_null and (covers_more or any(_differs(old, row) for old in olds)):
            self.overlay.record(path, Node(olds) if olds else None, Node([row]), row.where)
        elif self.warns and not any(key in row for key in ("about", "basis")):
            self.overlay.warn_of_no_effect(path, row)


def _spans(row: Node) -> list[Span]:
    try:
        return read_key(row.key) or []
    except RulesError as error:
        raise error.locate(row.where) from None


def _differs(old: Node, new: Node) -> bool:
    parts = [(old["cells"], new["cells"], name) for name in new["cells"].entries]
    parts += [(old, new, key) for key in ACTIVE_KEYS if key in new]
    return any(before[name].plain() != after[name].plain() for before, after, name in parts)


def _over(old: Node | None, new: Node, names: list[str]) -> Node:
    if old is None:
        return new
    changed = _differs(old, new)
    kept = {key: node for key, node in old.entries.items() if not (changed and key == "basis")}
    is_whole = all(name in new["cells"] for name in names)
    cells = new["cells"] if is_whole else new["cells"].holding(old["cells"].entries | new["cells"].entries)
    return Node(
        kept | new.entries | {"cells": cells},
        (new if changed else old).place,
        key=new.key,
        key_place=new.where,
    )


def _joined(pieces: list[tuple[Span, Node]], row: Node) -> list[Node]:
    """A new row stays whole unless it inherits different things from the rows that it covers."""
    groups: dict[str, tuple[list[Span], Node]] = {}
    for span, piece in pieces:
        likeness = repr((sorted(piece["cells"].plain().items()), [piece[key].plain() for key in ACTIVE_KEYS]))
        groups.setdefault(likeness, ([], piece))[0].append(span)
    return [
        piece.named(label(merged(spans)) if len(groups) > 1 else row.key) for spans, piece in groups.values()
    ]
