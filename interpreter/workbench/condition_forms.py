"""A condition as a form."""

from ..documents.nodes import Node
from ..language.program import Program
from ..spelling import spaced, titled
from .forms import YES, Blank, Form, Saved, Subject, Values, as_text_node, new_name, picker, with_entries
from .mistakes import wrong
from .phrases import BLANK, Phrases, lasting
from .references import refuse_if_used, rename
from .renamed import Renamed
from .workbench import Workbench

PLAIN_KEYS = ("about", "lasts", "damage_each_round")
SIGNS = {"modifiers": "+=", "overrides": ":="}


def condition_form(bench: Workbench, name: str = "") -> Form:
    """With no name, for a new one."""
    program, written = bench.program, bench.document["conditions"][name]
    changes = "\n".join(
        f"{field} {sign} {amount}"
        for key, sign in SIGNS.items()
        for field, amount in written[key].entries.items()
    )
    blanks = [
        Blank("name", "Name", spaced(name), usual="such as on fire"),
        Blank("about", "What it is, in your words", written["about"].text.strip(), "long"),
        *(
            []
            if "while" in written
            else [picker("lasts", "It lasts", lasting(program), written["lasts"].text)]
        ),
        *[
            Blank(
                "damage_each_round",
                "Damage each round",
                written["damage_each_round"].text,
                usual="none",
                cure="Write a number or dice, such as 2 or 1d6.",
            )
        ]
        * bool(program.health),
        Blank(
            "loses_turns", "Its bearer loses their turns", YES * bool(written["loses_turns"].plain()), "tick"
        ),
        picker("modifiers", "What it does to its bearer's numbers", _changes(program), changes),
    ]
    shown = {blank.name: blank.value for blank in blanks}

    def save(values: Values, is_sure: bool) -> Saved:
        changed = {key: text for key, text in values.items() if text != shown[key]}
        others = [one for one in bench.program.conditions if one != name]
        new = new_name(values, others) if "name" in changed or not name else name
        with bench.lock:
            bench.rewrite(
                lambda draft: draft.put_difference(
                    ["conditions", name or new],
                    _wanted(bench.document["conditions"][name], changed),
                    bench.in_base("conditions", name or new),
                ),
                f"{'changing' if name else 'adding'} the condition {spaced(name or new)}",
                is_sure=is_sure,
            )
            notes = (
                rename(bench, Renamed("condition", name, new), is_sure=is_sure)
                if name and new != name
                else ()
            )
        return Saved(Subject("conditions", new), notes)

    return Form(titled(name) if name else "New condition", blanks, save, verb="Add it")


def _changes(program: Program) -> Phrases:
    """Not the field that damage lowers: a wound is no passing change."""
    fields = [one for one in program.sheet if not (program.health and one.name == program.health.field)]
    fields.sort(key=lambda one: one.is_quiet)
    words = {
        f"{one.name} += …": f"{spaced(one.name)} changes by …"
        for one in fields
        if one.type.is_numeric or one.type.kind == "dice"
    }
    words |= {f"{one.name} := …": f"{spaced(one.name)} becomes …" for one in fields}
    return Phrases(words | {BLANK: "something else: …"}, "\n", "nothing")


def _wanted(old: Node, changed: Values) -> Node:
    entries: dict[str, Node | None] = {
        key: Node(changed[key]) if changed[key] else None for key in PLAIN_KEYS if key in changed
    }
    if changed.get("about"):
        entries["about"] = as_text_node(changed["about"])
    if "loses_turns" in changed:
        entries["loses_turns"] = Node("true") if changed["loses_turns"] else None
    if "modifiers" in changed:
        found: dict[str, dict[str, Node]] = {key: {} for key in SIGNS}
        for line in changed["modifiers"].splitlines():
            field, sign, amount = (*line.split(None, 2), "", "")[:3]
            key = next((key for key in SIGNS if SIGNS[key] == sign), None)
            if not key or field in found[key]:
                raise wrong(
                    "modifiers",
                    f"{titled(field)} is there twice. Keep one." if key else "Choose a number from the list.",
                )
            found[key][field] = (
                old[key][field] if str(old[key][field]) == amount else Node(amount.removeprefix("+"))
            )
        entries |= {key: old[key].holding(amounts) if amounts else None for key, amounts in found.items()}
    return with_entries(old, **entries)


def remove_condition(bench: Workbench, name: str) -> None:
    refuse_if_used(bench, "condition", name)
    gone = Node("null") if name in bench.in_base("conditions") else None
    bench.rewrite(
        lambda draft: draft.put(["conditions", name], gone),
        f"removing the condition {spaced(name)}",
        is_sure=True,
    )
