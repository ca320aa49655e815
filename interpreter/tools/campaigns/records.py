"""Combatants as the store keeps them: plain data by name, read back by whatever the rules now say."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from ...check.context import Context
from ...check.data import read_value
from ...errors import RulesError
from ...model.program import Affliction, Fields, Program, Sheet
from ...model.types import Type
from ...model.values import Instance, Reference, Row, Value
from ...read.nodes import Node
from ...run.plain import plain
from ...run.world import Combatant
from .store import Document

Namer = Callable[[Combatant], str]


def own_name(who: Combatant) -> str:
    return who.name


def stored(value: Value, kind: Type, name_of: Namer = own_name) -> Any:
    if type(value) is tuple:
        return [stored(item, kind.item if kind.kind == "list" else kind, name_of) for item in value]
    if isinstance(value, Row) and (value.changes or value.table != kind.name):
        cells = {column: stored(cell, kind._replace(name=""), name_of) for column, cell in value.changes}
        return {"table": value.table, "key": value.key, "cells": cells}
    return name_of(value) if isinstance(value, Combatant) else plain(value)


def restored(context: Context, data: Any, kind: Type, name: str) -> Value:
    if isinstance(data, list) and kind.kind == "list":
        return tuple(restored(context, item, kind.item, name) for item in data)
    if isinstance(data, dict) and kind.kind == "row" and data["table"] in context.program.tables:
        columns = context.program.tables[data["table"]].columns or Fields()
        row: Row = restored(context, data["key"], kind._replace(name=data["table"]), name)
        cells = restored_fields(context, data["cells"], columns)
        return row._replace(changes=tuple(sorted(cells.items())))
    return read_value(context, kind, Node.of(data, quoted=True, key=name))


def restored_fields(context: Context, data: Document, fields: Fields) -> dict[str, Value]:
    return {
        field.name: restored(context, data[field.name], field.type, field.name)
        for field in fields
        if field.name in data
        and not field.is_formula
        and (data[field.name] is not None or field.type.optional)
    }


def require_fields(given: Mapping[str, Value], fields: Fields, supplied: str = "") -> None:
    for field in fields:
        if field.required and field.name not in given and field.name != supplied:
            raise RulesError(f"It has no {field.name}, which has no default.")


def misfit(what: str, error: RulesError) -> RulesError:
    cure = "Nothing is lost: put that back in the rules, or give it a default there, and carry on."
    return RulesError(
        f"The rules have changed, and {what} no longer fits them. {error.problems[0].message} {cure}"
    )


def record_of(who: Combatant, before: Document | None, name_of: Namer = own_name) -> Document:
    """What the rules have lost since `before` is carried along, in case they get it back."""
    program, before = who.world.machine.program, before or {"fields": {}, "conditions": []}
    fields = {
        field.name: stored(who.values[field.slot], field.type, name_of)
        for field in program.sheet
        if not field.is_formula
    }
    conditions = [entry for entry in before["conditions"] if not _is_known(program, entry)]
    conditions += [_condition_record(program, instance, name_of) for instance in who.conditions]
    conditions += [
        _condition_record(program, instance, name_of) | {"waits": True} for instance in who.waiting
    ]
    return before | {"like": who.origin.like, "fields": before["fields"] | fields, "conditions": conditions}


def _is_known(program: Program, entry: Document) -> bool:
    return entry["name"] in program.conditions and not program.conditions[entry["name"]].active


def _condition_record(program: Program, instance: Instance, name_of: Namer) -> Document:
    inputs = zip(program.conditions[instance.condition].inputs, instance.inputs, strict=True)
    return {
        "name": instance.condition,
        "inputs": {field.name: stored(value, field.type, name_of) for field, value in inputs},
        "rounds": instance.rounds,
        "until": instance.until,
        "times": instance.times,
        "of": instance.of and name_of(instance.of),
    }


def sheet_of(program: Program, name: str, record: Document) -> Sheet:
    context, model = Context(program), program.roster.get(record["like"])
    sheet = Sheet(name=name, like=record["like"], basis=model.basis if model else "")
    try:
        sheet.values = restored_fields(context, record["fields"], program.sheet)
        for field in program.sheet:
            if field.required and model:
                sheet.values.setdefault(field.name, model.values[field.name])
        require_fields(sheet.values, program.sheet)
        for entry in [entry for entry in record["conditions"] if _is_known(program, entry)]:
            inputs = program.conditions[entry["name"]].inputs
            given = restored_fields(context, entry["inputs"], inputs)
            require_fields(given, inputs)
            duration = entry["rounds"], entry["until"], entry["times"], entry["of"] and Reference(entry["of"])
            sheet.conditions.append(Affliction(entry["name"], given, *duration, entry.get("waits", False)))
    except RulesError as error:
        raise misfit(f"the sheet of {name}", error) from None
    return sheet


class Characters(Mapping[str, Sheet]):
    """Read as they are needed, so that one who no longer fits the rules holds up nobody else."""

    def __init__(self, program: Program, state: Document) -> None:
        self.program = program
        self.records: dict[str, Document] = state["characters"].get(program.game, {})

    def __getitem__(self, name: str) -> Sheet:
        sheet = sheet_of(self.program, name, self.records[name])
        sheet.character = name
        return sheet

    def __iter__(self) -> Iterator[str]:
        return iter(self.records)

    def __len__(self) -> int:
        return len(self.records)


def write_back(
    program: Program, state: Document, cast: tuple[Combatant, ...], earlier: Mapping[str, Document]
) -> list[str]:
    """Stores the characters among the cast, and returns what the referee should know.

    An outsider whom a character's sheet or condition names is kept too, as `absent`, under a name that no
    later fight can give to someone else.
    """
    records = state["characters"].setdefault(program.game, {})
    names = {who: who.name for who in cast if who.is_character}
    kept, notes = list(names), []

    def name_of(who: Combatant) -> str:
        if who not in names:
            free = (f"{who.name}_absent_{number}" for number in range(1, len(records) + len(names) + 2))
            names[who] = next(name for name in free if name not in records and name not in names.values())
            kept.append(who)
        return names[who]

    for who in kept:
        for instance in [held for held in who.conditions if held.of and not held.of.is_character]:
            who.conditions = tuple(held for held in who.conditions if held != instance)
            if who.is_character:
                notes.append(
                    f"{who.name} is free of {instance.condition}, which was waiting on {instance.of.name}."
                )
        before = earlier.get(who.name) or records.get(names[who])
        is_absent = records.get(names[who], {}).get("absent", not who.is_character)
        record = record_of(who, before and {key: before[key] for key in ("fields", "conditions")}, name_of)
        records[names[who]] = record | ({"absent": True} if is_absent else {})
    return notes
