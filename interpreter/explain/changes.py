"""Noticing what has changed on the sheets and in the scene, to tell it in an entry for each."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..engine.world import Combatant, World
from ..language.printing import for_people, plain
from ..language.program import Fields
from ..language.values import Row, Value
from ..spelling import spaced, titled
from .entries import Entry, FieldChange


class Snapshot(NamedTuple):
    values: tuple[Value, ...]
    side: str
    rest: object  # all else that its `while` conditions could depend on
    automatic: tuple[str, ...] = ()


class Changes:
    def __init__(self, world: World) -> None:
        self.world = world
        self.seen: dict[Combatant, Snapshot] = {}
        self.scene = world.scene

    def meet_newcomers(self) -> None:
        self.scene = self.scene or self.world.scene
        self.seen |= {who: self._snapshot(who) for who in self.world.present if who not in self.seen}

    def _snapshot(self, who: Combatant) -> Snapshot:
        world, budget = self.world, self.world.budget
        with world.running(world.program.place):
            conditions = world.program.conditions.values()
            automatic = [
                one.name for one in conditions if one.active and not one.is_quiet and who.readings[one.slot]
            ]
            automatic += ["out"] if who.is_out() and "out" not in automatic else []
        world.budget = budget
        return Snapshot(who.values, who.side, (who.conditions, who.before_tie), tuple(automatic))

    def since_last_asked(self) -> Iterator[Entry]:
        world = self.world
        for who, before in self.seen.items():
            if (
                before[:3] == (who.values, who.side, (who.conditions, who.before_tie))
                or who not in world.present
            ):
                continue
            self.seen[who] = after = self._snapshot(who)
            changes = list(self._fields(world.program.sheet, before.values, after.values))
            changes += [("side", before.side, after.side)] * (before.side != after.side)
            states = [f"now {spaced(name)}" for name in after.automatic if name not in before.automatic]
            states += [
                f"no longer {spaced(name)}" for name in before.automatic if name not in after.automatic
            ]
            for entry in _entry(who.name, who.name, changes, states):
                health = world.program.health
                entry.health = health.field if health else ""
                yield entry
        if self.scene and self.scene != world.scene:
            yield from _entry(
                "scene", None, list(self._fields(world.program.scene, self.scene, world.scene)), []
            )
        self.scene = world.scene

    def _fields(
        self, fields: Fields, before: Iterable[Value], after: Iterable[Value]
    ) -> Iterator[tuple[str, Value, Value]]:
        for field, old, new in zip(fields, before, after, strict=True):
            if not field.is_quiet:
                yield from self._differences(field.name, old, new)

    def _differences(self, path: str, old: Value, new: Value) -> Iterator[tuple[str, Value, Value]]:
        """Inside a row, or a list of the same rows, it is the cells that are told."""
        if old == new:
            return
        if _is_same_row(old, new):
            for column in dict.fromkeys(name for name, _ in (*old.changes, *new.changes)):
                with self.world.running(None):
                    cells = [self.world.rules.cell(self.world, row, column) for row in (old, new)]
                yield from self._differences(f"{path}.{column}", *cells)
        elif type(old) is type(new) is tuple and len(old) == len(new) and all(map(_is_same_row, old, new)):
            for one, other in zip(old, new, strict=True):
                yield from self._differences(f"{path}.{other.name}", one, other)
        else:
            yield path, old, new


def _is_same_row(old: Value, new: Value) -> bool:
    return (
        isinstance(old, Row) and isinstance(new, Row) and old._replace(changes=()) == new._replace(changes=())
    )


def _entry(
    name: str, who: str | None, changes: list[tuple[str, Value, Value]], states: list[str]
) -> Iterator[Entry]:
    if parts := [change_text(*change) for change in changes] + states:
        data = [FieldChange(path, plain(old), plain(new)) for path, old, new in changes]
        yield Entry(
            "change", name, f"{titled(name)}: {', '.join(parts)}", who=who, changes=data, states=states
        )


def change_text(path: str, old: Value, new: Value) -> str:
    field = spaced(path.replace(".", " "))
    if type(old) is type(new) is tuple and max(len(old), len(new)) > 8 and len(old) != len(new):
        return f"{field} {len(old)} -> {len(new)} items"
    before, after = (
        f"[{for_people(value)}]" if type(value) is tuple else for_people(value) for value in (old, new)
    )
    return f"{field} {before} -> {after}" if before != after else f"{field} changed"
