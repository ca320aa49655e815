"""What a part of a fight does, remembered by what it looked at.

An attack may go the same way in thousands of states: it asks whether its target is out, and takes something from a
field, but never reads that field's value. So the first time, the attack is explored while every reading is noted.
Its outcomes are kept as changes, under those readings' values. Any later state with the same values takes the
same changes, and nothing is run.

For that, a state is a row of whole numbers. Each stands for one part of the fight: the phase of the round, the
frame, the round loop's own state, and then each combatant's fields that a step can set. A field that holds a
whole number is that number, and any other value gets a number of its own. A change is a row of numbers to add.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, TypeAlias

from ...engine.rounds import FightState
from ...engine.runtime import whole
from ...engine.world import Combatant, Readings, World, WorldState
from ...errors import Problem
from ...explain.sheets import fields_set
from ...language.types import INT
from ...language.values import Instance, Value
from ..watching import WatchedCompiler, Watcher

Packed: TypeAlias = tuple[int, ...]

PHASE, FRAME, LOOP, FIELDS = range(4)  # positions in a packed state


class Read(NamedTuple):
    """One value that was read."""

    kind: Literal["field", "reading", "round"]
    which: int  # its position in the packed state; the reading's key; or the round from which all are alike
    who: int = 0


class Outcome(NamedTuple):
    change: Packed
    chance: float
    begins_round: bool


@dataclass(slots=True)
class Situation:
    """A tree. It either has its outcomes, or says what to look at next."""

    look: Read | None = None
    by_value: dict[Hashable, "Situation"] = field(default_factory=dict)
    outcomes: list[Outcome] | None = None
    turns: float = 0  # the chance that it takes a turn
    refusals: dict[Problem, float] = field(default_factory=dict)


class Numbering:
    def __init__(self) -> None:
        self.values: list[Any] = []
        self.numbers: dict[Any, int] = {}

    def number(self, value: Any) -> int:
        number = self.numbers.setdefault(value, len(self.values))
        if number == len(self.values):
            self.values.append(value)
        return number


class Packer:
    """The frame is all that every part is taken to read: conditions, ties, the scene, and anyone who joined."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.present = world.present
        self.first_values = [who.values for who in self.present]
        self.slots = {one.slot: one.type == INT for one in fields_set(world.program)}  # is it its own number?
        self.order = {name: one.slot for name, one in world.program.conditions.items()}
        self.frames, self.loops, self.others = Numbering(), Numbering(), Numbering()

    def position(self, who: int, slot: int) -> int:
        return FIELDS + who * len(self.slots) + list(self.slots).index(slot)

    def pack(self, phase: int, state: FightState) -> Packed:
        (sheets, queue, *rest), *loop = state
        first, number = sheets[: len(self.present)], self.others.number
        standing = tuple([(self._in_order(sheet[1]), *sheet[2:]) for sheet in first])
        return (
            phase,
            self.frames.number((standing, sheets[len(first) :], *rest)),
            self.loops.number((queue, *loop)),
            *[
                values[slot] if is_own_number else number(values[slot])
                for values, *_ in first
                for slot, is_own_number in self.slots.items()
            ],
        )

    def _in_order(self, conditions: tuple[Instance, ...]) -> tuple[Instance, ...]:
        """Only among instances of one condition does it matter which came first."""
        return (
            tuple(sorted(conditions, key=lambda one: self.order[one.condition]))
            if conditions[1:]
            else conditions
        )

    def unpack(self, packed: Packed) -> FightState:
        standing, joined, *rest = self.frames.values[packed[FRAME]]
        queue, *loop = self.loops.values[packed[LOOP]]
        sheets, numbers = [], iter(packed[FIELDS:])
        for first, parts in zip(self.first_values, standing, strict=True):
            values = list(first)
            for (slot, is_own_number), number in zip(self.slots.items(), numbers, strict=False):
                values[slot] = number if is_own_number else self.others.values[number]
            sheets.append((tuple(values), *parts))
        return FightState(WorldState((*sheets, *joined), queue, *rest), *loop)


class ReadRecorder(Watcher):
    """Notes what a part of the fight looks at, in order, with the values that those things had at its start."""

    def __init__(self) -> None:
        self.looks: dict[Read, Value] = {}
        self.start: Packed = ()  # empty while nothing is being noted
        self.start_sheets: tuple[Any, ...] = ()
        self.start_round = 0
        self.numbers: dict[Combatant, int] = {}
        self.positions: dict[tuple[int, int], int] = {}
        # For each reading that is kept, the set fields that it follows.
        self.sources: dict[int, list[int]] = {}

    def watch(self, packer: Packer) -> None:
        rules = packer.world.rules
        kept = [key for key, (_, can_be_kept) in rules.readers.items() if can_be_kept]
        for slot in packer.slots:
            for key in {slot, *(kept if (stale := rules.stale[slot]) is None else stale)}:
                self.sources.setdefault(key, []).append(slot)
        for number, who in enumerate(packer.present):
            self.numbers[who] = number
            self.positions |= {(number, slot): packer.position(number, slot) for slot in packer.slots}
            who.readings = _NotedReadings(who, self)

    def begin(self, start: Packed, state: WorldState, this_round: int) -> None:
        self.looks, self.start, self.start_sheets, self.start_round = {}, start, state.sheets, this_round

    def end(self) -> dict[Read, Value]:
        looks, self.looks, self.start = self.looks, {}, ()
        return looks

    def note_fields(self, who: Combatant, slots: Iterable[int]) -> None:
        for slot in slots if self.start and who in self.numbers else ():
            position = self.positions[self.numbers[who], slot]
            self.looks.setdefault(Read("field", position), self.start[position])

    def read(self, who: Combatant, key: int, read: Callable[[int], Value]) -> Value:
        slots, number = self.sources[key], self.numbers[who]
        values, conditions, _, held, _ = self.start_sheets[number]
        is_as_it_was = (
            who.conditions == conditions
            and who.before_tie == held
            and (who.values is values or all(who.values[slot] == values[slot] for slot in slots))
        )
        start, self.start = self.start, ()
        try:
            value = read(key)
        finally:
            self.start = start
        if is_as_it_was and key not in slots:
            self.looks.setdefault(Read("reading", key, number), value)
        else:
            self.note_fields(who, slots)
        return value

    def this_round(self, world: World, alike_from: int) -> int:
        self.looks.setdefault(Read("round", alike_from), min(self.start_round, alike_from))
        return world.this_round

    def put(self, who: Combatant, slot: int, value: Value, giver: Combatant | None) -> None:
        self.note_fields(who, (slot,))  # the change is the new value less the old, so it depends on the old
        who.put(slot, value)

    def add(self, who: Combatant, slot: int, amount: int, giver: Combatant | None) -> None:
        who.put(slot, whole(who.values[slot] + amount))


class _NotedReadings(Readings):
    __slots__ = ("recorder",)

    def __init__(self, who: Combatant, recorder: ReadRecorder) -> None:
        super().__init__(who.world, who)
        self.recorder = recorder

    def __getitem__(self, key: int) -> Value:
        if self.recorder.start and key in self.recorder.sources:
            return self.recorder.read(self.who, key, super().__getitem__)
        return super().__getitem__(key)


class RecordingCompiler(WatchedCompiler):
    """Fields that steps set are read as readings, and not straight from the sheet, so that they can be noted."""

    def find_stored_fields(self) -> frozenset[str]:
        return super().find_stored_fields() - {one.name for one in fields_set(self.program)}
