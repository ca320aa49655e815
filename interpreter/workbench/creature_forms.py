"""Forms for the roster: a creature's card, a new creature, a new field for every sheet, and a spreadsheet of them."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..documents.nodes import Node
from ..engine.arrivals import Arrivals
from ..engine.dice import SeededDice
from ..engine.world import World
from ..errors import InputError, Report, RulesError
from ..language.dice import extremes
from ..language.printing import for_people
from ..language.program import Field
from ..loader.merge.roster_files import OTHER_COLUMNS, entries_of, headers_and_rows
from ..spelling import counted, listing, spaced, titled
from .edits import KEY, Edit
from .forms import (
    Blank,
    Form,
    Saved,
    Subject,
    Values,
    field_blank,
    filled,
    menu,
    new_field,
    new_field_blanks,
    new_name,
    only_for,
    picker,
)
from .grid_edits import new_line_id, new_line_ids
from .grids import cell_text
from .mistakes import Doubt, wrong
from .phrases import BLANK, Phrases, plain_conditions
from .references import refuse_if_used, rename
from .renamed import Renamed
from .workbench import Workbench

ROSTER = "roster"
IN_SIGHT = 0.25  # the share of the roster that must give a field, for every card to show it


def creature_form(bench: Workbench, name: str) -> Form:
    grid = bench.grid(ROSTER)
    assert grid and bench.rules
    line, worked_out = grid.by_key[name], worked_out_values(bench, name)
    others = {"": "nobody"} | {one: spaced(one) for one in grid.by_key if one != name}
    blanks = [
        Blank("name", "Name", spaced(name)),
        menu("like", "In all else, it is like", others, line.cell("like").text),
    ]
    for one in _by_importance(bench):
        text = cell_text(line.cell(one.name))
        blank = field_blank(bench.rules, f"field {one.name}", one, text, worked_out.get(one.name, ""))
        blanks.append(blank if text or _matters(bench, one) else replace(blank, group="More fields"))
    if words := {one: spaced(one) for one in plain_conditions(bench.program)}:
        starting = Phrases(words | {BLANK: "something else: …"}, ", ", "no condition")
        blanks.append(
            picker("conditions", "It begins a fight with", starting, cell_text(line.cell("conditions")))
        )
    shown = {blank.name: blank.value for blank in blanks}

    def save(values: Values, is_sure: bool) -> Saved:
        changed = {
            key.removeprefix("field "): text
            for key, text in values.items()
            if text != shown[key] and key != "name"
        }
        new = new_name(values, others) if values["name"] != shown["name"] else name
        edits = [Edit(ROSTER, "set", name, field, text) for field, text in changed.items()]
        bench.edit_now(edits, f"{spaced(name)}: {listing(map(spaced, changed))}", is_sure=is_sure)
        notes = rename(bench, Renamed("creature", name, new), is_sure=is_sure) if new != name else ()
        return Saved(Subject(ROSTER, new), notes)

    return Form(titled(name), blanks, save, bench.program.roster[name].about)


def new_creature_form(bench: Workbench) -> Form:
    assert bench.rules
    models = {"": "nobody"} | {one: spaced(one) for one in bench.program.roster}
    needed = [
        only_for(field_blank(bench.rules, f"field {one.name}", one, ""), "like", "")
        for one in bench.program.sheet
        if one.required
    ]

    def save(values: Values, is_sure: bool) -> Saved:
        name, id = new_name(values, bench.program.roster), new_line_id(bench)
        edits = [Edit(ROSTER, "add", id, KEY, name, values["like"])]
        for blank in () if values["like"] else needed:
            edits.append(
                Edit(
                    ROSTER,
                    "set",
                    id,
                    blank.name.removeprefix("field "),
                    filled(values, blank.name, f"its {blank.label.lower()}"),
                )
            )
        bench.edit_now(edits, f"adding {spaced(name)}", is_sure=is_sure)
        return Saved(Subject(ROSTER, name))

    blanks = [
        Blank("name", "Name", usual="such as cave troll"),
        menu("like", "It begins like", models),
        *needed,
    ]
    return Form("New creature", blanks, save, "Its card opens next, with all its numbers.", "Add it")


def _by_importance(bench: Workbench) -> list[Field]:
    fields = [one for one in bench.program.sheet if not (one.is_formula or one.is_quiet)]
    return sorted(fields, key=lambda one: (not one.required, not _matters(bench, one)))


def _matters(bench: Workbench, field: Field) -> bool:
    sheets = bench.program.roster.values()
    is_own = bench.is_house_rule and field.name not in bench.in_base("sheet")
    is_common = sum(field.name in sheet.values for sheet in sheets) >= IN_SIGHT * len(sheets)
    return field.required or is_common or is_own or len(bench.program.sheet.by_name) <= 12


def worked_out_values(bench: Workbench, name: str) -> dict[str, str]:
    """Each field as a fight would begin with it. Dice in a number's place are shown as dice."""
    assert bench.rules
    sheet, world = bench.program.roster[name], World(bench.rules.compiler, SeededDice(0))
    values = {one.name: one.default for one in bench.program.sheet}
    with suppress(RulesError), world.running(None):
        arrivals = Arrivals(world)
        arrivals.throw = lambda dice: sum(extremes(dice)) // 2
        who = arrivals.add(sheet, name, "")
        arrivals.ready()
        values = {one.name: who.readings[one.slot] for one in bench.program.sheet}
    return {field: for_people(value) for field, value in (values | sheet.values).items() if value is not None}


def formulas(bench: Workbench, name: str) -> dict[str, str]:
    values = worked_out_values(bench, name)
    return {
        one.name: values[one.name]
        for one in bench.program.sheet
        if one.is_formula and not one.is_quiet and one.name in values
    }


def remove_creature(bench: Workbench, name: str) -> None:
    refuse_if_used(bench, "creature", name)
    bench.edit_now([Edit(ROSTER, "remove", name)], f"removing {spaced(name)}", is_sure=True)


def new_field_form(bench: Workbench) -> Form:
    def save(values: Values, is_sure: bool) -> None:
        name = new_name(values, [*bench.program.sheet.by_name, *OTHER_COLUMNS])
        bench.change(
            ["sheet", name], lambda _: new_field(values), f"adding the field {spaced(name)}", is_sure=is_sure
        )

    return Form(
        "New field", new_field_blanks(), save, "Every creature gets it, and rules can test it.", "Add it"
    )


def roster_import_form(bench: Workbench, file: str, data: bytes) -> Form:
    """Each header is matched to a field."""
    sheet, report = bench.document["sheet"], Report()
    headers, guesses, rows = headers_and_rows(Path(Path(file).name), data, sheet, report, needs_a_field=False)
    report.finish()
    if not rows:
        raise InputError(f"{Path(file).name} has headers, but no creatures under them. Add a row for each.")
    fields = [one.name for one in _by_importance(bench)]
    options = {"": "leave it out", "name": "the name", "like": "like (another creature)"} | {
        one: spaced(one) for one in fields
    }
    blanks = []
    for at, (header, guess) in enumerate(zip(headers, guesses, strict=True)):
        sample = ", ".join([str(row[at]) for row in rows if row[at].value][:3])
        blank = menu(
            f"column {at}", header.text or f"Column {at + 1}", options, guess if guess in options else ""
        )
        blanks.append(replace(blank, about=sample[:80]))
    models = {"": "nobody"} | {one: spaced(one) for one in bench.program.roster}
    blanks.append(menu("like", "In all else, they are like", models))

    def save(values: Values, is_sure: bool) -> Saved:
        names = [values[f"column {at}"] or None for at in range(len(headers))]
        if twice := [at for at, name in enumerate(names) if name and name in names[:at]]:
            raise wrong(
                f"column {twice[0]}", "Another column is for that too. Choose something else for one of them."
            )
        if "name" not in names:
            raise wrong("column 0", "Choose the column that has their names.")
        lacking = [one.name for one in bench.program.sheet if one.required and one.name not in names]
        if lacking and not (values["like"] or "like" in names):
            raise wrong(
                "like",
                f"Every creature needs {listing(map(spaced, lacking))}. Choose a column for that, or someone here.",
            )
        entries = entries_of(rows, names, sheet, found := Report())
        found.finish()
        known = [entry.key for entry in entries if entry.key in bench.program.roster]
        if known and not is_sure:
            raise Doubt(
                f"The roster has {listing(map(spaced, known[:8]))} already. The file's numbers would win."
            )
        bench.edit(
            _edits_for(bench, entries, values["like"]), f"importing {Path(file).name}", is_sure=is_sure
        )
        news = (
            "Some cells need mending before they are saved."
            if ROSTER in bench.problems
            else f"Imported {counted(len(entries), 'creature')}."
        )
        return Saved(Subject(ROSTER, "", entries[0].key if entries else ""), (news,))

    return Form(f"Creatures from {Path(file).name}", blanks, save, "Say what each column holds.", "Import")


def _edits_for(bench: Workbench, entries: list[Node], model: str) -> list[Edit]:
    edits = []
    for entry, new_id in zip(entries, new_line_ids(bench), strict=False):
        id = entry.key if entry.key in bench.program.roster else new_id
        edits += [Edit(ROSTER, "add", id, KEY, entry.key, model)] * (id == new_id)
        edits += [Edit(ROSTER, "set", id, field, cell_text(cell)) for field, cell in entry.entries.items()]
    return edits
