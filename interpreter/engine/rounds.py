"""The round loop."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

from .. import limits
from ..errors import FightOver, Problem, Refusal, RulesError
from ..language import steps as s
from ..language.program import LOSING_TURNS, LOST_TURN, OUT, Routine
from ..language.values import Value
from ..spelling import find, offer
from . import conditions, events
from .budget import STEPS_PER_TURN
from .runtime import unset
from .world import BeforeTie, Combatant, Turn, World, WorldState

Extent: TypeAlias = Literal["turn", "round", "end"]

NOBODY = (None, None, None)
TURN_EVENTS = ("turn_start", "turn_end")


class FightState(NamedTuple):
    world: WorldState
    current: Turn | None
    tie_at: Value
    had_turn: frozenset[Combatant]
    is_over: bool
    winner: str | None


class Rounds:
    def __init__(self, world: World) -> None:
        program = world.program
        if not program.fight:
            raise RulesError(
                f"{program.name} has no 'fight' section, so it can't play a fight. Add one.", program.place
            )
        self.world = world
        self.rules = program.fight
        self.has_conditions = len(program.conditions) > 1  # every ruleset has the one for lost turns
        self.automatic_conditions = [one for one in program.conditions.values() if one.active]
        self.triggered_events = {
            event for condition in program.conditions.values() for event in condition.triggers
        }
        # Whether something can happen at a turn's start or end to one who has no applied condition.
        self.has_automatic_start = (
            bool(world.rules.listeners["turn_start"][1]) or self.world.may_always_lose_turns
        )
        self.has_automatic_end = bool(world.rules.listeners["turn_end"][1])
        # Whether the fight can end though nobody's sheet has changed.
        self.may_end_by_itself = bool(self.rules.winner) or OUT in program.readings.changeable
        self.order_may_decide = bool(self.rules.order) and (
            self.may_end_by_itself or not only_queues(program.actions[self.rules.order])
        )
        # Whether nothing can happen between one round and the next.
        self.is_bare = not (
            self.has_conditions or self.rules.after_round or self.may_end_by_itself or self.order_may_decide
        )
        self.usual_inputs: dict[tuple[str, Combatant | None], list[Value]] = {}
        # A refused turn is taken back. If none is expected, the saving that this needs can be left out.
        self.expects_refusals = True
        self.code = world.rules.actions
        self.rolling = world.rules.rolling_actions
        self.default_order: tuple[tuple[Combatant, ...], tuple[Turn, ...]] = (), ()
        # Two of `everyone` who were last seen standing on different sides. They are the first to be looked at.
        self.last_opposed: tuple[Any, ...] = NOBODY
        self.current: Turn | None = None
        self.tie_at: Value = None
        self.had_turn: frozenset[Combatant] = frozenset()  # only kept while a condition counts turns
        self.is_over = False
        self.winner: str | None = None
        self.turns_taken = 0
        self.refusals: Counter[Problem] = Counter()

    def save(self) -> FightState:
        return FightState(
            self.world.save(), self.current, self.tie_at, self.had_turn, self.is_over, self.winner
        )

    def restore(self, state: FightState, this_round: int) -> None:
        world_state, self.current, self.tie_at, self.had_turn, self.is_over, self.winner = state
        self.world.restore(world_state)
        self.last_opposed = NOBODY
        self.world.this_round, self.world.fight_steps, self.world.budget = this_round, 0, limits.ACTION_STEPS

    @property
    def acting_together(self) -> list[Combatant]:
        """Whose turn it is, and then those who are still to act in the same tie."""
        tied = [turn.who for turn in self.world.queue if self.tie_at is not None and turn.at <= self.tie_at]
        standing = [who for who in tied if not who.is_out()]
        return list(dict.fromkeys([self.current.who, *standing])) if self.current else []

    def start(self, given: Mapping[str, Value]) -> None:
        self.open_fight(given)
        self.advance()

    def next(self) -> None:
        if self.current or self.is_over:
            self.end_turn(self.require_turn().who)
        self.advance()

    def play_on(self) -> None:
        """One turn. After a round's last it stops, and the next call changes the round."""
        if not (self.current or self.is_over):
            self.advance()
            return
        self.take_turn(self.require_turn())
        self.move_on()

    def move_on(self, *, was_lost: bool = False) -> None:
        """Ends this turn and begins the next, but stops at the end of the round."""
        self.end_turn(self.require_turn().who, was_lost=was_lost)
        while self.current is None and not self.is_over and self.world.queue:
            self.begin_turn()

    def play(self, extent: Extent) -> None:
        """Unattended, for a turn, the rest of the round, or to the end."""
        world, turn = self.world, self.require_turn()
        last_round = {"turn": -1, "round": world.this_round, "end": limits.ROUNDS}[extent]
        while True:
            self.take_turn(turn)
            self.end_turn(turn.who)
            while self.current is None:
                if self.is_over:
                    return
                if world.queue:
                    self.begin_turn()
                else:
                    self.change_round()
            if world.this_round > last_round:
                return
            turn = self.current

    def play_whole(self, given: Mapping[str, Value]) -> None:
        self.start(given)
        if not self.is_over:
            self.play("end")

    def welcome(self, newcomers: Sequence[Combatant]) -> None:
        self.announce("fight_start", newcomers)

    def remove(self, leaving: Sequence[Combatant]) -> None:
        world = self.world
        for who in leaving:
            conditions.release(who)
            who.is_removed = True
        world.everyone = tuple(who for who in world.everyone if not who.is_removed)
        world.queue = tuple(turn for turn in world.queue if not turn.who.is_removed)
        if self.current and self.current.who.is_removed:
            self.move_on(was_lost=True)
        elif not self.is_over and self.tie_at is None:
            self.is_decided()

    def finish(self) -> None:
        if self.world.tracer:
            self.world.tracer.moment("end", self.winner or "")
        self.call_off()

    def call_off(self) -> None:
        world = self.world
        self.end_tie()
        self.is_over, self.current, self.had_turn = True, None, frozenset()
        took_part = world.everyone
        if len(world.present) > len(took_part):
            took_part += tuple(who for who in world.present if who.is_removed)
        self.announce("fight_end", took_part)
        world.queue = ()
        for who in took_part:
            if who.conditions:
                conditions.remove(who, LOSING_TURNS)

    def require_turn(self) -> Turn:
        if self.current is None:
            raise FightOver("The fight is over, so there is no turn to take.")
        return self.current

    def open_fight(self, given: Mapping[str, Value]) -> None:
        world = self.world
        world.this_round = 0
        self.announce("fight_start", world.everyone)
        if self.rules.start:
            self.run(self.rules.start, None, self.inputs(self.rules.start, None, given))
        if self.is_decided():
            return
        if world.queue:
            self.open_round()
        else:
            self.lapse()
            self.next_round()

    def advance(self) -> None:
        while self.current is None and not self.is_over:
            self.step()

    def step(self) -> None:
        """From between turns: into the next turn, or else into the next round."""
        if self.world.queue:
            self.begin_turn()
        else:
            self.change_round()

    def change_round(self) -> None:
        if self.is_bare and not self.world.tracer and self.world.this_round < limits.ROUNDS:
            self.world.this_round += 1
            self.queue_turns()
        else:
            self.after_round(may_be_decided=self.close_round())

    def after_round(self, *, may_be_decided: bool) -> None:
        if may_be_decided and self.is_decided():
            return
        if self.world.this_round < limits.ROUNDS:
            self.next_round()
        else:
            self.finish()

    def next_round(self) -> None:
        world = self.world
        world.this_round += 1
        if world.may_have_timed:
            conditions.start_round(world)
        if self.has_conditions or self.may_end_by_itself or world.tracer:
            self.open_round()
        if not self.is_over:
            self.queue_turns()

    def queue_turns(self) -> None:
        world = self.world
        if self.rules.order:
            world.is_setting_order = True
            self.act(self.rules.order)
            world.is_setting_order = False
            return
        if self.default_order[0] is not world.everyone:
            self.default_order = (
                world.everyone,
                tuple(Turn(place, who) for place, who in enumerate(world.everyone, 1)),
            )
        world.queue += self.default_order[1]

    def open_round(self) -> None:
        if self.world.tracer:
            self.world.tracer.moment("round", str(self.world.this_round))
        if self.announce("round_start", self.world.everyone) or self.may_end_by_itself:
            self.is_decided()

    def close_round(self) -> bool:
        """Returns whether anything may have changed."""
        world = self.world
        if world.tracer:
            world.tracer.moment("round_end", str(world.this_round))
        if not (self.has_conditions or self.rules.after_round):
            return self.order_may_decide
        if counts_turns := not world.awaited.isdisjoint(TURN_EVENTS):
            for who in world.present:
                is_absent = who.is_removed and world.awaits_others
                if who not in self.had_turn and (is_absent or (who.readings[OUT] and who in world.everyone)):
                    self.pass_over(who)
            self.had_turn = frozenset()
        has_triggers = self.announce("round_end", world.everyone)
        if self.rules.after_round:
            self.act(self.rules.after_round)
        return (
            self.lapse()
            or has_triggers
            or counts_turns
            or bool(self.rules.after_round)
            or self.order_may_decide
        )

    def begin_turn(self) -> None:
        world = self.world
        queue = world.queue
        self.current = turn = queue[0]
        world.queue = queue[1:]
        world.budget -= STEPS_PER_TURN + len(queue) // 16
        who = turn.who
        if self.rules.together and self.tie_at is None and world.queue and queue[1].at == turn.at:
            self.begin_tie(turn)
        if who.readings[OUT]:
            if world.awaited:
                self.pass_over(who)
            self.end_turn(who, was_lost=True)
        elif (
            who.conditions or self.has_automatic_start or world.awaits_others or world.tracer
        ) and not self.opens(who):
            self.end_turn(who)

    def opens(self, who: Combatant) -> bool:
        """Announces the turn, and returns whether it may then be taken."""
        if self.world.tracer:
            self.world.tracer.moment("turn", who.name)
        if self.announce("turn_start", (who,)) and who.readings[OUT]:
            return False
        return not ((who.conditions or self.world.may_always_lose_turns) and self.loses_turn(who))

    def loses_turn(self, who: Combatant) -> bool:
        """The turn still begins and ends, so its triggers run, but it has no action."""
        world = self.world
        if not who.loses_turns():
            return False
        if world.tracer:
            stopping = (one for one in world.program.conditions.values() if one.loses_turns)
            world.tracer.moment("lost_turn", next(one.name for one in stopping if who.readings[one.slot]))
        if LOST_TURN in world.awaited:
            self.count(LOST_TURN, who)
        return True

    def take_turn(self, turn: Turn) -> None:
        """The turn's own action, unless it is refused."""
        world, who, name = self.world, turn.who, turn.action or self.rules.turn
        if world.tracer and who.conditions and self.loses_turn(who):  # by a ruling, after the turn began
            return
        if not name or who.readings[OUT]:
            return
        inputs = None if turn.given else self.usual_inputs.get((name, who))
        before = self.expects_refusals and world.save()
        self.turns_taken += 1
        try:
            self.run(name, who, self.inputs(name, who, dict(turn.given)) if inputs is None else inputs)
        except Refusal as refusal:
            if not before:
                raise
            self.refusals[refusal.locate(world.rules.place_of(refusal)).problems[0]] += 1
            answers = world.answers  # a refused turn has still used its answers
            world.restore(before)
            world.answers = answers
            if world.tracer:
                world.tracer.moment("refused", refusal.problems[0].message)

    def inputs(self, name: str, who: Combatant | None, given: Mapping[str, Value]) -> list[Value]:
        """For an action that the loop runs. `who` is its actor, if it is a turn."""
        fields = self.world.program.actions[name].inputs
        actor = fields.by_name.get("actor")
        known = {"actor": who, **given} if who and actor and actor.type.kind == "combatant" else given
        found = [known[field.name] if field.name in known else unset(field) for field in fields]
        if not given:
            self.usual_inputs[name, who] = found
        return found

    def end_turn(self, who: Combatant, *, was_lost: bool = False) -> None:
        world = self.world
        if (who.conditions or self.has_automatic_end or world.awaits_others) and not was_lost:
            self.announce("turn_end", (who,))
        self.current = None
        if world.awaited and ("turn_start" in world.awaited or "turn_end" in world.awaited):
            self.had_turn |= {who}
        if self.tie_at is None or self.leaves_tie(who):
            self.is_decided()

    def leaves_tie(self, who: Combatant) -> bool:
        """Returns whether that ends the tie."""
        tied = []
        for turn in self.world.queue:
            if turn.at > self.tie_at:
                break
            tied.append(turn.who)
        if who not in tied:
            conditions.release(who)
        if not tied:
            self.end_tie()
        return not tied

    def begin_tie(self, first: Turn) -> None:
        tied = {first.who: None}
        for turn in self.world.queue:
            if turn.at != first.at:
                break
            tied[turn.who] = None
        if len(tied) > 1:
            self.tie_at = first.at
            for who in tied:
                held = [one.name for one in self.automatic_conditions if who.readings[one.slot]]
                who.before_tie = BeforeTie(frozenset(held), who.readings[OUT])
                who.as_tied = who.before_tie, who.values, who.conditions

    def end_tie(self) -> None:
        """A combatant whose turn was moved out of the tie may still be waiting for its conditions."""
        self.tie_at = None
        for who in self.world.present:
            if who.before_tie or who.waiting:
                conditions.release(who)

    def is_decided(self) -> bool:
        """Ends the fight if `winner` names a side, or if at most one side has anyone left."""
        left = self.declared_winner() if self.rules.winner else None
        if left is None:
            everyone, one, other = self.last_opposed
            if (
                everyone is self.world.everyone
                and one.side != other.side
                and not (one.readings[OUT] or other.readings[OUT])
            ):
                return False
            first = None
            self.world.budget -= len(self.world.everyone) // 16
            for who in self.world.everyone:
                if who.side != left and not who.readings[OUT]:
                    if first:
                        self.last_opposed = self.world.everyone, first, who
                        return False
                    first, left = who, who.side
        self.winner = left
        self.finish()
        return True

    def declared_winner(self) -> str | None:
        world = self.world
        assert self.rules.winner
        name: str | None = world.rules.evaluate(self.rules.winner, world)
        if name is not None and not find(name, world.sides):
            message = (
                f"The fight's 'winner' is '{name}', but no side has that name. {offer(name, world.sides)}"
            )
            raise RulesError(message, self.rules.place)
        return name and find(name, world.sides)

    def announce(self, event: str, bearers: Sequence[Combatant]) -> bool:
        """Returns whether anything may have changed."""
        world = self.world
        if event not in self.triggered_events and event not in world.awaited:
            return False
        if world.budget < limits.ACTION_STEPS:
            world.refill()
        self.emit(event, bearers)
        return True

    def pass_over(self, who: Combatant) -> None:
        """A lost turn triggers nothing. It still counts toward `until`, or such conditions would never end."""
        for event in TURN_EVENTS:
            if event in self.world.awaited and (who.conditions or self.world.awaits_others):
                self.world.refill()
                self.count(event, who)

    def lapse(self) -> bool:
        if not (self.world.may_have_timed and events.has_lapsing(self.world)):
            return False
        self.world.refill()
        self.end_what_lapses()
        return True

    def act(self, name: str) -> None:
        inputs = self.usual_inputs.get((name, None))
        self.run(name, None, self.inputs(name, None, {}) if inputs is None else inputs)

    # Only the four methods below can roll dice, so exact fights override only these.

    def run(self, name: str, actor: Combatant | None, inputs: Sequence[Value]) -> None:
        world = self.world
        if world.budget < limits.ACTION_STEPS:
            world.refill()
        if name in self.rolling and world.dice.fight:
            world.dice.numbers = next(world.dice.turns[name, actor.name if actor else ""])
        if len(inputs) == 1:  # as most turns have, and Python makes such a call far quicker
            self.code[name].run(world, 0, actor, actor, inputs[0])
        elif inputs:
            self.code[name].run(world, 0, actor, actor, *inputs)
        else:
            self.code[name].run(world, 0, actor, actor)

    def emit(self, event: str, bearers: Sequence[Combatant]) -> None:
        events.emit(self.world, 0, event, bearers)

    def count(self, event: str, who: Combatant) -> None:
        events.pass_over(self.world, event, who)

    def end_what_lapses(self) -> None:
        events.lapse(self.world)


def only_queues(action: Routine) -> bool:
    harmless = s.Let | s.Roll | s.If | s.Each | s.While | s.QueueTurn | s.Say
    return all(isinstance(step, harmless) for step in s.all_steps(action.body))
