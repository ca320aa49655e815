"""Bringing combatants into a world from their sheets, and setting the scene."""

import math
from collections import ChainMap
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import cast

from .. import limits
from ..errors import Place, RulesError, past_limit
from ..language.dice import Combined, Dice, Pool
from ..language.program import Field, Sheet, StartingCondition
from ..language.types import INT
from ..language.values import Instance, Reference, Value
from ..spelling import find, offer
from . import conditions
from .world import Combatant, World

STEPS_TO_JOIN = 20


class Arrivals:
    """Add several combatants, and then call `ready` once, since their sheets may name each other."""

    def __init__(self, world: World, characters: Mapping[str, Sheet] | None = None) -> None:
        self.world = world
        self.program = world.program
        self.known = ChainMap(cast("dict[str, Sheet]", characters or {}), self.program.roster)
        self.pending: list[tuple[Combatant, Sheet]] = []
        self.players: Sequence[str] = ()  # the names or sides that people play
        self.aliases: dict[str, Combatant] = {}
        self.scene: dict[str, Value] = {}  # what is given for the scene, until it is set
        self.throw: Callable[[Dice], int] = lambda dice: world.dice.total(
            dice
        )  # for dice in the place of a number
        self.thrown: list[tuple[str, str, Dice, int]] = []  # whose, for what, the dice and their total

    def add(
        self, sheet: Sheet, name: str, side: str, place: Place | None = None, *, takes_part: bool = True
    ) -> Combatant:
        world = self.world
        if len(world.present) >= limits.COMBATANTS:
            raise past_limit("combatants in a fight", limits.COMBATANTS, "Use fewer.", place)
        who = world.recruits.get((name, sheet.like))
        if who is None or who.origin is not sheet:
            who = world.recruits[name, sheet.like] = Combatant(world, name, side, sheet)
        who.side, who.conditions, who.waiting, who.before_tie = side, (), (), None
        who.is_player = who.is_character or (takes_part and who.is_among(self.players))
        world.present += (who,)
        if takes_part:
            world.everyone += (who,)
            who.change_side(side)
        self.pending.append((who, sheet))
        return who

    def free_name(self, name: str, first: int = 2) -> str:
        taken = {who.name for who in self.world.present}
        if first > 1 and name not in taken:
            return name
        return next(
            free
            for number in range(first, first + len(taken) + 1)
            if (free := f"{name}_{number}") not in taken
        )

    def name_for(self, name: str, *, is_one_of_several: bool = False) -> str:
        """Those who would share a name are numbered."""
        present = {who.name for who in self.world.present}
        if is_one_of_several or name in present or f"{name}_1" in present:
            return self.free_name(name, 1 + (name in present))
        return name

    def ready(self) -> None:
        """Looks up the combatants that the new sheets name, works out their defaults, and applies their conditions."""
        program, world = self.program, self.world
        sets_scene = len(world.scene) < len(program.scene.by_name)
        if sets_scene:
            world.scene = tuple(
                self.linked(self.scene.get(field.name, field.default), "") for field in program.scene
            )
        for who, sheet in self.pending:  # grows as sheets name others
            who.values = tuple(
                self.settled(who, field, sheet.values.get(field.name, field.default))
                for field in program.sheet
            )
            who.readings.clear()
        for name in program.defaults:
            if name in program.sheet.by_name:
                field = program.sheet.by_name[name]
                for who, sheet in self.pending:
                    if name not in sheet.values:
                        who.put(field.slot, self.default_of(field, who))
            elif (
                sets_scene
                and (field := program.scene.by_name[name.removeprefix("scene.")]).name not in self.scene
            ):
                world.put(field.slot, self.default_of(field))
        arrived, self.pending = self.pending, []
        for who, sheet in arrived:
            for condition in sheet.conditions:
                self.give(who, condition)

    def settled(self, who: Combatant, field: Field, written: Value) -> Value:
        """Dice in a number's place are thrown, and a name becomes the combatant who has it."""
        if not (isinstance(written, Pool | Combined) and field.type.is_numeric):
            return self.linked(written, who.side)
        number = self.throw(written)
        number = number if field.low is None else max(number, math.ceil(field.low))
        number = number if field.high is None else min(number, math.floor(field.high))
        self.thrown.append((who.name, field.name, written, number))
        return number

    def default_of(self, field: Field, *subjects: Combatant) -> Value:
        if field.derived is None:
            return self.linked(field.default, subjects[0].side if subjects else "")
        with self.own_budget(field.place):
            return self.world.rules.evaluate(field.derived, self.world, *subjects)

    def own_budget(self, place: Place | None) -> AbstractContextManager[None]:
        return self.world.running(place)

    def give(self, who: Combatant, condition: StartingCondition) -> None:
        name, given, rounds, until, times, whose, waits, is_new = condition
        if rounds is not None:
            rounds = max(0, self.settled(who, Field(f"rounds of {name}", INT), rounds))
        given = {key: self.linked(value, who.side) for key, value in given.items()}
        whose, world = self.linked(whose, who.side), self.world
        self.ready()
        with self.own_budget(self.program.conditions[name].place):
            inputs = world.rules.inputs(self.program.conditions[name].inputs, world, given, who, None)
        is_new &= self.program.conditions[name].does_damage
        instance = Instance(name, inputs, rounds, until, times, whose, is_new=is_new)
        if waits:
            who.waiting += (instance,)
        else:
            conditions.land(who, instance)

    def linked(self, value: Value, side: str) -> Value:
        """A name on a sheet means the combatant of that name, or else a roster entry, added as a bystander."""
        if type(value) is tuple:
            return tuple(self.linked(item, side) for item in value)
        if not isinstance(value, Reference):
            return value
        present = self.aliases | {who.name: who for who in self.world.present}
        if name := find(value.name, present):
            return present[name]
        if not (name := find(value.name, self.known)):
            cure = offer(value.name, present)
            raise RulesError(f"A sheet names '{value.name}', who is not here or in the roster. {cure}")
        return self.add(self.known[name], name, side, takes_part=False)


class _DuringAnAction(Arrivals):
    def own_budget(self, place: Place | None) -> AbstractContextManager[None]:
        """The steps count toward the action that is under way."""
        return nullcontext()


def join(world: World, entry: str, side: str, *thrown: int) -> Combatant:
    """Steps before this one have rolled the dice on the entry's sheet, so that odds can follow them."""
    world.spend(STEPS_TO_JOIN + len(world.program.sheet.by_name) + len(world.present) // 4)
    arrivals, totals = _DuringAnAction(world), list(thrown)
    arrivals.throw = lambda dice: totals.pop(0) if totals else world.dice.total(dice)
    who = arrivals.add(world.program.roster[entry], arrivals.name_for(entry), find(side, world.sides) or side)
    arrivals.ready()
    return who
