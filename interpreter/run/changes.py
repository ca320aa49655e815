"""Noticing what has changed on the sheets, to tell it in a line for each combatant."""

from collections.abc import Iterator
from typing import NamedTuple

from ..model.values import Instance, Value
from ..spelling import spaced, titled
from .plain import told
from .world import Combatant, Standing, World


class Glance(NamedTuple):
    values: tuple[Value, ...]
    conditions: tuple[Instance, ...]
    held: Standing | None
    automatic: tuple[str, ...]


class Changes:
    def __init__(self, world: World) -> None:
        self.world = world
        self.seen: dict[Combatant, Glance] = {}

    def meet_newcomers(self) -> None:
        self.seen |= {who: self.glance(who) for who in self.world.cast if who not in self.seen}

    def glance(self, who: Combatant) -> Glance:
        sheets = self.world.machine.sheets
        with self.world.fresh_start(self.world.machine.program.place):
            automatic = tuple(
                name for name in sheets.listed if name in sheets.automatic and sheets.instances(who, name)
            )
            if self.world.is_out(who) and "out" not in automatic:
                automatic += ("out",)
        return Glance(who.values, who.conditions, who.held, automatic)

    def since_last_asked(self) -> Iterator[tuple[str, str]]:
        for who, before in self.seen.items():
            if before[:3] == (who.values, who.conditions, who.held):
                continue
            self.seen[who] = after = self.glance(who)
            pairs = zip(self.world.machine.program.sheet, before.values, after.values, strict=True)
            parts = [
                _change(field.name, old, new)
                for field, old, new in pairs
                if old != new and not field.is_quiet
            ]
            parts += [f"now {spaced(name)}" for name in after.automatic if name not in before.automatic]
            parts += [f"no longer {spaced(name)}" for name in before.automatic if name not in after.automatic]
            if parts:
                yield who.name, f"{titled(who.name)}: {', '.join(parts)}"


def _change(field: str, old: Value, new: Value) -> str:
    before, after = (f"[{told(value)}]" if type(value) is tuple else told(value) for value in (old, new))
    return f"{spaced(field)} {before} -> {after}" if before != after else f"{spaced(field)} changed"
