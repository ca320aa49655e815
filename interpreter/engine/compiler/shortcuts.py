"""Quicker ways to write the commonest expressions, for code that explains nothing.

Each gives the value that `expressions.py` would, and saves a call or two: in Python, calls are most of the cost.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from ...language import expressions as e
from ...language.dice import Combined, Pool
from ...language.expressions import Expr
from ...language.functions import FUNCTIONS
from ...language.program import OUT
from ...language.types import INT
from ...language.values import Value
from ..budget import ITEMS_PER_STEP, TERMS_PER_STEP
from ..lookups import look_up
from ..memo import Memo
from .expressions import DEEPEST, LONGEST_CHAIN, ExpressionWriter, Library, joined_by
from .source import SourceCode, a_tuple, local

OF_A_COMBATANT = {
    "is_out": f".readings[{OUT}]",
    "is_player": ".is_player",
    "can_act": ".can_act()",
    "foes": ".foes()",
    "allies": ".allies()",
}
FEW_DICE = 3
SMALL = 10**9  # Python compares numbers below this quickly
LARGEST_INLINED = 60  # terms in a function that is written out where it is called
MOST_INLINED = 600  # and in all that are written into one Python function


class QuickWriter(ExpressionWriter):
    def __init__(self, library: Library, source: SourceCode) -> None:
        super().__init__(library, source, explains=False)
        self.inlined = 0
        # While a function is being written out: the code for each of its inputs, and those that are fixed.
        self.arguments: dict[int, str] = {}
        self.fixed_arguments: dict[int, Value] = {}

    @contextmanager
    def deeper(self) -> Iterator[None]:
        self.depth += 1
        yield
        self.depth -= 1

    def named(self, code: str) -> tuple[str, str]:
        """For a value that is used twice: its code for the first time, and its name from then on."""
        if code.isidentifier():
            return code, code
        name = self.source.spare_name()
        return f"({name} := {code})", name

    def local(self, slot: int) -> str:
        return self.arguments.get(slot) or local(slot)

    def fixed(self, expr: Expr) -> Value:
        return self.fixed_arguments.get(expr.slot) if isinstance(expr, e.Local) else super().fixed(expr)

    def test(self, expr: Expr) -> str:
        if not isinstance(expr, e.Logic) or self.depth >= DEEPEST:
            return self.code(expr)
        with self.deeper():
            return joined_by(expr.word, map(self.test, expr.tests))

    def whole(self, code: str) -> str:
        first, name = self.named(code)
        return f"({name} if -{SMALL} < {first} < {SMALL} else sized({name}))"

    def _code(self, expr: Expr) -> str:
        match expr:
            case e.Instances() if not self.program.conditions[expr.name].active:
                first, who = self.named(self.code(expr.who))
                return f"({first}.conditions and {who}.readings[{self.program.conditions[expr.name].slot}])"
            case e.Cell() if not expr.row.type.loose and (
                cells := self.library.column(expr.row.type.name, expr.name)
            ):
                first, row = self.named(self.code(expr.row))
                changed = f"{self.value(self.library.cell)}(w, {row}, {self.value(expr.name)})"
                return f"({changed} if {first}.changes else {self.value(cells)}[{row}.position])"
            case e.Item(which=e.Literal(value=0 | -1 as end)):
                first, items = self.named(self.code(expr.items))
                return f"({items}[{int(end)}] if {first} else item({items}, {int(end)}))"
            case e.NotNull():
                first, name = self.named(self.code(expr.value))
                return f"({name} if {first} is not None else is_null({self.value(expr)}))"
            case e.FunctionCall() if expr.name in self.library.kept_functions:
                return f"{self.code(expr.arguments[0])}.readings[{self.library.kept_functions[expr.name]}]"
            case e.FunctionCall():
                return self._inline(expr) or super()._code(expr)
        return super()._code(expr)

    def _inline(self, call: e.FunctionCall) -> str | None:
        result = self.program.functions[call.name].result
        assert result
        size = self._full_size(result)
        if (
            size > LARGEST_INLINED
            or self.inlined + size > MOST_INLINED
            or not self.source.owe(size // TERMS_PER_STEP)
        ):
            return None
        self.inlined += size
        arguments, bindings = {}, []
        for slot, argument in enumerate(call.arguments, 1):
            first, arguments[slot] = self.named(self.code(argument))
            bindings += [first] * (first != arguments[slot])
        fixed = {slot: self.fixed(argument) for slot, argument in enumerate(call.arguments, 1)}
        outer = self.arguments, self.fixed_arguments, self.items
        self.arguments, self.fixed_arguments, self.items = arguments, fixed, []
        code = self.code(result)
        self.arguments, self.fixed_arguments, self.items = outer
        return f"({a_tuple(bindings)} and {code})" if bindings else code

    def _full_size(self, expr: Expr) -> int:
        """With the functions that it calls. It stops counting once that is too large."""
        parts = list(e.walk(expr))
        for part in parts:
            if len(parts) > LARGEST_INLINED:
                break
            if isinstance(part, e.FunctionCall) and (result := self.program.functions[part.name].result):
                parts += e.walk(result)
        return len(parts)

    def _lookup(self, expr: e.Lookup) -> str:
        if not isinstance(expr.table, e.Literal) or expr.keys[1:]:
            return super()._lookup(expr)
        find = partial(look_up, self.program, expr.place, expr.table.value)
        return f"{self.value(Memo(find))}[{self.code(expr.keys[0])}]"

    def _modifiers(self, table: e.Modifiers) -> str:
        """A few whole numbers with no kinds are just added, unless someone has named a row."""
        in_full, rows = super()._modifiers(table), table.rows
        if (
            table.take != "sum"
            or not 0 < len(rows) <= LONGEST_CHAIN
            or any(row.kind or row.value.type != INT for row in rows)
        ):
            return in_full
        terms = (f"({self.code(row.value)} if {self.test(row.test)} else 0)" for row in rows)
        return f"({in_full} if {self.code(table.plus)} else {self.whole(' + '.join(terms))})"

    def _searched(self, items: Expr, is_searched: bool = True) -> str:
        if not is_searched or items.type.optional or isinstance(items, e.ListOf | e.ConditionNames):
            return super()._searched(items, is_searched)
        first, name = self.named(self.code(items))
        return f"({name} if len({first}) < {ITEMS_PER_STEP} else searched(w, {name}))"

    def _comparison(self, expr: e.Compare) -> str:
        left, right = self.fixed(expr.left), self.fixed(expr.right)
        if expr.sign in ("==", "!=") and type(left) is type(right) is str:
            return str((left == right) == (expr.sign == "=="))
        if isinstance(expr.right, e.ConditionNames) and expr.sign in ("in", "not in"):
            condition = self.program.conditions.get(left) if type(left) is str else None
            if condition and not condition.is_quiet:
                instances = self.code(e.Instances(expr.right.type, expr.right.who, left))
                return f"({instances} {'!=' if expr.sign == 'in' else '=='} ())"
        if isinstance(expr.right, e.Literal) and expr.right.value is None and left is None:
            return f"({self.code(expr.left)} {'is' if expr.sign == '==' else 'is not'} None)"
        return super()._comparison(expr)

    def _built_in(self, expr: e.BuiltInCall) -> str:
        first, function = expr.arguments[0], FUNCTIONS[expr.name]
        if expr.name in ("highest", "lowest") and plain_dice(self.fixed(first)):
            return self.value(function.forms[expr.form].run(self.fixed(first)))
        if ending := OF_A_COMBATANT.get(expr.name):
            return self.code(first) + ending
        if function.gathers and isinstance(first, e.ListOf) and first.type.item.is_numeric:
            if len(first.items) == 2:
                (one, a), (other, b) = (self.named(self.code(item)) for item in first.items)
                return f"({a} if {one} {'<=' if expr.name == 'min' else '>='} {other} else {b})"
            if first.items[1:]:
                return f"{'min' if expr.name == 'min' else 'max'}({self.all(first.items)})"
        return super()._built_in(expr)


def plain_dice(dice: Value) -> tuple[Pool, int] | None:
    """A few dice that are only added up, and the number that is added to them."""
    added = 0
    if isinstance(dice, Combined) and dice.operators == ("+",) and type(dice.parts[1]) is int:
        dice, added = dice.parts[0], dice.parts[1]
    is_plain = isinstance(dice, Pool) and not (dice.style or dice.suffix) and 0 < dice.number <= FEW_DICE
    return (dice, added) if is_plain and abs(added) < SMALL else None
