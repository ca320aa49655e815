"""Which types go together, and the types that a table gives."""

from ...language.program import Fields, Program, Table
from ...language.types import INT, NOTHING, TEXT, Kind, Type, list_of

WIDER: dict[tuple[Kind, Kind], Kind] = {("int", "number"): "number", ("int", "dice"): "dice"}


def are_alike(program: Program, one: str, other: str) -> bool:
    """Whether `one` will do in the place of `other`. It may do without the inputs, if nothing is expected back."""
    given, wanted = program.tables[one], program.tables[other]
    needs_nothing = not (given.inputs.by_name or wanted.outputs)
    takes_the_same = needs_nothing or _types(given.inputs) == _types(wanted.inputs)
    return one == other or (takes_the_same and _shape(given) == _shape(wanted))


def explain_table_mismatch(program: Program, one: str, other: str) -> str:
    """What keeps two tables from being alike, and the cure."""
    tables = program.tables[one], program.tables[other]
    for noun, groups in (
        ("column", [t.columns or Fields() for t in tables]),
        ("input", [t.inputs for t in tables]),
    ):
        ours, theirs = ({field.name: field.type for field in group} for group in groups)
        for name in ours | theirs:
            if name not in ours or name not in theirs:
                has, lacks = (one, other) if name in ours else (other, one)
                cure = f"Give it to {lacks} and every table like it, or remove it."
                return f"{has} has the {noun} '{name}', and {lacks} does not. {cure}"
            if ours[name] != theirs[name]:
                return f"The {noun} '{name}' is {ours[name]} in {one}, but {theirs[name]} in {other}. Make them agree."
    return "Their keys or their values are of different kinds. Make them agree."


def _types(fields: Fields) -> dict[str, Type]:
    return {field.name: field.type for field in fields}


def _shape(table: Table) -> tuple[object, ...]:
    holds = _types(table.columns) if table.columns else table.type._replace(words=None)
    return holds, table.keys.words is None, table.across and table.across.words is None


def kin(program: Program, table: Type) -> list[str]:
    """The tables that a value of this type may be, or be a row of."""
    return (
        [name for name in program.tables if are_alike(program, name, table.name)]
        if table.loose
        else [table.name]
    )


def key_type(program: Program, table: Type) -> Type:
    kinds = [program.tables[name].key_type for name in kin(program, table)]
    return kinds[0] if len(kinds) == 1 or set(kinds) == {INT} else TEXT


def value_type(program: Program, table: Type) -> Type:
    found = program.tables[table.name].type
    if program.tables[table.name].columns is not None:
        return found._replace(loose=table.loose)
    return found._replace(words=None) if table.loose and found.kind == "text" else found


def table_item(program: Program, table: Type) -> Type:
    has_rows = program.tables[table.name].columns is not None
    return value_type(program, table) if has_rows else key_type(program, table)


def join(program: Program, one: Type, other: Type) -> Type | None:
    """The narrowest type that holds both, if there is one."""
    if one is other:
        return one
    optional = one.optional or other.optional
    for first, second in ((one, other), (other, one)):
        if first == NOTHING or (first.kind == "null" and second != NOTHING):
            return second._replace(optional=optional)
        if wider := WIDER.get((first.kind, second.kind)):
            return Type(wider, optional=optional)
    if one.kind != other.kind:
        return None
    both = one._replace(optional=optional)
    if one.kind == "text":
        words = one.words and other.words and tuple(dict.fromkeys(one.words + other.words))
        return both._replace(words=words)
    if one.kind == "list":
        item = join(program, one.item, other.item)
        return item and list_of(item)._replace(optional=optional)
    if one.kind in ("row", "table"):
        loose = one.loose or other.loose or one.name != other.name
        for given, wanted in ((other.name, one.name), (one.name, other.name)):
            if are_alike(program, given, wanted):
                return both._replace(name=wanted, loose=loose)
        return None
    if one.kind == "outputs" and one.words == other.words:
        parts = [join(program, *pair) for pair in zip(one.parts, other.parts, strict=True)]
        return both._replace(parts=tuple(filter(None, parts))) if all(parts) else None
    return both if one.name == other.name else None


def is_wider(one: Type, other: Type) -> bool:
    """Whether `one` holds fractions or dice where `other` has only whole numbers."""
    if one.kind == other.kind == "list":
        return is_wider(one.item, other.item)
    return (other.kind, one.kind) in WIDER


def fits(program: Program, given: Type, wanted: Type) -> bool:
    """Words and nulls are left to the caller, which can have them checked at run time."""
    if given.kind == wanted.kind == "list":
        return fits(program, given.item, wanted.item) and wanted.item.optional >= given.item.optional
    if given.kind == wanted.kind == "row" and given.name != wanted.name and not (given.loose or wanted.loose):
        return False
    if given.kind == wanted.kind and given.kind in ("row", "table"):
        return are_alike(program, given.name, wanted.name)
    if given.kind == "null":
        return wanted.optional
    return join(program, given, wanted) is not None and not is_wider(given, wanted)
