"""Applying and ending conditions, and the events that trigger them and count them down.

An event is an agenda of tasks, kept in a frame, so that exact odds can stop it at any roll.
"""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from ..model.values import Instance
from .world import Combatant, World


class Task(NamedTuple):
    kind: str  # trigger, count, lapse or close
    event: str
    bearers: tuple[Combatant, ...] = ()
    instance: Instance | None = None


Agenda: TypeAlias = tuple[Task, ...]


def apply(who: Combatant, instance: Instance) -> None:
    world = who.world
    world.spend((len(who.conditions) + len(who.waiting)) // 4)
    waits = who.held is not None and world.acting is not who
    if world.tracer:
        world.tracer.condition("wait" if waits else "apply", who, instance)
    if waits:
        who.waiting += (instance,)
    else:
        land(who, instance)


def land(who: Combatant, instance: Instance) -> None:
    world, name = who.world, instance.condition
    stacking = world.machine.program.conditions[name].stacking
    twins = [other for other in who.conditions if other.condition == name]
    if twins and stacking != "stack":
        who.conditions = tuple([other for other in who.conditions if other.condition != name])
        instance = _extended(twins[-1], instance) if stacking == "extend" else instance
        twins = []
    if instance.until:
        world.awaited.add(instance.until)
    serial = min(set(range(len(twins) + 1)) - {twin.serial for twin in twins})
    who.conditions += (instance._replace(serial=serial, fresh=world.open_events),)


def _extended(old: Instance, new: Instance) -> Instance:
    """What has no end keeps having none."""
    rounds = None if old.rounds is None or new.rounds is None else old.rounds + new.rounds
    if old.rounds is None and old.until is None:
        return new._replace(rounds=None, until=None, times=0, of=None)
    is_same_count = new.until is not None and (old.until, old.of) == (new.until, new.of)
    rounds = new.rounds if old.rounds is None else rounds
    return new._replace(rounds=rounds, times=new.times + old.times * is_same_count)


def remove(who: Combatant, name: str, only: Instance | None = None) -> None:
    def matches(instance: Instance) -> bool:
        return instance.condition == name and (only is None or _is_same(instance, only))

    _end(who, matches, "remove")
    if only is None:
        who.waiting = tuple([instance for instance in who.waiting if not matches(instance)])


def _is_same(one: Instance, other: Instance) -> bool:
    return (one.condition, one.serial, one.inputs) == (other.condition, other.serial, other.inputs)


def _end(who: Combatant, is_over: Callable[[Instance], bool], how: str) -> list[Instance]:
    who.world.spend(len(who.conditions) // 4)
    ended = [instance for instance in who.conditions if is_over(instance)]
    if ended:
        who.conditions = tuple([instance for instance in who.conditions if not is_over(instance)])
    if who.world.tracer:
        for instance in ended:
            who.world.tracer.condition(how, who, instance)
    return ended


def begin(world: World, event: str, bearers: tuple[Combatant, ...], *, triggers: bool = True) -> Agenda:
    tasks = [
        Task("trigger", event, (who,), instance)
        for who in (bearers if triggers else ())
        for name in world.machine.listeners[event]
        for instance in world.machine.sheets.automatic.get(name) or world.machine.sheets.instances(who, name)
    ]
    if event in world.awaited or tasks:
        tasks.append(Task("count", event, bearers))
    world.spend(len(tasks) // 4)
    return _open(world, tasks)


def lapse(world: World) -> Agenda:
    """Ends what was to last only for the rest of this round."""
    is_due = any(instance.rounds == 0 for who in world.cast for instance in who.conditions)
    return _open(world, [Task("lapse", "expired")] if is_due else [])


def _open(world: World, tasks: list[Task]) -> Agenda:
    if not tasks:
        return ()
    world.open_events += 1
    return advance(world, (*tasks, Task("close", "")))


def advance(world: World, agenda: Agenda) -> Agenda:
    """Does the book-keeping at the head of the agenda, up to the next trigger that is to run."""
    while agenda:
        task, agenda = agenda[0], agenda[1:]
        if task.kind == "trigger":
            if _is_due(world, task):
                return task, *agenda
        elif task.kind == "count":
            for who in world.cast:
                _count(who, task)
            agenda = (
                _expire(world, lambda instance: instance.until is not None and instance.times <= 0) + agenda
            )
        elif task.kind == "lapse":
            expiring = _expire(world, lambda instance: instance.rounds == 0)
            agenda = (*expiring, task, *agenda) if expiring else agenda
        else:
            _close(world)
    return ()


def _is_due(world: World, task: Task) -> bool:
    assert task.instance
    if task.event == "expired":
        return True
    present = world.machine.sheets.instances(task.bearers[0], task.instance.condition)
    return any(_is_same(other, task.instance) and other.fresh < world.open_events for other in present)


def _count(who: Combatant, task: Task) -> None:
    def counts(instance: Instance) -> bool:
        is_awaited = instance.until == task.event and instance.fresh < who.world.open_events
        return is_awaited and (instance.of or who) in task.bearers

    if who.conditions:
        who.conditions = tuple(
            [old._replace(times=old.times - 1) if counts(old) else old for old in who.conditions]
        )


def _expire(world: World, is_over: Callable[[Instance], bool]) -> Agenda:
    world.spend(len(world.cast) // 16)
    listeners = world.machine.listeners["expired"]
    ended = [(who, _end(who, is_over, "expire")) for who in world.cast if who.conditions]
    return tuple(
        Task("trigger", "expired", (who,), instance)
        for who, instances in ended
        for name in listeners
        for instance in instances
        if instance.condition == name
    )


def _close(world: World) -> None:
    world.open_events = level = world.open_events - 1
    for who in world.cast:
        if who.conditions:
            who.conditions = tuple(
                [old._replace(fresh=level) if old.fresh > level else old for old in who.conditions]
            )


def start_round(world: World) -> None:
    for who in world.cast:
        if who.conditions:
            who.conditions = tuple(
                [old._replace(rounds=old.rounds - 1) if old.rounds else old for old in who.conditions]
            )
