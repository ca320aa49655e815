"""An expression as Python source. `w` is the world, and `t` the tracer."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Protocol, assert_never

from ...language import expressions as e
from ...language.expressions import Expr
from ...language.functions import BY_KEY, FUNCTIONS
from ...language.program import CONDITION_NAMES, Program
from ...language.types import Type
from ...language.values import Row, Value
from .. import inline
from ..budget import ITEMS_PER_STEP, cost
from ..lookups import look_up
from ..memo import Memo
from ..world import World
from .source import LazyFunction, SourceCode, a_tuple, local

DEEPEST = 24  # Python's parser takes only so many brackets, so a deeper part becomes a function of its own
LONGEST_CHAIN = 16  # and its compiler recurses once for each sign in a sum
RECORDERS = "t, begin, end, leaf, field"
TAKE_RECORDERS = f"{RECORDERS} = w.tracer.recorders"
SIGNS = {sign: sign for sign in ("==", "!=", "<", "<=", ">", ">=", "in", "not in", "+", "-", "*", "//", "%")}


class Library(Protocol):
    """What one function's source can refer to in the rest of the ruleset."""

    program: Program
    cell: Callable[[World, Row, str], Value]
    stored_fields: frozenset[str]  # those that no formula or condition changes
    kept_functions: Mapping[str, int]  # those whose value is kept among a combatant's readings, with its key

    def expression_writer(self, source: SourceCode, *, explains: bool) -> "ExpressionWriter": ...

    def function(self, name: str, *, explains: bool) -> LazyFunction: ...

    def scene_formula(self, name: str, *, explains: bool) -> LazyFunction: ...

    def column(self, table: str, name: str) -> tuple[Value, ...] | None: ...


class ExpressionWriter:
    def __init__(self, library: Library, source: SourceCode, *, explains: bool) -> None:
        self.library = library
        self.program = library.program
        self.source = source
        self.value = source.value
        self.explains = explains
        self.depth = 0
        self.items: list[str] = []  # the name of the item in each comprehension that is around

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
        return self.code(expr)

    def local(self, slot: int) -> str:
        return local(slot)

    def all(self, exprs: Iterable[Expr]) -> str:
        return ", ".join(map(self.code, exprs))

    def _as_helper_function(self, expr: Expr) -> str:
        slots = sorted(e.slots_read(expr))
        common = ["w", *([RECORDERS] if self.explains else []), *self.items]
        inner = self.library.expression_writer(
            SourceCode(*common, *map(local, slots)), explains=self.explains
        )
        inner.items = self.items
        inner.source.line(f"return {inner.code(expr)}")
        return f"{self.value(inner.source.function())}({', '.join([*common, *map(self.local, slots)])})"

    def _code(self, expr: Expr) -> str:
        program, code, value = self.program, self.code, self.value
        match expr:
            case e.Local():
                return self.local(expr.slot)
            case e.Literal():
                return value(expr.value)
            case e.SheetField():
                return self._sheet_field(expr)
            case e.Constant():
                return value(program.constants[expr.name].value)
            case e.LoopItem():
                return self.items[expr.depth]
            case e.FightValue():
                return {"everyone": "w.everyone", "sides": "w.sides", "this_round": "w.this_round"}[expr.name]
            case e.SceneField() if program.scene.by_name[expr.name].is_formula:
                return (
                    f"{self.source.callee(self.library.scene_formula(expr.name, explains=self.explains))}(w)"
                )
            case e.SceneField():
                return f"w.scene[{program.scene.by_name[expr.name].slot}]"
            case e.Identity():
                return f"{code(expr.who)}.name" if expr.name == "name" else f"{code(expr.who)}.side"
            case e.ConditionNames():
                return f"{code(expr.who)}.readings[{CONDITION_NAMES}]"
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
                offers = zip(expr.words, expr.tests, strict=True)
                return a_tuple(f"*({value((word,))} if {self.test(test)} else ())" for word, test in offers)
            case e.Comprehension():
                return self._comprehension(expr)
            case e.Conditional():
                test = self.test(expr.test)
                return f"({code(expr.then)} if {test} else {code(expr.otherwise)})"
            case e.Not():
                return f"(not {self.test(expr.test)})"
            case e.Logic():
                are_truths = all(test.type.kind == "bool" for test in expr.tests)
                return ("" if are_truths else "bool") + joined_by(expr.word, map(code, expr.tests))
            case e.Compare():
                return self._comparison(expr)
            case e.Arithmetic():
                return self._arithmetic(expr)
            case e.BuiltInCall():
                return self._built_in(expr)
            case e.FunctionCall():
                function = self.library.function(expr.name, explains=self.explains)
                return f"{self.source.callee(function)}(w, {self.all(expr.arguments)})"
            case e.ByKey():
                arguments = self.all((expr.items, expr.keys))
                return f"called_on_list(w, {value(BY_KEY[expr.function])}, False, {arguments})"
            case e.Modifier():
                return f"({code(expr.value)} if {self._counts(expr)} else None)"
            case e.Modifiers():
                return self._modifiers(expr)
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
            if len(written) < len(expr.items) and not holds_small_things(expr.type)
            else made
        )

    def _comprehension(self, expr: e.Comprehension) -> str:
        """A function of its own, with a plain loop: Python runs that quicker than it does a comprehension."""
        slots, library, outer = (
            sorted(e.slots_read(expr.item, *expr.tests)),
            self.library,
            self.items[: expr.depth],
        )

        def write() -> SourceCode:
            source = SourceCode("w", "items", *outer, *map(local, slots))
            inner = library.expression_writer(source, explains=False)
            inner.items = [*outer, f"i{expr.depth}"]
            source.line("found = []")
            with (
                source.paying(cost(expr.item, *expr.tests), "len(items) * "),
                source.block(f"for i{expr.depth} in items"),
            ):
                test = " and ".join(map(inner.test, expr.tests))
                keep = f"found.{'extend' if expr.flattens else 'append'}({inner.code(expr.item)})"
                source.line(f"if {test}: {keep}" if test else keep)
            source.line(
                "return tuple(found)" if holds_small_things(expr.type) else "return grown(w, tuple(found))"
            )
            return source

        items = self.source.spare_name()
        given = ", ".join(["w", items, *outer, *map(self.local, slots)])
        return (
            f"(({items} := {self.code(expr.source)}) and {self.source.callee(LazyFunction(write))}({given}))"
        )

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

    def _comparison(self, expr: e.Compare) -> str:
        is_search = expr.sign in ("in", "not in") or expr.left.type.kind == "list"
        return f"({self.code(expr.left)} {SIGNS[expr.sign]} {self._searched(expr.right, is_search)})"

    def _arithmetic(self, expr: e.Arithmetic) -> str:
        if len(expr.operators) > LONGEST_CHAIN:
            return f"operate_all(w, {self.value(expr.operators)}, {a_tuple(map(self.code, expr.operands))})"
        self.depth += len(expr.operators) // 2
        code, is_unchecked = self.code(expr.operands[0]), False
        for operator, operand in zip(expr.operators, expr.operands[1:], strict=True):
            can_fail = operator.sign in ("//", "%") and not (isinstance(operand, e.Literal) and operand.value)
            if operator.family == "int" and operator.sign != "/" and not can_fail:
                code, is_unchecked = f"{code} {SIGNS[operator.sign]} {self.code(operand)}", True
            elif operator.family == "list" and holds_small_things(expr.type):
                code = f"{'joined' if operator.sign == '+' else 'without'}(w, {code}, {self.code(operand)})"
            else:
                code, is_unchecked = (
                    f"operate(w, {self.value(operator)}, {code}, {self.code(operand)})",
                    False,
                )
        self.depth -= len(expr.operators) // 2
        only_shrinks = all(operator.sign in ("//", "%") for operator in expr.operators)
        return self.whole(code) if is_unchecked and not only_shrinks else f"({code})"

    def whole(self, code: str) -> str:
        """A whole number, checked against the limit on size."""
        return f"sized({code})"

    def _built_in(self, expr: e.BuiltInCall) -> str:
        first, form = expr.arguments[0], FUNCTIONS[expr.name].forms[expr.form]
        has_dice = first.type.innermost.kind == "dice"
        # A comprehension has counted its own steps.
        is_paid = expr.name == "len" or (
            isinstance(first, e.Comprehension) and not has_dice and expr.type.kind != "list"
        )
        if not is_paid and (has_dice or "list" in (first.type.kind, expr.type.kind)):
            return f"called_on_list(w, {self.value(form.run)}, {has_dice}, {self.all(expr.arguments)})"
        return f"{self.value(form.run)}({self.all(expr.arguments)})"


def holds_small_things(items: Type) -> bool:
    item = items.item
    return not item.can_be_large or (
        item.kind == "text" and bool(item.words) and max(map(len, item.words or ())) < 50
    )


def joined_by(word: str, codes: Iterable[str]) -> str:
    return "(" + (" and " if word == "and" else " or ").join(codes) + ")"
