"""An expression as Python source. `w` is the world, and `t` the tracer."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Protocol, assert_never

from ...language import expressions as e
from ...language.dice import Combined, Pool
from ...language.expressions import Expr
from ...language.functions import BY_KEY, FUNCTIONS
from ...language.program import CONDITION_NAMES, OUT, Program
from ...language.types import Type
from ...language.values import Row, Value
from .. import inline
from ..budget import ITEMS_PER_STEP, cost
from ..lookups import Memo, look_up
from ..world import World
from .source import LazyFunction, SourceCode, a_tuple, local

DEEPEST = 24  # Python's parser takes only so many brackets, so a deeper part becomes a function of its own
LONGEST_CHAIN = 16  # and its compiler recurses once for each sign in a sum
FEW_DICE = 3
RECORDERS = "t, begin, end, leaf, field"
TAKE_RECORDERS = f"{RECORDERS} = w.tracer.recorders"
SMALL = 10**9  # a few dice and a number below this can't pass the limit on numbers
SIGNS = {sign: sign for sign in ("==", "!=", "<", "<=", ">", ">=", "in", "not in", "+", "-", "*", "//", "%")}


class Library(Protocol):
    """What one function's source can refer to in the rest of the ruleset."""

    program: Program
    cell: Callable[[World, Row, str], Value]
    stored_fields: frozenset[str]  # those that no formula or condition changes

    def expression_writer(self, source: SourceCode, *, explains: bool) -> "ExpressionWriter": ...

    def function(self, name: str, *, explains: bool) -> LazyFunction: ...

    def scene_formula(self, name: str, *, explains: bool) -> LazyFunction: ...


class ExpressionWriter:
    def __init__(self, library: Library, source: SourceCode, *, explains: bool) -> None:
        self.library = library
        self.program = library.program
        self.source = source
        self.value = source.value
        self.explains = explains
        self.depth = 0
        self.loops = 0  # how many comprehensions are around

    @contextmanager
    def unexplained(self) -> Iterator[None]:
        explains, self.explains = self.explains, False
        yield
        self.explains = explains

    def code(self, expr: Expr) -> str:
        if self.depth >= DEEPEST and e.parts(expr):
            return self._as_helper_function(expr)
        if self.explains and isinstance(expr, e.Local | e.Literal | e.Constant):
            return f"leaf({self.value(expr)}, {self._code(expr)})"
        if self.explains and isinstance(expr, e.SheetField) and isinstance(expr.who, e.Local):
            return f"field({self.value(expr)}, {local(expr.who.slot)})"
        self.depth += 1
        code = self._code(expr)
        self.depth -= 1
        return self.recorded(expr, code)

    def recorded(self, what: object, code: str) -> str:
        """Python works out arguments from left to right, so whatever `code` records lands inside this record."""
        return f"end(begin({self.value(what)}), {code})" if self.explains else code

    def test(self, expr: Expr) -> str:
        """As `code`, where only the truth of the value matters."""
        if isinstance(expr, e.Logic) and not self.explains and self.depth < DEEPEST:
            self.depth += 1
            code = self._logic(expr)
            self.depth -= 1
            return code
        return self.code(expr)

    def all(self, exprs: Iterable[Expr]) -> str:
        return ", ".join(map(self.code, exprs))

    def _as_helper_function(self, expr: Expr) -> str:
        names = ["w", *([RECORDERS] if self.explains else []), *map(local, sorted(e.slots_read(expr)))]
        names += [f"i{depth}" for depth in range(self.loops)]
        inner = self.library.expression_writer(SourceCode(*names), explains=self.explains)
        inner.loops = self.loops
        inner.source.line(f"return {inner.code(expr)}")
        return f"{self.value(inner.source.function())}({', '.join(names)})"

    def _code(self, expr: Expr) -> str:
        program, code, value = self.program, self.code, self.value
        match expr:
            case e.Local():
                return local(expr.slot)
            case e.Literal():
                return value(expr.value)
            case e.SheetField():
                return self._sheet_field(expr)
            case e.Constant():
                return value(program.constants[expr.name].value)
            case e.LoopItem():
                return f"i{expr.depth}"
            case e.FightValue():
                return {"everyone": "w.everyone", "sides": "w.sides", "this_round": "w.this_round"}[expr.name]
            case e.SceneField() if program.scene.by_name[expr.name].is_formula:
                return f"{value(self.library.scene_formula(expr.name, explains=self.explains))}.run(w)"
            case e.SceneField():
                return f"w.scene[{program.scene.by_name[expr.name].slot}]"
            case e.Identity():
                return f"{code(expr.who)}.name" if expr.name == "name" else f"{code(expr.who)}.side"
            case e.ConditionNames():
                return f"{code(expr.who)}.readings[{CONDITION_NAMES}]"
            case e.Instances() if self._is_quick(expr):
                who = code(expr.who)
                return f"({who}.conditions and {who}.readings[{program.conditions[expr.name].slot}])"
            case e.Instances():
                return f"{code(expr.who)}.readings[{program.conditions[expr.name].slot}]"
            case e.Cell():
                return f"{value(self.library.cell)}(w, {code(expr.row)}, {value(expr.name)})"
            case e.RowName() if expr.name == "name":
                return f"{code(expr.row)}.name"
            case e.RowName():
                return f"str({code(expr.row)}.key)" if expr.type.kind == "text" else f"{code(expr.row)}.key"
            case e.InstanceInput():
                return f"{code(expr.instance)}.inputs[{expr.position}]"
            case e.IsNew():
                return f"{code(expr.instance)}.is_new"
            case e.Output():
                return f"{code(expr.outputs)}[{expr.position}]"
            case e.Pick():
                positions = value({word: position for position, word in enumerate(expr.words)})
                options = a_tuple(f"lambda: {code(option)}" for option in expr.options)
                return f"{options}[{positions}[{code(expr.word)}]]()"
            case e.Item():
                return (
                    f"item({self._searched(expr.items, expr.which.type.kind != 'int')}, {code(expr.which)})"
                )
            case e.Slice():
                return f"sliced(w, {code(expr.items)}, {self.all(expr.bounds)})"
            case e.Lookup():
                return self._lookup(expr)
            case e.HasKey():
                return f"(w.program.tables[{code(expr.table)}].keys.find({code(expr.key)}) is not None)"
            case e.TableItems():
                return f"table_items(w, {code(expr.table)}, {value(expr.type.item.kind)})"
            case e.TableDice():
                return f"table_dice(w, {code(expr.table)})"
            case e.Inline():
                return f"{value(inline.JOBS[expr.job])}(w, {self.all(expr.arguments)})"
            case e.MakeDice():
                sizes, marks = (
                    self.all((expr.number, expr.sides)),
                    f"{value(expr.style)}, {value(expr.marks)}",
                )
                return f"make_pool({sizes}, {marks}, {self.all(expr.numbers)})"
            case e.Text():
                return f"text(w, {self.all(expr.pieces)})"
            case e.ListOf():
                return self._list(expr)
            case e.Offered():
                tests = a_tuple(map(self.test, expr.tests))
                return f"tuple([word for word, holds in zip({value(expr.words)}, {tests}) if holds])"
            case e.Comprehension():
                return self._comprehension(expr)
            case e.Conditional():
                test = self.test(expr.test)
                return f"({code(expr.then)} if {test} else {code(expr.otherwise)})"
            case e.Not():
                return f"(not {self.test(expr.test)})"
            case e.Logic():
                return ("" if all(test.type.kind == "bool" for test in expr.tests) else "bool") + self._logic(
                    expr, code
                )
            case e.Compare():
                return self._comparison(expr)
            case e.Arithmetic():
                return self._arithmetic(expr)
            case e.BuiltInCall():
                return self._built_in(expr)
            case e.FunctionCall():
                function = self.library.function(expr.name, explains=self.explains)
                return f"{value(function)}.run(w, {self.all(expr.arguments)})"
            case e.ByKey():
                arguments = self.all((expr.items, expr.keys))
                return f"called_on_list(w, {value(BY_KEY[expr.function])}, False, {arguments})"
            case e.Modifier():
                return f"({code(expr.value)} if {self._counts(expr)} else None)"
            case e.Modifiers():
                return self._modifiers(expr)
            case e.NotNull() if self._is_quick(expr.value):
                return f"({code(expr.value)} if {code(expr.value)} is not None else is_null({value(expr)}))"
            case e.NotNull():
                return f"not_null({code(expr.value)}, {value(expr)})"
            case e.Among():
                return f"among({code(expr.value)}, {value(expr)})"
        assert_never(expr)

    def fixed(self, expr: Expr) -> Value:
        """The value of a literal or a constant, and None for anything else."""
        if isinstance(expr, e.Constant):
            return self.program.constants[expr.name].value
        return expr.value if isinstance(expr, e.Literal) else None

    def _is_quick(self, expr: Expr) -> bool:
        """Whether it is so simple that writing it twice is quicker than a call."""
        if isinstance(expr, e.SheetField | e.Instances):
            is_kept = isinstance(expr, e.SheetField) and expr.name in self.library.stored_fields
            is_applied = isinstance(expr, e.Instances) and not self.program.conditions[expr.name].active
            return (
                (is_kept or is_applied) and isinstance(expr.who, e.Local | e.LoopItem) and not self.explains
            )
        return isinstance(expr, e.Local | e.LoopItem) and not self.explains

    def _sheet_field(self, expr: e.SheetField) -> str:
        field, who = self.program.sheet.by_name[expr.name], self.code(expr.who)
        if self.explains:
            return f"t.read({who}, {self.value(field)})"
        return (
            f"{who}.values[{field.slot}]"
            if expr.name in self.library.stored_fields
            else f"{who}.readings[{field.slot}]"
        )

    def _lookup(self, expr: e.Lookup) -> str:
        if isinstance(expr.table, e.Literal) and len(expr.keys) == 1 and not self.explains:
            find = partial(look_up, self.program, expr.place, expr.table.value)
            return f"{self.value(Memo(find))}[{self.code(expr.keys[0])}]"
        return f"{self.value(self.found(expr))}[{self.all((expr.table, *expr.keys))}]"

    def found(self, expr: e.Lookup) -> Memo[tuple[Value, ...], Value]:
        """By a table's name and the keys."""
        return Memo(lambda keys: look_up(self.program, expr.place, *keys))

    def _searched(self, items: Expr, is_searched: bool = True) -> str:
        is_short = isinstance(items, e.ListOf | e.ConditionNames) and len(e.parts(items)) < ITEMS_PER_STEP
        return f"searched(w, {self.code(items)})" if is_searched and not is_short else self.code(items)

    def _list(self, expr: e.ListOf) -> str:
        written = tuple(item.value for item in expr.items if isinstance(item, e.Literal))
        if len(written) == len(expr.items) and not self.explains:
            return self.value(written)
        made = a_tuple(map(self.code, expr.items))
        return (
            f"grown(w, {made})"
            if len(written) < len(expr.items) and not _holds_small_things(expr.type)
            else made
        )

    def _comprehension(self, expr: e.Comprehension) -> str:
        source, steps = self.code(expr.source), cost(expr.item, *expr.tests)
        loops, self.loops = self.loops, expr.depth + 1
        with self.unexplained():
            item, tests = self.code(expr.item), "".join(f" if {self.test(test)}" for test in expr.tests)
        self.loops = loops
        loop = f"for i{expr.depth} in looped(w, {source}, {steps}){tests}"
        made = f"tuple([part {loop} for part in {item}])" if expr.flattens else f"tuple([{item} {loop}])"
        made = made if _holds_small_things(expr.type) else f"grown(w, {made})"
        return f"({source} and {made})" if self._is_quick(expr.source) else made

    def _counts(self, row: e.Modifier) -> str:
        with self.unexplained():
            test, plus = self.test(row.test), self.code(row.plus)
        return (
            test
            if isinstance(row.plus, e.Literal)
            else f"{test} or {plus} and {self.value(row.name)} in {plus}"
        )

    def _modifiers(self, table: e.Modifiers) -> str:
        if table.take == "first":
            rows = (
                f"{self._counts(row)} and ({self.recorded(row, self.code(row.value))},)" for row in table.rows
            )
            return f"({' or '.join(rows)} or no_row_holds({self.value(table.table)}))[0]"
        kinds = tuple(row.kind for row in table.rows)
        values = a_tuple(map(self.code, table.rows))
        plus, are_dice = self.code(table.plus), table.type.kind == "dice"
        total = f"add_up({self.value(kinds * any(kinds))}, {values}, {plus}, {are_dice})"
        return total if table.rows or self.explains else f"({total} if {plus} else 0)"

    def _logic(self, expr: e.Logic, write: Callable[[Expr], str] | None = None) -> str:
        return (
            "(" + (" and " if expr.word == "and" else " or ").join(map(write or self.test, expr.tests)) + ")"
        )

    def _comparison(self, expr: e.Compare) -> str:
        left = self._unchecked(expr.left)
        if expr.sign in ("in", "not in") or expr.left.type.kind == "list":
            return f"({left} {SIGNS[expr.sign]} {self._searched(expr.right)})"
        if (
            isinstance(expr.right, e.Literal)
            and expr.right.value is None
            and not (self.explains or isinstance(expr.left, e.Literal))
        ):
            return f"({left} is None)" if expr.sign == "==" else f"({left} is not None)"
        return f"({left} {SIGNS[expr.sign]} {self._unchecked(expr.right)})"

    def _unchecked(self, expr: Expr) -> str:
        """A sum that is only compared is not kept, so its size does not matter."""
        if not isinstance(expr, e.Arithmetic) or self.explains or self.depth >= DEEPEST:
            return self.code(expr)
        self.depth += 1
        code = self._arithmetic(expr, checks_size=False)
        self.depth -= 1
        return code

    def _arithmetic(self, expr: e.Arithmetic, *, checks_size: bool = True) -> str:
        if len(expr.operators) > LONGEST_CHAIN:
            return f"operate_all(w, {self.value(expr.operators)}, {a_tuple(map(self.code, expr.operands))})"
        self.depth += len(expr.operators) // 2
        code, is_unchecked = self.code(expr.operands[0]), False
        for operator, operand in zip(expr.operators, expr.operands[1:], strict=True):
            can_fail = operator.sign in ("//", "%") and not (isinstance(operand, e.Literal) and operand.value)
            if operator.family == "int" and operator.sign != "/" and not can_fail:
                code, is_unchecked = f"{code} {SIGNS[operator.sign]} {self.code(operand)}", True
            elif operator.family == "list" and _holds_small_things(expr.type):
                code = f"{'joined' if operator.sign == '+' else 'without'}(w, {code}, {self.code(operand)})"
            else:
                code, is_unchecked = (
                    f"operate(w, {self.value(operator)}, {code}, {self.code(operand)})",
                    False,
                )
        self.depth -= len(expr.operators) // 2
        only_shrinks = all(operator.sign in ("//", "%") for operator in expr.operators)
        return f"whole({code})" if checks_size and is_unchecked and not only_shrinks else f"({code})"

    def _built_in(self, expr: e.BuiltInCall) -> str:
        first, form = expr.arguments[0], FUNCTIONS[expr.name].forms[expr.form]
        has_dice = first.type.innermost.kind == "dice"
        if expr.name in ("highest", "lowest") and not self.explains and plain_dice(self.fixed(first)):
            return self.value(form.run(self.fixed(first)))
        if expr.name in ("is_out", "foes", "allies"):
            who = self.code(first)
            return {"is_out": f"{who}.readings[{OUT}]", "foes": f"{who}.foes()", "allies": f"{who}.allies()"}[
                expr.name
            ]
        if (
            FUNCTIONS[expr.name].gathers
            and isinstance(first, e.ListOf)
            and first.items[1:]
            and not (has_dice or self.explains)
        ):
            return f"{'min' if expr.name == 'min' else 'max'}({self.all(first.items)})"
        # A comprehension has counted its own steps.
        is_paid = expr.name == "len" or (
            isinstance(first, e.Comprehension) and not has_dice and expr.type.kind != "list"
        )
        if not is_paid and (has_dice or "list" in (first.type.kind, expr.type.kind)):
            return f"called_on_list(w, {self.value(form.run)}, {has_dice}, {self.all(expr.arguments)})"
        return f"{self.value(form.run)}({self.all(expr.arguments)})"


def plain_dice(dice: Value) -> tuple[Pool, int] | None:
    """A few dice that are only added up, and the number that is added to them."""
    added = 0
    if isinstance(dice, Combined) and dice.operators == ("+",) and type(dice.parts[1]) is int:
        dice, added = dice.parts[0], dice.parts[1]
    is_plain = isinstance(dice, Pool) and not (dice.style or dice.suffix) and 0 < dice.number <= FEW_DICE
    return (dice, added) if is_plain and abs(added) < SMALL else None


def _holds_small_things(items: Type) -> bool:
    item = items.item
    return not item.can_be_large or (
        item.kind == "text" and bool(item.words) and max(map(len, item.words or ())) < 50
    )


def fallible(*exprs: Expr | None) -> list[Expr]:
    """The expressions, or pieces of a text, that could raise an error."""
    safe = (
        e.Literal
        | e.Constant
        | e.Local
        | e.RowName
        | e.Identity
        | e.Conditional
        | e.Compare
        | e.Not
        | e.Logic
    )
    pieces = [
        piece for expr in exprs if expr for piece in (expr.pieces if isinstance(expr, e.Text) else [expr])
    ]
    return [piece for piece in pieces if not all(isinstance(part, safe) for part in e.walk(piece))]
