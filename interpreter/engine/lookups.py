"""Tables as compiled code reads them."""

from collections.abc import Callable

from ..errors import Place, RulesError
from ..language.program import Program
from ..language.values import Row, Value
from ..paths import is_shipped
from .memo import MOST_KEPT
from .world import World


def look_up(program: Program, place: Place | None, name: str, key: Value, column: Value = None) -> Value:
    table = program.tables[name]
    try:
        entry = table.rows[table.keys.position(key, name)]
        if column is not None and table.across:
            return entry.value[table.across.position(column, name)]
    except RulesError as error:
        raise error.locate(table.changed_at if table.changed_at and is_shipped(place) else place) from None
    return entry.value if table.columns is None else entry.row


def cell_reader(program: Program) -> Callable[[World, Row, str], Value]:
    known: dict[int, dict[str, Value]] = {}  # by a row's id, which is far quicker than its hash
    alive: list[Row] = []

    def cell(world: World, row: Row, column: str) -> Value:
        try:
            return known[id(row)][column]
        except KeyError:
            pass
        table = program.tables[row.table]
        if id(row) not in known:
            if len(alive) >= MOST_KEPT:
                known.clear()
                alive.clear()
            alive.append(row)
            known[id(row)] = table.rows[row.position].value | dict(row.changes)
        cells = known[id(row)]
        if column not in cells:
            assert table.columns
            derived = table.columns.by_name[column].derived
            assert derived
            world.spend(1)
            cells[column] = world.rules.evaluate(derived, world, row)
        return cells[column]

    return cell
