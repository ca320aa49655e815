"""The actions that a combatant could take as things stand, for `other` on the turn's menu."""

from contextlib import suppress
from itertools import islice, product

from ..engine.world import Combatant
from ..errors import Refusal, RulesError
from ..language.program import Routine
from ..language.types import COMBATANT

MOST_TRIES = 40


def possible_actions(who: Combatant) -> list[Routine]:
    """Those whose first combatant input it can be. The ones that run the fight, or that deal damage, are left out."""
    program = who.world.program
    fight = program.fight
    machinery = {fight.start, fight.order, fight.turn, fight.after_round} if fight else set()
    machinery |= {program.health.actions.get("harm", "")} if program.health else set()
    listed = (one for one in program.actions.values() if not one.internal and one.name not in machinery)
    return [action for action in listed if _is_allowed(action, who)]


def _is_allowed(action: Routine, who: Combatant) -> bool:
    """It is tried on each of the others. One that needs more than combatants can't be tried, and so is offered."""
    world = who.world
    people = [one for one in action.inputs if one.type.kind == "combatant"]
    if not people:
        return False
    needed = [one for one in action.inputs if one.required and one is not people[0]]
    if any(one.type != COMBATANT for one in needed):
        return True
    others, before = [*who.foes(), *who.allies(), who], world.save()
    for chosen in islice(product(others, repeat=len(needed)), MOST_TRIES):
        given = {people[0].name: who} | {one.name: other for one, other in zip(needed, chosen, strict=True)}
        try:
            with suppress(Refusal), world.running(action.place):
                world.rules.routine(action).run(
                    world, 0, who, None, *world.rules.inputs(action.inputs, world, given)
                )
                return True
        except RulesError:
            return True  # so that its mistake is seen
        finally:
            world.restore(before)
    return False
