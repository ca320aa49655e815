"""Making one explained move after another on the combatants of a world."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from ..documents.nodes import Node
from ..engine.dice import SeededDice
from ..engine.world import Combatant, World
from ..errors import InputError, Refusal
from ..explain.sheets import scene_as_dict, sheet_as_dict
from ..explain.tracer import Tracer
from ..inputs.arguments import Ask, Supplied, new_seed, read_choices, read_prefer, read_rolls
from ..inputs.asking import NOBODY, PLAYERS, Asking, Unanswered
from ..inputs.combatants import InputReader
from ..inputs.faces import TypedDice
from ..inputs.plus import read_plus, unused_plus
from ..language.printing import plain
from ..language.program import Routine, Sheet
from ..language.values import Plus, Value
from ..loaded_rules import LoadedRules
from ..spelling import find, listing, offer, spaced, titled
from .results import Entry, Question, Resolution
from .saved.state import Notes

Result = TypeVar("Result")


class Resolver:
    def __init__(self, rules: LoadedRules, characters: Mapping[str, Sheet] | None = None) -> None:
        self.rules = rules
        self.program = rules.program
        self.seed = 0
        self.dice = TypedDice(0)
        self.world = World(rules.explaining_compiler, self.dice)
        self.tracer = Tracer(rules.explaining_compiler, self.world, self.dice, NOBODY)
        self.input_reader = InputReader(
            self.world, rules.characters if characters is None else characters, sheet_files=rules.sheet_files
        )
        self.prefer = Node({})
        self.asking = NOBODY
        self.notes: Notes = {}
        self.round_of_notes = 0  # from which a new note's rounds are counted; 0 until a fight has started
        self.is_in_fight = False
        self.warnings: list[str] = []
        self.action = ""
        self.inputs: dict[str, Value] = {}
        self.outputs: dict[str, Value] = {}

    @contextmanager
    def move(self, seed: int, supplied: Supplied, asking: Asking = NOBODY) -> Iterator[None]:
        """Runs one move with fresh dice and a fresh trace. Restores the world if the rules refuse it."""
        world, before = self.world, self.world.save()
        self.seed, self.action, self.inputs, self.outputs, self.warnings = seed, "", {}, {}, []
        self.prefer, self.asking = read_prefer(supplied.get("prefer")), asking
        world.dice = self.dice = TypedDice(seed, read_rolls(supplied.get("rolls")))
        world.answers = read_choices(self.program, supplied.get("choices"))
        world.plus = read_plus(self.program, supplied.get("plus"))
        self.input_reader.thrown.clear()
        world.tracer = self.tracer = Tracer(self.rules.explaining_compiler, world, self.dice, asking)
        try:
            with world.running(self.program.fight.place if self.program.fight else None):
                yield
        except Unanswered as stop:
            self.tracer.tell_changes()
            stop.trace = self.tracer.entries
            raise
        except Refusal:
            answers = world.answers
            world.restore(before)
            world.answers = answers
            raise

    def read_asking_and_tactics(self) -> None:
        """Reads whom to ask and the tactics for this move, once everyone whom they may name is here."""
        world = self.world
        whom = world.names_and_sides()
        for name in self.asking.names:
            if name != PLAYERS and not find(name, dict.fromkeys(whom)):
                raise InputError(
                    f"There is nobody and no side called '{name}' to ask. {offer(name, dict.fromkeys(whom))}"
                )
        self.input_reader.add_tactics(self.prefer)

    def do(self, action: Routine, inputs: Node, *, copies: bool) -> None:
        world, self.action = self.world, action.name
        given = self.input_reader.inputs(action, inputs, copies=copies)
        self.read_asking_and_tactics()
        self.tracer.changes.meet_newcomers()
        self.tracer.rests_on(action, action.name)
        with world.running(action.place):
            self.inputs = dict(
                zip(action.inputs.by_name, world.rules.inputs(action.inputs, world, given), strict=True)
            )
            giver = next((value for value in self.inputs.values() if isinstance(value, Combatant)), None)
            world.plus = tuple(Plus(one.what, giver) for one in world.plus if one.depth < 0)
            outputs = world.rules.routine(action).run(world, 0, giver, None, *self.inputs.values())
        self.outputs = dict(zip(action.outputs, outputs, strict=True))

    def do_each(self, action: Routine, each: Sequence[Node], *, copies: bool) -> None:
        """Runs the action once per set of inputs. With several, it drops outputs and keys combatants by name."""
        if len(each) == 1:
            self.do(action, each[0], copies=copies)
            return
        people: dict[str, Value] = {}
        for inputs in each:
            entries, start = self.tracer.entries, len(self.tracer.entries)
            self.do(action, inputs, copies=copies)
            named = {who.name: who for who in self.inputs.values() if isinstance(who, Combatant)}
            if next((entry.kind for entry in entries[start:] if not entry.minor), None) != "say":
                headline = f"{titled(action.name)}: {listing(map(titled, named))}"
                entries.insert(start, Entry("say", text=headline))
            outputs = {name: plain(value) for name, value in self.outputs.items()}
            entries.insert(
                start, Entry("call", action.name, minor=True, outputs=outputs, inside=len(entries) - start)
            )
            self.tracer.tell_changes()
            people |= named
        self.inputs, self.outputs = people, {}

    def note(self, *texts: str) -> None:
        self.tracer.leave_steps()
        for text in texts:
            self.tracer.add("say", text=text)

    def leftovers(self) -> list[str]:
        unused = faces_left_over(self.dice.given)
        unused += unused_plus([*self.tracer.answers.dropped_plus, *self.world.plus])
        return unused + [
            f"These answers for {name} were left over: {', '.join(rest)}."
            for name, rest in self.world.answers
        ]

    def result(self) -> Resolution:
        combatants: dict[str, Any] = {}
        for name, value in self.inputs.items():
            if isinstance(value, Combatant):
                combatants[name] = sheet_as_dict(value)
            elif type(value) is tuple and value and all(isinstance(item, Combatant) for item in value):
                combatants[name] = list(map(sheet_as_dict, value))
        entries = self.tracer.entries
        start = int(bool(entries and entries[0].kind == "say"))  # the headline stays first
        entries[start:start] = [
            Entry("let", f"{who}.{field}", str(dice), number, who=who)
            for who, field, dice, number in self.input_reader.thrown
        ]
        self.tracer.tell_changes()
        return Resolution(
            action=self.action,
            outputs={name: plain(value) for name, value in self.outputs.items()},
            combatants=combatants,
            rolls=self.dice.rolls,
            choices=self.tracer.answers.choices,
            seed=self.seed,
            trace=self.tracer.entries,
            basis=self.tracer.basis,
            drawn=self.dice.drawn,
            warnings=self.warnings + self.leftovers(),
            basis_values=self.tracer.basis_values,
            scene=scene_as_dict(self.world) if self.world.scene else {},
        )


def asked(
    run: Callable[[Asking], Result], ask: Ask | None, answers: tuple[str, ...] = ()
) -> Result | Question[Result]:
    """Runs a move with the answers so far. It is run again from its start for each further one."""
    names = [] if isinstance(ask, bool | None) else [ask] if isinstance(ask, str) else list(ask)

    try:
        return run(Asking(names, answers, everyone=ask is True))
    except Unanswered as stop:
        prompt = stop.prompt
        return Question(
            who=prompt.who.name if prompt.who else None,
            kind=prompt.kind,
            name=prompt.name,
            text=prompt.text or spaced(prompt.name),
            dice=prompt.dice,
            options=list(prompt.options) if prompt.options else None,
            default=prompt.default,
            numbers=list(prompt.numbers) if prompt.numbers else None,
            faces=prompt.faces,
            may_need_more=prompt.may_need_more,
            help=dict(prompt.help),
            modifiers=list(prompt.modifiers),
            trace=stop.trace,
            _fight=stop.fight,
            _go_on=lambda text: asked(run, ask is True or names, (*answers, text)),
        )


def faces_left_over(faces: Collection[str]) -> list[str]:
    return [f"These faces were left over: {', '.join(faces)}."] if faces else []


def resolved(
    rules: LoadedRules, action: Routine, inputs: Node, supplied: Supplied, asking: Asking
) -> Resolution:
    """One action, on fresh combatants."""
    resolver = Resolver(rules)
    with resolver.move(new_seed(supplied.get("seed")), supplied, asking):
        resolver.input_reader.throw = SeededDice(
            f"{resolver.seed} sheets"
        ).total  # so --rolls are the action's own
        resolver.do(action, inputs, copies=True)
        return resolver.result()
