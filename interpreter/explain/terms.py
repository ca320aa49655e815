"""Where a number came from: the record of an expression, told as the terms of a sum."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from ..engine.modifiers import outdone
from ..errors import Place
from ..language import expressions as e
from ..language.dice import Combined, Pool
from ..language.printing import for_people, plain
from ..language.program import Influence, Program
from ..language.values import Row, Value
from ..spelling import spaced
from .entries import Term
from .recording import Recorded, looked_up, source_of

MOST_TERMS = 24
SUMMED = ("int", "number", "dice")


class Part(NamedTuple):
    """A term while it is being told."""

    value: Value
    label: str
    place: Place | None = None
    is_taken_away: bool = False
    is_phrase: bool = False  # the label says it all, as in `6 damage // 2`

    @property
    def is_dice(self) -> bool:
        return isinstance(self.value, Pool | Combined) and not self.is_phrase

    def text(self, after_value: str = "") -> str:
        """Without its sign."""
        return (
            self.label
            if self.is_phrase
            else f"{for_people(self.value)}{after_value} {spaced(self.label)}".strip()
        )

    def as_term(self) -> Term:
        is_number = not isinstance(self.value, Pool | Combined)
        value = plain(-self.value if is_number and self.is_taken_away else self.value)
        return Term(value, self.label if self.is_phrase else spaced(self.label), self.place)


class Working:
    """Tells one expression. Afterwards, `is_notable` says whether there was anything to tell beyond a value."""

    def __init__(
        self, program: Program, bound_at: Mapping[str, Place | None], modifier_terms: Mapping[str, list[Part]]
    ) -> None:
        self.program = program
        self.bound_at = bound_at
        self.modifier_terms = modifier_terms
        self.outdone: list[Part] = []
        self.is_notable = False
        self.operations = 0

    def tell(self, worked: Recorded) -> tuple[str, list[Part]]:
        worked = _unwrapped(worked)
        parts = self.parts(worked)
        if self.is_modifiers(worked):
            outdone = f" (outdone: {', '.join(self.joined([part]) for part in self.outdone)})" * bool(
                self.outdone
            )
            return (self.joined(parts) or "0") + outdone, parts
        if isinstance(worked.what, e.FunctionCall) and self.program.functions[worked.what.name].is_implied:
            return self.joined(parts) or "0", parts
        if isinstance(worked.what, e.FunctionCall) and worked.what.type.is_numeric:
            inner = self.tell(worked.parts[-1])[0]
            how = f" ({inner})" if inner != for_people(worked.value) else ""
            return f"{for_people(worked.value)} {spaced(worked.what.name)}{how}", parts
        if not parts and isinstance(worked.what, e.Arithmetic | e.BuiltInCall) and not _is_sum(worked):
            return self.phrase(worked) or "0", parts
        return self.joined(parts) or "0", parts

    def is_modifiers(self, worked: Recorded) -> bool:
        return isinstance(worked.what, e.FunctionCall) and self.program.functions[worked.what.name].takes_plus

    def modifiers(self, table: e.Modifiers, recorded: list[Recorded]) -> list[Part]:
        """Each row that counts is a term of its own."""
        entries, self.is_notable = self.program.tables[table.table].rows, True
        if table.take == "first":
            row = recorded[-1].what
            assert isinstance(row, e.Modifier)
            return _part(recorded[-1].value, f"{table.table} ({row.name})", entries[row.position].place)
        *values, plus = (one.value for one in recorded)
        left_out = outdone([row.kind for row in table.rows], values)
        parts: list[Part] = []
        for row, value in zip(table.rows, values, strict=True):
            part = _part(value or 0, row.name, entries[row.position].place)
            (self.outdone if row.position in left_out else parts).extend(part)
        return parts + [
            part for ruling in plus if isinstance(ruling, int) for part in _part(ruling, "ruling")
        ]

    def joined(self, parts: list[Part], faces: str = "") -> str:
        self.is_notable |= len(parts) > 1
        self.operations += max(len(parts) - 1, 0)
        texts = [
            f"{'-' if part.is_taken_away else '+'} {part.text(faces * part.is_dice)}"
            for part in parts[:MOST_TERMS]
        ]
        text = " ".join(texts + ["+ ..."] * bool(parts[MOST_TERMS:]))
        return "-" * (bool(parts) and parts[0].is_taken_away) + text[2:]

    def parts(self, worked: Recorded, label: str = "") -> list[Part]:
        """The parts of a sum, without those that are 0."""
        expr, value, inner, program = worked.what, worked.value, worked.parts, self.program
        match expr:
            case e.NotNull() | e.Among():
                return self.parts(inner[0], label)
            case e.Conditional():
                return self.parts(inner[1], e.label(expr.test) or label if inner[0].value else label)
            case e.Pick():
                return self.parts(inner[1])
            case e.SheetField():
                return self.field(worked, expr.name)
            case e.Arithmetic() if _is_sum(worked):
                signs = ["+", *(operator.sign for operator in expr.operators)]
                return [
                    part._replace(is_taken_away=part.is_taken_away != (sign == "-"))
                    for sign, operand in zip(signs, inner, strict=True)
                    for part in self.parts(operand)
                ]
            case e.BuiltInCall(name="min" | "max" | "clamp") if main := _unbounded(worked):
                return self.parts(main)
            case e.BuiltInCall(name="highest" | "lowest"):
                self.is_notable = True
                return _part(value, f"{expr.name} of {for_people(inner[0].value)}")
            case e.BuiltInCall(name="faces"):
                return self.parts(inner[0])
            case e.Cell():
                row: Row = inner[0].value
                place = program.tables[row.table].rows[row.position].place
                if isinstance(expr.row, e.Lookup) and expr.row.keys[0].type.kind == "int":
                    self.is_notable = True
                    return _part(value, f"{expr.name} ({self.source(inner[0])})", place)
                return _part(value, expr.name, place)
            case e.Lookup():
                self.is_notable = True
                return _part(value, self.source(worked), self.row_place(worked))
            case e.Output():
                return _part(
                    value, f"{e.label(expr.outputs)} {expr.name}", self.bound_at.get(e.label(expr.outputs))
                )
            case e.Constant():
                return _part(value, expr.name, program.constants[expr.name].place)
            case e.Modifiers():
                return self.modifiers(expr, inner)
            case e.FunctionCall() if program.functions[expr.name].is_implied:
                return self.parts(inner[-1])
            case e.Local() if expr.name in self.modifier_terms:
                self.is_notable |= bool(self.modifier_terms[expr.name])
                return list(self.modifier_terms[expr.name])
            case e.FunctionCall():
                self.is_notable |= expr.type.is_numeric
                return _part(value, expr.name, program.functions[expr.name].place)
            case e.SceneField():
                return _part(value, expr.name, program.scene.by_name[expr.name].place)
            case e.Local() | e.InstanceInput() | e.FightValue() | e.Item() | e.Literal():
                return _part(value, e.label(expr) or label, self.bound_at.get(e.label(expr)))
        if value == 0 and not isinstance(value, bool):
            return []
        return [Part(value, self.phrase(worked) or for_people(value), is_phrase=True)]

    def phrase(self, worked: Recorded) -> str:
        expr, inner = worked.what, worked.parts
        match expr:
            case e.Arithmetic() if expr.type.kind in SUMMED:
                self.is_notable = True
                self.operations += len(expr.operators)
                signs = ["", *(f" {operator.sign} " for operator in expr.operators)]
                return "".join(
                    sign + self.side(part, grouped=True) for sign, part in zip(signs, inner, strict=True)
                )
            case e.Compare() if expr.left.type.is_numeric and "in" not in expr.sign:
                return f"{self.side(inner[0])} {expr.sign} {self.side(inner[1])}"
            case e.Logic():
                return f" {expr.word} ".join(filter(None, map(self.phrase, inner)))
            case e.BuiltInCall(name="count") if isinstance(expr.arguments[1], e.Literal):
                self.is_notable = True
                return f"{worked.value} showing {for_people(inner[1].value)}"
            case e.BuiltInCall() if expr.type.is_numeric:
                arguments = inner[0].parts if isinstance(expr.arguments[0], e.ListOf) else inner
                if all(not isinstance(one.what, Influence) and one.what.type.is_numeric for one in arguments):
                    self.is_notable = True
                    return f"{expr.name}({', '.join(self.tell(one)[0] for one in arguments)})"
                return f"{for_people(worked.value)} {spaced(_subject(expr.arguments[0]))}".strip()
        return ""

    def side(self, worked: Recorded, *, grouped: bool = False) -> str:
        parts = self.parts(worked)
        text = self.joined(parts) or f"0 {spaced(name_of(worked))}".strip()
        return f"({text})" if grouped and len(parts) > 1 else text

    def source(self, lookup: Recorded) -> str:
        return source_of(*looked_up(self.program.tables, lookup))

    def row_place(self, lookup: Recorded) -> Place | None:
        table = self.program.tables[lookup.parts[0].value]
        return table.rows[table.keys.position(lookup.parts[1].value, table.name)].place

    def field(self, worked: Recorded, name: str) -> list[Part]:
        """A formula is opened up only to show the conditions inside it."""
        field, conditions = self.program.sheet.by_name[name], self.program.conditions
        who, value, added = worked.parts[0].value, worked.value, []
        base = value if not worked.parts[1:] else who.values[field.slot]
        place = (who.origin.place if name in who.origin.values else None) or field.place
        parts = _part(base, name, place)
        for part in worked.parts[1:]:
            if not isinstance(part.what, Influence):
                is_opened = field.type.is_numeric and _is_influenced(part)
                parts = self.parts(part) if is_opened else _part(part.value, name, place)
            elif part.what.overrides:
                self.is_notable = True
                text = f"{for_people(value)} {spaced(name)} ({spaced(part.what.condition)})"
                return [Part(value, text, conditions[part.what.condition].place, is_phrase=True)]
            else:
                added += _part(part.value, part.what.condition, conditions[part.what.condition].place)
        self.is_notable |= bool(added)
        return parts + added


def name_of(worked: Recorded) -> str:
    return "" if isinstance(worked.what, Influence) else e.label(worked.what)


def _unwrapped(worked: Recorded) -> Recorded:
    return _unwrapped(worked.parts[0]) if isinstance(worked.what, e.NotNull | e.Among) else worked


def _is_influenced(worked: Recorded) -> bool:
    return isinstance(worked.what, Influence) or any(map(_is_influenced, worked.parts))


def _is_sum(worked: Recorded) -> bool:
    expr = worked.what
    return isinstance(expr, e.Arithmetic) and expr.operators[0].sign in "+-" and expr.type.kind in SUMMED


def _unbounded(call: Recorded) -> Recorded | None:
    """What a limit applies to, if the limit does not bite and so needs no mention."""
    arguments = call.parts[0].parts if isinstance(call.parts[0].what, e.ListOf) else call.parts[:1]
    main = max(arguments, key=lambda one: 0 if isinstance(one.what, Influence) else e.size(one.what))
    return main if main.value == call.value else None


def _subject(items: e.Expr) -> str:
    """What a total over a list is a total of."""
    return (
        e.label(items.item) or e.label(items.source) if isinstance(items, e.Comprehension) else e.label(items)
    )


def as_rolled(parts: list[Part], total: int) -> list[Part]:
    """The rows of a table of modifiers, with what came up in the place of their dice."""
    fixed, dice = [part for part in parts if not part.is_dice], [part for part in parts if part.is_dice]
    came_up = total - sum(part.as_term().value for part in fixed)
    return fixed + (_part(came_up, " and ".join(part.label for part in dice), dice[0].place) if dice else [])


def _part(value: Value, label: str, place: Place | None = None) -> list[Part]:
    if value == 0 and not isinstance(value, bool):
        return []
    is_negative = isinstance(value, int | Fraction) and value < 0
    return [Part(-value if is_negative else value, label, place, is_negative)]
