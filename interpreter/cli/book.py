"""`book`: the rules as a page."""

from pathlib import Path

import click

from ..book.contents import Contents
from ..book.handout import handout
from ..display.browsing import handout_lines
from ..display.lines import plain_text
from ..documents.outputs import OutputFile
from .loading import loaded
from .options import command, force_option, json_option, rules_option
from .output import report


@command("book")
@rules_option
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FILE.html", help="By default NAME.html."
)
@click.option(
    "--changes", is_flag=True, help="Only the house rules, as a handout. Without -o, they are printed."
)
@force_option
@json_option
def book_command(rules: str | None, output: Path | None, changes: bool, force: bool, as_json: bool) -> None:
    """Write the rules as one page to read and print."""
    from ..display.pages import book_page, handout_page

    contents = Contents(loaded(rules))
    title = f"House rules for {contents.program.title or contents.program.game}"
    if changes and not output:
        lines = handout_lines(title, handout(contents))
        report(
            as_json, lambda: {"text": "\n".join(plain_text(line).rstrip() for line in lines)}, lambda: lines
        )
        return
    file = output or Path(f"{Path(contents.program.name).name}.html")
    page = handout_page(contents, title) if changes else book_page(contents)
    OutputFile(file, "a handout" if changes else "a book", force).save(page.encode())
    report(as_json, lambda: {"file": str(file)}, lambda: [f"Wrote {file}."])
