"""Combatants in a world, and one explained command after another upon them."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from ..check.context import Context
from ..check.data import pick
from ..errors import InputError, RulesError
from ..model.program import Program, Routine, Sheet
from ..model.values import Value
from ..read.nodes import Node
from ..run.fight import Fight
from ..run.luck import Asker, TableLuck
from ..run.machine import Machine
from ..run.muster import Muster
from ..run.plain import plain, typed
from ..run.trace import Tracer
from ..run.world import Combatant, World
from ..spelling import find, offer
from .results import Resolution

Inputs: TypeAlias = Mapping[str, Any]
Rolls: TypeAlias = Iterable[int | str]
Choices: TypeAlias = Mapping[str, Any]


def new_seed(seed: int | None) -> int:
    if seed is not None and type(seed) is not int:
        raise InputError(f"A seed is a whole number, and this is '{seed}'.")
    return int.from_bytes(os.urandom(4)) % 10**6 if seed is None else seed


def read_choices(program: Program, choices: Choices | None) -> dict[str, list[str]]:
    if not choices:
        return {}
    names = dict.fromkeys(
        op.name for routine in program.routines() for op in routine.ops if op.kind == "choose"
    )
    read: dict[str, list[str]] = {}
    for key, answers in choices.items():
        name = pick(Context(program), key, names, f"There is no choice called '{key}'.", None)
        read.setdefault(name, []).extend(
            map(typed, answers if isinstance(answers, list | tuple) else [answers])
        )
    return read


def read_rolls(rolls: Rolls | None) -> list[str]:
    return [
        str(face).strip()
        for face in (rolls.replace(",", " ").split() if isinstance(rolls, str) else rolls or ())
    ]


def find_action(program: Program, name: Node) -> Routine:
    if found := find(name.text, program.actions):
        return program.actions[found]
    listed = [action.name for action in program.actions.values() if not action.internal]
    raise name.error(f"{program.name} has no action '{name}'. {offer(name.text, listed or program.actions)}")


def read_inputs(inputs: Inputs | Node | None) -> Node:
    if not isinstance(inputs, Mapping | Node | None):
        raise InputError("Inputs are a mapping of names to values.")
    return Node.of(inputs or {})


class Scene:
    def __init__(self, machine: Machine, characters: Mapping[str, Sheet] | None = None) -> None:
        self.program = machine.program
        self.luck = TableLuck(0)
        self.world = World(machine, self.luck)
        self.tracer = Tracer(self.world, self.luck)
        self.muster = Muster(self.world, characters)
        self.fight: Fight | None = None
        self.inputs: dict[str, Value] = {}
        self.outputs: dict[str, Value] = {}

    def begin(
        self, rolls: Rolls | None, choices: Choices | None, seed: int | None, asker: Asker | None = None
    ) -> None:
        """A new command, with its own dice and its own trace."""
        luck = TableLuck(new_seed(seed), read_rolls(rolls), read_choices(self.program, choices), asker)
        self.world.luck = self.luck = luck
        self.world.tracer = self.tracer = Tracer(self.world, luck)
        self.inputs, self.outputs = {}, {}

    def do(self, action: Routine, inputs: Node, *, copies: bool) -> None:
        """All or nothing."""
        world, code = self.world, self.world.machine.code(action)
        given = self.muster.inputs(action, inputs, copies=copies)
        self.tracer.changes.meet_newcomers()
        state, acting = world.save(), world.acting
        try:
            with world.fresh_start(action.place):
                frame = code.frame(world, given)
                self.inputs = {field.name: frame[field.slot] for field in action.inputs}
                self.tracer.working.rests_on(action, action.name)
                people = (value for value in self.inputs.values() if isinstance(value, Combatant))
                world.acting = next(people, acting)
                code.run(frame)
        except RulesError:
            world.restore(state)
            raise
        finally:
            world.acting = acting
        self.outputs = dict(zip(action.outputs, code.outputs(frame, tuple(action.outputs)), strict=True))
        if not self.fight:
            world.queue = ()

    def result(self, action: str = "") -> Resolution:
        sheets = self.world.machine.sheets
        combatants: dict[str, Any] = {}
        for name, value in self.inputs.items():
            if isinstance(value, Combatant):
                combatants[name] = sheets.as_dict(value)
            elif type(value) is tuple and value and all(isinstance(item, Combatant) for item in value):
                combatants[name] = [sheets.as_dict(who) for who in value]
        self.tracer.tell_changes()
        luck, outputs = self.luck, {name: plain(value) for name, value in self.outputs.items()}
        return Resolution(
            action=action,
            outputs=outputs,
            combatants=combatants,
            rolls=luck.rolls,
            choices=luck.choices,
            seed=luck.seed,
            trace=self.tracer.entries,
            basis=self.tracer.working.unpublished,
            drawn=luck.drawn,
            warnings=luck.leftovers(),
        )
