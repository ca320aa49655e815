"""`book`: the rules as a page."""

from pathlib import Path

import click

from ..book.contents import Contents
from ..documents.outputs import OutputFile
from .loading import loaded
from .options import command, force_option, json_option, rules_option
from .output import report


@command("book")
@rules_option
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FILE.html", help="By default NAME.html."
)
@force_option
@json_option
def book_command(rules: str | None, output: Path | None, force: bool, as_json: bool) -> None:
    """Write the rules as one page to read and print."""
    from ..display.pages import book_page

    ruleset = loaded(rules)
    file = output or Path(f"{Path(ruleset.name).name}.html")
    OutputFile(file, "a book", force).save(book_page(Contents(ruleset)).encode())
    report(as_json, lambda: {"file": str(file)}, lambda: [f"Wrote {file}."])
