"""A table as a form: a new one, or its dice and its event."""

import re
from dataclasses import replace
from functools import partial
from itertools import pairwise

from ..documents.editor import are_same
from ..documents.nodes import Node
from ..errors import RulesError
from ..language.dice import extremes
from ..language.program import Program
from ..language.ranges import Span, label, merged, overlaps, without
from ..language.scalars import read_dice
from ..language.types import COMBATANT
from ..loader.merge.rows import TEXT_COLUMN
from ..spelling import spaced, titled
from .drafts import Draft
from .forms import (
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
    picker,
    with_entries,
)
from .grids import spans_of
from .mistakes import about_blank, wrong
from .phrases import events, tests
from .references import refuse_if_used
from .workbench import Workbench

USUAL_DICE = ("1d4", "1d6", "1d8", "1d10", "1d12", "1d20", "1d100", "2d6", "3d6")
MOST_BLANK_ROWS = 12
NUMBERED_LINE = re.compile(r"([0-9]+(?: ?[-–] ?[0-9]+|\+)?)[.:)]?\s+(.*)")


def table_form(bench: Workbench, name: str = "") -> Form:
    """With no name, for a new one."""
    program, written = bench.program, bench.document["tables"][name]
    table = program.tables.get(name)
    is_ranged = not table or table.keys.words is None
    can_roll_itself = is_ranged and (not table or table.columns is not None) and bool(program.fight)
    happenings = {"": "nothing: it is rolled by hand, or by a step"}
    happenings |= {event: f"someone {words}" for event, words in events(program).items()}
    when = picker(
        "when", "But only if", tests(program, {"self": COMBATANT}, self_is="the roller"), written["when"].text
    )
    blanks = [
        *[Blank("name", "Name", usual="such as fumbles")] * (not name),
        Blank("about", "What it is for", written["about"].text.strip(), "long" if name else "text"),
        *[
            Blank(
                "roll",
                "Its dice",
                written["roll"].text if name else "1d6",
                options={one: one for one in USUAL_DICE},
            )
        ]
        * is_ranged,
        *[
            Blank(
                "rows",
                "Its rows, one to a line",
                kind="long",
                usual="A wild swing\nThe weapon flies",
                about="They share the dice evenly, unless each begins with its numbers, as in 1-3.",
            )
        ]
        * (not name),
        *[
            menu("on", "It rolls itself when", happenings, written["on"].text),
            only_for(when, "on", *list(happenings)[1:]),
        ]
        * can_roll_itself,
    ]
    shown = {blank.name: blank.value for blank in blanks}

    def save(values: Values, is_sure: bool) -> Saved:
        new = name or new_name(
            values, [*bench.program.tables, *bench.program.constants, *bench.program.functions]
        )
        values = {**values, "when": values["when"] * bool(values["on"])} if "on" in values else values
        changed = {
            key: text
            for key, text in values.items()
            if key not in ("name", "rows") and (text != shown[key] or not name)
        }
        write = (
            partial(_change_table, bench, name, changed)
            if name
            else partial(_add_table, new, changed, values["rows"])
        )
        bench.rewrite(write, f"{'changing' if name else 'adding'} the table {spaced(new)}", is_sure=is_sure)
        return Saved(Subject("tables", new))

    return Form(titled(name) if name else "New table", blanks, save, verb="Save" if name else "Add it")


def _settings(changed: Values) -> dict[str, Node | None]:
    return {
        key: (as_text_node if key == "about" else Node)(text) if text else None
        for key, text in changed.items()
    }


def _ends(dice: str) -> tuple[int, int]:
    try:
        return extremes(read_dice(Node(dice)))
    except RulesError as error:
        raise about_blank(error, "roll") from None


def _add_table(name: str, settings: Values, written: str, draft: Draft) -> None:
    low, high = _ends(filled(settings, "roll", "its dice, such as 1d6"))
    lines = [line.strip() for line in written.splitlines() if line.strip()]
    numbered = [found for line in lines if (found := NUMBERED_LINE.fullmatch(line))]
    size = high - low + 1
    if lines and len(numbered) == len(lines):
        rows = [(found[1].replace("–", "-").replace(" ", ""), found[2]) for found in numbered]
    else:
        lines = lines or [""] * (size if size <= MOST_BLANK_ROWS else 10)
        if len(lines) > size:
            raise wrong(
                "roll",
                f"{settings['roll']} has {size} results, and there are {len(lines)} rows. Use larger dice.",
            )
        edges = [low + -(-size * at // len(lines)) for at in range(len(lines) + 1)]
        rows = [
            (label([Span(start, stop - 1)]), line)
            for (start, stop), line in zip(pairwise(edges), lines, strict=True)
        ]
    spans = [spans_of(key) for key, _ in rows]
    if twice := overlaps(spans):
        raise wrong("rows", f"Two lines are for {next(iter(twice))[0]}. Change one.")
    if missing := without([Span(low, high)], merged(span for own in spans for span in own)):
        raise wrong("rows", f"No line is for {label(missing)}. Add one, or widen another.")
    table = with_entries(Node({}), **_settings(settings))
    table = table if settings.get("on") else with_entries(table, **_to_be_run(draft.rules.program))
    draft.put(
        ["tables", name], with_entries(table, rows=Node({key: as_text_node(text) for key, text in rows}))
    )


def _to_be_run(program: Program) -> dict[str, Node | None]:
    """What a table needs, if a step is to roll on it for someone. One that rolls itself has these already."""
    target = Node.of({"target": "combatant"}) if program.sheet.by_name else None
    return {"inputs": target, "columns": Node(dict(TEXT_COLUMN.entries))}


def _change_table(bench: Workbench, name: str, changed: Values, draft: Draft) -> None:
    keys, written, grid = ["tables", name], bench.document["tables"][name], bench.grid(f"tables.{name}")
    assert grid
    base = bench.in_base(*keys)
    for key, node in _settings(changed).items():
        is_as_base = are_same(node or Node(""), base[key])
        draft.put([*keys, key], None if is_as_base else node or Node("null"))
    if changed.get("on") == "" and not base.value:
        for key, node in _to_be_run(bench.program).items():
            draft.put([*keys, key], draft.at(*keys, key) if key in draft.at(*keys) else node)
    if changed.get("roll") and written["gaps"].is_null and written["outside"].is_null:
        low, high = _ends(changed["roll"])
        lines = sorted(grid.lines, key=grid.spans)
        first, last = grid.spans(lines[0])[0], grid.spans(lines[-1])[-1]
        ends = [(lines[0], Span(low, first.low))] * (low < first.low) + [
            (lines[-1], Span(last.high, high))
        ] * (high > last.high)
        widened = {line.id: grid.spans(line) for line, _ in ends}
        for line, span in ends:
            widened[line.id] = merged([*widened[line.id], span])
        if widened:
            draft.set_lines(
                grid,
                [
                    replace(one, key=label(widened[one.id])) if one.id in widened else one
                    for one in grid.lines
                ],
            )


def remove_table(bench: Workbench, name: str) -> None:
    refuse_if_used(bench, "table", name)
    gone = Node("null") if name in bench.in_base("tables") else None
    bench.rewrite(
        lambda draft: draft.put(["tables", name], gone), f"removing the table {spaced(name)}", is_sure=True
    )
