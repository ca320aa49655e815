"""The least that a ruleset's own file must say for a grid to have the lines that are wanted."""

from ..documents.editor import are_same
from ..documents.nodes import Node
from ..language.ranges import label, merged, without
from ..loader.merge.rows import ACTIVE_KEYS
from ..spelling import find
from .grids import REMARKS, Grid, Line, spans_of

NULL = Node("null")


def touched(grid: Grid, wanted: list[Line]) -> tuple[list[Line], list[Line]]:
    """The wanted lines that are new or changed, and the saved lines that are changed or gone."""
    saved, by_id = grid.by_key, {line.id: line for line in wanted}

    def is_as_saved(line: Line | None) -> bool:
        old = saved.get(line.id) if line else None
        return bool(line and old and (line is old or (line.key == old.key and line.holds_the_same(old))))

    return (
        [line for line in wanted if not is_as_saved(line)],
        [line for line in grid.lines if not is_as_saved(by_id.get(line.id))],
    )


def own_entries(grid: Grid, wanted: list[Line], base: Grid | None, own: Node) -> Node:
    """`own` is the mapping of lines that the file has now, and `base` what the file is laid over."""
    new, old = touched(grid, wanted)
    after = Grid(grid.name, grid.form, grid.columns, wanted, grid.is_numbered)
    concerned = Grid(grid.name, grid.form, grid.columns, [*new, *old], grid.is_numbered)
    spent = {key for key in own.entries if key in concerned.by_key or (base and concerned.sharing(key))}
    again = {line.id for line in new} | {
        line.id for key in spent - grid.by_key.keys() for line in after.sharing(key)
    }
    entries: dict[str, Node] = {}
    for line in wanted:
        if line.id in again and (entry := _entry(after, line, base, own)) is not None:
            entries[line.key] = entry
        elif line.id in own and line.id not in again:
            entries[line.id] = own[line.id]
    entries |= {key: node for key, node in own.entries.items() if key not in spent and key not in grid.by_key}
    gone = [*spent, *(line.key for line in old)]
    return own.holding(entries | dict.fromkeys(_removed(after, base, gone, entries) if base else (), NULL))


def _removed(after: Grid, base: Grid, keys: list[str], entries: dict[str, Node]) -> list[str]:
    if not after.is_numbered:
        return [key for key in dict.fromkeys(keys) if key in base.by_key and key not in after.by_key]
    had = merged(span for line in base.lines for span in base.spans(line))
    lost = without(had, merged(span for key in (*after.by_key, *entries) for span in spans_of(key)))
    return [label([span]) for span in lost]


def _entry(after: Grid, line: Line, base: Grid | None, rows: Node) -> Node | None:
    """None if the base says it already. A new row is written as the first of the file's `rows` is."""
    own = rows.entries.get(line.id)
    unders = base.sharing(line.key) if base else []
    is_new = not unders or bool(
        without(after.spans(line), merged(span for one in unders for span in spans_of(one.key)))
    )
    names = list({**after.columns, **line.cells})
    cells = {
        name: line.cell(name)
        for name in names
        if any(not are_same(one.cell(name), line.cell(name)) for one in unders)
        or (is_new and not line.cell(name).is_null)
    }
    extras = {key: node for key, node in line.extras.items() if key != "basis" and not unders}
    for key in ACTIVE_KEYS:
        if any(not are_same(one.does(key), line.does(key)) for one in unders) or (
            is_new and line.does(key).value
        ):
            extras[key] = line.does(key)
    has_remarks = own is not None and any(key in own and key not in after.columns for key in REMARKS)
    if not (cells or extras or is_new or has_remarks):
        twins = [one for one in after.sharing(unders[0].key) if one.holds_the_same(unders[0])]
        if len(unders) == len(twins) == 1:
            return None
        cells = {name: line.cell(name) for name in names[:1]}  # so that it is a row of its own
    cells = {name: NULL if cell.is_null else cell for name, cell in cells.items()}
    if after.form == "across":
        cells = {name: line.cell(name) if not line.cell(name).is_null else NULL for name in after.columns}
    if own is None or own.is_null:
        names_cells = next((one.is_mapping for one in rows.entries.values()), False)
        return _written(after, cells, extras, own, names_cells)
    return _changed(after, cells, extras, own)


def _written(
    grid: Grid, cells: dict[str, Node], extras: dict[str, Node], own: Node | None, names_cells: bool = False
) -> Node:
    """As a bare value or a list, where that says it all."""
    fresh = {name: _fresh(one) for name, one in cells.items()}
    is_single = len(cells) == 1 and grid.form != "across"
    value = next(iter(fresh.values())) if is_single else Node(list(fresh.values()))
    is_named = grid.form == "columns" and (names_cells or (is_single and value.is_list))
    is_whole = len(cells) == len(grid.columns) and grid.form != "sheet"
    if is_whole and not (extras or is_named or value.is_mapping):
        node = value
    else:
        node = Node(({"value": value} if grid.form == "across" else fresh) | extras)
    return Node(node.value, quoted=node.quoted, key=own.key, key_place=own.key_place) if own else node


def _fresh(node: Node) -> Node:
    return Node(node.value, quoted=node.quoted)


def _changed(grid: Grid, cells: dict[str, Node], extras: dict[str, Node], own: Node) -> Node:
    """In the form in which it is written, where that can hold it."""
    if not own.is_mapping or (grid.form == "value" and "like" in own):
        names = list(grid.columns)[: max(len(own.items), len(cells))]
        if own.is_list and grid.form != "value" and not extras and cells.keys() <= set(names):
            return (
                own.holding([cells.get(name, NULL) for name in names])
                if len(cells) == len(names)
                else _written(grid, cells, extras, own)
            )
        return _written(grid, cells, extras, own)
    if grid.form == "across":
        remarks = {key: node for key, node in own.entries.items() if key in REMARKS}
        return (
            own.holding({"value": Node(list(cells.values())), **remarks})
            if remarks
            else _written(grid, cells, {}, own)
        )
    entries = {}
    for key, node in own.entries.items():
        if (name := find(key, grid.columns)) in cells:
            entries[key] = node if are_same(node, cells[name]) else _fresh(cells[name])
        elif name is None and (key not in ACTIVE_KEYS or key in extras):
            entries[key] = extras[key] if key in ACTIVE_KEYS else node
    given = {find(key, grid.columns) or key for key in entries}
    return own.holding(
        entries | {name: _fresh(node) for name, node in (cells | extras).items() if name not in given}
    )
