"""Which types go together."""

from ..model.program import Fields, Program, Table
from ..model.types import NOTHING, Type, list_of

WIDER = {("int", "number"): "number", ("int", "dice"): "dice"}


def are_alike(program: Program, one: str, other: str) -> bool:
    return one == other or _shape(program.tables[one]) == _shape(program.tables[other])


def _shape(table: Table) -> tuple[object, ...]:
    def types(fields: Fields) -> dict[str, Type]:
        return {field.name: field.type for field in fields}

    holds = types(table.columns) if table.columns else table.type._replace(words=None)
    across = table.across and table.across.words is None
    return holds, types(table.inputs), table.keys.words is None, across


def join(program: Program, one: Type, other: Type) -> Type | None:
    """The narrowest type that holds both, if there is one."""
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
        return both._replace(loose=loose) if are_alike(program, one.name, other.name) else None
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
    if given.kind == "null":
        return wanted.optional
    return join(program, given, wanted) is not None and not is_wider(given, wanted)
