"""A program's routines, compiled as they are first needed, and the driver that runs one path through them."""

from functools import cached_property

from .. import limits
from ..errors import InputError, Refusal, RulesError
from ..model.program import Expr, Field, Fields, FightRules, Op, Program, Routine
from ..model.types import UNKNOWN
from ..model.values import Row, Value
from ..read.nodes import Node
from .expressions import compile_expr
from .luck import pick
from .ops import Call, Roll, Step, compile_op
from .sheets import Sheets
from .world import Combatant, Evaluate, Frame, World, exhausted, too_deep

MISSING = object()
DICE_PER_STEP = 4

# Works through the agenda of an event that the round loop has begun.
DISPATCH = Routine(
    name="event", slots=2, ops=[Op("dispatch", None, (Expr("local", UNKNOWN, detail=1),), slot=1)]
)


class Machine:
    """With `traced`, every operation reports to the world's tracer; without, nothing is spent on that."""

    def __init__(self, program: Program, *, traced: bool = False) -> None:
        self.program = program
        self.traced = traced
        self.sheets = Sheets(self)
        self.listeners = {
            event: [name for name, condition in program.conditions.items() if event in condition.triggers]
            for event in program.events
        }
        self._closures: dict[int, tuple[Expr, Evaluate]] = {}
        self._codes: dict[int, Code] = {}
        self._idle_rows: dict[str, Routine] = {}
        self.fight = program.fight or FightRules()
        self.out: Evaluate = self.compiled(self.fight.out) if self.fight.out else lambda f: False

    def compiled(self, expr: Expr) -> Evaluate:
        if id(expr) not in self._closures:
            self._closures[id(expr)] = expr, compile_expr(self, expr)
        return self._closures[id(expr)][1]

    def evaluate(self, expr: Expr, frame: Frame) -> Value:
        known = self._closures.get(id(expr))
        return (known[1] if known else self.compiled(expr))(frame)

    def code(self, routine: Routine) -> "Code":
        if id(routine) not in self._codes:
            self._codes[id(routine)] = Code(self, routine)
        return self._codes[id(routine)]

    def row_code(self, row: Row) -> "Code":
        table = self.program.tables[row.table]
        if table.name not in self._idle_rows:
            slots = 2 + len(table.inputs.by_name)
            self._idle_rows[table.name] = Routine(
                name=table.name, inputs=table.inputs, outputs=table.inputs.by_name, slots=slots
            )
        return self.code(table.rows[row.position].routine or self._idle_rows[table.name])

    def cell(self, world: World, row: Row, column: str) -> Value:
        for changed, value in row.changes:
            if changed == column:
                return value
        table = self.program.tables[row.table]
        cells = table.rows[row.position].value
        if column in cells:
            return cells[column]
        assert table.columns
        derived = table.columns.by_name[column].derived
        assert derived
        world.spend(1)
        return self.evaluate(derived, [world, row])

    def condition_inputs(self, who: Combatant, name: str, given: dict[str, Value]) -> tuple[Value, ...]:
        inputs = self.program.conditions[name].inputs
        frame = [who.world, who, None, *(given.get(field.name, _unset(field)) for field in inputs)]
        self.complete(inputs, frame)
        return tuple(frame[3:])

    def complete(self, inputs: Fields, frame: Frame) -> None:
        """Works out the inputs that were left to `default_from` or `from`, or were named by their key."""
        for name in inputs.order:
            field = inputs.by_name[name]
            value = frame[field.slot]
            try:
                if value is MISSING and field.derived:
                    frame[field.slot] = self.evaluate(field.derived, frame)
                elif field.among and (value is MISSING or isinstance(value, Node)):
                    frame[field.slot] = _one_of(field, self.evaluate(field.among, frame), value)
            except RulesError as error:
                raise error if isinstance(error, InputError) else error.locate(field.place) from None


def _unset(field: Field) -> Value:
    if field.among and field.default:
        return Node(field.default, field.place)
    return MISSING if field.derived or field.among else field.default


def _one_of(field: Field, options: tuple[Value, ...], key: Node | object) -> Value:
    if isinstance(key, Node) and not (key.is_null and field.type.optional):
        try:
            return pick(str(key), options, field.name)
        except InputError as error:
            raise key.error(error.problems[0].message) from None
    if not (options or field.type.optional):
        raise Refusal(f"There is no {field.name} to use.")
    return options[0] if options and key is MISSING else None


class Code:
    def __init__(self, machine: Machine, routine: Routine) -> None:
        self.machine = machine
        self.routine = routine
        self.slots = {field.name: field.slot for field in routine.inputs}
        self.takes_actor = any(
            field.name == "actor" and field.type.kind == "combatant" for field in routine.inputs
        )
        self.blank: Frame = [None] * routine.slots
        for field in routine.inputs:
            self.blank[field.slot] = _unset(field)

    @cached_property
    def parts(self) -> list[Step | Roll | Call]:
        return [compile_op(self.machine, op, position) for position, op in enumerate(self.routine.ops)]

    @cached_property
    def steps(self) -> list[Step]:
        steps = [_whole(op, part) for op, part in zip(self.routine.ops, self.parts, strict=True)]
        return list(map(_traced, self.routine.ops, steps)) if self.machine.traced else steps

    def frame(self, world: World, given: dict[str, Value], row: Row | None = None) -> Frame:
        frame, slots = self.blank.copy(), self.slots
        frame[0] = world
        if row:
            frame[1] = row
        for name in given:
            frame[slots[name]] = given[name]
        if self.routine.inputs.order:
            self.machine.complete(self.routine.inputs, frame)
        return frame

    def outputs(self, frame: Frame, names: tuple[str, ...]) -> tuple[Value, ...]:
        return tuple([frame[self.routine.outputs[name].slot] for name in names])

    def run(self, frame: Frame) -> None:
        steps, position = self.steps, 0
        end = len(steps)
        frame[0].budget -= self.routine.steps
        if frame[0].budget < 0:
            raise exhausted().locate(self.routine.place)
        try:
            while position < end:
                position = steps[position](frame)
        except RulesError as error:
            raise (
                error if isinstance(error, InputError) else error.locate(self.routine.ops[position].place)
            ) from None
        except RecursionError:
            raise too_deep().locate(self.routine.ops[position].place) from None


def _whole(op: Op, part: Step | Roll | Call) -> Step:
    """Joins the two halves of a roll or a call."""
    if isinstance(part, Roll):
        dice, take_total, name = *part, op.name

        def roll(f: Frame) -> int:
            luck = f[0].luck
            total = luck.roll(dice(f), name)
            f[0].budget -= luck.thrown // DICE_PER_STEP
            return take_total(f, total)

        return roll
    if isinstance(part, Call):
        enter, take_outputs, names = *part, op.detail

        def call(f: Frame) -> int:
            world = f[0]
            code, frame = enter(f)
            if world.depth >= limits.CALL_DEPTH:
                raise too_deep()
            world.depth += 1
            if world.tracer:
                world.tracer.enter(code.routine, frame)
            code.run(frame)
            world.depth -= 1
            return take_outputs(f, code.outputs(frame, names) if names else ())

        return call
    return part


def _traced(op: Op, step: Step) -> Step:
    def traced(f: Frame) -> int:
        return int(f[0].tracer.watch(op, step, f))

    return traced
