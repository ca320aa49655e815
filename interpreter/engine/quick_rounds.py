"""The round loop for a fight that nobody watches."""

from collections.abc import Mapping, Sequence

from .. import limits
from ..language.program import OUT
from ..language.values import Value
from .budget import STEPS_PER_TURN
from .events import emit
from .rounds import TURN_EVENTS, Rounds
from .world import Combatant, World


class QuickRounds(Rounds):
    """Plays the fight that `Rounds` would, with the plain cases of a turn written out in one loop."""

    def __init__(self, world: World) -> None:
        super().__init__(world)
        action = world.program.actions.get(self.rules.turn)
        inputs = [(one.name, one.type.kind) for one in (action.inputs if action else ())]
        self.takes_only_actor = inputs == [("actor", "combatant")]

    def play_whole(self, given: Mapping[str, Value]) -> None:
        world, name, together, limit = self.world, self.rules.turn, self.rules.together, limits.ACTION_STEPS
        world.may_have_timed = any(who.conditions or who.waiting for who in world.present)
        self.open_fight(given)
        has_start = self.has_automatic_start or "turn_start" in world.awaited
        has_end = self.has_automatic_end or not world.awaited.isdisjoint(TURN_EVENTS)
        hears_start, hears_end = (event in self.triggered_events for event in TURN_EVENTS)
        is_plain = self.takes_only_actor and name in self.rolling and not self.expects_refusals
        dice, code = world.dice, self.code.get(name)
        while not self.is_over:
            queue = world.queue
            if not queue:
                self.change_round()
                continue
            turn = queue[0]
            who = turn.who
            if who.readings[OUT]:
                self.begin_turn()
                continue
            world.queue = queue[1:]
            world.budget -= STEPS_PER_TURN + len(queue) // 16
            if together and self.tie_at is None and world.queue and queue[1].at == turn.at:
                self.begin_tie(turn)
            if (has_start or (who.conditions and (hears_start or who.loses_turns()))) and not self.opens(who):
                pass
            elif is_plain and code and not (turn.action or turn.given):
                if world.budget < limit:
                    world.refill()
                self.turns_taken += 1
                dice.numbers = next(dice.turns[name, who.name])
                code.run(world, 0, who, who, who)
            else:
                self.take_turn(turn)
            if has_end or (hears_end and who.conditions) or self.tie_at is not None:
                self.end_turn(who)
            else:
                self.is_decided()

    def announce(self, event: str, bearers: Sequence[Combatant]) -> bool:
        world = self.world
        if event not in self.triggered_events and event not in world.awaited:
            return False
        if world.budget < limits.ACTION_STEPS:
            world.refill()
        emit(world, 0, event, bearers)
        return True
