"""Applying and ending conditions. A function that ends one returns the triggers that must then run."""

from collections.abc import Callable, Mapping
from typing import TypeAlias

from ..errors import RulesError
from ..language.program import STANDING
from ..language.values import Instance, Value
from .budget import ITEMS_PER_STEP
from .world import Code, Combatant, ConditionNews, World

Trigger: TypeAlias = tuple[Code, Combatant, Instance]


def apply(
    giver: Combatant | None,
    name: str,
    who: Combatant,
    rounds: int | None,
    until: str | None,
    times: int,
    of: Combatant | None,
    given: Mapping[str, Value],
) -> None:
    world = who.world
    if (rounds or 0) < 0 or times < 1:
        raise RulesError(
            f"{name} can't last for {min(rounds or 0, times)} rounds or times. Guard it with max()."
        )
    condition = world.program.conditions[name]
    inputs = world.rules.inputs(condition.inputs, world, given, who, None) if condition.inputs.by_name else ()
    whose = None if of is who else of
    instance = Instance(
        name, inputs, rounds, until, times if until else 0, whose, 0, 0, condition.does_damage
    )
    world.budget -= 2 * (len(who.conditions) + len(who.waiting)) // ITEMS_PER_STEP
    waits = who.before_tie is not None and giver is not who
    if world.tracer:
        world.tracer.condition("wait" if waits else "apply", who, instance)
    if waits:
        who.waiting += (instance,)
    else:
        land(who, instance)


def land(who: Combatant, instance: Instance) -> None:
    world, name = who.world, instance.condition
    condition, serial = world.program.conditions[name], 0
    if twins := [other for other in who.conditions if other.condition == name]:
        if condition.stacking == "stack":
            serial = min(set(range(len(twins) + 1)) - {twin.serial for twin in twins})
        else:
            who.conditions = tuple([other for other in who.conditions if other.condition != name])
            instance = _extended(twins[-1], instance) if condition.stacking == "extend" else instance
            if (
                instance.is_new and not twins[-1].is_new
            ):  # setting fire to one who burns does not spare them a round
                instance = instance._replace(is_new=False)
    if instance.rounds is not None or instance.is_new:
        world.may_have_timed = True
    if instance.until:
        world.awaited.add(instance.until)
        world.awaits_others |= instance.of is not None
    if serial or world.open_events:
        instance = instance._replace(serial=serial, fresh=world.open_events)
        world.may_have_fresh |= world.open_events > 0
    who.conditions += (instance,)
    who.forget(condition.slot)


def _extended(old: Instance, new: Instance) -> Instance:
    """For `stacking: extend`. A condition that had no end still has none."""
    rounds = None if old.rounds is None or new.rounds is None else old.rounds + new.rounds
    if old.rounds is None and old.until is None:
        return new._replace(rounds=None, until=None, times=0, of=None)
    is_same_count = new.until is not None and (old.until, old.of) == (new.until, new.of)
    rounds = new.rounds if old.rounds is None else rounds
    return new._replace(rounds=rounds, times=new.times + old.times * is_same_count)


def release(who: Combatant) -> None:
    """Once a tied combatant has acted, the conditions that others gave it during the tie take effect."""
    waiting, who.waiting = who.waiting, ()
    if who.before_tie:
        if who.as_tied != (who.before_tie, who.values, who.conditions):
            who.forget(STANDING)
        who.before_tie = None
    for instance in waiting:
        if who.world.tracer:
            who.world.tracer.leave_steps()
            who.world.tracer.condition("apply", who, instance)
        land(who, instance)


def remove(who: Combatant, name: str, only: Instance | None = None) -> list[Trigger]:
    if only is None and who.waiting:
        who.waiting = tuple([instance for instance in who.waiting if instance.condition != name])
    if not who.conditions or not who.readings[who.world.program.conditions[name].slot]:
        return []
    ended = _end(who, lambda held: held.condition == name and (only is None or is_same(held, only)), "remove")
    on_end = who.world.program.conditions[name].on_end
    return [(who.world.rules.routine(on_end), who, instance) for instance in ended] if on_end else []


def is_same(one: Instance, other: Instance) -> bool:
    return one.condition == other.condition and one.serial == other.serial and one.inputs == other.inputs


def expire(who: Combatant, is_over: Callable[[Instance], bool]) -> list[Trigger]:
    world, triggers = who.world, []
    conditions = world.program.conditions
    for instance in sorted(_end(who, is_over, "expire"), key=lambda ended: conditions[ended.condition].slot):
        condition = conditions[instance.condition]
        for routine in filter(None, (condition.triggers.get("expired"), condition.on_end)):
            triggers.append((world.rules.routine(routine), who, instance))
    return triggers


def _end(who: Combatant, is_over: Callable[[Instance], bool], how: ConditionNews) -> list[Instance]:
    world = who.world
    world.scan(2 * len(who.conditions))
    ended = [instance for instance in who.conditions if is_over(instance)]
    if ended:
        who.conditions = tuple([instance for instance in who.conditions if not is_over(instance)])
    for instance in ended:
        who.forget(world.program.conditions[instance.condition].slot)
        if world.tracer:
            world.tracer.condition(how, who, instance)
    return ended


def retime(who: Combatant, position: int, instance: Instance) -> None:
    """Changes how long an instance has left. No formula can read that, so only the list of instances goes stale."""
    who.conditions = (*who.conditions[:position], instance, *who.conditions[position + 1 :])
    who.readings.pop(who.world.program.conditions[instance.condition].slot, None)


def start_round(world: World) -> None:
    for who in world.present:
        for position, held in enumerate(who.conditions):
            if (held.rounds or held.is_new) and not who.is_removed:
                retime(who, position, held._replace(rounds=held.rounds and held.rounds - 1, is_new=False))
