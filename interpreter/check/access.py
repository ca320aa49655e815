"""Checking `a.b` and `a[b]`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..errors import RulesError
from ..model.program import Expr, Keys, Program
from ..model.types import INT, NOTHING, TEXT, Type, list_of, one_of
from ..read.syntax import Syntax
from ..spelling import offer
from .fit import are_alike
from .scope import known

if TYPE_CHECKING:
    from .expressions import Typer


def attribute(typer: Typer, tree: Syntax) -> Expr:
    return member(typer, typer.present(typer.check(tree.parts[0]), tree.offset), tree.detail, tree.offset)


def member(typer: Typer, owner: Expr, name: str, offset: int) -> Expr:
    program, kind = typer.program, owner.type.kind
    members: dict[str, tuple[str, Type]]
    if owner.form == "conditions":
        members = {name: ("instances", list_of(Type("instance", name))) for name in program.conditions}
        problem, owner = f"There is no condition called '{name}'.", owner.args[0]
    elif kind == "combatant":
        members = {field.name: ("field", field.type) for field in program.sheet}
        members |= {"name": ("identity", TEXT), "side": ("identity", TEXT)}
        members["conditions"] = "conditions", list_of(one_of(*program.conditions))
        problem = f"A combatant has no '{name}' on its sheet."
    elif kind == "row":
        members = {
            field.name: ("cell", field.type) for field in program.tables[owner.type.name].columns or ()
        }
        members["key"] = "key", _key_type(program, owner.type)
        problem = f"The table {owner.type.name} has no column '{name}'."
    elif kind == "instance":
        members = {field.name: ("input", field.type) for field in program.conditions[owner.type.name].inputs}
        problem = f"The condition {owner.type.name} has no input '{name}'."
    elif kind == "outputs":
        members = {
            name: ("output", part)
            for name, part in zip(owner.type.words or (), owner.type.parts, strict=True)
        }
        problem = f"{owner.type.name} has no output '{name}'."
    elif kind == "nothing":
        return owner
    else:
        cure = {"list": f"Pick one item first, as in '[0].{name}'.", "table": f"For a row, write ['{name}']."}
        subject = f"'{owner.label}'" if owner.label else "This"
        raise typer.error(
            f"{subject} is {owner.type}, which has no '.{name}'. {cure.get(kind, 'Remove it.')}", offset
        )
    if name not in members:
        raise typer.context.unknown(problem, name, members, typer.place(offset))
    form, found = members[name]
    return known(Expr(form, found, (owner,), name, name))


def _kin(program: Program, table: Type) -> list[str]:
    return (
        [name for name in program.tables if are_alike(program, name, table.name)]
        if table.loose
        else [table.name]
    )


def _key_type(program: Program, table: Type) -> Type:
    kinds = [program.tables[name].key_type for name in _kin(program, table)]
    return kinds[0] if len(kinds) == 1 or set(kinds) == {INT} else TEXT


def _value_type(program: Program, table: Type) -> Type:
    found = program.tables[table.name].type
    if program.tables[table.name].columns is not None:
        return found._replace(loose=table.loose)
    return found._replace(words=None) if table.loose and found.kind == "text" else found


def table_item(program: Program, table: Type) -> Type:
    has_rows = program.tables[table.name].columns is not None
    return _value_type(program, table) if has_rows else _key_type(program, table)


def index(typer: Typer, tree: Syntax) -> Expr:
    checked = zip(typer.check_all(tree.parts), tree.parts, strict=True)
    owner, *keys = (typer.present(part, written.offset) for part, written in checked)
    offset = tree.parts[1].offset
    if owner.type.kind == "table":
        return lookup(typer, owner, keys, offset)
    if len(keys) > 1:
        raise typer.error(f"Only a grid takes two keys, and this is {owner.type}. Give one.", offset)
    if owner.type.kind in ("combatant", "row") or (
        owner.form == "conditions" and keys[0].type.kind == "text"
    ):
        return _pick(typer, owner, keys[0], offset)
    if owner.type.kind == "list":
        position = typer.fit(keys[0], INT, offset, "a place in a list")
        return Expr("item", owner.type.item, (owner, position), label=owner.label)
    if owner.type == NOTHING:
        return owner
    raise typer.error(f"Nothing can be looked up in {owner.type}. Remove the [brackets].", tree.offset)


def _pick(typer: Typer, owner: Expr, key: Expr, offset: int) -> Expr:
    if key.type.kind != "text" or not key.type.words:
        cure = "Declare it with 'one_of', listing the fields that it may name."
        raise typer.error(
            f"What picks a field must be one of some known words, and this is {key.type}. {cure}", offset
        )
    options = [member(typer, owner, word, offset) for word in key.type.words]
    found = NOTHING
    for option in options:
        found = typer.joined(found, option.type, "The fields that this can pick must be of one type", offset)
    return Expr("pick", found, (key, *options), key.type.words, key.label)


def lookup(typer: Typer, owner: Expr, keys: list[Expr], offset: int) -> Expr:
    table = typer.program.tables[owner.type.name]
    edges = [table.keys, table.across] if table.across else [table.keys]
    if len(keys) != len(edges):
        usage = "[row, column]" if table.across else "[key]"
        raise typer.error(f"The table {table.name} is looked up as {table.name}{usage}.", offset)
    for edge, key in zip(edges, keys, strict=True):
        check_key(typer, owner.type, edge, key, offset)
        if key.form == "literal" and not owner.type.loose:
            try:
                edge.position(key.detail, table.name)
            except RulesError as error:
                raise typer.error(error.problems[0].message, offset) from None
    found = _value_type(typer.program, owner.type)
    return known(Expr("lookup", found, (owner, *keys), typer.place(offset), owner.label))


def check_key(typer: Typer, table: Type, edge: Keys, key: Expr, offset: int) -> None:
    if not edge.labels:
        raise RulesError
    typer.fit(key, INT if edge.words is None else TEXT, offset, f"a key of {table.name}")
    words = key.type.words
    if words and edge.words and not table.loose and not any(word in edge.words for word in words):
        raise typer.error(
            f"The table {table.name} has no row '{words[0]}'. {offer(words[0], edge.words)}", offset
        )
