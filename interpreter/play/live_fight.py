"""A fight in a world, and what each move does to it. `Fight` builds one from its record for every move."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Self

from ..documents.nodes import Node
from ..engine.rounds import Extent, Rounds
from ..engine.turns import move_turn
from ..engine.world import Combatant
from ..errors import InputError, RulesError
from ..inputs.arguments import Choices, Supplied, new_seed, read_inputs
from ..inputs.asking import NOBODY, PLAYERS, Asking
from ..inputs.encounter import Encounter, dice_for_extras, joined_tactics
from ..inputs.tactics import choices_of_foes
from ..language.program import Sheet
from ..language.values import Value
from ..loaded_rules import Rules
from ..spelling import by_start, find, offer, titled
from .resolver import Stage
from .results import Resolution
from .rulings import Ruling, overrule
from .saved.fights import resume, update_record
from .saved.state import FightRecord, SheetRecord, blank_fight
from .shorthand import Shorthand
from .status import Status, fight_status


class LiveFight:
    def __init__(self, stage: Stage, record: FightRecord) -> None:
        self.stage, self.world, self.record = stage, stage.world, record
        self.rounds: Rounds | None = None  # until it has started
        self.start_inputs: dict[str, Value] = {}
        stage.is_in_fight, stage.notes = True, record["notes"]

    @classmethod
    def new(
        cls,
        rules: Rules,
        encounter: Encounter,
        seed: int,
        characters: Mapping[str, Sheet],
        *,
        number: int = 1,
    ) -> Self:
        """`number` says which of the seed's fights it is, where the encounter has dice in it."""
        record = blank_fight(seed)
        record["name"], record["game"] = encounter.name, rules.program.game
        record["tactics"] = encounter.tactics.plain() or {}
        record["players"] = None if encounter.players.is_null else list(map(str, encounter.players.items))
        fight = cls(Stage(rules, characters), record)
        fight.stage.muster.throw = dice_for_extras(seed, number)
        with fight.world.running(None):
            fight.start_inputs = encounter.deploy(fight.stage.muster)
        return fight

    @classmethod
    def resumed(cls, rules: Rules, record: FightRecord, characters: Mapping[str, Sheet]) -> Self:
        fight = cls(Stage(rules, characters), record)
        with fight.world.running(None):
            fight.rounds, fight.start_inputs = resume(fight.stage.muster, record)
        return fight

    def saved(self, characters: Mapping[str, SheetRecord]) -> FightRecord:
        update_record(self.record, self.world, self.rounds, self.start_inputs, characters)
        return self.record

    def status(self) -> Status:
        return fight_status(self.world, self.rounds, self.players(), self.record)

    def players(self) -> list[Combatant]:
        """Those whom the table plays."""
        names = self.record["players"] if self.record["asked"] is None else self.record["asked"]
        if names is None:
            return [who for who in self.world.everyone if who.is_character]
        return [who for who in self.world.everyone if who.is_among(names)]

    def asked_players(self) -> list[Combatant]:
        """Where nothing says who the players are, the first side is asked."""
        if (
            (players := self.players())
            or self.record["players"] is not None
            or self.record["asked"] is not None
        ):
            return players
        return [who for who in self.world.everyone if who.side == self.world.sides[0]]

    def shorthand(self) -> Shorthand:
        current = self.rounds and self.rounds.current
        sides = {who.name: who.side for who in self.world.everyone}
        return Shorthand(self.stage.rules, sides, current.who.name if current else None)

    @contextmanager
    def move(self, supplied: Supplied, asking: Asking = NOBODY) -> Iterator[None]:
        """Each move goes on with the dice where the last one left them, unless it has a seed of its own."""
        seed, taken = self.record["dice"] if supplied.get("seed") is None else (new_seed(supplied["seed"]), 0)
        if PLAYERS in asking.names:
            asking.names = [
                *(name for name in asking.names if name != PLAYERS),
                *(who.name for who in self.asked_players()),
            ]
        with self.stage.move(seed, supplied, asking):
            self.stage.dice.skip(taken)
            yield
        self.record["dice"] = [seed, self.stage.dice.taken]

    def start(self) -> Rounds:
        if self.rounds:
            raise InputError("This fight has started already. To play it again, make a new one.")
        self.rounds = Rounds(self.world)
        self.stage.meet_players()
        self.record["tactics"] = joined_tactics(Node.of(self.record["tactics"]), self.stage.prefer).plain()
        self.rounds.start(self.start_inputs)
        return self.rounds

    def next(self) -> None:
        if self.rounds:
            self._leave_turn()
            self.rounds.next()
        else:
            self.start()

    def play_on(self) -> None:
        if self.rounds:
            self._leave_turn(is_played=True)
            self.rounds.play_on()
        else:
            self.start()

    def auto(self, extent: Extent) -> None:
        if rounds := self.rounds:
            if rounds.is_over:
                rounds.require_turn()
            self._leave_turn(is_played=True)
            rounds.advance()
        else:
            rounds = self.start()
        if not rounds.is_over:
            rounds.play(extent)

    def _leave_turn(self, *, is_played: bool = False) -> None:
        self.record["has_acted"] = False
        self.stage.meet_players()
        if is_played and self.rounds and self.rounds.current:
            self.stage.tracer.moment("turn", self.rounds.current.who.name)

    def do(self, action: str | Node, inputs: Node, words: Sequence[str] = ()) -> None:
        stage, found = self.stage, self.stage.rules.action(action)
        each = self.shorthand().spelled_out(found, inputs, words)
        stage.do_each(found, each, copies=False)
        actor = next((who for who in stage.inputs.values() if isinstance(who, Combatant)), None)
        if not self.rounds:
            self.world.queue = ()
        elif len(each) == 1 and self.rounds.current and actor is self.rounds.current.who:
            self.record["has_acted"] = True

    def set(self, name: str, ruling: Ruling) -> None:
        stage = self.stage
        is_someone = find(name, [who.name for who in self.world.cast])
        if self.world.scene and find(name, ["scene"]) and not (is_someone or ruling.apply or ruling.remove):
            stage.muster.take_scene(read_inputs({"scene": ruling.fields}))
            return
        overrule(stage, who := stage.muster.present(Node(name)), ruling)
        if ruling.at is not None:
            if not self.rounds:
                raise InputError("The fight has not started, so there is no order yet. Start it first.")
            self.rounds.require_turn()
            move_turn(who, ruling.at)
            stage.note(f"{titled(who.name)} acts at {ruling.at} in this round.")

    def join(self, side: str, sheet: Node) -> None:
        stage = self.stage
        if self.rounds and self.rounds.is_over:
            self.rounds.require_turn()
        stage.muster.throw = stage.dice.total
        side = find(side, self.world.sides) or side
        newcomers = stage.muster.add_sides({side: [sheet]})
        stage.tracer.changes.meet_newcomers()
        stage.note(f"Joining {side}: {', '.join(who.name for who in newcomers)}.")
        if self.rounds:
            stage.meet_players()
            self.rounds.welcome(newcomers)

    def hand_over(self, name: str, *, to_player: bool) -> None:
        everyone = self.world.everyone
        known = dict.fromkeys([*(who.name for who in everyone), *self.world.sides])
        if not (found := by_start(name, known)):
            raise InputError(f"Nobody and no side here is called '{name}'. {offer(name, known)}")
        meant = [who for who in everyone if found in (who.name, who.side)]
        others = [who for who in self.asked_players() if who not in meant]
        self.record["asked"] = [who.name for who in (others + meant if to_player else others)]
        self.stage.note(f"{titled(found)} is now played by {'the table' if to_player else 'the program'}.")

    def spread_blows(self) -> None:
        theirs = {who.side for who in self.asked_players()}
        spread = dict.fromkeys(choices_of_foes(self.world.program), "spread")
        extras = Node.of({side: spread for side in self.world.sides if side not in theirs})
        self.record["tactics"] = joined_tactics(extras, Node.of(self.record["tactics"])).plain()

    def replay(self, dice: str, choices: Choices | None) -> Resolution:
        """Plays it all in one move, with the dice of a simulated fight. A mistake ends the story early."""
        stage, stopped = self.stage, []
        with self.move({"choices": choices}):
            stage.dice.reseed(dice)
            self.rounds = rounds = Rounds(self.world)
            try:
                with self.world.running(rounds.rules.place):
                    rounds.start(self.start_inputs)
                    if not rounds.is_over:
                        rounds.play("end")
            except RulesError as error:
                stopped.append(f"The fight stopped here.\n{error}")
            stage.inputs = {who.name: who for who in self.world.everyone}
            stage.outputs = {"winner": rounds.winner, "rounds": self.world.this_round}
            return replace(stage.result(), warnings=stopped)
