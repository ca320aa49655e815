"""`pack`: a ruleset as one file."""

from pathlib import Path

import click

from ..documents.outputs import OutputFile
from ..spelling import listing
from . import completion
from .loading import loaded
from .options import command, force_option, json_option, rules_option
from .output import emit_file, emit_json, report


@command("pack")
@click.argument("named", required=False, metavar="[RULES]", shell_complete=completion.rulesets)
@rules_option
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FILE.yaml", help="By default the terminal."
)
@force_option
@json_option
def pack_command(
    named: str | None, rules: str | None, output: Path | None, force: bool, as_json: bool
) -> None:
    """Write a ruleset as one file, to hand to another group."""
    from ..authoring.packing import pack

    ruleset = loaded(named or rules)
    packed = pack(ruleset)
    document = {"folded": packed.folded, "extends": packed.bases}
    if output:
        OutputFile(output, f"a pack of {ruleset.name}", force).save(packed.text.encode())
        needs = f" It extends {listing(packed.bases)}, which Rulewright has built in." if packed.bases else ""
        lines = [f"Wrote {output}, from {listing(packed.folded)}.{needs}"]
        report(as_json, lambda: {"file": str(output), **document}, lambda: lines)
    elif as_json:
        emit_json({"text": packed.text, **document})
    else:
        emit_file(packed.text)
