"""The round loop. Live play, simulation and exact fights all drive this one."""

from collections.abc import Sequence

from .. import limits
from ..errors import Refusal, RulesError, past_limit
from ..model.values import Value
from . import conditions
from .code import Code
from .machine import DISPATCH
from .world import Combatant, Frame, Standing, State, Turn, World

TURN_COST = 12  # the loop's own work for a turn, in steps
TURN_EVENTS = ("turn_start", "turn_end")


class Fight:
    def __init__(self, world: World) -> None:
        program = world.machine.program
        if not program.fight:
            raise RulesError(
                f"{program.name} has no 'fight' section, so it can't play a fight. Add one.", program.place
            )
        self.world = world
        self.rules = program.fight
        self.heeded = {event for event, names in world.machine.listeners.items() if names}
        self.codes = {name: world.machine.code(action) for name, action in program.actions.items()}
        self.as_listed: tuple[Turn, ...] = ()
        self.current: Turn | None = None
        self.tie_at: Value = None
        self.had_turn: frozenset[Combatant] = frozenset()  # only kept while a condition counts turns
        self.is_over = False
        self.winner: str | None = None
        self.spent = 0

    def save(self) -> State:
        return self.world.save(), self.current, self.tie_at, self.had_turn, self.is_over, self.winner

    def restore(self, state: State, this_round: int) -> None:
        world_state, self.current, self.tie_at, self.had_turn, self.is_over, self.winner = state
        self.world.restore(world_state)
        self.world.this_round, self.world.acting, self.spent = (
            this_round,
            self.current and self.current.who,
            0,
        )

    @property
    def acting_together(self) -> list[Combatant]:
        """Whose turn it is, and then those who are still to act in the same tie."""
        tied = [turn.who for turn in self.world.queue if self.tie_at is not None and turn.at <= self.tie_at]
        standing = [who for who in tied if not self.world.is_out(who)]
        return list(dict.fromkeys([self.current.who, *standing])) if self.current else []

    def start(self, given: dict[str, Value]) -> None:
        self.open_fight(given)
        self.advance()

    def next(self) -> None:
        self.end_turn()
        self.advance()

    def play(self, extent: str) -> None:
        """Unattended, for a `turn`, the rest of the `round`, or to the `end`."""
        last_round = {"turn": -1, "round": self.world.this_round, "end": limits.ROUNDS}[extent]
        self.require_turn()
        while True:
            self.play_turn()
            self.advance()
            if self.is_over or self.world.this_round > last_round:
                return

    def welcome(self, newcomers: Sequence[Combatant]) -> None:
        self.announce("fight_start", tuple(newcomers))

    def finish(self) -> None:
        if self.world.tracer:
            self.world.tracer.moment("end", self.winner or "")
        self.call_off()

    def call_off(self) -> None:
        world = self.world
        for who in world.everyone:
            self.release(who)
        self.is_over, self.current, self.tie_at, self.had_turn = True, None, None, frozenset()
        world.acting = None
        self.announce("fight_end", world.everyone)
        world.queue = ()

    def require_turn(self) -> Turn:
        if self.current is None:
            raise RulesError("The fight is over, so there is no turn to take. Close it with 'fight end'.")
        return self.current

    def open_fight(self, given: dict[str, Value]) -> None:
        world = self.world
        world.this_round = 0
        self.announce("fight_start", world.everyone)
        if self.rules.start:
            self.act(self.rules.start, given)
        if self.is_decided():
            return
        if world.queue:
            self.open_round()
        else:
            self.lapse()
            self.next_round()

    def play_turn(self) -> None:
        """The turn's own action, unless it is refused, and the turn's end."""
        turn = self.require_turn()
        who, action = turn.who, turn.action or self.rules.turn
        if action and not self.world.is_out(who):
            code = self.codes[action]
            given: dict[str, Value] = {"actor": who} if code.takes_actor else {}
            if turn.given:
                given.update(turn.given)
            self.attempt(code, given)
        self.announce("turn_end", (who,))
        self.leave_turn(who)

    def advance(self) -> None:
        while not self.is_over and self.current is None:
            self.step()

    def step(self) -> None:
        """From between turns: into the next turn, or else into the next round."""
        if self.world.queue:
            self.begin_turn()
            return
        if self.close_round() and self.is_decided():
            return
        if self.world.this_round < limits.ROUNDS:
            self.next_round()
        else:
            self.finish()

    def next_round(self) -> None:
        world = self.world
        world.this_round += 1
        self.charge(len(world.cast) // 8)
        conditions.start_round(world)
        self.open_round()
        if self.is_over:
            return
        if self.rules.order:
            self.act(self.rules.order, {})
        else:
            if len(self.as_listed) != len(world.everyone):
                places = enumerate(world.everyone, 1)
                self.as_listed = tuple(Turn(place, who) for place, who in places)
            world.queue += self.as_listed

    def open_round(self) -> None:
        if self.world.tracer:
            self.world.tracer.moment("round", str(self.world.this_round))
        if self.announce("round_start", self.world.everyone) or not self.rules.out_is_own_affair:
            self.is_decided()

    def close_round(self) -> bool:
        """Returns whether anything may have changed."""
        world = self.world
        if world.tracer:
            world.tracer.moment("round_end", str(world.this_round))
        if counts_turns := not world.awaited.isdisjoint(TURN_EVENTS):
            for who in world.everyone:
                if who not in self.had_turn and world.is_out(who):
                    self.pass_over(who)
            self.had_turn = frozenset()
        is_heeded = self.announce("round_end", world.everyone)
        if self.rules.after_round:
            self.act(self.rules.after_round, {})
        return self.lapse() or is_heeded or counts_turns or bool(self.rules.after_round or self.rules.order)

    def lapse(self) -> bool:
        self.world.budget = limits.ACTION_STEPS
        for who in self.world.cast:
            if who.conditions:
                self.dispatch(conditions.lapse(self.world))
                return True
        return False

    def begin_turn(self) -> None:
        world = self.world
        turn, world.queue = world.queue[0], world.queue[1:]
        who = turn.who
        self.spent += TURN_COST
        if self.rules.together and self.tie_at is None and world.queue and world.queue[0].at == turn.at:
            self.hold(turn)
        self.current, world.acting = turn, who
        if world.is_out(who):
            self.pass_over(who)
            self.leave_turn(who)
            return
        if world.tracer:
            world.tracer.moment("turn", who.name)
        if self.announce("turn_start", (who,)) and world.is_out(who):
            self.end_turn()

    def end_turn(self) -> None:
        who = self.require_turn().who
        self.announce("turn_end", (who,))
        self.leave_turn(who)

    def pass_over(self, who: Combatant) -> None:
        """A lost turn triggers nothing, but still counts, or what lasts until it would last for ever."""
        for event in TURN_EVENTS:
            self.world.budget = limits.ACTION_STEPS
            self.dispatch(conditions.begin(self.world, event, (who,), triggers=False))

    def leave_turn(self, who: Combatant) -> None:
        world = self.world
        self.current = world.acting = None
        if world.awaited and not world.awaited.isdisjoint(TURN_EVENTS):
            self.had_turn |= {who}
        if self.tie_at is not None:
            tied = {turn.who for turn in world.queue if turn.at <= self.tie_at}
            self.charge(len(world.queue) // 16)
            if who not in tied:
                self.release(who)
            if tied:
                return
            self.tie_at = None
        self.is_decided()

    def hold(self, first: Turn) -> None:
        world, sheets = self.world, self.world.machine.sheets
        tied = dict.fromkeys([first.who, *(turn.who for turn in world.queue if turn.at == first.at)])
        if len(tied) > 1:
            self.tie_at = first.at
            world.budget = limits.ACTION_STEPS
            for who in tied:
                is_out = world.is_out(who)
                who.held = Standing(
                    frozenset([name for name in sheets.automatic if sheets.instances(who, name)]), is_out
                )

    def release(self, who: Combatant) -> None:
        waiting, who.waiting, who.held = who.waiting, (), None
        for instance in waiting:
            conditions.apply(who, instance)

    def is_decided(self) -> bool:
        """Ends the fight if at most one side has anyone left."""
        left = None
        for who in self.world.everyone:
            if who.side != left and not self.world.is_out(who):
                if left is not None:
                    return False
                left = who.side
        self.winner = left
        self.finish()
        return True

    def announce(self, event: str, bearers: tuple[Combatant, ...]) -> bool:
        """Returns whether anything may have changed."""
        if event not in self.heeded and event not in self.world.awaited:
            return False
        self.world.budget = limits.ACTION_STEPS
        self.charge(len(self.world.cast) // 8)
        self.dispatch(conditions.begin(self.world, event, bearers))
        return True

    def dispatch(self, agenda: conditions.Agenda) -> None:
        if agenda:
            self.perform(self.world.machine.code(DISPATCH), [self.world, agenda])

    def attempt(self, code: Code, given: dict[str, Value]) -> None:
        world = self.world
        before = world.save()
        try:
            world.budget = limits.ACTION_STEPS
            self.perform(code, code.frame(world, given))
        except Refusal as refusal:
            self.charge(limits.ACTION_STEPS - world.budget)
            answers = world.luck.answers
            world.restore(before)
            world.luck.answers = answers
            if world.tracer:
                world.tracer.moment("refused", refusal.problems[0].message)

    def act(self, action: str, given: dict[str, Value]) -> None:
        world = self.world
        code = self.codes[action]
        world.budget = limits.ACTION_STEPS
        self.perform(code, code.frame(world, given))

    def perform(self, code: Code, frame: Frame) -> None:
        world = self.world
        world.budget, world.depth = limits.ACTION_STEPS, 0
        code.run(frame)
        self.charge(limits.ACTION_STEPS - world.budget)

    def charge(self, steps: int) -> None:
        self.spent += steps
        if self.spent > limits.FIGHT_STEPS:
            cure = "Look for a turn that queues itself, or use fewer combatants."
            raise past_limit("steps in one fight", limits.FIGHT_STEPS, cure, self.rules.place)
