"""Checking `a.b`, `a[b]` and `a[b:c]`."""

from collections.abc import Iterable, Sequence

from ...language.expressions import (
    Cell,
    ConditionNames,
    Expr,
    Identity,
    InstanceInput,
    Instances,
    Item,
    Literal,
    Output,
    Pick,
    RowName,
    SceneField,
    SheetField,
    Slice,
    label,
)
from ...language.program import Fields
from ...language.types import INT, NOTHING, TEXT, Type, list_of, one_of
from .fit import key_type
from .scope import known
from .typer import Typer, literal


def member(typer: Typer, owner: Expr, name: str, offset: int) -> Expr:
    return known(_member(typer, owner, name, offset))


def _member(typer: Typer, owner: Expr, name: str, offset: int) -> Expr:
    program, whose = typer.program, owner.type.name

    def require(names: Iterable[str], problem: str, *others: str) -> None:
        if name not in names:
            raise typer.context.unknown(problem, name, [*names, *others], typer.place(offset))

    if isinstance(owner, ConditionNames):
        require(program.conditions, f"There is no condition called '{name}'.")
        return Instances(list_of(Type("instance", name)), owner.who, name)
    match owner.type.kind:
        case "combatant" if name == "conditions":
            return ConditionNames(list_of(one_of(*program.conditions)), owner)
        case "combatant" if name in ("name", "side"):
            return Identity(TEXT, owner, "name" if name == "name" else "side")
        case "combatant":
            fields = program.sheet.by_name
            require(fields, f"A combatant has no '{name}' on its sheet.", "name", "side", "conditions")
            return SheetField(fields[name].type, owner, name)
        case "scene":
            require(program.scene.by_name, f"The scene has no field '{name}'.")
            return SceneField(program.scene.by_name[name].type, name)
        case "row":
            columns = (program.tables[whose].columns or Fields()).by_name
            if name == "key":
                return RowName(key_type(program, owner.type), owner, "key")
            if name == "name" and name not in columns:
                return RowName(TEXT, owner, "name")
            require(columns, f"The table {whose} has no column '{name}'.", "key")
            return Cell(columns[name].type, owner, name)
        case "instance":
            inputs = program.conditions[whose].inputs.by_name
            require(inputs, f"The condition {whose} has no input '{name}'.")
            return InstanceInput(inputs[name].type, owner, name, list(inputs).index(name))
        case "outputs":
            outputs = owner.type.words or ()
            require(outputs, f"{whose} has no output '{name}'.")
            return Output(owner.type.parts[outputs.index(name)], owner, name, outputs.index(name))
        case "nothing":
            return owner
    cure = {"list": f"Pick one item first, as in '[0].{name}'.", "table": f"For a row, write ['{name}']."}
    item = owner.type.item if owner.type.kind == "list" else owner.type
    if item.kind == "row" and name in (program.tables[item.name].keys.words or ()):
        cure["list"] = f"For that row, write ['{name}']."
    subject = f"'{label(owner)}'" if label(owner) else "This"
    raise typer.error(
        f"{subject} is {owner.type}, which has no '.{name}'. {cure.get(owner.type.kind, 'Remove it.')}",
        offset,
    )


def index(typer: Typer, owner: Expr, keys: Sequence[Expr], bracket: int, offset: int) -> Expr:
    if owner.type.kind == "table":
        return typer.lookup(owner, keys, offset)
    if len(keys) > 1:
        raise typer.error(f"Only a grid takes two keys, and this is {owner.type}. Give one.", offset)
    (key,) = keys
    if owner.type.kind in ("combatant", "row", "scene") or (
        isinstance(owner, ConditionNames) and key.type.kind == "text"
    ):
        return _pick(typer, owner, key, offset)
    if owner.type.kind == "list":
        return Item(owner.type.item, owner, _place_in_list(typer, owner.type.item, key, offset))
    if owner.type == NOTHING:
        return owner
    raise typer.error(f"Nothing can be looked up in {owner.type}. Remove the [brackets].", bracket)


def _place_in_list(typer: Typer, item: Type, key: Expr, offset: int) -> Expr:
    if item.kind != "row" or key.type.kind not in ("row", "text"):
        return typer.fit(key, INT, offset, "a place in a list")
    if key.type.kind == "row":
        return typer.fit(key, item.required, offset, "a place in a list")
    keys = typer.program.tables[item.name].keys
    if keys.words is not None:
        typer.check_key(item, keys, key, offset)
    return key


def _pick(typer: Typer, owner: Expr, key: Expr, offset: int) -> Expr:
    if key.type.kind != "text" or not key.type.words:
        cure = "Declare it with 'one_of', listing the fields that it may name."
        raise typer.error(
            f"What picks a field must be one of some known words, and this is {key.type}. {cure}", offset
        )
    options = tuple(member(typer, owner, word, offset) for word in key.type.words)
    found = NOTHING
    for option in options:
        found = typer.joined(found, option.type, "The fields that this can pick must be of one type", offset)
    return Pick(found, key, key.type.words, options)


def sliced(typer: Typer, owner: Expr, bounds: Sequence[Expr], offset: int) -> Expr:
    items = typer.items(owner, offset)
    checked = [typer.fit(bound, INT._replace(optional=True), offset, "a place in a list") for bound in bounds]
    step = checked[2] if checked[2:] else literal(None)
    if isinstance(step, Literal) and step.value == 0:
        raise typer.error("A slice can't go in steps of 0. Give it another step.", offset)
    return Slice(items.type, items, (*checked[:2], step))
