"""Events: they run their bearers' triggers, and then count toward the conditions that last until them.

An event neither triggers nor counts an instance that was applied during it. So each instance records, as
`fresh`, how many events were under way when it was applied, and those events skip it.

Odds go through the parts of `emit` and `lapse` one by one, for many states at once.
"""

from collections.abc import Iterable, Sequence

from ..language.values import Instance, Value
from .budget import ITEMS_PER_STEP
from .conditions import Trigger, expire, is_same, retime
from .world import Code, Combatant, World

AUTOMATIC = (Instance(""),)  # stands for a `while` condition, whose test is made when its trigger is reached


def emit(
    world: World, depth: int, event: str, bearers: Sequence[Combatant], values: tuple[Value, ...] = ()
) -> tuple[Value, ...]:
    """Returns the event's values as the last trigger left them."""
    listening, automatic, steps = world.rules.listeners[event]
    level = world.open_events = world.open_events + 1
    for who in bearers:
        world.budget -= steps
        for slot, is_automatic, code in listening if who.conditions else automatic:
            for instance in who.readings[slot]:
                if not (is_automatic or (instance.fresh < level and due(who, slot, instance))):
                    continue
                if not (values or instance.inputs):  # Python makes such a call far quicker
                    code.run(world, depth + 1, who, who, who, instance)
                    continue
                old = values
                values = code.run(world, depth + 1, who, who, who, instance, *instance.inputs, *old)
                if world.tracer and values != old:
                    world.tracer.reaction(who, instance, event, old, values)
    if event in world.awaited and (ending := count(world, event, bearers)):
        run_triggers(world, depth, ending)
    if world.may_have_fresh:
        close(world)
    else:
        world.open_events = level - 1
    return values


def pass_over(world: World, event: str, who: Combatant) -> None:
    """Counts the event, and triggers nothing."""
    world.open_events += 1
    run_triggers(world, 0, count(world, event, (who,)))
    close(world)


def lapse(world: World) -> None:
    """Ends the conditions whose last round this is."""
    world.open_events += 1
    while ending := lapsing(world):
        world.scan(len(world.present))
        run_triggers(world, 0, ending)
    close(world)


def run_triggers(world: World, depth: int, triggers: Iterable[Trigger]) -> None:
    for code, who, instance in triggers:
        code.run(world, depth + 1, who, who, who, instance, *instance.inputs)


def listeners(
    world: World, event: str, bearers: Sequence[Combatant]
) -> list[tuple[Code, Combatant, int, Instance]]:
    """The triggers that `emit` may run: by bearer, then as the conditions are declared, oldest instance first."""
    found, listening = [], world.rules.listeners[event][0]
    for who in bearers:
        for slot, is_automatic, code in listening:
            if is_automatic or who.conditions:
                for instance in AUTOMATIC if is_automatic else who.readings[slot]:
                    found.append((code, who, slot, instance))
    world.scan(len(found) + len(bearers) * len(listening) + len(world.present))
    return found


def due(who: Combatant, slot: int, listed: Instance) -> Instance | None:
    """The current version of `listed`, or None if an earlier trigger ended or replaced it."""
    for present in who.readings[slot]:
        if (
            present is listed
            or listed is AUTOMATIC[0]
            or (is_same(present, listed) and present.fresh < who.world.open_events)
        ):
            found: Instance = present
            return found
    return None


def count(world: World, event: str, bearers: Sequence[Combatant]) -> list[Trigger]:
    counting, triggers = bearers, []
    if world.awaits_others:
        counting = world.present
        world.budget -= len(counting) // ITEMS_PER_STEP
    for who in counting:
        if not who.conditions:
            continue
        has_run_out = False
        for position, held in enumerate(who.conditions):
            if held.until == event and held.fresh < world.open_events and (held.of or who) in bearers:
                retime(who, position, held._replace(times=held.times - 1))
                has_run_out |= held.times <= 1
        if has_run_out:
            triggers += expire(who, lambda held: held.until is not None and held.times <= 0)
    return triggers


def has_lapsing(world: World) -> bool:
    for who in world.present:
        for held in who.conditions:
            if held.rounds == 0 and not who.is_removed:
                return True
    return False


def lapsing(world: World) -> list[Trigger]:
    return [
        trigger
        for who in world.present
        if who.conditions and not who.is_removed
        for trigger in expire(who, lambda held: held.rounds == 0)
    ]


def close(world: World) -> None:
    world.open_events = level = world.open_events - 1
    if world.may_have_fresh:
        world.may_have_fresh = level > 0
        world.budget -= len(world.present) // ITEMS_PER_STEP
        for who in world.present:
            for position, held in enumerate(who.conditions):
                if held.fresh > level:
                    retime(who, position, held._replace(fresh=level))
