"""Tables in and out."""

import sys
from pathlib import Path

import click

from .. import limits
from ..api.tables import dice_for, lay_out
from ..errors import InputError, RulesError, describe, past_limit
from ..read.files import read_bytes
from ..run.plain import plain, told
from ..show.lines import Line, columns, faint, strong
from ..spelling import counted, listing, spaced
from ..tools.saving import save
from . import completion
from .options import Table, json_option, rules_option, ruleset_for, table_options
from .output import emit_file, emit_json, report, say, warn

FORMAT_NAMES = ("csv", "tsv", "xlsx", "markdown", "md", "foundry", "json")

table_argument = click.argument("name", metavar="TABLE", shell_complete=completion.tables)
force_option = click.option("--force", is_flag=True, help="Write over the output file if it exists.")


@click.group("table")
def table_command() -> None:
    """Roll on a table, import one or export one."""


@table_command.command()
@rules_option
@table_argument
@click.option("--dice", metavar="EXPRESSION", help="Roll these, not the table's own dice.")
@table_options
def roll(rules: str | None, name: str, dice: str | None, table: Table, as_json: bool, verbose: bool) -> None:
    """Roll on a table and read the row. Its steps are not run."""
    from ..api import dice as loose_dice

    laid = lay_out(ruleset_for(rules), name)
    keys = laid.table.keys
    written = dice_for(laid.table) if keys.words or not dice else dice
    thrown = loose_dice.roll(written, rolls=table.rolls, seed=table.seed, asker=table.asker)
    if (position := keys.find(thrown.total)) is None:
        raise RulesError(
            f"{written} rolled {thrown.total}, and the table has no row for that. Add one, or roll again.",
            laid.table.place,
        )
    entry, cells = laid.rows[position]
    by_header = dict(zip(laid.headers, cells, strict=True))
    document = {
        "table": laid.table.name,
        "row": plain(entry.row),
        "cells": {key: plain(cell) for key, cell in by_header.items()},
    }
    faces = ", ".join(map(str, thrown.rolls))
    lines: list[Line] = [
        [f"{spaced(laid.table.name)}: {written} [{faces}] = {thrown.total}, row ", strong(entry.name)]
    ]
    lines += columns(
        [[spaced(key), strong(told(cell))] for key, cell in by_header.items() if cell not in (None, "")]
    )
    if entry.basis == "invented":
        lines.append(faint("Rests on invented numbers."))
    if len(thrown.rolls) > len(table.rolls):
        lines.append(faint(f"Seed {thrown.seed}"))
    report(as_json, lambda: thrown.as_dict() | document, lambda: lines)
    warn(thrown.warnings)


@table_command.command("import")
@click.argument("file", type=click.Path(path_type=Path, allow_dash=True))
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="Write the YAML here, not to the terminal."
)
@force_option
@json_option
def import_(file: Path, output: Path | None, force: bool, as_json: bool) -> None:
    """Turn CSV, .xlsx, Markdown, a pasted list (- reads standard input) or a Foundry RollTable into YAML."""
    from ..tools.importing import import_tables, ruleset_text

    if str(file) == "-":
        file, data = Path("pasted"), sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        if len(data) > limits.FILE_BYTES:
            raise past_limit("for a file", "16 MB", "Split it into smaller files.")
    else:
        data = read_bytes(file)
    tables, warnings = import_tables(file.absolute(), data)
    text = ruleset_text((output or file).stem, tables)
    if output:
        save(output, text.encode(), replace=force)
    document = {
        "tables": [table.as_dict() for table in tables],
        "warnings": [describe([one], quote=False) for one in warnings],
    }
    if as_json:
        emit_json(document)
    elif output:
        sizes = (f"{one.name} ({counted(len(one.found.rows), 'row')})" for one in tables)
        say(f"Wrote {output}: {listing(sizes)}.")
        say(
            *(
                f"Try: rulewright table roll -r {output} {one.name}"
                for one in tables[:1]
                if "roll" in one.settings
            )
        )
    else:
        emit_file(text)
    if warnings and not as_json:
        say(describe(warnings, "warning: "), err=True)


@table_command.command()
@rules_option
@table_argument
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="The file; its ending gives the format."
)
@click.option(
    "--format",
    "--to",
    "chosen",
    type=click.Choice(FORMAT_NAMES, case_sensitive=False),
    help="By default csv.",
)
@force_option
@json_option
def export(
    rules: str | None, name: str, output: Path | None, chosen: str | None, force: bool, as_json: bool
) -> None:
    """Write a table as CSV, .xlsx, Markdown or a Foundry RollTable."""
    from ..tools.exporting import FORMATS, left_behind

    chosen = chosen or (output.suffix.lower()[1:] if output else "csv")
    if chosen not in FORMATS:
        raise InputError(
            f"The format of '{output}' can't be told. End it in .csv, .xlsx, .md or .json, or give --format."
        )
    if chosen == "xlsx" and not output:
        raise InputError("An .xlsx file can't be printed. Name one with -o.")
    laid = lay_out(ruleset_for(rules), name)
    data, warnings = FORMATS[chosen](laid), left_behind(laid)
    if output:
        save(output, data, replace=force)
        report(as_json, lambda: {"file": str(output), "warnings": warnings}, lambda: [f"Wrote {output}."])
    elif as_json:
        emit_json({"text": data.decode("utf-8-sig"), "warnings": warnings})
    else:
        emit_file(data.decode("utf-8-sig"))
    warn(warnings)
