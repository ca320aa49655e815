"""A fight in a world, and what each move does to it. `Fight` builds one from its record for every move."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Self

from ..documents.nodes import Node
from ..engine.rounds import Extent, Rounds
from ..engine.turns import move_turn
from ..engine.world import Combatant
from ..errors import InputError, RulesError
from ..inputs.arguments import Choices, Supplied, new_seed, read_inputs
from ..inputs.asking import NOBODY, PLAYERS, Asking
from ..inputs.encounter import Encounter, dice_for_extras, joined_tactics
from ..language.choices import choices_of_foes
from ..language.program import Sheet
from ..language.scalars import read_number
from ..language.values import Value
from ..loaded_rules import LoadedRules
from ..spelling import by_start, find, loose, offer, titled
from ..text import tidy
from .resolver import Resolver
from .results import Resolution
from .rulings import Ruling, apply_ruling, change_health
from .saved.fights import resume, update_record
from .saved.state import FightRecord, SheetRecord, blank_fight
from .shorthand import Shorthand
from .status import Status, fight_status


class LiveFight:
    def __init__(self, rules: LoadedRules, characters: Mapping[str, Sheet], record: FightRecord) -> None:
        resolver = Resolver(rules, characters)
        self.resolver, self.world, self.characters, self.record = resolver, resolver.world, characters, record
        self.rounds: Rounds | None = None  # until it has started
        self.start_inputs: dict[str, Value] = {}
        resolver.is_in_fight, resolver.notes = True, record["notes"]

    @classmethod
    def new(
        cls,
        rules: LoadedRules,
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
        fight = cls(rules, characters, record)
        fight.resolver.input_reader.throw = dice_for_extras(seed, number)
        with fight.world.running(None):
            fight.start_inputs = encounter.deploy(fight.resolver.input_reader)
        fight.resolver.input_reader.throw = lambda dice: fight.world.dice.total(dice)
        return fight

    @classmethod
    def resumed(cls, rules: LoadedRules, record: FightRecord, characters: Mapping[str, Sheet]) -> Self:
        fight = cls(rules, characters, record)
        with fight.world.running(None):
            fight.rounds, fight.start_inputs = resume(fight.resolver.input_reader, record)
        fight.resolver.round_of_notes = fight.world.this_round if fight.rounds else 0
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
        return Shorthand(self.resolver.rules, sides, current.who.name if current else None)

    @contextmanager
    def move(self, supplied: Supplied, asking: Asking = NOBODY) -> Iterator[None]:
        """Each move goes on with the dice where the last one left them, unless it has a seed of its own."""
        seed, taken = self.record["dice"] if supplied.get("seed") is None else (new_seed(supplied["seed"]), 0)
        if PLAYERS in asking.names:
            asking.names = [
                *(name for name in asking.names if name != PLAYERS),
                *(who.name for who in self.asked_players()),
            ]
        with self.resolver.move(seed, supplied, asking):
            self.resolver.dice.skip(taken)
            yield
        self.record["dice"] = [seed, self.resolver.dice.taken]

    def start(self) -> Rounds:
        if self.rounds:
            raise InputError("This fight has started already. To play it again, make a new one.")
        self.rounds = Rounds(self.world)
        self.resolver.read_asking_and_tactics()
        self.record["tactics"] = joined_tactics(Node.of(self.record["tactics"]), self.resolver.prefer).plain()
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
        self.resolver.read_asking_and_tactics()
        if is_played and self.rounds and self.rounds.current:
            self.resolver.tracer.moment("turn", self.rounds.current.who.name)

    def do(
        self, action: str | Node, inputs: Node, words: Sequence[str] = (), *, ends_turn: bool = False
    ) -> None:
        resolver, found = self.resolver, self.resolver.rules.action(action)
        each = self.shorthand().spelled_out(found, inputs, words)
        resolver.do_each(found, each, copies=False)
        actor = next((who for who in resolver.inputs.values() if isinstance(who, Combatant)), None)
        if not self.rounds:
            self.world.queue = ()
        elif ends_turn:
            self.record["has_acted"] = False
            self.rounds.move_on()
        elif len(each) == 1 and self.rounds.current and actor is self.rounds.current.who:
            self.record["has_acted"] = True

    def set(self, name: str, ruling: Ruling) -> None:
        resolver = self.resolver
        is_someone = find(name, [who.name for who in self.world.present])
        if self.world.scene and find(name, ["scene"]) and not (is_someone or ruling.apply or ruling.remove):
            resolver.input_reader.take_scene(read_inputs({"scene": ruling.fields}))
            return
        people = self.named(name)
        apply_ruling(resolver, people, ruling)
        for who in people if ruling.at is not None else ():
            if (at := read_number(str(ruling.at))) is None:
                raise InputError(
                    f"A place in the order is a number, such as 12 or 3.5, and not '{ruling.at}'."
                )
            self.require_rounds().require_turn()
            move_turn(who, at)
            resolver.note(f"{titled(who.name)} acts at {ruling.at} in this round.")
        if "name" in ruling.fields:
            self.rename(people, str(ruling.fields["name"]))

    def named(self, text: str) -> list[Combatant]:
        if own := find(text, [who.name for who in self.world.present]):
            return [self.resolver.input_reader.find_present(Node(own))]
        return [self.resolver.input_reader.find_present(Node(name)) for name in self.shorthand().named(text)]

    def require_rounds(self) -> Rounds:
        if not self.rounds:
            raise InputError("The fight has not started, so there is no order yet. Start it first.")
        return self.rounds

    def rename(self, people: list[Combatant], new: str) -> None:
        """Whatever the record keeps under the old name follows."""
        who, record, new = people[0], self.record, tidy(new).strip()
        if people[1:] or who.is_character:
            raise InputError("A name is for one extra at a time. A campaign's character keeps their own.")
        taken = [
            *(one.name for one in self.world.present if one is not who),
            *self.world.sides,
            "all",
            "scene",
        ]
        if not loose(new) or set(new) & set(".,=") or find(new, [*taken, who.origin.character]):
            raise InputError(f"'{new}' is taken, or has '.', ',' or '=' in it. Choose another name.")
        self.resolver.tracer.tell_changes()
        self.resolver.note(f"{titled(who.name)} is now called {titled(new)}.")
        by_name: list[dict[str, Any]] = [record["combatants"], record["notes"], record["tactics"]]
        for entries in by_name:
            entries |= {new: entries.pop(who.name)} if who.name in entries else {}
        for names in filter(None, (record["players"], record["asked"])):
            names[:] = [new if find(name, [who.name]) else name for name in names]
        who.name = new

    def change_health(self, name: str, verb: str, amount: int | str) -> None:
        change_health(self.resolver, self.named(name), verb, amount)

    def remove(self, name: str) -> None:
        rounds, leaving = (
            self.require_rounds(),
            [who for who in self.named(name) if who in self.world.everyone],
        )
        if not leaving:
            raise InputError(f"{name} is not in the fight. To bring them back: fight join SIDE {name}")
        self.resolver.read_asking_and_tactics()
        self.resolver.note(*(f"{titled(who.name)} leaves the fight." for who in leaving))
        self.record["has_acted"] &= not (rounds.current and rounds.current.who in leaving)
        rounds.remove(leaving)

    def join(self, side: str, sheet: Node) -> None:
        resolver, world = self.resolver, self.world
        if self.rounds and self.rounds.is_over:
            self.rounds.require_turn()
        side = find(side, world.sides) or side
        away = {who.name: who for who in world.present if who.is_removed}
        wanted = [find(name.strip(), away) for name in sheet["like"].text.split(",")]
        if all(wanted) and list(sheet.entries) == ["like"]:
            back = [away[name] for name in dict.fromkeys(filter(None, wanted))]
            for who in back:
                who.is_removed = False
            world.everyone = tuple(who for who in world.present if who in world.everyone or who in back)
            for who in back:
                who.change_side(side)
                resolver.note(f"{titled(who.name)} is back, and acts from the next round.")
            return
        newcomers = resolver.input_reader.add_sides({side: [sheet]})
        resolver.tracer.changes.meet_newcomers()
        resolver.note(f"Joining {side}: {', '.join(who.name for who in newcomers)}.")
        if self.rounds:
            resolver.read_asking_and_tactics()
            self.rounds.welcome(newcomers)

    def hand_over(self, name: str, *, to_player: bool) -> None:
        everyone = self.world.everyone
        known = dict.fromkeys([*(who.name for who in everyone), *self.world.sides])
        if not (found := by_start(name, known)):
            raise InputError(f"Nobody and no side here is called '{name}'. {offer(name, known)}")
        meant = [who for who in everyone if found in (who.name, who.side)]
        others = [who for who in self.asked_players() if who not in meant]
        self.record["asked"] = [who.name for who in (others + meant if to_player else others)]
        self.resolver.note(f"{titled(found)} is now played by {'the table' if to_player else 'the program'}.")

    def spread_blows(self) -> None:
        theirs = {who.side for who in self.asked_players()}
        spread = dict.fromkeys(choices_of_foes(self.world.program), "spread")
        extras = Node.of({side: spread for side in self.world.sides if side not in theirs})
        self.record["tactics"] = joined_tactics(extras, Node.of(self.record["tactics"])).plain()

    def replay(self, dice: str, choices: Choices | None) -> Resolution:
        """Plays it all in one move, with the dice of a simulated fight. A mistake ends the story early."""
        resolver, stopped = self.resolver, []
        with self.move({"choices": choices}):
            resolver.dice.begin_fight(dice)
            self.rounds = rounds = Rounds(self.world)
            try:
                with self.world.running(rounds.rules.place):
                    rounds.play_whole(self.start_inputs)
            except RulesError as error:
                stopped.append(f"The fight stopped here.\n{error}")
            resolver.inputs = {who.name: who for who in self.world.everyone}
            resolver.outputs = {"winner": rounds.winner, "rounds": self.world.this_round}
            return replace(resolver.result(), warnings=stopped)
