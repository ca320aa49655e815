"""A condition in words, with the time that it has left."""

from contextlib import suppress

from ..engine.world import Combatant
from ..errors import RulesError
from ..language.printing import for_people
from ..language.program import LOST_TURN
from ..language.values import Instance
from ..spelling import counted, spaced


def rounds_left(rounds: int | None) -> str:
    return "" if rounds is None else counted(rounds, "more round") if rounds else "this round"


def time_left(instance: Instance) -> str:
    whose = f"{for_people(instance.of)}'s " if instance.of else ""
    until = ""
    if instance.until == LOST_TURN:
        until = counted(instance.times, "turn")
    elif instance.until in ("round_end", "turn_end") and instance.times > 1 and not whose:
        until = f"for {counted(instance.times, instance.until.removesuffix('_end'))}"
    elif instance.until:
        until = f"until {whose}{spaced(instance.until)}" + f" {instance.times} times" * (instance.times > 1)
    return ", ".join(filter(None, [rounds_left(instance.rounds), until]))


def details_of(who: Combatant, instance: Instance) -> str:
    """Its inputs, unless the condition says how it reads, and its time left."""
    condition = who.world.program.conditions[instance.condition]
    inputs = () if condition.reads else zip(condition.inputs.by_name, instance.inputs, strict=True)
    parts = [f"{spaced(name)} {for_people(value)}" for name, value in inputs if value is not None]
    return ", ".join(filter(None, [*parts, time_left(instance)]))


def condition_text(who: Combatant, instance: Instance) -> str:
    """As a tracker shows it, such as `bleeds 3` or `on fire (2 more rounds)`."""
    world, name = who.world, spaced(instance.condition)
    if instance.until == LOST_TURN:
        return f"loses {time_left(instance)}"
    if reads := world.program.conditions[instance.condition].reads:
        with suppress(RulesError), world.running(None):
            name = world.rules.evaluate(reads, world, who, instance, *instance.inputs)
    return f"{name} ({details})" if (details := details_of(who, instance)) else name
