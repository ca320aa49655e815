"""What `odds --of` may name beyond an action's outputs: its own names, and choices.

A copy of the rules is made in which those names are outputs, and each such choice is noted in the scene.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

from ..documents.nodes import Node
from ..inputs.queries import Query
from ..language import expressions as e
from ..language import steps as s
from ..language.choices import choices_of
from ..language.program import Field, Fields, Program, Routine
from ..language.types import Type
from ..loader.check.fit import join
from ..text import tidy


class ExtraOutputs:
    def __init__(self, program: Program, action: Routine, of: Sequence[str]) -> None:
        own = {one.name: one for one in action.bound}
        taken = {*own, *action.inputs.by_name, *action.outputs}
        choices = {
            name: kind
            for name, steps in choices_of(program).items()
            if name not in taken and any(name in text for text in of) and (kind := _type_of(program, steps))
        }
        names = choices | {name: one.type for name, one in own.items()}
        self.queries = {text: Query(program, Node(tidy(text)), action, names) for text in of}
        read = {name for query in self.queries.values() for name in query.reads}
        self.program, self.action = program, action
        noted = {name: kind for name, kind in choices.items() if name in read}
        outputs = {name: Field(name, one.type, slot=one.slot) for name, one in own.items() if name in read}
        if noted:
            self.program = _noting(program, noted)
            self.action = self.program.actions[action.name]
            # Each is read back at the end, into a slot that the action has no use for.
            slots = [action.parameters, *(_last_slot(step) for step in s.all_steps(action.body))]
            fetching = tuple(
                s.Let(s.Origin(action.place), slot, "", e.SceneField(kind, _note_of(name)))
                for slot, (name, kind) in enumerate(noted.items(), max(slots) + 1)
            )
            outputs |= {
                name: Field(name, noted[name], slot=one.slot)
                for name, one in zip(noted, fetching, strict=True)
            }
            body = self.action.body
            self.action = replace(self.action, body=body._replace(steps=body.steps + fetching))
        if outputs:
            self.action = replace(self.action, outputs=action.outputs | outputs)


def _last_slot(step: s.Step) -> int:
    return max(step.effects.binds or 0, step.spare + 1 if isinstance(step, s.Each) else 0)


def _type_of(program: Program, steps: list[s.Choose]) -> Type | None:
    """None if choices of this name are among unlike things."""
    kinds: list[Type | None] = [step.options.type.item for step in steps]
    kind = reduce(lambda one, other: one and other and join(program, one, other), kinds)
    return kind and kind._replace(optional=True)


def _note_of(choice: str) -> str:
    return f"the choice of {choice}"


def _noting(program: Program, choices: dict[str, Type]) -> Program:
    def with_note(step: s.Step) -> tuple[s.Step, ...]:
        if not (isinstance(step, s.Choose) and step.name in choices):
            return (step,)
        kind = choices[step.name]
        return step, s.Set(step.origin, e.SceneField(kind, _note_of(step.name)), e.Local(kind, step.slot))

    def changed(routine: Routine) -> Routine:
        return replace(routine, body=_rewritten(routine.body, with_note))

    scene = dict(program.scene.by_name)
    for name, kind in choices.items():
        scene[_note_of(name)] = Field(_note_of(name), kind, slot=len(scene))
    return replace(
        program,
        scene=Fields(scene, program.scene.order),
        actions={name: changed(action) for name, action in program.actions.items()},
        tables={
            name: replace(
                table, rows=[replace(row, routine=row.routine and changed(row.routine)) for row in table.rows]
            )
            for name, table in program.tables.items()
        },
        conditions={
            name: replace(
                one,
                triggers={event: changed(trigger) for event, trigger in one.triggers.items()},
                on_end=one.on_end and changed(one.on_end),
            )
            for name, one in program.conditions.items()
        },
    )


def _rewritten(block: s.Block, change: Callable[[s.Step], tuple[s.Step, ...]]) -> s.Block:
    steps: list[s.Step] = []
    for step in block.steps:
        if isinstance(step, s.If):
            step = step._replace(
                then=_rewritten(step.then, change), otherwise=_rewritten(step.otherwise, change)
            )
        elif isinstance(step, s.Each | s.While):
            step = step._replace(body=_rewritten(step.body, change))
        steps += change(step)
    return block._replace(steps=tuple(steps))
