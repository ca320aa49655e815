"""A program's functions, each compiled when it is first needed. The world runs rules through it."""

from collections import defaultdict
from collections.abc import Callable, Container, Mapping, Sequence
from functools import partial

from ... import limits
from ...errors import Place
from ...language.expressions import Expr, size
from ...language.program import CONDITION_NAMES, OUT, SELF_SLOT, Field, Fields, Program, Routine
from ...language.steps import Delay, Each, If, Let, QueueTurn, Require, Say, Set, Step, While, all_steps
from ...language.types import COMBATANT
from ...language.values import Row, Value
from ..budget import ITEMS_PER_STEP, cost
from ..lookups import cell_reader
from ..memo import Memo
from ..runtime import unset
from ..world import Code, Combatant, Listener, Listeners, World
from . import readers
from .expressions import TAKE_RECORDERS, ExpressionWriter
from .shortcuts import QuickWriter
from .source import LazyFunction, SourceCode, a_tuple, local, place_of
from .steps import StepWriter

WORTH_KEEPING = 8  # terms in a function
MOST_STALE = 32  # past this many, it is quicker to forget all of a combatant's readings


class Compiler:
    """With `explains`, routines report to the world's tracer. Without, nothing is spent on that."""

    def __init__(self, program: Program, *, explains: bool = False) -> None:
        self.program = program
        self.explains = explains
        # By the id of what each was compiled from. That object is kept too, so that its id is not reused.
        self._functions: dict[tuple[int, object], tuple[object, LazyFunction]] = {}
        self.cell = cell_reader(program)
        self.stored_fields = self.find_stored_fields()
        self.stored_slots = frozenset(program.sheet.by_name[name].slot for name in self.stored_fields)
        self.kept_functions = self.find_kept_functions()
        self._columns = Memo(self._column)
        changeable = {*program.readings.changeable, *self.stored_slots}
        self.stale: Mapping[int, tuple[int, ...] | None] = Memo(self._stale)
        self.readers: Mapping[int, tuple[Code, bool]] = {
            key: (code, key not in changeable) for key, code in self._readers().items()
        }
        self.listeners = self._listeners()
        self.rolling_actions: Container[str] = {
            name for name, one in program.actions.items() if _may_roll(one)
        }
        self.actions: Mapping[str, Code] = {name: self.routine(one) for name, one in program.actions.items()}

    def find_stored_fields(self) -> frozenset[str]:
        conditions = self.program.conditions.values()
        influenced = {name for one in conditions for name in (*one.modifiers, *one.overrides)}
        return frozenset(
            field.name for field in self.program.sheet if not (field.is_formula or field.name in influenced)
        )

    def find_kept_functions(self) -> Mapping[str, int]:
        """A function of one combatant alone can be kept as a formula is."""
        readings, kept = self.program.readings, {}
        for name, key in readings.functions.items():
            function = self.program.functions[name]
            if (
                function.result
                and [one.type for one in function.inputs] == [COMBATANT]
                and not (function.takes_plus or key in readings.changeable)
                and size(function.result) >= WORTH_KEEPING
            ):
                kept[name] = key
        return kept

    def column(self, table: str, name: str) -> tuple[Value, ...] | None:
        """Its cells, unless some are worked out."""
        return self._columns[table, name]

    def _column(self, which: tuple[str, str]) -> tuple[Value, ...] | None:
        rows, name = self.program.tables[which[0]].rows, which[1]
        return tuple(row.value[name] for row in rows) if all(name in row.value for row in rows) else None

    def expression_writer(self, source: SourceCode, *, explains: bool) -> ExpressionWriter:
        return ExpressionWriter(self, source, explains=True) if explains else QuickWriter(self, source)

    def step_writer(self, source: SourceCode, *, explains: bool) -> StepWriter:
        return StepWriter(self, source, explains=explains)

    def _once(self, subject: object, purpose: object, write: Callable[[], SourceCode]) -> LazyFunction:
        key = id(subject), purpose
        if key not in self._functions:
            self._functions[key] = subject, LazyFunction(write)
        return self._functions[key][1]

    def _readers(self) -> dict[int, Code]:
        program = self.program
        found: dict[int, Code] = {
            OUT: LazyFunction(partial(readers.out_reader, self)),
            CONDITION_NAMES: readers.names_reader(program),
        }
        for field in program.sheet:
            write = partial(readers.field_reader, self, field, explains=False)
            found[field.slot] = (
                readers.stored_reader(field) if field.name in self.stored_fields else LazyFunction(write)
            )
        found |= {key: self.function(name, explains=False) for name, key in self.kept_functions.items()}
        for one in program.conditions.values():
            found[one.slot] = (
                LazyFunction(partial(readers.while_reader, self, one, one.active))
                if one.active
                else readers.applied_reader(one.name)
            )
        return found

    def _stale(self, changed: int) -> tuple[int, ...] | None:
        """A stored field is read from the sheet, and its default was worked out once, so it never goes stale."""
        stale = dict.fromkeys([changed])
        for key in (waiting := [changed]):
            readers = self.program.readings.readers.get(key, ())
            fresh = [reader for reader in readers if reader not in stale and reader not in self.stored_slots]
            stale |= dict.fromkeys(fresh)
            waiting += fresh
            if len(stale) > MOST_STALE:
                return None
        return tuple(key for key in stale if key in self.readers and self.readers[key][1])

    def _listeners(self) -> Mapping[str, Listeners]:
        listening: dict[str, list[Listener]] = defaultdict(list)
        for one in self.program.conditions.values():
            for event, trigger in one.triggers.items():
                listening[event].append((one.slot, bool(one.active), self.routine(trigger)))
        return {
            event: (found := listening[event], [one for one in found if one[1]], len(found) // ITEMS_PER_STEP)
            for event in (*self.program.events, *listening)
        }

    def routine(self, routine: Routine) -> LazyFunction:
        known = self._functions.get((id(routine), "routine"))
        return known[1] if known else self._once(routine, "routine", partial(self._routine_source, routine))

    def _routine_source(self, routine: Routine) -> SourceCode:
        source = SourceCode("w", "depth", "giver", *map(local, range(routine.parameters)))
        writer = self.step_writer(source, explains=self.explains)
        source.line(f"if depth > {limits.CALL_DEPTH}: raise too_deep()")
        with source.paying(routine.body.cost):
            writer.complete(routine.inputs)
            if routine.giver is not None:
                source.line(f"giver = {local(routine.giver)}")
            if self.explains:
                source.line(TAKE_RECORDERS)
                subject = local(SELF_SLOT) if routine.parameters > 1 else None
                source.line(f"if depth: t.enter({source.value(routine)}, {subject})")
            writer.steps(routine.body.steps)
        source.place = None
        outputs = a_tuple(local(output.slot) for output in routine.outputs.values())
        if self.explains:
            source.line(f"if depth: t.leave({outputs})")
        source.line(f"return {outputs}")
        return source

    def listing(self, action: str) -> str:
        return self._routine_source(self.program.actions[action]).listing()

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
        table = self.program.tables[row.table]
        values = self.inputs(table.inputs, world, given, row)
        if routine := table.rows[row.position].routine:
            values = self.routine(routine).run(world, depth, giver, owner, row, *values)
        return row_outputs(table.inputs, values, outputs)

    def inputs(
        self, fields: Fields, world: World, given: Mapping[str, Value], *subjects: Value
    ) -> tuple[Value, ...]:
        """All of them in their order, with the defaults worked out."""
        values: tuple[Value, ...] = ()
        for name, field in fields.by_name.items():
            values += (given[name] if name in given else unset(field),)
        if not fields.order:
            return values
        completed: tuple[Value, ...] = self._once(
            fields, "inputs", partial(self._inputs_source, fields, len(subjects))
        ).run(world, *subjects, *values)
        return completed

    def _inputs_source(self, fields: Fields, subjects: int) -> SourceCode:
        source = SourceCode("w", *map(local, range(1, 1 + subjects + len(fields.by_name))))
        self.step_writer(source, explains=False).complete(fields)
        source.line(f"return {a_tuple(local(field.slot) for field in fields)}")
        return source

    def evaluate(self, expr: Expr, world: World, *slots: Value) -> Value:
        """`slots` are the values of its names, from slot 1 on."""
        return self.formula(expr, len(slots), explains=False).run(world, *slots)

    def formula(self, expr: Expr, slots: int, *, explains: bool) -> LazyFunction:
        def write() -> SourceCode:
            source = SourceCode("w", *map(local, range(1, 1 + slots)))
            if explains:
                source.line(TAKE_RECORDERS)
            with source.paying(cost(expr)):
                source.line(f"return {self.expression_writer(source, explains=explains).code(expr)}")
            return source

        return self._once(expr, (slots, explains), write)

    def function(self, name: str, *, explains: bool) -> LazyFunction:
        function = self.program.functions[name]
        assert function.result
        return self.formula(
            function.result, len(function.inputs.by_name) + function.takes_plus, explains=explains
        )

    def scene_formula(self, name: str, *, explains: bool) -> LazyFunction:
        formula = self.program.scene.by_name[name].derived
        assert formula
        return self.formula(formula, 0, explains=explains)

    def explained_field(self, field: Field) -> LazyFunction | None:
        """Reads a field once more, to record where its value comes from."""
        if field.name in self.stored_fields:
            return None
        return self._once(field, "explained", partial(readers.field_reader, self, field, explains=True))

    def piece(
        self,
        takes: Sequence[int],
        answer: int | None,
        steps: Sequence[Step],
        gives: Sequence[Expr | None],
        place: Place | None = None,
    ) -> LazyFunction:
        """Part of a routine, for odds. It is run as `run(world, depth, giver, values, answer)`, with a value for
        each slot that it takes, and one more for the slot `answer`. It returns the values of `gives`.
        """

        def write() -> SourceCode:
            source = SourceCode("w", "depth", "giver", "values", "answer")
            writer = self.step_writer(source, explains=False)
            if takes:
                source.line(f"{a_tuple(map(local, takes))} = values")
            if answer is not None:
                source.line(f"{local(answer)} = answer")
            writer.steps(steps)
            source.place = place
            source.line(
                f"return {a_tuple('None' if expr is None else writer.expressions.code(expr) for expr in gives)}"
            )
            return source

        return LazyFunction(write)

    def place_of(self, error: BaseException) -> Place | None:
        return place_of(error)


def row_outputs(inputs: Fields, values: tuple[Value, ...], outputs: tuple[str, ...]) -> tuple[Value, ...]:
    """A row hands back all its table's inputs. Compatible tables may order theirs differently."""
    return tuple([values[inputs.by_name[name].slot - 2] for name in outputs])


def _may_roll(routine: Routine) -> bool:
    plain = Let | Set | If | Each | While | QueueTurn | Delay | Say | Require
    return not all(isinstance(step, plain) for step in all_steps(routine.body))
