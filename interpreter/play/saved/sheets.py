"""Combatants as the store keeps them: plain data by name, read back by whatever the rules now say."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ...documents.nodes import Node
from ...engine.world import Combatant
from ...errors import RulesError
from ...language.printing import plain
from ...language.program import Fields, Program, Sheet, StartingCondition
from ...language.types import Type
from ...language.values import Instance, Reference, Row, Value
from ...loader.check.context import Context
from ...loader.check.data import pick, read_field, read_value
from .state import CharacterRecord, ConditionRecord, Document, SheetRecord

Namer = Callable[[Combatant], str]


def own_name(who: Combatant) -> str:
    return who.name


def stored(value: Value, kind: Type, name_of: Namer = own_name) -> Any:
    if type(value) is tuple:
        return [stored(item, kind.item if kind.kind == "list" else kind, name_of) for item in value]
    if isinstance(value, Row) and (value.changes or value.own_name or value.table != kind.name):
        cells = {column: stored(cell, kind._replace(name=""), name_of) for column, cell in value.changes}
        return {"table": value.table, "key": value.key, "cells": cells} | (
            {"name": value.own_name} if value.own_name else {}
        )
    return name_of(value) if isinstance(value, Combatant) else plain(value)


def restored(context: Context, data: Any, kind: Type, name: str) -> Value:
    if (kind.kind, type(data)) in (("int", int), ("bool", bool)) or (data is None and kind.optional):
        return data  # as most fields are, and every question in `play` reads them all
    if isinstance(data, list) and kind.kind == "list":
        return tuple(restored(context, item, kind.item, name) for item in data)
    if isinstance(data, dict) and kind.kind == "row" and data["table"] in context.program.tables:
        columns = context.program.tables[data["table"]].columns or Fields()
        row: Row = restored(context, data["key"], kind._replace(name=data["table"]), name)
        cells = restored_fields(context, data["cells"], columns)
        return row._replace(changes=tuple(sorted(cells.items())), own_name=data.get("name", ""))
    return read_value(context, kind, Node.of(data, quoted=True, key=name))


class Misfit(RulesError):
    """The rules have changed, so that something stored no longer fits them."""

    who = ""  # whose sheet it is, if it is a sheet
    field = ""  # what to give a new value, or else
    condition = ""  # what to remove


def restored_fields(context: Context, data: Document, fields: Fields) -> dict[str, Value]:
    values = {}
    for field in fields:
        if (
            field.name in data
            and not field.is_formula
            and (data[field.name] is not None or field.type.optional)
        ):
            try:
                values[field.name] = restored(context, data[field.name], field.type, field.name)
            except RulesError as error:
                raise _misfit_at(field.name, error.problems[0].message) from None
    return values


def require_fields(given: Mapping[str, Value], fields: Fields, supplied: str = "") -> None:
    for field in fields:
        if field.required and field.name not in given and field.name != supplied:
            raise _misfit_at(field.name, f"It has no {field.name}, which has no default.")


def _misfit_at(field: str, message: str) -> Misfit:
    error = Misfit(message)
    error.field = field
    return error


def misfit(what: str, cause: RulesError, who: str = "", condition: str = "") -> Misfit:
    message = f"The rules have changed, and {what} no longer fits them. {cause.problems[0].message}"
    error = _misfit_at(cause.field if isinstance(cause, Misfit) else "", f"{message} Nothing is lost.")
    error.who, error.condition = who, condition
    return error


def record_of(who: Combatant, before: SheetRecord | None, name_of: Namer = own_name) -> SheetRecord:
    """What the rules have lost since `before` is carried along, in case they get it back."""
    program, before = who.world.program, before or {"like": "", "fields": {}, "conditions": []}
    fields = {
        field.name: stored(who.values[field.slot], field.type, name_of)
        for field in program.sheet
        if not field.is_formula
    }
    conditions = [entry for entry in before["conditions"] if not _is_known(program, entry)]
    conditions += [_condition_record(program, one, name_of, waits=False) for one in who.conditions]
    conditions += [_condition_record(program, one, name_of, waits=True) for one in who.waiting]
    return {"like": who.origin.like, "fields": before["fields"] | fields, "conditions": conditions}


def _is_known(program: Program, entry: ConditionRecord) -> bool:
    return entry["name"] in program.conditions and not program.conditions[entry["name"]].active


def _condition_record(
    program: Program, instance: Instance, name_of: Namer, *, waits: bool
) -> ConditionRecord:
    inputs = zip(program.conditions[instance.condition].inputs, instance.inputs, strict=True)
    return {
        "name": instance.condition,
        "inputs": {field.name: stored(value, field.type, name_of) for field, value in inputs},
        "rounds": instance.rounds,
        "until": instance.until,
        "times": instance.times,
        "of": instance.of and name_of(instance.of),
        "waits": waits,
        "is_new": instance.is_new,
    }


def sheet_of(program: Program, name: str, record: SheetRecord) -> Sheet:
    context, model = Context(program), program.roster.get(record["like"])
    sheet = Sheet(name=name, like=record["like"], basis=model.basis if model else "")
    condition = ""
    try:
        sheet.values = restored_fields(context, record["fields"], program.sheet)
        for field in program.sheet:
            if field.required and model:
                sheet.values.setdefault(field.name, model.values[field.name])
        require_fields(sheet.values, program.sheet)
        for entry in [entry for entry in record["conditions"] if _is_known(program, entry)]:
            condition, inputs = entry["name"], program.conditions[entry["name"]].inputs
            given = restored_fields(context, entry["inputs"], inputs)
            require_fields(given, inputs)
            duration = entry["rounds"], entry["until"], entry["times"], entry["of"] and Reference(entry["of"])
            sheet.conditions.append(
                StartingCondition(entry["name"], given, *duration, entry["waits"], entry["is_new"])
            )
    except RulesError as error:
        raise misfit(f"the sheet of {name}", error, name, condition) from None
    return sheet


def mend(program: Program, record: SheetRecord, fields: Node, removed: Iterable[str]) -> None:
    """Edits a stored sheet directly, for when it no longer fits the rules and can't be loaded."""
    context = Context(program)
    for key, node in fields.entries.items():
        field = program.sheet.by_name[
            pick(context, key, program.sheet.by_name, f"A sheet has no field '{key}'.", None)
        ]
        if node.text == "default" and not field.required:
            record["fields"].pop(field.name, None)
        else:
            record["fields"][field.name] = stored(read_field(context, field, node), field.type)
    for name in removed:
        name = pick(
            context,
            name,
            [entry["name"] for entry in record["conditions"]],
            f"There is no '{name}' to remove.",
            None,
        )
        record["conditions"] = [entry for entry in record["conditions"] if entry["name"] != name]


def write_back(
    records: dict[str, CharacterRecord], cast: tuple[Combatant, ...], earlier: Mapping[str, SheetRecord]
) -> list[str]:
    """Stores the characters among the cast, and returns what the referee should know.

    An outsider whom a character's sheet or condition names is kept too, as `absent`, under a name that no
    later fight can give to someone else.
    """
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
            who.readings.clear()
            if who.is_character:
                notes.append(
                    f"{who.name} is free of {instance.condition}, which was waiting on {instance.of.name}."
                )
        before = earlier.get(who.name) or records.get(names[who])
        is_absent = records[names[who]]["absent"] if names[who] in records else not who.is_character
        records[names[who]] = {**record_of(who, before, name_of), "absent": is_absent}
    return notes
