"""Tables in and out."""

import sys
from pathlib import Path

import click

from .. import limits
from ..api.arguments import Supplied
from ..api.files import save
from ..api.tables import export_table, import_tables, roll_table
from ..errors import InputError, describe, past_limit
from ..show.lines import Line, columns, faint, strong
from ..spelling import counted, listing, spaced
from . import completion
from .asking import Prompts
from .loading import ruleset_for
from .options import Group, json_option, rules_option, table_options
from .output import emit_file, emit_json, report, say, warn

FORMAT_NAMES = ("csv", "tsv", "xlsx", "markdown", "md", "foundry", "json")

table_argument = click.argument("name", metavar="TABLE", shell_complete=completion.tables)
force_option = click.option("--force", is_flag=True, help="Write over the output file if it exists.")


@click.group("table", cls=Group)
def table_command() -> None:
    """Roll on a table, import one or export one."""


@table_command.command()
@rules_option
@table_argument
@click.option("--dice", metavar="EXPRESSION", help="Roll these, not the table's own dice.")
@table_options
def roll(
    rules: str | None, name: str, dice: str | None, supplied: Supplied, as_json: bool, verbose: bool
) -> None:
    """Roll on a table and read the row. Its steps are not run."""
    typed = list(supplied["rolls"] or ())
    found = roll_table(
        ruleset_for(rules),
        name,
        dice,
        rolls=typed,
        seed=supplied["seed"],
        asker=Prompts() if supplied["ask"] else None,
    )
    thrown = found.throw
    faces = ", ".join(map(str, thrown.rolls))
    lines: list[Line] = [
        [f"{spaced(found.table)}: {thrown.dice} [{faces}] = {thrown.total}, row ", strong(found.label)]
    ]
    lines += columns([[spaced(header), strong(text)] for header, text in found.told.items()])
    if found.basis == "invented":
        lines.append(faint("Rests on invented numbers."))
    if len(thrown.rolls) > len(typed):
        lines.append(faint(f"Seed {thrown.seed}"))
    report(as_json, found.as_dict, lambda: lines)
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
    data = None
    if str(file) == "-":
        file, data = Path("pasted"), sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        if len(data) > limits.FILE_BYTES:
            raise past_limit("for a file", "16 MB", "Split it into smaller files.")
    found = import_tables(file, data, name=(output or file).stem)
    text, warnings = found.text, found.warnings
    if output:
        save(output, text.encode(), replace=force)
    if as_json:
        emit_json({"tables": found.tables, "warnings": [describe([one], quote=False) for one in warnings]})
    elif output:
        sizes = (f"{name} ({counted(size, 'row')})" for name, size in found.sizes.items())
        say(f"Wrote {output}: {listing(sizes)}.")
        say(
            *(
                f"Try: rulewright table roll -r {output} {one['name']}"
                for one in found.tables[:1]
                if one["roll"]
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
    chosen = chosen or (output.suffix.lower()[1:] if output else "csv")
    if chosen not in FORMAT_NAMES:
        raise InputError(
            f"The format of '{output}' can't be told. End it in .csv, .xlsx, .md or .json, or give --format."
        )
    if chosen == "xlsx" and not output:
        raise InputError("An .xlsx file can't be printed. Name one with -o.")
    exported = export_table(ruleset_for(rules), name, chosen)
    data, warnings = exported.data, exported.warnings
    if output:
        save(output, data, replace=force)
        report(as_json, lambda: {"file": str(output), "warnings": warnings}, lambda: [f"Wrote {output}."])
    elif as_json:
        emit_json({"text": data.decode("utf-8-sig"), "warnings": warnings})
    else:
        emit_file(data.decode("utf-8-sig"))
    warn(warnings)
