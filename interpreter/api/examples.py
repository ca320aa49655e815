"""A ruleset's own tests: checking that they make sense, and running them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..check.context import Context
from ..check.data import read_value
from ..errors import Place, Problem, Refusal, Report, RulesError
from ..merge.layers import Source
from ..model.program import Program
from ..model.types import NUMBER, Type
from ..model.values import Row, Value
from ..read.nodes import Node
from ..run.encounter import Encounter
from ..run.fight import Fight
from ..run.machine import Machine
from ..run.plain import plain, typed
from ..spelling import counted, find
from .questions import Question
from .scene import Scene, find_action, read_choices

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


def run_example(machine: Machine, example: Node) -> ExampleResult:
    result = ExampleResult(example["name"].text, [rule.plain() for rule in example["covers"].items])
    try:
        _Rehearsal(machine, example, result).play()
    except RulesError as error:
        result.problems += error.locate(example.place).problems
    return result


def check_examples(machine: Machine, examples: Node, report: Report) -> None:
    """All that can be told without a die: actions, combatants, inputs, choices and expressions."""
    for example in examples.items:
        with report.attempt(example.place):
            _Rehearsal(machine, example, ExampleResult("", [])).check(report)


def inherited_results(machine: Machine, source: Source) -> list[ExampleResult]:
    """The bases' examples, run by these rules."""
    examples = (example for base in source.layers[:-1] for example in base.document["examples"].items)
    return [run_example(machine, example) for example in examples]


def unreached(program: Program, results: list[ExampleResult], source: Source) -> Iterator[tuple[str, Place]]:
    """The ruleset's own steps, not its bases', that no example takes, each with the name of what holds it."""
    reached = {place for result in results for place in result.reached}
    for routine in program.routines():
        places = (op.step for op in routine.ops if op.step and op.step.file in source.layers[-1].files)
        yield from ((routine.name, place) for place in places if place not in reached)


class _Rehearsal:
    def __init__(self, machine: Machine, example: Node, result: ExampleResult) -> None:
        self.program = machine.program
        self.scene = Scene(machine)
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
            key for key in ("inputs", "rolls", "choices", "refused") if self.is_play and key in example
        ]:
            raise RulesError(
                f"In a play, '{key}' belongs to one of its entries. Move it there.", example[key].where
            )

    def deploy(self) -> dict[str, Value]:
        if not self.is_play:
            return {}
        start = next((move for move in self.moves if "start" in move), None)
        if start:
            return Encounter("", self.example["sides"], start["inputs"], Node("")).deploy(self.scene.muster)
        self.scene.muster.add_sides(
            {side: members.items for side, members in self.example["sides"].entries.items()}
        )
        return {}

    def action_of(self, move: Node) -> Node | None:
        return move.entries.get("do") or move.entries.get("action")

    def questions(self, move: Node) -> Iterator[tuple[Question, Node]]:
        named = self.action_of(move)
        action = find_action(self.program, named) if named else None
        combatants = [who.name for who in self.scene.world.cast if self.is_play]
        for key, expected in move["expect"].entries.items():
            if key != "refused":
                yield Question(self.program, expected.key_node, action, combatants), expected

    def check(self, report: Report) -> None:
        self.deploy()
        for move in [*self.moves, self.example] if self.is_play else self.moves:
            with report.attempt(move["choices"].where):
                read_choices(self.program, move["choices"].plain())
            with report.attempt(move.place):
                if action := self.action_of(move):
                    self.scene.muster.inputs(
                        find_action(self.program, action), move["inputs"], copies=not self.is_play
                    )
            with report.attempt(move.place):
                for question, expected in self.questions(move):
                    self.expected(question, expected, checks_words=True)

    def play(self) -> None:
        given = self.deploy()
        for move in self.moves:
            choices = {
                name: [str(answer) for answer in node.items] for name, node in move["choices"].entries.items()
            }
            self.scene.begin([str(face) for face in move["rolls"].items], choices, seed=0)
            try:
                self.make(move, given)
            except RulesError as error:
                raise error.locate(move.place) from None
            finally:
                self.result.reached |= self.scene.tracer.reached
            if self.result.problems:
                return
        if self.is_play:
            self.compare(self.example)

    def make(self, move: Node, given: dict[str, Value]) -> None:
        scene, problems = self.scene, self.result.problems
        should_refuse = move["refused"].plain() is True or move["expect"]["refused"].plain() is True
        try:
            self.command(move, given)
            if should_refuse:
                problems.append(Problem("This should be refused, but it was allowed.", move.place))
        except Refusal as refusal:
            if not should_refuse:
                raise RulesError(f"This was refused: {refusal.problems[0].message}", move.place) from None
        if scene.luck.drawn:
            last = [entry for entry in scene.tracer.entries if entry.kind == "roll" and "[" in entry.text]
            rolled = ", ".join(f"{entry.name} {entry.text}" for entry in last[:12])
            lacking = counted(scene.luck.drawn, "more face")
            message = f"This has too few rolls: the rules rolled {lacking}. In all: {rolled}."
            problems.append(Problem(message, move["rolls"].where))
            return
        problems += [Problem(f"{text} Remove them.", move.place) for text in scene.luck.leftovers()]
        self.compare(move)

    def command(self, move: Node, given: dict[str, Value]) -> None:
        scene = self.scene
        if action := self.action_of(move):
            scene.do(find_action(self.program, action), move["inputs"], copies=not self.is_play)
        elif "start" in move and not scene.fight:
            scene.fight = Fight(scene.world)
            scene.fight.start(given)
        elif "start" in move or not scene.fight:
            raise move.error(
                "A play starts its fight once, with '{start: true}' before any 'next' or 'auto'."
            )
        elif "next" in move:
            scene.fight.next()
        else:
            scene.fight.play(move["auto"].text)

    def expected(self, question: Question, written: Node, *, checks_words: bool = False) -> Value:
        """Words are held to their spelling only by `check`: a house rule may have taken one away."""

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
        scene = self.scene
        values = {who.name: who for who in scene.world.cast} | scene.inputs | scene.outputs
        for question, written in self.questions(move):
            found, expected = question.answer(scene.world, values), self.expected(question, written)
            if not _agree(found, expected):
                message = f"{written.key} should be {_shown(expected)}, but it is {_shown(found)}."
                self.result.problems.append(Problem(message, written.place))


def _agree(found: Value, expected: Value) -> bool:
    if type(found) is tuple and isinstance(expected, bool):
        return bool(found) is expected
    if isinstance(expected, Row) and expected.changes:
        return bool(found == expected)
    return bool(plain(found) == plain(expected)) or (isinstance(expected, str) and typed(found) == expected)


def _shown(value: Value) -> str:
    return f"[{', '.join(map(_shown, value))}]" if type(value) is tuple else typed(value)
