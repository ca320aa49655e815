"""`new`: a ruleset or a house rule to start from."""

from pathlib import Path

import click

from ..errors import Place
from . import completion
from .options import command, json_option
from .output import report


@command("new")
@click.argument("name")
@click.option(
    "--extends",
    "base",
    metavar="RULES",
    shell_complete=completion.rulesets,
    help="Write house rules for these.",
)
@json_option
def new_command(name: str, base: str | None, as_json: bool) -> None:
    """Write a small working game, or a house-rule file, to start from."""
    from ..authoring.starters import write_starter

    file = Place(str(write_starter(Path(name), base))).short_file
    first = f"test {file} --inherited" if base else f"test {file}"
    lines = [
        f"Wrote {file}. Open it in an editor, and try:",
        f"  rulewright {first}",
        f"  rulewright show -r {file}",
        f"  rulewright check --watch {file}",
    ]
    report(as_json, lambda: {"file": file}, lambda: lines)
