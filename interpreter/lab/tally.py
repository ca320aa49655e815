"""`--tally`: counting the rows that come up, the options chosen, the conditions gained and the damage done."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeAlias

from ..engine.compiler.source import LazyFunction
from ..engine.world import Combatant, World
from ..errors import RulesError
from ..explain.sheets import shown_fields
from ..language import expressions as e
from ..language.printing import as_typed
from ..language.program import Program, Routine
from ..language.values import Row, Value
from .watching import WatchedCompiler, Watcher

RowName: TypeAlias = tuple[str, str]  # a table, and a row's key


@dataclass(slots=True)
class _Call:
    """A routine under way. What it does a second time is a new attack, and takes the place of the first."""

    routine: Routine
    first_person: Combatant | None
    rows: dict[object, RowName] = field(default_factory=dict)  # by where each came up
    called: dict[Routine, "_Call"] = field(default_factory=dict)

    def all_rows(self, but: Routine | None = None) -> Iterator[RowName]:
        yield from self.rows.values()
        for routine, call in self.called.items():
            yield from call.all_rows() if routine is not but else ()


class Tally(Watcher):
    """Its counts are by a kind and then names: ("rows", table, key), ("choices", name, option), and so on."""

    def __init__(self, program: Program) -> None:
        self.program = program
        self.compiler = WatchedCompiler(program, self)
        self.shown = [one for one in shown_fields(program) if one.type.is_numeric]
        self.automatic = [one for one in program.conditions.values() if one.active and not one.is_quiet]
        self.counts: Counter[tuple[str, ...]] = Counter()
        self.constants: set[str] = set()
        self.calls: list[_Call] = []
        # These are for the outermost call, and count only if it is not refused.
        self.pending: Counter[tuple[str, ...]] = Counter()
        self.not_yet_run: set[RowName] = set()
        self.standing: list[Combatant] = []
        self.felling: list[list[_Call]] = []

    def constant(self, name: str, value: Value) -> Value:
        self.constants.add(name)
        return value

    def looked_up(self, lookup: e.Lookup, table: str, key: Value) -> None:
        if self.calls and not self.formulas and not isinstance(lookup.keys[0], e.Literal):
            keys = self.program.tables[table].keys
            self.came_up(id(lookup), row := (table, keys.labels[keys.position(key, table)]))
            self.not_yet_run.add(row)

    def runs(self, row: Row) -> None:
        name = row.table, self.program.tables[row.table].keys.labels[row.position]
        if name in self.not_yet_run:
            self.not_yet_run.remove(name)
        else:
            self.came_up(row.table, name)

    def came_up(self, where: object, row: RowName) -> None:
        self.pending["rows", *row] += 1
        self.calls[-1].rows[where] = row

    def chose(self, name: str, option: Value, who: Combatant | None) -> None:
        self.pending["choices", name, as_typed(option)] += 1
        if who:
            self.pending["choosers", name, who.name, as_typed(option)] += 1

    def applied(self, condition: str) -> None:
        if not self.program.conditions[condition].is_quiet:
            self.pending["conditions", condition] += 1

    def put(self, who: Combatant, slot: int, value: Value, giver: Combatant | None) -> None:
        people = (giver, *(call.first_person for call in reversed(self.calls)))
        doer = next((one for one in people if one and one is not who), None)
        before = [_read(who, one.slot) for one in self.shown] if doer else []
        who.put(slot, value)
        for shown, old in zip(self.shown, before, strict=False):
            if doer and old is not None and (new := _read(who, shown.slot)) not in (None, old):
                self.pending["changes", doer.name, shown.name] += new - old

    def call(self, routine: Routine, code: LazyFunction, *arguments: Value) -> Value:
        world, is_outermost = arguments[0], not self.calls
        if is_outermost:
            self.pending, self.not_yet_run, self.felling = Counter(), set(), []
            self.standing = [who for who in world.everyone if not self.is_out(who)]
        had = self.automatic_conditions(world) if is_outermost else set()
        call = _Call(routine, next((one for one in arguments[4:] if isinstance(one, Combatant)), None))
        if self.calls:
            self.calls[-1].called[routine] = call
        self.calls.append(call)
        try:
            outputs = code.run(*arguments)
            for who in [who for who in self.standing if self.is_out(who)]:
                self.standing.remove(who)
                self.felling.append(list(self.calls))
        finally:
            self.calls.pop()
        if is_outermost:
            self.pending.update(("conditions", name) for _, name in self.automatic_conditions(world) - had)
            self.pending.update(
                ("last_blows", *row) for calls in self.felling for row in _rows_of_blow(calls)
            )
            self.counts.update(self.pending)
        return outputs

    def is_out(self, who: Combatant) -> bool:
        """A tie may keep it standing for now, but the blow has been struck."""
        fight, world, budget = self.program.fight, who.world, who.world.budget
        try:
            return bool(fight and fight.out and self.compiler.evaluate(fight.out, world, who))
        except RulesError:
            return False
        finally:
            world.budget = budget

    def automatic_conditions(self, world: World) -> set[tuple[Combatant, str]]:
        return {(who, one.name) for who in world.everyone for one in self.automatic if _read(who, one.slot)}


def _read(who: Combatant, key: int) -> Value:
    """Watching costs the rules nothing, and meets no mistake that they would not."""
    budget, value = who.world.budget, None
    with suppress(RulesError):
        value = who.readings[key]
    who.world.budget = budget
    return value


def _rows_of_blow(calls: list[_Call]) -> set[RowName]:
    inner = [call.routine for call in calls[1:]]
    return {row for call, but in zip(calls, [*inner, None], strict=True) for row in call.all_rows(but)}
