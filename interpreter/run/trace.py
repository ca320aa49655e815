"""What happened, as data: each entry is one line of the explanation."""

from dataclasses import dataclass
from typing import Any

from ..errors import Place
from ..model.program import Op, Routine
from ..model.values import Instance, Row, Value, bulk
from ..spelling import counted, spaced, titled
from .changes import Changes
from .luck import TableLuck
from .narration import Narrator
from .plain import plain, told
from .working import Working
from .world import Combatant, Frame, Step, World

MOST_ENTRIES = 20_000
BULKIEST_VALUE = 2_000
CONDITION_NEWS = {
    "apply": "gains {}",
    "wait": "will gain {} after acting",
    "remove": "loses {}",
    "expire": "is free of {}",
}


@dataclass(slots=True)
class Entry:
    kind: str
    name: str = ""
    text: str = ""
    value: Any = None
    minor: bool = False  # book-keeping


def lasting(instance: Instance, inputs: dict[str, Value]) -> str:
    """An instance's inputs, and what is left of it."""
    parts = [f"{spaced(name)} {told(value)}" for name, value in inputs.items() if value is not None]
    if instance.rounds is not None:
        parts.append(f"{counted(instance.rounds, 'more round')}" if instance.rounds else "this round")
    if instance.until:
        whose = f"{told(instance.of)}'s " if instance.of else ""
        parts.append(
            f"until {whose}{spaced(instance.until)}" + (f" x{instance.times}" if instance.times > 1 else "")
        )
    return ", ".join(parts)


class Tracer:
    def __init__(self, world: World, luck: TableLuck) -> None:
        self.machine = world.machine
        self.working = Working(world.machine)
        self.narrator = Narrator(self, luck)
        self.changes = Changes(world)
        self.changes.meet_newcomers()
        self.entries: list[Entry] = []
        self.reached: set[Place] = set()
        self.is_quiet = False

    def add(
        self, kind: str, name: str = "", text: str = "", value: Value = None, minor: bool = False
    ) -> None:
        if len(self.entries) < MOST_ENTRIES:
            value = None if bulk(value) > BULKIEST_VALUE else plain(value)
            self.entries.append(Entry(kind, name, text, value, minor or self.is_quiet))
        elif len(self.entries) == MOST_ENTRIES:
            self.entries.append(Entry("say", text=f"(The explanation stops after {MOST_ENTRIES:,} lines.)"))

    def watch(self, op: Op, step: Step, f: Frame) -> int:
        if op.step:
            self.reached.add(op.step)
        if len(self.entries) > MOST_ENTRIES:
            return step(f)
        was_quiet, self.is_quiet = self.is_quiet, self.is_quiet or op.quiet
        try:
            return self.narrator.narrate(op, step, f)
        finally:
            self.is_quiet = was_quiet

    def enter(self, routine: Routine, frame: Frame) -> None:
        subject = frame[1] if frame[1:] else None
        if isinstance(subject, Row) and routine.name not in self.machine.program.actions:
            self.working.rests_on_row(subject)
        else:
            self.working.rests_on(routine, routine.name)
        if routine.ops:
            self.add(
                "call", routine.name, told(subject) if isinstance(subject, Combatant) else "", minor=True
            )

    def condition(self, kind: str, who: Combatant, instance: Instance) -> None:
        condition = self.machine.program.conditions[instance.condition]
        details = lasting(instance, dict(zip(condition.inputs.by_name, instance.inputs, strict=True)))
        name = spaced(condition.name)
        if kind in ("apply", "wait"):
            self.working.rests_on(condition, condition.name)
            name += f" ({details})" if details else ""
        news = f"{titled(who.name)} {CONDITION_NEWS[kind].format(name)}"
        self.add(kind, who.name, news, condition.name, minor=condition.is_quiet)

    def moment(self, kind: str, text: str) -> None:
        """From the round loop: a round, a turn, a refusal or the end."""
        self.tell_changes()
        self.add(kind, text=text)

    def tell_changes(self) -> None:
        if len(self.entries) < MOST_ENTRIES:
            for name, text in self.changes.since_last_asked():
                self.add("change", name, text)
