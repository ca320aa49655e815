"""A program's expressions and routines, compiled as they are first needed."""

from ..model.program import Expr, FightRules, Op, Program, Routine
from ..model.types import UNKNOWN
from ..model.values import Row, Value
from .code import Code
from .expressions import compile_expr
from .inputs import complete, unset
from .python import Python, Tree
from .sheets import Sheets
from .world import Combatant, Evaluate, Frame, World

# Works through the agenda of an event that the round loop has begun.
DISPATCH = Routine(
    name="event", slots=2, ops=[Op("dispatch", None, (Expr("local", UNKNOWN, detail=1),), slot=1)]
)


class Machine:
    """With `traced`, every operation reports to the world's tracer; without, nothing is spent on that."""

    def __init__(self, program: Program, *, traced: bool = False) -> None:
        self.program = program
        self.traced = traced
        self.python = Python()
        self.sheets = Sheets(self)
        self.listeners = {
            event: [name for name, condition in program.conditions.items() if event in condition.triggers]
            for event in program.events
        }
        # By id, each with its expression, which must live for as long as the id is used.
        self.trees: dict[int, tuple[Expr, Tree]] = {}
        self._functions: dict[int, tuple[Expr, Evaluate]] = {}
        self._codes: dict[int, Code] = {}
        self._idle_rows: dict[str, Routine] = {}
        self.fight = program.fight or FightRules()
        self.out: Evaluate = self.compiled(self.fight.out) if self.fight.out else lambda f: False

    def compiled(self, expr: Expr) -> Evaluate:
        if id(expr) not in self._functions:
            self._functions[id(expr)] = expr, compile_expr(self, expr)
        return self._functions[id(expr)][1]

    def evaluate(self, expr: Expr, frame: Frame) -> Value:
        known = self._functions.get(id(expr))
        return (known[1] if known else self.compiled(expr))(frame)

    def code(self, routine: Routine) -> Code:
        if id(routine) not in self._codes:
            self._codes[id(routine)] = Code(self, routine)
        return self._codes[id(routine)]

    def row_code(self, row: Row) -> Code:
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
        frame = [who.world, who, None, *(given.get(field.name, unset(field)) for field in inputs)]
        complete(self, inputs, frame)
        return tuple(frame[3:])
