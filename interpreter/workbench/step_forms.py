"""Changing steps without YAML. A step of the base's gets a patch, and one's own is changed where it is written."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from ..book.wording import Worded, happening, worded
from ..documents.nodes import Node
from ..errors import InputError, RulesError
from ..language import steps as s
from ..language.expressions import Local, walk
from ..language.program import Program
from ..language.types import COMBATANT, INT, Type
from ..loader.merge.overlay import step_ids, walk_steps
from ..spelling import spaced
from .drafts import Draft
from .forms import (
    YES,
    Blank,
    Form,
    Saved,
    Subject,
    Values,
    as_text_node,
    filled,
    menu,
    new_name,
    only_for,
    with_entries,
)
from .mistakes import about_blank, blanks_of
from .new_steps import step_blanks, steps_from
from .phrases import events
from .references import refuse_if_used
from .workbench import Workbench

Position = Literal["after", "before", "replace"]
BLANKS = dict.fromkeys(("let", "set", "change", "roll"), "amount") | {
    "if": "when",
    "require": "when",
    "otherwise": "say",
}
TITLES = {
    "after": "A step after this one",
    "before": "A step before this one",
    "replace": "A step in place of this one",
}


class StepView(NamedTuple):
    text: str
    depth: int
    step: Node | None  # None for a heading inside a step, such as "Otherwise:"
    is_own: bool = False
    can_change: bool = False


def steps_of(bench: Workbench, subject: Subject) -> list[StepView]:
    """Of an action, or of a condition's trigger for the event `subject.row`."""
    own_files, steps = {str(file) for file in bench.top_files()}, _written(bench, subject)
    named = list(map(id, step_ids(steps).values())) if subject.section == "actions" else []

    def views(steps: list[Worded], depth: int) -> Iterator[StepView]:
        for one in steps:
            is_own = one.file in own_files
            yield StepView(
                one.text, depth, one.step, is_own, bool(one.step) and (is_own or id(one.step) in named)
            )
            yield from views(one.inner, depth + 1)

    return list(views(worded(steps), 0))


def _written(bench: Workbench, subject: Subject) -> Node:
    entry = bench.document[subject.section][subject.name]
    return entry["steps"] if subject.section == "actions" else entry["triggers"][subject.row]


def step_form(bench: Workbench, subject: Subject, step: Node, position: Position) -> Form:
    names = _names_at(bench, subject, step, is_done=position == "after")
    write = partial(_put, bench, subject, step, position)
    form = _form(bench, subject, names, TITLES[position], worded(step)[0].text, write)
    return (
        _with_other_dice(bench, form, step, write)
        if position == "replace" and len(step["roll"].entries) == 1
        else form
    )


def _with_other_dice(
    bench: Workbench, form: Form, step: Node, write: Callable[[list[Node], Draft], None]
) -> Form:
    """A roll can be replaced by the same step with other dice, so that its modifiers stay."""
    ((name, dice),) = step["roll"].entries.items()

    def save(values: Values, is_sure: bool) -> Saved | None:
        if values["kind"] != "dice":
            return form.save(values, is_sure)
        new = with_entries(
            Node.of(step.plain()), roll=Node({name: Node(filled(values, "roll", "the dice"))}), patched=None
        )
        bench.rewrite(partial(write, [new]), f"other dice for {spaced(name)}", is_sure=is_sure)
        return None

    kind, *rest, when = form.blanks
    kind = menu("kind", kind.label, {"dice": "The same, with other dice", **kind.options})
    rolled = only_for(Blank("roll", "The dice", dice.text, cure="Write dice, such as 2d10."), "kind", "dice")
    return replace(
        form, blanks=[kind, rolled, *rest, only_for(when, "kind", *list(kind.options)[1:])], save=save
    )


def free_events(program: Program, condition: str) -> dict[str, str]:
    """Those that the condition does nothing about yet."""
    return {
        one: words
        for one, words in events(program).items()
        if one not in program.conditions[condition].triggers
    }


def trigger_form(bench: Workbench, condition: str, event: str) -> Form:
    subject, program = Subject("conditions", condition, event), bench.program
    names = {"self": COMBATANT} | {one.name: one.type for one in program.events[event].inputs}

    def write(steps: list[Node], draft: Draft) -> None:
        draft.put(["conditions", condition, "triggers", event], Node(steps))

    return _form(bench, subject, names, f"Whenever its bearer {happening(event)}", "", write)


def _form(
    bench: Workbench,
    subject: Subject,
    names: dict[str, Type],
    title: str,
    about: str,
    write: Callable[[list[Node], Draft], None],
) -> Form:
    def save(values: Values, is_sure: bool) -> None:
        steps = steps_from(bench, values, names)
        try:
            bench.rewrite(partial(write, steps), f"a step in {spaced(subject.name)}", is_sure=is_sure)
        except RulesError as error:
            raise about_blank(error, *(BLANKS.get(key, key) for key in blanks_of(error))) from None

    return Form(title, step_blanks(bench, subject, names), save, about)


def new_action_form(bench: Workbench) -> Form:
    def save(values: Values, is_sure: bool) -> Saved:
        name = new_name(values, bench.program.actions)
        people = ["actor", "target"][: 1 + bool(values["target"])]
        opening = f"{{actor}} tries {spaced(name)}" + " on {target}" * bool(values["target"])
        about = {"about": as_text_node(values["about"])} if values["about"] else {}
        action = Node.of({**about, "inputs": dict.fromkeys(people, "combatant"), "steps": [{"say": opening}]})
        bench.change(
            ["actions", name], lambda _: action, f"adding the action {spaced(name)}", is_sure=is_sure
        )
        return Saved(Subject("actions", name))

    blanks = [
        Blank("name", "Name", usual="such as trip"),
        Blank("about", "What it is"),
        Blank("target", "It has a target", YES, "tick"),
    ]
    return Form(
        "New action", blanks, save, "It begins with one step. Choose that step to add more.", "Add it"
    )


def leave_out(bench: Workbench, subject: Subject, step: Node) -> None:
    bench.rewrite(
        partial(_put, bench, subject, step, "replace", []),
        f"leaving out a step of {spaced(subject.name)}",
        is_sure=True,
    )


def drop_changes(bench: Workbench, action: str) -> None:
    """Back to the base's, or gone if it is one's own."""
    if action not in bench.in_base("actions"):
        refuse_if_used(bench, "action", action)
    bench.rewrite(
        lambda draft: draft.put(["actions", action], None),
        f"removing your steps from {spaced(action)}",
        is_sure=True,
    )


def _put(
    bench: Workbench, subject: Subject, step: Node, position: Position, new: list[Node], draft: Draft
) -> None:
    steps = _written(bench, subject)
    if not any(one is step for one in walk_steps(steps)):
        raise InputError("These steps have been changed elsewhere. Close this, and choose the step again.")
    if step.place and (file := Path(step.place.file)) in bench.top_files():
        before = draft.at("actions", subject.name, "patch")
        draft.documents[file] = _spliced(draft.document(file), step, position, new)
        if subject.section == "conditions" and not draft.at(*subject[:2], "triggers", subject.row).value:
            draft.put([*subject[:2], "triggers", subject.row], None)
            draft.put(
                subject[:2],
                draft.at(*subject[:2])
                if draft.at(*subject[:2]).value
                else None
                if subject.name in bench.in_base("conditions")
                else Node({}),
            )
        patches = draft.at("actions", subject.name, "patch")
        # A patch goes with its last step. One that was written empty leaves a step out, and stays.
        kept = [
            now
            for was, now in zip(before.items, patches.items, strict=True)
            if now["steps"].items or not was["steps"].items
        ]
        if len(kept) < len(patches.items):
            draft.put(["actions", subject.name, "patch"], patches.holding(kept) if kept else None)
        return
    anchor = next(name for name, one in step_ids(steps).items() if one is step)
    patches = draft.at("actions", subject.name, "patch")
    patch = Node({position: Node(anchor), "steps": Node(new)})
    draft.put(["actions", subject.name, "patch"], patches.holding([*patches.items, patch]))


def _spliced(node: Node, step: Node, position: Position, new: list[Node]) -> Node:
    if node.is_mapping:
        return node.holding(
            {key: _spliced(inner, step, position, new) for key, inner in node.entries.items()}
        )
    if node.is_scalar:
        return node
    items = []
    for item in node.items:
        if item.place == step.place and item.is_mapping:
            items += {"after": [item, *new], "before": [*new, item], "replace": new}[position]
        else:
            items.append(_spliced(item, step, position, new))
    return node.holding(items)


def _names_at(bench: Workbench, subject: Subject, step: Node, *, is_done: bool) -> dict[str, Type]:
    """Those that a step beside this one can read."""
    program = bench.program
    if subject.section == "actions":
        routine, names = program.actions[subject.name], {}
    else:
        routine = program.conditions[subject.name].triggers[subject.row]
        names = {"self": COMBATANT} | {one.name: one.type for one in program.events[subject.row].inputs}
    names |= {one.name: one.type for one in routine.inputs}
    names |= {
        name: one.type
        for name, one in routine.outputs.items()
        if "default" in bench.document["actions"][subject.name]["outputs"][name]
    }
    read = (
        part
        for one in s.all_steps(routine.body)
        for expr in s.expressions_of(one)
        if expr
        for part in walk(expr)
    )
    kinds = {part.name: part.type for part in read if isinstance(part, Local)}
    kinds |= {one.name: one.type for one in routine.bound} | {
        name: one.type for name, one in routine.outputs.items()
    }
    kinds = {one.name: INT for one in s.all_steps(routine.body) if isinstance(one, s.Roll)} | kinds
    bound = _bound_before(_written(bench, subject), step) or []
    bound += _bound_by(step) if is_done else []
    return names | {name: kinds[name] for name in bound if name and name in kinds}


def _bound_before(steps: Node, wanted: Node) -> list[str] | None:
    """None if the step is not among these."""
    names: list[str] = []
    for step in steps.items:
        if step is wanted:
            return names
        blocks = [
            step["then"],
            step["else"],
            step["do"],
            *(one["steps"] for one in step["options"].entries.values()),
        ]
        for block in blocks:
            if (inner := _bound_before(block, wanted)) is not None:
                return [*names, step["each"].text, step["choose"].text, *inner]
        names += _bound_by(step)
    return None


def _bound_by(step: Node) -> list[str]:
    if "when" in step:
        return []
    on_both_paths = [
        {name for inner in step[key].items for name in _bound_by(inner)} for key in ("then", "else")
    ]
    own = [name for key in ("roll", "modifiers", "let", "draw") for name in step[key].entries]
    return [*own, step["choose"].text, *sorted(set.intersection(*on_both_paths))]
