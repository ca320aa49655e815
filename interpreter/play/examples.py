"""A ruleset's own tests: checking that they make sense, and running them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ..documents.nodes import Node
from ..documents.writer import inline, scalar
from ..engine.dice import SeededDice
from ..errors import Place, Problem, Refusal, Report, RulesError
from ..inputs.arguments import Supplied, read_choices
from ..inputs.encounter import Encounter
from ..inputs.plus import read_plus
from ..inputs.queries import Query
from ..language.printing import as_typed, plain
from ..language.program import Program
from ..language.steps import all_steps
from ..language.types import COMBATANT, NUMBER, Type
from ..language.values import Row, Value
from ..loaded_rules import LoadedRules
from ..loader.check.context import Context
from ..loader.check.data import read_value
from ..loader.merge.layers import Source
from ..spelling import counted, find, spaced
from .live_fight import LiveFight
from .resolver import Resolver
from .results import Resolution

COMMANDS = ("start", "do", "next", "auto")


@dataclass(slots=True)
class ExampleResult:
    name: str
    covers: list[int | str]
    problems: list[Problem] = field(default_factory=list)
    reached: set[Place] = field(default_factory=set)

    @property
    def passed(self) -> bool:
        return not self.problems

    def as_dict(self) -> dict[str, Any]:
        errors = [problem.as_dict() for problem in self.problems]
        return {"name": self.name, "covers": self.covers, "passed": self.passed, "errors": errors}


def run_example(rules: LoadedRules, example: Node) -> ExampleResult:
    result = ExampleResult(example["name"].text, [rule.plain() for rule in example["covers"].items])
    try:
        _ExampleRun(rules, example, result).play()
    except RulesError as error:
        result.problems += error.locate(example.place).problems
    return result


def check_examples(rules: LoadedRules, examples: Node, report: Report) -> None:
    """All that can be told without a die: actions, combatants, inputs, choices and expressions."""
    for example in examples.items:
        with report.attempt(example.place):
            _ExampleRun(rules, example, ExampleResult("", [])).check(report)


def unknown_rules_covered(source: Source) -> Iterator[Problem]:
    """Only where the ruleset has numbered rules of its own: without them, `covers` may mean a book's."""
    chapters = [chapter for layer in source.layers for chapter in layer.document["rules"].entries.values()]
    numbers, own = {number for chapter in chapters for number in chapter.entries}, source.layers[-1].document
    for example in own["examples"].items if own["rules"].entries else ():
        for rule in example["covers"].items:
            if rule.text.isdecimal() and rule.text not in numbers:
                yield Problem(f"There is no rule {rule} under 'rules'. Add it, or name another.", rule.place)


def inherited_results(rules: LoadedRules, source: Source) -> list[ExampleResult]:
    """The bases' examples, run by these rules."""
    examples = (example for base in source.layers[:-1] for example in base.document["examples"].items)
    return [run_example(rules, example) for example in examples]


def unreached(program: Program, results: list[ExampleResult], source: Source) -> Iterator[tuple[str, Place]]:
    """The ruleset's own steps, not its bases', that no example takes, each with the name of what holds it."""
    reached = {place for result in results for place in result.reached}
    for routine in program.routines():
        begun = (step.origin.begins for step in all_steps(routine.body))
        places = (place for place in begun if place and place.file in source.layers[-1].files)
        yield from ((routine.name, place) for place in places if place not in reached)


class _ExampleRun:
    def __init__(self, rules: LoadedRules, example: Node, result: ExampleResult) -> None:
        self.rules = rules
        self.program = rules.program
        self.resolver = Resolver(rules, {})
        self.fight: LiveFight | None = None
        self.example = example
        self.result = result
        self.is_play = "play" in example
        self.moves = example["play"].items if self.is_play else [example]
        if self.is_play == ("action" in example):
            raise example.error(
                "An example has either an 'action', or 'sides' and a 'play'. Give it one of them."
            )
        for move in self.moves if self.is_play else ():
            if sum(command in move for command in COMMANDS) != 1:
                raise move.error("Each entry of a play has exactly one of 'start', 'do', 'next' and 'auto'.")
        for key in [
            key
            for key in ("inputs", "rolls", "choices", "plus", "refused")
            if self.is_play and key in example
        ]:
            raise RulesError(
                f"In a play, '{key}' belongs to one of its entries. Move it there.", example[key].where
            )

    def deploy(self) -> None:
        """Sets up the example's combatants. Start inputs are read only if it has a `start` move."""
        if self.is_play:
            start = next((move for move in self.moves if "start" in move), None)
            encounter = replace(
                Encounter.of(self.example), inputs=(start or self.example)["inputs"], starts=bool(start)
            )
            self.fight = LiveFight.new(self.rules, encounter, 0, {})
            self.fight.world.picks_at_random = False  # an example has no dice for that
            self.resolver = self.fight.resolver

    def action_of(self, move: Node) -> Node | None:
        return move.entries.get("do") or move.entries.get("action")

    def questions(self, move: Node) -> Iterator[tuple[Query, Node]]:
        named = self.action_of(move)
        action = self.rules.action(named) if named else None
        combatants = [who.name for who in self.resolver.world.present if self.is_play]
        for key, expected in move["expect"].entries.items():
            if key != "refused":
                yield (
                    Query(self.program, expected.key_node, action, dict.fromkeys(combatants, COMBATANT)),
                    expected,
                )

    def check(self, report: Report) -> None:
        self.deploy()
        for move in [*self.moves, self.example] if self.is_play else self.moves:
            with report.attempt(move["plus"].where):
                read_plus(self.program, list(map(str, move["plus"].items)))
            with report.attempt(move["choices"].where):
                read_choices(self.program, move["choices"].plain())
            with report.attempt(move.place):
                if action := self.action_of(move):
                    self.resolver.input_reader.inputs(
                        self.rules.action(action), move["inputs"], copies=not self.is_play
                    )
            with report.attempt(move.place):
                for question, expected in self.questions(move):
                    self.expected(question, expected, checks_words=True)

    def play(self) -> None:
        self.deploy()
        for move in self.moves:
            try:
                self.make(move)
            except RulesError as error:
                raise error.locate(move.place) from None
            finally:
                self.result.reached |= self.resolver.tracer.reached
            if self.result.problems:
                return
        if self.is_play:
            self.compare(self.example)

    def make(self, move: Node) -> None:
        resolver, problems = self.resolver, self.result.problems
        should_refuse = move["refused"].plain() is True or move["expect"]["refused"].plain() is True
        try:
            self.command(move)
            if should_refuse:
                problems.append(Problem("This should be refused, but it was allowed.", move.place))
        except Refusal as refusal:
            if not should_refuse:
                raise RulesError(f"This was refused: {refusal.problems[0].message}", move.place) from None
        if resolver.dice.drawn:
            rolls = [entry for entry in resolver.tracer.entries if entry.faces or entry.kind == "draw"]
            rolled = ", ".join(f"{entry.name} {entry.text}" for entry in rolls[:12])
            more = counted(resolver.dice.drawn, "more face")
            message = f"This has too few rolls: the rules rolled {more}. In all: {rolled}."
            problems.append(Problem(message, move["rolls"].where))
            return
        problems += [Problem(f"{text} Remove them.", move.place) for text in resolver.leftovers()]
        self.compare(move)

    def command(self, move: Node) -> None:
        choices = {name: list(map(str, node.items)) for name, node in move["choices"].entries.items()}
        supplied: Supplied = {"rolls": list(map(str, move["rolls"].items)), "choices": choices, "seed": 0}
        supplied["plus"] = list(map(str, move["plus"].items))
        fight, action = self.fight, self.action_of(move)
        if fight is None:
            assert action
            with self.resolver.move(0, supplied | {"prefer": move["tactics"].plain()}):
                self.resolver.input_reader.throw = SeededDice("0 sheets").total
                self.resolver.do(self.rules.action(action), move["inputs"], copies=True)
            return
        if not action and ("start" in move) == bool(fight.rounds):
            raise move.error(
                "A play starts its fight once, with '{start: true}' before any 'next' or 'auto'."
            )
        with fight.move(supplied):
            if action:
                fight.do(action, move["inputs"])
            elif "auto" in move:
                fight.auto(move["auto"].plain())
            else:
                fight.next()  # which starts a fight that has not begun

    def expected(self, question: Query, written: Node, *, checks_words: bool = False) -> Value:
        """Reads an expected value. Only `check` rejects an unknown word, as a house rule may have removed it."""

        def widened(kind: Type) -> Type:
            if kind.kind == "list":
                return kind._replace(parts=(widened(kind.item),), optional=True)
            if kind.kind == "text" and not (checks_words or find(written.text, kind.words or ())):
                return Type("text", optional=True)
            as_name = kind.kind in ("instance", "outputs", "null", "nothing", "combatant") or kind.loose
            return (NUMBER if kind.kind == "int" else Type("text") if as_name else kind)._replace(
                optional=True
            )

        if question.expr.type.kind == "list" and type(written.plain()) is bool:
            return written.plain()
        return read_value(Context(self.program), widened(question.expr.type), written)

    def compare(self, move: Node) -> None:
        resolver = self.resolver
        values = {who.name: who for who in resolver.world.present} | resolver.inputs | resolver.outputs
        for question, written in self.questions(move):
            found, expected = question.answer(resolver.world, values), self.expected(question, written)
            if not _agree(found, expected):
                message = (
                    f"{written.key} should be {inline(plain(expected))}, but it is {inline(plain(found))}."
                )
                self.result.problems.append(Problem(message, written.place))


def _agree(found: Value, expected: Value) -> bool:
    if type(found) is tuple and isinstance(expected, bool):
        return bool(found) is expected
    if isinstance(expected, Row) and expected.changes:
        return bool(found == expected)
    return bool(plain(found) == plain(expected)) or (
        isinstance(expected, str) and as_typed(found) == expected
    )


def example_text(
    rules: LoadedRules, result: Resolution, inputs: Mapping[str, str], plus: Sequence[str] = ()
) -> str:
    """What just happened, as an example to paste into the ruleset."""
    changed = {
        (entry.name, change.field)
        for entry in result.trace
        if entry.kind == "change"
        for change in entry.changes
    }
    expect = dict(result.outputs)
    for name, sheet in result.combatants.items():
        if isinstance(sheet, dict) and name not in result.outputs:
            expect |= {
                f"{name}.{field}": sheet[field] for field in sheet if (sheet["name"], field) in changed
            }
            if any(entry.kind == "apply" and entry.name == sheet["name"] for entry in result.trace):
                expect[f"{name}.conditions"] = sheet["conditions"]
    expect |= {
        f"scene.{field}": value for field, value in result.scene.items() if ("scene", field) in changed
    }
    known = rules.program.actions[result.action].inputs.by_name
    given = {find(name, known) or name: value for name, value in inputs.items()}
    thrown = {entry.name: entry.value for entry in result.trace if entry.kind == "let" and "." in entry.name}
    for name, sheet in result.combatants.items():
        for own in sheet if isinstance(sheet, dict) else ():
            given |= {f"{name}.{own}": thrown[key]} if (key := f"{sheet['name']}.{own}") in thrown else {}
    parts = {
        "action": result.action,
        "inputs": given,
        "plus": list(plus),
        "rolls": result.rolls,
        "choices": result.choices,
        "expect": expect,
    }
    title = f"{spaced(result.action)} with {' '.join(map(str, result.rolls[:8])) or 'no dice'}"
    return "\n".join(
        [f"  - name: {scalar(title)}", *(f"    {key}: {inline(part)}" for key, part in parts.items() if part)]
    )
