"""Compiled rules that tell a watcher what they do. Plain play uses the plain compiler, and pays for none of this."""

from collections.abc import Callable, Mapping
from functools import partial

from .. import limits
from ..engine.compiler.expressions import SIGNS, ExpressionWriter
from ..engine.compiler.functions import Compiler
from ..engine.compiler.readers import Plain
from ..engine.compiler.shortcuts import QuickWriter
from ..engine.compiler.source import LazyFunction, SourceCode, local
from ..engine.compiler.steps import StepWriter, owner
from ..engine.runtime import whole
from ..engine.world import Combatant, World
from ..language import expressions as e
from ..language import steps as s
from ..language.program import Program, Routine
from ..language.types import INT
from ..language.values import Row, Value


class Watcher:
    """As it stands, it lets everything happen and notes nothing."""

    # How many are being worked out. Their values are kept, so how often that happens means nothing.
    formulas = 0

    def constant(self, name: str, value: Value) -> Value:
        return value

    def this_round(self, world: World, alike_from: int) -> int:
        """The expression that reads it can't tell rounds apart from `alike_from` on."""
        return world.this_round

    def looked_up(self, lookup: e.Lookup, table: str, key: Value) -> None:
        pass

    def runs(self, row: Row) -> None:
        pass

    def chose(self, name: str, option: Value, who: Combatant | None) -> None:
        pass

    def applied(self, condition: str) -> None:
        pass

    def put(self, who: Combatant, slot: int, value: Value, giver: Combatant | None) -> None:
        who.put(slot, value)

    def add(self, who: Combatant, slot: int, amount: int, giver: Combatant | None) -> None:
        self.put(who, slot, whole(who.values[slot] + amount), giver)

    def call(self, routine: Routine, code: LazyFunction, *arguments: Value) -> Value:
        return code.run(*arguments)


class WatchedCompiler(Compiler):
    def __init__(self, program: Program, watcher: Watcher) -> None:
        self.watcher = watcher
        self._calls: dict[int, LazyFunction] = {}
        super().__init__(program)
        self.readers = {
            key: (Plain(partial(self._as_formula, lambda *given, code=code: code.run(*given))), can_be_kept)
            for key, (code, can_be_kept) in self.readers.items()
        }
        self._kept_cell, self.cell = self.cell, self._cell

    def find_kept_functions(self) -> Mapping[str, int]:
        return {}

    def expression_writer(self, source: SourceCode, *, explains: bool) -> ExpressionWriter:
        return _WatchedExpressions(self, source)

    def step_writer(self, source: SourceCode, *, explains: bool) -> StepWriter:
        return _WatchedSteps(self, source)

    def routine(self, routine: Routine) -> LazyFunction:
        if id(routine) not in self._calls:
            code = super().routine(routine)
            watched = self._calls[id(routine)] = LazyFunction(code.write)
            watched.run = partial(self.watcher.call, routine, code)
        return self._calls[id(routine)]

    def run_row(
        self,
        world: World,
        depth: int,
        giver: Combatant | None,
        owner: Combatant | None,
        row: Row,
        given: Mapping[str, Value],
        outputs: tuple[str, ...],
    ) -> tuple[Value, ...]:
        self.watcher.runs(row)
        return super().run_row(world, depth, giver, owner, row, given, outputs)

    def evaluate(self, expr: e.Expr, world: World, *slots: Value) -> Value:
        return self._as_formula(super().evaluate, expr, world, *slots)

    def _as_formula(self, work: Callable[..., Value], *arguments: Value) -> Value:
        self.watcher.formulas += 1
        try:
            return work(*arguments)
        finally:
            self.watcher.formulas -= 1

    def _cell(self, world: World, row: Row, column: str) -> Value:
        """A cell that is worked out is never kept, or only the first fight would be seen to read its constants."""
        table = self.program.tables[row.table]
        assert table.columns
        derived = table.columns.by_name[column].derived
        if derived and column not in table.rows[row.position].value and column not in dict(row.changes):
            return self.evaluate(derived, world, row)
        return self._kept_cell(world, row, column)


class _WatchedExpressions(QuickWriter):
    def __init__(self, compiler: WatchedCompiler, source: SourceCode) -> None:
        super().__init__(compiler, source)
        self.watcher = compiler.watcher

    def fixed(self, expr: e.Expr) -> Value:
        return expr.value if isinstance(expr, e.Literal) else None

    def _code(self, expr: e.Expr) -> str:
        value, watcher = self.value, self.watcher
        match expr:
            case e.Constant():
                return f"{value(watcher.constant)}({value(expr.name)}, {super()._code(expr)})"
            case e.FightValue(name="this_round"):
                return f"{value(watcher.this_round)}(w, {limits.ROUNDS})"
            case e.Compare(left=e.FightValue(name="this_round"), right=e.Literal(value=int(number))):
                return f"({value(watcher.this_round)}(w, {number + 1}) {SIGNS[expr.sign]} {number})"
            case e.Lookup():
                return f"{value(partial(self._look_up, expr, self.found(expr)))}({self.all((expr.table, *expr.keys))})"
        return super()._code(expr)

    def _look_up(self, lookup: e.Lookup, found: Mapping[tuple[Value, ...], Value], *keys: Value) -> Value:
        answer = found[keys]
        self.watcher.looked_up(lookup, keys[0], keys[1])
        return answer


class _WatchedSteps(StepWriter):
    def __init__(self, compiler: WatchedCompiler, source: SourceCode) -> None:
        super().__init__(compiler, source, explains=False)
        self.watcher = compiler.watcher

    def step(self, step: s.Step) -> None:
        value, watcher = self.value, self.watcher
        if isinstance(step, s.Set) and isinstance(step.target, e.SheetField) and (amount := _added(step)):
            who, slot = self.expressions.code(step.target.who), self.slot_of(step.target)
            self.line(f"{value(watcher.add)}({who}, {slot}, {self.expressions.code(amount)}, giver)")
            return
        super().step(step)
        if isinstance(step, s.Choose):
            who = self.expressions.code(step.whose) if step.whose else owner(step.origin)
            self.line(f"{value(watcher.chose)}({value(step.name)}, {local(step.slot)}, {who})")
        elif isinstance(step, s.Apply):
            self.line(f"{value(watcher.applied)}({value(step.condition)})")

    def store(self, target: e.Expr, new: str) -> None:
        if isinstance(target, e.SheetField):
            who = self.expressions.code(target.who)
            self.line(f"{self.value(self.watcher.put)}({who}, {self.slot_of(target)}, {new}, giver)")
        else:
            super().store(target, new)

    def slot_of(self, field: e.SheetField) -> int:
        return self.program.sheet.by_name[field.name].slot


def _added(step: s.Set) -> e.Expr | None:
    """What the step adds to a whole number, if that is all that it does."""
    new = step.value
    if not (step.target.type == INT and isinstance(new, e.Arithmetic) and new.operands[0] == step.target):
        return None
    is_sum = all(operator in (("int", "+"), ("int", "-")) for operator in new.operators)
    return new._replace(operands=(e.Literal(INT, 0), *new.operands[1:])) if is_sum else None
