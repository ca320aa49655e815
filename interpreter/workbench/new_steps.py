"""The kinds of step that a form can make: the blanks for each, and the steps that they come to."""

import re
from itertools import count

from ..documents.nodes import Node
from ..language.types import COMBATANT, INT, Type
from . import phrases
from .forms import (
    Blank,
    Subject,
    Values,
    as_text_node,
    filled,
    menu,
    new_name,
    only_for,
    picker,
)
from .phrases import amounts, effects, shown_conditions, tests
from .workbench import Workbench

STEP_KINDS = {
    "inflict": "Hurt or heal someone, or give a condition",
    "let": "Change a number that is being worked out",
    "change": "Change a number on someone's sheet",
    "table": "Roll on a table",
    "roll": "Roll some dice, for later steps to test",
    "remove": "End a condition",
    "say": "Say something",
    "call": "Do another action",
    "require": "Refuse to go on",
}

CHANGES = {
    "+": "goes up by",
    "-": "goes down by",
    "*": "is multiplied by",
    "//": "is divided by",
    "=": "becomes",
}


def step_blanks(bench: Workbench, subject: Subject, names: dict[str, Type]) -> list[Blank]:
    program = bench.program
    people = {name: phrases.subject(name) for name, kind in names.items() if kind == COMBATANT}
    numbers = [name for name, kind in reversed(names.items()) if kind == INT]
    if subject.section == "conditions":  # the rest of an event's inputs can't be changed
        event = program.events[subject.row]
        numbers = [name for name in numbers if name in event.outputs or name not in event.inputs.by_name]
    fields = [one.name for one in program.sheet if one.type == INT and not (one.is_formula or one.is_quiet)]
    rolled = [
        name
        for name, table in program.tables.items()
        if table.roll is not None
        and not table.on
        and table.columns
        and "text" in table.columns.by_name
        and sum(one.required for one in table.inputs)
        == sum(one.type == COMBATANT for one in table.inputs)
        <= 1
    ]
    callable_ = [
        name
        for name, one in program.actions.items()
        if not one.internal
        and 0 < sum(field.required for field in one.inputs) <= 2
        and all(field.type == COMBATANT for field in one.inputs if field.required)
    ]
    removable = [name for name in shown_conditions(program) if not program.conditions[name].active]
    needs = {"inflict": people, "let": numbers, "change": people and fields, "table": people and rolled}
    needs |= {"remove": people and removable, "call": people and callable_}
    kinds = {kind: words for kind, words in STEP_KINDS.items() if needs.get(kind, True)}
    victim = "target" if "target" in people else None
    return [
        menu("kind", "What happens", kinds),
        only_for(menu("action", "The action", callable_), "kind", "call"),
        only_for(menu("actor", "By", people), "kind", "call"),
        only_for(menu("table", "The table", rolled), "kind", "table"),
        only_for(
            menu("to", "To whom", people, victim), "kind", "inflict", "change", "table", "remove", "call"
        ),
        only_for(picker("inflict", "The effect", effects(program, "choose one")), "kind", "inflict"),
        only_for(menu("remove", "The condition", removable), "kind", "remove"),
        only_for(menu("number", "The number", numbers), "kind", "let"),
        only_for(menu("field", "The number", fields), "kind", "change"),
        only_for(menu("how", "It", CHANGES), "kind", "let", "change"),
        only_for(Blank("name", "Call the result", usual="such as luck"), "kind", "roll"),
        only_for(
            picker("amount", "How much", amounts(program, names, "the number or dice …")),
            "kind",
            "let",
            "change",
            "roll",
        ),
        only_for(
            Blank(
                "say",
                "The words",
                about=f"A name in braces is filled in, as in {{{next(iter(people), 'this_round')}}}.",
            ),
            "kind",
            "say",
            "require",
        ),
        picker("when", "Only if", tests(program, names)),
    ]


def steps_from(bench: Workbench, values: Values, names: dict[str, Type]) -> list[Node]:
    kind, who, when = values["kind"], values["to"], values["when"]
    free = (name for number in count(1) if (name := f"extra{f'_{number}' * (number > 1)}") not in names)
    steps: list[dict[str, object]]
    match kind:
        case "inflict":
            steps = [{"inflict": filled(values, "inflict", "at least one effect"), "to": who}]
        case "remove":
            steps = [{"remove": values["remove"], "from": who}]
        case "say":
            steps = [{"say": as_text_node(filled(values, "say", "the words"))}]
        case "require":
            test = filled(values, "when", "the case in which it is refused")
            return [
                Node.of(
                    {
                        "require": f"not ({test})",
                        "otherwise": as_text_node(filled(values, "say", "the reason")),
                    }
                )
            ]
        case "roll":
            name = new_name(values, [*names, *bench.program.constants, *bench.program.tables])
            steps = [{"roll": {name: filled(values, "amount", "the dice")}}]
        case "table":
            row, table = f"{values['table']}_row", bench.program.tables[values["table"]]
            given = {one.name: who for one in table.inputs if one.type == COMBATANT}
            steps = [{"roll": {row: table.name}}, {"say": f"{{{row}.text}}"}]
            steps += [{"run": row, "with": given}] if given else []
        case "call":
            needed = [one.name for one in bench.program.actions[values["action"]].inputs if one.required]
            steps = [
                {"call": values["action"], "with": dict(zip(needed, (values["actor"], who), strict=False))}
            ]
        case _:
            amount, steps = filled(values, "amount", "the amount").removeprefix("+"), []
            if re.search(r"(?<![a-zA-Z_])[0-9]*d[0-9%]", amount):
                steps, amount = [{"roll": {(name := next(free)): amount}}], name
            old = values["number"] if kind == "let" else f"{who}.{values['field']}"
            amount = amount if re.fullmatch(r"[\w.]+", amount) or values["how"] == "=" else f"({amount})"
            if kind == "change" and values["how"] in "+-":
                steps.append({"change": {old: values["how"].strip("+") + amount}})
            else:
                new = amount if values["how"] == "=" else f"{old} {values['how']} {amount}"
                steps.append({"let" if kind == "let" else "set": {old: new}})
    if when:
        steps = [{"if": when, "then": steps}] if steps[1:] else [{"when": when, **steps[0]}]
    return list(map(Node.of, steps))
