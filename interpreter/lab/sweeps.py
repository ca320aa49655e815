"""The values of a sweep, and the rules with a constant or a cell set to one of them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import prod
from typing import Any, TypeAlias

from ..documents.nodes import Node
from ..errors import InputError
from ..language.expressions import Literal, Modifiers
from ..language.printing import as_typed
from ..language.program import Field, Fields, Program, Table
from ..language.values import Value
from ..loaded_rules import LoadedRules
from ..loader.check.context import Context
from ..loader.check.data import find_row, pick, read_field, read_value
from ..spelling import find, offer

Vary: TypeAlias = Mapping[str, str | Iterable[Any]]  # for each name: "2..9", "a,b,c", or the values
Point: TypeAlias = tuple[str, ...]  # a value for each name that is varied

ALL = "all"
MOST_VALUES = 200
MOST_POINTS = 400


def read_vary(vary: Vary | None, rules: LoadedRules, action: str) -> dict[str, list[str]]:
    """`action` is the one whose inputs may be varied."""
    varied = {
        name: read_values(_every_value(rules, action, name) if written == ALL else written)
        for name, written in (vary or {}).items()
    }
    if len(varied) > 2:
        raise InputError(
            f"At most two things can be varied at once, and this has {len(varied)}. Leave one out."
        )
    if (size := prod(map(len, varied.values()))) > MOST_POINTS:
        raise InputError(
            f"A grid may have {MOST_POINTS} points, and this has {size:,}. Give it fewer values."
        )
    return varied


def _every_value(rules: LoadedRules, action: str, name: str) -> list[str]:
    program, (first, *rest) = rules.program, name.split(".")
    if not rest:
        fields = {one.name: Field(one.name, one.type) for one in program.constants.values()}
        fields |= program.actions[action].inputs.by_name if action else {}
    elif rest[1:] and (table := find(first, program.tables)):
        fields = (program.tables[table].columns or Fields()).by_name
    else:
        fields = (program.scene if find(first, ["scene"]) else program.sheet).by_name
    last = name.rpartition(".")[2]
    if last == "like":
        return list(program.roster)
    if not (found := find(last, fields)):
        raise InputError(f"There is no '{last}' here whose values can be listed. {offer(last, fields)}")
    if not (values := list(rules.usual_values(fields[found]))):
        raise InputError(
            f"{name} is {fields[found].type}, so 'all' has no end. Give a range, as in {name}=2..9."
        )
    return values


def read_values(written: str | Iterable[Any]) -> list[str]:
    if not isinstance(written, str):
        values = [as_typed(value) for value, _ in zip(written, range(MOST_VALUES + 1), strict=False)]
    elif found := re.fullmatch(r"([+-]?[0-9]{1,30})\.\.([+-]?[0-9]{1,30})", written.strip()):
        first, last = int(found[1]), int(found[2])
        step = 1 if first <= last else -1
        values = list(map(str, range(first, last + step, step)[: MOST_VALUES + 1]))
    else:
        values = [value.strip() for value in written.split(",")]
    if not 0 < len(values) <= MOST_VALUES or not all(values):
        raise InputError(f"A sweep takes 1 to {MOST_VALUES} values, as in name=2..9 or name=a,b,c.")
    return list(dict.fromkeys(values))


def points(varied: Mapping[str, Sequence[str]]) -> list[Point]:
    return list(product(*varied.values()))


def varied_rules(
    rules: LoadedRules, values: Mapping[str, str], inputs: Iterable[str]
) -> tuple[LoadedRules, dict[str, str]]:
    """With the values that are inputs. What `inputs` names wins over a constant or a table of the same name."""
    program, left, names = rules.program, {}, ["scene", *inputs]
    for name, text in values.items():
        first, _, rest = name.partition(".")
        if find(first, dict.fromkeys(names)):
            left[name] = text
        elif not rest and (constant := find(first, program.constants)):
            kind = program.constants[constant].type
            program = with_constant(
                program, constant, read_value(Context(program), kind, Node.of(text, key=name))
            )
        elif rest and (table := find(first, program.tables)) and program.tables[table].take:
            program = _with_modifier(program, table, rest.removesuffix(".value"), Node.of(text, key=name))
        elif rest and table:
            changed = _with_cell(Context(program), program.tables[table], rest, Node.of(text, key=name))
            program = replace(program, tables=program.tables | {table: changed})
        else:
            known = dict.fromkeys([*names[1:], *(program.tables if rest else program.constants)])
            kinds = "input, combatant or table" if rest else "input or constant"
            raise InputError(f"{rules.name} has no {kinds} called '{first}' to vary. {offer(first, known)}")
    if program is not rules.program:
        rules = LoadedRules(program, rules.path, rules.characters, sheet_files=rules.sheet_files)
    return rules, left


def with_constant(program: Program, name: str, value: Value) -> Program:
    return replace(
        program, constants=program.constants | {name: replace(program.constants[name], value=value)}
    )


def _with_modifier(program: Program, table: str, row: str, new: Node) -> Program:
    context, function = Context(program), program.functions[table]
    assert isinstance(function.result, Modifiers)
    rows, at = (
        list(function.result.rows),
        find_row(context, program.tables[table], Node(row, key="like")).position,
    )
    kind = rows[at].type._replace(words=None)
    rows[at] = rows[at]._replace(value=Literal(kind, read_value(context, kind, new)))
    changed = replace(function, result=function.result._replace(rows=tuple(rows)))
    return replace(program, functions=program.functions | {table: changed})


def _with_cell(context: Context, table: Table, path: str, new: Node) -> Table:
    key, _, column = path.rpartition(".") if table.columns or table.across else (path, "", "")
    if not key:
        raise InputError(
            f"'{new.key}' is no cell. Name the table, the row and the column, as in {new.key}.COLUMN."
        )
    entry = table.rows[position := find_row(context, table, Node(key, key="like")).position]
    if table.columns:
        columns = table.columns.by_name
        column = pick(context, column, columns, f"The table {table.name} has no column '{column}'.", None)
        value = entry.value | {column: read_field(context, columns[column], new)}
    elif table.across:
        labels = table.across.labels
        at = labels.index(
            pick(context, column, labels, f"The grid {table.name} has no column '{column}'.", None)
        )
        value = (*entry.value[:at], read_value(context, table.type, new), *entry.value[at + 1 :])
    else:
        value = read_value(context, table.type, new)
    return replace(
        table, rows=[*table.rows[:position], replace(entry, value=value), *table.rows[position + 1 :]]
    )
