"""Having combatants use a new action in fights. A small menu goes in front of the game's own turn."""

from functools import partial

from ..documents.editor import are_same
from ..documents.nodes import Node
from ..language.steps import Call
from ..language.types import COMBATANT
from ..spelling import spaced, titled
from .drafts import Draft
from .forms import Form, Values, picker, with_entries
from .phrases import tests
from .workbench import Workbench

MENU, USUAL = "special_or_usual_turn", "as_usual"
FREE = "has_its_turn"  # the function by which a game says that someone misses a turn that has begun


def can_be_used(bench: Workbench, action: str) -> bool:
    """Whether it is one's own, and needs no more than someone to do it and perhaps a target."""
    program = bench.program
    needed = [one.type for one in program.actions[action].inputs if one.required]
    is_called = any(isinstance(step, Call) and step.action == action for step in program.steps())
    return bool(program.fight and program.fight.turn and needed in ([COMBATANT], [COMBATANT] * 2)) and (
        is_used(bench, action)
        or not (is_called or program.actions[action].internal or action in bench.in_base("actions"))
    )


def is_used(bench: Workbench, action: str) -> bool:
    return any(action in step["options"] for step in bench.document["actions"][MENU]["steps"].items)


def use_form(bench: Workbench, action: str) -> Form:
    needed = [one.name for one in bench.program.actions[action].inputs if one.required]
    given = dict(zip(needed, ("actor", "target"), strict=False))

    def write(when: str, draft: Draft) -> None:
        steps: list[object] = [{"call": action, "with": given}]
        if needed[1:]:
            when = f"[target for target in foes(actor) if {when}]" if when else "foes(actor)"
            steps.insert(0, {"choose": "target", "from": when})
        if FREE in bench.program.functions:
            when = f"{FREE}(actor)" + (f" and ({when})" if when else "")
        option = Node.of({**({"when": when} if when else {}), "steps": steps})
        menu = draft.at("actions", MENU) if draft.at("actions", MENU).value else _new_menu(bench)
        first, *rest = menu["steps"].items
        first = with_entries(
            first, options=first["options"].holding({action: option, **first["options"].entries})
        )
        draft.put(["actions", MENU], with_entries(menu, steps=menu["steps"].holding([first, *rest])))
        draft.put(["fight", "turn"], Node(MENU))

    def save(values: Values, is_sure: bool) -> None:
        bench.rewrite(partial(write, values["when"]), f"using {spaced(action)} in fights", is_sure=is_sure)

    when = picker(
        "when",
        "In place of the usual turn, whenever",
        tests(bench.program, dict.fromkeys(given.values(), COMBATANT)),
    )
    return Form(f"{titled(action)} in fights", [when], save, "A side's tactics can still say otherwise.")


def _new_menu(bench: Workbench) -> Node:
    assert bench.program.fight
    usual = bench.program.fight.turn
    inputs = bench.document["actions"][usual]["inputs"]
    options = {USUAL: {"steps": [{"call": usual, "pass": list(inputs.entries)}]}}
    return Node.of(
        {
            "about": "On each turn, one takes the first of these that applies.",
            "internal": True,
            "inputs": inputs,
            "steps": [{"choose": "special", "options": options}],
        }
    )


def stop_using(bench: Workbench, action: str) -> None:
    def write(draft: Draft) -> None:
        menu = draft.at("actions", MENU)
        first, *rest = menu["steps"].items
        options = with_entries(first["options"], **{action: None})
        if list(options.entries) == [USUAL]:
            usual = options[USUAL]["steps"].items[0]["call"]
            draft.put(["actions", MENU], None)
            draft.put(
                ["fight", "turn"],
                None if are_same(usual, bench.in_base("fight", "turn")) else Node(usual.text),
            )
        else:
            draft.put(
                ["actions", MENU],
                with_entries(
                    menu, steps=menu["steps"].holding([with_entries(first, options=options), *rest])
                ),
            )

    bench.rewrite(write, f"no longer using {spaced(action)} in fights", is_sure=True)
