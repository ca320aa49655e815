"""Tables in and out."""

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from .. import limits
from ..display.lines import Line, columns, faint, strong
from ..documents.outputs import OutputFile
from ..errors import InputError, describe, past_limit
from ..inputs.arguments import Supplied, new_seed
from ..play.resolver import asked
from ..spelling import counted, listing, spaced
from ..tables.files import export_table, import_tables
from . import completion
from .asking import answered
from .loading import ruleset_for
from .options import Group, force_option, json_option, rules_option, table_options
from .output import emit_file, emit_json, report, say, warn

FORMAT_NAMES = ("csv", "tsv", "xlsx", "markdown", "md", "foundry", "json")

table_argument = click.argument("name", metavar="TABLE", shell_complete=completion.tables)


@click.group("table", cls=Group)
def table_command() -> None:
    """Roll on a table, import one or export one."""


@table_command.command()
@rules_option
@table_argument
@click.option("--dice", metavar="EXPRESSION", help="Roll these, not the table's own dice.")
@click.option("-n", "--count", type=click.IntRange(min=1), help="Roll this many times.")
@click.option("--unique", is_flag=True, help="Roll again when a row has come up already.")
@table_options
def roll(
    rules: str | None,
    name: str,
    dice: str | None,
    count: int | None,
    unique: bool,
    supplied: Supplied,
    as_json: bool,
    verbose: bool,
) -> None:
    """Roll on a table and read the row. Its steps are not run."""
    from ..tables.rolling import roll_rows

    typed = list(supplied["rolls"] or ())
    rolling = partial(
        roll_rows,
        ruleset_for(rules),
        name,
        count or 1,
        dice,
        unique=unique,
        rolls=typed,
        seed=new_seed(supplied["seed"]),
    )
    results = answered(asked(lambda asking: rolling(asking=asking), supplied["ask"]))
    lines: list[Line] = []
    for found in results:
        for table, thrown, label in [(found.table, found.throw, found.label), *found.inner]:
            rolled = f"{thrown.dice} [{', '.join(map(str, thrown.rolls))}] = {thrown.total}"
            words = f"{spaced(table)}: {rolled}, row " if table else rolled
            lines.append([words, strong(label)] if thrown is found.throw else faint(f"  {words}{label}"))
        lines += columns([[spaced(header), strong(text)] for header, text in found.told.items()])
    if any(found.basis == "invented" for found in results):
        lines.append(faint("Rests on invented numbers."))
    faces, seed = [face for found in results for face in found.rolls], results[0].throw.seed
    if len(faces) > len(typed):
        lines.append(faint(f"Seed {seed}"))
    several = {"results": [found.as_dict() for found in results], "rolls": faces, "seed": seed}
    report(as_json, lambda: several if count else results[0].as_dict(), lambda: lines)
    warn(results[-1].throw.warnings)


@table_command.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, allow_dash=True))
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="Write the YAML here, not to the terminal."
)
@click.option("--encoding", metavar="NAME", help="Of text that is not UTF-8, such as cp1251 or mac-roman.")
@force_option
@json_option
def import_(
    files: Sequence[Path], output: Path | None, encoding: str | None, force: bool, as_json: bool
) -> None:
    """Turn CSV, .xlsx, Markdown, pasted lists (- reads standard input) or Foundry RollTables into YAML.

    Name several files, or a folder, to keep the links between their tables.
    """
    data = None
    if Path("-") in files:
        if files[1:]:
            raise InputError("Standard input can't be imported together with files. Save it as one.")
        files, data = [Path("pasted")], sys.stdin.buffer.read(limits.FILE_BYTES + 1)
        if len(data) > limits.FILE_BYTES:
            raise past_limit("for a file", "16 MB", "Split it into smaller files.")
    found = import_tables(files, data, name=output.stem if output else "", encoding=encoding)
    text, warnings = found.text, found.warnings
    if output:
        OutputFile(output, f"an import of {listing(found.sizes)}", force).save(text.encode())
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
    data, remarks = exported.data, {"warnings": exported.warnings, "notes": exported.notes}
    if output:
        OutputFile(output, f"an export of {name}", force).save(data)
        report(as_json, lambda: {"file": str(output), **remarks}, lambda: [f"Wrote {output}."])
    elif as_json:
        emit_json({"text": data.decode("utf-8-sig"), **remarks})
    else:
        emit_file(data.decode("utf-8-sig"))
    say(*map(faint, exported.notes), err=True)
    warn(exported.warnings)
